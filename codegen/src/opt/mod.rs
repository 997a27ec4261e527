//! The middle end: optimises a whole program's IR for the target, and lowers it to what the selector takes.
//!
//! Lowered IR has no select, switch, bit count, copy, fill, division or remainder, and shifts only by constants.
//! It has no unreachable block, but for empty ones whose address is taken.

mod address;
mod build;
mod clean;
mod common;
mod congruence;
mod dead;
mod debugging;
mod duplicate;
mod estimates;
mod fence;
mod follow;
mod lags;
mod library;
mod loops;
mod lower;
mod memory;
mod narrow;
mod number;
mod order;
mod pages;
mod passes;
mod rotations;
mod selects;
mod shortcuts;
mod simplify;
mod sink;
mod ssa;
#[cfg(test)]
mod tests;
mod tidy;
mod whole;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::analysis::{Aliases, Survey};
use crate::cfg::{Cfg, MAX_LOOP_DEPTH};
use crate::entity::{Entity, Table};
use crate::ir::{Block, Function, Linkage, Module, Op, POINTER, Symbol, SymbolData, Value};
use crate::prices::Weight;
use crate::rules::Rules;
use crate::{Error, Level, Target};
use build::{Builder, rewrite};
pub(crate) use debugging::mark_for_debugging;
use estimates::Estimates;
use follow::forget_undemanded;
pub(crate) use lower::floats::{float_assembly, float_conventions};
use passes::{PASSES, Pass, Scope};

/// What the optimiser aims for.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    pub(crate) level: Level,
    pub(crate) rules: Rules,
    /// What the program's other inputs may refer to or define, where the output is linked at once.
    pub(crate) foreign_symbols: Option<&'a BTreeSet<String>>,
    /// The output is linked at once, with the usual start-up code, from the start of flash.
    pub(crate) has_usual_start: bool,
    /// How many times dearer a word is made, so that the program fits.
    pub(crate) thrift: f32,
}

/// What a pass may consult. The function that it works on is missing from the module meanwhile.
struct Context<'a> {
    module: &'a mut Module,
    target: &'a Target,
    options: Options<'a>,
    level: Level,
    prices: Estimates<'a>,
    current: Symbol,
    /// The output is linked at once, and the module has no interrupt handler.
    is_uninterrupted: bool,
    /// The estimated calls of each function in a run of the program.
    calls: Table<Symbol, f32>,
    survey: Survey,
    /// The helpers that have been made for speed.
    fast_helpers: BTreeSet<Symbol>,
    /// The divisions that the program had before any was lowered.
    divisions: Option<Vec<lower::divide::Division>>,
    /// The variables that were all zeros until a constructor was run on them.
    constructed: BTreeSet<Symbol>,
    /// The bytes that are ever touched, of the objects that may lose the others.
    used_parts: BTreeMap<Symbol, Range<u32>>,
}

/// Optimises and lowers the module. `after_pass` sees it after each pass, with that pass's name.
pub(crate) fn run(
    module: &mut Module,
    target: &Target,
    options: Options,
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
        && options.foreign_symbols.is_some_and(|foreign| !foreign.iter().any(|name| names_handler(name)));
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
        fast_helpers: BTreeSet::new(),
        divisions: None,
        constructed: BTreeSet::new(),
        used_parts: BTreeMap::new(),
    };
    let has_speed = context.module.functions().any(|(_, function)| function.attributes.level == Some(Level::Speed));
    let is_wanted = |pass: &&Pass| pass.1.contains(&level) || has_speed && pass.1.contains(&Level::Speed);
    for Pass(name, levels, scope) in PASSES.iter().filter(is_wanted) {
        let is_unwanted = |function: &Function| function.attributes.is_for_debugging && !suits_debugging(name);
        match scope {
            Scope::Program(_) if context.module.functions().any(|(_, function)| is_unwanted(function)) => {}
            Scope::Program(_) if options.rules.is_disabled(name) || !levels.contains(&level) => {}
            Scope::Program(work) => work(&mut context),
            Scope::Each(work) => context.for_each_function(name, levels, *work),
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

/// Whether `-Og` runs a pass.
fn suits_debugging(name: &str) -> bool {
    debugging::allows(name) || PASSES.iter().any(|pass| pass.0 == name && pass.1.contains(&Level::Plain))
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

impl Context<'_> {
    /// The helpers that `work` adds get their turn too.
    fn for_each_function(&mut self, pass: &str, levels: &[Level], work: fn(&mut Function, &mut Context)) {
        let mut index = 0;
        while index < self.module.symbols.len() {
            self.revise(Symbol::new(index), |function, context| {
                function.restrict(context.options.rules);
                let is_unwanted = function.attributes.is_for_debugging && !suits_debugging(pass);
                if levels.contains(&context.level) && !is_unwanted && !function.rules().is_disabled(pass) {
                    work(function, context);
                }
            });
            index += 1;
        }
    }

    /// Makes a symbol the current function, if it is a function, and lends it out.
    fn revise(&mut self, symbol: Symbol, work: impl FnOnce(&mut Function, &mut Self)) {
        let Some(mut function) = self.module.function_mut(symbol).map(std::mem::take) else { return };
        self.current = symbol;
        let aim_at = |context: &mut Self, level| {
            context.level = level;
            context.prices.aim_at(level);
        };
        aim_at(self, function.attributes.level.unwrap_or(self.options.level));
        work(&mut function, self);
        aim_at(self, self.options.level);
        self.module.define(symbol, function);
    }

    fn aliases(&self, function: &Function, cfg: &Cfg<Block>) -> Aliases<'_> {
        Aliases::of(function, cfg, self.module, &self.survey)
    }

    /// How often the current function is called.
    fn calls(&self) -> f32 {
        self.calls.get(self.current).copied().unwrap_or(1.0)
    }

    /// What a cycle and a word are worth in copied code that runs so often in each call of the current function.
    fn weight(&self, frequency: f32) -> Weight {
        self.prices.weight(self.calls() * frequency)
    }

    /// The same for a choice that copies nothing.
    fn selecting_weight(&self, frequency: f32) -> Weight {
        self.prices.selecting_weight(self.calls() * frequency)
    }

    /// Has `work` choose as for size, where a faster form that saves so many cycles for each word that it adds, in
    /// each call of the current function, is not worth its space.
    fn by_worth<T>(&mut self, cycles_per_word: f32, work: impl FnOnce(&mut Self) -> T) -> T {
        let (level, weight) = (self.level, self.selecting_weight(cycles_per_word));
        if level == Level::Speed && weight.cycle < weight.word {
            self.level = Level::Size;
            self.prices.aim_at(Level::Size);
        }
        let result = work(self);
        self.level = level;
        self.prices.aim_at(level);
        result
    }

    /// The function of this name, declared if need be.
    fn external(&mut self, name: &str) -> Symbol {
        let symbols = &mut self.module.symbols;
        let existing = symbols.keys().rev().find(|&symbol| symbols[symbol].name == name);
        existing.unwrap_or_else(|| symbols.push(SymbolData::new(name.into(), Linkage::External, true)))
    }

    /// The address of the function of this name, as a value of `caller`.
    fn callee(&mut self, caller: &mut Function, name: &str) -> Value {
        caller.floating(Op::Address(self.external(name), 0), POINTER)
    }

    /// Whether the current function is one that lowered copies and fills call.
    fn is_in_runtime(&self) -> bool {
        matches!(self.module.symbols[self.current].name.as_str(), "memcpy" | "memmove" | "memset")
    }
}
