//! Finds items that cannot be parsed. dynoxide passes over such an item, as if there were none.

use dynoxide::storage::Storage;
use dynoxide::{DynoxideError, Item};
use rusqlite::Connection;
use serde_json::Value;

use crate::Damage;

pub(super) fn check_all(database: &Connection) -> Result<(), Damage> {
    let mut tables = database.prepare("SELECT table_name FROM _tables")?;
    for table in tables.query_map([], |row| row.get::<_, String>(0))? {
        let table = table?.replace('"', "");
        let mut items = database.prepare(&format!(r#"SELECT item_json FROM "{table}""#))?;
        let mut items = items.query([])?;
        while let Some(item) = items.next()? {
            if is_garbled(item.get_ref(0)?.as_bytes().unwrap_or_default()) {
                return Err(Damage::Corrupt(format!("an item of the table {table} is garbled")));
            }
        }
    }
    Ok(())
}

/// Checks the stored items that a request gets or writes one by one.
pub(super) fn check_named(storage: &Storage, body: &[u8]) -> dynoxide::Result<()> {
    let request: Value = serde_json::from_slice(body).unwrap_or_default();
    let entries = request["TransactItems"].as_array().into_iter().flatten();
    let parts = entries.filter_map(|entry| entry.as_object()?.values().next());
    for part in parts.chain([&request]) {
        let key = part.get("Key").unwrap_or(&part["Item"]);
        let (Some(table), Some(pk), Some(sk)) =
            (part["TableName"].as_str(), key["pk"]["S"].as_str(), key["sk"]["S"].as_str())
        else {
            continue;
        };
        if storage.table_exists(table)?
            && let Some(json) = storage.get_item(table, &format!("S:{pk}"), &format!("S:{sk}"))?
            && is_garbled(json.as_bytes())
        {
            let cause = format!("an item of the table {table} is malformed");
            return Err(DynoxideError::InternalServerError(cause));
        }
    }
    Ok(())
}

fn is_garbled(json: &[u8]) -> bool {
    serde_json::from_slice::<Item>(json).is_err()
}
