//! Erasing a buyer from rows that no newer version of their order will replace: those of a deleted
//! stock, and those whose newer version the database refuses.

use serde_json::{Value, json};
use throng_core::Time;

use super::Database;
use super::set_aside::ascii;
use super::statement::{Cell, Statement};
use crate::{Error, Record};

/// A database's refusal may quote the row.
const CAUSE: &str = "the cause was erased with the buyer";

impl Database {
    /// `digest` starts the ids of the buyer's orders, and the record's version is the erasure's time.
    pub(super) async fn erase(&mut self, record: &Record, digest: &str) -> Result<(), Error> {
        let blank = "UPDATE throng_orders SET buyer = '', reference = NULL, delivered_at = ";
        let blank = of_buyer(self.statement(blank).tuple([Cell::Now]), digest);
        let until = Cell::Time(Some(Time::from_millis(record.version)));
        self.run(blank.sql(" AND buyer <> '' AND created_at <= ").tuple([until])).await?;

        let kept = of_buyer(self.statement("SELECT id, order_json FROM throng_set_aside"), digest);
        let kept = kept.sql(" AND version <= ").tuple([Cell::Integer(record.version)]);
        for row in self.run(kept).await? {
            let mut order: Value = serde_json::from_str(&row.text(1)?).unwrap_or_default();
            if order["buyer"].is_null() {
                continue;
            }
            (order["buyer"], order["reference"]) = (json!(null), json!(null));
            let (id, order) = (row.text(0)?, ascii(order.to_string().chars()));
            let [id, order, cause] = [&*id, &*order, CAUSE].map(|text| [Cell::Text(Some(text))]);
            let update = self.statement("UPDATE throng_set_aside SET order_json = ").tuple(order);
            self.run(update.sql(", error = ").tuple(cause).sql(" WHERE id = ").tuple(id)).await?;
        }
        let known = self.known([record].into_iter()).await?;
        self.clear_set_aside([record].into_iter(), &known).await
    }
}

/// The range is there because PostgreSQL uses no index for `LIKE` under most collations.
fn of_buyer(statement: Statement, digest: &str) -> Statement {
    let pattern = format!("{digest}%");
    let statement = statement.sql(" WHERE id LIKE ").tuple([Cell::Text(Some(&pattern))]);
    let Some((from, end)) = range_of(digest) else { return statement };
    let [from, end] = [from, &end].map(|id| [Cell::Text(Some(id))]);
    statement.sql(" AND id > ").tuple(from).sql(" AND id < ").tuple(end)
}

/// Bounds on the ids that start with `digest`. They end in numerals, because some languages sort `aa`
/// as one letter after `z`.
fn range_of(digest: &str) -> Option<(&str, String)> {
    let at = digest.rfind(|digit| matches!(digit, '0'..='8'))?;
    Some((&digest[..=at], format!("{}{}", &digest[..at], char::from(digest.as_bytes()[at] + 1))))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_range_ends_in_numerals() {
        assert_eq!(super::range_of("0c47"), Some(("0c47", "0c48".to_owned())));
        assert_eq!(super::range_of("b39a"), Some(("b3", "b4".to_owned())));
        assert_eq!(super::range_of("9aa9"), None);
    }
}
