//! What running the IR cannot show: the operations chosen, and what is recorded on them.

use super::{Interpreter, module};
use crate::ir::{AsmOperand, BinaryOp, Effects, Function, InlineAsm, Op, Terminator};

fn function(text: &str) -> Function {
    let module = module(text);
    module.symbols.keys().find_map(|symbol| module.function(symbol)).unwrap().clone()
}

fn ops(function: &Function) -> Vec<Op> {
    function.blocks[function.entry()].insts.iter().map(|&value| function.insts[value].op.clone()).collect()
}

fn assembly(function: &Function) -> InlineAsm {
    ops(function).into_iter().find_map(|op| if let Op::Asm(asm) = op { Some(*asm) } else { None }).unwrap()
}

#[test]
fn a_constant_offset_joins_the_symbol_or_comes_last() {
    let body =
        "%a = getelementptr i8, ptr BASE, i16 3\n%b = getelementptr {i8, i16}, ptr %a, i16 %i, i32 1\nret ptr %b";
    let text = format!("@g = external global i8\ndefine ptr @f(ptr %p, i16 %i) {{\n{body}\n}}");
    for (base, side) in [("%p", 1), ("@g", 0)] {
        let function = function(&text.replace("BASE", base));
        let sum = &function.insts[function.blocks[function.entry()].terminator.argument().unwrap()];
        assert_eq!((&sum.op, sum.location.line), (&Op::Binary(BinaryOp::Add), 4));
        assert!(matches!(function.insts[sum.args[side]].op, Op::Const(4) | Op::Address(_, 4)));
    }
}

#[test]
fn promises_and_weights_are_kept() {
    let function = function(
        "define void @f(i1 %c, i8 %x) { %y = add nuw i8 %x, 1\n br i1 %c, label %a, label %b, !prof !0
         a: ret void\n b: ret void\n dead: br label %a }
         !0 = !{!\"branch_weights\", !\"expected\", i32 1, i32 2000}",
    );
    let entry = &function.blocks[function.entry()];
    let wrap = function.insts[entry.insts[0]].wrap;
    assert_eq!((wrap.no_unsigned, wrap.no_signed, &entry.weights[..]), (true, false, &[1.0, 2000.0][..]));
    assert_eq!(function.blocks.len(), 3);
}

#[test]
fn a_call_is_free_of_effects_only_if_it_returns() {
    let cases = [
        ("memory(none)", Effects::Any),
        ("willreturn memory(none)", Effects::None),
        ("willreturn readnone", Effects::None),
        ("willreturn memory(argmem: read)", Effects::Reads),
        ("willreturn memory(read, errnomem: write)", Effects::Any),
    ];
    for (attributes, expected) in cases {
        let text = "define void @f() { call void @g(ptr readnone null)\n ret void }\ndeclare void @g(ptr readnone) #0";
        let ops = ops(&function(&format!("{text}\nattributes #0 = {{ {attributes} }}")));
        assert!(matches!(ops[..], [Op::Call(call)] if call.effects == expected), "{attributes}");
    }
}

#[test]
fn handlers_are_marked_as_clang_and_rustc_write_them() {
    let cases = [("", "\"signal\"", false), ("", "\"interrupt\" \"signal\"", true), ("avr_intrcc", "", true)];
    for (convention, attributes, nests) in cases {
        let found = function(&format!("define {convention} void @f() {attributes} {{ ret void }}")).attributes;
        assert_eq!((found.handler, found.nests), (true, nests));
    }
}

#[test]
fn a_wide_atomic_access_masks_interrupts() {
    let text = "define void @f() { store atomic i16 258, ptr inttoptr (i16 40 to ptr) seq_cst, align 2\n ret void }";
    assert!(matches!(ops(&function(text))[..], [Op::MaskInterrupts, Op::Store(_), Op::RestoreInterrupts]));
    let module = module(text);
    let mut interpreter = Interpreter::new(&module, 9).unwrap();
    interpreter.call("f", &[]).unwrap();
    assert!(matches!(&interpreter.touches[..], [only] if only.stores && only.address == 40 && only.bytes == [2, 1]));
}

#[test]
fn delays_and_register_variables_are_operations() {
    let function = function(
        "declare void @__builtin_avr_delay_cycles(i32)
         define void @f() {
           call void @__builtin_avr_delay_cycles(i32 16000)
           %r = call i8 @llvm.read_register.i8(metadata !0)
           call void @llvm.write_register.i8(metadata !0, i8 %r)
           ret void
         }
         !0 = !{!\"r3\"}",
    );
    assert_eq!(ops(&function), [Op::Delay, Op::ReadRegister(3), Op::WriteRegister(3)]);
}

#[test]
fn constraints_become_operands_and_clobbers() {
    let asm = assembly(&function(
        r#"define void @f(ptr %p) {
           %r = call { i8, i32 } asm "", "=&d,=r,=*m,I,1,~{r30},~{r25r24},~{sreg}"(ptr elementtype(i8) %p, i16 5, i8 0)
           ret void }"#,
    ));
    let output =
        |letters: &str, width, early_clobber| AsmOperand::Output { constraint: letters.into(), width, early_clobber };
    let input = AsmOperand::Input { constraint: "I".into() };
    let expected = [output("d", 8, true), output("r", 32, false), AsmOperand::Memory, input, AsmOperand::Tied(1)];
    assert_eq!((&asm.operands[..], asm.clobbers, asm.has_effects), (&expected[..], 0x4300_0000, true));
}

#[test]
fn assembly_that_jumps_reports_its_exit() {
    let function = function(
        r#"define void @f(i8 %x) {
           callbr void asm sideeffect "sbrc $0, 0\0Arjmp ${1:l}", "r,!i"(i8 %x) #1
                   to label %a [label %b]
           a: ret void
           b: ret void }"#,
    );
    let expected = "sbrc $0, 0\nrjmp L_1\n\tldi $1, 0\n\trjmp L_end\nL_1:\n\tldi $1, 1\nL_end:";
    assert_eq!(assembly(&function).template.replace(".Lgoto${:uid}", "L"), expected);
    let Terminator::Switch { default, cases, .. } = &function.blocks[function.entry()].terminator else { panic!() };
    assert_eq!((&*function.blocks[*default].name, cases[0].0, &*function.blocks[cases[0].1].name), ("a", 1, "b"));
}
