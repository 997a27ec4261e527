//! Which functions may choose the registers of their parameters and results, and what each choice costs their callers.
//!
//! Callers are compiled later, so this is judged from where their arguments come from and their results go.

use rustc_hash::{FxHashMap, FxHashSet};

use super::reentry::has_only_known_callers;
use crate::Level;
use crate::abi::{Abi, Passed, UPPER, holds, result_register};
use crate::analysis::{CallGraph, Frequencies};
use crate::ir::{Block, Function, Inst, Module, Op, Symbol, Terminator, Value};
use crate::prices::Prices;
use crate::regalloc::{Toll, Tolls};
use crate::rules::Rule;

// What a caller is reckoned to pay for a byte, in copies.
/// A constant reaches a lower register by way of an upper one, and two bytes share a `movw` for that.
const CONSTANT_TO_LOWER: f32 = 0.5;
/// A byte that is in a settled register moves with its other half too.
const FROM_ELSEWHERE: f32 = 0.5;
/// Any other byte may be made in place, which is less often possible in a lower register.
const COMPUTED_TO_LOWER: f32 = 0.15;
/// Where all else is equal, functions agree on the usual registers, and so hand their arguments on without copies.
const UNUSUAL: f32 = 0.05;
/// The share of the other bytes that have to be copied, and so lose a `movw` if they are parted.
const COPIED_SHARE: f32 = 0.75;

/// Where a byte of an argument comes from, or one of a result goes.
#[derive(Clone, Copy)]
enum End {
    Zero,
    /// It takes an instruction with an immediate operand.
    Constant,
    Register(u8),
    Computed,
}

/// Whether callers may be told more of a function than what it overwrites. A debugger should find the parameters of
/// unoptimised code where avr-gcc has them, and may change them there.
pub(super) fn may_depart(function: &Function, level: Level) -> bool {
    function.rules().allows(Rule::ChooseConventions)
        && function.attributes.level.unwrap_or(level) != Level::Plain
        && !function.attributes.is_for_debugging
        && !function.relies_on_convention()
}

/// For each function that is free to choose.
pub(super) fn tolls(module: &Module, calls: &CallGraph, abi: Abi, prices: &Prices) -> FxHashMap<Symbol, Tolls> {
    let is_free = |&(symbol, function): &(Symbol, &Function)| {
        has_only_known_callers(module, calls, symbol) && may_depart(function, prices.level)
    };
    // A call can become a jump only if both functions have their result in one place.
    let linked: FxHashSet<Symbol> = module.functions().flat_map(|(symbol, it)| handing_on(symbol, it)).collect();
    let untouched = |(symbol, function): (Symbol, &Function)| {
        let result = size(function.result);
        let is_wide = abi.hidden_argument(result, false).is_some();
        let chooses =
            result > 0 && abi.hidden_argument(result, true).is_none() && (is_wide || !linked.contains(&symbol));
        (symbol, Tolls { results: chooses.then(Default::default), ..Tolls::default() })
    };
    let mut survey = Survey { all: module.functions().filter(is_free).map(untouched).collect(), abi };
    for (symbol, caller) in module.functions() {
        if calls.callees(symbol).iter().any(|callee| survey.all.contains_key(callee)) {
            let frequencies = Frequencies::of(caller, &caller.cfg());
            let weight = |block| prices.weight(calls.frequency(symbol) * frequencies.block(block));
            caller
                .blocks
                .keys()
                .for_each(|it| survey.add_block(symbol, caller, it, weight(it).of(prices.typical_copy)));
        }
    }
    survey.all
}

/// A function that returns what its last call gives, and those callees.
fn handing_on(symbol: Symbol, function: &Function) -> impl Iterator<Item = Symbol> {
    let last_calls = function.blocks.values().filter_map(|block| match (&block.terminator, block.insts.last()) {
        (&Terminator::Return(Some(result)), Some(&last)) if result == last => Some(&function.insts[last]),
        _ => None,
    });
    let last_calls = last_calls.filter(|inst| matches!(inst.op, Op::Call(_)));
    last_calls.flat_map(move |call| [Some(symbol), function.callee(call)]).flatten()
}

struct Survey {
    all: FxHashMap<Symbol, Tolls>,
    abi: Abi,
}

impl Survey {
    fn chooses_result(&self, function: Option<Symbol>) -> bool {
        function.and_then(|it| self.all.get(&it)).is_some_and(|tolls| tolls.results.is_some())
    }

    /// The first register of each argument that avr-gcc's convention passes in registers.
    fn places(&self, function: Option<Symbol>, result: u32, widths: impl Iterator<Item = u32>) -> Vec<Option<u8>> {
        let hidden = self.abi.hidden_argument(size(result), self.chooses_result(function));
        let places = self.abi.arguments(hidden.into_iter().chain(widths.map(size)), false).0.into_iter();
        let register = |place| if let Passed::Register(first) = place { Some(first) } else { None };
        places.skip(hidden.iter().len()).map(register).collect()
    }

    fn places_in_call(&self, caller: &Function, call: &Inst) -> Vec<Option<u8>> {
        self.places(caller.callee(call), call.width, call.args[1..].iter().map(|&arg| caller.width(arg)))
    }

