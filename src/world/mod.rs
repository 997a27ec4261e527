//! What surrounds a running chip: its clock, its terminal, what drives and watches its pins, and its EEPROM's file.

mod stimulus;
mod waveform;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use avrtakt_sim::{Input, Machine};

use crate::cli::output::write_atomically;
use waveform::Waveform;

/// How often, in simulated time, a run that keeps pace with the host's clock looks at it.
const PACE_HZ: f64 = 200.0;
/// The most cycles whose pin changes are held in memory at once.
const TRACED_SLICE: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "The outside world")]
#[group(id = "world")]
pub struct WorldArgs {
    /// The CPU's clock, such as 8MHz or 32768 [default: 16MHz]
    #[arg(long, value_name = "HZ", value_parser = frequency)]
    freq: Option<u32>,
    /// Send this file to the first USART; - is standard input
    #[arg(long, value_name = "FILE")]
    serial_in: Option<PathBuf>,
    /// Run no faster than the chip would
    #[arg(long)]
    realtime: bool,
    /// Set pins and analog inputs at the times that this TOML file gives
    #[arg(long, value_name = "FILE")]
    stimulus: Option<PathBuf>,
    /// Keep the EEPROM in this binary file between runs
    #[arg(long, value_name = "FILE")]
    eeprom: Option<PathBuf>,
    /// Write every change of a pin as a waveform
    #[arg(long, value_name = "FILE")]
    vcd: Option<PathBuf>,
}

/// A number with one of these units, each given with its scale.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let scale = units.iter().find(|known| known.0.eq_ignore_ascii_case(unit.trim()))?.1;
    Some(number.trim().replace('_', "").parse::<f64>().ok()? * scale)
}

pub fn frequency(text: &str) -> Result<u32> {
    let hz = quantity(text, &[("", 1.0), ("Hz", 1.0), ("k", 1e3), ("kHz", 1e3), ("M", 1e6), ("MHz", 1e6)])
        .filter(|hz| (1.0..=1e9).contains(hz));
    Ok(hz.context("expected a frequency from 1Hz to 1000MHz")?.round() as u32)
}

pub struct World {
    typed: Option<Receiver<Vec<u8>>>,
    /// When the run began, if it keeps pace with the host's clock.
    start: Option<Instant>,
    waveform: Option<Waveform>,
    eeprom: Option<PathBuf>,
}

impl World {
    pub fn connect(args: WorldArgs, machine: &mut Machine) -> Result<Self> {
        let cannot_read = |path: &PathBuf| format!("cannot read {}", path.display());
        args.freq.into_iter().for_each(|hz| machine.set_frequency(hz));
        if let Some(path) = args.eeprom.as_ref().filter(|path| path.exists()) {
            let (bytes, size) = (std::fs::read(path).with_context(|| cannot_read(path))?, machine.eeprom().len());
            ensure!(
                bytes.len() <= size,
                "{} has {} bytes, and this device's EEPROM only {size}",
                path.display(),
                bytes.len()
            );
            machine.set_eeprom(&bytes);
        }
        let waveform = args.vcd.map(|path| Waveform::start(path, machine)).transpose()?;
        if let Some(path) = &args.stimulus {
            stimulus::schedule(&std::fs::read_to_string(path).with_context(|| cannot_read(path))?, machine)
                .with_context(|| format!("in {}", path.display()))?;
        }

        let mut typed = None;
        if let Some(path) = &args.serial_in {
            machine.set_flow_control(true);
            let is_stdin = path.as_os_str() == "-";
            if is_stdin && (args.realtime || io::stdin().is_terminal()) {
                machine.expect_input(true);
                typed = Some(lines_of_stdin());
            } else {
                let mut bytes = Vec::new();
                let read = if is_stdin {
                    io::copy(&mut io::stdin(), &mut bytes)
                } else {
                    std::fs::File::open(path).and_then(|mut file| io::copy(&mut file, &mut bytes))
                };
                read.with_context(|| cannot_read(path))?;
                machine.schedule(0, Input::Serial(bytes));
            }
        }
        // While a person types, simulated time would otherwise race ahead.
        let start = (args.realtime || typed.is_some()).then(Instant::now);
        Ok(Self { typed, start, waveform, eeprom: args.eeprom })
    }

    /// The most cycles that may run before the next [`Self::attend`].
    pub fn patience(&self, machine: &Machine) -> u64 {
        let paced = self.start.map(|_| (machine.frequency() / PACE_HZ).ceil() as u64);
        paced.or(self.waveform.as_ref().map(|_| TRACED_SLICE)).unwrap_or(u64::MAX)
    }

    pub fn attend(&mut self, machine: &mut Machine) -> io::Result<()> {
        self.waveform.iter_mut().try_for_each(|waveform| waveform.record(machine))?;
        if let Some(start) = self.start {
            std::thread::sleep(machine.elapsed().saturating_sub(start.elapsed()));
        }
        match self.typed.as_ref().map(Receiver::try_recv) {
            Some(Ok(bytes)) => machine.schedule(0, Input::Serial(bytes)),
            Some(Err(TryRecvError::Disconnected)) => machine.expect_input(false),
            Some(Err(TryRecvError::Empty)) | None => {}
        }
        Ok(())
    }

    pub fn finish(self, machine: &Machine) -> Result<()> {
        self.waveform.map(|waveform| waveform.finish(machine)).transpose()?;
        self.eeprom.map_or(Ok(()), |path| write_atomically(&path, machine.eeprom()))
    }
}

fn lines_of_stdin() -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut line = Vec::new();
        while io::BufRead::read_until(&mut io::stdin().lock(), b'\n', &mut line).is_ok_and(|count| count > 0) {
            let _ = sender.send(std::mem::take(&mut line));
        }
    });
    receiver
}
