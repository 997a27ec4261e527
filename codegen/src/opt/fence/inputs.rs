//! Assembly that changes an input without saying so.
//!
//! It gets away with that under avr-gcc if the input dies there. Once its function is inlined the caller's value would be
//! lost, so the input is declared as changed. Where assembly takes the same value again, it may count on the change or
//! undo it, and the input is left as it is.

use crate::ir::{AsmOperand, Function, InlineAsm, Inst, Op, Value};
use crate::opt::rewrite;
use crate::syntax::{instructions, mentions};

/// The instructions whose first operand is a register that they write.
const WRITERS: &str = "adc add adiw and andi asr bld cbr clr com dec elpm eor in inc ld ldd ldi lds lpm lsl lsr mov movw \
    neg or ori pop rol ror sbc sbci sbiw sbr ser sub subi swap";

/// Whether the template is seen to change the register of an input.
fn changes(asm: &InlineAsm, index: usize, constraint: &str) -> bool {
    let pointer: &[&str] = match constraint {
        "x" => &["x", "xl", "xh", "r26", "r27"],
        "y" => &["y", "yl", "yh", "r28", "r29"],
        "z" => &["z", "zl", "zh", "r30", "r31"],
        "r" | "d" | "a" | "l" | "w" | "e" | "b" => &[],
        _ => return false,
    };
    let names_it =
        |text: &str| mentions(text, index) || pointer.iter().any(|name| name.eq_ignore_ascii_case(text.trim()));
    instructions(&asm.template).any(|(operation, operands)| {
        let only_tests = matches!(&*operation, "and" | "or" | "mov") && operands.first() == operands.last();
        let mut stepped = operands.iter().filter_map(|operand| operand.strip_suffix('+').or(operand.strip_prefix('-')));
        WRITERS.split_whitespace().any(|writer| writer == operation) && !only_tests && names_it(operands[0])
            || stepped.any(names_it)
    })
}

/// The positions, among a statement's operands and among its arguments, of the inputs that it changes.
fn changed_inputs(inst: &Inst) -> Vec<(usize, usize)> {
    let Op::Asm(asm) = &inst.op else { return Vec::new() };
    // The results lie in the order of the outputs, so a new one must come after the others.
    let last_output = asm.operands.iter().rposition(|operand| matches!(operand, AsmOperand::Output { .. }));
    let is_changed = |&((index, operand), _): &((usize, &AsmOperand), usize)| {
        Some(index) > last_output
            && matches!(operand, AsmOperand::Input { constraint } if changes(asm, index, constraint))
    };
    asm.inputs().zip(0..).filter(is_changed).map(|((index, _), position)| (index, position)).collect()
}

/// Whether the operands surely fit if an input is kept from sharing registers with an output, as `"z"` must with `"=z"`.
fn can_stand_alone(asm: &InlineAsm, input: usize, operand_bits: u32) -> bool {
    /// Fewer than the upper registers hold, which leaves room for alignment.
    const ROOMY_BITS: u32 = 14 * 8;
    let is_roomy = |constraint: &str| operand_bits <= ROOMY_BITS && matches!(constraint, "r" | "d");
    let has_room = matches!(&asm.operands[input], AsmOperand::Input { constraint } if is_roomy(constraint));
    asm.operands.iter().enumerate().all(|(index, operand)| match operand {
        AsmOperand::Output { constraint, early_clobber: false, .. } => {
            has_room || is_roomy(constraint) || asm.operands.contains(&AsmOperand::Tied(index))
        }
        _ => true,
    })
}

pub(super) fn declare_changes(function: &mut Function) {
    if function.attributes.naked || function.placed().all(|inst| changed_inputs(inst).is_empty()) {
        return;
    }
    let (original, cfg, homes) = (function.clone(), function.cfg(), function.homes());
    let is_taken_again = |statement: Value, input: Value| {
        let takes_it =
            |inst: &&Inst| matches!(inst.op, Op::Asm(_)) && inst.args.iter().any(|&it| original.same(it, input));
        let loop_of = |value: Value| homes[value].and_then(|block| cfg.loop_of(block));
        let goes_round = loop_of(statement).is_some() && loop_of(statement) != loop_of(input);
        original.placed().filter(takes_it).count() > 1 || goes_round && !original.insts[input].op.is_fixed()
    };
    rewrite(function, |b, value, inst| {
        let Op::Asm(asm) = &inst.op else { return None };
        let mut changed = changed_inputs(inst);
        let operand_bits = inst.args.iter().map(|&it| b.width(it)).chain([inst.width]).sum();
        changed.retain(|&(index, position)| {
            can_stand_alone(asm, index, operand_bits) && !is_taken_again(value, original.insts[value].args[position])
        });
        (!changed.is_empty()).then_some(())?;
        let (mut asm, mut args, mut width) = (asm.clone(), inst.args.clone(), inst.width);
        for (removed, (index, position)) in changed.into_iter().enumerate() {
            let AsmOperand::Input { constraint } = asm.operands[index].clone() else { continue };
            let input = args.remove(position - removed);
            asm.operands[index] = AsmOperand::Output { constraint, width: b.width(input), early_clobber: false };
            asm.operands.push(AsmOperand::Tied(index));
            args.push(input);
            width += b.width(input);
        }
        let results = b.emit(Op::Asm(asm), width, &args);
        Some(if inst.width == 0 { results } else { b.resize(results, inst.width) })
    });
}
