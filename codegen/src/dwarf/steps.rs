//! A finished function as a debugger goes through it, and the labels by which DWARF names places in it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::allocated::{Code, MachineBasicBlock, MachineFunction};
use crate::entity::{Entity, Set};
use crate::frame::Frame;
use crate::ir::Symbol;
use crate::machine_ssa::{Block, ValueBytes};
use crate::syntax::operations;
use crate::verify::Contract;

/// A function, or a routine that outlining has made.
pub(crate) struct Subject<'a> {
    pub(crate) symbol: Symbol,
    pub(crate) code: &'a MachineFunction,
    pub(crate) order: &'a [Block],
    /// The blocks whose exit takes an instruction.
    pub(crate) exits_with_code: Set<Block>,
    /// `None` for a routine.
    pub(crate) origin: Option<Origin<'a>>,
}

/// The bodies of the routines that outlining has made.
pub(super) type Routines<'a> = FxHashMap<Symbol, &'a MachineBasicBlock>;

/// What compiling a function has settled.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub(crate) frame: &'a Frame,
    pub(crate) contract: Contract,
    pub(crate) values: &'a ValueBytes,
    /// Whether its parameters and its result are where avr-gcc has them.
    pub(crate) is_conventional: bool,
}

impl Subject<'_> {
    /// Whether the instruction at an index, or else the exit, takes any room.
    pub(super) fn has_code(&self, block: Block, index: usize) -> bool {
        match self.code.blocks[block].instrs.get(index).map(|instr| &instr.code) {
            Some(Code::Assembly { text, .. }) => operations(text, false).any(|it| !it.starts_with('.')),
            Some(Code::Sequence(code)) => !code.is_empty(),
            Some(_) => true,
            None => self.exits_with_code.contains(block),
        }
    }
}

/// The start of a step: one of [`Code::steps`], or a block's exit. They are numbered in the order of the text, and one
/// more stands for the function's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) step: usize,
    /// One byte on. A caller's variables are looked up within its call, and so a register that the callee overwrites
    /// holds its value only until here.
    pub(super) is_within: bool,
}

impl From<usize> for Position {
    fn from(step: usize) -> Self {
        Self { step, is_within: false }
    }
}

/// Adds a stretch that starts no earlier than the last one ends.
pub(super) fn extend(ranges: &mut Vec<Range<usize>>, more: Range<usize>) {
    match ranges.last_mut() {
        Some(last) if last.end == more.start => last.end = more.end,
        _ => ranges.push(more),
    }
}

/// Names positions, and remembers which steps then need a label.
pub(super) struct Labels {
    function: usize,
    is_named: Vec<bool>,
}

impl Labels {
    pub(super) fn new(function: Symbol, steps: usize) -> Self {
        Self { function: function.index(), is_named: vec![false; steps + 1] }
    }

    pub(super) fn of(&mut self, position: impl Into<Position>) -> String {
        let Position { step, is_within } = position.into();
        self.is_named[step] = true;
        format!(".L{}_s{step}{}", self.function, if is_within { "+1" } else { "" })
    }

    /// Puts each label ahead of the other notes for its step.
    pub(super) fn define(self, notes: &mut [String]) {
        for (step, note) in notes.iter_mut().enumerate().filter(|(step, _)| self.is_named[*step]) {
            note.insert_str(0, &format!(".L{}_s{step}:\n", self.function));
        }
    }
}
