//! What is known of one value, and how operations carry that over.

use crate::ir::{BinaryOp, CONSTANT_BITS, Predicate, mask, signed};

/// Known bits, an unsigned range and a count of sign bits, each tightened by the others.
/// Nothing is ever known of a value wider than 128 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub(crate) width: u32,
    pub(crate) zeros: u128,
    pub(crate) ones: u128,
    pub(crate) min: u128,
    pub(crate) max: u128,
    pub(crate) sign_bits: u32,
}

fn bit_length(value: u128) -> u32 {
    CONSTANT_BITS - value.leading_zeros()
}

impl Fact {
    pub(crate) fn unknown(width: u32) -> Self {
        Self { width, zeros: 0, ones: 0, min: 0, max: mask(width), sign_bits: 1 }
    }

    pub(crate) fn constant(value: u128, width: u32) -> Self {
        let all = mask(width);
        if width == 0 || width > CONSTANT_BITS || value > all {
            return Self::unknown(width);
        }
        let sign_bits = width - bit_length(value).min(bit_length(all & !value));
        Self { width, zeros: all & !value, ones: value, min: value, max: value, sign_bits }
    }

    pub(crate) fn range(min: u128, max: u128, width: u32) -> Self {
        Self { min, max, ..Self::unknown(width) }.tightened()
    }

    pub(crate) fn bits(zeros: u128, ones: u128, width: u32) -> Self {
        Self { zeros: zeros & mask(width), ones: ones & mask(width), ..Self::unknown(width) }.tightened()
    }

    fn with_sign_bits(self, sign_bits: u32) -> Self {
        Self { sign_bits: sign_bits.clamp(self.sign_bits, self.width), ..self }.tightened()
    }

    /// A contradiction arises only in code that never runs, where any fact will do.
    fn tightened(mut self) -> Self {
        let (width, all) = (self.width, mask(self.width));
        let says_nothing = self.zeros | self.ones | self.min == 0 && self.max == all && self.sign_bits == 1;
        if says_nothing || width == 0 || width > CONSTANT_BITS {
            return Self::unknown(width);
        }
        let signs = all & !mask(width - self.sign_bits);
        if self.zeros & signs != 0 || self.max < signs {
            self.zeros |= signs;
        } else if self.ones & signs != 0 || self.min > all & !signs {
            self.ones |= signs;
        }
        (self.min, self.max) = (self.min.max(self.ones), self.max.min(all & !self.zeros));
        let shared = all & !mask(bit_length(self.min ^ self.max));
        self.zeros |= shared & !self.min;
        self.ones |= shared & self.min;
        if self.min > self.max || self.zeros & self.ones != 0 {
            return Self::unknown(width);
        }
        let leading = |bits: u128| width - bit_length(all & !bits);
        self.sign_bits = self.sign_bits.max(leading(self.zeros)).max(leading(self.ones));
        self
    }

    pub(crate) fn as_constant(self) -> Option<u128> {
        (self.min == self.max && self.width > 0).then_some(self.min)
    }

    /// The bits that hold it as an unsigned number.
    pub(crate) fn unsigned_bits(self) -> u32 {
        if self.width > CONSTANT_BITS { self.width } else { bit_length(self.max) }
    }

    /// The bits that hold it as a signed number.
    pub(crate) fn signed_bits(self) -> u32 {
        self.width + 1 - self.sign_bits
    }

    pub(crate) fn is_non_negative(self) -> bool {
        self.unsigned_bits() < self.width
    }

    pub(crate) fn signed_range(self) -> (i128, i128) {
        let (min, max) = (signed(self.min, self.width), signed(self.max, self.width));
        let limit = mask(self.signed_bits() - 1) as i128;
        if min <= max { (min, max) } else { (!limit, limit) }
    }

    /// What holds of a value that is one or the other.
    pub(super) fn either(self, other: Self) -> Self {
        Self {
            width: self.width,
            zeros: self.zeros & other.zeros,
            ones: self.ones & other.ones,
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            sign_bits: self.sign_bits.min(other.sign_bits),
        }
    }

