//! Replaces an instruction by others with the same effect, where the costs make those cheaper.
//!
//! On the usual cores nothing changes. On one with slow logic or slow copies, this is where a shift becomes an addition
//! and a copy takes another route.

use avrtakt_hw_models::{Instruction, Opcode, RegSet};
use smallvec::{SmallVec, smallvec};

use super::Context;
use super::pairs::commutes_with;
use crate::abi::members;
use crate::machine::liveness::{Liveness, State};
use crate::machine::{Code, MachineBasicBlock, MachineFunction, MachineInstr};
use crate::prices::Cost;
use crate::sequences::real;

type Replacement = SmallVec<[Instruction; 4]>;

pub(super) fn cheapen(function: &mut MachineFunction, context: Context<'_>) {
    let liveness = Liveness::of(function, &context.abi);
    let usable =
        (context.abi.allocatable & (function.written() | !context.abi.callee_saved)) | RegSet::one(context.abi.scratch);
    for block in function.blocks.values_mut() {
        let weight = context.prices.weight(block.frequency);
        hoist_dear_copies(block, &liveness, context);
        let live = liveness.after_each(block);
        let price = |code: &[Instruction]| {
            weight.of(code.iter().map(|&instruction| context.prices.of(instruction)).sum::<Cost>())
        };
        // Nothing can be cheaper than an instruction that takes the least time possible.
        let is_dear = |instruction: &Instruction| context.prices.of(*instruction).cycles > 1.0;
        for (instr, live) in std::mem::take(&mut block.instrs).into_iter().zip(live) {
            let best = instr.plain().filter(is_dear).and_then(|instruction| {
                let spare = usable & !live.registers & !instruction.reads() & !instruction.writes();
                let best =
                    equivalents(instruction, live, spare).into_iter().min_by(|a, b| price(a).total_cmp(&price(b)));
                best.filter(|best| price(best) < price(&[instruction]))
            });
            match best {
                Some(code) => {
                    block.instrs.extend(code.into_iter().map(|new| MachineInstr { code: new.into(), ..instr.clone() }))
                }
                None => block.instrs.push(instr),
            }
        }
    }
}

/// Moves a copy that arithmetic would do better to just before the flags come alive.
fn hoist_dear_copies(block: &mut MachineBasicBlock, liveness: &Liveness, Context { prices, .. }: Context<'_>) {
    let mut flags_after: Vec<bool> = liveness.after_each(block).iter().map(|live| !live.flags.is_empty()).collect();
    for index in 0..block.instrs.len() {
        let Some(Instruction { opcode: Opcode::Mov, operands: [to, from] }) = block.instrs[index].plain() else {
            continue;
        };
        if !flags_after[index] || prices.copy(from as u8, to as u8) == prices.mov(from as u8, to as u8) {
            continue;
        }
        let start = flags_after[..index].iter().rposition(|&is_live| !is_live).map_or(0, |dead| dead + 1);
        if commutes_with(&block.instrs[index], &block.instrs[start..index]) {
            block.instrs[start..=index].rotate_right(1);
            flags_after[start] = false;
        }
    }
}

/// Other ways to the same registers and live flags.
fn equivalents(instruction: Instruction, live: State, spare: RegSet) -> Vec<Replacement> {
    use Opcode::{Adc, Add, And, Cpi, Eor, Ldi, Mov, Movw, Or, Sub};
    let [to, from] = instruction.operands;
    let mut found: Vec<Replacement> = Vec::new();
    let clearings = |register: i32| {
        [real(Sub, register, register), real(Eor, register, register)]
            .into_iter()
            .chain((register >= 16).then_some(real(Ldi, register, 0)))
    };
    let copies = |to: i32, from: i32| {
        let by_arithmetic =
            clearings(to).flat_map(move |clear| [Add, Or].map(|opcode| smallvec![clear, real(opcode, to, from)]));
        let through = members(spare).map(move |through| smallvec![real(Mov, through, from), real(Mov, to, through)]);
        [smallvec![real(Mov, to, from)]].into_iter().chain(by_arithmetic).chain(through).collect::<Vec<Replacement>>()
    };
    // These set the flags that the original sets, to the same values.
    let mut exact = Vec::new();
    match instruction.opcode {
        Mov => found = copies(to, from),
        Movw => {
            let halves = copies(to, from).into_iter().zip(copies(to + 1, from + 1));
            found.extend(halves.map(|(low, high)| low.into_iter().chain(high).collect()));
            let pairs = members(spare).filter(|&low| low % 2 == 0 && spare.contains(RegSet::pair(low)));
            found.extend(pairs.map(|through| smallvec![real(Movw, through, from), real(Movw, to, through)]));
        }
        Eor | Sub if to == from => found.extend(clearings(to).map(|clear| smallvec![clear])),
        Ldi if from == 0 => found.extend(clearings(to).map(|clear| smallvec![clear])),
        Add | Adc if to == from => {
            exact.extend(members(spare).map(|copy| smallvec![real(Mov, copy, to), real(instruction.opcode, to, copy)]));
            if instruction.opcode == Add {
                let by_adding = |copy| smallvec![real(Sub, copy, copy), real(Add, copy, to), real(Add, to, copy)];
                exact.extend(members(spare).take(1).map(by_adding));
            }
        }
        Cpi if from == 0 && !live.flags.contains(avrtakt_hw_models::Flags::C) => {
            exact.push(smallvec![real(And, to, to)])
        }
        _ => {}
    }
    let written = |code: &[Instruction]| Code::Sequence(code.to_vec()).writes().flags;
    found.retain(|code| !(written(code) | instruction.flags_written()).intersects(live.flags));
    found.extend(exact);
    found
}
