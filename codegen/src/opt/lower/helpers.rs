//! Functions for the arithmetic that is not done in line, generated for the widths that a program needs.

use BinaryOp::*;
use Predicate::*;

use super::{MAX_PLAIN_BITS, count, shift};
use crate::Level;
use crate::ir::{
    Access, BinaryOp, BlockData, Call, Definition, Effects, Function, Linkage, Op, POINTER, Predicate, Space,
    Terminator, UnaryOp, Value,
};
use crate::opt::{Builder, Context};

/// Code for each byte, or each pair of bytes, grows with the square of the width. Beyond this, the operands no longer fit
/// in the registers either.
const MAX_UNROLLED_BITS: u32 = 64;

/// Which results of a signed division are wanted.
#[derive(Clone, Copy)]
pub(in crate::opt) struct Signs {
    pub(super) quotient: bool,
    pub(super) remainder: bool,
}

#[derive(Clone, Copy)]
pub(in crate::opt) enum Helper {
    /// Gives the quotient joined with the remainder, which is as wide as the divisor.
    /// A divisor narrower than the dividend has its top bit clear.
    Divide {
        dividend: u32,
        divisor: u32,
    },
    /// Gives the results that are wanted, joined.
    SignedDivide {
        width: u32,
        signs: Signs,
    },
    /// The second factor is unsigned, and may be narrower.
    Multiply {
        width: u32,
        multiplier: u32,
    },
    /// The whole product of two factors.
    Widen {
        from: u32,
        is_signed: bool,
    },
    /// By an amount of 8 bits.
    Shift(BinaryOp, u32),
    Count(UnaryOp, u32),
    /// `strlen` of a string in flash.
    FlashLength,
}

impl Helper {
    pub(in crate::opt) fn call(self, b: &mut Builder, context: &mut Context, args: &[Value]) -> Value {
        let (name, params, result) = match self {
            Self::Divide { dividend, divisor } => {
                (format!("udivmod{dividend}_{divisor}"), vec![dividend, divisor], dividend + divisor)
            }
            Self::Multiply { width, multiplier } => {
                (format!("mul{width}_{multiplier}"), vec![width, multiplier], width)
            }
            Self::SignedDivide { width, signs: Signs { quotient, remainder } } => {
                let name =
                    [(quotient, "div"), (remainder, "mod")].map(|(is_wanted, name)| if is_wanted { name } else { "" });
                (
                    format!("s{}{width}", name.concat()),
                    vec![width; 2],
                    width * (u32::from(quotient) + u32::from(remainder)),
                )
            }
            Self::Widen { from, is_signed } => {
                (format!("{}mul{from}_{}", if is_signed { "s" } else { "u" }, 2 * from), vec![from; 2], 2 * from)
            }
            Self::Shift(op, width) => (format!("{op:?}{width}").to_lowercase(), vec![width, 8], width),
            Self::FlashLength => ("strlen_flash".to_owned(), vec![POINTER], POINTER),
            Self::Count(op, width) => {
                let result = if op == UnaryOp::ReverseBits { width } else { count::counter_width(width) };
                (format!("{op:?}{width}").to_lowercase(), vec![width], result)
            }
        };
        let symbol = context.external(&format!("__avrtakt_{name}"));
        let mut all = vec![b.function.floating(Op::Address(symbol, 0), POINTER)];
        all.extend(args.iter().zip(&params).map(|(&arg, &width)| b.resize(arg, width)));
        // The fast form serves all callers once one has asked for it.
        let is_first_for_speed = context.level == Level::Speed && context.fast_helpers.insert(symbol);
        if is_first_for_speed || matches!(context.module.symbols[symbol].definition, Definition::Undefined) {
            let function = self.define(context, params, result);
            let data = &mut context.module.symbols[symbol];
            (data.linkage, data.definition) = (Linkage::Internal, Definition::Function(Box::new(function)));
        }
        b.emit(Op::Call(Call { effects: Effects::None, tail: true, ..Call::default() }), result, &all)
    }

