//! Addition and subtraction, as chains of bytes linked by the carry.

use avrtakt_hw_models::Opcode;

use super::terms::Subject;
use super::window::Window;
use super::{Bytes, Selector};
use crate::ir::{self, BinaryOp, Value};
use crate::machine_ssa::{Byte, Op};

impl Selector<'_> {
    pub(super) fn select_add(&mut self, value: Value) -> Bytes {
        let (mut left, mut right) = (self.function.insts[value].args[0], self.function.insts[value].args[1]);
        if self.as_address(left).is_some() {
            (left, right) = (right, left);
        }
        let count = self.needed(value);
        let operands = [left, right].map(Subject::Value);
        self.choose_binary(BinaryOp::Add, operands, count, &|s| Some(s.add_values(left, right, count)))
    }

    pub(super) fn select_sub(&mut self, value: Value) -> Bytes {
        let (left, right) = (self.function.insts[value].args[0], self.function.insts[value].args[1]);
        let count = self.needed(value);
        // In `x < 0 ? -x : x` the old value dies on this way, and the new one is wanted in its registers.
        if self.function.as_constant(left) == Some(0) && self.replaces(value, right) {
            self.bytes[right].iter().filter_map(|byte| byte.as_reg()).for_each(|reg| self.shared[reg] = false);
            let old = Window::of(&self.bytes[right][..count]);
            let as_written = |s: &mut Self| Some(s.subtract(&vec![Byte::ZERO; count], &old.bytes()));
            return self.choose_binary(BinaryOp::Sub, [Subject::Number(0), Subject::Bytes(&old)], count, &as_written);
        }
        self.choose_binary(BinaryOp::Sub, [left, right].map(Subject::Value), count, &|s| {
            let (x, y) = (s.read_range(left, 0, count), s.read_range(right, 0, count));
            Some(s.subtract(&x, &y))
        })
    }

    /// Whether a phi after this block takes `new` along one way and `old` along another.
    fn replaces(&self, new: Value, old: Value) -> bool {
        let ir::Terminator::Jump(next) = self.function.blocks[self.block].terminator else { return false };
        let takes_both = |phi: Value| [new, old].iter().all(|value| self.function.insts[phi].args.contains(value));
        self.homes[old].is_some() && self.function.phis(next).any(takes_both)
    }

    fn add_values(&mut self, left: Value, right: Value, count: usize) -> Bytes {
        let (x, y) = (self.read_range(left, 0, count), self.read_range(right, 0, count));
        let is_linked = self.as_address(right).is_some() && self.function.as_constant(right).is_none();
        if is_linked && count <= 2 && y[0] != Byte::ZERO {
            let negated: Bytes = (0..count).map(|part| self.address_byte(right, part, true)).collect();
            return self.subtract(&x, &negated);
        }
        self.add(&x, &y)
    }

    /// `x + y`, as long as `x`.
    pub(super) fn add(&mut self, x: &[Byte], y: &[Byte]) -> Bytes {
        let mut sum = Bytes::new();
        while let Some((&a, &b)) = x.get(sum.len()).zip(y.get(sum.len())) {
            match (a.defined(), b.defined()) {
                (Byte::ZERO, other) | (other, Byte::ZERO) => sum.push(other),
                _ => break,
            }
        }
        let (x, y) = (&x[sum.len()..], &y[sum.len()..]);
        // There is no addition of an immediate, only its subtraction.
        if let Some((other, negated)) = negated(y).map(|n| (x, n)).or_else(|| negated(x).map(|n| (y, n))) {
            sum.extend(self.subtract(other, &negated));
            return sum;
        }
        for (index, (&a, &b)) in x.iter().zip(y).enumerate() {
            sum.push(self.alu(if index == 0 { Opcode::Add } else { Opcode::Adc }, &[a, b]));
        }
        sum
    }

    pub(super) fn add_with_carry_set(&mut self, x: &[Byte], y: &[Byte]) -> Bytes {
        self.emit(Op::SetCarry, 0, &[]);
        x.iter().zip(y).map(|(&a, &b)| self.alu(Opcode::Adc, &[a, b])).collect()
    }

    /// `x` plus or minus one if a condition holds, which must be a comparison that nothing else needs.
    pub(super) fn add_condition(&mut self, x: &[Byte], condition: Value, subtracts: bool) -> Option<Bytes> {
        (matches!(self.function.insts[condition].op, ir::Op::Compare(_)) && self.is_foldable(condition))
            .then_some(())?;
        // Where it holds with the carry clear, `x + 1 - carry` is `x - -1 - carry`, and likewise the other way.
        let carry = self.compare_into_carry(condition).ok()?;
        let opcode = if subtracts == carry { Opcode::Sbc } else { Opcode::Adc };
        Some(x.iter().map(|&byte| self.alu(opcode, &[byte, if carry { Byte::ZERO } else { Byte::ONES }])).collect())
    }

    /// `x - y`, as long as `x`.
    pub(super) fn subtract(&mut self, x: &[Byte], y: &[Byte]) -> Bytes {
        let unchanged = y.iter().take(x.len()).take_while(|byte| byte.defined() == Byte::ZERO).count();
        let mut difference: Bytes = x[..unchanged].into();
        let mut borrow = None;
        for (index, (&a, &b)) in x.iter().zip(y).enumerate().skip(unchanged) {
            let byte = if index == unchanged {
                self.alu(Opcode::Sub, &[a, b])
            } else if a == b {
                *borrow.get_or_insert_with(|| self.emit(Op::CarryMask, 1, &[])[0])
            } else {
                borrow = None;
                self.alu(Opcode::Sbc, &[a, b])
            };
            difference.push(byte);
        }
        difference
    }

    pub(super) fn negate_in_place(&mut self, bytes: &[Byte]) -> Bytes {
        let mut result: Bytes = bytes.into();
        for byte in result.iter_mut().skip(1) {
            *byte = self.alu(Opcode::Com, &[*byte]);
        }
        for (index, byte) in result.iter_mut().enumerate() {
            *byte =
                if index == 0 { self.alu(Opcode::Neg, &[*byte]) } else { self.alu(Opcode::Sbc, &[*byte, Byte::ONES]) };
        }
        result
    }
}

/// The negation of some bytes, if all are numbers.
fn negated(bytes: &[Byte]) -> Option<Bytes> {
    let mut carry = true;
    let negate = |byte: &Byte| {
        let value;
        (value, carry) = (!byte.defined().as_value()?).overflowing_add(u8::from(carry));
        Some(Byte::value(value))
    };
    bytes.iter().map(negate).collect()
}
