//! C, C++ and Arduino sketches as people write them, against avr-gcc's builds of the same source on simavr.

use avrtakt_hw_models::Device;
use rayon::prelude::*;

use crate::support::{Folder, firmware};

const LEVELS: [&str; 3] = ["-O0", "-O2", "-Os"];
pub const ARDUINO: &str = "/usr/share/arduino/hardware/arduino/avr";

impl Folder {
    /// The serial output of a.elf, which must exit with 0 on simavr.
    #[track_caller]
    fn prints_on_simavr(&self, device: &str) -> String {
        self.build_simavr_cycles();
        let output = self.command(&format!("env ./simavr-cycles {device} a.elf 10000000"), &[]).output().unwrap();
        let [verdict, serial] = [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
        assert!(verdict.contains(r#""stop": "exit", "exit_code": 0,"#), "{verdict}{serial}");
        serial
    }

    /// Holds that a.elf builds without a warning.
    #[track_caller]
    fn builds_quietly(&self, options: &str, source: &str) {
        let output = self.command(&format!("avrtakt build -o a.elf {options}"), &[source]).output().unwrap();
        assert_eq!(
            (String::from_utf8_lossy(&output.stderr).as_ref(), output.status.code()),
            ("", Some(0)),
            "{options}"
        );
    }

    fn cycles(&self, line: &str) -> u64 {
        self.json(0, &format!("avrtakt run --json {line}"), &[])["cycles"].as_u64().unwrap()
    }
}

fn prints_what_avr_gccs_build_prints(name: &str) {
    let folder = Folder::with_libc();
    for device in ["atmega328p", "atmega2560"] {
        let compiler = format!("avr-gcc -mmcu={device} -Os -o a.elf -Wl,-u,vfprintf");
        folder.output(0, &compiler, &[&firmware(name), "-lprintf_flt", "-lm"]);
        let expected = folder.prints_on_simavr(device);
        assert!(expected.ends_with("done\n"), "{expected}");
        for level in LEVELS {
            folder.builds_quietly(&format!("--mcu {device} {level} -l printf_flt"), &firmware(name));
            assert_eq!(folder.prints_on_simavr(device), expected, "{device} {level}");
        }
    }
}

#[test]
#[ignore = "needs clang, gcc-avr, avr-libc and libsimavr-dev"]
fn printf_malloc_progmem_and_libm() {
    prints_what_avr_gccs_build_prints("library.c");
}

#[test]
#[ignore = "needs clang, gcc-avr, avr-libc and libsimavr-dev"]
fn inline_assembly_attributes_and_builtins() {
    prints_what_avr_gccs_build_prints("idioms.c");
}

#[test]
#[ignore = "needs clang, gcc-avr, avr-libc, arduino-core-avr and libsimavr-dev"]
fn an_arduino_sketch_prints_what_avr_gccs_build_prints() {
    let folder = Folder::with_libc();
    let sketch = std::fs::read_to_string(firmware("sketch.ino")).unwrap();
    folder.write("sketch.cpp", format!("#include <Arduino.h>\nvoid report(String);\n{sketch}"));
    let core = ["wiring.c", "wiring_digital.c", "hooks.c", "main.cpp", "abi.cpp", "new.cpp", "Print.cpp", "WMath.cpp"];
    let core = core.iter().chain(&["WString.cpp", "HardwareSerial.cpp", "HardwareSerial0.cpp"]);
    let core: Vec<String> = core.map(|name| format!("{ARDUINO}/cores/arduino/{name}")).collect();
    let files = format!(
        "sketch.cpp {} -DF_CPU=16000000L -I{ARDUINO}/cores/arduino -I{ARDUINO}/variants/standard \
         -I{ARDUINO}/libraries/EEPROM/src",
        core.join(" ")
    );
    folder
        .run(&format!("avr-gcc -mmcu=atmega328p -Os -std=gnu++11 -DDECIMAL_DIG=__DECIMAL_DIG__ {files} -lm -o a.elf"));
    let expected = folder.prints_on_simavr("atmega328p");
    assert!(expected.starts_with("HELLLLO, 1234567 FF 2.50\r\n1234568\r\nfrom flash\r\nsensor -12.346"), "{expected}");

    folder.builds_quietly(&files, "-Os");
    assert_eq!(folder.prints_on_simavr("atmega328p"), expected);
    folder.builds_quietly("", &firmware("sketch.ino"));
    assert_eq!(folder.prints_on_simavr("atmega328p"), expected);
    folder.builds_quietly("--mcu atmega2560 -Os", &firmware("sketch.ino"));
    assert_eq!(folder.prints_on_simavr("atmega2560"), expected.replace("\n1024\r", "\n4096\r"));
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn the_eeprom_functions_work_on_parts_that_have_no_library() {
    let folder = Folder::with_libc();
    for (device, level) in
        ["attiny412", "attiny3226", "atmega4809", "avr128db48", "avr64du32"].iter().zip(LEVELS.iter().cycle())
    {
        folder.builds_quietly(&format!("--mcu {device} {level}"), &firmware("eeprom.c"));
        let report = folder.json(0, "avrtakt run a.elf --json", &[]);
        assert_eq!(report["warnings"], serde_json::json!([]), "{device}");
    }
}

#[test]
fn a_sketch_without_the_core_says_what_to_install() {
    let folder = Folder::new();
    let mut command = folder.write("a.ino", "").command("avrtakt build a.ino -o a.elf", &[]);
    let output = command.env("AVRTAKT_ARDUINO", folder.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("install arduino-core-avr"));
}

#[test]
#[ignore = "needs clang, gcc-avr, avr-libc and libsimavr-dev"]
fn objects_call_both_ways_with_avr_gccs() {
    let (folder, source) = (Folder::with_libc(), firmware("calls.c"));
    for device in ["atmega328p", "atmega2560"] {
        folder.output(
            0,
            &format!("avr-gcc -mmcu={device} -O2 -DTHIS=gnu_ -DOTHER=our_ -DMAIN -c -o gnu.o"),
            &[&source],
        );
        for level in LEVELS {
            let build = format!("avrtakt build --mcu {device} {level} -DTHIS=our_ -DOTHER=gnu_");
            folder.output(0, &format!("{build} -o ours.o"), &[&source]);
            folder.run(&format!("avr-gcc -mmcu={device} gnu.o ours.o -lm -o a.elf"));
            folder.prints_on_simavr(device);
            folder.output(0, &format!("{build} gnu.o -o a.elf"), &[&source]);
            folder.prints_on_simavr(device);
        }
    }
}

#[test]
#[ignore = "needs clang, binutils-avr and libsimavr-dev"]
fn code_above_128_kb_is_reached_through_trampolines() {
    let folder = Folder::new();
    folder.write("pad.s", ".section .lowtext,\"axR\"\n.space 0x21000\n");
    for level in LEVELS {
        folder.builds_quietly(&format!("--mcu atmega2560 {level} pad.s"), &firmware("far.c"));
        assert!(folder.run("avr-nm a.elf").lines().any(|line| line.starts_with("00021") && line.ends_with(" main")));
        folder.prints_on_simavr("atmega2560");
        folder.run("avrtakt check a.elf");
    }
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn delays_are_exact_on_every_core_in_c_and_cpp() {
    let folder = Folder::with_libc();
    let text = "#include <util/delay.h>\nint main(void) { DELAY; return 0; }\n";
    folder.write("a.c", text).write("a.cpp", text);
    let targets = ["--core avre", "--core slow-logic", "--mcu atmega4809", "--mcu attiny10", "--mcu lgt8f328p"];
    for (target, source) in targets.into_iter().zip(["a.cpp", "a.c"].into_iter().cycle()) {
        let cycles = |delay| folder.cycles(&format!("{source} {target} -DF_CPU=8000000 -DDELAY={delay}"));
        let rest = cycles("");
        let delays = ["_delay_us(0.375)", "_delay_us(50)", "_delay_ms(250)"].map(|delay| cycles(delay) - rest);
        assert_eq!(delays, [3, 400, 2_000_000], "{target}");
    }
}

#[test]
#[ignore = "needs clang and avr-libc"]
fn modern_parts_get_a_header_from_their_device_file() {
    let folder = Folder::with_libc();
    for device in ["atmega4809", "attiny3216", "avr128db48"] {
        folder.builds_quietly(&format!("--mcu {device} -DF_CPU=3333333"), &firmware("modern.c"));
        assert_eq!(folder.run("avrtakt run a.elf"), "USART0 802");
    }
}

#[test]
#[ignore = "needs clang"]
fn every_devices_header_compiles_without_avr_libc() {
    let folder = Folder::new();
    folder.write("a.cpp", "#include <avr/io.h>\nint main() { return _SFR_IO_ADDR(SREG) != 0x3f; }\n");
    let names = Vec::from_iter(Device::builtin_names().filter(|name| Device::builtin(name).unwrap().arch > 1));
    names.par_iter().for_each(|device| _ = folder.run(&format!("avrtakt run a.cpp --mcu {device}")));
}
