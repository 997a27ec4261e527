//! What `run` connects a chip to: waveforms, stimuli, serial input and the EEPROM's file.

use crate::support::{Folder, sample};

fn firmware(body: &str) -> Folder {
    let folder = Folder::new();
    folder.write("f.s", format!(".global main\nmain:\n{body}\nret\n"));
    folder
}

/// The times and levels of one pin in a VCD file.
fn changes(vcd: &[u8], pin: &str) -> Vec<(u64, char)> {
    let text = std::str::from_utf8(vcd).unwrap();
    let code = text.lines().find(|line| line.ends_with(&format!(" {pin} $end"))).unwrap().split(' ').nth(3).unwrap();
    let mut now = 0;
    let mut found = Vec::new();
    for line in text.lines() {
        match line.split_at(1) {
            ("#", time) => now = time.parse().unwrap(),
            (level, wire) if wire == code => found.push((now, level.chars().next().unwrap())),
            _ => {}
        }
    }
    found
}

#[test]
fn a_pulse_has_its_width_at_the_given_clock() {
    // PB5 is high for the three cycles of the nops and the two of cbi.
    let folder = firmware("sbi 4, 5 $ sbi 5, 5 $ nop $ nop $ nop $ cbi 5, 5 $ ldi r24, 0");
    folder.run("avrtakt run f.s --freq 1MHz --vcd f.vcd");
    let [(0, 'z'), (_, '0'), (rise, '1'), (fall, '0')] = changes(&folder.read("f.vcd"), "PB5")[..] else { panic!() };
    assert_eq!(fall - rise, 5000);
}

const ECHO_TWO: &str = "ldi r24, 0x18 $ sts 0xc1, r24 $ ldi r25, 2
    1: lds r24, 0xc0 $ sbrs r24, 7 $ rjmp 1b
    lds r24, 0xc6 $ subi r24, 32 $ sts 0xc6, r24 $ dec r25 $ brne 1b $ ldi r24, 0";

#[test]
fn a_version_1_stimulus_drives_pins_and_serial() {
    let folder = firmware(ECHO_TWO);
    assert_eq!(
        folder.output(0, "avrtakt run f.s --freq 8MHz --vcd f.vcd --stimulus", &[&sample("stimulus-v1.toml")]),
        "HI"
    );
    assert_eq!(changes(&folder.read("f.vcd"), "PD2"), [(0, 'z'), (100_000, '1'), (125_000, '0')]);
}

#[test]
fn serial_input_comes_from_a_file() {
    assert_eq!(firmware(ECHO_TWO).write("in", "ok").run("avrtakt run f.s --serial-in in"), "OK");
}

#[test]
fn the_eeprom_outlives_a_run() {
    // Adds one to byte 0, waits for the write, and exits with it.
    let folder = firmware(
        "sbi 0x1f, 0 $ in r24, 0x20 $ inc r24 $ out 0x20, r24 $ sbi 0x1f, 2 $ sbi 0x1f, 1\n1: sbic 0x1f, 1 $ rjmp 1b",
    );
    for status in 0..3 {
        folder.output(status, "avrtakt run f.s --eeprom e.bin", &[]);
    }
    assert_eq!((folder.read("e.bin")[0], folder.read("e.bin").len()), (2, 1024));
}

#[test]
fn a_bad_stimulus_is_located_and_leaves_no_waveform() {
    let folder = firmware("");
    for (entry, cause) in [
        ("cycle = 1\npins = { PA0 = 'low' }", "no pin \"PA0\""),
        ("time = '3 fortnights'", "is not a time"),
        ("serial = 'x'", "either `time` or `cycle`"),
    ] {
        folder.write("s.toml", format!("\n[[at]]\n{entry}\n"));
        folder.refuses("avrtakt run f.s --stimulus s.toml --vcd f.vcd", &["s.toml", "line 2", cause]);
        assert!(!folder.path("f.vcd").exists());
    }
}
