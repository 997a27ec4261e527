//! Finds an installed avr-libc, and the libgcc that goes with it.

use std::env;
use std::path::PathBuf;

use avrtakt_hw_models::Device;

use super::prefixes;

pub struct AvrLibc {
    /// The folder that the GNU toolchain is installed under, such as `/usr`.
    prefix: PathBuf,
    /// The folder with avr-libc's `include` and `lib`.
    root: PathBuf,
}

impl AvrLibc {
    /// Looks under `AVRTAKT_AVR_PREFIX`, or else beside each folder on the path.
    pub fn find() -> Option<Self> {
        let prefixes = env::var_os("AVRTAKT_AVR_PREFIX").map_or_else(prefixes, |chosen| vec![chosen.into()]);
        prefixes.into_iter().find_map(|prefix: PathBuf| {
            let mut roots = ["avr", "lib/avr"].into_iter().map(|folder| prefix.join(folder));
            let root = roots.find(|root| root.join("include/avr/io.h").is_file())?;
            Some(Self { prefix, root })
        })
    }

    pub fn include_folder(&self) -> PathBuf {
        self.root.join("include")
    }

    /// Whether `<avr/io.h>` has a header for this `-mmcu`.
    pub fn knows(&self, cpu: &str) -> bool {
        let choices = std::fs::read(self.include_folder().join("avr/io.h")).unwrap_or_default();
        String::from_utf8_lossy(&choices).to_lowercase().contains(&format!("__avr_{}__", cpu.to_lowercase()))
    }

    /// The folders with the libraries built for a device's architecture.
    pub fn library_folders(&self, device: &Device) -> Vec<PathBuf> {
        let architecture = match device.arch {
            2 => String::new(),
            100 => "avrtiny".to_owned(),
            xmega @ 101.. => format!("avrxmega{}", xmega - 100),
            classic => format!("avr{classic}"),
        };
        let major = |path: &PathBuf| path.file_name()?.to_str()?.split('.').next()?.parse::<u32>().ok();
        let versions = self.prefix.join("lib/gcc/avr").read_dir().into_iter().flatten().flatten();
        let gcc = versions.map(|entry| entry.path()).max_by_key(|path| (major(path), path.clone()));
        gcc.into_iter().chain([self.root.join("lib")]).map(|folder| folder.join(&architecture)).collect()
    }
}
