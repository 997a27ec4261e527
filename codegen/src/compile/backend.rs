//! Compiles a lowered program's functions.
//!
//! Callees come first, so that a call knows their conventions and a fixed frame can start where theirs end.

use avrtakt_hw_models::RegSet;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::fixed_frames::{FixedFrames, shows_an_address};
use super::function::{self, Compiled};
use super::observer::Observer;
use super::saving::Callers;
use super::text::Finished;
use super::{conventions, reentry, rival, waves};
use crate::abi::{Abi, Convention, Y};
use crate::analysis::CallGraph;
use crate::frame::Kind;
use crate::ir::{Function, Module, Symbol, Terminator};
use crate::prices::Prices;
use crate::profile::origins::Origins;
use crate::regalloc::Tolls;
use crate::select::Context;
use crate::{BuildOptions, Error, Level, Target, opt};

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) module: &'a Module,
    pub(super) prices: &'a Prices<'a>,
    /// How many times dearer a word is than in an empty flash.
    pub(super) scarcity: f32,
    /// A target that each function is compiled for as well.
    pub(super) rival: Option<&'a Target>,
    pub(super) options: &'a BuildOptions,
    /// Whether the output is linked at once.
    pub(super) is_whole: bool,
    /// The registers of global variables.
    pub(super) reserved: RegSet,
}

struct Backend<'a> {
    job: Job<'a>,
    calls: &'a CallGraph,
    abi: Abi,
    /// For the functions whose level is not the program's.
    other_prices: Option<Prices<'a>>,
    rival_prices: Option<Prices<'a>>,
    may_be_fixed: FxHashSet<Symbol>,
    tolls: FxHashMap<Symbol, Tolls>,
    callers: FxHashMap<Symbol, Callers>,
    /// Those of the functions that are compiled, as are the frames.
    conventions: FxHashMap<Symbol, Convention>,
    frames: FixedFrames,
}

pub(super) struct Code {
    /// Each lies near its callees.
    pub(super) functions: Vec<Finished>,
    pub(super) conventions: FxHashMap<Symbol, Convention>,
    /// The bytes that the fixed frames share.
    pub(super) frames_size: u32,
}

pub(super) fn run(job: Job<'_>, origins: &mut Origins, observer: &mut dyn Observer) -> Result<Code, Error> {
    let (module, calls) = (job.module, &CallGraph::of(job.module));
    let (mut backend, mut functions) = (Backend::new(job, calls), Vec::new());
    for wave in waves::waves(module, calls) {
        let compile = |&symbol: &Symbol| backend.compile(symbol, observer);
        let results: Vec<Result<_, Error>> = wave.par_iter().with_max_len(1).map(compile).collect();
        for (&symbol, compiled) in wave.iter().zip(results) {
            let finished = backend.finish(symbol, compiled?, observer)?;
            origins.add(&module.symbols[symbol].name, backend.source(symbol), &finished.listing.function);
            functions.push(finished);
        }
    }
    let position: FxHashMap<Symbol, usize> = calls.bottom_up().iter().copied().zip(0..).collect();
    functions.sort_by_key(|function| position[&function.symbol]);
    Ok(Code { functions, conventions: backend.conventions, frames_size: backend.frames.size })
}

impl<'a> Backend<'a> {
    fn new(job: Job<'a>, calls: &'a CallGraph) -> Self {
        let Job { module, options, prices: own @ &Prices { target, .. }, .. } = job;
        let abi = Abi::new(&target.device, job.reserved);
        let other_level =
            module.functions().find_map(|it| it.1.attributes.level.filter(|&level| level != options.level));
        // A program with start-up code of its own may use RAM in ways of its own.
        let owns_ram = job.is_whole && options.startup && options.link.places_noinit();
        let fixes_frames =
            owns_ram && options.level != Level::Plain && !target.device.reduced && target.has_direct_access();
        let tolls = if job.keeps_to_abi() { Default::default() } else { conventions::tolls(module, calls, abi, own) };
        Self {
            job,
            calls,
            abi,
            other_prices: other_level.map(|level| Prices::new(target, level).with_scarcity(job.scarcity)),
            rival_prices: job.rival.map(|rival| Prices::new(rival, options.level).with_scarcity(job.scarcity)),
            may_be_fixed: if fixes_frames {
                reentry::never_reentered(module, calls, target)
            } else {
                Default::default()
            },
            callers: Callers::of(module, calls, own, |symbol| tolls.contains_key(&symbol)),
            tolls,
            conventions: opt::float_conventions(module).collect(),
            frames: FixedFrames::new(&target.device),
        }
    }

