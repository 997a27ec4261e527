//! A pin shows what was written to its port one cycle late, so this pass puts a `nop` between an `out` and an `in`.

use avrtakt_codegen::Error;
use avrtakt_codegen::passes::{Function, MachinePass};
use avrtakt_hw_models::{Instruction, Opcode};

#[derive(Debug)]
pub struct SettlePins;

impl MachinePass for SettlePins {
    fn name(&self) -> &str {
        "settle-pins"
    }

    fn run(&self, function: &mut Function<'_>) -> Result<(), Error> {
        for block in function.blocks() {
            let (code, before) = (function.instructions(block), function.ways(block));
            // From the end, so that an insertion leaves the earlier indices as they are.
            for index in (1..code.len()).rev() {
                if (code[index - 1].mnemonic, code[index].mnemonic) == ("out", "in") {
                    function.insert(block, index, &[Instruction::new(Opcode::Nop, [0, 0])])?;
                }
            }
            for (old, new) in before.iter().zip(function.ways(block)).filter(|(old, new)| *old != new) {
                println!("{} {block}: {} cycles, now {}", function.name(), old.cycles, new.cycles);
            }
        }
        Ok(())
    }
}
