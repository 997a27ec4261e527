//! What avr-gcc's driver does: takes files through the stages up to the one that is asked for.

mod assembly;
mod dependencies;
mod link;
mod warnings;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use avrtakt_codegen::carried::{self, Wishes};
use avrtakt_codegen::{self as codegen, BuildOptions, Input, Source, Target};
use rayon::prelude::*;

use super::toolchain::{AvrLibc, Clang, Language, Unit};
use super::{BuildConfig, models};
use crate::files::{self, Output, Product};
use crate::host::Host;
pub use assembly::Assembler;
pub use dependencies::Dependencies;
pub use warnings::Warnings;

/// Without `-mmcu`, avr-gcc compiles for its oldest common architecture.
const DEFAULT_ARCHITECTURE: &str = "avr2";

/// The last stage to run. Of several that are asked for, the earliest wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// `-M`
    Dependencies,
    /// `-E`
    Preprocessed,
    /// `-fsyntax-only`
    Checked,
    /// `-S`
    Assembly,
    /// `-c`
    Object,
    #[default]
    Linked,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SourceKind {
    ForClang(Language),
    Assembly,
    Ir,
}

/// One command line.
#[derive(Default)]
pub struct Job {
    pub stage: Stage,
    /// `-` is standard input.
    pub sources: Vec<(PathBuf, SourceKind)>,
    /// The linker's command line, in which each source stands for its object.
    pub linker_arguments: Vec<OsString>,
    pub output: Option<PathBuf>,
    /// The device, costs, profile and level, and clang's arguments.
    pub config: BuildConfig,
    /// The arguments for only C, and those for only C++.
    pub language_arguments: [Vec<OsString>; 2],
    /// Those that shape the text that `-E` writes.
    pub text_arguments: Vec<OsString>,
    pub is_verbose: bool,
    pub dependencies: Dependencies,
    pub warnings: Warnings,
    pub assembler: Assembler,
    /// `-flto` without `-ffat-lto-objects`: an object need hold no code.
    pub defers_code: bool,
    /// `-nodefaultlibs`
    pub lacks_default_libraries: bool,
}

fn standard_or(path: &Path, product: Product) -> Result<Output> {
    if path.as_os_str() == "-" { Output::standard(product) } else { Output::claim(path, product) }
}

/// The name of an output that is not given: the source's, in the current folder.
fn named_after(source: &Path, extension: &str) -> PathBuf {
    Path::new(source.file_name().unwrap_or_default()).with_extension(extension)
}

impl Job {
    /// What stands for the source `-` on the linker's line, where that would be an option.
    pub const STANDARD_INPUT: &str = "<stdin>";

    pub fn run(&self, host: &dyn Host) -> Result<()> {
        let is_one_for_each = matches!(self.stage, Stage::Object | Stage::Assembly | Stage::Preprocessed);
        ensure!(
            !is_one_for_each || self.output.is_none() || self.sources.len() < 2,
            "-o with -c, -S or -E takes one source"
        );
        if self.sources.is_empty() && self.stage != Stage::Linked {
            host.warn("no input is a source, and nothing is linked; name the language with -x");
        }
        let compile_all = || {
            let (target, libc) = (self.target()?, AvrLibc::find());
            let compile = |(path, kind): &(PathBuf, SourceKind)| {
                Compilation { job: self, target: &target, path, host }.run(*kind, libc.as_ref())
            };
            // What goes to standard output keeps its order.
            let results: Vec<_> = match self.sources.len() < 2 || self.stage <= Stage::Preprocessed {
                true => self.sources.iter().map(compile).collect(),
                false => self.sources.par_iter().map(compile).collect(),
            };
            results.into_iter().collect::<Result<Vec<_>>>()
        };
        let name = self.output.clone().unwrap_or("a.out".into());
        match self.stage {
            Stage::Linked => link::run(self, &Output::claim(&name, Product::Code)?, compile_all, host),
            Stage::Dependencies => {
                let path = self.dependencies.file.as_ref().or(self.output.as_ref());
                let output = standard_or(path.map_or("-".as_ref(), |path| path), Product::Text)?;
                output.write(&compile_all()?.concat())
            }
            _ => compile_all().map(drop),
        }
    }

    pub fn target(&self) -> Result<Target> {
        let BuildConfig { mcu, costs, folder, .. } = &self.config;
        let device = models::device(mcu.as_deref().unwrap_or(DEFAULT_ARCHITECTURE), folder)?;
        let costs = models::core(costs.as_ref().unwrap_or(&device.core), folder)?;
        Ok(Target::new(device, costs))
    }

    /// Paths are absolute, since the link may run in another folder.
    fn wishes(&self) -> Result<Wishes> {
        let absolute = |path: &Path| anyhow::Ok(dunce::canonicalize(path)?.display().to_string());
        let costs = self.config.costs.clone().map(|name| absolute(name.as_ref()).unwrap_or(name));
        // The link reads it, and says so if it is missing.
        let profile = self.config.profile.as_deref().map(std::path::absolute).transpose()?;
        Ok(Wishes { level: self.config.level, costs, profile: profile.map(|path| path.display().to_string()) })
    }
}

/// The work on one source.
struct Compilation<'a> {
    job: &'a Job,
    target: &'a Target,
    path: &'a Path,
    host: &'a dyn Host,
}

