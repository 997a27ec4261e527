//! The files that a command writes: each is claimed before the work starts, and takes its place once it is whole.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use avrtakt_codegen::Error;
use tempfile::TempPath;

use super::extension;
use super::ledger::{self, Identity, Use};
use crate::signals::make_scratch;

/// The extensions of what programs are made from, and of programs. An option that is taken for a switch swallows the
/// name that follows it, which is likely to be one of these.
const SOURCES: [&str; 41] = [
    "c", "h", "i", "cpp", "cc", "cxx", "c++", "hpp", "hh", "hxx", "h++", "ipp", "tpp", "inl", "inc", "def", "ino",
    "pde", "s", "sx", "asm", "ll", "bc", "rs", "zig", "ld", "mk", "cmake", "sh", "py", "v", "sv", "vhd", "toml",
    "atdf", "o", "a", "elf", "hex", "ihex", "eep",
];
const BUILD_FILES: [&str; 4] = ["Makefile", "makefile", "GNUmakefile", "CMakeLists.txt"];
/// How ELF files and archives start, whatever they are called.
const BINARIES: [&[u8]; 2] = [b"\x7fELF", b"!<arch>\n"];
/// How much of an existing file is read to tell what it is.
const SAMPLE_BYTES: u64 = 1 << 16;

/// What an output holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Product {
    /// A program, an object, assembly or IR, as its extension says.
    Code,
    Core,
    Profile,
    Waveform,
    Eeprom,
    Listing,
    FlameGraph,
    Coverage,
    Trace,
    Screenshot,
    Junit,
    Markdown,
    Baseline,
}

impl Product {
    /// What asks for it.
    pub(super) fn option(self) -> &'static str {
        match self {
            Self::Code => "-o",
            Self::Core => "the measured costs",
            Self::Profile => "the profile",
            Self::Waveform => "--vcd",
            Self::Eeprom => "--eeprom",
            Self::Listing => "--annotate",
            Self::FlameGraph => "--flamegraph",
            Self::Coverage => "--lcov",
            Self::Trace => "--instruction-trace",
            Self::Screenshot => "--screenshot",
            Self::Junit => "--junit",
            Self::Markdown => "--markdown",
            Self::Baseline => "--bless",
        }
    }

    /// Whether a file that looks like a source, and starts with `sample`, is only an earlier output of this kind.
    fn made(self, path: &Path, sample: &str) -> bool {
        let starts = |words: [&str; 2]| sample.split_whitespace().take(2).eq(words);
        match (self, &*extension(path)) {
            (Self::Code, "s") => sample.starts_with("__tmp_reg__ =") && sample.contains(";@"),
            (Self::Code, "ll") => starts([";", "ModuleID"]),
            (Self::Code, "o" | "elf" | "hex" | "eep") | (Self::Eeprom, "hex" | "ihex" | "eep") => true,
            (Self::Baseline, "toml") => true,
            // Suites, stimuli, devices and manifests are TOML too.
            (Self::Core, "toml") => {
                avrtakt_hw_models::Core::load(&path.to_string_lossy()).is_ok() || !sample.contains(['=', '['])
            }
            (Self::Listing, _) => starts(["count", "cycles"]),
            (Self::Trace, _) => starts(["cycle", "address"]),
            _ => false,
        }
    }

    /// Whether the file at `path`, which is no link, is something that this product must not replace.
    fn would_destroy(self, path: &Path) -> bool {
        let mut sample = Vec::new();
        _ = File::open(path).and_then(|file| file.take(SAMPLE_BYTES).read_to_end(&mut sample));
        let is_source = SOURCES.contains(&&*extension(path))
            || BUILD_FILES.iter().any(|name| path.ends_with(name))
            || self != Self::Code && BINARIES.iter().any(|start| sample.starts_with(start));
        is_source && !self.made(path, &String::from_utf8_lossy(&sample))
    }
}

/// A file that this command may write.
pub struct Output {
    name: String,
    product: Product,
    place: Place,
}

