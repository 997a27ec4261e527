use avrtakt_hw_models::{ALIASES, Alias, Flags, Instruction, Opcode, Pointer, PointerMode, RegSet};

#[test]
fn every_word_that_decodes_encodes_to_itself() {
    let mut assigned = 0;
    for word in 0..=u16::MAX {
        for instruction in [Instruction::decode(word, !word), Instruction::decode_reduced(word)].into_iter().flatten() {
            assert_eq!(instruction.encode().unwrap()[0], word, "{instruction}");
        }
        if let Some(instruction) = Instruction::decode(word, !word) {
            assert_eq!(*instruction.encode().unwrap(), [word, !word][..instruction.words() as usize]);
            assigned += 1;
        }
    }
    assert_eq!(assigned, 65_536 - 1554);
}

#[test]
fn mnemonics_and_opcodes_lead_to_each_other() {
    for &opcode in Opcode::ALL {
        assert!(Opcode::from_mnemonic(opcode.mnemonic()).any(|found| found == opcode));
        assert_eq!(Opcode::ALL[opcode as usize], opcode);
    }
    for alias in ALIASES {
        assert_eq!(Opcode::from_mnemonic(&alias.mnemonic.to_uppercase()).collect::<Vec<_>>(), [alias.opcode]);
    }
    assert_eq!(Alias::find("cbr").unwrap().expand([16, 0x0f]).to_string(), "andi r16, 0xf0");
    assert_eq!(Opcode::store(Pointer::Y, PointerMode::Displaced), Some(Opcode::StdY));
    assert_eq!(Opcode::load(Pointer::X, PointerMode::Displaced), None);
}

#[test]
fn operands_out_of_range_are_refused() {
    let error = |opcode, operands| Instruction::new(opcode, operands).encode().unwrap_err().to_string();
    assert_eq!(error(Opcode::Ldi, [15, 0]), "operand 1 of `ldi` is 15; expected r16 to r31");
    assert_eq!(error(Opcode::Movw, [0, 3]), "operand 2 of `movw` is 3; expected an even register from r0 to r30");
    assert_eq!(error(Opcode::Brbs, [0, 64]), "operand 2 of `brbs` is 64; expected a distance of -64 to 63 words");
}

#[test]
fn instructions_know_what_they_read_and_write() {
    let load = Instruction::new(Opcode::LdXInc, [5, 0]);
    assert_eq!((load.reads(), load.writes()), (RegSet::pair(26), RegSet::pair(26) | RegSet::one(5)));
    let multiply = Instruction::new(Opcode::Mul, [4, 9]);
    assert_eq!((multiply.reads(), multiply.writes()), (RegSet::one(4) | RegSet::one(9), RegSet::pair(0)));
    assert_eq!(Instruction::new(Opcode::Cpc, [0, 1]).flags_read(), Flags::Z | Flags::C);
    assert_eq!(Instruction::new(Opcode::Brbc, [4, 0]).flags_read(), Flags::S);
    assert_eq!(Instruction::new(Opcode::Out, [0x3f, 0]).flags_written(), Flags::ALL);
}
