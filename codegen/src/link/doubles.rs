//! Refuses to link code whose `double` has 64 bits to a library whose `double` has 32.
//!
//! avr-gcc's `-mdouble=64` leaves no mark in an object, and `sqrt` has one name for both sizes. So the size is read from
//! what the code does: at the call if that shows it, and else from the rest of the objects.

use avrtakt_hw_models::{Device, Flow, Instruction, RegSet};
use object::elf;

use super::layout::Layout;
use super::resolve::{Program, Referent};
use super::runtime;
use crate::Error;
use crate::elf::{Object, Section, marks};

/// r18 to r21: the lower half of a wide first argument or result, which a narrow one leaves unused.
const LOWER_HALF: RegSet = RegSet(0xf << 18);
const UPPER_HALF: RegSet = RegSet(0xf << 22);
/// How many instructions after a call are looked at.
const WINDOW: usize = 32;
/// The folder in which avr-gcc and avr-libc keep their libraries for wide doubles.
const WIDE_FOLDER: &str = "double64";

/// How one of avr-libc's functions deals with `double`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Signature {
    /// It takes one, and nothing else.
    Unary,
    /// It takes one and then two bytes, of which the second travels in r14 if the first argument is wide.
    Conversion,
    /// It takes several, or only gives one.
    Other,
    /// A format says whether it takes any.
    Formatted,
}

fn signature(name: &str) -> Option<Signature> {
    Some(match name {
        "acos" | "asin" | "atan" | "cbrt" | "ceil" | "cos" | "cosh" | "exp" | "floor" | "isinf" | "isnan" | "log"
        | "log10" | "log2" | "lrint" | "lround" | "round" | "signbit" | "sin" | "sinh" | "sqrt" | "square" | "tan"
        | "tanh" | "trunc" => Signature::Unary,
        "dtostre" | "dtostrf" => Signature::Conversion,
        "atan2" | "atof" | "fdim" | "fma" | "fmax" | "fmin" | "fmod" | "frexp" | "hypot" | "ldexp" | "modf" | "pow"
        | "strtod" => Signature::Other,
        _ if name.trim_end_matches("_P").ends_with("printf") => Signature::Formatted,
        _ => return None,
    })
}

pub(super) fn check(program: &Program, layout: &Layout<'_>) -> Result<(), Error> {
    // The members of these agree among themselves.
    let is_library = |object: &Object| ["libm.a(", "libc.a(", "libgcc.a("].iter().any(|it| object.name.contains(it));
    let is_foreign = |object: &Object| {
        !is_library(object) && !runtime::owns(object) && object.sections.iter().all(|it| it.name != marks::SECTION)
    };
    let foreign_are_wide = are_wide(program.objects.iter().filter(|object| is_foreign(object)));
    for id in layout.placed.iter().filter(|placed| placed.slot.is_code()).map(|placed| placed.id) {
        let (object, section) = (&program.objects[id.object], program.section(id));
        for relocation in &section.relocations {
            let name = &object.symbols[relocation.symbol].name;
            let Some(signature) = signature(name).filter(|_| !is_library(object)) else { continue };
            let Referent::Place((callee, _)) = program.referent(id.object, relocation) else { continue };
            let library = &program.objects[callee.object];
            let by_the_rest = || {
                foreign_are_wide && is_foreign(object) && (signature != Signature::Formatted || prints_floats(object))
            };
            if is_library(library)
                && !library.name.contains(WIDE_FOLDER)
                && is_wide_call(section, relocation.offset, signature, &layout.target.device)
                    .unwrap_or_else(by_the_rest)
            {
                let message = format!("its `double` has 64 bits, and that of `{name}` in {} has 32", library.name);
                let help = format!(
                    "rebuild it without -mdouble=64, or give avr-gcc's and avr-libc's `{WIDE_FOLDER}` folders with -L"
                );
                return Err(Error::in_file(&object.name, message).with_help(help));
            }
        }
    }
    Ok(())
}

/// Whether objects record the option, or compute with wide floats and never with narrow ones.
fn are_wide<'a>(objects: impl Iterator<Item = &'a Object> + Clone) -> bool {
    const OPTION: &[u8] = b"-mdouble=64";
    let mut debugging = objects.clone().flat_map(|object| &object.sections).filter(|it| it.name.starts_with(".debug_"));
    let used = objects.flat_map(|object| &object.symbols).filter(|symbol| !symbol.is_defined());
    // libgcc names its routines by GCC's modes, as in `__adddf3` and `__fixsfsi`.
    let uses = |mode: &str| used.clone().any(|it| it.name.starts_with("__") && it.name.contains(mode));
    debugging.any(|section| section.data.windows(OPTION.len()).any(|text| text == OPTION)) || uses("df") && !uses("sf")
}

/// Whether an object's data holds a conversion such as `%6.2f`.
fn prints_floats(object: &Object) -> bool {
    let data = object.sections.iter().filter(|it| it.has(elf::SHF_ALLOC) && !it.has(elf::SHF_EXECINSTR));
    let conversions = data.flat_map(|section| section.data.split(|&byte| byte == b'%').skip(1));
    let mut letters = conversions.filter_map(|rest| rest.iter().find(|byte| !b"+-#.*l0123456789".contains(byte)));
    letters.any(|letter| b"efgEFG".contains(letter))
}

/// Whether the call at an offset passes or expects eight bytes, if the code next to it shows that. A call overwrites the
/// lower half's registers, so narrow code neither sets them just before nor reads them just after.
fn is_wide_call(section: &Section, call: u32, signature: Signature, device: &Device) -> Option<bool> {
    let word = |at: u32| Some(u16::from_le_bytes(*section.data.get(at as usize..)?.first_chunk()?));
    let decode = |at: u32| Some((at, device.decode(word(at)?, word(at + 2).unwrap_or(0))?));
    let from = |start: u32| std::iter::successors(decode(start), |(at, it)| decode(at + 2 * it.words()));
    let goes_on = |instruction: &Instruction| instruction.opcode.flow() == Flow::Next;
    let flow = decode(call)?.1.opcode.flow();
    (matches!(flow, Flow::Call | Flow::Jump) && signature != Signature::Formatted).then_some(())?;

    let after = from(call).skip(1).map(|it| it.1).take_while(goes_on).take(WINDOW);
    let (read, _) = after.fold((RegSet::NONE, RegSet::NONE), |(read, written), it| {
        (read | it.reads() & !written, written | it.writes())
    });
    if flow == Flow::Call && read.contains(LOWER_HALF) {
        return Some(true);
    }
    let before = from(0).take_while(|it| it.0 < call).map(|it| it.1);
    let unread =
        before.fold(RegSet::NONE, |set, it| if goes_on(&it) { set & !it.reads() | it.writes() } else { RegSet::NONE });
    match signature {
        Signature::Unary if unread.contains(LOWER_HALF) => Some(true),
        Signature::Unary if unread.contains(UPPER_HALF) && !unread.intersects(LOWER_HALF) => Some(false),
        Signature::Conversion if unread.contains(LOWER_HALF | RegSet::one(14)) => Some(true),
        _ => None,
    }
}
