//! Small changes to a function, and the side tables that passes share.

use super::build::Builder;
use crate::entity::Table;
use crate::ir::{BinaryOp, Block, BlockData, Function, Inst, Op, Predicate, Terminator, Value};

/// Values that stand for others, to be substituted in one sweep.
pub(super) struct Replacements(Table<Value, Option<Value>>);

impl Replacements {
    pub(super) fn new() -> Self {
        Self(Table::default())
    }

    pub(super) fn insert(&mut self, old: Value, new: Value) {
        let new = self.resolve(new);
        while self.0.get(old).is_none() {
            self.0.push(None);
        }
        self.0[old] = (old != new).then_some(new);
    }

    pub(super) fn resolve(&mut self, value: Value) -> Value {
        let mut last = value;
        while let Some(&Some(next)) = self.0.get(last) {
            last = next;
        }
        if last != value {
            self.0[value] = Some(last);
        }
        last
    }

    pub(super) fn contains(&self, value: Value) -> bool {
        matches!(self.0.get(value), Some(Some(_)))
    }

    /// Rewrites every use, and takes the replaced instructions out of their blocks.
    pub(super) fn apply(mut self, function: &mut Function) {
        if self.0.len() == 0 {
            return;
        }
        for data in function.blocks.values_mut() {
            data.insts.retain(|&value| !self.contains(value));
            for &value in &data.insts {
                function.insts[value].args.iter_mut().for_each(|arg| *arg = self.resolve(*arg));
            }
            if let Some(arg) = data.terminator.argument_mut() {
                *arg = self.resolve(*arg);
            }
        }
    }
}

/// One place where a value is read.
#[derive(Clone, Copy)]
pub(super) struct Use {
    /// For a phi, the predecessor that the value comes from.
    pub(super) block: Block,
    /// `None` for the block's terminator.
    pub(super) user: Option<Value>,
}

impl Function {
    /// The block of each instruction.
    pub(super) fn homes(&self) -> Table<Value, Option<Block>> {
        let mut homes = Table::filled(self.insts.len(), None);
        for (block, data) in self.blocks.iter() {
            data.insts.iter().for_each(|&value| homes[value] = Some(block));
        }
        homes
    }

    pub(super) fn for_each_use(&self, mut visit: impl FnMut(Value, Use)) {
        for (block, data) in self.blocks.iter() {
            for &user in &data.insts {
                let inst = &self.insts[user];
                for (index, &arg) in inst.args.iter().enumerate() {
                    let block = if let Op::Phi(sources) = &inst.op { sources[index] } else { block };
                    visit(arg, Use { block, user: Some(user) });
                }
            }
            if let Some(arg) = data.terminator.argument() {
                visit(arg, Use { block, user: None });
            }
        }
    }

    pub(super) fn uses(&self) -> Table<Value, Vec<Use>> {
        let mut uses = Table::filled(self.insts.len(), Vec::new());
        self.for_each_use(|value, place| uses[value].push(place));
        uses
    }

    pub(super) fn use_counts(&self) -> Table<Value, u32> {
        let mut counts = Table::filled(self.insts.len(), 0);
        self.for_each_use(|value, _| counts[value] += 1);
        counts
    }

    /// Every instruction that stands in a block.
    pub(super) fn placed(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.values().flat_map(|data| &data.insts).map(|&value| &self.insts[value])
    }

    pub(super) fn is_phi(&self, value: Value) -> bool {
        matches!(self.insts[value].op, Op::Phi(_))
    }

    pub(super) fn as_binary(&self, value: Value, op: BinaryOp) -> Option<(Value, Value)> {
        let inst = &self.insts[value];
        (inst.op == Op::Binary(op)).then(|| (inst.args[0], inst.args[1]))
    }

    /// The operands of an operation whose right one is a constant.
    pub(crate) fn with_constant(&self, value: Value, op: BinaryOp) -> Option<(Value, u128)> {
        let (left, right) = self.as_binary(value, op)?;
        Some((left, self.as_constant(right)?))
    }

    pub(super) fn as_compare(&self, value: Value) -> Option<(Predicate, Value, Value)> {
        let inst = &self.insts[value];
        if let Op::Compare(predicate) = inst.op { Some((predicate, inst.args[0], inst.args[1])) } else { None }
    }

    /// Whether two values are one, or equal floating ones.
    pub(super) fn same(&self, a: Value, b: Value) -> bool {
        let (first, second) = (&self.insts[a], &self.insts[b]);
        a == b || first.op.is_floating() && first.op == second.op && first.width == second.width
    }

    pub(super) fn floating(&mut self, op: Op, width: u32) -> Value {
        self.insts.push(Inst::new(op, width, &[]))
    }

    /// An empty block that takes its name and location from another.
    pub(super) fn block_like(&mut self, model: Block) -> Block {
        let model = &self.blocks[model];
        self.blocks.push(BlockData { name: model.name.clone(), location: model.location, ..BlockData::default() })
    }

