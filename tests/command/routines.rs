//! Our arithmetic and string routines beside those of avr-gcc 14's libgcc and avr-libc 2.2: the same results, in no more
//! cycles, and at `-Os` in no more bytes.
//!
//! Each routine is a whole program that does one statement for ever. Its figures are those beyond an empty statement's.

use std::fmt::Write;

use avrtakt_sim::{Engine, Image, Machine, Probes, Stop};
use object::{Object, ObjectSection, ObjectSymbol};
use rayon::prelude::*;

use crate::random::Random;
use crate::support::{Folder, gcc_14, target};

/// With `mul`, and without.
const DEVICES: [&str; 2] = ["atmega328p", "attiny85"];
/// A step of a division of up to 32 bits takes a cycle more than libgcc's for a quotient's 1. It takes less for the rest, so
/// only the worst case is slower, by at most this share.
const DIVISION_WORST_RATIO: f64 = 1.07;
const ROUNDS: usize = 400;
/// The bytes of each of the two strings.
const TEXT: usize = 64;

/// The call keeps one round's accesses apart from the next's, and at `-Os`, where only avr-gcc would keep a constant in
/// a register from one round to the next, none lasts.
const PRELUDE: &str = r#"#include <stdint.h>
#include <string.h>
typedef __int24 int24_t;
typedef __uint24 uint24_t;
#define FIELDS(n) int##n##_t s##n; uint##n##_t u##n;
union number { FIELDS(8) FIELDS(16) FIELDS(24) FIELDS(32) FIELDS(64) char *text; };
__attribute__((section(".noinit"))) volatile struct { union number a, b, c, q, r; char turn; } v;
__attribute__((section(".noinit"))) char text[128];
__attribute__((naked, noinline)) void turn(void) { __asm__ volatile("lds r0, %0 $ ret" :: "i"(&v.turn)); }
#ifndef __OPTIMIZE_SIZE__
#define FORGET
#else
#define FORGET __asm__ volatile("" ::: "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "r12", "r13", \
    "r14", "r15", "r16", "r17", "r28", "r29")
#endif
#define ROUTINE(name, ...) __attribute__((OS_main)) void name(void) { for (;;) { turn(); FORGET; __VA_ARGS__; } }
"#;

/// What a routine's operands are.
#[derive(Clone, Copy)]
enum Operands {
    /// Neither is 0, and they are never the lowest number and -1.
    Numbers { width: u32, is_signed: bool },
    /// A number, and an amount below its width.
    Shift { width: u32 },
    /// Two strings and a length.
    Strings,
}

struct Routine {
    name: String,
    /// `a`, `b` and `c` are its operands, and `q` and `r` its results.
    statement: String,
    operands: Operands,
}

impl Routine {
    fn divides_narrowly(&self) -> bool {
        self.statement.contains(['/', '%']) && matches!(self.operands, Operands::Numbers { width: ..=32, .. })
    }
}

