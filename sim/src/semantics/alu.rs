//! Arithmetic and its flags. See [`Var`] for the shape that each flag is kept in.

use super::{Datapath, Value, pair, set_pair};
use crate::cpu::Var;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Carry {
    With,
    Without,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    Result,
    Flags,
}

#[inline(always)]
fn carry_in<D: Datapath>(d: &mut D, carry: Carry) -> Value<D> {
    if carry == Carry::With { d.get(Var::Carry) & 1 } else { d.constant(0) }
}

#[inline(always)]
pub(super) fn add<D: Datapath>(d: &mut D, to: u16, b: Value<D>, carry: Carry) {
    let (a, c) = (d.reg(to), carry_in(d, carry));
    let sum = a + b + c;
    d.set(Var::Carry, sum >> 8);
    d.set(Var::Zero, sum);
    d.set(Var::Signed, a.signed() + b.signed() + c);
    d.set(Var::Half, a ^ b ^ sum);
    d.set_reg(to, sum);
}

#[inline(always)]
fn difference<D: Datapath>(d: &mut D, a: Value<D>, b: Value<D>, carry: Carry) -> Value<D> {
    let c = carry_in(d, carry);
    let difference = a - b - c;
    // With carry, Z stays set only if every byte so far was zero.
    let zero = if carry == Carry::With { d.get(Var::Zero) | difference } else { difference };
    d.set(Var::Carry, difference >> 8);
    d.set(Var::Zero, zero);
    d.set(Var::Signed, a.signed() - b.signed() - c);
    d.set(Var::Half, a ^ b ^ difference);
    difference
}

#[inline(always)]
pub(super) fn subtract<D: Datapath>(d: &mut D, from: u16, b: Value<D>, carry: Carry, keep: Keep) {
    let a = d.reg(from);
    let result = difference(d, a, b, carry);
    if keep == Keep::Result {
        d.set_reg(from, result);
    }
}

#[inline(always)]
pub(super) fn negate<D: Datapath>(d: &mut D, register: u16) {
    let (zero, a) = (d.constant(0), d.reg(register));
    let result = difference(d, zero, a, Carry::Without);
    d.set_reg(register, result);
}

#[inline(always)]
pub(super) fn logic<D: Datapath>(d: &mut D, to: u16, result: Value<D>) {
    d.set(Var::Zero, result);
    d.set(Var::Signed, result.signed());
    d.set_reg(to, result);
}

#[inline(always)]
pub(super) fn complement<D: Datapath>(d: &mut D, register: u16) {
    let (result, one) = (d.reg(register) ^ 0xff, d.constant(1));
    d.set(Var::Carry, one);
    logic(d, register, result);
}

#[inline(always)]
pub(super) fn count<D: Datapath>(d: &mut D, register: u16, step: i64) {
    let a = d.reg(register);
    d.set(Var::Zero, a + step);
    d.set(Var::Signed, a.signed() + step);
    d.set_reg(register, a + step);
}

/// `top` is the new bit 7, in place.
#[inline(always)]
pub(super) fn shift_right<D: Datapath>(d: &mut D, register: u16, top: Value<D>) {
    let a = d.reg(register);
    let result = (a >> 1) | top;
    d.set(Var::Carry, a);
    d.set(Var::Zero, result);
    // V is N xor C, which makes S equal C.
    d.set(Var::Signed, result - ((a & 1) << 8));
    d.set_reg(register, result);
}

#[inline(always)]
pub(super) fn add_to_pair<D: Datapath>(d: &mut D, low: u16, amount: i64) {
    let a = pair(d, low);
    let sum = a + amount;
    d.set(Var::Carry, sum >> 16);
    d.set(Var::Zero, sum | (sum >> 8));
    d.set(Var::Signed, (a.signed16() + amount) >> 8);
    set_pair(d, low, sum);
}

/// Puts a product in r1:r0, shifted left for the fractional forms. C is its top bit before the shift.
#[inline(always)]
pub(super) fn multiply<D: Datapath>(d: &mut D, product: Value<D>, shift: i64) {
    let result = product << shift;
    d.set(Var::Carry, product >> 15);
    d.set(Var::Zero, result | (result >> 8));
    set_pair(d, 0, result);
}
