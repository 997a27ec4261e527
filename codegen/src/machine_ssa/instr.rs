//! The operations of machine code before allocation, and what each asks of its operands.

use avrtakt_hw_models::{Flags, Instruction, Opcode, RegSet};
use smallvec::SmallVec;

use super::{Address, Assembly, Byte, Imm, VReg};
use crate::abi::{holds, set_of};
use crate::ir::{Location, Slot, Space, Symbol};

#[derive(Clone, Debug)]
pub(crate) struct Instr {
    pub(crate) op: Op,
    pub(crate) defs: SmallVec<[VReg; 4]>,
    pub(crate) uses: SmallVec<[Byte; 2]>,
    pub(crate) location: Location,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Op {
    /// Never runs where it stands: the allocator loads the value wherever it is needed.
    Const(Imm),
    /// Copies one or both bytes of the product.
    TakeProduct,
    /// An arithmetic or logic opcode in its register form. The result takes the first operand's register.
    Alu(Opcode),
    /// `cp` or `cpc`.
    Compare(Opcode),
    /// `mul`, `muls` or `mulsu`.
    Multiply(Opcode),
    /// All ones if carry is set, else zero.
    CarryMask,
    SetCarry,
    /// Copies a bit of the operand to T.
    StoreBit(u8),
    /// Copies T into a bit of the operand, whose register the result takes.
    LoadBit(u8),
    /// Uses the pointer, if any. Defines the bytes, and then the pointer again if it steps.
    Load(Memory),
    /// Uses the pointer, if any, and then the bytes. Defines the pointer again if it steps.
    Store(Memory),
    /// `sbi` or `cbi`.
    WriteIoBit {
        address: u8,
        bit: u8,
        set: bool,
    },
    /// Copies one or both bytes of a pair that holds a global variable, from this register on.
    ReadGlobal(u8),
    WriteGlobal(u8),
    /// Defines both bytes of an address in the stack frame.
    FrameAddress(Place, i32),
    Push,
    Fixed(Box<Fixed>),
    Assembly(Box<Assembly>),
    /// Takes the first edge if the test holds, else the second.
    Branch(Test),
    /// Goes to the code address in its two operands. For a table of jumps, the edge that each entry stands for.
    JumpIndirect(Option<Vec<usize>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Memory {
    pub(crate) addressing: Addressing,
    pub(crate) space: Space,
    pub(crate) volatile: bool,
}

/// Only a pointer moves more than one byte at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Addressing {
    Absolute(Address),
    Frame(Place, i32),
    Pointer(Step),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The pointer stays, and the bytes start at this displacement.
    None(u8),
    After,
    Before,
}

/// A part of the stack frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Slot(Slot),
    /// The bytes that the allocator spills to.
    Spills,
    /// The arguments that the caller stacked.
    Arguments,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    /// One flag.
    Flag {
        flag: Flags,
        set: bool,
    },
    /// A bit of the operand.
    Bit {
        bit: u8,
        set: bool,
    },
    IoBit {
        address: u8,
        bit: u8,
        set: bool,
    },
}

/// Something whose operands travel in registers that are settled beforehand.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fixed {
    pub(crate) action: Action,
    /// One for each use.
    pub(crate) inputs: Vec<u8>,
    /// One for each definition.
    pub(crate) outputs: Vec<u8>,
    /// What else it overwrites. An input that is not among these stays in its register.
    pub(crate) clobbers: RegSet,
    /// Whether it must run even if nothing uses its outputs.
    pub(crate) has_effects: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    /// Defines the parameters.
    Enter,
    Return,
    Call(Callee),
    TailCall(Callee),
    /// Instructions that stay together and unchanged.
    Sequence(Vec<Instruction>),
    /// Its uses stay where they are until here, be that in a register or spilled. Without any, it is a `nop`.
    Keep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Callee {
    Direct(Symbol),
    /// The address in Z.
    Indirect,
}

impl Fixed {
    pub(crate) fn written(&self) -> RegSet {
        self.clobbers | set_of(self.outputs.iter().copied())
    }

    /// The registers that no value survives in, but for those in which it reads one that `stays`, and leaves it be.
    pub(crate) fn taken(&self, uses: &[Byte], stays: impl Fn(VReg) -> bool) -> RegSet {
        let keeps = |at: usize| {
            let is_again = |earlier: usize| uses[earlier] == uses[at] && !holds(self.written(), self.inputs[earlier]);
            uses[at].as_reg().is_some_and(&stays) && !(0..at).any(is_again)
        };
        self.written() | set_of((0..self.inputs.len()).filter(|&at| !keeps(at)).map(|at| self.inputs[at]))
    }
}

impl Op {
    /// The opcode whose effect on the flags it has.
    fn model(&self) -> Option<Opcode> {
        match *self {
            Op::Alu(opcode) | Op::Compare(opcode) | Op::Multiply(opcode) => Some(opcode),
            Op::CarryMask => Some(Opcode::Sbc),
            Op::StoreBit(_) => Some(Opcode::Bst),
            Op::LoadBit(_) => Some(Opcode::Bld),
            _ => None,
        }
    }

    /// The flags that are live before it, given those that are live after.
    pub(crate) fn flags_before(&self, after: Flags) -> Flags {
        let read = match self {
            Op::Branch(Test::Flag { flag, .. }) => *flag,
            // `sbc` and `cpc` only pass Z on.
            _ => self.model().map_or(Flags::NONE, Opcode::flags_read) & (after | !Flags::Z),
        };
        read | (after & !self.flags_written())
    }