    fn source(&self, symbol: Symbol) -> &'a Function {
        self.job.module.function(symbol).expect("a wave holds only functions")
    }

    fn is_root(&self, symbol: Symbol) -> bool {
        self.job.is_whole && reentry::is_called_only_at_start(self.job.module, self.calls, symbol)
    }

    fn context(&self, symbol: Symbol) -> Context<'_> {
        let (Self { job: Job { module, prices, .. }, calls, abi, .. }, attributes) =
            (self, &self.source(symbol).attributes);
        let preserved = match attributes.handler {
            true => abi.allocatable,
            false if attributes.naked => abi.callee_saved,
            false if self.is_root(symbol) => RegSet::NONE,
            // Its callers all know what it overwrites, and save only what they need. Y may be their frame pointer.
            false if reentry::has_only_known_callers(module, calls, symbol) => abi.callee_saved & RegSet::pair(Y),
            false => abi.callee_saved,
        };
        Context {
            module,
            symbol,
            prices: self.other_prices.as_ref().filter(|it| Some(it.level) == attributes.level).unwrap_or(prices),
            abi: *abi,
            conventions: &self.conventions,
            preserved,
            chooses_result: self.tolls.get(&symbol).is_some_and(|tolls| tolls.results.is_some()),
            calls: calls.frequency(symbol),
            fixed_frame: false,
            notes: None,
        }
    }

    /// Gives the code, and where a fixed frame of it starts.
    fn compile(&self, symbol: Symbol, observer: &dyn Observer) -> Result<(Compiled, u32), Error> {
        let (context, frame_start) = (self.context(symbol), self.frames.start(self.job.module, self.calls, symbol));
        let own = self.compile_in(context, frame_start, observer)?;
        let believed = self.rival_prices.as_ref().filter(|it| it.level == context.prices.level);
        let other =
            believed.and_then(|prices| self.compile_in(Context { prices, ..context }, frame_start, observer).ok());
        let price = |compiled: &Compiled| compiled.listing.price(self.job.prices);
        Ok((other.filter(|other| rival::wins(price(other), price(&own))).unwrap_or(own), frame_start))
    }

    fn compile_in(&self, context: Context<'_>, frame_start: u32, observer: &dyn Observer) -> Result<Compiled, Error> {
        let (symbol, source, abi) = (context.symbol, self.source(context.symbol), self.abi);
        // The frame of a `main` that never returns is in use for the whole run, wherever it is.
        let returns = source.blocks.values().any(|block| matches!(block.terminator, Terminator::Return(_)));
        let room = if !returns && self.is_root(symbol) { u32::MAX } else { self.frames.room(frame_start) };
        let fixed_room = (self.may_be_fixed.contains(&symbol) && !shows_an_address(source)).then_some(room);
        let compile = |context| function::compile(source, context, fixed_room, self.tolls.get(&symbol), observer);
        let compiled = compile(context)?;
        // Where its callers seem to pay more for what it overwrites than saving that would cost, this is tried. A wide
        // result needs those registers itself.
        let is_wide =
            context.chooses_result && abi.hidden_argument(source.result.div_ceil(8) as usize, false).is_some();
        let Some(callers) = self.callers.get(&symbol).filter(|_| !is_wide) else { return Ok(compiled) };
        let gain = callers.gain(compiled.contract.clobbers, abi, context.prices);
        if gain <= compiled.price_of_saving(context) {
            return Ok(compiled);
        }
        let saving = compile(Context { preserved: abi.callee_saved, ..context })?;
        Ok(if saving.price < compiled.price + gain { saving } else { compiled })
    }

    /// Runs the user's passes, and notes what later functions need to know.
    fn finish(
        &mut self,
        symbol: Symbol,
        (mut compiled, frame_start): (Compiled, u32),
        observer: &mut dyn Observer,
    ) -> Result<Finished, Error> {
        let (source, options) = (self.source(symbol), self.job.options);
        function::finish(&mut compiled, self.context(symbol), &options.passes, observer)?;
        let fixed_size = if compiled.frame.kind == Kind::Fixed { compiled.frame.size } else { 0 };
        self.frames.place(symbol, frame_start + fixed_size);
        if reentry::is_final(self.job.module, symbol) && !source.attributes.naked {
            let departs = !self.job.keeps_to_abi() && conventions::may_depart(source, options.level);
            self.conventions.insert(symbol, compiled.convention(departs));
        }
        let is_conventional = compiled.is_conventional(source.result.div_ceil(8) as usize, self.abi);
        let Compiled { listing, frame, contract, values, .. } = compiled;
        Ok(Finished {
            symbol,
            listing,
            frame: Some(frame),
            frame_start,
            contract: Some(contract),
            values,
            is_conventional,
        })
    }
}

impl Job<'_> {
    /// A machine pass may look for the parameters of any function, and read any register.
    fn keeps_to_abi(&self) -> bool {
        !self.options.passes.is_empty()
    }
}
