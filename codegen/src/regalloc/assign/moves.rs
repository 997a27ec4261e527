//! Orders copies that must all seem to happen at once, by the cheapest instructions that leave the flags alone.

use avrtakt_hw_models::{Opcode, RegSet};

use crate::abi::{ANY, UPPER, pairs_in};
use crate::allocated::{Code, real};
use crate::machine_ssa::{Imm, Place};
use crate::prices::Weight;
use crate::regalloc::Setting;

/// The upper register that is set aside to load a constant when none is spare. Any would do.
const BORROWED: Holder = Holder::Register(24);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holder {
    Register(u8),
    Slot(u32),
    /// Only a source, as is the next.
    Constant(Imm),
    /// The top of the stack.
    Stack,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) to: Holder,
    pub(super) from: Holder,
}

pub(super) struct Mover<'a> {
    pub(super) setting: Setting<'a>,
    pub(super) weight: Weight,
    /// Registers that hold nothing of value before or after, the scratch register among them unless it holds a product.
    pub(super) spare: RegSet,
    pub(super) has_zero: bool,
    pub(super) code: Vec<Code>,
}

pub(super) fn slot_access(register: u8, slot: u32, stores: bool) -> Code {
    Code::FrameAccess { register, place: Place::Spills, offset: slot as i32, stores }
}

impl Mover<'_> {
    pub(super) fn run(mut self, mut pending: Vec<Move>) -> Vec<Code> {
        pending.retain(|step| step.to != step.from);
        let mut constants: Vec<Move> =
            pending.extract_if(.., |step| matches!(step.from, Holder::Constant(_))).collect();
        // Constants go last, so until then their registers are as good as spare, once they have been read.
        let loaded_last = registers(constants.iter().map(|step| step.to));
        let spare = self.spare;
        while !pending.is_empty() {
            self.spare = (spare | loaded_last) & !registers(pending.iter().flat_map(|step| [step.from, step.to]));
            let is_ready = |step: &Move| pending.iter().all(|other| other.from != step.to);
            let ready = (0..pending.len()).filter(|&index| is_ready(&pending[index]));
            // A copy whose partner is not ready yet waits for it.
            let waits =
                |&index: &usize| self.partner(&pending, index).is_some_and(|partner| !is_ready(&pending[partner]));
            let Some(index) = ready.min_by_key(waits) else {
                self.break_cycle(&mut pending);
                continue;
            };
            match (self.partner(&pending, index).filter(|&partner| is_ready(&pending[partner])), pending[index]) {
                (Some(partner), Move { to: Holder::Register(to), from: Holder::Register(from) }) => {
                    self.code.push(real(Opcode::Movw, to & !1, from & !1).into());
                    pending.remove(index.max(partner));
                    pending.remove(index.min(partner));
                }
                _ => self.copy(pending.remove(index)),
            }
        }
        // The lower registers come first, while the upper ones that wait for a constant can still carry theirs.
        // The halves of a pair come together, since a `movw` may yet load both.
        constants.sort_by_key(|step| if let Holder::Register(register) = step.to { Some(register) } else { None });
        while !constants.is_empty() {
            self.spare = spare | registers(constants.iter().map(|step| step.to));
            self.copy(constants.remove(0));
        }
        self.code
    }

    /// The copy that makes one cheaper `movw` with this one.
    fn partner(&self, pending: &[Move], index: usize) -> Option<usize> {
        let Move { to: Holder::Register(to), from: Holder::Register(from) } = pending[index] else { return None };
        let other_half = (Holder::Register(to ^ 1), Holder::Register(from ^ 1));
        self.setting.prices.pairs_well(from, to, self.weight).then_some(())?;
        pending.iter().position(|other| (other.to, other.from) == other_half)
    }

    /// Sets aside what one copy of a cycle reads.
    fn break_cycle(&mut self, pending: &mut [Move]) {
        let whole_pair = pairs_in(self.spare).iter().next();
        let paired = (0..pending.len()).find(|&index| self.partner(pending, index).is_some());
        if let Some((pair, Holder::Register(from))) = whole_pair.zip(paired.map(|index| pending[index].from)) {
            self.code.push(real(Opcode::Movw, pair, from & !1).into());
            for step in pending.iter_mut() {
                match &mut step.from {
                    Holder::Register(source) if *source | 1 == from | 1 => *source = pair | *source & 1,
                    _ => {}
                }
            }
            return;
        }
        // With none ready, every destination is read exactly once, so the stack holds one byte at a time.
        let from = pending[0].from;
        // A copy between two slots passes through a register, so the last spare one is kept for that.
        let needs_scratch =
            pending.iter().any(|step| matches!(step.to, Holder::Slot(_))) && self.spare.0.count_ones() < 2;
        let aside = self.cheapest_spare(from, pending[0].to, ANY).filter(|_| !needs_scratch);
        pending[0].from = aside.map_or(Holder::Stack, Holder::Register);
        self.copy(Move { to: pending[0].from, from });
    }

    /// The spare register of a class that is cheapest to pass through.
    fn cheapest_spare(&self, from: Holder, to: Holder, class: RegSet) -> Option<u8> {
        let leg = |from, to| match (from, to) {
            (Holder::Register(from), Holder::Register(to)) => self.weight.of(self.setting.prices.mov(from, to)),
            _ => 0.0,
        };
        let price = |through| leg(from, Holder::Register(through)) + leg(Holder::Register(through), to);
        (self.spare & class).iter().min_by(|&a, &b| price(a).total_cmp(&price(b)))
    }

    fn copy(&mut self, Move { to, mut from }: Move) {
        let is_upper = matches!(to, Holder::Register(16..));
        if from == Holder::Constant(Imm::Value(0)) && self.has_zero && !is_upper {
            from = Holder::Register(self.setting.abi.zero);
        }
        let code = match (to, from) {
            (Holder::Register(to), Holder::Register(from)) => real(Opcode::Mov, to, from).into(),
            (Holder::Register(to), Holder::Slot(slot)) => slot_access(to, slot, false),
            (Holder::Register(to), Holder::Stack) => real(Opcode::Pop, to, 0).into(),
            (Holder::Register(to), Holder::Constant(imm)) if is_upper => Code::immediate(Opcode::Ldi, to, imm),
            (Holder::Slot(slot), Holder::Register(from)) => slot_access(from, slot, true),
            (Holder::Stack, Holder::Register(from)) => real(Opcode::Push, from, 0).into(),
            _ => return self.copy_through_register(to, from),
        };
        self.code.push(code);
    }

    fn copy_through_register(&mut self, to: Holder, from: Holder) {
        let class = if matches!(from, Holder::Constant(_)) { UPPER } else { ANY };
        if let Some(through) = self.cheapest_spare(from, to, class).map(Holder::Register) {
            self.copy(Move { to: through, from });
            return self.copy(Move { to, from: through });
        }
        // Only a constant can get here: the scratch register is spare whenever two slots are involved.
        let aside = self.cheapest_spare(BORROWED, BORROWED, !registers([to].into_iter()));
        let aside = aside.map_or(Holder::Stack, Holder::Register);
        for (to, from) in [(aside, BORROWED), (BORROWED, from), (to, BORROWED), (BORROWED, aside)] {
            self.copy(Move { to, from });
        }
    }
}

fn registers(holders: impl Iterator<Item = Holder>) -> RegSet {
    crate::abi::set_of(holders.filter_map(|holder| match holder {
        Holder::Register(register) => Some(register),
        _ => None,
    }))
}
