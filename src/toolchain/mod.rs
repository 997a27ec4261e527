//! The outside tools that avrtakt uses where they are installed: clang, and avr-libc with libgcc.

mod clang;
mod libc;

use std::env;
use std::path::PathBuf;

pub use clang::{Clang, Language};
pub use libc::AvrLibc;

fn path_folders() -> Vec<PathBuf> {
    env::var_os("PATH").map_or_else(Vec::new, |path| env::split_paths(&path).collect())
}
