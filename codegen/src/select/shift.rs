//! Shifts and rotations by constants.
//!
//! Whole bytes move by renaming. What is left is always the same problem: from a window of n + 1 bytes, take the n that
//! start 1 to 7 bits up. The rules know it as `take`, and make it of the steps below.

use avrtakt_hw_models::Opcode;
use smallvec::smallvec;

use super::terms::Subject;
use super::window::{Lane, Window};
use super::{Bytes, Derived, MEMORY, Selector};
use crate::ir::{self, BinaryOp, Value};
use crate::machine_ssa::{Byte, Op};
use crate::rules::term::Head;

const EMPTY: Lane = Lane::EMPTY;

impl Selector<'_> {
    /// `None` if the amount is not a constant.
    pub(super) fn select_shift(&mut self, value: Value) -> Option<Bytes> {
        let inst = &self.function.insts[value];
        let (size, width) = (self.size(value), i64::from(inst.width));
        let amount = (self.function.as_constant(*inst.args.last()?)? % width as u128) as i64;
        let (sources, start): (&[Value], i64) = match inst.op {
            ir::Op::Binary(BinaryOp::Shl) => (&[inst.args[0]], -amount),
            ir::Op::FunnelLeft => (&[inst.args[1], inst.args[0]], width - amount),
            _ => (&[inst.args[0]], amount),
        };
        let mut whole = Window::of(&[]);
        for &source in sources {
            let bytes = self.read(source);
            whole
                .lanes
                .extend(bytes.iter().enumerate().map(|(index, &byte)| Lane::new(byte, self.may_be_set(source, index))));
        }
        let (skipped, bits) = (start.div_euclid(8), start.rem_euclid(8) as u32);
        let is_rotation = sources.len() == 2 && sources[0] == sources[1];
        if is_rotation && bits != 0 && (0..size).all(|index| self.demanded(value, index) == 0xff) {
            return Some(self.rotate(&whole.part(0, size).bytes(), amount as u32));
        }

        let is_signed = inst.op == ir::Op::Binary(BinaryOp::AShr) && whole.lanes[size - 1].possible >= 0x80;
        let needed = self.needed(value);
        let first = (0..needed).find(|&index| self.settled(value, index).is_none())?;
        let end = if is_signed { needed.min(size - skipped as usize) } else { needed };
        let mut result: Bytes = smallvec![Byte::Undef; first.min(end)];
        if bits == 0 {
            result.extend(whole.part(first as i64 + skipped, end.saturating_sub(first)).bytes());
        } else if first < end {
            let signed = is_signed && end + skipped as usize == size;
            let window = Window { signed, ..whole.part(first as i64 + skipped, end - first + 1) };
            let wanted = (end - first == 1).then(|| self.demanded(value, first));
            result.extend(self.take_from(&window, bits, wanted.unwrap_or(0xff)));
        }
        if end < needed {
            // The result's own top byte has the same sign, and using it lets the operand die sooner.
            let is_whole = first < end && self.demanded(value, end - 1) == 0xff;
            let top = if is_whole { result[end - 1] } else { whole.lanes[size - 1].byte };
            let sign = if is_whole && bits == 7 { top } else { self.sign_of(top) };
            result.resize(needed, sign);
        }
        Some(result)
    }

    /// As many bytes as the window has, from the bit `start` up. That may lie below it, and zeros come in.
    pub(super) fn shift(&mut self, window: &Window, start: i64) -> Window {
        let (count, skipped, bits) = (window.lanes.len(), start.div_euclid(8), start.rem_euclid(8) as u32);
        let zeros = ((-start).max(0) as usize / 8).min(count);
        if bits == 0 || zeros == count {
            return window.part(start / 8, count);
        }
        let taken = self.take_from(&window.part(skipped + zeros as i64, count - zeros + 1), bits, 0xff);
        Window::of(&taken).part(-(zeros as i64), count)
    }

    /// Rotates left. An earlier rotation of the same bytes may be nearer.
    fn rotate(&mut self, bytes: &Bytes, places: u32) -> Bytes {
        let (bits, recent) = (places % 8, self.remembered.iter().rev().take(MEMORY));
        let nearest = recent
            .filter_map(|(key, rotated)| match key {
                Derived::Rotation(source, done) if source == bytes => Some((*done, Window::of(rotated))),
                _ => None,
            })
            .min_by_key(|(done, _)| done.abs_diff(bits).min(8 - done.abs_diff(bits)));
        let mut rotated = self.rotate_afresh(bytes, bits, nearest);
        self.remembered.push((Derived::Rotation(bytes.clone(), bits), rotated.clone()));
        rotated.rotate_right(places as usize / 8);
        rotated
    }

    /// `at_hand` is another rotation of the bytes, with its places.
    pub(super) fn rotate_afresh(&mut self, bytes: &[Byte], places: u32, at_hand: Option<(u32, Window)>) -> Bytes {
        let (bits, width, own) = (places % 8, 8 * bytes.len() as u32, Window::of(bytes));
        let mut rotated: Bytes = bytes.into();
        if bits != 0 {
            // The bytes are themselves a rotation of the one at hand.
            let back =
                at_hand.as_ref().map(|(done, other)| [Subject::Bytes(other), Subject::Number((width - done).into())]);
            let sources =
                [Some(Subject::Bytes(&own)), back.as_ref().map(|it| Subject::Operation(Head::RotateLeft, it))];
            let operands: Vec<_> = sources.into_iter().flatten().map(|it| [it, Subject::Number(bits.into())]).collect();
            let subjects: Vec<_> = operands.iter().map(|it| Subject::Operation(Head::RotateLeft, it)).collect();
            let window = own.lanes[bytes.len() - 1..].iter().chain(&own.lanes).copied().collect();
            rotated = self.choose_with_terms(&subjects, (width, 0xff), &|s| Some(s.take_from(&window, 8 - bits, 0xff)));
        }
        rotated.rotate_right(places as usize / 8);
        rotated
    }

    /// The window's bytes from `bits` up. Of a result of one byte, only the bits in `wanted` matter.
    fn take_from(&mut self, window: &Window, bits: u32, wanted: u8) -> Bytes {
        let count = window.lanes.len() - 1;
        let (upper, is_left) = (window.part(1, count), window.lanes[0] == EMPTY && !window.signed);
        let possible =
            (u16::from_le_bytes([window.lanes[0].possible, window.lanes[1].possible]) >> bits) as u8 & wanted;
        let (down, up) = (
            [Subject::Bytes(window), Subject::Number(bits.into())],
            [Subject::Bytes(&upper), Subject::Number((8 - bits).into())],
        );
        let taken = Subject::Operation(Head::Take, &down);
        let masked = [taken, Subject::Number(possible.into())];
        let mut subjects: smallvec::SmallVec<[Subject; 3]> = smallvec![taken];
        subjects.extend(is_left.then_some(Subject::Operation(Head::Binary(BinaryOp::Shl), &up)));
        subjects.extend((count == 1).then_some(Subject::Operation(Head::Binary(BinaryOp::And), &masked)));
        self.choose_with_terms(&subjects, (8 * count as u32, wanted), &|s| {
            let stepped =
                if is_left { s.step_left(window.clone(), 8 - bits) } else { s.step_right(window.clone(), bits) };
            Some(stepped.part(is_left.into(), count).bytes())
        })
    }

    pub(super) fn step_right(&mut self, window: Window, steps: u32) -> Window {
        let mut lanes = window.lanes;
        let count = lanes.len() - usize::from(window.signed);
        for _ in 0..steps {
            let mut carry = false;
            for (index, lane) in lanes[..count].iter_mut().enumerate().rev() {
                let is_sign = window.signed && index == count - 1;
                if *lane == EMPTY && !carry {
                    continue;
                }
                let opcode = match (is_sign, carry) {
                    (true, _) => Opcode::Asr,
                    (false, true) => Opcode::Ror,
                    (false, false) => Opcode::Lsr,
                };
                let possible = lane.possible >> 1 | u8::from(carry || is_sign) << 7;
                carry = lane.possible & 1 == 1;
                let shifted = self.alu(opcode, &[lane.byte]);
                self.flags.carry = Some((lane.byte, 0));
                *lane = Lane::new(shifted, possible);
            }
        }
        Window { lanes, signed: false }
    }

    pub(super) fn step_left(&mut self, window: Window, steps: u32) -> Window {
        let mut lanes = window.lanes;
        let top = lanes.len() - 1;
        for step in 0..steps {
            let mut carry = false;
            for (index, lane) in lanes.iter_mut().enumerate() {
                if *lane == EMPTY && !carry {
                    continue;
                }
                if window.signed && index == top && step == 0 {
                    *lane = Lane::new(self.emit(Op::CarryMask, 1, &[])[0], 0xff);
                    continue;
                }
                let shifted = self.alu(if carry { Opcode::Adc } else { Opcode::Add }, &[lane.byte, lane.byte]);
                self.flags.carry = Some((lane.byte, 7));
                let possible = lane.possible << 1 | u8::from(carry);
                carry = lane.possible >= 0x80;
                *lane = Lane::new(shifted, possible);
            }
        }
        Window { lanes, signed: false }
    }

    /// Rotates left through the carry.
    pub(super) fn step_round(&mut self, mut bytes: Bytes, steps: u32) -> Bytes {
        for _ in 0..steps {
            for (index, byte) in bytes.iter_mut().enumerate() {
                *byte = self.alu(if index == 0 { Opcode::Add } else { Opcode::Adc }, &[*byte, *byte]);
            }
            bytes[0] = self.alu(Opcode::Adc, &[bytes[0], Byte::ZERO]);
        }
        bytes
    }

    /// The low nibble of one lane with the high nibble of another. Only the bits in `wanted` matter.
    pub(super) fn blend(&mut self, low: Lane, high: Lane, wanted: u8) -> Lane {
        let possible = (low.possible & 0x0f) | (high.possible & 0xf0);
        let mut only = |lane: Lane, mask: u8| {
            if lane.possible & wanted & !mask == 0 { lane.byte } else { self.and_byte(lane.byte, Byte::value(mask)) }
        };
        let byte = if possible & wanted & 0xf0 == 0 {
            only(low, 0x0f)
        } else if possible & wanted & 0x0f == 0 {
            only(high, 0xf0)
        } else {
            let differing = self.alu(Opcode::Eor, &[low.byte, high.byte]);
            let differing = self.and_byte(differing, Byte::value(0x0f));
            self.alu(Opcode::Eor, &[differing, high.byte])
        };
        Lane::new(byte, possible)
    }

    /// Each lane times a power of two gives the top of one result byte and the bottom of the next.
    pub(super) fn shift_by_multiplying(&mut self, window: &Window, factor: u8) -> Option<Bytes> {
        let count = window.lanes.len() - 1;
        (self.prices.has(Opcode::Mul) && (!window.signed || self.prices.has(Opcode::Mulsu))).then_some(())?;
        let wraps = count > 1 && window.lanes[0] == window.lanes[count];
        let mut result: Bytes = smallvec![Byte::ZERO; count];
        let end = count + usize::from(!wraps);
        for index in (1..end).step_by(2).chain((0..end).step_by(2)).filter(|&index| window.lanes[index] != EMPTY) {
            let opcode = if window.signed && index == count - 1 { Opcode::Mulsu } else { Opcode::Mul };
            self.emit(Op::Multiply(opcode), 0, &[window.lanes[index].byte, Byte::value(factor)]);
            let below = index.checked_sub(1).or(wraps.then_some(count - 1));
            let places = [(below, Byte::Product(0)), ((index < count).then_some(index), Byte::Product(1))];
            let (fresh, used): (Vec<_>, Vec<_>) = places
                .iter()
                .filter_map(|&(at, part)| Some((at?, part)))
                .partition(|&(at, _)| result[at] == Byte::ZERO);
            if !fresh.is_empty() {
                let parts: Bytes = fresh.iter().map(|&(_, part)| part).collect();
                let taken = self.emit(Op::TakeProduct, parts.len(), &parts);
                fresh.iter().zip(taken).for_each(|(&(at, _), byte)| result[at] = byte);
            }
            for (at, part) in used {
                let upper = factor.wrapping_neg();
                result[at] = self.merge(result[at], part, if part == Byte::Product(0) { upper } else { !upper });
            }
        }
        Some(result)
    }
}
