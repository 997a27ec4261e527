//! Applies the rules that are [terms](crate::rules::term): the first whose left side matches and whose conditions are
//! sure to hold.

use std::sync::LazyLock;

use super::Builder;
use crate::analysis::Fact;
use crate::ir::{CONSTANT_BITS, Function, Inst, Op, Value};
use crate::rules::term::{Head, MAX_NAMES, PLACES_WIDTH, Rewrite, Term};
use crate::rules::widths::Widths;
use crate::rules::{self, Rule, Stage};

/// What a pass knows beyond the instructions themselves.
pub(in crate::opt) struct Knowledge<'a> {
    /// Of the instruction's operand with this index.
    pub(in crate::opt) fact: &'a dyn Fn(usize) -> Fact,
    pub(in crate::opt) is_single: &'a dyn Fn(Value) -> bool,
}

/// One more than the highest [`key`].
const KEYS: usize = 32;

type Rewrites = Vec<(Rule, Rewrite)>;

/// By the key of the left side's head: the rewrites that need no knowledge, and those that do.
static REWRITES: LazyLock<[[Rewrites; 2]; KEYS]> = LazyLock::new(|| {
    let mut index: [[Vec<_>; 2]; KEYS] = Default::default();
    for (rule, rewrite) in rules::matched(Stage::Identity) {
        let needs_knowledge =
            rewrite.left.has(&|term| term.is_single) || rewrite.conditions.iter().any(Term::has_variable);
        index[key(rewrite.left.head)][usize::from(needs_knowledge)].push((rule, rewrite));
    }
    index
});

fn key(head: Head) -> usize {
    match head {
        Head::Binary(op) => op as usize,
        Head::Compare(predicate) => 16 + predicate as usize,
        Head::Select => 28,
        Head::Extend { is_signed } => 29 + usize::from(is_signed),
        _ => 31,
    }
}

fn head_of(function: &Function, inst: &Inst) -> Option<Head> {
    match inst.op {
        Op::Binary(op) => Some(Head::Binary(op)),
        Op::Compare(predicate) => Some(Head::Compare(predicate)),
        Op::Select => Some(Head::Select),
        Op::ZeroExtend | Op::SignExtend if function.width(inst.args[0]) < inst.width => {
            Some(Head::Extend { is_signed: inst.op == Op::SignExtend })
        }
        Op::Extract(_) if function.width(inst.args[0]) > inst.width => Some(Head::Truncate),
        _ => None,
    }
}

/// Without knowledge it tries the rewrites that need none, and with it the others.
pub(in crate::opt) fn apply(b: &mut Builder, inst: &Inst, knowledge: Option<&Knowledge>) -> Option<Value> {
    let function = &*b.function;
    let candidates = &REWRITES[key(head_of(function, inst)?)][usize::from(knowledge.is_some())];
    let (right, found) = candidates.iter().find_map(|(rule, rewrite)| {
        let mut attempt = Attempt { function, knowledge, found: Match::default() };
        (attempt.matches_inst(&rewrite.left, inst) && b.may(*rule) && attempt.satisfies(rewrite, inst))
            .then_some((&rewrite.right, attempt.found))
    })?;
    Some(found.build(b, right))
}

/// What a letter stands for.
#[derive(Clone, Copy)]
enum Bound {
    Value(Value),
    /// The place of a cut, which is part of its operation.
    Places(u32),
}

#[derive(Default)]
struct Match {
    letters: [Option<Bound>; MAX_NAMES],
    widths: Widths,
}

struct Attempt<'a> {
    function: &'a Function,
    knowledge: Option<&'a Knowledge<'a>>,
    found: Match,
}

