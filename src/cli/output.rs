//! Writes output files.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

/// A file beside `path` that takes its place when it is persisted, and otherwise vanishes.
pub fn draft_of(path: &Path) -> std::io::Result<tempfile::NamedTempFile> {
    // `make_in` gives the file the usual permissions, where `tempfile_in` would make it private.
    tempfile::Builder::new().make_in(path.parent().unwrap_or(Path::new("")), |path| std::fs::File::create_new(path))
}

/// Writes a whole file, or else leaves what was at `path` alone.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut file = draft_of(path)?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
