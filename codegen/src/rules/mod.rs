//! The compiler's rewrites, and switches for them.

#[cfg(test)]
mod proofs;
mod shape;
mod syntax;
mod table;
pub(crate) mod term;
pub(crate) mod widths;

use std::sync::LazyLock;

use avrtakt_hw_models::nearest_name;
use itertools::Itertools;
use serde::Serialize;

use crate::Error;
use crate::ir::{Function, Switches};
pub(crate) use shape::recover;
pub(crate) use table::Rule;
use table::TABLE;
use term::Rewrite;

/// How a rule is defined.
#[derive(Clone, Copy, Debug)]
enum Form {
    /// By rewrites, which the optimiser's or the selector's matcher applies.
    Matched(&'static [&'static str]),
    /// By rewrites too, but code applies them, since it takes any number of operands or a whole expression at once.
    Coded(&'static [&'static str]),
    /// In words: it evaluates, or changes control flow, memory or registers.
    Told(&'static str, &'static str),
}

impl Form {
    fn texts(self) -> &'static [&'static str] {
        match self {
            Self::Matched(texts) | Self::Coded(texts) => texts,
            Self::Told(..) => &[],
        }
    }
}

/// A rewrite, with its two sides.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Description {
    #[serde(skip)]
    rule: Rule,
    /// What [`Rules::disable`] takes.
    pub name: &'static str,
    /// When it applies.
    pub stage: Stage,
    /// What it finds.
    pub from: &'static str,
    /// What it makes of that.
    pub to: &'static str,
    /// Each of its cases as `left => right if conditions`, where it is defined by terms.
    pub rewrites: &'static [&'static str],
}

/// When a rule applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stage {
    /// Always: later stages rely on the form that it leaves.
    Required,
    /// Wherever it matches the IR.
    Identity,
    /// As a pass over the IR.
    Pass,
    /// In instruction selection, where the costs make it the cheapest form.
    Selection,
    /// After register allocation.
    Machine,
}

/// Every rule, by stage.
pub fn all() -> &'static [Description] {
    static ALL: LazyLock<Vec<Description>> = LazyLock::new(|| TABLE.iter().map(describe).collect());
    &ALL
}

fn describe(&(rule, name, stage, form): &(Rule, &'static str, Stage, Form)) -> Description {
    let sides = || form.texts().iter().map(|text| syntax::sides(text));
    let lefts = || &*sides().map(|sides| sides.0).join("; ").leak();
    let (from, to, rewrites) = match form {
        Form::Matched(texts) | Form::Coded(texts) => (lefts(), &*sides().map(|sides| sides.1).join("; ").leak(), texts),
        Form::Told(from, to) => (from, to, &[][..]),
    };
    Description { rule, name, stage, from, to, rewrites }
}

/// The rewrites that the selector's matcher applies, or for any other stage the optimiser's, in the order in which it tries
/// them. There is one for each order of commuting operands.
pub(crate) fn matched(stage: Stage) -> impl Iterator<Item = (Rule, Rewrite)> {
    let is_wanted = move |own: Stage| (own == Stage::Selection) == (stage == Stage::Selection);
    let rows = TABLE.iter().filter(move |row| matches!(row.3, Form::Matched(_)) && is_wanted(row.2));
    rows.flat_map(|&(rule, .., form)| {
        let orders =
            move |it: Rewrite| it.left.orders().into_iter().map(move |left| (rule, Rewrite { left, ..it.clone() }));
        form.texts().iter().flat_map(|text| Rewrite::parse(text)).flat_map(orders)
    })
}

/// The rule with this name.
pub fn find(name: &str) -> Result<&'static Description, Error> {
    all().iter().find(|row| row.name == name).ok_or_else(|| {
        let close = nearest_name(name, all().iter().map(|row| row.name));
        let help = close.map_or("`avrtakt rules` lists them".to_owned(), |close| format!("did you mean `{close}`?"));
        Error::new(format!("there is no rule `{name}`")).with_help(help)
    })
}

impl Rule {
    pub(crate) fn name(self) -> &'static str {
        TABLE[self as usize].1
    }
}

/// Which rules the compiler may use; by default, all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules(
    /// Set for each row of the table that is off, and after those for each of [`shape::RECOVERED`] that is kept.
    Switches,
);

const _: () = assert!(TABLE.len() + shape::RECOVERED.len() <= 8 * size_of::<Switches>());

impl Rules {
    /// Switches a rule off. It fails for an unknown or a required one.
    pub fn disable(&mut self, name: &str) -> Result<(), Error> {
        let row = find(name)?;
        if row.stage == Stage::Required {
            return Err(Error::new(format!(
                "`{name}` cannot be disabled: later stages rely on the form that it leaves"
            )));
        }
        self.forbid(row.rule);
        Ok(())
    }

    /// Whether the rule with this name is off.
    pub fn is_disabled(&self, name: &str) -> bool {
        self.0.iter_ones().any(|index| TABLE.get(index).is_some_and(|row| row.1 == name))
    }

    /// Takes on whatever `other` disables or keeps.
    #[doc(hidden)]
    pub fn restrict(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub(crate) fn forbid(&mut self, rule: Rule) {
        self.0.set(rule as usize, true);
    }

    pub(crate) fn allows(&self, rule: Rule) -> bool {
        !self.0[rule as usize]
    }
}

impl Function {
    /// The rewrites that may be used on it.
    pub(crate) fn rules(&self) -> Rules {
        Rules(self.switches)
    }

    /// Takes on whatever `rules` disable or keep.
    pub(crate) fn restrict(&mut self, rules: Rules) {
        self.switches |= rules.0;
    }
}
