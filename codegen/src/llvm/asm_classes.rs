//! Operands of assembly whose constraint allows registers that their instructions do not.
//!
//! `ldi %0, 1` with `"r"` nearly always works under avr-gcc, which hands out the upper registers first.

use crate::ir::{AsmOperand, InlineAsm};
use crate::syntax::{instructions, mentions};

/// Some instructions, how many of their first operands are restricted, and the constraint that those need.
const NEEDS: [(&str, usize, &str); 4] = [
    ("andi cbr cpi ldi ori sbci sbr ser subi", 1, "d"),
    ("muls", 2, "d"),
    ("fmul fmuls fmulsu mulsu", 2, "a"),
    ("adiw sbiw", 1, "w"),
];

/// Narrows each `r` or `d` to the class that the template needs.
pub(super) fn narrow(asm: &mut InlineAsm) {
    // Conditional assembly may choose its instructions by the register.
    if asm.operations().any(|operation| operation.starts_with(".if")) {
        return;
    }
    let class_of = |index: usize| match asm.operands[index] {
        AsmOperand::Tied(output) => output,
        _ => index,
    };
    let mut needed = Vec::new();
    for (operation, operands) in instructions(&asm.template) {
        let need = NEEDS.iter().find(|need| need.0.split(' ').any(|it| it == operation));
        let Some(&(_, count, class)) = need else { continue };
        let is_named = |&index: &usize| operands.iter().take(count).any(|text| mentions(text, index));
        needed.extend((0..asm.operands.len()).filter(is_named).map(|index| (class_of(index), class)));
    }
    for (index, class) in needed {
        if let AsmOperand::Input { constraint } | AsmOperand::Output { constraint, .. } = &mut asm.operands[index]
            && matches!(constraint.as_str(), "r" | "d")
        {
            *constraint = class.to_owned();
        }
    }
}
