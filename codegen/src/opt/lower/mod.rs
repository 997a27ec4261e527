//! Replaces what the selector does not take with branches, loops and calls.

pub(super) mod arithmetic;
pub(super) mod branch;
mod count;
pub(super) mod divide;
pub(super) mod floats;
pub(super) mod helpers;
pub(super) mod memory;
pub(super) mod select;
mod shift;
pub(super) mod switch;

/// Up to this width, the smallest loop that takes a bit at a time is about as fast as libgcc's routine. Beyond it, whole
/// bytes have to be passed over, even for size.
const MAX_PLAIN_BITS: u32 = 32;
