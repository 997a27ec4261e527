//! The files that `build` writes, and frozen samples of those that later releases must still read.

use crate::support::{Folder, sample};

#[test]
fn hex_and_mem_hold_flash() {
    let folder = Folder::new();
    folder.write("a.s", "ldi r24, 7 $ 1: rjmp 1b\n.data\n.byte 0x55");
    folder.run("avrtakt build --no-startup a.s -o a.hex");
    folder.run("avrtakt build --no-startup a.s -o a.mem");
    assert_eq!(folder.read("a.hex"), b":0500000087E0FFCF5571\n:00000001FF\n");
    assert_eq!(folder.read("a.mem"), b"e087\ncfff\nff55\n");
}

#[test]
fn hex_reaches_past_64_kib() {
    let folder = Folder::new();
    folder.write("a.s", ".global main\nmain: jmp 1f\n.space 140000\n1: ldi r24, 0 $ ret");
    folder.run("avrtakt build --mcu atmega2560 a.s -o a.hex");
    folder.run("avrtakt check --mcu atmega2560 a.hex");
}

#[test]
fn an_object_links_to_the_same_program_as_its_source() {
    let folder = Folder::new();
    folder.output(0, "avrtakt build --mcu attiny85 -o direct.elf", &[&sample("sum.s")]);
    folder.output(0, "avrtakt build --mcu attiny85 -o a.o", &[&sample("sum.s")]);
    folder.run("avrtakt build a.o -o linked.elf");
    assert!(folder.read("direct.elf") == folder.read("linked.elf"));
}

#[test]
fn text_as_windows_saves_it_builds_the_same() {
    let folder = Folder::new();
    let text = std::fs::read_to_string(sample("sum.s")).unwrap();
    folder.write("clean.s", &text).write("é b.s", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    folder.run("avrtakt build clean.s -o clean.elf");
    folder.output(0, "avrtakt build -o saved.elf", &["é b.s"]);
    assert!(folder.read("clean.elf") == folder.read("saved.elf"));
}

#[test]
fn version_1_of_the_block_map_and_of_the_marks_is_read() {
    for name in ["sum-v1.elf", "sum-v1.o"] {
        let text = Folder::new().output(0, "avrtakt check", &[&sample(name)]);
        assert!(text.contains("bb1+2 (loop)"), "{text}");
    }
}
