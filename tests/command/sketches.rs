//! Arduino sketches, built by avr-gcc and by avrtakt, against what an Uno does at 16 MHz.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use avrtakt_sim::{Attachment, Image, Input, Level, Machine, Pin, PinChange, Stop};

use crate::c_library::ARDUINO;
use crate::support::{Folder, firmware, target};
use crate::waveform::{numbers, pulses};

const LIBRARIES: [&str; 5] = ["EEPROM/src", "SoftwareSerial/src", "SPI/src", "Wire/src", "Wire/src/utility"];
const RUN: &str = "avrtakt run a.elf --max-cycles 16000000 --vcd a.vcd";

fn avr_gcc(language: &str) -> String {
    let libraries = LIBRARIES.map(|folder| format!("-I{ARDUINO}/libraries/{folder}")).join(" ");
    let dialect = if language == "cpp" { "-std=gnu++11 -fno-exceptions -fno-threadsafe-statics" } else { "" };
    format!(
        "avr-gcc -mmcu=atmega328p -Os -w {dialect} -ffunction-sections -fdata-sections -DF_CPU=16000000L -DARDUINO=10819 \
         -DDECIMAL_DIG=__DECIMAL_DIG__ -I{ARDUINO}/cores/arduino -I{ARDUINO}/variants/standard {libraries}"
    )
}

/// The core and its libraries as an archive of avr-gcc's.
fn core_archive() -> &'static [u8] {
    static ARCHIVE: OnceLock<Vec<u8>> = OnceLock::new();
    ARCHIVE.get_or_init(|| {
        let folder = Folder::new();
        let folders = LIBRARIES.iter().map(|it| format!("libraries/{it}")).chain(["cores/arduino".to_owned()]);
        for file in folders.flat_map(|it| std::fs::read_dir(format!("{ARDUINO}/{it}")).unwrap()) {
            let name = file.as_ref().unwrap().file_name().into_string().unwrap();
            if let Some((_, language @ ("c" | "cpp" | "S"))) = name.split_once('.') {
                folder.output(
                    0,
                    &format!("{} -c -o {name}.o", avr_gcc(language)),
                    &[file.unwrap().path().to_str().unwrap()],
                );
                folder.run(&format!("avr-ar rcs core.a {name}.o"));
            }
        }
        folder.read("core.a")
    })
}

/// Calls `check` on a folder with the sketch as a.elf, for each way to build it.
fn with_each_build(sketch: &str, check: impl Fn(&Folder)) {
    let sketch = firmware(sketch);
    for build in ["avr-gcc", "-O2", "-Os"] {
        println!("built by {build}");
        let folder = Folder::with_libc();
        if build == "avr-gcc" {
            let line = format!("{} -Wl,--gc-sections -o a.elf -include Arduino.h -x c++", avr_gcc("cpp"));
            folder.write("core.a", core_archive()).output(0, &line, &[&sketch, "-x", "none", "core.a", "-lm"]);
        } else {
            folder.output(0, &format!("avrtakt build {build} -o a.elf"), &[&sketch]);
        }
        check(&folder);
    }
}

#[track_caller]
fn within(range: RangeInclusive<u64>, figure: u64) {
    assert!(range.contains(&figure), "{figure} is not in {range:?}");
}

/// Holds that, once under way, a pin is high for so many nanoseconds of each period.
#[track_caller]
fn is_pwm(vcd: &[u8], pin: &str, high: u64, period: u64) {
    let pulses = &pulses(vcd, pin, 1)[2..];
    assert!(pulses.len() > 15, "{pin}: {pulses:?}");
    assert!(pulses.windows(2).all(|two| (two[0].1, two[1].0 - two[0].0) == (high, period)), "{pin}: {pulses:?}");
}

/// The bytes on a pin, sampled in the middle of each bit as a receiver would.
fn serial(vcd: &[u8], pin: &str, baud: u64) -> Vec<u8> {
    let (changes, bit) = (numbers(vcd, pin), 1_000_000_000 / baud);
    let level = |time: u64| changes.iter().rfind(|change| change.0 <= time).unwrap().1 as u8;
    let (mut bytes, mut idle_from) = (Vec::new(), 0);
    for start in changes.windows(2).filter(|two| (two[0].1, two[1].1) == (1, 0)).map(|two| two[1].0) {
        if start >= idle_from {
            idle_from = start + bit * 19 / 2;
            assert_eq!(level(idle_from), 1, "{pin} has no stop bit at {idle_from}");
            bytes.push((0..8).map(|index| level(start + bit * (3 + 2 * index) / 2) << index).sum());
        }
    }
    bytes
}

#[test]
#[ignore = "needs clang, gcc-avr, avr-libc and arduino-core-avr"]
fn millis_delay_analog_write_and_tone_keep_time() {
    with_each_build("timing.ino", |folder| {
        let (printed, vcd) = (folder.run(RUN), folder.read("a.vcd"));
        let figures: Vec<u64> = printed.lines().map(|line| line.parse().unwrap()).collect();
        within(249..=251, figures[0]);
        within(250_000..=250_050, figures[1]);
        let [(_, long), (_, short)] = pulses(&vcd, "PB5", 1)[..] else { panic!() };
        within(250_000_000..=250_040_000, long);
        within(99_000..=105_000, short);

        // A timer's tick is 4 µs. Timer0 counts up to 255, and the others up and down.
        is_pwm(&vcd, "PD6", 65 * 4000, 256 * 4000);
        is_pwm(&vcd, "PB1", 2 * 128 * 4000, 510 * 4000);
        // `tone` has a handler turn the pin over 88 times, every 142 ticks of 8 µs.
        let tone = pulses(&vcd, "PB0", 1);
        assert_eq!(tone.len(), 44);
        // It does not clear the timer, so the first pulse is short by whatever that had counted.
        tone[1..].iter().for_each(|&(_, width)| within(1_136_000 - 15_000..=1_136_000 + 15_000, width));
        within(42 * 2_272_000 - 15_000..=42 * 2_272_000 + 15_000, tone[43].0 - tone[1].0);
        // When it ends, it puts Timer2 back to PWM.
        is_pwm(&vcd, "PD3", 2 * 10 * 4000, 510 * 4000);
        assert_eq!(serial(&vcd, "PD1", 115_200), printed.as_bytes());
    });
}

