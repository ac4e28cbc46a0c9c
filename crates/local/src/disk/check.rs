//! Looks for loss and damage in a file, and changes nothing in it.

use std::path::Path;

use rusqlite::{Connection, ErrorCode, InterruptHandle, OpenFlags};

use super::sibling;
use super::watermark::Progress;

const CACHE_KIB: i32 = 64 * 1024;

/// Why a file cannot be trusted. The text reads on from the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// What it holds is sound, but it may lack the newest writes that were acknowledged.
    #[error("{0}")]
    Incomplete(String),
    /// Nothing that it holds can be relied on.
    #[error("is damaged: {0}")]
    Corrupt(String),
    /// It could not be checked, and may be whole.
    #[error("cannot be read: {0}")]
    Unreadable(String),
}

impl From<rusqlite::Error> for Damage {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::*;
        match error.sqlite_error_code() {
            Some(NotADatabase) => Self::Corrupt("it does not start as an SQLite file does".into()),
            Some(DatabaseCorrupt) => Self::Corrupt("it was cut short or overwritten".into()),
            Some(
                CannotOpen | DatabaseBusy | DiskFull | OutOfMemory | PermissionDenied | ReadOnly
                | SystemIoFailure,
            ) => Self::Unreadable(error.to_string()),
            _ => Self::Corrupt(error.to_string()),
        }
    }
}

impl From<std::io::Error> for Damage {
    fn from(error: std::io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    Whole,
    /// The pages are read only if some are sure to be missing.
    Brief,
}

/// Looks for damage that SQLite does not know of.
pub(crate) type Contents = fn(&Connection) -> Result<(), Damage>;

/// Checks the file's structure, then its `contents`, then that it has all that `watermark` counts.
pub(crate) fn check(
    path: &Path,
    watermark: &Path,
    depth: Depth,
    contents: Contents,
) -> Result<(), Damage> {
    let recorded = Progress::of_watermark(watermark)?;
    let exists = path.try_exists()?;
    let Some(database) = open_unless_empty(path, exists)? else {
        let was_used = exists || sibling(path, "-wal").try_exists()?;
        return match recorded.map_or(was_used, |progress| progress.commits > 0) {
            true if exists => Err(Damage::Corrupt("it is empty".into())),
            true => Err(Damage::Corrupt("it is missing".into())),
            false => Ok(()),
        };
    };
    let reads_all = depth == Depth::Whole || lacks_pages(path, &database)?;
    if reads_all {
        check_structure(&database)?;
    }
    let stored = Progress::stored(&database)?;
    // A first start that was cut short may have left its tables half made.
    if reads_all && (stored.is_some() || recorded.is_none()) {
        contents(&database)?;
    }
    Err(Damage::Incomplete(match (stored, recorded) {
        (None, None) | (_, Some(Progress { commits: 0, .. })) => return Ok(()),
        (Some(_), None) => {
            format!("cannot be shown to be whole: {} is missing or garbled", watermark.display())
        }
        (Some(stored), Some(seen)) if stored.database == seen.database => {
            if stored.commits >= seen.commits {
                return Ok(());
            }
            format!(
                "has lost writes that were acknowledged: it holds {} of {} commits, so it is an \
                 older copy, or {} was lost or damaged",
                stored.commits,
                seen.commits,
                sibling(path, "-wal").display()
            )
        }
        (_, Some(_)) => "is not the file that was last used here".to_owned(),
    }))
}

/// Checks the structure and `contents` of a file that is open. It stops soon after it is dropped.
pub(super) async fn check_in_use(path: &Path, contents: Contents) -> Result<(), Damage> {
    struct Interrupter(InterruptHandle);

    impl Drop for Interrupter {
        fn drop(&mut self) {
            self.0.interrupt();
        }
    }

    let database = open_to_read(path)?;
    let _if_dropped = Interrupter(database.get_interrupt_handle());
    let check = move || check_structure(&database).and_then(|()| contents(&database));
    tokio::task::spawn_blocking(check).await.map_err(std::io::Error::from)?
}

fn check_structure(database: &Connection) -> Result<(), Damage> {
    // Each row is looked up in its index, at random.
    database.pragma_update(None, "cache_size", -CACHE_KIB)?;
    let verdict: String = database.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(Damage::Corrupt(verdict.lines().last().unwrap_or_default().to_owned()));
    }
    Ok(())
}

fn lacks_pages(path: &Path, database: &Connection) -> Result<bool, Damage> {
    let size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    let size: u64 = database.query_row(size, [], |row| row.get(0))?;
    let logged = sibling(path, "-wal").metadata().map_or(0, |file| file.len());
    Ok(path.metadata()?.len() + logged < size)
}

fn open_to_read(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Connection::open_with_flags(path, flags)
}

fn open_unless_empty(path: &Path, exists: bool) -> Result<Option<Connection>, Damage> {
    // SQLite would delete the write-ahead log of a file with no length.
    if !exists || path.metadata()?.len() == 0 {
        return Ok(None);
    }
    let database = open_to_read(path)?;
    let any_table = "SELECT EXISTS (SELECT 1 FROM sqlite_schema)";
    Ok(database.query_row(any_table, [], |row| row.get::<_, bool>(0))?.then_some(database))
}
