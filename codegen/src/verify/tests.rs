use avrtakt_hw_models::{Core, Device, Flags, Instruction};

use super::*;
use crate::allocated::{Condition, MachineInstr};
use crate::entity::Entity;
use crate::machine_ssa::{Callee, Place};
use crate::{Source, asm};

/// A function that takes r24 and r25, and may overwrite what the calling convention allows.
struct Case {
    function: MachineFunction,
    order: Vec<Block>,
    contract: Contract,
    stage: Stage,
    routine: MachineBasicBlock,
}

fn target() -> Target {
    Target::new(Device::builtin("atmega328p").unwrap(), Core::builtin("avre").unwrap())
}

/// `$` parts the instructions. `call` and `routine` are calls, and `&` joins a sequence.
fn block(text: &str, exit: Exit) -> MachineBasicBlock {
    let real = |text: &str| {
        let mut bytes = asm::assemble(&Source::new("t.s", text), &target(), &[]).unwrap().sections.remove(0).data;
        bytes.resize(2, 0);
        Instruction::decode(u16::from_le_bytes([bytes[0], bytes[1]]), 0).unwrap()
    };
    let writes = Abi::new(&target().device, RegSet::NONE).call_clobbered();
    let code = |text: &str| match text.trim() {
        "call" => Code::Call { callee: Callee::Indirect, reads: RegSet::NONE, writes },
        "routine" => Code::Call { callee: Callee::Direct(Symbol::new(0)), reads: RegSet::NONE, writes },
        _ if text.contains('&') => Code::Sequence(text.split('&').map(real).collect()),
        _ => real(text).into(),
    };
    let instrs = text.split('$').map(|text| MachineInstr::new(code(text), Default::default())).collect();
    MachineBasicBlock { instrs, exit, ..Default::default() }
}

/// The rule that is broken where the first block either passes over the second or runs it, and the third returns.
fn broken([first, arm, last]: [&str; 3], change: impl FnOnce(&mut Case)) -> Option<Rule> {
    let (taken, otherwise, returns) = (Block::new(2), Block::new(1), Exit::Return(RegSet::NONE));
    let condition = Condition::Flag { flag: Flags::Z, set: true };
    let branch = Exit::Branch { condition, taken, otherwise, share: 0.5 };
    let blocks = [block(first, branch), block(arm, Exit::Jump(taken)), block(last, returns.clone())];
    let (target, function) = (target(), MachineFunction { blocks: blocks.into_iter().collect() });
    let (abi, arguments) = (Abi::new(&target.device, RegSet::one(2)), Some(RegSet::pair(24)));
    let (frame_pointer, clobbers) = (RegSet::pair(28), abi.call_clobbered());
    let contract = Contract { abi, frame_pointer, arguments, clobbers, is_naked: false, is_handler: false };
    let (order, routine) = (function.blocks.keys().collect(), block("", returns));
    let mut case = Case { function, order, contract, stage: Stage::Framed, routine };
    change(&mut case);
    let routines = &[(Symbol::new(0), &case.routine)].into_iter().collect();
    let verifier = Verifier {
        contract: case.contract,
        stage: case.stage,
        target: &target,
        conventions: &Default::default(),
        routines,
    };
    verifier.check(&case.function, &case.order).err().map(|fault| fault.0)
}

