//! Runs clang as a front end.

use std::collections::HashSet;
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use avrtakt_codegen::{Error, Input, Source, Target};
use tempfile::{TempDir, TempPath};

use super::dialect::{self, Dialect};
use super::{AvrLibc, flags, installs, markers, register_header};
use crate::host::Host;
use crate::project::config::BuildConfig;
use crate::project::models::is_architecture;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    /// Arduino's C++.
    Sketch,
    /// Assembly that needs the preprocessor.
    Assembly,
    Bitcode,
}

/// `AVRTAKT_CLANG`, or else the newest clang that is installed.
static PROGRAM: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    if let Some(chosen) = env::var_os("AVRTAKT_CLANG").map(PathBuf::from) {
        // A bare name is looked for on the path, and any other must hold in the build's folder too.
        return if chosen.components().count() > 1 { std::path::absolute(chosen).ok() } else { Some(chosen) };
    }
    let files = installs::clang_folders().into_iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    let found = files.filter_map(|file| Some((version(&file.path())?, file.path())));
    found.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, path)| path)
});

pub(super) fn is_installed() -> bool {
    PROGRAM.is_some()
}

/// The major version of the clang at `path`, if it is one. Apple's has no AVR target, and does not count.
fn version(path: &Path) -> Option<u32> {
    match path.file_name()?.to_str()?.strip_suffix(env::consts::EXE_SUFFIX)?.strip_prefix("clang")? {
        "" => {
            let answer = String::from_utf8(Command::new(path).arg("--version").output().ok()?.stdout).ok()?;
            let (_, version) = answer.split_once("clang version ").filter(|(maker, _)| !maker.contains("Apple"))?;
            version.split('.').next()?.parse().ok()
        }
        suffix => suffix.strip_prefix('-')?.parse().ok(),
    }
}

/// One file for clang. The path `-` is standard input.
pub struct Unit<'a> {
    pub path: &'a Path,
    /// What messages call it.
    pub name: &'a str,
    pub language: Language,
    /// Whether its warnings are left out.
    pub is_quiet: bool,
    /// Arguments for only the run that preprocesses it.
    pub for_preprocessor: Vec<OsString>,
}

impl<'a> Unit<'a> {
    pub fn new(path: &'a Path, name: &'a str, language: Language) -> Self {
        Self { path, name, language, is_quiet: false, for_preprocessor: Vec::new() }
    }
}

pub struct Clang<'a> {
    target: &'a Target,
    config: &'a BuildConfig,
    host: &'a dyn Host,
    libc: Option<&'a AvrLibc>,
    /// These come last, and so win.
    pub(super) arguments: Vec<OsString>,
    /// Holds our own headers. It is made on first use, since most inputs need no clang.
    folder: OnceLock<io::Result<TempDir>>,
    /// The canonical path of every source and header so far.
    read: Mutex<HashSet<PathBuf>>,
}

impl<'a> Clang<'a> {
    pub fn new(
        target: &'a Target,
        config: &'a BuildConfig,
        libc: Option<&'a AvrLibc>,
        arguments: Vec<OsString>,
        host: &'a dyn Host,
    ) -> Self {
        Self { target, config, host, libc, arguments, folder: OnceLock::new(), read: Mutex::default() }
    }

