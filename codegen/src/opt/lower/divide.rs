//! Division and remainder, at the least width that the operands allow.

use BinaryOp::*;

use super::MAX_PLAIN_BITS;
use super::helpers::{Helper, Signs, magnitude, negated_if};
use crate::Level;
use crate::analysis::{Fact, Operand};
use crate::ir::{BinaryOp, Function, Op, Predicate, Value, mask, whole_bytes};
use crate::opt::estimates::Estimates;
use crate::opt::{Builder, Context};

/// A reciprocal of 32 bits is exact by 64 places, and the next whole byte may be cheaper to take.
const MAX_RECIPROCAL_SHIFT: u32 = 72;

/// Up to this width a signed product is smaller and faster than an unsigned one between two negations.
const MAX_SIGNED_RECIPROCAL_BITS: u32 = 16;

/// One of the program's divisions, as far as the choice of helpers goes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::opt) struct Division {
    op: BinaryOp,
    width: u32,
    /// Enough for the divisor, with a clear bit on top.
    divisor_bits: u32,
}

impl Division {
    /// Those that are more than shifts.
    pub(super) fn all_in(function: &Function) -> impl Iterator<Item = Self> {
        function.placed().filter_map(|inst| {
            let Op::Binary(op @ (UDiv | SDiv | URem | SRem)) = inst.op else { return None };
            let divisor = &function.insts[inst.args[1]];
            let divisor_bits = match divisor.op {
                Op::Const(constant) if constant.is_power_of_two() => return None,
                _ if matches!(op, SDiv | SRem) => inst.width,
                Op::Const(constant) => constant.max(1).ilog2() + 2,
                Op::ZeroExtend => function.width(divisor.args[0]) + 1,
                _ => inst.width,
            };
            Some(Self { op, width: inst.width, divisor_bits })
        })
    }
}

/// The quotient and the remainder. Whichever is not needed dies later.
pub(super) fn divide(
    b: &mut Builder,
    context: &mut Context,
    signs: Option<Signs>,
    x: Operand,
    d: Operand,
) -> [Value; 2] {
    let width = b.width(x.0);
    let Some(signs) = signs.filter(|_| !(x.1.is_non_negative() && d.1.is_non_negative())) else {
        return unsigned(b, context, x, d).map(|result| b.resize(result, width));
    };
    if let Some(divisor) = d.1.as_constant().filter(|divisor| divisor.is_power_of_two() && d.1.is_non_negative()) {
        let (is_negative, raised) = (b.test(Predicate::Slt, x.0, 0), b.offset(x.0, divisor as i128 - 1));
        let biased = b.select(is_negative, raised, x.0);
        let multiple = b.immediate(And, biased, divisor.wrapping_neg());
        return [b.immediate(AShr, biased, divisor.ilog2().into()), b.binary(Sub, x.0, multiple)];
    }
    if let Some(results) = signed_by_constant(b, context, x, d.1) {
        return results;
    }
    // The quotient of the lowest number by -1 needs one bit more than either.
    let narrow = shared_width(context, whole_bytes((x.1.signed_bits() + 1).max(d.1.signed_bits())).min(width));
    // So few signs take less code in line than the moves for a call.
    let is_cheap = narrow == 8 || d.1.as_constant().is_some() && narrow <= 16;
    if context.level != Level::Speed && !is_cheap && narrow <= width.min(64) {
        // One helper serves a program that wants quotients in one place and remainders in another.
        let has = |op| context.divisions.iter().flatten().any(|it| (it.op, it.width) == (op, width));
        let signs = Signs { quotient: signs.quotient || has(SDiv), remainder: signs.remainder || has(SRem) };
        let results = Helper::SignedDivide { width: narrow, signs }.call(b, context, &[x.0, d.0]);
        return [0, b.width(results) - narrow].map(|start| {
            let result = b.extract(results, start / 8, narrow);
            b.convert(result, width, true)
        });
    }
    let ((x_is_negative, x), (d_is_negative, d)) = (narrow_magnitude(b, x), narrow_magnitude(b, d));
    let [quotient, remainder] = unsigned(b, context, x, d).map(|result| b.resize(result, width));
    let signs_differ = b.binary(Xor, x_is_negative, d_is_negative);
    [negated_if(b, signs_differ, quotient), negated_if(b, x_is_negative, remainder)]
}

