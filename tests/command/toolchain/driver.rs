//! `avrtakt cc` and `avrtakt toolchain`.

use super::CC;
use crate::support::{Folder, gcc_14};

#[test]
fn it_answers_what_build_systems_ask() {
    let folder = Folder::new();
    for (query, answer) in [
        ("-dumpmachine", "avr"),
        ("-dumpversion", "7.3.0"),
        ("--version", "avr-gcc (avrtakt "),
        ("-print-multi-directory", "avr5"),
        ("-print-file-name=absent.o", "absent.o"),
        ("-print-search-dirs", "install: "),
    ] {
        assert!(folder.run(&format!("{CC} {query}")).starts_with(answer), "{query}");
    }
    folder.fails("avrtakt c++", &["no input files"]);
}

#[test]
fn an_option_that_would_change_the_program_is_refused_by_name() {
    let folder = Folder::new();
    folder
        .write("a.s", ".global main\nmain: ldi r24, N $ ret")
        .write("more", "\u{feff}-o 'a b.elf'\r\n-Wa,--defsym,N\\=6 \"a.s\"");
    folder.run(&format!("{CC} @more -Os -mrelax -fno-tree-scev-cprop --param=min-pagesize=0 -flto=auto -ggdb3 -pipe"));
    folder.run(&format!("{CC} @more --data-sections --no-common --machine-relax --warn-all --optimize=s"));
    folder.output(6, "avrtakt run", &["a b.elf"]);
    for option in
        ["-mint8", "-fstack-protector", "-fcall-used-r2", "--trapv", "-fnonsense", "-shared", "-specs=x", "-pg"]
    {
        folder.fails(&format!("{CC} @more {option}"), &[&format!("`{option}` is not supported")]);
    }
    folder.fails(&format!("{CC} -c a.s -o a.s"), &["would overwrite"]);
}

#[test]
#[cfg(unix)]
fn the_folder_is_made_anew_and_replaces_nothing_else() {
    let folder = Folder::new();
    let printed = folder.run("avrtakt toolchain tc");
    assert!(
        ["CMAKE_TOOLCHAIN_FILE=", "compiler.path=", "symlink://", "[target.avr-none]", "Missing: avr-libc"]
            .iter()
            .all(|it| printed.contains(it))
    );
    let again = folder.shell(&format!("'{}' toolchain tc; avr-g++ --version", env!("CARGO_BIN_EXE_avrtakt")));
    assert_eq!(
        again.strip_prefix(&printed).unwrap(),
        format!("avr-g++ (avrtakt {}) 7.3.0\n", env!("CARGO_PKG_VERSION"))
    );
    folder.put("usr/bin/avr-gcc", "theirs").refuses("avrtakt toolchain usr", &["avr-gcc", "exists already"]);
    assert_eq!(folder.text("usr/bin/avr-gcc"), "theirs");
}

#[test]
#[ignore = "needs avr-gcc 14"]
fn every_switch_of_gccs_optimiser_is_taken() {
    let folder = Folder::new();
    let help = folder.run(&format!("{}/bin/avr-gcc --help=optimizers", gcc_14()));
    let changes_meaning = "handle-exceptions hard live-patching non-call openmp patchable profile- reg-struct rtti stack-c \
        stack-protector trapv trivial-auto unreachable-traps wrapv-pointer";
    let options = help.lines().filter_map(|line| line.strip_prefix("  -f")?.split([' ', '=', '[']).next());
    let tuning = options.filter(|option| !changes_meaning.split(' ').any(|it| option.starts_with(it)));
    let tuning = Vec::from_iter(tuning.map(|option| format!("-f{option}")));
    assert!(tuning.len() > 200);
    folder.run(&format!("{CC} {} -dumpversion", tuning.join(" ")));
}

