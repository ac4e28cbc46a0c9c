//! The transaction that the writes of one group share.

use rusqlite::{Connection, Result};

/// Begins it, unless it is open.
pub(crate) fn join(connection: &Connection) -> Result<()> {
    if connection.is_autocommit() { execute(connection, "BEGIN IMMEDIATE") } else { Ok(()) }
}

pub(crate) fn commit(connection: &Connection) -> Result<()> {
    if connection.is_autocommit() {
        return Ok(());
    }
    execute(connection, "COMMIT").inspect_err(|_| roll_back(connection))
}

/// After some errors SQLite has done so already.
pub(super) fn roll_back(connection: &Connection) {
    execute(connection, "ROLLBACK").ok();
}

fn execute(connection: &Connection, statement: &str) -> Result<()> {
    connection.prepare_cached(statement)?.execute([]).map(drop)
}
