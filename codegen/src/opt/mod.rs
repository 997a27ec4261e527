//! The middle end: optimises a whole program's IR for the target, and lowers it to what the selector takes.
//!
//! Lowered IR has no select, switch, bit count, copy, fill, division or remainder, and shifts only by constants.
//! It has no unreachable block, but for empty ones whose address is taken.

mod address;
mod algebra;
pub(crate) mod bits;
mod build;
pub(crate) mod calls;
mod clean;
mod common;
mod congruence;
mod dead;
mod duplicate;
mod edit;
mod estimates;
mod fence;
mod fold;
pub(crate) mod frequency;
mod library;
mod linear;
mod loops;
mod lower;
mod memory;
mod narrow;
mod number;
mod order;
mod pages;
mod rotations;
mod selects;
mod simplify;
mod sink;
mod ssa;
#[cfg(test)]
mod tests;
mod tidy;
mod whole;

use crate::cfg::MAX_LOOP_DEPTH;
use crate::entity::{Entity, Table};
use crate::ir::{Definition, Function, Linkage, Module, Symbol, SymbolData};
use crate::{CompileOptions, Error, Level, Target};
use Scope::{Each, Program};
use estimates::Estimates;
use memory::survey::Survey;
use whole::symbols;

/// What a pass may consult. The function that it works on is missing from the module meanwhile.
struct Context<'a> {
    module: &'a mut Module,
    target: &'a Target,
    options: &'a CompileOptions,
    level: Level,
    prices: Estimates<'a>,
    current: Symbol,
    /// The output is linked at once, and the module has no interrupt handler.
    is_uninterrupted: bool,
    /// The estimated calls of each function in a run of the program.
    calls: Table<Symbol, f32>,
    survey: Survey,
}

enum Scope {
    Program(fn(&mut Context)),
    Each(fn(&mut Function, &mut Context)),
}

/// A pass's name, the levels that it runs at, and its work.
struct Pass(&'static str, &'static [Level], Scope);

const ALWAYS: &[Level] = &[Level::Plain, Level::Speed, Level::Size];
const OPTIMISED: &[Level] = &[Level::Speed, Level::Size];
const SPEED: &[Level] = &[Level::Speed];

