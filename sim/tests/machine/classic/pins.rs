//! Ports, and the interrupts of pins.

use avrtakt_hw_models::Opcode::*;
use avrtakt_sim::{Drive, Input, Level, Machine};

use super::{BREAK, Firmware, SEI, SLEEP, pin, uno};

/// Page 77.
#[test]
fn a_one_written_to_pin_toggles_the_port_bit() {
    let firmware = uno().set("PORTB", 0x0f).set("PINB", 0x11).get(20, "PORTB").sbi("PINB", 1).get(21, "PORTB");
    assert_eq!(firmware.run().results(), [0x1e, 0x1c]);
}

/// Page 78.
#[test]
fn the_synchroniser_shows_a_level_one_cycle_late() {
    let outcome = uno().set("DDRB", 1).set("PORTB", 1).get(20, "PINB").get(21, "PINB").run();
    assert_eq!((outcome.results(), outcome.edges("PB0")), ([0, 1], vec![(2, Level::Low), (4, Level::High)]));
    let firmware = uno().nops(3).get(20, "PINB").get(21, "PINB");
    assert_eq!(firmware.run_with(100, |it| it.schedule(3, Input::Pin(pin("PB0"), Drive::High))).results(), [0, 1]);
}

#[test]
fn a_pull_up_yields_to_the_outside_and_to_pud() {
    let firmware = uno().set("PORTB", 3).nops(1).get(20, "PINB").set("MCUCR", 0x10).nops(1).get(21, "PINB");
    let outcome = firmware.run_with(100, |it| it.schedule(0, Input::Pin(pin("PB1"), Drive::Low)));
    assert_eq!((outcome.results(), outcome.machine.pin(pin("PB0"))), ([1, 0], Level::Floating));
    let firmware = Firmware::on("attiny10").set("PORTB", 1).set("PUEB", 2).nops(1).get(20, "PINB");
    assert_eq!(firmware.run().results(), [2]);
}

fn pulses(name: &'static str) -> impl Fn(&mut Machine) {
    move |machine| (1..=5).for_each(|n| machine.schedule(100 * n, Input::Pin(pin(name), Drive::from(n % 2 == 1))))
}

#[test]
fn each_part_counts_the_edges_that_it_is_set_to() {
    type Settings = &'static [(&'static str, i32)];
    let cases: [(&str, &str, &str, Settings, u8); 10] = [
        ("atmega328p", "INT1", "PD3", &[("EICRA", 0x04), ("EIMSK", 2)], 5),
        ("atmega328p", "INT1", "PD3", &[("EICRA", 0x08), ("EIMSK", 2)], 2),
        ("atmega328p", "PCINT2", "PD7", &[("PCMSK2", 0x80), ("PCICR", 4)], 5),
        ("atmega328p", "PCINT2", "PD6", &[("PCMSK2", 0x80), ("PCICR", 4)], 0),
        ("atmega2560", "INT5", "PE5", &[("EICRB", 0x0c), ("EIMSK", 0x20)], 3),
        ("atmega1284p", "PCINT3", "PD1", &[("PCMSK3", 2), ("PCICR", 8)], 5),
        ("atmega32u4", "INT6", "PE6", &[("EICRB", 0x30), ("EIMSK", 0x40)], 3),
        ("attiny85", "INT0", "PB2", &[("MCUCR", 2), ("GIMSK", 0x40)], 2),
        ("attiny85", "PCINT0", "PB4", &[("PCMSK", 0x10), ("GIMSK", 0x20)], 5),
        ("attiny10", "INT0", "PB2", &[("EICRA", 3), ("EIMSK", 1)], 3),
    ];
    for (device, vector, name, settings, count) in cases {
        let firmware = Firmware::on(device).handler(vector, |it| it.then(&[(Inc, 20, 0), (Reti, 0, 0)]));
        let firmware = settings.iter().fold(firmware, |it, &(register, value)| it.set(register, value));
        assert_eq!(firmware.then(&[SEI]).busy().run_with(1000, pulses(name)).results(), [count], "{device} {vector}");
    }
}

#[test]
fn a_pin_change_ends_a_power_down() {
    let firmware = uno().handler("PCINT0", |it| it.then(&[BREAK])).set("PCMSK0", 1).set("PCICR", 1).set("SMCR", 5);
    assert_eq!(firmware.then(&[SEI, SLEEP]).run_with(1000, pulses("PB0")).end(), 100 + 3 + 6 + 8);
}

#[test]
fn the_chip_can_interrupt_itself_through_a_timer_output() {
    let firmware = uno().handler("INT1", |it| it.then(&[(Inc, 20, 0), (Reti, 0, 0)])).set("EICRA", 0x0c);
    let firmware = firmware.set("DDRD", 8).set("OCR2B", 100).set("TCCR2A", 0x23).set("TCCR2B", 1).set("EIMSK", 2);
    assert_eq!(firmware.then(&[SEI]).busy().run_with(2700, |_| {}).results(), [10]);
}
