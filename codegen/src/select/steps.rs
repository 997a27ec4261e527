//! Emits the right side of a selection rule.

use avrtakt_hw_models::Opcode;
use smallvec::{SmallVec, smallvec};

use super::terms::{Match, Subject};
use super::window::{Lane, Window};
use super::{Bytes, Rule, Selector};
use crate::ir::BinaryOp::{Add, And, LShr, Mul, Or, Shl, Sub, Xor};
use crate::ir::{Predicate, Value};
use crate::machine_ssa::{Byte, Op};
use crate::rules::term::{Head, MAX_NAMES, Step, Term};

struct Emitter<'e, 'a> {
    s: &'e mut Selector<'a>,
    found: &'e Match<'e>,
    /// A value is read once, since reading takes on its price.
    read: [Option<Window>; MAX_NAMES],
    /// The bytes whose nibbles have been exchanged, and the results.
    swapped: SmallVec<[(Byte, Byte); 6]>,
}

impl Selector<'_> {
    /// `None` where the core or the operands rule one of its steps out.
    pub(super) fn emit_match(&mut self, found: &Match<'_>, wanted: u8) -> Option<Bytes> {
        let mut emitter = Emitter { s: self, found, read: Default::default(), swapped: SmallVec::new() };
        Some(emitter.term(found.right, wanted)?.bytes())
    }
}

impl Emitter<'_, '_> {
    fn number(&self, term: &Term) -> Option<u128> {
        self.found.widths.number(term, &|index, width| self.s.fact_of(self.found.letters[index], width))
    }

    fn places(&self, term: &Term) -> Option<u32> {
        self.number(term)?.try_into().ok()
    }

    /// For a step that looks into its operand.
    fn value(&self, term: &Term) -> Option<Value> {
        let Head::Variable(index) = term.head else { return None };
        if let Subject::Value(value) = self.found.letters[index]? { Some(value) } else { None }
    }

    fn window(&mut self, term: &Term) -> Option<Window> {
        self.term(term, 0xff)
    }

    fn bytes(&mut self, term: &Term) -> Option<Bytes> {
        Some(self.window(term)?.bytes())
    }

    /// `wanted` is less than all only where nothing else of the term matters than those bits of its low byte.
    fn term(&mut self, term: &Term, wanted: u8) -> Option<Window> {
        let count = self.found.widths.of(term) as usize / 8;
        if let Some(number) = self.number(term) {
            return Some(Window::of_number(number, count));
        }
        let bytes = match (term.head, &term.operands[..]) {
            (Head::Variable(index), _) => return self.letter(index, count),
            (Head::Step(step), _) => return self.step(step, &term.operands, count, wanted),
            (Head::Take, [x, places]) => {
                let skipped = self.places(places).filter(|places| places % 8 == 0)? as i64 / 8;
                return Some(self.term(x, if skipped == 0 { wanted } else { 0xff })?.part(skipped, count));
            }
            (Head::Extend { is_signed: false }, [x]) => return Some(self.window(x)?.part(0, count)),
            (Head::Extend { is_signed: true }, [Term { head: Head::Compare(Predicate::Ult), operands, .. }]) => {
                let (x, y) = (self.bytes(&operands[0])?, self.bytes(&operands[1])?);
                self.s.compare(&x, &y);
                smallvec![self.s.emit(Op::CarryMask, 1, &[])[0]; count]
            }
            (Head::Compare(Predicate::Eq), [x, y]) => {
                let (x, y) = (self.bytes(x)?, self.bytes(y)?);
                self.s.compare_for_equality(&x, &y)
            }
            (Head::Binary(op @ (Shl | LShr)), [x, places]) => {
                let (x, places) = (self.window(x)?, i64::from(self.places(places)?));
                return Some(self.s.shift(&x, if op == Shl { -places } else { places }));
            }
            (Head::RotateLeft, [x, places]) => {
                let (x, places) = (self.bytes(x)?, self.places(places)?);
                self.s.rotate_afresh(&x, places, None)
            }
            // The factor has become simpler, and the same rule goes on.
            (Head::Binary(Mul), [x, factor]) => {
                let operands = [Subject::Bytes(&self.window(x)?), Subject::Number(self.number(factor)?)];
                self.s.apply(Rule::MultiplyByShifts, Subject::Operation(term.head, &operands), 8 * count as u32)?
            }
            (Head::Binary(op), [x, y]) => {
                let (x, y) = (self.bytes(x)?, self.bytes(y)?);
                match op {
                    Add => self.s.add(&x, &y),
                    Sub if y[..] == [Byte::value(1)] => smallvec![self.s.alu(Opcode::Dec, &x)],
                    Sub => self.s.subtract(&x, &y),
                    And | Or | Xor => x.iter().zip(y).map(|(&a, b)| self.s.logic_byte(op, a, b)).collect(),
                    _ => unreachable!("no selection rule makes {op:?}"),
                }
            }
            // A constant that is too wide to be worked out.
            _ => return None,
        };
        Some(Window::of(&bytes))
    }