#[rustfmt::skip]
const PASSES: &[Pass] = &[
    Pass("internalise",       ALWAYS,     Program(|c| symbols::internalise(c.module, c.options))),
    Pass("drop-unused",       ALWAYS,     Program(|c| symbols::drop_unused(c.module))),
    Pass("promote",           ALWAYS,     Each(promote)),
    Pass("fold",              ALWAYS,     Each(|f, _| fold_constants(f))),
    Pass("fence",             ALWAYS,     Each(fence::run)),
    Pass("clean",             OPTIMISED,  Each(clean::run)),
    Pass("inline-required",   ALWAYS,     Program(whole::inline::required)),
    Pass("loop-recursion",    OPTIMISED,  Program(whole::recursion::run)),
    Pass("survey",            OPTIMISED,  Program(|c| c.survey())),
    Pass("pass-constants",    OPTIMISED,  Program(whole::arguments::run)),
    Pass("survey",            OPTIMISED,  Program(|c| c.survey())),
    Pass("settle-variables",  OPTIMISED,  Program(whole::variables::run)),
    Pass("mark-effects",      OPTIMISED,  Program(whole::effects::run)),
    Pass("drop-unused",       OPTIMISED,  Program(|c| symbols::drop_unused(c.module))),
    Pass("inline",            OPTIMISED,  Program(whole::inline::run)),
    Pass("survey",            OPTIMISED,  Program(|c| c.survey())),
    Pass("settle-variables",  OPTIMISED,  Program(whole::variables::run)),
    Pass("pass-constants",    OPTIMISED,  Program(whole::arguments::run)),
    Pass("rotate-loops",      OPTIMISED,  Each(duplicate::rotate::run)),
    Pass("clean",             OPTIMISED,  Each(clean::run)),
    Pass("drop-idle-loops",   OPTIMISED,  Each(|f, _| loops::idle::run(f))),
    Pass("survey",            OPTIMISED,  Program(|c| c.survey())),
    Pass("flatten-loops",     OPTIMISED,  Each(loops::flatten::run)),
    Pass("mark-effects",      OPTIMISED,  Program(whole::effects::run)),
    Pass("drop-unused",       OPTIMISED,  Program(|c| symbols::drop_unused(c.module))),
    Pass("inline",            OPTIMISED,  Program(whole::inline::run)),
    Pass("settle-questions",  ALWAYS,     Each(settle_questions)),
    Pass("return-borrowed",   ALWAYS,     Program(|c| symbols::return_borrowed(c.module))),
    Pass("survey",            OPTIMISED,  Program(|c| c.survey())),
    Pass("settle-variables",  OPTIMISED,  Program(whole::variables::run)),
    Pass("print-plainly",     OPTIMISED,  Program(library::printing::run)),
    Pass("lower-memory",      ALWAYS,     Each(lower::memory::run)),
    Pass("survey",            OPTIMISED,  Program(|c| c.survey())),
    Pass("keep-scalars",      OPTIMISED,  Each(loops::scalars::run)),
    Pass("clean",             OPTIMISED,  Each(clean::run)),
    Pass("share-slots",       ALWAYS,     Each(|f, _| memory::slots::run(f))),
    Pass("fold",              OPTIMISED,  Each(|f, _| fold_constants(f))),
    Pass("thread-jumps",      OPTIMISED,  Each(duplicate::thread::run)),
    Pass("hoist-common",      OPTIMISED,  Each(|f, _| common::run(f))),
    Pass("choose-selects",    OPTIMISED,  Each(selects::run)),
    Pass("simplify",          OPTIMISED,  Each(simplify::run)),
    Pass("fence",             ALWAYS,     Each(fence::run)),
    Pass("gather-rows",       OPTIMISED,  Each(fence::rows::gather)),
    Pass("merge-phis",        OPTIMISED,  Each(|f, _| congruence::run(f))),
    Pass("reduce-products",   SPEED,      Each(|f, _| loops::reduce::products(f))),
    Pass("dead",              SPEED,      Each(|f, _| dead::run(f))),
    Pass("point-indices",     SPEED,      Each(loops::indices::run)),
    Pass("fold",              SPEED,      Each(|f, _| fold_constants(f))),
    Pass("walk-pointers",     OPTIMISED,  Each(loops::reduce::pointers)),
    Pass("fold",              OPTIMISED,  Each(|f, _| fold_constants(f))),
    Pass("number",            OPTIMISED,  Each(number::run)),
    Pass("hoist",             OPTIMISED,  Each(loops::hoist::run)),
    Pass("unroll",            SPEED,      Each(loops::unroll::run)),
    Pass("fold",              SPEED,      Each(|f, _| fold_constants(f))),
    Pass("lower-division",    ALWAYS,     Each(lower::arithmetic::divisions)),
    Pass("lower-arithmetic",  ALWAYS,     Each(lower::arithmetic::others)),
    Pass("inline",            OPTIMISED,  Program(whole::inline::helpers)),
    Pass("drop-unused",       OPTIMISED,  Program(|c| symbols::drop_unused(c.module))),
    Pass("lower-switches",    ALWAYS,     Each(lower::switch::run)),
    Pass("fold",              ALWAYS,     Each(|f, _| fold_constants(f))),
    Pass("drop-counters",     OPTIMISED,  Each(|f, _| loops::counters::run(f))),
    Pass("fold",              OPTIMISED,  Each(|f, _| fold_constants(f))),
    Pass("count-loops",       OPTIMISED,  Each(|f, _| loops::exit::run(f))),
    Pass("dead",              OPTIMISED,  Each(|f, _| dead::run(f))),
    Pass("share-bases",       OPTIMISED,  Each(address::run)),
    Pass("hoist",             OPTIMISED,  Each(loops::hoist::run)),
    Pass("dead",              OPTIMISED,  Each(|f, _| dead::run(f))),
    Pass("split-conditions",  OPTIMISED,  Each(|f, _| lower::branch::split_conditions(f))),
    Pass("settle-conditions", OPTIMISED,  Each(|f, _| lower::branch::settle_conditions(f))),
    Pass("sink",              OPTIMISED,  Each(|f, _| sink::run(f))),
    Pass("lower-selects",     ALWAYS,     Each(|f, _| lower::select::run(f))),
    Pass("split-conditions",  ALWAYS,     Each(|f, _| lower::branch::split_conditions(f))),
    Pass("settle-conditions", OPTIMISED,  Each(|f, _| lower::branch::settle_conditions(f))),
    Pass("sink",              ALWAYS,     Each(|f, _| sink::run(f))),
    Pass("thread-jumps",      OPTIMISED,  Each(duplicate::thread::run)),
    Pass("page-tables",       SPEED,      Program(pages::run)),
    Pass("survey",            SPEED,      Program(|c| c.survey())),
    Pass("narrow",            OPTIMISED,  Each(|f, _| narrow::run(f))),
    Pass("dead",              OPTIMISED,  Each(|f, _| dead::run(f))),
    Pass("number",            OPTIMISED,  Each(number::run)),
    Pass("chain-rotations",   OPTIMISED,  Each(|f, _| rotations::run(f))),
    Pass("unshare",           OPTIMISED,  Each(|f, _| order::unshare(f))),
    Pass("sink",              OPTIMISED,  Each(|f, _| sink::run(f))),
    Pass("copy-tails",        SPEED,      Each(duplicate::tails::run)),
    Pass("read-stepped",      OPTIMISED,  Each(|f, _| order::read_stepped_counters(f))),
    Pass("delay-steps",       OPTIMISED,  Each(|f, _| order::delay_steps(f))),
    Pass("gather-rows",       OPTIMISED,  Each(fence::rows::gather)),
    Pass("recover-shapes",    ALWAYS,     Each(|f, _| crate::rules::recover(f))),
    Pass("place-comparisons", ALWAYS,     Each(|f, _| lower::branch::place_comparisons(f))),
    Pass("dead",              ALWAYS,     Each(|f, _| dead::run(f))),
    Pass("drop-unused",       ALWAYS,     Program(|c| symbols::drop_unused(c.module))),
];

