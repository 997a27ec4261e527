//! The passes that carry knowledge from one function or variable to another.

pub(super) mod arguments;
pub(super) mod effects;
pub(super) mod inline;
pub(super) mod recursion;
mod splice;
pub(super) mod symbols;
pub(super) mod variables;
