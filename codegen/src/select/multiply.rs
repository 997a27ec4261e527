//! Multiplication, as partial products of bytes.

use avrtakt_hw_models::Opcode;
use smallvec::{SmallVec, smallvec};

use super::terms::Subject;
use super::{Bytes, Rule, Selector};
use crate::ir::{BinaryOp, Value};
use crate::machine_ssa::{Byte, Op};
use crate::rules::term::Head;

/// The bytes of an operand that are not just an extension of those below.
#[derive(Clone)]
struct Factor {
    bytes: Bytes,
    signed: bool,
}

/// A sum under construction.
struct Total {
    bytes: Bytes,
    /// The most that it can be, while nothing negative has been added; it shows where a carry ends.
    limit: Option<u128>,
    subtracts: bool,
    zero: Byte,
}

impl Selector<'_> {
    pub(super) fn select_multiply(&mut self, value: Value) -> Bytes {
        let (mut left, mut right) = (self.function.insts[value].args[0], self.function.insts[value].args[1]);
        if self.function.as_constant(left).is_some() {
            (left, right) = (right, left);
        }
        let count = self.needed(value);
        let (operands, width) = ([left, right].map(Subject::Value), 8 * count as u32);
        let product = Subject::Operation(Head::Binary(BinaryOp::Mul), &operands);
        if !self.prices.has(Opcode::Mul) {
            return self
                .apply(Rule::MultiplyByShifts, product, width)
                .expect("lowering leaves only products with constants");
        }
        let zeros: Bytes = smallvec![Byte::ZERO; count];
        self.choose_with_terms(&[product], (width, 0xff), &|s| s.add_products(&zeros, left, right, false, false))
    }

    fn factor(&mut self, value: Value, count: usize) -> Factor {
        let unsigned = (0..count).rfind(|&index| self.possible(value, index) != 0).map_or(0, |top| top + 1);
        let signed = (self.function.width(value) + 1 - self.bits.sign_bits(value)).div_ceil(8) as usize;
        let is_signed = signed < unsigned && self.prices.has(Opcode::Muls) && self.prices.has(Opcode::Mulsu);
        let inherited = self.inherited;
        let bytes = self.read_range(value, 0, if is_signed { signed } else { unsigned });
        if is_signed {
            // The extension is not read, so its price does not count.
            self.inherited = inherited;
        }
        Factor { bytes, signed: is_signed }
    }

    /// `start` plus or minus a product.
    pub(super) fn add_products(
        &mut self,
        start: &[Byte],
        left: Value,
        right: Value,
        subtracts: bool,
        by_columns: bool,
    ) -> Option<Bytes> {
        self.prices.has(Opcode::Mul).then_some(())?;
        let count = start.len();
        let (x, y) = (self.factor(left, count), self.factor(right, count));
        // In a square, each product of two different bytes occurs twice.
        let is_square = x.bytes == y.bytes && !x.signed && !y.signed;
        let mut pairs: SmallVec<[(usize, usize); 16]> = (0..x.bytes.len())
            .flat_map(|i| (0..y.bytes.len().min(count - i)).map(move |j| (i, j)))
            .filter(|&(i, j)| x.bytes[i].defined() != Byte::ZERO && y.bytes[j].defined() != Byte::ZERO)
            .filter(|&(i, j)| !is_square || i <= j)
            .collect();
        // Products that do not overlap are copied rather than added, so those come first.
        pairs.sort_by_key(|&(i, j)| (by_columns || i != j || i + j + 1 == count, i + j));
        let highest = |byte: &Byte| u128::from(byte.defined().as_value().unwrap_or(0xff));
        let limit =
            (count < 15 && !subtracts).then(|| start.iter().rev().fold(0, |sum, byte| sum << 8 | highest(byte)));
        let zero = if pairs.len() > 1 || pairs.iter().any(|&(i, j)| is_square && i != j) {
            self.in_register(0)
        } else {
            Byte::ZERO
        };
        let mut total = Total { bytes: start.iter().map(|byte| byte.defined()).collect(), limit, subtracts, zero };
        for (i, j) in pairs {
            let (a, b, at) = (x.bytes[i], y.bytes[j], i + j);
            // The low byte of a product is the same whatever the signs.
            let is_signed =
                |factor: &Factor, index: usize| factor.signed && index + 1 == factor.bytes.len() && at + 1 < count;
            let (opcode, operands) = match (is_signed(&x, i), is_signed(&y, j)) {
                (true, true) => (Opcode::Muls, [a, b]),
                (true, false) => (Opcode::Mulsu, [a, b]),
                (false, true) => (Opcode::Mulsu, [b, a]),
                (false, false) => (Opcode::Mul, [a, b]),
            };
            let is_copy = opcode == Opcode::Mul && b == Byte::value(1);
            if !is_copy {
                self.emit(Op::Multiply(opcode), 0, &operands);
            }
            if opcode != Opcode::Mul {
                self.extend_product(&mut total, at + 2);
            }
            let parts: &[Byte] = if is_copy { &[a] } else { &[Byte::Product(0), Byte::Product(1)] };
            for _ in 0..1 + u8::from(is_square && i != j) {
                let most = (highest(&a) * highest(&b)).unbounded_shl(8 * at as u32);
                total.limit = total.limit.filter(|_| opcode == Opcode::Mul).map(|sum| sum + most);
                self.add_at(&mut total, at, parts);
            }
            // A product leaves its top bit in the carry.
            if let [.., multiply, taken] = &self.code[..]
                && matches!(multiply.op, Op::Multiply(_))
                && (&taken.op, &taken.uses[..]) == (&Op::TakeProduct, &[Byte::Product(0), Byte::Product(1)])
            {
                self.flags.carry = Some((Byte::Reg(taken.defs[1]), 7));
            }
        }
        self.flags.zero.clear();
        Some(total.bytes)
    }

    /// Accounts for the sign of a product, which is in the carry, in the bytes above it.
    fn extend_product(&mut self, total: &mut Total, from: usize) {
        let Some(above) = total.bytes.get_mut(from..).filter(|above| !above.is_empty()) else { return };
        if !total.subtracts && above.iter().all(|&byte| byte == Byte::ZERO) {
            above.fill(self.emit(Op::CarryMask, 1, &[])[0]);
            return;
        }
        let zero = self.in_register(0);
        for byte in above {
            *byte = self.alu(if total.subtracts { Opcode::Adc } else { Opcode::Sbc }, &[*byte, zero]);
        }
    }

    /// Adds bytes into the total at a position, and carries as far as need be.
    fn add_at(&mut self, total: &mut Total, at: usize, parts: &[Byte]) {
        let parts = &parts[..parts.len().min(total.bytes.len() - at)];
        let is_empty = |byte: &&Byte| **byte == Byte::ZERO && !total.subtracts;
        let copied = total.bytes[at..at + parts.len()].iter().take_while(is_empty).count();
        if copied > 0 {
            let is_product = matches!(parts[0], Byte::Product(_));
            let copies = if is_product { self.emit(Op::TakeProduct, copied, &parts[..copied]) } else { parts.into() };
            total.bytes[at..at + copied].copy_from_slice(&copies);
        }
        if copied == parts.len() {
            return;
        }
        let reach = total.limit.map_or(usize::MAX, |limit| (u128::BITS - limit.leading_zeros()).div_ceil(8) as usize);
        let [first, rest] = if total.subtracts { [Opcode::Sub, Opcode::Sbc] } else { [Opcode::Add, Opcode::Adc] };
        for index in at + copied..total.bytes.len().min(reach.max(at + parts.len())) {
            let operand = parts.get(index - at).copied().unwrap_or(total.zero);
            let operand = if total.bytes[index] == Byte::ZERO && operand == total.zero { Byte::ZERO } else { operand };
            total.bytes[index] =
                self.alu(if index == at + copied { first } else { rest }, &[total.bytes[index], operand]);
        }
    }
}
