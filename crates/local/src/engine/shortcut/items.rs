//! `GetItem` and `BatchGetItem` of whole items.

use std::collections::{BTreeMap, HashSet};

use dynoxide::storage::Storage;
use rusqlite::{CachedStatement, OptionalExtension};
use serde::Deserialize;

use super::table::{Key, Miss, Outcome, Tables, only_if};

const BATCH_KEYS_MAX: usize = 100;
const BATCH_BYTES_MAX: usize = 16 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub(super) struct Get<'a> {
    table_name: &'a str,
    #[serde(borrow)]
    key: Key<'a>,
    #[serde(rename = "ConsistentRead")]
    _always: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub(super) struct GetBatch<'a> {
    #[serde(borrow)]
    request_items: BTreeMap<&'a str, Keys<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
struct Keys<'a> {
    #[serde(borrow)]
    keys: Vec<Key<'a>>,
    #[serde(rename = "ConsistentRead")]
    _always: Option<bool>,
}

pub(super) fn get(storage: &Storage, tables: &mut Tables, request: Get) -> Outcome<Vec<u8>> {
    tables.readable(storage, request.table_name)?;
    Ok(match Reader::of(storage, request.table_name)?.json(&request.key)? {
        Some(item) => format!(r#"{{"Item":{item}}}"#).into(),
        None => "{}".into(),
    })
}

pub(super) fn get_batch(
    storage: &Storage,
    tables: &mut Tables,
    mut request: GetBatch,
) -> Outcome<Vec<u8>> {
    let (table, Keys { keys, .. }) = request.request_items.pop_first().ok_or(Miss::Declined)?;
    only_if(request.request_items.is_empty() && (1..=BATCH_KEYS_MAX).contains(&keys.len()))?;
    only_if(HashSet::<_>::from_iter(&keys).len() == keys.len())?;
    tables.readable(storage, table)?;
    // One transaction, because beginning one costs as much as a read.
    let _reading = storage.conn().is_autocommit().then(|| storage.conn().unchecked_transaction());
    let mut reader = Reader::of(storage, table)?;
    let items = keys.iter().filter_map(|key| reader.json(key).transpose());
    let items = items.collect::<Outcome<Vec<_>>>()?.join(",");
    only_if(items.len() < BATCH_BYTES_MAX)?;
    Ok(format!(r#"{{"Responses":{{"{table}":[{items}]}},"UnprocessedKeys":{{}}}}"#).into())
}

pub(super) struct Reader<'s>(CachedStatement<'s>);

impl<'s> Reader<'s> {
    pub fn of(storage: &'s Storage, table: &str) -> Outcome<Self> {
        let select = format!(r#"SELECT item_json FROM "{table}" WHERE pk = ? AND sk = ?"#);
        Ok(Self(storage.conn().prepare_cached(&select)?))
    }

    pub fn json(&mut self, key: &Key) -> Outcome<Option<String>> {
        Ok(self.0.query_row(key.columns()?, |row| row.get(0)).optional()?)
    }
}
