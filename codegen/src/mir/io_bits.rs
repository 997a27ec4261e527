//! Sets, clears and tests single bits of the low I/O registers with `sbi`, `cbi`, `sbis` and `sbic`.
//!
//! Firmware relies on these for more than speed: they cannot be interrupted between the read and the write.

use avrtakt_hw_models::{Device, Opcode};

use super::{Addressing, Base, Byte, Function, Instr, Op, Test, VReg};
use crate::entity::Table;

/// How many I/O registers the bit instructions reach.
const REACH: i32 = 32;

pub(crate) fn run(function: &mut Function, device: &Device) {
    let mut uses: Table<VReg, u32> = Table::filled(function.reg_count(), 0);
    for block in function.blocks.values() {
        let passed = block.edges.iter().flat_map(|edge| edge.used());
        block.instrs.iter().flat_map(Instr::used).chain(passed).for_each(|reg| uses[reg] += 1);
    }
    let io_address = |instr: &Instr| match instr.op.memory()?.addressing {
        Addressing::Absolute(address) if address.base == Base::None => {
            let io = address.offset - device.io_offset() as i32;
            (0..REACH).contains(&io).then_some(io as u8)
        }
        _ => None,
    };
    let feeds = |from: &Instr, to: &Instr| matches!(from.defs[..], [def] if uses[def] == 1 && to.uses.first() == Some(&Byte::Reg(def)));
    for block in function.blocks.values_mut() {
        let flags_used = matches!(block.instrs.last(), Some(Instr { op: Op::Branch(Test::Flag { .. }), .. }));
        let last_writer = block.instrs.iter().rposition(|instr| !instr.op.flags_written().is_empty());
        let mut done: Vec<Instr> = Vec::with_capacity(block.instrs.len());
        for (index, mut instr) in std::mem::take(&mut block.instrs).into_iter().enumerate() {
            let merged = match (&done[..], &instr.op) {
                ([.., load], &Op::Branch(Test::Bit { bit, set })) if feeds(load, &instr) => {
                    io_address(load).map(|address| (1, Op::Branch(Test::IoBit { address, bit, set })))
                }
                ([.., load, change], Op::Store(_))
                    if feeds(load, change)
                        && feeds(change, &instr)
                        && !(flags_used && last_writer == Some(index - 1)) =>
                {
                    let address = io_address(load).filter(|&address| io_address(&instr) == Some(address));
                    address
                        .zip(changed_bit(change))
                        .map(|(address, (bit, set))| (2, Op::WriteIoBit { address, bit, set }))
                }
                _ => None,
            };
            if let Some((absorbed, op)) = merged {
                done.truncate(done.len() - absorbed);
                instr.op = op;
                instr.uses.clear();
            }
            done.push(instr);
        }
        block.instrs = done;
    }
}

/// The one bit that an instruction sets or clears.
fn changed_bit(instr: &Instr) -> Option<(u8, bool)> {
    let constant = instr.uses.get(1)?.as_value()?;
    let (mask, set) = match instr.op {
        Op::Alu(Opcode::Or) => (constant, true),
        Op::Alu(Opcode::And) => (!constant, false),
        _ => return None,
    };
    mask.is_power_of_two().then_some((mask.trailing_zeros() as u8, set))
}
