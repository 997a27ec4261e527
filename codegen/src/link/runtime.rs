//! The embedded runtime: assembly in `runtime/`, fitted to the target by constants, and IR for floating point.

use avrtakt_hw_models::{Opcode, Outcome, PcWidth};

use super::layout::Layout;
use super::slot::Slot;
use crate::asm::assemble_for_fitting;
use crate::elf::Object;
use crate::prices::Prices;
use crate::{Error, Level, Source, Target};

/// Names that compilers declare to ask for a part of start-up. The linker adds each part by need instead.
pub(super) const INITIALISERS: [&str; 4] =
    ["__do_copy_data", "__do_clear_bss", "__do_global_ctors", "__do_global_dtors"];
pub(super) const EXIT_SYMBOLS: [&str; 3] = ["exit", "_exit", "__stop_program"];
const NAME: &str = "avrtakt's runtime";
const FLOATS: &str = include_str!("runtime/floats.ll");

pub(super) fn owns(object: &Object) -> bool {
    object.name == NAME
}

fn part(text: &str, target: &Target, level: Level, more: &[(&str, i64)]) -> Result<Object, Error> {
    let device = &target.device;
    let flash_window = device.mapped_flash.as_ref().filter(|_| !target.reads_flash());
    let constants = [
        ("FOR_SIZE", (level.aim() == Level::Size).into()),
        ("HAS_CALL", target.has(Opcode::Call).into()),
        ("HAS_JMP", target.has(Opcode::Jmp).into()),
        ("HAS_EIND", (device.pc_width() == PcWidth::Bits22).into()),
        ("HAS_SPH", (device.ram.end > 0x100 || device.reduced).into()),
        ("FLASH_WINDOW", flash_window.map_or(0, |mapped| mapped.window.start).into()),
        ("VECTOR_SIZE", device.vector_size.into()),
    ];
    let choices = cheapest_forms(&Prices::new(target, level));
    let source = Source::new(NAME, [include_str!("runtime/macros.s"), text].concat());
    assemble_for_fitting(&source, target, &[&constants, &choices[..], more].concat())
}

