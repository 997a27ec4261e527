//! Sleep and wait loops are skipped, and the skipping changes nothing. The long runs would not end if they were not.

use avrtakt_hw_models::Opcode::*;
use avrtakt_sim::{Engine, Stop};

use super::{Firmware, SEI, SLEEP, uno};
use crate::state;

const SECOND: u64 = 16_000_000;

/// Ways to wait for Timer1 to reach its top, and then count in r25:r24.
fn waits(top: i32, prescaler: i32) -> Vec<Firmware> {
    let start = uno().handler("TIMER1_COMPA", |it| it.then(&[(Sts, 0x100, 17), (Reti, 0, 0)])).then(&[(Ldi, 17, 1)]);
    let start = start.set_word("OCR1A", top).set("TCCR1B", 8 | prescaler).set("SMCR", 1);
    let interrupted = start.clone().set("TIMSK1", 2).then(&[SEI]);
    let (polled, woken) = (start.here(), interrupted.here());
    let count = |it: Firmware, again| it.then(&[(Sts, 0x100, 1), (Adiw, 24, 1)]).jump_to(again);
    let by_call = [(Rjmp, 3, 0), (Lds, 16, 0x100), (Ret, 0, 0), (Rcall, -4, 0), (Sbrs, 16, 0), (Rjmp, -3, 0)];
    vec![
        count(interrupted.clone().then(&[SLEEP]), woken),
        count(interrupted.clone().then(&[(Lds, 16, 0x100), (And, 16, 16), (Brbs, 1, -4)]), woken),
        count(interrupted.then(&by_call), woken),
        count(start.until("TIFR1", 1, true).sbi("TIFR1", 1), polled),
    ]
}

/// What `_delay_ms` makes of a delay of about `5 * laps` cycles.
fn countdown(laps: i32) -> Firmware {
    let load = [(Ldi, 18, laps & 0xff), (Ldi, 19, laps >> 8 & 0xff), (Ldi, 20, laps >> 16)];
    uno().then(&load).then(&[(Subi, 18, 1), (Sbci, 19, 0), (Sbci, 20, 0), (Brbc, 1, -4), (Adiw, 24, 1)]).jump_to(0)
}

#[test]
fn an_hour_of_waiting_is_skipped() {
    for firmware in waits(15_624, 5).into_iter().chain([countdown(SECOND as i32 / 5)]) {
        let outcome = firmware.run_with(3600 * SECOND + SECOND / 2, |_| {});
        let seconds = u16::from_le_bytes([24, 25].map(|number| outcome.machine.register(number)));
        assert_eq!((outcome.stop, seconds), (Stop::Limit, 3600));
    }
}

#[test]
fn skipping_gives_what_stepping_gives() {
    let on_the_count = uno().set("TCCR0B", 5).until("TCNT0", 6, true).set("TCNT0", 0).jump_to(0);
    let on_the_usart = uno().set("UBRR0", 200).set("UCSR0B", 8).until("UCSR0A", 5, true).put("UDR0", 16).jump_to(6);
    let by_words = uno().then(&[(Sbiw, 24, 1), (Brbc, 1, -2), (Inc, 20, 0)]).jump_to(0);
    for firmware in waits(30_000, 1).into_iter().chain([countdown(9999), on_the_count, on_the_usart, by_words]) {
        let [mut skipping, mut stepping] = [Engine::Auto, Engine::Interpreter].map(|it| firmware.machine(it));
        for limit in [70_001, 150_002, 300_003] {
            skipping.run(limit);
            // So near a limit, nothing is skipped.
            while stepping.run(limit.min(stepping.cycles() + 500)) == Stop::Limit && stepping.cycles() < limit {}
            assert!(state(&skipping, &firmware.device) == state(&stepping, &firmware.device), "{:?}", firmware.lines);
        }
    }
}