/// Few widths mean few helpers, so they are powers of two. Three bytes have their own unless one for four may be there.
fn shared_width(context: &Context, width: u32) -> u32 {
    let has_wider = context.divisions.iter().flatten().any(|other| other.width > width);
    if width == 24 && !has_wider { width } else { width.next_power_of_two() }
}

/// Whether a value is negative, and its absolute value in as few bytes as hold it.
fn narrow_magnitude(b: &mut Builder, (value, fact): Operand) -> (Value, Operand) {
    if fact.is_non_negative() {
        return (b.constant(0, 1), (value, fact));
    }
    let width = whole_bytes(fact.signed_bits());
    let value = b.resize(value, width);
    let (is_negative, absolute) = magnitude(b, value);
    let fact = match b.function.as_constant(absolute) {
        Some(constant) => Fact::constant(constant, width),
        None => Fact::range(0, mask(fact.signed_bits() - 1).saturating_add(1), width),
    };
    (is_negative, (absolute, fact))
}

/// The results may have any width that holds them.
fn unsigned(b: &mut Builder, context: &mut Context, (x, x_fact): Operand, (d, d_fact): Operand) -> [Value; 2] {
    let mut width = whole_bytes(x_fact.unsigned_bits().max(d_fact.unsigned_bits()));
    if let Some(divisor) = d_fact.as_constant().filter(|&divisor| divisor > 0 && width <= 128) {
        let x = b.resize(x, width);
        if let Some(quotient) = by_constant(b, context, x, x_fact.max, divisor) {
            let narrow = whole_bytes(Fact::constant(divisor - 1, width).unsigned_bits());
            let (x, low) = (b.resize(x, narrow), b.resize(quotient, narrow));
            let multiple = b.immediate(Mul, low, divisor);
            return [quotient, b.binary(Sub, x, multiple)];
        }
    }
    let mut divisor = whole_bytes(d_fact.unsigned_bits() + 1);
    if context.level != Level::Speed {
        // One helper serves all the divisions that may come to this width.
        let others = context.divisions.iter().flatten().filter(|other| other.width.next_power_of_two() >= width);
        divisor = others.map(|other| whole_bytes(other.divisor_bits)).fold(divisor, u32::max);
    }
    // For speed, each byte of a wide division costs too much to be added.
    if width <= MAX_PLAIN_BITS || width <= 128 && context.level != Level::Speed {
        width = shared_width(context, width);
        divisor = divisor.next_power_of_two();
    }
    let divisor = divisor.min(width);
    let results = Helper::Divide { dividend: width, divisor }.call(b, context, &[x, d]);
    [b.extract(results, 0, width), b.extract(results, width / 8, divisor)]
}

/// The quotient of an `x` of at most `max`, if there is a cheaper way to it than a call.
fn by_constant(b: &mut Builder, context: &Context, x: Value, max: u128, divisor: u128) -> Option<Value> {
    let width = b.width(x);
    if divisor.is_power_of_two() {
        return Some(b.immediate(LShr, x, divisor.ilog2().into()));
    }
    if max / divisor <= 1 {
        let fits = b.test(Predicate::Uge, x, divisor);
        return Some(b.resize(fits, width));
    }
    let reciprocal = worthwhile_reciprocal(context, width, max, divisor, false)?;
    let quotient = reciprocal.apply(b, x);
    Some(b.resize(quotient, width))
}

/// The quotient and the remainder of a narrow signed number by a positive constant, if a product is cheaper than a call.
fn signed_by_constant(b: &mut Builder, context: &Context, (x, fact): Operand, divisor: Fact) -> Option<[Value; 2]> {
    let (width, bits) = (b.width(x), fact.signed_bits());
    let constant = divisor.as_constant().filter(|&it| it > 0 && divisor.is_non_negative())?;
    (bits <= MAX_SIGNED_RECIPROCAL_BITS && constant < 1 << (bits - 1) && context.prices.has_signed_mul())
        .then_some(())?;
    let reciprocal = worthwhile_reciprocal(context, whole_bytes(bits), 1 << (bits - 1), constant, true)?;
    let x = b.resize(x, whole_bytes(bits));
    let floor = reciprocal.apply(b, x);
    let floor = b.convert(floor, b.width(x), true);
    // The reciprocal is a little too large, so even a multiple of the divisor comes out one too low if it is negative.
    let is_negative = b.test(Predicate::Slt, x, 0);
    let correction = b.resize(is_negative, b.width(x));
    let quotient = b.binary(Add, floor, correction);
    let [x, low] = [x, quotient].map(|value| b.resize(value, whole_bytes(divisor.signed_bits())));
    let multiple = b.immediate(Mul, low, constant);
    Some([quotient, b.binary(Sub, x, multiple)].map(|result| b.convert(result, width, true)))
}