    fn read(&self) -> MutexGuard<'_, HashSet<PathBuf>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn has_read(&self, file: &Path) -> bool {
        file.canonicalize().is_ok_and(|file| self.read().contains(&file))
    }

    pub(super) fn folder(&self) -> Result<&Path> {
        let made = self.folder.get_or_init(|| {
            let folder = crate::files::scratch::make(tempfile::tempdir)?;
            fs::write(folder.path().join("builtins.h"), include_str!("builtins.h"))?;
            fs::write(folder.path().join("macros.h"), include_str!("macros.h"))?;
            fs::create_dir_all(folder.path().join("include/avr"))?;
            fs::write(folder.path().join("include/stdfix.h"), include_str!("stdfix.h"))?;
            let device = &self.target.device;
            if !is_architecture(&device.cpu) && !self.libc.is_some_and(|libc| libc.knows(&device.cpu)) {
                let name = if self.libc.is_some() { "iogenerated.h" } else { "io.h" };
                fs::write(folder.path().join("include/avr").join(name), register_header(device))?;
            }
            Ok(folder)
        });
        made.as_ref().map(TempDir::path).map_err(|error| anyhow!("cannot write headers to a temporary folder: {error}"))
    }

    /// A file that holds `bytes` until it is dropped, in the folder of our headers.
    pub fn save(&self, bytes: &[u8]) -> Result<TempPath> {
        let mut file = tempfile::NamedTempFile::new_in(self.folder()?).context("cannot make a temporary file")?;
        file.write_all(bytes).context("cannot write a temporary file")?;
        Ok(file.into_temp_path())
    }

    /// Makes IR of a file, or plain assembly of assembly. clang's own messages go to the host.
    pub fn translate(&self, path: &Path, name: &str, language: Language) -> Result<Input> {
        self.translate_unit(&Unit::new(path, name, language))
    }

    pub fn translate_unit(&self, unit: &Unit<'_>) -> Result<Input> {
        let (job, name) = (self.job(unit)?, unit.name);
        let ir = match unit.language {
            Language::Assembly => {
                return Ok(Input::Assembly(Source::of_assembly(
                    format!("{name} (preprocessed)"),
                    &job.preprocess(false)?,
                )));
            }
            Language::Bitcode => {
                let mut command = job.command("-xir")?;
                command.args(flags::TO_IR).args(["-Wno-override-module", "-o", "-"]).arg(job.path());
                let output = job.checked(job.run(&mut command)?).map_err(|error| {
                    let help = "clang reads the bitcode of its own LLVM and of older ones; `rustc -vV` shows Rust's";
                    Error::new(format!("{error:#}")).with_help(help)
                });
                String::from_utf8_lossy(&output?).into_owned()
            }
            _ => job.compile()?,
        };
        Ok(Input::Ir(Source::new(format!("{name} (as IR)"), ir)))
    }

    /// The text as a user wants it from the preprocessor, without our declarations.
    pub fn preprocess(&self, unit: &Unit<'_>) -> Result<Vec<u8>> {
        self.job(unit)?.preprocess(false)
    }

    /// The first header that a file includes and that is not found.
    pub(super) fn missing_header(&self, path: &Path, language: Language) -> Option<String> {
        let unit = Unit { is_quiet: true, ..Unit::new(path, "", language) };
        let job = self.job(&unit).ok()?;
        let output = job.run(job.preprocessor(false).ok()?.arg("-fno-color-diagnostics").stdout(Stdio::null())).ok()?;
        let messages = String::from_utf8_lossy(&output.stderr);
        Some(messages.split_once("fatal error: '")?.1.split_once("' file not found")?.0.to_owned())
    }

    fn job<'j>(&'j self, unit: &'j Unit<'j>) -> Result<Job<'j>> {
        let program = PROGRAM.as_ref().ok_or_else(|| {
            Error::in_file(unit.name, "this kind of file needs clang, and there is none on the PATH")
                .with_help("install clang, or name one in AVRTAKT_CLANG; .ll and .s files need none")
        })?;
        let mut dialect = Dialect::new(self.target, matches!(unit.language, Language::Cpp | Language::Sketch));
        dialect.maps_progmem = self.target.device.reduced && !self.libc.is_some_and(AvrLibc::offsets_progmem);
        let quiet = unit.is_quiet.then_some(OsStr::new("-w"));
        let arguments = quiet.into_iter().chain(flags::sort(&self.arguments, &mut dialect)?).collect();
        Ok(Job { clang: self, program, unit, name: unit.name, language: unit.language, arguments, dialect })
    }
}

/// What stands for the folder of our headers in any output. Its name differs from run to run, and the output must not.
const OWN_FOLDER: &str = "avrtakt";

/// A clang that waits for its input, and is ended if that never comes.
struct Waiting(Option<Child>);

