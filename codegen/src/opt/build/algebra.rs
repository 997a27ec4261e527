//! Identities that hold whatever the values are: the matcher's, and those that no term can spell.
//!
//! Constants end up on the right, and offsets in addresses.

use BinaryOp::*;

use super::{Builder, matcher};
use crate::analysis::Object;
use crate::ir::{BinaryOp, Inst, Op, POINTER, Predicate, Value, mask, signed};
use crate::rules::Rule;

pub(super) fn simplify(b: &mut Builder, inst: &Inst) -> Option<Value> {
    if let Some(constant) = b.function.fold(inst) {
        return Some(b.constant(constant, inst.width));
    }
    let width = inst.width;
    match (&inst.op, &inst.args[..]) {
        (&Op::Binary(op @ (SDiv | UDiv)), &[left, right])
            if inst.wrap.is_exact
                && let Some(quotient) = exact_quotient(b, op, left, right) =>
        {
            Some(quotient)
        }
        (&Op::Binary(op), &[left, right]) => {
            let simpler = binary(b, inst, op, left, right)?;
            // A counter that steps down keeps its promise not to overflow, and so does a scaled index.
            if op == Sub
                && b.function.with_constant(simpler, Add).is_some_and(|(x, step)| x == left && step != 1 << (width - 1))
                && b.function.as_constant(right).is_some()
            {
                b.function.insts[simpler].wrap.no_signed = inst.wrap.no_signed;
            }
            if op == Mul
                && b.function
                    .with_constant(simpler, Shl)
                    .is_some_and(|(x, amount)| x == left && amount + 1 < width.into())
            {
                b.function.insts[simpler].wrap = inst.wrap;
            }
            Some(simpler)
        }
        (&Op::Compare(predicate), &[left, right]) => compare(b, inst, predicate, left, right),
        (Op::ZeroExtend | Op::SignExtend | Op::Extract(0) | Op::Concat, &[value]) if b.width(value) == width => {
            Some(value)
        }
        (Op::Select | Op::ZeroExtend | Op::SignExtend, _) => matcher::apply(b, inst, None),
        (Op::Concat, parts) if b.may(Rule::CutConcatenation) => rejoin(b, parts, width),
        (Op::IsConstant, &[value]) => match b.function.insts[value].op {
            Op::Const(_) => Some(b.constant(1, 1)),
            Op::Address(..) | Op::Frame(..) => Some(b.constant(0, 1)),
            _ => None,
        },
        (&Op::Extract(byte), &[value]) => extract(b, inst, value, byte),
        (Op::FunnelLeft, &[high, low, amount]) => match b.function.as_constant(amount)? {
            0 => Some(high),
            amount if amount < width.into() => None,
            amount => {
                let amount = b.constant(amount % u128::from(width), 32);
                Some(b.emit(Op::FunnelLeft, width, &[high, low, amount]))
            }
        },
        _ => None,
    }
}

/// A division by a constant that leaves nothing over, as of two pointers' distance: a shift, and a product with the
/// number that undoes a product with the divisor's odd part.
fn exact_quotient(b: &mut Builder, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
    let divisor = b.function.as_constant(right).filter(|&divisor| signed(divisor, b.width(right)) > 0)?;
    let (twos, odd) = (divisor.trailing_zeros(), divisor >> divisor.trailing_zeros());
    // Each of Newton's steps doubles the bits that are right.
    let inverse = (0..6).fold(odd, |guess, _| guess.wrapping_mul(2_u128.wrapping_sub(odd.wrapping_mul(guess))));
    let shifted = b.immediate(if op == SDiv { AShr } else { LShr }, left, twos.into());
    Some(b.immediate(Mul, shifted, inverse))
}

/// Consecutive pieces of one value, joined again.
fn rejoin(b: &mut Builder, parts: &[Value], width: u32) -> Option<Value> {
    let piece = |part: Value| match &b.function.insts[part] {
        Inst { op: Op::Extract(byte), args, .. } => Some((args[0], *byte)),
        _ => None,
    };
    let (whole, first) = piece(parts[0])?;
    let follows = |next: u32, &part: &Value| (piece(part)? == (whole, next)).then(|| next + b.width(part) / 8);
    parts.iter().try_fold(first, follows)?;
    Some(b.extract(whole, first, width))
}

