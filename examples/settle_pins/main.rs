//! Builds a program with a machine pass of its own: `cargo run --example settle_pins -- IN.ll OUT.elf`.

mod pass;

use std::sync::Arc;

use anyhow::{Result, bail};
use avrtakt_codegen::{BuildOptions, Input, Source, Target, build};
use avrtakt_hw_models::{Core, Device};

fn main() -> Result<()> {
    let [input, output] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: settle_pins IN.ll OUT.elf");
    };
    let target = Target::new(Device::builtin("atmega328p")?, Core::builtin("avre")?);
    let mut options = BuildOptions::default();
    options.passes.push(Arc::new(pass::SettlePins));
    let executable = build(&[Input::Ir(Source::new(input, std::fs::read_to_string(input)?))], &target, &options)?;
    Ok(std::fs::write(output, executable.elf())?)
}
