//! The command line. Each command is a module with its `Args` and a `run`.

mod build;
mod check;
mod input;
mod options;
mod output;

use std::process::ExitCode;

use anyhow::Result;

/// A cycle-exact AVR simulator with its own cost-driven compiler backend
#[derive(clap::Parser)]
#[command(name = "avrtakt", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Build(build::Args),
    Check(check::Args),
}

impl Cli {
    /// Runs the command. An error means bad input.
    pub fn run(self) -> Result<ExitCode> {
        match self.command {
            Command::Build(args) => build::run(args),
            Command::Check(args) => check::run(args),
        }
    }
}
