//! What the command shows. Results go to standard output; progress and warnings to standard error.

mod consent;
mod table;
mod text;

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

pub use consent::{Consent, answer_to};
pub use table::{Align, Table};
pub use text::{Safe, bar, counted, grouped, json_line};

/// Chooses between words for a person and JSON for a script.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Output {
    /// Print the result as one line of JSON
    #[arg(long, global = true, help_heading = "Output")]
    pub json: bool,
}

impl Output {
    /// Prints a result. Whatever users wrote must already be [`Safe`] in `text`.
    pub fn print(self, value: &impl Serialize, text: impl Display) -> anyhow::Result<()> {
        let shown = if self.json { json_line(value)? } else { text.to_string() };
        Ok(writeln!(io::stdout(), "{}", shown.trim_end())?)
    }
}

/// A bar for work of a known size, else a spinner. Neither draws unless stderr is a terminal.
pub fn progress(doing: &'static str, size: Option<u64>) -> ProgressBar {
    let (progress, template) = match size {
        Some(size) => (ProgressBar::new(size), "{prefix} {bar:30} {percent:>3}% {eta:>3} {msg}"),
        None => (ProgressBar::new_spinner(), "{prefix} {spinner} {elapsed} {msg}"),
    };
    let progress = progress
        .with_style(ProgressStyle::with_template(template).expect("the templates are valid"))
        .with_prefix(doing)
        .with_finish(ProgressFinish::AndClear);
    if !progress.is_hidden() {
        progress.enable_steady_tick(Duration::from_millis(200));
    }
    progress
}

/// Writes a line above a progress bar.
pub fn warn(progress: &ProgressBar, line: impl Display) {
    // In one piece, since standard error has no buffer and there may be millions.
    let line = format!("{}\n", Safe(line));
    // Work goes on when nobody reads the warnings any more.
    progress.suspend(|| _ = io::stderr().write_all(line.as_bytes()));
}
