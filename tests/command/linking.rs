//! Symbols, dropped sections, relaxation and layout.

use avrtakt_codegen::{Executable, Level};
use avrtakt_hw_models::{Device, Opcode};
use avrtakt_sim::{Image, Stop};

use crate::support::{Folder, link, simulate, target};

#[track_caller]
fn exits_with(status: u8, device: &str, texts: &[&str]) -> Executable {
    let target = target(device);
    let executable = link(texts, &target, Level::Speed);
    assert_eq!(simulate(executable.elf(), &target).stop, Stop::Exit(status), "{device}");
    executable
}

fn opcodes<'a>(executable: &'a Executable, function: &str) -> Vec<&'a str> {
    let blocks = executable.blocks().blocks.iter().filter(|block| block.function == function);
    blocks.flat_map(|block| &block.instructions).map(|it| it.opcode.split(',').next().unwrap()).collect()
}

#[test]
fn a_strong_definition_beats_a_weak_one_in_either_order() {
    let weak = ".global main\n.weak f, absent\nmain: call f $ subi r24, lo8(absent) $ ret\nf: ldi r24, 1 $ ret";
    let strong = ".global f\nf: ldi r24, 2 $ ret";
    exits_with(1, "atmega328p", &[weak]);
    exits_with(2, "atmega328p", &[weak, strong]);
    exits_with(2, "atmega328p", &[strong, weak]);
}

#[test]
fn commons_share_the_largest_size_and_alignment() {
    let main =
        ".global main\nmain: lds r24, d $ lds r24, c $ ldi r24, lo8(__bss_end) $ ret\n.comm c, 2\n.data\nd: .byte 1";
    exits_with(16 + 9, "atmega328p", &[main, ".comm c, 9, 16"]);
}

#[test]
fn the_first_copy_of_a_comdat_group_is_kept() {
    let copy = |n| format!(".section .text.f,\"axG\",@progbits,f,comdat\n.global f\nf: ldi r24, {n} $ ret");
    exits_with(1, "atmega328p", &[&copy(1), &(copy(2) + "\n.text\n.global main\nmain: jmp f")]);
}

#[test]
fn unused_sections_and_start_up_cost_nothing() {
    let text = ".global main\nmain: ldi r24, 0 $ ret\n.section .text.dead\ndead: call missing\n.data\n.space 9000";
    let vectors = 26 * 4;
    assert_eq!(exits_with(0, "atmega328p", &[text]).flash().len(), vectors + 26);
}

#[test]
fn every_device_gets_its_whole_vector_table() {
    for name in Device::builtin_names() {
        let device = Device::builtin(name).unwrap();
        let last = device.vectors.len() as u32 - 1;
        let text = format!(".global main, __vector_{last}\nmain: ldi r24, 0 $ ret\n__vector_{last}: reti");
        let executable = exits_with(0, name, &[&text]);
        let image = Image::from_elf(executable.elf()).unwrap();
        let leads_to = |vector: u32| executable.blocks().block_at(vector * device.vector_size).unwrap().exits[0].to;
        assert_eq!(leads_to(last), Some(image.symbol(&format!("__vector_{last}")).unwrap().address), "{name}");
        assert_eq!(leads_to(1), Some(image.symbol("__bad_interrupt").unwrap().address), "{name}");
        let long = device.vector_size == 4 && device.has(Opcode::Jmp);
        assert_eq!(opcodes(&executable, "__vectors")[0], if long { "jmp" } else { "rjmp" });
    }
}

#[test]
fn near_calls_shrink_and_what_spans_them_follows() {
    let text = ".global main\n.type main, @function\nmain:\n;@block main bb0\nldi r24, 0 $ rjmp .+4 $ call far\n\
        1: call near\n;@verbatim\ncall near\n;@end\ncall far\n2: lds r25, length $ add r24, r25 $ ret\n.size main, . - main\n\
        near:\n;@block near bb0\ninc r24 $ ret\n.space 5000\nfar: jmp near\n.data\nlength: .byte 2b - 1b";
    let executable = exits_with(3 + 10, "atmega328p", &[text]);
    assert_eq!(opcodes(&executable, "main"), ["ldi", "rjmp", "call", "rcall", "call", "call", "lds", "add", "ret"]);
    assert_eq!(Image::from_elf(executable.elf()).unwrap().symbol("main").unwrap().size, 26);
}

