//! Orders as of version 0.1. [`orders`] has today's, and describes each operation.

use serde::{Deserialize, Serialize};

use super::{convert, each};
use crate::sales::orders;
pub use crate::sales::orders::{OrderId, Reason, Resynced, State};
use crate::{Caller, Env, Error, Id, IdempotencyKey, Keyed, Page, Person, Result, Slice, Time};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cart {
    #[serde(deserialize_with = "crate::base::json::objects")]
    pub items: Vec<CartItem>,
    pub buyer: Option<Person>,
    pub reference: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CartItem {
    pub stock: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quantity: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<Vec<Id>>,
}

convert!(orders::CartItem => CartItem { stock, quantity, seats });
convert!(CartItem => orders::CartItem { quantity, seats }, it => { ..Self::of_quantity(it.stock, 0) });
convert!(Cart => orders::Cart { buyer, reference }, it => {
    ..Self::new(it.items.into_iter().map(Into::into))
});

#[derive(Clone, Debug, Serialize)]
pub struct OrderView {
    pub id: OrderId,
    pub state: State,
    /// Empty once it has been erased.
    pub buyer: Person,
    pub items: Vec<CartItem>,
    pub reference: Option<String>,
    pub created_at: Time,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<u64>,
    #[serde(skip)]
    pub was_queued: bool,
}

convert!(orders::OrderView => OrderView {
    id, state, reference, created_at, expires_at, reason, position, was_queued
}, it => { buyer: it.buyer.unwrap_or_else(Person::nobody), items: it.items.into_iter().map(Into::into).collect() });

#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub stock: Option<Id>,
    pub buyer: Option<Person>,
}

convert!(Filter => orders::Filter { stock, buyer }, it => { ..Self::default() });

/// An order as format 1 stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub id: OrderId,
    pub state: State,
    /// Empty once it has been erased.
    #[serde(deserialize_with = "perhaps_erased")]
    pub buyer: Person,
    pub lines: Vec<Line>,
    pub reference: Option<String>,
    pub created_at: Time,
    pub updated_at: Time,
    pub expires_at: Option<Time>,
    pub reason: Option<Reason>,
    pub gives_up_at: Option<Time>,
    pub is_extended: bool,
    #[serde(default)]
    pub attempt: String,
    pub version: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub stock: Id,
    pub epoch: String,
    pub quantity: u64,
    pub seats: Vec<Id>,
}

fn perhaps_erased<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Person, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or_else(Person::nobody))
}

impl Order {
    /// Reads the `order` attribute of an item of the orders table.
    pub fn from_stored(json: &str) -> Result<Self> {
        serde_json::from_str(json)
            .map_err(|cause| Error::Internal(format!("cannot read an order: {cause}")))
    }
}

/// See [`orders::place`].
pub async fn place(
    env: &Env,
    caller: &Caller,
    cart: &Cart,
    key: &IdempotencyKey,
) -> Result<Keyed<OrderView>> {
    Ok(orders::place(env, caller, &cart.clone().into(), key).await?.map(Into::into))
}

/// See [`orders::get`].
pub async fn get(env: &Env, caller: &Caller, id: &OrderId) -> Result<OrderView> {
    Ok(orders::get(env, caller, id).await?.into())
}

/// See [`orders::cancel`].
pub async fn cancel(env: &Env, caller: &Caller, id: &OrderId) -> Result<OrderView> {
    Ok(orders::cancel(env, caller, id).await?.into())
}

/// See [`orders::confirm`].
pub async fn confirm(
    env: &Env,
    caller: &Caller,
    id: &OrderId,
    reacquire: bool,
) -> Result<OrderView> {
    Ok(orders::confirm(env, caller, id, reacquire).await?.into())
}

/// See [`orders::extend`].
pub async fn extend(
    env: &Env,
    caller: &Caller,
    id: &OrderId,
    expires_at: Time,
) -> Result<OrderView> {
    Ok(orders::extend(env, caller, id, expires_at).await?.into())
}

/// See [`orders::list`].
pub async fn list(
    env: &Env,
    caller: &Caller,
    filter: &Filter,
    slice: &Slice,
) -> Result<Page<OrderView>> {
    Ok(each(orders::list(env, caller, &filter.clone().into(), slice).await?))
}

/// See [`orders::resync`].
pub async fn resync(env: &Env, caller: &Caller, cursor: Option<&str>) -> Result<Resynced> {
    Ok(orders::resync(env, caller, cursor).await?)
}
