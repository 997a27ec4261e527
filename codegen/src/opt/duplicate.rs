//! Copies small blocks into their predecessors: to thread jumps, to rotate loops, and to save jumps to a shared tail.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::bits::Facts;
use super::frequency::Frequencies;
use super::ssa::Ssa;
use super::{Context, tidy};
use crate::Level;
use crate::cfg::Cfg;
use crate::ir::{Block, Function, NextTrip, Op, Terminator, Value};

/// Copies of blocks, until SSA form is restored for the values that now have several definitions.
#[derive(Default)]
pub(super) struct Copies {
    /// For each original, its own block and every copy's, with the value there.
    definitions: BTreeMap<Value, FxHashMap<Block, Value>>,
}

impl Copies {
    /// Makes a copy of `block` for the edges from `source` alone.
    pub(super) fn copy_for(&mut self, function: &mut Function, source: Block, block: Block) -> Block {
        let copy = function.blocks.push(function.blocks[block].clone());
        let mut renamed: FxHashMap<Value, Value> = FxHashMap::default();
        for position in 0..function.blocks[block].insts.len() {
            let value = function.blocks[block].insts[position];
            let mut inst = function.insts[value].clone();
            match function.incoming(value, source) {
                Some(arg) => (inst.op, inst.args) = (Op::Phi(vec![source]), [arg][..].into()),
                None => inst.args.iter_mut().for_each(|arg| *arg = renamed.get(arg).copied().unwrap_or(*arg)),
            }
            let new = function.insts.push(inst);
            function.blocks[copy].insts[position] = new;
            renamed.insert(value, new);
            self.definitions.entry(value).or_default().extend([(block, value), (copy, new)]);
        }
        if let Some(arg) = function.blocks[copy].terminator.argument_mut() {
            *arg = renamed.get(arg).copied().unwrap_or(*arg);
        }
        for successor in function.distinct_successors(block) {
            function.replace_predecessor(successor, block, &[block, copy]);
        }
        function.redirect(source, block, copy);
        function.replace_predecessor(block, source, &[]);
        copy
    }

    pub(super) fn finish(self, function: &mut Function) {
        if !self.definitions.is_empty() {
            let (cfg, uses) = (function.cfg(), function.uses());
            let ssa = Ssa::new(function, &cfg);
            for (value, assigned) in self.definitions {
                let mut variable = ssa.variable(function.width(value), assigned);
                for place in &uses[value] {
                    let new = ssa.at_end(function, &mut variable, place.block);
                    function.set_use(value, *place, new);
                }
            }
        }
        tidy::run(function);
    }
}

/// Roughly the instructions that a block becomes; `None` if it must not be copied.
pub(super) fn size(function: &Function, block: Block) -> Option<u32> {
    let data = &function.blocks[block];
    let sizes = data.insts.iter().map(|&value| {
        let inst = &function.insts[value];
        let widest = inst.args.iter().map(|&arg| function.width(arg)).fold(inst.width, u32::max).div_ceil(8);
        match inst.op {
            Op::Asm(_) | Op::Allocate => None,
            Op::Call(call) if call.returns_twice => None,
            Op::Phi(_) | Op::ZeroExtend | Op::Extract(_) | Op::Concat => Some(0),
            Op::Call(_) => Some(2 + inst.args.len() as u32),
            Op::Binary(crate::ir::BinaryOp::Mul) => Some(3 * widest),
            Op::Select | Op::FunnelLeft | Op::Unary(_) | Op::Copy { .. } | Op::Fill(_) => Some(2 + 2 * widest),
            _ => Some(widest),
        }
    });
    sizes.sum::<Option<u32>>().filter(|_| data.label.is_none())
}

fn is_header(cfg: &Cfg<Block>, block: Block) -> bool {
    cfg.predecessors[block].iter().any(|&source| cfg.rank(source) >= cfg.rank(block))
}

/// Whether a block's edges can be pointed elsewhere.
fn can_redirect(function: &Function, block: Block) -> bool {
    !matches!(function.blocks[block].terminator, Terminator::Indirect(..))
}

