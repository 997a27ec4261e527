//! Coverage of lines, functions and branches, as an lcov tracefile.

use std::collections::BTreeMap;
use std::fmt::Write;

use avrtakt_hw_models::Flow;

use super::Measured;
use crate::debuginfo::FileId;
use crate::report::printable;

#[derive(Default)]
struct File<'a> {
    /// The line, symbol and calls of each function.
    functions: Vec<(u32, &'a str, u64)>,
    /// The line of each branch or skip, and how often it was taken and not taken.
    branches: Vec<(u32, [u64; 2])>,
    lines: Vec<(u32, u64)>,
}

pub fn lcov(measured: &Measured<'_>) -> String {
    let table = &measured.places.info.lines;
    let mut files: BTreeMap<FileId, File<'_>> = BTreeMap::new();
    for (line, cycles) in measured.lines() {
        files.entry(line.file).or_default().lines.push((line.number, cycles.count));
    }
    for cycles in measured.functions().iter().filter(|cycles| !cycles.function.symbol.is_empty()) {
        if let Some(line) = table.at(cycles.function.range.start) {
            files.entry(line.file).or_default().functions.push((line.number, &cycles.function.symbol, cycles.calls));
        }
    }
    for row in table.rows() {
        for address in measured.instructions(row.range.clone()) {
            let flow = measured.machine.instruction(address).map(|instruction| instruction.opcode.flow());
            if matches!(flow, Some(Flow::Branch | Flow::Skip)) {
                let counts = measured.profile.range(address..address + 1);
                let ways = [counts.taken, counts.count - counts.taken];
                files.entry(row.line.file).or_default().branches.push((row.line.number, ways));
            }
        }
    }
    // Installed libraries name sources that are not installed, and genhtml stops at the first that it cannot open.
    if files.keys().any(|&file| table.path(file).is_file()) {
        files.retain(|&file, _| table.path(file).is_file());
    }
    let mut text = String::new();
    for (id, mut file) in files {
        _ = writeln!(text, "TN:\nSF:{}", printable(&table.path(id).to_string_lossy()));
        file.write(&mut text);
    }
    text
}

impl File<'_> {
    fn write(&mut self, text: &mut String) {
        self.functions.iter().for_each(|(line, name, _)| _ = writeln!(text, "FN:{line},{}", printable(name)));
        self.functions.iter().for_each(|(_, name, calls)| _ = writeln!(text, "FNDA:{calls},{}", printable(name)));
        summarise(text, "FN", self.functions.iter().map(|function| function.2));

        self.branches.sort_by_key(|branch| branch.0);
        for of_line in self.branches.chunk_by(|a, b| a.0 == b.0) {
            for (block, (line, ways)) in of_line.iter().enumerate() {
                for (way, count) in ways.iter().enumerate() {
                    let count = if *ways == [0, 0] { "-".to_owned() } else { count.to_string() };
                    _ = writeln!(text, "BRDA:{line},{block},{way},{count}");
                }
            }
        }
        summarise(text, "BR", self.branches.iter().flat_map(|branch| branch.1));

        self.lines.iter().for_each(|(line, count)| _ = writeln!(text, "DA:{line},{count}"));
        summarise(text, "L", self.lines.iter().map(|line| line.1));
        text.push_str("end_of_record\n");
    }
}

/// How many were found, and how many of them hit.
fn summarise(text: &mut String, kind: &str, counts: impl Iterator<Item = u64> + Clone) {
    _ = writeln!(text, "{kind}F:{}\n{kind}H:{}", counts.clone().count(), counts.filter(|&count| count > 0).count());
}
