//! Parameters, calls and returns.

use avrtakt_hw_models::{Instruction, RegSet};

use super::memory::Cursor;
use super::{Bytes, Selector};
use crate::abi::{Convention, Passed, Z, result_register, set_of};
use crate::ir::{self, Access, Effects, Terminator, Value};
use crate::machine_ssa::{Action, Address, Base, Byte, Callee, Fixed, Op, Place};
use crate::sequences::{add_to_pair, read_stack_pointer, release_stack, write_stack_pointer};

/// A byte in a settled register.
pub(super) type Input = (u8, Byte);

pub(super) fn inputs_from(first: u8, bytes: &[Byte]) -> impl Iterator<Item = Input> {
    (first..).zip(bytes.iter().copied())
}

fn registers_of(inputs: &[Input]) -> RegSet {
    set_of(inputs.iter().map(|input| input.0))
}

impl Selector<'_> {
    pub(super) fn fixed(
        &mut self,
        action: Action,
        inputs: &[Input],
        outputs: &[u8],
        clobbers: RegSet,
        has_effects: bool,
    ) -> Bytes {
        let (registers, uses): (Vec<u8>, Bytes) = inputs.iter().copied().filter(|input| input.1 != Byte::Undef).unzip();
        let fixed = Fixed { action, inputs: registers, outputs: outputs.to_vec(), clobbers, has_effects };
        self.emit(Op::Fixed(Box::new(fixed)), outputs.len(), &uses)
    }

    pub(super) fn sequence(&mut self, code: Vec<Instruction>, inputs: &[Input], outputs: &[u8]) -> Bytes {
        let written = code.iter().fold(registers_of(inputs), |set, instruction| set | instruction.writes());
        self.fixed(Action::Sequence(code), inputs, outputs, written, true)
    }

    /// The sizes of what the caller passes, a hidden pointer for the result first, and where each travels.
    pub(super) fn incoming(&self) -> (Vec<usize>, Vec<Passed>, u32) {
        let hidden =
            self.context.abi.hidden_argument(self.function.result.div_ceil(8) as usize, self.context.chooses_result);
        let sizes: Vec<usize> =
            hidden.into_iter().chain(self.function.params.iter().map(|width| width.div_ceil(8) as usize)).collect();
        let (places, stacked) = self.context.abi.arguments(sizes.iter().copied(), self.function.attributes.variadic);
        (sizes, places, stacked)
    }

    pub(super) fn enter(&mut self) {
        let (sizes, places, _) = self.incoming();
        let in_registers = sizes.iter().zip(&places).flat_map(|(&size, place)| match *place {
            Passed::Register(first) => first..first + size as u8,
            Passed::Stack(_) => 0..0,
        });
        let mut arrived =
            self.fixed(Action::Enter, &[], &in_registers.collect::<Vec<_>>(), RegSet::NONE, true).into_iter();
        let mut params: Vec<Bytes> = Vec::new();
        for (&size, place) in sizes.iter().zip(places) {
            params.push(match place {
                Passed::Register(_) => arrived.by_ref().take(size).collect(),
                Passed::Stack(offset) => {
                    self.load(Cursor::Frame(Place::Arguments, offset as i32), Access::default(), size)
                }
            });
        }
        if params.len() > self.function.params.len() {
            self.result_pointer = params.remove(0);
        }
        for (value, inst) in self.function.insts.iter() {
            if let ir::Op::Param(index) = inst.op
                && self.use_counts[value] > 0
            {
                self.homes[value] = Some(self.block);
                self.define(value, params[index as usize].clone());
            }
        }
    }

    pub(super) fn select_return(&mut self, result: Option<Value>) {
        let mut bytes = result.map(|value| self.read(value)).unwrap_or_default();
        if !bytes.is_empty() && !self.result_pointer.is_empty() {
            self.store(Cursor::Pointer(self.result_pointer.clone(), 0), Access::default(), &bytes);
            bytes = self.result_pointer.clone();
        }
        let inputs: Vec<Input> = inputs_from(result_register(bytes.len()), &bytes).collect();
        self.fixed(Action::Return, &inputs, &[], registers_of(&inputs), true);
    }

    /// Whether a call is the last thing that its function does, and can be a jump.
    pub(super) fn is_tail_call(&self, value: Value) -> bool {
        let (inst, block) = (&self.function.insts[value], &self.function.blocks[self.block]);
        let (ir::Op::Call(call), Terminator::Return(result)) = (&inst.op, &block.terminator) else { return false };
        let (abi, attributes) = (&self.context.abi, &self.function.attributes);
        let is_last = block.insts.last() == Some(&value) && result.is_none_or(|result| result == value);
        let is_ruled_out = attributes.handler || attributes.naked || attributes.is_for_debugging || call.returns_twice;
        let (preserved, convention) = (self.context.preserved, self.convention_of(inst.args[0]));
        let sizes = || inst.args[1..].iter().map(|&arg| self.size(arg));
        let is_free = |(place, size): (Passed, usize)| {
            let Passed::Register(first) = place else { return false };
            !preserved.intersects(set_of((first..).take(size).filter_map(|usual| convention.place(usual))))
        };
        is_last
            && (call.tail || self.function.slots.len() == 0 && !self.out.dynamic_stack && !attributes.variadic)
            && !is_ruled_out
            && self.prices.level != crate::Level::Plain
            && abi.hidden_argument(self.size(value), false).is_none()
            && (result.is_none() || convention.results.is_none() && !self.context.chooses_result)
            && abi.arguments(sizes(), call.variadic).0.into_iter().zip(sizes()).all(is_free)
            && !convention.clobbers.intersects(preserved)
    }

    fn convention_of(&self, callee: Value) -> Convention {
        match self.function.insts[callee].op {
            ir::Op::Address(symbol, 0) if let Some(&known) = self.context.conventions.get(&symbol) => known,
            _ => Convention::usual(self.context.abi.call_clobbered()),
        }
    }

    pub(super) fn select_call(&mut self, value: Value, call: ir::Call) -> Bytes {
        let (abi, args) = (self.context.abi, &self.function.insts[value].args);
        let (size, convention) = (self.size(value), self.convention_of(args[0]));
        let returned_in =
            abi.hidden_argument(size, convention.results.is_some()).map(|_| self.out.slots.push(size as u32));
        let in_frame = |s: &Self, slot| match s.context.fixed_frame {
            true => Cursor::Absolute(Address { base: Base::Slot(slot), offset: 0 }),
            false => Cursor::Frame(Place::Slot(slot), 0),
        };
        let mut arguments: Vec<Bytes> = Vec::new();
        if let Some(slot) = returned_in {
            arguments.push(match in_frame(self, slot) {
                Cursor::Absolute(address) => [0, 1].map(|part| address.byte(part, false))[..].into(),
                _ => self.frame_address(Place::Slot(slot), 0),
            });
        }
        arguments.extend(args[1..].iter().map(|&arg| self.read(arg)));

        let (places, stacked) = abi.arguments(arguments.iter().map(|bytes| bytes.len()), call.variadic);
        let mut inputs = Vec::new();
        let placed = |(usual, byte): Input| Some((convention.place(usual)?, byte));
        for (bytes, place) in arguments.iter().zip(places).rev() {
            match place {
                Passed::Register(first) => inputs.extend(inputs_from(first, bytes).filter_map(placed)),
                Passed::Stack(_) => bytes.iter().rev().for_each(|&byte| _ = self.emit(Op::Push, 0, &[byte])),
            }
        }
        let callee = match self.function.insts[args[0]].op {
            ir::Op::Address(symbol, 0) if self.context.module.symbols[symbol].is_code => Callee::Direct(symbol),
            _ => {
                inputs.extend(inputs_from(Z, &self.read_range(args[0], 0, 2)));
                Callee::Indirect
            }
        };
        let mut clobbers = convention.clobbers;
        if convention.arrivals.is_none() {
            clobbers |= registers_of(&inputs);
        }
        if self.is_tail_call(value) {
            return self.fixed(Action::TailCall(callee), &inputs, &[], clobbers, true);
        }
        if call.returns_twice {
            self.out.reentered = true;
            clobbers |= abi.allocatable & !RegSet::pair(crate::abi::Y);
        }
        let count = if returned_in.is_some() { 0 } else { size };
        let places = (result_register(count)..).take(count).map(|usual| convention.result_place(usual));
        let outputs: Vec<u8> = places.clone().flatten().collect();
        let has_effects = call.effects == Effects::Any || stacked > 0 || returned_in.is_some();
        let mut result = self.fixed(Action::Call(callee), &inputs, &outputs, clobbers, has_effects).into_iter();
        if stacked > 0 {
            self.drop_arguments(stacked as i32);
        }
        match returned_in {
            Some(slot) => self.load(in_frame(self, slot), Access::default(), size),
            None => places.map(|place| place.and_then(|_| result.next()).unwrap_or(Byte::ZERO)).collect(),
        }
    }

    fn drop_arguments(&mut self, bytes: i32) {
        let (device, abi) = (&self.prices.target.device, &self.context.abi);
        let through_pointer = [
            read_stack_pointer(device, Z),
            add_to_pair(self.prices, self.weight, Z, bytes),
            write_stack_pointer(device, abi, Z),
        ];
        let code = release_stack(self.prices, self.weight, abi, bytes, through_pointer.concat(), Vec::new());
        self.sequence(code, &[], &[]);
    }
}
