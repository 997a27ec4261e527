//! The results of operations on constants.

use crate::ir::{BinaryOp, CONSTANT_BITS, Function, Inst, Op, Predicate, UnaryOp, mask, signed};

/// The result, not yet cut to its width, if every argument is a constant.
pub(super) fn fold(function: &Function, inst: &Inst) -> Option<u128> {
    let width = inst.width;
    if width > CONSTANT_BITS {
        return None;
    }
    let arg = |index: usize| function.as_constant(inst.args[index]);
    let arg_width = |index: usize| function.width(inst.args[index]);
    Some(match inst.op {
        Op::Binary(op) => binary(op, arg(0)?, arg(1)?, width),
        Op::Unary(op) => unary(op, arg(0)?, width),
        Op::Compare(predicate) => compare(predicate, arg(0)?, arg(1)?, arg_width(0)).into(),
        Op::FunnelLeft => {
            let amount = (arg(2)? % u128::from(width)) as u32;
            arg(0)? << amount | arg(1)?.unbounded_shr(width - amount)
        }
        Op::ZeroExtend => arg(0)?,
        Op::SignExtend => signed(arg(0)?, arg_width(0)) as u128,
        Op::Extract(byte) => arg(0)? >> (8 * byte),
        Op::Concat => (0..inst.args.len())
            .rev()
            .try_fold(0u128, |high, index| Some(high.unbounded_shl(arg_width(index)) | arg(index)?))?,
        _ => return None,
    })
}

/// Where the result is arbitrary, it is 0.
fn binary(op: BinaryOp, a: u128, b: u128, width: u32) -> u128 {
    let (signed_a, signed_b) = (signed(a, width), signed(b, width));
    match op {
        BinaryOp::Add => a.wrapping_add(b),
        BinaryOp::Sub => a.wrapping_sub(b),
        BinaryOp::Mul => a.wrapping_mul(b),
        BinaryOp::UDiv => a.checked_div(b).unwrap_or(0),
        BinaryOp::URem => a.checked_rem(b).unwrap_or(0),
        BinaryOp::SDiv => signed_a.checked_div(signed_b).unwrap_or(0) as u128,
        BinaryOp::SRem => signed_a.checked_rem(signed_b).unwrap_or(0) as u128,
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr if b >= width.into() => 0,
        BinaryOp::Shl => a << b,
        BinaryOp::LShr => a >> b,
        BinaryOp::AShr => (signed_a >> b) as u128,
    }
}

fn unary(op: UnaryOp, a: u128, width: u32) -> u128 {
    let unused = CONSTANT_BITS - width;
    match op {
        UnaryOp::LeadingZeros => (a.leading_zeros() - unused).into(),
        UnaryOp::TrailingZeros => (a | !mask(width)).trailing_zeros().into(),
        UnaryOp::CountOnes => a.count_ones().into(),
        UnaryOp::ReverseBits => a.reverse_bits() >> unused,
    }
}

pub(super) fn compare(predicate: Predicate, a: u128, b: u128, width: u32) -> bool {
    let order = if predicate.is_signed() { signed(a, width).cmp(&signed(b, width)) } else { a.cmp(&b) };
    match predicate {
        Predicate::Eq => order.is_eq(),
        Predicate::Ne => order.is_ne(),
        Predicate::Ult | Predicate::Slt => order.is_lt(),
        Predicate::Ule | Predicate::Sle => order.is_le(),
        Predicate::Ugt | Predicate::Sgt => order.is_gt(),
        Predicate::Uge | Predicate::Sge => order.is_ge(),
    }
}