/// Sends an edge past a block whose branch it decides.
pub(super) fn thread_jumps(function: &mut Function, context: &mut Context) {
    let limit = if context.level == Level::Speed { 8 } else { 0 };
    let cfg = function.cfg();
    let facts = Facts::of(function, &cfg);
    let mut threads = Vec::new();
    let mut is_threaded = crate::entity::Table::filled(function.blocks.len(), false);
    for &block in cfg.order.iter().filter(|&&block| cfg.predecessors[block].len() > 1 && !is_header(&cfg, block)) {
        let tested = function.blocks[block].terminator.argument().and_then(|arg| function.as_compare(arg));
        let test_size = tested.map_or(0, |(_, left, _)| function.width(left).div_ceil(8));
        let is_small = size(function, block).is_some_and(|size| size <= limit + test_size);
        if !is_small || cfg.predecessors[block].iter().any(|&source| is_threaded[source]) {
            continue;
        }
        for &source in cfg.predecessors[block].iter().filter(|&&source| can_redirect(function, source)) {
            if let Some(target) = decided(function, &facts, source, block) {
                threads.push((source, block, target));
                is_threaded[block] = true;
            }
        }
    }
    let mut copies = Copies::default();
    for (source, block, target) in threads {
        let copy = copies.copy_for(function, source, block);
        for other in function.distinct_successors(copy).into_iter().filter(|&other| other != target) {
            function.replace_predecessor(other, copy, &[]);
        }
        function.set_terminator(copy, Terminator::Jump(target), &[]);
    }
    copies.finish(function);
}

/// Where `block` goes when it is entered from `source`, if that is certain.
fn decided(function: &Function, facts: &Facts, source: Block, block: Block) -> Option<Block> {
    let is_local = |value: Value| function.blocks[block].insts.contains(&value);
    let on_arrival = |value: Value| match function.incoming(value, source).filter(|_| is_local(value)) {
        Some(arg) => facts.entering(function, arg, source, block),
        None if is_local(value) => facts.get(value),
        None => facts.entering(function, value, source, block),
    };
    match &function.blocks[block].terminator {
        &Terminator::Branch(condition, if_true, if_false) => {
            let compared = function.as_compare(condition).filter(|_| is_local(condition));
            let holds = match compared {
                Some((predicate, left, right)) => on_arrival(left).compare(predicate, on_arrival(right))?,
                None => on_arrival(condition).as_constant()? != 0,
            };
            Some(if holds { if_true } else { if_false })
        }
        Terminator::Switch { value, default, cases } => {
            let constant = on_arrival(*value).as_constant()?;
            Some(cases.iter().find(|case| case.0 == constant).map_or(*default, |case| case.1))
        }
        _ => None,
    }
}

/// Moves the test at the top of a loop to its bottom, and leaves a copy before the loop.
pub(super) fn rotate_loops(function: &mut Function, context: &mut Context) {
    let limit = if context.level == Level::Speed { 16 } else { 2 };
    let cfg = function.cfg();
    let mut copies = Copies::default();
    let mut is_rotated = crate::entity::Table::filled(function.blocks.len(), false);
    for (index, natural) in cfg.loops.iter().enumerate() {
        let header = natural.header;
        let leaves = |block: Block| function.distinct_successors(block).iter().any(|&next| !cfg.in_loop(next, index));
        let (latches, entries): (Vec<Block>, Vec<Block>) =
            cfg.predecessors[header].iter().partition(|&&source| cfg.in_loop(source, index));
        let Terminator::Branch(_, first, second) = function.blocks[header].terminator else { continue };
        if let [entry] = entries[..]
            && !is_rotated[entry]
            && can_redirect(function, entry)
            && leaves(header)
            && !is_header(&cfg, if cfg.in_loop(first, index) { first } else { second })
            && latches.iter().all(|&latch| matches!(function.blocks[latch].terminator, Terminator::Jump(_)))
            && size(function, header).is_some_and(|size| size <= limit)
        {
            let copy = copies.copy_for(function, entry, header);
            NextTrip::new(function.blocks[header].location).relocate(function, copy);
            is_rotated[header] = true;
        }
    }
    copies.finish(function);
}

/// Gives a hot jump to a short shared block a copy of that block instead.
pub(super) fn tails(function: &mut Function) {
    const LIMIT: u32 = 5;
    let cfg = function.cfg();
    let frequencies = Frequencies::of(function, &cfg);
    let mut copies = Copies::default();
    let mut is_copied = crate::entity::Table::filled(function.blocks.len(), false);
    for &block in cfg.order.iter().filter(|&&block| cfg.loop_of(block).is_some() && !is_header(&cfg, block)) {
        let sources = &cfg.predecessors[block];
        let mut jumps: Vec<Block> = sources
            .iter()
            .copied()
            .filter(|&source| function.blocks[source].terminator == Terminator::Jump(block))
            .collect();
        if !matches!(function.blocks[block].terminator, Terminator::Branch(..))
            || size(function, block).is_none_or(|size| size > LIMIT)
            || sources.iter().any(|&source| is_copied[source])
        {
            continue;
        }
        // One jump falls through for nothing.
        jumps.sort_by(|&a, &b| frequencies.block(a).total_cmp(&frequencies.block(b)));
        jumps.pop();
        for source in jumps.into_iter().filter(|&source| 32.0 * frequencies.block(source) > frequencies.block(block)) {
            copies.copy_for(function, source, block);
            is_copied[block] = true;
        }
    }
    copies.finish(function);
}