    /// What holds of a value of which both hold.
    pub(super) fn both(self, other: Self) -> Self {
        let (zeros, ones) = (self.zeros | other.zeros, self.ones | other.ones);
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        Self { zeros, ones, min, max, ..self }.with_sign_bits(other.sign_bits)
    }

    /// Forgets the bounds that moved since `old`, so that a loop's analysis ends.
    pub(super) fn widened(self, old: Self) -> Self {
        let low = mask((self.zeros | self.ones).trailing_ones());
        let min = if self.min < old.min { 0 } else { self.min };
        let max = if self.max > old.max { mask(self.width) } else { self.max };
        if (min, max) == (self.min, self.max) {
            return self;
        }
        Self { min, max, ..Self::bits(self.zeros & low, self.ones & low, self.width) }.tightened()
    }

    fn not(self) -> Self {
        let all = mask(self.width);
        Self { zeros: self.ones, ones: self.zeros, min: all - self.max, max: all - self.min, ..self }
    }

    fn add(self, other: Self, carry: bool) -> Self {
        let all = mask(self.width);
        let sum = |a: u128, b: u128| a.wrapping_add(b).wrapping_add(carry.into());
        let (most, least) = (sum(!self.zeros, !other.zeros), sum(self.ones, other.ones));
        let known_carries = !(most ^ self.zeros ^ other.zeros) | least ^ self.ones ^ other.ones;
        let known = (self.zeros | self.ones) & (other.zeros | other.ones) & known_carries;
        let mut result = Self::bits(!most & known, least & known, self.width);
        let (min, max) = (sum(self.min, other.min), sum(self.max, other.max));
        if self.width < CONSTANT_BITS && (min > all) == (max > all) {
            (result.min, result.max) = (min & all, max & all);
        }
        result.with_sign_bits(self.sign_bits.min(other.sign_bits) - 1)
    }

    fn multiply(self, other: Self) -> Self {
        let low_zeros = mask(self.zeros.trailing_ones() + other.zeros.trailing_ones());
        let mut result = Self::bits(low_zeros, 0, self.width);
        if let Some(max) = self.max.checked_mul(other.max).filter(|&max| max <= mask(self.width)) {
            (result.min, result.max) = (self.min * other.min, max);
        }
        result.with_sign_bits((self.width + 1).saturating_sub(self.signed_bits() + other.signed_bits()))
    }

    pub(super) fn shift(self, op: BinaryOp, amount: u32) -> Self {
        let width = self.width;
        match op {
            BinaryOp::Shl => {
                let bits = Self::bits(self.zeros << amount | mask(amount), self.ones << amount, width);
                let fits = self.unsigned_bits() + amount <= width;
                let result =
                    if fits { Self { min: self.min << amount, max: self.max << amount, ..bits } } else { bits };
                result.with_sign_bits(self.sign_bits.saturating_sub(amount))
            }
            BinaryOp::AShr if !self.is_non_negative() => {
                let shifted = |bits: u128| (signed(bits, width) >> amount) as u128;
                Self::bits(shifted(self.zeros), shifted(self.ones), width).with_sign_bits(self.sign_bits + amount)
            }
            _ => {
                let range = Self::range(self.min >> amount, self.max >> amount, width);
                Self::bits(self.zeros >> amount, self.ones >> amount, width).both(range)
            }
        }
    }

