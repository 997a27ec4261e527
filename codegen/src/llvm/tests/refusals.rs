//! Bad and unsupported IR gets a located error, whatever is wrong with it.

use super::{language_tests, parse_texts, read};

/// The error must start where `text` has a `¦`.
fn check(text: &str, message: &str) {
    let Err(error) = parse_texts(&[&text.replace('¦', "")]) else { panic!("accepted: {text}") };
    assert!(error.message().contains(message), "{error}\n{text}");
    assert_eq!(error.span().map(|(_, span)| span.start), text.find('¦'), "{error}\n{text}");
}

fn check_body(body: &str, message: &str) {
    check(&format!("define i16 @f(i16 %x, i1 %c, ptr %p) {{\n{}\n}}", body.replace("; ", "\n")), message);
}

#[test]
fn text_that_is_not_ir() {
    check("¦int main() {}", "expected a definition or a declaration of LLVM IR");
    check("BC¦\u{fffd}", "unexpected");
    check("@s = global [1 x i8] c¦\"a", "never closed");
    check("define void @f() ¦{\nret void", "never closed");
    check("@g = global [1 x i8¦) zeroinitializer", "does not close the `[` of line 1");
    check("@g = global i8 1 ¦2", "expected `,`");
    check("@g = global i8\n¦@h = global i8 0", "expected a value of i8");
}

#[test]
fn another_target() {
    check("target triple = ¦\"x86_64-pc-linux-gnu\"", "not for AVR: its target is `x86_64-pc-linux-gnu`");
    check("target datalayout = ¦\"e-p:32:32\"", "not for AVR");
}

#[test]
fn what_would_change_the_meaning() {
    check("@g = ¦thread_local global i8 0", "`thread_local` is not supported");
    check("define ¦x86_stdcallcc void @f() { ret void }", "calling convention `x86_stdcallcc`");
    check("define void @f(ptr ¦byval(i8) %p) { ret void }", "`byval` is not supported");
    check("@g = global ¦x86_fp80 0.0", "the type `x86_fp80`");
    check("@g = addrspace(¦7) global i8 0", "address space 7");
    check("@g = global i16 ¦mul (i16 ptrtoint (ptr @g to i16), i16 3)", "an initialiser must be");
    check("@g = global float ¦0.1", "a value of float");
    check_body("%r = ¦musttail call i16 @f(i16 %x, i1 %c, ptr %p); ret i16 %r", "`musttail` is not supported");
    check_body("%r = call ptr ¦@llvm.returnaddress(i32 0); ret i16 0", "the intrinsic `llvm.returnaddress`");
    check_body("¦store i8 0, ptr addrspace(1) null; ret i16 0", "flash cannot be written");
}

#[test]
fn symbols_and_types() {
    check("@g = global ptr ¦@h", "`@h` is not declared");
    check("@g = global i8 0\n¦@g = global i8 0", "defined twice");
    check("¦@a = alias i8, ptr @b\n@b = alias i8, ptr @a", "does not lead to a definition");
    check("%t = type { [2 x ¦%t] }\n@g = global %t undef", "contains itself");
    check("%t = type opaque\n@g = global ¦%t undef", "has no size");
    check("@g = global [2 x i8] [i8 1¦]", "expected `,`");
    check("@g = global [2 x i8] ¦c\"abc\"", "a string of 3 bytes");
    check("@g = global ptr blockaddress(@f, %no)\ndefine void ¦@f() { ret void }", "cannot name `%no`");
}

