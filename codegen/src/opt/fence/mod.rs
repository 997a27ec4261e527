//! Keeps what the hardware can observe as the source wrote it.
//!
//! An operation says of itself that it [is observable](crate::ir::Op::is_observable), and no pass merges or reorders
//! those. The passes here turn idioms into such operations as soon as their operands are constants, and move out from
//! between them what would come to stand there.

mod bits;
mod flash;
mod inputs;
pub(super) mod operands;
pub(super) mod rows;

use super::{Context, dead};
use crate::ir::{Function, Op};

/// There must be no dead instruction.
pub(super) fn run(function: &mut Function, context: &mut Context) {
    if function.has(Op::is_observable)
        && bits::recognise(function, context.target) | flash::recognise(function, context)
    {
        dead::run(function);
    }
    inputs::declare_changes(function);
}
