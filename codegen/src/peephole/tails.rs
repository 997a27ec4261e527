//! Tail merging: blocks that end alike and go to the same place share that ending, where size outweighs a jump.
//!
//! An ending takes in a row whole or not at all.

use avrtakt_hw_models::Opcode;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Level;
use crate::allocated::{Code, Context, Exit, MachineBasicBlock, MachineFunction, MachineInstr};
use crate::machine_ssa::Block;

/// Has a call that only a return follows jump instead. Selection cannot know that no epilogue will come between.
pub(crate) fn jump_to_last_callees(function: &mut MachineFunction, context: Context<'_>) {
    let is_plain = context.prices.level == Level::Plain || context.is_for_debugging;
    if context.is_naked || context.is_handler || context.is_reentered || is_plain {
        return;
    }
    let is_bare = |block: &MachineBasicBlock| block.instrs.is_empty() && block.label.is_none();
    for block in function.blocks.keys() {
        let last = match function.blocks[block].exit {
            Exit::Jump(next) if is_bare(&function.blocks[next]) => next,
            _ => block,
        };
        let (exit, block) = (function.blocks[last].exit.clone(), &mut function.blocks[block]);
        if let Exit::Return(result) = exit
            && let Some(&MachineInstr { code: Code::Call { callee, reads, writes }, location, .. }) =
                block.instrs.last()
        {
            // A result that the callee leaves alone must last until the jump.
            (block.exit, block.exit_location) = (Exit::TailCall(callee, reads | (result & !writes), writes), location);
            block.instrs.pop();
        }
    }
}

pub(crate) fn merge(function: &mut MachineFunction, context: Context<'_>) {
    if context.is_naked {
        return;
    }
    let prices = context.prices;
    let is_rare = |block: &MachineBasicBlock| {
        let weight = prices.weight(block.frequency);
        weight.cycle * prices.opcode(Opcode::Rjmp).cycles < weight.word
    };
    let destination = |block: &MachineBasicBlock| match block.exit {
        Exit::Jump(target) => Some((Some(target), None)),
        Exit::TailCall(callee, ..) => Some((None, Some(callee))),
        Exit::Return(_) => Some((None, None)),
        _ => None,
    };
    let rare = function.cfg().order.into_iter().filter(|&block| is_rare(&function.blocks[block]));
    let mut work = groups(rare, |block| destination(&function.blocks[block]));
    while let Some(candidates) = work.pop() {
        for group in groups(candidates.into_iter(), |block| last_unit(&function.blocks[block])) {
            share_ending(function, &group);
            work.push(group);
        }
    }
    super::jumps::thread(function, context);
}

/// A block's last instruction, or the whole of the row that it belongs to.
fn last_unit(block: &MachineBasicBlock) -> Option<Vec<&Code>> {
    let start = (0..block.instrs.len()).rfind(|&index| block.may_part_at(index))?;
    Some(block.instrs[start..].iter().map(|instr| &instr.code).collect())
}

/// The sets of two or more blocks with the same key, in the order of their first blocks.
fn groups<K: std::hash::Hash + Eq>(
    blocks: impl Iterator<Item = Block>,
    key: impl Fn(Block) -> Option<K>,
) -> Vec<Vec<Block>> {
    let mut by_key: FxHashMap<K, Vec<Block>> = FxHashMap::default();
    blocks
        .filter_map(|block| Some((key(block)?, block)))
        .for_each(|(key, block)| by_key.entry(key).or_default().push(block));
    by_key.into_values().filter(|group| group.len() > 1).sorted().collect()
}

fn share_ending(function: &mut MachineFunction, group: &[Block]) {
    let first = &function.blocks[group[0]];
    let in_common = |&other: &Block| {
        let pairs = first.instrs.iter().rev().zip(function.blocks[other].instrs.iter().rev());
        pairs.take_while(|(a, b)| a.code == b.code).count()
    };
    let may_share = |&length: &usize| {
        group.iter().map(|&block| &function.blocks[block]).all(|block| block.may_part_at(block.instrs.len() - length))
    };
    let length = (0..=group.iter().map(in_common).min().unwrap_or(0)).rfind(may_share).unwrap_or(0);
    let mut ending = MachineBasicBlock { label: None, frequency: 0.0, ..first.clone() };
    ending.instrs.drain(..first.instrs.len() - length);
    // What it computes is another value on each way to it.
    (ending.labels, ending.copied) = Default::default();
    ending.instrs.iter_mut().for_each(|instr| instr.labels.clear());
    ending.frequency = group.iter().map(|&block| function.blocks[block].frequency).sum();
    let ending = function.blocks.push(ending);
    for &block in group {
        let block = &mut function.blocks[block];
        let reads = std::mem::replace(&mut block.exit, Exit::Jump(ending)).reads().registers;
        let shared = block.instrs.split_off(block.instrs.len() - length);
        // An exit does not read the bytes of a result that are undefined on its path, and another's may not be.
        if let Exit::Return(all) | Exit::TailCall(_, all, _) = &mut function.blocks[ending].exit {
            *all |= reads;
        }
        for (kept, dropped) in function.blocks[ending].instrs.iter_mut().zip(shared) {
            kept.adjacency = kept.adjacency.max(dropped.adjacency);
            kept.reads_product |= dropped.reads_product;
        }
    }
}

#[test]
fn a_shared_return_reads_what_any_of_its_paths_returns() {
    use avrtakt_hw_models::RegSet;
    let returning = |bytes| MachineBasicBlock { exit: Exit::Return(bytes), ..Default::default() };
    let mut function =
        MachineFunction { blocks: [RegSet::one(24), RegSet::pair(24)].map(returning).into_iter().collect() };
    let both = Vec::from_iter(function.blocks.keys());
    share_ending(&mut function, &both);
    assert_eq!(function.blocks.values().next_back().unwrap().exit, Exit::Return(RegSet::pair(24)));
}
