//! `avrtakt test`

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::files::{Output, Product};
use crate::report::progress::Progress;
use crate::report::suite::{SuiteReport, junit, markdown};
use crate::signals;
use crate::suite::baseline::Baseline;
use crate::suite::{self, Case, Outcome};

/// Run a cycle regression suite
#[derive(clap::Args)]
#[command(
    after_help = "A suite is TOML:\n  [[program]]\n  inputs = [\"main.c\"]\n  output = \"ok\\n\"\n  cycles = 50_000\n  \
    functions.filter = { least = 120, most = 140 }\n\n\
    Exits with 1 if a case fails, and with 2 if one cannot be built.\n\n\
    Example:\n  avrtakt test avrtakt.toml --junit results.xml"
)]
pub struct Args {
    /// The suite. Its baseline lies beside it, as NAME.baseline.toml
    #[arg(default_value = "avrtakt.toml")]
    suite: PathBuf,
    /// Record the cases that pass as the new baseline
    #[arg(long)]
    bless: bool,
    /// Run only the cases whose name holds this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Run the Ith of N equal parts of the suite, counting from 1
    #[arg(long, value_name = "I/N", value_parser = shard, default_value = "1/1")]
    shard: (usize, usize),
    /// How many cases run at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a summary in Markdown
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// List only the cases that fail
    #[arg(short, long)]
    quiet: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn shard(text: &str) -> Result<(usize, usize)> {
    let parts = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    parts.filter(|(index, count)| (1..=*count).contains(index)).context("expected a part from 1/N to N/N, such as 2/4")
}

pub fn run(args: Args) -> Result<ExitCode> {
    // These come first, since reading the suite changes the current folder.
    let junit = Output::claim_any(&args.junit, Product::Junit)?;
    let markdown = Output::claim_any(&args.markdown, Product::Markdown)?;
    let baseline_path = args.suite.with_extension("baseline.toml");
    let new_baseline = args.bless.then(|| Output::claim(&baseline_path, Product::Baseline)).transpose()?;
    let baseline = Baseline::read(&baseline_path)?;
    let cases = suite::read(&args.suite)?;

    let filter = args.filter.unwrap_or_default();
    let matching: Vec<&Case> = cases.iter().filter(|case| case.name.contains(&filter)).collect();
    ensure!(!matching.is_empty(), "no case of {} has `{filter}` in its name", args.suite.display());
    let chosen: Vec<&Case> = matching.into_iter().skip(args.shard.0 - 1).step_by(args.shard.1).collect();

    signals::wind_up_when_caught();
    let progress = Progress::new("testing");
    let run_one = |&case| {
        let is_compared = Case::has_baseline(case) && !args.bless;
        let outcome = signals::unless_caught(|| case.run(baseline.cases.get(&case.name).filter(|_| is_compared)));
        progress.step(chosen.len());
        outcome
    };
    let workers = rayon::ThreadPoolBuilder::new().num_threads(args.jobs.map_or(0, NonZeroUsize::get)).build()?;
    let outcomes: Vec<Outcome<'_>> =
        workers.install(|| chosen.par_iter().with_max_len(1).filter_map(run_one).collect());
    drop(progress);

    let (suite, unfinished) = (args.suite.display().to_string(), chosen.len() - outcomes.len());
    let mut report = SuiteReport { suite, outcomes, unfinished, blessed: None };
    // A file about part of the cases would look like one about all.
    if unfinished == 0 {
        if let Some(output) = &new_baseline {
            blessed(baseline.clone(), &cases, &report.outcomes).write(output)?;
            report.blessed = Some(output.name().to_owned());
        }
        junit.map(|output| output.write(&junit::xml(&report)?)).transpose()?;
        markdown.map(|output| output.write(markdown::summary(&report).as_bytes())).transpose()?;
    }
    if args.json { report.print_json() } else { report.print_text(args.quiet) }?;
    let is_broken = report.outcomes.iter().any(|outcome| outcome.measurement.is_err());
    Ok(if is_broken { super::BAD_INPUT } else { u8::from(!report.passed()) }.into())
}

/// A case that did not run or did not pass keeps its record, and one that has left the suite loses it.
fn blessed(mut baseline: Baseline, cases: &[Case], outcomes: &[Outcome<'_>]) -> Baseline {
    for outcome in outcomes.iter().filter(|outcome| outcome.passed()) {
        let records = outcome.measurement.iter().map(|it| (outcome.case.name.clone(), it.footprint.clone()));
        baseline.cases.extend(records);
    }
    let names: HashSet<&String> = cases.iter().filter(|case| case.has_baseline()).map(|case| &case.name).collect();
    baseline.cases.retain(|name, _| names.contains(name));
    baseline
}
