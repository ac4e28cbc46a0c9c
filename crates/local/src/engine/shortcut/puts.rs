//! Puts of flat items, alone or together, with no condition but that the item is absent.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use dynoxide::storage::{Storage, compute_hash_prefix};
use dynoxide::types::{MAX_ITEM_SIZE, number_size};
use dynoxide::{AttributeValue, DynoxideError};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::items::Reader;
use super::table::{Key, Miss, Outcome, Tables, Text, only_if};
use crate::disk::transaction;
use crate::statement;

const NAME_BYTES_MAX: usize = 255;
const STATEMENTS_MAX: usize = 25;
const TRANSACTION_PUTS_MAX: usize = 100;
const TRANSACTION_BYTES_MAX: usize = 4 << 20;
const TOKEN_BYTES_MAX: usize = 36;

const DUPLICATE: &str =
    r#""Error":{"Code":"DuplicateItem","Message":"Duplicate primary key exists in table"},"#;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub(super) struct Put<'a> {
    table_name: &'a str,
    #[serde(borrow)]
    item: &'a RawValue,
    condition_expression: Option<Condition>,
    return_values_on_condition_check_failure: Option<OnFailure>,
}

#[derive(Deserialize)]
enum Condition {
    #[serde(rename = "attribute_not_exists(pk)")]
    Absent,
}

#[derive(Deserialize)]
enum OnFailure {
    #[serde(rename = "ALL_OLD")]
    ReturnItem,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub(super) struct Transaction<'a> {
    #[serde(borrow)]
    transact_items: Vec<Entry<'a>>,
    client_request_token: Option<&'a str>,
}

#[derive(Deserialize)]
enum Entry<'a> {
    Put(#[serde(borrow)] Put<'a>),
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub(super) struct Statements<'a> {
    #[serde(borrow)]
    statements: Vec<Statement<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
struct Statement<'a> {
    statement: String,
    #[serde(borrow)]
    parameters: Vec<&'a RawValue>,
}

impl Statement<'_> {
    /// Its table, and the JSON of the item that it inserts.
    fn as_insert(&self) -> Outcome<(&str, String)> {
        let (table, names) = statement::as_insert(&self.statement).ok_or(Miss::Declined)?;
        only_if(names.len() == self.parameters.len())?;
        let mut item = String::with_capacity(256);
        for (name, value) in names.into_iter().zip(&self.parameters) {
            item.extend([if item.is_empty() { "{\"" } else { ",\"" }, name, "\":", value.get()]);
        }
        Ok((table, item + "}"))
    }
}

#[derive(Deserialize)]
enum Scalar<'a> {
    S(#[serde(borrow)] Cow<'a, str>),
    N(&'a str),
    B(&'a str),
}

impl Scalar<'_> {
    /// Declines a number that DynamoDB might spell another way.
    fn size(&self) -> Outcome<usize> {
        match self {
            Self::S(text) => Some(text.len()),
            Self::N(digits) => (digits.parse().ok())
                .filter(|number: &i64| number.to_string() == *digits)
                .map(|_| number_size(digits)),
            Self::B(encoded) => STANDARD.decode(encoded).ok().map(|bytes| bytes.len()),
        }
        .ok_or(Miss::Declined)
    }
}

/// A put that is known to be valid.
struct Row<'a> {
    put: Put<'a>,
    key: Key<'a>,
    columns: (String, String),
    size: usize,
}

impl<'a> Row<'a> {
    fn of(storage: &Storage, tables: &mut Tables, put: Put<'a>) -> Outcome<Self> {
        tables.writable(storage, put.table_name)?;
        let mut attributes: BTreeMap<&str, Scalar> = serde_json::from_str(put.item.get())?;
        let mut size = 0;
        for (name, value) in &attributes {
            only_if((1..=NAME_BYTES_MAX).contains(&name.len()))?;
            size += name.len() + value.size()?;
        }
        only_if(size <= MAX_ITEM_SIZE)?;
        let mut text = |name| match attributes.remove(name) {
            Some(Scalar::S(text)) => Ok(Text::S(text)),
            _ => Err(Miss::Declined),
        };
        let key = Key { pk: text("pk")?, sk: text("sk")? };
        Ok(Self { columns: key.columns()?, key, put, size })
    }

