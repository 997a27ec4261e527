//! Rewrites as typed terms, from which the optimiser's and the selector's matchers and the proofs are all made.
//!
//! | In a rewrite | Is |
//! | --- | --- |
//! | `x`, `y`, any small letter | Any value. |
//! | `A`, `N`, any capital | A constant. |
//! | `0`, `-1`, `sign` | That number; the top bit alone. |
//! | `width`, `bits(x)` | The width of the whole left side, and of `x`. |
//! | `log2(A)`, `pow2(A)` | A constant's trailing zeros, and whether it is a power of two. |
//! | `zext`, `sext`, `trunc` | On the left, a real change of width. On the right, whatever change the widths call for. |
//! | `trunc(x, N)` | The bits of `x` from `N` up. |
//! | `take(x, N)` | The same, where `x` is one byte wider than the result. The selector sees each shift so. |
//! | `adc`, `lsl`, `swap`… | A [`Step`]: instructions, which only selection makes. |
//!
//! Terms that must be equally wide form a *class*, and a rewrite holds for every choice of a width for each class that
//! its [`Limits`] allow. A condition must follow from what is known of the values' bits.

use BinaryOp::*;
use Predicate::*;

use super::syntax::{Tree, sides, trees};
use crate::ir::{BinaryOp, Predicate, mask};

/// The most letters in a rewrite, and the most classes.
pub(crate) const MAX_NAMES: usize = 6;
/// No value has more bits than this can count.
pub(crate) const PLACES_WIDTH: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Head {
    Variable(usize),
    Constant(usize),
    Literal(Literal),
    Binary(BinaryOp),
    Compare(Predicate),
    Select,
    Extend { is_signed: bool },
    Truncate,
    RotateLeft,
    Concat,
    Take,
    Step(Step),
    Log2,
    IsPowerOfTwo,
    Width,
    Bits,
}

/// A chain of instructions over a value's bytes. The selector emits it as it stands, where it would choose again how to
/// make any other operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// `adc(x, y)`: `x + y + 1`, with the carry set first.
    Adc,
    /// `addc(x, c)` and `subc(x, c)`: adds or subtracts a comparison's answer, which is in the carry.
    AddCarry,
    SubCarry,
    /// `neg(x)`, in its own registers.
    Neg,
    /// `lsl(x, N)`, `lsr(x, N)`, `asr(x, N)`: `N` shifts by one place.
    Lsl,
    Lsr,
    Asr,
    /// `rol(x, N)`: doubles and adds the carry, fewer than 8 times.
    Rol,
    /// `swap(x)` exchanges the nibbles of each byte, and `blend(x, y)` has the low ones of `x` and the high ones of `y`.
    Swap,
    Blend,
    /// `bld(x, F, T)`: bit `F` of `x` at place `T`, and no other.
    Bld,
    /// `mulh(x, A)`: each byte times a power of two, joined by `or`, without the lowest byte.
    MulHigh,
    /// `columns(x, y)`: a product, summed from its lowest partial product up.
    Columns,
    /// `madd(z, x, y)`, `msub(z, x, y)`: adds each partial product to `z`, or subtracts it.
    MulAdd,
    MulSub,
    /// `any(x)`: the `or` of its bytes.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Literal {
    Number(i128),
    Sign,
}

#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub(crate) head: Head,
    pub(crate) operands: Vec<Term>,
    pub(crate) class: usize,
    pub(crate) is_single: bool,
}

/// The widths that a class may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Limits {
    Any,
    /// It takes part in arithmetic, which is done on single bits only where a rewrite says so.
    Bytes,
    /// One byte more than the whole left side.
    Wider,
    Byte,
    Bit,
    /// It counts bits, in [`PLACES_WIDTH`].
    Places,
}

#[derive(Clone, Debug)]
pub(crate) struct Rewrite {
    pub(crate) left: Term,
    pub(crate) right: Term,
    pub(crate) conditions: Vec<Term>,
    pub(crate) classes: Vec<Limits>,
}