#[test]
fn values_and_control_flow() {
    check_body("%r = add i8 ¦%x, 1; ret i16 0", "expected i8, but this is i16");
    check_body("ret ¦i8 0", "expected i16, but this is i8");
    check_body("%r = add i16 ¦%r, 1; ret i16 %r", "`%r` is not defined");
    check_body("¦%x = add i16 1, 1; ret i16 0", "defined twice");
    check_body("%r = ¦fadd i16 %x, %x; ret i16 0", "`fadd` does not apply to i16");
    check_body("%r = ¦zext i16 %x to i8; ret i16 0", "cannot convert i16 to i8");
    check_body("%r = extractvalue {i8} undef, ¦1; ret i16 0", "no such member");
    check_body("%r = call i8 ¦@llvm.ctpop.i16(i16 %x); ret i16 0", "does not give i8");
    check_body("call void asm \"\", ¦\"r,r\"(i16 %x); ret i16 0", "do not match");
    check_body("%r = add i16 1, 1; ¦a: ret i16 0", "expected an instruction");
    check_body("br label ¦%none", "the block `%none` is not defined");
    check_body("br label ¦%0", "the entry block");
    check_body("switch i16 %x, label %a [i16 1, label %a ¦i16 1, label %a]; a: ret i16 0", "no other case");
    let diamond = "br i1 %c, label %a, label %b; a: %y = add i16 %x, 1; br label %b; b:";
    check_body(&format!("{diamond} ret i16 ¦%y"), "not defined on every path");
    check_body(&format!("{diamond} %r = ¦phi i16 [%y, %a]; ret i16 %r"), "no value for the predecessor `%0`");
    check_body(&format!("{diamond} %r = phi i16 [%y, %a], [¦%y, %0]; ret i16 %r"), "not defined on every path");
    check_body(&format!("{diamond} %r = phi i16 [1, ¦%b]; ret i16 %r"), "does not branch to this block");
    check_body(&format!("{diamond} %s = add i16 1, 1; %r = ¦phi i16 [1, %a]; ret i16 %r"), "must come first");
}

#[test]
fn limits() {
    check(&format!("@g = global {}¦{}", "{".repeat(100), "{".repeat(100_000)), "nest more than 100 deep");
    let chain: String = (0..1000).map(|n| format!("%t{n} = type %t{}\n", n + 1)).collect();
    check(&(chain.replace("%t99 = type ", "%t99 = type ¦") + "@g = global %t0 undef"), "nest more than 100 deep");
    check("@g = global ¦i4097 0", "1 to 4096 bits");
    check("@g = global ¦<257 x i8> undef", "1 to 256");
    check("@g = global ¦[99999 x [99999 x i8]] undef", "4 GB or more");
    check("¦@g = global [99999999 x i8] undef", "more than any AVR can address");
    check_body("%r = load ¦[4097 x i8], ptr %p; ret i16 0", "more than 4096 bytes");
    check_body("%r = ¦alloca [70000 x i8]; ret i16 0", "do not fit on a stack");
}

/// Damages each language test in many ways. Whatever is still accepted must be well formed, which `parse_texts` checks.
#[test]
fn damaged_ir_is_refused_or_well_formed() {
    let rounds = std::env::var("AVRTAKT_FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let odd = ["i1", "i129", "{}", "void", "<3 x i1>", "half", "ptr", "undef", "-1", "0", "4294967295", "label", ""];
    for path in language_tests() {
        let source = read(&path);
        let words: Vec<&str> = source.text().split_inclusive([' ', '\n', '(', ')', ',', '>', ']']).collect();
        let stem = |word: &'_ str| word.len() - word.chars().next_back().map_or(0, char::len_utf8);
        for _ in 0..rounds {
            let (victim, donor) = (below(words.len()), words[below(words.len())]);
            let new = if below(2) == 0 { &donor[..stem(donor)] } else { odd[below(odd.len())] };
            // Changing every like word in a stretch keeps more of the types in agreement.
            let stretch = victim..=victim + [0, 0, 20, words.len()][below(4)];
            let old = &words[victim][..stem(words[victim])];
            let damaged = words.iter().enumerate().flat_map(|(index, word)| match word.split_at(stem(word)) {
                (text, end) if text == old && stretch.contains(&index) => [new, end],
                _ => [word, ""],
            });
            let text: String = damaged.collect();
            match std::panic::catch_unwind(|| parse_texts(&[&text]).err().map(|error| error.span().is_some())) {
                Ok(None | Some(true)) => {}
                _ => panic!("a panic or an error without a place, after `{old}` became `{new}`:\n{text}"),
            }
        }
    }
}