#[test]
#[ignore = "needs avr-libc"]
fn the_c_librarys_calls_shrink_too() {
    let folder = Folder::with_libc();
    // 2.25 is 0x40100000, and its root 0x3fc00000.
    folder.write("a.s", ".global main\nmain: clr r22 $ clr r23 $ ldi r24, 0x10 $ ldi r25, 0x40 $ rcall sqrt $ ret");
    folder.run("avrtakt build a.s -o a.elf");
    assert_eq!(simulate(&folder.read("a.elf"), &target("atmega328p")).stop, Stop::Exit(0xc0));
    let listing = folder.run("avr-objdump -d a.elf");
    let library = listing.split_once("<main>:").unwrap().1;
    assert!(library.contains("\trcall") && !library.contains("\tcall") && !library.contains("\tjmp"), "{library}");
}

#[test]
fn a_call_shrinks_exactly_as_far_as_rcall_reaches() {
    for (gap, opcode) in [(4090, "rcall"), (4094, "call")] {
        let text = format!(".global main\nmain:\n;@block main bb0\ncall f $ ret\n.space {gap}\nf: ldi r24, 5 $ ret");
        assert_eq!(opcodes(&exits_with(5, "atmega328p", &[&text]), "main")[0], opcode);
    }
}

#[test]
fn relative_jumps_wrap_round_in_8_kib() {
    exits_with(5, "attiny85", &[".global main\nmain: rjmp f\n.space 7000\nf: ldi r24, 5 $ ret"]);
}

#[test]
fn a_pointer_to_far_code_goes_through_a_trampoline() {
    let text = ".global main\nmain: ldi r24, 0 $ ldi r30, lo8(gs(f)) $ ldi r31, hi8(gs(f)) $ eicall\n\
        lds r30, p $ lds r31, p + 1 $ eijmp\n.space 140000\nf: subi r24, -3 $ ret\n.data\np: .word gs(f)";
    exits_with(6, "atmega2560", &[text]);
}

#[test]
fn read_only_data_stays_in_flash_where_that_is_mapped() {
    let text = ".global main\nmain: ldi r30, lo8(c) $ ldi r31, hi8(c) $ ld r24, Z $ ldi r25, lo8(__data_end - 0)\n\
        subi r25, lo8(__data_start) $ add r24, r25 $ ret\n.section .rodata\nc: .byte 40, 0";
    for (device, ram_bytes) in [("atmega328p", 2), ("atmega4809", 0), ("attiny3216", 0), ("attiny10", 0)] {
        exits_with(40 + ram_bytes, device, &[text]);
    }
}

#[test]
fn faults_of_the_whole_program_are_explained() {
    let folder = Folder::new();
    let refuses = |text: &str, parts: &[&str]| {
        folder.write("a.s", text).refuses("avrtakt build a.s b.s -o out.elf", parts);
        assert!(!folder.path("out.elf").exists());
    };
    folder.write("b.s", ".global helper\nhelper: ret");
    refuses(".global main\nmain: nop $ call helpr", &["a.s", "`helpr`, used at `main`+0x2", "did you mean `helper`"]);
    refuses(".global main\nmain: call printf", &["`printf`", "install avr-libc"]);
    refuses("nop", &["no `main`"]);
    refuses(".global helper\nhelper:", &["b.s", "`helper` is already defined in a.s"]);
    refuses(".global main\nmain: .space 40000", &["bytes of flash", "more than the 32768", "`main` (40000 bytes)"]);
    refuses(".global main\nmain: lds r0, b\n.lcomm b, 2050", &["2050 bytes of RAM, 2 more"]);
    refuses(".global main\nmain: brne helper\n.space 200", &["`main` cannot refer to `helper`", "100 words away"]);
}

#[test]
fn without_start_up_the_code_precedes_the_tables() {
    let folder = Folder::new();
    folder.write("a.s", ".section .progmem.data,\"a\"\n.word 0x1234\n.text\nldi r24, 7\n");
    folder.run("avrtakt build a.s --no-startup -o a.mem");
    assert_eq!(String::from_utf8(folder.read("a.mem")).unwrap().to_lowercase(), "e087\n1234\n");
}

#[test]
fn with_vectors_of_its_own_a_program_loses_the_text_that_nothing_reaches() {
    let folder = Folder::new();
    folder.write("start.s", ".section .vectors,\"ax\"\nrjmp go\n.text\ngo: rjmp go\n");
    folder.write("bare.s", "go: rjmp go\n").write("spare.s", ".global spare\nspare: .fill 100, 2, 0\n");
    let has_spare = |files: &str| {
        folder.run(&format!("avrtakt cc -mmcu=atmega328p -nostartfiles {files} spare.s -o a.elf -Wl,-Map=a.map"));
        String::from_utf8_lossy(&folder.read("a.map")).contains(" spare\n")
    };
    assert_eq!(
        ["start.s -Wl,--gc-sections", "start.s", "bare.s -Wl,--gc-sections"].map(has_spare),
        [false, true, true]
    );
}
