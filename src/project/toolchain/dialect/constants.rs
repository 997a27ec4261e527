//! What avr-gcc takes for a constant expression and clang does not: calls of the maths library, as in a table of `sqrt`s.
//!
//! Only clang can evaluate the arguments. It is given a scratch copy in which each is the operand of a built-in that
//! takes a small number, and its error then spells the value out. The calls are replaced by their results.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::Errors;
use super::complaints::{self, Complaint};
use super::draft::Draft;
use super::syntax::declaration_start;
use crate::project::toolchain::tokens::{Kind, before};

/// clang evaluates these itself, under their other name.
const BUILT_INS: [&str; 4] = ["strlen", "strcmp", "strncmp", "memcmp"];

/// The type and the value of a function's result.
fn evaluate(name: &str, arguments: &[f64]) -> Option<(&'static str, f64)> {
    let value = match (name, arguments) {
        ("abs", [x]) => return Some(("int", x.trunc().abs())),
        ("lround" | "lroundf", [x]) => return Some(("long", x.round())),
        ("lrint" | "lrintf", [x]) => return Some(("long", x.round_ties_even())),
        ("sqrt", [x]) => x.sqrt(),
        ("cbrt", [x]) => x.cbrt(),
        ("exp", [x]) => x.exp(),
        ("log", [x]) => x.ln(),
        ("log2", [x]) => x.log2(),
        ("log10", [x]) => x.log10(),
        ("sin", [x]) => x.sin(),
        ("cos", [x]) => x.cos(),
        ("tan", [x]) => x.tan(),
        ("asin", [x]) => x.asin(),
        ("acos", [x]) => x.acos(),
        ("atan", [x]) => x.atan(),
        ("sinh", [x]) => x.sinh(),
        ("cosh", [x]) => x.cosh(),
        ("tanh", [x]) => x.tanh(),
        ("fabs", [x]) => x.abs(),
        ("floor", [x]) => x.floor(),
        ("ceil", [x]) => x.ceil(),
        ("round", [x]) => x.round(),
        ("trunc", [x]) => x.trunc(),
        ("pow", [x, y]) => x.powf(*y),
        ("atan2", [y, x]) => y.atan2(*x),
        ("hypot", [x, y]) => x.hypot(*y),
        ("fmod", [x, y]) => x % y,
        ("fmin", [x, y]) => x.min(*y),
        ("fmax", [x, y]) => x.max(*y),
        ("ldexp", [x, places]) => x * places.trunc().exp2(),
        _ => return Some(("float", evaluate(name.strip_suffix('f')?, arguments)?.1)),
    };
    Some(("double", value))
}

/// The function's name, if a call of one in the maths library starts at this token.
fn called<'a>(draft: &Draft<'a>, at: usize) -> Option<&'a str> {
    (draft.kind(at) == Kind::Word && draft.is(at + 1, "(") && !matches!(draft.text(before(at)), "." | "->" | "::"))
        .then_some(())?;
    let name = draft.text(at).trim_start_matches("__builtin_");
    evaluate(name, &vec![1.0; draft.items(at + 1).len()]).map(|_| name)
}

/// C++ would leave such an initialiser to a constructor, which cannot write flash. This has clang complain instead.
pub(super) fn require_in_flash(draft: &mut Draft<'_>, equals: usize) {
    if draft.parent(equals).is_some_and(|open| !draft.is(open, "{")) || draft.is(equals + 1, "=") {
        return;
    }
    let head = || draft.backwards(equals).take_while(|&at| !matches!(draft.text(at), ";" | "=" | "{"));
    let says_flash = |open: usize| (open..draft.partner(open)).any(|at| draft.text(at).trim_matches('_') == "progmem");
    let end = || draft.onwards(equals).find(|&at| draft.is(at, ";")).unwrap_or(equals);
    if head().any(says_flash) && (equals..end()).any(|at| called(draft, at).is_some()) {
        draft.insert_before(equals, " __attribute__((__require_constant_initialization__)) ");
    }
}

/// The whole initialiser that some tokens lie in, since clang complains only of its first element that is no constant.
fn whole_list(draft: &Draft<'_>, tokens: Range<usize>) -> Range<usize> {
    let outwards = std::iter::successors(draft.parent(tokens.start), |&open| draft.parent(open));
    let is_inner = |&open: &usize| !draft.is(open, "{") || matches!(draft.text(before(open)), "=" | "," | "{");
    let list = outwards.take_while(is_inner).filter(|&open| draft.is(open, "{") && draft.is(before(open), "=")).last();
    list.map_or(tokens, |open| open..draft.past(open))
}

