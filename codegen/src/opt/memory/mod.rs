//! What is known of memory, and the passes that rest on it.
//!
//! Like C, they take an address that is derived from an object to stay inside it. Unlike C, they take every volatile
//! access for a point at which an interrupt handler may read and write whatever it can reach.

pub(super) mod alias;
pub(super) mod constants;
pub(super) mod contents;
pub(super) mod promote;
pub(super) mod roots;
pub(super) mod slots;
pub(super) mod stores;
pub(super) mod survey;
