//! EEPROM, self-programming, and the ends of flash.

use avrtakt_hw_models::Opcode::*;
use avrtakt_hw_models::{Core, Device};
use avrtakt_sim::{Engine, Stop};

use super::{BREAK, Firmware, uno};
use crate::{Line, assemble, machine};

/// Pages 19 to 23.
#[test]
fn the_eeprom_stalls_the_cpu_and_is_busy_for_3_ms() {
    let armed = uno().set_word("EEAR", 0x123).set("EEDR", 0x5a).sbi("EECR", 2);
    let written = armed.clone().nops(2).sbi("EECR", 1);
    assert_eq!((written.run().end(), written.run().machine.eeprom()[0x123]), (12 + 2, 0x5a));
    assert_eq!(armed.nops(3).sbi("EECR", 1).run().machine.eeprom()[0x123], 0xff);

    let ready = written.until("EECR", 1, false);
    assert!((0..8).contains(&(ready.run().end() - (12 + 2 * 26_368))));
    let read = ready.clone().set("EEDR", 0).sbi("EECR", 0).get(20, "EEDR").run();
    assert_eq!((read.results(), read.end() - ready.run().end()), ([0x5a], 5 + 4));
}

impl Firmware {
    fn spm(self, command: i32) -> Self {
        self.set("SPMCSR", command).then(&[(Spm, 0, 0)]).until("SPMCSR", 0, false)
    }

    /// Writes a page that starts with these instructions.
    fn program(self, address: i32, lines: &[Line]) -> Self {
        let at = |it: Self, address: i32| it.then(&[(Ldi, 30, address & 0xff), (Ldi, 31, address >> 8)]);
        let fill = |it: Self, (word, offset): (u16, i32)| {
            let [low, high] = word.to_le_bytes().map(i32::from);
            at(it, address + 2 * offset).then(&[(Ldi, 18, low), (Ldi, 19, high), (Movw, 0, 18)]).spm(1)
        };
        at(assemble(lines).into_iter().zip(0..).fold(self, fill), address).spm(3).spm(5).spm(0x11)
    }
}

#[test]
fn code_that_has_run_can_be_rewritten() {
    for device in ["atmega328p", "attiny85"] {
        let call = [(Ldi, 30, 0), (Ldi, 31, 4), (Icall, 0, 0)];
        let firmware = Firmware::on(device).program(0x800, &[(Inc, 20, 0), (Ret, 0, 0)]).then(&call).then(&call);
        let outcome = firmware.program(0x800, &[(Subi, 20, 0xf0), (Ret, 0, 0)]).then(&call).run();
        assert_eq!((outcome.results(), outcome.machine.profile().range(0x800..0x804).count), ([18], 3), "{device}");
        assert_eq!(outcome.end() / 72_000, 4, "each erase and write takes 4.5 ms");
    }
}

#[test]
fn spm_does_nothing_once_its_four_cycles_are_over() {
    let erased =
        |delay| uno().then(&[(Ldi, 30, 0x80)]).set("SPMCSR", 3).nops(delay).then(&[(Spm, 0, 0), BREAK]).nops(99);
    assert_eq!([0, 4].map(|delay| erased(delay).run().machine.flash()[0x80]), [0xff, 0]);
}

fn run_leniently(words: &[u16]) -> (Stop, u8) {
    let (device, core) = (Device::builtin("attiny85").unwrap(), Core::builtin("avre").unwrap());
    let [interpreted, translated] = [Engine::Interpreter, Engine::Jit].map(|engine| {
        assert!(matches!(machine(&device, &core, words, engine).run(99_999), Stop::Fault(_)));
        let mut machine = machine(&device, &core, words, engine);
        machine.set_lenient(true);
        let stop = machine.run(99_999);
        assert_eq!(machine.profile().total().cycles, machine.cycles());
        (stop, machine.register(20))
    });
    assert_eq!(interpreted, translated);
    translated
}

#[test]
fn a_lenient_run_wraps_round_the_end_of_flash() {
    assert_eq!(run_leniently(&assemble(&[(Inc, 20, 0), (Sbrc, 20, 1), BREAK, (Nop, 0, 0)])), (Stop::Break, 2));
}

#[test]
fn a_lenient_run_takes_unassigned_words_for_their_neighbours() {
    let [call, count, stop] = [(Rcall, 1, 0), (Inc, 20, 0), BREAK].map(|line| assemble(&[line])[0]);
    // They act as `nop`, as `sbrc r20, 1` and as `ret`.
    assert_eq!(run_leniently(&[call, stop, 0x0001, count, 0xfd49, count, 0x9528]), (Stop::Break, 1));
}
