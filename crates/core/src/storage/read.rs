//! Reads. They are strongly consistent unless their call says otherwise, and are tried again.

use aws_sdk_dynamodb::types::{Get, KeysAndAttributes, TransactGetItem};

use super::fault::{Details, Fault};
use super::item::Value;
use super::{ALL_AT_ONCE, Call, Dispatch, Item, Key, Partition, Stored, Table, in_parallel};
use crate::base::{Error, Page, Result, Slice};

const BATCH_KEYS_MAX: usize = 100;

/// The most partitions that a stock has, so that reading them takes one round trip.
const QUERIES_AT_ONCE: usize = 256;

/// A run of one partition's items, in sort key order.
#[derive(Clone)]
pub struct Query {
    partition: Partition,
    range: Option<(&'static str, String)>,
    after: Option<String>,
    descending: bool,
    limit: usize,
    last_wanted: Option<&'static str>,
}

impl Partition {
    pub fn query(self) -> Query {
        Query {
            partition: self,
            range: None,
            after: None,
            descending: false,
            limit: usize::MAX,
            last_wanted: None,
        }
    }
}

impl Query {
    pub fn from(self, sk: impl Into<String>) -> Self {
        Self { range: Some(("pk = :pk AND sk >= :sk", sk.into())), ..self }
    }

    pub fn before(self, sk: impl Into<String>) -> Self {
        Self { range: Some(("pk = :pk AND sk < :sk", sk.into())), ..self }
    }

    pub fn prefixed(self, prefix: impl Into<String>) -> Self {
        Self { range: Some(("pk = :pk AND begins_with(sk, :sk)", prefix.into())), ..self }
    }

    /// Resumes past the item with this sort key.
    pub fn after(self, sk: Option<&str>) -> Self {
        Self { after: sk.map(str::to_owned), ..self }
    }

    pub fn descending(self) -> Self {
        Self { descending: true, ..self }
    }

    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Asks for no further page once one has ended at a sort key with this prefix.
    pub fn done_at(self, prefix: &'static str) -> Self {
        Self { last_wanted: Some(prefix), ..self }
    }
}

impl Call<'_> {
    pub async fn get(&self, key: &Key) -> Result<Option<Item>> {
        let request = (self.env.client().get_item())
            .table_name(self.env.tables().name(key.partition.table))
            .set_key(Some(key.attributes()))
            .consistent_read(self.is_consistent());
        Ok(self.insist(&request).await?.item.map(Item))
    }

    /// The record at `key`, if there is one.
    pub async fn load<R: Stored>(&self, key: &Key) -> Result<Option<R>> {
        self.get(key).await?.as_ref().map(Item::decode).transpose()
    }

    /// Like [`get`](Self::get), but waits out a transaction that is writing the item, which a plain
    /// read would overtake. It costs twice as much.
    pub async fn get_settled(&self, key: &Key) -> Result<Option<Item>> {
        let get = Get::builder()
            .table_name(self.env.tables().name(key.partition.table))
            .set_key(Some(key.attributes()))
            .build()
            .map_err(Error::internal)?;
        let request = (self.env.client().transact_get_items())
            .transact_items(TransactGetItem::builder().get(get).build());
        let responses = self.insist(&request).await?.responses;
        let item = responses.into_iter().flatten().find_map(|response| response.item);
        Ok(item.filter(|item| !item.is_empty()).map(Item))
    }

    /// The items that exist among distinct keys of one table, in no particular order.
    pub async fn get_many(&self, keys: &[Key]) -> Result<Vec<Item>> {
        let batches = keys.chunks(BATCH_KEYS_MAX).map(|keys| self.get_batch(keys));
        Ok(in_parallel(ALL_AT_ONCE, batches).await?.into_iter().flatten().collect())
    }

