//! The interpreter.

use crate::chip::{Chip, Faulted};
use crate::code::{Code, Layout};
use crate::cpu::Var;
use crate::semantics::{self, Datapath, Next, Word};
use crate::stop::Cause;

/// Why an engine returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    /// No cycles are left before the deadline.
    Deadline,
    /// The next op is the machine's to execute, or lies outside the program.
    Trap,
    /// The next instruction failed.
    Fault,
    /// The caller's [`Pace`] asked for it.
    Paced,
}

/// When the interpreter returns early. It is compiled once for each.
pub(crate) trait Pace {
    /// After one instruction.
    const SINGLE_STEP: bool = false;
    /// After a jump to an address whose heat has reached the threshold.
    const WATCH_HEAT: bool = false;

    fn threshold(&self) -> u32 {
        0
    }
}

/// Runs up to the deadline.
pub(crate) struct Steady;

impl Pace for Steady {}

/// The chip, with the two fields that change at every instruction held where the host can keep them in registers.
pub(crate) struct Interpreter<'a> {
    chip: &'a mut Chip,
    code: &'a Code,
    pc: u32,
    left: i64,
}

impl Interpreter<'_> {
    #[inline(always)]
    pub(crate) fn with<T>(chip: &mut Chip, code: &Code, action: impl FnOnce(&mut Interpreter<'_>) -> T) -> T {
        let mut interpreter = Interpreter { pc: chip.cpu.pc, left: chip.cpu.left, chip, code };
        let result = action(&mut interpreter);
        (interpreter.chip.cpu.pc, interpreter.chip.cpu.left) = (interpreter.pc, interpreter.left);
        result
    }

    /// Calls something that needs the chip whole, and may move the deadline.
    #[inline(always)]
    fn on_chip<T>(&mut self, action: impl FnOnce(&mut Chip, &Code) -> T) -> T {
        std::hint::cold_path();
        (self.chip.cpu.pc, self.chip.cpu.left) = (self.pc, self.left);
        let result = action(self.chip, self.code);
        self.left = self.chip.cpu.left;
        result
    }

    #[inline(always)]
    fn in_ram(&self, first: i64, bytes: u32) -> bool {
        let ram = &self.code.layout.ram;
        first >= ram.start.into() && first + i64::from(bytes) <= ram.end.into()
    }

    #[inline(always)]
    fn run<P: Pace>(&mut self, pace: &P) -> Pause {
        let ops = self.code.ops.as_slice();
        while self.left > 0 {
            let Some(op) = ops.get(self.pc as usize) else { return Pause::Trap };
            let Ok(next) = semantics::execute(self, op) else { return Pause::Fault };
            let (target, is_indirect) = match next {
                Next::Trap => return Pause::Trap,
                Next::Indirect(Word(target)) => (target as u32, true),
                Next::Jump => (op.target, false),
                Next::Branch(Word(taken)) if taken != 0 => (op.target, false),
                Next::Branch(_) | Next::Fall(_) => {
                    self.pc += if let Next::Fall(words) = next { words } else { 1 };
                    self.left -= i64::from(op.cycles);
                    if P::SINGLE_STEP {
                        return Pause::Paced;
                    }
                    continue;
                }
            };
            self.left -= i64::from(op.taken_cycles);
            self.chip.tallies[self.pc as usize].taken += 1;
            let from = std::mem::replace(&mut self.pc, target);
            let Some(tally) = self.chip.tallies.get_mut(target as usize) else {
                self.chip.strayed_from = from;
                return Pause::Trap;
            };
            if is_indirect {
                tally.arrivals += 1;
            }
            if P::SINGLE_STEP || P::WATCH_HEAT && tally.warm(pace.threshold()) {
                return Pause::Paced;
            }
        }
        Pause::Deadline
    }
}

#[inline(never)]
pub(crate) fn run(chip: &mut Chip, code: &Code, pace: &impl Pace) -> Pause {
    Interpreter::with(chip, code, |interpreter| interpreter.run(pace))
}

impl Datapath for Interpreter<'_> {
    type Repr = i64;
    type Abort = Faulted;

    #[inline(always)]
    fn layout(&self) -> &Layout {
        &self.code.layout
    }

    #[inline(always)]
    fn pc(&self) -> u32 {
        self.pc
    }

    #[inline(always)]
    fn constant(&mut self, value: i64) -> Word<i64> {
        Word(value)
    }

    #[inline(always)]
    fn reg(&mut self, number: u16) -> Word<i64> {
        Word(self.chip.cpu.regs[usize::from(number as u8)].into())
    }

    #[inline(always)]
    fn set_reg(&mut self, number: u16, value: Word<i64>) {
        self.chip.cpu.regs[usize::from(number as u8)] = value.0 as u8;
    }

    #[inline(always)]
    fn get(&mut self, var: Var) -> Word<i64> {
        Word(self.chip.cpu.var(var).into())
    }

    #[inline(always)]
    fn set(&mut self, var: Var, value: Word<i64>) {
        self.chip.cpu.vars[var as usize] = value.0 as u32;
    }

    #[inline(always)]
    fn set_interrupts(&mut self, enabled: Word<i64>) {
        if enabled.0 != 0 && !self.chip.interrupts_enabled() {
            self.on_chip(Chip::enable_interrupts);
        }
        self.set(Var::Interrupts, enabled);
    }

    #[inline(always)]
    fn load(&mut self, address: Word<i64>) -> Result<Word<i64>, Faulted> {
        if self.in_ram(address.0, 1) {
            return Ok(self.peek(address));
        }
        self.on_chip(|chip, code| chip.load(code, address.0 as u16)).map(|byte| Word(byte.into()))
    }

    #[inline(always)]
    fn store(&mut self, address: Word<i64>, value: Word<i64>, mask: u8) -> Result<(), Faulted> {
        if self.in_ram(address.0, 1) {
            self.poke(address, value);
            return Ok(());
        }
        self.on_chip(|chip, code| chip.store(code, address.0 as u16, value.0 as u8, mask))
    }

    #[inline(always)]
    fn load_flash(&mut self, address: Word<i64>) -> Word<i64> {
        Word(self.code.flash[(address.0 as u32 & self.code.layout.flash_mask) as usize].into())
    }

    #[inline(always)]
    fn check_push(&mut self, bytes: u32) -> Result<(), Faulted> {
        let sp = self.get(Var::Sp);
        let pushed = sp - i64::from(bytes);
        if !self.in_ram(pushed.0 + 1, bytes) {
            return Err(self.chip.fail(Cause::StackOverflow(sp.0 as u16)));
        }
        self.note_sp(pushed);
        Ok(())
    }

    #[inline(always)]
    fn check_pop(&mut self, bytes: u32) -> Result<(), Faulted> {
        let sp = self.get(Var::Sp).0;
        if self.in_ram(sp + 1, bytes) { Ok(()) } else { Err(self.chip.fail(Cause::StackUnderflow(sp as u16))) }
    }

    #[inline(always)]
    fn note_sp(&mut self, sp: Word<i64>) {
        if sp.0 < self.get(Var::SpLowest).0 && self.in_ram(sp.0 + 1, 1) {
            self.set(Var::SpLowest, sp);
        }
    }

    #[inline(always)]
    fn peek(&mut self, address: Word<i64>) -> Word<i64> {
        Word(self.chip.cpu.data[usize::from(address.0 as u16)].into())
    }

    #[inline(always)]
    fn poke(&mut self, address: Word<i64>, value: Word<i64>) {
        self.chip.cpu.data[usize::from(address.0 as u16)] = value.0 as u8;
    }
}
