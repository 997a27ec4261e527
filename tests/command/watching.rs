//! Measuring only watches: figures are those of the program that `build` ships, inlined calls included.

use serde_json::{Value, json};

use crate::support::{Folder, benchmarks};

/// `pulse` is three `out`s, and `wait` counts GPIOR0 down to 0.
const FUNCTIONS: &str = "
define internal void @pulse(i8 %x) alwaysinline {
  store volatile i8 %x, ptr inttoptr (i16 74 to ptr)
  store volatile i8 %x, ptr inttoptr (i16 75 to ptr)
  store volatile i8 %x, ptr inttoptr (i16 74 to ptr)
  ret void
}
define internal void @twice(i8 %x) alwaysinline {
  call void @pulse(i8 %x)
  call void @pulse(i8 %x)
  ret void
}
define internal void @wait() alwaysinline {
entry:
  br label %loop
loop:
  %n = load volatile i8, ptr inttoptr (i16 62 to ptr)
  %m = sub i8 %n, 1
  store volatile i8 %m, ptr inttoptr (i16 62 to ptr)
  %done = icmp eq i8 %m, 0
  br i1 %done, label %end, label %loop
end:
  ret void
}
define internal i8 @seven() alwaysinline {
  ret i8 7
}
";

/// A program that does `body` for `%i` from `trips` down to 1.
fn looping(body: &str, trips: u8) -> Folder {
    let main = format!(
        "define i16 @main() {{\nentry:\n  br label %loop\nloop:\n  %i = phi i8 [{trips}, %entry], [%next, %loop]\n{body}\n  \
         %next = sub i8 %i, 1\n  %done = icmp eq i8 %next, 0\n  br i1 %done, label %end, label %loop\nend:\n  ret i16 0\n}}\n"
    );
    let folder = Folder::new();
    folder.write("a.ll", FUNCTIONS.to_owned() + &main);
    folder
}

fn measured(folder: &Folder, arguments: &str) -> Value {
    folder.json(0, &format!("avrtakt run --json {arguments}"), &[])["measured"].take()
}

#[test]
fn an_inlined_call_is_timed_where_it_lies() {
    let folder = looping("call void @twice(i8 %i)", 5);
    let found = measured(&folder, "a.ll -Os --measure pulse,twice --disable-rule outline");
    assert_eq!([&found[0]["cycles"], &found[1]["cycles"]], [&json!(vec![3; 10]), &json!(vec![6; 5])]);
    assert_eq!([&found[0]["inlined"], &found[1]["inlined"]], [2, 1]);
}

#[test]
fn the_copies_of_an_unrolled_loop_are_calls_of_their_own() {
    let ir = "define internal i8 @mix(i8 %x, i8 %y) alwaysinline {
  %z = xor i8 %x, %y
  %w = add i8 %z, %x
  ret i8 %w
}
define i16 @main() {
entry:
  %seed = load volatile i8, ptr inttoptr (i16 62 to ptr)
  br label %loop
loop:
  %i = phi i8 [240, %entry], [%next, %loop]
  %x = phi i8 [%seed, %entry], [%mixed, %loop]
  %mixed = call i8 @mix(i8 %x, i8 %seed)
  %next = sub i8 %i, 1
  %done = icmp eq i8 %next, 0
  br i1 %done, label %end, label %loop
end:
  store volatile i8 %mixed, ptr inttoptr (i16 62 to ptr)
  ret i16 0
}";
    let found = &measured(Folder::new().write("a.ll", ir), "a.ll --measure mix")[0];
    // Two operations, and at most two copies.
    assert!(
        found["calls"] == 240 && found["least"].as_u64() >= Some(2) && found["most"].as_u64() <= Some(4),
        "{found}"
    );
    assert!(found["inlined"].as_u64() > Some(1), "the loop is meant to be unrolled");
}

#[test]
fn the_rounds_of_the_callees_own_loop_are_one_call() {
    let folder = looping("store volatile i8 %i, ptr inttoptr (i16 62 to ptr)\ncall void @wait()", 3);
    let cycles = measured(&folder, "a.ll -Os --measure wait")[0]["cycles"].take();
    let [three, two, one] = serde_json::from_value::<[u64; 3]>(cycles).unwrap();
    // A round is `in`, a subtraction, `out` and a branch, which is a cycle shorter at the end.
    assert_eq!([three, two, one], [14, 9, 4]);
}

