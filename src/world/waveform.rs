//! The pins' levels over time, as a VCD file that is written while the program runs.

use std::io::{self, BufWriter};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use avrtakt_sim::{Level, Machine, Pin};
use tempfile::NamedTempFile;
use vcd::{IdCode, TimescaleUnit, Value, Writer};

use crate::cli::output::draft_of;

pub(super) struct Waveform {
    path: PathBuf,
    draft: NamedTempFile,
    writer: Writer<BufWriter<std::fs::File>>,
    wires: Vec<(Pin, IdCode)>,
    /// The latest timestamp that is written.
    now: Duration,
}

fn value_of(level: Level) -> Value {
    match level {
        Level::Low => Value::V0,
        Level::High => Value::V1,
        Level::Floating => Value::Z,
    }
}

impl Waveform {
    pub(super) fn start(path: PathBuf, machine: &mut Machine) -> Result<Self> {
        machine.log_pins(true);
        let start = || {
            let draft = draft_of(&path)?;
            let mut writer = Writer::new(BufWriter::new(draft.as_file().try_clone()?));
            writer.timescale(1, TimescaleUnit::NS)?;
            writer.add_module("avr")?;
            let wires = machine
                .pins()
                .map(|pin| Ok((pin, writer.add_wire(1, &pin.to_string())?)))
                .collect::<io::Result<Vec<_>>>()?;
            writer.upscope()?;
            writer.enddefinitions()?;
            writer.timestamp(0)?;
            wires.iter().try_for_each(|&(pin, wire)| writer.change_scalar(wire, value_of(machine.pin(pin))))?;
            io::Result::Ok(Self { path: path.clone(), draft, writer, wires, now: Duration::ZERO })
        };
        start().with_context(|| format!("cannot write {}", path.display()))
    }

    fn advance(&mut self, time: Duration) -> io::Result<()> {
        if time <= self.now {
            return Ok(());
        }
        self.now = time;
        self.writer.timestamp(time.as_nanos() as u64)
    }

    pub(super) fn record(&mut self, machine: &mut Machine) -> io::Result<()> {
        for change in machine.take_pin_changes() {
            self.advance(change.time)?;
            let mut wires = self.wires.iter().filter(|wire| wire.0 == change.pin);
            wires.try_for_each(|wire| self.writer.change_scalar(wire.1, value_of(change.level)))?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self, machine: &Machine) -> Result<()> {
        let written = self.advance(machine.elapsed()).and_then(|()| self.writer.flush());
        let kept = written.and_then(|()| self.draft.persist(&self.path).map(drop).map_err(|failure| failure.error));
        kept.with_context(|| format!("cannot write {}", self.path.display()))
    }
}
