//! Value numbering: what has been computed, loaded or stored on the way to an instruction is not made again.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Context;
use super::alias::Place;
use super::edit::Replacements;
use crate::entity::Table;
use crate::ir::{Block, Effects, Function, Op, Value};

/// How many earlier equals of an instruction are tried for dominance.
const MAX_CANDIDATES: usize = 8;
/// How many memory contents are remembered.
const MAX_REMEMBERED: usize = 12;

type Key = (Op, u32, SmallVec<[Value; 4]>);

/// Equal floating values must be one value.
pub(super) fn run(function: &mut Function, context: &mut Context) {
    if function.returns_twice() {
        return;
    }
    let cfg = function.cfg();
    let mut seen: FxHashMap<Key, SmallVec<[(Block, Value); 1]>> = FxHashMap::default();
    let mut memories: Table<Block, Vec<(Place, Value)>> = Table::filled(function.blocks.len(), Vec::new());
    let mut replacements = Replacements::new();
    for &block in &cfg.order {
        let mut memory = if let [only] = cfg.predecessors[block][..] { memories[only].clone() } else { Vec::new() };
        for value in function.blocks[block].insts.clone() {
            function.insts[value].args.iter_mut().for_each(|arg| *arg = replacements.resolve(*arg));
            let inst = &function.insts[value];
            if let Some(place) = Place::of(function, context.module, inst) {
                if let Some(&stored) = inst.args.get(1) {
                    memory.retain(|known| !known.0.may_overlap(place));
                    memory.push((place, stored));
                } else if let Some((start, whole)) =
                    memory.iter().find_map(|known| Some((place.within(known.0)?, known.1)))
                {
                    if function.width(whole) == inst.width {
                        replacements.insert(value, whole);
                    } else if let Some(constant) = function.as_constant(whole) {
                        replacements.insert(value, function.constant(constant >> (8 * start), inst.width));
                    } else {
                        (function.insts[value].op, function.insts[value].args) =
                            (Op::Extract(start), [whole][..].into());
                    }
                } else {
                    memory.push((place, value));
                }
                memory.drain(..memory.len().saturating_sub(MAX_REMEMBERED));
                continue;
            }
            if inst.op.has_effects() {
                memory.clear();
            }
            let is_phi = function.is_phi(value);
            if !(inst.op.is_pure() || is_phi || matches!(inst.op, Op::Call(call) if call.effects == Effects::None)) {
                continue;
            }
            let mut args = inst.args.clone();
            if matches!(inst.op, Op::Binary(op) if op.commutes()) {
                args.sort();
            }
            let equals = seen.entry((inst.op.clone(), inst.width, args)).or_default();
            let reaches = |home: Block| if is_phi { home == block } else { cfg.dominates(home, block) };
            if let Some(&(_, earlier)) = equals.iter().rev().take(MAX_CANDIDATES).find(|equal| reaches(equal.0)) {
                let (wrap, kept) = (inst.wrap, &mut function.insts[earlier].wrap);
                kept.no_signed &= wrap.no_signed;
                kept.no_unsigned &= wrap.no_unsigned;
                replacements.insert(value, earlier);
            } else {
                equals.push((block, value));
            }
        }
        memories[block] = memory;
    }
    replacements.apply(function);
}
