//! Rarely used corners of IR, each with the result or the refusal that it should get.

use crate::support::Folder;

/// The program's `main` must return 0.
#[track_caller]
fn passes(device: &str, ir: &str) {
    Folder::new().write("a.ll", ir).run(&format!("avrtakt run a.ll --mcu {device}"));
}

#[track_caller]
fn refused(body: &str, register: &str, parts: &[&str]) {
    let ir = format!("define i16 @main() {{\n{body}\nret i16 0\n}}\n!0 = !{{!\"{register}\"}}\n");
    Folder::new().write("a.ll", ir).refuses("avrtakt run a.ll", parts);
}

#[test]
fn a_handler_that_reads_far_flash_restores_the_bank() {
    passes(
        "atmega2560",
        r#"define avr_signalcc void @__vector_1() {
             %byte = load volatile i8, ptr addrspace(3) null
             ret void
           }
           define i16 @main() {
             store volatile i8 1, ptr inttoptr (i16 91 to ptr)
             call void asm sideeffect "call __vector_1", "~{memory}"()
             %bank = load volatile i8, ptr inttoptr (i16 91 to ptr)
             %changed = icmp ne i8 %bank, 1
             %status = zext i1 %changed to i16
             ret i16 %status
           }"#,
    );
}

#[test]
fn an_alias_may_name_a_variable_that_is_spelt_like_a_register() {
    passes(
        "atmega328p",
        "@x = internal global i16 7
         @other = weak alias i16, ptr @x
         define i16 @main() {
           store volatile i16 9, ptr @x
           %found = load volatile i16, ptr @other
           %status = sub i16 %found, 9
           ret i16 %status
         }",
    );
}

#[test]
fn a_wide_difference_of_labels_keeps_its_sign() {
    let [a, b] =
        ["a", "b"].map(|label| format!("i32 ptrtoint (ptr addrspace(1) blockaddress(@main, %{label}) to i32)"));
    let main = "@target = global ptr addrspace(1) blockaddress(@main, %a)
        define i16 @main() {
          %to = load volatile ptr addrspace(1), ptr @target
          indirectbr ptr addrspace(1) %to, [label %a, label %b]
        a:
          %there = load volatile i32, ptr @there
          %back = load volatile i32, ptr @back
          %sum = add i32 %there, %back
          %wrong = icmp ne i32 %sum, 0
          %status = zext i1 %wrong to i16
          ret i16 %status
        b:
          ret i16 2
        }";
    passes("atmega328p", &format!("@there = global i32 sub ({b}, {a})\n@back = global i32 sub ({a}, {b})\n{main}"));
}

#[test]
fn inline_assembly_may_use_a_macro_of_the_module() {
    passes(
        "atmega328p",
        r#"module asm ".macro load_seven to\0Aldi \5Cto, 7\0A.endm"
           define i16 @main() {
             %seven = call i8 asm "load_seven $0", "=d"()
             %wrong = icmp ne i8 %seven, 7
             %status = zext i1 %wrong to i16
             ret i16 %status
           }"#,
    );
}

#[test]
fn a_function_may_be_named_like_a_helper() {
    passes(
        "attiny85",
        "define i16 @__avrtakt_product(i16 %x, i16 %y) noinline {
           %product = mul i16 %x, %y
           ret i16 %product
         }
         define i16 @main() {
           %product = call i16 @__avrtakt_product(i16 6, i16 7)
           %status = sub i16 %product, 42
           ret i16 %status
         }",
    );
}

#[test]
fn far_flash_needs_elpm() {
    refused("%x = load volatile i16, ptr addrspace(2) null", "", &["a.ll:2", "no `elpm`"]);
}

#[test]
fn a_register_variable_must_fit_and_be_out_of_the_way() {
    refused("%x = call i128 @llvm.read_register.i128(metadata !0)", "r2", &["a.ll:2", "of 128 bits"]);
    refused("call void @llvm.write_register.i8(metadata !0, i8 1)", "r24", &["a.ll:3", "r24 is needed here"]);
}

#[test]
fn a_handler_on_an_xmega_clears_the_bank_before_it_uses_z() {
    let folder = Folder::new();
    folder.write(
        "a.ll",
        "@place = global ptr null
        define avr_signalcc void @__vector_1() {
          %p = load ptr, ptr @place
          %field = getelementptr i8, ptr %p, i16 5
          store volatile i8 1, ptr %field
          ret void
        }",
    );
    folder.run("avrtakt build a.ll --mcu atxmega128a1 -o a.s");
    let listing = String::from_utf8(folder.read("a.s")).unwrap();
    let place = |text: &str| listing.find(text).unwrap_or_else(|| panic!("no `{text}` in {listing}"));
    assert!(place("in r1, 0x3b") < place("out 0x3b, r1") && place("out 0x3b, r1") < place("std Z+5"));
}

#[test]
fn two_inputs_of_assembly_cannot_be_tied_to_one_output() {
    let folder = Folder::new();
    folder.write("a.ll", "define void @f(i8 %x) {\n%y = call i8 asm \"\", \"=r,0,0\"(i8 1, i8 %x)\nret void\n}");
    folder.refuses("avrtakt build a.ll -o a.o", &["a.ll:2", "two inputs are tied to output 0"]);
}
