//! Coverage of lines, functions and branches, as an lcov tracefile.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use avrtakt_codegen::inlined::{InlinedCall, Obstacle};
use avrtakt_codegen::inspect::Defined;
use avrtakt_hw_models::Flow;

use super::Measured;
use crate::debuginfo::original;
use crate::report::printable;

#[derive(Default)]
struct File<'a> {
    /// The line and calls of each function, by its symbol.
    functions: BTreeMap<&'a str, (u32, u64)>,
    /// The line of each branch or skip, and how often it was taken and not taken.
    branches: Vec<(u32, [u64; 2])>,
    lines: BTreeMap<u32, u64>,
}

type Files<'a> = BTreeMap<&'a Path, File<'a>>;

/// `written` are the functions of the sources, if the program was built from them here.
pub fn lcov(measured: &Measured<'_>, written: &[Defined]) -> String {
    let table = &measured.places.info.lines;
    let mut files = Files::new();
    for (line, cycles) in measured.lines() {
        files.entry(table.path(line.file)).or_default().lines.insert(line.number, cycles.count);
    }
    add_functions(&mut files, measured, written);
    for row in table.rows() {
        for address in measured.instructions(row.range.clone()) {
            let flow = measured.machine.instruction(address).map(|instruction| instruction.opcode.flow());
            if matches!(flow, Some(Flow::Branch | Flow::Skip)) {
                let counts = measured.profile.range(address..address + 1);
                let ways = [counts.taken, counts.count - counts.taken];
                files.entry(table.path(row.line.file)).or_default().branches.push((row.line.number, ways));
            }
        }
    }
    // Installed libraries name sources that are not installed, and genhtml stops at the first that it cannot open.
    if files.keys().any(|path| path.is_file()) {
        files.retain(|path, _| path.is_file());
    }
    let mut text = String::new();
    for (path, mut file) in files {
        _ = writeln!(text, "TN:\nSF:{}", printable(&path.to_string_lossy()));
        file.write(&mut text);
    }
    text
}

/// Lists each function of the source, with its calls in line and out of line. One that has no code was never called.
fn add_functions<'a>(files: &mut Files<'a>, measured: &Measured<'a>, written: &'a [Defined]) {
    let (info, table) = (&measured.places.info, &measured.places.info.lines);
    let described = info.definitions.iter().map(|it| (&*it.symbol, (table.path(it.line.file), it.line.number)));
    let unbuilt = written.iter().map(|it| (&*it.symbol, (Path::new(&it.line.0), it.line.1)));
    // Static functions of several files may share a name.
    let mut homes = BTreeMap::<&str, Vec<(&Path, u32)>>::new();
    described.chain(unbuilt).for_each(|(symbol, home)| homes.entry(original(symbol)).or_default().push(home));

    let functions = measured.functions().into_iter().filter(|it| !it.function.symbol.is_empty());
    let apart = functions.map(|it| (&*it.function.symbol, it.function.range.start, it.calls));
    let left = info.inlined.iter().filter(|call| call.obstacle != Some(Obstacle::Gone));
    for (symbol, entry, calls) in apart.chain(left.map(|call| (&*call.callee, call.entry, runs(measured, call)))) {
        let (symbol, here) = (original(symbol), table.at(entry).map(|line| (table.path(line.file), line.number)));
        let mut candidates = homes.get(symbol).into_iter().flatten().copied();
        let nearest = candidates.clone().find(|home| here.is_some_and(|here| here.0 == home.0));
        if let Some((path, line)) = nearest.or(here.and(candidates.next())).or(here) {
            files.entry(path).or_default().functions.entry(symbol).or_insert((line, 0)).1 += calls;
        }
    }
    for (&symbol, &(path, line)) in
        homes.iter().flat_map(|(symbol, homes)| homes.iter().map(move |home| (symbol, home)))
    {
        let file = files.entry(path).or_default();
        let calls = file.functions.entry(symbol).or_insert((line, 0)).1;
        file.lines.entry(line).or_insert(calls);
    }
    for function in written {
        let is_unused = files[Path::new(&function.line.0)].functions[original(&function.symbol)].1 == 0;
        for (path, line) in function.body.iter().filter(|_| is_unused) {
            files.entry(Path::new(path)).or_default().lines.entry(*line).or_insert(0);
        }
    }
}

/// How often an inlined call started. Where that cannot be told, it is how often its first instruction ran.
fn runs(measured: &Measured<'_>, call: &InlinedCall) -> u64 {
    let inside = call.ranges.iter().filter(|_| !call.restarts).flat_map(|range| measured.instructions(range.clone()));
    let leads_back =
        |&at: &u32| measured.machine.instruction(at).and_then(|it| measured.machine.target(it, at)) == Some(call.entry);
    let rounds: u64 = inside.filter(leads_back).map(|at| measured.profile.range(at..at + 1).taken).sum();
    measured.count(call.entry).saturating_sub(rounds)
}

impl File<'_> {
    fn write(&mut self, text: &mut String) {
        let mut functions: Vec<_> =
            self.functions.iter().map(|(name, &(line, calls))| (line, printable(name), calls)).collect();
        functions.sort();
        functions.iter().for_each(|(line, name, _)| _ = writeln!(text, "FN:{line},{name}"));
        functions.iter().for_each(|(_, name, calls)| _ = writeln!(text, "FNDA:{calls},{name}"));
        summarise(text, "FN", functions.iter().map(|function| function.2));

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
        summarise(text, "L", self.lines.values().copied());
        text.push_str("end_of_record\n");
    }
}

/// How many were found, and how many of them hit.
fn summarise(text: &mut String, kind: &str, counts: impl Iterator<Item = u64> + Clone) {
    _ = writeln!(text, "{kind}F:{}\n{kind}H:{}", counts.clone().count(), counts.filter(|&count| count > 0).count());
}
