//! The `<avr/io.h>` that is generated from a device file.

use std::collections::HashMap;

use crate::support::{Folder, gcc_14};

/// The macros of a header that stand for a number or a register, as the last number in each.
fn numbers(definitions: &str) -> HashMap<&str, u32> {
    let number = |value: &str| {
        let digits = value.trim_start_matches(|c| c != '(' && value.starts_with('_')).trim_matches(['(', ')', ' ']);
        let number = digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| u32::from_str_radix(hex, 16));
        Some(number.ok()? + if value.starts_with("_SFR_IO") { 0x20 } else { 0 })
    };
    let definitions = definitions.lines().filter_map(|line| line.strip_prefix("#define ")?.split_once(' '));
    definitions.filter_map(|(name, value)| Some((name, number(value)?))).collect()
}

#[test]
#[ignore = "needs gcc-avr and avr-libc"]
fn generated_headers_agree_with_avr_libcs() {
    let folder = Folder::new();
    folder.write("a.c", "#include <avr/io.h>\n");
    for device in ["atmega328p", "atmega2560", "atxmega128a1"] {
        let theirs = folder.run(&format!("avr-gcc -mmcu={device} -E -dM a.c"));
        let ours = folder.run(&format!("avrtakt model header {device}"));
        let (theirs, ours) = (numbers(&theirs), numbers(&ours));
        let shared: Vec<_> = ours.iter().filter_map(|(name, ours)| Some((name, ours, theirs.get(name)?))).collect();
        // avr-libc has the ATmega328P's TWAM bits one place too low.
        let is_exempt = |name: &str| device == "atmega328p" && name.starts_with("TWAM");
        let differing: Vec<_> =
            shared.iter().filter(|(name, ours, theirs)| ours != theirs && !is_exempt(name)).collect();
        assert!(shared.len() > 400 && differing.is_empty(), "{device}: of {}, {differing:x?}", shared.len());
    }
}

#[test]
fn the_header_has_microchips_names() {
    let folder = Folder::new();
    let header = folder.run("avrtakt model header atmega4809");
    let numbers = numbers(&header);
    let names = ["USART1_TXDATAL", "USART_TXEN_bm", "TCA_SINGLE_CLKSEL_DIV64_gc", "TCA0_OVF_vect_num", "RAMEND"];
    assert_eq!(names.map(|name| numbers[name]), [0x822, 0x40, 0x0a, 7, 0x3fff]);
    let names = ["EEPROM_END", "EEPROM_PAGE_SIZE", "PROGMEM_PAGE_SIZE", "SIGNATURE_2"];
    assert_eq!(names.map(|name| numbers[name]), [0x14ff, 64, 128, 0x51]);
    assert!(header.contains("#define GPIOR3 GPIO_GPIOR3\n"));
    folder.refuses("avrtakt model header atmga4809", &["atmega4809"]);
}

#[test]
#[ignore = "needs avr-gcc 14 and avr-libc 2.2"]
fn structs_have_the_sizes_and_addresses_of_avr_libcs() {
    let folder = Folder::new();
    for device in ["atmega4809", "attiny3216", "avr128db48", "atxmega128a1"] {
        let compiler = format!("{}/bin/avr-gcc -mmcu={device}", gcc_14());
        let header = folder.run(&format!("avrtakt model header {device}"));
        folder.write("ours.h", &header).write("theirs.h", "#include <avr/io.h>\n");
        let theirs = folder.run(&format!("{compiler} -E -dD theirs.h"));

        let instances = header.lines().filter_map(|line| Some(line.strip_prefix("#define ")?.split_once(" (*(")?.0));
        let instances = instances.filter(|name| theirs.contains(&format!("#define {name} (*(")));
        let types = header.lines().filter_map(|line| line.strip_prefix("} ")?.strip_suffix(';'));
        let types = types.filter(|name| theirs.contains(&format!("}} {name};")));
        let facts: Vec<String> = (instances.flat_map(|name| [format!("sizeof {name}"), format!("(int)&{name}")]))
            .chain(types.map(|name| format!("sizeof({name})")))
            .collect();
        let [ours, theirs] = ["ours.h", "theirs.h"].map(|header| {
            folder.write("a.c", format!("#include \"{header}\"\nint facts[] = {{{}}};\n", facts.join(", ")));
            let assembly = folder.run(&format!("{compiler} -S -o - a.c"));
            assembly.lines().filter_map(|line| line.strip_prefix("\t.word\t")).map(String::from).collect::<Vec<_>>()
        });
        assert!(facts.len() > 90 && [ours.len(), theirs.len()] == [facts.len(); 2], "{device}: {}", facts.len());
        let differing: Vec<_> = facts.iter().zip(ours.iter().zip(&theirs)).filter(|(_, (a, b))| a != b).collect();
        assert!(differing.is_empty(), "{device}: {differing:?}");
    }
}

#[test]
#[ignore = "needs clang"]
fn a_device_file_without_sizes_still_has_padded_ports() {
    let folder = Folder::new();
    let file = folder.run("avrtakt model show atmega4809 --toml");
    folder.write("old.toml", file.lines().filter(|line| !line.starts_with("size")).collect::<Vec<_>>().join("\n"));
    folder.write("a.c", "#include <avr/io.h>\nint main(void) { return &PORTA + 4 != &PORTE || &TCB0 + 1 != &TCB1; }\n");
    folder.run("avrtakt run a.c --mcu old.toml");
}
