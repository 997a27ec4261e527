//! `REG |= bit` and `REG &= ~bit` on a low I/O register become one operation, which no interrupt can split.

use avrtakt_hw_models::Opcode;

use crate::Target;
use crate::entity::Table;
use crate::ir::{Access, BinaryOp, Function, Inst, Op, Value};

/// How many I/O registers `sbi` and `cbi` reach.
const REACH: u128 = 32;

/// Gives whether it found any. The load of each is left dead.
pub(super) fn recognise(function: &mut Function, target: &Target) -> bool {
    let counts = function.use_counts();
    let mut found = false;
    for block in function.blocks.keys() {
        let mut last = None;
        for value in function.blocks[block].insts.clone() {
            let inst = &function.insts[value];
            let may_observe = inst.op.is_observable() || matches!(inst.op, Op::Call(_)) && inst.op.has_effects();
            if !may_observe {
                continue;
            }
            if let Some(load) = last.replace(value)
                && let Some(op) = change(function, &counts, load, inst, target)
            {
                function.insts[value] = Inst { location: inst.location, ..Inst::new(op, 0, &[]) };
                function.insts[load].op = Op::Load(Access::default());
                found = true;
            }
        }
    }
    found
}

/// The change of one bit that a store makes to what the load before it read.
fn change(function: &Function, counts: &Table<Value, u32>, load: Value, store: &Inst, target: &Target) -> Option<Op> {
    let loaded = &function.insts[load];
    let (Op::Load(Access::VOLATILE), Op::Store(_), &[place, mut value]) = (&loaded.op, &store.op, &store.args[..])
    else {
        return None;
    };
    let is_low = |address: &u128| address.wrapping_sub(target.device.io_offset().into()) < REACH;
    let address = function.as_constant(place).filter(is_low)?;
    if loaded.width != 8 || function.width(value) != 8 || !function.same(loaded.args[0], place) {
        return None;
    }
    // From the store back to the load: a later operation on a bit overrides an earlier one.
    let (mut forced, mut ones) = (0_u8, 0_u8);
    while value != load {
        let inst = function.insts.get(value).filter(|inst| counts[value] == 1 && inst.width >= 8)?;
        let constant = || Some(function.as_constant(inst.args[1])? as u8);
        match inst.op {
            Op::ZeroExtend | Op::SignExtend | Op::Extract(0) => {}
            Op::Binary(BinaryOp::And) => forced |= !constant()?,
            Op::Binary(BinaryOp::Or) => (forced, ones) = (forced | constant()?, ones | constant()? & !forced),
            _ => return None,
        }
        value = inst.args[0];
    }
    let set = ones != 0;
    (counts[load] == 1 && forced.is_power_of_two() && target.has(if set { Opcode::Sbi } else { Opcode::Cbi }))
        .then(|| Op::ChangeBit { address: address as u16, bit: forced.trailing_zeros() as u8, set })
}