fn routines() -> Vec<Routine> {
    let mut all = Vec::new();
    let mut add = |name: String, statement: String, operands| all.push(Routine { name, statement, operands });
    add("nothing".into(), String::new(), Operands::Strings);
    for (width, is_signed) in [8, 16, 24, 32, 64].into_iter().flat_map(|width| [(width, false), (width, true)]) {
        let (sign, int) = if is_signed { ("s", "int") } else { ("u", "uint") };
        let (numbers, field) = (Operands::Numbers { width, is_signed }, format!("{sign}{width}"));
        let mut add = |name: &str, statement: &str, operands| {
            let statement = statement.replace('#', &field).replace('@', int);
            add(format!("{name}_{field}"), format!("{int}{width}_t x = v.a.{field}; {statement}"), operands);
        };
        add("divide", "v.q.# = x / v.b.#", numbers);
        add("remainder", "v.r.# = x % v.b.#", numbers);
        add("both", "__typeof(x) y = v.b.#; v.q.# = x / y; v.r.# = x % y", numbers);
        add("apart", "v.q.# = x / v.b.#; v.r.# = v.c.# % v.b.#", numbers);
        add("tenth", "v.q.# = x / 10", numbers);
        if !is_signed {
            add("multiply", "v.q.# = x * v.b.#", numbers);
            add("scale", "v.q.# = x * 12345", numbers);
        }
        if width.is_power_of_two() && width < 64 {
            let wide = 2 * width;
            add("widen", &format!("v.q.{sign}{wide} = (@{wide}_t)x * v.b.#"), numbers);
            add("by_half", &format!("v.q.{sign}{wide} = v.b.{sign}{wide} * x"), numbers);
        }
        if width >= 16 {
            add("shift_right", "v.q.# = x >> v.b.u8", Operands::Shift { width });
        }
        if width >= 16 && !is_signed {
            add("shift_left", "v.q.# = x << v.b.u8", Operands::Shift { width });
        }
        if width == 64 {
            add("less", "v.q.u8 = x < v.b.#", numbers);
            add("down_5", "v.q.# = x >> 5", numbers);
            add("down_28", "v.q.# = x >> 28", numbers);
        }
        if width == 64 && !is_signed {
            add("multiply_twice", "v.q.# = x * v.b.#; v.r.# = v.c.# * v.b.#", numbers);
            add("up_11", "v.q.# = x << 11", numbers);
            add("rotate", "uint8_t n = v.b.u8; v.q.# = x << n | x >> (-n & 63)", Operands::Shift { width });
            add("add", "v.q.# = x + v.b.#", numbers);
            add("subtract", "v.q.# = x - v.b.#", numbers);
            add("negate", "v.q.# = -x", numbers);
            add("equal", "v.q.u8 = x == v.b.#", numbers);
        }
        if let Some(suffix) = [(16, ""), (32, "l"), (64, "ll")].iter().find(|it| it.0 == width && !is_signed) {
            for count in ["popcount", "parity", "clz", "ctz"] {
                add(count, &format!("v.q.u8 = __builtin_{count}{}(x)", suffix.1), numbers);
            }
            add("bswap", &format!("v.q.# = __builtin_bswap{width}(x)"), numbers);
        }
    }
    let calls = "memcpy(A, B, N); memmove(A, B, N); memmove(B + 1, B, N); memset(A, C, N); memcmp(A, B, N); \
        memchr(A, C, N); strlen(A); strchr(A, C); strcmp(A, B); strncmp(A, B, N); strcpy(A, B)";
    for (index, call) in calls.split("; ").enumerate() {
        let operands = [("A", "v.a.text"), ("B", "v.b.text"), ("N", "v.c.u16"), ("C", "v.r.u8")];
        let spelt = operands.iter().fold(call.to_owned(), |call, (letter, operand)| call.replace(letter, operand));
        // Some results are addresses, which differ between the builds. The test subtracts that of `text`.
        add(
            format!("{}_{index}", call.split('(').next().unwrap()),
            format!("v.q.u16 = (int){spelt}"),
            Operands::Strings,
        );
    }
    all
}

/// Every length in bits is as likely as another. Every fourth round takes the extremes.
fn number(random: &mut Random, width: u32, is_signed: bool, is_extreme: bool) -> u64 {
    let (ones, bits) = (u64::MAX >> (64 - width), 1 + random.below((width - u32::from(is_signed)) as usize));
    let any = (random.next() | 1 << 63) >> (64 - bits);
    match is_extreme {
        true => random.pick(&[1, 2, 3, ones, ones - 1, ones / 2, ones / 2 + 2, ones / 3, 1 << (bits - 1)]),
        false if is_signed && random.below(2) == 0 => any.wrapping_neg(),
        false => any,
    }
}

#[derive(Default)]
struct Figures {
    bytes: u64,
    /// The mean over the rounds that are not extreme.
    typical: f64,
    worst: u64,
    results: Vec<Vec<u8>>,
}

fn measure(elf: &[u8], device: &str, routine: &Routine) -> Figures {
    let (target, file) = (target(device), object::File::parse(elf).unwrap());
    let [v, text] = ["v", "text"].map(|name| file.symbol_by_name(name).map_or(0, |it| it.address() as u16));
    let bytes = [".text", ".data"].iter().filter_map(|name| file.section_by_name(name)).map(|it| it.size()).sum();
    let mut machine = Machine::new(&Image::from_elf(elf).unwrap(), &target.device, &target.costs).unwrap();
    let (turn, mut probes) = (u32::from(v) + 40, Probes::default());
    probes.loads.push(turn..turn + 1);
    machine.set_engine(Engine::Interpreter);
    machine.set_probes(probes);
    assert_eq!(machine.run(100_000), Stop::Probe, "{}", routine.name);

    let (mut random, mut figures) = (Random(15), Figures { bytes, ..Figures::default() });
    for round in 0..ROUNDS {
        let (is_extreme, mut strings) = (round % 4 == 0, Vec::new());
        let mut number = |width, is_signed| number(&mut random, width, is_signed, is_extreme);
        let fields = match routine.operands {
            Operands::Numbers { width, is_signed } => [0, 1, 2, 3, 4].map(|_| number(width, is_signed)),
            Operands::Shift { width } => [number(width, true), random.below(width as usize) as u64, 0, 0, 0],
            Operands::Strings => {
                let length = if is_extreme { TEXT - 2 } else { random.below(24) };
                strings = (0..TEXT).map(|at| if at < length { b'a' + random.below(26) as u8 } else { 0 }).collect();
                strings.extend_from_within(..);
                strings[random.below(2 * length + 1).min(TEXT - 2)] &= 0xdf;
                [
                    text.into(),
                    u64::from(text) + TEXT as u64,
                    length as u64,
                    0,
                    u64::from(b'a') + random.below(40) as u64,
                ]
            }
        };
        let given = (v..).zip(fields.into_iter().flat_map(u64::to_le_bytes)).chain((text..).zip(strings.clone()));
        given.for_each(|(address, byte)| assert!(machine.poke(address, byte)));
        let start = machine.cycles();
        machine.step();
        assert_eq!(machine.run(start + 100_000), Stop::Probe, "{}", routine.name);
        let cycles = machine.cycles() - start;
        figures.worst = figures.worst.max(cycles);
        figures.typical += if is_extreme { 0.0 } else { cycles as f64 / (ROUNDS - ROUNDS / 4) as f64 };

        let places = (v + 24..v + 40).chain((text..).take(strings.len()));
        let mut result: Vec<u8> = places.map(|address| machine.peek(address).unwrap()).collect();
        let returned = u16::from_le_bytes([result[0], result[1]]);
        if !strings.is_empty() && returned != 0 && !["cmp", "len"].iter().any(|it| routine.name.contains(it)) {
            result[..2].copy_from_slice(&(returned - text).to_le_bytes());
        }
        figures.results.push(result);
    }
    figures
}

