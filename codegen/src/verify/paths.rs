//! Runs a function on kinds of value in place of values, joining what its paths know until nothing changes.
//!
//! Assembly and callees are taken at their word: they write what they declare, and leave the stack as they found it.

use std::collections::BTreeMap;

use avrtakt_hw_models::{Flags, Instruction, Opcode, RegSet};

use super::{Contract, DEFINED, FLAGS, Fault, KEPT, Rule, STACK, Stage, Verifier, ZERO, require};
use crate::abi::{ANY, RAMPZ, SPL, SREG, Y, holds, set_of};
use crate::allocated::liveness::State;
use crate::allocated::{Code, Exit, MachineBasicBlock, MachineFunction, MachineInstr};
use crate::entity::{Set, Table};
use crate::machine_ssa::{Block, Callee};
use crate::sequences::amount_added;

/// r18 to r25, in which a call leaves a result unless the callee has chosen otherwise. What else it overwrites is undefined.
const RESULTS: RegSet = RegSet(0xff << 18);

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Undefined,
    Computed,
    Zero,
    /// What this register held on entry, and whether that is the function's to read.
    Found(u8, bool),
    Status(Status),
    /// The low byte of the stack pointer, as it is when so many bytes are pushed.
    Depth(i32),
    /// This byte of a routine's.
    ReturnAddress(u32),
}

#[derive(Clone, Copy, PartialEq)]
struct Status {
    defined: Flags,
    is_as_found: bool,
}

#[derive(Clone, PartialEq)]
struct Machine {
    registers: [Content; 32],
    status: Status,
    /// `None` from an `alloca` on, until the stack pointer is restored from Y.
    depth: Option<i32>,
    stack: BTreeMap<i32, Content>,
}

impl Content {
    fn is_defined(self) -> bool {
        !matches!(self, Self::Undefined | Self::Found(_, false) | Self::ReturnAddress(_))
    }

    fn join(&mut self, other: Self) {
        if *self != other {
            *self = if self.is_defined() && other.is_defined() { Self::Computed } else { Self::Undefined };
        }
    }
}

impl Machine {
    fn at_entry(&Verifier { contract, stage, .. }: &Verifier<'_>) -> Self {
        let Contract { abi, arguments, is_handler, is_naked, .. } = contract;
        let given = arguments.unwrap_or(ANY) | !(abi.allocatable | RegSet::pair(abi.scratch));
        let mut registers = std::array::from_fn(|at| Content::Found(at as u8, holds(given, at as u8)));
        // An interrupt may come between a multiplication and the clearing, so a handler's prologue clears it too.
        if !is_handler || is_naked || stage < Stage::Framed {
            registers[usize::from(abi.zero)] = Content::Zero;
        }
        Self { registers, status: Status { defined: Flags::I, is_as_found: true }, depth: Some(0), stack: [].into() }
    }

    fn join(mut self, other: &Self) -> Result<Self, Rule> {
        require(self.depth.zip(other.depth).is_none_or(|(own, other)| own == other), STACK)?;
        self.depth = self.depth.and(other.depth);
        self.registers.iter_mut().zip(other.registers).for_each(|(own, other)| own.join(other));
        self.stack.iter_mut().for_each(|(at, own)| own.join(other.stack.get(at).map_or(Content::Undefined, |it| *it)));
        self.status.defined = self.status.defined & other.status.defined;
        self.status.is_as_found &= other.status.is_as_found;
        Ok(self)
    }

    fn fill(&mut self, registers: RegSet, content: Content) {
        registers.iter().for_each(|register| self.registers[usize::from(register)] = content);
    }

    /// Changes flags, of which only the `meant` ones may be read.
    fn set_flags(&mut self, written: Flags, meant: Flags) {
        self.status.defined = (self.status.defined & !written) | meant | Flags::I;
        self.status.is_as_found &= Flags::I.contains(written);
    }

    fn push(&mut self, content: Content) {
        self.stack.extend(self.depth.map(|depth| (depth, content)));
        self.depth = self.depth.map(|depth| depth + 1);
    }

    fn pop(&mut self) -> Result<Content, Rule> {
        require(self.depth != Some(0), STACK)?;
        self.depth = self.depth.map(|depth| depth - 1);
        Ok(self.depth.map_or(Content::Computed, |depth| self.stack.remove(&depth).unwrap_or(Content::Undefined)))
    }
}

