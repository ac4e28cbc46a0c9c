//! Evidence, kept outside a database, of how much it should hold.
//!
//! SQLite takes a write-ahead log that was emptied or cut short for one that a crash interrupted,
//! and opens at an earlier commit with no complaint. So each group of writes also raises a count in
//! the database. Once that is on disk, and before any write is acknowledged, the count is copied to
//! a small file, the watermark. A database whose count is below its watermark's has lost writes.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

use rusqlite::{Connection, OptionalExtension};

const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS _commits (database INTEGER, count INTEGER);
    INSERT INTO _commits SELECT random(), 1 WHERE NOT EXISTS (SELECT 1 FROM _commits);";

/// How far one database has got.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// Drawn at random, so that another database cannot pass for this one.
    pub database: i64,
    pub commits: i64,
}

impl Progress {
    /// What the watermark at `path` says, unless it is missing or garbled.
    pub fn of_watermark(path: &Path) -> io::Result<Option<Self>> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes?,
        };
        let parse = || {
            let (database, commits) = str::from_utf8(&bytes).ok()?.trim().split_once(' ')?;
            Some(Self { database: database.parse().ok()?, commits: commits.trim().parse().ok()? })
        };
        Ok(parse().filter(|progress| progress.line().as_bytes() == bytes))
    }

    /// What the database says, unless it has never had a watermark.
    pub fn stored(database: &Connection) -> rusqlite::Result<Option<Self>> {
        if !database.table_exists(None, "_commits")? {
            return Ok(None);
        }
        database.query_row("SELECT database, count FROM _commits", [], Self::from_row).optional()
    }

    fn from_row(row: &rusqlite::Row) -> rusqlite::Result<Self> {
        Ok(Self { database: row.get(0)?, commits: row.get(1)? })
    }

    /// Always of one length, so that writing it again needs no room on the disk.
    fn line(self) -> String {
        format!("{:20} {:20}\n", self.database, self.commits)
    }
}

pub(super) struct Watermark(File);

impl Watermark {
    /// Comes before the database is made, so that one left half made is known to have held nothing.
    pub fn open(path: &Path) -> io::Result<Self> {
        let is_new = Progress::of_watermark(path)?.is_none();
        let mut watermark =
            Self(File::options().create(true).write(true).truncate(is_new).open(path)?);
        if is_new {
            watermark.record(Progress::default())?;
            watermark.0.sync_all()?;
        }
        Ok(watermark)
    }

    /// Takes the database for whole, as it is now.
    pub fn adopt(&mut self, database: &Connection) -> Result<(), Box<dyn Error>> {
        database.execute_batch(SCHEMA)?;
        // Puts the count in the main file, which then shows by itself that it had a watermark.
        // The write-ahead log is left empty, with no stale frames to make it seem longer than it is.
        database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
        self.record(Progress::stored(database)?.unwrap_or_default())?;
        Ok(self.0.sync_all()?)
    }

    /// Counts one more commit in the database.
    pub fn count(database: &Connection) -> rusqlite::Result<Progress> {
        database.prepare_cached("UPDATE _commits SET count = count + 1")?.execute([])?;
        let mut select = database.prepare_cached("SELECT database, count FROM _commits")?;
        select.query_row([], Progress::from_row)
    }

    /// Not synced: a watermark that a power cut sets back raises no false alarm.
    pub fn record(&mut self, progress: Progress) -> io::Result<()> {
        self.0.rewind()?;
        self.0.write_all(progress.line().as_bytes())
    }
}