/// Each routine's figures, as one compiler builds it. The first routine is the empty one.
fn build(compiler: &str, device: &str, level: &str, routines: &[Routine]) -> Vec<Figures> {
    let (folder, mut source) = (Folder::with_libc(), PRELUDE.to_owned());
    routines.iter().for_each(|it| writeln!(source, "ROUTINE({}, {})", it.name, it.statement).unwrap());
    let command = format!("{compiler} -mmcu={device} {level} -mrelax -w -fno-builtin");
    folder.write("a.c", source).run(&format!("{command} -ffunction-sections -c a.c"));
    let one = |routine: &Routine| {
        let name = &routine.name;
        folder.run(&format!("{command} a.o -Wl,--gc-sections,--defsym=main={name},-u,text -o {name}.elf"));
        measure(&folder.read(&format!("{name}.elf")), device, routine)
    };
    let mut all: Vec<Figures> = routines.par_iter().map(one).collect();
    let (bytes, cycles) = (all[0].bytes, all[0].worst);
    for figures in &mut all {
        (figures.bytes, figures.worst) = (figures.bytes - bytes, figures.worst - cycles);
        figures.typical -= cycles as f64;
    }
    all
}

/// `AVRTAKT_ROUTINES` is a list of words, of which a routine's name must hold one. `--nocapture` shows every figure.
#[test]
#[ignore = "needs clang, avr-libc and avr-gcc 14"]
fn no_routine_is_slower_or_larger_than_libgccs_or_avr_libcs() {
    let (mut routines, mut losses) = (routines(), Vec::new());
    if let Ok(wanted) = std::env::var("AVRTAKT_ROUTINES") {
        routines.retain(|it| it.name == "nothing" || wanted.split(' ').any(|word| it.name.contains(word)));
    }
    for (device, level) in DEVICES.into_iter().flat_map(|device| [(device, "-Os"), (device, "-O2")]) {
        // Both then load and store the operands alike, so that only the routines differ.
        let compilers =
            ["avrtakt cc -flto -mdisable-rule=use-free-pointers".to_owned(), format!("{}/bin/avr-gcc", gcc_14())];
        let [ours, theirs] = compilers.map(|compiler| build(&compiler, device, level, &routines));
        for ((routine, ours), theirs) in routines.iter().zip(ours).zip(theirs).skip(1) {
            let name = format!("{device:10} {level} {:18}", routine.name);
            assert!(ours.results == theirs.results, "{name} gives other results");
            let line = format!(
                "{name} bytes {:4} {:4}  typical {:6.1} {:6.1}  worst {:4} {:4}",
                ours.bytes, theirs.bytes, ours.typical, theirs.typical, ours.worst, theirs.worst
            );
            println!("{line}");
            let is_larger = level == "-Os" && ours.bytes > theirs.bytes;
            let allowed = theirs.worst as f64 * if routine.divides_narrowly() { DIVISION_WORST_RATIO } else { 1.0 };
            let is_slower = ours.typical > theirs.typical + 1e-6 || ours.worst as f64 > allowed;
            losses.extend((is_larger || is_slower).then_some(line));
        }
    }
    assert!(losses.is_empty(), "ours, then theirs:\n{}", losses.join("\n"));
}
