//! The dialect step: makes avr-gcc's C and C++ into clang's, and clang's IR into what avr-gcc would have meant.
//!
//! It has three parts, which the driver runs around clang:
//!
//! 1. [`mend`] rewrites tokens of the preprocessed text. No line is added or removed, so messages and debug
//!    information still point at the user's.
//! 2. [`answer`] mends what takes types to recognise, from the errors that clang reports. Most files never need it.
//! 3. [`finish`] rewrites the IR: it gives effect to the annotations that part 1 left for attributes that clang
//!    lacks, and passes structs and classes as avr-gcc does.

mod annotations;
mod arguments;
mod assembly;
mod attributes;
mod auto_parameters;
mod bit_fields;
mod complaints;
mod constants;
mod conversions;
mod draft;
mod flash;
mod ir_text;
mod optimise;
mod permissive;
mod registers;
mod spaces;
mod syntax;
mod varying_structs;
mod wide_double;

use std::collections::BTreeSet;

use avrtakt_codegen::{Error, Target};
use complaints::Complaint;
pub(super) use complaints::FLAGS as COMPLAINT_FLAGS;
use draft::Draft;
use syntax::{is_asm, is_attribute};

use super::tokens::Kind;

/// What the command line says about the language.
pub(super) struct Dialect<'a> {
    pub(super) target: &'a Target,
    pub(super) is_cpp: bool,
    /// Whether the address of a variable in `PROGMEM` is that at which the data space shows it.
    pub(super) maps_progmem: bool,
    /// `-funsigned-bitfields`
    pub(super) unsigned_bit_fields: bool,
    /// The numbers from `-ffixed-rN`.
    pub(super) fixed_registers: BTreeSet<u8>,
}

impl<'a> Dialect<'a> {
    pub(super) fn new(target: &'a Target, is_cpp: bool) -> Self {
        Self { target, is_cpp, maps_progmem: false, unsigned_bit_fields: false, fixed_registers: BTreeSet::new() }
    }
}

/// A file as clang can take it.
pub(super) struct Mended {
    pub(super) text: Vec<u8>,
    /// The options that its attributes and pragmas ask for. They hold for the whole file.
    pub(super) flags: BTreeSet<&'static str>,
    /// It asks for some function to be left unoptimised.
    has_unoptimised: bool,
    pub(super) warnings: Vec<String>,
}

/// Mends what the tokens alone give away, and refuses by name what cannot be had.
pub(super) fn mend(preprocessed: &[u8], dialect: &Dialect<'_>) -> Result<Mended, Error> {
    let mut draft = Draft::new(preprocessed);
    let mut options = optimise::Options::default();
    options.pragmas(&mut draft)?;
    let (mut flash, mut registers) = (flash::Mender::default(), registers::Variables::default());
    let (mut bit_fields, mut assembly) = (bit_fields::Mender::default(), assembly::Mender::default());
    for at in 0..draft.len() {
        match (draft.kind(at), draft.text(at)) {
            (Kind::Character, _) => spell_bytes(&mut draft, at),
            (_, word) if word == "[" || is_attribute(word) => {
                attributes::mend(&mut draft, at, &mut flash, &mut options)?
            }
            (_, word) if is_asm(word) => assembly.statement(&mut draft, at, dialect.target),
            (_, "__int24" | "__uint24") => assembly.note_three_bytes(&draft, at),
            (_, "register") => registers.declaration(&mut draft, at),
            (_, "=") => {
                flash.note_definition(&draft, at);
                if dialect.is_cpp {
                    constants::require_in_flash(&mut draft, at);
                }
            }
            (_, ":") => bit_fields.field(&mut draft, at, dialect.unsigned_bit_fields),
            (_, "typedef") if dialect.unsigned_bit_fields => bit_fields.note_typedef(&draft, at),
            (_, name @ ("__memx" | "__flashx")) => {
                let help = "use `__flash`, or `PROGMEM` with `pgm_read_byte_far`";
                return Err(draft.refusal(at, &format!("the address space `{name}`")).with_help(help));
            }
            (_, name @ ("_Accum" | "_Fract")) if !dialect.is_cpp => {
                return Err(draft.refusal(at, &format!("the fixed-point type `{name}`")));
            }
            (Kind::Word, _) => flash.mention(&mut draft, at),
            _ => {}
        }
    }
    registers::fix(&mut draft, &dialect.fixed_registers);
    let optimise::Options { flags, has_unoptimised, .. } = options;
    Ok(Mended { text: draft.finish(), flags, has_unoptimised, warnings: Vec::new() })
}

