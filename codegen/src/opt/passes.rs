//! The passes, in the order in which they run.

use Scope::{Each, Program};

use super::whole::{self, symbols};
use super::{Context, address, clean, common, congruence, dead, duplicate, fence, library, loops, lower, memory};
use super::{debugging, narrow, number, order, pages, rotations, selects, shortcuts, simplify, sink};
use crate::Level;
use crate::analysis::{CallGraph, Survey};
use crate::ir::Function;

pub(super) enum Scope {
    Program(fn(&mut Context)),
    Each(fn(&mut Function, &mut Context)),
}

/// A pass's name, the levels that it runs at, and its work.
pub(super) struct Pass(pub(super) &'static str, pub(super) &'static [Level], pub(super) Scope);

const ALWAYS: &[Level] = &[Level::Plain, Level::Speed, Level::Size];
const OPTIMISED: &[Level] = &[Level::Speed, Level::Size];
const SPEED: &[Level] = &[Level::Speed];
const SIZE: &[Level] = &[Level::Size];

#[rustfmt::skip]
pub(super) const PASSES: &[Pass] = &[
    Pass("internalise",       ALWAYS,     Program(|c| symbols::internalise(c.module, c.options.foreign_symbols))),
    Pass("drop-unused",       ALWAYS,     Program(|c| symbols::drop_unused(c.module))),
    Pass("keep-variables",    ALWAYS,     Each(|f, _| debugging::keep_variables(f))),
    Pass("promote",           ALWAYS,     Each(promote)),
    Pass("fold",              ALWAYS,     Each(|f, _| clean::fold(f))),
    Pass("fence",             ALWAYS,     Each(fence::run)),
    Pass("clean",             OPTIMISED,  Each(clean::run)),
    Pass("inline-required",   ALWAYS,     Program(whole::inline::required)),
    Pass("loop-recursion",    OPTIMISED,  Program(whole::recursion::run)),
    Pass("run-constructors",  OPTIMISED,  Program(whole::constructors::run)),
    Pass("survey",            OPTIMISED,  Program(survey)),
    Pass("follow-values",     OPTIMISED,  Program(whole::values::run)),
    Pass("survey",            OPTIMISED,  Program(survey)),
    Pass("pass-constants",    OPTIMISED,  Program(whole::arguments::run)),
    Pass("survey",            OPTIMISED,  Program(survey)),
    Pass("settle-variables",  OPTIMISED,  Program(whole::variables::run)),
    Pass("mark-effects",      OPTIMISED,  Program(whole::effects::run)),
    Pass("drop-unused",       OPTIMISED,  Program(|c| symbols::drop_unused(c.module))),
    Pass("inline",            OPTIMISED,  Program(whole::inline::run)),
    Pass("survey",            OPTIMISED,  Program(survey)),
    Pass("follow-values",     OPTIMISED,  Program(whole::values::run)),
    Pass("read-originals",    OPTIMISED,  Each(memory::originals::run)),
    Pass("survey",            OPTIMISED,  Program(survey)),
    Pass("settle-variables",  OPTIMISED,  Program(whole::variables::run)),
    Pass("specialise",        OPTIMISED,  Program(whole::specialise::run)),
    Pass("pass-constants",    OPTIMISED,  Program(whole::arguments::run)),
    Pass("rotate-loops",      OPTIMISED,  Each(loops::rotate::run)),
    Pass("clean",             OPTIMISED,  Each(clean::run)),
    Pass("unswitch-loops",    SPEED,      Each(loops::versions::of_conditions)),
    Pass("drop-idle-loops",   OPTIMISED,  Each(|f, _| loops::idle::run(f))),
    Pass("survey",            OPTIMISED,  Program(survey)),
    Pass("run-once",          OPTIMISED,  Each(loops::once::run)),
    Pass("flatten-loops",     OPTIMISED,  Each(loops::flatten::run)),
    Pass("mark-effects",      OPTIMISED,  Program(whole::effects::run)),
    Pass("drop-unused",       OPTIMISED,  Program(|c| symbols::drop_unused(c.module))),
    Pass("inline",            OPTIMISED,  Program(whole::inline::run)),
    Pass("settle-questions",  ALWAYS,     Each(settle_questions)),
    Pass("return-borrowed",   ALWAYS,     Program(|c| symbols::return_borrowed(c.module))),
    Pass("survey",            OPTIMISED,  Program(survey)),
    Pass("settle-variables",  OPTIMISED,  Program(whole::variables::run)),
    Pass("print-plainly",     OPTIMISED,  Program(library::printing::run)),
    Pass("keep-in-flash",     SIZE,       Program(whole::flash::run)),
    Pass("lower-memory",      ALWAYS,     Each(lower::memory::run)),
    Pass("survey",            OPTIMISED,  Program(survey)),
    Pass("keep-scalars",      OPTIMISED,  Each(loops::scalars::run)),
    Pass("clean",             OPTIMISED,  Each(clean::run)),
    Pass("specialise-floats", OPTIMISED,  Program(lower::floats::run)),
    Pass("share-slots",       ALWAYS,     Each(|f, _| memory::slots::run(f))),
    Pass("fold",              OPTIMISED,  Each(|f, _| clean::fold(f))),
    Pass("thread-jumps",      OPTIMISED,  Each(duplicate::thread::run)),
    Pass("hoist-common",      OPTIMISED,  Each(|f, _| common::run(f))),
    Pass("choose-selects",    OPTIMISED,  Each(selects::run)),
    Pass("simplify",          OPTIMISED,  Each(simplify::run)),
    Pass("fence",             ALWAYS,     Each(fence::run)),
    Pass("gather-rows",       OPTIMISED,  Each(fence::rows::gather)),
    Pass("merge-phis",        OPTIMISED,  Each(|f, _| congruence::run(f))),
    Pass("restate-phis",      OPTIMISED,  Each(loops::derived::run)),
    Pass("hoist",             SPEED,      Each(loops::hoist::run)),
    Pass("reduce-products",   SPEED,      Each(|f, _| loops::reduce::products(f))),
    Pass("dead",              SPEED,      Each(|f, _| dead::run(f))),
    Pass("point-indices",     SPEED,      Each(loops::indices::run)),
    Pass("fold",              SPEED,      Each(|f, _| clean::fold(f))),
    Pass("walk-pointers",     OPTIMISED,  Each(loops::reduce::pointers)),
    Pass("fold",              OPTIMISED,  Each(|f, _| clean::fold(f))),
    Pass("number",            OPTIMISED,  Each(number::run)),
    Pass("hoist",             OPTIMISED,  Each(loops::hoist::run)),
    Pass("unroll",            SPEED,      Each(loops::unroll::run)),
    Pass("fold",              SPEED,      Each(|f, _| clean::fold(f))),
    Pass("lower-division",    ALWAYS,     Each(lower::arithmetic::divisions)),
    Pass("lower-arithmetic",  ALWAYS,     Each(lower::arithmetic::others)),
    Pass("inline",            OPTIMISED,  Program(whole::inline::helpers)),
    Pass("drop-unused",       OPTIMISED,  Program(|c| symbols::drop_unused(c.module))),
    Pass("lower-switches",    ALWAYS,     Each(lower::switch::run)),
    Pass("fold",              ALWAYS,     Each(|f, _| clean::fold(f))),
    Pass("drop-counters",     OPTIMISED,  Each(|f, _| loops::counters::run(f))),
    Pass("fold",              OPTIMISED,  Each(|f, _| clean::fold(f))),
    Pass("count-loops",       OPTIMISED,  Each(loops::exit::run)),
    Pass("dead",              OPTIMISED,  Each(|f, _| dead::run(f))),
    Pass("share-bases",       OPTIMISED,  Each(address::run)),
    Pass("hoist",             OPTIMISED,  Each(loops::hoist::run)),
    Pass("dead",              OPTIMISED,  Each(|f, _| dead::run(f))),
    Pass("split-conditions",  OPTIMISED,  Each(|f, _| lower::branch::split_conditions(f))),
    Pass("settle-conditions", OPTIMISED,  Each(|f, _| lower::branch::settle_conditions(f))),
    Pass("sink",              OPTIMISED,  Each(|f, _| sink::run(f))),
    Pass("lower-selects",     ALWAYS,     Each(lower::select::run)),
    Pass("split-conditions",  ALWAYS,     Each(|f, _| lower::branch::split_conditions(f))),
    Pass("settle-conditions", OPTIMISED,  Each(|f, _| lower::branch::settle_conditions(f))),
    Pass("sink",              ALWAYS,     Each(|f, _| sink::run(f))),
    Pass("thread-jumps",      OPTIMISED,  Each(duplicate::thread::run)),
    Pass("thread-states",     SPEED,      Each(loops::versions::of_states)),
    Pass("page-tables",       SPEED,      Program(pages::run)),
    Pass("survey",            SPEED,      Program(survey)),
    Pass("narrow",            OPTIMISED,  Each(|f, _| narrow::run(f))),
    Pass("dead",              OPTIMISED,  Each(|f, _| dead::run(f))),
    Pass("number",            OPTIMISED,  Each(number::run)),
    Pass("chain-rotations",   OPTIMISED,  Each(|f, _| rotations::run(f))),
    Pass("unshare",           OPTIMISED,  Each(|f, _| order::unshare(f))),
    Pass("sink",              OPTIMISED,  Each(|f, _| sink::run(f))),
    Pass("copy-tails",        SPEED,      Each(duplicate::tails::run)),
    Pass("step-low-first",    SPEED,      Each(shortcuts::steps)),
    Pass("test-low-first",    SPEED,      Each(shortcuts::tests)),
    Pass("dead",              SPEED,      Each(|f, _| dead::run(f))),
    Pass("chain-sums",        OPTIMISED,  Each(|f, _| order::chain_sums(f))),
    Pass("read-stepped",      OPTIMISED,  Each(|f, _| order::read_stepped_counters(f))),
    Pass("delay-steps",       OPTIMISED,  Each(|f, _| order::delay_steps(f))),
    Pass("gather-rows",       OPTIMISED,  Each(fence::rows::gather)),
    Pass("place-keeps",       ALWAYS,     Each(debugging::place_keeps)),
    Pass("recover-shapes",    ALWAYS,     Each(|f, _| crate::rules::recover(f))),
    Pass("place-comparisons", ALWAYS,     Each(|f, _| lower::branch::place_comparisons(f))),
    Pass("dead",              ALWAYS,     Each(|f, _| dead::run(f))),
    Pass("merge-functions",   SIZE,       Program(whole::twins::run)),
    Pass("drop-unused",       ALWAYS,     Program(|c| symbols::drop_unused(c.module))),
    Pass("shrink-objects",    OPTIMISED,  Program(whole::objects::run)),
];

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
    clean::fold(function);
}

/// Drops what is unused, and finds afresh how often each function runs, what it touches, and how full flash is.
fn survey(context: &mut Context) {
    symbols::drop_unused(context.module);
    let graph = CallGraph::of(context.module);
    context.survey = Survey::of(context.module, &graph);
    context.prices.allow_for_size(context.module, context.options.thrift);
    context.calls = context.module.symbols.keys().map(|symbol| graph.frequency(symbol)).collect();
}
