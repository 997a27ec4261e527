//! Moves invariant work out of loops, as far as there are registers to hold its results.

use super::{last_common_block, preheader, with_preheaders};
use crate::Level;
use crate::ir::{BinaryOp, Effects, Function, Inst, Op};
use crate::opt::Context;
use crate::opt::alias::Place;

/// Loads are not hoisted past more stores than this.
const MAX_STORES: usize = 32;

pub(in crate::opt) fn run(function: &mut Function, context: &mut Context) {
    if function.returns_twice() {
        return;
    }
    let cfg = with_preheaders(function);
    let mut homes = function.homes();
    for (index, natural) in cfg.loops.iter().enumerate().rev() {
        let Some(preheader) = preheader(function, &cfg, index) else { continue };
        let body =
            || natural.blocks.iter().flat_map(|&block| &function.blocks[block].insts).map(|&v| &function.insts[v]);
        let effects = body().filter(|inst| inst.op.has_effects());
        let stores: Option<Vec<Place>> = effects.map(|inst| Place::of(function, context.module, inst)).collect();
        let stores = stores.filter(|stores| stores.len() <= MAX_STORES);
        let mut pressure = super::pressure(function, &cfg, &homes, index);

        let last = last_common_block(&cfg, index);
        for &block in natural.blocks.iter().filter(|&&block| cfg.loop_of(block) == Some(index)) {
            let mut kept = Vec::new();
            for value in std::mem::take(&mut function.blocks[block].insts) {
                let inst = &function.insts[value];
                let bytes = inst.width.div_ceil(8);
                let is_invariant = inst.args.iter().all(|&arg| homes[arg].is_none_or(|home| !cfg.in_loop(home, index)));
                let can_move = match Place::of(function, context.module, inst) {
                    Some(place) => {
                        let is_unwritten = |stores: &Vec<Place>| !stores.iter().any(|store| store.may_overlap(place));
                        block == natural.header
                            && !inst.op.has_effects()
                            && (place.is_constant(context.module) || stores.as_ref().is_some_and(is_unwritten))
                    }
                    None => {
                        inst.op.is_pure()
                            || block == natural.header
                                && matches!(inst.op, Op::Call(call) if call.effects == Effects::None)
                    }
                };
                let fits = pressure + bytes <= context.prices.registers;
                let pays = match saving(function, inst) {
                    Saving::None => false,
                    Saving::Renaming => true,
                    Saving::Little => fits && context.level == Level::Speed && cfg.dominates(block, last),
                    Saving::Much => cfg.dominates(block, last),
                };
                if is_invariant && can_move && pays {
                    pressure += if matches!(saving(function, inst), Saving::Renaming) { 0 } else { bytes };
                    homes[value] = Some(preheader);
                    function.blocks[preheader].insts.push(value);
                } else {
                    kept.push(value);
                }
            }
            function.blocks[block].insts = kept;
        }
    }
}

enum Saving {
    None,
    /// It costs nothing, but what uses it may follow it.
    Renaming,
    /// Less than reloading the result would cost.
    Little,
    Much,
}

fn saving(function: &Function, inst: &Inst) -> Saving {
    use BinaryOp::*;
    let constant = inst.args.get(1).and_then(|&right| function.as_constant(right));
    match inst.op {
        Op::Compare(_) => Saving::None,
        // Most likely a displacement.
        Op::Binary(Add) if constant.is_some_and(|constant| constant < 64) && inst.width == 16 => Saving::None,
        Op::ZeroExtend | Op::Extract(_) | Op::Concat => Saving::Renaming,
        Op::Binary(Shl | LShr | AShr) if constant.is_none_or(|amount| amount % 8 > 2) => Saving::Much,
        Op::Binary(Mul | UDiv | SDiv | URem | SRem) | Op::Unary(_) | Op::Call(_) => Saving::Much,
        _ => Saving::Little,
    }
}
