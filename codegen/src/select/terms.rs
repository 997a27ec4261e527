//! Matches the selection rules, which are [terms](crate::rules::term): each that fits is one more form to price.
//!
//! A term stands for the low bytes of its values, as many as are needed, or for some bytes that the selector holds.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::choice::Form;
use super::window::Window;
use super::{Bytes, Selector};
use crate::analysis::Fact;
use crate::ir::{self, BinaryOp, CONSTANT_BITS, Value, mask};
use crate::rules::term::{Head, MAX_NAMES, PLACES_WIDTH, Rewrite, Term};
use crate::rules::widths::Widths;
use crate::rules::{self, Rule, Stage};

/// What a left side is held against.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject<'s> {
    Value(Value),
    Bytes(&'s Window),
    Number(u128),
    Operation(Head, &'s [Subject<'s>]),
}

pub(super) struct Match<'s> {
    pub(super) rule: Rule,
    pub(super) right: &'static Term,
    pub(super) letters: [Option<Subject<'s>>; MAX_NAMES],
    pub(super) widths: Widths,
}

static REWRITES: LazyLock<Vec<(Rule, Rewrite)>> = LazyLock::new(|| rules::matched(Stage::Selection).collect());

impl<'a> Selector<'a> {
    /// The cheapest way to a result of `width` bits, as written or by a term. The subjects are all ways to say what it
    /// is. Of a result of one byte, only the bits in `wanted` matter.
    pub(super) fn choose_with_terms(
        &mut self,
        subjects: &[Subject<'_>],
        (width, wanted): (u32, u8),
        as_written: &dyn Fn(&mut Self) -> Option<Bytes>,
    ) -> Bytes {
        let mut found: SmallVec<[Match; 2]> = SmallVec::new();
        for (rule, rewrite) in REWRITES.iter() {
            // A rule offers its first rewrite that fits. Only one that looks into an operand may fit each in another way.
            let is_flat = || rewrite.left.operands.iter().all(|operand| operand.operands.is_empty());
            if found.last().is_none_or(|last| last.rule != *rule || !is_flat()) {
                found.extend(subjects.iter().find_map(|&subject| self.try_match(*rule, rewrite, subject, width)));
            }
        }
        let emitters: SmallVec<[_; 2]> = found.iter().map(|it| move |s: &mut Self| s.emit_match(it, wanted)).collect();
        let by_terms = found.iter().zip(&emitters).map(|(found, emit)| -> Form<'_, 'a> { (found.rule, emit) });
        self.choose(&[(Rule::AsWritten, as_written)].into_iter().chain(by_terms).collect::<SmallVec<[_; 6]>>())
    }

    /// The same for `count` bytes of an operation.
    pub(super) fn choose_binary(
        &mut self,
        op: BinaryOp,
        operands: [Subject<'_>; 2],
        count: usize,
        as_written: &dyn Fn(&mut Self) -> Option<Bytes>,
    ) -> Bytes {
        self.choose_with_terms(&[Subject::Operation(Head::Binary(op), &operands)], (8 * count as u32, 0xff), as_written)
    }

    /// Applies a rule's first rewrite that fits, whatever its price.
    pub(super) fn apply(&mut self, rule: Rule, subject: Subject<'_>, width: u32) -> Option<Bytes> {
        let mut rewrites = REWRITES.iter().filter(|it| it.0 == rule);
        let found = rewrites.find_map(|(_, rewrite)| self.try_match(rule, rewrite, subject, width))?;
        self.emit_match(&found, 0xff)
    }

    fn try_match<'s>(
        &self,
        rule: Rule,
        rewrite: &'static Rewrite,
        subject: Subject<'s>,
        width: u32,
    ) -> Option<Match<'s>> {
        matches!(subject, Subject::Operation(head, _) if head == rewrite.left.head).then_some(())?;
        let mut found = Match { rule, right: &rewrite.right, letters: Default::default(), widths: Widths::default() };
        self.matches(&rewrite.left, subject, width, &mut found).then_some(())?;
        let letters = found.letters;
        found.widths.satisfy(rewrite, &|index, width| self.fact_of(letters[index], width)).then_some(found)
    }

