//! Reads avr-gcc's command line into a job.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use avrtakt_codegen::Level;

use super::switches;
use crate::files;
use crate::project::driver::{Job, SourceKind, Stage};
use crate::project::toolchain::{AvrLibc, Language};
use crate::text::is_among;

const MAX_RESPONSE_FILES: usize = 2000;

/// The options that take a value, attached or as the next argument. None starts with an earlier one.
const WITH_VALUE: &str = "--output --include-directory --include --imacros --define-macro --undefine-macro --language \
    --library-directory --param --costs --profile --entry -Xlinker -Xassembler -Xpreprocessor -MF -MT -MQ -Ttext -Tdata \
    -Tbss -include -imacros -iquote -isystem -idirafter -iprefix -iwithprefixbefore -iwithprefix -dumpbase-ext \
    -dumpbase -dumpdir -o -x -D -U -I -L -l -B -T -u -e -z";

/// These say how GCC's own programs are run, or ask for what is always so.
const NEEDLESS: &str = "-pipe --pipe -save-temps --save-temps -time -static -static-libgcc -static-libstdc++ -no-pie \
    -no-canonical-prefixes -nodevicespecs -nodevicelib -nostdinc++ -nostdlib++ -pass-exit-codes -dp -dA -Q";

/// Which of GCC's programs this one stands in for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Driver {
    C,
    Cpp,
    Preprocessor,
}

pub(super) struct CommandLine {
    pub job: Job,
    /// An option that asks a question instead, without its dashes.
    pub query: Option<String>,
    pub has_input: bool,
}

struct Reader {
    line: CommandLine,
    driver: Driver,
    /// What `-x` says of the files that follow.
    kind: Option<SourceKind>,
    for_assembler: Vec<String>,
    for_preprocessor: VecDeque<OsString>,
    is_lto: bool,
    is_fat: bool,
}

/// The arguments, with those of its file in place of each `@FILE`.
fn expand(arguments: &[OsString]) -> Result<VecDeque<OsString>> {
    let (mut waiting, mut expanded, mut files) = (Vec::from_iter(arguments.iter().rev().cloned()), VecDeque::new(), 0);
    while let Some(argument) = waiting.pop() {
        match argument.to_str().and_then(|it| it.strip_prefix('@')).map(Path::new).filter(|path| path.exists()) {
            Some(path) => {
                files += 1;
                ensure!(files <= MAX_RESPONSE_FILES, "{}: response files name each other without end", path.display());
                let bytes = files::read(path)?;
                let text = files::text(files::narrow_text(&path.display().to_string(), &bytes)?.to_vec(), path)?;
                waiting.extend(words(text.trim_start_matches('\u{feff}')).into_iter().rev().map(OsString::from));
            }
            None => expanded.push_back(argument),
        }
    }
    Ok(expanded)
}

