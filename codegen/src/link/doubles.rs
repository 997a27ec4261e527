//! Refuses to link code whose `double` has 64 bits to a library whose `double` has 32.
//!
//! avr-gcc's `-mdouble=64` leaves no mark in an object, and `sqrt` has one name for both sizes. So the size is read from
//! what the code does.

use avrtakt_hw_models::{Device, Flow, Instruction, RegSet};

use super::layout::Layout;
use super::resolve::{Program, Referent};
use super::runtime;
use crate::Error;
use crate::elf::{Object, Section, marks};

/// avr-libc's functions that take one `double` and nothing else.
const UNARY: [&str; 25] = [
    "acos", "asin", "atan", "cbrt", "ceil", "cos", "cosh", "exp", "floor", "isinf", "isnan", "log", "log10", "log2",
    "lrint", "lround", "round", "signbit", "sin", "sinh", "sqrt", "square", "tan", "tanh", "trunc",
];
/// Its other functions that take or give one.
const OTHERS: [&str; 15] = [
    "atan2", "atof", "dtostre", "dtostrf", "fdim", "fma", "fmax", "fmin", "fmod", "frexp", "hypot", "ldexp", "modf",
    "pow", "strtod",
];
/// r18 to r21: the lower half of a wide first argument or result, which a narrow one leaves unused.
const LOWER_HALF: RegSet = RegSet(0xf << 18);
/// How many instructions before and after a call are looked at.
const WINDOW: usize = 32;
/// The folder in which avr-gcc and avr-libc keep their libraries for wide doubles.
const WIDE_FOLDER: &str = "double64";

pub(super) fn check(program: &Program, layout: &Layout<'_>) -> Result<(), Error> {
    let is_library = |object: usize| program.from_archive[object] && defines_c_library(&program.objects[object]);
    let foreign = program.objects.iter().enumerate().filter(|&(index, object)| {
        !program.from_archive[index]
            && !runtime::owns(object)
            && object.sections.iter().all(|it| it.name != marks::SECTION)
    });
    let foreign: Vec<&Object> = foreign.map(|(_, object)| object).collect();
    for id in
        layout.placed.iter().filter(|placed| placed.slot.is_code() && !is_library(placed.id.object)).map(|it| it.id)
    {
        let (object, section) = (&program.objects[id.object], program.section(id));
        for relocation in &section.relocations {
            let name = object.symbols[relocation.symbol].name.as_str();
            let Referent::Place((callee, _)) = program.referent(id.object, relocation) else { continue };
            let library = &program.objects[callee.object].name;
            if !(UNARY.contains(&name) || OTHERS.contains(&name))
                || !is_library(callee.object)
                || library.contains(WIDE_FOLDER)
            {
                continue;
            }
            let is_foreign = object.sections.iter().all(|it| it.name != marks::SECTION);
            if passes_wide(section, relocation.offset, UNARY.contains(&name), &layout.target.device)
                || is_foreign && are_wide(foreign.iter().copied().chain([object]))
            {
                let message = format!("its `double` has 64 bits, and that of `{name}` in {library} has 32");
                let help = format!(
                    "rebuild it without -mdouble=64, or give avr-gcc's and avr-libc's `{WIDE_FOLDER}` folders with -L"
                );
                return Err(Error::in_file(&object.name, message).with_help(help));
            }
        }
    }
    Ok(())
}

/// Whether an archive's member is part of libm, libc or libgcc, whose members agree among themselves.
fn defines_c_library(member: &Object) -> bool {
    ["libm.a(", "libc.a(", "libgcc.a("].iter().any(|archive| member.name.contains(archive))
}

/// Whether objects record the option, or compute with wide floats and never with narrow ones.
fn are_wide<'a>(objects: impl Iterator<Item = &'a Object> + Clone) -> bool {
    const OPTION: &[u8] = b"-mdouble=64";
    let mut debugging = objects.clone().flat_map(|object| &object.sections).filter(|it| it.name.starts_with(".debug_"));
    let used = objects.flat_map(|object| &object.symbols).filter(|symbol| !symbol.is_defined());
    // libgcc names its routines by GCC's modes, as in `__adddf3` and `__fixsfsi`.
    let uses = |mode: &str, other: &str| {
        used.clone().any(|it| it.name.starts_with("__") && it.name.contains(mode) && !it.name.contains(other))
    };
    debugging.any(|section| section.data.windows(OPTION.len()).any(|text| text == OPTION))
        || uses("df", "sf") && !uses("sf", "df")
}

/// Whether the call at an offset is given a wide argument, or is expected to give a wide result. A call overwrites the
/// lower half's registers, so narrow code neither sets them just before nor reads them just after.
fn passes_wide(section: &Section, call: u32, is_unary: bool, device: &Device) -> bool {
    let word = |at: u32| Some(u16::from_le_bytes(*section.data.get(at as usize..)?.first_chunk()?));
    let decode = |at: u32| Some((at, device.decode(word(at)?, word(at + 2).unwrap_or(0))?));
    let from = |start: u32| std::iter::successors(decode(start), |(at, it)| decode(at + 2 * it.words()));
    let goes_on = |instruction: &Instruction| instruction.opcode.flow() == Flow::Next;
    let Some(flow) = decode(call).map(|it| it.1.opcode.flow()).filter(|it| matches!(it, Flow::Call | Flow::Jump))
    else {
        return false;
    };

    let before = from(0).take_while(|it| it.0 < call).map(|it| it.1);
    let unread =
        before.fold(RegSet::NONE, |set, it| if goes_on(&it) { set & !it.reads() | it.writes() } else { RegSet::NONE });
    let after = from(call).skip(1).map(|it| it.1).take_while(goes_on).take(WINDOW);
    let (read, _) = after.fold((RegSet::NONE, RegSet::NONE), |(read, written), it| {
        (read | it.reads() & !written, written | it.writes())
    });
    is_unary && unread.contains(LOWER_HALF) || flow == Flow::Call && read.contains(LOWER_HALF)
}
