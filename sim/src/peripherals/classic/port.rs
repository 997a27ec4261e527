//! An I/O port.

use crate::peripherals::pins::{Pin, Setting};
use crate::peripherals::wiring::Part;
use crate::peripherals::{NEVER, Peripheral, Wires, Write};

const PIN: usize = 0;
const DDR: usize = 1;
const PORT: usize = 2;
/// The smallest parts switch their pull-ups by a register of their own.
const PUE: usize = 3;
/// With it comes one for break-before-make, which is only stored.
const PORTCR: usize = 4;

#[derive(Clone)]
pub(super) struct IoPort {
    port: usize,
    addresses: [Option<u16>; 5],
    registers: [u8; 5],
}

impl IoPort {
    pub(super) fn new(part: Part<'_>) -> Option<Self> {
        let letter = part.peripheral.name.strip_prefix("PORT")?;
        let [pin, ddr, port, pue] = ["PIN", "DDR", "PORT", "PUE"].map(|name| part.address(&format!("{name}{letter}")));
        let mut addresses = [Some(pin?), ddr, port, pue, None];
        addresses[PORTCR] = part.address("PORTCR");
        Some(Self { port: Pin::named(&format!("P{letter}0"))?.port(), addresses, registers: [0; 5] })
    }
}

impl Peripheral for IoPort {
    fn addresses(&self) -> Vec<Option<u16>> {
        self.addresses.into()
    }

    fn peek(&self, register: usize, now: u64, wires: &Wires) -> u8 {
        if register == PIN { wires.pins.synchronised(self.port, now) } else { self.registers[register] }
    }

    fn write(&mut self, register: usize, write: Write, now: u64, wires: &mut Wires) {
        match register {
            PIN => self.registers[PORT] ^= write.ones(),
            _ => self.registers[register] = write.onto(self.registers[register]),
        }
        let pull_ups = self.registers[if self.addresses[PUE].is_some() { PUE } else { PORT }];
        let setting = Setting { outputs: self.registers[DDR], values: self.registers[PORT], pull_ups };
        wires.pins.set_port(self.port, setting, now);
    }

    fn shows_pins(&self, register: usize) -> bool {
        register == PIN
    }

    fn steady_until(&self, register: usize, now: u64, wires: &Wires) -> u64 {
        if register == PIN { wires.pins.steady_until(self.port, now) } else { NEVER }
    }
}