#[test]
fn wrong_instructions_break_their_rules_and_their_right_twins_do_not() {
    let frame = "push r28 $ push r29 $ in r28, 0x3d & in r29, 0x3e & subi r28, 44 & sbci r29, 1 & out 0x3d, r28 $ clz";
    let release =
        |bytes| format!("subi r28, lo8(-{bytes}) & sbci r29, hi8(-{bytes}) & out 0x3d, r28 $ pop r29 $ pop r28");
    for (rule, wrong, right) in [
        (EXITS, ["tst r24", "ret", ""], ["tst r24", "rjmp .+0", ""]),
        (RESERVED, ["tst r24", "inc r2", ""], ["tst r24", "add r24, r2", ""]),
        (DEFINED, ["tst r24", "ldi r18, 1", "inc r18"], ["ldi r18, 0 $ tst r24", "ldi r18, 1", "inc r18"]),
        (DEFINED, ["tst r24", "mov r25, r18", "inc r25"], ["tst r24", "mov r25, r18", ""]),
        (DEFINED, ["clr r30", "call", "inc r30"], ["clr r30", "call", "inc r24"]),
        (FLAGS, ["tst r24 $ call", "", ""], ["call $ tst r24", "", ""]),
        (FLAGS, ["sec $ cpc r24, r25", "", ""], ["cp r24, r1 $ cpc r25, r1", "", ""]),
        (FLAGS, ["tst r24 $ clr r1", "", ""], ["clr r1 $ tst r24", "", ""]),
        (ZERO, ["tst r24", "mul r24, r25", ""], ["tst r24", "mul r24, r25", "clr r1"]),
        (ZERO, ["mul r24, r25", "mov r24, r1", "clr r1"], ["mul r24, r25", "mov r24, r0", "clr r1"]),
        (ZERO, ["mul r24, r25", "call", "clr r1"], ["mul r24, r25", "clr r1 $ call", "clr r1"]),
        (STACK, ["tst r24", "push r24", "pop r24"], ["push r24 $ tst r24", "", "pop r24"]),
        (STACK, ["tst r24", "", "pop r24 $ push r24"], ["tst r24", "", "push r24 $ pop r24"]),
        (STACK, [frame, "", &release(44)], [frame, "", &release(300)]),
        (KEPT, ["tst r24", "clr r16", ""], ["push r16 $ tst r24", "clr r16", "pop r16"]),
        (KEPT, ["push r16 $ push r17 $ tst r24", "", "pop r16 $ pop r17"], ["tst r24", "", ""]),
    ] {
        assert_eq!([wrong, right].map(|code| broken(code, |_| {})), [Some(rule), None], "{wrong:?}");
    }
}

#[test]
fn wrong_shapes_break_their_rules() {
    fn first(case: &mut Case) -> &mut MachineBasicBlock {
        &mut case.function.blocks[Block::new(0)]
    }
    const SPILL: Code = Code::FrameAccess { register: 24, place: Place::Spills, offset: 0, stores: true };
    let check = |rule, change: fn(&mut Case)| assert_eq!(broken(["nop $ tst r24", "", ""], change), Some(rule));
    check(EXITS, |case| first(case).exit = Exit::Jump(Block::new(3)));
    check(EXITS, |case| first(case).exit = Exit::Indirect { targets: vec![Block::new(1)], is_table: false });
    check(ORDER, |case| case.order.truncate(2));
    check(ORDER, |case| case.order.reverse());
    check(ORDER, |case| case.order.push(Block::new(1)));
    check(LEGAL, |case| first(case).instrs[0].code = Instruction::new(Opcode::Ldi, [3, 0]).into());
    check(REAL, |case| first(case).instrs[0].code = SPILL);
    check(ROWS, |case| first(case).instrs[1].adjacency = Adjacency::Continues);
    assert_eq!(broken(["clr r28", "", ""], |case| case.stage = Stage::Zeroed), Some(RESERVED));
}

#[test]
fn a_handler_must_save_the_flags_and_clear_the_zero_register() {
    let in_handler = |code| broken(code, |case| case.contract.is_handler = true);
    let (saves, restores) = ("push r1 $ in r1, 0x3f $ push r1 $ tst r24", "pop r1 $ out 0x3f, r1 $ pop r1");
    assert_eq!(in_handler([saves, "clr r1 $ out 5, r1", restores]), None);
    assert_eq!(in_handler([saves, "out 5, r1", restores]), Some(ZERO));
    assert_eq!(in_handler([saves, "clr r0", restores]), Some(KEPT));
    assert_eq!(in_handler([saves, "", "pop r1 $ pop r1"]), Some(KEPT));
}

#[test]
fn a_routine_is_run_with_its_return_address_on_the_stack() {
    let with = |text| broken(["routine", "", "pop r16"], |case| case.routine = block(text, Exit::Return(RegSet::NONE)));
    assert_eq!(with("pop r0 $ pop r1 $ push r16 $ push r1 $ push r0 $ clr r1 $ tst r24"), None);
    assert_eq!(with("pop r0 $ pop r1 $ push r16 $ push r0 $ push r1 $ clr r1 $ tst r24"), Some(STACK));
    assert_eq!(with("push r16 $ tst r24"), Some(STACK));
}
