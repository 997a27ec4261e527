//! `asm` statements: the operands, constraints and escapes that avr-gcc takes and clang does not.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use avrtakt_codegen::Target;
use avrtakt_hw_models::Opcode;

use super::complaints::Complaint;
use super::draft::Draft;
use super::registers;
use super::syntax::{is_asm, is_at_file_scope, unquoted};
use crate::project::toolchain::tokens::{Kind, Tokens, before};

const REGISTER_LETTERS: &str = "abdelqtwxyz";
const CONSTANT_LETTERS: &str = "GIJKLMNOPR";

struct Operand {
    /// The last string of its constraint.
    constraint: usize,
    /// Inside the parentheses.
    value: Range<usize>,
    is_output: bool,
}

struct Statement {
    keyword: usize,
    open: usize,
    template: Range<usize>,
    operands: Vec<Operand>,
    clobbers: Vec<usize>,
}

impl Statement {
    fn read(tokens: &Tokens<'_>, keyword: usize) -> Option<Self> {
        let is_qualifier = |&at: &usize| matches!(tokens.text(at).trim_matches('_'), "volatile" | "inline" | "goto");
        let open = tokens.onwards(keyword + 1).find(|at| !is_qualifier(at)).filter(|&at| tokens.is(at, "("))?;
        let template = open + 1..tokens.partner(open);
        let mut statement = Self { keyword, open, template, operands: Vec::new(), clobbers: Vec::new() };
        let mut colons = 0;
        for at in tokens.onwards(open + 1) {
            match tokens.text(at) {
                mark @ (":" | "::") => {
                    statement.template.end = statement.template.end.min(at);
                    colons += mark.len();
                }
                "(" if matches!(colons, 1 | 2) => {
                    let value = at + 1..tokens.partner(at);
                    statement.operands.push(Operand { constraint: before(at), value, is_output: colons == 1 });
                }
                _ if colons == 3 && tokens.kind(at) == Kind::String => statement.clobbers.push(at),
                _ => {}
            }
        }
        Some(statement)
    }

    /// The statement that `at` is in an operand of.
    fn around(tokens: &Tokens<'_>, at: usize) -> Option<Self> {
        std::iter::successors(tokens.parent(at), |&open| tokens.parent(open)).find_map(|open| {
            let keyword = tokens.backwards(open).take(4).find(|&at| is_asm(tokens.text(at)))?;
            Self::read(tokens, keyword).filter(|statement| statement.open == open)
        })
    }

    /// clang takes no integer of 24 bits as an operand, nor ties a struct of an odd size, so a wider integer stands in.
    fn widen(&self, draft: &mut Draft<'_>, operand: &Operand, is_struct: bool) {
        if !operand.is_output {
            return draft.wrap(&operand.value, "(long)(", ")");
        }
        let (place, wide) = (format!("__place{}", operand.constraint), format!("__wide{}", operand.constraint));
        let value = String::from_utf8_lossy(&draft.spelling(operand.value.clone())).into_owned();
        let [mut read, write] = match is_struct {
            true => [(&*format!("&{wide}"), &*place), (&place, &format!("&{wide}"))]
                .map(|(to, from)| format!("__builtin_memcpy((void *){to}, (const void *){from}, sizeof *{place});")),
            false => [format!("{wide} = *{place};"), format!("*{place} = {wide};")],
        };
        if !draft.text(operand.constraint).contains('+') {
            read.clear();
        }
        let ty = format!("__typeof__(__builtin_choose_expr(sizeof *{place} > 4, 0LL, 0L))");
        draft
            .insert_before(self.keyword, format!("{{ __typeof__({value}) *{place} = &({value}); {ty} {wide}; {read} "));
        draft.replace(operand.value.clone(), &wide);
        // With several such operands the blocks nest, so all are written back before any block closes.
        let semicolon = draft.past(self.open);
        draft.insert_before(semicolon, format!("; {write}"));
        draft.insert_after(semicolon, " }");
    }
}

/// Holds the local variables that are declared as `__int24` or `__uint24`, each with the end of its block.
#[derive(Default)]
pub(super) struct Mender(HashMap<String, usize>);

impl Mender {
    /// avr-libc has assembly with such operands in a header, so waiting for clang to complain would slow every file.
    pub(super) fn note_three_bytes(&mut self, draft: &Draft<'_>, at: usize) {
        if let Some(block) = draft.parent(at).filter(|&open| draft.is(open, "{") && !is_at_file_scope(draft, at))
            && matches!(draft.text(at + 2), ";" | "=")
        {
            self.0.insert(draft.text(at + 1).to_owned(), draft.partner(block));
        }
    }