impl Attempt<'_> {
    fn matches_inst(&mut self, term: &Term, inst: &Inst) -> bool {
        // The last operand is the likeliest to rule a rewrite out.
        let mut operands = term.operands.iter().zip(&inst.args).enumerate().rev();
        self.found.widths.meet(term, inst.width)
            && operands.all(|(index, (operand, &arg))| {
                if index == 1 && term.head.shifts() {
                    // An amount has a width of its own. Only one that is in range gives a defined result.
                    let is_in_range = self.function.as_constant(arg).is_none_or(|amount| amount < inst.width.into());
                    is_in_range && self.matches(operand, arg, PLACES_WIDTH)
                } else {
                    self.matches(operand, arg, self.function.width(arg))
                }
            })
            && match (&inst.op, term.operands.get(1).map(|place| place.head)) {
                (&Op::Extract(byte), Some(Head::Constant(index))) => {
                    self.found.letters[index].replace(Bound::Places(8 * byte)).is_none()
                }
                (&Op::Extract(byte), _) => byte == 0,
                _ => true,
            }
    }

    fn matches(&mut self, term: &Term, value: Value, width: u32) -> bool {
        let inst = &self.function.insts[value];
        match (term.head, &inst.op) {
            (Head::Literal(literal), &Op::Const(constant)) => {
                width <= CONSTANT_BITS && constant == literal.at(width) && self.found.widths.meet(term, width)
            }
            (Head::Constant(_), Op::Const(_)) if width > CONSTANT_BITS => false,
            (Head::Constant(index), Op::Const(_)) | (Head::Variable(index), _) => {
                let bound = *self.found.letters[index].get_or_insert(Bound::Value(value));
                matches!(bound, Bound::Value(first) if self.function.same(first, value))
                    && self.found.widths.meet(term, width)
            }
            (head, _) => {
                head_of(self.function, inst) == Some(head)
                    && (!term.is_single || self.knowledge.is_some_and(|known| (known.is_single)(value)))
                    && self.matches_inst(term, inst)
            }
        }
    }

    fn satisfies(&mut self, rewrite: &Rewrite, inst: &Inst) -> bool {
        let known = |value: Value| {
            let position = inst.args.iter().position(|&arg| arg == value);
            position.zip(self.knowledge).map(|(index, known)| (known.fact)(index))
        };
        let letters = self.found.letters;
        self.found.widths.satisfy(rewrite, &|index, width| fact_of(self.function, letters[index], width, &known))
    }
}

/// `known` tells of the instruction's own operands.
fn fact_of(function: &Function, letter: Option<Bound>, width: u32, known: &dyn Fn(Value) -> Option<Fact>) -> Fact {
    match letter.expect("every letter occurs on the left side") {
        Bound::Places(places) => Fact::constant(places.into(), width),
        Bound::Value(value) => match function.insts[value] {
            Inst { op: Op::Const(constant), .. } => Fact::constant(constant, width),
            _ if let Some(fact) = known(value) => fact,
            Inst { is_boolean: true, .. } => Fact::range(0, 1, width),
            _ => Fact::unknown(width),
        },
    }
}

impl Match {
    fn number(&self, function: &Function, term: &Term) -> Option<u128> {
        self.widths.number(term, &|index, width| fact_of(function, self.letters[index], width, &|_| None))
    }

    fn build(&self, b: &mut Builder, term: &Term) -> Value {
        let width = self.widths.of(term);
        match term.head {
            Head::Variable(index) if let Some(Bound::Value(value)) = self.letters[index] => return value,
            Head::Literal(literal) => return b.constant(literal.at(width), width),
            _ => {}
        }
        if let Some(number) = self.number(b.function, term) {
            return b.constant(number, width);
        }
        if term.head == Head::Truncate {
            let place = term.operands.get(1).map(|it| self.number(b.function, it).expect("a cut is at a known place"));
            let (whole, byte) = (self.build(b, &term.operands[0]), place.unwrap_or(0) as u32 / 8);
            return if byte == 0 { b.resize(whole, width) } else { b.extract(whole, byte, width) };
        }
        let args: smallvec::SmallVec<[Value; 3]> = term.operands.iter().map(|it| self.build(b, it)).collect();
        match term.head {
            Head::Binary(op) => b.emit(Op::Binary(op), width, &args),
            Head::Compare(predicate) => b.emit(Op::Compare(predicate), width, &args),
            Head::Select => b.emit(Op::Select, width, &args),
            Head::RotateLeft => b.emit(Op::FunnelLeft, width, &[args[0], args[0], args[1]]),
            Head::Extend { is_signed } => b.convert(args[0], width, is_signed),
            head => unreachable!("no identity makes {head:?}"),
        }
    }
}
