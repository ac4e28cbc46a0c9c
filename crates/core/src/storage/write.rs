//! Writes, alone or in a transaction, and what became of them.

use std::collections::HashMap;
use std::time::Duration;

use aws_sdk_dynamodb::error::BuildError;
use aws_sdk_dynamodb::types::{
    BatchStatementRequest, ConditionCheck, Delete, DeleteRequest, Put,
    ReturnValuesOnConditionCheckFailure, TransactWriteItem, Update, WriteRequest,
};

use super::fault::Fault;
use super::item::{Attributes, Value};
use super::{Call, Contention, Item, Key, Stored, Tables};
use crate::base::{Error, Result, Time};

pub const TRANSACTION_WRITES_MAX: usize = 100;
const BATCH_DELETES_MAX: usize = 25;

/// No write starts with less time left than this, a few round trips: `busy` is a better answer
/// than `outcome_unknown`.
pub(crate) const WRITE_TIME_MIN: Duration = Duration::from_millis(80);

const IF_ABSENT: &str = "attribute_not_exists(pk)";

/// One change to one item. In its expressions, `#name` always stands for the attribute `name`.
#[derive(Clone, Debug)]
pub struct Write {
    key: Key,
    action: Action,
    condition: Option<String>,
    values: Attributes,
}

#[derive(Clone, Debug)]
enum Action {
    Put(Item),
    Update(String),
    Delete,
    Check,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Applied,
    /// Not applied, because conditions failed.
    Failed(Failures),
    /// Not applied, because of throttling or another transaction.
    Contended(Contention),
    /// It may have been applied, or may still be.
    Unknown,
}

/// The writes whose conditions failed.
#[derive(Clone, Debug)]
pub struct Failures(Vec<(usize, Item)>);

impl Failures {
    pub(super) fn of_one(met: Item) -> Self {
        Self(vec![(0, met)])
    }

    /// If the write at `index` failed, the item that it met, which is empty if there was none.
    pub fn at(&self, index: usize) -> Option<&Item> {
        self.0.iter().find(|(failed, _)| *failed == index).map(|(_, item)| item)
    }

    /// The item that the first failed write met.
    pub fn first(&self) -> &Item {
        &self.0[0].1
    }
}

impl Write {
    /// Puts `record` in place of whatever is there.
    pub fn store<R: Stored>(key: Key, record: &R) -> Self {
        let attributes = serde_dynamo::to_item(record).expect("records serialize");
        Self::put(key, Item(attributes), R::FORMAT)
    }

    /// Puts `record`, and fails if the item exists.
    pub fn insert(key: Key, record: &impl Stored) -> Self {
        Self::store(key, record).if_absent()
    }

    /// Puts an item whose key is all that it says.
    pub(crate) fn mark(key: Key) -> Self {
        Self::put(key, Item::default(), 1)
    }

    fn put(key: Key, mut item: Item, format: i64) -> Self {
        item.set("format", format);
        Self::new(key, Action::Put(item))
    }

    /// Adds an attribute to what this puts.
    pub(super) fn with(mut self, name: &str, value: impl Value) -> Self {
        if let Action::Put(item) = &mut self.action {
            item.set(name, value);
        }
        self
    }

    /// Lets DynamoDB delete what this puts after `time`. It stays readable until that happens.
    pub(crate) fn expiring(self, time: Time) -> Self {
        self.with("ttl", time.millis() / 1000 + 1)
    }

    /// Changes a record of the sort `R`. `expression` starts with its `SET` clause, if it has one.
    pub fn update<R: Stored>(key: Key, expression: &str) -> Self {
        let stamped = match expression.strip_prefix("SET ") {
            Some(rest) => format!("SET #format = :format, {rest}"),
            None => format!("SET #format = :format {expression}"),
        };
        Self::new(key, Action::Update(stamped)).bind(":format", R::FORMAT)
    }

    /// Raises `counter` in an item of any sort and format, if it exists, and changes nothing else.
    pub(crate) fn touch(key: Key, counter: &str) -> Self {
        let add = Self::new(key, Action::Update(format!("ADD #{counter} :one")));
        add.only_if("attribute_exists(pk)").bind(":one", 1_u64)
    }

    pub fn delete(key: Key) -> Self {
        Self::new(key, Action::Delete)
    }

    /// Changes nothing, but makes its transaction depend on another item.
    pub fn check(key: Key, condition: &str) -> Self {
        Self::new(key, Action::Check).only_if(condition)
    }

    fn new(key: Key, action: Action) -> Self {
        Self { key, action, condition: None, values: Attributes::new() }
    }

    pub fn only_if(self, condition: &str) -> Self {
        Self { condition: Some(condition.to_owned()), ..self }
    }

    pub(crate) fn if_absent(self) -> Self {
        self.only_if(IF_ABSENT)
    }

    /// Adds to the condition that it has, if any.
    pub(super) fn and_if(self, condition: &str) -> Self {
        let both = self.condition.as_ref().map(|first| format!("({first}) AND ({condition})"));
        self.only_if(both.as_deref().unwrap_or(condition))
    }

    pub fn bind(mut self, placeholder: &str, value: impl Value) -> Self {
        self.values.insert(placeholder.to_owned(), value.into_attribute());
        self
    }

    pub(super) fn key(&self) -> &Key {
        &self.key
    }

