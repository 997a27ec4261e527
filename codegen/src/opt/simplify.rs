//! Rewrites that rest on what is known of values, or on a value having one use.

use BinaryOp::*;
use Predicate::*;

use super::bits::{Fact, Facts};
use super::build::{Builder, rewrite};
use super::{Context, algebra, tidy};
use crate::ir::{BinaryOp, Definition, Function, Inst, Linkage, Module, Op, Piece, Predicate, Value, mask};
use crate::rules::Rule;

pub(super) fn run(function: &mut Function, context: &mut Context) {
    let facts = Facts::of(function, &function.cfg());
    let (counts, original) = (function.use_counts(), function.clone());
    rewrite(function, |b, value, inst| {
        if let Some(constant) = facts.get(value).as_constant().filter(|_| !inst.op.has_effects()) {
            return Some(b.constant(constant, inst.width));
        }
        let block = b.block;
        let fact = |index: usize| facts.at(&original, original.insts[value].args[index], block);
        let is_single = |arg: Value| counts.get(arg) == Some(&1);
        algebra::simplify(b, inst).or_else(|| match (&inst.op, &inst.args[..]) {
            (&Op::Binary(op), &[left, right]) => by_facts(b, op, (left, fact(0)), (right, fact(1)))
                .or_else(|| into_select(b, op, left, right, is_single))
                .or_else(|| merge_shifts(b, op, left, right, is_single))
                .or_else(|| choose_bits(b, op, left, right, is_single)),
            (&Op::Compare(predicate), &[left, right]) => compare(b, predicate, left, right, is_single(left)),
            (Op::SignExtend, &[source]) if fact(0).is_non_negative() && b.may(Rule::SignedAsUnsigned) => {
                Some(b.resize(source, inst.width))
            }
            (Op::Load(access), _) if !access.volatile && b.may(Rule::LoadConstant) => {
                constant_load(b, context.module, inst)
            }
            _ => None,
        })
    });
    tidy::run(function);
}

fn by_facts(
    b: &mut Builder,
    op: BinaryOp,
    (left, known): (Value, Fact),
    (right, other): (Value, Fact),
) -> Option<Value> {
    let all = mask(known.width);
    match op {
        And | Or | URem if !b.may(Rule::DropKnownOperation) => None,
        AShr | SDiv | SRem if !b.may(Rule::SignedAsUnsigned) => None,
        And if known.zeros | other.ones == all => Some(left),
        Or if known.ones | other.zeros == all => Some(left),
        URem if known.max < other.min => Some(left),
        AShr if known.is_non_negative() => Some(b.binary(LShr, left, right)),
        SDiv | SRem if known.is_non_negative() && other.is_non_negative() => {
            Some(b.binary(if op == SDiv { UDiv } else { URem }, left, right))
        }
        _ => None,
    }
}

/// `x op (c ? y : 0)` is done only if `c`.
fn into_select(
    b: &mut Builder,
    op: BinaryOp,
    left: Value,
    right: Value,
    is_single: impl Fn(Value) -> bool,
) -> Option<Value> {
    if !matches!(op, Add | Sub | Or | Xor) || b.width(left) == 1 || !b.may(Rule::OperateInSelect) {
        return None;
    }
    let orders = [(left, right), (right, left)].into_iter().take(if op.commutes() { 2 } else { 1 });
    let (x, select) = orders.into_iter().find(|&(_, select)| {
        let inst = &b.function.insts[select];
        inst.op == Op::Select
            && is_single(select)
            && inst.args[1..].iter().any(|&arm| b.function.as_constant(arm) == Some(0))
    })?;
    let args = b.function.insts[select].args.clone();
    let [if_true, if_false] = [args[1], args[2]].map(|arm| b.binary(op, x, arm));
    Some(b.select(args[0], if_true, if_false))
}

