//! The decoder against GNU binutils.

use std::path::Path;
use std::process::Command;

use avrtakt_hw_models::{Instruction, Opcode};

/// The word after each one, which is the operand of two-word instructions and else `ldi`.
const SECOND: u16 = 0xe234;

/// avr-objdump's text for each of the 65,536 words.
fn objdump(machine: &str) -> Vec<String> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("words-{}.bin", machine.replace(':', "")));
    let bytes: Vec<u8> = (0..=u16::MAX).flat_map(|word| [word, SECOND]).flat_map(u16::to_le_bytes).collect();
    std::fs::write(&path, bytes).unwrap();
    let output = Command::new("avr-objdump").args(["-Dz", "-b", "binary", "-m", machine]).arg(&path).output().unwrap();
    let listing = String::from_utf8(output.stdout).unwrap();
    let texts = listing.lines().filter_map(|line| {
        let (address, rest) = line.split_once(":\t")?;
        let text = rest.split_once('\t')?.1.split(';').next()?;
        u32::from_str_radix(address.trim(), 16).ok()?.is_multiple_of(4).then(|| normalise(text))
    });
    texts.collect()
}

/// Single spaces, and numbers in decimal.
fn normalise(text: &str) -> String {
    let word = |word: &str| match word.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).unwrap().to_string(),
        None => word.to_owned(),
    };
    text.split([' ', '\t', ',']).filter(|it| !it.is_empty()).map(word).collect::<Vec<_>>().join(" ")
}

/// Our text, with the one known difference of spelling undone: objdump has no `lsl`, `rol`, `tst` or `clr`.
fn ours(word: u16, decoded: Option<Instruction>) -> String {
    normalise(&match decoded {
        None => format!(".word {word}"),
        Some(instruction) if ["lsl", "rol", "tst", "clr"].contains(&instruction.mnemonic()) => {
            format!("{instruction:#}")
        }
        Some(instruction) => instruction.to_string(),
    })
}

#[test]
#[ignore = "needs binutils-avr"]
fn every_word_decodes_as_in_objdump() {
    let expected = objdump("avr:107");
    assert_eq!(expected.len(), 65_536);
    for (word, expected) in (0..=u16::MAX).zip(expected) {
        assert_eq!(ours(word, Instruction::decode(word, SECOND)), expected, "{word:#06x}");
    }
}

#[test]
#[ignore = "needs binutils-avr"]
fn every_word_decodes_as_in_objdump_for_the_reduced_core() {
    let expected = objdump("avr:100");
    assert_eq!(expected.len(), 65_536);
    for (word, expected) in (0..=u16::MAX).zip(expected) {
        let mut decoded = Instruction::decode_reduced(word);
        match &mut decoded {
            // This core has no two-word instruction, so there is no second word to compare.
            Some(instruction) if instruction.words() == 2 => continue,
            // A known difference: objdump 2.26 drops bit 7 of these addresses, which the manual and avr-as have.
            Some(Instruction { opcode: Opcode::LdsReduced, operands: [_, address] })
            | Some(Instruction { opcode: Opcode::StsReduced, operands: [address, _] }) => *address &= 0x7f,
            _ => {}
        }
        assert_eq!(ours(word, decoded), expected, "{word:#06x}");
    }
}
