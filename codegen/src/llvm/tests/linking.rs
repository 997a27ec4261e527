//! Several sources as one program.

use super::{Interpreter, parse_texts, run};
use crate::ir::{Linkage, Module, SymbolData};

fn symbol<'a>(module: &'a Module, name: &str) -> &'a SymbolData {
    module.symbols.values().find(|data| data.name == name).unwrap()
}

fn returns(linkage: &str, name: &str, value: u16) -> String {
    format!("define {linkage} i16 @{name}() {{ ret i16 {value} }}\n")
}

fn calls(name: &str, callee: &str) -> String {
    format!("define i16 @{name}() {{\n%r = call i16 @{callee}()\nret i16 %r\n}}\n")
}

#[test]
fn the_strongest_definition_prevails_and_the_first_among_equals() {
    let cases = [
        ("weak", "", 2, Linkage::External),
        ("", "weak", 1, Linkage::External),
        ("weak", "weak", 1, Linkage::Weak),
        ("linkonce_odr", "linkonce_odr", 1, Linkage::Mergeable),
        ("available_externally", "weak", 2, Linkage::Weak),
    ];
    for (first, second, expected, linkage) in cases {
        let module = parse_texts(&[&(returns(first, "f", 1) + &calls("main", "f")), &returns(second, "f", 2)]).unwrap();
        assert_eq!((run(&module), symbol(&module, "f").linkage), (Ok(expected), linkage), "{first} and {second}");
    }
}

#[test]
fn two_strong_definitions_clash() {
    let error = parse_texts(&[&returns("", "f", 1), &returns("", "f", 2)]).unwrap_err();
    assert_eq!(error.to_string(), "2.ll:1:13: `@f` is defined in 1.ll too");
}

#[test]
fn internal_names_stay_apart_and_give_way() {
    let unit = |linkage, caller, value| returns(linkage, "f", value) + &calls(caller, "f");
    let module = parse_texts(&[&unit("internal", "a", 1), &unit("private", "b", 2), &unit("", "c", 3)]).unwrap();
    let mut interpreter = Interpreter::new(&module, 99).unwrap();
    assert_eq!(["a", "b", "c", "f"].map(|name| interpreter.call(name, &[]).unwrap()), [1, 2, 3, 3]);

    let text = returns("internal", "floor", 0)
        + "define float @f(float %x) {\n%r = call float @llvm.floor.f32(float %x)\nret float %r\n}";
    assert_eq!(symbol(&parse_texts(&[&text]).unwrap(), "floor").linkage, Linkage::External);
}

#[test]
fn the_largest_common_variable_prevails() {
    let module = parse_texts(&["@x = common global i8 0", "@x = common global i32 0", "@x = external global i8"]);
    assert_eq!(Interpreter::new(&module.unwrap(), 0).unwrap().variable("x"), Ok(&[0; 4][..]));
}

#[test]
fn a_reference_is_weak_only_if_all_are() {
    let (weak, strong) = ("declare extern_weak void @f()", "declare void @f()");
    assert_eq!(symbol(&parse_texts(&[weak, weak]).unwrap(), "f").linkage, Linkage::Weak);
    assert_eq!(symbol(&parse_texts(&[weak, strong]).unwrap(), "f").linkage, Linkage::External);
}

#[test]
fn an_alias_keeps_its_body_when_the_name_is_overridden() {
    let first =
        returns("weak", "f", 1) + "@original = alias i16 (), ptr addrspace(1) @f\n" + &calls("main", "original");
    assert_eq!(run(&parse_texts(&[&first, &returns("", "f", 2)]).unwrap()), Ok(1));
}

#[test]
fn a_shared_variable_is_constructed_once() {
    let unit = r#"
        $count = comdat any
        @count = linkonce_odr global i16 40, comdat
        @llvm.global_ctors = appending global [1 x { i32, ptr addrspace(1), ptr addrspace(1) }] [{ i32, ptr addrspace(1), ptr addrspace(1) } { i32 65535, ptr addrspace(1) @init, ptr @count }]
        define internal void @init() comdat($count) {
          %old = atomicrmw add ptr @count, i16 2 seq_cst
          ret void
        }"#;
    let main = "@count = external global i16\ndefine i16 @main() {\n%r = load i16, ptr @count\nret i16 %r\n}";
    assert_eq!(run(&parse_texts(&[unit, unit, main]).unwrap()), Ok(42));
}

#[test]
fn sections_assembly_and_used_symbols_are_kept() {
    let first = r#"module asm "a:\09nop"
        @"\01x y" = internal constant i8 1, section ".fuse"
        @llvm.compiler.used = appending global [1 x ptr] [ptr @"\01x y"], section "llvm.metadata""#;
    let module = parse_texts(&[first, "module asm \"ret\""]).unwrap();
    let kept = symbol(&module, "x y");
    assert_eq!((kept.keep, kept.section.as_deref(), &*module.assembly), (true, Some(".fuse"), "a:\tnop\n.text\nret\n"));
}
