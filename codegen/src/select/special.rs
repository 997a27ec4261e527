//! Operations on the machine's own state: the stack pointer, named registers, interrupts and time.

use avrtakt_hw_models::{Instruction, Opcode, Outcome};

use super::call::{Input, inputs_from};
use super::{Bytes, Selector};
use crate::Error;
use crate::abi::{SREG, Z};
use crate::allocated::real;
use crate::ir::{Op, Value};
use crate::machine_ssa::{self, Place};
use crate::sequences::{add_to_pair, mask_interrupts, read_stack_pointer, write_stack_pointer};

/// Operands and counters end just below this register.
const OPERAND_END: u8 = 26;
const ZERO_FLAG: i32 = 1;

/// Cuts a run of registers between pairs. Each part has its first register and its length.
fn by_pairs(first: u8, count: u8) -> impl Iterator<Item = (u8, usize)> {
    let starts = (first..first + count).filter(move |&register| register == first || register.is_multiple_of(2));
    starts.map(move |start| (start, 1 + usize::from(start.is_multiple_of(2) && start + 1 < first + count)))
}

impl Selector<'_> {
    pub(super) fn select_delay(&mut self, cycles: Value) -> Result<Bytes, Error> {
        let cycles = self.function.as_constant(cycles).and_then(|cycles| u32::try_from(cycles).ok());
        let cycles = cycles.ok_or_else(|| {
            self.error("the number of cycles to delay must be a constant of at most 32 bits")
                .with_help("`_delay_ms` and `_delay_us` need a constant argument")
        })?;
        let code = self.delay(cycles.into());
        let code = code.ok_or_else(|| {
            let lacking =
                [Opcode::Ldi, Opcode::Subi, Opcode::Sbci, Opcode::Brbc].into_iter().find(|&it| !self.prices.has(it));
            let cause =
                lacking.map(|opcode| format!(": the loop needs `{}`, and no substitute is exact", opcode.mnemonic()));
            self.error(format!("this core cannot wait exactly {cycles} cycles{}", cause.unwrap_or_default()))
        })?;
        Ok(self.sequence(code, &[], &[]))
    }

    pub(super) fn select_special(&mut self, value: Value) -> Result<Bytes, Error> {
        let (device, abi, inst) = (&self.prices.target.device, self.context.abi, &self.function.insts[value]);
        let operand = inst.args.first().map(|&arg| self.read(arg)).unwrap_or_default();
        let size = operand.len().max(self.size(value)).min(8) as u8;
        let first = OPERAND_END - size.next_multiple_of(2);
        let inputs: Vec<Input> = inputs_from(first, &operand).collect();
        let mut outputs: Vec<u8> = (first..).take(self.size(value)).collect();
        let code = match inst.op {
            Op::VariadicArguments => return Ok(self.frame_address(Place::Arguments, self.incoming().2 as i32)),
            Op::Allocate => {
                outputs = vec![Z, Z + 1];
                let lower = vec![real(Opcode::Sub, Z, first), real(Opcode::Sbc, Z + 1, first + 1)];
                // The stack pointer is one below the last byte in use.
                let to_first_byte = add_to_pair(self.prices, self.weight, Z, 1);
                [read_stack_pointer(device, Z), lower, write_stack_pointer(device, &abi, Z), to_first_byte].concat()
            }
            Op::StackSave => read_stack_pointer(device, first),
            Op::StackRestore => write_stack_pointer(device, &abi, first),
            Op::ReadRegister(from) => {
                let read = |(first, count)| self.emit(machine_ssa::Op::ReadGlobal(first), count, &[]);
                return Ok(by_pairs(from, size).flat_map(read).collect());
            }
            Op::WriteRegister(to) => {
                for (first, count) in by_pairs(to, size) {
                    self.emit(machine_ssa::Op::WriteGlobal(first), 0, &operand[usize::from(first - to)..][..count]);
                }
                return Ok(Bytes::new());
            }
            Op::MaskInterrupts => mask_interrupts(first).to_vec(),
            Op::RestoreInterrupts => vec![real(Opcode::Out, SREG, first)],
            _ => return Err(self.unlowered(value)),
        };
        Ok(self.sequence(code, &inputs, &outputs))
    }

    /// The shortest code that takes exactly this long: padding, after a counting loop of up to four bytes.
    fn delay(&self, cycles: u64) -> Option<Vec<Instruction>> {
        let time = |opcode| self.prices.opcode(opcode).cycles as u64;
        let taken = self.prices.outcome(Opcode::Brbc, Outcome::Taken).cycles as u64;
        let counting = |bytes: u8, spared: u64| {
            let round = time(Opcode::Subi) + u64::from(bytes - 1) * time(Opcode::Sbci) + taken;
            let fixed = u64::from(bytes) * time(Opcode::Ldi) + time(Opcode::Brbc);
            let rounds = ((cycles + taken).checked_sub(fixed)? / round).checked_sub(spared)?;
            (1..=1 << (8 * bytes)).contains(&rounds).then_some(())?;
            let counter = OPERAND_END - bytes..OPERAND_END;
            let load =
                counter.clone().zip(rounds.to_le_bytes()).map(|(register, byte)| real(Opcode::Ldi, register, byte));
            let count = counter.clone().map(|register| match register == counter.start {
                true => real(Opcode::Subi, register, 1),
                false => real(Opcode::Sbci, register, 0),
            });
            let repeat = real(Opcode::Brbc, ZERO_FLAG, -i32::from(bytes) - 1);
            let rest = self.padding(cycles + taken - fixed - rounds * round)?;
            Some(load.chain(count).chain([repeat]).chain(rest).collect())
        };
        let loops = (1..=4).flat_map(|bytes| (0..4).filter_map(move |spared| counting(bytes, spared)));
        // A substitute's cycles depend on its surroundings.
        let is_real = |code: &Vec<Instruction>| code.iter().all(|instruction| self.prices.has(instruction.opcode));
        self.padding(cycles).into_iter().chain(loops).filter(is_real).min_by_key(Vec::len)
    }

    fn padding(&self, cycles: u64) -> Option<Vec<Instruction>> {
        // A loop is far shorter than so many idle instructions, where the core can make one.
        const LONGEST: u64 = 64;
        let scratch = self.context.abi.scratch;
        let idle =
            if self.prices.has(Opcode::Nop) { real(Opcode::Nop, 0, 0) } else { real(Opcode::Mov, scratch, scratch) };
        let [jump, nop] =
            [real(Opcode::Rjmp, 0, 0), idle].map(|instruction| self.prices.of(instruction).cycles.ceil() as u64);
        let most_jumps = if self.prices.has(Opcode::Rjmp) { LONGEST } else { 0 };
        let splits = (0..=(cycles / jump).min(most_jumps)).map(|jumps| (jumps, cycles - jumps * jump));
        let exact = splits
            .filter(|(_, rest)| rest % nop == 0 && rest / nop <= LONGEST)
            .map(|(jumps, rest)| (jumps, rest / nop));
        let (jumps, nops) = exact.min_by_key(|(jumps, nops)| jumps + nops)?;
        let repeated = |instruction, times| std::iter::repeat_n(instruction, times as usize);
        Some(repeated(real(Opcode::Rjmp, 0, 0), jumps).chain(repeated(idle, nops)).collect())
    }
}
