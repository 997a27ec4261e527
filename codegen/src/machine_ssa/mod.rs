//! Machine code before register allocation: SSA over single bytes.
//!
//! An instruction is an operation, not yet an encoding: `Alu(Sub)` of a constant becomes `subi`, `dec` or `ldi` and
//! `sub` once its register is known. Flags are local to a block, and a reader takes them from the nearest writer.

mod assembly;
pub(crate) mod carries;
pub(crate) mod constants;
pub(crate) mod dead;
mod instr;
pub(crate) mod io_bits;
mod print;
pub(crate) mod results;

use smallvec::SmallVec;

pub(crate) use assembly::{Assembly, Operand, Piece};
pub(crate) use instr::{Action, Addressing, Callee, Fixed, Instr, Memory, Op, Place, Step, Test};

use crate::cfg::Cfg;
use crate::entity::{Entity, Table, entity};
use crate::ir::{Slot, Symbol, Value};

entity!(
    /// A byte that is assigned once.
    VReg, "v"
);
entity!(Block, "bb");

/// The bytes of each value of the IR, the least significant first.
pub(crate) type ValueBytes = Table<Value, SmallVec<[Byte; 4]>>;

/// An operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Byte {
    Reg(VReg),
    Imm(Imm),
    /// The low (0) or high (1) byte of the latest multiplication, still in r0 or r1.
    Product(u8),
    /// Any value will do.
    Undef,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Imm {
    Value(u8),
    /// Byte number `part` of an address that the linker knows, or of its negation.
    Link {
        address: Address,
        part: u8,
        negated: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address {
    pub(crate) base: Base,
    pub(crate) offset: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Base {
    /// Address zero.
    None,
    Symbol(Symbol),
    /// A slot of a frame that has a fixed place in RAM.
    Slot(Slot),
    /// The table of jumps that ends a block.
    Table(Block),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Function {
    /// The first is the entry.
    pub(crate) blocks: Table<Block, BlockData>,
    /// For each byte, the other half of the 16-bit word that it belongs to, if any: `movw` copies both at once.
    pub(crate) siblings: Table<VReg, Option<VReg>>,
    /// The size of each stack slot.
    pub(crate) slots: Table<Slot, u32>,
    /// The stack pointer moves by amounts that are not known here.
    pub(crate) dynamic_stack: bool,
    /// It calls `setjmp` or the like, so a spilled value may be read again after its last use.
    pub(crate) reentered: bool,
    /// For debug information, the bytes of each value of the IR; empty if no variable is followed.
    pub(crate) values: ValueBytes,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BlockData {
    /// The name of the IR block that it came from.
    pub(crate) origin: String,
    pub(crate) label: Option<Symbol>,
    /// Executions in a run of the program.
    pub(crate) frequency: f32,
    /// Assigned by each edge that leads here.
    pub(crate) params: Vec<VReg>,
    /// With several edges, the last instruction chooses among them. With none, control never leaves the end.
    pub(crate) instrs: Vec<Instr>,
    /// Each target once.
    pub(crate) edges: Vec<Edge>,
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub(crate) target: Block,
    pub(crate) frequency: f32,
    /// One for each of the target's parameters.
    pub(crate) args: Vec<Byte>,
}

impl Byte {
    pub(crate) const ZERO: Self = Self::value(0);
    pub(crate) const ONES: Self = Self::value(0xff);

    pub(crate) const fn value(value: u8) -> Self {
        Self::Imm(Imm::Value(value))
    }

    pub(crate) fn as_value(self) -> Option<u8> {
        match self {
            Self::Imm(Imm::Value(value)) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn as_reg(self) -> Option<VReg> {
        match self {
            Self::Reg(reg) => Some(reg),
            _ => None,
        }
    }

    pub(crate) fn is_imm(self) -> bool {
        matches!(self, Self::Imm(_))
    }

    /// Settles an arbitrary value as zero.
    pub(crate) fn defined(self) -> Self {
        if self == Self::Undef { Self::ZERO } else { self }
    }
}

impl Address {
    pub(crate) fn plus(self, offset: i32) -> Self {
        Self { base: self.base, offset: self.offset.wrapping_add(offset) }
    }

    pub(crate) fn byte(self, part: u8, negated: bool) -> Byte {
        Byte::Imm(self.imm(part, negated))
    }

    pub(crate) fn imm(self, part: u8, negated: bool) -> Imm {
        match self.base {
            Base::None if negated => Imm::Value((self.offset.wrapping_neg() >> (8 * part)) as u8),
            Base::None => Imm::Value((self.offset >> (8 * part)) as u8),
            _ => Imm::Link { address: self, part, negated },
        }
    }
}

impl Function {
    pub(crate) fn entry(&self) -> Block {
        Block::new(0)
    }

    pub(crate) fn new_reg(&mut self) -> VReg {
        self.siblings.push(None)
    }

    pub(crate) fn reg_count(&self) -> usize {
        self.siblings.len()
    }

    pub(crate) fn cfg(&self) -> Cfg<Block> {
        Cfg::new(self.blocks.len(), |block| self.blocks[block].edges.iter().map(|edge| edge.target))
    }

    /// Empties the blocks that control cannot reach.
    pub(crate) fn clear_unreachable(&mut self) {
        let cfg = self.cfg();
        for block in self.blocks.keys().filter(|&block| !cfg.is_reachable(block)) {
            self.blocks[block] = BlockData::default();
        }
    }

    pub(crate) fn instrs(&self) -> impl Iterator<Item = &Instr> {
        self.blocks.values().flat_map(|block| &block.instrs)
    }

    /// The registers in which avr-gcc's convention passes those bytes of the parameters that are read.
    pub(crate) fn parameter_registers(&self) -> &[u8] {
        let found = self.blocks[self.entry()].instrs.iter().find_map(|instr| match &instr.op {
            Op::Fixed(fixed) if fixed.action == Action::Enter => Some(&fixed.outputs[..]),
            _ => None,
        });
        found.unwrap_or_default()
    }

    /// The value of each byte that an [`Op::Const`] defines.
    pub(crate) fn constants(&self) -> Table<VReg, Option<Imm>> {
        let mut constants = Table::filled(self.reg_count(), None);
        for instr in self.instrs() {
            if let Op::Const(imm) = instr.op {
                constants[instr.defs[0]] = Some(imm);
            }
        }
        constants
    }
}

impl Edge {
    pub(crate) fn used(&self) -> impl Iterator<Item = VReg> {
        self.args.iter().filter_map(|arg| arg.as_reg())
    }
}
