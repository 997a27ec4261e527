mod arithmetic;
mod linking;
mod lowering;
mod refusals;

use std::path::{Path, PathBuf};

use crate::Source;
use crate::ir::Module;
use crate::ir::interpret::{Interpreter, Stop};

/// The files of IR in a directory, in the order of their names.
fn files_in(directory: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<PathBuf> = paths.filter(|path| path.extension().is_some_and(|ext| ext == "ll")).collect();
    paths.sort();
    assert!(!paths.is_empty(), "no IR in {}", directory.display());
    paths
}

fn read(path: &Path) -> Source {
    Source::new(path.display().to_string(), std::fs::read_to_string(path).unwrap())
}

/// Parses, and holds the result to the rules of our IR.
fn parse(sources: &[Source]) -> Result<Module, crate::Error> {
    let module = super::parse(sources)?;
    for symbol in module.symbols.keys() {
        if let Some(Err(fault)) = module.function(symbol).map(|function| function.verify()) {
            panic!("{}: {}: {fault}", sources[0].name(), module.symbols[symbol].name);
        }
    }
    Ok(module)
}

fn parse_texts(texts: &[&str]) -> Result<Module, crate::Error> {
    parse(&(1..).zip(texts).map(|(number, text)| Source::new(format!("{number}.ll"), text)).collect::<Vec<_>>())
}

fn module(text: &str) -> Module {
    parse_texts(&[text]).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Self-checking programs, each about one part of the language.
fn language_tests() -> Vec<PathBuf> {
    files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/language"))
}

fn run(module: &Module) -> Result<u16, Stop> {
    Interpreter::new(module, 5_000_000)?.run_main()
}

#[test]
fn the_sample_programs_pass_their_own_checks() {
    for path in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../programs")) {
        let module = parse(&[read(&path)]).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(run(&module), Ok(0), "{}", path.display());
    }
}

#[test]
fn the_language_tests_pass_their_own_checks() {
    for path in language_tests() {
        let text = read(&path).text().to_owned();
        assert_eq!(run(&module(&text)), Ok(0), "{}", path.display());
        let as_windows_saves_it = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(run(&module(&as_windows_saves_it)), Ok(0), "{}", path.display());
    }
}

#[test]
fn the_recorded_processor_is_found() {
    let source = Source::new("a.ll", "; \"target-cpu\"=\"no\"\nattributes #0 = { \"target-cpu\"=\"attiny85\" }");
    assert_eq!(super::target_cpu(&source), Some("attiny85"));
    assert_eq!(super::target_cpu(&Source::new("a.ll", "")), None);
}
