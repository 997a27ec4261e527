//! Builds a program one way, and observes a run of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use avrtakt_codegen::profile::Profile;
use avrtakt_codegen::{self as codegen, BuildOptions, Executable, Input, Target};
use avrtakt_hw_models::{Core, Form};
use avrtakt_sim::{Image, Machine, Stop};

use crate::feedback::profile;
use crate::program::Program;

/// What stays the same from one trial to the next.
pub struct Subject<'a> {
    pub name: String,
    pub inputs: &'a [Input],
    pub options: BuildOptions,
    pub core: &'a Core,
    pub max_cycles: u64,
    /// The function whose calls are timed, in place of the whole run.
    pub measure: Option<&'a str>,
}

/// What can be seen of a run from outside.
pub struct Behaviour {
    pub stop: Stop,
    serial: Vec<u8>,
}

impl Behaviour {
    /// Of a run that the limit cut short, only the output so far can be compared.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let may_lead_to = |a: &Self, b: &Self| {
            a.stop == Stop::Limit && !matches!(b.stop, Stop::Fault(_)) && b.serial.starts_with(&a.serial)
        };
        self.stop == other.stop && self.serial == other.serial || may_lead_to(self, other) || may_lead_to(other, self)
    }
}

pub struct Trial {
    /// What it was built with.
    pub given: Profile,
    pub executable: Executable,
    pub program: Program,
    pub behaviour: Behaviour,
    pub cycles: u64,
    /// The cycles of each call of the measured function, with all that it calls.
    pub calls: Vec<u64>,
    counts: avrtakt_sim::Profile,
}

impl Subject<'_> {
    pub fn trial(&self, target: &Target, given: Profile) -> Result<Trial> {
        let mut options = self.options.clone();
        options.profile = Some(Arc::new(given.clone()));
        let executable = codegen::build(self.inputs, target, &options)?;
        let program = Program {
            name: self.name.clone(),
            elf: Some(executable.elf().to_vec()),
            image: Image::from_elf(executable.elf())?,
            texts: Vec::new(),
            target: target.clone(),
            core: self.core.clone(),
            reprice: false,
        };
        let mut machine = program.machine()?;
        let (stop, calls) = match self.measure {
            None => (machine.run(self.max_cycles), Vec::new()),
            Some(name) => {
                let symbol = program.image.symbol(name).with_context(|| {
                    format!("{}: no code of `{name}` is left; call it, and mark it `noinline`", self.name)
                })?;
                time_calls(&mut machine, symbol.address, self.max_cycles)
            }
        };
        let behaviour = Behaviour { stop, serial: machine.take_serial() };
        Ok(Trial { given, executable, program, behaviour, cycles: machine.cycles(), calls, counts: machine.profile() })
    }

    /// Whether the program behaves otherwise on a core that is slower throughout.
    pub fn depends_on_timing(&self, trial: &Trial) -> Result<bool> {
        let mut slower = self.core.clone();
        for (form, cycles) in Form::all().filter_map(|form| Some((form, self.core.cycles(form)?))) {
            slower.set_cycles(form, cycles + 1);
        }
        let mut machine = Machine::new(&trial.program.image, &trial.program.target.device, &slower)?;
        let stop = machine.run(trial.cycles.saturating_mul(4));
        Ok(!trial.behaviour.agrees_with(&Behaviour { stop, serial: machine.take_serial() }))
    }
}

/// A call lasts from the function's first instruction until the stack rises above its return address.
fn time_calls(machine: &mut Machine, entry: u32, limit: u64) -> (Stop, Vec<u64>) {
    let (mut calls, mut open) = (Vec::new(), None);
    loop {
        let (pc_before, sp_before) = (machine.pc(), machine.sp());
        let stop = machine.run(machine.cycles() + 1);
        // While a prologue or an epilogue writes the halves of SP, it may point anywhere; a return also moves the PC.
        let has_returned =
            |sp: u16| sp_before == sp && machine.sp() > sp && machine.sp() - sp <= 3 && machine.pc() != pc_before + 2;
        match open {
            None if machine.pc() == entry => open = Some((machine.cycles(), machine.sp())),
            Some((start, sp)) if has_returned(sp) => {
                calls.push(machine.cycles() - start);
                open = None;
            }
            _ => {}
        }
        if stop != Stop::Limit || machine.cycles() >= limit {
            return (stop, calls);
        }
    }
}

impl Trial {
    /// What its run measured.
    pub fn profile(&self) -> Result<Profile> {
        profile::record(&self.program, &self.counts)
    }

    /// The cycles of each function of the machine code.
    pub fn compiled_functions(&self) -> Result<BTreeMap<String, u64>> {
        let mut cycles = BTreeMap::new();
        for block in self.program.block_map()?.blocks {
            *cycles.entry(block.function).or_default() += self.counts.range(block.start..block.end).cycles;
        }
        Ok(cycles)
    }

    pub fn flash_bytes(&self) -> usize {
        self.executable.flash().len()
    }
}
