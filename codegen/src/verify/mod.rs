//! Checks allocated code after each pass, in builds with debug assertions.
//!
//! The allocator's own checker proves that values arrive where they are read. Nothing proves that of later passes, but
//! most of their mistakes break one of the rules below. This file has those that one instruction shows, and [`paths`]
//! follows the registers, the flags and the stack for the rest.

mod paths;
#[cfg(test)]
mod tests;

use avrtakt_hw_models::{Opcode, RegSet};
use rustc_hash::FxHashMap;

use crate::Target;
use crate::abi::{Abi, Convention};
use crate::allocated::{Adjacency, Code, Exit, MachineBasicBlock, MachineFunction, goes_on};
use crate::entity::Set;
use crate::ir::Symbol;
use crate::machine_ssa::Block;

type Rule = &'static str;

const EXITS: Rule = "only a block's exit may change the flow of control, and only to a block or label that exists";
const ORDER: Rule = "the order must start with the entry, and hold each reachable block once";
const LEGAL: Rule = "an instruction must have operands that it takes, and registers that the target has";
const REAL: Rule = "nothing may be left that the frame should have made real";
const RESERVED: Rule = "the frame pointer and the registers of global variables must be left alone";
const ROWS: Rule = "nothing may be put into a row, nor a row be cut";
const DEFINED: Rule = "a register that is read must hold a value on every path";
const FLAGS: Rule = "a flag that is read must have been set for that purpose on every path";
const ZERO: Rule = "the zero register must hold zero wherever it is read as that, and at calls, assembly and returns";
const STACK: Rule = "the stack must be equally deep on every path to a place, and as it was found at a return";
const KEPT: Rule = "a return must leave each register, and a handler's flags, as the caller counts on finding them";

/// How far a function has come, which says what can be asked of it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Stage {
    /// A product is not cleared out of the zero register yet.
    Allocated,
    Zeroed,
    /// Every instruction is real, and the registers are saved.
    Framed,
    /// A user's pass has had it. That may have reasons to pad a row, count in a reserved register or read any value.
    Edited,
}

/// What a function may count on, and what its callers do.
#[derive(Clone, Copy)]
pub(crate) struct Contract {
    pub(crate) abi: Abi,
    pub(crate) frame_pointer: RegSet,
    /// The registers that hold arguments. `None` if selection has left bytes undefined, which any register stands for.
    pub(crate) arguments: Option<RegSet>,
    /// What a call of it overwrites, once it has a frame.
    pub(crate) clobbers: RegSet,
    pub(crate) is_naked: bool,
    pub(crate) is_handler: bool,
}

/// The rule that is broken, and the block and instruction that break it. `None` stands for the block's exit.
pub(crate) type Fault = (Rule, Block, Option<usize>);

pub(crate) struct Verifier<'a> {
    pub(crate) contract: Contract,
    pub(crate) stage: Stage,
    pub(crate) target: &'a Target,
    pub(crate) conventions: &'a FxHashMap<Symbol, Convention>,
    /// The routines that outlining has made. They follow no convention, so each is checked as part of its callers.
    pub(crate) routines: &'a FxHashMap<Symbol, &'a MachineBasicBlock>,
}

fn require(is_kept: bool, rule: Rule) -> Result<(), Rule> {
    if is_kept { Ok(()) } else { Err(rule) }
}

impl Verifier<'_> {
    /// `order` is empty while the blocks have none.
    pub(crate) fn check(&self, function: &MachineFunction, order: &[Block]) -> Result<(), Fault> {
        for (block, data) in function.blocks.iter() {
            let needs_label = matches!(data.exit, Exit::Indirect { is_table: false, .. });
            let exists = |next| function.blocks.get(next).is_some_and(|next| next.label.is_some() || !needs_label);
            require(data.exit.successors().into_iter().all(exists), EXITS).map_err(|rule| (rule, block, None))?;
        }
        let cfg = function.cfg();
        if let Some(&first) = order.first() {
            let mut placed = Set::default();
            let repeated = order.iter().copied().find(|&block| !placed.insert(block));
            let missing = cfg.order.iter().copied().find(|&block| !placed.contains(block));
            let misplaced = repeated.or(missing).or((first != function.entry()).then_some(first));
            misplaced.map_or(Ok(()), |block| Err((ORDER, block, None)))?;
        }
        paths::follow(self, function, &cfg.order)
    }

    fn check_instruction(&self, block: &MachineBasicBlock, index: usize) -> Result<(), Rule> {
        let (instr, Contract { abi, frame_pointer, .. }) = (&block.instrs[index], self.contract);
        require(instr.code.is_legal(self.target), LEGAL)?;
        match instr.code {
            Code::Real(instruction, _) => {
                let is_exit = instruction.opcode == Opcode::Cpse && index + 1 == block.instrs.len();
                require(goes_on(instruction) || is_exit, EXITS)?;
                // A global variable is written by a sequence, and the frame pointer by the frame's own code.
                let held = if self.stage < Stage::Framed { frame_pointer } else { RegSet::NONE };
                let writable = (abi.allocatable & !held) | RegSet::pair(abi.scratch);
                require(self.stage == Stage::Edited || writable.contains(instruction.writes()), RESERVED)?;
            }
            Code::FrameAccess { .. } | Code::FrameAddress { .. } => require(self.stage < Stage::Framed, REAL)?,
            _ => {}
        }
        let follows_row = block.instrs[..index].last().is_some_and(|before| before.adjacency != Adjacency::Free);
        require(self.stage == Stage::Edited || follows_row || !instr.continues_row(), ROWS)
    }
}
