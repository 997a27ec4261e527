//! Flash, decoded once and priced by the core.

use std::ops::Range;
use std::sync::Arc;

use avrtakt_hw_models::{Core, Device, Flow, Instruction, Memory, Opcode, Outcome, PcWidth};

use crate::image::{ERASED, Image};
use crate::peripherals::Hold;
use crate::probes::Probes;

/// Why the engines hand a word to the machine instead of executing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trap {
    None,
    /// A jump to itself.
    Spin,
    /// Not an instruction that can run here.
    Invalid,
    /// A call to avrtest, whose number is in `a`.
    Avrtest,
    /// The start of `_exit`, where the status is noted before the instruction is put back.
    Exit,
    /// A probe covers it; [`Code::plain`] has the instruction.
    Probe,
}

/// The instruction that starts at one word of flash.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Op {
    /// [`Opcode::Break`] for every trap, so that the engines need no second test.
    pub(crate) opcode: Opcode,
    pub(crate) trap: Trap,
    pub(crate) a: u16,
    pub(crate) b: u16,
    /// When it does not branch or skip. An access through a pointer is priced as reaching SRAM.
    pub(crate) cycles: u16,
    /// When it goes to `target`.
    pub(crate) taken_cycles: u16,
    /// How many more cycles an access through a pointer takes when it reaches I/O.
    pub(crate) io_wait: i16,
    /// The word address that a branch, skip, jump or call goes to.
    pub(crate) target: u32,
}

impl Op {
    const INVALID: Self = Self {
        opcode: Opcode::Break,
        trap: Trap::Invalid,
        a: 0,
        b: 0,
        cycles: 0,
        taken_cycles: 0,
        io_wait: 0,
        target: 0,
    };

    pub(crate) const PROBE: Self = Self { trap: Trap::Probe, ..Self::INVALID };

    pub(crate) fn flow(&self) -> Flow {
        if self.trap == Trap::Spin { Flow::Jump } else { self.opcode.flow() }
    }

    /// Whether the times it is taken must be counted. A jump forwards is taken as often as it is reached, and the
    /// profile knows that by the time it comes to the target.
    pub(crate) fn is_tallied(&self, pc: u32) -> bool {
        matches!(self.flow(), Flow::Branch | Flow::Skip) || self.target <= pc
    }
}

/// The facts about a device that instructions depend on.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) ram: Range<u32>,
    pub(crate) io_offset: u16,
    pub(crate) pc: PcWidth,
    /// Addresses in flash wrap at a power of two.
    pub(crate) flash_mask: u32,
    /// Whether interrupt entry clears I and `reti` sets it. Newer parts have a controller instead.
    pub(crate) interrupts_clear_i: bool,
    /// Whether `reti` ends a level of such a controller.
    pub(crate) has_levels: bool,
    /// Where a write to SPL holds interrupts off, the most cycles that it and the held instructions can take.
    pub(crate) longest_hold: Option<i64>,
}

/// The instruction that a chip takes an unassigned word for, since it does not decode every bit.
fn alias(word: u16) -> u16 {
    match word {
        // bld, bst, sbrc and sbrs
        0xf800.. => word & !0x0008,
        // ret and reti
        _ if word & 0xff8f == 0x9508 => word & !0x0060,
        // ijmp, icall and their extended forms
        _ if word & 0xfe0f == 0x9409 => word & !0x00e0,
        _ => 0,
    }
}

/// A program on a device and core. Self-programming replaces it with another.
#[derive(Clone)]
pub(crate) struct Code {
    /// One for each word loaded, since control may reach any of them.
    pub(crate) ops: Vec<Op>,
    /// Of length `layout.flash_mask + 1`.
    pub(crate) flash: Vec<u8>,
    pub(crate) layout: Layout,
    pub(crate) image: Image,
    pub(crate) device: Device,
    pub(crate) core: Core,
    /// See [`Machine::set_lenient`](crate::Machine::set_lenient).
    pub(crate) is_lenient: bool,
    /// The word address of `_exit`, until control gets there, if destructors lie between it and the program's end.
    pub(crate) exit_entry: Option<u32>,
    pub(crate) probes: Probes,
    /// The same code without probes, if this has any.
    pub(crate) unprobed: Option<Arc<Code>>,
}

impl Code {
    pub(crate) fn new(image: &Image, device: &Device, core: &Core) -> Self {
        let mut flash = image.flash.clone();
        flash.resize(device.flash_size.next_power_of_two() as usize, ERASED);
        let layout = Layout {
            ram: device.ram.clone(),
            io_offset: device.io_offset() as u16,
            pc: device.pc_width(),
            flash_mask: flash.len() as u32 - 1,
            interrupts_clear_i: device.arch <= 100,
            has_levels: device.peripheral("CPUINT").is_some(),
            longest_hold: None,
        };
        // Without them, only `cli` does.
        let [exit, end] = ["_exit", "__stop_program"].map(|name| image.symbol(name).map(|symbol| symbol.address / 2));
        let exit_entry = exit.zip(end).filter(|&(exit, end)| end > exit + 1).map(|(exit, _)| exit);
        let mut code = Self {
            exit_entry,
            ops: Vec::new(),
            flash,
            layout,
            image: image.clone(),
            device: device.clone(),
            core: core.clone(),
            is_lenient: false,
            probes: Probes::default(),
            unprobed: None,
        };
        code.decode(image.flash.len().div_ceil(2));
        code
    }

