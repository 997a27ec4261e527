//! Structs and classes as arguments, between our code and avr-gcc's.

use crate::support::{Folder, firmware, gcc_14};

fn sources() -> Folder {
    let folder = Folder::with_libc();
    for name in ["check.h", "shapes.h", "caller.c", "callee.c"] {
        let text = std::fs::read(firmware(&format!("dialect/{name}"))).unwrap();
        folder.write(name, &text).write(&format!("{name}pp"), &text);
    }
    folder
}

#[test]
#[ignore = "needs clang, avr-libc and avr-gcc 14"]
fn calls_work_in_both_directions() {
    let folder = sources();
    for language in ["c", "cpp"] {
        for file in ["caller", "callee"] {
            folder.run(&format!("{}/bin/avr-gcc -mmcu=atmega328p -Os -c {file}.{language}", gcc_14()));
        }
        for (caller, callee) in [("o", "o"), ("o", language), (language, "o"), (language, language)] {
            for options in ["-O0", "-O2", "-Os -g"] {
                folder.run(&format!("avrtakt run caller.{caller} callee.{callee} {options}"));
            }
        }
    }
}

/// Its IR has typed pointers, and joins the steps of a constant address.
#[test]
#[ignore = "needs clang-14, avr-libc and avr-gcc 14"]
fn calls_work_with_the_oldest_clang() {
    let folder = sources();
    for (ours, theirs) in [("caller", "callee"), ("callee", "caller")] {
        folder.run(&format!("{}/bin/avr-gcc -mmcu=atmega328p -Os -c {theirs}.cpp {ours}.c", gcc_14()));
        let run = |files: [String; 2]| {
            folder.output(
                0,
                "env AVRTAKT_CLANG=clang-14",
                &[env!("CARGO_BIN_EXE_avrtakt"), "run", &files[0], &files[1]],
            )
        };
        run([format!("{ours}.cpp"), format!("{theirs}.o")]);
        run([format!("{theirs}.c"), format!("{ours}.o")]);
    }
}

#[test]
#[ignore = "needs clang-22, llvm-22, gcc-avr and avr-libc"]
fn the_ir_means_the_same_to_llc() {
    let folder = sources();
    folder.run("avr-gcc -mmcu=atmega1284p -Os -std=gnu++11 -c callee.cpp");
    folder.attempt("avrtakt build caller.cpp --mcu atmega1284p -o caller.ll").unwrap();
    folder.build_with_llc("caller", "callee.o -Wl,--defsym=__cxa_pure_virtual=0").unwrap();
    folder.run("avrtakt run caller.elf");
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn a_string_that_is_passed_by_value_can_grow() {
    let sketch = "String shout(String text) { text += \"!!!!!!!!!!!!!!!!\"; return text; }
        void setup() {
            void *before = malloc(1);
            free(before);
            bool is_right = shout(String(12)).length() == 18;
            exit(!is_right || malloc(1) != before || __brkval != (char *)before + 2);
        }
        void loop() {}";
    Folder::with_libc().write("a.ino", format!("extern char *__brkval;\n{sketch}")).run("avrtakt run a.ino");
}

#[test]
fn ir_that_passes_members_can_call_ir_that_takes_a_struct() {
    let folder = Folder::new();
    let caller = "declare i8 @last(i8, i8, i8, i16)\ndeclare i8 @second({ i8, i8 })\ndefine i16 @main() {\n\
        %a = call i8 @last(i8 1, i8 2, i8 3, i16 40)\n%b = call i8 @second({ i8, i8 } { i8 4, i8 100 })\n\
        %sum = add i8 %a, %b\n%status = zext i8 %sum to i16\nret i16 %status\n}\n";
    let callee = "define i8 @last({ i8, i8, i8 } %s, i16 %n) {\n%c = extractvalue { i8, i8, i8 } %s, 2\n\
        %low = trunc i16 %n to i8\n%sum = add i8 %c, %low\nret i8 %sum\n}\n\
        define i8 @second(i8 %a, i8 %b) {\nret i8 %b\n}\n";
    folder.write("a.ll", caller).write("b.ll", callee);
    for level in ["-O0", "-O2"] {
        folder.output(143, &format!("avrtakt run a.ll b.ll {level}"), &[]);
    }
}

#[test]
#[ignore = "needs clang, avr-libc and avr-gcc 14"]
fn pointers_to_member_functions_work_between_our_objects_and_are_refused_with_avr_gccs() {
    let folder = Folder::with_libc();
    let class = "struct S { char a(), b(), c(); };\nchar call(char (S::*method)());\n";
    let methods = "char S::a() { return 1; } char S::b() { __asm__(\"nop\"); return 2; } char S::c() { return 4; }";
    let call = "char call(char (S::*method)()) { S s; return (s.*method)(); }";
    let main = "int main() { return call(&S::a) + call(&S::b) + call(&S::c); }";
    for (name, text) in [("methods", methods), ("call", call), ("main", main)] {
        folder
            .write(&format!("{name}.cpp"), [class, text].concat())
            .run(&format!("avrtakt build {name}.cpp -o {name}.o"));
        folder.run(&format!("{}/bin/avr-gcc -mmcu=atmega328p -Os -c {name}.cpp -o gcc-{name}.o", gcc_14()));
    }
    folder.output(7, "avrtakt run main.cpp call.o methods.o", &[]);
    folder.refuses("avrtakt run main.cpp gcc-call.o methods.cpp", &["gcc-call.o", "pointer to a member", "call("]);
    folder.refuses("avrtakt run main.cpp call.cpp gcc-methods.o", &["gcc-methods.o", "S::a()"]);
}
