//! Deletes the items whose TTL has passed, and lets requests in between its steps.

use std::time::SystemTime;

use dynoxide::storage::{Storage, TableMetadata};
use parking_lot::{Mutex, MutexGuard};
use serde_json::json;

use super::actions;
use super::store::Store;

/// Few, because an item can be 400 KB.
const ROWS_PER_STEP: i64 = 100;

/// Returns how many it deleted.
pub(super) fn sweep(store: &Mutex<Store>) -> dynoxide::Result<usize> {
    let (mut store, mut deleted) = (store.lock(), 0);
    for table in store.storage.list_ttl_enabled_tables()? {
        let end = format!(r#"SELECT ifnull(max(rowid), 0) FROM "{}""#, table.table_name);
        let end: i64 = store.storage.conn().query_row(&end, [], |row| row.get(0))?;
        for after in (0..end).step_by(ROWS_PER_STEP as usize) {
            deleted += step(&store.storage, &table, after)?;
            MutexGuard::bump(&mut store);
        }
    }
    Ok(deleted)
}

fn step(storage: &Storage, table: &TableMetadata, after: i64) -> dynoxide::Result<usize> {
    let (name, ttl) = (&table.table_name, table.ttl_attribute.as_deref().unwrap_or_default());
    let mut select = storage.conn().prepare_cached(&format!(
        r#"SELECT item_json FROM "{name}" WHERE rowid > ?1 AND rowid <= ?1 + ?2
           AND instr(item_json, json_quote(?3))
           AND CAST(item_json ->> ('$.' || json_quote(?3) || '.N') AS INTEGER) BETWEEN 0 AND ?4 - 1"#
    ))?;
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let expired = select.query_map((after, ROWS_PER_STEP, ttl, now), |row| row.get(0))?;
    let expired: Vec<String> = expired.collect::<Result<_, _>>()?;
    for json in &expired {
        let item = serde_json::from_str(json).unwrap_or_default();
        let key = dynoxide::streams::extract_keys(&item, &table.key_schema);
        let request = json!({"TableName": name, "Key": key}).to_string();
        actions::perform(storage, "DeleteItem", request.as_bytes())?;
    }
    Ok(expired.len())
}
