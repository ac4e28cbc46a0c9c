//! `throng_set_aside`: the orders whose latest known version is not in `throng_orders`.

use std::fmt::Write;

use super::Database;
use super::orders::{Known, ids, in_time};
use super::statement::Cell;
use crate::{Error, Record};

const COLUMNS: [&str; 5] = ["id", "version", "error", "order_json", "set_aside_at"];

/// A trigger's message can be of any length; escaped, this much fits MySQL's `TEXT`.
const ERROR_CHARS_MAX: usize = 2_000;

impl Database {
    pub(crate) async fn count_set_aside(&mut self) -> Result<u64, Error> {
        let count = self.run(self.statement("SELECT count(*) FROM throng_set_aside"));
        let rows = in_time(count).await?;
        rows.first().map_or(Ok(0), |row| Ok(row.integer(0)?.unsigned_abs()))
    }

    pub(super) async fn set_aside(&mut self, record: &Record, cause: &str) -> Result<(), Error> {
        let Known { stored, set_aside } = self.known([record].into_iter()).await?;
        let version = Some(&record.version);
        if stored.get(&record.id) >= version || set_aside.get(&record.id) > version {
            return Ok(());
        }
        // The cause stays out of the log: databases quote the value they refuse.
        tracing::warn!(order = record.id, "order set aside; the cause is in throng_set_aside");
        let cause = ascii(cause.chars().take(ERROR_CHARS_MAX));
        let json = ascii(record.json.chars());
        let row = [
            Cell::Text(Some(&record.id)),
            Cell::Integer(record.version),
            Cell::Text(Some(&cause)),
            Cell::Text(Some(&json)),
            Cell::Now,
        ];
        let insert = self.statement("INSERT INTO throng_set_aside").rows(COLUMNS, [row]);
        self.run(insert.or_update(&COLUMNS[1..])).await.map(drop)
    }

    /// Forgets the refusals that these stored records make good.
    pub(super) async fn clear_set_aside<'a>(
        &mut self,
        stored: impl Iterator<Item = &'a Record>,
        known: &Known,
    ) -> Result<(), Error> {
        let cleared = ids(stored.filter(|record| {
            known.set_aside.get(&record.id).is_some_and(|&refused| refused <= record.version)
        }));
        if !cleared.is_empty() {
            let delete = self.statement("DELETE FROM throng_set_aside WHERE id IN ");
            self.run(delete.tuple(cleared)).await?;
        }
        Ok(())
    }
}

/// Escapes as JSON does, so that the text which was refused cannot be refused again.
pub(super) fn ascii(text: impl Iterator<Item = char>) -> String {
    let mut escaped = String::new();
    for character in text {
        if character.is_ascii() && character != '\0' {
            escaped.push(character);
            continue;
        }
        for unit in character.encode_utf16(&mut [0; 2]) {
            let _ = write!(escaped, "\\u{unit:04x}");
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    #[test]
    fn escaped_json_means_the_same() {
        let escaped = super::ascii(r#""Nguyễn 🎟""#.chars());
        assert!(escaped.is_ascii());
        assert_eq!(serde_json::from_str::<String>(&escaped).unwrap(), "Nguyễn 🎟");
    }
}
