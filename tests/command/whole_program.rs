//! What the compiler makes of seeing the whole program, and the device that it has to fit.

use avrtakt_codegen::{BuildOptions, Error, Executable, Input, Level, Source, build, build_assembly};
use avrtakt_sim::Stop;

use crate::support::{Folder, firmware, repository, simulate, target};

fn options(level: Level) -> BuildOptions {
    let mut options = BuildOptions::default();
    options.level = level;
    options
}

fn ir(text: &str) -> Input {
    Input::Ir(Source::new("a.ll", text))
}

fn build_into(flash: u32, input: &Input, level: Level) -> Result<Executable, Error> {
    let mut target = target("atmega328p");
    target.device.flash_size = flash;
    build(std::slice::from_ref(input), &target, &options(level))
}

#[test]
fn a_build_for_speed_gives_up_only_as_much_as_it_must_to_fit() {
    let input = ir(&std::fs::read_to_string(repository("programs/aes128.ll")).unwrap());
    let cycles = |flash: u32, level: Level| {
        let finished = simulate(build_into(flash, &input, level).unwrap().elf(), &target("atmega328p"));
        assert_eq!(finished.stop, Stop::Exit(0));
        finished.machine.cycles()
    };
    let refusal = build_into(256, &input, Level::Speed).err().unwrap();
    let least: u32 = refusal.message().split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert!(build_into(least - 2, &input, Level::Size).is_err(), "the refusal names the smallest build");
    let all = [0x8000, least * 3 / 2, least].map(|flash| cycles(flash, Level::Speed));
    assert!(all[0] < all[1] && all[1] < all[2] && all[2] <= cycles(least, Level::Size), "{all:?}");
}

#[test]
fn a_build_for_debugging_fits_wherever_one_for_size_does() {
    let input = ir(&std::fs::read_to_string(repository("programs/navigate.ll")).unwrap());
    let bytes = |flash: u32, level: Level| {
        let finished = simulate(build_into(flash, &input, level).unwrap().elf(), &target("atmega328p"));
        assert_eq!(finished.stop, Stop::Exit(0));
        finished.machine.image().flash().len() as u32
    };
    let [whole, least] = [Level::Debug, Level::Size].map(|level| bytes(0x2000, level));
    let shared = bytes(whole - 2, Level::Debug);
    assert!(least < shared && shared < whole, "{least} {shared} {whole}");
    assert_eq!(bytes(shared - 2, Level::Debug), least);
}

/// The exit status at each level, and the listing for size.
fn outcome(inputs: &[Input]) -> ([Stop; 2], String) {
    let target = target("atmega328p");
    let run = |level| simulate(build(inputs, &target, &options(level)).unwrap().elf(), &target).stop;
    ([Level::Speed, Level::Size].map(run), build_assembly(inputs, &target, &options(Level::Size)).unwrap())
}

#[test]
fn a_weak_symbol_is_null_only_if_nothing_defines_it() {
    let main = ir("declare extern_weak i16 @hook()\ndefine i16 @main() {
          %is_there = icmp ne ptr @hook, null
          br i1 %is_there, label %there, label %end
        there:
          %r = call i16 @hook()
          ret i16 %r
        end:
          ret i16 3
        }");
    let (stops, listing) = outcome(std::slice::from_ref(&main));
    assert_eq!(stops, [Stop::Exit(3), Stop::Exit(3)]);
    assert!(!listing.contains("call"), "{listing}");
    let hook = Input::Assembly(Source::new("hook.s", ".global hook\nhook: ldi r24, 7\nldi r25, 0\nret"));
    assert_eq!(outcome(&[main, hook]).0, [Stop::Exit(7), Stop::Exit(7)]);
}

#[test]
fn a_variable_whose_address_gets_out_of_sight_is_not_taken_for_constant() {
    let program = |passed: &str| {
        ir(&format!(
            "@inner = internal global i16 4\n@outer = internal global ptr @inner\ndeclare void @change(ptr)\n\
             define i16 @main() {{\ncall void @change(ptr {passed})\n%p = load ptr, ptr @outer\n%r = load i16, ptr %p\n\
             ret i16 %r\n}}"
        ))
    };
    // It stores 9 through the pointer that its argument points at, unless that is null.
    let text = ".global change\nchange: movw r26, r24\nor r24, r25\nbreq 1f\nld r30, X+\nld r31, X\nldi r24, 9\nst Z, r24\n1: ret";
    let change = Input::Assembly(Source::new("change.s", text));
    assert_eq!(outcome(&[program("@outer"), change.clone()]).0, [Stop::Exit(9), Stop::Exit(9)]);
    let (stops, listing) = outcome(&[program("null"), change]);
    assert_eq!((stops, listing.contains("inner")), ([Stop::Exit(4), Stop::Exit(4)], false), "{listing}");
}

#[test]
fn a_table_stays_in_flash_unless_its_address_is_kept() {
    let program = |more: &str| {
        ir(&format!(
            "@table = internal constant [6 x i8] c\"abcdef\"\n@index = global i16 2\n@kept = global ptr null\n\
             define i16 @main() {{\n%i = load volatile i16, ptr @index\n%p = getelementptr i8, ptr @table, i16 %i\n{more}\n\
             %c = load i8, ptr %p\n%r = zext i8 %c to i16\nret i16 %r\n}}"
        ))
    };
    for (more, is_in_flash) in [("", true), ("store volatile ptr %p, ptr @kept", false)] {
        let (stops, listing) = outcome(&[program(more)]);
        assert_eq!((stops, listing.contains("lpm")), ([Stop::Exit(99), Stop::Exit(99)], is_in_flash), "{listing}");
    }
}

#[test]
#[ignore = "needs clang-22, gcc-avr and avr-libc"]
fn objects_are_constructed_in_order_and_lose_what_nothing_uses() {
    let (folder, source) = (Folder::with_libc(), firmware("promises/objects.cpp"));
    for level in ["-O0", "-O2", "-Os"] {
        folder.output(0, &format!("avrtakt build {level} -o a.elf"), &[&source]);
        folder.run("avrtakt run a.elf");
        assert_eq!(folder.run("avr-nm a.elf").contains("never_called"), level == "-O0", "{level}");
    }
}

#[test]
fn a_table_that_nothing_fills_takes_no_ram() {
    let program = |store: &str| {
        let text = format!(
            "@index = global i8 3
            @hooks = internal global [40 x i16] zeroinitializer
            define i16 @main() {{
              %i = load volatile i8, ptr @index
              %entry = getelementptr inbounds i16, ptr @hooks, i8 %i
              {store}
              %hook = load i16, ptr %entry
              ret i16 %hook
            }}"
        );
        let (stops, listing) = outcome(&[ir(&text)]);
        (stops, listing.contains("hooks"))
    };
    assert_eq!(program(""), ([Stop::Exit(0), Stop::Exit(0)], false));
    assert_eq!(
        program("store i16 7, ptr getelementptr (i16, ptr @hooks, i8 3)"),
        ([Stop::Exit(7), Stop::Exit(7)], true)
    );
}
