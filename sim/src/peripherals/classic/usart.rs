//! A USART: asynchronous, or as an SPI master.

use std::collections::VecDeque;

use crate::peripherals::serial::{Format, Received, Serial};
use crate::peripherals::shifter::Shifter;
use crate::peripherals::wiring::Part;
use crate::peripherals::{NEVER, Notice, Peripheral, Wires, Write};

const UDR: usize = 0;
const UCSRA: usize = 1;
const UCSRB: usize = 2;
const UCSRC: usize = 3;
const UBRRL: usize = 4;
const UBRRH: usize = 5;

/// Each interrupt's enable bit in UCSRB is in the same place as its flag in UCSRA.
const RXC: u8 = 0x80;
const TXC: u8 = 0x40;
const UDRE: u8 = 0x20;
const U2X: u8 = 0x02;
const MPCM: u8 = 0x01;
const RXEN: u8 = 0x10;
const TXEN: u8 = 0x08;
const RXB8: u8 = 0x02;
const SYNCHRONOUS: u8 = 1;
const SPI_MASTER: u8 = 3;

#[derive(Clone)]
pub(super) struct Usart {
    addresses: [Option<u16>; 6],
    /// As written, but for UDR, which has the byte last read.
    registers: [u8; 6],
    /// Those of RXC, TXC and UDRE.
    vectors: [Option<u8>; 3],
    power_bit: u16,
    /// When the baud counter was last reloaded.
    baud_origin: u64,
    serial: Serial,
    /// As an SPI master it uses these three, and the line's `sent_all`.
    shifter: Shifter,
    waiting: Option<u8>,
    received: VecDeque<u8>,
}

impl Usart {
    pub(super) fn new(part: Part<'_>) -> Option<Self> {
        let [udr, a, b, c, low] = ["UDR#|UDR", "UCSR#A|UCSRA", "UCSR#B|UCSRB", "UCSR#C|UCSRC", "UBRR#|UBRR#L|UBRRL"]
            .map(|name| part.address(name));
        // Where UBRRH shares UCSRC's address, its high bits are taken as 0.
        let high = part.high_address("UBRR#").or(part.address("UBRR#H|UBRRH")).filter(|&high| Some(high) != c);
        let vector = |name| part.vector(&format!("USART#_{name}|USART_{name}|USART_{name}C"));
        Some(Self {
            addresses: [Some(udr?), a, b, c, low, high],
            registers: [0, 0, 0, 0x06, 0, 0],
            vectors: ["RX", "TX", "UDRE"].map(vector),
            power_bit: part.power_bit("PRUSART#"),
            baud_origin: part.now,
            serial: Serial::new(part),
            shifter: Shifter::new(["XCK", "TXD", "RXD"].map(|signal| part.pin(signal))),
            waiting: None,
            received: VecDeque::new(),
        })
    }

    fn mode(&self) -> u8 {
        self.registers[UCSRC] >> 6
    }

    /// The period of the baud counter.
    fn divisor(&self) -> u64 {
        u64::from(u16::from_le_bytes([self.registers[UBRRL], self.registers[UBRRH]])) + 1
    }

    fn unread(&self) -> Option<Received> {
        let exchanged = self.received.front().map(|&byte| Received { data: byte.into(), ..Received::default() });
        exchanged.or(self.serial.unread())
    }

    fn status(&self) -> u8 {
        let (unread, has_room) = (self.unread(), self.serial.has_room() && self.waiting.is_none());
        let Received { frame_error, overrun, parity_error, .. } = unread.unwrap_or_default();
        let flags = [unread.is_some(), self.serial.sent_all, has_room, frame_error, overrun, parity_error];
        flags.into_iter().fold(0, |bits, flag| bits << 1 | u8::from(flag)) << 2 | self.registers[UCSRA]
    }

    fn configure(&mut self, was_spi: bool, now: u64, wires: &mut Wires) {
        let [_, a, b, c, ..] = self.registers;
        let samples = match self.mode() {
            SYNCHRONOUS => 2,
            _ if a & U2X != 0 => 8,
            _ => 16,
        };
        self.serial.format = Format {
            data_bits: 5 + (b & 4 | c >> 1 & 3).min(4),
            parity: (c & 0x20 != 0).then_some(c & 0x10 != 0),
            stop_bits: 1 + (c >> 3 & 1),
            bit_time: 64 * samples * self.divisor(),
        };
        self.serial.addresses_only = a & MPCM != 0;
        let is_spi = self.mode() == SPI_MASTER;
        self.serial.enable(b & TXEN != 0, b & RXEN != 0 && !is_spi, now, wires);
        if self.mode() == SYNCHRONOUS {
            wires.warn("a synchronous USART runs at its baud rate, and its clock pin is not modelled");
        }
        if is_spi || was_spi {
            let shifter = &mut self.shifter;
            (shifter.lsb_first, shifter.samples_late, shifter.idles_high) = (c & 4 != 0, c & 2 != 0, c & 1 != 0);
            shifter.resume(0, wires);
            if shifter.end() == NEVER {
                wires.pins.force_value(shifter.clock, is_spi.then_some(shifter.idles_high), now);
            }
            wires.listen(shifter.input, b & RXEN != 0);
            self.received.retain(|_| b & RXEN != 0);
        }
    }

