//! Writes output files.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

/// Writes a whole file, or else leaves what was at `path` alone.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // `make_in` gives the file the usual permissions, where `tempfile_in` would make it private.
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
