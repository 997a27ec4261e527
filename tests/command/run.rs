//! `avrtakt run`

use crate::support::Folder;

fn with_main(body: &str) -> Folder {
    let folder = Folder::new();
    folder.write("a.s", format!(".global main\n.type main,@function\nmain:\n{body}\n.size main,.-main\n"));
    folder
}

#[test]
fn each_stop_has_its_exit_status() {
    for (body, stop, status) in [
        ("ldi r24, 42\nret", "exit", 42),
        ("ldi r24, 1\nout 0x33, r24\nsleep", "sleep", 0),
        ("ldi r24, 1\nbreak", "break", 0),
        ("cli\nclr r24\n1: rjmp 1b", "halt", 123),
        ("1: nop\nrjmp 1b", "limit", 124),
        ("lds r0, 0x4000", "fault", 125),
    ] {
        let report = with_main(body).json(status, "avrtakt run a.s --json --max-cycles 1000", &[]);
        assert_eq!(
            (&report["stop"], &report["exit_code"], &report["version"]),
            (&stop.into(), &status.into(), &1.into())
        );
    }
}

#[test]
fn a_fault_gives_the_address_the_function_and_the_cause() {
    let folder = with_main("nop\nsts 0x4000, r0");
    let fault = &folder.json(125, "avrtakt run a.s --json", &[])["fault"];
    let summary = String::from_utf8(folder.command("avrtakt run a.s", &[]).output().unwrap().stderr).unwrap();
    let expected = format!("fault at {:#06x} in main: store to 0x4000", fault["address"].as_u64().unwrap());
    assert!(summary.contains(&expected), "{summary}");
}

#[test]
fn serial_output_and_the_report_go_to_different_streams() {
    let folder =
        with_main("ldi r24, 8\nsts 0xc1, r24\nldi r24, 'h'\nsts 0xc6, r24\nldi r24, 'i'\nsts 0xc6, r24\nclr r24\nret");
    assert_eq!(folder.run("avrtakt run a.s"), "hi");
    assert_eq!(folder.command("avrtakt run a.s --json", &[]).output().unwrap().stderr, b"hi");
}

#[test]
fn blocks_hold_their_counts_and_add_up_in_elf_and_hex() {
    let folder = with_main("push r0\nldi r24, 10\n1: dec r24\nbrne 1b\npop r0\nret");
    folder.run("avrtakt build a.s -o a.hex");
    for input in ["a.s", "a.hex"] {
        let report = folder.json(0, &format!("avrtakt run {input} --blocks --json"), &[]);
        let blocks = report["blocks"].as_array().unwrap();
        let repeated = blocks.iter().find(|block| block["count"] == 10).unwrap();
        assert_eq!((&repeated["taken"], &repeated["cycles"]), (&9.into(), &29.into()));
        assert_eq!(report["cycles"], blocks.iter().map(|block| block["cycles"].as_u64().unwrap()).sum::<u64>());
        assert_eq!(report["stack_bytes"], 3);
    }
}

#[test]
fn the_core_sets_the_cycles() {
    let folder = with_main("clr r24\nret");
    folder.write("mine.toml", "base = 'avre'\n[cycles]\nret = 14");
    let cycles = |core: &str| folder.json(0, &format!("avrtakt run a.s --json --core {core}"), &[])["cycles"].as_u64();
    assert_eq!(cycles("mine.toml").unwrap(), cycles("avre").unwrap() + 10);
}
