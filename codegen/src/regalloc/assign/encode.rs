//! Chooses an instruction's registers and its encoding together, since each depends on the other.

use avrtakt_hw_models::{Instruction, Opcode, PointerMode, RegSet};
use smallvec::{SmallVec, smallvec};

use super::{Placement, Walker, Want, cheapest};
use crate::abi::{ANY, EVEN, MULTIPLIER, UPPER, X, Y, Z, holds, set_of};
use crate::allocated::{Code, Condition, Exit, real};
use crate::ir::Space;
use crate::machine_ssa::{Action, Addressing, Byte, Fixed, Instr, Op, Step, Test, VReg};
use crate::regalloc::HOMELESS;
use crate::regalloc::needs::{counts_by_one, pointer_costs, walk};

use crate::sequences::{add_to_pair, direct_access, pointer_access};

/// In copies: the price of a result that is not at its home. That is the copy which takes it there later, and a little
/// more, so that a copy now wins over the same copy then.
const STRAYING: f32 = 1.1;

/// The registers chosen so far for one instruction.
#[derive(Default)]
struct Choice {
    wants: SmallVec<[Want; 8]>,
    overwritten: RegSet,
}

impl Choice {
    fn taken(&self) -> RegSet {
        self.overwritten | set_of(self.wants.iter().map(|want| want.0))
    }
}

