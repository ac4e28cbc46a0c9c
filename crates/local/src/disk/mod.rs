//! What the store and the log share when they are kept in SQLite files: syncing their writes, and
//! noticing when a file or its disk has failed.

mod check;
mod fault;
mod journal;
pub(crate) mod transaction;
mod watermark;

use std::path::{Path, PathBuf};

pub use check::Damage;
pub(crate) use check::{Depth, check};
pub use fault::DiskFault;
pub(crate) use journal::{Access, Database, Journal};

#[derive(Debug, thiserror::Error)]
#[error("cannot open the embedded store at {path}: {cause}")]
pub struct OpenError {
    path: String,
    cause: String,
}

impl OpenError {
    pub(crate) fn at(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.display().to_string(), cause: cause.to_string() }
    }
}

/// A file beside the one at `path`, named as SQLite names its own.
fn sibling(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
