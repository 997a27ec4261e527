//! The widths that a match has given a rewrite's classes, and what then follows of its conditions and constants.

use super::term::{Head, MAX_NAMES, Rewrite, Term};
use crate::analysis::Fact;
use crate::ir::{CONSTANT_BITS, mask};

/// Of each class; 0 until it is met. The first is that of the whole left side.
#[derive(Clone, Copy, Default)]
pub(crate) struct Widths([u32; MAX_NAMES]);

/// What is known of a letter with an index and a width.
pub(crate) type Letters<'a> = &'a dyn Fn(usize, u32) -> Fact;

impl Widths {
    pub(crate) fn of(&self, term: &Term) -> u32 {
        self.0[term.class]
    }

    /// Gives a term's class a width, and says whether it had no other.
    pub(crate) fn meet(&mut self, term: &Term, width: u32) -> bool {
        [0, width].contains(&std::mem::replace(&mut self.0[term.class], width))
    }

    /// Settles the classes that the left side lacks, and says whether the rewrite is for these widths and sure to apply.
    pub(crate) fn satisfy(&mut self, rewrite: &Rewrite, letters: Letters<'_>) -> bool {
        let whole = self.0[0];
        for (width, limits) in self.0.iter_mut().zip(&rewrite.classes) {
            if *width == 0 {
                *width = limits.only(whole).expect("the left side or the limits settle each width");
            }
            if !limits.allow(*width, whole) {
                return false;
            }
        }
        rewrite.conditions.iter().all(|it| self.fact(it, letters).and_then(Fact::as_constant) == Some(1))
    }

    /// The value of a term without variables, if it is defined.
    pub(crate) fn number(&self, term: &Term, letters: Letters<'_>) -> Option<u128> {
        (!term.has_variable()).then(|| self.fact(term, letters)?.as_constant())?
    }

    fn fact(&self, term: &Term, letters: Letters<'_>) -> Option<Fact> {
        let width = Some(self.of(term)).filter(|&width| width <= CONSTANT_BITS)?;
        let operand = |index: usize| self.fact(&term.operands[index], letters);
        let number = match term.head {
            Head::Variable(index) | Head::Constant(index) => return Some(letters(index, width)),
            Head::Literal(literal) => literal.at(width),
            Head::Binary(op) => {
                let (x, y) = (operand(0)?, operand(1)?);
                let Some((x, y)) = x.as_constant().zip(y.as_constant()) else { return Some(x.binary(op, y)) };
                op.fold(x, y, width)?
            }
            Head::Compare(predicate) => operand(0)?.compare(predicate, operand(1)?)?.into(),
            Head::Log2 => operand(0)?.as_constant()?.trailing_zeros().min(self.of(&term.operands[0])).into(),
            Head::IsPowerOfTwo => operand(0)?.as_constant()?.is_power_of_two().into(),
            Head::Width => self.0[0].into(),
            Head::Bits => self.of(&term.operands[0]).into(),
            _ => return None,
        };
        Some(Fact::constant(number & mask(width), width))
    }
}
