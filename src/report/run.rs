//! The result of a run.

use std::io::{self, Write};

use anyhow::Result;
use avrtakt_codegen::blocks::BlockMap;
use avrtakt_sim::{Machine, Profile, Stop};
use serde::Serialize;

use super::profile::ProfileReport;
use super::{printable, table};
use crate::debuginfo::demangle;
use crate::profile::Measured;
use crate::program::Program;

#[derive(Serialize)]
pub struct RunReport<'a> {
    device: &'a str,
    core: &'a str,
    stop: &'static str,
    exit_code: u8,
    /// The byte address of the next instruction.
    pc: u32,
    cycles: u64,
    instructions: u64,
    interrupt_cycles: u64,
    sleep_cycles: u64,
    stack_bytes: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<FaultReport<'a>>,
    warnings: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocks: Option<Vec<BlockReport<'a>>>,
    #[serde(flatten)]
    profile: ProfileReport,
    #[serde(skip)]
    headline: String,
}

#[derive(Serialize)]
struct FaultReport<'a> {
    address: u32,
    function: Option<&'a str>,
    cause: String,
}

#[derive(Serialize)]
struct BlockReport<'a> {
    function: &'a str,
    name: &'a str,
    start: u32,
    end: u32,
    count: u64,
    /// The times that it was left by a branch, skip, jump, call or return.
    taken: u64,
    cycles: u64,
    /// With its callees', where the calls were followed.
    #[serde(skip_serializing_if = "Option::is_none")]
    total_cycles: Option<u64>,
}

impl<'a> RunReport<'a> {
    pub fn new(program: &'a Program, machine: &'a Machine, stop: &'a Stop, map: Option<&'a BlockMap>) -> Self {
        let profile = machine.profile();
        let function = program.image.function_at(machine.pc()).map(|symbol| format!(" in {}", demangle(&symbol.name)));
        let place = format!("at {:#06x}{}", machine.pc(), function.unwrap_or_default());
        let headline = match stop {
            Stop::Exit(status) => format!("exit with status {status}"),
            Stop::Fault(fault) => format!("fault {fault}"),
            Stop::Halt => format!("halt {place}: a jump to itself that nothing can end"),
            Stop::Sleep => format!("sleep {place}, with nothing to wake it"),
            _ => format!("{} {place}", stop.name()),
        };
        let fault = if let Stop::Fault(fault) = stop { Some(fault) } else { None };
        Self {
            device: &program.target.device.name,
            core: &program.core.name,
            stop: stop.name(),
            exit_code: stop.exit_status(),
            pc: machine.pc(),
            cycles: machine.cycles(),
            instructions: profile.total().instructions,
            interrupt_cycles: machine.interrupt_cycles(),
            sleep_cycles: machine.sleep_cycles(),
            stack_bytes: machine.stack_bytes(),
            fault: fault.map(|fault| FaultReport {
                address: fault.address,
                function: fault.function.as_deref(),
                cause: fault.cause.to_string(),
            }),
            warnings: machine.warnings().collect(),
            blocks: map.map(|map| blocks(program, map, &profile)),
            profile: ProfileReport::default(),
            headline,
        }
    }

    pub fn add_profile(&mut self, measured: &Measured<'_>, profile: ProfileReport) {
        self.profile = profile;
        for block in self.blocks.iter_mut().flatten() {
            block.total_cycles = Some(measured.spent(block.start..block.end).total);
        }
    }

    pub fn print_json(&self) -> Result<()> {
        super::print_json(self)
    }

    pub fn print_text(&self) -> Result<()> {
        let mut lines: Vec<String> = self.warnings.iter().map(|warning| format!("warning: {warning}")).collect();
        lines.extend(self.blocks.as_deref().map(|blocks| self.block_table(blocks) + "\n"));
        lines.extend(self.profile.tables(self.cycles));
        let mut figures = vec![
            ("stop", self.headline.clone()),
            ("device", format!("{} with core {}", self.device, self.core)),
            ("cycles", self.cycles.to_string()),
        ];
        let parts = [("  interrupts", self.interrupt_cycles), ("  asleep", self.sleep_cycles)];
        figures.extend(parts.iter().filter(|part| part.1 > 0).map(|&(label, cycles)| (label, cycles.to_string())));
        figures.extend([
            ("instructions", self.instructions.to_string()),
            ("stack", format!("{} bytes", self.stack_bytes)),
        ]);
        lines.extend(figures.iter().map(|(label, figure)| format!("{label:14}{}", printable(figure))));
        Ok(io::stderr().write_all((lines.join("\n") + "\n").as_bytes())?)
    }

    fn block_table(&self, blocks: &[BlockReport<'_>]) -> String {
        let rows = blocks.iter().filter(|block| block.count > 0 || block.cycles > 0).map(|block| {
            let share = format!("{:.1}%", 100.0 * block.cycles as f64 / self.cycles.max(1) as f64);
            let names = [demangle(block.function), block.name.to_owned(), format!("{:#06x}", block.start)];
            let figures = [block.count, block.taken, block.cycles].map(|figure| figure.to_string());
            names
                .into_iter()
                .chain(figures)
                .chain([share])
                .chain(block.total_cycles.map(|total| total.to_string()))
                .collect()
        });
        let mut headers = vec!["function", "block", "address", ">count", ">taken", ">cycles", ">share"];
        headers.extend(blocks.first().and_then(|block| block.total_cycles).map(|_| ">total"));
        table(&headers, rows)
    }
}

/// Every block of the map, and any stretch between them that was executed, so that the cycles add up.
fn blocks<'a>(program: &'a Program, map: &'a BlockMap, profile: &Profile) -> Vec<BlockReport<'a>> {
    let measure = |function, name, start, end| {
        let counts = profile.range(start..end);
        BlockReport {
            function,
            name,
            start,
            end,
            count: counts.count,
            taken: counts.taken,
            cycles: counts.cycles,
            total_cycles: None,
        }
    };
    let mut blocks: Vec<_> = map.blocks.iter().map(|it| measure(&it.function, &it.name, it.start, it.end)).collect();
    blocks.sort_by_key(|block| block.start);
    let gap_starts = std::iter::once(0).chain(blocks.iter().map(|block| block.end));
    let gap_ends = blocks.iter().map(|block| block.start).chain([program.image.flash().len() as u32]);
    let function = |address| program.image.function_at(address).map_or("", |symbol| &symbol.name);
    let gaps = gap_starts.zip(gap_ends).filter(|&(start, end)| profile.range(start..end).cycles > 0);
    let gaps: Vec<_> = gaps.map(|(start, end)| measure(function(start), "(unmapped)", start, end)).collect();
    blocks.extend(gaps);
    blocks.sort_by_key(|block| block.start);
    blocks
}
