//! Our own routines for singles. They are written into the compiler's output, so any linker can take it.

use std::fmt::Write;

use avrtakt_hw_models::{Alias, Instruction, Opcode, RegSet};

use crate::Target;
use crate::abi::Convention;
use crate::ir::{Module, Symbol};
use crate::opt::estimates::Estimates;
use crate::prices::Cost;

/// Stands before the name of the library's routine, in the name of ours.
pub(super) const PREFIX: &str = "__avrtakt_";
const MACROS: &str = include_str!("macros.s");

pub(super) struct Routine {
    /// The library's names for its entries, without their underscores.
    pub(super) entries: &'static [&'static str],
    text: &'static str,
    words: u16,
    /// The cycles of simple instructions that a typical call spares, counted in additions, and the `mul`s that it adds.
    spared: u16,
    products: u16,
    /// What it may overwrite besides the scratch register.
    registers: RegSet,
}

const fn registers(first: u8, last: u8) -> RegSet {
    RegSet((2 << last) - (1 << first))
}

#[rustfmt::skip]
pub(super) const ROUTINES: &[Routine] = &[
    Routine { entries: &["addsf3", "subsf3"],         text: include_str!("add.s"),          words: 252, spared: 54,  products: 1,  registers: registers(18, 27) },
    Routine { entries: &["mulsf3"],                   text: include_str!("multiply.s"),     words: 136, spared: 42,  products: 0,  registers: registers(18, 27) },
    Routine { entries: &["divsf3"],                   text: include_str!("divide.s"),       words: 223, spared: 333, products: 15, registers: registers(18, 27) },
    Routine { entries: &["ltsf2"],                    text: include_str!("compare.s"),      words: 61,  spared: 26,  products: 0,  registers: registers(18, 25) },
    Routine { entries: &["fixsfsi"],                  text: include_str!("to_integer.s"),   words: 79,  spared: 44,  products: 2,  registers: registers(22, 27) },
    Routine { entries: &["fixunssfsi"],               text: include_str!("to_integer.s"),   words: 79,  spared: 34,  products: 2,  registers: registers(22, 27) },
    Routine { entries: &["floatsisf", "floatunsisf"], text: include_str!("from_integer.s"), words: 115, spared: 10,  products: 0,  registers: registers(22, 27) },
];

impl Routine {
    pub(super) fn with_entry(entry: &str) -> Option<&'static Self> {
        ROUTINES.iter().find(|routine| routine.entries.contains(&entry))
    }

    fn text(&self, target: &Target) -> String {
        for_target(self.text, target).replace("ROUTINE", self.entries[0])
    }

    /// Whether the target has all of its instructions. With substitutes it would hardly be worth having.
    pub(super) fn runs_on(&self, target: &Target, reserved: RegSet) -> bool {
        let Target { device, costs } = target;
        let runs = |mnemonic: &str| {
            // Both the form for two registers and that for one twice may be in use.
            let instructions = [[24, 22], [24, 24]].map(|operands| match Alias::find(mnemonic) {
                Some(alias) => Some(alias.expand(operands)),
                None => Opcode::from_mnemonic(mnemonic).next().map(|opcode| Instruction::new(opcode, operands)),
            });
            instructions.into_iter().flatten().all(|instruction| costs.runs(device, instruction))
        };
        let text = for_target(MACROS, target) + &self.text(target);
        let mut mnemonics = text.lines().filter_map(|line| line.split_once('\t')?.1.split(' ').next());
        !device.reduced && !reserved.intersects(self.registers) && mnemonics.all(runs)
    }

    /// Its words, and the cycles that each call saves.
    pub(super) fn trade(&self, prices: &Estimates) -> Cost {
        let spared = prices.arithmetic() * f32::from(self.spared);
        let products = prices.product() * f32::from(self.products);
        Cost { cycles: spared.cycles - products.cycles, words: self.words.into() }
    }
}

fn for_target(text: &str, target: &Target) -> String {
    if target.device.has(Opcode::Call) { text.to_owned() } else { text.replace("\tcall ", "\trcall ") }
}

/// The entries that a module's code calls.
fn called(module: &Module) -> Vec<(Symbol, &'static Routine)> {
    let callees = module.functions().flat_map(|(_, function)| function.calls()).map(|call| call.2);
    let routine = |symbol: Symbol| Routine::with_entry(module.symbols[symbol].name.strip_prefix(PREFIX)?);
    callees.filter(|&it| module.function(it).is_none()).filter_map(|it| Some((it, routine(it)?))).collect()
}

/// What each of the entries that a module calls may overwrite.
pub(crate) fn float_conventions(module: &Module) -> impl Iterator<Item = (Symbol, Convention)> {
    let of = |routine: &Routine| Convention::usual(routine.registers | RegSet::one(0));
    called(module).into_iter().map(move |(symbol, routine)| (symbol, of(routine)))
}

/// The assembly of the routines that a module calls, if it calls any.
pub(crate) fn float_assembly(module: &Module, target: &Target) -> Option<String> {
    let (called, mut text) = (called(module), String::new());
    for routine in ROUTINES.iter().filter(|it| called.iter().any(|(_, other)| other.entries == it.entries)) {
        let _ = write!(text, "\n\t.section .text.{PREFIX}{},\"ax\",@progbits\n", routine.entries[0]);
        text += &routine.text(target);
    }
    (!text.is_empty()).then(|| for_target(MACROS, target) + &text)
}
