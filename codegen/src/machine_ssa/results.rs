//! Changes where a function leaves its result, if all its callers can be told.

use avrtakt_hw_models::RegSet;

use super::{Action, Byte, Function, Instr, Op};
use crate::abi::{Places, holds, set_of};

impl Instr {
    /// If it is a return, the register of each of its uses.
    pub(crate) fn returned_in(&self) -> Option<&[u8]> {
        match &self.op {
            Op::Fixed(fixed) if fixed.action == Action::Return => Some(&fixed.inputs),
            _ => None,
        }
    }
}

/// The registers in which some return leaves a byte of the wanted kind.
pub(crate) fn registers(function: &Function, is_wanted: impl Fn(Byte) -> bool) -> RegSet {
    let returns = function.blocks.values().filter_map(|block| block.instrs.last());
    let bytes = returns.flat_map(|instr| instr.returned_in().unwrap_or_default().iter().zip(&instr.uses));
    set_of(bytes.filter(|(_, byte)| is_wanted(**byte)).map(|(&register, _)| register))
}

/// Leaves out the bytes that are zero at every return, such as the upper half of an `int` that is a truth value.
pub(crate) fn drop_zeros(function: &mut Function) {
    let kept = registers(function, |byte| byte != Byte::ZERO);
    relocate(function, &std::array::from_fn(|register| holds(kept, register as u8).then_some(register as u8)));
}

/// Has each return leave its bytes in other registers, and leave out those that have no place.
pub(crate) fn relocate(function: &mut Function, places: &Places) {
    for instr in function.blocks.values_mut().filter_map(|block| block.instrs.last_mut()) {
        if let Op::Fixed(fixed) = &mut instr.op
            && fixed.action == Action::Return
        {
            let moved = |(&usual, &byte): (&u8, &Byte)| Some((places[usize::from(usual)]?, byte));
            (fixed.inputs, instr.uses) = fixed.inputs.iter().zip(&instr.uses).filter_map(moved).unzip();
            fixed.clobbers = set_of(fixed.inputs.iter().copied());
        }
    }
}
