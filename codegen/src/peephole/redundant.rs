//! Removes copies, constants and spills that change nothing, or that nothing reads.

use avrtakt_hw_models::{Instruction, Opcode};

use rustc_hash::FxHashMap;

use crate::allocated::liveness::Liveness;
use crate::allocated::{Code, Context, Linked, MachineFunction, MachineInstr, real};
use crate::entity::Table;
use crate::machine_ssa::{Block, Imm, Place};
use crate::prices::Weight;

/// Registers with equal contents hold equal values.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    Constant(Imm),
    Unknown(u32),
}

type Contents = [Content; 32];

pub(crate) fn remove(function: &mut MachineFunction, context: Context<'_>) {
    let cfg = function.cfg();
    let mut count = 0;
    let mut fresh = || {
        count += 1;
        Content::Unknown(count)
    };
    let mut at_end: Table<Block, Option<Contents>> = Table::filled(function.blocks.len(), None);
    for &block in &cfg.order {
        let incoming: Option<Vec<Contents>> = cfg.predecessors[block].iter().map(|&from| at_end[from]).collect();
        let agreed = |register: usize| {
            let (first, rest) = incoming.as_ref()?.split_first()?;
            rest.iter().all(|other| other[register] == first[register]).then_some(first[register])
        };
        let mut contents: Contents = std::array::from_fn(|register| agreed(register).unwrap_or_else(&mut fresh));
        let (mut kept, weight) = (Vec::<MachineInstr>::new(), context.prices.weight(function.blocks[block].frequency));
        let mut spills: FxHashMap<i32, Content> = FxHashMap::default();
        for mut instr in std::mem::take(&mut function.blocks[block].instrs) {
            let before = contents;
            if let Code::FrameAccess { register, place: Place::Spills, offset, stores } = instr.code {
                let (held, spilled) =
                    (&mut contents[usize::from(register)], spills.entry(offset).or_insert_with(&mut fresh));
                if held == spilled {
                    continue;
                }
                let holder = (0..32)
                    .find(|&other| before[usize::from(other)] == *spilled && !stores && other != context.abi.zero);
                let is_cheaper = |&from: &u8| {
                    weight.of(context.prices.mov(from, register)) <= weight.of(instr.code.cost(context.prices))
                };
                if stores {
                    *spilled = *held
                } else {
                    *held = *spilled
                }
                instr.code =
                    holder.filter(is_cheaper).map_or(instr.code, |from| real(Opcode::Mov, register, from).into());
                kept.push(instr);
                continue;
            }
            instr.code.writes().registers.iter().for_each(|register| contents[usize::from(register)] = fresh());
            if let Code::Real(Instruction { opcode, operands: [first, second] }, linked) = instr.code {
                let (to, from) = (first as usize, second as usize);
                match (opcode, linked) {
                    _ if is_clearing(&instr, context) => contents[to] = Content::Constant(Imm::Value(0)),
                    (Opcode::Mov, _) => contents[to] = before[from],
                    (Opcode::Movw, _) => contents[to..to + 2].copy_from_slice(&before[from..from + 2]),
                    (Opcode::Ldi, Some(Linked::Immediate(imm))) => contents[to] = Content::Constant(imm),
                    (Opcode::Ldi, None) => contents[to] = Content::Constant(Imm::Value(second as u8)),
                    _ => {}
                }
                if instr.is_copy() && contents == before {
                    continue;
                }
            }
            kept.push(instr);
            copy_constant_pair(&mut kept, &contents, weight, context);
        }
        function.blocks[block].instrs = kept;
        at_end[block] = Some(contents);
    }

    let liveness = Liveness::of(function, &context.abi);
    for block in function.blocks.values_mut() {
        let mut live = liveness.after_each(block).into_iter();
        block
            .instrs
            .retain(|instr| live.next().is_some_and(|live| !instr.is_copy() || live.intersects(instr.code.writes())));
    }
}

fn is_clearing(instr: &MachineInstr, context: Context<'_>) -> bool {
    let copies_zero = |it: Instruction| it.opcode == Opcode::Mov && it.operands[1] == i32::from(context.abi.zero);
    !instr.reads_product && instr.plain().is_some_and(copies_zero)
}

/// Turns the last two instructions into a `movw`, if they load a pair with what another pair holds.
fn copy_constant_pair(code: &mut Vec<MachineInstr>, contents: &Contents, weight: Weight, context: Context<'_>) {
    let loaded = |instr: &MachineInstr| match instr.code {
        Code::Real(Instruction { opcode, operands: [register, _] }, _) => {
            (opcode == Opcode::Ldi || is_clearing(instr, context)).then_some(register as usize)
        }
        _ => None,
    };
    let [.., first, second] = &code[..] else { return };
    let Some(to) = loaded(first).zip(loaded(second)).filter(|(a, b)| a ^ b == 1).map(|(a, _)| a & !1) else { return };
    let is_cheaper = |from: &usize| {
        weight.of(context.prices.movw(*from as u8, to as u8)) <= weight.of(context.prices.opcode(Opcode::Ldi) * 2.0)
    };
    let equal = (2..32)
        .step_by(2)
        .filter(|&from| from != to && contents[from..from + 2] == contents[to..to + 2])
        .find(is_cheaper);
    if let Some(from) = equal {
        let merged = MachineInstr { code: real(Opcode::Movw, to as u8, from as u8).into(), ..first.clone() };
        code.truncate(code.len() - 2);
        code.push(merged);
    }
}