    fn letter(&mut self, index: usize, count: usize) -> Option<Window> {
        Some(match self.found.letters[index]? {
            Subject::Value(value) => {
                self.read[index].get_or_insert_with(|| Window::of(&self.s.read_range(value, 0, count))).clone()
            }
            Subject::Bytes(window) => window.clone(),
            Subject::Number(number) => Window::of_number(number, count),
            Subject::Operation(..) => return None,
        })
    }

    fn step(&mut self, step: Step, operands: &[Term], count: usize, wanted: u8) -> Option<Window> {
        let bytes = match (step, operands) {
            (Step::Adc, [x, y]) => {
                let (x, y) = (self.bytes(x)?, self.bytes(y)?);
                self.s.add_with_carry_set(&x, &y)
            }
            (Step::AddCarry | Step::SubCarry, [x, condition]) => {
                let (x, condition) = (self.bytes(x)?, self.value(condition)?);
                self.s.add_condition(&x, condition, step == Step::SubCarry)?
            }
            (Step::Neg, [x]) => {
                let x = self.bytes(x)?;
                self.s.negate_in_place(&x)
            }
            (Step::Lsl | Step::Lsr | Step::Asr | Step::Rol, [x, places]) => {
                let places = self.places(places)?;
                let x = self.term(x, if places == 0 { wanted } else { 0xff })?;
                return Some(match step {
                    Step::Lsl => self.s.step_left(x, places),
                    Step::Lsr => self.s.step_right(x, places),
                    Step::Asr => self.s.step_right(x.with_sign(), places).part(0, count),
                    _ => Window::of(&self.s.step_round(x.bytes(), places)),
                });
            }
            (Step::Swap, [x]) => {
                let x = self.window(x).filter(|x| !x.signed)?;
                return Some(x.lanes.iter().map(|&lane| self.swap(lane)).collect());
            }
            (Step::Blend, [x, y]) => {
                let (x, y) = (self.window(x)?, self.window(y)?);
                return Some(x.lanes.iter().zip(y.lanes).map(|(&low, high)| self.s.blend(low, high, wanted)).collect());
            }
            (Step::Bld, [x, from, to]) => {
                let (x, from, to) = (self.window(x).filter(|x| !x.signed)?, self.places(from)?, self.places(to)?);
                self.s.emit(Op::StoreBit(from as u8 % 8), 0, &[x.lanes[from as usize / 8].byte]);
                self.s.emit(Op::LoadBit(to as u8), 1, &[Byte::ZERO])
            }
            (Step::MulHigh, [x, factor]) => {
                let (x, factor) = (self.window(x)?, self.number(factor)?);
                self.s.shift_by_multiplying(&x, factor as u8)?
            }
            (Step::Columns, [x, y]) => {
                self.s.add_products(&vec![Byte::ZERO; count], self.value(x)?, self.value(y)?, false, true)?
            }
            (Step::MulAdd | Step::MulSub, [start, x, y]) => {
                let start = self.bytes(start)?;
                self.s.add_products(&start, self.value(x)?, self.value(y)?, step == Step::MulSub, false)?
            }
            (Step::Any, [x]) => {
                let x = self.bytes(x)?;
                x.into_iter().reduce(|all, byte| self.s.alu(Opcode::Or, &[all, byte])).into_iter().collect()
            }
            _ => unreachable!("the parser has counted the operands"),
        };
        Some(Window::of(&bytes))
    }

    fn swap(&mut self, lane: Lane) -> Lane {
        if lane != Lane::EMPTY && self.swapped.iter().all(|done| done.0 != lane.byte) {
            self.swapped.push((lane.byte, self.s.alu(Opcode::Swap, &[lane.byte])));
        }
        let done = self.swapped.iter().find(|done| done.0 == lane.byte);
        done.map_or(Lane::EMPTY, |done| Lane::new(done.1, lane.possible.rotate_left(4)))
    }
}