    /// The same in PartiQL, if it is an insert.
    pub(super) fn as_statement(&self, tables: &Tables) -> Option<BatchStatementRequest> {
        let (Action::Put(item), Some(IF_ABSENT)) = (&self.action, self.condition.as_deref()) else {
            return None;
        };
        let table = tables.name(self.key.partition.table);
        let mut text = format!(r#"INSERT INTO "{table}" VALUE {{'pk':?,'sk':?"#);
        text.extend(item.0.keys().flat_map(|name| [",'", name.as_str(), "':?"]).chain(["}"]));
        let key = [&self.key.partition.pk, &self.key.sk].map(|it| it.as_str().into_attribute());
        let values = key.into_iter().chain(item.0.values().cloned()).collect();
        BatchStatementRequest::builder().statement(text).set_parameters(Some(values)).build().ok()
    }

    fn names(&self) -> Option<HashMap<String, String>> {
        let update = if let Action::Update(update) = &self.action { Some(update) } else { None };
        let names: HashMap<_, _> = (update.into_iter().chain(&self.condition))
            .flat_map(|expression| expression.split('#').skip(1))
            .filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next())
            .map(|name| (format!("#{name}"), name.to_owned()))
            .collect();
        (!names.is_empty()).then_some(names)
    }

    fn whole(&self, item: &Item) -> Option<Attributes> {
        Some(self.key.attributes().into_iter().chain(item.0.clone()).collect())
    }
}

/// Fills in what the SDK's seven builders of a write have in common.
macro_rules! guarded {
    ($builder:expr, $write:expr, $tables:expr) => {
        $builder
            .table_name($tables.name($write.key.partition.table))
            .set_condition_expression($write.condition.clone())
            .set_expression_attribute_names($write.names())
            .set_expression_attribute_values(Some($write.values.clone()).filter(|v| !v.is_empty()))
            .set_return_values_on_condition_check_failure(
                $write.condition.as_ref().map(|_| ReturnValuesOnConditionCheckFailure::AllOld),
            )
    };
}

impl Write {
    fn in_transaction(&self, tables: &Tables) -> Result<TransactWriteItem, BuildError> {
        let entry = TransactWriteItem::builder();
        let key = Some(self.key.attributes());
        let entry = match &self.action {
            Action::Put(item) => entry
                .put(guarded!(Put::builder(), self, tables).set_item(self.whole(item)).build()?),
            Action::Update(expression) => {
                let update = guarded!(Update::builder(), self, tables).set_key(key);
                entry.update(update.update_expression(expression).build()?)
            }
            Action::Delete => {
                entry.delete(guarded!(Delete::builder(), self, tables).set_key(key).build()?)
            }
            Action::Check => entry.condition_check(
                guarded!(ConditionCheck::builder(), self, tables).set_key(key).build()?,
            ),
        };
        Ok(entry.build())
    }
}

impl Call<'_> {
    /// Sends `writes` once, all or nothing.
    pub(super) async fn send(&self, writes: &[Write]) -> Result<Outcome> {
        if self.remaining() < WRITE_TIME_MIN {
            return Err(Error::Busy);
        }
        Ok(match self.exchange_writes(writes).await {
            Ok(()) => Outcome::Applied,
            Err(Fault::Conditions(failed)) => {
                let met = |(index, item): (_, Option<_>)| (index, Item(item.unwrap_or_default()));
                Outcome::Failed(Failures(failed.into_iter().map(met).collect()))
            }
            Err(Fault::Contended(contention)) => Outcome::Contended(contention),
            Err(Fault::Unknown) => Outcome::Unknown,
            Err(Fault::Broken(cause)) => return Err(Error::Internal(cause)),
        })
    }

    /// Deletes distinct keys of one table.
    pub async fn delete_many(&self, keys: &[Key]) -> Result<()> {
        for keys in keys.chunks(BATCH_DELETES_MAX) {
            let table = self.env.tables().name(keys[0].partition.table);
            let mut pending = Vec::new();
            for key in keys {
                let delete = DeleteRequest::builder().set_key(Some(key.attributes())).build();
                let delete = delete.map_err(Error::internal)?;
                pending.push(WriteRequest::builder().delete_request(delete).build());
            }
            let mut backoff = self.backoff();
            while !pending.is_empty() {
                backoff.pause().await?;
                let request = self.env.client().batch_write_item().request_items(table, pending);
                let left = self.insist(&request).await?.unprocessed_items;
                pending = left.into_iter().flatten().flat_map(|(_, deletes)| deletes).collect();
            }
        }
        Ok(())
    }

    async fn exchange_writes(&self, writes: &[Write]) -> Result<(), Fault> {
        let (client, tables) = (self.env.client(), self.env.tables());
        match writes {
            [write @ Write { action: Action::Put(item), .. }] => {
                let put = guarded!(client.put_item(), write, tables).set_item(write.whole(item));
                self.exchange(put).await.map(drop)
            }
            [write @ Write { action: Action::Update(expression), key, .. }] => {
                let update = guarded!(client.update_item(), write, tables)
                    .set_key(Some(key.attributes()))
                    .update_expression(expression);
                self.exchange(update).await.map(drop)
            }
            [write @ Write { action: Action::Delete, key, .. }] => {
                let delete =
                    guarded!(client.delete_item(), write, tables).set_key(Some(key.attributes()));
                self.exchange(delete).await.map(drop)
            }
            _ => {
                let entries = writes.iter().map(|write| write.in_transaction(tables));
                let entries = entries.collect::<Result<_, _>>();
                let entries = entries.map_err(|cause| Fault::Broken(cause.to_string()))?;
                // A new token for each try: conditions, not tokens, make ours safe to repeat.
                let transaction = (client.transact_write_items())
                    .set_transact_items(Some(entries))
                    .client_request_token(hex::encode(self.env.random_bytes::<16>()));
                self.exchange(transaction).await.map(drop)
            }
        }
    }
}
