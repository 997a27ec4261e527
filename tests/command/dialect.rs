//! avr-gcc's C and C++ where clang's differ. The programs in `firmware/dialect` check themselves, and avr-gcc's builds of them
//! must pass too.

use crate::c_library::ARDUINO;
use crate::support::{Folder, firmware, gcc_14};

const LEVELS: [&str; 3] = ["-O0", "-O2", "-Os"];

/// Runs a program as each of `extensions`: avr-gcc's build, then ours at each level, and with avr-libc 2.2.
fn passes_as_with(gcc: &str, name: &str, extensions: &[&str]) {
    let folder = Folder::with_libc();
    let read = |name: &str| std::fs::read(firmware(&format!("dialect/{name}"))).unwrap();
    folder.write("check.h", read("check.h"));
    for extension in extensions {
        let file = format!("a.{extension}");
        folder.write(&file, read(name));
        if gcc != "avr-gcc" || *extension == "c" {
            folder.run(&format!("{gcc} -mmcu=atmega328p -Os -w -fpermissive {file} -o gcc.elf"));
            folder.run("avrtakt run gcc.elf");
        }
        LEVELS.iter().for_each(|level| _ = folder.run(&format!("avrtakt run {file} {level} --max-cycles 1000000")));
        let binary = env!("CARGO_BIN_EXE_avrtakt");
        folder.output(0, &format!("env AVRTAKT_AVR_PREFIX={}", gcc_14()), &[binary, "run", "-g", &file]);
    }
}

fn passes(name: &str, extensions: &[&str]) {
    passes_as_with(&format!("{}/bin/avr-gcc", gcc_14()), name, extensions);
}

/// Holds that these files, each a name and a text, end with `status` at each level.
#[track_caller]
fn ends_with(status: i32, files: &[(&str, &str)], options: &str) {
    let folder = Folder::with_libc();
    let names: Vec<&str> = files.iter().map(|(name, text)| (folder.write(name, text), *name).1).collect();
    for level in LEVELS {
        folder.output(status, &format!("avrtakt run {} {level} --max-cycles 2000000 {options}", names.join(" ")), &[]);
    }
}

fn messages(folder: &Folder, line: &str) -> String {
    String::from_utf8_lossy(&folder.command(line, &[]).output().unwrap().stderr).into_owned()
}

/// avr-gcc 14 crashes on `progmem` in a typedef, and 5.4 cannot link `PSTR` in an inline function of C++.
#[test]
#[ignore = "needs clang, gcc-avr, avr-libc and avr-gcc 14"]
fn progmem_works_in_every_position() {
    passes_as_with("avr-gcc", "progmem.c", &["c", "cpp"]);
}

#[test]
#[ignore = "needs clang, avr-libc and avr-gcc 14"]
fn attributes_and_pragmas_have_their_effect() {
    passes("attributes.c", &["c", "cpp"]);
}

