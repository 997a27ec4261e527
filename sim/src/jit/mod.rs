//! Chooses how hot code runs.

use crate::chip::Chip;
use crate::code::Code;
use crate::interp::{self, Pause, Steady};

#[derive(Clone, Default)]
pub(crate) struct Jit {}

impl Jit {
    pub(crate) fn run(&mut self, chip: &mut Chip, code: &Code, _eager: bool) -> Pause {
        interp::run(chip, code, &Steady)
    }
}