    /// The flags that it sets to something that may be read later.
    pub(crate) fn flags_written(&self) -> Flags {
        if *self == Op::SetCarry { Flags::C } else { self.model().map_or(Flags::NONE, Opcode::flags_written) }
    }

    /// Whether some encoding of it changes flags.
    pub(crate) fn disturbs_flags(&self) -> bool {
        let walks = matches!(self.memory(), Some(Memory { addressing: Addressing::Pointer(_), .. }));
        walks
            || matches!(self, Op::FrameAddress(..) | Op::Fixed(_) | Op::Assembly(_))
            || !self.flags_written().is_empty()
    }

    pub(crate) fn memory(&self) -> Option<Memory> {
        match self {
            Op::Load(memory) | Op::Store(memory) => Some(*memory),
            _ => None,
        }
    }

    pub(crate) fn has_effects(&self) -> bool {
        match self {
            Op::Load(memory) => memory.volatile,
            Op::Fixed(fixed) => fixed.has_effects,
            Op::Assembly(assembly) => assembly.has_effects,
            Op::Store(_) | Op::WriteIoBit { .. } | Op::Push | Op::Branch(_) | Op::JumpIndirect(_) => true,
            Op::WriteGlobal(_) => true,
            _ => false,
        }
    }

    /// Whether the hardware, or whoever wrote it, may depend on when it runs.
    pub(crate) fn is_observable(&self) -> bool {
        match self {
            Op::Load(memory) | Op::Store(memory) => memory.volatile,
            Op::Fixed(fixed) => matches!(fixed.action, Action::Sequence(_)),
            Op::ReadGlobal(_) | Op::WriteGlobal(_) => true,
            _ => matches!(self, Op::WriteIoBit { .. } | Op::Branch(Test::IoBit { .. }) | Op::Assembly(_)),
        }
    }

    pub(crate) fn commutes(&self) -> bool {
        matches!(self, Op::Alu(Opcode::Add | Opcode::Adc | Opcode::And | Opcode::Or | Opcode::Eor))
    }

    /// The opcode that takes the second operand as an immediate, if there is one.
    pub(crate) fn immediate_form(&self) -> Option<Opcode> {
        match self {
            Op::Alu(Opcode::Sub) => Some(Opcode::Subi),
            Op::Alu(Opcode::Sbc) => Some(Opcode::Sbci),
            Op::Alu(Opcode::And) => Some(Opcode::Andi),
            Op::Alu(Opcode::Or) => Some(Opcode::Ori),
            Op::Compare(Opcode::Cp) => Some(Opcode::Cpi),
            _ => None,
        }
    }
}

impl Instr {
    pub(crate) fn used(&self) -> impl Iterator<Item = VReg> + Clone {
        self.uses.iter().filter_map(|byte| byte.as_reg())
    }

    /// How its pointer, the first two uses, steps; `None` if it has no pointer.
    pub(crate) fn pointer(&self) -> Option<Step> {
        match self.op.memory() {
            Some(Memory { addressing: Addressing::Pointer(step), .. }) => Some(step),
            _ => matches!(self.op, Op::JumpIndirect(_)).then_some(Step::None(0)),
        }
    }

    /// Whether it has a pointer that can only be Z: one into flash, or the target of a jump.
    pub(crate) fn needs_z(&self) -> bool {
        self.pointer().is_some() && self.op.memory().is_none_or(|memory| memory.space != Space::Data)
    }

    /// The index of the use whose register a definition takes.
    pub(crate) fn tied_use(&self, def: usize) -> Option<usize> {
        match self.op {
            Op::Alu(_) | Op::LoadBit(_) => Some(0),
            Op::Assembly(ref assembly) => {
                let operand = assembly.operands.iter().find(|operand| operand.defs().contains(&def))?;
                Some(operand.first_use? + def - operand.defs().start)
            }
            _ if matches!(self.pointer(), Some(Step::After | Step::Before)) => (def + 2).checked_sub(self.defs.len()),
            _ => None,
        }
    }

    /// Whether the result may take the second operand's register instead.
    pub(crate) fn may_swap(&self) -> bool {
        self.op.commutes() && self.uses[0].as_reg().is_some()
    }

    /// The number of bytes that a load or store moves.
    pub(crate) fn access_size(&self) -> usize {
        match (&self.op, self.pointer()) {
            (Op::Load(_), Some(Step::After | Step::Before)) => self.defs.len() - 2,
            (Op::Load(_), _) => self.defs.len(),
            (_, Some(_)) => self.uses.len() - 2,
            (_, None) => self.uses.len(),
        }
    }

    /// Whether a constant at this use must be in a register of its own while the instruction runs. It need not where
    /// an encoding takes it, where the zero register serves, or where it is loaded straight into a settled register.
    pub(crate) fn needs_constant_register(&self, index: usize) -> bool {
        let byte = self.uses[index];
        let in_pointer = index < 2 && self.pointer().is_some();
        match self.op {
            _ if !byte.is_imm() || in_pointer => false,
            Op::Fixed(_) | Op::Assembly(_) => false,
            Op::Alu(_) | Op::LoadBit(_) if index == 0 => false,
            Op::Alu(_) if self.uses[0] == byte => false,
            Op::Multiply(_) => true,
            Op::Compare(_) if self.uses[0] == Byte::ZERO => byte != Byte::ZERO,
            _ => byte != Byte::ZERO && !(index == 1 && self.op.immediate_form().is_some()),
        }
    }
}
