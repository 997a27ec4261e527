//! The linker: objects and archives in, an executable out.
//!
//! Symbols are resolved, unreachable sections dropped, the rest given addresses, calls shortened, and the bytes
//! relocated. Blocks are priced last, from those bytes.

mod capacity;
mod doubles;
mod executable;
mod fitting;
mod hops;
mod lacking;
mod layout;
mod map;
mod options;
mod output;
mod plan;
mod reach;
mod relax;
mod reserved;
mod resolve;
mod runtime;
mod script;
mod slot;

pub use executable::{Executable, intel_hex, memory_words};
pub use map::Map;
pub use options::LinkOptions;
pub(crate) use resolve::Program;
pub(crate) use runtime::float_source;

use std::collections::BTreeSet;

use avrtakt_hw_models::RegSet;

use crate::elf::Object;
use crate::elf::archive::Archive;
use crate::{Error, Level, Target};
use layout::Layout;
use plan::Plan;

/// What start-up calls, besides `main` and the interrupt handlers, if the program defines it.
pub(crate) const CALLED_BY_STARTUP: [&str; 4] = ["exit", "__init", "__bad_interrupt", "__vector_default"];

/// What a program is linked from.
pub(crate) struct Inputs<'a> {
    pub objects: Vec<Object>,
    /// Searched before the embedded runtime.
    pub archives: &'a [Archive<'a>],
    /// Searched after it.
    pub libraries: &'a [Archive<'a>],
    /// Makes an object of [`float_source`] that spares these registers. Few programs need it, and it takes a while.
    pub floats: &'a dyn Fn(RegSet) -> Result<Object, Error>,
    /// Makes an archive's member fit to be linked: one that holds only IR is compiled.
    pub with_code: &'a dyn Fn(Object) -> Result<Object, Error>,
    /// The names that the compiled IR defines, though it may have made them private. No archive supplies them.
    pub compiled: &'a BTreeSet<&'a str>,
}

/// How a program is linked.
#[derive(Clone, Copy)]
pub(crate) struct Settings<'a> {
    pub target: &'a Target,
    pub level: Level,
    /// Whether to add the vectors and reset.
    pub startup: bool,
    pub options: &'a LinkOptions,
}

/// Gathers the inputs, and whatever they need of the runtime and the archives.
pub(crate) fn gather(inputs: Inputs<'_>, settings: Settings<'_>) -> Result<Program, Error> {
    let Settings { target, level, startup, options } = settings;
    let mut program = Program::new(target, !inputs.libraries.is_empty(), options);
    let has_vectors = inputs.objects.iter().flat_map(|object| &object.sections).any(|each| each.name == ".vectors");
    if startup && !has_vectors {
        program.add(runtime::reset(target, level, options.moves_code())?)?;
    }
    for object in inputs.objects {
        program.add(object)?;
    }
    // Archives may not supply these, so that start-up and the way to stop are the same in every program.
    let is_ours = |name: &str| runtime::INITIALISERS.contains(&name) || runtime::EXIT_SYMBOLS.contains(&name);
    let reserved = |name: &str| is_ours(name) || inputs.compiled.contains(name);
    let mut embedded = runtime::library(target, level)?;
    loop {
        while program.search(inputs.archives, reserved, inputs.with_code)? {}
        if let Some(wanted) = embedded.iter().position(|object| program.needs(object)) {
            program.add(embedded.remove(wanted))?;
        } else if !program.search_libraries(inputs.libraries, reserved, inputs.with_code)? {
            let wants_eeprom = program.missing().any(|name| name.starts_with("eeprom_"));
            let eeprom = wants_eeprom.then(|| runtime::eeprom(target, level)).flatten().transpose()?;
            if let Some(eeprom) = eeprom.filter(|object| program.needs(object)) {
                program.add(eeprom)?;
            } else if program.missing().any(runtime::is_float_routine) {
                program.add((inputs.floats)(reserved::registers(&program))?)?;
            } else {
                return Ok(program);
            }
        }
    }
}

/// Links what [`gather`] gathered.
pub(crate) fn link(mut program: Program, settings: Settings<'_>) -> Result<Executable, Error> {
    let Settings { target, level, startup, options } = settings;
    let reserved = reserved::registers(&program);
    fitting::fit(&mut program, 0, target, reserved)?;
    program.allot_commons();
    let lay_out = |program: &Program| {
        let plan = Plan::new(program, target, options)?;
        let live = reach::live_sections(program, &plan, options, startup);
        Layout::new(program, target, plan, &live)
    };
    if startup || options.initialises_on_request {
        // Start-up is written for the sizes at hand, and those of RAM do not depend on it.
        let is_wanted = |part: &str| !program.defines(part) && (startup || program.missing().any(|name| name == part));
        program.add(runtime::initialisers(is_wanted, &lay_out(&program)?, level)?)?;
        let last = program.objects.len() - 1;
        fitting::fit(&mut program, last, target, reserved)?;
    }
    let trampolines = program.add_trampoline_section()?;
    let mut layout = lay_out(&program)?;
    reach::check_defined(&program, &layout)?;
    doubles::check(&program, &layout)?;
    reserved::check(&program, &layout)?;
    let marks = program.marks()?;
    let stubs = relax::reserve_trampolines(&mut program, &mut layout, trampolines);
    hops::bridge(&mut program, &mut layout);
    relax::shorten_jumps(&program, &mut layout, &marks, level);
    capacity::check(&program, &layout)?;
    let executable = output::write(&program, &layout, &stubs, marks.clone(), options)?;
    lacking::check(&program, &layout, &marks, &executable)?;
    Ok(executable)
}
