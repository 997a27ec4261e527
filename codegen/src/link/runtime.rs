//! The embedded runtime: assembly in `runtime/`, fitted to the target by constants.

use avrtakt_hw_models::{Opcode, PcWidth};

use super::layout::Layout;
use super::resolve::Program;
use super::slot::Output;
use crate::asm::assemble;
use crate::elf::Object;
use crate::{Error, Level, Source, Target};

/// Names that compilers declare to ask for a part of start-up. The linker adds each part by need instead.
pub(super) const INITIALISERS: [&str; 4] =
    ["__do_copy_data", "__do_clear_bss", "__do_global_ctors", "__do_global_dtors"];
pub(super) const EXIT_SYMBOLS: [&str; 3] = ["exit", "_exit", "__stop_program"];
const NAME: &str = "avrtakt's runtime";

pub(super) fn owns(object: &Object) -> bool {
    object.name == NAME
}

fn part(text: &str, target: &Target, level: Level, more: &[(&str, i64)]) -> Result<Object, Error> {
    let device = &target.device;
    let flash_window = device.mapped_flash.as_ref().filter(|_| !target.has(Opcode::Lpm));
    let constants = [
        ("FOR_SIZE", (level == Level::Size).into()),
        ("HAS_CALL", target.has(Opcode::Call).into()),
        ("HAS_JMP", target.has(Opcode::Jmp).into()),
        ("HAS_MOVW", target.has(Opcode::Movw).into()),
        ("HAS_LPMX", target.has(Opcode::LpmZInc).into()),
        ("HAS_EIND", (device.pc_width() == PcWidth::Bits22).into()),
        ("HAS_SPH", (device.ram.end > 0x100 || device.reduced).into()),
        ("FLASH_WINDOW", flash_window.map_or(0, |mapped| mapped.window.start).into()),
        ("VECTOR_SIZE", device.vector_size.into()),
    ];
    let source = Source::new(NAME, [include_str!("runtime/macros.s"), text].concat());
    assemble(&source, target, &[&constants, more].concat())
}

/// The vector table, and the code from reset to `main`.
pub(super) fn reset(target: &Target, level: Level) -> Result<Object, Error> {
    let vectors: String =
        (1..target.device.vectors.len()).map(|number| format!("interrupt_vector {number}\n")).collect();
    part(&(include_str!("runtime/reset.s").to_owned() + &vectors), target, level, &[])
}

/// The parts that are linked only if something refers to them.
pub(super) fn library(target: &Target, level: Level) -> Result<Vec<Object>, Error> {
    let parts = [include_str!("runtime/exit.s"), include_str!("runtime/string.s")];
    parts.into_iter().map(|text| part(text, target, level, &[])).collect()
}

/// The parts of start-up that the program needs and does not bring itself.
pub(super) fn initialisers(
    program: &Program,
    layout: &Layout<'_>,
    target: &Target,
    level: Level,
) -> Result<Object, Error> {
    /// More than these parts and the trampolines that they could cause add to flash.
    const OWN_BYTES: i64 = 256;
    let between = |start, end| layout.symbol(end).unwrap_or(0) - layout.symbol(start).unwrap_or(0);
    let sizes = [
        layout.size(Output::Data),
        layout.size(Output::Bss),
        between("__ctors_start", "__ctors_end"),
        between("__dtors_start", "__dtors_end"),
    ];
    let needed = |part: usize| if program.defines(INITIALISERS[part]) { 0 } else { sizes[part] };
    let far = target.has(Opcode::ElpmZInc) && layout.flash_bytes() + OWN_BYTES > 0x1_0000;
    let constants = [
        ("DATA_BYTES", needed(0)),
        ("BSS_BYTES", needed(1)),
        ("CTORS_BYTES", needed(2)),
        ("DTORS_BYTES", needed(3)),
        ("DATA_IS_FAR", far.into()),
    ];
    part(include_str!("runtime/initialise.s"), target, level, &constants)
}