enum Place {
    /// A file to make or replace. Links have been followed, so a link stays one.
    File(PathBuf),
    /// A device or a pipe, which must not be replaced.
    Special(PathBuf),
    /// Where standard output or standard error goes, which others write to as well.
    Stream(File),
}

/// The standard stream that goes to an existing file, as after `>> log` with `/dev/stdout` as the output.
fn stream_to(file: Identity) -> Option<File> {
    let streams = [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    let mut streams = streams.into_iter().flatten().map(File::from);
    streams.find(|stream| stream.metadata().is_ok_and(|it| Identity::from(it) == file))
}

impl Output {
    /// Fails if the file is an input or another output of this command, or looks like a source.
    pub fn claim(path: &Path, product: Product) -> Result<Self> {
        let name = path.display().to_string();
        let existing = path.metadata().ok();
        let place = match existing.clone() {
            Some(existing) if !existing.is_file() => Place::Special(std::path::absolute(path)?),
            existing => match existing.and_then(|file| stream_to(file.into())) {
                Some(stream) => Place::Stream(stream),
                None => Place::File(ledger::destination(path).with_context(|| format!("cannot write {name}"))?),
            },
        };
        if let Place::File(file) = &place {
            ledger::enter(path, Use::Output(product))?;
            if existing.is_some_and(|it| it.len() > 0) && product.would_destroy(file) {
                let message = format!("the output of {} would overwrite an input or a source file", product.option());
                let help = "give the output a name of its own, or delete that file first";
                return Err(Error::in_file(name, message).with_help(help).into());
            }
        }
        Ok(Self { name, product, place })
    }

    /// The same for an option that may not have been given.
    pub fn claim_any(path: &Option<PathBuf>, product: Product) -> Result<Option<Self>> {
        path.as_ref().map(|path| Self::claim(path, product)).transpose()
    }

    pub fn standard(product: Product) -> Result<Self> {
        let place = Place::Stream(io::stdout().as_fd().try_clone_to_owned()?.into());
        Ok(Self { name: "standard output".to_owned(), product, place })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Starts the file, and also gives what to write to.
    pub fn draft(&self) -> Result<(Draft, File)> {
        if let Place::File(path) = &self.place {
            ledger::confirm(path, self.product)?;
        }
        let create = || match &self.place {
            Place::Special(path) => Ok((None, File::create(path)?)),
            Place::Stream(stream) => Ok((None, io::stdout().flush().and_then(|()| stream.try_clone())?)),
            Place::File(path) => {
                // `make_in` gives the file the usual permissions, where `tempfile_in` would make it private.
                let make = || tempfile::Builder::new().make_in(path.with_file_name(""), |path| File::create_new(path));
                let (file, temporary) = make_scratch(make)?.into_parts();
                // One that was private stays so.
                if let Ok(old) = path.metadata() {
                    file.set_permissions(old.permissions())?;
                }
                io::Result::Ok((Some((temporary, path.clone())), file))
            }
        };
        let (pending, file) = create().with_context(|| format!("cannot write {}", self.name))?;
        Ok((Draft { pending, name: self.name.clone() }, file))
    }

    /// Writes the whole file, or else leaves what was there alone.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let (draft, mut file) = self.draft()?;
        draft.finish(file.write_all(bytes))
    }
}

/// An output that takes its place when it is finished, and otherwise vanishes.
pub struct Draft {
    /// The temporary file and its destination, unless the output is written in place.
    pending: Option<(TempPath, PathBuf)>,
    name: String,
}

impl Draft {
    /// `written` is how the writing ended.
    pub fn finish(self, written: io::Result<()>) -> Result<()> {
        let persist = |(temporary, path): (TempPath, _)| temporary.persist(path).map_err(|failure| failure.error);
        (written.and_then(|()| self.pending.map_or(Ok(()), persist)))
            .with_context(|| format!("cannot write {}", self.name))
    }
}
