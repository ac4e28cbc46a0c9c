//! `Query` and `Scan` of whole items, with no filter.

use std::io::Write;

use dynoxide::storage::Storage;
use dynoxide::types::read_capacity_units_with_consistency;
use rusqlite::params_from_iter;
use serde::Deserialize;
use serde_json::json;

use super::table::{Key, Miss, Outcome, Tables, Text, only_if};

const PAGE_BYTES_MAX: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub(super) struct Read<'a> {
    table_name: &'a str,
    key_condition_expression: Option<&'a str>,
    #[serde(borrow)]
    expression_attribute_values: Option<Values<'a>>,
    scan_index_forward: Option<bool>,
    #[serde(borrow)]
    exclusive_start_key: Option<Key<'a>>,
    limit: Option<std::num::NonZeroU32>,
    #[serde(default)]
    consistent_read: bool,
    return_consumed_capacity: Option<Capacity>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Values<'a> {
    #[serde(borrow, rename = ":pk")]
    pk: Text<'a>,
    #[serde(borrow, rename = ":sk")]
    sk: Option<Text<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Capacity {
    Total,
}

pub(super) fn query(storage: &Storage, tables: &mut Tables, request: Read) -> Outcome<Vec<u8>> {
    let values = request.expression_attribute_values.as_ref().ok_or(Miss::Declined)?;
    let (pk, sk) = (values.pk.as_pk()?, values.sk.as_ref().map(Text::as_sk).transpose()?);
    let range = request.key_condition_expression.and_then(|it| it.strip_prefix("pk = :pk"));
    // Every key is from the first of these, and before the second. Both compare as bytes.
    let (mut from, mut before) = match (range, sk) {
        (Some(""), None) => ("S:".to_owned(), "T".to_owned()),
        (Some(" AND sk >= :sk"), Some(sk)) => (sk, "T".to_owned()),
        (Some(" AND sk < :sk"), Some(sk)) => ("S:".to_owned(), sk),
        (Some(" AND begins_with(sk, :sk)"), Some(sk)) => (sk.clone(), past_prefix(sk)?),
        _ => return Err(Miss::Declined),
    };
    let is_forward = request.scan_index_forward != Some(false);
    let mut least = ">=";
    if let Some(start) = &request.exclusive_start_key {
        let (start_pk, start) = start.columns()?;
        only_if(start_pk == pk && from <= start && start < before)?;
        match is_forward {
            true => (least, from) = (">", start),
            false => before = start,
        }
    }
    let order = if is_forward { "ASC" } else { "DESC" };
    let rows = format!("WHERE pk = ? AND sk {least} ? AND sk < ? ORDER BY sk {order}");
    page(storage, tables, &request, &rows, &[pk, from, before])
}

/// The first text that follows all those which start with `prefix`.
fn past_prefix(mut prefix: String) -> Outcome<String> {
    let next = prefix.pop().and_then(|last| char::from_u32(u32::from(last) + 1));
    prefix.push(next.ok_or(Miss::Declined)?);
    Ok(prefix)
}

pub(super) fn scan(storage: &Storage, tables: &mut Tables, request: Read) -> Outcome<Vec<u8>> {
    only_if(request.key_condition_expression.is_none() && request.scan_index_forward.is_none())?;
    only_if(request.expression_attribute_values.is_none())?;
    let start = request.exclusive_start_key.as_ref().map(Key::columns).transpose()?;
    let start: [String; 2] = start.unwrap_or_default().into();
    // As one comparison of pairs, SQLite would walk the partition from its beginning.
    let rows = format!(
        r#"WHERE pk = ?1 AND sk > ?2 UNION ALL
           SELECT pk, sk, item_size, item_json FROM "{}" WHERE pk > ?1 ORDER BY pk, sk"#,
        request.table_name
    );
    page(storage, tables, &request, &rows, &start)
}

/// `rows` is what follows the table's name in a `SELECT`.
fn page(
    storage: &Storage,
    tables: &mut Tables,
    request: &Read,
    rows: &str,
    parameters: &[String],
) -> Outcome<Vec<u8>> {
    let table = request.table_name;
    tables.readable(storage, table)?;
    let select = format!(r#"SELECT pk, sk, item_size, item_json FROM "{table}" {rows}"#);
    let mut select = storage.conn().prepare_cached(&select)?;
    let mut rows = select.query(params_from_iter(parameters))?;
    let (mut reply, mut count, mut bytes) = (br#"{"Items":["#.to_vec(), 0, 0);
    let mut last = [String::new(), String::new()];
    let is_cut_short = loop {
        if request.limit.is_some_and(|limit| count == limit.get()) {
            break true;
        }
        let Some(row) = rows.next()? else { break false };
        let text = |column| row.get_ref(column).and_then(|value| Ok(value.as_str()?));
        let size: usize = row.get(2)?;
        if count > 0 {
            if bytes + size > PAGE_BYTES_MAX {
                break true;
            }
            reply.push(b',');
        }
        reply.extend_from_slice(text(3)?.as_bytes());
        text(0)?.clone_into(&mut last[0]);
        text(1)?.clone_into(&mut last[1]);
        (count, bytes) = (count + 1, bytes + size);
    };
    write!(reply, r#"],"Count":{count},"ScannedCount":{count}"#).ok();
    if is_cut_short {
        let key = Key { pk: Text::of_column(&last[0]), sk: Text::of_column(&last[1]) };
        write!(reply, r#","LastEvaluatedKey":{}"#, json!(key)).ok();
    }
    if request.return_consumed_capacity.is_some() {
        let units = read_capacity_units_with_consistency(bytes, request.consistent_read);
        let capacity = json!({"TableName": table, "CapacityUnits": units});
        write!(reply, r#","ConsumedCapacity":{capacity}"#).ok();
    }
    reply.push(b'}');
    Ok(reply)
}
