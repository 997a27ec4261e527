//! Instructions, with their cycles on each core.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::Result;
use avrtakt_hw_models::{ALIASES, Core, Flags, Form, Instruction, Opcode, Operand, OperandKind, RegSet};
use serde::Serialize;

use super::table;

#[derive(Serialize)]
struct Entry<'a> {
    mnemonic: &'static str,
    syntax: String,
    summary: &'static str,
    encoding: &'static str,
    words: u32,
    aliases: Vec<&'static str>,
    /// What each operand may be.
    operands: Vec<String>,
    reads: Vec<String>,
    writes: Vec<String>,
    /// By form, then core; null where the core lacks the form.
    cycles: BTreeMap<&'static str, BTreeMap<&'a str, Option<u32>>>,
}

fn name(operand: &Operand) -> String {
    match operand.kind {
        OperandKind::Pointer(pointer, _) => format!("{pointer:?}"),
        kind if kind.is_pair() => format!("R{0}+1:R{0}", operand.letter),
        kind if kind.is_register() => format!("R{}", operand.letter),
        _ => operand.letter.to_string(),
    }
}

/// Operands, then other registers, then flags.
fn touched(
    opcode: Opcode,
    counts: fn(&Operand) -> bool,
    implicit: RegSet,
    flags: Flags,
    named_flag: bool,
) -> Vec<String> {
    let operands = opcode.operands().iter().filter(|operand| counts(operand)).map(name);
    let flags = flags.to_string().chars().map(String::from).collect::<Vec<_>>();
    let named_flag = named_flag.then(|| "flag s".to_owned());
    operands.chain(implicit.iter().map(|register| format!("r{register}"))).chain(flags).chain(named_flag).collect()
}

impl<'a> Entry<'a> {
    fn new(opcode: Opcode, cores: &'a [Core]) -> Self {
        let example = Instruction::new(opcode, [0, 0]);
        let (read, written) = (opcode.flags_read(), opcode.flags_written());
        let by_core = |form| cores.iter().map(|core| (core.name.as_str(), core.cycles(form))).collect();
        Self {
            mnemonic: opcode.mnemonic(),
            syntax: opcode.syntax(),
            summary: opcode.summary(),
            encoding: opcode.encoding(),
            words: opcode.words(),
            aliases: ALIASES.iter().filter(|alias| alias.opcode == opcode).map(|alias| alias.mnemonic).collect(),
            operands: opcode.operands().iter().map(|operand| operand.kind.to_string()).collect(),
            reads: touched(opcode, |it| it.read, opcode.implicit_reads(), read, example.flags_read() != read),
            writes: touched(
                opcode,
                |it| it.written,
                opcode.implicit_writes(),
                written,
                example.flags_written() != written,
            ),
            cycles: opcode.forms().map(|form| (form.name(), by_core(form))).collect(),
        }
    }
}

pub fn print_json(opcodes: &[Opcode], decoded: Option<Instruction>, cores: &[Core]) -> Result<()> {
    #[derive(Serialize)]
    struct Document<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        decoded: Option<String>,
        instructions: Vec<Entry<'a>>,
    }
    let instructions = opcodes.iter().map(|&opcode| Entry::new(opcode, cores)).collect();
    super::print_json(&Document { decoded: decoded.map(|instruction| instruction.to_string()), instructions })
}

/// A row for each form: some first columns, then its cycles on each core.
fn cycle_table(headers: &[&str], opcodes: &[Opcode], cores: &[Core], first: impl Fn(Form) -> Vec<String>) -> String {
    let names: Vec<String> = cores.iter().map(|core| format!(">{}", super::printable(&core.name))).collect();
    let headers: Vec<&str> = headers.iter().copied().chain(names.iter().map(String::as_str)).collect();
    let rows = opcodes.iter().flat_map(|opcode| opcode.forms()).map(|form| {
        first(form).into_iter().chain(cores.iter().map(|core| super::model::spell_cycles(core, form))).collect()
    });
    table(&headers, rows)
}

pub fn print_list(opcodes: &[Opcode], cores: &[Core]) -> Result<()> {
    let first = |form: Form| vec![form.name().into(), form.opcode().encoding().chars().take(19).collect()];
    Ok(writeln!(io::stdout(), "{}", cycle_table(&["form", "first word"], opcodes, cores, first))?)
}

pub fn print_details(opcodes: &[Opcode], decoded: Option<Instruction>, cores: &[Core]) -> Result<()> {
    let mut out = io::stdout().lock();
    if let Some(instruction) = decoded {
        let note = if instruction.words() == 2 { "  (if the second word is 0)" } else { "" };
        writeln!(out, "{instruction}{note}\n")?;
    }
    for &opcode in opcodes {
        let entry = Entry::new(opcode, cores);
        writeln!(out, "{}: {}\n  encoding  {}", entry.syntax, entry.summary, entry.encoding)?;
        let lists = [
            ("operands", entry.operands.join("; ")),
            ("reads", entry.reads.join(", ")),
            ("writes", entry.writes.join(", ")),
            ("aliases", entry.aliases.join(", ")),
        ];
        for (label, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            writeln!(out, "  {label:10}{list}")?;
        }
        writeln!(out)?;
    }
    Ok(writeln!(out, "{}", cycle_table(&["form"], opcodes, cores, |form| vec![form.name().into()]))?)
}
