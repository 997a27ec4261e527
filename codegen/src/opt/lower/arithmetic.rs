//! Lowers division, variable shifts, bit counts, and the multiplications that are not worth their space.

use BinaryOp::*;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::divide::{Division, divide};
use super::helpers::{Helper, Signs};
use super::shift::Site;
use super::{count, shift};
use crate::Level;
use crate::analysis::{Fact, Facts, Frequencies, Operand, demanded};
use crate::ir::{BinaryOp, Block, Function, Inst, Op, UnaryOp, Value};
use crate::opt::{Builder, Context, dead, rewrite};

/// The most byte products that one multiplication makes in line, when optimising for speed. Beside more, a call is as
/// nothing.
const MAX_PRODUCTS: u32 = 20;
/// The words that a call of a multiplication takes besides itself, to move its operands, its result, and what lay in
/// their way.
const CALL_MOVES: f32 = 10.0;
/// Roughly the cycles that the fast form of a division saves for each word that it adds, and that of the others.
const DIVISION_CYCLES_PER_WORD: f32 = 8.0;
const CYCLES_PER_WORD: f32 = 1.0;

/// Divisions, and funnel shifts since they hide one. What they become may hold multiplications.
pub(in crate::opt) fn divisions(function: &mut Function, context: &mut Context) {
    if !function.has(|op| matches!(op, Op::Binary(UDiv | SDiv | URem | SRem) | Op::FunnelLeft)) {
        return;
    }
    let (homes, frequencies) = (function.homes(), Frequencies::of(function, &function.cfg()));
    rewrite(function, |b, value, inst| match (&inst.op, &inst.args[..]) {
        (Op::FunnelLeft, &[high, low, amount]) if b.function.as_constant(amount).is_none() => {
            Some(shift::funnel(b, site(context, frequencies.block(homes[value]?)), high, low, amount))
        }
        (Op::Binary(Sub), &[x, product]) => remainder(b, x, product),
        _ => b.simplify(inst),
    });
    dead::run(function);
    if context.divisions.is_none() {
        let all = context.module.functions().map(|it| it.1).chain([&*function]);
        context.divisions = Some(all.flat_map(Division::all_in).unique().collect());
    }
    let cfg = function.cfg();
    let (facts, homes, original) = (Facts::of(function, &cfg), function.homes(), function.clone());
    let frequencies = Frequencies::of(function, &cfg);
    let operations: FxHashSet<_> = original
        .placed()
        .filter_map(|inst| match inst.op {
            Op::Binary(op @ (SDiv | SRem)) => Some((op, inst.args[0], inst.args[1])),
            _ => None,
        })
        .collect();
    let mut done: FxHashMap<(bool, Value, Value), (Block, [Value; 2])> = FxHashMap::default();
    rewrite(function, |b, value, inst| {
        let Op::Binary(op @ (UDiv | SDiv | URem | SRem)) = inst.op else { return None };
        let (is_signed, home) = (matches!(op, SDiv | SRem), homes[value]?);
        let key = (is_signed, original.insts[value].args[0], original.insts[value].args[1]);
        if !done.get(&key).is_some_and(|earlier| cfg.dominates(earlier.0, home)) {
            let [x, d] = [0, 1].map(|i| (inst.args[i], facts.at(&original, original.insts[value].args[i], home)));
            let [quotient, remainder] = [SDiv, SRem].map(|op| operations.contains(&(op, key.1, key.2)));
            let signs = is_signed.then_some(Signs { quotient, remainder });
            let worth = DIVISION_CYCLES_PER_WORD * frequencies.block(home);
            done.insert(key, (home, context.by_worth(worth, |context| divide(b, context, signs, x, d))));
        }
        Some(done[&key].1[usize::from(matches!(op, URem | SRem))])
    });
}

fn site<'a>(context: &'a Context, frequency: f32) -> Site<'a> {
    // For size, cycles only settle a tie.
    let weigh = if context.level == Level::Size { Context::weight } else { Context::selecting_weight };
    Site { prices: &context.prices, weight: weigh(context, frequency), level: context.level }
}

/// `x - x / d * d`, which is how LLVM writes a remainder beside its quotient.
fn remainder(b: &mut Builder, x: Value, product: Value) -> Option<Value> {
    let (left, right) = b.function.as_binary(product, Mul)?;
    let cases = [(left, right), (right, left)].into_iter().flat_map(|pair| [(pair, UDiv, URem), (pair, SDiv, SRem)]);
    let mut matching = cases.filter(|&((quotient, d), division, _)| {
        b.function.as_binary(quotient, division).is_some_and(|(n, e)| n == x && b.function.same(d, e))
    });
    let ((_, d), _, op) = matching.next()?;
    Some(b.binary(op, x, d))
}

