//! What can go wrong, grouped by the next move.

use std::time::Duration;

use sqlx::mysql::MySqlDatabaseError;

/// A failure to reach or use the shop's database. No message contains a password.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Fix the URL or the secret.
    #[error("{0}")]
    Settings(String),
    /// The database will not take this data. Other rows may be fine.
    #[error("{0}")]
    Refused(String),
    /// Create or upgrade the tables.
    #[error("{0}")]
    SchemaNeeded(String),
    /// Upgrade Throng, or repair `throng_schema`.
    #[error("throng_schema must hold the one version {expected}, but holds {found:?}")]
    Schema { expected: i64, found: Vec<i64> },
    /// Try again on a new connection. A transaction that was under way may have committed.
    #[error("{0}")]
    Unavailable(String),
}

impl Error {
    pub(crate) fn timed_out(after: Duration) -> Self {
        Self::Unavailable(format!("the database did not answer within {} s", after.as_secs()))
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let Some(answer) = error.as_database_error() else {
            return Self::Unavailable(error.to_string());
        };
        let mysql_number = answer.try_downcast_ref().map(MySqlDatabaseError::number);
        classify(&answer.code().unwrap_or_default(), mysql_number, answer.message().to_owned())
    }
}

/// SQLSTATE classes that speak of the server, the session or the account, never of a row.
/// They are listed, and refusals are not, because a shop's trigger may raise any code.
const SERVER_TROUBLE: [&str; 20] = [
    "08", "0A", "25", "26", "28", "2D", "3B", "3D", "3F", "40", "42", "53", "55", "57", "58", "70",
    "72", "F0", "HY", "XX",
];

/// Refusals that MySQL files under its catch-all class: a column with no default, a value its
/// character set lacks, a trigger's `SIGNAL`, and a failed `CHECK`.
const MYSQL_REFUSALS: [u16; 4] = [1364, 1366, 1644, 3819];

fn classify(sqlstate: &str, mysql_number: Option<u16>, message: String) -> Error {
    let is_trouble = sqlstate.get(..2).is_none_or(|class| SERVER_TROUBLE.contains(&class));
    if matches!(sqlstate, "42P01" | "42S02") {
        Error::SchemaNeeded(message)
    } else if is_trouble && !mysql_number.is_some_and(|number| MYSQL_REFUSALS.contains(&number)) {
        Error::Unavailable(message)
    } else {
        Error::Refused(message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_fault_of_the_row_is_a_refusal() {
        let refuses =
            |state, number| matches!(classify(state, number, String::new()), Error::Refused(_));
        for (state, number) in [("23514", None), ("P0001", None), ("HY000", Some(3819))] {
            assert!(refuses(state, number), "{state}");
        }
        let deadlock = ("40P01", None);
        let disk_full = ("53100", None);
        let read_only = ("HY000", Some(1290));
        let lock_timeout = ("HY000", Some(1205));
        let no_grant = ("42501", None);
        for (state, number) in [deadlock, disk_full, read_only, lock_timeout, no_grant, ("", None)]
        {
            assert!(!refuses(state, number), "{state}");
        }
    }
}
