//! Finds the sections that a program can reach, and the symbols that they miss.

use std::collections::BTreeMap;

use avrtakt_hw_models::nearest_name;
use object::elf;
use rustc_hash::FxHashSet;

use super::LinkOptions;
use super::layout::Layout;
use super::plan::Plan;
use super::resolve::{Program, Referent, SectionId};
use super::slot::{Slot, has_own_name};
use crate::Error;
use crate::elf::Binding;

/// The sections that stay, in the order of the inputs.
pub(super) fn live_sections(program: &Program, plan: &Plan, options: &LinkOptions, startup: bool) -> Vec<SectionId> {
    let is_loaded = |id: SectionId| plan.homes.get(&id).is_some_and(|home| home.slot != Slot::NotLoaded);
    let drops = options.drops_unreached.unwrap_or(startup);
    let is_given =
        |id: SectionId| !program.from_archive[id.object] && !super::runtime::owns(&program.objects[id.object]);
    let is_kept_code = |id: SectionId| plan.homes.get(&id).is_some_and(|home| home.is_kept && home.slot.is_code());
    // Without start-up code, a program begins in `.text` unless it has vectors or `.init` sections of its own.
    let is_own_start = |id: SectionId| is_given(id) && is_kept_code(id) && program.section(id).size() > 0;
    let may_begin_in_text = !(startup || drops && program.sections().any(is_own_start));
    let is_root = |id: SectionId| {
        let (section, is_given) = (program.section(id), is_given(id));
        plan.homes[&id].is_kept
            || section.has(elf::SHF_GNU_RETAIN)
            || !drops && (is_given || has_own_name(section))
            || may_begin_in_text && is_given && section.name == ".text"
    };
    let mut waiting: Vec<SectionId> = program.sections().filter(|&id| is_loaded(id) && is_root(id)).collect();
    for name in options.roots().iter().map(String::as_str).chain(["main"]) {
        if let Some(Referent::Place((id, _))) = program.global(name) {
            waiting.push(id);
        }
    }
    let (mut live, mut bounded) = (FxHashSet::default(), FxHashSet::default());
    while let Some(id) = waiting.pop() {
        if !is_loaded(id) || !live.insert(id) {
            continue;
        }
        for relocation in &program.section(id).relocations {
            match program.referent(id.object, relocation) {
                Referent::Place((target, _)) => waiting.push(target),
                Referent::Undefined(symbol) => {
                    let name = symbol.name.strip_prefix("__start_").or(symbol.name.strip_prefix("__stop_"));
                    if let Some(name) = name.filter(|&name| bounded.insert(name)) {
                        waiting.extend(program.sections().filter(|&id| program.section(id).name == name));
                    }
                }
                Referent::Number(_) => {}
            }
        }
    }
    let live_objects: FxHashSet<usize> = live.iter().map(|id| id.object).collect();
    let passes_through = |id: &SectionId| {
        let is_stripped = options.strips_debug_information && program.section(*id).name.starts_with(".debug");
        plan.homes.contains_key(id) && !is_loaded(*id) && live_objects.contains(&id.object) && !is_stripped
    };
    program.sections().filter(|id| live.contains(id) || passes_through(id)).collect()
}

/// Fails if the code or data that stays uses a symbol that nothing defines.
pub(super) fn check_defined(program: &Program, layout: &Layout<'_>) -> Result<(), Error> {
    const MOST_NAMED: usize = 10;
    let mut missing = BTreeMap::new();
    for id in layout.placed.iter().filter(|placed| placed.slot != Slot::NotLoaded).map(|placed| placed.id) {
        for relocation in &program.section(id).relocations {
            if let Referent::Undefined(symbol) = program.referent(id.object, relocation)
                && symbol.binding != Binding::Weak
                && layout.symbol(&symbol.name).is_none()
            {
                missing.entry(symbol.name.as_str()).or_insert((id, i64::from(relocation.offset)));
            }
        }
    }
    if missing.contains_key("main") {
        let help = "define a global `main`, or give --no-startup (to `cc`, -nostartfiles) if the program begins at address 0 by itself";
        return Err(Error::new("the program has no `main`").with_help(help));
    }
    let Some((name, place)) = missing.pop_first() else { return Ok(()) };
    let mut message = format!("undefined symbol `{name}`, used at {}", program.describe(place));
    if !missing.is_empty() {
        let named: Vec<String> = missing.keys().take(MOST_NAMED).map(|name| format!("`{name}`")).collect();
        message += &format!("; {} more undefined, such as {}", missing.len(), named.join(", "));
    }
    let help = match nearest_name(name, program.global_names()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if program.has_libraries => "add the file that defines it, or its library with -l and -L".to_owned(),
        None => "add the file that defines it; for the C library, install avr-libc and gcc-avr".to_owned(),
    };
    Err(Error::in_file(&program.objects[place.0.object].name, message).with_help(help))
}
