//! `avrtakt cost`

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::input::Project;
use super::options::ProgramArgs;
use crate::report::cost::Report;
use crate::report::print_json;

/// Price a program without running it: each IR instruction, machine instruction and block
#[derive(clap::Args)]
#[command(after_help = "Example:\n  avrtakt cost firmware.elf --function main --dot | dot -Tsvg > main.svg")]
pub struct Args {
    /// Show only this function
    #[arg(short, long, value_name = "NAME")]
    function: Vec<String>,
    /// Draw the blocks as a Graphviz graph
    #[arg(long, conflicts_with = "json")]
    dot: bool,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(Args { function: wanted, dot, program }: Args) -> Result<ExitCode> {
    let (loaded, costs) = Project::open(&program.inputs, &program.options)?.into_priced_program()?;
    let mut report = Report::new(&loaded, costs)?;
    for name in &wanted {
        ensure!(
            report.functions.iter().any(|function| function.name == *name),
            "{}: no function `{name}`",
            loaded.name
        );
    }
    report.functions.retain(|function| wanted.is_empty() || wanted.contains(&function.name));
    if program.options.json {
        print_json(&report)?;
    } else {
        write!(io::stdout(), "{}", if dot { report.to_dot() } else { report.to_text() })?;
    }
    Ok(ExitCode::SUCCESS)
}