/// Unlike in a shell, a backslash escapes any character, within any quotes, and `#` starts no comment.
fn words(text: &str) -> Vec<String> {
    let (mut words, mut word, mut quote, mut characters) = (Vec::new(), None::<String>, None, text.chars());
    while let Some(c) = characters.next() {
        match c {
            '\\' => word.get_or_insert_default().extend(characters.next()),
            _ if Some(c) == quote => quote = None,
            '"' | '\'' if quote.is_none() => (quote, word) = (Some(c), word.or(Some(String::new()))),
            _ if c.is_ascii_whitespace() && quote.is_none() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.into_iter().chain(word).collect()
}

fn kind_named(language: &str) -> Result<Option<SourceKind>> {
    Ok(Some(match language {
        "none" => return Ok(None),
        "c" | "cpp-output" => SourceKind::ForClang(Language::C),
        "c++" | "c++-cpp-output" => SourceKind::ForClang(Language::Cpp),
        "assembler-with-cpp" => SourceKind::ForClang(Language::Assembly),
        "assembler" => SourceKind::Assembly,
        "ir" => SourceKind::Ir,
        _ => bail!("the language `{language}` is not supported"),
    }))
}

impl CommandLine {
    pub fn read(driver: Driver, arguments: &[OsString]) -> Result<Self> {
        let mut job = Job::default();
        job.config.level = Level::Plain;
        job.stage = if driver == Driver::Preprocessor { Stage::Preprocessed } else { Stage::Linked };
        let (for_assembler, for_preprocessor) = Default::default();
        let line = Self { job, query: None, has_input: false };
        let mut reader =
            Reader { line, driver, kind: None, for_assembler, for_preprocessor, is_lto: false, is_fat: false };
        reader.take_all(expand(arguments)?)?;

        // Told to the preprocessor itself, these stop no later stage, and two of them take the file's name.
        let told =
            std::mem::take(&mut reader.for_preprocessor).into_iter().flat_map(|argument| match argument.to_str() {
                Some("-MD" | "-MMD") => vec![argument, "-MF".into()],
                Some(kind @ ("-M" | "-MM")) => vec![format!("{kind}D").into()],
                _ => vec![argument],
            });
        reader.take_all(told.collect())?;
        if driver == Driver::Preprocessor && !reader.line.has_input && !reader.line.job.is_verbose {
            reader.file("-".into())?;
        }
        let job = &mut reader.line.job;
        job.assembler.take(&reader.for_assembler)?;
        job.defers_code = reader.is_lto && !reader.is_fat;
        if job.linker_arguments.iter().any(|it| it == "--version") {
            reader.line.query.get_or_insert("linker-version".to_owned());
        }
        Ok(reader.line)
    }
}

impl Reader {
    fn take_all(&mut self, mut arguments: VecDeque<OsString>) -> Result<()> {
        while let Some(argument) = arguments.pop_front() {
            if argument == "-" || !argument.as_encoded_bytes().starts_with(b"-") {
                self.file(argument.into())?;
                continue;
            }
            let Some(option) = argument.to_str() else {
                // A macro's text may be in any encoding, and so may a folder's name.
                let is_for_clang = ["-D", "-I"].iter().any(|it| argument.as_encoded_bytes().starts_with(it.as_bytes()));
                ensure!(is_for_clang, "the option `{}` is not UTF-8 text", argument.display());
                self.line.job.config.clang_arguments.push(argument);
                continue;
            };
            if self.switch(option)? {
                continue;
            }
            let attached = |name: &'static str| match option.strip_prefix(name)? {
                "" => Some((name, None)),
                value if name.starts_with("--") => Some((name, Some(value.strip_prefix('=')?))),
                value => Some((name, Some(value))),
            };
            let Some((name, value)) = WITH_VALUE.split_whitespace().find_map(attached) else {
                ensure!(short_spelling(option).is_some_and(|it| self.switch(&it).unwrap_or(false)), refusal(option));
                continue;
            };
            let value = value.map(OsString::from).or_else(|| arguments.pop_front());
            self.set(name, value.with_context(|| format!("the option `{option}` needs a value"))?)?;
        }
        Ok(())
    }

    fn file(&mut self, path: PathBuf) -> Result<()> {
        let (job, for_clang) = (&mut self.line.job, |language| Some(SourceKind::ForClang(language)));
        if self.driver == Driver::Preprocessor && self.line.has_input {
            job.output = Some(path);
            return Ok(());
        }
        let c = if self.driver == Driver::Cpp { Language::Cpp } else { Language::C };
        let only_preprocesses = job.stage <= Stage::Preprocessed;
        let kind = self.kind.or(match path.extension().and_then(|it| it.to_str()).unwrap_or_default() {
            "c" | "i" | "h" => for_clang(c),
            "cc" | "cp" | "cxx" | "cpp" | "CPP" | "c++" | "C" | "ii" | "hpp" | "hh" | "hxx" => for_clang(Language::Cpp),
            "S" | "sx" => for_clang(Language::Assembly),
            "s" => Some(SourceKind::Assembly),
            "ll" => Some(SourceKind::Ir),
            _ if path.as_os_str() == "-" || self.driver == Driver::Preprocessor && only_preprocesses => for_clang(c),
            _ => None,
        });
        job.linker_arguments.push(if path.as_os_str() == "-" {
            Job::STANDARD_INPUT.into()
        } else {
            path.clone().into()
        });
        job.sources.extend(kind.map(|kind| (path, kind)));
        self.line.has_input = true;
        Ok(())
    }

    /// Takes an option that is one argument, and says whether it is one.
    fn switch(&mut self, option: &str) -> Result<bool> {
        let job = &mut self.line.job;
        let list = |values: &str| Vec::from_iter(values.split(',').filter(|it| !it.is_empty()).map(str::to_owned));
        let (name, value) = option.split_once('=').unwrap_or((option, ""));
        let bare = name.trim_start_matches('-');
        match name {
            "-c" | "--compile" => job.stage = job.stage.min(Stage::Object),
            "-S" | "--assemble" => job.stage = job.stage.min(Stage::Assembly),
            "-fsyntax-only" => job.stage = job.stage.min(Stage::Checked),
            "-E" | "--preprocess" => job.stage = job.stage.min(Stage::Preprocessed),
            "-M" | "-MM" => {
                (job.stage, job.dependencies.lists_system_headers) = (Stage::Dependencies, Some(name == "-M"))
            }
            "-MD" | "-MMD" => job.dependencies.lists_system_headers = Some(name == "-MD"),
            "-MP" => job.dependencies.has_phony_targets = true,
            "-MG" => job.dependencies.allows_missing_headers = true,
            "-C" | "-CC" | "-P" | "-dM" | "-dD" | "-dI" => job.text_arguments.push(option.into()),
            "-w" | "-undef" | "-nostdinc" | "-trigraphs" | "-H" => job.config.clang_arguments.push(option.into()),
            "-pedantic" | "--pedantic" | "-pedantic-errors" => job.warnings.take("pedantic"),
            "-v" | "--verbose" => job.is_verbose = true,
            "-ansi" => ["-std=c90", "-std=c++98"].into_iter().try_for_each(|it| self.switch(it).map(drop))?,
            "-std" | "--std" => {
                job.language_arguments[usize::from(value.contains("++"))].push(format!("-std={value}").into())
            }

            "-mmcu" => job.config.mcu = Some(value.to_owned()),
            "-mcosts" => job.config.costs = Some(value.to_owned()),
            "-mprofile" => job.config.profile = Some(value.into()),
            "-mdisable-rule" => job.config.rules.disable(value)?,
            "-flto" | "-fno-lto" => self.is_lto = name == "-flto",
            "-ffat-lto-objects" | "-fno-fat-lto-objects" => self.is_fat = name == "-ffat-lto-objects",
            "-mlong-double" if value == "32" && !AvrLibc::find().is_some_and(|it| it.has_wide_long_double()) => {}

            "-nostartfiles" => job.config.no_startup = true,
            "-nodefaultlibs" | "-nolibc" => job.lacks_default_libraries = true,
            "-nostdlib" => (job.config.no_startup, job.lacks_default_libraries) = (true, true),
            "-s" => job.linker_arguments.push(option.into()),
            _ if let Some(values) = option.strip_prefix("-Wl,") => {
                job.linker_arguments.extend(expand(&Vec::from_iter(list(values).into_iter().map(OsString::from)))?);
                self.line.has_input = true;
            }
            _ if let Some(values) = option.strip_prefix("-Wa,") => self.for_assembler.extend(list(values)),
            _ if let Some(values) = option.strip_prefix("-Wp,") => {
                self.for_preprocessor.extend(list(values).into_iter().map(Into::into))
            }
            _ if let Some(warning) = option.strip_prefix("-W") => job.warnings.take(warning),

            _ if let Some(level) = option.strip_prefix("-O") => {
                job.config.level = level_named(level).with_context(|| refusal(option))?
            }
            "-g0" | "-ggdb0" => job.config.debug_info = false,
            _ if option.starts_with("-gno-") || is_among("-gz -gstrict-dwarf -grecord-gcc-switches", name) => {}
            _ if option.starts_with("-g") => job.config.debug_info = true,
            _ if is_among("version help target-help dumpversion dumpfullversion dumpmachine", bare)
                || bare.starts_with("print-") =>
            {
                self.line.query.get_or_insert(option.trim_start_matches('-').to_owned());
            }
            _ if is_among(NEEDLESS, name) => {}
            _ if option.starts_with("-f") || option.starts_with("-m") => {
                let arguments = switches::for_clang(option).with_context(|| refusal(option))?;
                job.config.clang_arguments.extend(arguments.into_iter().map(OsString::from));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn set(&mut self, name: &str, value: OsString) -> Result<()> {
        let (job, text) = (&mut self.line.job, value.to_string_lossy().into_owned());
        let short = match name {
            "--include-directory" => "-I",
            "--include" | "--imacros" => &name[1..],
            "--define-macro" => "-D",
            "--undefine-macro" => "-U",
            "--library-directory" => "-L",
            "--entry" => "-e",
            _ => name,
        };
        match short {
            "-o" | "--output" => job.output = Some(value.into()),
            "-x" | "--language" => self.kind = kind_named(&text)?,
            "--costs" => job.config.costs = Some(text),
            "--profile" => job.config.profile = Some(value.into()),
            "-MF" => job.dependencies.file = Some(value.into()),
            "-MT" => job.dependencies.targets.push(text),
            "-MQ" => job.dependencies.add_quoted_target(&text),
            "-Xlinker" => job.linker_arguments.push(value),
            "-Xassembler" => self.for_assembler.push(text),
            "-Xpreprocessor" => self.for_preprocessor.push_back(value),
            "-l" => {
                job.linker_arguments.push(format!("-l{text}").into());
                self.line.has_input = true;
            }
            // Device packs keep the device's library there.
            "-B" => job.linker_arguments.extend(["-L".into(), value]),
            "-Ttext" | "-Tdata" | "-Tbss" => {
                job.linker_arguments.extend([short.into(), text.trim_start_matches('=').into()])
            }
            "-L" | "-T" | "-u" | "-e" | "-z" => job.linker_arguments.extend([short.into(), value]),
            "--param" | "-dumpbase" | "-dumpbase-ext" | "-dumpdir" => {}
            _ => {
                job.assembler.include_folders.extend((short == "-I").then(|| value.clone().into()));
                job.config.clang_arguments.extend([short.into(), value]);
            }
        }
        Ok(())
    }
}

/// GCC reads a long option that it does not know as a short one: `--data-sections` is `-fdata-sections`.
fn short_spelling(option: &str) -> Option<String> {
    [("--machine-", "-m"), ("--warn-", "-W"), ("--optimize=", "-O"), ("--", "-f")]
        .into_iter()
        .find_map(|(long, short)| Some(format!("{short}{}", option.strip_prefix(long)?)))
}

fn refusal(option: &str) -> String {
    format!("the option `{option}` is not supported")
}

fn level_named(level: &str) -> Option<Level> {
    match level {
        "0" => Some(Level::Plain),
        "s" | "z" => Some(Level::Size),
        "g" => Some(Level::Debug),
        "" | "fast" => Some(Level::Speed),
        _ => level.parse::<u8>().ok().map(|_| Level::Speed),
    }
}
