use avrtakt_hw_models::{Access, Core, Form, Instruction, Memory, Opcode, Outcome, PcWidth};

const PC: PcWidth = PcWidth::Bits16;

fn cycles(core: &Core, form: &str) -> Option<u32> {
    core.cycles(Form::from_name(form).unwrap_or_else(|| panic!("no form {form}")))
}

fn error(text: &str) -> String {
    Core::from_toml(text).unwrap_err().to_string()
}

/// The forms that a row such as `ld X+/Y+/Z+` stands for.
fn forms_of_row(row: &str) -> Vec<String> {
    match row.split_once(' ') {
        Some((mnemonic, pointers)) => pointers.split('/').map(|pointer| format!("{mnemonic} {pointer}")).collect(),
        None if row == "ldd" => vec!["ldd Y+q".into(), "ldd Z+q".into()],
        None => vec![row.into()],
    }
}

#[test]
fn core_files_agree_with_the_timing_table() {
    let rows: Vec<Vec<&str>> = include_str!("avr-timing.tsv")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split('\t').collect())
        .collect();
    assert_eq!(rows.len(), 132);
    for column in 2..7 {
        let core = Core::builtin(rows[0][column]).unwrap();
        for row in &rows[1..] {
            let (name, cell) = (row[0], row[column]);
            let context = format!("{name} on {}", core.name);
            let Some((loads, memory)) = name.split_once(" from ") else {
                assert_eq!(Form::from_name(name).unwrap().opcode().words().to_string(), row[1], "{context}");
                match cell {
                    "var" | "?" => assert!(cycles(&core, name).is_some(), "{context}"),
                    _ => assert_eq!(cycles(&core, name), cell.parse().ok(), "{context}"),
                }
                continue;
            };
            let Ok(expected) = cell.parse::<u32>() else { continue };
            let memory = if memory == "I/O" { Memory::Io } else { Memory::Flash };
            for form in forms_of_row(loads) {
                let load = Instruction::new(Form::from_name(&form).unwrap().opcode(), [16, 1]);
                assert_eq!(core.price_reaching(load, memory, PC), Some(expected), "{context}");
            }
        }
    }
    let unlisted = Form::all().filter(|form| rows.iter().all(|row| row[0] != form.name()));
    assert_eq!(unlisted.map(Form::name).collect::<Vec<_>>(), ["lsl", "rol", "tst", "clr"]);
}

#[test]
fn a_mnemonic_sets_its_equal_operand_form_unless_that_is_named() {
    let core = Core::builtin("slow-logic").unwrap();
    let prices = ["add", "lsl", "and", "tst", "clr", "sub"].map(|form| cycles(&core, form).unwrap());
    assert_eq!(prices, [1, 4, 4, 4, 4, 1]);
    assert_eq!(core.price(Instruction::new(Opcode::Add, [5, 5]), Outcome::Next, PC), Some(4));
    let core = Core::from_toml("base = 'avre'\n[cycles]\n'ld X+' = 7\nld = 3\nlds = 5").unwrap();
    let prices = ["ld X+", "ld -Z", "ldd Y+q", "lds", "lds 1-word"].map(|form| cycles(&core, form));
    assert_eq!(prices, [Some(7), Some(3), Some(2), Some(5), None]);
}

#[test]
fn later_copy_entries_win_and_direction_matters() {
    let core = Core::builtin("banked").unwrap();
    assert_eq!([core.mov(1, 7), core.mov(7, 8), core.mov(24, 0), core.mov(0, 24)], [1, 4, 6, 4]);
    assert_eq!([core.movw(2, 6), core.movw(6, 8), core.movw(30, 6), core.movw(6, 30)], [1, 4, 6, 4]);
    assert_eq!(core.price(Instruction::new(Opcode::Mov, [0, 24]), Outcome::Next, PC), Some(6));
    let core = Core::from_toml("base = 'avre'\n[[copy]]\nfrom = 'r3-r6'\nto = 'r0-r31'\ncycles = 2\nmovw = 9").unwrap();
    assert_eq!([core.mov(3, 0), core.movw(2, 0), core.movw(4, 0), core.movw(6, 0)], [2, 1, 9, 1]);
}

#[test]
fn without_removes_opcodes() {
    let core = Core::from_toml("base = 'avre'\nwithout = ['mul', 'lpm Z+']").unwrap();
    let has = [Opcode::Mul, Opcode::Muls, Opcode::LpmZInc, Opcode::LpmZ].map(|opcode| core.has(opcode, PC));
    assert_eq!(has, [false, true, false, true]);
    assert!(Core::builtin("avrrc").unwrap().has(Opcode::Cpse, PC));
    assert!(!Core::builtin("lgt8xm").unwrap().has(Opcode::Ret, PcWidth::Bits22));
}

#[test]
fn written_cores_read_back_equal() {
    let mut seed = 1u32;
    let mut random = |below: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) % below
    };
    for name in Core::builtin_names() {
        let mut core = Core::builtin(name).unwrap();
        assert_eq!(Core::from_toml(&core.to_toml()).unwrap(), core, "{name}");
        for form in Form::all() {
            if core.cycles(form).is_some() {
                core.set_cycles(form, 1 + random(5));
            }
        }
        for _ in 0..60 {
            core.set_mov(random(32) as u8, random(32) as u8, 1 + random(3));
            core.set_movw(random(32) as u8, random(32) as u8, 1 + random(3));
        }
        core.set_wait(Memory::Sram, Access::Store, 2);
        assert_eq!(Core::from_toml(&core.to_toml()).unwrap(), core, "{name}, changed");
    }
}

#[test]
fn a_file_with_a_byte_order_mark_and_crlf_reads_like_a_clean_one() {
    let clean = "base = 'avre'\n[cycles]\nadd = 2\n";
    assert_eq!(Core::from_toml(&format!("\u{feff}{}", clean.replace('\n', "\r\n"))), Core::from_toml(clean));
}

#[test]
fn mistakes_are_located_and_explained() {
    for (text, expected) in [
        (
            "base = 'avre'\n[cycles]\nswop = 2",
            "line 3, column 1: `swop` is neither a mnemonic nor a form; did you mean `swap`?",
        ),
        ("base = 'avre'\n[cycles]\nbrbs = 2", "set \"brbs not taken\", \"brbs taken\""),
        ("base = 'avre'\n[cycles]\nbreq = 2", "`breq` is an alias of `brbs`"),
        ("base = 'avre'\n[cycles]\nadd = 0", "line 3, column 7: cycles must be from 1 to 10000"),
        (
            "base = 'avre'\n[[copy]]\nfrom = 'r9-r2'\nto = 'r0'\ncycles = 1",
            "line 3, column 8: `r9-r2` is not a register",
        ),
        ("base = 'avre'\n[wait]\nio = 'slow'", "line 3, column 6: expected a number of cycles"),
        ("base = 'avr'", "line 1, column 8: unknown core `avr`"),
        ("base = 'avre'\ncycle = 1", "line 2, column 1: unknown field `cycle`"),
        ("version = 2\nfuture = 1", "format version 2 is unknown"),
        ("[cycles]\nadd = 1", "add `base = \"avre\"`"),
    ] {
        assert!(error(text).contains(expected), "{text:?} gave {:?}", error(text));
    }
}
