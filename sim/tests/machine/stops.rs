use avrtakt_hw_models::Instruction;
use avrtakt_hw_models::Opcode::*;
use avrtakt_sim::{Cause, Stop};

use crate::{END, Line, run};

fn fault(device: &str, lines: &[Line]) -> (u32, Cause) {
    match run(device, lines) {
        (_, Stop::Fault(fault)) => (fault.address, fault.cause),
        (_, stop) => panic!("{stop:?} is not a fault"),
    }
}

#[test]
fn the_jump_that_ends_a_program_is_not_counted() {
    let (machine, stop) = run("atmega328p", &[(Ldi, 24, 3), END]);
    assert_eq!((machine.exit_status(&stop), machine.cycles(), machine.profile().total().instructions), (3, 1, 1));
}

#[test]
fn a_jump_to_itself_with_interrupts_on_is_no_exit() {
    assert_eq!(run("atmega328p", &[(Bset, 7, 0), END]).1, Stop::Halt);
}

#[test]
fn sleep_sleeps_only_when_enabled() {
    assert_eq!(run("atmega328p", &[(Sleep, 0, 0), END]).1, Stop::Exit(0));
    assert_eq!(run("atmega328p", &[(Ldi, 16, 1), (Out, 0x33, 16), (Sleep, 0, 0), END]).1, Stop::Sleep);
    assert_eq!(run("atmega4809", &[(Ldi, 16, 1), (Sts, 0x50, 16), (Sleep, 0, 0), END]).1, Stop::Sleep);
}

#[test]
fn a_sleep_with_interrupts_on_that_nothing_ends_is_no_pass() {
    let (machine, stop) = run("atmega328p", &[(Ldi, 16, 1), (Out, 0x33, 16), (Bset, 7, 0), (Sleep, 0, 0), END]);
    assert_eq!((machine.exit_status(&stop), stop), (123, Stop::Sleep));
}

#[test]
fn a_run_goes_on_after_break_and_after_a_limit() {
    let (mut machine, stop) = run("atmega328p", &[(Break, 0, 0), (Nop, 0, 0), (Rjmp, -2, 0)]);
    assert_eq!((stop, machine.cycles()), (Stop::Break, 1));
    assert_eq!((machine.run(3), machine.cycles()), (Stop::Limit, 4));
    assert_eq!((machine.run(100), machine.cycles()), (Stop::Limit, 100));
}

#[test]
fn faults_give_their_place_and_cause() {
    assert_eq!(fault("atmega328p", &[(Nop, 0, 0), (Jmp, 0x100, 0), END]), (2, Cause::WildPc(0x200)));
    assert_eq!(fault("atmega328p", &[(Ldi, 31, 1), (Ijmp, 0, 0), END]), (2, Cause::WildPc(0x200)));
    assert_eq!(fault("atmega328p", &[(Nop, 0, 0), (Nop, 0, 0)]), (2, Cause::WildPc(4)));
    assert_eq!(fault("atmega328p", &[(Lds, 0, 0x900), END]), (0, Cause::BadLoad(0x900)));
    assert_eq!(fault("atmega328p", &[(StXDec, 0, 0), END]), (0, Cause::BadStore(0xffff)));
    assert_eq!(fault("attiny10", &[(Ldi, 31, 0x40), (StZ, 0, 16), END]), (2, Cause::BadStore(0x4000)));
    assert_eq!(fault("atmega328p", &[(Ret, 0, 0)]), (0, Cause::StackUnderflow(0x8ff)));
    assert_eq!(fault("atmega328p", &[(Rcall, -1, 0)]), (0, Cause::StackOverflow(0xff)));
    assert_eq!(fault("attiny85", &[(Mul, 1, 2), END]), (0, Cause::Unsupported(Instruction::new(Mul, [1, 2]))));
    assert_eq!(fault("attiny10", &[(Mov, 16, 2), END]), (0, Cause::Unsupported(Instruction::new(Mov, [16, 2]))));
}

#[test]
fn a_fault_changes_nothing() {
    let (machine, _) = run("atmega328p", &[(Ldi, 27, 9), (LdXInc, 0, 0), END]);
    assert_eq!((machine.register(26), machine.pc(), machine.cycles()), (0, 2, 1));
    assert_eq!(machine.profile().range(2..4).count, 0);
}
