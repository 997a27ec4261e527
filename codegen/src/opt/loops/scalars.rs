//! Keeps a variable that a loop keeps storing to in a register, and stores it on the way out.
//!
//! The variable is copied to a fresh stack slot around the loop, for slot promotion to finish the work.

use super::{preheader, pressure, with_preheaders};
use crate::entity::Entity;
use crate::ir::{Access, Block, Function, Op, POINTER, SlotData, Terminator, Value};
use crate::opt::Context;
use crate::opt::alias::{self, Place};
use crate::opt::bits::Facts;
use crate::opt::build::Builder;
use crate::opt::frequency::Frequencies;

/// Loops with more loads and stores than this are left alone.
const MAX_ACCESSES: usize = 256;

pub(in crate::opt) fn run(function: &mut Function, context: &mut Context) {
    let cfg = with_preheaders(function);
    if cfg.loops.is_empty() || function.returns_twice() {
        return;
    }
    let (facts, frequencies, homes) = (Facts::of(function, &cfg), Frequencies::of(function, &cfg), function.homes());
    let regions = alias::regions(function, context.module, &cfg, &facts);
    let (blocks, slots) = (function.blocks.len(), function.slots.len());
    for (index, natural) in cfg.loops.iter().enumerate() {
        let Some(preheader) = preheader(function, &cfg, index) else { continue };
        let body =
            natural.blocks.iter().flat_map(|&block| function.blocks[block].insts.iter().map(move |&v| (block, v)));
        let touching = body.filter(|&(_, value)| !function.insts[value].op.is_pure() && !function.is_phi(value));
        let located = |(block, value): (Block, Value)| {
            let inst = &function.insts[value];
            Some((
                Place::of(function, context.module, inst)?.located(regions.get(inst.args[0]).copied().flatten()),
                block,
                value,
            ))
        };
        let Some(accesses) = touching.map(located).collect::<Option<Vec<_>>>() else { continue };
        let leaves = |block: Block| function.distinct_successors(block).into_iter().map(move |next| (block, next));
        let exits: Vec<_> = natural
            .blocks
            .iter()
            .flat_map(|&block| leaves(block))
            .filter(|edge| edge.1.index() >= blocks || !cfg.in_loop(edge.1, index))
            .collect();
        if accesses.len() > MAX_ACCESSES
            || exits.is_empty()
            || exits.iter().any(|exit| matches!(function.blocks[exit.0].terminator, Terminator::Indirect(..)))
        {
            continue;
        }
        let mut room = context.prices.registers.saturating_sub(pressure(function, &cfg, &homes, index));
        let mut kept: Vec<(Place, Value, Value)> = Vec::new();
        for &(place, _, store) in accesses.iter().filter(|access| access.0.is_fixed()) {
            let is_store = matches!(function.insts[store].op, Op::Store(_));
            let address = &function.insts[function.insts[store].args[0]];
            let is_kept_outside = matches!(address.op, Op::Frame(slot, _) if slot.index() >= slots);
            let overlapping = || accesses.iter().filter(|other| other.0.may_overlap(place));
            if !is_store
                || is_kept_outside
                || place.size > room
                || kept.iter().any(|other| other.0 == place)
                || overlapping().any(|other| other.0 != place)
            {
                continue;
            }
            if overlapping().map(|other| frequencies.block(other.1)).sum::<f32>() < 4.0 * frequencies.block(preheader) {
                continue;
            }
            // Storing what the loop may never have changed could undo an interrupt handler's store.
            let is_certain = |other: &(Place, Block, Value)| {
                function.insts[other.2].op.has_effects() && exits.iter().all(|exit| cfg.dominates(other.1, exit.0))
            };
            if place.is_constant(context.module)
                || !(place.is_private(context.module) && context.is_uninterrupted || overlapping().any(is_certain))
            {
                continue;
            }
            room -= place.size;
            let slot = function.slots.push(SlotData { size: place.size });
            let (home, copy) = (function.insts[store].args[0], function.floating(Op::Frame(slot, 0), POINTER));
            overlapping().for_each(|other| function.insts[other.2].args[0] = copy);
            kept.push((place, home, copy));
        }

        for &(place, home, copy) in &kept {
            transfer(function, preheader, home, copy, place.size);
        }
        for (source, target) in exits.into_iter().filter(|_| !kept.is_empty()) {
            let block = function.split_edge(source, target);
            kept.iter().for_each(|&(place, home, copy)| transfer(function, block, copy, home, place.size));
        }
    }
}

fn transfer(function: &mut Function, block: Block, from: Value, to: Value, size: u32) {
    let mut b = Builder::new(function, block);
    let value = b.emit(Op::Load(Access::default()), 8 * size, &[from]);
    b.emit(Op::Store(Access::default()), 0, &[to, value]);
}