/// Optimises and lowers the module. `after_pass` sees it after each pass, with that pass's name.
pub(crate) fn run(
    module: &mut Module,
    target: &Target,
    options: &CompileOptions,
    after_pass: &mut dyn FnMut(&'static str, &Module),
) -> Result<(), Error> {
    verify(module).map_err(|(symbol, fault)| {
        let location = module.function(symbol).map(|function| function.location).unwrap_or_default();
        module.error_at(location, format!("`{}` is not well formed: {fault}", module.symbols[symbol].name))
    })?;
    refuse_deep_loops(module)?;
    let level = options.level;

    let names_handler = |text: &str| text.contains("__vector_");
    let is_uninterrupted = !module.symbols.values().any(SymbolData::is_handler)
        && !names_handler(&module.assembly)
        && options.foreign_symbols.as_ref().is_some_and(|foreign| !foreign.iter().any(|name| names_handler(name)));
    let mut context = Context {
        module,
        target,
        options,
        level,
        prices: Estimates::new(target, level),
        current: Symbol::new(0),
        is_uninterrupted,
        calls: Table::default(),
        survey: Survey::default(),
    };
    for Pass(name, _, scope) in PASSES.iter().filter(|pass| pass.1.contains(&level)) {
        match scope {
            Program(_) if options.rules.is_disabled(name) => {}
            Program(work) => work(&mut context),
            Each(work) => context.for_each_function(name, *work),
        }
        after_pass(name, context.module);
        if cfg!(debug_assertions) {
            verify(context.module).map_err(|(symbol, fault)| {
                Error::new(format!("internal error: `{name}` broke `{}`: {fault}", context.module.symbols[symbol].name))
            })?;
        }
    }
    Ok(())
}

/// How many times dearer a word is, for this program, than in an empty flash.
pub(crate) fn scarcity(module: &Module, target: &Target) -> f32 {
    Estimates::new(target, Level::Speed).scarcity(module)
}

pub(crate) fn pass_names() -> impl Iterator<Item = &'static str> {
    PASSES.iter().map(|pass| pass.0)
}

