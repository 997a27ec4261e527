//! The registers that no other model has. They hold what is written, and warn of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use avrtakt_hw_models::Device;

use super::wiring::is_plain;
use super::{NEVER, Peripheral, Wires, Write};

#[derive(Clone)]
pub(super) struct Unmodelled {
    /// Each address, with the index of its peripheral.
    registers: Arc<[(u16, usize)]>,
    names: Arc<[String]>,
    values: Vec<u8>,
    warned: Vec<bool>,
}

impl Unmodelled {
    pub(super) fn new(device: &Device, mut claimed: BTreeSet<u16>) -> Self {
        let (mut registers, mut values) = (Vec::new(), Vec::new());
        for (index, peripheral) in device.peripherals.iter().enumerate().filter(|(_, it)| !is_plain(it)) {
            for register in &peripheral.registers {
                let addresses = (register.address..register.address + register.size).flat_map(u16::try_from);
                for (address, value) in addresses.zip(register.reset.to_le_bytes()) {
                    if claimed.insert(address) {
                        registers.push((address, index));
                        values.push(value);
                    }
                }
            }
        }
        let names = device.peripherals.iter().map(|peripheral| peripheral.name.clone()).collect();
        Self { registers: registers.into(), names, values, warned: vec![false; device.peripherals.len()] }
    }

    fn warn(&mut self, register: usize, wires: &mut Wires) {
        let (_, peripheral) = self.registers[register];
        if !std::mem::replace(&mut self.warned[peripheral], true) {
            wires.warn(format!("{} is not modelled; its registers only hold what is written", self.names[peripheral]));
        }
    }
}

impl Peripheral for Unmodelled {
    fn addresses(&self) -> Vec<Option<u16>> {
        self.registers.iter().map(|&(address, _)| Some(address)).collect()
    }

    fn peek(&self, register: usize, _: u64, _: &Wires) -> u8 {
        self.values[register]
    }

    fn after_read(&mut self, register: usize, _: u64, wires: &mut Wires) -> bool {
        self.warn(register, wires);
        false
    }

    fn write(&mut self, register: usize, write: Write, _: u64, wires: &mut Wires) {
        self.warn(register, wires);
        self.values[register] = write.onto(self.values[register]);
    }

    fn steady_until(&self, _: usize, _: u64, _: &Wires) -> u64 {
        NEVER
    }
}