    async fn get_batch(&self, keys: &[Key]) -> Result<Vec<Item>> {
        let table = self.env.tables().name(keys[0].partition.table);
        let mut wanted: Vec<_> = keys.iter().map(Key::attributes).collect();
        let mut items = Vec::new();
        let mut backoff = self.backoff();
        loop {
            let batch = KeysAndAttributes::builder()
                .set_keys(Some(wanted))
                .consistent_read(self.is_consistent());
            let batch = batch.build().map_err(Error::internal)?;
            let request = self.env.client().batch_get_item().request_items(table, batch);
            let output = self.insist(&request).await?;
            items.extend(output.responses.into_iter().flatten().flat_map(|(_, found)| found));
            let unprocessed = output.unprocessed_keys.into_iter().flatten();
            wanted = unprocessed.flat_map(|(_, batch)| batch.keys).collect();
            if wanted.is_empty() {
                return Ok(items.into_iter().map(Item).collect());
            }
            backoff.pause().await?;
        }
    }

    /// Follows pages, empty ones too, so fewer items than the limit means that there are no more.
    pub async fn query(&self, query: Query) -> Result<Vec<Item>> {
        let mut request = (self.env.client().query())
            .table_name(self.env.tables().name(query.partition.table))
            .key_condition_expression(query.range.as_ref().map_or("pk = :pk", |range| range.0))
            .expression_attribute_values(":pk", query.partition.pk.as_str().into_attribute())
            .scan_index_forward(!query.descending)
            .consistent_read(self.is_consistent());
        if let Some((_, sk)) = query.range {
            request = request.expression_attribute_values(":sk", sk.into_attribute());
        }
        let mut start = query.after.map(|sk| query.partition.key(sk).attributes());
        let mut items = Vec::<Item>::new();
        while items.len() < query.limit {
            let room = i32::try_from(query.limit - items.len()).ok();
            request = request.set_exclusive_start_key(start).set_limit(room);
            let page = self.insist(&request).await?;
            items.extend(page.items.into_iter().flatten().map(Item));
            start = page.last_evaluated_key.filter(|key| !key.is_empty());
            let ends = query.last_wanted.zip(items.last());
            if start.is_none() || ends.is_some_and(|(prefix, last)| last.sk().starts_with(prefix)) {
                break;
            }
        }
        Ok(items)
    }

    /// The part of `query` that a list's `slice` asks for.
    pub async fn page(&self, query: Query, slice: &Slice) -> Result<Page<Item>> {
        let items =
            self.query(query.after(slice.after.as_deref()).limit(slice.lookahead())).await?;
        Ok(slice.page(items, |item| item.sk().to_owned()))
    }

    /// One page of a whole table, and the key to go on from. No crowd's request scans.
    pub(crate) async fn scan(
        &self,
        table: Table,
        after: Option<Key>,
        limit: usize,
    ) -> Result<(Vec<Item>, Option<Key>)> {
        let request = (self.env.client().scan())
            .table_name(self.env.tables().name(table))
            .set_exclusive_start_key(after.as_ref().map(Key::attributes))
            .set_limit(i32::try_from(limit).ok())
            .consistent_read(self.is_consistent());
        let page = self.insist(&request).await?;
        let last = page.last_evaluated_key.filter(|key| !key.is_empty()).map(Item);
        let next = last.map(|last| table.partition(last.pk()).key(last.sk()));
        Ok((page.items.into_iter().flatten().map(Item).collect(), next))
    }

    /// Runs the queries side by side, and gives each one's items.
    pub async fn query_each(&self, queries: Vec<Query>) -> Result<Vec<Vec<Item>>> {
        in_parallel(QUERIES_AT_ONCE, queries.into_iter().map(|query| self.query(query))).await
    }

    /// Sends a request that is safe to repeat until it succeeds.
    pub(super) async fn insist<R>(&self, request: &R) -> Result<R::Output>
    where
        R: Dispatch<Error: Details> + Clone,
    {
        let mut backoff = self.backoff();
        loop {
            match self.exchange(request.clone()).await {
                Ok(output) => return Ok(output),
                Err(Fault::Broken(cause)) => return Err(Error::Internal(cause)),
                Err(_) if self.retries_reads() => backoff.pause().await?,
                Err(_) => return Err(Error::Busy),
            }
        }
    }
}