    fn define(self, context: &mut Context, params: Vec<u32>, result: u32) -> Function {
        let mut function = Function { params: params.clone(), result, ..Function::default() };
        function.attributes.helper = true;
        // Beside the division itself, a call of its negations is as nothing.
        function.attributes.is_tight = !matches!(self, Self::SignedDivide { .. });
        let entry = function.blocks.push(BlockData::default());
        let args: Vec<Value> =
            (0..).zip(params).map(|(index, width)| function.floating(Op::Param(index), width)).collect();
        let b = &mut Builder::new(&mut function, entry);
        let value = match self {
            Self::Divide { dividend, .. } if context.level == Level::Speed && dividend <= MAX_UNROLLED_BITS => {
                divide_by_bytes(b, args[0], args[1])
            }
            Self::Divide { dividend, .. } if dividend > MAX_PLAIN_BITS => divide_after_skipping(b, args[0], args[1]),
            Self::Divide { dividend, divisor } => {
                let (steps, remainder) = (b.constant(dividend.into(), 8), b.constant(0, divisor));
                let results = division_steps(b, steps, args[0], remainder, args[1]);
                b.concat(&results)
            }
            Self::SignedDivide { signs, .. } => divide_with_signs(b, context, signs, args[0], args[1]),
            Self::Multiply { width: 64, multiplier: 64 }
                if context.prices.has_mul() && context.level != Level::Speed =>
            {
                multiply_by_halves(b, context, args[0], args[1])
            }
            Self::Widen { from: 32, is_signed: true } => widen_with_signs(b, context, args[0], args[1]),
            Self::Widen { from: 32, .. } if context.level != Level::Speed => {
                widen_by_halves(b, context, args[0], args[1])
            }
            Self::Multiply { .. } if context.prices.has_mul() => multiply_by_bytes(b, context.level, args[0], args[1]),
            Self::Multiply { multiplier: ..=16, .. } => {
                let zero = b.constant(0, result);
                add_by_bits(b, zero, args[0], args[1])
            }
            // To stop at each byte's last digit is faster, but takes a copy of the factor.
            Self::Multiply { .. } if context.level != Level::Speed => multiply_by_bits(b, args[0], args[1]),
            Self::Multiply { .. } => for_each_digit(b, args[0], args[1], add_by_bits),
            Self::Widen { from, is_signed } => {
                let [left, right] = [args[0], args[1]].map(|arg| b.convert(arg, 2 * from, is_signed));
                b.binary(Mul, left, right)
            }
            Self::Shift(op, _) => shift::by_loops(b, op, args[0], args[1]),
            Self::Count(op, _) => count::count(b, context.level, op, args[0]),
            Self::FlashLength => {
                let [end] = b.repeat(8.0, [args[0]], |b, [address]| {
                    let byte = b.emit(Op::Load(Access { space: Space::Flash(0), volatile: false }), 8, &[address]);
                    ([b.offset(address, 1)], b.test(Ne, byte, 0))
                });
                let distance = b.binary(Sub, end, args[0]);
                b.offset(distance, -1)
            }
        };
        b.function.set_terminator(b.block, Terminator::Return(Some(value)), &[]);
        function
    }
}