pub(super) fn answer(draft: &mut Draft<'_>, complaints: &[Complaint<'_>], errors_of: Errors<'_>) -> anyhow::Result<()> {
    let mut lists = Vec::new();
    for Complaint { error, notes } in complaints {
        if error.text.starts_with("constexpr variable cannot have non-literal type") {
            let is_incomplete = notes.iter().any(|note| note.text.starts_with("incomplete type"));
            defer_member(draft, error.at, is_incomplete);
        } else if error.text.contains("constant") || error.text.starts_with("variable length array") {
            let calls = notes.iter().filter(|note| note.text.starts_with("non-constexpr function"));
            let parts = error.ranges.iter().cloned().chain(calls.map(|note| note.at..draft.past(note.at + 1)));
            lists.extend(parts.map(|tokens| whole_list(draft, tokens)));
        }
    }
    lists.dedup();
    let suspects: BTreeSet<usize> = lists.into_iter().flatten().collect();
    for &at in &suspects {
        if BUILT_INS.contains(&draft.text(at))
            && draft.is(at + 1, "(")
            && !matches!(draft.text(before(at)), "." | "->" | "::")
        {
            draft.insert_before(at, "__builtin_");
        }
    }
    // One that holds another has its turn in a later round.
    let is_innermost = |&at: &usize| (at + 1..draft.past(at + 1)).all(|inner| called(draft, inner).is_none());
    let calls: Vec<usize> =
        suspects.into_iter().filter(|&at| called(draft, at).is_some()).filter(is_innermost).collect();
    let values = if calls.is_empty() { HashMap::new() } else { arguments(draft, &calls, errors_of)? };
    // A call that clang can evaluate is one of the program's own function.
    for at in calls.into_iter().filter(|at| !values.contains_key(at)) {
        let arguments = draft.items(at + 1).into_iter().map(|argument| values.get(&argument.start).copied());
        let result =
            called(draft, at).zip(arguments.collect::<Option<Vec<f64>>>()).and_then(|(name, it)| evaluate(name, &it));
        if let Some((kind, value)) = result.filter(|result| result.1.is_finite()) {
            let number = if matches!(kind, "int" | "long") { format!("{value:.0}L") } else { format!("{value:e}") };
            draft.replace(at..draft.past(at + 1), format!("(({kind}){number})"));
        }
    }
    Ok(())
}

/// avr-g++ lets a class template have a `static constexpr` member of its own type. An inline one waits until that is complete.
fn defer_member(draft: &mut Draft<'_>, name: usize, is_incomplete: bool) {
    let keyword = (declaration_start(draft, name)..name).find(|&at| draft.is(at, "constexpr"));
    keyword.filter(|_| is_incomplete).into_iter().for_each(|at| draft.replace(at..at + 1, "inline const"));
}

/// The value of each constant argument of these calls, by its first token. A call that is constant itself is listed too.
fn arguments(draft: &Draft<'_>, calls: &[usize], errors_of: Errors<'_>) -> anyhow::Result<HashMap<usize, f64>> {
    // Each number that is asked for holds a token, whether a `double` has 64 bits, which half it is, and that half.
    const BITS: &str = "__builtin_bit_cast(__typeof__(__builtin_choose_expr(sizeof(double) == 8, 0ull, 0ul)), (double)";
    let mut scratch = Draft::new(draft.source);
    for &at in calls {
        let spelt = |tokens: Range<usize>| String::from_utf8_lossy(&draft.spelling(tokens)).into_owned();
        let ask =
            |of: &str, number: &str| format!("__builtin_prefetch(0, __builtin_constant_p({of}) ? {number} : 0), ");
        let mut questions = ask(&spelt(at..draft.past(at + 1)), &format!("{}ull", (at as u64) << 34));
        for (argument, half) in draft.items(at + 1).into_iter().flat_map(|it| [(it.clone(), 0_u64), (it, 1)]) {
            let (tag, bits) = ((argument.start as u64) << 34 | half << 32, format!("{BITS}({}))", spelt(argument)));
            let half = format!("((0ull + {bits}) >> {} & 0xffffffff)", 32 * half);
            let number = format!("({tag}ull | (0ull + (sizeof(double) == 8)) << 33 | {half})");
            questions += &ask(&number, &number);
        }
        scratch.wrap(&(at..draft.past(at + 1)), format!("({questions}"), ")");
    }
    let text = scratch.finish();
    let (messages, mut halves) = (errors_of(&text)?, HashMap::new());
    // In an instance of a template, the value may differ from that in the next.
    for complaint in complaints::read(&messages, &Draft::new(&text)).iter().filter(|it| !it.is_in_template()) {
        let number = complaint.error.text.strip_prefix("argument value ").and_then(|rest| rest.split(' ').next());
        halves.extend(number.and_then(|number| number.parse::<u64>().ok()).map(|number| (number >> 32, number as u32)));
    }
    let value = |(&tag, &low): (&u64, &u32)| {
        let value = match tag & 3 {
            0 => f32::from_bits(low).into(),
            2 => f64::from_bits(u64::from(*halves.get(&(tag + 1))?) << 32 | u64::from(low)),
            _ => return None,
        };
        Some(((tag >> 2) as usize, value))
    };
    Ok(halves.iter().filter_map(value).collect())
}
