use avrtakt_hw_models::Opcode::*;
use avrtakt_sim::Stop;

use crate::{END, Line, run};

const UCSR0A: i32 = 0xc0;
const UCSR0B: i32 = 0xc1;
const UDR0: i32 = 0xc6;

#[test]
fn each_family_sends_at_its_frame_rate() {
    // The slowest setting that each has after reset: ten bits of 16 cycles.
    for (device, control, enable, status, data) in [
        ("atmega328p", UCSR0B, 0x08, UCSR0A, UDR0),
        ("atmega32u4", 0xc9, 0x08, 0xc8, 0xce),
        ("atxmega128a1", 0x8a4, 0x08, 0x8a1, 0x8a0),
    ] {
        let send =
            |byte: u8| [(Lds, 16, status), (Sbrs, 16, 5), (Rjmp, -4, 0), (Ldi, 16, byte.into()), (Sts, data, 16)];
        let start = [(Ldi, 16, enable), (Sts, control, 16)];
        let lines: Vec<Line> = start.into_iter().chain(b"abcd".iter().copied().flat_map(send)).chain([END]).collect();
        let (mut machine, _) = run(device, &lines);
        assert_eq!(machine.take_serial(), b"abcd", "{device}");
        assert!((320..350).contains(&machine.cycles()), "{device} took {}", machine.cycles());
        assert_eq!(machine.warnings().count(), 0);
    }
}

/// What the terminal shows of a program, and how many warnings it gives.
fn shown(device: &str, lines: &[&[Line]]) -> (String, usize) {
    let (mut machine, _) = run(device, &[&lines.concat()[..], &[END]].concat());
    (String::from_utf8(machine.take_serial()).unwrap(), machine.warnings().count())
}

fn write(address: i32, byte: u8) -> [Line; 2] {
    [(Ldi, 16, byte.into()), (Sts, address, 16)]
}

/// Three cycles a round.
fn wait(rounds: i32) -> [Line; 3] {
    [(Ldi, 17, rounds), (Dec, 17, 0), (Brbc, 1, -2)]
}

#[test]
fn a_byte_that_finds_no_room_or_no_transmitter_is_not_shown() {
    for (device, control, data) in [("atmega328p", UCSR0B, UDR0), ("atxmega128a1", 0x8a4, 0x8a0)] {
        let [a, b, c] = [b'a', b'b', b'c'].map(|byte| write(data, byte));
        assert_eq!(shown(device, &[&a, &b]), (String::new(), 1));
        assert_eq!(shown(device, &[&write(control, 0x08), &a, &b, &c]), ("ab".into(), 1));
    }
}

#[test]
fn stopping_the_clock_loses_the_bytes_on_their_way() {
    const SMCR: i32 = 0x53;
    const PRR: i32 = 0x64;
    let start = [write(UCSR0B, 0x08), write(UDR0, b'a'), write(UDR0, b'b')].concat();
    let sleep = |mode| [&write(SMCR, mode)[..], &[(Sleep, 0, 0)]].concat();
    // A frame takes 160 cycles.
    assert_eq!(shown("atmega328p", &[&start, &sleep(1)]), ("ab".into(), 0));
    assert_eq!(shown("atmega328p", &[&start, &sleep(5)]), (String::new(), 1));
    assert_eq!(shown("atmega328p", &[&start, &wait(70), &sleep(5)]), ("a".into(), 1));
    assert_eq!(shown("atmega328p", &[&start, &wait(120), &sleep(5)]), ("ab".into(), 0));
    // The frame that was cut in two is spoilt, and the one in the buffer goes out afterwards.
    assert_eq!(shown("atmega328p", &[&start, &write(PRR, 2), &wait(70), &write(PRR, 0)]), ("b".into(), 1));
}

#[test]
fn a_reset_loses_the_bytes_on_their_way() {
    let device = avrtakt_hw_models::Device::builtin("atmega328p").unwrap();
    // The second time round, r20 is 1 and nothing is sent.
    let once = [(Inc, 20, 0), (Sbrc, 20, 1), (Break, 0, 0)];
    let lines = [&once[..], &write(UCSR0B, 0x08), &write(UDR0, b'a'), &write(UDR0, b'b'), &[END]].concat();
    let core = avrtakt_hw_models::Core::builtin("avre").unwrap();
    let mut machine = crate::machine(&device, &core, &crate::assemble(&lines), Default::default());
    machine.schedule(200, avrtakt_sim::Input::Reset);
    assert_eq!((machine.run(100), machine.take_sent()), (Stop::Limit, Vec::new()));
    assert_eq!((machine.run(1000), machine.take_serial()), (Stop::Break, b"a".to_vec()));
}

/// A program whose handler for a vector is just `break`.
fn with_handler(vector: usize, main: &[Line]) -> Vec<Line> {
    let table = [(Rjmp, 2 * vector as i32, 0)].into_iter().chain(vec![(Nop, 0, 0); 2 * vector - 1]);
    table.chain([(Break, 0, 0)]).chain(main.iter().copied()).collect()
}

#[test]
fn one_instruction_runs_between_sei_and_a_pending_interrupt() {
    let main = [(Ldi, 16, 0x28), (Sts, UCSR0B, 16), (Bset, 7, 0), (Inc, 24, 0), (Inc, 24, 0), END];
    let (machine, stop) = run("atmega328p", &with_handler(19, &main));
    assert_eq!((stop, machine.register(24), machine.sreg() & 0x80), (Stop::Break, 1, 0));
    assert_eq!((machine.interrupt_cycles(), machine.cycles()), (4, 2 + 1 + 2 + 1 + 1 + 4 + 1));
}

#[test]
fn an_event_ends_a_sleep_or_a_jump_to_itself() {
    let start = [(Ldi, 16, 0x48), (Sts, UCSR0B, 16), (Sts, UDR0, 16), (Inc, 17, 0), (Out, 0x33, 17), (Bset, 7, 0)];
    // The byte is written in cycle 6, and has left 160 cycles after that ends.
    let (machine, stop) = run("atmega328p", &with_handler(20, &[&start[..], &[(Sleep, 0, 0)]].concat()));
    assert_eq!((stop, machine.sleep_cycles(), machine.cycles()), (Stop::Break, 156, 167 + 8 + 1));
    let (machine, stop) = run("atmega328p", &with_handler(20, &[&start[..], &[END]].concat()));
    assert_eq!((stop, machine.cycles()), (Stop::Break, 168 + 4 + 1));
    assert_eq!(machine.profile().total().cycles, 169);
}