#[test]
fn an_inlined_call_has_bounds_and_budgets() {
    let folder = looping("call void @pulse(i8 %i)", 5);
    let report = folder.json(0, "avrtakt cost a.ll -Os --bounds --function pulse --json", &[]);
    let row = &report["functions"][0];
    assert_eq!(json!([row["best"], row["worst"], row["stack_bytes"], row["inlined_in"]]), json!([3, 3, 0, "main"]));
    let suite = |budget| format!("[[program]]\ninputs = 'a.ll'\nlevel = 's'\nfunctions.pulse = {{ {budget} }}\n");
    folder.write("avrtakt.toml", suite("calls = 5, most = 3, worst = 3")).run("avrtakt test");
    assert!(
        folder.write("avrtakt.toml", suite("worst = 2")).output(1, "avrtakt test", &[]).contains("may take 3 cycles")
    );
}

#[test]
fn a_call_that_cannot_be_timed_says_why() {
    let folder = looping("%x = call i8 @seven()\ncall void @pulse(i8 %x)", 5);
    folder.refuses(
        "avrtakt run a.ll --measure seven",
        &["`seven` has been inlined into `main`", "none of its code", "noinline"],
    );
    folder.run("avrtakt build a.ll -o plain.elf");
    folder.refuses("avrtakt run plain.elf --measure pulse", &["no function `pulse`", "inlined", "-g"]);
    folder.run("avrtakt build a.ll -g -o debug.elf");
    assert_eq!(measured(&folder, "debug.elf --measure pulse")[0]["calls"], 5);
}

/// Bodies of `f`, and loops that call it, which the optimiser reshapes together.
const BODIES: [&str; 7] = [
    "if (x & 1) return 0; out = x; return 1;",
    "while (v & 3) v++; out = x; return v;",
    "return (v++ & 1) && (v & 4);",
    "sum += x * 3 + v; return sum & 1;",
    "if (v++ & 1) { apart(x); return 1; } return 0;",
    "for (char k = x & 3; k; k--) if (++v & 4) return 0; return 1;",
    "switch (x & 3) { case 0: out = 1; break; case 1: out = 2; return 0; default: v++; } return 1;",
];
const CALLERS: [&str; 6] = [
    "for (char i = 0; i < n; i++) out = F(i);",
    "for (char i = 0; i < 8; i++) if (F(i)) break;",
    "char i = 0; do i++; while (!F(i) && i < 3);",
    "for (char i = 0; i < 24; i++) if (i & 1) F(i); else F(n);",
    "if (F(n) && F(n + 1)) out = 1;",
    "for (char j = 0; j < n; j++) for (char i = 0; i < n; i++) F(i + j);",
];

#[test]
#[ignore = "needs clang"]
fn inlined_calls_are_counted_as_the_source_makes_them_or_not_at_all() {
    let mut source =
        "volatile char v, out, n = 5; char sum;\n__attribute__((noinline)) void apart(char x) { out = x; }\n"
            .to_owned();
    let pairs: Vec<_> = BODIES.iter().flat_map(|body| CALLERS.map(|caller| (body, caller))).collect();
    for (index, (body, caller)) in pairs.iter().enumerate() {
        let caller = caller.replace('F', &format!("f{index}"));
        source += &format!("static inline __attribute__((INLINING)) char f{index}(char x) {{ {body} }}\n");
        source += &format!("__attribute__((noinline)) void h{index}(void) {{ {caller} }}\n");
    }
    let calls: String = (0..pairs.len()).map(|index| format!("h{index}(); ")).collect();
    let folder = Folder::new();
    folder.write("a.c", source + &format!("int main(void) {{ {calls}out = sum; return 0; }}\n"));
    folder.run("avrtakt build a.c -O0 -DINLINING=noinline -o apart.elf");
    for level in ["-O2", "-Os"] {
        folder.run(&format!("avrtakt build a.c {level} -g -DINLINING=always_inline -o a.elf"));
        let mut counted = 0;
        for (index, pair) in pairs.iter().enumerate() {
            let Ok(report) = folder.attempt(&format!("avrtakt run a.elf --json --measure f{index}")) else { continue };
            let found = &serde_json::from_slice::<Value>(&report).unwrap()["measured"][0];
            let made = measured(&folder, &format!("apart.elf --measure f{index}"))[0]["calls"].as_u64();
            let is_short = found["calls"].as_u64() < made && found["optimised_away"] != 0;
            assert!(found["calls"].as_u64() == made || is_short, "{level} {pair:?}: {made:?} calls, and {found}");
            counted += usize::from(!is_short);
        }
        assert!(2 * counted > pairs.len(), "{level}: only {counted} were counted");
    }
}

