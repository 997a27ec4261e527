//! The embedded runtime, on every family.

use avrtakt_codegen::{Level, Target};
use avrtakt_hw_models::{Core, Device};
use avrtakt_sim::Stop;

use crate::support::{link, sample, simulate, target};

const LEVELS: [Level; 2] = [Level::Speed, Level::Size];

/// One device of each family, the reduced core with room to work in, and a core without the later instructions.
fn families() -> Vec<Target> {
    let early = Core::from_toml("base = \"avre\"\nwithout = [\"movw\", \"lpm Z\", \"lpm Z+\", \"adiw\"]").unwrap();
    let mut all = Vec::from(["atmega328p", "atmega2560", "attiny85", "atmega4809", "atxmega128a1"].map(target));
    all.push(Target::new(Device::load(&sample("roomy-avrrc.toml")).unwrap(), Core::builtin("avrrc").unwrap()));
    all.push(Target::new(Device::builtin("atmega328p").unwrap(), early));
    all
}

/// Fills the first `count` bytes of RAM with 0xaa before start-up sets them.
fn dirty_ram(count: usize) -> String {
    format!(
        ".section .init3,\"ax\"\nldi r26, lo8(__data_start) $ ldi r27, hi8(__data_start) $ ldi r20, 0xaa\n\
         ldi r21, hi8(__data_start + {count})\n1: st X+, r20 $ cpi r26, lo8(__data_start + {count}) $ cpc r27, r21 $ brne 1b\n"
    )
}

#[test]
fn start_up_sets_exactly_its_bytes_at_every_size() {
    let sizes = [0, 1, 2, 3, 31, 33, 128, 129, 255, 256, 257, 513, 1027, 2049];
    for (target, level) in families().iter().flat_map(|target| LEVELS.map(|level| (target, level))) {
        for (data, bss) in sizes.into_iter().flat_map(|size| [(size, 5), (0, size)]) {
            if data + bss + 16 > target.device.ram.len() {
                continue;
            }
            let text = format!(
                "{}.text\n.global main\nmain: ldi r24, lo8(d) $ ldi r24, lo8(b) $ ldi r24, 0 $ ret\n\
                 .data\nd: n = 0\n.rept {data}\n.byte n % 251\nn = n + 1\n.endr\n.bss\nb: .space {bss}",
                dirty_ram(data + bss + 1)
            );
            let run = simulate(link(&[&text], target, level).elf(), target);
            let expected: Vec<u8> = (0..data).map(|n| (n % 251) as u8).chain(vec![0; bss]).chain([0xaa]).collect();
            let case = format!("{} {level:?}: {data} and {bss} bytes", target.device.name);
            assert_eq!(run.stop, Stop::Exit(0), "{case}");
            assert!(run.memory(target.device.ram.start, expected.len()) == expected, "{case}");
        }
    }
}

#[test]
fn data_is_copied_from_above_64_kib() {
    let text = ".global main\nmain: ldi r24, lo8(big) $ lds r24, d + 2 $ ret\n\
        .section .progmem.big,\"a\"\nbig: .space 70000\n.data\nd: .byte 1, 2, 42";
    for target in ["atmega1284p", "atxmega128a1"].map(target) {
        assert_eq!(simulate(link(&[text], &target, Level::Speed).elf(), &target).stop, Stop::Exit(42));
    }
}

#[test]
fn constructors_and_destructors_run_by_priority_and_keep_the_status() {
    let text = ".macro logger digit\nf\\digit: lds r30, used $ subi r30, -1 $ sts used, r30 $ ldi r31, 0\n\
        subi r30, lo8(-(used)) $ sbci r31, hi8(-(used)) $ ldi r24, \\digit $ st Z, r24 $ ret\n.endm\n\
        .irp digit, 1, 2, 3, 4, 5, 6, 7\nlogger \\digit\n.endr\n.global main\nmain: rcall f5 $ ldi r24, 9 $ ret\n\
        .section .init_array,\"aw\"\n.word gs(f3), gs(f4)\n.section .init_array.200,\"aw\"\n.word gs(f2)\n\
        .section .ctors.65434,\"a\"\n.word gs(f1)\n.section .dtors,\"a\"\n.word gs(f6), gs(f7)\n.lcomm used, 8";
    for target in families() {
        let run = simulate(link(&[text], &target, Level::Speed).elf(), &target);
        assert_eq!(run.stop, Stop::Exit(9), "{}", target.device.name);
        assert_eq!(run.memory(target.device.ram.start, 8), [7, 1, 2, 3, 4, 5, 6, 7], "{}", target.device.name);
    }
}

