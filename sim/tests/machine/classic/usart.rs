//! The USART in both directions.

use avrtakt_hw_models::Opcode::*;
use avrtakt_sim::{Drive, Input, Level, Machine};

use super::{Firmware, SEI, pin, uno};

/// Pages 178 and 179.
#[test]
fn a_bit_lasts_16_or_8_periods_of_the_baud_counter() {
    for (doubled, bit) in [(0, 16 * 5), (2, 8 * 5)] {
        let firmware = uno().set("UCSR0A", doubled).set("UCSR0B", 8).set("UBRR0", 4).set("UDR0", 0x55);
        let outcome = firmware.until("UCSR0A", 6, true).run();
        // UBRR0L is written by cycle 9, and the counter next runs out at 14.
        let frame = (0..10).map(|n| (14 + n * bit, if n % 2 == 0 { Level::Low } else { Level::High }));
        assert_eq!(outcome.edges("PD1"), [(6, Level::High)].into_iter().chain(frame).collect::<Vec<_>>());
        assert!((0..8).contains(&(outcome.end() - (14 + 10 * bit))));
    }
}

/// Pages 186 and 196.
#[test]
fn txc_rises_only_when_the_buffer_is_empty_too() {
    let sent = uno().get(20, "UCSR0A").set("UCSR0B", 8).set("UDR0", 1).set("UDR0", 2).get(21, "UCSR0A");
    let sent = sent.until("UCSR0A", 5, true).get(22, "UCSR0A").until("UCSR0A", 6, true);
    let outcome = sent.set("UCSR0A", 0x40).get(23, "UCSR0A").run();
    assert_eq!(outcome.results(), [0x20, 0, 0x20, 0x20]);
    // Two frames from cycle 8, the last poll, and five cycles more.
    assert!((0..9).contains(&(outcome.end() - (8 + 320 + 5))), "{}", outcome.end());
}

fn typing(text: &'static [u8]) -> impl Fn(&mut Machine) {
    move |machine| machine.schedule(0, Input::Serial(text.into()))
}

/// Page 189.
#[test]
fn the_receiver_holds_three_bytes_and_flags_an_overrun() {
    let read = |it: Firmware, n| it.get(20 + 2 * n, "UCSR0A").get(21 + 2 * n, "UDR0");
    let firmware = (0..4).fold(uno().set("UCSR0B", 0x10).nops(900), read);
    assert_eq!(firmware.run_with(2000, typing(b"abc")).results(), [0xa0, b'a', 0xa0, b'b', 0xa0, b'c', 0x20]);
    assert_eq!(firmware.run_with(2000, typing(b"abcde")).results(), [0xa0, b'a', 0xa0, b'b', 0xa8, b'e', 0x20]);
    let waits = |machine: &mut Machine| {
        machine.set_flow_control(true);
        typing(b"abcde")(machine);
    };
    assert_eq!(firmware.run_with(2000, waits).results(), [0xa0, b'a', 0xa0, b'b', 0x20]);
}

#[test]
fn a_handler_echoes_the_terminal_on_each_part() {
    for (device, vector, n) in
        [("atmega328p", "USART_RX", 0), ("atmega2560", "USART0_RX", 0), ("atmega32u4", "USART1_RX", 1)]
    {
        let data = format!("UDR{n}");
        let firmware =
            Firmware::on(device).handler(vector, |it| it.get(17, &data).put(&data, 17).then(&[(Reti, 0, 0)]));
        let firmware =
            firmware.set(&format!("UBRR{n}"), 8).set(&format!("UCSR{n}C"), 0x3e).set(&format!("UCSR{n}B"), 0x98);
        let mut outcome = firmware.then(&[SEI]).busy().run_with(20_000, typing(b"hello"));
        assert_eq!((outcome.machine.take_serial(), outcome.machine.warnings().count()), (b"hello".to_vec(), 0));
    }
}

#[test]
fn the_receiver_samples_its_pin_and_finds_errors() {
    // Nine data bits, even parity. The frame is given from its stop bit down to its start bit.
    for (frame, expected) in
        [(0b1110_1000_0010, [0xa0, 2, 0x41]), (0b1000_1000_0110, [0xa4, 0, 0x43]), (0, [0xb0, 0, 0])]
    {
        let firmware = uno().set("UCSR0C", 0x26).set("UCSR0B", 0x14).until("UCSR0A", 7, true).get(20, "UCSR0A");
        let firmware = firmware.get(21, "UCSR0B").then(&[(Andi, 21, 2)]).get(22, "UDR0");
        let outcome = firmware.run_with(1000, |machine| {
            (0..12)
                .for_each(|n| machine.schedule(100 + 16 * n, Input::Pin(pin("PD0"), Drive::from(frame >> n & 1 == 1))));
        });
        assert_eq!(outcome.results(), expected, "{frame:#b}");
    }
}

#[test]
fn as_an_spi_master_it_takes_16_cycles_a_byte() {
    let firmware = Firmware::on("atmega1284p").set("DDRB", 1).set("UCSR0C", 0xc0).set("UCSR0B", 0x18).set("UDR0", 0xa5);
    let firmware = firmware.until("UCSR0A", 7, true).get(20, "UDR0");
    let mut outcome = firmware.run_with(100, |machine| machine.schedule(0, Input::Pin(pin("PD0"), Drive::High)));
    assert_eq!((outcome.results(), outcome.pulses("PB0"), outcome.edges("PB0").len()), ([0xff], (1, 1), 17));
    assert_eq!((outcome.edges("PB0")[16].0, outcome.end()), (11 + 16, 32));
    assert_eq!(outcome.machine.take_serial(), b"");
}
