//! The text of a source's assembly. All sources' assembly ends up in one file, where it must still mean what it did.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::symbols::link_name;
use super::{Outline, Resolved, Symbols};
use crate::ir::{Definition, InlineAsm, Linkage, Op, Symbol};
use crate::syntax::{head, statements, words};

/// What a name is doing where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    /// An instruction, a directive or a macro.
    Operation,
    Operand,
    Definition,
    MacroDefinition,
    Export,
}

fn is_register(word: &str) -> bool {
    let number = word.strip_prefix(['r', 'R']).and_then(|digits| digits.parse::<u8>().ok());
    number.is_some_and(|number| number < 32) || matches!(word, "X" | "Y" | "Z" | "x" | "y" | "z")
}

/// Each word that may be a name.
fn names(text: &str, is_template: bool) -> Vec<(Range<usize>, Use)> {
    let mut found = Vec::new();
    for statement in statements(text, is_template) {
        let (mut operation, mut operands) = (None, 0);
        for word in words(text, statement.clone()) {
            let (name, after) = (&text[word.clone()], text[word.end..statement.end].trim_start());
            let role = match operation {
                None if after.starts_with(':') => Use::Definition,
                None if after.starts_with('=') => {
                    operation = Some("=");
                    Use::Definition
                }
                None => {
                    operation = Some(name);
                    Use::Operation
                }
                Some(operation) => {
                    operands += 1;
                    match (operation, operands) {
                        (".global" | ".globl" | ".weak", _) | (".comm", 1) => Use::Export,
                        (".set" | ".equ" | ".equiv" | ".eqv" | ".lcomm", 1) => Use::Definition,
                        (".macro", 1) => Use::MacroDefinition,
                        (".section" | ".pushsection" | ".macro", _) => continue,
                        // `lo8(…)` is a modifier, and `Z+1` a pointer unless the instruction takes an address.
                        _ if after.starts_with('(') => continue,
                        _ if is_register(name) && !takes_address(operation, operands) => continue,
                        _ => Use::Operand,
                    }
                }
            };
            let is_name = !name.starts_with(|first: char| first.is_ascii_digit()) && !name.contains(['$', '\\', '@']);
            if is_name && name != "." {
                found.push((word, role));
            }
        }
    }
    found
}

/// Whether the word at this position after `operation` is part of an expression, where `x` is a symbol like any other.
fn takes_address(operation: &str, position: u32) -> bool {
    match operation {
        "lds" | "ldi" | "subi" | "sbci" | "cpi" => position > 1,
        "sts" => position == 1,
        _ => ["call", "rcall", "jmp", "rjmp"].contains(&operation) || operation.starts_with('.'),
    }
}

/// The names in one source's assembly.
#[derive(Default)]
struct Mentions {
    all: FxHashSet<String>,
    defined: Vec<String>,
    macros: FxHashSet<String>,
    exported: FxHashSet<String>,
}

impl Mentions {
    fn add(&mut self, text: &str, is_template: bool) {
        for (range, role) in names(text, is_template) {
            let name = || text[range.clone()].to_owned();
            match role {
                Use::Operation => continue,
                Use::Operand => {}
                Use::Definition => self.defined.push(name()),
                Use::MacroDefinition => {
                    self.defined.push(name());
                    self.macros.insert(name());
                }
                Use::Export => _ = self.exported.insert(name()),
            }
            self.all.insert(name());
        }
    }

    fn renamed(&self, text: &str, is_template: bool, new_names: &FxHashMap<String, String>) -> String {
        let (mut result, mut copied) = (String::new(), 0);
        for (range, role) in names(text, is_template) {
            let name = &text[range.clone()];
            if let Some(new) = new_names.get(name).filter(|_| role != Use::Operation || self.macros.contains(name)) {
                result.extend([&text[copied..range.start], new]);
                copied = range.end;
            }
        }
        result + &text[copied..]
    }
}

/// Gives each statement with its source, and whether its function is naked.
fn for_each_statement(symbols: &mut Symbols, mut visit: impl FnMut(usize, &mut InlineAsm, bool)) {
    for data in symbols.table.values_mut() {
        let Definition::Function(function) = &mut data.definition else { continue };
        for inst in function.insts.values_mut() {
            if let Op::Asm(asm) = &mut inst.op {
                visit(inst.location.source as usize, asm, function.attributes.naked);
            }
        }
    }
}