    /// False if its condition fails.
    fn store(&self, storage: &Storage) -> Outcome<bool> {
        let ((pk, sk), Text::S(partition)) = (&self.columns, &self.key.pk);
        let hash = compute_hash_prefix(&AttributeValue::S(partition.to_string()));
        let if_present = match self.put.condition_expression {
            Some(Condition::Absent) => "NOTHING",
            None => "UPDATE SET item_json = ?3, item_size = ?4",
        };
        let mut insert = storage.conn().prepare_cached(&format!(
            r#"INSERT INTO "{}" (pk, sk, item_json, item_size, hash_prefix)
               VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO {if_present}"#,
            self.put.table_name
        ))?;
        Ok(insert.execute((pk, sk, self.put.item.get(), self.size, hash))? == 1)
    }
}

/// Leaves its transaction open.
pub(super) fn put(storage: &Storage, tables: &mut Tables, put: Put) -> Outcome<Vec<u8>> {
    let row = Row::of(storage, tables, put)?;
    transaction::join(storage.conn())?;
    if row.store(storage)? {
        return Ok("{}".into());
    }
    let met = match row.put.return_values_on_condition_check_failure {
        Some(OnFailure::ReturnItem) => Reader::of(storage, row.put.table_name)?.json(&row.key)?,
        None => None,
    };
    let met = met.as_deref().map(serde_json::from_str).transpose()?;
    let cause = "The conditional request failed".to_owned();
    Err(Miss::Refused(DynoxideError::ConditionalCheckFailedException(cause, met)))
}

/// Leaves its transaction open.
pub(super) fn insert_each(
    storage: &Storage,
    tables: &mut Tables,
    Statements { statements }: Statements,
) -> Outcome<Vec<u8>> {
    only_if((1..=STATEMENTS_MAX).contains(&statements.len()))?;
    let inserts = statements.iter().map(Statement::as_insert).collect::<Outcome<Vec<_>>>()?;
    let mut rows = Vec::new();
    for (table_name, item) in &inserts {
        let put = Put {
            table_name,
            item: serde_json::from_str(item)?,
            condition_expression: Some(Condition::Absent),
            return_values_on_condition_check_failure: None,
        };
        rows.push(Row::of(storage, tables, put)?);
    }
    only_if(are_distinct(&rows))?;
    transaction::join(storage.conn())?;
    let mut responses = Vec::new();
    for row in &rows {
        let error = if row.store(storage)? { "" } else { DUPLICATE };
        responses.push(format!(r#"{{{error}"TableName":"{}"}}"#, row.put.table_name));
    }
    Ok(format!(r#"{{"Responses":[{}]}}"#, responses.join(",")).into())
}

fn are_distinct(rows: &[Row]) -> bool {
    HashSet::<_>::from_iter(rows.iter().map(|row| &row.key)).len() == rows.len()
}

/// Commits, because its token is then remembered. If a condition fails, dynoxide says which.
pub(super) fn put_all(
    storage: &Storage,
    tables: &mut Tables,
    Transaction { transact_items, client_request_token }: Transaction,
) -> Outcome<Vec<u8>> {
    only_if((1..=TRANSACTION_PUTS_MAX).contains(&transact_items.len()))?;
    only_if(client_request_token.is_none_or(|it| (1..=TOKEN_BYTES_MAX).contains(&it.len())))?;
    let rows = transact_items.into_iter().map(|Entry::Put(put)| Row::of(storage, tables, put));
    let rows = rows.collect::<Outcome<Vec<_>>>()?;
    only_if(rows.iter().map(|row| row.size).sum::<usize>() < TRANSACTION_BYTES_MAX)?;
    only_if(are_distinct(&rows))?;
    transaction::commit(storage.conn())?;
    let whole = storage.conn().unchecked_transaction()?;
    for row in &rows {
        only_if(row.store(storage)?)?;
    }
    whole.commit()?;
    Ok("{}".into())
}
