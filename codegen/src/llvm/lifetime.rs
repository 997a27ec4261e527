//! Lets allocas whose lifetimes never overlap share a slot, as inlining leaves many and RAM is small.
//!
//! It is done here because our IR has no lifetime markers: later passes see one slot, and keep its accesses in order.

use std::cmp::Reverse;

use crate::cfg::Cfg;
use crate::entity::Table;
use crate::ir::{BinaryOp, Block, Function, Op, Slot, SlotData, Value};

/// Smaller slots stay apart: they save little, and may yet become registers.
const MIN_SHARED_BYTES: u32 = 5;

/// A set of candidates. Only the largest slots are candidates, which keeps the work linear.
type Set = u128;

/// A call of `llvm.lifetime.start` or `llvm.lifetime.end`.
pub(super) struct Marker {
    pub(super) block: Block,
    pub(super) address: Value,
    pub(super) starts: bool,
}

/// `markers` are in the order of each block's instructions.
pub(super) fn share_slots(function: &mut Function, cfg: &Cfg<Block>, markers: &[Marker]) {
    // A second return from `setjmp` is an edge that the graph lacks.
    if markers.is_empty() || function.insts.values().any(|inst| matches!(inst.op, Op::Call(call) if call.returns_twice))
    {
        return;
    }
    let slots: Option<Vec<Slot>> = markers.iter().map(|marker| slot_at(function, marker.address)).collect();
    let Some(slots) = slots else { return };
    let started = markers.iter().zip(&slots).filter(|(marker, _)| marker.starts).map(|(_, &slot)| slot);
    let mut candidates: Vec<Slot> = started.filter(|&slot| function.slots[slot].size >= MIN_SHARED_BYTES).collect();
    candidates.sort_by_key(|&slot| (Reverse(function.slots[slot].size), slot));
    candidates.dedup();
    candidates.truncate(Set::BITS as usize);

    let mut events: Table<Block, Vec<(usize, bool)>> = Table::filled(function.blocks.len(), Vec::new());
    for (marker, slot) in markers.iter().zip(slots) {
        let index = candidates.iter().position(|&candidate| candidate == slot);
        events[marker.block].extend(index.map(|index| (index, marker.starts)));
    }
    let live_at_start = live_at_starts(cfg, &events);

    // Each candidate joins the first group that has room in time. A group's first member is its largest.
    let mut homes: Table<Slot, Slot> = function.slots.keys().collect();
    let mut groups: Vec<(Slot, Vec<usize>)> = Vec::new();
    let overlap = |a: usize, b: usize| (live_at_start[a] >> b | live_at_start[b] >> a) & 1 == 1;
    for (index, &slot) in candidates.iter().enumerate() {
        match groups.iter_mut().find(|(_, members)| !members.iter().any(|&member| overlap(member, index))) {
            Some((home, members)) => {
                homes[slot] = *home;
                members.push(index);
            }
            None => groups.push((slot, vec![index])),
        }
    }
    move_slots(function, &homes);
}

/// The slot that starts at an address, which may have been rounded to an alignment.
fn slot_at(function: &Function, address: Value) -> Option<Slot> {
    let inst = &function.insts[address];
    match inst.op {
        Op::Frame(slot, 0) => Some(slot),
        Op::Binary(BinaryOp::And) if let Op::Frame(slot, _) = function.insts[inst.args[0]].op => Some(slot),
        _ => None,
    }
}

/// For each candidate, those that may be live when its lifetime starts.
fn live_at_starts(cfg: &Cfg<Block>, events: &Table<Block, Vec<(usize, bool)>>) -> [Set; Set::BITS as usize] {
    let mut found = [0; Set::BITS as usize];
    let mut live_out: Table<Block, Set> = Table::filled(events.len(), 0);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &block in &cfg.order {
            let mut live = cfg.predecessors[block].iter().fold(0, |live, &predecessor| live | live_out[predecessor]);
            for &(index, starts) in &events[block] {
                if starts {
                    found[index] |= live;
                    live |= 1 << index;
                } else {
                    live &= !(1 << index);
                }
            }
            changed |= std::mem::replace(&mut live_out[block], live) != live;
        }
    }
    found
}

/// Keeps only the slots that are homes, and points every address at its slot's home.
fn move_slots(function: &mut Function, homes: &Table<Slot, Slot>) {
    let mut kept: Table<Slot, SlotData> = Table::default();
    let mut renumbered: Table<Slot, Option<Slot>> = Table::filled(homes.len(), None);
    for inst in function.insts.values_mut() {
        if let Op::Frame(slot, _) = &mut inst.op {
            let home = homes[*slot];
            *slot = *renumbered[home].get_or_insert_with(|| kept.push(function.slots[home].clone()));
        }
    }
    function.slots = kept;
}
