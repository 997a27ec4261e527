//! Compiles LLVM IR and assembly to AVR executables, by cycle costs.

mod error;
mod source;

pub use error::Error;
pub use source::Source;