    pub(crate) fn binary(self, op: BinaryOp, other: Self) -> Self {
        use BinaryOp::*;
        let width = self.width;
        let (unknown, sign_bits) = (Self::unknown(width), self.sign_bits.min(other.sign_bits));
        let unsigned = self.is_non_negative() && other.is_non_negative();
        match op {
            Add => self.add(other, false),
            Sub => self.add(other.not(), true),
            Mul => self.multiply(other),
            And => {
                let bits = Self::bits(self.zeros | other.zeros, self.ones & other.ones, width);
                Self { max: self.max.min(other.max), ..bits }.with_sign_bits(sign_bits)
            }
            Or => self.not().binary(And, other.not()).not(),
            Xor => {
                let known = (self.zeros | self.ones) & (other.zeros | other.ones);
                let ones = self.ones ^ other.ones;
                Self::bits(known & !ones, known & ones, width).with_sign_bits(sign_bits)
            }
            Shl | LShr | AShr => match other.as_constant() {
                Some(amount) if amount < width.into() => self.shift(op, amount as u32),
                Some(_) => unknown,
                None if op == Shl && other.max < width.into() => {
                    let most = self.shift(Shl, other.max as u32);
                    let fits = self.unsigned_bits() + other.max as u32 <= width;
                    if fits { Self::range(self.min, most.max, width) } else { unknown }
                }
                None if op == Shl => unknown,
                None if op == LShr || self.is_non_negative() => Self::range(0, self.max, width),
                None => unknown.with_sign_bits(self.sign_bits),
            },
            SDiv if !unsigned => unknown.with_sign_bits(self.sign_bits - 1),
            SRem if !unsigned => unknown.with_sign_bits(self.sign_bits.max(other.sign_bits)),
            UDiv | SDiv => Self::range(self.min / other.max.max(1), self.max / other.min.max(1), width),
            URem | SRem => Self::range(0, self.max.min(other.max.saturating_sub(1)), width),
        }
    }

    /// Truncates or extends.
    pub(super) fn convert(self, width: u32, is_signed: bool) -> Self {
        if width <= self.width {
            let mut result = Self::bits(self.zeros, self.ones, width);
            if self.min.unbounded_shr(width) == self.max.unbounded_shr(width) {
                (result.min, result.max) = (self.min & mask(width), self.max & mask(width));
            }
            result.with_sign_bits(self.sign_bits.saturating_sub(self.width - width))
        } else if is_signed && !self.is_non_negative() {
            Self { min: self.min, ..Self::bits(self.zeros, self.ones, width) }
                .with_sign_bits(self.sign_bits + width - self.width)
        } else {
            Self { width, sign_bits: 1, ..self }.tightened()
        }
    }

    /// The comparison's outcome, if it is always the same.
    pub(crate) fn compare(self, predicate: Predicate, other: Self) -> Option<bool> {
        use Predicate::*;
        let decide = |always: bool, never: bool| (always != never).then_some(always);
        match predicate {
            _ if self.width > CONSTANT_BITS => None,
            Eq => decide(
                self.as_constant().is_some() && self.as_constant() == other.as_constant(),
                self.max < other.min || other.max < self.min || self.zeros & other.ones | self.ones & other.zeros != 0,
            ),
            Ult => decide(self.max < other.min, self.min >= other.max),
            Slt => {
                let (this, that) = (self.signed_range(), other.signed_range());
                decide(this.1 < that.0, this.0 >= that.1)
            }
            Ugt | Sgt => other.compare(predicate.swapped(), self),
            Ne | Uge | Sge | Ule | Sle => self.compare(predicate.negated(), other).map(|outcome| !outcome),
        }
    }

    /// What holds once it is known to stand in this relation to `other`.
    pub(super) fn given(self, predicate: Predicate, other: Self) -> Self {
        use Predicate::*;
        let (width, all) = (self.width, mask(self.width));
        if width > CONSTANT_BITS {
            return self;
        }
        let (min, max) = match predicate {
            Eq => return self.both(other),
            Ne if other.as_constant() == Some(self.min) => (self.min.saturating_add(1), all),
            Ne if other.as_constant() == Some(self.max) => (0, self.max.saturating_sub(1)),
            Ne => return self,
            Ult => (0, other.max.saturating_sub(1)),
            Ule => (0, other.max),
            Ugt => (other.min.saturating_add(1), all),
            Uge => (other.min, all),
            Slt | Sle | Sgt | Sge => {
                let ((mut low, mut high), bound) = (self.signed_range(), other.signed_range());
                let strict = matches!(predicate, Slt | Sgt).into();
                if matches!(predicate, Slt | Sle) {
                    high = high.min(bound.1.saturating_sub(strict));
                } else {
                    low = low.max(bound.0.saturating_add(strict));
                }
                if low < 0 && high >= 0 {
                    return self.with_sign_bits(width - bit_length((!low).max(high) as u128));
                }
                (low as u128 & all, high as u128 & all)
            }
        };
        Self { min: min.max(self.min), max: max.min(self.max), ..self }.tightened()
    }
}
