//! Writing an export.

use std::fs::{self, File};
use std::path::Path;

/// Has `write` fill the file. An export that breaks off leaves no file that could pass for whole.
pub async fn save<T>(
    path: &Path,
    write: impl AsyncFnOnce(File) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    // A pipe or a device cannot be renamed over.
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) && !path.is_file() {
        return write(File::create(path)?).await;
    }
    let destination = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let partial = destination.with_added_extension("partial");
    let written = write(File::create(&partial)?).await;
    let written = written.inspect_err(|_| _ = fs::remove_file(&partial))?;
    fs::rename(&partial, destination)?;
    Ok(written)
}

/// Lets a closed pipe be known for what it is.
pub fn as_io_error(error: csv::Error) -> anyhow::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error.into(),
        other => anyhow::anyhow!("cannot write a row: {other:?}"),
    }
}
