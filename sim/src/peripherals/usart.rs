//! The transmitter of the first USART, which is the console.

use avrtakt_hw_models::Device;

use super::{Peripheral, Wires};

const DATA: u8 = 0;
const STATUS: u8 = 1;
const ENABLE: u8 = 2;
const FORMAT: u8 = 3;
const BAUD_LOW: u8 = 4;
const BAUD_HIGH: u8 = 5;

// These bits are in the same places in every family.
const COMPLETE: u8 = 0x40;
const EMPTY: u8 = 0x20;

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Classic,
    Xmega,
    Xt,
}

#[derive(Clone)]
pub(super) struct Usart {
    family: Family,
    addresses: [u16; 6],
    registers: [u8; 6],
    /// Those of "data register empty" and "transmit complete", on classic parts.
    vectors: Option<[u8; 2]>,
    /// When the frame in the shift register ends.
    shifting_until: Option<u64>,
    buffer_full: bool,
    complete: bool,
}

impl Usart {
    pub(super) fn console(device: &Device) -> Option<Self> {
        let usart = device.peripherals.iter().find(|peripheral| peripheral.module == "USART")?;
        // Classic parts put the instance's number into each name, if they have more than one or once did.
        let address = |name: &str| {
            let named =
                usart.registers.iter().find(|register| register.name.replace(|c: char| c.is_ascii_digit(), "") == name);
            named.map(|register| register.address as u16)
        };
        let (family, names) = match (address("UDR"), address("TXDATAL")) {
            (Some(_), _) => (Family::Classic, ["UDR", "UCSRA", "UCSRB", "UCSRC", "UBRR"]),
            (_, Some(_)) => (Family::Xt, ["TXDATAL", "STATUS", "CTRLB", "CTRLC", "BAUD"]),
            _ => (Family::Xmega, ["DATA", "STATUS", "CTRLB", "CTRLC", "BAUDCTRLA"]),
        };
        let [data, status, enable, format, baud] = names.map(address);
        let vector = |suffix: &str| {
            let is_ours =
                |name: &String| [usart.name.as_str(), "USART"].iter().any(|own| name.strip_prefix(own) == Some(suffix));
            device.vectors.iter().take(128).position(is_ours).map(|vector| vector as u8)
        };
        let mut registers = [0; 6];
        registers[usize::from(FORMAT)] = if family == Family::Classic { 0x06 } else { 0x03 };
        Some(Self {
            family,
            addresses: [data?, status?, enable?, format?, baud?, baud?.wrapping_add(1)],
            registers,
            vectors: vector("_UDRE").zip(vector("_TX")).map(Into::into).filter(|_| family == Family::Classic),
            shifting_until: None,
            buffer_full: false,
            complete: false,
        })
    }

    fn register(&self, register: u8) -> u8 {
        self.registers[usize::from(register)]
    }

    fn frame_cycles(&self) -> u64 {
        let (enable, format) = (self.register(ENABLE), self.register(FORMAT));
        let baud = u64::from(u16::from_le_bytes([self.register(BAUD_LOW), self.register(BAUD_HIGH)]));
        let size = if self.family == Family::Classic { enable & 4 | format >> 1 & 3 } else { format & 7 };
        let (parity, second_stop) = (format >> 5 & 1, format >> 3 & 1);
        let bits = u64::from(1 + 5 + size.min(4) + parity + 1 + second_stop);
        let samples = |doubled: bool| bits * if doubled { 8 } else { 16 };
        match self.family {
            Family::Classic => samples(self.register(STATUS) & 2 != 0) * ((baud & 0xfff) + 1),
            Family::Xt => samples(enable & 6 == 2) * baud.max(64) / 64,
            Family::Xmega => match (samples(enable & 4 != 0), baud as i16 >> 12) {
                (samples, scale @ 0..) => (samples * ((baud & 0xfff) + 1)) << scale,
                (samples, scale) => samples + ((samples * (baud & 0xfff)) >> -scale),
            },
        }
    }

    /// A byte that a chip would lose is still shown, since test firmware for other simulators often relies on that.
    fn transmit(&mut self, byte: u8, now: u64, wires: &mut Wires) {
        wires.serial.push(byte);
        if self.register(ENABLE) & if self.family == Family::Xt { 0x40 } else { 0x08 } == 0 {
            wires.warn("the USART was written with its transmitter off; a chip would not send these bytes");
        } else if self.buffer_full {
            wires.warn("the USART was written while its buffer was full; a chip would lose these bytes");
        } else if self.shifting_until.is_some() {
            self.buffer_full = true;
        } else {
            self.shifting_until = Some(now + self.frame_cycles());
        }
    }
}

impl Peripheral for Usart {
    fn addresses(&self) -> &[u16] {
        &self.addresses
    }

    fn peek(&self, register: u8) -> u8 {
        let flags = if self.complete { COMPLETE } else { 0 } | if self.buffer_full { 0 } else { EMPTY };
        self.register(register) | if register == STATUS { flags } else { 0 }
    }

    fn write(&mut self, register: u8, value: u8, mask: u8, now: u64, wires: &mut Wires) {
        let merged = self.register(register) & !mask | value & mask;
        match register {
            DATA => self.transmit(merged, now, wires),
            STATUS => {
                self.complete &= value & mask & COMPLETE == 0;
                self.registers[usize::from(STATUS)] = if self.family == Family::Classic { merged & 3 } else { 0 };
            }
            _ => self.registers[usize::from(register)] = merged,
        }
    }

    fn advance(&mut self, now: u64, wires: &mut Wires) -> Option<u64> {
        while let Some(end) = self.shifting_until.filter(|&end| end <= now) {
            self.shifting_until = std::mem::take(&mut self.buffer_full).then(|| end + self.frame_cycles());
            self.complete |= self.shifting_until.is_none();
        }
        let [empty, complete] = self.vectors?;
        // Each interrupt's enable bit is in the same place as its flag.
        let enabled = self.register(ENABLE) & (EMPTY | COMPLETE);
        wires.request(empty, self.peek(STATUS) & enabled & EMPTY != 0);
        wires.request(complete, self.peek(STATUS) & enabled & COMPLETE != 0);
        self.shifting_until.filter(|_| enabled != 0)
    }

    fn acknowledge(&mut self, vector: u8) {
        self.complete &= self.vectors.is_none_or(|[_, complete]| vector != complete);
    }

    fn boxed_clone(&self) -> Box<dyn Peripheral> {
        Box::new(self.clone())
    }
}
