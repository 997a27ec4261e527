//! The middle end: optimises a whole program's IR for the target, and lowers it to what the selector takes.
//!
//! Lowered IR has no select, switch, bit count, copy, fill, division or remainder, and shifts only by constants.
//! It has no unreachable block, but for empty ones whose address is taken.

mod algebra;
pub(crate) mod bits;
mod build;
pub(crate) mod calls;
mod dead;
mod edit;
mod fold;
pub(crate) mod frequency;
mod induction;
mod lower;
mod prices;
mod sink;
mod symbols;
mod tidy;

use crate::entity::Entity;
use crate::ir::{Definition, Function, Linkage, Module, Symbol, SymbolData};
use crate::{CompileOptions, Error, Level, Target};
use prices::Prices;

/// What a pass may consult. The function that it works on is missing from the module meanwhile.
struct Context<'a> {
    module: &'a mut Module,
    options: &'a CompileOptions,
    level: Level,
    prices: Prices,
    current: Symbol,
}

enum Scope {
    Program(fn(&mut Context)),
    Function(fn(&mut Function, &mut Context)),
}

/// A pass's name, the levels that it runs at, and its work.
struct Pass(&'static str, &'static [Level], Scope);

const ALWAYS: &[Level] = &[Level::Plain, Level::Speed, Level::Size];

#[rustfmt::skip]
const PASSES: &[Pass] = &[
    Pass("internalise",       ALWAYS,     Scope::Program(|c| symbols::internalise(c.module, c.options))),
    Pass("drop-unused",       ALWAYS,     Scope::Program(|c| symbols::drop_unused(c.module))),
    Pass("fold",              ALWAYS,     Scope::Function(|f, _| fold_constants(f))),
    Pass("lower-memory",      ALWAYS,     Scope::Function(lower::memory::run)),
    Pass("lower-division",    ALWAYS,     Scope::Function(lower::arithmetic::divisions)),
    Pass("lower-arithmetic",  ALWAYS,     Scope::Function(lower::arithmetic::others)),
    Pass("lower-switches",    ALWAYS,     Scope::Function(lower::switch::run)),
    Pass("fold",              ALWAYS,     Scope::Function(|f, _| fold_constants(f))),
    Pass("lower-selects",     ALWAYS,     Scope::Function(|f, _| lower::select::run(f))),
    Pass("split-conditions",  ALWAYS,     Scope::Function(|f, _| lower::branch::split_conditions(f))),
    Pass("dead",              ALWAYS,     Scope::Function(|f, _| dead::run(f))),
    Pass("sink",              ALWAYS,     Scope::Function(|f, _| sink::run(f))),
    Pass("tidy",              ALWAYS,     Scope::Function(|f, _| tidy::run(f))),
    Pass("place-comparisons", ALWAYS,     Scope::Function(|f, _| lower::branch::place_comparisons(f))),
    Pass("dead",              ALWAYS,     Scope::Function(|f, _| dead::run(f))),
    Pass("drop-unused",       ALWAYS,     Scope::Program(|c| symbols::drop_unused(c.module))),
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
    let level = options.level;
    let mut context = Context { module, options, level, prices: Prices::new(target, level), current: Symbol::new(0) };
    for Pass(name, _, scope) in PASSES.iter().filter(|pass| pass.1.contains(&level)) {
        match scope {
            Scope::Program(work) => work(&mut context),
            Scope::Function(work) => context.for_each_function(*work),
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

fn verify(module: &Module) -> Result<(), (Symbol, String)> {
    let mut functions = module.symbols.keys().filter_map(|symbol| Some((symbol, module.function(symbol)?)));
    functions.try_for_each(|(symbol, function)| function.verify().map_err(|fault| (symbol, fault)))
}

fn fold_constants(function: &mut Function) {
    build::rewrite(function, |b, _, inst| algebra::simplify(b, inst));
    tidy::run(function);
}

impl Context<'_> {
    /// The helpers that `work` adds get their turn too.
    fn for_each_function(&mut self, work: fn(&mut Function, &mut Context)) {
        let mut index = 0;
        while index < self.module.symbols.len() {
            self.current = Symbol::new(index);
            index += 1;
            let Definition::Function(function) = &mut self.module.symbols[self.current].definition else { continue };
            let mut function = std::mem::take(function);
            work(&mut function, self);
            self.module.symbols[self.current].definition = Definition::Function(function);
        }
    }

    /// The function of this name, declared if need be.
    fn external(&mut self, name: &str) -> Symbol {
        let symbols = &mut self.module.symbols;
        let existing = symbols.keys().rev().find(|&symbol| symbols[symbol].name == name);
        existing.unwrap_or_else(|| {
            let (name, linkage, definition) = (name.into(), Linkage::External, Definition::Undefined);
            symbols.push(SymbolData { name, linkage, is_code: true, section: None, keep: false, definition })
        })
    }

    /// Whether the current function is one that lowered copies and fills call.
    fn is_in_runtime(&self) -> bool {
        matches!(self.module.symbols[self.current].name.as_str(), "memcpy" | "memmove" | "memset")
    }

    fn is_in_helper(&self) -> bool {
        self.module.symbols[self.current].name.starts_with("__avrtakt_")
    }
}
