//! The options that steer the compiler's choices, and show them.

use avrtakt_codegen::rules::Rules;
use avrtakt_codegen::{BuildOptions, Error};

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
    }
}
