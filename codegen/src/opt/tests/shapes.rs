//! What particular passes and analyses make of small inputs.

use super::{SETTINGS, behaviour, optimise, parse};
use crate::analysis::{Bits, CallGraph, Frequencies};
use crate::entity::Entity;
use crate::ir::{Block, Module, Op, Symbol};

fn symbol(module: &Module, name: &str) -> Symbol {
    module.symbols.keys().find(|&symbol| module.symbols[symbol].name == name).unwrap()
}

/// `main` after optimising for speed.
fn listing(text: &str) -> String {
    let module = optimise(&parse(text), SETTINGS[0], &mut |_, _| {}).unwrap();
    module.function(symbol(&module, "main")).unwrap().to_string()
}

/// A loop over `%i` from 0 to 100.
fn counted(body: &str) -> String {
    format!(
        "@table = global [100 x i16] zeroinitializer
        define void @main() {{
        entry: br label %loop
        loop: %i = phi i16 [0, %entry], [%next, %loop]
          {body}
          %next = add i16 %i, 1
          %done = icmp eq i16 %next, 100
          br i1 %done, label %end, label %loop
        end: ret void
        }}"
    )
    .replace("@table", "@_table")
}

#[test]
fn an_index_becomes_a_pointer_whose_low_byte_ends_the_loop() {
    let found = listing(&counted("%p = getelementptr i16, ptr @table, i16 %i\n store volatile i16 7, ptr %p"));
    assert_eq!((found.matches("phi").count(), found.matches("shl").count()), (1, 0), "{found}");
    assert!(found.contains("trunc.i8") && !found.contains("add.i8"), "{found}");
}

#[test]
fn a_bare_counter_runs_down_in_one_byte() {
    let found = listing(&counted("store volatile i8 7, ptr @table"));
    assert!(found.contains("phi.i8 b0: 100") && !found.contains("i16"), "{found}");
}

#[test]
fn a_counter_gives_frequencies_and_known_bits() {
    let module = parse(&counted("store volatile i16 %i, ptr @table"));
    let function = module.function(symbol(&module, "main")).unwrap();
    let (cfg, body) = (function.cfg(), Block::new(1));
    assert_eq!(Frequencies::of(function, &cfg).block(body).round(), 100.0);
    assert_eq!(Bits::of(function, &cfg).known(function.phis(body).next().unwrap()).zeros, 0xff80);
}

#[test]
fn quotient_and_remainder_take_one_call() {
    let found = listing(
        "define i32 @main(i32 %x, i32 %d) {
          %q = udiv i32 %x, %d
          %product = mul i32 %q, %d
          %r = sub i32 %x, %product
          %both = udiv i32 %q, %r
          ret i32 %both
        }",
    );
    assert_eq!((found.matches("call").count(), found.matches("mul").count()), (2, 0), "{found}");
}

#[test]
fn division_by_constants_is_exact_for_every_16_bit_dividend() {
    for divisor in [3, 7, 10, 60, 100, 641, 1000, 21_845, 40_000] {
        let module = parse(&format!(
            "define i16 @main() {{
            entry: br label %loop
            loop: %x = phi i16 [0, %entry], [%next, %good]
              %q = udiv i16 %x, {divisor}
              %wide = zext i16 %q to i32
              %floor = mul i32 %wide, {divisor}
              %whole = zext i16 %x to i32
              %rest = sub i32 %whole, %floor
              %exact = icmp ult i32 %rest, {divisor}
              br i1 %exact, label %good, label %bad
            good: %next = add i16 %x, 1
              %done = icmp eq i16 %next, 0
              br i1 %done, label %end, label %loop
            bad: ret i16 1
            end: ret i16 0
            }}"
        ));
        let lowered = optimise(&module, SETTINGS[0], &mut |_, _| {}).unwrap();
        assert!(!lowered.to_string().contains("call"), "{lowered}");
        assert_eq!(behaviour(&lowered, 10_000_000).unwrap().0, 0, "{divisor}");
    }
}

#[test]
fn signed_division_by_constants_is_exact_for_every_narrow_dividend() {
    let cases =
        [3, 7, 10, 100, 127].map(|it| (8, it)).into_iter().chain([3, 7, 10, 60, 1000, 32_767].map(|it| (16, it)));
    for (width, divisor) in cases {
        let module = parse(&format!(
            "@divisor = global i{width} {divisor}
            define i16 @main() {{
            entry: br label %loop
            loop: %x = phi i{width} [0, %entry], [%next, %good]
              %q = sdiv i{width} %x, {divisor}
              %r = srem i{width} %x, {divisor}
              %d = load volatile i{width}, ptr @divisor
              %true = sdiv i{width} %x, %d
              %rest = srem i{width} %x, %d
              %one = icmp eq i{width} %q, %true
              %other = icmp eq i{width} %r, %rest
              %both = and i1 %one, %other
              br i1 %both, label %good, label %bad
            good: %next = add i{width} %x, 1
              %done = icmp eq i{width} %next, 0
              br i1 %done, label %end, label %loop
            bad: ret i16 1
            end: ret i16 0
            }}"
        ));
        let lowered = optimise(&module, SETTINGS[0], &mut |_, _| {}).unwrap();
        assert!(lowered.to_string().contains("mul"), "{lowered}");
        assert_eq!(behaviour(&lowered, 100_000_000).unwrap().0, 0, "i{width} by {divisor}");
    }
}