#[test]
#[ignore = "needs clang, gcc-avr, avr-libc and arduino-core-avr"]
fn interrupts_pulses_serial_ports_and_eeprom_take_input() {
    let at = |microseconds: u64, what: &str| format!("[[at]]\ntime = '{microseconds}us'\n{what}\n");
    let level = |pin: &str, is_high: bool| format!("pins = {{ {pin} = '{}' }}", if is_high { "high" } else { "low" });
    let mut stimulus = at(0, "pins = { PD7 = 'low', PB2 = 'high' }\nanalog = { ADC1 = 1.25 }");
    stimulus.extend((0..6).map(|edge| at(1000 + 100 * edge, &level("PD2", edge % 2 == 1))));
    stimulus.extend([at(2200, &level("PD7", true)), at(3000, &level("PD7", false)), at(5000, "serial = \"hello\\n\"")]);
    let frame = u64::from(b'Q') << 1 | 1 << 9;
    stimulus.extend((0..10).map(|bit| at(20_000 + bit * 1_000_000 / 9600, &level("PB2", frame >> bit & 1 == 1))));

    with_each_build("inputs.ino", |folder| {
        for runs in ["0", "1"] {
            let printed = folder
                .write("s.toml", &stimulus)
                .run(&format!("{RUN} --stimulus s.toml --eeprom e.bin --trace TIMER0_OVF"));
            let lines: Vec<&str> = printed.lines().collect();
            // As on a board, `pulseIn` misses the time that a handler takes from its loop.
            let handlers = pulses(&folder.read("a.vcd"), "TIMER0_OVF", 1).into_iter();
            let missed: u64 = handlers.filter(|it| (2_200_000..3_000_000).contains(&it.0)).map(|it| it.1 / 1000).sum();
            within(798..=802, lines[0].parse::<u64>().unwrap() + missed);
            assert_eq!(lines[1..], ["3", "256", "HELLO", runs]);
        }
        let vcd = folder.read("a.vcd");
        assert_eq!((serial(&vcd, "PD0", 115_200), serial(&vcd, "PB3", 9600)), (b"hello\n".into(), b"R".into()));
        // The shortest pulse of SoftwareSerial is one bit, within 2%.
        within(102_000..=106_300, pulses(&vcd, "PB3", 1).iter().map(|pulse| pulse.1).min().unwrap());
    });
}

/// On SPI it sends back the byte before. On TWI, at 0x50, it gives back what was written.
#[derive(Clone, Default)]
struct Memory {
    is_selected: bool,
    shifted: u8,
    stored: VecDeque<u8>,
}

impl Attachment for Memory {
    fn pin_changed(&mut self, change: PinChange, _: &mut Vec<(u64, Input)>) {
        self.is_selected = change.level == Level::Low;
    }

    fn spi_exchange(&mut self, byte: u8) -> Option<u8> {
        self.is_selected.then(|| std::mem::replace(&mut self.shifted, byte))
    }

    fn twi_start(&mut self, address: u8, _: bool) -> bool {
        address == 0x50
    }

    fn twi_write(&mut self, byte: u8) -> bool {
        self.stored.push_back(byte);
        true
    }

    fn twi_read(&mut self) -> u8 {
        self.stored.pop_front().unwrap()
    }
}

#[test]
#[ignore = "needs clang, gcc-avr, avr-libc and arduino-core-avr"]
fn spi_and_wire_reach_devices_at_their_clock_rates() {
    with_each_build("buses.ino", |folder| {
        let (image, uno) = (Image::from_elf(&folder.read("a.elf")).unwrap(), target("atmega328p"));
        let mut machine = Machine::new(&image, &uno.device, &uno.costs).unwrap();
        machine.attach(Memory::default(), &[Pin::named("PB2").unwrap()]);
        assert_eq!(machine.run(16_000_000), Stop::Exit(0));
        let printed = String::from_utf8(machine.take_serial()).unwrap();
        let lines: Vec<&str> = printed.lines().collect();
        // Wire says 2 for an address that nothing acknowledges.
        assert_eq!(lines[..4], ["A512", "0", "2", "abc"]);
        // Four bytes of nine bits at 100 kHz, a start and a stop, and the handlers between them.
        within(360..=460, lines[4].parse().unwrap());

        folder.run(RUN);
        let vcd = folder.read("a.vcd");
        let (clock, data) = (pulses(&vcd, "PB5", 1), numbers(&vcd, "PB3"));
        assert!(clock.len() == 24 && clock.iter().all(|pulse| pulse.1 == 500), "{clock:?}");
        let bits = clock.iter().map(|&(rise, _)| data.iter().rfind(|change| change.0 <= rise).unwrap().1);
        assert_eq!(bits.fold(0, |word, bit| word << 1 | bit), 0xa5_1234);
    });
}
