//! A cycle-exact AVR simulator.
//!
//! ```
//! use avrtakt_hw_models::{Core, Device};
//! use avrtakt_sim::{Image, Machine, Stop};
//!
//! // ldi r24, 7; adiw r24, 1; rjmp .-2
//! let image = Image::from_words(&[0xe087, 0x9601, 0xcfff]);
//! let mut machine = Machine::new(&image, &Device::builtin("atmega328p")?, &Core::builtin("avre")?)?;
//! assert_eq!(machine.run(u64::MAX), Stop::Exit(8));
//! assert_eq!(machine.cycles(), 3);
//! assert_eq!(machine.profile().range(2..4).cycles, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chip;
mod code;
mod cpu;
#[doc(hidden)]
pub mod hex;
mod image;
mod interp;
#[cfg(feature = "jit")]
mod jit;
mod machine;
mod peripherals;
mod probes;
mod profile;
mod semantics;
mod stack;
mod stop;

pub use image::{Image, LoadError, Mmcu, Symbol, Traced};
pub use machine::{Engine, Machine};
pub use peripherals::journal::{InterruptCounts, Signal, SignalChange};
pub use peripherals::modelled_peripherals;
pub use peripherals::outside::{Attachment, CloneAttachment, Input};
pub use peripherals::pins::{Drive, Level, Pin, PinChange};
pub use probes::{DataAccess, Probes};
pub use profile::{Counts, Profile};
pub use stop::{Cause, Fault, Stop};
