//! The changes to a function's variant that are worth trying.

use std::cmp::Reverse;

use anyhow::Result;
use avrtakt_codegen::profile::{Inlining, Profile};
use avrtakt_codegen::rules::{self, Stage};

use super::Trial;

/// A function is hot if it has this share of the cycles.
const HOT: f64 = 0.02;
/// With this share, it is tried without each pass.
const VERY_HOT: f64 = 0.15;
/// The seeds that a round tries, shared among the functions by their cycles.
const SEEDS: f64 = 8.0;
/// Passes that are never better left out, or that act on the whole program.
const KEPT: [&str; 4] = ["promote", "inline", "number", "page-tables"];

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Guess(bool),
    Inline(Inlining),
    Heat(i8),
    Seed(u32),
    Without(&'static str),
}

#[derive(Clone, PartialEq)]
pub struct Move {
    function: String,
    change: Change,
}

impl Move {
    /// Whether making one move would undo the other.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let same_kind = std::mem::discriminant(&self.change) == std::mem::discriminant(&other.change);
        self.function == other.function && same_kind && !matches!(self.change, Change::Without(_))
    }
}

pub fn changed<'a>(base: &Profile, moves: impl IntoIterator<Item = &'a Move>) -> Profile {
    let mut profile = base.clone();
    for Move { function, change } in moves {
        let Some(variant) = profile.variant_mut(function) else { continue };
        match *change {
            Change::Guess(guessed) => variant.guessed = guessed,
            Change::Inline(inlining) => variant.inlining = inlining,
            Change::Heat(heat) => variant.heat = heat,
            Change::Seed(seed) => variant.seed = seed,
            Change::Without(rule) => _ = variant.without.insert(rule.to_owned()),
        }
    }
    profile
}

/// Offers moves for the functions that are hot in the best build. It offers none twice.
#[derive(Default)]
pub struct Moves {
    offered: Vec<Move>,
    seed: u32,
}

impl Moves {
    /// The moves of one round: first those that pay most often, and of each sort those of hotter functions.
    pub fn next(&mut self, best: &Trial, measured: Option<&str>) -> Result<Vec<Move>> {
        let (compiled, profile) = (best.compiled_functions()?, best.profile()?);
        let share = |cycles: u64| cycles as f64 / best.cycles.max(1) as f64;
        let mut functions: Vec<(&str, u64, u64)> =
            profile.cycles().map(|(name, own)| (name, own, compiled.get(name).copied().unwrap_or(0))).collect();
        functions.sort_by_key(|&(_, own, with_inlined)| Reverse(own.max(with_inlined)));
        let (mut likely, mut unlikely) = (Vec::new(), Vec::new());
        for (name, own, with_inlined) in functions {
            let is_measured = measured == Some(name);
            let [own, with_inlined] = [own, with_inlined].map(|cycles| if is_measured { 1.0 } else { share(cycles) });
            let of = |change| Move { function: name.to_owned(), change };
            if own >= HOT {
                likely.extend([true, false].map(Change::Guess).map(of));
                let inlining = if with_inlined > 0.0 { Inlining::Always } else { Inlining::Never };
                likely.extend((name != "main" && !is_measured).then(|| of(Change::Inline(inlining))));
            }
            if with_inlined >= HOT {
                likely.extend([2, -2].map(Change::Heat).map(of));
                for _ in 0..(SEEDS * with_inlined).ceil() as u32 {
                    self.seed += 1;
                    likely.push(of(Change::Seed(self.seed)));
                }
            }
            if with_inlined >= VERY_HOT {
                let passes = rules::all().iter().filter(|rule| rule.stage == Stage::Pass && !KEPT.contains(&rule.name));
                unlikely.extend(passes.map(|rule| of(Change::Without(rule.name))));
            }
        }
        likely.append(&mut unlikely);
        likely.retain(|one| !self.offered.contains(one));
        self.offered.extend(likely.iter().cloned());
        Ok(likely)
    }
}
