//! Comparisons: as flags for a branch, or as a byte that holds the answer.

use avrtakt_hw_models::{Flags, Opcode};
use smallvec::SmallVec;

use super::terms::Subject;
use super::window::Window;
use super::{Bytes, Selector};
use crate::ir::{self, BinaryOp, Predicate, Value};
use crate::machine_ssa::{Byte, Op, Test};
use crate::rules::term::Head;

/// A comparison cut down to the bytes that decide it.
enum Reduced {
    Known(bool),
    Bit { byte: Byte, bit: u8, set: bool },
    Equal { left: Bytes, right: Bytes, holds: bool },
    Less { left: Bytes, right: Bytes, signed: bool, holds: bool },
}

/// How a branch is decided.
pub(super) enum Decision {
    Known(bool),
    Test(Test, Option<Byte>),
}

impl Selector<'_> {
    /// Emits what a branch on a one-bit value needs.
    pub(super) fn decide(&mut self, condition: Value) -> Decision {
        let flag = |flag, set| Decision::Test(Test::Flag { flag, set }, None);
        match self.reduce_condition(condition) {
            Reduced::Known(holds) => Decision::Known(holds),
            Reduced::Bit { byte, bit, set } => match byte.defined().as_value() {
                Some(value) => Decision::Known((value >> bit & 1 == 1) == set),
                None if self.flags.carry == Some((byte, bit)) => flag(Flags::C, set),
                None if bit == 7 && self.flags.zero.last() == Some(&byte) => flag(Flags::N, set),
                None => Decision::Test(Test::Bit { bit, set }, Some(byte)),
            },
            Reduced::Equal { left, right, holds } => {
                self.test_equality(&left, &right);
                flag(Flags::Z, holds)
            }
            Reduced::Less { left, right, signed, holds } => {
                self.compare(&left, &right);
                flag(if signed { Flags::S } else { Flags::C }, holds)
            }
        }
    }

    fn test_equality(&mut self, left: &[Byte], right: &[Byte]) {
        if self.says_equal(left, right) {
            return;
        }
        let windows = [left, right].map(Window::of);
        let operands = windows.each_ref().map(Subject::Bytes);
        let subject = Subject::Operation(Head::Compare(Predicate::Eq), &operands);
        self.choose_with_terms(&[subject], (1, 0xff), &|s| Some(s.compare_for_equality(left, right)));
    }

    /// Whether the zero flag has the answer already.
    fn says_equal(&self, left: &[Byte], right: &[Byte]) -> bool {
        right.iter().all(|&byte| byte == Byte::ZERO) && self.flags.zero[..] == *left
    }

    /// Leaves the answer in the zero flag, and gives no bytes.
    pub(super) fn compare_for_equality(&mut self, left: &[Byte], right: &[Byte]) -> Bytes {
        if !self.says_equal(left, right) {
            // Only the first comparison can take an immediate.
            let mut pairs: SmallVec<[(Byte, Byte); 4]> = left.iter().copied().zip(right.iter().copied()).collect();
            if let Some(first) = right.iter().position(|&byte| byte.is_imm() && byte != Byte::ZERO) {
                pairs.swap(0, first);
            }
            let (left, right): (Bytes, Bytes) = pairs.into_iter().unzip();
            self.compare(&left, &right);
        }
        self.flags.wanted = Flags::Z;
        Bytes::new()
    }

    pub(super) fn compare(&mut self, left: &[Byte], right: &[Byte]) {
        for (index, (&a, &b)) in left.iter().zip(right).enumerate() {
            self.emit(Op::Compare(if index == 0 { Opcode::Cp } else { Opcode::Cpc }), 0, &[a, b]);
        }
    }

    /// A comparison's answer as 0 or 1.
    pub(super) fn select_boolean(&mut self, comparison: Value) -> Byte {
        match self.compare_into_carry(comparison) {
            Err(holds) => Byte::value(u8::from(holds)),
            Ok(true) => self.alu(Opcode::Adc, &[Byte::ZERO, Byte::ZERO]),
            Ok(false) => {
                let mask = self.emit(Op::CarryMask, 1, &[]);
                self.alu(Opcode::Inc, &mask)
            }
        }
    }

    /// A comparison's answer as 0 or all ones.
    pub(super) fn select_mask(&mut self, comparison: Value) -> Byte {
        match self.compare_into_carry(comparison) {
            Err(holds) => Byte::value(if holds { 0xff } else { 0 }),
            Ok(true) => self.emit(Op::CarryMask, 1, &[])[0],
            Ok(false) => self.alu(Opcode::Adc, &[Byte::value(0xff), Byte::ZERO]),
        }
    }

    /// Gives the carry at which the comparison holds, or as an error its answer if that is known.
    pub(super) fn compare_into_carry(&mut self, comparison: Value) -> Result<bool, bool> {
        match self.reduce(comparison) {
            Reduced::Known(holds) => Err(holds),
            Reduced::Bit { byte, bit, set } => {
                let mask = Byte::value(1 << bit);
                let byte = if bit == 7 { byte } else { self.and_byte(byte, mask) };
                self.compare(&[byte], &[mask]);
                Ok(!set)
            }
            Reduced::Equal { left, right, holds } => {
                let difference = self.subtract(&left, &right);
                let mut limit: Bytes = difference.iter().map(|_| Byte::ZERO).collect();
                if holds {
                    limit[0] = Byte::value(1);
                    self.compare(&difference, &limit);
                } else {
                    self.compare(&limit, &difference);
                }
                Ok(true)
            }
            Reduced::Less { mut left, mut right, signed, holds } => {
                for top in [left.last_mut(), right.last_mut()].into_iter().flatten().filter(|_| signed) {
                    *top = match top.as_value() {
                        Some(value) => Byte::value(value ^ 0x80),
                        None => self.alu(Opcode::Sub, &[*top, Byte::value(0x80)]),
                    };
                }
                self.compare(&left, &right);
                Ok(holds)
            }
        }
    }

    fn reduce_condition(&mut self, condition: Value) -> Reduced {
        let inst = &self.function.insts[condition];
        match inst.op {
            ir::Op::Compare(_) if self.homes[condition] == Some(self.block) => self.reduce(condition),
            ir::Op::Extract(offset) if self.homes[condition] == Some(self.block) => {
                self.bit_of(inst.args[0], 8 * offset, true)
            }
            _ => self.bit_of(condition, 0, true),
        }
    }

    /// Tests a bit at its origin, looking through the masks and shifts that only carry it.
    fn bit_of(&mut self, mut value: Value, mut bit: u32, set: bool) -> Reduced {
        while self.homes[value] == Some(self.block) && self.settled(value, bit as usize / 8).is_none() {
            let inst = &self.function.insts[value];
            let constant = inst.args.get(1).and_then(|&arg| self.function.as_constant(arg));
            match (&inst.op, constant) {
                (ir::Op::Binary(BinaryOp::And), Some(mask)) if mask >> bit & 1 == 1 => {}
                (ir::Op::Binary(BinaryOp::LShr | BinaryOp::AShr), Some(amount))
                    if self.is_foldable(value) && amount < u128::from(inst.width - bit) =>
                {
                    bit += amount as u32;
                }
                (ir::Op::Extract(offset), _) => bit += 8 * offset,
                _ => break,
            }
            value = inst.args[0];
        }
        Reduced::Bit { byte: self.read_range(value, bit as usize / 8, 1)[0], bit: bit as u8 % 8, set }
    }

    fn reduce(&mut self, comparison: Value) -> Reduced {
        let inst = &self.function.insts[comparison];
        let ir::Op::Compare(mut predicate) = inst.op else { return self.bit_of(comparison, 0, true) };
        let (mut x, mut y) = (inst.args[0], inst.args[1]);
        if self.as_address(x).is_some() {
            (x, y, predicate) = (y, x, predicate.swapped());
        }
        let width = self.function.width(x);
        if width == 1 && predicate.is_signed() {
            // As a signed number, true is -1.
            predicate = predicate.swapped().unsigned();
        }
        if let Some(constant) = self.function.as_constant(y) {
            let possible = !self.bits.known(x).zeros & ir::mask(width);
            match predicate {
                Predicate::Eq | Predicate::Ne if possible.is_power_of_two() && constant & !possible == 0 => {
                    return self.bit_of(x, possible.trailing_zeros(), (constant == 0) == (predicate == Predicate::Ne));
                }
                Predicate::Slt | Predicate::Sge if constant == 0 => {
                    return self.bit_of(x, width - 1, predicate == Predicate::Slt);
                }
                Predicate::Sle | Predicate::Sgt if constant == ir::mask(width) => {
                    return self.bit_of(x, width - 1, predicate == Predicate::Sle);
                }
                _ => {}
            }
        }

        let sign_bits = self.bits.sign_bits(x).min(self.bits.sign_bits(y));
        let count = (width + 1 - sign_bits).div_ceil(8) as usize;
        let mut read = |value| self.read_range(value, 0, count).iter().map(|byte| byte.defined()).collect::<Bytes>();
        let (mut left, mut right) = (read(x), read(y));
        if matches!(predicate, Predicate::Eq | Predicate::Ne) {
            let holds = predicate == Predicate::Eq;
            let (left, right): (Bytes, Bytes) = left.into_iter().zip(right).filter(|(a, b)| a != b).unzip();
            return if left.is_empty() { Reduced::Known(holds) } else { Reduced::Equal { left, right, holds } };
        }

        let mut signed = predicate.is_signed();
        let mut holds = matches!(predicate.unsigned(), Predicate::Ult | Predicate::Ule);
        while left.last().is_some_and(|top| Some(top) == right.last()) {
            (_, _, signed) = (left.pop(), right.pop(), false);
        }
        if matches!(predicate.unsigned(), Predicate::Ule | Predicate::Ugt) {
            // The flags answer only "less": x <= y is x < y + 1, or else not y < x.
            match successor(&right, signed) {
                Some(next) => right = next,
                None => (left, right, holds) = (right, left, !holds),
            }
        }
        let undecisive =
            right.iter().take(right.len().saturating_sub(1)).take_while(|&&byte| byte == Byte::ZERO).count();
        let (left, right): (Bytes, Bytes) = (left[undecisive..].into(), right[undecisive..].into());
        if left.is_empty() { Reduced::Known(!holds) } else { Reduced::Less { left, right, signed, holds } }
    }
}

/// A constant plus one, unless that overflows.
fn successor(bytes: &[Byte], signed: bool) -> Option<Bytes> {
    let mut values: SmallVec<[u8; 8]> = bytes.iter().map(|byte| byte.as_value()).collect::<Option<_>>()?;
    let lowest = values.iter().position(|&value| value != 0xff);
    match lowest {
        None if !signed || values.is_empty() => return None,
        Some(index) if signed && index + 1 == values.len() && values[index] == 0x7f => return None,
        _ => {}
    }
    let changed = lowest.map_or(values.len(), |index| index + 1);
    values[..changed].iter_mut().for_each(|value| *value = value.wrapping_add(1));
    Some(values.into_iter().map(Byte::value).collect())
}
