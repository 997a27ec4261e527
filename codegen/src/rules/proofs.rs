//! z3 proves each rewrite at each choice of widths: wherever the left side is defined and the conditions hold, the
//! right side is defined and equal.

use std::io::Write;
use std::process::{Command, Stdio};

use itertools::Itertools;
use rayon::prelude::*;

use super::all;
use super::term::{Head, Limits, MAX_NAMES, PLACES_WIDTH, Rewrite, Step, Term};
use crate::ir::{BinaryOp, Predicate, mask};

const WIDTHS: [u32; 6] = [1, 8, 16, 24, 32, 64];
/// In z3's own steps, so that the outcome does not depend on the host.
const EFFORT: u32 = 50_000_000;

/// One rewrite at one choice of widths, as SMT-LIB.
struct Claim<'a> {
    widths: &'a [u32],
    /// The width of each letter.
    letters: [Option<u32>; MAX_NAMES],
    /// What must hold for the terms so far to be defined.
    demands: Vec<String>,
}

impl Term {
    /// Itself, and every term within it.
    fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.operands.iter().flat_map(Self::all)).collect()
    }
}

fn number(value: u128, width: u32) -> String {
    format!("(_ bv{value} {width})")
}

fn bit(holds: String) -> String {
    format!("(ite {holds} #b1 #b0)")
}

/// Cut, or extended with zeros.
fn resized(value: &str, from: u32, to: u32) -> String {
    if to <= from {
        format!("((_ extract {} 0) {value})", to - 1)
    } else {
        format!("((_ zero_extend {}) {value})", to - from)
    }
}

fn byte_of(value: &str, index: u32) -> String {
    format!("((_ extract {} {}) {value})", 8 * index + 7, 8 * index)
}

fn is_power_of_two(value: &str, width: u32) -> String {
    let [zero, one] = [0, 1].map(|it| number(it, width));
    format!("(and (distinct {value} {zero}) (= (bvand {value} (bvsub {value} {one})) {zero}))")
}

