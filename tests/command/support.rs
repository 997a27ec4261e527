use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use avrtakt_codegen::{BuildOptions, Executable, Input, Level, Source, Target};
use avrtakt_hw_models::{Core, Device};
use avrtakt_sim::{Image, Machine, Stop};
use serde_json::Value;

pub fn repository(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub fn sample(name: &str) -> String {
    repository(&format!("tests/command/samples/{name}"))
}

pub fn firmware(name: &str) -> String {
    repository(&format!("tests/command/firmware/{name}"))
}

/// The folder above the `bin` of avr-gcc 14, which `.ci/install-avr-gcc-14` unpacks with avr-libc 2.2.
pub fn gcc_14() -> String {
    let cache = || format!("{}/.cache/avr-gcc-14", std::env::var("HOME").unwrap());
    std::env::var("AVR_GCC_14").unwrap_or_else(|_| cache()) + "/usr"
}

/// The benchmarks' files with this extension.
pub fn benchmarks(extension: &str) -> Vec<String> {
    let files = Path::new(&repository("programs")).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut found: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|it| it == extension))
        .map(|it| it.display().to_string())
        .collect();
    found.sort();
    assert!(found.len() >= 14);
    found
}

/// A scratch folder that commands run in.
pub struct Folder {
    folder: tempfile::TempDir,
    with_libc: bool,
}

impl Folder {
    /// A folder in which avrtakt finds no avr-libc, as on a machine that has only Rust.
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), with_libc: false }
    }

    pub fn with_libc() -> Self {
        Self { with_libc: true, ..Self::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// A command of the words in `line`, then `paths`, which may hold spaces.
    pub fn command(&self, line: &str, paths: &[&str]) -> Command {
        let mut words = line.split_whitespace();
        let mut command = match words.next().unwrap() {
            "avrtakt" => Command::new(env!("CARGO_BIN_EXE_avrtakt")),
            other => Command::new(other),
        };
        command.args(words).args(paths).current_dir(self.folder.path());
        if !self.with_libc {
            command.env("AVRTAKT_AVR_PREFIX", self.folder.path());
        }
        command
    }

    #[track_caller]
    fn ends_with(&self, status: i32, line: &str, paths: &[&str]) -> Output {
        let output = self.command(line, paths).output().unwrap_or_else(|error| panic!("{line}: {error}"));
        let said = String::from_utf8_lossy(&output.stderr) + String::from_utf8_lossy(&output.stdout);
        assert_eq!(output.status.code(), Some(status), "{line} {paths:?}\n{}", &said[..said.floor_char_boundary(4000)]);
        output
    }

    /// The standard output of a command that must end with `status`.
    #[track_caller]
    pub fn output(&self, status: i32, line: &str, paths: &[&str]) -> String {
        String::from_utf8(self.ends_with(status, line, paths).stdout).unwrap()
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        self.output(0, line, &[])
    }

    #[track_caller]
    pub fn json(&self, status: i32, line: &str, paths: &[&str]) -> Value {
        serde_json::from_str(&self.output(status, line, paths)).unwrap()
    }

    /// A command's output, or the start of what it said if it failed.
    pub fn attempt(&self, line: &str) -> Result<Vec<u8>, String> {
        let output = self.command(line, &[]).env("AVRTAKT_CLANG", "clang-22").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr).lines().take(3).collect::<Vec<_>>().join(" ");
        if output.status.success() { Ok(output.stdout) } else { Err(said) }
    }

    /// Makes `./simavr-cycles`, unless it is there already.
    pub fn build_simavr_cycles(&self) {
        if !self.path("simavr-cycles").exists() {
            let source = repository("tests/conformance/simavr-cycles.c");
            self.output(0, "cc -O2 -o simavr-cycles", &[&source, "-lsimavr", "-lelf"]);
        }
    }

    /// Makes `NAME.elf` of `NAME.ll` and some objects, for the ATmega1284P.
    pub fn build_with_llc(&self, name: &str, objects: &str) -> Result<(), String> {
        // llc's own -O0, which `optnone` selects, runs out of registers.
        let ir = String::from_utf8(self.read(&format!("{name}.ll"))).unwrap().replace(" optnone", "");
        self.write(&format!("{name}.llc.ll"), ir);
        self.attempt(&format!("llc-22 -O2 -mcpu=atmega1284p -use-ctors -filetype=obj {name}.llc.ll -o {name}.o"))?;
        self.attempt(&format!("avr-gcc -mmcu=atmega1284p {name}.o {objects} -lm -o {name}.elf")).map(drop)
    }

    /// Holds that a command refuses its input, with a message that has each of `parts`.
    #[track_caller]
    pub fn refuses(&self, line: &str, parts: &[&str]) {
        let message = String::from_utf8(self.ends_with(2, line, &[]).stderr).unwrap();
        assert!(parts.iter().all(|part| message.contains(part)), "{line}: {parts:?} not all in:\n{message}");
    }
}

pub fn target(device: &str) -> Target {
    let device = Device::builtin(device).unwrap();
    Target::new(device.clone(), Core::builtin(&device.core).unwrap())
}

/// Links assembly texts through the library.
pub fn link(texts: &[&str], target: &Target, level: Level) -> Executable {
    let inputs: Vec<Input> = texts.iter().map(|text| Input::Assembly(Source::new("test.s", text))).collect();
    let mut options = BuildOptions::default();
    options.level = level;
    avrtakt_codegen::build(&inputs, target, &options).unwrap_or_else(|error| panic!("{}: {error}", target.device.name))
}

/// A program that has run to its stop.
pub struct Finished {
    pub stop: Stop,
    pub machine: Machine,
}

pub fn simulate(elf: &[u8], target: &Target) -> Finished {
    let mut machine = Machine::new(&Image::from_elf(elf).unwrap(), &target.device, &target.costs).unwrap();
    Finished { stop: machine.run(50_000_000), machine }
}

impl Finished {
    pub fn memory(&self, start: u32, length: usize) -> Vec<u8> {
        (start..).take(length).map(|address| self.machine.peek(address as u16).unwrap()).collect()
    }
}