#[test]
fn the_call_graph_finds_cycles_and_escapes() {
    let module = parse(
        "@pointer = global ptr @leaf
        declare void @outside()
        define void @main() { call void @even()
          ret void }
        define internal void @even() { call void @odd()
          ret void }
        define internal void @odd() { call void @even()
          call void @leaf()
          ret void }
        define internal void @leaf() { call void @outside()
          ret void }",
    );
    let graph = CallGraph::of(&module);
    let [main, even, odd, leaf] = ["main", "even", "odd", "leaf"].map(|name| symbol(&module, name));
    assert_eq!(graph.bottom_up(), [leaf, odd, even, main]);
    assert_eq!([main, even, odd, leaf].map(|symbol| graph.is_recursive(symbol)), [false, true, true, false]);
    assert_eq!([even, leaf].map(|symbol| graph.address_escapes(symbol)), [false, true]);
    assert_eq!(graph.callees(odd), [even, leaf]);
}

#[test]
fn the_verifier_names_a_use_before_its_definition() {
    let module = parse(&counted("store volatile i16 %i, ptr @table"));
    let mut function = module.function(symbol(&module, "main")).unwrap().clone();
    assert_eq!(function.verify(), Ok(()));
    let insts = &mut function.blocks[Block::new(1)].insts;
    let compare = insts.iter().position(|&value| matches!(function.insts[value].op, Op::Compare(_))).unwrap();
    insts.swap(compare - 1, compare);
    assert!(function.verify().unwrap_err().contains("does not dominate"));
}

#[test]
fn a_conditional_store_stays_conditional_beside_an_interrupt_handler() {
    let body = "%p = getelementptr i16, ptr @table, i16 %i
          %x = load i16, ptr %p
          %hit = icmp eq i16 %x, 7
          br i1 %hit, label %count, label %latch
        count: store i8 1, ptr @_seen
          br label %latch
        latch:";
    let program = counted(body).replace("[%next, %loop]", "[%next, %latch]") + "\n@_seen = global i8 0";
    let loads_it = |text: &str| listing(text).contains("load.i8");
    assert!(loads_it(&program));
    assert!(!loads_it(&(program + "\ndefine avr_signalcc void @__vector_1() { ret void }")));
}

/// A loop that goes round `%n` times with this body, which may use its counter `%i`.
fn repeated(body: &str) -> String {
    format!(
        "@table = global [100 x i16] zeroinitializer
        @other = global [100 x i16] zeroinitializer
        define void @main(i16 %n, i16 %k) {{
        entry: %p = getelementptr i16, ptr @table, i16 %k
          br label %loop
        loop: %i = phi i16 [0, %entry], [%next, %loop]
          {body}
          %next = add i16 %i, 1
          %done = icmp eq i16 %next, %n
          br i1 %done, label %end, label %loop
        end: ret void
        }}"
    )
    .replace("@table", "@_table")
    .replace("@other", "@_other")
}

#[test]
fn a_loop_runs_once_only_if_no_trip_can_tell_from_another() {
    let loops = |body: &str| listing(&repeated(body)).contains("phi");
    assert!(!loops("%x = load i16, ptr @other\n store i16 %x, ptr %p"));
    assert!(loops("%x = load i16, ptr @table\n %y = add i16 %x, 1\n store i16 %y, ptr %p"));
    assert!(loops("store volatile i16 1, ptr %p"));
    assert!(loops("%q = getelementptr i16, ptr %p, i16 %i\n store i16 1, ptr %q"));
}

#[test]
fn an_idle_loop_goes_only_if_it_cannot_be_waiting() {
    let stays = |step: &str, tested: &str| {
        let text = format!(
            "@_flags = global [4 x i16] zeroinitializer
            define void @main(i16 %x) {{
            entry: br label %loop
            loop: %i = phi i16 [1, %entry], [%next, %loop]
              {tested}
              %next = {step} i16 %i, 2
              %done = icmp eq i16 %tested, 0
              br i1 %done, label %end, label %loop
            end: ret void
            }}"
        );
        listing(&text).contains("branch")
    };
    let load = "%p = getelementptr i16, ptr @_flags, i16 %at\n %tested = load i16, ptr %p";
    assert!(!stays("add nsw", "%tested = sdiv i16 %x, %i"));
    assert!(!stays("add", &load.replace("%at", "%i")));
    assert!(stays("add", "%tested = sdiv i16 %x, %i"));
    assert!(stays("add nsw", "%tested = add i16 %x, 1"));
    assert!(stays("add nsw", &format!("%at = and i16 %i, 3\n {load}")));
}

#[test]
fn a_long_count_in_bytes_makes_every_trip() {
    for trips in [1, 2, 255, 256, 257, 511, 512, 513, 65_536, 65_537] {
        let module = parse(&format!(
            "@count = global i32 {trips}
            define i16 @main() {{
            entry: %n = load volatile i32, ptr @count
              br label %loop
            loop: %i = phi i32 [0, %entry], [%next, %loop]
              %x = phi i16 [1, %entry], [%y, %loop]
              %y = mul i16 %x, 5
              %next = add i32 %i, 1
              %done = icmp eq i32 %next, %n
              br i1 %done, label %end, label %loop, !prof !0
            end: ret i16 %y
            }}
            !0 = !{{!\"branch_weights\", i32 1, i32 1000}}"
        ));
        let lowered = optimise(&module, SETTINGS[0], &mut |_, _| {}).unwrap();
        assert!(lowered.to_string().contains("phi.i24"), "{lowered}");
        assert_eq!(behaviour(&lowered, 10_000_000).unwrap().0, 5_u16.wrapping_pow(trips), "{trips}");
    }
}
