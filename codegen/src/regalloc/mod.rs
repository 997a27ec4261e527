//! Register allocation, a byte at a time. docs/internals/allocator.md has the contract.
//!
//! [`spill`] decides which values are in registers where, so that they always fit. [`search`] then gives each stretch
//! of a value a home, for the least cost under the copy matrix. Homes are only wishes: [`assign`] follows them, and
//! inserts copies wherever an instruction needs something else. So allocation cannot fail.
//!
//! The exception is [`rows`], within which nothing may be inserted. Each of those stages takes a row as one step.

mod assign;
mod check;
mod convention;
mod edges;
mod gaps;
mod graph;
mod handover;
mod labels;
mod lanes;
mod needs;
mod next_use;
mod packing;
mod rows;
mod search;
mod slots;
mod spill;
mod webs;

use std::borrow::Cow;

use avrtakt_hw_models::{Opcode, RegSet};

pub(crate) use handover::{Toll, Tolls};

use crate::abi::{Abi, Places, holds};
use crate::allocated::MachineFunction;
use crate::ir::Location;
use crate::machine_ssa::{Function, results};
use crate::prices::Prices;

/// The home of a node for which no one register is free throughout.
const HOMELESS: u8 = 0xfe;

/// The share of a push and a pop that is charged for a register which the convention has callees save, but this
/// function need not. Its callers would have liked to keep something there, though not all of them, nor at every call.
const CALLERS_SHARE: f32 = 0.25;

/// The registers on offer, and how hard to try.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) prices: &'a Prices<'a>,
    pub(crate) abi: Abi,
    pub(crate) registers: RegSet,
    /// Those that the function must save before it uses them.
    pub(crate) preserved: RegSet,
    /// How many registers spilling leaves empty, to make repairs cheap.
    pub(crate) slack: usize,
    /// Rounds of improving the homes.
    pub(crate) rounds: usize,
    pub(crate) is_naked: bool,
    /// What its callers pay for each register, if it may choose where its parameters arrive.
    pub(crate) tolls: Option<&'a Tolls>,
}

impl Setting<'_> {
    fn chooses_result(&self) -> bool {
        self.tolls.is_some_and(|tolls| tolls.results.is_some())
    }

    /// The price of saving one register for the caller.
    fn price_of_saving(&self, function: &Function) -> f32 {
        let both = self.prices.opcode(Opcode::Push) + self.prices.opcode(Opcode::Pop);
        self.prices.weight(function.blocks[function.entry()].frequency).of(both)
    }

    /// How much of a push and a pop it costs to use a register at all.
    fn share_of_saving(&self, register: u8) -> f32 {
        match (holds(self.preserved, register), holds(self.abi.callee_saved, register)) {
            (true, _) => 1.0,
            (false, true) => CALLERS_SHARE,
            (false, false) => 0.0,
        }
    }
}

pub(crate) struct Allocation {
    pub(crate) function: MachineFunction,
    pub(crate) spill_bytes: u32,
    pub(crate) arrivals: Places,
    /// If it was free to choose them.
    pub(crate) results: Option<Places>,
}

pub(crate) enum Failure {
    /// The operands of the assembly here do not fit the registers that their constraints allow.
    Crowded(Location),
    /// A fault in the compiler, found by the checker.
    Unproved(String),
}

/// `None` if the function spills, and `may_spill` is false.
pub(crate) fn allocate(
    function: &Function,
    setting: Setting<'_>,
    may_spill: bool,
) -> Result<Option<Allocation>, Failure> {
    let cfg = function.cfg();
    let next_uses = next_use::NextUses::of(function, &cfg);
    let rows = rows::find(function, &next_uses, setting).map_err(Failure::Crowded)?;
    let plan = spill::plan(function, &cfg, &next_uses, &rows, setting);
    let slots = slots::assign(function, &cfg, &next_uses, &plan);
    // The caller tries again with a frame. The search takes most of the time, so this is found out before it.
    if slots.count > 0 && !may_spill {
        return Ok(None);
    }
    let graph = graph::build(function, &cfg, &plan, setting);
    let homes = search::homes(&graph, setting);
    let results = setting.chooses_result().then(|| convention::choose(&graph.results, function, &homes, setting));
    let mut function = Cow::Borrowed(function);
    results.iter().for_each(|places| results::relocate(function.to_mut(), places));
    let (function, places) = (&*function, convention::of_parameters(&function, &homes, setting));
    let arrivals: Vec<u8> = function.parameter_registers().iter().filter_map(|&it| places[usize::from(it)]).collect();
    let (next_uses, rows, plan, arrivals) = (&next_uses, &rows, &plan, &arrivals[..]);
    let problem = assign::Problem { function, cfg: &cfg, next_uses, rows, plan, slots: &slots, arrivals, setting };
    let mut blocks = assign::assign(problem, &homes);
    check::check(problem, &blocks).map_err(Failure::Unproved)?;
    if function.values.len() > 0 {
        labels::attach(problem, &mut blocks);
    }
    let function = edges::join(function, &cfg, blocks);
    Ok(Some(Allocation { function, spill_bytes: slots.count, arrivals: places, results }))
}
