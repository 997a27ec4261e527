//! Orders a block's instructions so that values die early and updates can be made in place.

use rustc_hash::FxHashMap;

use super::edit::Use;
use super::loops::induction::{self, Counter};
use crate::ir::{BinaryOp, Function, Inst, Op, Value};

/// Outside its loop, a counter's old value is recomputed from the new one, so that the loop need not keep both.
pub(super) fn read_stepped_counters(function: &mut Function) {
    let cfg = function.cfg();
    let (homes, uses) = (function.homes(), function.uses());
    for (index, natural) in cfg.loops.iter().enumerate() {
        let phis: Vec<Value> = function.phis(natural.header).collect();
        for phi in phis {
            let Some(Counter { next, step, .. }) = induction::counter(function, &cfg, index, phi) else { continue };
            let Some(stepped) = homes[next] else { continue };
            let is_late = |place: &&Use| !cfg.in_loop(place.block, index) && cfg.dominates(stepped, place.block);
            for place in uses[phi].iter().filter(is_late) {
                let Some(user) = place.user.filter(|&user| !function.is_phi(user)) else { continue };
                if let Some((_, offset)) = function.with_constant(user, BinaryOp::Add) {
                    let rest = function.constant(offset.wrapping_sub(step as u128), function.width(phi));
                    function.insts[user] = Inst {
                        location: function.insts[user].location,
                        ..Inst::new(Op::Binary(BinaryOp::Add), function.width(phi), &[next, rest])
                    };
                    continue;
                }
                let back = function.constant(-step as u128, function.width(phi));
                let old = function.insts.push(Inst::new(Op::Binary(BinaryOp::Add), function.width(phi), &[next, back]));
                function.insert_beside(place.block, user, 0, old);
                function.insts[user].args.iter_mut().filter(|arg| **arg == phi).for_each(|arg| *arg = old);
            }
        }
    }
}

/// Moves each `x + constant` after the other readers of `x` where it can, so that both fit one register,
/// and a pointer's step can merge into its last access.
pub(super) fn delay_steps(function: &mut Function) {
    for block in function.blocks.keys() {
        let insts = &function.blocks[block].insts;
        let phis = function.phis(block).count();
        let mut first_reader: FxHashMap<Value, usize> = FxHashMap::default();
        let mut last_reader: FxHashMap<Value, usize> = FxHashMap::default();
        for (position, &value) in insts.iter().enumerate().skip(phis) {
            let inst = &function.insts[value];
            for &arg in &inst.args {
                first_reader.entry(arg).or_insert(position);
                last_reader.insert(arg, position);
                // A displacement or an extension reads its operand where it is itself read.
                let is_displacement = matches!(inst.op, Op::Load(_) | Op::Store(_)) && arg == inst.args[0];
                let displaced = function.with_constant(arg, BinaryOp::Add).filter(|_| is_displacement).map(|sum| sum.0);
                let is_renaming = matches!(function.insts[arg].op, Op::ZeroExtend | Op::Extract(_));
                last_reader.extend(
                    displaced.or(is_renaming.then(|| function.insts[arg].args[0])).map(|base| (base, position)),
                );
            }
        }
        let place = |(position, &value): (usize, &Value)| {
            let last = function.with_constant(value, BinaryOp::Add).map(|(base, _)| last_reader[&base]);
            let is_free =
                |&last: &usize| last > position && first_reader.get(&value).is_none_or(|&reader| reader > last);
            (last.filter(is_free).map_or(2 * position, |last| 2 * last + 1), value)
        };
        let mut places: Vec<(usize, Value)> = insts.iter().enumerate().map(place).collect();
        places.sort_by_key(|place| place.0);
        function.blocks[block].insts = places.into_iter().map(|place| place.1).collect();
    }
}