/// Joins the sources' module-level assembly. In it and in every template, a name goes on meaning its own source's static
/// symbol, label, constant or macro, whatever the other sources call theirs.
pub(super) fn link(outlines: &[Outline], resolved: &[Vec<Resolved>], symbols: &mut Symbols) -> String {
    let mut mentions: Vec<Mentions> = outlines.iter().map(|_| Mentions::default()).collect();
    outlines.iter().zip(&mut mentions).for_each(|(outline, mentions)| mentions.add(&outline.assembly, false));
    let mut entries = FxHashSet::default();
    for_each_statement(symbols, |source, asm, is_naked| {
        let known = mentions[source].defined.len();
        mentions[source].add(&asm.template, true);
        entries.extend(mentions[source].defined[known..].iter().filter(|_| is_naked).cloned());
    });

    let own: Vec<FxHashMap<String, Symbol>> = (outlines.iter().zip(resolved))
        .map(|(outline, resolved)| {
            let globals = outline.globals.iter().zip(resolved);
            globals.filter_map(|(global, resolved)| Some((link_name(global.name), resolved.symbol?))).collect()
        })
        .collect();
    // In how many sources each name occurs.
    let mut users: FxHashMap<&str, u32> = FxHashMap::default();
    for (mentions, own) in mentions.iter().zip(&own) {
        let only_in_ir = own.keys().filter(|name| !mentions.all.contains(*name));
        mentions.all.iter().chain(only_in_ir).for_each(|name| *users.entry(name).or_default() += 1);
    }
    let is_shared = |name: &str| users.get(name).is_some_and(|&count| count > 1);
    // Under avr-gcc's `-flto` other sources see a label too, and cores jump to those in naked functions. That is kept
    // where the name can mean nothing else.
    let definitions = mentions.iter().flat_map(|it| it.defined.iter().unique()).counts();
    entries.retain(|name| definitions[name] == 1 && own.iter().all(|own| !own.contains_key(name)));

    // A static symbol must not capture another source's reference to an object's or a library's.
    for (mentions, own) in mentions.iter().zip(&own) {
        mentions.all.iter().filter(|name| !own.contains_key(*name)).sorted().for_each(|name| symbols.vacate(name));
    }
    let mut new_names: Vec<FxHashMap<String, String>> = vec![FxHashMap::default(); outlines.len()];
    for (source, ((mentions, own), new_names)) in mentions.iter().zip(&own).zip(&mut new_names).enumerate() {
        for name in &mentions.defined {
            // The assembler's own names, such as `__SREG__`, are defined again by many headers, and alike.
            let is_private = !mentions.exported.contains(name) && !own.contains_key(name) && !name.starts_with("__");
            if is_private && is_shared(name) && !entries.contains(name) {
                new_names.insert(name.clone(), format!("{name}.in.{source}"));
            }
        }
        for (name, &symbol) in own.iter().filter(|(name, _)| mentions.all.contains(*name)) {
            let data = &symbols.table[symbol];
            if data.linkage == Linkage::Internal && data.name != *name {
                new_names.insert(name.clone(), data.name.clone());
            }
        }
    }
    for_each_statement(symbols, |source, asm, _| {
        if !new_names[source].is_empty() {
            asm.template = mentions[source].renamed(&asm.template, true, &new_names[source]);
        }
    });
    let texts = outlines.iter().zip(&mentions).zip(&new_names).map(|((outline, mentions), new_names)| {
        let text = mentions.renamed(&outline.assembly, false, new_names);
        if outline.is_from_c { text } else { with_relative_branches(&text, false) }
    });
    // Each source starts in `.text`, wherever the one before left off.
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(".text\n")
}

/// To LLVM's assembler, `brne -4` goes four bytes back from the next instruction; to GNU's, it goes to address -4.
pub(super) fn with_relative_branches(text: &str, is_template: bool) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for statement in statements(text, is_template) {
        let Some(operation) = head(text, statement.clone()).1 else { continue };
        let mnemonic = text[operation.clone()].to_ascii_lowercase();
        let is_relative = matches!(&*mnemonic, "rjmp" | "rcall") || mnemonic.len() == 4 && mnemonic.starts_with("br");
        let start = text[operation.end..statement.end].rfind(',').map_or(operation.end, |at| operation.end + at + 1);
        let is_number = |word: &Range<usize>| match text[word.clone()].to_ascii_lowercase().as_bytes() {
            [b'0', b'x' | b'b', _, ..] => true,
            digits => digits.iter().all(u8::is_ascii_digit),
        };
        let target = words(text, start..statement.end);
        if is_relative && !target.is_empty() && target.iter().all(is_number) {
            result.extend([&text[copied..start], " .+(", text[start..statement.end].trim(), ")"]);
            copied = statement.end;
        }
    }
    result + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_bare_number_is_an_offset() {
        let text = "1: BRNE -4 ; rjmp 2\nrjmp 1b$$brbs 1, 0x2\nrcall f+2\nrjmp .+0\nrjmp $0\njmp 0\nbreak";
        let expected = "1: BRNE .+(-4); rjmp 2\nrjmp 1b$$brbs 1, .+(0x2)\nrcall f+2\nrjmp .+0\nrjmp $0\njmp 0\nbreak";
        assert_eq!(with_relative_branches(text, true), expected);
    }

    #[test]
    fn mnemonics_registers_strings_and_comments_keep_their_words() {
        let new_names = ["in", "x", "lo8"].map(|name| (name.to_owned(), format!("{name}.1"))).into_iter().collect();
        let text = "in r2, in ; in\nld r2, x$$lds r2, x\n.ascii \"in\"\nldi $0, lo8(lo8)\nin${:uid}: sts x+1, ${0:in}";
        let expected =
            "in r2, in.1 ; in\nld r2, x$$lds r2, x.1\n.ascii \"in\"\nldi $0, lo8(lo8.1)\nin${:uid}: sts x.1+1, ${0:in}";
        assert_eq!(Mentions::default().renamed(text, true, &new_names), expected);
    }
}