#[test]
fn measuring_and_suites_count_the_program_that_build_ships() {
    let folder = Folder::new();
    for program in benchmarks("ll").iter().step_by(4) {
        for level in ["2", "s"] {
            folder.write("a.ll", std::fs::read(program).unwrap());
            let built = folder.json(0, &format!("avrtakt build a.ll -O{level} -o a.elf --json"), &[]);
            let plain = folder.json(0, "avrtakt run a.elf --json", &[]);
            let watched = folder.json(0, &format!("avrtakt run a.ll -O{level} --measure main --json"), &[]);
            folder.write(
                "avrtakt.toml",
                format!("[[program]]\ninputs = 'a.ll'\nlevel = '{level}'\nfunctions.main.calls = 1"),
            );
            let case = &folder.json(0, "avrtakt test --json", &[])["cases"][0];
            assert_eq!([&watched["cycles"], &case["cycles"]], [&plain["cycles"]; 2], "{program}");
            assert_eq!(case["flash_bytes"], built["flash_bytes"], "{program}");
        }
    }
}

#[test]
fn a_sleep_that_nothing_ends_passes_in_no_command() {
    let folder = Folder::new();
    folder.write("a.s", ".global main\nmain: ldi r24, 1\nout 0x33, r24\nsei\nsleep\nret\n");
    assert_eq!(folder.json(123, "avrtakt run a.s --json", &[])["stop"], "sleep");
    assert!(folder.output(1, "avrtakt check a.s", &[]).contains("asleep with interrupts on"));
    assert_eq!(folder.json(0, "avrtakt diff a.s a.s --json", &[])["after"]["exit_code"], 123);
    for (keys, status) in [("", 1), ("stop = 'sleep'", 1), ("stop = 'sleep'\nexit_code = 123", 0)] {
        folder.write("avrtakt.toml", format!("[[program]]\ninputs = 'a.s'\n{keys}")).output(
            status,
            "avrtakt test",
            &[],
        );
    }
}

#[test]
fn the_clock_is_the_one_that_the_program_was_built_for() {
    let folder = Folder::new();
    folder.write("a.s", ".global main\nmain: sbis 0x03, 0\nrjmp main\nldi r24, 0\nret\n");
    folder.write("pins.toml", "[[at]]\ntime = '100ms'\npins = { PB0 = 'high' }\n");
    for (flags, megahertz) in
        [("", 16), ("-D F_CPU=8000000UL", 8), ("-- -DF_CPU=1e6", 1), ("-DF_CPU=8000000 --freq 2MHz", 2)]
    {
        let run = folder.json(0, &format!("avrtakt run a.s --stimulus pins.toml --json {flags}"), &[]);
        assert_eq!(run["cycles"].as_u64().unwrap() / 100, 1000 * megahertz, "{flags}");
    }
}

#[test]
fn check_and_diff_pass_on_the_simulators_warnings() {
    let folder = Folder::new();
    folder.write("a.s", ".global main\nmain: sts 0xc6, r1\nldi r24, 0\nret\n");
    let checked = folder.json(0, "avrtakt check a.s --json", &[])["programs"][0]["warnings"].take();
    assert!(checked[0].as_str().unwrap().contains("transmitter off"));
    assert_eq!(folder.json(0, "avrtakt diff a.s a.s --json", &[])["before"]["warnings"], checked);
}