/// To GCC, `'é'` is the bytes that the file holds. clang refuses it if they are UTF-8.
fn spell_bytes(draft: &mut Draft<'_>, at: usize) {
    let bytes = &draft.source[draft.bytes(at)];
    if bytes[0] == b'\'' && !bytes.is_ascii() {
        let spelt = |&byte: &u8| if byte.is_ascii() { char::from(byte).into() } else { format!("\\{byte:o}") };
        draft.replace(at..at + 1, bytes.iter().map(spelt).collect::<String>());
    }
}

/// What clang says of a text under [`COMPLAINT_FLAGS`].
type Errors<'a> = &'a dyn Fn(&[u8]) -> anyhow::Result<String>;

/// Mends the errors that avr-gcc would not have. Returns whether there were any.
pub(super) fn answer(mended: &mut Mended, errors_of: Errors<'_>, dialect: &Dialect<'_>) -> anyhow::Result<bool> {
    let (mut draft, messages) = (Draft::new(&mended.text), errors_of(&mended.text)?);
    let complaints = complaints::read(&messages, &draft);
    constants::answer(&mut draft, &complaints, errors_of)?;
    auto_parameters::answer(&mut draft, &complaints);
    varying_structs::answer(&mut draft, &complaints);
    attributes::answer(&mut draft, &complaints);
    assembly::answer(&mut draft, &complaints);
    spaces::answer(&mut draft, &complaints);
    // A template may call a function that is declared only after it.
    let is_late = |it: &Complaint<'_>| it.error.text.contains("neither visible in the template definition");
    let has_new_flag = complaints.iter().any(is_late) && mended.flags.insert("-fdelayed-template-parsing");
    let warnings = if dialect.is_cpp { permissive::answer(&mut draft, &complaints) } else { Vec::new() };
    let mut text = draft.finish();
    if mended.warnings.is_empty() && !warnings.is_empty() {
        permissive::add_helpers(&mut text);
    }
    mended.warnings.extend(warnings);
    Ok(std::mem::replace(&mut mended.text, text) != mended.text || has_new_flag)
}

/// Takes clang's unoptimised IR of a mended file, and what `-fdump-record-layouts` printed.
pub(super) fn finish(
    name: &str,
    ir: &str,
    layouts: &str,
    mended: &Mended,
    dialect: &Dialect<'_>,
) -> Result<String, Error> {
    // In C, a built-in that clang lacks passes for a function that was never declared.
    let declared = ir.lines().filter(|line| line.starts_with("declare ")).filter_map(ir_text::first_global);
    let mut built_ins = declared.filter_map(|function| function.strip_prefix("@__builtin_"));
    if let Some(unknown) = built_ins.find(|&function| function != "avr_delay_cycles") {
        return Err(Error::in_file(name, format!("`__builtin_{unknown}` is not supported")));
    }
    // No AVR library defines it, and avr-g++ refers to it weakly.
    let ir = ir.replace("declare dso_local void @__cxa_pure_virtual(", "declare extern_weak void @__cxa_pure_virtual(");
    let ir = annotations::apply(&ir, dialect)?;
    // Where it folds a local's initialiser, clang 14 leaves the variable behind `PSTR` without its text or its section.
    let is_lost = |line: &str| {
        let name = ir_text::first_global(line).unwrap_or_default();
        name.split('.').any(|part| part == "__c" || part.contains("E3__c")) && !line.contains(" section ")
    };
    if ir
        .lines()
        .any(|line| line.contains("= internal constant") && line.contains("] zeroinitializer") && is_lost(line))
    {
        return Err(Error::in_file(name, "this clang loses a `PSTR` in the initialiser of a struct or an array")
            .with_help("assign the member in a statement of its own, or use clang 19 or later"));
    }
    let ir = wide_double::redirect(ir).map_err(|function| {
        Error::in_file(name, format!("avr-libc's `{function}` takes no floating-point number of 64 bits"))
            .with_help("leave out `-mdouble=64`, and `long double` here")
    })?;
    let types = arguments::Types::read(&ir, layouts);
    Ok(ir_text::map_functions(&ir, |function| {
        arguments::repair(function, &types);
        if mended.has_unoptimised {
            optimise::keep_accesses(function);
        }
        if dialect.is_cpp {
            permissive::return_at_the_end(function);
        }
    }))
}
