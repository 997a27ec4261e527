//! From allocated code to assembly text: machine passes, frames, block order and branch relaxation.

pub(crate) mod data;
pub(crate) mod emit;
mod encodings;
pub(crate) mod frame;
mod jumps;
mod order;
mod pairs;
mod redundant;
mod relax;
mod zero;

use crate::abi::Abi;
use crate::machine::MachineFunction;
use crate::prices::Prices;

/// What a machine pass may rely on.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) prices: &'a Prices<'a>,
    pub(crate) abi: Abi,
}

type Pass = fn(&mut MachineFunction, Context<'_>);

/// They run before the frame is built, while saving registers is not yet code that they could disturb.
const PASSES: [Pass; 7] = [
    zero::restore,
    redundant::remove,
    pairs::merge,
    jumps::hoist_edge_copies,
    jumps::thread,
    encodings::cheapen,
    redundant::remove,
];

pub(crate) fn improve(function: &mut MachineFunction, context: Context<'_>) {
    PASSES.iter().for_each(|pass| pass(function, context));
}
