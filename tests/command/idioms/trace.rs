//! Runs a program an instruction at a time, and holds what the hardware sees to what was expected.

use avrtakt_hw_models::{Flow, Instruction, Opcode, RegSet};
use avrtakt_sim::{Image, Machine, Stop};

use super::program::Part;
use crate::support::target;

/// The cycles that may pass between adjacent accesses. A store takes up to two more, and a timed window has four.
const MOST_CYCLES_BETWEEN: u64 = 2;
const MOST_CYCLES: u64 = 5_000_000;
const INTERRUPT_FLAG: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Read(u16),
    Write(u16, u8),
    /// `sbi` or `cbi`: the address, the bit and its new state.
    Bit(u16, u8, bool),
    Sei,
    Sleep,
}

/// What may run between an event and the one before it.
#[derive(Clone, Copy, Debug)]
pub enum Gap {
    Any,
    /// After a delay of this many cycles, only the little arithmetic that fits in a timed window.
    Adjacent {
        delay: u32,
    },
    Instructions(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Expected {
    pub gap: Gap,
    pub event: Event,
}

/// An instruction that is no event.
struct Passed {
    instruction: Instruction,
    cycles: u64,
    reaches_memory: bool,
}

pub fn check(elf: &[u8], part: &Part, expected: &[Expected]) -> Result<(), String> {
    let target = target(part.name);
    let mut machine = Machine::new(&Image::from_elf(elf).unwrap(), &target.device, &target.costs).unwrap();
    let (mut expected, mut between) = (expected.iter(), Vec::new());
    // The registers whose values come from a read in the current row, and so could not have been copied before it.
    let mut fresh = RegSet::NONE;
    let mut stop = Stop::Limit;
    while stop == Stop::Limit && machine.cycles() < MOST_CYCLES {
        let (pc, start) = (machine.pc(), machine.cycles());
        let instruction = machine.instruction(pc).ok_or_else(|| format!("no instruction at {pc:#x}"))?;
        let (event, reaches_memory) = (next_event(&machine, instruction, part), machine.next_access().is_some());
        stop = machine.step();
        let Some(event) = event else {
            between.push(Passed { instruction, cycles: machine.cycles() - start, reaches_memory });
            continue;
        };
        let wanted = expected.next();
        let Some(&Expected { gap, .. }) = wanted.filter(|wanted| wanted.event == event) else {
            return Err(format!("{event:x?} at {pc:#x}, in place of {:x?}", wanted.map(|wanted| wanted.event)));
        };
        if !allows(gap, &between, &mut fresh) {
            let listed: Vec<String> = between.iter().take(12).map(|passed| passed.instruction.to_string()).collect();
            return Err(format!("{gap:?} is broken before {event:x?} at {pc:#x} by: {}", listed.join("; ")));
        }
        fresh |= instruction.writes();
        between.clear();
    }
    match (stop, expected.next()) {
        (Stop::Exit(0), None) => Ok(()),
        (stop, missing) => Err(format!("stopped by {stop:?}, with {missing:x?} to come")),
    }
}

fn next_event(machine: &Machine, instruction: Instruction, part: &Part) -> Option<Event> {
    let access = machine.next_access().filter(|access| part.watches(access.addresses.start));
    let address = access.as_ref().map(|access| access.addresses.start as u16);
    let second = instruction.operands[1] as u8;
    Some(match instruction.opcode {
        Opcode::Bset if instruction.operands[0] == INTERRUPT_FLAG => Event::Sei,
        Opcode::Sleep => Event::Sleep,
        Opcode::Sbi | Opcode::Cbi => Event::Bit(address?, second, instruction.opcode == Opcode::Sbi),
        _ if access?.stores => Event::Write(address?, machine.register(second)),
        _ => Event::Read(address?),
    })
}

fn allows(gap: Gap, between: &[Passed], fresh: &mut RegSet) -> bool {
    let delay = match gap {
        Gap::Any => {
            *fresh = RegSet::NONE;
            return true;
        }
        Gap::Instructions(count) => return between.len() == count,
        Gap::Adjacent { delay } => u64::from(delay),
    };
    let cycles: u64 = between.iter().map(|passed| passed.cycles).sum();
    let is_harmless = |&Passed { instruction, reaches_memory, .. }: &Passed| {
        let is_fresh = instruction.reads().intersects(*fresh);
        *fresh = if is_fresh { *fresh | instruction.writes() } else { *fresh & !instruction.writes() };
        let is_copy = matches!(instruction.opcode, Opcode::Mov | Opcode::Movw);
        // A delay is made of a counting loop and of jumps to the next instruction.
        let is_waiting = delay > 0
            && (instruction.opcode.flow() == Flow::Branch || instruction == Instruction::new(Opcode::Rjmp, [0, 0]));
        !reaches_memory && (is_fresh || !is_copy) && (instruction.opcode.flow() == Flow::Next || is_waiting)
    };
    (delay..=delay + MOST_CYCLES_BETWEEN).contains(&cycles) && between.iter().all(is_harmless)
}