/// Higher for what belongs on the right of a commuting operation.
fn fixedness(b: &Builder, value: Value) -> u8 {
    match b.function.insts[value].op {
        Op::Const(_) => 2,
        Op::Address(..) | Op::Frame(..) => 1,
        _ => 0,
    }
}

fn binary(b: &mut Builder, inst: &Inst, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
    let width = b.width(left);
    if op.commutes() && fixedness(b, left) > fixedness(b, right) {
        return Some(b.binary(op, right, left));
    }
    let is_arbitrary = |constant: u128| match op {
        UDiv | SDiv | URem | SRem => constant == 0,
        Shl | LShr | AShr => constant >= width.into(),
        _ => false,
    };
    if b.function.as_constant(right).is_some_and(is_arbitrary) {
        return Some(b.constant(0, width));
    }
    matcher::apply(b, inst, None).or_else(|| match (op, &b.function.insts[left].op, &b.function.insts[right].op) {
        (Add, _, &Op::Const(constant)) => displace(b, left, signed(constant, width) as i32),
        (Sub, &Op::Address(s, x), &Op::Address(t, y)) if s == t => Some(b.constant(x.wrapping_sub(y) as u128, width)),
        (Sub, &Op::Frame(s, x), &Op::Frame(t, y)) if s == t => Some(b.constant(x.wrapping_sub(y) as u128, width)),
        _ => None,
    })
}

/// `address + offset` as one floating value, or as its low byte.
fn displace(b: &mut Builder, address: Value, by: i32) -> Option<Value> {
    let moved = |offset: i32| i32::from(offset.wrapping_add(by) as i16);
    if let Inst { op: Op::Extract(0), width: 8, args, .. } = &b.function.insts[address]
        && b.function.insts[args[0]].op.is_floating()
    {
        let whole = displace(b, args[0], by)?;
        return Some(b.resize(whole, 8));
    }
    let op = match b.function.insts[address].op {
        Op::Address(symbol, offset) if b.width(address) == POINTER => Op::Address(symbol, moved(offset)),
        Op::Frame(slot, offset) => Op::Frame(slot, moved(offset)),
        _ => return None,
    };
    Some(b.function.floating(op, POINTER))
}

fn compare(b: &mut Builder, inst: &Inst, predicate: Predicate, left: Value, right: Value) -> Option<Value> {
    use Predicate::*;
    let width = b.width(left);
    if let (Some((one, x)), Some((other, y))) = (Object::of(b.function, left), Object::of(b.function, right))
        && one == other
        && (matches!(predicate, Eq | Ne) || !predicate.is_signed() && x >= 0 && y >= 0)
    {
        return Some(b.constant(predicate.holds(x as u128 & mask(width), y as u128 & mask(width), width).into(), 1));
    }
    if fixedness(b, left) > fixedness(b, right) {
        return Some(b.compare(predicate.swapped(), right, left));
    }
    matcher::apply(b, inst, None)
}

fn extract(b: &mut Builder, inst: &Inst, value: Value, byte: u32) -> Option<Value> {
    match b.function.insts[value].op {
        Op::Undef => Some(b.undefined(inst.width)),
        Op::Concat if b.may(Rule::CutConcatenation) => cut_concatenation(b, value, 8 * byte, inst.width),
        _ => matcher::apply(b, inst, None),
    }
}

/// The bits from `start` up, if they lie in one part or are whole parts.
fn cut_concatenation(b: &mut Builder, whole: Value, start: u32, width: u32) -> Option<Value> {
    let (end, mut position, mut covered) = (start + width, 0, Vec::new());
    for part in b.function.insts[whole].args.clone() {
        let next = position + b.width(part);
        if position <= start && end <= next {
            return Some(b.extract(part, (start - position) / 8, width));
        }
        if start <= position && next <= end {
            covered.push(part);
        }
        position = next;
    }
    (covered.iter().map(|&part| b.width(part)).sum::<u32>() == width).then(|| b.concat(&covered))
}
