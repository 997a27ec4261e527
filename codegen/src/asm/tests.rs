use avrtakt_hw_models::{Core, Device};

use super::*;
use crate::elf::marks::{BlockName, Mark};
use crate::elf::{Binding, Definition, read, write};

fn target(device: &str) -> Target {
    let device = Device::builtin(device).unwrap();
    Target::new(device.clone(), Core::builtin(&device.core).unwrap())
}

fn object(text: &str) -> Object {
    assemble(&Source::new("t.s", text), &target("atmega328p"), &[]).unwrap()
}

#[track_caller]
fn check(text: &str, bytes: &[u8]) {
    assert_eq!(object(text).sections[0].data, bytes);
}

#[track_caller]
fn refused(text: &str, message: &str) {
    let error = assemble(&Source::new("t.s", text), &target("atmega328p"), &[]).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

fn marks_of(text: &str) -> Vec<(u32, Mark)> {
    crate::elf::marks::read(&object(text)).unwrap().into_iter().map(|(_, offset, mark)| (offset, mark)).collect()
}

#[test]
fn operands_take_every_spelling() {
    check("LDI R16, ';' $ mov __tmp_reg__, ZH ; two", &[0x0b, 0xe3, 0x0f, 0x2e]);
    check("ldi 16, -1\r\ncbr r16, 1 /* a\nb */\nadiw Z, 1", &[0x0f, 0xef, 0x0e, 0x7f, 0x31, 0x96]);
    check(".byte '\n', ' '\n.byte 'a\n", b"\n a");
    check("; old line ends\rnop\r", &[0, 0]);
    check("ldd r0, Y + later\nst -X, r1\nlater = 3", &[0x0b, 0x80, 0x1e, 0x92]);
}

#[test]
fn precedence_is_that_of_gnu_as() {
    check(".byte 1 + 2 << 3, 1 | 2 + 1, 2 == 2, 1 && 2, -7 / 2, ~0 ! 0, 010, 0b11", &[17, 4, 255, 1, 253, 255, 8, 3]);
    check(".byte lo8(0x123456), hi8(0x123456), hh8(0x123456), pm_lo8(0x10)", &[0x56, 0x34, 0x12, 8]);
}

#[test]
fn a_symbol_that_is_set_again_keeps_its_earlier_value_in_earlier_uses() {
    check("n = 0\n.rept 2\nldi r16, n\nn = n + 1\n.endr", &[0x00, 0xe0, 0x01, 0xe0]);
    check("n = 0\n.rept 1000\nn = n + 1\n.endr\n.word n", &[0xe8, 3]);
}

#[test]
fn macros_repeats_and_conditions_nest() {
    check(
        ".macro m a, b=7, c:vararg\n.byte \\a, \\b\n.irp x, \\c\n.byte \\x\n.endr\n.endm\nm 1\nm 2,,3,4",
        &[1, 7, 2, 7, 3, 4],
    );
    check(".macro m n\n.if \\n == 0\n.exitm\n.endif\n.byte \\n\nm (\\n-1)\n.endm\nm 3", &[3, 2, 1]);
    check(".if 0\n.if bad\n.else\nbad\n.endif\n.elseif 1\n.byte 1\n.else\n.byte 2\n.endif", &[1]);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    refused("nop\n  ldi r1, 0", "t.s:2:3: expected r16 to r31, found r1");
    refused("lid r16, 0", "did you mean `ld");
    refused("des 1", "the atmega328p has no `des K`");
    refused("rjmp 1f", "the label `1f` is not defined");
    refused("brne 1f\n.space 128\n1:", "64 words away");
    refused("a: a: nop\na:", "`a` is already defined");
    refused("a = b\nb = a + 1\n.byte a * 2", "defined by itself");
    refused(".byte 0\nnop", "odd address");
    refused(".if 1", "no `.endif`");
    refused(".byte 1/0", "division by zero");
}

#[test]
fn limits_are_refused() {
    refused(".space 1 << 40", "more than 8 MiB");
    refused(".macro m\nm\n.endm\nm", "nested more than");
    refused(".rept 1 << 60\n.list\n.endr", "expand to more than");
    refused(&format!(".byte {}", "(".repeat(10_000)), "nested more than");
}

#[test]
fn a_fragment_counts_only_its_own_section() {
    let text = "call f $ rjmp 1b\n.pushsection .data\n.long 0\n.popsection\n.rept 3\nnop\n.endr";
    assert_eq!(fragment_size(text, "", &target("atmega328p")).unwrap(), 12);
    assert_eq!(fragment_size("lds r16, x", "", &target("attiny10")).unwrap(), 2);
    assert_eq!(fragment_size("two", ".byte 1\n.macro two\nnop\nnop\n.endm", &target("attiny10")).unwrap(), 4);
}

#[test]
fn any_name_survives_quoting() {
    let name = "a \"b\"\\;$\né";
    let mut text = format!("{}:\n", crate::syntax::quote_symbol(name));
    marks::block(&mut text, name, "bb0", "12");
    assert!(object(&text).symbols.iter().any(|symbol| symbol.name == name));
    let block = BlockName { function: name.into(), name: "bb0".into(), ir_block: "12".into() };
    assert_eq!(marks_of(&text), [(0, Mark::Block(block))]);
}

#[test]
fn only_marked_jumps_of_no_measured_stretch_may_shrink() {
    let mut text = "call f\n;@relax\ncall f\n".to_owned();
    marks::verbatim(&mut text, "call f");
    text += "1: call f\n2: call f\nldi r16, 2b - 1b\n";
    assert_eq!(marks_of(&text), [(4, Mark::Relaxable), (16, Mark::Relaxable)]);
}

#[test]
fn an_object_reads_back_as_written() {
    let written = object(".section .text.f,\"axG\",@progbits,f,comdat\n.weak f\nf: call g+2\n.comm c, 3, 2");
    let read = read::object("t.o", &write::relocatable(&written).unwrap()).unwrap();
    let section = &read.sections[1];
    assert_eq!((section.group.as_deref(), &section.data), (Some("f"), &written.sections[1].data));
    let relocation = section.relocations[0];
    assert_eq!((&*read.symbols[relocation.symbol].name, relocation.addend), ("g", 2));
    let named = |name: &str| read.symbols.iter().find(|symbol| symbol.name == name).unwrap();
    assert_eq!((named("f").binding, named("c").definition), (Binding::Weak, Definition::Common { align: 2 }));
}