/// Which form each macro takes, by the costs.
fn cheapest_forms(prices: &Prices) -> [(&'static str, i64); 4] {
    let (weight, pairs) = (prices.weight(1.0), || (20..32).step_by(2));
    let by_add = weight.of((prices.opcode(Opcode::Sub) + prices.opcode(Opcode::Add)) * 2.0);
    let (mut movw_mask, mut add_mask) = (0, 0);
    for (bit, (from, to)) in pairs().flat_map(|from| pairs().map(move |to| (from, to))).enumerate() {
        let by_mov = weight.of(prices.mov(from, to) + prices.mov(from + 1, to + 1));
        movw_mask |= i64::from(weight.of(prices.movw(from, to)) <= by_mov.min(by_add)) << bit;
        add_mask |= i64::from(by_add < by_mov && from != to) << bit;
    }
    let by_skip = prices.opcode(Opcode::Cpse) + prices.opcode(Opcode::Rjmp);
    let by_branch = prices.opcode(Opcode::Cp) + prices.outcome(Opcode::Brbc, Outcome::Taken);
    let steps =
        weight.of(prices.opcode(Opcode::Sbiw)) < weight.of(prices.opcode(Opcode::Subi) + prices.opcode(Opcode::Sbci));
    let skips = weight.of(by_skip) <= weight.of(by_branch);
    [
        ("COPY_BY_MOVW", movw_mask),
        ("COPY_BY_ADD", add_mask),
        ("LOOP_BY_CPSE", skips.into()),
        ("STEP_BY_SBIW", steps.into()),
    ]
}

/// The vector table, and the code from reset to `main`. If it `is_moved`, it may lie anywhere in flash.
pub(super) fn reset(target: &Target, level: Level, is_moved: bool) -> Result<Object, Error> {
    let vectors: String =
        (1..target.device.vectors.len()).map(|number| format!("interrupt_vector {number}\n")).collect();
    part(&(include_str!("runtime/reset.s").to_owned() + &vectors), target, level, &[("IS_MOVED", is_moved.into())])
}

/// The parts that are linked only if something refers to them.
pub(super) fn library(target: &Target, level: Level) -> Result<Vec<Object>, Error> {
    let parts = [include_str!("runtime/exit.s"), include_str!("runtime/string.s")];
    parts.into_iter().map(|text| part(text, target, level, &[])).collect()
}

/// The functions of `<avr/eeprom.h>`, if NVMCTRL writes the part's EEPROM. Only a recent avr-libc has a library for those.
pub(super) fn eeprom(target: &Target, level: Level) -> Option<Result<Object, Error>> {
    let device = &target.device;
    let setting = |name: &str| device.settings.iter().find(|it| it.name == name).map(|it| it.value);
    let register = |peripheral: &str, name: &str| device.peripheral(peripheral)?.register(name);
    let (status, for_page) = (register("NVMCTRL", "STATUS")?, setting("NVMCTRL_CMD_PAGEERASEWRITE"));
    let constants = [
        ("EEPROM_START", device.eeprom.mapped_at?),
        ("CCP", register("CPU", "CCP")?.address),
        ("UNLOCK", setting("CPU_CCP_SPM")?),
        ("CONTROL", register("NVMCTRL", "CTRLA")?.address),
        ("STATUS", status.address),
        ("BUSY", status.mask("EEBUSY")?),
        ("HAS_PAGE_BUFFER", for_page.is_some().into()),
        ("ERASE_AND_WRITE", for_page.or(setting("NVMCTRL_CMD_EEERWR"))?),
    ];
    Some(part(include_str!("runtime/eeprom.s"), target, level, &constants.map(|(name, value)| (name, value.into()))))
}

pub(super) fn is_float_routine(name: &str) -> bool {
    let mut definitions = FLOATS.lines().filter_map(|line| line.strip_prefix("define weak ")?.split_once('@'));
    definitions.any(|(_, signature)| signature.strip_prefix(name).is_some_and(|rest| rest.starts_with('(')))
}

/// The floating point that avr-libc lacks, as IR.
pub(crate) fn float_source() -> Source {
    Source::new(NAME, FLOATS)
}

/// The parts of start-up that the program needs and does not bring itself.
pub(super) fn initialisers(
    is_wanted: impl Fn(&str) -> bool,
    layout: &Layout<'_>,
    level: Level,
) -> Result<Object, Error> {
    /// More than these parts and the trampolines that they could cause add to flash.
    const OWN_BYTES: i64 = 256;
    let (target, symbol) = (layout.target, |name| layout.symbol(name).unwrap_or(0));
    let table = |is_of: fn(Slot) -> bool| layout.placed.iter().filter(|it| is_of(it.slot)).map(|it| it.size).sum();
    let sizes: [i64; 4] = [
        symbol("__data_end") - symbol("__data_start"),
        symbol("__bss_end") - symbol("__bss_start"),
        table(|slot| matches!(slot, Slot::Constructors(_))),
        table(|slot| matches!(slot, Slot::Destructors(_))),
    ];
    let needed = |part: usize| if is_wanted(INITIALISERS[part]) { sizes[part].max(0) } else { 0 };
    let far = layout.flash_bytes() + OWN_BYTES > 0x1_0000;
    let constants = [
        ("DATA_BYTES", needed(0)),
        ("BSS_BYTES", needed(1)),
        ("CTORS_BYTES", needed(2)),
        ("DTORS_BYTES", needed(3)),
        ("DATA_IS_FAR", far.into()),
        ("BSS_FOLLOWS_DATA", (symbol("__bss_start") == symbol("__data_end")).into()),
        ("TABLES_ARE_FAR", (far && symbol("__ctors_start") >= 0x1_0000).into()),
    ];
    part(include_str!("runtime/initialise.s"), target, level, &constants)
}
