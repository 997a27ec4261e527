//! Shifts and rotations by a variable amount.

use crate::Level;
use crate::ir::{BinaryOp, Op, Predicate, Value};
use crate::opt::bits::Fact;
use crate::opt::build::Builder;

/// Applies `step`, which shifts by a constant, until `value` has moved by `amount`.
fn by_steps(
    b: &mut Builder,
    level: Level,
    value: Value,
    amount: Value,
    fact: Fact,
    step: impl Fn(&mut Builder, Value, u128) -> Value,
) -> Value {
    let width = b.width(value);
    let max = fact.max.min((width - 1).into());
    let mut count = b.resize(amount, if max < 256 { 8 } else { 16 });
    let mut value = value;
    let is_staged = level == Level::Speed && max >= 8 && width <= 64 || fact.zeros & 7 == 7;
    if is_staged {
        for places in (3..=max.max(1).ilog2()).rev().map(|bit| 1 << bit).filter(|places| fact.zeros & places == 0) {
            let bit = b.immediate(BinaryOp::And, count, places);
            let is_set = b.test(Predicate::Ne, bit, 0);
            [value] = b.when(is_set, 0.4, [value], |b| [step(b, value, places)]);
        }
        count = b.immediate(BinaryOp::And, count, 7 & !fact.zeros);
    }
    let moves = if fact.min > 0 && !is_staged { b.constant(1, 1) } else { b.test(Predicate::Ne, count, 0) };
    b.when(moves, 0.85, [value], |b| b.count_down(count, [value], |b, [value]| [step(b, value, 1)]))[0]
}

pub(super) fn shift(b: &mut Builder, level: Level, op: BinaryOp, value: Value, amount: Value, fact: Fact) -> Value {
    by_steps(b, level, value, amount, fact, |b, value, places| b.immediate(op, value, places))
}

pub(super) fn funnel(b: &mut Builder, level: Level, high: Value, low: Value, amount: Value) -> Value {
    let width = b.width(high);
    if width == 1 {
        return high;
    }
    let amount = b.resize(amount, b.width(amount).max(if width < 256 { 8 } else { 32 }));
    let amount = b.immediate(BinaryOp::URem, amount, width.into());
    let fact = Fact::range(0, (width - 1).into(), b.width(amount));
    if high == low {
        return by_steps(b, level, high, amount, fact, |b, value, places| {
            let places = b.constant(places, 32);
            b.emit(Op::FunnelLeft, width, &[value, value, places])
        });
    }
    let joined = b.concat(&[low, high]);
    let shifted = shift(b, level, BinaryOp::Shl, joined, amount, fact);
    b.extract(shifted, width / 8, width)
}