fn verify(module: &Module) -> Result<(), (Symbol, String)> {
    module.functions().try_for_each(|(symbol, function)| function.verify().map_err(|fault| (symbol, fault)))
}

/// The work of many passes grows with the depth of a nest times its size.
fn refuse_deep_loops(module: &Module) -> Result<(), Error> {
    for (_, function) in module.functions().filter(|(_, function)| function.blocks.len() > MAX_LOOP_DEPTH) {
        let cfg = function.cfg();
        if let Some(natural) = cfg.loops.iter().find(|natural| cfg.is_too_deep(natural.header)) {
            let message = format!("loops nest more than {MAX_LOOP_DEPTH} deep");
            return Err(module.error_at(function.blocks[natural.header].location, message));
        }
    }
    Ok(())
}

fn fold_constants(function: &mut Function) {
    build::rewrite(function, |b, _, inst| algebra::simplify(b, inst));
    tidy::run(function);
}

/// A naked function has no frame, whatever the level.
fn promote(function: &mut Function, context: &mut Context) {
    if context.level != Level::Plain || function.attributes.naked {
        memory::promote::run(function);
    }
}

fn settle_questions(function: &mut Function, context: &mut Context) {
    if fence::operands::settle_questions(function) && context.level != Level::Plain {
        clean::run(function, context);
    }
    fold_constants(function);
}

impl Context<'_> {
    /// The helpers that `work` adds get their turn too.
    fn for_each_function(&mut self, pass: &str, work: fn(&mut Function, &mut Context)) {
        let mut index = 0;
        while index < self.module.symbols.len() {
            self.current = Symbol::new(index);
            index += 1;
            let Definition::Function(function) = &mut self.module.symbols[self.current].definition else { continue };
            function.rules.restrict(self.options.rules);
            if function.rules.is_disabled(pass) {
                continue;
            }
            let mut function = std::mem::take(function);
            work(&mut function, self);
            self.module.symbols[self.current].definition = Definition::Function(function);
        }
    }

    /// Drops what is unused, and finds afresh how often each function runs, what it touches, and how full flash is.
    fn survey(&mut self) {
        symbols::drop_unused(self.module);
        let graph = calls::CallGraph::of(self.module);
        self.survey = Survey::of(self.module, &graph);
        self.prices.allow_for_size(self.module);
        self.calls = self.module.symbols.keys().map(|symbol| graph.frequency(symbol)).collect();
    }

    /// How often the current function is called.
    fn calls(&self) -> f32 {
        self.calls.get(self.current).copied().unwrap_or(1.0)
    }

    /// The function of this name, declared if need be.
    fn external(&mut self, name: &str) -> Symbol {
        let symbols = &mut self.module.symbols;
        let existing = symbols.keys().rev().find(|&symbol| symbols[symbol].name == name);
        existing.unwrap_or_else(|| symbols.push(SymbolData::new(name.into(), Linkage::External, true)))
    }

    /// Whether the current function is one that lowered copies and fills call.
    fn is_in_runtime(&self) -> bool {
        matches!(self.module.symbols[self.current].name.as_str(), "memcpy" | "memmove" | "memset")
    }
}
