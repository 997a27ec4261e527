//! Tells each call what its callee was found to do, so that it can be merged or dropped, or ends its block.

use crate::entity::Table;
use crate::ir::{Effects, Function, Linkage, Op, Symbol, Terminator};
use crate::opt::calls::{CallGraph, direct_callee};
use crate::opt::{Context, tidy};

pub(in crate::opt) fn run(context: &mut Context) {
    let mut never_returns: Table<Symbol, bool> = Table::filled(context.module.symbols.len(), false);
    for &symbol in CallGraph::of(context.module).bottom_up() {
        let Some(mut function) = context.module.take_function(symbol) else { continue };
        if mark_calls(&mut function, context, &never_returns) {
            tidy::run(&mut function);
        }
        let may_leave = |op: &Op| matches!(op, Op::Asm(asm) if asm.returns() || asm.template.contains("jmp"));
        let data = &context.module.symbols[symbol];
        never_returns[symbol] = data.linkage != Linkage::Weak
            && !data.is_borrowed
            && !function.attributes.naked
            && !function.attributes.has_machine_pass
            && !function.placed().any(|inst| may_leave(&inst.op))
            && !function.blocks.values().any(|data| matches!(data.terminator, Terminator::Return(_)));
        context.module.define(symbol, function);
    }
}

/// Gives whether it changed any.
fn mark_calls(function: &mut Function, context: &Context, never_returns: &Table<Symbol, bool>) -> bool {
    let mut changed = false;
    for block in function.blocks.keys() {
        for (position, value) in function.blocks[block].insts.clone().into_iter().enumerate() {
            let Some(callee) = direct_callee(function, &function.insts[value]) else { continue };
            // Whoever says `noinline` wants to see the call, and most often to time it.
            let is_free = context.module.function(callee).is_some_and(|callee| !callee.attributes.no_inline);
            let found = context.survey.footprint(callee).filter(|_| is_free).map_or(Effects::Any, |it| it.effects());
            if let Op::Call(call) = &mut function.insts[value].op
                && found < call.effects
            {
                (call.effects, changed) = (found, true);
            }
            if never_returns[callee] && function.blocks[block].terminator != Terminator::Unreachable {
                function.blocks[block].insts.truncate(position + 1);
                function
                    .distinct_successors(block)
                    .into_iter()
                    .for_each(|next| function.replace_predecessor(next, block, &[]));
                function.set_terminator(block, Terminator::Unreachable, &[]);
                changed = true;
                break;
            }
        }
    }
    changed
}
