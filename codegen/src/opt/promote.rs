//! Keeps in values the stack slots that are only ever loaded and stored at fixed offsets.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::build::rewrite;
use super::edit::Replacements;
use super::ssa::Ssa;
use crate::entity::Table;
use crate::ir::{Access, Block, Function, Inst, Op, Slot, Value};

/// The slot and the bytes of it that a plain load or store touches.
fn touched(function: &Function, inst: &Inst) -> Option<(Slot, u32, u32)> {
    let width = match inst.op {
        Op::Load(access) if access == Access::default() => inst.width,
        Op::Store(access) if access == Access::default() => function.width(inst.args[1]),
        _ => return None,
    };
    let Op::Frame(slot, offset) = function.insts[inst.args[0]].op else { return None };
    let start = u32::try_from(offset).ok()?;
    (start + width / 8 <= function.slots[slot].size).then_some((slot, start, start + width / 8))
}

/// For each slot that can be promoted, the offsets where accesses begin or end.
fn boundaries(function: &Function) -> Table<Slot, Option<BTreeSet<u32>>> {
    let mut cuts = Table::filled(function.slots.len(), Some(BTreeSet::new()));
    function.for_each_use(|value, place| {
        let Op::Frame(slot, _) = function.insts[value].op else { return };
        let user = place.user.map(|user| &function.insts[user]).filter(|user| user.args.get(1) != Some(&value));
        match (user.and_then(|user| touched(function, user)), &mut cuts[slot]) {
            (Some((_, start, end)), Some(cuts)) => cuts.extend([start, end]),
            (_, cuts) => *cuts = None,
        }
    });
    cuts
}

/// One stretch of a slot between two boundaries.
#[derive(Default)]
struct Piece {
    assigned: FxHashMap<Block, Value>,
    /// Placeholders for what it holds at the start of a block.
    awaited: Vec<(Block, Value)>,
}

pub(super) fn run(function: &mut Function) {
    let cuts = boundaries(function);
    if cuts.values().all(Option::is_none) || function.returns_twice() {
        return;
    }
    let mut pieces: BTreeMap<(Slot, u32), Piece> = BTreeMap::new();
    rewrite(function, |b, _, inst| {
        let (slot, start, end) = touched(b.function, inst)?;
        let offsets: Vec<u32> = cuts[slot].as_ref()?.range(start..=end).copied().collect();
        let mut parts = Vec::new();
        for pair in offsets.windows(2) {
            let (piece, width) = (pieces.entry((slot, pair[0])).or_default(), 8 * (pair[1] - pair[0]));
            if let Some(&stored) = inst.args.get(1) {
                piece.assigned.insert(b.block, b.extract(stored, pair[0] - start, width));
            } else if let Some(&value) = piece.assigned.get(&b.block) {
                parts.push(value);
            } else {
                let placeholder = b.emit(Op::Phi(Vec::new()), width, &[]);
                piece.awaited.push((b.block, placeholder));
                parts.push(placeholder);
            }
        }
        Some(if parts.is_empty() { b.undefined(0) } else { b.concat(&parts) })
    });
    let cfg = function.cfg();
    let ssa = Ssa::new(function, &cfg);
    let mut replacements = Replacements::new();
    for Piece { assigned, awaited } in pieces.into_values().filter(|piece| !piece.awaited.is_empty()) {
        let mut variable = ssa.variable(function.width(awaited[0].1), assigned);
        for (block, placeholder) in awaited {
            replacements.insert(placeholder, ssa.at_start(function, &mut variable, block));
        }
    }
    replacements.apply(function);
}
