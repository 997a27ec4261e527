//! `avrtakt check`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::slice;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::input::{Kind, Project};
use super::options::SharedOptions;
use crate::feedback::check::{ProgramCheck, check};
use crate::report;

/// Run programs, and compare predicted with measured cycles, block by block
#[derive(clap::Args)]
#[command(after_help = "Exits with 1 on a mismatch or a failing program.\n\n\
    Example:\n  avrtakt check programs/crc32.ll --costs avre --core slow-logic")]
pub struct Args {
    /// Each file is a program. A folder stands for the programs in it
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// List only the blocks that differ
    #[arg(short, long)]
    quiet: bool,
    /// Fail a program that has not stopped after this many cycles
    #[arg(long, value_name = "N", default_value_t = 1_000_000_000)]
    max_cycles: u64,
    #[command(flatten)]
    options: SharedOptions,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut paths = Vec::new();
    for input in &args.inputs {
        paths.extend(if input.is_dir() { programs_in(input)? } else { vec![input.clone()] });
    }
    let check_one =
        |path| check(&Project::open(slice::from_ref(path), &args.options)?.into_program()?, args.max_cycles);
    let results: Vec<_> = paths.par_iter().map(check_one).collect();
    let name_it = |(result, path): (Result<_>, &PathBuf)| {
        let path = path.display().to_string();
        result.map_err(|error| if format!("{error:#}").contains(&path) { error } else { error.context(path) })
    };
    let checks: Vec<ProgramCheck> = results.into_iter().zip(&paths).map(name_it).collect::<Result<_>>()?;
    if args.options.json {
        report::check::print_json(&checks)?;
    } else {
        report::check::print_text(&checks, args.quiet)?;
    }
    Ok(if checks.iter().all(ProgramCheck::passed) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The programs in a folder, by name. A source file beside its own IR is the same program, and the IR stands for it.
fn programs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| match Kind::of(path) {
        None | Some(Kind::Archive | Kind::Object) => false,
        Some(Kind::ForClang(_)) => path.is_file() && !path.with_extension("ll").exists(),
        Some(_) => path.is_file(),
    });
    paths.sort();
    ensure!(!paths.is_empty(), "{}: the folder holds no program", folder.display());
    Ok(paths)
}