#[test]
#[ignore = "needs clang, avr-libc and avr-gcc 14"]
fn calls_of_the_library_are_constants_and_a_struct_may_vary_in_size() {
    passes("constants.c", &["c", "cpp"]);
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn cpp_17_has_auto_parameters_and_aligned_new() {
    let text = "void *operator new(unsigned, std::align_val_t);
        struct Bus { public: int send(const auto *length, auto more); };
        int Bus::send(const auto *length, auto more) { return sizeof *length + 10 * sizeof more; }
        int main() { long length = 0; return Bus().send(&length, 'a'); }";
    ends_with(14, &[("a.cpp", text)], "-- -std=gnu++17");
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn a_naked_functions_label_may_repeat_its_name_and_is_seen_by_other_files() {
    let callee = r#"__attribute__((naked, used)) void seven(void) { __asm__("seven: ldi r24, 7\n ret"); }"#;
    let caller = r#"int main(void) { register char r __asm__("r24"); __asm__("rcall seven" : "=r"(r)); return r; }"#;
    // In C++ the function has another name, and only the label is `seven`.
    ["a.c", "a.cpp"].into_iter().for_each(|name| ends_with(7, &[(name, callee), ("b.c", caller)], ""));
}

#[test]
#[ignore = "needs clang, avr-libc and avr-gcc 14"]
fn assembly_may_change_an_input_that_dies_or_is_in_memory() {
    passes("changed-inputs.c", &["c", "cpp"]);
}

#[test]
#[ignore = "needs clang, avr-libc and avr-gcc 14"]
fn assembly_takes_avr_gccs_operands() {
    passes("operands.c", &["c", "cpp"]);
}

#[test]
#[ignore = "needs clang, avr-libc and avr-gcc 14"]
fn types_and_literals_are_avr_gccs() {
    passes("types.c", &["c", "cpp"]);
}

#[test]
#[ignore = "needs clang, avr-libc and avr-gcc 14"]
fn pointers_to_member_functions_work_at_any_address() {
    passes("methods.cpp", &["cpp"]);
}

#[test]
#[ignore = "needs clang, avr-libc and avr-gcc 14"]
fn what_fpermissive_lets_pass_passes() {
    passes("permissive.cpp", &["cpp"]);
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn what_cannot_be_had_is_refused_by_name_and_line() {
    let folder = Folder::with_libc();
    for (file, line, words) in [
        ("a.c", "const __memx char far = 1;", "`__memx` is not supported"),
        ("a.c", "short _Accum gain;", "`_Accum` is not supported"),
        ("a.c", "struct __attribute__((scalar_storage_order(\"big-endian\"))) s { int a; };", "`scalar_storage_order`"),
        ("a.c", "#pragma scalar_storage_order big-endian", "`#pragma scalar_storage_order`"),
        ("a.c", "#pragma GCC optimize(\"O2\", \"short-enums\")", "short-enums"),
        ("a.c", "__attribute__((signal(3))) void handler(void) {}", "`signal` with a vector's number"),
        ("a.cpp", "int f(); extern const int late __attribute__((progmem)) = f();", "constant initialiser"),
        ("a.cpp", "void f(char *); void g(long *wrong) { f(wrong); }", "no matching function"),
        ("a.cpp", "enum class Mode { A }; Mode mode = 0;", "cannot initialize"),
    ] {
        folder.write(file, format!("#include <avr/pgmspace.h>\n\n{line}\nint main() {{}}\n"));
        folder.refuses(&format!("avrtakt build {file} -o a.elf"), &[&format!("{file}:3"), words]);
    }
    folder.write("a.c", "register char fast __asm__(\"r2\");\nint main() { return (int)&fast; }");
    folder.refuses("avrtakt build a.c -o a.elf", &["register variable `fast` has no address"]);
    folder.write("b.c", "int main() { return __builtin_va_arg_pack_len(); }");
    folder.refuses("avrtakt build b.c -o b.ll", &["`__builtin_va_arg_pack_len` is not supported"]);
    for option in ["-mint8", "-Wl,--wrap=f", "-nostartfiles", "-fstack-protector-all", "-fcall-saved-r20"] {
        folder.refuses(&format!("avrtakt build a.c -o a.elf -- {option}"), &[option]);
    }
    folder.write("a.c", "#include <stdio.h>\nint main() { printf(\"%f\", 1.5); }");
    folder.refuses("avrtakt build a.c -o a.elf -- -mdouble=64", &["`printf`", "64 bits"]);
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn messages_and_debug_lines_are_the_users() {
    let folder = Folder::with_libc();
    let text = "#include <avr/pgmspace.h>\nconst char a[] __attribute__((\nprogmem)) = \"a\";\nchar *b = a;\n\
        int main() {\n    return BAD;\n}\n";
    folder.write("a.cpp", text);
    let said = messages(&folder, "avrtakt build a.cpp -o a.elf");
    assert!(said.contains("a.cpp:6:12: error: use of undeclared identifier 'BAD'"), "{said}");
    let said = messages(&folder, "avrtakt build a.cpp -DBAD=*b -g -o a.ll");
    assert_eq!(said, "a.cpp:4: warning: conversion from 'const char[2]' discards qualifiers [-fpermissive]\n");
    assert_eq!(messages(&folder, "avrtakt build a.cpp -DBAD=*b -g -o b.ll -- -w"), "");
    let ir = String::from_utf8(folder.read("a.ll")).unwrap();
    assert!(ir.contains("!DIFile(filename: \"a.cpp\"") && ir.contains("!DILocation(line: 6,"), "{ir}");
    assert_eq!(ir.as_bytes(), folder.read("b.ll"));
}

#[test]
#[ignore = "needs clang, avr-libc and arduino-core-avr"]
fn latin_1_keeps_its_bytes_in_a_sketch_and_in_assembly() {
    let folder = Folder::with_libc();
    let sketch = b"// 25 \xb0C\r\nextern \"C\" const char a[], b[];\r\nvoid setup() { exit(later(\"\xb0\")); }\r\n\
        int later(const char *text) { return text[0] != '\\xb0' || text[1] || a[0] != '\xe4' || b[0] != '\\xf6'; }\r\n\
        void loop() {}\r\n";
    folder.write("a.ino", sketch).write("a.s", b".data ; \xe4\n.global a\na: .ascii \"\xe4\"\n");
    folder.write("b.S", b".data /* \xf6 */\n.global b\nb: .ascii \"\xf6\"\n").run("avrtakt run a.ino a.s b.S");
    ends_with(0xb0, &[("a.c", "int main(void) { return (unsigned char)'°'; }")], "");
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn the_front_end_assumes_nothing_that_firmware_does_not() {
    let restart = "#include <avr/io.h>\nint main() { if (GPIOR0++ == 0) ((void (*)(void))0)(); return GPIOR0; }";
    ends_with(2, &[("a.c", restart)], "");
    let probe = "#include <stdlib.h>\nint main() { void *p = malloc(4000); free(p); return p == 0; }";
    ends_with(1, &[("a.c", probe)], "");
    let no_return = "volatile char led; struct Text { ~Text() { led += 4; } };
        __attribute__((noinline)) int begin() { led += 1; }
        __attribute__((noinline)) Text name() { led += 2; }
        int main() { begin(); name(); return led; }";
    ends_with(7, &[("a.cpp", no_return)], "");
    let hang = "volatile char fault = 1; static void idle() {} int main() { char f = fault; while (f) idle(); }";
    let folder = Folder::with_libc();
    for level in LEVELS {
        let line = format!("avrtakt run a.cpp {level} --max-cycles 10000");
        assert!(folder.write("a.cpp", hang).command(&line, &[]).output().unwrap().status.code() >= Some(123));
    }
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn options_that_change_the_meaning_work() {
    let fields = "typedef int plain; struct { int a : 2; plain b : 2; signed c : 2; } s = {3, 3, -1};
        int main(void) { return 10 + s.a + s.b + s.c; }";
    ends_with(15, &[("a.c", fields)], "-- -w -funsigned-bitfields -flto -mrelax -mcall-prologues");
    ends_with(7, &[("a.c", fields)], "-- -w");
    let folder = Folder::with_libc();
    folder.write("a.c", "#include <math.h>\nvolatile double x = 1e100;\nint main() { return ldexp(x, 2) != 4e100; }");
    let binary = env!("CARGO_BIN_EXE_avrtakt");
    let with_libc_2_2 = format!("env AVRTAKT_AVR_PREFIX={}", gcc_14());
    folder.output(0, &with_libc_2_2, &[binary, "run", "a.c", "--", "-mdouble=64"]);
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn a_register_that_only_assembly_uses_is_reserved_in_every_file() {
    let work =
        "volatile long in[6]; void work(void) { long a = in[0], b = in[1], c = in[2], d = in[3], e = in[4], f = in[5];
        __asm__ volatile(\"inc r2\\n inc r16\"); in[0] = f, in[1] = e, in[2] = d, in[3] = c, in[4] = b, in[5] = a; }";
    let main = "extern volatile long in[6]; void work(void); int main(void) {
        __asm__ volatile(\"ldi r16, 20\\n mov r2, r16\"); work(); char sum;
        __asm__ volatile(\"mov %0, r2\\n add %0, r16\" : \"=r\"(sum));
        return sum + (in[0] | in[1] | in[2] | in[3] | in[4] | in[5] ? 100 : 0); }";
    let unused = "register char a __asm__(\"r2\"), b __asm__(\"r16\");";
    ends_with(42, &[("a.c", work), ("b.c", main), ("c.c", unused)], "");
    ends_with(42, &[("a.c", work), ("b.c", main)], "-- -ffixed-r2 -ffixed-16");
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn a_name_in_assembly_is_its_own_files() {
    let file = |function: &str, step: u8| {
        format!(
            "static volatile char in __attribute__((used));
            __asm__(\".equ STEP, {step}\\n.macro step\\n subi r24, -STEP\\n.endm\\nbump: lds r24, in\\n step\\n sts in, r24\\n ret\");
            char {function}(void) {{ __asm__ volatile(\"in r24, 0x3f\\n call bump\" ::: \"r24\", \"memory\"); return in; }}"
        )
    };
    // This `in` is the one that d.s makes public.
    let main = "char a(void), b(void); int main(void) { char own; __asm__(\"lds %0, in\" : \"=r\"(own)); return a() + b() + own; }";
    let public = ".data\n.global in\nin: .byte 100\n";
    ends_with(121, &[("a.c", &file("a", 1)), ("b.c", &file("b", 20)), ("c.c", main), ("d.s", public)], "");
}

#[test]
fn a_bare_number_in_llvms_assembly_is_an_offset() {
    let ir = "module asm \"skip: rjmp 2\\0A ldi r24, 9\\0A ret\"\ndefine i16 @main() {\n\
        %left = call i8 asm sideeffect \"dec $0\\0Abrne -4\\0Arcall skip\", \"={r24},0\"(i8 5)\n\
        %status = zext i8 %left to i16\nret i16 %status\n}\n";
    Folder::new().write("a.ll", ir).run("avrtakt run a.ll");
}

#[test]
#[ignore = "needs clang, avr-libc and avr-gcc 14"]
fn floats_are_printed_and_scanned_without_a_flag() {
    let folder = Folder::with_libc();
    let text = "#include <stdio.h>\n#include <string.h>\nint main(void) { char text[9]; float x = 0;
        sscanf(\"1.25\", \"%f\", &x); sprintf(text, \"%.1f\", 2 * x); return strcmp(text, \"2.5\") != 0; }";
    folder.write("a.c", text).run("avrtakt run a.c");
    folder.output(0, &format!("env AVRTAKT_AVR_PREFIX={}", gcc_14()), &[env!("CARGO_BIN_EXE_avrtakt"), "run", "a.c"]);
    folder.output(1, "avrtakt run a.c -l printf_min", &[]);
}

#[test]
#[ignore = "needs clang"]
fn no_output_replaces_an_included_file() {
    let folder = Folder::new();
    folder.write("a.c", "int main(void) { return\n#include \"größe.hex\"\n; }").write("größe.hex", "0");
    folder.refuses("avrtakt build a.c -o größe.hex", &["größe.hex"]);
    assert_eq!(folder.read("größe.hex"), b"0");
}

#[test]
#[ignore = "needs clang, avr-libc and arduino-core-avr"]
fn a_bundled_library_is_linked_once_whichever_file_includes_it() {
    let folder = Folder::with_libc();
    folder.write("a.ino", "void start();\nvoid setup() { start(); exit(SPCR); }\nvoid loop() {}\n");
    folder.write("b.cpp", "#include <SPI.h>\nvoid start() { SPI.begin(); }\n");
    folder.output(0x50, "avrtakt run a.ino b.cpp", &[]);
    folder.output(0x50, &format!("avrtakt run a.ino b.cpp {ARDUINO}/libraries/SPI/src/SPI.cpp"), &[]);
}

#[test]
#[ignore = "needs clang-14, clang-22, gcc-avr and avr-libc"]
fn a_pstr_that_clang_14_would_lose_is_refused() {
    let folder = Folder::with_libc();
    let body = "const char *texts[] = {PSTR(\"q\")}; return pgm_read_byte(texts[0]) != 'q';";
    folder.write("a.c", format!("#include <avr/pgmspace.h>\nint main(void) {{ {body} }}")).run("avrtakt run a.c");
    let ran = folder.command("avrtakt run a.c", &[]).env("AVRTAKT_CLANG", "clang-14").output().unwrap();
    let said = String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.code() == Some(2) && said.contains("loses a `PSTR`"), "{said}");
}