    fn transmit(&mut self, byte: u8, now: u64, wires: &mut Wires) {
        if self.mode() != SPI_MASTER {
            let start = self.baud_origin + (now - self.baud_origin).next_multiple_of(self.divisor());
            self.serial.transmit(u16::from_le_bytes([byte, self.registers[UCSRB] & 1]), start, wires);
        } else if self.shifter.end() != NEVER {
            self.waiting.get_or_insert(byte);
        } else if self.registers[UCSRB] & TXEN != 0 {
            self.shifter.start(byte, self.divisor(), now, wires);
        }
        self.advance(now, wires);
    }

    fn next_sent(&self) -> u64 {
        self.serial.next_sent().min(self.shifter.end())
    }
}

impl Peripheral for Usart {
    fn addresses(&self) -> Vec<Option<u16>> {
        self.addresses.into()
    }

    fn peek(&self, register: usize, _: u64, _: &Wires) -> u8 {
        match register {
            UDR => self.unread().map_or(self.registers[UDR], |frame| frame.data as u8),
            UCSRA => self.status(),
            UCSRB => self.registers[UCSRB] | self.unread().map_or(0, |frame| (frame.data >> 7) as u8 & RXB8),
            _ => self.registers[register],
        }
    }

    fn after_read(&mut self, register: usize, now: u64, wires: &mut Wires) -> bool {
        if register == UDR {
            self.registers[UDR] = self.peek(UDR, now, wires);
            if self.received.pop_front().is_none() {
                self.serial.read();
            }
        }
        register == UDR
    }

    fn write(&mut self, register: usize, write: Write, now: u64, wires: &mut Wires) {
        match register {
            UDR => return self.transmit(write.ones(), now, wires),
            UCSRA => self.serial.sent_all &= write.ones() & TXC == 0,
            UBRRL => self.baud_origin = now,
            _ => {}
        }
        let (was_spi, kept) = (self.mode() == SPI_MASTER, [0, U2X | MPCM, !RXB8, 0xff, 0xff, 0x0f][register]);
        self.registers[register] = write.onto(self.registers[register]) & kept;
        self.configure(was_spi, now, wires);
    }

    fn advance(&mut self, now: u64, wires: &mut Wires) {
        self.serial.advance(now, wires);
        while let (end, Some(byte)) = (self.shifter.end(), self.shifter.advance(now, wires)) {
            if self.registers[UCSRB] & RXEN != 0 {
                // With the buffer full, the shift register's byte is overwritten.
                self.received.truncate(2);
                self.received.push_back(byte);
            }
            match self.waiting.take() {
                Some(next) => self.shifter.start(next, self.divisor(), end, wires),
                None => self.serial.sent_all = true,
            }
        }
    }

    fn update(&mut self, now: u64, wires: &mut Wires) -> u64 {
        let (status, enabled) = (self.status(), self.registers[UCSRB]);
        for (vector, flag) in self.vectors.into_iter().zip([RXC, TXC, UDRE]) {
            wires.request(vector, status & flag != 0, enabled & flag != 0);
        }
        let sent = if enabled & (TXC | UDRE) == 0 { NEVER } else { self.serial.next_sent() };
        let received = if enabled & RXC == 0 { NEVER } else { self.serial.next_received() };
        let exchanged = self.shifter.end().min(self.shifter.next_edge(wires));
        self.serial.update(now, wires).min(sent).min(received).min(exchanged)
    }

    fn notice(&mut self, notice: Notice, now: u64, _: &mut Wires) {
        match notice {
            Notice::Entered(vector) => self.serial.sent_all &= Some(vector) != self.vectors[1],
            Notice::Pin(_, high) => {
                self.shifter.line = high;
                self.serial.hear(high, now);
            }
            _ => {}
        }
    }

    fn steady_until(&self, register: usize, now: u64, _: &Wires) -> u64 {
        if register == UDR { now } else { self.next_sent().min(self.serial.next_received()) }
    }

    fn is_clocked(&self, wires: &Wires) -> bool {
        wires.io_clock_runs(self.power_bit)
    }

    fn resume(&mut self, stopped_for: u64, _: u64, wires: &mut Wires) {
        self.baud_origin += stopped_for;
        self.serial.resume(stopped_for, wires);
        self.shifter.resume(stopped_for, wires);
    }
}
