//! The options that steer the compiler's choices, and show them.

use std::io::Write;
use std::sync::Arc;

use avrtakt_codegen::passes::Balance;
use avrtakt_codegen::rules::Rules;
use avrtakt_codegen::{BuildOptions, Error, Input, Target, inspect};

use crate::report::printable;

const HEADING: &str = "Steering the compiler";

#[derive(clap::Args, Clone)]
#[command(about = None, long_about = None)]
pub struct Steering {
    /// Switch off a rewrite that `avrtakt rules` lists
    #[arg(long, value_name = "NAME", value_parser = without_rule, value_delimiter = ',', help_heading = HEADING)]
    disable_rule: Vec<Rules>,
    /// Let the selector see a shape such as 'zext(trunc)' unfolded
    #[arg(long, value_name = "PATTERN", value_parser = keeping_shape, help_heading = HEADING)]
    keep: Vec<Rules>,
    /// Pad a function's branches, so that it takes the same cycles whatever its input
    #[arg(long, value_name = "FUNCTION", help_heading = HEADING)]
    balance: Vec<String>,
    /// Show each choice of instructions in a function, with the price of the forms that lost
    #[arg(long, value_name = "FUNCTION", help_heading = HEADING)]
    explain: Vec<String>,
    /// Show the code after a pass, or after `all`
    #[arg(long, value_name = "PASS", value_delimiter = ',', help_heading = HEADING)]
    print_after: Vec<String>,
}

fn changed(change: impl FnOnce(&mut Rules) -> Result<(), Error>) -> Result<Rules, String> {
    let mut rules = Rules::default();
    let described = |error: Error| [error.message()].into_iter().chain(error.help()).collect::<Vec<_>>().join("; ");
    change(&mut rules).map(|()| rules).map_err(described)
}

fn without_rule(name: &str) -> Result<Rules, String> {
    changed(|rules| rules.disable(name))
}

fn keeping_shape(pattern: &str) -> Result<Rules, String> {
    changed(|rules| rules.keep(pattern))
}

impl Steering {
    pub fn apply(&self, options: &mut BuildOptions) {
        self.disable_rule.iter().chain(&self.keep).for_each(|&rules| options.rules.restrict(rules));
        if !self.balance.is_empty() {
            options.passes.push(Arc::new(Balance::new(&self.balance)));
        }
    }

    /// Whether any option needs IR to work on.
    pub fn needs_ir(&self) -> bool {
        !(self.balance.is_empty() && self.explain.is_empty() && self.print_after.is_empty())
    }

    /// Writes what `--print-after` and `--explain` ask for.
    pub fn show(
        &self,
        inputs: &[Input],
        target: &Target,
        options: &BuildOptions,
        out: &mut dyn Write,
    ) -> anyhow::Result<()> {
        let dumps = self.print_after.iter().map(|pass| inspect::print_after(inputs, target, options, pass));
        let choices = self.explain.iter().map(|function| inspect::explain(inputs, target, options, function));
        for text in dumps.chain(choices) {
            let lines: String = text?.lines().map(|line| printable(&line.replace('\t', "    ")) + "\n").collect();
            out.write_all(lines.as_bytes())?;
        }
        Ok(())
    }
}