impl Walker<'_> {
    pub(super) fn encode(&mut self, instr: &Instr, reloads: &[VReg]) {
        let mut choice = Choice::default();
        let mut placement = Placement::default();
        let mut code: SmallVec<[Code; 4]> = SmallVec::new();
        match instr.op {
            Op::Fixed(ref fixed) if fixed.action == Action::Keep && !instr.uses.is_empty() => {
                code.push(Code::Keep(instr.used().fold(RegSet::NONE, |all, it| all | self.registers.holding(it))))
            }
            Op::Fixed(ref fixed) if fixed.action == Action::Enter => placement.defs = self.problem.arrivals.into(),
            Op::Fixed(ref fixed) => {
                let stays = |value| !self.dying.contains(&value) && !self.registers.holding(value).is_empty();
                choice.overwritten = fixed.taken(&instr.uses, stays);
                choice.wants = fixed.inputs.iter().copied().zip(instr.uses.iter().copied()).collect();
                placement.uses = fixed.inputs.iter().copied().map(Some).collect();
                placement.defs = fixed.outputs[..].into();
                code.extend(self.spell_fixed(fixed));
            }
            // It takes no registers, or it would have lanes.
            Op::Assembly(ref assembly) => {
                code.push(Code::Assembly { text: assembly.text(|_| 0), reads: RegSet::NONE, writes: assembly.clobbers })
            }
            Op::Alu(opcode) | Op::Compare(opcode) => {
                code.push(self.choose_alu(instr, opcode, &mut choice, &mut placement))
            }
            _ if instr.pointer().is_some() => {
                code.extend(self.choose_access(instr, &mut choice, &mut placement).into_iter().map(Code::from))
            }
            Op::TakeProduct => {
                let parts = instr.defs.iter().zip(&instr.uses);
                placement.defs = parts.map(|(&def, &part)| self.result(&mut choice, def, Some(part), ANY)).collect();
            }
            Op::FrameAddress(place, offset) => {
                let half = |low: u8, half: u8| self.price_of_result(&choice, low + half, instr.defs[usize::from(half)]);
                let pairs = self.problem.setting.registers & UPPER & EVEN;
                let pair = cheapest(pairs, |low| half(low, 0) + half(low, 1));
                (choice.overwritten, placement.defs) = (RegSet::pair(pair), smallvec![pair, pair + 1]);
                code.push(Code::FrameAddress { pair, place, offset });
            }
            _ => code.extend(self.choose_simple(instr, &mut choice, &mut placement)),
        }
        // An operand that is reloaded only to be overwritten, yet is needed again, is reloaded to its home as well.
        for &value in reloads {
            if self.survives(Byte::Reg(value))
                && !choice.wants.iter().any(|&(at, byte)| byte == Byte::Reg(value) && !holds(choice.overwritten, at))
            {
                self.operand_in(&mut choice, Byte::Reg(value), ANY);
            }
        }
        self.arrange(&choice.wants, choice.overwritten);
        self.push_placed(code, placement);
    }

    /// A register of a class that will hold an operand and keep it.
    fn operand(&self, choice: &mut Choice, byte: Byte, class: RegSet) -> u8 {
        match byte {
            Byte::ZERO if class == ANY => self.problem.setting.abi.zero,
            Byte::Product(part) => part,
            _ => {
                let already =
                    choice.wants.iter().find(|&&(at, held)| held == byte && holds(class & !choice.overwritten, at));
                already.map(|want| want.0).unwrap_or_else(|| self.operand_in(choice, byte, class))
            }
        }
    }

    fn operand_in(&self, choice: &mut Choice, byte: Byte, class: RegSet) -> u8 {
        let among = self.problem.setting.registers & class & !choice.taken();
        let holding = byte.as_reg().map_or(RegSet::NONE, |value| self.registers.holding(value));
        let home = byte.as_reg().map_or(HOMELESS, |value| self.home(value));
        let price = |register| {
            // A value that comes back from memory may as well come back to its home.
            let is_astray = holding.is_empty() && home != HOMELESS && register != home;
            self.price_of_operand(choice, register, byte) + self.unit() * f32::from(is_astray)
        };
        let register = cheapest(if among.intersects(holding) { among & holding } else { among }, price);
        choice.wants.push((register, byte));
        register
    }

    fn price_of_operand(&self, choice: &Choice, register: u8, byte: Byte) -> f32 {
        if byte.as_reg().is_some() && self.registers.0[usize::from(register)] == byte.as_reg() {
            return 0.0;
        }
        self.price_of_filling(register, byte) + self.price_of_emptying(register, choice.taken())
    }

    pub(super) fn price_of_straying(&self, register: u8, def: VReg) -> f32 {
        let home = self.home(def);
        if home == HOMELESS || home == register || self.dying.contains(&def) { 0.0 } else { STRAYING * self.unit() }
    }

    fn price_of_result(&self, choice: &Choice, register: u8, def: VReg) -> f32 {
        self.price_of_emptying(register, choice.taken()) + self.price_of_straying(register, def)
    }

    fn price_of_tie(&self, choice: &Choice, register: u8, def: VReg, byte: Byte) -> f32 {
        let is_there = byte.as_reg().is_some() && self.registers.0[usize::from(register)] == byte.as_reg();
        if is_there && !self.survives(byte) {
            return self.price_of_straying(register, def);
        }
        self.price_of_filling(register, byte) + self.price_of_result(choice, register, def)
    }

    /// A register for a result, which starts out holding `tied` if that is given.
    fn result(&self, choice: &mut Choice, def: VReg, tied: Option<Byte>, class: RegSet) -> u8 {
        let among = self.problem.setting.registers & class & !choice.taken();
        let home = self.home(def);
        // The home is taken without pricing where that displaces nothing, since the search has priced it already.
        let is_ready = |held: Option<VReg>| match tied.and_then(Byte::as_reg) {
            Some(value) if self.dying.contains(&value) && !self.registers.holding(value).is_empty() => {
                held == Some(value)
            }
            _ => held.is_none(),
        };
        let register = match tied {
            _ if home != HOMELESS && holds(among, home) && is_ready(self.registers.0[usize::from(home)]) => home,
            Some(byte) => cheapest(among, |register| self.price_of_tie(choice, register, def, byte)),
            None => cheapest(among, |register| self.price_of_result(choice, register, def)),
        };
        choice.wants.extend(tied.map(|byte| (register, byte)));
        choice.overwritten |= RegSet::one(register);
        register
    }

    fn choose_alu(&self, instr: &Instr, opcode: Opcode, choice: &mut Choice, placement: &mut Placement) -> Code {
        let (def, mut first, mut second) = (instr.defs.first().copied(), instr.uses[0], instr.uses.get(1).copied());
        // The result overwrites the first operand, so that had best be one that dies, and else one in its home.
        let is_swapped = def.zip(second).is_some_and(|(def, second)| {
            let in_place = |byte: Byte| {
                byte.as_reg()
                    .is_some_and(|value| self.registers.0.get(usize::from(self.home(def))) == Some(&Some(value)))
            };
            let suitability = |byte: Byte| (byte.as_reg().is_some() && !self.survives(byte), in_place(byte));
            instr.may_swap() && suitability(second) > suitability(first)
        });
        if is_swapped {
            second = second.map(|second| std::mem::replace(&mut first, second));
        }
        let place_first = |choice: &mut Choice, class| match def {
            Some(def) => self.result(choice, def, Some(first), class),
            None => self.operand(choice, first, class),
        };
        let is_doubled = def.is_some() && second == Some(first);
        let immediate = match second {
            Some(Byte::Imm(imm)) if !is_doubled => instr.op.immediate_form().map(|form| (form, imm)),
            _ => None,
        };
        let mut register = place_first(choice, ANY);
        let mut source = None;
        let code = match (immediate, second) {
            (Some((form, imm)), Some(byte)) => {
                let is_cheap = |&register: &u8| self.price_of_emptying(register, choice.taken()) < self.unit();
                let spare = set_of((self.problem.setting.registers & UPPER & !choice.taken()).iter().filter(is_cheap));
                // Only an upper register takes an immediate. A lower one counts by one, or gets the constant from a
                // spare upper one. Failing those, the choice is made again among the upper registers.
                if holds(UPPER, register) && register != self.problem.setting.abi.zero {
                    Code::immediate(form, register, imm)
                } else if let Some(opcode) = counts_by_one(instr, self.flags) {
                    real(opcode, register, 0).into()
                } else if byte == Byte::ZERO || (self.room > 0 && !spare.is_empty()) {
                    let loaded = self.operand(choice, byte, if byte == Byte::ZERO { ANY } else { spare });
                    source = Some(loaded);
                    real(opcode, register, loaded).into()
                } else {
                    *choice = Choice::default();
                    register = place_first(choice, UPPER);
                    Code::immediate(form, register, imm)
                }
            }
            _ => {
                source = second.map(|byte| if is_doubled { register } else { self.operand(choice, byte, ANY) });
                real(opcode, register, source.unwrap_or(0)).into()
            }
        };
        placement.uses = smallvec![Some(register), source];
        placement.uses.rotate_left(usize::from(is_swapped));
        placement.defs.extend(def.map(|_| register));
        code
    }

    fn choose_simple(&mut self, instr: &Instr, choice: &mut Choice, placement: &mut Placement) -> Option<Code> {
        let class = match instr.op {
            Op::Multiply(Opcode::Muls) => UPPER,
            Op::Multiply(Opcode::Mulsu) => MULTIPLIER,
            _ => ANY,
        };
        let tied = instr.tied_use(0).map(|index| instr.uses[index]);
        placement.defs = instr.defs.iter().map(|&def| self.result(choice, def, tied, ANY)).collect();
        let mut place =
            |&byte| Some(if tied.is_some() { placement.defs[0] } else { self.operand(choice, byte, class) });
        placement.uses = instr.uses.iter().map(&mut place).collect();
        self.spell_simple(instr, placement)
    }

    pub(super) fn spell_simple(&mut self, instr: &Instr, placement: &Placement) -> Option<Code> {
        let register = placement.uses.first().copied().flatten().or(placement.defs.first().copied()).unwrap_or(0);
        let instruction = match instr.op {
            Op::Multiply(opcode) => real(opcode, register, placement.uses[1]?),
            Op::CarryMask => real(Opcode::Sbc, register, register),
            Op::SetCarry => real(Opcode::Bset, 0, 0),
            Op::StoreBit(bit) => real(Opcode::Bst, register, bit),
            Op::LoadBit(bit) => real(Opcode::Bld, register, bit),
            // As a sequence it is not taken for a copy, since a handler or a callee may change the variable.
            Op::ReadGlobal(first) => return Some(self.copies(placement.defs.iter().copied().zip(first..).collect())),
            Op::WriteGlobal(first) => {
                return Some(self.copies((first..).zip(placement.uses.iter().flatten().copied()).collect()));
            }
            Op::Push => real(Opcode::Push, register, 0),
            Op::WriteIoBit { address, bit, set } => real(if set { Opcode::Sbi } else { Opcode::Cbi }, address, bit),
            Op::Load(memory) | Op::Store(memory) => {
                let stores = matches!(instr.op, Op::Store(_));
                return match memory.addressing {
                    Addressing::Frame(place, offset) => Some(Code::FrameAccess { register, place, offset, stores }),
                    Addressing::Absolute(address) => {
                        Some(direct_access(self.problem.setting.prices, register, address, stores))
                    }
                    Addressing::Pointer(_) => None,
                };
            }
            Op::Branch(test) => {
                let condition = match test {
                    Test::Flag { flag, set } => Condition::Flag { flag, set },
                    Test::Bit { bit, set } => Condition::Bit { register, bit, set },
                    Test::IoBit { address, bit, set } => Condition::IoBit { address, bit, set },
                };
                let unset = self.problem.function.entry();
                self.block.exit = Exit::Branch { condition, taken: unset, otherwise: unset, share: 0.0 };
                return None;
            }
            _ => return None,
        };
        Some(instruction.into())
    }

    /// Each copy has its destination first.
    fn copies(&self, copies: Vec<(u8, u8)>) -> Code {
        Code::Sequence(match copies[..] {
            [(to, from), high]
                if high == (to + 1, from + 1)
                    && to.is_multiple_of(2)
                    && self.problem.setting.prices.pairs_well(from, to, self.weight) =>
            {
                vec![real(Opcode::Movw, to, from)]
            }
            _ => copies.into_iter().map(|(to, from)| real(Opcode::Mov, to, from)).collect(),
        })
    }

    pub(super) fn spell_fixed(&mut self, fixed: &Fixed) -> Option<Code> {
        let (reads, writes) = (set_of(fixed.inputs.iter().copied()), fixed.written());
        match &fixed.action {
            Action::Enter => {}
            Action::Keep => return Some(real(Opcode::Nop, 0, 0).into()),
            Action::Return => self.block.exit = Exit::Return(reads),
            Action::TailCall(callee) => self.block.exit = Exit::TailCall(*callee, reads, writes),
            &Action::Call(callee) => return Some(Code::Call { callee, reads, writes }),
            Action::Sequence(code) => return Some(Code::Sequence(code.clone())),
        }
        None
    }

    fn choose_access(&self, instr: &Instr, choice: &mut Choice, placement: &mut Placement) -> Vec<Instruction> {
        let (setting, halves) = (self.problem.setting, [instr.uses[0], instr.uses[1]]);
        let step = instr.pointer().unwrap_or(Step::None(0));
        let (loaded, stepped) =
            instr.defs.split_at(instr.defs.len() - if matches!(step, Step::None(_)) { 0 } else { 2 });
        // A pointer that was walked along is walked back only where it is to stay.
        let stays_in = |pair: u8| {
            (pair..).zip(halves).any(|(register, byte)| {
                let is_only_place = |value| {
                    self.home(value) == register || (self.registers.holding(value) & !RegSet::pair(pair)).is_empty()
                };
                self.survives(byte) && (self.room < 2 || byte.as_reg().is_some_and(is_only_place))
            })
        };
        let price = |pair: u8| {
            let access = pointer_costs(instr, !stays_in(pair), setting, self.weight)[usize::from(pair - X) / 2];
            let half = |index: usize| match stepped.get(index) {
                Some(&def) => self.price_of_tie(choice, pair + index as u8, def, halves[index]),
                None => self.price_of_operand(choice, pair + index as u8, halves[index]),
            };
            // A byte cannot be loaded into its own pointer, so one whose home is there needs a copy afterwards.
            let blocked = loaded.iter().filter(|&&def| self.home(def) | 1 == pair | 1).count();
            access + half(0) + half(1) + blocked as f32 * self.unit()
        };
        let pair = cheapest(set_of([X, Y, Z]), price);
        let walked = walk(instr, pair, setting);
        choice.wants.extend((pair..).zip(halves));
        // While the operands are chosen the pair counts as overwritten, so that none of them is in it.
        choice.overwritten = RegSet::pair(pair);
        let stored = instr.uses[2..].iter().map(|&byte| self.operand(choice, byte, ANY));
        placement.uses = [pair, pair + 1].into_iter().chain(stored).map(Some).collect();
        placement.defs = loaded.iter().map(|&def| self.result(choice, def, None, ANY)).collect();
        placement.defs.extend((pair..).take(stepped.len()));
        if stepped.is_empty() && (walked.is_none() || stays_in(pair)) {
            choice.overwritten = choice.overwritten & !RegSet::pair(pair);
        }
        self.spell_access(instr, placement, stays_in(pair))
    }

    /// `stays` is whether a pointer that is walked along must end where it began.
    pub(super) fn spell_access(&self, instr: &Instr, placement: &Placement, stays: bool) -> Vec<Instruction> {
        let (Some(memory), Some(step), Some(pair)) = (instr.op.memory(), instr.pointer(), placement.uses[0]) else {
            return Vec::new();
        };
        let (setting, operands) = (self.problem.setting, placement.uses[2..].iter().flatten().chain(&placement.defs));
        let mut data: SmallVec<[u8; 6]> = operands.copied().take(instr.access_size()).collect();
        let walked = walk(instr, pair, setting);
        let access = |register: u8, mode: PointerMode, displacement: i32| {
            let forms = match memory.space {
                Space::Data => {
                    return pointer_access(register, pair, mode, displacement, matches!(instr.op, Op::Store(_)));
                }
                Space::Flash(0) => [Opcode::LpmZ, Opcode::LpmZInc],
                Space::Flash(_) => [Opcode::ElpmZ, Opcode::ElpmZInc],
            };
            Some(real(forms[usize::from(mode == PointerMode::PostIncrement)], register, 0))
        };
        if step == Step::Before {
            data.reverse();
        }
        let accesses = data.iter().enumerate().filter_map(|(index, &register)| match step {
            Step::After => access(register, PointerMode::PostIncrement, 0),
            Step::Before => access(register, PointerMode::PreDecrement, 0),
            Step::None(_) if walked.is_some() && index + 1 < data.len() => {
                access(register, PointerMode::PostIncrement, 0)
            }
            Step::None(first) if walked.is_some() || usize::from(first) + index == 0 => {
                access(register, PointerMode::Plain, 0)
            }
            Step::None(first) => access(register, PointerMode::Displaced, i32::from(first) + index as i32),
        });
        let (there, back) = walked.map_or((0, 0), |(first, last)| (first, if stays { -last } else { 0 }));
        let shift = |amount| add_to_pair(setting.prices, self.weight, pair, amount);
        shift(there).into_iter().chain(accesses).chain(shift(back)).collect()
    }
}
