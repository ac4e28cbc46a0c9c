//! The records, in SQLite.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, Result, params};

use super::checksums;
use super::rows::{self, Record};
use super::shards::Position;
use crate::disk::{Database, transaction};

const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS stream (format INTEGER, name TEXT, trimmed INTEGER);
    CREATE TABLE IF NOT EXISTS records (
        shard INTEGER, number INTEGER, arrived_ms INTEGER, partition_key TEXT, data BLOB,
        PRIMARY KEY (shard, number)
    ) WITHOUT ROWID;";

const FORMAT: i64 = 1;

pub(super) struct Records {
    connection: Connection,
    last_number: i64,
    is_in_file: bool,
}

impl Database for Records {
    fn connection(&self) -> &Connection {
        &self.connection
    }
}

impl Records {
    pub fn memory() -> Self {
        let connection =
            Connection::open_in_memory().and_then(|it| it.execute_batch(SCHEMA).map(|()| it));
        let connection = connection.expect("an in-memory database always opens");
        Self { connection, last_number: 0, is_in_file: false }
    }

    /// Also gives the stream's name, which is `new_name` if the file is new.
    pub fn open(
        path: &Path,
        new_name: &str,
        now: Duration,
    ) -> Result<(Self, String), Box<dyn std::error::Error>> {
        let connection = Connection::open(path)?;
        connection.execute_batch("PRAGMA journal_mode = WAL")?;
        connection.execute_batch(SCHEMA)?;
        connection.execute_batch(checksums::SCHEMA)?;
        connection.execute(
            "INSERT INTO stream SELECT ?, ?, 0 WHERE NOT EXISTS (SELECT 1 FROM stream)",
            params![FORMAT, new_name],
        )?;
        let (format, name, used): (i64, String, i64) = connection.query_row(
            "SELECT format, name, max(trimmed, (SELECT ifnull(max(number), 0) FROM records)) FROM stream",
            [],
            |row| row.try_into(),
        )?;
        if format != FORMAT {
            return Err(format!("it has format {format}, and this release reads {FORMAT}").into());
        }
        // A power cut can lose records that were already consumed. Were their numbers given out
        // again, the new records would be skipped as repeats, so numbering keeps up with the clock.
        let last_number = used.max(now.as_nanos().try_into()?);
        Ok((Self { connection, last_number, is_in_file: true }, name))
    }

    pub fn next_position(&mut self, shard: usize) -> Position {
        self.last_number += 1;
        Position { shard, number: self.last_number }
    }

    /// The number of the newest record that there has been.
    pub fn last_number(&self) -> i64 {
        self.last_number
    }

    /// Stores all of them or none. A file's journal ends the transaction.
    pub fn append(&mut self, records: &[Record]) -> Result<()> {
        if self.is_in_file {
            transaction::join(&self.connection)?;
            rows::insert(&self.connection, records)?;
            return checksums::add(&self.connection, records);
        }
        let transaction = self.connection.transaction()?;
        rows::insert(&transaction, records)?;
        transaction.commit()
    }

    /// Up to `limit` of those that follow `after` in its shard.
    pub fn read(&self, after: Position, limit: usize) -> Result<Vec<Record>> {
        rows::read(&self.connection, after, limit)
    }

    /// The number of the last record in `shard` that arrived before `time`, or 0.
    pub fn last_before(&self, shard: usize, time: Duration) -> Result<i64> {
        self.connection.query_row(
            "SELECT ifnull(max(number), 0) FROM records WHERE shard = ? AND arrived_ms < ?",
            params![shard, time.as_millis() as i64],
            |row| row.get(0),
        )
    }

    pub fn trim(&mut self, last: Position) -> Result<()> {
        let transaction = self.connection.transaction()?;
        transaction.execute("UPDATE stream SET trimmed = max(trimmed, ?)", [last.number])?;
        let delete = "DELETE FROM records WHERE shard = ? AND number <= ?";
        transaction.execute(delete, params![last.shard, last.number])?;
        if self.is_in_file && last.shard == 0 {
            checksums::trim(&transaction, last.number)?;
        }
        transaction.commit()
    }

    pub fn expire(&mut self, oldest: Duration) -> Result<()> {
        let delete = "DELETE FROM records WHERE arrived_ms < ?";
        let transaction = self.connection.transaction()?;
        transaction.execute(delete, [oldest.as_millis() as i64])?;
        if self.is_in_file {
            checksums::expire(&transaction)?;
        }
        transaction.commit()
    }
}
