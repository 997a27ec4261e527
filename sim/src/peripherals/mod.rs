//! Peripherals: plain state that catches up when touched and says when it next acts. Nothing ticks per cycle.

mod usart;

use avrtakt_hw_models::Device;

/// Everything that a peripheral can affect outside itself.
#[derive(Clone, Default)]
pub(crate) struct Wires {
    /// Bit N is set while vector N is requested.
    pub(crate) requests: u128,
    /// Bytes sent to the console, until the host takes them.
    pub(crate) serial: Vec<u8>,
    pub(crate) warnings: Vec<&'static str>,
}

impl Wires {
    fn request(&mut self, vector: u8, requested: bool) {
        self.requests = self.requests & !(1 << vector) | u128::from(requested) << vector;
    }

    /// Gives each warning once.
    pub(crate) fn warn(&mut self, warning: &'static str) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// A model of one peripheral. The bus calls `advance` before and after every access, so the other methods see a
/// peripheral that is up to date. A register is an index into `addresses`.
pub(crate) trait Peripheral: Send + Sync {
    /// The data addresses of its registers.
    fn addresses(&self) -> &[u16];
    /// What a debugger shows. Unlike `read`, it never clears a flag or latches a byte.
    fn peek(&self, register: u8) -> u8;
    fn read(&mut self, register: u8, _now: u64, _wires: &mut Wires) -> u8 {
        self.peek(register)
    }
    /// Writes the bits that `mask` selects; the mask is full but for `sbi` and `cbi`.
    fn write(&mut self, register: u8, value: u8, mask: u8, now: u64, wires: &mut Wires);
    /// Catches up to `now` and updates its requests. Returns the next cycle at which it acts unprompted, if any.
    fn advance(&mut self, now: u64, wires: &mut Wires) -> Option<u64>;
    /// The CPU takes a vector, which may not be this peripheral's.
    fn acknowledge(&mut self, vector: u8);
    fn boxed_clone(&self) -> Box<dyn Peripheral>;
}

impl Clone for Box<dyn Peripheral> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// A register of a modelled peripheral.
#[derive(Clone, Copy)]
pub(crate) struct Port {
    peripheral: u8,
    register: u8,
}

/// A device's peripherals, their addresses and their schedule.
#[derive(Clone)]
pub(crate) struct Bus {
    /// Each with the cycle at which it next acts.
    peripherals: Vec<(Box<dyn Peripheral>, Option<u64>)>,
    /// By data address, for the whole I/O space. A register that nothing models is plain memory.
    ports: Vec<Option<Port>>,
    pub(crate) wires: Wires,
}

impl Bus {
    pub(crate) fn new(device: &Device) -> Self {
        // Newer parts have fuses and signatures between the I/O registers and RAM.
        let registers = device.peripherals.iter().flat_map(|peripheral| &peripheral.registers);
        let ends = registers.map(|register| register.address + register.size);
        let is_free = |end: &u32| *end <= device.ram.start.min(device.eeprom.mapped_at.unwrap_or(u32::MAX));
        let mut ports = vec![None; ends.filter(is_free).fold(device.io.end, u32::max) as usize];

        let peripherals: Vec<Box<dyn Peripheral>> =
            usart::Usart::console(device).into_iter().map(|it| Box::new(it) as _).collect();
        for (model, peripheral) in peripherals.iter().zip(0..) {
            for (&address, register) in model.addresses().iter().zip(0..) {
                if let Some(port) = ports.get_mut(usize::from(address)) {
                    *port = Some(Port { peripheral, register });
                }
            }
        }
        Self {
            peripherals: peripherals.into_iter().map(|model| (model, Some(0))).collect(),
            ports,
            wires: Wires::default(),
        }
    }

    pub(crate) fn is_io(&self, address: u16) -> bool {
        usize::from(address) < self.ports.len()
    }

    pub(crate) fn port(&self, address: u16) -> Option<Port> {
        self.ports.get(usize::from(address)).copied().flatten()
    }

    pub(crate) fn peek(&self, port: Port, now: u64) -> u8 {
        let mut model = self.peripherals[usize::from(port.peripheral)].0.clone();
        model.advance(now, &mut Wires::default());
        model.peek(port.register)
    }

    fn touch<T>(&mut self, index: usize, now: u64, access: impl FnOnce(&mut dyn Peripheral, &mut Wires) -> T) -> T {
        let (model, next) = &mut self.peripherals[index];
        model.advance(now, &mut self.wires);
        let result = access(model.as_mut(), &mut self.wires);
        *next = model.advance(now, &mut self.wires);
        result
    }

    pub(crate) fn read(&mut self, port: Port, now: u64) -> u8 {
        self.touch(port.peripheral.into(), now, |model, wires| model.read(port.register, now, wires))
    }

    pub(crate) fn write(&mut self, port: Port, value: u8, mask: u8, now: u64) {
        self.touch(port.peripheral.into(), now, |model, wires| model.write(port.register, value, mask, now, wires));
    }

    pub(crate) fn acknowledge(&mut self, vector: u8, now: u64) {
        (0..self.peripherals.len()).for_each(|index| self.touch(index, now, |model, _| model.acknowledge(vector)));
    }

    /// Lets every peripheral act that is due.
    pub(crate) fn advance(&mut self, now: u64) {
        for (model, next) in &mut self.peripherals {
            if next.is_some_and(|due| due <= now) {
                *next = model.advance(now, &mut self.wires);
            }
        }
    }

    /// The next cycle at which some peripheral acts.
    pub(crate) fn next_event(&self) -> Option<u64> {
        self.peripherals.iter().filter_map(|&(_, next)| next).min()
    }
}