    /// Makes the ops for so many words of flash, or if lenient for all.
    pub(crate) fn decode(&mut self, words: usize) {
        let (device, core) = (&self.device, &self.core);
        let supported: Vec<bool> = Opcode::ALL.iter().map(|&opcode| core.supports(device, opcode)).collect();
        let runs = |instruction: &Instruction| {
            supported[instruction.opcode as usize]
                && !(device.reduced && (instruction.reads() | instruction.writes()).0 & 0xffff != 0)
        };
        let op = |pc| {
            let op = self.instruction(pc).and_then(|instruction| Some((instruction, self.op(pc, instruction)?)));
            op.filter(|(instruction, op)| op.trap == Trap::Avrtest || runs(instruction))
                .map_or(Op::INVALID, |(_, op)| op)
        };
        self.ops = (0..if self.is_lenient { device.flash_size / 2 } else { words as u32 }).map(op).collect();
        if let Some(op) = self.exit_entry.and_then(|pc| self.ops.get_mut(pc as usize)) {
            *op = Op { trap: Trap::Exit, ..Op::INVALID };
        }
        self.layout.longest_hold = (!self.layout.interrupts_clear_i).then(|| {
            let wait = |pc| self.surcharge(pc, Memory::Flash).max(self.ops[pc as usize].io_wait.into()).max(0);
            let longest = self.ops.iter().zip(0..).map(|(op, pc)| {
                i64::from(op.cycles.max(op.taken_cycles)) + op.opcode.pointer().map_or(0, |_| wait(pc))
            });
            longest.max().unwrap_or(0) * (1 + i64::from(Hold::INSTRUCTIONS))
        });
    }

    /// The data address just past the static data that the stack must keep out of, or 0.
    pub(crate) fn static_end(&self) -> u32 {
        let is_guarded = |end: &u32| !self.is_lenient && (self.layout.ram.start + 1..self.layout.ram.end).contains(end);
        self.image.static_end.filter(is_guarded).unwrap_or(0)
    }

    /// The code as it was loaded, with no op covered by a probe.
    pub(crate) fn plain(&self) -> &Self {
        self.unprobed.as_deref().unwrap_or(self)
    }

    pub(crate) fn word(&self, pc: u32) -> u16 {
        u16::from_le_bytes([0, 1].map(|byte| self.flash[((2 * pc + byte) & self.layout.flash_mask) as usize]))
    }

    pub(crate) fn instruction(&self, pc: u32) -> Option<Instruction> {
        let alias = || self.device.decode(alias(self.word(pc)), 0).filter(|_| self.is_lenient);
        self.device.decode(self.word(pc), self.word(pc + 1)).or_else(alias)
    }

    /// How many more cycles the access through a pointer at `pc` takes when it reaches `memory` and not SRAM.
    pub(crate) fn surcharge(&self, pc: u32, memory: Memory) -> i64 {
        let op = &self.ops[pc as usize];
        let instruction = Instruction::new(op.opcode, [op.a.into(), op.b.into()]);
        let price =
            self.core.price_reaching(instruction, memory, self.layout.pc).filter(|_| op.opcode.pointer().is_some());
        price.map_or(0, |price| i64::from(price) - i64::from(op.cycles))
    }

    fn op(&self, pc: u32, instruction: Instruction) -> Option<Op> {
        let (opcode, [a, b]) = (instruction.opcode, instruction.operands.map(|operand| operand as u16));
        if opcode == Opcode::Cpse && a == b && self.word(pc + 1) == 0xffff && 2 * pc + 2 < self.image.flash.len() as u32
        {
            return Some(Op { trap: Trap::Avrtest, a, ..Op::INVALID });
        }
        let memory = match opcode {
            Opcode::Lds | Opcode::LdsReduced => self.device.memory_at(b.into()).unwrap_or(Memory::Io),
            Opcode::Sts | Opcode::StsReduced => self.device.memory_at(a.into()).unwrap_or(Memory::Io),
            _ => Memory::Sram,
        };
        let cycles = self.core.price_reaching(instruction, memory, self.layout.pc)?;
        let price = |outcome| self.core.price(instruction, outcome, self.layout.pc);
        let (target, taken_cycles) = match instruction.target(pc) {
            // The program counter has only as many bits as flash needs, and small parts jump round its end.
            Some(target) => (target as u32 & self.layout.flash_mask >> 1, price(Outcome::Taken)?),
            None if opcode.flow() == Flow::Skip => {
                let words = self.instruction(pc + 1).filter(|_| !self.device.reduced).map_or(1, Instruction::words);
                (pc + 1 + words, price(Outcome::skip(words)).or(price(Outcome::SkipOne))?)
            }
            None => (0, cycles),
        };
        let (opcode, trap) = if opcode.flow() == Flow::Jump && target == pc {
            (Opcode::Break, Trap::Spin)
        } else {
            (opcode, Trap::None)
        };
        let at_io = opcode.pointer().and_then(|_| self.core.price_reaching(instruction, Memory::Io, self.layout.pc));
        let io_wait = at_io.map_or(0, |price| (i64::from(price) - i64::from(cycles)) as i16);
        Some(Op { opcode, trap, a, b, cycles: cycles as u16, taken_cycles: taken_cycles as u16, io_wait, target })
    }
}
