//! A bar on standard error for long work. It shows only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(work: &str) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("the template is valid");
        Self(ProgressBar::new(0).with_style(style).with_message(work.to_owned()).with_finish(ProgressFinish::AndClear))
    }

    /// Counts one more step of `total`.
    pub fn step(&self, total: usize) {
        self.0.set_length(total as u64);
        self.0.inc(1);
    }
}