#[rustfmt::skip]
const HEADS: &[(&str, Head)] = &[
    ("add", Head::Binary(Add)), ("sub", Head::Binary(Sub)), ("mul", Head::Binary(Mul)),
    ("udiv", Head::Binary(UDiv)), ("sdiv", Head::Binary(SDiv)), ("urem", Head::Binary(URem)), ("srem", Head::Binary(SRem)),
    ("and", Head::Binary(And)), ("or", Head::Binary(Or)), ("xor", Head::Binary(Xor)),
    ("shl", Head::Binary(Shl)), ("lshr", Head::Binary(LShr)), ("ashr", Head::Binary(AShr)), ("rotl", Head::RotateLeft),
    ("eq", Head::Compare(Eq)), ("ne", Head::Compare(Ne)),
    ("ult", Head::Compare(Ult)), ("ule", Head::Compare(Ule)), ("ugt", Head::Compare(Ugt)), ("uge", Head::Compare(Uge)),
    ("slt", Head::Compare(Slt)), ("sle", Head::Compare(Sle)), ("sgt", Head::Compare(Sgt)), ("sge", Head::Compare(Sge)),
    ("zext", Head::Extend { is_signed: false }), ("sext", Head::Extend { is_signed: true }), ("trunc", Head::Truncate),
    ("select", Head::Select), ("concat", Head::Concat), ("take", Head::Take),
    ("log2", Head::Log2), ("pow2", Head::IsPowerOfTwo), ("width", Head::Width), ("bits", Head::Bits),
    ("sign", Head::Literal(Literal::Sign)),
    ("adc", Head::Step(Step::Adc)), ("addc", Head::Step(Step::AddCarry)), ("subc", Head::Step(Step::SubCarry)),
    ("neg", Head::Step(Step::Neg)), ("lsl", Head::Step(Step::Lsl)), ("lsr", Head::Step(Step::Lsr)),
    ("asr", Head::Step(Step::Asr)), ("rol", Head::Step(Step::Rol)), ("swap", Head::Step(Step::Swap)),
    ("blend", Head::Step(Step::Blend)), ("bld", Head::Step(Step::Bld)), ("mulh", Head::Step(Step::MulHigh)),
    ("columns", Head::Step(Step::Columns)), ("madd", Head::Step(Step::MulAdd)), ("msub", Head::Step(Step::MulSub)),
    ("any", Head::Step(Step::Any)),
];

impl Literal {
    pub(crate) fn at(self, width: u32) -> u128 {
        mask(width)
            & match self {
                Self::Number(number) => number as u128,
                Self::Sign => 1 << (width - 1),
            }
    }
}

impl Limits {
    /// The one width that they allow, given that of the whole left side.
    pub(crate) fn only(self, whole: u32) -> Option<u32> {
        match self {
            Self::Any | Self::Bytes => None,
            Self::Wider => Some(whole + 8),
            Self::Byte => Some(8),
            Self::Bit => Some(1),
            Self::Places => Some(PLACES_WIDTH),
        }
    }

    pub(crate) fn allow(self, width: u32, whole: u32) -> bool {
        self.only(whole).map_or(self == Self::Any || width >= 8, |only| width == only)
    }
}

impl Head {
    /// Whether its second operand counts places.
    pub(crate) fn shifts(self) -> bool {
        use Step::{Asr, Lsl, Lsr, Rol};
        matches!(self, Self::Binary(Shl | LShr | AShr) | Self::RotateLeft | Self::Step(Lsl | Lsr | Asr | Rol))
    }
}

impl Term {
    /// Whether it, or any term within it, is of a kind.
    pub(crate) fn has(&self, is_wanted: &impl Fn(&Self) -> bool) -> bool {
        is_wanted(self) || self.operands.iter().any(|operand| operand.has(is_wanted))
    }

    /// Whether its value depends on one that is not a constant.
    pub(crate) fn has_variable(&self) -> bool {
        matches!(self.head, Head::Variable(_))
            || self.head != Head::Bits && self.operands.iter().any(Self::has_variable)
    }

    /// Itself, and every term that differs from it by the order of commuting operands. Constants stay on the right.
    pub(crate) fn orders(&self) -> Vec<Self> {
        let mut all: Vec<Vec<Self>> = vec![Vec::new()];
        for orders in self.operands.iter().map(Self::orders) {
            all = all
                .iter()
                .flat_map(|done| orders.iter().map(|next| [&done[..], std::slice::from_ref(next)].concat()))
                .collect();
        }
        if matches!(self.head, Head::Binary(op) if op.commutes()) && self.operands[1].has_variable() {
            all.extend(all.clone().into_iter().map(|pair| pair.into_iter().rev().collect()));
        }
        all.into_iter().map(|operands| Self { operands, ..*self }).collect()
    }

    fn renumber(&mut self, number: &mut impl FnMut(usize) -> usize) {
        self.class = number(self.class);
        self.operands.iter_mut().for_each(|operand| operand.renumber(number));
    }
}

impl Rewrite {
    /// The rewrites that a text stands for. The texts are the compiler's own, so a wrong one panics.
    pub(crate) fn parse(text: &str) -> Vec<Self> {
        let (left, right, conditions) = sides(text);
        let all = [left, right, conditions].map(trees).concat();
        let count = all.iter().map(Tree::alternatives).max().unwrap_or(0);
        (0..count).map(|index| Self::of(&Vec::from_iter(all.iter().map(|tree| tree.alternative(index))))).collect()
    }

    fn of(trees: &[Tree]) -> Self {
        let mut typing = Typing::default();
        let [root, bit, _] = [Limits::Any, Limits::Bit, Limits::Places].map(|limits| typing.class(limits));
        let mut terms = vec![typing.term(&trees[0], root, true), typing.term(&trees[1], root, false)];
        terms.extend(trees[2..].iter().map(|condition| typing.term(condition, bit, false)));
        let mut leaders = Vec::new();
        let mut number = |class: usize| position_in(&mut leaders, typing.leader(class));
        terms.iter_mut().for_each(|term| term.renumber(&mut number));
        assert!(leaders.len().max(typing.letters.len()) <= MAX_NAMES, "{trees:?}");
        let conditions = terms.split_off(2);
        let [left, right] = terms.try_into().expect("a rewrite has two sides");
        Self { left, right, conditions, classes: leaders.into_iter().map(|leader| typing.limits[leader]).collect() }
    }
}

