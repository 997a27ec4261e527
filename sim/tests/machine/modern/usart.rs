//! The USART.

use avrtakt_hw_models::Opcode::*;
use avrtakt_sim::{Input, Level, Machine};

use super::{BREAK, Firmware, PARTS, SEI, SLEEP, mega};

fn started(firmware: Firmware, baud: i32, control: i32) -> Firmware {
    let firmware = firmware.set("PORTA.DIR", 0x11).set("PORTB.DIR", 0x04);
    firmware.set_word("USART0.BAUD", baud).set("USART0.CTRLB", control)
}

fn receive(firmware: Firmware, to: i32) -> Firmware {
    firmware.until("USART0.STATUS", 7, true).get(to + 1, "USART0.RXDATAH").get(to, "USART0.RXDATAL")
}

fn typing(bytes: &[u8]) -> impl Fn(&mut Machine) {
    move |machine| machine.schedule(100, Input::Serial(bytes.into()))
}

#[test]
fn a_bit_lasts_a_fraction_of_the_baud_setting() {
    for (name, txd) in PARTS.into_iter().zip(["PA0", "PB2", "PA0"]) {
        // 1,389 is 9,600 baud at 3.33 MHz: 347.25 cycles.
        for (control, nine_bits) in [(0x40, 3125), (0x42, 1562)] {
            let firmware = started(Firmware::on(name), 1389, control).set("USART0.TXDATAL", 0x55);
            let mut outcome = firmware.until("USART0.STATUS", 6, true).run();
            let edges = outcome.edges(txd);
            assert_eq!((edges.len(), edges[11].0 - edges[2].0), (12, nine_bits), "{name}");
            assert_eq!((outcome.machine.take_serial(), outcome.machine.warnings().count()), (b"U".to_vec(), 0));
        }
    }
}

#[test]
fn the_program_must_make_txd_an_output() {
    let mut outcome = mega().set("USART0.CTRLB", 0x40).set("USART0.TXDATAL", 65).nops(200).run();
    assert_eq!((outcome.edges("PA0"), outcome.machine.take_serial()), (vec![], vec![]));
    assert!(outcome.machine.warnings().any(|warning| warning.contains("TXD pin was an input")));
}

#[test]
fn portmux_moves_both_directions() {
    let firmware = receive(started(mega(), 100, 0xc0).set("PORTMUX.USARTROUTEA", 1), 20).put("USART0.TXDATAL", 20);
    let outcome = firmware.until("USART0.STATUS", 6, true).run_with(999, typing(&[0x0f]));
    assert_eq!(
        (outcome.results(), outcome.pulses("PA4"), outcome.pulses("PA5")),
        ([0x0f, 0x80], (100, 100), (100, 100))
    );
    assert_eq!(outcome.edges("PA0").last().unwrap().1, Level::Low);
}

#[test]
fn the_receiver_interrupts_and_overflows_at_the_fourth_frame() {
    for name in PARTS {
        let firmware = Firmware::on(name).handler("USART0_RXC", |it| receive(it, 20).then(&[BREAK]));
        let firmware = started(firmware, 64, 0x80).set("USART0.CTRLA", 0x80).then(&[SEI]).busy();
        assert_eq!(firmware.run_with(999, typing(b"x")).results(), [b'x', 0x80], "{name}");
    }
    let late = started(mega(), 64, 0x80).then(&[(Dec, 17, 0), (Brbc, 1, -2)]);
    let outcome = [20, 22, 24].into_iter().fold(late, receive).run_with(9999, typing(b"abcd"));
    assert_eq!(outcome.results(), [b'a', 0x80, b'b', 0x80, b'd', 0xc0]);
}

#[test]
fn nine_bits_loop_back_in_either_order() {
    let looped = |size| started(mega().set("USART0.CTRLA", 0x08).set("USART0.CTRLC", 0x20 | size), 64, 0xc0);
    let high_first = receive(looped(7).set("USART0.TXDATAH", 1).set("USART0.TXDATAL", 0x23), 20);
    let low_first = looped(6).set("USART0.TXDATAL", 0x23).set("USART0.TXDATAH", 1).until("USART0.STATUS", 7, true);
    for firmware in [high_first, low_first.get(20, "USART0.RXDATAL").get(21, "USART0.RXDATAH")] {
        assert_eq!(firmware.get(22, "USART0.RXDATAH").run().results(), [0x23, 0x81, 0]);
    }
}

#[test]
fn a_start_bit_wakes_it_from_standby() {
    let firmware = mega().handler("USART0_RXC", |it| receive(it.get(22, "USART0.STATUS"), 20).then(&[BREAK]));
    let firmware = started(firmware, 64, 0x90).set("USART0.CTRLA", 0x10).set("SLPCTRL.CTRLA", 3).then(&[SEI, SLEEP]);
    assert_eq!(firmware.run_with(999, typing(b"x")).results(), [b'x', 0x80, 0x30]);
}

#[test]
fn as_an_spi_master_it_clocks_at_the_whole_part_of_the_baud_setting() {
    let firmware = mega().set("USART0.CTRLA", 0x08).set("USART0.CTRLC", 0xc0);
    let firmware = started(firmware, 3 << 6, 0xc0).sbi("VPORTA.DIR", 2).set("USART0.TXDATAL", 0xa6);
    let outcome = receive(firmware, 20).run();
    assert_eq!((outcome.results(), outcome.pulses("PA2")), ([0xa6], (3, 3)));
}
