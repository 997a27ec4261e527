//! A program that is ready to run, and what it runs on.

use anyhow::{Context, Result};
use avrtakt_codegen::blocks::BlockMap;
use avrtakt_codegen::{Source, Target};
use avrtakt_hw_models::Core;
use avrtakt_sim::{Image, Machine};

pub struct Program {
    /// The path of its first input.
    pub name: String,
    /// The ELF file, unless the program came as Intel HEX.
    pub elf: Option<Vec<u8>>,
    pub image: Image,
    /// The IR and assembly that it was built from here, which its line table may name though they are in no file.
    pub texts: Vec<Source>,
    /// The device, and the costs that the compiler believes.
    pub target: Target,
    /// The timing that the simulator follows.
    pub core: Core,
    /// Whether the target's costs replace the prices in a stored block map.
    pub reprice: bool,
}

impl Program {
    /// A machine at reset, with the program loaded.
    pub fn machine(&self) -> Result<Machine> {
        Machine::new(&self.image, &self.target.device, &self.core).with_context(|| self.name.clone())
    }

    /// The map that the program carries, or else one recovered from its code.
    pub fn block_map(&self) -> Result<BlockMap> {
        let Some(elf) = &self.elf else { return Ok(BlockMap::of_flash(self.image.flash(), &self.target)) };
        match BlockMap::stored(&self.name, elf)? {
            Some(stored) if !self.reprice => Ok(stored),
            _ => Ok(BlockMap::of_elf(&self.name, elf, &self.target)?),
        }
    }
}
