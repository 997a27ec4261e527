//! The values that instructions compute with: numbers in the interpreter, expressions in the JIT.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

/// An operation on two 64-bit signed numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    /// 1 or 0.
    Equal,
    /// Takes the low bits of the first, as many as the second says, as a signed number.
    SignExtend,
}

impl Binary {
    #[inline(always)]
    pub(crate) fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Sub => a.wrapping_sub(b),
            Self::Mul => a.wrapping_mul(b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Shl => a.wrapping_shl(b as u32),
            Self::Shr => a.wrapping_shr(b as u32),
            Self::Equal => (a == b).into(),
            Self::SignExtend => a << (64 - b) >> (64 - b),
        }
    }
}

/// An engine's own kind of value.
pub(crate) trait Repr: Copy {
    fn binary(self, operation: Binary, other: Self) -> Self;
    /// A constant that can be combined with `self`.
    fn constant(self, value: i64) -> Self;
}

impl Repr for i64 {
    #[inline(always)]
    fn binary(self, operation: Binary, other: Self) -> Self {
        operation.apply(self, other)
    }

    #[inline(always)]
    fn constant(self, value: i64) -> Self {
        value
    }
}

/// A value with the usual operators, whose right side may also be a plain number.
#[derive(Clone, Copy)]
pub(crate) struct Word<R>(pub(crate) R);

macro_rules! operators {
    ($($operator:ident $method:ident $binary:ident,)*) => {$(
        impl<R: Repr> $operator for Word<R> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.binary(Binary::$binary, other.0))
            }
        }

        impl<R: Repr> $operator<i64> for Word<R> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: i64) -> Self {
                self.with(Binary::$binary, other)
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Sub, Mul mul Mul, BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor, Shl shl Shl, Shr shr Shr,);

impl<R: Repr> Word<R> {
    #[inline(always)]
    fn with(self, operation: Binary, constant: i64) -> Self {
        Self(self.0.binary(operation, self.0.constant(constant)))
    }

    /// 1 or 0.
    #[inline(always)]
    pub(crate) fn is_zero(self) -> Self {
        self.with(Binary::Equal, 0)
    }

    #[inline(always)]
    pub(crate) fn bit(self, bit: i64) -> Self {
        (self >> bit) & 1
    }

    /// The low byte as a signed number.
    #[inline(always)]
    pub(crate) fn signed(self) -> Self {
        self.with(Binary::SignExtend, 8)
    }

    /// The low two bytes as a signed number.
    #[inline(always)]
    pub(crate) fn signed16(self) -> Self {
        self.with(Binary::SignExtend, 16)
    }
}