fn merge_shifts(
    b: &mut Builder,
    op: BinaryOp,
    left: Value,
    right: Value,
    is_single: impl Fn(Value) -> bool,
) -> Option<Value> {
    let (width, outer) = (u128::from(b.width(left)), b.function.as_constant(right)?);
    if outer >= width || !matches!(op, Shl | LShr | AShr) || !is_single(left) || !b.may(Rule::MergeShifts) {
        return None;
    }
    if let Some((x, inner)) = b.function.with_constant(left, op).filter(|&(_, inner)| inner < width - outer) {
        return Some(b.immediate(op, x, inner + outer));
    }
    // (x >> i & m) << o, a table index, moves the field once.
    let (field, bits) = b.function.with_constant(left, And).unwrap_or((left, mask(width as u32)));
    let (x, inner) = b.function.with_constant(field, LShr).filter(|&(_, inner)| inner < width)?;
    if op != Shl || !is_single(field) || inner.is_multiple_of(8) || width > 128 {
        return None;
    }
    let moved = b.immediate(if inner > outer { LShr } else { Shl }, x, inner.abs_diff(outer));
    Some(b.immediate(And, moved, (bits & mask((width - inner) as u32)) << outer))
}

/// `m & x | ~m & y` is `y ^ m & (x ^ y)`.
fn choose_bits(
    b: &mut Builder,
    op: BinaryOp,
    left: Value,
    right: Value,
    is_single: impl Fn(Value) -> bool,
) -> Option<Value> {
    if !matches!(op, Or | Xor) || !is_single(left) || !is_single(right) || !b.may(Rule::ChooseBits) {
        return None;
    }
    let orders = |(first, second): (Value, Value)| [(first, second), (second, first)];
    let (plain, inverted) = (b.function.as_binary(left, And)?, b.function.as_binary(right, And)?);
    let sides = [(plain, inverted), (inverted, plain)].into_iter();
    let mut cases = sides.flat_map(|(plain, inverted)| {
        orders(plain).into_iter().flat_map(move |one| orders(inverted).map(|other| (one, other)))
    });
    let ((chooser, x), (_, y)) = cases.find(|&((chooser, _), (opposite, _))| {
        is_single(opposite) && b.function.with_constant(opposite, Xor) == Some((chooser, mask(b.width(chooser))))
    })?;
    let differing = b.binary(Xor, x, y);
    let chosen = b.binary(And, differing, chooser);
    Some(b.binary(Xor, chosen, y))
}

fn compare(b: &mut Builder, predicate: Predicate, left: Value, right: Value, is_single: bool) -> Option<Value> {
    let constant = b.function.as_constant(right).filter(|_| is_single && matches!(predicate, Eq | Ne))?;
    if let Some((x, y)) = b.function.as_binary(left, Xor).or(b.function.as_binary(left, Sub)).filter(|_| constant == 0)
        && b.may(Rule::CompareOperands)
    {
        return Some(b.compare(predicate, x, y));
    }
    let (field, bits) = b.function.with_constant(left, And).filter(|_| b.may(Rule::TestBitsInPlace))?;
    if constant == bits && bits.is_power_of_two() {
        return Some(b.test(predicate.negated(), left, 0));
    }
    // Bits are tested where they stand.
    let (x, amount) = b.function.with_constant(field, LShr).filter(|&(_, amount)| amount < b.width(left).into())?;
    (constant == 0).then(|| {
        let masked = b.immediate(And, x, bits << amount);
        b.test(predicate, masked, 0)
    })
}

/// A load from a fixed place in constant data.
fn constant_load(b: &mut Builder, module: &Module, load: &Inst) -> Option<Value> {
    let Op::Address(symbol, offset) = b.function.insts[load.args[0]].op else { return None };
    let symbol = &module.symbols[symbol];
    let (Definition::Data(data), Op::Load(access)) = (&symbol.definition, &load.op) else { return None };
    if !data.constant || symbol.linkage == Linkage::Weak || symbol.section.is_some() || data.space != access.space {
        return None;
    }
    let (mut start, size) = (u32::try_from(offset).ok()?, load.width / 8);
    for piece in &data.contents {
        if start >= piece.size() {
            start -= piece.size();
            continue;
        }
        return match piece {
            _ if start + size > piece.size() || size > 16 => None,
            Piece::Zeros(_) => Some(b.constant(0, load.width)),
            Piece::Bytes(bytes) => {
                let bytes = bytes[start as usize..][..size as usize].iter().rev();
                Some(b.constant(bytes.fold(0, |high, &byte| high << 8 | u128::from(byte)), load.width))
            }
            &Piece::Address { symbol, minus: None, offset, size: 2 } if size == 2 => {
                Some(b.function.floating(Op::Address(symbol, offset), load.width))
            }
            Piece::Address { .. } => None,
        };
    }
    None
}
