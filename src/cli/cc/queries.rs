//! What build systems ask a compiler about itself.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::project::driver::Job;
use crate::project::toolchain::{AvrLibc, GCC_VERSION, installed_program};

const RELEASE: &str = concat!("avrtakt ", env!("CARGO_PKG_VERSION"));

const HELP: &str = "Usage: avrtakt cc|c++ [OPTION]... FILE...

Compiles and links as avr-gcc does, and takes its options. These are avrtakt's own:

  -mcosts=NAME|FILE    The timing that the compiler believes
  -mprofile=FILE       Compile by a profile from `avrtakt run --profile-out` or `avrtakt tune`
  -mdisable-rule=NAME  Switch off one of `avrtakt rules`

`avrtakt toolchain DIR` makes a folder in which this program is avr-gcc and avr-g++.

Example:
  avrtakt cc -mmcu=atmega328p -Os -c main.c
  avrtakt c++ -mmcu=atmega328p main.o -o firmware.elf
";

/// What `-v` starts with.
pub(super) fn identity() -> String {
    format!("Target: avr\nThread model: single\ngcc version {GCC_VERSION} ({RELEASE})\n")
}

/// `name` is the program's own, and `query` an option without its dashes.
pub(super) fn answer(query: &str, name: &str, job: &Job) -> Result<String> {
    let libc = AvrLibc::find();
    let folders = || {
        let device = job.target()?.device;
        anyhow::Ok(libc.iter().flat_map(|libc| libc.library_folders(&device)).collect::<Vec<_>>())
    };
    // As in GCC, what is not found is given back as it is.
    let shown = |found: Option<PathBuf>, name: &str| found.map_or(name.to_owned(), |path| path.display().to_string());
    let file = |name: &str| {
        let places = folders()?.into_iter().chain(libc.iter().map(|libc| libc.include_folder().with_file_name("")));
        anyhow::Ok(shown(places.map(|folder| folder.join(name)).find(|path| path.exists()), name))
    };
    let answer = match query.split_once('=').unwrap_or((query, "")) {
        ("help" | "target-help", _) => return Ok(HELP.to_owned()),
        ("version", _) => format!("{name} ({RELEASE}) {GCC_VERSION}"),
        ("linker-version", _) => format!("{RELEASE} (compatible with GNU linkers)"),
        ("dumpversion" | "dumpfullversion", _) => GCC_VERSION.to_owned(),
        ("dumpmachine", _) => "avr".to_owned(),
        ("print-sysroot" | "print-multiarch", _) => String::new(),
        ("print-multi-lib", _) => ".;".to_owned(),
        ("print-multi-directory" | "print-multi-os-directory", _) => {
            let folder = AvrLibc::architecture_folder(&job.target()?.device);
            if folder.is_empty() { ".".to_owned() } else { folder }
        }
        ("print-libgcc-file-name", _) => file("libgcc.a")?,
        ("print-file-name", name) => file(name)?,
        ("print-prog-name", name) => shown(installed_program(&format!("avr-{name}")), name),
        ("print-search-dirs", _) => {
            let own = std::env::current_exe()?.with_file_name("").display().to_string();
            format!("install: {own}\nprograms: ={own}\nlibraries: ={}", std::env::join_paths(folders()?)?.display())
        }
        _ => bail!("the option `-{query}` is not supported"),
    };
    Ok(answer + "\n")
}
