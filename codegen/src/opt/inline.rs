//! Inlines calls, callees first: those that must be, a private function's only call, and small ones where it pays.

use super::calls::{CallGraph, direct_callee};
use super::edit::Replacements;
use super::frequency::Frequencies;
use super::{Context, duplicate, simplify};
use crate::Level;
use crate::entity::{Entity, Table};
use crate::ir::{Block, Definition, Function, Inst, Linkage, Op, Slot, Symbol, Terminator, Value};

/// No function grows past this many instructions by choice.
const MAX_CALLER: usize = 3000;
/// The size up to which a call that runs often is inlined, when optimising for speed.
const HOT_SIZE: u32 = 40;
/// How many runs make a call hot.
const HOT: f32 = 8.0;
/// A larger frame stays with its function, so that frames that are never live together do not add up.
const MAX_FRAME: u32 = 16;

/// What the decision needs to know of a function that can be inlined.
#[derive(Clone, Copy)]
struct Candidate {
    size: u32,
    frame: u32,
    has_loops: bool,
}

pub(super) fn run(context: &mut Context) {
    let graph = CallGraph::of(context.module);
    let mut sites: Table<Symbol, u32> = Table::filled(context.module.symbols.len(), 0);
    for function in graph.bottom_up().iter().filter_map(|&symbol| context.module.function(symbol)) {
        function.placed().filter_map(|inst| direct_callee(function, inst)).for_each(|callee| sites[callee] += 1);
    }
    let mut candidates: Table<Symbol, Option<Candidate>> = Table::filled(sites.len(), None);
    for &symbol in graph.bottom_up() {
        let Definition::Function(function) = &mut context.module.symbols[symbol].definition else { continue };
        let mut caller = std::mem::take(function);
        let module = &*context.module;
        let may_inline = graph.callees(symbol).iter().any(|&callee| candidates[callee].is_some());
        if may_inline && !caller.attributes.naked && !caller.returns_twice() {
            let frequencies = Frequencies::of(&caller, &caller.cfg());
            let mut room = MAX_CALLER.saturating_sub(caller.insts.len());
            let changed = inline_calls(&mut caller, |caller, block, call| {
                let target = direct_callee(caller, call)?;
                let (Candidate { size, frame, has_loops }, callee) = (candidates[target]?, module.function(target)?);
                let widths = call.args[1..].iter().map(|&arg| caller.width(arg));
                if !widths.eq(callee.params.iter().copied()) || call.width != callee.result {
                    return None;
                }
                let is_private = module.symbols[target].linkage == Linkage::Internal && !graph.address_escapes(target);
                let constants = call.args[1..].iter().filter(|&&arg| caller.as_constant(arg).is_some()).count() as u32;
                let is_hot = context.level == Level::Speed && graph.frequency(symbol) * frequencies.block(block) >= HOT;
                let limit = if is_hot && !has_loops { HOT_SIZE + 8 * constants } else { 1 + call.args.len() as u32 };
                let pays = size <= limit || is_private && sites[target] == 1 && !callee.attributes.cold;
                let is_same_section = module.symbols[target].section.is_none();
                let chosen = pays && is_same_section && frame <= MAX_FRAME && callee.insts.len() <= room;
                room -= if chosen { callee.insts.len() } else { 0 };
                (chosen || callee.attributes.always_inline).then_some(callee)
            });
            if changed {
                simplify::run(&mut caller, context);
            }
        }
        if !graph.is_recursive(symbol) && context.module.symbols[symbol].linkage != Linkage::Weak {
            candidates[symbol] = candidate(&caller);
        }
        context.module.symbols[symbol].definition = Definition::Function(caller);
    }
}

fn candidate(function: &Function) -> Option<Candidate> {
    let attributes = &function.attributes;
    let needs_own_frame = |inst: &Inst| {
        matches!(inst.op, Op::VariadicArguments | Op::StackSave | Op::ReadRegister(_) | Op::WriteRegister(_))
    };
    if attributes.no_inline
        || attributes.variadic
        || attributes.naked
        || attributes.handler
        || function.placed().any(needs_own_frame)
    {
        return None;
    }
    let size = function.blocks.keys().map(|block| {
        Some(duplicate::size(function, block)? + function.blocks[block].terminator.successors().len() as u32 / 2)
    });
    let frame = function.slots.values().map(|slot| slot.size).sum();
    Some(Candidate { size: size.sum::<Option<u32>>()?, frame, has_loops: !function.cfg().loops.is_empty() })
}

/// Inlines the calls for which `choose` gives the callee.
fn inline_calls<'a>(
    caller: &mut Function,
    mut choose: impl FnMut(&Function, Block, &Inst) -> Option<&'a Function>,
) -> bool {
    let mut replacements = Replacements::new();
    let mut changed = false;
    for first in caller.blocks.keys() {
        let mut block = first;
        for value in std::mem::take(&mut caller.blocks[first].insts) {
            let Some(callee) = choose(caller, first, &caller.insts[value]) else {
                caller.blocks[block].insts.push(value);
                continue;
            };
            let rest = caller.block_like(block);
            caller.move_terminator(block, rest);
            let results = splice(caller, block, value, callee, rest);
            if callee.result > 0 {
                replacements.insert(value, caller.add_phi(rest, callee.result, &results));
            }
            (block, changed) = (rest, true);
        }
    }
    replacements.apply(caller);
    changed
}

/// Puts a copy of the callee between two blocks, and gives what each of its returns passes on.
fn splice(caller: &mut Function, before: Block, call: Value, callee: &Function, after: Block) -> Vec<(Block, Value)> {
    let args = caller.insts[call].args.clone();
    let (values, blocks, slots) = (caller.insts.len(), caller.blocks.len(), caller.slots.len());
    let new_block = |block: Block| Block::new(blocks + block.index());
    let new_value = |value: Value| match callee.insts[value].op {
        Op::Param(index) => args[1 + index as usize],
        _ => Value::new(values + value.index()),
    };
    callee.slots.values().for_each(|slot| _ = caller.slots.push(slot.clone()));
    let adopted = caller.inlined.adopt(caller.insts[call].location, callee);
    for mut inst in callee.insts.values().cloned() {
        inst.location = adopted(inst.location);
        inst.args.iter_mut().for_each(|arg| *arg = new_value(*arg));
        match &mut inst.op {
            Op::Phi(sources) => sources.iter_mut().for_each(|source| *source = new_block(*source)),
            Op::Frame(slot, _) => *slot = Slot::new(slots + slot.index()),
            // Its arguments may now point into the caller's frame.
            Op::Call(call) => call.tail = false,
            _ => {}
        }
        caller.insts.push(inst);
    }
    let mut results = Vec::new();
    for (block, data) in callee.blocks.iter() {
        let mut data = data.clone();
        data.location = adopted(data.location);
        data.insts.iter_mut().chain(data.terminator.argument_mut()).for_each(|value| *value = new_value(*value));
        data.terminator.successors_mut().into_iter().for_each(|target| *target = new_block(*target));
        if let Terminator::Return(result) = data.terminator {
            results.extend(result.map(|result| (new_block(block), result)));
            data.terminator = Terminator::Jump(after);
        }
        caller.blocks.push(data);
    }
    caller.blocks[before].terminator = Terminator::Jump(new_block(callee.entry()));
    results
}
