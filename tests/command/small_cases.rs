//! Small functions that users of LLVM's AVR backend have reported, with what each should become.

use avrtakt_codegen::{BuildOptions, Input, Level, Source};
use avrtakt_sim::Stop;

use crate::random::Random;
use crate::support::{simulate, target};

fn inputs(ir: &str) -> Vec<Input> {
    vec![Input::Ir(Source::new("case.ll", format!("target triple = \"avr\"\n{ir}")))]
}

fn for_size() -> BuildOptions {
    let mut options = BuildOptions::default();
    options.level = Level::Size;
    options
}

/// The instructions of a module with one function.
fn instructions(device: &str, ir: &str) -> Vec<String> {
    let text = avrtakt_codegen::build_assembly(&inputs(ir), &target(device), &for_size()).unwrap();
    let indented = text.lines().filter_map(|line| line.strip_prefix('\t'));
    indented.filter(|line| line.starts_with(char::is_alphabetic)).map(str::to_owned).collect()
}

#[track_caller]
fn at_most(limit: usize, ir: &str) {
    let code = instructions("atmega328p", ir);
    assert!((2..=limit).contains(&code.len()), "{code:#?}");
}

fn exit_status(ir: &str, assembly: &str) -> Stop {
    let (mut inputs, target) = (inputs(ir), target("atmega328p"));
    inputs.push(Input::Assembly(Source::new("case.s", assembly)));
    simulate(avrtakt_codegen::build(&inputs, &target, &for_size()).unwrap().elf(), &target).stop
}

#[test]
fn a_square() {
    at_most(8, "define i16 @sq(i16 %x) {\n %y = mul nsw i16 %x, %x\n ret i16 %y\n}");
}

#[test]
fn a_difference_of_swapped_bytes() {
    at_most(
        6,
        "declare i16 @llvm.bswap.i16(i16)
         define i16 @f(i16 %a, i16 %b) {
           %x = call i16 @llvm.bswap.i16(i16 %a)
           %y = call i16 @llvm.bswap.i16(i16 %b)
           %d = sub i16 %x, %y
           ret i16 %d
         }",
    );
}

#[test]
fn a_store_at_three_times_an_index() {
    at_most(
        10,
        "define void @f(ptr %p, i16 %i) {
           %n = mul i16 %i, 3
           %q = getelementptr inbounds i8, ptr %p, i16 %n
           store i8 7, ptr %q
           ret void
         }",
    );
}

#[test]
fn a_handler_that_leaves_the_flags_alone_does_not_save_them() {
    at_most(
        5,
        "@flag = global i8 0
         define void @__vector_1() \"signal\" {\n store volatile i8 1, ptr @flag\n ret void\n}",
    );
}

#[test]
fn a_handler_whose_epilogue_alone_changes_the_flags_saves_them() {
    // On this core three pushes make the frame, and an addition gives it back.
    let ir = "define void @__vector_1() \"signal\" {\n %x = alloca i24\n store volatile i24 0, ptr %x\n ret void\n}";
    let code = instructions("atmega4809", ir);
    let place = |start: &str| code.iter().position(|line| line.starts_with(start));
    assert!(place("adiw r28").is_some() && place("adiw r28") < place("out 0x3f"), "{code:#?}");
}

#[test]
fn a_row_whose_pointer_is_in_place_already_stays_a_row() {
    let ir = "define i8 @f(ptr %p, i8 %x) {
        %a = getelementptr i8, ptr %p, i16 1\n %b = getelementptr i8, ptr %p, i16 3
        %old = load i8, ptr %a\n store volatile i8 %x, ptr %a\n store volatile i8 1, ptr %b
        %first = load i8, ptr %p\n %sum = add i8 %old, %first\n ret i8 %sum\n}";
    let code = instructions("attiny10", ir);
    assert!(code.windows(2).any(|pair| pair[0].starts_with("ld ") && pair[1].starts_with("st ")), "{code:#?}");
}

#[test]
fn a_handler_that_calls_a_stranger_keeps_every_register() {
    let handler =
        "declare void @stranger()\ndefine void @__vector_1() \"signal\" {\n call void @stranger()\n ret void\n}";
    // Each register holds its own number plus one, through the register file's data addresses; so r1 is not zero.
    let driver = "
        .global main, stranger
        main:  ldi r30, 0 $ ldi r31, 0 $ ldi r29, 0
        1:     inc r29 $ st Z+, r29 $ cpi r30, 29 $ brne 1b
               ldi r29, 0x35 $ out __SREG__, r29
               ldi r29, 30 $ ldi r30, 31 $ ldi r31, 32
               call __vector_1
               ; reti has set the interrupt flag.
               in r29, __SREG__ $ cli $ cpi r29, 0xb5 $ brne wrong
               cpi r30, 31 $ brne wrong $ cpi r31, 32 $ brne wrong
               ldi r30, 0 $ ldi r31, 0
        2:     ld r29, Z+ $ cp r29, r30 $ brne wrong $ cpi r30, 29 $ brne 2b
               clr r1 $ ldi r24, 0 $ ret
        wrong: clr r1 $ ldi r24, 1 $ jmp exit
        stranger:
               tst r1 $ brne wrong
               .irp n, 0, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 30, 31
               com r\\n
               .endr
               ret";
    assert_eq!(exit_status(handler, driver), Stop::Exit(0));
}

