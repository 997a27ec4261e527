//! Compiles LLVM IR and assembly to AVR executables, by cycle costs.

mod abi;
mod asm;
pub mod blocks;
mod build;
mod cfg;
mod compile;
mod dwarf;
mod elf;
mod entity;
mod error;
mod ir;
mod layout;
mod link;
mod llvm;
mod machine;
mod mir;
mod names;
mod opt;
mod options;
mod prices;
mod regalloc;
pub mod rules;
mod select;
mod sequences;
mod source;
mod suggest;
mod target;

pub use build::{Binary, BuildOptions, Input, build, build_assembly, build_object};
pub use elf::device_note::recorded_device;
pub use error::Error;
pub use link::Executable;
pub use llvm::target_cpu;
pub use options::{CompileOptions, Level};
pub use source::Source;
pub use target::Target;