fn position_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// Finds the classes by union.
#[derive(Default)]
struct Typing {
    parents: Vec<usize>,
    limits: Vec<Limits>,
    letters: Vec<String>,
    /// Of each letter.
    classes: Vec<usize>,
}

impl Typing {
    /// The class of all that counts bits.
    const PLACES: usize = 2;

    fn class(&mut self, limits: Limits) -> usize {
        self.parents.push(self.parents.len());
        self.limits.push(limits);
        self.parents.len() - 1
    }

    fn leader(&self, class: usize) -> usize {
        if self.parents[class] == class { class } else { self.leader(self.parents[class]) }
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.leader(one), self.leader(other));
        (self.parents[other], self.limits[one]) = (one, self.limits[one].max(self.limits[other]));
    }

    fn limit(&mut self, class: usize, limits: Limits) {
        let limited = self.class(limits);
        self.join(class, limited);
    }

    fn head(&mut self, name: &str, class: usize) -> Head {
        if let Some(&(_, head)) = HEADS.iter().find(|known| known.0 == name) {
            return head;
        }
        if let Ok(number) = name.parse() {
            return Head::Literal(Literal::Number(number));
        }
        assert!(name.len() == 1, "a rewrite has no `{name}`");
        let index = position_in(&mut self.letters, name.to_owned());
        self.classes.resize(self.letters.len(), class);
        self.join(self.classes[index], class);
        if name.starts_with(char::is_uppercase) { Head::Constant(index) } else { Head::Variable(index) }
    }

    fn term(&mut self, tree: &Tree, class: usize, is_left: bool) -> Term {
        let head = self.head(tree.name, class);
        // Only the left side limits the widths: the right one has to do for all that it matches.
        let counting = if is_left { Limits::Bytes } else { Limits::Any };
        let places = Self::PLACES;
        let classes = match head {
            Head::Variable(_) | Head::Constant(_) | Head::Literal(_) => vec![],
            Head::Binary(And | Or | Xor) | Head::Step(Step::Blend) => vec![class; 2],
            Head::Binary(_) | Head::RotateLeft => {
                self.limit(class, counting);
                vec![class, if head.shifts() { places } else { class }]
            }
            Head::Compare(_) | Head::IsPowerOfTwo => {
                self.limit(class, Limits::Bit);
                vec![self.class(counting); if head == Head::IsPowerOfTwo { 1 } else { 2 }]
            }
            Head::Select => vec![self.class(Limits::Bit), class, class],
            Head::Truncate if tree.operands.len() == 2 => vec![self.class(Limits::Any), places],
            Head::Extend { .. } | Head::Truncate => vec![self.class(Limits::Any)],
            Head::Concat => vec![self.class(Limits::Bytes), self.class(Limits::Bytes)],
            Head::Take => {
                self.limit(class, Limits::Bytes);
                vec![self.class(Limits::Wider), places]
            }
            Head::Log2 | Head::Bits | Head::Width => {
                self.join(class, places);
                Vec::from_iter((head != Head::Width).then(|| self.class(Limits::Any)))
            }
            Head::Step(Step::Neg | Step::Swap) => vec![class],
            Head::Step(Step::Adc | Step::Columns) => vec![class; 2],
            Head::Step(Step::MulAdd | Step::MulSub) => vec![class; 3],
            Head::Step(Step::AddCarry | Step::SubCarry) => vec![class, self.class(Limits::Bit)],
            Head::Step(Step::Lsl | Step::Lsr | Step::Asr | Step::Rol) => vec![class, places],
            Head::Step(Step::Bld) => vec![self.class(Limits::Any), places, places],
            Head::Step(Step::MulHigh) => vec![self.class(Limits::Wider), self.class(Limits::Byte)],
            Head::Step(Step::Any) => {
                self.limit(class, Limits::Byte);
                vec![self.class(Limits::Any)]
            }
        };
        // A comparison's own width is never in doubt, so its suffix is for its operands.
        let suffixed = if let Head::Compare(_) = head { classes[0] } else { class };
        match tree.suffix {
            "" => {}
            "i1" => self.limit(suffixed, Limits::Bit),
            "i8" => self.limit(suffixed, Limits::Byte),
            other => panic!("a rewrite has no width `{other}`"),
        }
        assert!(classes.len() == tree.operands.len(), "`{}` takes {} operands", tree.name, classes.len());
        let operands = tree.operands.iter().zip(classes).map(|(tree, class)| self.term(tree, class, is_left)).collect();
        Term { head, operands, class, is_single: tree.is_single }
    }
}
