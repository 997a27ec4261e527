//! Repeats the body of a short, hot loop of one block, so that it is tested less often.

use rustc_hash::FxHashMap;

use super::induction;
use crate::ir::{Block, Function, NextTrip, Value};
use crate::opt::edit::Replacements;
use crate::opt::frequency::Frequencies;
use crate::opt::{Context, duplicate};

/// The most instructions in an unrolled body.
const MAX_SIZE: u32 = 64;
const MAX_FACTOR: u32 = 4;
/// The estimated trips, in a run of the program, that pay for one more instruction.
const TRIPS_PER_INSTRUCTION: f32 = 24.0;

pub(in crate::opt) fn run(function: &mut Function, context: &mut Context) {
    let cfg = function.cfg();
    let (homes, frequencies) = (function.homes(), Frequencies::of(function, &cfg));
    let mut replacements = Replacements::new();
    for (index, natural) in cfg.loops.iter().enumerate() {
        let [block] = natural.blocks[..] else { continue };
        let trips = induction::exits(function, &cfg, &homes, index).iter().find_map(|exit| exit.trips(function));
        let (Some(trips), Some(size)) = (trips, duplicate::size(function, block)) else { continue };
        let runs = context.calls() * frequencies.block(block);
        let suits = |&factor: &u32| {
            trips.is_multiple_of(factor.into())
                && size * factor <= MAX_SIZE
                && runs >= TRIPS_PER_INSTRUCTION * (size * (factor - 1)) as f32
        };
        if let Some(factor) = (2..=MAX_FACTOR).rev().find(suits).filter(|_| !super::is_crowded(function, &cfg, index)) {
            unroll(function, block, factor, &mut replacements);
        }
    }
    replacements.apply(function);
}

/// The body as it stands becomes the last copy, so what follows the loop needs no change.
fn unroll(function: &mut Function, block: Block, factor: u32, replacements: &mut Replacements) {
    let phis: Vec<Value> = function.phis(block).collect();
    let body = function.blocks[block].insts.split_off(phis.len());
    function.blocks[block].insts.clear();

    let mut current: Vec<Value> = phis.iter().map(|&phi| function.append(block, function.insts[phi].clone())).collect();
    for _ in 1..factor {
        let mut renamed: FxHashMap<Value, Value> = phis.iter().copied().zip(current).collect();
        let mut trip = NextTrip::new(function.blocks[block].location);
        for &value in &body {
            let mut inst = function.insts[value].clone();
            inst.location = trip.of(&mut function.inlined, inst.location);
            inst.args.iter_mut().for_each(|arg| *arg = renamed.get(arg).copied().unwrap_or(*arg));

            renamed.insert(value, function.append(block, inst));
        }
        let nexts = phis.iter().filter_map(|&phi| function.incoming(phi, block));
        current = nexts.map(|next| renamed.get(&next).copied().unwrap_or(next)).collect();
    }
    phis.into_iter().zip(current).for_each(|(phi, value)| replacements.insert(phi, value));
    function.blocks[block].insts.extend(body);
    function.blocks[block].weights.clear();
}