/// `max` is the largest absolute value of the dividend.
fn worthwhile_reciprocal(
    context: &Context,
    width: u32,
    max: u128,
    divisor: u128,
    is_signed: bool,
) -> Option<Reciprocal> {
    let prices = &context.prices;
    let (price, reciprocal) =
        Reciprocal::cheapest(prices, max, divisor, is_signed).filter(|_| context.level != Level::Plain)?;
    let bytes = (width / 8) as f32;
    // The call loads the divisor and moves a result. Its loop shifts, compares and counts for each bit of the quotient.
    let call = prices.by_level(prices.calling()) + prices.alu() * (2.0 * bytes + 2.0);
    let step = prices.alu() * (2.0 * bytes + 2.0) + 2.0 * prices.by_level(prices.branching());
    let steps = if context.level == Level::Speed { whole_bytes((max / divisor).ilog2() + 1) } else { 0 };
    // A signed one has its operand and its result negated besides.
    let negations = if is_signed { prices.alu() * 2.0 * (2.0 * bytes + 1.0) } else { 0.0 };
    (price <= call + negations + step * steps as f32).then_some(reciprocal)
}

/// `((x >> before) * factor + addend) >> after`, in `width` bits.
struct Reciprocal {
    before: u32,
    factor: u128,
    addend: u128,
    after: u32,
    width: u32,
    is_signed: bool,
}

impl Reciprocal {
    fn apply(&self, b: &mut Builder, x: Value) -> Value {
        let x = b.immediate(LShr, x, self.before.into());
        let x = b.convert(x, self.width, self.is_signed);
        let product = b.immediate(Mul, x, self.factor);
        let product = b.immediate(Add, product, self.addend);
        let high = b.extract(product, self.after / 8, self.width - self.after / 8 * 8);
        b.immediate(if self.is_signed { AShr } else { LShr }, high, (self.after % 8).into())
    }

    fn cheapest(prices: &Estimates, max: u128, divisor: u128, is_signed: bool) -> Option<(f32, Self)> {
        let bytes = |value: u128| value.max(1).ilog2() / 8 + 1;
        // The products of wider numbers fit neither the registers nor the arithmetic here.
        if bytes(max) > 4 {
            return None;
        }
        let mut best: Option<(f32, Self)> = None;
        for before in 0..=if is_signed { 0 } else { divisor.trailing_zeros() } {
            let (limit, divisor) = (max >> before, divisor >> before);
            for after in divisor.ilog2() + 1..=MAX_RECIPROCAL_SHIFT {
                // Rounded up, the reciprocal's excess must never reach the next integer; rounded down, x + 1 makes up for it.
                let (below, shortfall) = ((1 << after) / divisor, (1 << after) % divisor);
                let up = ((divisor - shortfall) * limit < 1 << after).then_some((below + 1, 0));
                let down = (shortfall * (limit + 1) <= 1 << after && !is_signed).then_some((below, below));
                for (factor, addend) in up.into_iter().chain(down) {
                    let size = bytes((limit * factor + addend) << u8::from(is_signed));
                    let price = prices.shift(bytes(max), before)
                        + prices.multiply(bytes(limit), bytes(factor), size)?
                        + prices.alu() * (bytes(factor) + if addend > 0 { size } else { 0 }) as f32
                        + prices.shift(size, after);
                    if best.as_ref().is_none_or(|best| price < best.0) {
                        best = Some((price, Self { before, factor, addend, after, width: 8 * size, is_signed }));
                    }
                }
            }
        }
        best
    }
}