    /// Builds just before (`side` 0) or after (`side` 1) an instruction. It must add no control flow.
    pub(super) fn beside(
        &mut self,
        block: Block,
        neighbour: Value,
        side: usize,
        build: impl FnOnce(&mut Builder) -> Value,
    ) -> Value {
        let insts = &mut self.blocks[block].insts;
        let position = insts.iter().position(|&other| other == neighbour).expect("the neighbour is in the block");
        let rest = insts.split_off(position + side);
        let value = build(&mut Builder::new(self, block));
        self.blocks[block].insts.extend(rest);
        value
    }

    /// Replaces `old` at one use by a value that is built as late as possible.
    pub(super) fn replace_use(&mut self, old: Value, place: Use, build: impl FnOnce(&mut Builder) -> Value) {
        let new = match place.user.filter(|&user| !self.is_phi(user)) {
            Some(user) => self.beside(place.block, user, 0, build),
            None => build(&mut Builder::new(self, place.block)),
        };
        self.set_use(old, place, new);
    }

    pub(super) fn set_use(&mut self, old: Value, place: Use, new: Value) {
        let Some(user) = place.user else {
            return self.blocks[place.block].terminator.argument_mut().into_iter().for_each(|arg| *arg = new);
        };
        let inst = &mut self.insts[user];
        for (index, arg) in inst.args.iter_mut().enumerate().filter(|(_, arg)| **arg == old) {
            if !matches!(&inst.op, Op::Phi(sources) if sources[index] != place.block) {
                *arg = new;
            }
        }
    }

    pub(super) fn set_terminator(&mut self, block: Block, terminator: Terminator, weights: &[f32]) {
        (self.blocks[block].terminator, self.blocks[block].weights) = (terminator, weights.to_vec());
    }

    pub(super) fn distinct_successors(&self, block: Block) -> smallvec::SmallVec<[Block; 4]> {
        let mut successors = self.blocks[block].terminator.successors();
        successors.sort();
        successors.dedup();
        successors
    }

    /// Where a block goes, if it tests a constant.
    pub(super) fn certain_successor(&self, block: Block) -> Option<Block> {
        let terminator = &self.blocks[block].terminator;
        terminator.successor_for(self.as_constant(terminator.argument()?)?)
    }

    pub(super) fn add_phi(&mut self, block: Block, width: u32, incoming: &[(Block, Value)]) -> Value {
        let (sources, args): (Vec<Block>, Vec<Value>) = incoming.iter().copied().unzip();
        let phi = self.insts.push(Inst::new(Op::Phi(sources), width, &args));
        self.blocks[block].insts.insert(0, phi);
        phi
    }

    pub(super) fn add_incoming(&mut self, phi: Value, source: Block, value: Value) {
        let inst = &mut self.insts[phi];
        if let Op::Phi(sources) = &mut inst.op {
            sources.push(source);
            inst.args.push(value);
        }
    }

    /// In the phis of `block`, what came from `old` now comes from each of `new`.
    pub(super) fn replace_predecessor(&mut self, block: Block, old: Block, new: &[Block]) {
        for &phi in &self.blocks[block].insts {
            let inst = &mut self.insts[phi];
            let Op::Phi(sources) = &mut inst.op else { break };
            let Some(index) = sources.iter().position(|&source| source == old) else { continue };
            sources.swap_remove(index);
            let value = inst.args.swap_remove(index);
            sources.extend(new);
            inst.args.extend(new.iter().map(|_| value));
        }
    }

    /// Points the edges from `block` to `old` at `new`, and leaves phis alone.
    pub(super) fn redirect(&mut self, block: Block, old: Block, new: Block) {
        let targets = self.blocks[block].terminator.successors_mut();
        targets.into_iter().filter(|target| **target == old).for_each(|target| *target = new);
    }

    /// Puts an empty block on the edges from `source` to `target`.
    pub(super) fn split_edge(&mut self, source: Block, target: Block) -> Block {
        let block = self.block_like(source);
        self.blocks[block].terminator = Terminator::Jump(target);
        self.redirect(source, target, block);
        self.replace_predecessor(target, source, &[block]);
        block
    }

    /// Moves a terminator, with its weights, to another block.
    pub(super) fn move_terminator(&mut self, from: Block, to: Block) {
        let data = &mut self.blocks[from];
        let moved = (std::mem::take(&mut data.terminator), std::mem::take(&mut data.weights), data.location);
        let data = &mut self.blocks[to];
        (data.terminator, data.weights, data.location) = moved;
        for successor in self.distinct_successors(to) {
            self.replace_predecessor(successor, from, &[to]);
        }
    }

    /// After `longjmp`, values must be where the source left them, so code motion is ruled out.
    pub(super) fn returns_twice(&self) -> bool {
        self.placed().any(|inst| matches!(inst.op, Op::Call(call) if call.returns_twice))
    }
}