/// Multiplications, variable shifts and bit counts.
pub(in crate::opt) fn others(function: &mut Function, context: &mut Context) {
    let is_candidate = |inst: &Inst| match inst.op {
        Op::Binary(Shl | LShr | AShr) => function.as_constant(inst.args[1]).is_none_or(|n| n >= inst.width.into()),
        Op::Binary(Mul) | Op::Unary(_) => true,
        _ => false,
    };
    if !function.placed().any(is_candidate) {
        return;
    }
    let cfg = function.cfg();
    let (facts, demanded) = (Facts::of(function, &cfg), demanded(function, &cfg));
    crate::opt::forget_undemanded(function, &facts, &demanded);
    let (homes, original, frequencies) = (function.homes(), function.clone(), Frequencies::of(function, &cfg));
    rewrite(function, |b, value, inst| {
        let home = homes[value]?;
        let operand = |index: usize| (inst.args[index], facts.at(&original, original.insts[value].args[index], home));
        if let Some(simpler) = b.simplify(inst).filter(|&new| b.function.insts[new].op.is_floating()) {
            return Some(simpler);
        }
        context.by_worth(CYCLES_PER_WORD * frequencies.block(home), |context| match inst.op {
            Op::Binary(Shl | LShr | AShr) | Op::Unary(UnaryOp::CountOnes | UnaryOp::ReverseBits) if inst.width == 1 => {
                Some(inst.args[0])
            }
            Op::Unary(_) if inst.width == 1 => Some(b.immediate(Xor, inst.args[0], 1)),
            Op::Binary(op @ (Shl | LShr | AShr)) if b.function.as_constant(inst.args[1]).is_none() => Some(
                match context.level == Level::Size
                    && inst.width <= 64
                    && shift::passes_over_bytes(inst.width, operand(1).1)
                {
                    true => Helper::Shift(op, inst.width).call(b, context, &inst.args),
                    false => shift::shift(b, site(context, frequencies.block(home)), op, inst.args[0], operand(1)),
                },
            ),
            Op::Unary(UnaryOp::CountOnes) if demanded[value] == 1 => {
                let parity = count::parity(b, inst.args[0]);
                let parity = b.immediate(And, parity, 1);
                Some(b.resize(parity, inst.width))
            }
            Op::Binary(Mul) if inst.width > 1 && !b.function.attributes.helper => {
                let needed = Fact::range(0, demanded[value], inst.width).unsigned_bits().div_ceil(8);
                multiply(b, context, operand(0), operand(1), needed.max(1))
            }
            Op::Unary(op) => {
                let result = Helper::Count(op, inst.width).call(b, context, &inst.args);
                Some(b.resize(result, inst.width))
            }
            _ => None,
        })
    });
}

/// A call for the low `needed` bytes of a product, unless the selector should make it in line.
fn multiply(b: &mut Builder, context: &mut Context, left: Operand, right: Operand, needed: u32) -> Option<Value> {
    let size = |fact: Fact| fact.unsigned_bits().min(fact.signed_bits()).div_ceil(8).clamp(1, needed);
    let (prices, sizes) = (&context.prices, (size(left.1), size(right.1)));
    let call = prices.by_level(prices.calling()) + CALL_MOVES * prices.alu();
    let is_inline = match (prices.multiply(sizes.0, sizes.1, needed), b.function.as_constant(right.0)) {
        (None, None) => false,
        // Each change between runs of zeros and ones costs an addition, and the shifts a third as much again.
        (None, Some(constant)) => {
            let additions = ((constant ^ constant << 1).count_ones() * needed) as f32;
            context.level == Level::Speed || 4.0 / 3.0 * additions * prices.alu() <= call
        }
        // One or two shifted copies are shorter than the products that the estimate counts.
        (Some(price), constant) if context.level == Level::Size => {
            price <= call || constant.is_some_and(|constant| constant.count_ones() <= 2)
        }
        (Some(_), constant) => constant.is_some() || sizes.0 * sizes.1 <= MAX_PRODUCTS,
    };
    if is_inline {
        return None;
    }
    let fit = |bits: fn(Fact) -> u32, from: u32| bits(left.1).max(bits(right.1)) <= from;
    let from = 4 * needed.next_power_of_two();
    if prices.has_mul() && matches!(from, 16 | 32) && (fit(Fact::unsigned_bits, from) || fit(Fact::signed_bits, from)) {
        let helper = Helper::Widen { from, is_signed: !fit(Fact::unsigned_bits, from) };
        let product = helper.call(b, context, &[left.0, right.0]);
        return Some(b.resize(product, b.width(left.0)));
    }
    let (factor, multiplier) =
        if left.1.unsigned_bits() < right.1.unsigned_bits() { (right, left) } else { (left, right) };
    let width = if needed <= 16 { 8 * needed.next_power_of_two() } else { 8 * needed };
    let narrow = multiplier.1.unsigned_bits().next_power_of_two().clamp(8, width);
    let helper = Helper::Multiply { width, multiplier: if context.level == Level::Speed { narrow } else { width } };
    let product = helper.call(b, context, &[factor.0, multiplier.0]);
    Some(b.resize(product, b.width(factor.0)))
}