/// Divides the absolute values. One byte, kept across that, has the sign of each result that is wanted.
fn divide_with_signs(b: &mut Builder, context: &mut Context, signs: Signs, x: Value, d: Value) -> Value {
    let width = b.width(x);
    let (x, d, quotient_sign, remainder_sign) = if signs.quotient && signs.remainder {
        // The top bit is the quotient's sign, and the lowest the remainder's.
        let (x_is_negative, zero) = (b.test(Slt, x, 0), b.constant(0, 8));
        let [x, both] = b.when(x_is_negative, 0.5, [x, zero], |b| [b.negate(x), b.constant(0xff, 8)]);
        let d_is_negative = b.test(Slt, d, 0);
        let [d, both] = b.when(d_is_negative, 0.5, [d, both], |b| [b.negate(d), b.offset(both, 0x80)]);
        (x, d, (both, 0x80), (both, 1))
    } else {
        let [x_top, d_top] = [x, d].map(|arg| b.extract(arg, width / 8 - 1, 8));
        let differing = b.binary(Xor, x_top, d_top);
        (magnitude(b, x).1, magnitude(b, d).1, (differing, 0x80), (x_top, 0x80))
    };
    let both = Helper::Divide { dividend: width, divisor: width }.call(b, context, &[x, d]);
    let wanted = [(signs.quotient, quotient_sign, 0), (signs.remainder, remainder_sign, width / 8)];
    let signed = |(_, (byte, bit), start): (bool, (Value, u128), u32)| {
        let (result, sign) = (b.extract(both, start, width), b.immediate(And, byte, bit));
        let is_negative = b.test(Ne, sign, 0);
        negated_if(b, is_negative, result)
    };
    let results: Vec<Value> = wanted.into_iter().filter(|it| it.0).map(signed).collect();
    b.concat(&results)
}

/// Whether a value is negative, and its absolute value.
pub(super) fn magnitude(b: &mut Builder, value: Value) -> (Value, Value) {
    let is_negative = b.test(Slt, value, 0);
    (is_negative, negated_if(b, is_negative, value))
}

pub(super) fn negated_if(b: &mut Builder, condition: Value, value: Value) -> Value {
    let negated = b.negate(value);
    b.select(condition, negated, value)
}

/// Restoring division: shifts `steps` bits of the dividend into the remainder, and as many quotient bits in behind.
fn division_steps(b: &mut Builder, steps: Value, dividend: Value, remainder: Value, divisor: Value) -> [Value; 2] {
    let (low, high) = (b.width(dividend), b.width(remainder));
    b.count_down(steps, [dividend, remainder], |b, [bits, remainder]| {
        let joined = b.concat(&[bits, remainder]);
        let joined = b.immediate(Shl, joined, 1);
        let (bits, remainder) = (b.extract(joined, 0, low), b.extract(joined, low / 8, high));
        let fits = b.compare(Uge, remainder, divisor);
        b.when(fits, 0.45, [bits, remainder], |b| [with_low_bit(b, bits), b.binary(Sub, remainder, divisor)])
    })
}

/// Sets a lowest bit that is clear. Unlike `ori`, `inc` works on any register.
fn with_low_bit(b: &mut Builder, value: Value) -> Value {
    let low = b.resize(value, 8);
    let low = b.offset(low, 1);
    if b.width(value) == 8 {
        return low;
    }
    let rest = b.extract(value, 1, b.width(value) - 8);
    b.concat(&[low, rest])
}

/// One loop for each byte of the quotient that is not zero, with a remainder no wider than the bytes taken so far.
fn divide_by_bytes(b: &mut Builder, dividend: Value, divisor: Value) -> Value {
    let (bytes, divisor_width) = (b.width(dividend) / 8, b.width(divisor));
    let mut remainder = b.constant(0, 8);
    let mut parts = Vec::new();
    for taken in 1..=bytes {
        let width = divisor_width.min(8 * taken);
        let byte = b.extract(dividend, bytes - taken, 8);
        let ahead = b.concat(&[byte, remainder]);
        let common = divisor_width.max(b.width(ahead).min(8 * taken));
        let (left, right) = (b.resize(ahead, common), b.resize(divisor, common));
        let fits = b.compare(Uge, left, right);
        let skipped = [b.constant(0, 8), b.resize(ahead, width)];
        let [digit, rest] = b.when(fits, 0.6, skipped, |b| {
            let (steps, remainder, divisor) = (b.constant(8, 8), b.resize(remainder, width), b.resize(divisor, width));
            division_steps(b, steps, byte, remainder, divisor)
        });
        parts.insert(0, digit);
        remainder = rest;
    }
    parts.push(remainder);
    b.concat(&parts)
}

