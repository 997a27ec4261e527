//! Compiles LLVM IR and assembly to AVR executables, by cycle costs.

mod cfg;
mod entity;
mod error;
mod ir;
mod options;
mod source;

pub use error::Error;
pub use options::{CompileOptions, Level};
pub use source::Source;
