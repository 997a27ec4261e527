//! `avrtakt cc` and `avrtakt c++`, which take avr-gcc's command lines.

mod arguments;
mod queries;
mod switches;

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::console::CONSOLE;
use arguments::CommandLine;
pub use arguments::Driver;

/// Only for the help: the driver reads its arguments itself.
#[derive(clap::Args)]
pub struct Args {
    /// avr-gcc's arguments, and -mcosts=NAME|FILE, -mprofile=FILE and -mdisable-rule=NAME
    #[arg(value_name = "ARG", allow_hyphen_values = true)]
    pub arguments: Vec<OsString>,
}

impl Driver {
    /// The driver that a command line calls, and its arguments. The program's own name may say, as `avr-gcc-14` does.
    pub fn called(line: &[OsString]) -> Option<(Self, &[OsString])> {
        let name = Path::new(line.first()?).file_name()?.to_string_lossy().to_lowercase();
        let name = name.trim_end_matches(".exe").trim_end_matches(|c: char| c.is_ascii_digit() || "-.".contains(c));
        let endings =
            [("gcc", Self::C), ("-cc", Self::C), ("g++", Self::Cpp), ("c++", Self::Cpp), ("-cpp", Self::Preprocessor)];
        match (
            endings.iter().find(|(ending, _)| name.ends_with(ending)),
            line.get(1).map(OsString::as_os_str).and_then(OsStr::to_str),
        ) {
            (Some(&(_, driver)), _) => Some((driver, &line[1..])),
            (None, Some("cc")) => Some((Self::C, &line[2..])),
            (None, Some("c++")) => Some((Self::Cpp, &line[2..])),
            _ => None,
        }
    }

    pub fn run(self, arguments: &[OsString]) -> Result<ExitCode> {
        let CommandLine { job, query, has_input } = CommandLine::read(self, arguments)?;
        if let Some(query) = query {
            let name = ["avr-gcc", "avr-g++", "avr-cpp"][self as usize];
            io::stdout().write_all(queries::answer(&query, name, &job)?.as_bytes())?;
            return Ok(ExitCode::SUCCESS);
        }
        if job.is_verbose {
            CONSOLE.show(&queries::identity());
        }
        ensure!(has_input || job.is_verbose, "no input files");
        if has_input {
            job.run(CONSOLE)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