impl Compilation<'_> {
    /// Writes the source's outputs. Gives its object if that is to be linked, and its rule under `-M`.
    fn run(&self, kind: SourceKind, libc: Option<&AvrLibc>) -> Result<Vec<u8>> {
        let Self { job, path, .. } = *self;
        let output = |usual: PathBuf, product| standard_or(job.output.as_ref().unwrap_or(&usual), product).map(Some);
        let output = match job.stage {
            // As with avr-gcc, a file that is past the stage already is left alone.
            Stage::Dependencies | Stage::Preprocessed if !matches!(kind, SourceKind::ForClang(_)) => {
                return Ok(Vec::new());
            }
            Stage::Checked | Stage::Assembly if kind == SourceKind::Assembly => return Ok(Vec::new()),
            Stage::Preprocessed => output("-".into(), Product::Text)?,
            Stage::Assembly => output(named_after(path, "s"), Product::Assembly)?,
            Stage::Object => output(named_after(path, "o"), Product::Code)?,
            Stage::Dependencies | Stage::Checked | Stage::Linked => None,
        };
        let name = if path.as_os_str() == "-" { Job::STANDARD_INPUT.to_owned() } else { path.display().to_string() };
        let read = || if path.as_os_str() == "-" { files::read_standard_input() } else { files::read(path) };
        let bytes = match kind {
            SourceKind::Assembly => {
                self.assembled(&Source::of_assembly(&name, files::narrow_text(&name, &read()?)?))?
            }
            SourceKind::Ir => self.compiled(&Source::new(&name, files::text(read()?, path)?))?,
            SourceKind::ForClang(language) => self.through_clang(&name, language, libc)?,
        };
        match output {
            Some(output) => output.write(&bytes).map(|()| Vec::new()),
            None => Ok(bytes),
        }
    }

    fn through_clang(&self, name: &str, language: Language, libc: Option<&AvrLibc>) -> Result<Vec<u8>> {
        let Self { job, target, path, .. } = *self;
        if path.as_os_str() != "-" {
            path.metadata().map_err(|error| anyhow::anyhow!("cannot read {name}: {error}"))?;
        }
        let is_cpp = language == Language::Cpp;
        let mut arguments = job.config.clang_arguments.clone();
        if matches!(language, Language::C | Language::Cpp) {
            arguments.extend(job.language_arguments[usize::from(is_cpp)].iter().cloned());
            arguments.extend(job.config.debug_info.then(|| "-g".into()));
        }
        arguments.extend(job.warnings.for_clang().chain(identification(path)).chain(["-Qunused-arguments".into()]));
        let judge = job.warnings.judge(self.host, is_cpp);
        let clang = Clang::new(target, &job.config, libc, arguments, &judge);

        let rule = job.dependencies.start(&clang, job.stage)?;
        let mut unit = Unit::new(path, name, language);
        unit.for_preprocessor
            .extend(rule.iter().flat_map(|rule| rule.arguments()).chain(job.is_verbose.then(|| "-v".into())));
        let made = if job.stage <= Stage::Preprocessed {
            unit.for_preprocessor.extend(job.text_arguments.iter().cloned());
            Err(clang.preprocess(&unit)?)
        } else {
            Ok(clang.translate_unit(&unit)?)
        };
        judge.verdict(name)?;
        let bytes = match made {
            Err(text) => text,
            Ok(Input::Ir(module)) => self.compiled(&module)?,
            Ok(Input::Assembly(source)) => self.assembled(&source)?,
            Ok(_) => bail!("{name}: clang made neither IR nor assembly of it"),
        };
        let Some(rule) = rule else { return Ok(bytes) };
        let object =
            job.output.clone().filter(|_| job.stage >= Stage::Assembly).unwrap_or_else(|| named_after(path, "o"));
        let rule = rule.finish(&object)?;
        if job.stage == Stage::Dependencies {
            return Ok(rule);
        }
        let beside_output =
            job.output.as_ref().filter(|_| job.sources.len() == 1).map(|output| output.with_extension("d"));
        let file = job.dependencies.file.clone().or(beside_output).unwrap_or_else(|| named_after(path, "d"));
        standard_or(&file, Product::Text)?.write(&rule).map(|()| bytes)
    }

    fn options(&self) -> Result<BuildOptions> {
        let mut options = BuildOptions::default();
        (options.level, options.rules) = (self.job.config.level, self.job.config.rules);
        options.source_folder = super::source_folder(&self.job.config)?;
        Ok(options)
    }

    fn compiled(&self, module: &Source) -> Result<Vec<u8>> {
        let (Self { job, target, .. }, options) = (self, self.options()?);
        let assembly = || carried::assembly(module, target, &options);
        match job.stage {
            Stage::Checked => Ok(Vec::new()),
            Stage::Assembly => Ok(assembly()?.into()),
            _ => {
                let with_code = job.stage == Stage::Object && !job.defers_code;
                let object = carried::object(module, target, &options, job.wishes()?, with_code)?;
                job.assembler.list(|| Ok(assembly()?)).map(|()| object)
            }
        }
    }

    fn assembled(&self, source: &Source) -> Result<Vec<u8>> {
        if self.job.stage < Stage::Object {
            return Ok(source.text().into());
        }
        let (source, mut options) = (self.job.assembler.complete(source)?, self.options()?);
        if self.job.assembler.wants_lines {
            options.source_folder = Some(std::env::current_dir()?.display().to_string());
        }
        let object = codegen::build_object(&[Input::Assembly(source.clone())], self.target, &options)?;
        self.job.assembler.list(|| Ok(source.text().to_owned())).map(|()| object)
    }
}

/// CMake chooses the options that it passes by the macros in these files. We take avr-gcc 14's, and not clang's.
fn identification(source: &Path) -> Vec<OsString> {
    let asks = ["CMakeCCompilerId.c", "CMakeCXXCompilerId.cpp"].iter().any(|name| source.ends_with(name));
    if asks { vec!["-U__clang__".into(), "-fgnuc-version=14.2.0".into()] } else { Vec::new() }
}
