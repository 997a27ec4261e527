//! Counts of bits, and their reversal.

use BinaryOp::*;
use Predicate::*;

use crate::Level;
use crate::ir::{BinaryOp, Op, Predicate, UnaryOp, Value};
use crate::opt::Builder;

/// The width of a counter that reaches `limit`.
pub(super) fn counter_width(limit: u32) -> u32 {
    (limit.ilog2() + 1).next_multiple_of(8)
}

/// A count is as wide as its counter.
pub(super) fn count(b: &mut Builder, level: Level, op: UnaryOp, value: Value) -> Value {
    match op {
        UnaryOp::ReverseBits => reversed(b, value),
        UnaryOp::CountOnes => ones(b, value),
        UnaryOp::LeadingZeros | UnaryOp::TrailingZeros => zeros(b, level, op == UnaryOp::LeadingZeros, value),
    }
}

/// A byte whose low bit says whether the count of ones is odd.
pub(super) fn parity(b: &mut Builder, value: Value) -> Value {
    let low = b.resize(value, 8);
    let byte = (1..b.width(value) / 8).fold(low, |all, index| {
        let byte = b.extract(value, index, 8);
        b.binary(Xor, all, byte)
    });
    let other = swapped(b, byte);
    let nibble = b.binary(Xor, byte, other);
    let upper = b.immediate(LShr, nibble, 2);
    let pair = b.binary(Xor, nibble, upper);
    // Adding 1 carries the low bit into the next.
    let sum = b.offset(pair, 1);
    b.immediate(LShr, sum, 1)
}

fn swapped(b: &mut Builder, byte: Value) -> Value {
    let places = b.constant(4, 32);
    b.emit(Op::FunnelLeft, 8, &[byte, byte, places])
}

fn reversed(b: &mut Builder, value: Value) -> Value {
    let width = b.width(value);
    let all = b.constant(width.into(), counter_width(width));
    b.count_down(all, [value, value], |b, [rest, reversed]| {
        let low = b.resize(rest, 8);
        let bit = b.immediate(And, low, 1);
        let (bit, doubled) = (b.resize(bit, width), b.immediate(Shl, reversed, 1));
        [b.immediate(LShr, rest, 1), b.binary(Or, doubled, bit)]
    })[1]
}

/// In each byte, neighbouring bits are added, then pairs, then nibbles.
fn ones(b: &mut Builder, value: Value) -> Value {
    let of_byte = |b: &mut Builder, byte: Value| {
        let upper = b.immediate(LShr, byte, 1);
        let upper = b.immediate(And, upper, 0x55);
        let pairs = b.binary(Sub, byte, upper);
        let upper = b.immediate(LShr, pairs, 2);
        let [lower, upper] = [pairs, upper].map(|half| b.immediate(And, half, 0x33));
        let nibbles = b.binary(Add, lower, upper);
        let other = swapped(b, nibbles);
        let both = b.binary(Add, nibbles, other);
        b.immediate(And, both, 0x0f)
    };
    let width = b.width(value);
    if width == 8 {
        return of_byte(b, value);
    }
    let [bytes, zero] = [width / 8, 0].map(|number| b.constant(number.into(), counter_width(width)));
    b.count_down(bytes, [value, zero], |b, [rest, sum]| {
        let byte = b.resize(rest, 8);
        let more = of_byte(b, byte);
        let more = b.resize(more, b.width(sum));
        [b.immediate(LShr, rest, 8), b.binary(Add, sum, more)]
    })[1]
}

/// Halves the value until a byte is left. For speed it goes on so within the byte; else a loop does that.
fn zeros(b: &mut Builder, level: Level, is_leading: bool, mut value: Value) -> Value {
    let mut count = b.constant(0, counter_width(b.width(value)));
    while b.width(value) > 8 {
        let near = b.width(value) / 16 * 8;
        let far = b.width(value) - near;
        let [first, rest, kept] = match is_leading {
            true => [(far / 8, near), (0, far), (near / 8, far)],
            false => [(0, near), (near / 8, far), (0, far)],
        }
        .map(|(start, width)| b.extract(value, start, width));
        let is_empty = b.test(Eq, first, 0);
        [value, count] = b.when(is_empty, 0.5, [kept, count], |b| [rest, b.offset(count, near.into())]);
    }
    let away = if is_leading { Shl } else { LShr };
    let starts_empty = |b: &mut Builder, byte: Value, places: u32| {
        let end = b.immediate(And, byte, if is_leading { 0xff & 0xff00 >> places } else { (1 << places) - 1 });
        b.test(Eq, end, 0)
    };
    let (is_set, all) = (b.test(Ne, value, 0), b.offset(count, 8));
    b.when(is_set, 0.9, [all], |b| {
        if level == Level::Speed {
            for places in [4, 2, 1] {
                let is_empty = starts_empty(b, value, places);
                let moved = |b: &mut Builder| [b.immediate(away, value, places.into()), b.offset(count, places.into())];
                [value, count] = b.when(is_empty, 0.5, [value, count], moved);
            }
            return [count];
        }
        // Both loops shift right: one until no digit is left, the other until the first falls out.
        if is_leading {
            let is_long = b.test(Uge, value, 0x10);
            let [value, all] = b.when(is_long, 0.5, [value, all], |b| [b.immediate(LShr, value, 4), b.offset(all, -4)]);
            return [b.repeat(4.0, [all, value], |b, [count, byte]| {
                let next = [b.offset(count, -1), b.immediate(LShr, byte, 1)];
                (next, b.test(Ne, next[1], 0))
            })[0]];
        }
        let before = b.offset(count, -1);
        [b.repeat(2.0, [before, value], |b, [count, byte]| {
            let again = starts_empty(b, byte, 1);
            ([b.offset(count, 1), b.immediate(LShr, byte, 1)], again)
        })[0]]
    })[0]
}