    pub(super) fn statement(&self, draft: &mut Draft<'_>, keyword: usize, target: &Target) {
        let Some(statement) = Statement::read(draft, keyword) else { return };
        if statement.open > keyword + 1 && is_at_file_scope(draft, keyword) {
            draft.replace(keyword + 1..statement.open, "");
        }
        // Without a colon, `%` is just a character.
        if statement.template.end < draft.partner(statement.open) {
            statement.template.clone().for_each(|at| expand_escapes(draft, at, target));
        }
        for &at in &statement.clobbers {
            if let Some(number) = unquoted(draft, at).and_then(registers::number) {
                draft.replace(at..at + 1, format!("\"r{number}\""));
            }
        }
        let ties: Vec<usize> =
            statement.operands.iter().filter_map(|it| unquoted(draft, it.constraint)?.parse().ok()).collect();
        for (number, operand) in statement.operands.iter().enumerate() {
            let (at, value) = (operand.constraint, &operand.value);
            if let Some(constraint) = unquoted(draft, at).and_then(|it| simpler_constraint(it, ties.contains(&number)))
            {
                draft.replace(at..at + 1, format!("\"{constraint}\""));
            }
            if value.len() == 1 && self.0.get(draft.text(value.start)).is_some_and(|&end| keyword < end) {
                statement.widen(draft, operand, false);
            } else if operand.is_output {
                drop_casts(draft, value.clone());
            }
        }
    }
}

/// `%~` is the `r` of `rcall` where there is no `call`, and `%!` the `e` of `eicall` where there is one.
fn expand_escapes(draft: &mut Draft<'_>, string: usize, target: &Target) {
    let Range { start: mut at, end } = draft.bytes(string);
    while at + 1 < end {
        match draft.source[at..at + 2] {
            [b'%', b'~'] => draft.replace_bytes(at..at + 2, if target.has(Opcode::Call) { "" } else { "r" }),
            [b'%', b'!'] => draft.replace_bytes(at..at + 2, if target.has(Opcode::Eicall) { "e" } else { "" }),
            [b'%', _] => at += 1,
            _ => {}
        }
        at += 1;
    }
}

/// clang takes one of AVR's own letters at most, and only last. Any choice that a constraint offers will do, so this
/// keeps a class of registers if there is one. `=` or `+` must come first, and an output that `is_tied` to an input has no `+`.
fn simpler_constraint(constraint: &str, is_tied: bool) -> Option<String> {
    if constraint.contains('[') {
        return None;
    }
    let first_choice = constraint.split(',').next()?;
    let is_own = |letter: &char| REGISTER_LETTERS.contains(*letter) || CONSTANT_LETTERS.contains(*letter);
    let (own, others): (String, String) = first_choice.chars().partition(is_own);
    let (direction, others): (String, String) = others.chars().partition(|letter| "=+".contains(*letter));
    let mut simpler = if is_tied { direction.replace('+', "=") } else { direction } + &others;
    let register = own.chars().find(|&letter| REGISTER_LETTERS.contains(letter));
    simpler.extend(if own.len() > 1 { register.or(Some('n')) } else { own.chars().next() });
    (simpler != constraint).then_some(simpler)
}

/// avr-gcc lets an output be cast to a type of the same size, which changes nothing.
fn drop_casts(draft: &mut Draft<'_>, mut value: Range<usize>) {
    while draft.is(value.start, "(") && draft.past(value.start) <= value.end {
        let after = draft.past(value.start);
        if after == value.end {
            value = value.start + 1..before(after);
            continue;
        }
        let is_cast = draft.kind(after) == Kind::Word || matches!(draft.text(after), "(" | "*");
        if !is_cast || draft.is(after - 2, "&") {
            return;
        }
        draft.replace(value.start..after, "");
        value.start = after;
    }
}

pub(super) fn answer(draft: &mut Draft<'_>, complaints: &[Complaint<'_>]) {
    let mut mended = HashSet::new();
    for Complaint { error, .. } in complaints {
        let is_tied = error.text.starts_with("unsupported inline asm: input with type");
        let is_narrow = error.text.contains("_BitInt(24)") && error.text.contains(" in asm ");
        let is_struct = error.text.ends_with(" store value into a register");
        let Some(statement) = (is_tied || is_narrow || is_struct).then(|| Statement::around(draft, error.at)).flatten()
        else {
            continue;
        };
        let operand_at = |at: usize| statement.operands.iter().find(|operand| operand.value.contains(&at));
        let Some(operand) = operand_at(error.at).filter(|operand| mended.insert(operand.constraint)) else { continue };
        if is_narrow || is_struct {
            statement.widen(draft, operand, is_struct);
        } else if let Some(output) = error.ranges.iter().find_map(|it| operand_at(it.start).filter(|it| it.is_output)) {
            // The input shares the output's registers whatever its type, so it is given the output's.
            let output = String::from_utf8_lossy(&draft.spelling(output.value.clone())).into_owned();
            let close = format!(
                "); __typeof__({output}) __tied; __builtin_memcpy((void *)&__tied, (const void *)&__input, \
                 sizeof __tied < sizeof __input ? sizeof __tied : sizeof __input); __tied; }})"
            );
            draft.wrap(&operand.value, "__extension__({ __auto_type __input = (", close);
        }
    }
}