impl Claim<'_> {
    /// Demands that a count of places is below a limit, and gives it at a width.
    fn below(&mut self, places: &str, limit: u32, width: u32) -> String {
        self.demands.push(format!("(bvult {places} {})", number(limit.into(), PLACES_WIDTH)));
        resized(places, PLACES_WIDTH, width)
    }

    /// What the instructions of a step compute, byte by byte where they work so. `inner` is its first operand's width.
    fn step(&mut self, step: Step, operands: &[String], width: u32, inner: u32) -> String {
        let bytes = |value: &str| (0..inner / 8).map(|index| byte_of(value, index)).collect::<Vec<_>>();
        let (one, low_nibbles) = (number(1, width), number(mask(width) / 17, width));
        match (step, operands) {
            (Step::Adc, [x, y]) => format!("(bvadd {x} {y} {one})"),
            (Step::AddCarry, [x, carry]) => format!("(bvadd {x} {})", resized(carry, 1, width)),
            (Step::SubCarry, [x, carry]) => format!("(bvsub {x} {})", resized(carry, 1, width)),
            (Step::Neg, [x]) => format!("(bvadd (bvnot {x}) {one})"),
            (Step::Lsl | Step::Lsr | Step::Asr | Step::Rol, [x, places]) => {
                let once = match step {
                    Step::Lsl => "(bvadd s s)".to_owned(),
                    Step::Lsr => format!("(bvlshr s {one})"),
                    Step::Asr => format!("(bvashr s {one})"),
                    _ => format!("(bvadd s s (bvlshr s {}))", number((width - 1).into(), width)),
                };
                let places = self.below(places, if step == Step::Rol { 8 } else { 9 }, 8);
                let again = |done: String, count| {
                    format!("(let ((s {done})) (ite (bvugt {places} {}) {once} s))", number(count, 8))
                };
                (0..8).fold(x.clone(), again)
            }
            (Step::Swap, [x]) => {
                let swapped = bytes(x).into_iter().map(|byte| format!("((_ rotate_left 4) {byte})"));
                swapped.reduce(|low, high| format!("(concat {high} {low})")).unwrap()
            }
            (Step::Blend, [x, y]) => format!("(bvxor (bvand (bvxor {x} {y}) {low_nibbles}) {y})"),
            (Step::Bld, [x, from, to]) => {
                let (from, to) = (self.below(from, inner, inner), self.below(to, 8, width));
                format!("(bvshl {} {to})", resized(&resized(&format!("(bvlshr {x} {from})"), inner, 1), 1, width))
            }
            (Step::MulHigh, [x, factor]) => {
                self.demands.push(is_power_of_two(factor, 8));
                let product = |(byte, index): (String, u32)| {
                    let product = format!("(bvmul {} {})", resized(&byte, 8, 16), resized(factor, 8, 16));
                    format!("(bvshl {} {})", resized(&product, 16, inner), number((8 * index).into(), inner))
                };
                format!("((_ extract {} 8) (bvor {}))", inner - 1, bytes(x).into_iter().zip(0..).map(product).join(" "))
            }
            (Step::Columns, [x, y]) => format!("(bvmul {x} {y})"),
            (Step::MulAdd, [z, x, y]) => format!("(bvadd {z} (bvmul {x} {y}))"),
            (Step::MulSub, [z, x, y]) => format!("(bvsub {z} (bvmul {x} {y}))"),
            (Step::Any, [x]) => format!("(bvor #x00 {})", bytes(x).join(" ")),
            _ => unreachable!("the parser has counted the operands"),
        }
    }

    fn text(&mut self, term: &Term) -> String {
        use BinaryOp::*;
        let width = self.widths[term.class];
        let inner = term.operands.first().map_or(width, |operand| self.widths[operand.class]);
        let operands: Vec<String> = term.operands.iter().map(|operand| self.text(operand)).collect();
        let zero = number(0, inner);
        match (term.head, &operands[..]) {
            (Head::Variable(index) | Head::Constant(index), _) => {
                self.letters[index] = Some(width);
                format!("v{index}")
            }
            (Head::Literal(literal), _) => number(literal.at(width), width),
            (Head::Step(step), _) => self.step(step, &operands, width, inner),
            (Head::Binary(op), [x, y]) => {
                let y = &if term.head.shifts() { self.below(y, width, width) } else { y.clone() };
                if matches!(op, UDiv | SDiv | URem | SRem) {
                    self.demands.push(format!("(distinct {y} {zero})"));
                }
                // SMT-LIB defines the signed divisions so. Spelt out, they need no second divider to be compared with.
                let by_signs = |unsigned: &str, negates: [bool; 4]| {
                    let case = |index: usize| {
                        let magnitude = |value: &str, bit: usize| {
                            if index & bit == 0 { value.to_owned() } else { format!("(bvneg {value})") }
                        };
                        let result = format!("({unsigned} {} {})", magnitude(x, 2), magnitude(y, 1));
                        if negates[index] { format!("(bvneg {result})") } else { result }
                    };
                    let by_divisor =
                        |first: usize| format!("(ite (bvsge {y} {zero}) {} {})", case(first), case(first + 1));
                    format!("(ite (bvsge {x} {zero}) {} {})", by_divisor(0), by_divisor(2))
                };
                let name = format!("{op:?}").to_lowercase();
                match op {
                    SDiv => by_signs("bvudiv", [false, true, true, false]),
                    SRem => by_signs("bvurem", [false, false, true, true]),
                    // SMT-LIB defines these by the natural numbers, so one divider serves for narrower operands too.
                    UDiv | URem if width < self.widths[0] => {
                        let [x, y] = [x, y].map(|it| resized(it, width, self.widths[0]));
                        resized(&format!("(bv{name} {x} {y})"), self.widths[0], width)
                    }
                    _ => format!("(bv{name} {x} {y})"),
                }
            }
            (Head::RotateLeft, [x, y]) => {
                let y = self.below(y, width, width);
                format!("(bvor (bvshl {x} {y}) (bvlshr {x} (bvsub {} {y})))", number(width.into(), width))
            }
            (Head::Truncate | Head::Take, [x, places]) => {
                let places = self.below(places, (inner + 1).saturating_sub(width), inner);
                resized(&format!("(bvlshr {x} {places})"), inner, width)
            }
            (Head::Concat, [low, high]) => format!("(concat {high} {low})"),
            (Head::Compare(Predicate::Eq), [x, y]) => bit(format!("(= {x} {y})")),
            (Head::Compare(Predicate::Ne), [x, y]) => bit(format!("(distinct {x} {y})")),
            (Head::Compare(test), [x, y]) => bit(format!("(bv{} {x} {y})", format!("{test:?}").to_lowercase())),
            (Head::Select, [condition, x, y]) => format!("(ite (= {condition} #b1) {x} {y})"),
            (Head::Extend { is_signed: true }, [x]) if width > inner => {
                format!("((_ sign_extend {}) {x})", width - inner)
            }
            (Head::Extend { .. } | Head::Truncate, [x]) => resized(x, inner, width),
            (Head::Log2, [x]) => (0..inner).rev().fold(number(inner.into(), width), |higher, place| {
                format!("(ite (= ((_ extract {place} {place}) {x}) #b1) {} {higher})", number(place.into(), width))
            }),
            (Head::IsPowerOfTwo, [x]) => bit(is_power_of_two(x, inner)),
            (Head::Width, _) => number(self.widths[0].into(), width),
            (Head::Bits, _) => number(inner.into(), width),
            _ => unreachable!("the parser has counted the operands"),
        }
    }

    /// The demands so far, as one.
    fn demanded(&mut self) -> String {
        format!("(and true {})", std::mem::take(&mut self.demands).join(" "))
    }
}