    /// `width` is that which the subject has unless it brings its own.
    fn matches<'s>(&self, term: &Term, subject: Subject<'s>, width: u32, found: &mut Match<'s>) -> bool {
        let width = if let Subject::Bytes(window) = subject { window.width() } else { width };
        found.widths.meet(term, width)
            && match (term.head, subject) {
                (head, Subject::Operation(own, operands)) => {
                    head == own && self.match_operands(term, operands, width, found)
                }
                (Head::Variable(index), _) => *found.letters[index].get_or_insert(subject) == subject,
                (Head::Constant(index), _) => {
                    found.letters[index] = self.as_number(subject, width).map(Subject::Number);
                    found.letters[index].is_some()
                }
                (Head::Literal(literal), _) => self.as_number(subject, width).is_some_and(|it| it == literal.at(width)),
                (head, Subject::Value(value)) => {
                    let args = self.function.insts[value].args.iter().map(|&arg| Subject::Value(arg));
                    self.may_absorb(head, value, width)
                        && self.match_operands(term, &args.collect::<SmallVec<[_; 2]>>(), width, found)
                }
                _ => false,
            }
    }

    fn match_operands<'s>(&self, term: &Term, operands: &[Subject<'s>], width: u32, found: &mut Match<'s>) -> bool {
        term.operands.iter().zip(operands).enumerate().all(|(index, (operand, &subject))| {
            let width = match (term.head, subject) {
                (head, _) if index == 1 && (head.shifts() || head == Head::Take) => PLACES_WIDTH,
                (Head::Compare(_), _) => found.widths.of(operand),
                (Head::Extend { .. }, Subject::Value(value)) => self.function.width(value),
                _ => width,
            };
            self.matches(operand, subject, width, found)
        })
    }

    /// Whether a value is this operation, and its only use may do its work on the low `width` bits of its operands.
    fn may_absorb(&self, head: Head, value: Value, width: u32) -> bool {
        let count = width as usize / 8;
        self.is_foldable(value)
            && match (head, &self.function.insts[value].op) {
                // Only then are its operands' bytes all there. A product's factors are there even if it is short.
                (Head::Binary(BinaryOp::Mul), ir::Op::Binary(BinaryOp::Mul)) => {
                    (0..count).all(|index| self.demanded(value, index) != 0)
                }
                (Head::Binary(op), &ir::Op::Binary(own)) => op == own && self.needed(value) >= count,
                (Head::Extend { is_signed: false }, ir::Op::ZeroExtend) => true,
                (Head::Extend { is_signed: true }, ir::Op::SignExtend) => true,
                _ => false,
            }
    }

    fn as_number(&self, subject: Subject<'_>, width: u32) -> Option<u128> {
        let number = match subject {
            _ if width > CONSTANT_BITS => None,
            Subject::Value(value) => self.function.as_constant(value),
            Subject::Bytes(window) => window.as_number(),
            Subject::Number(number) => Some(number),
            Subject::Operation(..) => None,
        };
        number.map(|number| number & mask(width))
    }

    /// What selection knows of a value is which bits may be set.
    pub(super) fn fact_of(&self, letter: Option<Subject<'_>>, width: u32) -> Fact {
        let possible = |index: usize| match letter {
            Some(Subject::Value(value)) => self.may_be_set(value, index),
            Some(Subject::Bytes(window)) => window.lanes[index].possible,
            _ => 0xff,
        };
        match letter {
            Some(Subject::Number(number)) => Fact::constant(number, width),
            _ => Fact::bits(
                !(0..width.div_ceil(8) as usize).rev().fold(0, |all, at| all << 8 | u128::from(possible(at))),
                0,
                width,
            ),
        }
    }
}
