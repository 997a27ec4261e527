//! avr-gcc's calling convention, the roles that it gives registers, and how one function's may differ from it.

use avrtakt_hw_models::{Device, RegSet};

pub(crate) const X: u8 = 26;
pub(crate) const Y: u8 = 28;
pub(crate) const Z: u8 = 30;

pub(crate) const ANY: RegSet = RegSet(u32::MAX);
/// The registers that a pair can start in.
pub(crate) const EVEN: RegSet = RegSet(0x5555_5555);
/// The registers that take immediate operands.
pub(crate) const UPPER: RegSet = RegSet(0xffff_0000);
/// The registers that `mulsu` takes.
pub(crate) const MULTIPLIER: RegSet = RegSet(0x00ff_0000);

/// I/O addresses that are the same on every core.
pub(crate) const RAMPZ: i32 = 0x3b;
pub(crate) const SPL: i32 = 0x3d;
pub(crate) const SPH: i32 = 0x3e;
pub(crate) const SREG: i32 = 0x3f;

/// The symbol by which compiled code tells the linker which registers hold global variables, a bit for each.
pub(crate) const RESERVED_REGISTERS: &str = "__avrtakt_reserved_registers";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Abi {
    /// Free for any short sequence; never allocated.
    pub(crate) scratch: u8,
    /// Holds zero at every call and return.
    pub(crate) zero: u8,
    pub(crate) allocatable: RegSet,
    pub(crate) callee_saved: RegSet,
    /// The most bytes that avr-gcc returns in registers.
    result_bytes: usize,
    lowest_argument: u8,
}

/// Where an argument's lowest byte travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passed {
    Register(u8),
    /// At this offset from the first stacked argument.
    Stack(u32),
}

/// For each register in which avr-gcc's convention passes a byte, the one that a function has chosen for that byte.
pub(crate) type Places = [Option<u8>; 32];

/// The most bytes of a result that a private function returns in registers: a quotient and a remainder of 64 bits.
const PRIVATE_RESULT_BYTES: usize = 16;

/// What the callers of a function that is already compiled know of it.
#[derive(Clone, Copy)]
pub(crate) struct Convention {
    pub(crate) clobbers: RegSet,
    /// A byte without a place is never read. Without these, it takes every argument in the usual registers, and may
    /// overwrite those too.
    pub(crate) arrivals: Option<Places>,
    /// A byte without a place is always zero. Without these, its result is where avr-gcc has it.
    pub(crate) results: Option<Places>,
}

impl Convention {
    pub(crate) fn usual(clobbers: RegSet) -> Self {
        Self { clobbers, arrivals: None, results: None }
    }

    /// Where the byte comes back that avr-gcc would return in a register, unless it is always zero.
    pub(crate) fn result_place(&self, usual: u8) -> Option<u8> {
        self.results.map_or(Some(usual), |results| results[usize::from(usual)])
    }

    /// Where the byte goes that avr-gcc would pass in a register, if it is passed at all.
    pub(crate) fn place(&self, usual: u8) -> Option<u8> {
        self.arrivals.map_or(Some(usual), |arrivals| arrivals[usize::from(usual)])
    }
}

impl Abi {
    /// `reserved` holds the program's global register variables.
    pub(crate) fn new(device: &Device, reserved: RegSet) -> Self {
        let scratch = device.first_register();
        let allocatable = RegSet(u32::MAX << (scratch + 2)) & !reserved;
        let (saved_below, lowest_argument, result_bytes) = if device.reduced { (20, 20, 4) } else { (18, 8, 8) };
        let callee_saved = allocatable & (RegSet((1 << saved_below) - 1) | RegSet::pair(Y));
        Self { scratch, zero: scratch + 1, allocatable, callee_saved, result_bytes, lowest_argument }
    }

    /// What a function that is known only by the convention may overwrite.
    pub(crate) fn call_clobbered(&self) -> RegSet {
        (self.allocatable & !self.callee_saved) | RegSet::one(self.scratch)
    }

    /// The size of the pointer that is passed first for a result of this size, if one is. `is_chosen` is whether the
    /// function chooses where its result goes.
    pub(crate) fn hidden_argument(&self, result: usize, is_chosen: bool) -> Option<usize> {
        let has_room = || self.allocatable.contains(set_of(result_register(PRIVATE_RESULT_BYTES)..X));
        let limit = if is_chosen && has_room() { PRIVATE_RESULT_BYTES } else { self.result_bytes };
        (result > limit).then_some(2)
    }

    /// Places arguments of these sizes, and gives the bytes that they take on the stack.
    pub(crate) fn arguments(&self, sizes: impl Iterator<Item = usize>, variadic: bool) -> (Vec<Passed>, u32) {
        let mut next = if variadic { 0 } else { 26 };
        let mut stacked = 0;
        let place = |size: usize| {
            next -= size.next_multiple_of(2) as i64;
            if next >= i64::from(self.lowest_argument) {
                return Passed::Register(next as u8);
            }
            stacked += size as u32;
            Passed::Stack(stacked - size as u32)
        };
        (sizes.map(place).collect(), stacked)
    }
}

/// The register of a result's lowest byte.
pub(crate) fn result_register(size: usize) -> u8 {
    26 - size.next_power_of_two().max(2) as u8
}

/// The lower registers of the pairs that lie wholly within a set.
pub(crate) fn pairs_in(set: RegSet) -> RegSet {
    set & RegSet(set.0 >> 1) & EVEN
}

pub(crate) fn holds(set: RegSet, register: u8) -> bool {
    set.0 >> register & 1 == 1
}

pub(crate) fn set_of(registers: impl IntoIterator<Item = u8>) -> RegSet {
    registers.into_iter().fold(RegSet::NONE, |set, register| set | RegSet::one(register))
}