/// Every choice of widths at which the left side can occur.
fn choices(rewrite: &Rewrite) -> impl Iterator<Item = Vec<u32>> {
    let with_whole = |whole: u32| {
        let of_class = move |(class, limits): (usize, &Limits)| {
            let widths =
                if class == 0 { Some(whole) } else { limits.only(whole) }.map_or(WIDTHS.to_vec(), |it| vec![it]);
            Vec::from_iter(widths.into_iter().filter(|&width| limits.allow(width, whole)))
        };
        rewrite.classes.iter().enumerate().map(of_class).multi_cartesian_product()
    };
    WIDTHS.into_iter().flat_map(with_whole).filter(|widths| {
        !rewrite.left.has(&|term| {
            let (own, mut operands) = (widths[term.class], term.operands.iter().map(|operand| widths[operand.class]));
            match term.head {
                Head::Extend { .. } => operands.next() >= Some(own),
                Head::Truncate => operands.next() <= Some(own),
                Head::Concat => operands.sum::<u32>() != own,
                _ => false,
            }
        })
    })
}

/// Products and shifts of two unknowns are hard for a solver, so some letters are tried at each of their values, or of
/// their lowest set bits. These are the ways to introduce one.
fn cases(rewrite: &Rewrite, widths: &[u32], index: usize, width: u32) -> Vec<String> {
    let is_it = |term: &Term| term.head == Head::Constant(index);
    let define = |value: String| format!("(define-const v{index} (_ BitVec {width}) {value})");
    let each = |values: &mut dyn Iterator<Item = u128>| values.map(|it| define(number(it, width))).collect();
    // Of several shifts' amounts, the solver manages all but the first.
    let shifted = |index: usize| {
        let mut terms = rewrite.left.all().into_iter().filter(|term| term.head.shifts() || term.head == Head::Take);
        terms.find(|term| term.operands[1].head == Head::Constant(index)).map(|term| widths[term.operands[0].class])
    };
    if width == 1 {
        each(&mut (0..2))
    } else if rewrite.conditions.iter().any(|it| it.head == Head::IsPowerOfTwo && is_it(&it.operands[0])) {
        each(&mut (0..width).map(|place| 1 << place))
    } else if rewrite.right.has(&|term| term.head == Head::Log2 && is_it(&term.operands[0])) {
        let with_lowest = |place: u32| {
            let high = width - place - 1;
            format!(
                "(declare-const high (_ BitVec {high})){}",
                define(format!("(concat high {})", number(1 << place, place + 1)))
            )
        };
        (0..width - 1).map(with_lowest).chain([0, 1 << (width - 1)].map(|it| define(number(it, width)))).collect()
    } else if let Some(limit) = shifted(index)
        .filter(|_| rewrite.left.head == Head::RotateLeft || (0..index).all(|earlier| shifted(earlier).is_none()))
    {
        each(&mut (0..limit.into()))
    } else {
        vec![format!("(declare-const v{index} (_ BitVec {width}))")]
    }
}