#[test]
fn balance_holds_where_only_some_cases_lie_above_128_kib() {
    let folder = Folder::new();
    let cases: String = (0..16).map(|n| format!("i8 {n}, label %case{n}\n")).collect();
    let store = |n: u32, to| format!("store volatile i8 {n}, ptr inttoptr (i16 {to} to ptr)\n");
    let arms: String =
        (0..16).map(|n| format!("case{n}:\n{}{}ret void\n", store(n, 512 + n), store(n, 600 - n))).collect();
    let step = format!("define void @step(i8 %x) {{\nswitch i8 %x, label %end [\n{cases}]\n{arms}end:\nret void\n}}\n");
    let main = "ldi r16, 17\n1: dec r16\nmov r24, r16\ncall step\ntst r16\nbrne 1b\nldi r24, 0\nret";
    folder.write("a.ll", step);
    for padding in (130_500..130_900).step_by(100) {
        folder.write(
            "b.s",
            format!(".global main\nmain: {main}\n.section .lowtext,\"axR\",@progbits\n.zero {padding}\n"),
        );
        let found = &measured(&folder, "b.s a.ll --mcu atmega2560 --balance step --measure step")[0];
        assert_eq!((&found["calls"], &found["least"]), (&json!(17), &found["most"]), "after {padding} bytes");
    }
}

#[test]
fn balance_refuses_an_arm_that_halts_the_cpu() {
    let folder = Folder::new();
    let ir = "define void @f(i1 %x) {\nbr i1 %x, label %read, label %end\nread:\n\
              store volatile i8 1, ptr inttoptr (i16 63 to ptr)\nbr label %end\nend:\nret void\n}";
    folder.write("a.ll", ir).refuses("avrtakt build a.ll -o a.o --balance f", &["uses the EEPROM on some paths only"]);
}

const COVERED: &str = "volatile char in = 1;
int unused(int x) {
    return x + 4;
}
static int hidden(int x) {
    return x * in;
}
static void used(void) {
    in = in + 1;
}
static void skipped(void) {
    in = in * 3;
}
int main(void) {
    used();
    if (!in) skipped();
    return 0;
}
";

#[test]
#[ignore = "needs clang, gcc-avr and avr-libc"]
fn coverage_lists_every_function_at_every_level() {
    let folder = Folder::with_libc();
    folder.write("a.c", COVERED);
    let holds = |arguments: &str, records: &[&str]| {
        let info = folder.run(&format!("avrtakt run --lcov - {arguments}"));
        let functions = ["FN:2,unused", "FNDA:0,unused", "FNDA:1,used", "FNDA:0,skipped", "FNDA:1,main", "FNH:2"];
        for record in functions.iter().chain(records) {
            assert!(info.lines().any(|line| line == *record), "{arguments}: {record} is not in:\n{info}");
        }
    };
    for level in ["-O0", "-O2", "-Os"] {
        holds(&format!("a.c {level}"), &["FNDA:0,hidden", "FNF:5", "DA:3,0", "DA:6,0", "DA:9,1", "DA:12,0"]);
        folder.run(&format!("avrtakt build a.c {level} -g -o a.elf"));
        holds("a.elf", &[]);
        folder.run(&format!(
            "avr-gcc -mmcu=atmega328p {level} -gdwarf-4 -ffunction-sections -Wl,--gc-sections a.c -o a.elf"
        ));
        holds("a.elf", &[]);
    }
    folder.refuses("avrtakt run a.elf --measure used", &["`used` has been inlined into `main`"]);
}

#[test]
#[ignore = "needs clang"]
fn coverage_never_says_that_a_folded_call_was_not_made() {
    let source = "int add(int a, int b) { return a + b; }\nint twice(int a) { return add(a, a); }\n\
                  int less(int a, int b) { return a - b; }\nint spare(int a) { return less(a, 1); }\n\
                  int main(void) { if (twice(2) != 4) return 1; return less(3, 3); }\n";
    let folder = Folder::new();
    let output = folder.write("a.c", source).command("avrtakt run a.c --lcov -", &[]).output().unwrap();
    let [info, said] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let counts: Vec<&str> = info.lines().filter_map(|line| line.strip_prefix("FNDA:")).collect();
    assert_eq!(counts, ["1,add", "1,twice", "0,spare", "1,main"]);
    assert!(said.contains("coverage leaves out `less`"), "{said}");
    assert!(folder.run("avrtakt run a.c -O0 --lcov -").contains("FNDA:1,less"));
}
