//! The installed libraries, and which of them supplies a header.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::properties::Properties;

pub(super) struct Library {
    folder: PathBuf,
    /// The folder of its headers.
    pub headers: PathBuf,
    properties: Properties,
}

pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|file| file.path()).sorted().collect()
}

pub(super) fn files_under(folder: &Path) -> Vec<PathBuf> {
    WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().flatten().map(DirEntry::into_path).collect()
}

impl Library {
    /// The libraries in a folder, or the one that it is.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let entries = files_in(folder);
        let is_one =
            entries.iter().any(|it| it.ends_with("library.properties") || it.extension().is_some_and(|it| it == "h"));
        let folders = if is_one { vec![folder.to_owned()] } else { entries };
        folders.into_iter().filter(|folder| folder.is_dir()).map(Self::at).collect()
    }

    fn at(folder: PathBuf) -> Self {
        // In the older layout, which has no properties, `src` is a folder like any other.
        let has_headers = files_in(&folder).iter().any(|file| file.extension().is_some_and(|it| it == "h"));
        let is_old = has_headers && !folder.join("library.properties").exists();
        let headers = Some(folder.join("src")).filter(|it| it.is_dir() && !is_old).unwrap_or(folder.clone());
        Self { properties: Properties::read(&folder.join("library.properties")), folder, headers }
    }

    /// In the older layout, its own sources find headers there too.
    pub fn utility(&self) -> Option<PathBuf> {
        Some(self.folder.join("utility")).filter(|folder| self.headers == self.folder && folder.is_dir())
    }

    pub fn files(&self) -> Vec<PathBuf> {
        match self.headers == self.folder {
            true => [files_in(&self.folder), files_in(&self.folder.join("utility"))].concat(),
            false => files_under(&self.headers),
        }
    }

    /// Whether only the files that a sketch needs are linked, and not all.
    pub fn is_archived(&self) -> bool {
        self.properties.get("dot_a_linkage") == Some("true")
    }

    /// How well it suits, if it has the header at all: by architecture, and then by name.
    fn fitness(&self, header: &str, architecture: &str) -> Option<(bool, Option<usize>)> {
        let architectures = self.properties.get("architectures").unwrap_or("*").split(',').map(str::trim).collect_vec();
        let plain = |name: &str| name.to_lowercase().replace(' ', "_");
        let (stem, name) = (
            plain(&Path::new(header).file_stem()?.to_string_lossy()),
            plain(&self.folder.file_name()?.to_string_lossy()),
        );
        let is_called_so = name == stem || self.properties.get("name").is_some_and(|it| plain(it) == stem);
        let likeness = [
            name.contains(&stem),
            name.ends_with(&stem),
            name.starts_with(&stem),
            name == stem + "-master",
            is_called_so,
        ];
        let suits = architectures.iter().any(|&it| it == architecture || it == "*");
        let fitness = (suits, likeness.iter().rposition(|&it| it));
        self.headers.join(header).is_file().then_some(fitness)
    }
}

/// The index of the library to take a header from. Among equals it is the first.
pub(super) fn choose(libraries: &[Library], header: &str, architecture: &str) -> Option<usize> {
    let fitting =
        libraries.iter().enumerate().filter_map(|(index, it)| Some((index, it.fitness(header, architecture)?)));
    fitting.rev().max_by_key(|&(_, fitness)| fitness).map(|(index, _)| index)
}