/// Pairs of questions: whether the rewrite can apply, and whether it can then be wrong.
fn questions(rewrite: &Rewrite, widths: &[u32]) -> String {
    let mut claim = Claim { widths, letters: [None; MAX_NAMES], demands: Vec::new() };
    let left = claim.text(&rewrite.left);
    for condition in &rewrite.conditions {
        let holds = claim.text(condition);
        let bare = holds.strip_prefix("(ite ").and_then(|rest| rest.strip_suffix(" #b1 #b0)"));
        claim.demands.push(bare.expect("a condition is a comparison").to_owned());
    }
    let applies = claim.demanded();
    let right = claim.text(&rewrite.right);
    let is_defined = claim.demanded();

    // What algebra leaves is quicker as plain Boolean logic than in z3's general solver.
    let multiplies_out = rewrite.left.head == Head::Binary(BinaryOp::Mul);
    let first = format!("(using-params simplify :som {multiplies_out})");
    let check = format!("(check-sat-using (then {first} propagate-values ctx-simplify simplify bit-blast aig sat))");
    let letters =
        claim.letters.iter().enumerate().filter_map(|(index, width)| Some(cases(rewrite, widths, index, (*width)?)));
    let ask = |letters: Vec<String>| {
        let letters = letters.concat();
        format!(
            "(push){letters}(assert {applies}){check}(assert (not (and {is_defined} (= {left} {right})))){check}(pop)\n"
        )
    };
    letters.multi_cartesian_product().map(ask).collect()
}

fn prove(text: &str) -> Result<(), String> {
    for rewrite in Rewrite::parse(text) {
        let script: String = choices(&rewrite).map(|widths| questions(&rewrite, &widths)).collect();
        let mut command = Command::new("z3");
        command.args(["-in", &format!("rlimit={EFFORT}")]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut z3 = command.spawn().expect("z3 is installed");
        let mut input = z3.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            let script = script.as_bytes();
            scope.spawn(move || input.write_all(script).unwrap());
            String::from_utf8(z3.wait_with_output().unwrap().stdout).unwrap()
        });
        let answers: Vec<(&str, &str)> = output.lines().tuples().collect();
        if let Some((question, (_, answer))) = script.lines().zip(&answers).find(|(_, answer)| answer.1 != "unsat") {
            return Err(format!("`{text}`: z3 says `{answer}` to {question}"));
        }
        if answers.len() != script.lines().count() || !answers.iter().any(|answer| answer.0 == "sat") {
            return Err(format!("`{text}` never applies: {output}"));
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs z3"]
fn z3_proves_each_rewrite_at_each_width() {
    let texts = all().iter().flat_map(|rule| rule.rewrites);
    let failures: Vec<String> = texts.par_bridge().filter_map(|text| prove(text).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs z3"]
fn z3_refuses_a_wrong_an_undefined_and_an_idle_rewrite() {
    let wrong = [
        "sdiv(x, A) => ashr(x, log2(A)) if pow2(A)",
        "shl(shl(x, A), B) => shl(x, add(A, B))",
        "shl(x, 8) => 0",
        "take(x, N) => take(lsr(swap(x), sub(N, 4)), 0) if uge(N, 4)",
        "rotl(x, N) => rol(x, N)",
        "mul(x, A) => shl(x, log2(A)) if ne(A, 0)",
        "trunc(sext(x), A) => 0 if uge(A, bits(x))",
    ];
    wrong.iter().for_each(|text| assert!(prove(text).unwrap_err().contains("says `sat`"), "{text}"));
    assert!(prove("add(x, A) => x if ult(A, 0)").unwrap_err().contains("never applies"));
}
