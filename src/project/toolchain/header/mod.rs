//! Writes a C header of a device's registers, with the names that Microchip's own headers use.

mod structs;

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;

use avrtakt_hw_models::{Device, Family, Peripheral, Register};
use structs::Types;

/// What `<avr/sfr_defs.h>` gives, where there is no avr-libc.
const ACCESSORS: &str = "\
#ifndef _SFR_MEM8
#ifdef __ASSEMBLER__
#define _SFR_MEM8(address) (address)
#define _SFR_MEM16(address) (address)
#define _SFR_MEM32(address) (address)
#define _SFR_MEM_ADDR(sfr) (sfr)
#else
#include <stdint.h>
#define _SFR_MEM8(address) (*(volatile uint8_t *)(address))
#define _SFR_MEM16(address) (*(volatile uint16_t *)(address))
#define _SFR_MEM32(address) (*(volatile uint32_t *)(address))
#define _SFR_MEM_ADDR(sfr) ((uint16_t)&(sfr))
#endif
#define _SFR_IO_ADDR(sfr) (_SFR_MEM_ADDR(sfr) - __SFR_OFFSET)
#define _BV(bit) (1 << (bit))
#define _VECTOR(number) __vector_##number
";

pub fn register_header(device: &Device) -> String {
    let mut header = Header::default();
    header.line(format_args!("/* The registers of {}, from `avrtakt model header`. */", identifier(&device.name)));
    header.line("#ifndef _AVRTAKT_REGISTERS_H_\n#define _AVRTAKT_REGISTERS_H_\n");
    header.line(format_args!("{ACCESSORS}#define __SFR_OFFSET {:#x}\n#endif", device.io_offset()));
    if device.family().is_modern() {
        let device = with_timer_mode(device.clone());
        header.structures(&device);
        header.qualified_names(&device);
    } else {
        device.peripherals.iter().for_each(|peripheral| header.plain_names(peripheral));
    }
    header.vectors(device);
    header.memories(device);
    header.line("\n#endif");
    header.text
}

/// The newest ATDF files do not group timer A's registers by mode, though C code still says `TCA0.SINGLE.CTRLA`.
fn with_timer_mode(mut device: Device) -> Device {
    let timers = device.peripherals.iter_mut().filter(|peripheral| peripheral.module == "TCA");
    for register in timers.flat_map(|timer| &mut timer.registers).filter(|register| !register.name.contains('.')) {
        register.name.insert_str(0, "SINGLE.");
    }
    device
}

