//! Reading and writing an order's item, and finding the stocks that it names.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Order, OrderId, State};
use crate::base::{Error, Result};
use crate::resource::Head;
use crate::sales::stocks::Stock;
use crate::storage::{ALL_AT_ONCE, Call, Item, Stored, Write, as_json, in_parallel};

/// The current stored format of an order.
pub const FORMAT: i64 = 3;

#[derive(Serialize, Deserialize)]
struct OrderItem {
    /// The order's own, where a condition can see it.
    version: u64,
    #[serde(with = "as_json")]
    order: Order,
}

impl Stored for OrderItem {
    const NAME: &'static str = "order";
    const FORMAT: i64 = FORMAT;
}

/// The head of each item's stock, or `None` where that has been deleted.
type Stocks = Vec<Option<Arc<Head<Stock>>>>;

impl Order {
    /// Reads the `order` attribute of an item of the orders table.
    pub fn from_stored(json: &str) -> Result<Self> {
        serde_json::from_str(json)
            .map_err(|cause| Error::internal(format!("cannot read an order: {cause}")))
    }

    pub(super) fn from_item(item: &Item) -> Result<Self> {
        Ok(item.decode::<OrderItem>()?.order)
    }

    /// The order that a failed condition met, if there was one.
    pub(super) fn if_stored(item: &Item) -> Result<Option<Self>> {
        Ok(item.decode_if_stored::<OrderItem>()?.map(|item| item.order))
    }

    pub(super) async fn load(call: &Call<'_>, id: &OrderId) -> Result<Option<Self>> {
        call.get(&id.key()).await?.as_ref().map(Self::from_item).transpose()
    }

    /// Those that exist, in the order of `ids`.
    pub(super) async fn load_many(call: &Call<'_>, ids: &[OrderId]) -> Result<Vec<Self>> {
        let items = call.get_many(&ids.iter().map(OrderId::key).collect::<Vec<_>>()).await?;
        let by_id: BTreeMap<_, _> = items.iter().map(|item| (item.sk(), item)).collect();
        ids.iter()
            .filter_map(|id| by_id.get(id.as_str()))
            .map(|item| Self::from_item(item))
            .collect()
    }

    /// Those of `ids` that are still in `state`, and still name the stock.
    pub(super) async fn load_listed(
        call: &Call<'_>,
        head: &Head<Stock>,
        state: State,
        ids: &[OrderId],
    ) -> Result<Vec<Self>> {
        let mut orders = Self::load_many(call, ids).await?;
        orders.retain(|order| order.state == state && order.item_of(head).is_some());
        Ok(orders)
    }

    pub(super) async fn stocks(&self, call: &Call<'_>) -> Result<Stocks> {
        let heads =
            self.items.iter().map(|item| async { Head::of_scope(call, &item.scope()).await });
        in_parallel(ALL_AT_ONCE, heads).await
    }

    /// The head of each item's stock, for a change that needs them all.
    pub(super) async fn all_stocks(&self, call: &Call<'_>) -> Result<Vec<Arc<Head<Stock>>>> {
        let heads: Option<_> = self.stocks(call).await?.into_iter().collect();
        heads.ok_or_else(|| self.lacks_a_stock())
    }

    /// Stores it, provided that `previous` is what is stored.
    pub(super) fn put(&self, previous: Option<&Self>) -> Write {
        let item = OrderItem { version: self.version, order: self.clone() };
        match previous {
            None => Write::insert(self.id.key(), &item),
            Some(previous) => previous.guard(Write::store(self.id.key(), &item)),
        }
    }

    pub(super) fn guard(&self, write: Write) -> Write {
        write.only_if("#version = :version").bind(":version", self.version)
    }
}