/// `order` has each block before its successors, back edges aside.
pub(super) fn follow(verifier: &Verifier<'_>, function: &MachineFunction, order: &[Block]) -> Result<(), Fault> {
    let (mut at_start, found) = (Table::filled(function.blocks.len(), None), Machine::at_entry(verifier));
    at_start[function.entry()] = Some(found.clone());
    let mut stale = Set::default();
    stale.insert(function.entry());
    while !stale.is_empty() {
        for &block in order {
            let Some(machine) = stale.remove(block).then(|| at_start[block].clone()).flatten() else { continue };
            let (data, mut run) = (&function.blocks[block], Run { verifier, machine });
            for index in 0..data.instrs.len() {
                run.instr(data, index, None).map_err(|rule| (rule, block, Some(index)))?;
            }
            run.exit(&data.exit, &found).map_err(|rule| (rule, block, None))?;
            for next in data.exit.successors() {
                let known = at_start[next].as_ref().unwrap_or(&run.machine);
                let joined = Some(known.clone().join(&run.machine).map_err(|rule| (rule, block, None))?);
                if at_start[next] != joined {
                    (at_start[next], _) = (joined, stale.insert(next));
                }
            }
        }
    }
    Ok(())
}

struct Run<'a> {
    verifier: &'a Verifier<'a>,
    machine: Machine,
}

