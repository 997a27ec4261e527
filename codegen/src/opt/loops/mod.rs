//! Loop optimisations.

pub(super) mod counters;
pub(super) mod exit;
pub(super) mod hoist;
pub(super) mod indices;
pub(super) mod induction;
pub(super) mod reduce;
pub(super) mod scalars;
pub(super) mod unroll;

use rustc_hash::FxHashSet;

use crate::cfg::Cfg;
use crate::entity::Table;
use crate::ir::{Block, Function, Op, Terminator, Value};

/// Gives each loop one block that only leads into it, and gives the new shape.
fn with_preheaders(function: &mut Function) -> Cfg<Block> {
    let cfg = function.cfg();
    for (index, natural) in cfg.loops.iter().enumerate() {
        let header = natural.header;
        if preheader(function, &cfg, index).is_some() || function.blocks[header].label.is_some() {
            continue;
        }
        let entries: Vec<Block> =
            cfg.predecessors[header].iter().copied().filter(|&p| !cfg.in_loop(p, index)).collect();
        let block = function.block_like(entries[0]);
        function.blocks[block].terminator = Terminator::Jump(header);
        for phi in function.phis(header).collect::<Vec<_>>() {
            let incoming: Vec<(Block, Value)> =
                entries.iter().filter_map(|&entry| Some((entry, function.incoming(phi, entry)?))).collect();
            let is_uniform = incoming.iter().all(|other| function.same(other.1, incoming[0].1));
            let merged =
                if is_uniform { incoming[0].1 } else { function.add_phi(block, function.width(phi), &incoming) };
            function.add_incoming(phi, block, merged);
        }
        for entry in entries {
            function.redirect(entry, header, block);
            function.replace_predecessor(header, entry, &[]);
        }
    }
    function.cfg()
}

fn preheader(function: &Function, cfg: &Cfg<Block>, index: usize) -> Option<Block> {
    let mut entries = cfg.predecessors[cfg.loops[index].header].iter().filter(|&&block| !cfg.in_loop(block, index));
    let entry = *entries.next()?;
    (entries.next().is_none() && matches!(function.blocks[entry].terminator, Terminator::Jump(_))).then_some(entry)
}

fn latches(cfg: &Cfg<Block>, index: usize) -> impl Iterator<Item = Block> {
    cfg.predecessors[cfg.loops[index].header].iter().copied().filter(move |&block| cfg.in_loop(block, index))
}

/// The last block outside any inner loop that every complete trip runs.
fn last_common_block(cfg: &Cfg<Block>, index: usize) -> Block {
    let mut block = latches(cfg, index).reduce(|a, b| cfg.common_dominator(a, b)).expect("a loop has a latch");
    while cfg.loop_of(block) != Some(index) {
        block = cfg.dominator(block);
    }
    block
}

/// Feeds a new header phi, which so far has only its first value, from every latch.
fn close_phi(function: &mut Function, cfg: &Cfg<Block>, index: usize, phi: Value, next: Value) {
    latches(cfg, index).for_each(|latch| function.add_incoming(phi, latch, next));
}

/// Roughly the register bytes that a loop needs: for what it carries, what it only reads, and its temporaries.
fn pressure(function: &Function, cfg: &Cfg<Block>, homes: &Table<Value, Option<Block>>, index: usize) -> u32 {
    const TEMPORARIES: u32 = 8;
    let natural = &cfg.loops[index];
    let body = natural.blocks.iter().flat_map(|&block| &function.blocks[block].insts);
    let used =
        body.filter(|&&value| !function.is_phi(value)).flat_map(|&value| function.insts[value].args.iter().copied());
    let is_held = |&value: &Value| match homes.get(value) {
        Some(&Some(home)) => !cfg.in_loop(home, index),
        _ => matches!(function.insts[value].op, Op::Param(_)),
    };
    let held: FxHashSet<Value> = used.filter(is_held).chain(function.phis(natural.header)).collect();
    TEMPORARIES + held.iter().map(|&value| function.width(value).div_ceil(8)).sum::<u32>()
}

/// Whether a loop holds a call or another loop, which leaves it few registers.
fn is_crowded(function: &Function, cfg: &Cfg<Block>, index: usize) -> bool {
    cfg.loops[index].blocks.iter().any(|&block| {
        let mut insts = function.blocks[block].insts.iter();
        cfg.loop_of(block) != Some(index) || insts.any(|&value| matches!(function.insts[value].op, Op::Call(_)))
    })
}