    /// `copy` is the price of one in the block.
    fn add_block(&mut self, symbol: Symbol, caller: &Function, block: Block, copy: f32) {
        let is_call = |value: &Value| matches!(caller.insts[*value].op, Op::Call(_));
        let calls: Vec<Value> = caller.blocks[block].insts.iter().copied().filter(is_call).collect();
        let has_parameters = block == caller.entry() && !self.all.contains_key(&symbol);
        let parameters = has_parameters.then(|| self.places(None, caller.result, caller.params.iter().copied()));
        for (position, &call) in calls.iter().enumerate() {
            let inst = &caller.insts[call];
            let Some(callee) = caller.callee(inst).filter(|callee| self.all.contains_key(callee)) else { continue };
            // The latest call's result is still in its registers, as are the parameters before the first.
            let latest = position.checked_sub(1).map(|before| calls[before]);
            let settled = |value: Value| match &caller.insts[value] {
                &Inst { op: Op::Param(index), .. } if latest.is_none() => *parameters.as_ref()?.get(index as usize)?,
                made if latest == Some(value) && !self.chooses_result(caller.callee(made)) => {
                    let is_in_registers = self.abi.hidden_argument(size(made.width), false).is_none();
                    is_in_registers.then(|| result_register(size(made.width)))
                }
                _ => None,
            };
            let places = self.places_in_call(caller, inst).into_iter();
            let arguments: Vec<_> =
                inst.args[1..].iter().zip(places).map(|(&it, first)| (it, first, settled(it))).collect();
            let wanted = self.destination(symbol, caller, block, call, calls.get(position + 1).copied());
            let is_in_registers = self.abi.hidden_argument(size(inst.width), true).is_none();

            let tolls = self.all.entry(callee).or_default();
            for (argument, first, settled) in arguments {
                let bytes = first.into_iter().flat_map(|first| (0..size(caller.width(argument))).zip(first..));
                for (index, usual) in bytes {
                    add(
                        &mut tolls.arguments[usize::from(usual)],
                        source_of(caller, argument, index, settled),
                        usual,
                        copy,
                    );
                }
            }
            if let Some(results) = tolls.results.as_mut().filter(|_| is_in_registers) {
                for (index, usual) in (0..size(inst.width) as u8).zip(result_register(size(inst.width))..) {
                    let end = wanted.map_or(End::Computed, |first| End::Register(first + index));
                    add(&mut results[usize::from(usual)], end, usual, copy);
                }
            }
        }
    }

    /// The first of the settled registers that a call's result is soon wanted in: as an argument of the next call, or
    /// as the caller's own result.
    fn destination(
        &self,
        symbol: Symbol,
        caller: &Function,
        block: Block,
        call: Value,
        next: Option<Value>,
    ) -> Option<u8> {
        if let Some(next) = next.map(|next| &caller.insts[next]) {
            let position = next.args[1..].iter().position(|&argument| argument == call)?;
            let is_settled = caller.callee(next).is_none_or(|callee| !self.all.contains_key(&callee));
            return self.places_in_call(caller, next)[position].filter(|_| is_settled);
        }
        let returns_it = |exit: Block| match caller.blocks[exit].terminator {
            Terminator::Return(Some(result)) => {
                result == call || caller.is_phi(result) && caller.incoming(result, block) == Some(call)
            }
            _ => false,
        };
        let is_returned = returns_it(block) || caller.blocks[block].terminator.successors().into_iter().any(returns_it);
        let is_settled =
            !self.chooses_result(Some(symbol)) && self.abi.hidden_argument(size(caller.result), false).is_none();
        (is_returned && is_settled).then(|| result_register(size(caller.result)))
    }
}

fn size(width: u32) -> usize {
    width.div_ceil(8) as usize
}

fn source_of(function: &Function, value: Value, index: usize, settled: Option<u8>) -> End {
    let inst = &function.insts[value];
    match inst.op {
        Op::Const(constant) if constant.unbounded_shr(8 * index as u32) & 0xff == 0 => End::Zero,
        Op::ZeroExtend if index >= size(function.width(inst.args[0])) => End::Zero,
        Op::Const(_) | Op::Address(..) | Op::Frame(..) => End::Constant,
        _ => settled.map_or(End::Computed, |first| End::Register(first + index as u8)),
    }
}

/// `copy` is the price of one at the call.
fn add(toll: &mut Toll, end: End, usual: u8, copy: f32) {
    for (register, price) in (0..).zip(&mut toll.at) {
        let (is_lower, is_unusual) = (f32::from(!holds(UPPER, register)), f32::from(register != usual));
        let copies = match end {
            End::Zero => 0.0,
            End::Constant => CONSTANT_TO_LOWER * is_lower,
            End::Register(from) => FROM_ELSEWHERE * f32::from(from != register),
            End::Computed => COMPUTED_TO_LOWER * is_lower,
        };
        *price += (copies + UNUSUAL * is_unusual) * copy;
    }
    toll.apart += match end {
        End::Zero | End::Constant => 0.0,
        End::Register(_) => copy,
        End::Computed => COPIED_SHARE * copy,
    };
}