impl Run<'_> {
    /// `needs_zero` is whether the zero register counts as that, if it is among them.
    fn read(&self, State { registers, flags }: State, needs_zero: bool) -> Result<(), Rule> {
        let Verifier { contract, stage, .. } = *self.verifier;
        let (content, zero) = (|register: u8| self.machine.registers[usize::from(register)], contract.abi.zero);
        if needs_zero && stage >= Stage::Zeroed && holds(registers, zero) {
            require(content(zero) == Content::Zero, ZERO)?;
        }
        require(stage == Stage::Edited || self.machine.status.defined.contains(flags), FLAGS)?;
        let may_be_anything = stage == Stage::Edited || contract.arguments.is_none();
        require(may_be_anything || registers.iter().all(|register| content(register).is_defined()), DEFINED)
    }

    fn read_with_zero(&self, registers: RegSet) -> Result<(), Rule> {
        self.read(State::of(registers | RegSet::one(self.verifier.contract.abi.zero)), true)
    }

    /// Within a routine, `site` is what this call of it is known to overwrite. The routine itself was copied from
    /// another place, whose callee may take other arguments, and where r1 may have meant something else.
    fn instr(&mut self, block: &MachineBasicBlock, index: usize, site: Option<RegSet>) -> Result<(), Rule> {
        self.verifier.check_instruction(block, index)?;
        let MachineInstr { code, reads_product, .. } = &block.instrs[index];
        let needs_zero = !reads_product && site.is_none();
        match *code {
            Code::Real(instruction, linked) => return self.real(instruction, linked.is_some(), needs_zero),
            Code::Sequence(ref code) => {
                for &instruction in code {
                    self.real(instruction, false, needs_zero)?;
                    // A program that stores to the stack pointer answers for that itself, so only these count.
                    if let Instruction { opcode: Opcode::Out, operands: [SPL, from] } = instruction {
                        let content = self.machine.registers[from as usize];
                        self.machine.depth = if let Content::Depth(depth) = content { Some(depth) } else { None };
                        self.machine.stack.retain(|&at, _| self.machine.depth.is_none_or(|depth| at < depth));
                    }
                }
                return Ok(());
            }
            Code::Call { callee, reads, writes } => {
                let bytes = 0..self.verifier.target.device.pc_width().bytes();
                bytes.clone().for_each(|byte| self.machine.push(Content::ReturnAddress(byte)));
                self.enter(callee, reads, writes & site.unwrap_or(ANY))?;
                let is_unknown = self.machine.depth.is_none();
                let mut returned = bytes.rev().map(|byte| self.machine.pop() == Ok(Content::ReturnAddress(byte)));
                return require(is_unknown || returned.all(|is_right| is_right), STACK);
            }
            Code::Keep(_) => {}
            Code::Assembly { reads, .. } => self.read_with_zero(reads)?,
            Code::FrameAccess { .. } | Code::FrameAddress { .. } => {
                self.read(State::of(code.reads().registers & !RegSet::pair(Y)), needs_zero)?
            }
        }
        self.machine.fill(code.writes().registers, Content::Computed);
        self.machine.set_flags(code.writes().flags, Flags::NONE);
        Ok(())
    }

    /// Runs a callee up to its return.
    fn enter(&mut self, callee: Callee, reads: RegSet, writes: RegSet) -> Result<(), Rule> {
        if let Callee::Direct(symbol) = callee
            && let Some(routine) = self.verifier.routines.get(&symbol)
        {
            (0..routine.instrs.len()).try_for_each(|index| self.instr(routine, index, Some(writes)))?;
            let Exit::TailCall(next, _, own) = routine.exit else { return Ok(()) };
            return self.enter(next, RegSet::NONE, writes & own);
        }
        self.read_with_zero(reads)?;
        self.machine.fill(writes, Content::Undefined);
        let convention =
            if let Callee::Direct(symbol) = callee { self.verifier.conventions.get(&symbol) } else { None };
        let chosen = convention.and_then(|it| it.results).map(|places| set_of(places.into_iter().flatten()));
        self.machine.fill(writes & chosen.unwrap_or(RESULTS), Content::Computed);
        self.machine.set_flags(Flags::ALL, Flags::NONE);
        Ok(())
    }

    fn real(&mut self, mut instruction: Instruction, is_linked: bool, needs_zero: bool) -> Result<(), Rule> {
        use Opcode::{Adiw, Andi, Cp, Cpse, Eor, In, Ldi, Mov, Movw, Out, Pop, Push, Sbci, Sbiw, Sub, Subi};
        // It stands for the comparison that its block's exit reads.
        instruction.opcode = if instruction.opcode == Cpse { Cp } else { instruction.opcode };
        let (Instruction { opcode, operands: [first, second] }, code) = (instruction, Code::from(instruction));
        let Verifier { contract: Contract { abi, frame_pointer, .. }, stage, .. } = *self.verifier;
        let (before, mut reads, writes) = (self.machine.registers, code.reads(), code.writes());
        let clears =
            matches!(opcode, Eor | Sub) && first == second || matches!(opcode, Ldi | Andi) && second == 0 && !is_linked;
        // A frame's code keeps SREG and RAMPZ in the zero register for a while, and pushes whatever was there.
        let borrows = stage >= Stage::Framed && matches!((opcode, first), (Push, _) | (Out, SREG | RAMPZ));
        let needs_zero = needs_zero && !borrows && !holds(writes.registers, abi.zero);
        // A copy may carry an undefined value along. Only a use of it is wrong.
        if clears || matches!(opcode, Mov | Movw | Push) {
            reads.registers = reads.registers & if needs_zero { RegSet::one(abi.zero) } else { RegSet::NONE };
        }
        // `sbc` and its kin only pass Z on, defined or not.
        let passed = reads.flags & writes.flags & Flags::Z;
        self.read(State { flags: reads.flags & !passed, ..reads }, needs_zero)?;

        // Clearing r1 and moving the frame pointer spoil the flags, and no later branch can mean those.
        let is_incidental = clears && first == i32::from(abi.zero)
            || matches!(opcode, Adiw | Sbiw | Sbci) && frame_pointer.intersects(writes.registers);
        let machine = &mut self.machine;
        let meant = if is_incidental { Flags::NONE } else { writes.flags & (machine.status.defined | !passed) };
        machine.set_flags(writes.flags, meant);
        machine.fill(writes.registers, if clears { Content::Zero } else { Content::Computed });
        let (to, from) = (first as usize, second as usize);
        match (opcode, first, second) {
            (Mov, ..) => machine.registers[to] = before[from],
            (Movw, ..) => machine.registers[to..to + 2].copy_from_slice(&before[from..from + 2]),
            (Push, ..) => machine.push(before[to]),
            (Pop, ..) => machine.registers[to] = machine.pop()?,
            (In, _, SREG) => machine.registers[to] = Content::Status(machine.status),
            (Out, SREG, _) if let Content::Status(status) = before[from] => machine.status = status,
            // The compiler moves the stack pointer through Y and Z alone.
            (In, _, SPL) if first >= i32::from(Y) => {
                machine.registers[to] = machine.depth.map_or(Content::Computed, Content::Depth)
            }
            (Adiw | Sbiw | Subi | Sbci, ..) if let Content::Depth(depth) = before[to & !1] => {
                machine.registers[to & !1] = Content::Depth(((depth - amount_added(instruction)) as i16).into())
            }
            _ => {}
        }
        Ok(())
    }

    fn exit(&mut self, exit: &Exit, found: &Machine) -> Result<(), Rule> {
        let Verifier { contract, stage, .. } = *self.verifier;
        // Paths that share a tail share its exit too, though each may leave other bytes of the result undefined.
        let reads = if stage < Stage::Framed { exit.reads().registers } else { RegSet::NONE };
        match *exit {
            Exit::TailCall(callee, _, writes) => self.enter(callee, reads, writes)?,
            Exit::Return(_) if contract.is_handler => {}
            Exit::Return(_) => self.read_with_zero(reads)?,
            _ => return self.read(exit.reads(), true),
        }
        let Self { machine, .. } = self;
        if stage < Stage::Framed || contract.is_naked {
            return require(machine.depth.is_none_or(|depth| depth == 0), STACK);
        }
        require(machine.depth == Some(0), STACK)?;
        let special = if contract.is_handler { RegSet::pair(contract.abi.scratch) } else { RegSet::NONE };
        let mut kept = ((contract.abi.allocatable & !contract.clobbers) | special).iter().map(usize::from);
        let has_flags = machine.status.is_as_found || !contract.is_handler;
        require(has_flags && kept.all(|register| machine.registers[register] == found.registers[register]), KEPT)
    }
}