/// A device file may hold any text, and it must not become code.
fn identifier(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// Microchip's headers leave some words out of the names of settings.
fn shortened(name: &str) -> String {
    name.replace("CPU_CCP", "CCP").replace("USART_NORMAL", "USART").replace("TWI_DEFAULT", "TWI")
}

fn bits_of(mask: u32) -> impl Iterator<Item = u32> {
    (0..u32::BITS).filter(move |bit| mask >> bit & 1 == 1)
}

/// A register and its bytes, as name, address and size.
fn with_bytes(register: &Register) -> Vec<(String, u32, u32)> {
    let suffixes: &[&str] = match register.size {
        2 => &["L", "H"],
        3 => &["0", "1", "2"],
        4 => &["0", "1", "2", "3"],
        _ => &[],
    };
    let size = if matches!(register.size, 2 | 4) { register.size } else { 1 };
    let bytes =
        suffixes.iter().zip(register.address..).map(|(suffix, at)| (format!("{}{suffix}", register.name), at, 1));
    [(register.name.clone(), register.address, size)].into_iter().chain(bytes).collect()
}

#[derive(Default)]
struct Header {
    text: String,
    defined: HashSet<String>,
}

impl Header {
    fn line(&mut self, line: impl Display) {
        self.text += &format!("{line}\n");
    }

    /// The first definition of a name stands.
    fn define(&mut self, name: &str, value: impl Display) {
        let name = identifier(name);
        if name.starts_with(|c: char| !c.is_ascii_digit()) && self.defined.insert(name.clone()) {
            self.line(format_args!("#define {name} {value}"));
        }
    }

    fn hex(&mut self, name: &str, value: u32) {
        self.define(name, format_args!("{value:#04x}"));
    }

    fn register(&mut self, prefix: &str, register: &Register) {
        for (name, address, size) in with_bytes(register) {
            self.define(&format!("{prefix}{name}"), format_args!("_SFR_MEM{}({address:#06x})", 8 * size));
        }
    }

    /// `TCCR1B` and `CS12`, as on the classic and the reduced parts.
    fn plain_names(&mut self, peripheral: &Peripheral) {
        self.line(format_args!("\n/* {} */", identifier(&peripheral.name)));
        peripheral.registers.iter().for_each(|register| self.register("", register));
        // A field's bits are numbered on through the registers that share it.
        let mut counts: BTreeMap<&str, u32> = BTreeMap::new();
        for register in &peripheral.registers {
            if let Some(port) = register.name.strip_prefix("PORT").filter(|port| port.len() == 1) {
                for (prefix, bit) in ["P", "PORT", "DD", "PIN"].into_iter().flat_map(|it| (0..8).map(move |n| (it, n)))
                {
                    self.define(&format!("{prefix}{port}{bit}"), bit);
                }
            }
            for field in &register.fields {
                if field.mask.is_power_of_two() {
                    self.define(&field.name, field.mask.trailing_zeros());
                    continue;
                }
                let name = if field.name == "GPIOR" { &register.name } else { &field.name };
                let count = counts.entry(name).or_default();
                // The datasheets number these by their place.
                if name == "PCINT" || name == "TWS" {
                    *count = count.next_multiple_of(8) + field.mask.trailing_zeros();
                }
                for bit in bits_of(field.mask) {
                    self.define(&format!("{name}{count}"), bit % 8);
                    *count += 1;
                }
            }
        }
    }

    /// `USART_t` and `USART0`.
    fn structures(&mut self, device: &Device) {
        self.line("\n#ifndef __ASSEMBLER__");
        for bits in [8, 16, 32] {
            self.line(format_args!("typedef volatile uint{bits}_t register{bits}_t;"));
        }
        let mut types = Types::default();
        let peripherals = device.peripherals.iter().filter(|it| it.module != "CPU" && !it.registers.is_empty());
        let instances: Vec<_> = peripherals.map(|peripheral| (&peripheral.name, types.add(peripheral))).collect();
        device.setting_groups.iter().for_each(|group| types.add_enum(&identifier(&shortened(group))));
        self.line(types.definitions);
        for (instance, (name, address)) in instances {
            self.define(instance, format_args!("(*({name}_t *){address:#06x})"));
        }
        self.line("#endif");
    }

    /// `USART0_CTRLB`, `USART_TXEN_bm` and `USART_RXMODE_CLK2X_gc`, as on the XMEGAs and later parts.
    fn qualified_names(&mut self, device: &Device) {
        for peripheral in &device.peripherals {
            self.line(format_args!("\n/* {} */", identifier(&peripheral.name)));
            for register in &peripheral.registers {
                self.register(&format!("{}_", peripheral.name), register);
                if peripheral.module == "CPU" {
                    self.register("", register);
                }
                let mode = register.name.rsplit_once('.').map_or(String::new(), |(mode, _)| format!("{mode}_"));
                for field in &register.fields {
                    self.field(&format!("{}_{mode}{}", peripheral.module, field.name), field.mask);
                }
            }
        }
        self.line("");
        (0..8).for_each(|pin| self.field(&format!("PIN{pin}"), 1 << pin));
        for setting in &device.settings {
            let name = format!("{}_gc", setting.name);
            self.hex(&name, setting.value);
            self.hex(&shortened(&name), setting.value);
            match setting.name.strip_prefix("SLPCTRL_SMODE_") {
                Some("IDLE") => self.hex("SLEEP_MODE_IDLE", setting.value),
                Some("STDBY") => self.hex("SLEEP_MODE_STANDBY", setting.value),
                Some("PDOWN") => self.hex("SLEEP_MODE_PWR_DOWN", setting.value),
                _ => {}
            }
        }
    }

    fn field(&mut self, name: &str, mask: u32) {
        let kind = if mask.is_power_of_two() { 'b' } else { 'g' };
        self.hex(&format!("{name}_{kind}m"), mask);
        self.define(&format!("{name}_{kind}p"), mask.trailing_zeros());
        for (index, bit) in bits_of(mask).enumerate().filter(|_| kind == 'g') {
            self.field(&format!("{name}_{index}"), 1 << bit);
        }
    }

    fn vectors(&mut self, device: &Device) {
        self.line("");
        let aliases = device.vector_aliases.iter().map(|alias| (&alias.name, alias.value));
        for (name, number) in device.vectors.iter().zip(0..).skip(1).chain(aliases).filter(|it| !it.0.is_empty()) {
            self.define(&format!("{name}_vect_num"), number);
            self.define(&format!("{name}_vect"), format_args!("_VECTOR({number})"));
        }
        self.define("_VECTOR_SIZE", device.vector_size);
        self.define("_VECTORS_SIZE", device.vectors.len() * device.vector_size as usize);
    }

    fn memories(&mut self, device: &Device) {
        self.line("");
        let mut areas = vec![("PROGMEM", 0..device.flash_size), ("INTERNAL_SRAM", device.ram.clone())];
        areas.extend(device.mapped_eeprom().map(|window| ("MAPPED_EEPROM", window)));
        areas.extend(device.mapped_eeprom().filter(|_| device.family() == Family::Xt).map(|window| ("EEPROM", window)));
        areas.extend(device.mapped_flash.iter().map(|flash| ("MAPPED_PROGMEM", flash.window.clone())));
        for (name, area) in areas {
            self.hex(&format!("{name}_START"), area.start);
            self.hex(&format!("{name}_SIZE"), area.end - area.start);
            self.hex(&format!("{name}_END"), area.end - 1);
        }
        self.hex("FLASHSTART", 0);
        self.hex("FLASHEND", device.flash_size - 1);
        ["SPM_PAGESIZE", "PROGMEM_PAGE_SIZE"].into_iter().for_each(|name| self.hex(name, device.flash_page));
        for (index, byte) in device.signature.into_iter().flatten().enumerate() {
            self.hex(&format!("SIGNATURE_{index}"), byte.into());
        }
        self.hex("RAMSTART", device.ram.start);
        self.hex("RAMSIZE", device.ram.end - device.ram.start);
        self.hex("RAMEND", device.ram.end - 1);
        self.hex("EEPROM_SIZE", device.eeprom.size);
        self.hex("E2END", device.eeprom.size.saturating_sub(1));
        if device.family() == Family::Xt {
            ["E2PAGESIZE", "EEPROM_PAGE_SIZE"].into_iter().for_each(|name| self.hex(name, device.eeprom.page));
            // These keep the short names that they have on classic parts.
            for Register { name, .. } in device.peripheral("GPIO").into_iter().flat_map(|it| &it.registers) {
                self.define(name, format_args!("GPIO_{name}"));
            }
        }
    }
}
