//! Compiles LLVM IR and assembly to AVR executables, by cycle costs.
//!
//! ```
//! use avrtakt_codegen::{BuildOptions, Input, Source, Target, build};
//! use avrtakt_hw_models::{Core, Device};
//!
//! let module = Source::new("seven.ll", "define i16 @main() {\n  ret i16 7\n}");
//! let target = Target::new(Device::builtin("atmega328p")?, Core::builtin("avre")?);
//! let executable = build(&[Input::Ir(module)], &target, &BuildOptions::default())?;
//! let main = executable.blocks().blocks.iter().find(|block| block.function == "main").unwrap();
//! assert_eq!(main.exits[0].cycles.most, 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
#[doc(hidden)]
pub mod inlined;
#[doc(hidden)]
pub mod inspect;
mod ir;
mod layout;
mod link;
mod llvm;
mod machine;
mod mir;
mod names;
mod opt;
mod options;
pub mod passes;
mod prices;
pub mod profile;
mod regalloc;
pub mod rules;
mod select;
mod sequences;
mod source;

mod target;

pub use build::{Binary, BuildOptions, Input, build, build_assembly, build_object};
#[doc(hidden)]
pub use elf::{architecture::check_program, device_note::recorded_device};
pub use error::Error;
pub use link::Executable;
#[doc(hidden)]
pub use link::intel_hex;
#[doc(hidden)]
pub use llvm::REGISTER_VARIABLE;
#[doc(hidden)]
pub use llvm::target_cpu;
pub(crate) use options::CompileOptions;
pub use options::Level;
pub use source::Source;
pub use target::Target;
