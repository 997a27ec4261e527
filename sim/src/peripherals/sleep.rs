//! The register that enables `sleep` and chooses its mode, in every family.

use super::wiring::Part;
use super::{Peripheral, Wires, Write};

/// The sleep modes, by the clocks that they leave running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sleep {
    /// All but the CPU's.
    Idle,
    /// Those of the ADC and the asynchronous timer.
    AdcQuiet,
    /// That of the asynchronous timer. Extended standby is the same.
    PowerSave,
    /// The oscillator alone, and on newer parts whatever asks to run.
    Standby,
    /// Only the watchdog's.
    PowerDown,
}

#[derive(Clone)]
pub(super) struct SleepControl {
    address: u16,
    enable: u8,
    /// The mask of the mode's field.
    mode: u8,
    is_xt: bool,
    value: u8,
}

impl SleepControl {
    pub(super) fn new(part: Part<'_>) -> Option<Self> {
        let (address, enable) = part.field("SE|SEN")?;
        let mode = part.field("SM|SMODE").filter(|&(at, _)| at == address).map_or(0, |(_, mask)| mask);
        Some(Self { address, enable, mode, is_xt: part.peripheral.module == "SLPCTRL", value: 0 })
    }
}

impl Peripheral for SleepControl {
    fn addresses(&self) -> Vec<Option<u16>> {
        vec![Some(self.address)]
    }

    fn peek(&self, _: usize, _: u64, _: &Wires) -> u8 {
        self.value
    }

    fn write(&mut self, _: usize, write: Write, _: u64, wires: &mut Wires) {
        self.value = write.onto(self.value) & (self.enable | self.mode);
        let mode = match (self.value & self.mode).unbounded_shr(self.mode.trailing_zeros()) {
            0 => Sleep::Idle,
            1 if self.is_xt => Sleep::Standby,
            1 => Sleep::AdcQuiet,
            2 => Sleep::PowerDown,
            3 | 7 => Sleep::PowerSave,
            _ => Sleep::Standby,
        };
        wires.sleep_mode = (self.value & self.enable != 0).then_some(mode);
    }
}