#[test]
fn volatile_words_follow_the_order_of_the_family() {
    let ir = "define void @f() {
                %x = load volatile i16, ptr inttoptr (i16 132 to ptr)
                store volatile i16 %x, ptr inttoptr (i16 136 to ptr)
                ret void
              }";
    let order = |device| -> Vec<&str> {
        let addresses =
            |line: &String| ["0x84", "0x85", "0x88", "0x89"].into_iter().find(|address| line.contains(address));
        instructions(device, ir).iter().filter_map(addresses).collect()
    };
    assert_eq!(order("atmega328p"), ["0x84", "0x85", "0x89", "0x88"]);
    assert_eq!(order("atxmega128a1"), ["0x84", "0x85", "0x88", "0x89"]);
    assert_eq!(order("atmega4809"), ["0x84", "0x85", "0x88", "0x89"]);
}

#[test]
fn a_word_at_the_end_of_a_displacement() {
    let ir =
        "define i16 @field(ptr %p) {\n %q = getelementptr i8, ptr %p, i16 63\n %x = load i16, ptr %q\n ret i16 %x\n}";
    let driver = "
        .global main
        main: ldi r24, lo8(record) $ ldi r25, hi8(record) $ call field $ sub r24, r25 $ ret
        .data
        record: .zero 63 $ .byte 50, 8";
    assert_eq!(exit_status(ir, driver), Stop::Exit(42));
}

#[test]
fn one_shifted_by_every_amount() {
    let ir = "@amount = global i8 0
        define i16 @main() {
        entry:
          br label %loop
        loop:
          %n = phi i8 [0, %entry], [%next, %right]
          %expected = phi i64 [1, %entry], [%doubled, %right]
          store volatile i8 %n, ptr @amount
          %hidden = load volatile i8, ptr @amount
          %wide = zext i8 %hidden to i64
          %shifted = shl i64 1, %wide
          %same = icmp eq i64 %shifted, %expected
          br i1 %same, label %right, label %done
        right:
          %next = add i8 %n, 1
          %doubled = add i64 %expected, %expected
          %more = icmp ne i8 %next, 64
          br i1 %more, label %loop, label %done
        done:
          %count = phi i8 [%n, %loop], [%next, %right]
          %status = zext i8 %count to i16
          ret i16 %status
        }";
    assert_eq!(exit_status(ir, ""), Stop::Exit(64));
}

/// C leaves these open, but firmware that was written for avr-gcc has `(1 << n) - 1` with `n` up to the width.
#[test]
fn a_shift_by_the_width_or_more_leaves_no_bit() {
    for (width, level) in [8, 16, 32, 64].into_iter().flat_map(|it| [(it, Level::Speed), (it, Level::Size)]) {
        let ir = format!(
            "@amount = global i{width} 0
            @value = global i{width} -3
            define i16 @main() {{
            entry:
              br label %loop
            loop:
              %n = phi i{width} [{width}, %entry], [%next, %again]
              store volatile i{width} %n, ptr @amount
              %by = load volatile i{width}, ptr @amount
              %x = load volatile i{width}, ptr @value
              %left = shl i{width} %x, %by
              %right = lshr i{width} %x, %by
              %signs = ashr i{width} %x, %by
              %rest = or i{width} %left, %right
              %kept = xor i{width} %signs, %rest
              %is_right = icmp eq i{width} %kept, -1
              br i1 %is_right, label %again, label %done
            again:
              %next = add i{width} %n, 1
              %more = icmp ne i{width} %n, 127
              br i1 %more, label %loop, label %done
            done:
              %status = phi i16 [1, %loop], [0, %again]
              ret i16 %status
            }}"
        );
        let (target, mut options) = (target("atmega328p"), BuildOptions::default());
        options.level = level;
        let built = avrtakt_codegen::build(&inputs(&ir), &target, &options).unwrap();
        assert_eq!(simulate(built.elf(), &target).stop, Stop::Exit(0), "{width} bits, {level:?}");
    }
}

/// Without `mul` each is made by the rule `multiply-by-shifts`, and held to the product with the same factor from memory.
#[test]
fn products_with_constants_are_right_without_a_multiplier() {
    let mut random = Random(7);
    let mut factors: Vec<(u32, u64)> = (0..256).map(|factor| (8, factor)).collect();
    factors.extend([0x8000, 0xc000, 0xa000, 0x7fff, 0xfffe, 0xdb6d].map(|factor| (16, factor)));
    factors.extend([16, 24, 32].repeat(12).into_iter().map(|width| (width, random.next() >> (64 - width))));
    let check = |(index, (width, factor)): (usize, &(u32, u64))| {
        format!(
            "b{index}: store volatile i{width} {factor}, ptr @factor
             %f{index} = load volatile i{width}, ptr @factor
             %x{index} = load volatile i{width}, ptr @number
             %a{index} = mul i{width} %x{index}, {factor}
             %m{index} = mul i{width} %x{index}, %f{index}
             %same{index} = icmp eq i{width} %a{index}, %m{index}
             br i1 %same{index}, label %b{}, label %wrong\n",
            index + 1
        )
    };
    let checks: String = factors.iter().enumerate().map(check).collect();
    let ir = format!(
        "@factor = global i32 0\n@number = global i32 2654435769
         define i16 @main() {{\n{checks} b{}: ret i16 0\n wrong: ret i16 1\n}}",
        factors.len()
    );
    let target = target("atmega32u2");
    let elf = avrtakt_codegen::build(&inputs(&ir), &target, &BuildOptions::default()).unwrap();
    assert_eq!(simulate(elf.elf(), &target).stop, Stop::Exit(0));
}
