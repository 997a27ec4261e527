//! Pointers to C++ member functions.
//!
//! clang marks a pointer to a virtual function by its lowest bit, and aligns every member function to two bytes to keep
//! that bit clear for the others. But a code address counts words here, so it takes four bytes.

use crate::ir::{Definition, Module, Op, Piece, Symbol};

pub(super) fn align(module: &mut Module) {
    let mut taken: Vec<Symbol> = Vec::new();
    for data in module.symbols.values() {
        match &data.definition {
            Definition::Function(function) => {
                let operands = function.insts.values().flat_map(|inst| {
                    // Only a callee is no value.
                    inst.args.iter().skip(matches!(inst.op, Op::Call(_)).into()).copied()
                });
                let returned = function.blocks.values().filter_map(|block| block.terminator.argument());
                taken.extend(operands.chain(returned).filter_map(|value| match function.insts[value].op {
                    Op::Address(symbol, _) => Some(symbol),
                    _ => None,
                }));
            }
            // A table of virtual functions holds plain addresses.
            Definition::Data(variable) if !data.name.starts_with("_ZT") => {
                taken.extend(variable.contents.iter().filter_map(|piece| match *piece {
                    Piece::Address { symbol, .. } => Some(symbol),
                    _ => None,
                }));
            }
            _ => {}
        }
    }
    for symbol in taken {
        if let Definition::Function(function) = &mut module.symbols[symbol].definition
            && function.attributes.align == 2
        {
            function.attributes.align = 4;
        }
    }
}