/// Moves whole bytes into the remainder until the divisor fits, and then single bits.
fn divide_after_skipping(b: &mut Builder, dividend: Value, divisor: Value) -> Value {
    let (width, divisor_width) = (b.width(dividend), b.width(divisor));
    let initial = [b.constant(width.into(), count::counter_width(width)), dividend, b.constant(0, divisor_width)];
    let (start, [head, test, skip, by_bits, done]) = (b.block, [(); 5].map(|()| b.new_block()));
    b.jump(head);
    b.block = head;
    let phis @ [steps, bits, remainder] =
        initial.map(|value| b.function.add_phi(head, b.width(value), &[(start, value)]));
    // Tested here and not after the move, the bytes move along one edge only.
    let has_more = b.test(Ne, steps, 0);
    b.branch(has_more, 0.9, test, done);

    b.block = test;
    let byte = b.extract(bits, width / 8 - 1, 8);
    let ahead = b.concat(&[byte, remainder]);
    // No more has been taken than the dividend has.
    let [left, right] = [ahead, divisor].map(|value| b.resize(value, width.min(divisor_width + 8)));
    let fits = b.compare(Uge, left, right);
    b.branch(fits, 0.25, by_bits, skip);

    b.block = skip;
    let next = [b.offset(steps, -8), b.immediate(Shl, bits, 8), b.resize(ahead, divisor_width)];
    phis.into_iter().zip(next).for_each(|(phi, value)| b.function.add_incoming(phi, skip, value));
    b.jump(head);

    b.block = by_bits;
    let (results, end) = (division_steps(b, steps, bits, remainder, divisor), b.block);
    b.jump(done);
    b.block = done;
    let results =
        [0, 1].map(|at| b.function.add_phi(done, b.width(results[at]), &[(head, phis[1 + at]), (end, results[at])]));
    b.concat(&results)
}

fn halves(b: &mut Builder, value: Value) -> [Value; 2] {
    let half = b.width(value) / 2;
    [0, half / 8].map(|start| b.extract(value, start, half))
}

/// A 64-bit product from three of 32-bit halves, through the helpers that most programs have anyway.
fn multiply_by_halves(b: &mut Builder, context: &mut Context, left: Value, right: Value) -> Value {
    let ([x_low, x_high], [y_low, y_high]) = (halves(b, left), halves(b, right));
    let cut = Helper::Multiply { width: 32, multiplier: 32 };
    let [one, other] = [[x_high, y_low], [x_low, y_high]].map(|factors| cut.call(b, context, &factors));
    let crossed = b.binary(Add, one, other);
    let whole = Helper::Widen { from: 32, is_signed: false }.call(b, context, &[x_low, y_low]);
    let [low, high] = halves(b, whole);
    let high = b.binary(Add, high, crossed);
    b.concat(&[low, high])
}

/// The whole product of two 32-bit factors, from four of their halves.
fn widen_by_halves(b: &mut Builder, context: &mut Context, left: Value, right: Value) -> Value {
    let ([x_low, x_high], [y_low, y_high]) = (halves(b, left), halves(b, right));
    let widen = Helper::Widen { from: 16, is_signed: false };
    let ends = [[x_low, y_low], [x_high, y_high]].map(|factors| widen.call(b, context, &factors));
    let ends = b.concat(&ends);
    let (low, mut upper) = (b.extract(ends, 0, 16), b.extract(ends, 2, 48));
    for factors in [[x_low, y_high], [x_high, y_low]] {
        let crossed = widen.call(b, context, &factors);
        let crossed = b.resize(crossed, 48);
        upper = b.binary(Add, upper, crossed);
    }
    b.concat(&[low, upper])
}

/// Taken as unsigned, a negative factor is 2^32 too large, which adds the other factor to the product's upper half.
fn widen_with_signs(b: &mut Builder, context: &mut Context, left: Value, right: Value) -> Value {
    let zero = b.constant(0, 32);
    let excess = [(left, right), (right, left)].into_iter().fold(zero, |sum, (factor, other)| {
        let is_negative = b.test(Slt, factor, 0);
        b.when(is_negative, 0.5, [sum], |b| [b.binary(Add, sum, other)])[0]
    });
    let product = Helper::Widen { from: 32, is_signed: false }.call(b, context, &[left, right]);
    let [low, high] = halves(b, product);
    let high = b.binary(Sub, high, excess);
    b.concat(&[low, high])
}

