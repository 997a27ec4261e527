//! Functions, their blocks and their instructions.

use smallvec::{SmallVec, smallvec};

use super::{
    Block, CONSTANT_BITS, InlinedCalls, Location, Name, Op, Point, Slot, Symbol, Tag, Term, Value, Wrap, mask,
};
use crate::cfg::Cfg;
use crate::entity::{Entity, Table};

/// Bits that are carried along for later stages, which give them their meaning. None is set at first.
pub(crate) type Switches = bitvec::BitArr!(for 256);

#[derive(Clone, Debug, Default)]
pub(crate) struct Function {
    /// The width of each parameter.
    pub(crate) params: Vec<u32>,
    /// The width of the result; 0 for none.
    pub(crate) result: u32,
    pub(crate) attributes: Attributes,
    pub(crate) switches: Switches,
    /// An arena: an instruction counts only if it floats or a block lists it.
    pub(crate) insts: Table<Value, Inst>,
    /// The first is the entry, which has no predecessor.
    pub(crate) blocks: Table<Block, BlockData>,
    /// The size of each, in bytes.
    pub(crate) slots: Table<Slot, u32>,
    pub(crate) location: Location,
    pub(crate) inlined: InlinedCalls,
    /// What its points bind variables to.
    pub(crate) terms: Table<Name, Term>,
    /// The highest id of a point so far.
    pub(crate) last_point: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Attributes {
    pub(crate) variadic: bool,
    /// An interrupt handler.
    pub(crate) handler: bool,
    /// A handler that starts by enabling interrupts.
    pub(crate) nests: bool,
    pub(crate) naked: bool,
    pub(crate) no_inline: bool,
    pub(crate) always_inline: bool,
    /// The source calls it `inline`.
    pub(crate) inline_hint: bool,
    /// What its byte address must be a multiple of; 0 or 1 if anything will do.
    pub(crate) align: u32,
    /// What its own file was to be optimised for, if that is not the program's level.
    pub(crate) level: Option<crate::Level>,
    /// `-fno-jump-tables`, or it may lie where `lpm` would not reach a table.
    pub(crate) no_jump_tables: bool,
    /// Lowering made it, to do arithmetic that is not done in line.
    pub(crate) helper: bool,
    /// It is short and often hot, so a call within it would cost much and save little.
    pub(crate) is_tight: bool,
    /// It is compiled for `-Og`.
    pub(crate) is_for_debugging: bool,
    /// A machine pass asks for it, and counts on the cycles of each way through it.
    pub(crate) has_machine_pass: bool,
    /// From a profile: the calls of it that were not inlined.
    pub(crate) measured_calls: Option<f32>,
    /// It is taken to run 4 to this power times as often as it seems to.
    pub(crate) heat: i8,
    /// Other than 0, it varies the choices that are searched for.
    pub(crate) seed: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Inst {
    pub(crate) op: Op,
    /// In bits; 0 where there is no result.
    pub(crate) width: u32,
    pub(crate) args: SmallVec<[Value; 4]>,
    pub(crate) wrap: Wrap,
    /// For a load or store, the type that it takes the memory for.
    pub(crate) tag: Option<Tag>,
    /// It is a load that gives 0 or 1.
    pub(crate) is_boolean: bool,
    pub(crate) location: Location,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BlockData {
    /// Its name in the IR text. A block split off another keeps that one's name.
    pub(crate) name: String,
    pub(crate) insts: Vec<Value>,
    pub(crate) terminator: Terminator,
    /// Where the terminator came from.
    pub(crate) location: Location,
    /// How often each successor is taken, relative to the others; empty where nothing is known.
    pub(crate) weights: Vec<f32>,
    /// The symbol for its address, if that is taken. Such a block is never merged, copied or dropped.
    pub(crate) label: Option<Symbol>,
    /// The points of the source that run whenever it does, in order.
    pub(crate) points: Vec<Point>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Terminator {
    #[default]
    Unreachable,
    Return(Option<Value>),
    Jump(Block),
    /// On a one-bit value: if true, if false.
    Branch(Value, Block, Block),
    Switch {
        value: Value,
        default: Block,
        cases: Vec<(u128, Block)>,
    },
    /// Goes to the block at an index, 8 or 16 bits wide, that is known to be in range.
    Table(Value, Vec<Block>),
    /// Goes to a code address, which is the label of one of these blocks.
    Indirect(Value, Vec<Block>),
}

impl Inst {
    pub(crate) fn new(op: Op, width: u32, args: &[Value]) -> Self {
        let (wrap, location) = Default::default();
        Self { op, width, args: args.into(), wrap, tag: None, is_boolean: false, location }
    }
}

impl Function {
    pub(crate) fn entry(&self) -> Block {
        Block::new(0)
    }

    pub(crate) fn cfg(&self) -> Cfg<Block> {
        Cfg::new(self.blocks.len(), |block| self.blocks[block].terminator.successors())
    }

    pub(crate) fn width(&self, value: Value) -> u32 {
        self.insts[value].width
    }

    /// A new constant, cut to its width. Equal constants need not be the same value.
    pub(crate) fn constant(&mut self, value: u128, width: u32) -> Value {
        debug_assert!(width <= CONSTANT_BITS);
        self.insts.push(Inst::new(Op::Const(value & mask(width)), width, &[]))
    }

    pub(crate) fn as_constant(&self, value: Value) -> Option<u128> {
        match self.insts[value].op {
            Op::Const(constant) => Some(constant),
            _ => None,
        }
    }

    /// Adds an instruction at the end of a block, or to no block if it floats.
    pub(crate) fn append(&mut self, block: Block, inst: Inst) -> Value {
        let floats = inst.op.is_floating();
        let value = self.insts.push(inst);
        if !floats {
            self.blocks[block].insts.push(value);
        }
        value
    }

    pub(crate) fn phis(&self, block: Block) -> impl Iterator<Item = Value> {
        self.blocks[block].insts.iter().copied().take_while(|&value| matches!(self.insts[value].op, Op::Phi(_)))
    }

    /// What a phi takes when control comes from `predecessor`.
    pub(crate) fn incoming(&self, phi: Value, predecessor: Block) -> Option<Value> {
        let inst = &self.insts[phi];
        let Op::Phi(blocks) = &inst.op else { return None };
        blocks.iter().position(|&block| block == predecessor).map(|index| inst.args[index])
    }
}

impl Terminator {
    /// In the order of [`BlockData::weights`]; a switch's default comes first. A block may occur more than once.
    pub(crate) fn successors(&self) -> SmallVec<[Block; 4]> {
        match self {
            Self::Unreachable | Self::Return(_) => smallvec![],
            Self::Jump(target) => smallvec![*target],
            Self::Branch(_, if_true, if_false) => smallvec![*if_true, *if_false],
            Self::Switch { default, cases, .. } => [*default].into_iter().chain(cases.iter().map(|c| c.1)).collect(),
            Self::Table(_, targets) | Self::Indirect(_, targets) => targets[..].into(),
        }
    }

    pub(crate) fn successors_mut(&mut self) -> SmallVec<[&mut Block; 4]> {
        match self {
            Self::Unreachable | Self::Return(_) => smallvec![],
            Self::Jump(target) => smallvec![target],
            Self::Branch(_, if_true, if_false) => smallvec![if_true, if_false],
            Self::Switch { default, cases, .. } => {
                [default].into_iter().chain(cases.iter_mut().map(|case| &mut case.1)).collect()
            }
            Self::Table(_, targets) | Self::Indirect(_, targets) => targets.iter_mut().collect(),
        }
    }

    /// Where it goes when its argument has this value.
    pub(crate) fn successor_for(&self, argument: u128) -> Option<Block> {
        match self {
            Self::Branch(_, if_true, if_false) => Some(if argument == 0 { *if_false } else { *if_true }),
            Self::Switch { default, cases, .. } => {
                Some(cases.iter().find(|case| case.0 == argument).map_or(*default, |case| case.1))
            }
            Self::Table(_, targets) => Some(targets[(argument as usize).min(targets.len() - 1)]),
            _ => None,
        }
    }

    pub(crate) fn argument(&self) -> Option<Value> {
        match *self {
            Self::Unreachable | Self::Jump(_) => None,
            Self::Return(value) => value,
            Self::Branch(value, ..) | Self::Switch { value, .. } | Self::Table(value, _) | Self::Indirect(value, _) => {
                Some(value)
            }
        }
    }

    pub(crate) fn argument_mut(&mut self) -> Option<&mut Value> {
        match self {
            Self::Unreachable | Self::Jump(_) => None,
            Self::Return(value) => value.as_mut(),
            Self::Branch(value, ..) | Self::Switch { value, .. } | Self::Table(value, _) | Self::Indirect(value, _) => {
                Some(value)
            }
        }
    }
}
