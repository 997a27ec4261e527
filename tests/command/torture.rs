//! GCC's `gcc.c-torture/execute` tests, taken from Debian's source package.

use std::path::Path;

use rayon::prelude::*;

use crate::support::Folder;

const TARBALL: &str = "/usr/src/gcc-12/gcc-12.2.0-dfsg.tar.xz";
const TESTS: &str = "gcc-12.2.0/gcc/testsuite/gcc.c-torture/execute";
/// Without `AVRTAKT_TORTURE=all`, one test in this many runs.
const SAMPLE_STEP: usize = 40;

/// Tests whose IR fails whatever compiles it, by cause. Each is left out only at a level where llc-22's build fails too.
const CAUSES: [(&str, &str); 6] = [
    (
        "clang computes on a wide bit-field in 64 bits, and GCC in the field's width",
        "bitfld-3 bitfld-5 pr32244-1 pr34971",
    ),
    ("undefined behaviour where `int` has 16 bits", "20071211-1"),
    ("a function that takes a label's address is not inlined", "990208-1"),
    ("in C89 a negative constant in the table is an `unsigned long`", "shiftdi-2"),
    ("it needs more RAM than the device has", "20030209-1"),
    ("unoptimised, it needs more flash than the device has", "pr23135"),
];

/// What the tests' own directives may require, and AVR lacks.
const LACKING: &str =
    "int32plus int32 int128 double64plus trampolines dfp mmap fileio c99_runtime untyped_assembly return_address";

const FLAGS: &str = "-std=gnu89 -w -DSTACK_SIZE=2048 -DSIGNAL_SUPPRESS -DNO_TRAMPOLINES -fno-crash-diagnostics \
    -Wno-return-mismatch -Wno-int-conversion -Wno-incompatible-pointer-types -Wno-incompatible-function-pointer-types";

/// Only a status's low byte is reported, and some tests print.
const HARNESS: &str = "#include <stdio.h>
void _exit(int) __attribute__((noreturn));
__attribute__((weak)) void exit(int status) { _exit(status != 0); }
static int discard(char c, FILE *stream) { return 0; }
static FILE nowhere = FDEV_SETUP_STREAM(discard, NULL, _FDEV_SETUP_WRITE);
__attribute__((constructor)) static void open_streams(void) { stdout = stderr = &nowhere; }
";

/// The flags that a test asks for, or nothing if its directives rule out AVR.
fn own_flags(source: &str) -> Option<String> {
    let mut flags = Vec::new();
    for line in source.lines() {
        let has = |parts: &[&str]| parts.iter().any(|part| line.contains(part));
        let mut words = line.split([' ', '\t', '"', '{', '}']);
        if has(&["dg-require-effective-target"]) && words.any(|word| LACKING.split(' ').any(|it| it == word))
            || has(&["dg-skip-if"]) && has(&["avr-*-*", "freestanding", "! { i?86"])
        {
            return None;
        }
        if has(&["dg-options", "dg-additional-options"]) && !has(&["target"]) {
            let known = ["-fwrapv", "-fgnu89-inline", "-std=", "-fno-strict", "-fno-common", "-fno-builtin"];
            flags.extend(words.filter(|word| *word == "-fno-inline" || known.iter().any(|it| word.starts_with(it))));
        }
    }
    Some(flags.join(" "))
}

enum Outcome {
    NoIr,
    Passed,
    LeftOut(&'static str),
    Failed(String),
}

fn outcome(folder: &Folder, name: &str, flags: &str, level: &str) -> Outcome {
    let front_end = format!("avrtakt build {TESTS}/{name}.c --mcu atmega1284p {level} -o {name}.ll -- {FLAGS} {flags}");
    if folder.attempt(&front_end).is_err() {
        return Outcome::NoIr;
    }
    let run = |inputs: String| folder.attempt(&format!("avrtakt run --max-cycles 400000000 {inputs}"));
    let Err(failure) = run(format!("{name}.ll harness.o -l printf_flt {level}")) else { return Outcome::Passed };
    let by_llc = || folder.build_with_llc(name, "harness.o").and_then(|()| run(format!("{name}.elf")));
    match CAUSES.iter().find(|(_, names)| names.split(' ').any(|it| it == name)) {
        Some((cause, _)) if !failure.contains("panicked") && by_llc().is_err() => Outcome::LeftOut(cause),
        _ => Outcome::Failed(failure),
    }
}

#[test]
#[ignore = "needs clang-22, llvm-22, gcc-avr, avr-libc and gcc-12-source"]
fn gccs_torture_tests_pass() {
    let folder = Folder::with_libc();
    folder.run(&format!("tar xf {TARBALL} {TESTS}"));
    folder.write("harness.c", HARNESS).run("avr-gcc -mmcu=atmega1284p -Os -c harness.c");
    let read = |path: &Path| {
        let name = path.file_name()?.to_str()?.strip_suffix(".c")?;
        Some((name.to_owned(), own_flags(&String::from_utf8_lossy(&std::fs::read(path).unwrap()))?))
    };
    let mut tests: Vec<_> = folder.path(TESTS).read_dir().unwrap().filter_map(|it| read(&it.unwrap().path())).collect();
    tests.sort();
    let step = if std::env::var("AVRTAKT_TORTURE").is_ok_and(|it| it == "all") { 1 } else { SAMPLE_STEP };
    let tests: Vec<_> = tests.into_iter().step_by(step).collect();

    let mut failures = Vec::new();
    for level in ["-O0", "-O2", "-Os"] {
        let outcomes: Vec<_> = tests.par_iter().map(|(name, flags)| outcome(&folder, name, flags, level)).collect();
        let [mut no_ir, mut passed, mut left_out, mut failed] = [0; 4];
        for ((name, _), outcome) in tests.iter().zip(outcomes) {
            match outcome {
                Outcome::NoIr => no_ir += 1,
                Outcome::Passed => passed += 1,
                Outcome::LeftOut(cause) => {
                    left_out += 1;
                    println!("{level} {name} is left out: {cause}");
                }
                Outcome::Failed(said) => {
                    failed += 1;
                    failures.push(format!("{level} {name}: {said}"));
                }
            }
        }
        println!("{level}: {passed} passed, {failed} failed, {left_out} left out; clang refused {no_ir}");
        assert!(no_ir * 10 < tests.len(), "clang refused too many");
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