#[test]
#[ignore = "needs clang, avr-libc and binutils-avr"]
fn the_link_optimises_the_whole_program_through_archives() {
    for lto in ["", "-flto"] {
        let folder = Folder::with_libc();
        folder.write(
            "main.c",
            "int scale(int), plain(void);\nint main(void) { return scale(7) + plain() + ('\\xff' < 0); }",
        );
        folder.write("scale.c", "static const char note[] __attribute__((used, section(\".note.mine\"))) = \"hi\";\nint scale(int n) { return n * 3 + ('\\xff' < 0); }");
        folder.write("plain.c", "int plain(void) { return 10; }").write("unused.c", "void __vector_1(void) {}");
        folder.shell(&format!(
            "cc='avr-gcc -mmcu=atmega328p {lto}'; $cc -Os -funsigned-char -c main.c; $cc -O2 -c scale.c unused.c; $cc -c plain.c
            avr-gcc-ar rcs libx.a scale.o plain.o unused.o; avr-ar rcsT thin.a scale.o plain.o; avr-size main.o libx.a
            $cc main.o -L. -lx -Wl,--gc-sections -o a.elf; $cc main.o thin.a -o thin.elf
            $cc main.o -Wl,--whole-archive libx.a -Wl,--no-whole-archive -o whole.elf
            avr-objcopy -j .note.mine -O binary scale.o note"
        ));
        ["a", "thin", "whole"].iter().for_each(|name| _ = folder.output(32, &format!("avrtakt run {name}.elf"), &[]));
        assert_eq!(folder.read("note"), b"hi\0");
        let has = |file: &str, line: &str| folder.run(&format!("avr-nm {file}")).lines().any(|it| it.ends_with(line));
        assert!(has("main.o", "T main") && has("main.o", "U scale") && has("whole.elf", "T __vector_1"));
        assert!(!has("a.elf", " scale") && has("a.elf", " plain") && !has("a.elf", "T __vector_1"));

        // The IR does not stand for an object that has been changed.
        folder.shell("avr-objcopy --redefine-sym scale=plain main.o");
        match lto {
            "" => _ = folder.shell("avr-gcc main.o plain.o -o a.elf"),
            _ => folder.fails("avrtakt cc main.o plain.o", &["main.o", "leave out -flto"]),
        }
    }
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn a_rule_can_be_switched_off() {
    let folder = Folder::with_libc();
    folder.write("a.c", "unsigned char f(unsigned char x) { return x >> 4; }");
    assert!(folder.run(&format!("{CC} -Os -S a.c -o -")).contains("swap"));
    assert!(!folder.run(&format!("{CC} -Os -S a.c -o - -mdisable-rule=shift-by-swap")).contains("swap"));
    folder.fails(&format!("{CC} -c a.c -mdisable-rule=shift-by-swop"), &["no rule `shift-by-swop`"]);
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn costs_and_a_profile_travel_in_the_objects() {
    let folder = Folder::with_libc();
    folder.write(
        "a.c",
        "volatile unsigned char v = 9;\nint main(void) { for (int i = 0; i < 300; i++) if (v & 64) v ^= i; return 0; }",
    );
    folder.run(&format!("{CC} -O2 -mcosts=slow-logic -c a.c"));
    folder.run("avrtakt cc a.o -o a.elf");
    assert!(folder.run("avrtakt check a.elf --core slow-logic").contains("costs slow-logic"));
    folder.run("avrtakt run a.elf --profile-out p.json");
    folder.run(&format!("{CC} -O2 -mprofile=p.json -c a.c"));
    folder.run("avrtakt cc a.o -o a.elf");
    folder.write("p.json", "[").fails("avrtakt cc a.o", &["p.json"]);
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn the_preprocessor_writes_only_the_users_text_and_files() {
    let folder = Folder::with_libc();
    folder
        .write("a b.h", "#include <stdint.h>\n#define N 3\n")
        .write("a.c", "#include \"a b.h\"\nint n = N;\n")
        .write("b.c", "#include <New.h>\n");
    assert_eq!(folder.write("t.c", "x __AVR_ARCH__ __GNUC__\n").run(&format!("{CC} -E -P t.c")).trim(), "x 5 7");
    assert_eq!(folder.run(&format!("{CC} -MM -MG a.c b.c")), "a.o: a.c a\\ b.h\nb.o: b.c New.h\n");
    folder.run(&format!("{CC} -MMD -MP -c a.c -o out.o"));
    assert_eq!(folder.text("out.d"), "out.o: a.c a\\ b.h\na\\ b.h:\n");
    folder.run(&format!("{CC} -Wp,-M,-MT,x,-MF,all.d -S a.c"));
    assert!(folder.text("all.d").starts_with("x: a.c") && folder.text("all.d").contains("stdint.h"));
    assert!(!folder.text("all.d").contains("builtins.h") && folder.text("a.s").contains(".global n"));
    folder.fails(&format!("{CC} -E b.c"), &["b.c:1:10: fatal error: New.h: No such file or directory"]);
    let first = folder.read("out.o");
    folder.run(&format!("{CC} -c a.c"));
    assert_eq!(folder.read("a.o"), first);
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn werror_fails_only_for_what_avr_gcc_warns_of() {
    let folder = Folder::with_libc();
    folder.write("a.c", "static inline void idle(void) {}\nconst char *rest(int n) { return \"text\" + n; }");
    folder.run(&format!("{CC} -Wall -Wextra -Werror -c a.c"));
    folder
        .write("b.c", "void f(void) { int spare; }")
        .fails(&format!("{CC} -Wall -Werror -c b.c"), &["error: unused variable"]);
    assert!(!folder.path("b.o").exists());
    folder.run(&format!("{CC} -Wall -Werror -Wno-error=unused-variable -c b.c"));
}

#[test]
#[ignore = "needs clang, avr-libc, binutils-avr and avr-gcc 14"]
fn avr_lds_own_script_and_wrapped_calls_work_with_c() {
    let folder = Folder::with_libc();
    folder.write(
        "a.cpp",
        "#include <stdio.h>\nextern \"C\" int f(int);\nstruct S { int n; S() : n(f(2)) {} } s;\nchar text[8];\n\
        int main() { sprintf(text, \"%d\", s.n); return text[0] - '0'; }",
    );
    folder
        .write("f.c", "int f(int n) { return n + 1; }")
        .write("w.c", "int __real_f(int);\nint __wrap_f(int n) { return 2 * __real_f(n); }");
    for root in ["/usr".to_owned(), gcc_14()] {
        folder.run(&format!(
            "{CC} -Os a.cpp f.c w.c -Wl,--wrap=f,-Tdata=0x800100 -T {root}/lib/avr/lib/ldscripts/avr5.x -o a.elf"
        ));
        folder.output(6, "avrtakt run a.elf", &[]);
    }
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn a_bootloader_runs_from_the_top_of_a_large_flash() {
    let folder = Folder::with_libc();
    let cases: String = (0..20).map(|n| format!("case {n}: v = {n} * v + 1; break; ")).collect();
    folder.write("a.c", format!("volatile char v = 2; static void add(void) {{ v += 3; }} void (*volatile f)(void) = add;
        __attribute__((constructor)) void early(void) {{ v++; }}\nint main(void) {{ f(); switch (v) {{ {cases} }} return v; }}"));
    folder.run("avrtakt cc -mmcu=atmega2560 -O2 a.c -Wl,--section-start=.text=0x3e000 -o a.elf");
    folder.output(37, "avrtakt run a.elf --lenient --max-cycles 1000000", &[]);
}

#[test]
#[ignore = "needs avr-gcc 14"]
fn handlers_get_the_prologues_that_gnu_as_gives_them() {
    let (folder, tools) = (Folder::new(), gcc_14() + "/bin");
    let bodies =
        ["nop", "inc r2", "mov r2, r0", "mov r2, r1", "add r24, r0", "mul r24, r24", "lpm", "sei", "set", "rcall ."];
    let handler = |body| {
        ["r0", "r1", "r24"].map(|it| {
            format!("__gcc_isr 1\nldi r20, __gcc_isr.n_pushed\n{body}\n__gcc_isr 2\nreti\n__gcc_isr 0,{it}\n")
        })
    };
    folder.write("a.s", bodies.map(handler).concat().concat());
    folder.run(&format!("{tools}/avr-gcc -mmcu=atmega328p -nostdlib a.s -o gnu.elf"));
    folder.run(&format!("{CC} -nostdlib a.s -o ours.elf"));
    let code = |name| {
        folder.run(&format!("{tools}/avr-objdump -s -j .text {name}.elf")).split_once("Contents").unwrap().1.to_owned()
    };
    assert_eq!(code("ours"), code("gnu"));
}
