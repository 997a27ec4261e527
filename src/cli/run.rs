//! `avrtakt run`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use avrtakt_sim::{Engine, Machine, Stop};

use super::options::ProgramArgs;
use super::output::write_atomically;
use crate::feedback::profile;
use crate::report::run::RunReport;

/// Serial output is passed on at least this often, in cycles: every few hundredths of a second on the host.
const SLICE: u64 = 1 << 24;

/// Run a program, and count its cycles
#[derive(clap::Args)]
#[command(after_help = "Serial output goes to standard output and the summary to standard error; --json swaps them.\n\
    Exits with the program's own status, 0 on sleep or break, 123 on a halt, 124 at the limit, 125 on a fault.\n\n\
    Example:\n  avrtakt run programs/crc32.ll --blocks")]
pub struct Args {
    /// Also give the executions and cycles of each block
    #[arg(long)]
    blocks: bool,
    /// Write the counts and cycles of blocks and edges, for `build --profile`
    #[arg(long, value_name = "FILE")]
    profile_out: Option<PathBuf>,
    /// Stop after this many cycles
    #[arg(long, value_name = "N")]
    max_cycles: Option<u64>,
    /// How to execute; the results are the same
    #[arg(long, default_value = "auto")]
    engine: EngineName,
    #[command(flatten)]
    program: ProgramArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineName {
    /// Interpret, and translate what runs often
    Auto,
    /// Only interpret
    Interp,
    /// Translate code when it is first reached
    #[cfg(feature = "jit")]
    Jit,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let program = args.program.load()?;
    let blocks = args.blocks.then(|| program.block_map()).transpose()?;
    let mut machine = program.machine()?;
    machine.set_engine(match args.engine {
        EngineName::Auto => Engine::Auto,
        EngineName::Interp => Engine::Interpreter,
        #[cfg(feature = "jit")]
        EngineName::Jit => Engine::Jit,
    });
    if args.profile_out.is_some() {
        // A program that can have no profile is refused before it runs.
        profile::record(&program, &machine.profile())?;
    }
    let json = args.program.options.json;
    let serial: &mut dyn Write = if json { &mut io::stderr() } else { &mut io::stdout() };
    let stop = run_to_stop(&mut machine, args.max_cycles.unwrap_or(u64::MAX), serial)?;
    if let Some(path) = &args.profile_out {
        write_atomically(path, profile::record(&program, &machine.profile())?.to_json().as_bytes())?;
    }

    let report = RunReport::new(&program, &machine, &stop, blocks.as_ref());
    if json { report.print_json() } else { report.print_text() }?;
    Ok(stop.exit_status().into())
}

fn run_to_stop(machine: &mut Machine, limit: u64, serial: &mut dyn Write) -> io::Result<Stop> {
    loop {
        let stop = machine.run(limit.min(machine.cycles().saturating_add(SLICE)));
        serial.write_all(&machine.take_serial())?;
        serial.flush()?;
        if stop != Stop::Limit || machine.cycles() >= limit {
            return Ok(stop);
        }
    }
}