/// Calls a library function with `memory` at the start of RAM. Gives its result and the memory afterwards.
fn call(target: &Target, level: Level, function: &str, memory: &[u8], arguments: [u32; 3]) -> (u32, Vec<u8>) {
    let load: String = (arguments.iter().zip([24, 22, 20]))
        .map(|(value, low)| format!("ldi {low}, lo8({value}) $ ldi {low} + 1, hi8({value})\n"))
        .collect();
    let bytes = memory.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
    let text = format!(".global main\nmain: ldi r24, lo8(d)\n{load}rcall {function} $ ret\n.data\nd: .byte {bytes}");
    let run = simulate(link(&[&text], target, level).elf(), target);
    assert!(matches!(run.stop, Stop::Exit(_)), "{function} on {}: {:?}", target.device.name, run.stop);
    let result = u16::from_le_bytes([run.machine.register(24), run.machine.register(25)]);
    (result.into(), run.memory(target.device.ram.start, memory.len()))
}

#[test]
fn memory_functions_match_their_definitions() {
    let memory: Vec<u8> = (0..400).map(|n| (n % 253) as u8).collect();
    for (target, level) in families().iter().flat_map(|target| LEVELS.map(|level| (target, level))) {
        let at = |offset: usize| target.device.ram.start + offset as u32;
        for count in [0, 1, 2, 7, 256, 257] {
            let mut moves = vec![("memmove", 9, 4), ("memmove", 4, 9)];
            moves.extend((count < 100).then_some(("memcpy", 200, 3)));
            for (function, to, from) in moves {
                let mut expected = memory.clone();
                expected.copy_within(from..from + count, to);
                assert!(call(target, level, function, &memory, [at(to), at(from), count as u32]) == (at(to), expected));
            }
            let mut expected = memory.clone();
            expected[3..3 + count].fill(0xfe);
            assert!(call(target, level, "memset", &memory, [at(3), 0xfe, count as u32]) == (at(3), expected));
        }
    }
}

#[test]
fn string_functions_match_their_definitions() {
    let memory = b"abc\0abd\0ab\xff\0abc\0....";
    for target in families() {
        let at = |offset: u32| target.device.ram.start + offset;
        let run = |function, arguments| call(&target, Level::Speed, function, memory, arguments);
        let sign = |function, a, b, count| (run(function, [at(a), at(b), count]).0 as i16).signum();
        assert_eq!([(4, 3), (4, 2), (8, 3), (12, 4)].map(|(b, n)| sign("memcmp", 0, b, n)), [-1, 0, -1, 0]);
        assert_eq!([(4, 3), (4, 2), (12, 9)].map(|(a, n)| sign("strncmp", a, 0, n)), [1, 0, 0]);
        assert_eq!([4, 8, 12, 3].map(|a| sign("strcmp", a, 0, 0)), [1, 1, 0, -1]);
        assert_eq!(sign("bcmp", 0, 12, 4), 0);
        assert_eq!([0, 3].map(|a| run("strlen", [at(a), 0, 0]).0), [3, 0]);
        assert_eq!([b'c', b'd', 0].map(|c| run("strchr", [at(0), c.into(), 0]).0), [at(2), 0, at(3)]);
        assert_eq!([7, 6].map(|n| run("memchr", [at(0), b'd'.into(), n]).0), [at(6), 0]);
        let copied = b"abc\0abd\0ab\xff\0abc\0abd\0".to_vec();
        assert_eq!(run("strcpy", [at(16), at(4), 0]), (at(16), copied.clone()));
        assert_eq!(run("stpcpy", [at(16), at(4), 0]), (at(19), copied));
        assert_eq!(run("abort", [0; 3]).0, 1);
    }
}
