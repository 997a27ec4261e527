//! Bitwise operations and sign extension, a byte at a time.

use avrtakt_hw_models::Opcode;
use smallvec::smallvec;

use super::terms::Subject;
use super::window::Window;
use super::{Bytes, Derived, Selector};
use crate::ir::{self, BinaryOp, Value};
use crate::machine_ssa::{Byte, Op};

impl Selector<'_> {
    pub(super) fn select_logic(&mut self, op: BinaryOp, value: Value) -> Bytes {
        let (mut left, mut right) = (self.function.insts[value].args[0], self.function.insts[value].args[1]);
        if self.function.as_constant(left).is_some() {
            (left, right) = (right, left);
        }
        let (x, y) = (self.read(left), self.read(right));
        let mut result = Bytes::new();
        for index in 0..x.len() {
            let mut sides = [(x[index], self.may_be_set(left, index)), (y[index], self.may_be_set(right, index))];
            sides.rotate_left(usize::from(x[index].is_imm()));
            let [(a, possible), (b, _)] = sides;
            let demanded = self.demanded(value, index);
            result.push(match op {
                _ if self.settled(value, index).is_some() => Byte::Undef,
                BinaryOp::And => self.mask(a, b, demanded & possible),
                _ if b.defined() == Byte::ZERO => a,
                _ if a == Byte::Undef && op == BinaryOp::Or => b,
                _ => self.combine(op, sides),
            });
        }
        result
    }

    /// `a & b`, of which only the bits in `relevant` can differ from `a` in a way that matters.
    fn mask(&mut self, a: Byte, b: Byte, relevant: u8) -> Byte {
        let Some(mask) = b.as_value() else { return self.and_byte(a, b) };
        let operands = [Subject::Bytes(&Window::of_byte(a, relevant)), Subject::Number(mask.into())];
        let as_written =
            |s: &mut Self| Some(smallvec![if mask == 0xff { s.alu(Opcode::And, &[a, b]) } else { s.and_byte(a, b) }]);
        self.choose_binary(BinaryOp::And, operands, 1, &as_written)[0]
    }

    /// Each byte comes with the bits that may be set in it.
    fn combine(&mut self, op: BinaryOp, sides: [(Byte, u8); 2]) -> Byte {
        let windows = sides.map(|(byte, possible)| Window::of_byte(byte, possible));
        let as_written = |s: &mut Self| Some(smallvec![s.logic_byte(op, sides[0].0, sides[1].0)]);
        self.choose_binary(op, windows.each_ref().map(Subject::Bytes), 1, &as_written)[0]
    }

    /// Joins two bytes, of which only `b` has bits within the mask, and only `a` outside it.
    pub(super) fn merge(&mut self, a: Byte, b: Byte, mask: u8) -> Byte {
        match (a, b) {
            (Byte::ZERO, other) | (other, Byte::ZERO) if !matches!(other, Byte::Product(_)) => other,
            _ => self.combine(BinaryOp::Or, [(a, !mask), (b, mask)]),
        }
    }

    pub(super) fn logic_byte(&mut self, op: BinaryOp, a: Byte, b: Byte) -> Byte {
        match (op, b) {
            (BinaryOp::And, _) => self.and_byte(a, b),
            (BinaryOp::Or, _) => self.or_byte(a, b),
            (_, Byte::ZERO) => a,
            (_, Byte::ONES) => self.alu(Opcode::Com, &[a]),
            _ => self.alu(Opcode::Eor, &[a, b]),
        }
    }

    pub(super) fn and_byte(&mut self, a: Byte, b: Byte) -> Byte {
        match (a.defined(), b.defined()) {
            (Byte::ZERO, _) | (_, Byte::ZERO) => Byte::ZERO,
            (Byte::ONES, other) | (other, Byte::ONES) => other,
            (a, b) => self.alu(Opcode::And, &[a, b]),
        }
    }

    pub(super) fn or_byte(&mut self, a: Byte, b: Byte) -> Byte {
        match (a.defined(), b.defined()) {
            (Byte::ONES, _) | (_, Byte::ONES) => Byte::ONES,
            (Byte::ZERO, other) | (other, Byte::ZERO) => other,
            (a, b) => self.alu(Opcode::Or, &[a, b]),
        }
    }

    pub(super) fn select_sign_extension(&mut self, value: Value) -> Bytes {
        let source = self.function.insts[value].args[0];
        let size = self.size(value);
        if self.function.width(source) == 1 {
            let is_compare = matches!(self.function.insts[source].op, ir::Op::Compare(_));
            let mask = if is_compare && self.is_foldable(source) {
                self.select_mask(source)
            } else {
                let boolean = self.read(source);
                self.alu(Opcode::Neg, &boolean)
            };
            return smallvec![mask; size];
        }
        let mut bytes = self.read(source);
        if self.needed(value) > bytes.len() {
            let sign = self.sign_of(bytes[bytes.len() - 1]);
            bytes.resize(size, sign);
        }
        bytes
    }

    /// All ones if the byte's top bit is set, else zero.
    pub(super) fn sign_of(&mut self, byte: Byte) -> Byte {
        if let Some(value) = byte.defined().as_value() {
            return Byte::value((value as i8 >> 7) as u8);
        }
        // The byte is nearly always needed beside its sign.
        byte.as_reg().into_iter().for_each(|reg| self.shared[reg] = true);
        let operands = [Subject::Bytes(&Window::of(&[byte])), Subject::Number(7)];
        let as_written = |s: &mut Self| {
            if s.flags.carry != Some((byte, 7)) {
                s.alu(Opcode::Add, &[byte, byte]);
            }
            Some(s.emit(Op::CarryMask, 1, &[]))
        };
        self.derive(Derived::Sign(byte), |s| s.choose_binary(BinaryOp::AShr, operands, 1, &as_written))[0]
    }
}
