//! Where inlined calls lie in the linked code, so that they can be timed without being kept out of line.
//!
//! [`source`] notes the loops of the IR before any pass changes them, [`span`] finds each call in the finished machine
//! code, and [`table`] carries the answers through the linker. None of it bears on the code.

mod source;
mod span;
mod table;

pub(crate) use source::SourceShape;
pub(crate) use table::Writer;
pub use table::{InlinedCall, Obstacle, inlined_calls};