impl Waiting {
    fn feed(mut self, text: &[u8]) -> io::Result<Output> {
        let mut child = self.0.take().expect("it is fed once");
        // It reads all before it writes much. If it has failed already, its messages say why.
        _ = child.stdin.take().map(|mut input| input.write_all(text));
        child.wait_with_output()
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(|child| _ = child.kill().and_then(|()| child.wait()));
    }
}

/// How often clang may refuse a file that the dialect step goes on mending. It reports one bad argument of a call at a time.
const MAX_ROUNDS: usize = 12;

/// The runs of clang for one file.
struct Job<'a> {
    clang: &'a Clang<'a>,
    program: &'a Path,
    unit: &'a Unit<'a>,
    name: &'a str,
    language: Language,
    /// The user's.
    arguments: Vec<&'a OsStr>,
    dialect: Dialect<'a>,
}

impl Job<'_> {
    fn is_c_or_cpp(&self) -> bool {
        !matches!(self.language, Language::Assembly | Language::Bitcode)
    }

    /// clang with our flags and then the user's, for an input of this kind.
    fn command(&self, kind: &str) -> Result<Command> {
        self.command_after(kind, &[])
    }

    fn command_after(&self, kind: &str, first: &[OsString]) -> Result<Command> {
        let Clang { target, config, host, libc, .. } = *self.clang;
        let mut command = Command::new(self.program);
        command.args(["--target=avr", kind]).args(super::mmcu::flags(self.program, &target.device, kind));
        command.args(host.shows_colours().then_some("-fcolor-diagnostics")).current_dir(config.folder.join("."));
        if self.is_c_or_cpp() {
            command.arg(format!("-fgnuc-version={}", flags::GCC_VERSION));
            command.args(flags::language(self.language != Language::C, config.level));
            if libc.is_some_and(AvrLibc::has_wide_long_double) {
                command.args(["-Xclang", "-mlong-double-64"]);
            }
        }
        command.args(first).args(&self.arguments);
        Ok(command)
    }

    /// A name that starts with `-` or `@` would be taken for options.
    fn path(&self) -> PathBuf {
        let path = self.unit.path;
        let looks_like_option = path.to_string_lossy().starts_with(['-', '@']) && path.as_os_str() != "-";
        if looks_like_option { Path::new(".").join(path) } else { path.to_owned() }
    }

    fn preprocessor(&self, declares_built_ins: bool) -> Result<Command> {
        let (Clang { target, libc, .. }, folder) = (self.clang, self.clang.folder()?);
        let mut ours: Vec<OsString> = Vec::new();
        for (name, value) in flags::device_macros(target) {
            ours.extend(
                [format!("-U{name}")].into_iter().chain(value.map(|it| format!("-D{name}={it}"))).map(Into::into),
            );
        }
        if libc.is_some() && !is_architecture(&target.device.cpu) {
            // `<avr/io.h>` turns to the header of this name for a part that it does not know.
            ours.push("-D__AVR_DEV_LIB_NAME__=generated".into());
        }
        let headers = ["macros.h"].into_iter().chain(declares_built_ins.then_some("builtins.h"));
        ours.extend(headers.filter(|_| self.is_c_or_cpp()).flat_map(|it| ["-include".into(), folder.join(it).into()]));
        ours.extend(self.is_c_or_cpp().then(|| format!("-ffile-prefix-map={}={OWN_FOLDER}", folder.display()).into()));
        let kind = match self.language {
            Language::Assembly => "-xassembler-with-cpp",
            _ if self.dialect.is_cpp => "-xc++",
            _ => "-xc",
        };
        let mut command = self.command_after(kind, &ours)?;
        // The user's folders come first. Without the first of these, `<limits.h>` falls through to the host's.
        if !self.arguments.contains(&OsStr::new("-nostdinc")) {
            command.arg("-nostdlibinc").arg("-isystem").arg(folder.join("include"));
            command.args(libc.iter().flat_map(|libc| ["-isystem".into(), libc.include_folder()]));
        }
        command.stdin(if self.unit.path.as_os_str() == "-" { Stdio::inherit() } else { Stdio::null() });
        command.args(&self.unit.for_preprocessor).args(["-E", "-o", "-"]).arg(self.path());
        Ok(command)
    }

    fn run(&self, command: &mut Command) -> Result<Output> {
        command.output().with_context(|| format!("cannot run {}", self.program.display()))
    }

    /// Shows clang's messages, and gives its standard output if it succeeded.
    fn checked(&self, output: Output) -> Result<Vec<u8>> {
        let messages = String::from_utf8_lossy(&output.stderr);
        let unseen = if self.clang.host.show(&messages) { String::new() } else { format!("\n{messages}") };
        ensure!(output.status.success(), "{}: clang failed ({}){unseen}", self.name, output.status);
        Ok(output.stdout)
    }

    fn preprocess(&self, declares_built_ins: bool) -> Result<Vec<u8>> {
        if self.unit.path.as_os_str() != "-" {
            crate::files::note_input(&self.clang.config.folder.join(self.unit.path))?;
        }
        let text = self.checked(self.run(&mut self.preprocessor(declares_built_ins)?)?)?;
        for file in markers::files(&text).iter().map(|name| self.clang.config.folder.join(name)) {
            let Ok(canonical) = file.canonicalize() else { continue };
            if self.clang.read().insert(canonical) {
                crate::files::note_input(&file)?;
            }
        }
        Ok(markers::renamed(&text, &self.clang.folder()?.to_string_lossy(), OWN_FOLDER))
    }

    fn compile(&self) -> Result<String> {
        let (dialect, ir) = (&self.dialect, self.clang.save(&[])?);
        let own_folder = self.clang.folder()?.display().to_string();
        let start = |more: &[&str]| {
            let mut command = self.command(if dialect.is_cpp { "-xc++-cpp-output" } else { "-xcpp-output" })?;
            command.args(flags::PREPROCESSED).args(flags::TO_IR).args(more).arg("-o").arg(&ir).arg("-");
            command.args([
                "-Xclang",
                "-main-file-name",
                "-Xclang",
                &self.path().to_string_lossy().replace(&own_folder, OWN_FOLDER),
            ]);
            let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
            anyhow::Ok(Waiting(Some(child.with_context(|| format!("cannot run {}", self.program.display()))?)))
        };
        let usual: &[&str] = if dialect.is_cpp { &["-Xclang", "-fdump-record-layouts"] } else { &[] };
        // Starting takes clang longer than most files do, so the second run starts beside the first.
        let mut started = Some(start(usual)?);
        let mut mended = dialect::mend(&self.preprocess(true)?, dialect)?;
        let mut rounds = 1..MAX_ROUNDS;
        let output = loop {
            let asked = Vec::from_iter(mended.flags.iter().copied());
            let waiting =
                started.take().filter(|_| asked.is_empty()).map_or_else(|| start(&[&asked, usual].concat()), Ok);
            let output = waiting?.feed(&mended.text)?;
            if output.status.success() || rounds.next().is_none() {
                break output;
            }
            let errors_of = |text: &[u8]| {
                let messages = start(&[&asked[..], &dialect::COMPLAINT_FLAGS].concat())?.feed(text)?.stderr;
                Ok(String::from_utf8_lossy(&messages).into_owned())
            };
            if !dialect::answer(&mut mended, &errors_of, dialect)? {
                break output;
            }
        };
        if !self.arguments.contains(&OsStr::new("-w")) {
            mended.warnings.iter().for_each(|warning| _ = self.clang.host.show(&format!("{warning}\n")));
        }
        let layouts = self.checked(output)?;
        let ir = fs::read(&ir).with_context(|| format!("{}: clang wrote no IR", self.name))?;
        Ok(dialect::finish(
            self.name,
            &String::from_utf8_lossy(&ir),
            &String::from_utf8_lossy(&layouts),
            &mended,
            dialect,
        )?)
    }
}
