//! Kinds of operand: their ranges, and how their values map to encoded fields.

use std::fmt;
use std::ops::RangeInclusive;

/// One of the three pointer registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Pointer {
    /// r27:r26.
    X,
    /// r29:r28.
    Y,
    /// r31:r30.
    Z,
}

impl Pointer {
    /// The number of the register that holds the low byte.
    pub const fn low(self) -> u8 {
        26 + 2 * self as u8
    }
}

/// What an access does with its pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PointerMode {
    /// `X`: nothing.
    Plain,
    /// `X+`: adds one afterwards.
    PostIncrement,
    /// `-X`: subtracts one first.
    PreDecrement,
    /// `Y+q`: reaches `q` bytes past it.
    Displaced,
}

/// What an operand's value means. Register operands hold the register's number; a pair, that of its low register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OperandKind {
    /// r0 to r31.
    Reg,
    /// r16 to r31.
    UpperReg,
    /// r16 to r23.
    MulReg,
    /// An even register and the next.
    Pair,
    /// The pair at r24, r26, r28 or r30.
    UpperPair,
    /// A constant from 0 to 255.
    Imm8,
    /// A constant from 0 to 63.
    Imm6,
    /// The round of `des`.
    Imm4,
    /// A bit's number in a byte.
    Bit,
    /// A flag's number in SREG.
    Flag,
    /// An I/O address below 32.
    Io5,
    /// An I/O address below 64.
    Io6,
    /// A branch's distance in words from the next instruction.
    Rel7,
    /// A jump's or call's distance in words from the next instruction.
    Rel12,
    /// An address in flash, in words.
    Abs22,
    /// A data address.
    Data16,
    /// A data address from 0x40 to 0xBF, on the reduced core.
    Data7,
    /// A pointer. Its value is the displacement, which is 0 unless the mode is [`PointerMode::Displaced`].
    Pointer(Pointer, PointerMode),
}

impl OperandKind {
    /// The least and greatest values. A pair must also be even.
    pub const fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Reg | Self::Io5 => 0..=31,
            Self::UpperReg => 16..=31,
            Self::MulReg => 16..=23,
            Self::Pair => 0..=30,
            Self::UpperPair => 24..=30,
            Self::Imm8 => 0..=255,
            Self::Imm6 | Self::Io6 | Self::Pointer(_, PointerMode::Displaced) => 0..=63,
            Self::Imm4 => 0..=15,
            Self::Bit | Self::Flag => 0..=7,
            Self::Rel7 => -64..=63,
            Self::Rel12 => -2048..=2047,
            Self::Abs22 => 0..=0x3f_ffff,
            Self::Data16 => 0..=0xffff,
            Self::Data7 => 0x40..=0xbf,
            Self::Pointer(..) => 0..=0,
        }
    }

    /// Whether the value can be encoded.
    pub fn accepts(self, value: i32) -> bool {
        self.range().contains(&value) && !(self.is_pair() && value % 2 != 0)
    }

    /// Whether the value names a register or a pair.
    pub const fn is_register(self) -> bool {
        matches!(self, Self::Reg | Self::UpperReg | Self::MulReg | Self::Pair | Self::UpperPair)
    }

    /// Whether the value names a pair.
    pub const fn is_pair(self) -> bool {
        matches!(self, Self::Pair | Self::UpperPair)
    }

    pub(super) fn to_field(self, value: i32) -> u32 {
        (match self {
            Self::UpperReg | Self::MulReg => value - 16,
            Self::Pair => value / 2,
            Self::UpperPair => (value - 24) / 2,
            // Address bit 6 is stored below bits 5 and 4, and bit 7 is its complement.
            Self::Data7 => (value & 0x30) << 1 | (value & 0x40) >> 2 | value & 0x0f,
            _ => value,
        }) as u32
    }

    pub(super) fn to_value(self, field: u32) -> i32 {
        let field = field as i32;
        match self {
            Self::UpperReg | Self::MulReg => field + 16,
            Self::Pair => field * 2,
            Self::UpperPair => field * 2 + 24,
            Self::Rel7 => field << 25 >> 25,
            Self::Rel12 => field << 20 >> 20,
            Self::Data7 => (!field & 0x10) << 3 | (field & 0x10) << 2 | (field & 0x60) >> 1 | field & 0x0f,
            _ => field,
        }
    }

    /// Writes a value in GNU syntax.
    pub(super) fn write(self, value: i32, f: &mut impl fmt::Write) -> fmt::Result {
        match self {
            _ if self.is_register() => write!(f, "r{value}"),
            Self::Imm8 | Self::Io5 | Self::Io6 | Self::Data7 => write!(f, "{value:#04x}"),
            Self::Data16 => write!(f, "{value:#06x}"),
            Self::Abs22 => write!(f, "{:#x}", i64::from(value) * 2),
            Self::Rel7 | Self::Rel12 => write!(f, ".{:+}", i64::from(value) * 2),
            Self::Pointer(pointer, PointerMode::Displaced) => write!(f, "{pointer:?}+{value}"),
            Self::Pointer(..) => write!(f, "{self}"),
            _ => write!(f, "{value}"),
        }
    }
}

/// Says which values are allowed, as in "expected r16 to r31".
impl fmt::Display for OperandKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.range().into_inner();
        match *self {
            Self::Pointer(pointer, PointerMode::Plain) => write!(f, "{pointer:?}"),
            Self::Pointer(pointer, PointerMode::PostIncrement) => write!(f, "{pointer:?}+"),
            Self::Pointer(pointer, PointerMode::PreDecrement) => write!(f, "-{pointer:?}"),
            Self::Pointer(pointer, PointerMode::Displaced) => write!(f, "{pointer:?}+{low} to {pointer:?}+{high}"),
            Self::Pair | Self::UpperPair => write!(f, "an even register from r{low} to r{high}"),
            Self::Reg | Self::UpperReg | Self::MulReg => write!(f, "r{low} to r{high}"),
            Self::Rel7 | Self::Rel12 => write!(f, "a distance of {low} to {high} words"),
            Self::Abs22 => write!(f, "a word address up to {high:#x}"),
            Self::Data16 | Self::Data7 => write!(f, "a data address from {low:#x} to {high:#x}"),
            Self::Io5 | Self::Io6 => write!(f, "an I/O address from {low} to {high}"),
            Self::Imm8 | Self::Imm6 | Self::Imm4 | Self::Bit | Self::Flag => write!(f, "{low} to {high}"),
        }
    }
}

/// An opcode's operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Operand {
    /// What its value means.
    pub kind: OperandKind,
    /// Whether the register, pair or pointer that it names is read.
    pub read: bool,
    /// Whether the register, pair or pointer that it names is written.
    pub written: bool,
    /// The letter of its field in the encoding.
    pub letter: char,
}
