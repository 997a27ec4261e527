//! Entry, priority, the instruction after `sei` and `reti`, and waking.

use avrtakt_hw_models::Opcode::*;
use avrtakt_sim::{Drive, Input, Stop};

use super::{BREAK, CLI, Firmware, SEI, SLEEP, pin, uno};
use crate::Line;

const COUNT: Line = (Inc, 20, 0);

/// INT0 is requested for as long as its floating pin reads low.
fn with_level_interrupt(handler: &[Line]) -> Firmware {
    uno().handler("INT0", |it| it.then(handler)).set("EIMSK", 1)
}

/// Page 15; ATmega2560 datasheet page 19.
#[test]
fn entry_waits_for_the_instruction_and_takes_4_cycles_or_5_with_a_wide_pc() {
    for (device, cycles, stacked) in [("atmega328p", 4, 2), ("atmega2560", 5, 3)] {
        // The request comes in the second cycle of `lpm`, which runs from 3 to 6.
        let firmware = |handler: &[Line]| {
            let firmware = Firmware::on(device).handler("INT0", |it| it.then(handler)).then(&[SEI, (Lpm, 0, 0)]);
            firmware.run_with(100, |machine| machine.schedule(4, Input::Interrupt(1)))
        };
        let entered = firmware(&[(Jmp, 4, 0), BREAK]);
        assert_eq!((entered.end(), entered.machine.stack_bytes()), (6 + cycles + 3, stacked), "{device}");
        assert_eq!(firmware(&[(Reti, 0, 0)]).end(), 6 + 2 * cycles, "{device}");
    }
}

/// Pages 15 and 39.
#[test]
fn waking_adds_4_cycles_and_the_start_up_time_and_returns_after_the_sleep() {
    for (device, mode, extra) in [("atmega328p", 1, 4 + 4 + 4), ("atmega2560", 1, 15), ("atmega328p", 5, 6 + 12)] {
        let firmware = Firmware::on(device).handler("INT0", |it| it.then(&[(Reti, 0, 0)])).set("SMCR", mode);
        let outcome = firmware.then(&[SEI, SLEEP]).run_with(1000, |machine| machine.schedule(500, Input::Interrupt(1)));
        assert_eq!(outcome.end(), 500 + extra, "{device} in mode {mode}");
    }
}

#[test]
fn one_instruction_runs_after_i_is_set_in_any_way() {
    let through_pointer = [(Ldi, 26, 0x5f), (StX, 0, 17)];
    for enable in [&[SEI][..], &[(Out, 0x3f, 17)], &[(Sts, 0x5f, 17)], &through_pointer] {
        let firmware = with_level_interrupt(&[BREAK]).then(&[(Ldi, 17, 0x80)]).then(enable).then(&[COUNT, COUNT]);
        assert_eq!(firmware.run().results(), [1], "{enable:?}");
    }
}

#[test]
fn a_pending_interrupt_runs_between_sleep_and_cli() {
    for mode in [0, 1] {
        let outcome = with_level_interrupt(&[COUNT, BREAK]).set("SMCR", mode).then(&[SEI, SLEEP, CLI]).run();
        assert_eq!(outcome.results(), [1]);
    }
}

/// Page 14.
#[test]
fn one_instruction_runs_between_two_handlers() {
    let outcome = with_level_interrupt(&[(Inc, 21, 0), (Reti, 0, 0)]).then(&[SEI]).then(&[COUNT; 5]).run();
    assert_eq!(outcome.results(), [5, 5]);
}

/// Page 14.
#[test]
fn cli_acts_at_once_and_the_lowest_vector_wins() {
    let firmware = uno().handler("INT0", |it| it.then(&[COUNT, BREAK])).handler("INT1", |it| it.then(&[BREAK]));
    // `cli` runs in cycle 5.
    let firmware = firmware.then(&[SEI]).nops(2).then(&[CLI]).nops(2);
    for (arrival, is_taken) in [(5, true), (6, false)] {
        let both = |machine: &mut avrtakt_sim::Machine| {
            [2, 1].into_iter().for_each(|vector| machine.schedule(arrival, Input::Interrupt(vector)));
        };
        let outcome = firmware.run_with(100, both);
        assert_eq!((outcome.results(), outcome.machine.interrupt_cycles() > 0), ([is_taken.into()], is_taken));
    }
}

#[test]
fn on_xmega_entry_leaves_i_set_and_reti_leaves_it_clear() {
    let firmware = Firmware::on("atxmega128a1");
    let vector = firmware.device.vectors[2].clone();
    let firmware = firmware.handler(&vector, |it| it.then(&[(In, 20, 0x3f), CLI, (Reti, 0, 0)])).then(&[SEI]).nops(9);
    let outcome = firmware.then(&[(In, 21, 0x3f)]).run_with(99, |machine| machine.schedule(5, Input::Interrupt(2)));
    assert_eq!(outcome.results(), [0x80, 0]);
}

#[test]
fn a_skip_takes_a_cycle_for_each_word_and_runs_none_of_them() {
    assert_eq!(uno().then(&[(Sbrs, 20, 0), COUNT]).run().end(), 2);
    // The second word of this `lds` would be `inc r20`.
    for (skipped, cycles) in [(COUNT, 2), ((Lds, 0, 0x9543), 3)] {
        let outcome = uno().then(&[(Sbrc, 20, 0), skipped]).run();
        assert_eq!((outcome.end(), outcome.results()), (cycles, [0]));
    }
    assert_eq!(Firmware::on("atxmega128a1").then(&[(Sbic, 0, 0), COUNT]).run().end(), 3);
}

/// Page 14.
#[test]
fn a_flag_waits_for_its_mask_and_is_cleared_by_a_one_or_by_its_vector() {
    let overflowed = uno().handler("TIMER0_OVF", |it| it.then(&[COUNT]).get(21, "TIFR0").then(&[(Reti, 0, 0)]));
    let overflowed = overflowed.then(&[SEI]).set("TCCR0B", 1).until("TIFR0", 0, true).set("TCCR0B", 0);
    assert_eq!(overflowed.clone().set("TIMSK0", 1).nops(2).run().results(), [1, 0b110]);
    assert_eq!(overflowed.set("TIFR0", 1).set("TIMSK0", 1).nops(2).run().results(), [0]);
}

#[test]
fn a_level_is_not_remembered() {
    let firmware = with_level_interrupt(&[COUNT, BREAK]).nops(10).then(&[SEI]).nops(3).get(21, "EIFR");
    let outcome = firmware.run_with(100, |machine| machine.schedule(10, Input::Pin(pin("PD2"), Drive::High)));
    assert_eq!((outcome.stop.clone(), outcome.results()), (Stop::Break, [0, 0]));
}

#[test]
fn ivsel_moves_the_vectors_only_after_ivce() {
    let target = |firmware: Firmware| {
        let outcome = firmware.set("MCUCR", 2).set("EIMSK", 1).then(&[SEI]).busy().run_with(100, |_| {});
        outcome.machine.pc()
    };
    let idle = uno().handler("INT0", |it| it.then(&[BREAK]));
    assert_eq!((target(idle.clone()), target(idle.set("MCUCR", 1))), (6, 0x7004));
}
