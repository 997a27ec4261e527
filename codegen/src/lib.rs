//! Compiles LLVM IR and assembly to AVR executables, by cycle costs.

pub mod asm;
mod cfg;
mod elf;
mod entity;
mod error;
mod ir;
mod opt;
mod options;
mod source;
mod suggest;
mod target;

pub use error::Error;
pub use options::{CompileOptions, Level};
pub use source::Source;
pub use target::Target;
