//! Blocks, their parameters, and the edges between them.

use avrtakt_hw_models::Opcode;
use rustc_hash::FxHashMap;

use super::compare::Decision;
use super::memory::Cursor;
use super::window::Window;
use super::{Bytes, Selector, machine_block};
use crate::Error;
use crate::analysis::Frequencies;
use crate::ir::{self, Access, Space, Terminator, Value};
use crate::machine_ssa::{Action, Address, Base, BlockData, Byte, Edge, Op};
use crate::target::tables_hold_addresses;

impl Selector<'_> {
    /// Makes a machine block for each block, with a parameter for each byte of a phi that has to be computed.
    pub(super) fn declare_blocks(&mut self, frequencies: &Frequencies) {
        self.out.dynamic_stack = self.function.has(|op| matches!(op, ir::Op::Allocate | ir::Op::StackRestore));
        for (block, data) in self.function.blocks.iter() {
            let mut params = Vec::new();
            for phi in self.function.phis(block) {
                let bytes: Bytes = (0..self.size(phi))
                    .map(|index| self.settled(phi, index).unwrap_or_else(|| Byte::Reg(self.new_reg())))
                    .collect();
                params.extend(bytes.iter().filter_map(|byte| byte.as_reg()));
                self.define(phi, bytes);
            }
            let frequency = frequencies.block(block) * self.context.calls;
            let (origin, label) = (data.name.clone(), data.label);
            self.out.blocks.push(BlockData { origin, label, frequency, params, ..BlockData::default() });
        }
    }

    /// Whether a value is a condition that only this block's branch tests, straight from the flags.
    pub(super) fn is_left_to_terminator(&self, value: Value) -> bool {
        matches!(self.function.blocks[self.block].terminator, Terminator::Branch(condition, ..) if condition == value)
            && self.use_counts[value] == 1
            && matches!(self.function.insts[value].op, ir::Op::Compare(_) | ir::Op::Extract(_))
    }

    pub(super) fn terminate(&mut self, frequencies: &Frequencies) -> Result<(), Error> {
        let data = &self.function.blocks[self.block];
        let mut edges: Vec<Edge> = Vec::new();
        let mut edge_to: FxHashMap<ir::Block, usize> = FxHashMap::default();
        let mut entries = Vec::new();
        for (index, target) in data.terminator.successors().into_iter().enumerate() {
            let edge = *edge_to.entry(target).or_insert_with(|| {
                edges.push(Edge { target: machine_block(target), frequency: 0.0, args: self.arguments_for(target) });
                edges.len() - 1
            });
            edges[edge].frequency += frequencies.edge(self.block, index) * self.context.calls;
            entries.push(edge);
        }
        match data.terminator {
            Terminator::Return(_)
                if data.insts.last().is_some_and(|&last| self.is_tail_call(last) && self.ends_in_jump()) => {}
            Terminator::Return(result) => self.select_return(result),
            Terminator::Branch(condition, ..) if edges.len() == 2 => match self.decide(condition) {
                Decision::Known(holds) => _ = edges.remove(usize::from(holds)),
                Decision::Test(test, operand) => _ = self.emit(Op::Branch(test), 0, operand.as_slice()),
            },
            Terminator::Table(index, _) if edges.len() > 1 => {
                let address = self.table_entry(index);
                self.emit(Op::JumpIndirect(Some(entries)), 0, &address);
            }
            Terminator::Indirect(address, _) => {
                let address = self.read_range(address, 0, 2);
                self.emit(Op::JumpIndirect(None), 0, &address);
                edges.iter_mut().try_for_each(|edge| self.take_label(edge))?;
            }
            Terminator::Switch { .. } => return Err(self.error("no instruction can be selected for a switch")),
            _ => {}
        }
        self.out.blocks[machine_block(self.block)].edges = edges;
        Ok(())
    }

    fn ends_in_jump(&self) -> bool {
        let last = self.code.last().map(|instr| &instr.op);
        matches!(last, Some(Op::Fixed(fixed)) if matches!(fixed.action, Action::TailCall(_)))
    }

    fn arguments_for(&mut self, target: ir::Block) -> Vec<Byte> {
        let mut args = Vec::new();
        for phi in self.function.phis(target) {
            let incoming = self.function.incoming(phi, self.block).expect("a phi has a value for each predecessor");
            let bytes = self.read(incoming);
            args.extend(
                bytes.iter().zip(&self.bytes[phi]).filter(|(_, param)| param.as_reg().is_some()).map(|(&arg, _)| arg),
            );
        }
        args
    }

    /// The code address that a jump through this block's table goes to.
    fn table_entry(&mut self, index: Value) -> Bytes {
        let mut index = self.read(index);
        index.resize(2, Byte::ZERO);
        let holds_addresses = tables_hold_addresses(&self.prices.target.device);
        if holds_addresses {
            index = self.shift(&Window::of(&index), -1).bytes();
        }
        let table = Address { base: Base::Table(machine_block(self.block)), offset: 0 };
        let low = self.alu(Opcode::Sub, &[index[0], table.byte(0, true)]);
        let entry: Bytes = [low, self.alu(Opcode::Sbc, &[index[1], table.byte(1, true)])][..].into();
        let in_flash = Access { space: Space::Flash(0), volatile: false };
        if holds_addresses { self.load(Cursor::Pointer(entry, 0), in_flash, 2) } else { entry }
    }

    /// Moves a computed jump's label onto a block of its own, so that the edge can carry copies.
    fn take_label(&mut self, edge: &mut Edge) -> Result<(), Error> {
        let target = &mut self.out.blocks[edge.target];
        let (origin, label) = (target.origin.clone(), target.label.take());
        if label.is_none() {
            return Err(self.error("two `indirectbr` instructions with a target in common are not supported"));
        }
        let onward = Edge { target: edge.target, frequency: edge.frequency, args: std::mem::take(&mut edge.args) };
        let landing =
            BlockData { origin, label, frequency: edge.frequency, edges: vec![onward], ..BlockData::default() };
        edge.target = self.out.blocks.push(landing);
        Ok(())
    }
}
