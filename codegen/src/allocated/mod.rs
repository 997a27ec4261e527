//! Allocated code: real opcodes on real registers, in blocks.

pub(crate) mod liveness;

use std::borrow::Cow;

use avrtakt_hw_models::{Flags, Flow, Instruction, Opcode, RegSet};
use smallvec::{SmallVec, smallvec};

use crate::Target;
use crate::abi::{Abi, holds};
use crate::cfg::Cfg;
use crate::entity::{Entity, Table};
use crate::ir::{Location, Symbol};
use crate::machine_ssa::{Address, Block, Callee, Imm, Place, VReg};
use crate::prices::{Cost, Prices};
use crate::rules::Rules;

/// What a machine pass may rely on.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) prices: &'a Prices<'a>,
    /// Without Y among the allocatable registers, if that is the frame pointer.
    pub(crate) abi: Abi,
    pub(crate) rules: Rules,
    /// The registers that the function's callers expect back.
    pub(crate) preserved: RegSet,
    /// Its assembly may be what saves the registers, and may rely on what follows it beyond the end of a row.
    pub(crate) is_naked: bool,
    pub(crate) is_handler: bool,
    /// It is a handler that starts by enabling interrupts.
    pub(crate) nests: bool,
    /// It calls `setjmp` or the like.
    pub(crate) is_reentered: bool,
    /// It is compiled for `-Og`, so its callers' frames must stay in sight.
    pub(crate) is_for_debugging: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MachineFunction {
    /// The first is the entry.
    pub(crate) blocks: Table<Block, MachineBasicBlock>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MachineBasicBlock {
    /// The name of the IR block that it came from.
    pub(crate) origin: String,
    pub(crate) label: Option<Symbol>,
    /// Executions in a run of the program.
    pub(crate) frequency: f32,
    pub(crate) instrs: Vec<MachineInstr>,
    pub(crate) exit: Exit,
    pub(crate) exit_location: Location,
    /// For debug information: where values are when it starts.
    pub(crate) labels: Vec<(Holder, VReg)>,
    /// For debug information: the blocks whose copies it ends with.
    pub(crate) copied: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    Register(u8),
    /// At this offset in [`Place::Spills`].
    Spill(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct MachineInstr {
    pub(crate) code: Code,
    pub(crate) location: Location,
    /// It reads r1 as part of a product, not as zero.
    pub(crate) reads_product: bool,
    pub(crate) adjacency: Adjacency,
    /// For debug information: the values that it leaves in registers. A label counts only while it writes the register.
    pub(crate) labels: SmallVec<[(u8, VReg); 2]>,
}

/// An instruction's place in a row: volatile accesses, assembly and delays that follow one another, with the little
/// arithmetic between them. Timed sequences are rows, so no pass may put code or a jump into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Adjacency {
    Free,
    Opens,
    /// It stays right after the instruction before it.
    Continues,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Code {
    /// With the part of its immediate or address operand that only the linker knows, if any.
    Real(Instruction, Option<Linked>),
    /// Instructions that stay together and unchanged.
    Sequence(Vec<Instruction>),
    Call {
        callee: Callee,
        reads: RegSet,
        writes: RegSet,
    },
    Assembly {
        text: String,
        reads: RegSet,
        writes: RegSet,
    },
    /// No code, but a debugger should find these registers as they are. It goes before the frame is laid out.
    Keep(RegSet),
    /// Becomes real once the frame is laid out, as does the next.
    FrameAccess {
        register: u8,
        place: Place,
        offset: i32,
        stores: bool,
    },
    FrameAddress {
        pair: u8,
        place: Place,
        offset: i32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Linked {
    Immediate(Imm),
    Address(Address),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Exit {
    #[default]
    Unreachable,
    /// With the registers that hold the result.
    Return(RegSet),
    /// With the registers that it reads, and those that it overwrites.
    TailCall(Callee, RegSet, RegSet),
    Jump(Block),
    /// `share` is how often the condition holds, from 0 to 1.
    Branch {
        condition: Condition,
        taken: Block,
        otherwise: Block,
        share: f32,
    },
    /// Goes to the address in Z: an entry of this table, or else the label of one of these blocks.
    Indirect {
        targets: Vec<Block>,
        is_table: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    Flag { flag: Flags, set: bool },
    Bit { register: u8, bit: u8, set: bool },
    IoBit { address: u8, bit: u8, set: bool },
}

pub(crate) fn real(opcode: Opcode, first: impl Into<i32>, second: impl Into<i32>) -> Instruction {
    Instruction::new(opcode, [first.into(), second.into()])
}

/// Whether control always reaches the next instruction.
pub(crate) fn goes_on(instruction: Instruction) -> bool {
    instruction.opcode.flow() == Flow::Next || (instruction.opcode, instruction.operands[0]) == (Opcode::Rjmp, 0)
}

/// What some code costs to run once.
pub(crate) fn cost_of(instrs: &[MachineInstr], prices: &Prices) -> Cost {
    instrs.iter().map(|instr| instr.code.cost(prices)).sum()
}

impl Condition {
    pub(crate) fn negated(mut self) -> Self {
        let (Self::Flag { set, .. } | Self::Bit { set, .. } | Self::IoBit { set, .. }) = &mut self;
        *set = !*set;
        self
    }

    /// The instruction that branches or skips if it holds. A branch's distance is left at zero.
    pub(crate) fn instruction(self) -> Instruction {
        match self {
            Self::Flag { flag, set } => {
                real(if set { Opcode::Brbs } else { Opcode::Brbc }, flag.0.trailing_zeros() as i32, 0)
            }
            Self::Bit { register, bit, set } => real(if set { Opcode::Sbrs } else { Opcode::Sbrc }, register, bit),
            Self::IoBit { address, bit, set } => real(if set { Opcode::Sbis } else { Opcode::Sbic }, address, bit),
        }
    }
}

impl Exit {
    /// Whether it hands control back to the caller, by a return or through a tail call.
    pub(crate) fn leaves(&self) -> bool {
        matches!(self, Self::Return(_) | Self::TailCall(..))
    }

    pub(crate) fn successors(&self) -> SmallVec<[Block; 2]> {
        match self {
            Self::Unreachable | Self::Return(_) | Self::TailCall(..) => smallvec![],
            Self::Jump(target) => smallvec![*target],
            Self::Branch { taken, otherwise, .. } => smallvec![*taken, *otherwise],
            Self::Indirect { targets, .. } => targets[..].into(),
        }
    }

    pub(crate) fn successors_mut(&mut self) -> SmallVec<[&mut Block; 2]> {
        match self {
            Self::Unreachable | Self::Return(_) | Self::TailCall(..) => smallvec![],
            Self::Jump(target) => smallvec![target],
            Self::Branch { taken, otherwise, .. } => smallvec![taken, otherwise],
            Self::Indirect { targets, .. } => targets.iter_mut().collect(),
        }
    }
}

impl MachineInstr {
    pub(crate) fn new(code: Code, location: Location) -> Self {
        Self { code, location, reads_product: false, adjacency: Adjacency::Free, labels: SmallVec::new() }
    }

    /// Code that takes its place, in its row too.
    pub(crate) fn replaced_by(&self, code: impl IntoIterator<Item = Code>) -> impl Iterator<Item = Self> {
        let Self { location, reads_product, adjacency, .. } = *self;
        let later = if adjacency == Adjacency::Free { adjacency } else { Adjacency::Continues };
        let marks = [adjacency].into_iter().chain(std::iter::repeat(later));
        let part = |(code, adjacency)| Self { reads_product, adjacency, ..Self::new(code, location) };
        let mut parts: SmallVec<[Self; 2]> = code.into_iter().zip(marks).map(part).collect();
        for &label in &self.labels {
            let last = parts.iter_mut().rfind(|part| holds(part.code.writes().registers, label.0));
            last.into_iter().for_each(|part| part.labels.push(label));
        }
        parts.into_iter()
    }

    pub(crate) fn continues_row(&self) -> bool {
        self.adjacency == Adjacency::Continues
    }

    /// The opcode, if it is one real instruction.
    pub(crate) fn opcode(&self) -> Option<Opcode> {
        if let Code::Real(instruction, _) = self.code { Some(instruction.opcode) } else { None }
    }

    /// Whether it only puts a register's value or a constant into a register.
    pub(crate) fn is_copy(&self) -> bool {
        matches!(self.opcode(), Some(Opcode::Mov | Opcode::Movw | Opcode::Ldi))
    }

    /// The instruction, if it is one whose operands are all known.
    pub(crate) fn plain(&self) -> Option<Instruction> {
        match self.code {
            Code::Real(instruction, None) => Some(instruction),
            _ => None,
        }
    }
}

impl MachineBasicBlock {
    /// A new block that runs some code and jumps on. It counts as part of this one's IR block and line.
    pub(crate) fn detour(&self, code: impl IntoIterator<Item = Code>, to: Block, frequency: f32) -> Self {
        let (origin, exit_location) = (self.origin.clone(), self.exit_location);
        let instrs = code.into_iter().map(|code| MachineInstr::new(code, exit_location)).collect();
        Self { origin, frequency, instrs, exit: Exit::Jump(to), exit_location, ..Self::default() }
    }

    /// Whether a skip can pass over the whole block. simavr 1.6 takes some `adiw` and `sbiw` for two words.
    pub(crate) fn is_skippable(&self) -> bool {
        match &self.instrs[..] {
            [MachineInstr { code: Code::Call { .. }, .. }] => true,
            [only] => !matches!(only.opcode(), None | Some(Opcode::Adiw | Opcode::Sbiw)),
            _ => false,
        }
    }

    pub(crate) fn ends_in_row(&self) -> bool {
        self.instrs.last().is_some_and(|last| last.adjacency != Adjacency::Free)
    }

    /// Whether it does nothing before its first row but load that row's constants.
    pub(crate) fn starts_with_row(&self) -> bool {
        let first = self.instrs.iter().find(|instr| instr.opcode() != Some(Opcode::Ldi));
        first.is_some_and(|first| first.adjacency != Adjacency::Free)
    }

    /// Whether code may be put, or the block be cut, before the instruction at an index, or else before the exit.
    pub(crate) fn may_part_at(&self, index: usize) -> bool {
        let tests_port = matches!(self.exit, Exit::Branch { condition: Condition::IoBit { .. }, .. });
        self.instrs.get(index).map_or(!(tests_port && self.ends_in_row()), |instr| !instr.continues_row())
    }
}

impl From<Instruction> for Code {
    fn from(instruction: Instruction) -> Self {
        Self::Real(instruction, None)
    }
}

impl Code {
    /// An instruction whose second operand is an immediate.
    pub(crate) fn immediate(opcode: Opcode, register: u8, imm: Imm) -> Self {
        match imm {
            Imm::Value(value) => real(opcode, register, value).into(),
            Imm::Link { .. } => Self::Real(real(opcode, register, 0), Some(Linked::Immediate(imm))),
        }
    }

    /// What a debugger steps through: each instruction of a sequence, or else the whole.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Cow<'_, Self>> {
        let (parts, whole) = if let Self::Sequence(code) = self { (&code[..], None) } else { (&[][..], Some(self)) };
        parts.iter().map(|&part| Cow::Owned(part.into())).chain(whole.map(Cow::Borrowed))
    }

    /// Whether its real instructions can hold their operands. Those that the target lacks get substitutes in the end.
    pub(crate) fn is_legal(&self, target: &Target) -> bool {
        let suits = |instruction: &Instruction| {
            let lowest = (instruction.reads() | instruction.writes()).0.trailing_zeros();
            // An address that the linker has yet to fill in reads as 0, which the reduced core's `lds` cannot reach.
            let fits = matches!(self, Self::Real(_, Some(Linked::Address(_)))) || instruction.encode().is_ok();
            fits && lowest >= target.device.first_register().into()
        };
        match self {
            Self::Real(instruction, _) => suits(instruction),
            Self::Sequence(code) => code.iter().all(suits),
            _ => true,
        }
    }

    /// An estimate where the real instructions are not known.
    pub(crate) fn cost(&self, prices: &Prices) -> Cost {
        match self {
            Self::Real(instruction, _) => prices.of(*instruction),
            Self::Sequence(code) => prices.of_all(code),
            Self::Keep(_) => Cost::default(),
            Self::Call { .. } | Self::Assembly { .. } => prices.opcode(Opcode::Rcall),
            Self::FrameAccess { stores, .. } => prices.opcode(if *stores { Opcode::StY } else { Opcode::LdY }),
            Self::FrameAddress { .. } => {
                prices.typical_copy + prices.opcode(Opcode::Subi) + prices.opcode(Opcode::Sbci)
            }
        }
    }
}

impl MachineFunction {
    pub(crate) fn entry(&self) -> Block {
        Block::new(0)
    }

    pub(crate) fn cfg(&self) -> Cfg<Block> {
        Cfg::new(self.blocks.len(), |block| self.blocks[block].exit.successors())
    }

    pub(crate) fn instrs(&self) -> impl Iterator<Item = &MachineInstr> {
        self.blocks.values().flat_map(|block| &block.instrs)
    }

    /// Whether a row runs on from the end of one block into the next.
    pub(crate) fn row_spans(&self, from: Block, to: Block) -> bool {
        let source = &self.blocks[from];
        source.exit == Exit::Jump(to) && source.ends_in_row() && self.blocks[to].starts_with_row()
    }

    /// How often control goes from a block to each of its successors, in their order.
    pub(crate) fn edges(&self, block: Block) -> SmallVec<[(Block, f32); 2]> {
        let data = &self.blocks[block];
        match data.exit {
            Exit::Branch { taken, otherwise, share, .. } => {
                smallvec![(taken, data.frequency * share), (otherwise, data.frequency * (1.0 - share))]
            }
            ref exit => {
                exit.successors().iter().map(|&next| (next, data.frequency.min(self.blocks[next].frequency))).collect()
            }
        }
    }

    /// The registers that it writes, itself or through what it calls.
    pub(crate) fn written(&self) -> RegSet {
        let by_exit = |block: &MachineBasicBlock| match block.exit {
            Exit::TailCall(_, _, writes) => writes,
            _ => RegSet::NONE,
        };
        let by_instrs = self.instrs().map(|instr| instr.code.writes().registers);
        by_instrs.chain(self.blocks.values().map(by_exit)).fold(RegSet::NONE, |all, set| all | set)
    }
}
