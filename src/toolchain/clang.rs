//! Runs clang as a front end.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use avrtakt_codegen::{Error, Level};

use super::{AvrLibc, path_folders};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    /// Assembly that needs the preprocessor.
    Assembly,
    Bitcode,
}

/// Every flag that shapes the IR.
fn flags(language: Language, level: Level) -> Vec<&'static str> {
    let mut flags = match language {
        Language::C => vec!["-xc"],
        // There is no C++ runtime for AVR.
        Language::Cpp => {
            vec!["-xc++", "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics", "-fno-use-cxa-atexit"]
        }
        Language::Assembly => return vec!["-xassembler-with-cpp", "-E"],
        Language::Bitcode => return vec!["-xir", "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes"],
    };
    flags.push(match level {
        Level::Plain => "-O0",
        Level::Size => "-Os",
        _ => "-O2",
    });
    flags.extend([
        "-S",
        "-emit-llvm",
        // Blocks keep names such as `for.body`, which reports show.
        "-fno-discard-value-names",
        // clang ignores the attribute behind avr-libc's PROGMEM, and would leave the data in RAM.
        "-D__progmem__=__section__(\".progmem.data\")",
    ]);
    flags
}

/// `AVRTAKT_CLANG`, or else the newest clang on the path.
static PROGRAM: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    if let Some(chosen) = env::var_os("AVRTAKT_CLANG") {
        return Some(chosen.into());
    }
    let files = path_folders().into_iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    let found = files.filter_map(|file| Some((version(&file.path())?, file.path())));
    found.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, path)| path)
});

/// The major version of the clang at `path`, if it is one.
fn version(path: &Path) -> Option<u32> {
    match path.file_name()?.to_str()?.strip_suffix(env::consts::EXE_SUFFIX)?.strip_prefix("clang")? {
        "" => {
            let answer = Command::new(path).arg("-dumpversion").output().ok()?.stdout;
            str::from_utf8(&answer).ok()?.split('.').next()?.parse().ok()
        }
        suffix => suffix.strip_prefix('-')?.parse().ok(),
    }
}

pub struct Clang<'a> {
    /// The name for `-mmcu`.
    pub cpu: &'a str,
    pub level: Level,
    pub libc: Option<&'a AvrLibc>,
    /// The user's own, which come last and so win.
    pub arguments: Vec<OsString>,
}

impl Clang<'_> {
    /// Makes IR of a file, or plain assembly of assembly. clang's own messages go to standard error.
    pub fn translate(&self, path: &Path, language: Language) -> Result<String> {
        let name = path.display().to_string();
        let program = PROGRAM.as_ref().ok_or_else(|| {
            Error::in_file(&name, "this kind of file needs clang, and there is none on the PATH")
                .with_help("install clang, or name one in AVRTAKT_CLANG; .ll and .s files need none")
        })?;
        let mut command = Command::new(program);
        command.args(["--target=avr", &format!("-mmcu={}", self.cpu)]).args(flags(language, self.level));
        if language != Language::Bitcode {
            // Otherwise `<limits.h>` falls through to the host's.
            command.arg("-nostdlibinc");
            command.args(self.libc.iter().flat_map(|libc| ["-isystem".into(), libc.include_folder().into_os_string()]));
        }
        // A name that starts with `-` or `@` would be taken for options.
        let path = if name.starts_with(['-', '@']) { Path::new(".").join(path) } else { path.to_owned() };
        command.args(&self.arguments).args(["-o", "-"]).arg(path).stderr(Stdio::inherit());
        let output = command.output().with_context(|| format!("cannot run {}", program.display()))?;
        ensure!(output.status.success(), "{name}: clang failed ({})", output.status);
        String::from_utf8(output.stdout).with_context(|| format!("{name}: clang's output is not UTF-8 text"))
    }
}