/// Long multiplication, in line or as a loop over the multiplier's bytes.
fn multiply_by_bytes(b: &mut Builder, level: Level, factor: Value, multiplier: Value) -> Value {
    let width = b.width(factor);
    if width <= if level == Level::Speed { MAX_UNROLLED_BITS } else { MAX_PLAIN_BITS } {
        let multiplier = b.resize(multiplier, width);
        return b.binary(Mul, factor, multiplier);
    }
    for_each_digit(b, factor, multiplier, |b, sum, factor, digit| {
        let digit = b.resize(digit, width);
        let product = b.binary(Mul, factor, digit);
        b.binary(Add, sum, product)
    })
}

/// Sums the products of a factor with each byte of a multiplier, until only zeros are left. `add` takes the sum, the
/// factor in its place, and the byte.
fn for_each_digit(
    b: &mut Builder,
    factor: Value,
    multiplier: Value,
    add: impl FnOnce(&mut Builder, Value, Value, Value) -> Value,
) -> Value {
    let zero = b.constant(0, b.width(factor));
    b.repeat(4.0, [zero, factor, multiplier], |b, [sum, factor, multiplier]| {
        let digit = b.resize(multiplier, 8);
        let next = [add(b, sum, factor, digit), b.immediate(Shl, factor, 8), b.immediate(LShr, multiplier, 8)];
        (next, b.test(Ne, next[2], 0))
    })[0]
}

/// One step of a product by shifts, for the multiplier's lowest bit. If the multiplier `shifts_first`, the branch takes
/// that bit from the carry; else its shift tells whether any is left.
fn multiplication_step(b: &mut Builder, [sum, factor, multiplier]: [Value; 3], shifts_first: bool) -> [Value; 3] {
    let is_odd = b.resize(multiplier, 8);
    let is_odd = b.immediate(And, is_odd, 1);
    let is_odd = b.test(Ne, is_odd, 0);
    let rest = shifts_first.then(|| b.immediate(LShr, multiplier, 1));
    let [sum] = b.when(is_odd, 0.5, [sum], |b| [b.binary(Add, sum, factor)]);
    [sum, b.immediate(Shl, factor, 1), rest.unwrap_or_else(|| b.immediate(LShr, multiplier, 1))]
}

/// Adds a product to a sum, by a step for each of the multiplier's digits.
fn add_by_bits(b: &mut Builder, sum: Value, factor: Value, multiplier: Value) -> Value {
    b.repeat(8.0, [sum, factor, multiplier], |b, values| {
        let next = multiplication_step(b, values, b.width(multiplier) > 8);
        (next, b.test(Ne, next[2], 0))
    })[0]
}

/// Eight steps for each byte of the multiplier, until only zeros are left.
fn multiply_by_bits(b: &mut Builder, factor: Value, multiplier: Value) -> Value {
    let zero = b.constant(0, b.width(factor));
    b.repeat(4.0, [zero, factor, multiplier], |b, [sum, factor, multiplier]| {
        let (digit, rest) = (b.resize(multiplier, 8), b.immediate(LShr, multiplier, 8));
        // A step is taken for each place of this byte. Among a few bytes, it pays to stop at the last one's top digit.
        let mut places = b.constant(0xff, 8);
        let mut has_more = b.test(Ne, rest, 0);
        if b.width(factor) <= MAX_PLAIN_BITS {
            let all = b.convert(has_more, 8, true);
            (places, has_more) = (b.binary(Or, all, digit), b.resize(all, 1));
        }
        let [sum, factor, ..] = b.repeat(8.0, [sum, factor, digit, places], |b, [sum, factor, digit, places]| {
            let [sum, factor, digit] = multiplication_step(b, [sum, factor, digit], true);
            let places = b.immediate(LShr, places, 1);
            ([sum, factor, digit, places], b.test(Ne, places, 0))
        });
        ([sum, factor, rest], has_more)
    })[0]
}
