//! The routes of orders. Text that is no order's id is simply an order that does not exist.

use http::StatusCode;
use serde::Deserialize;
use throng_core::sales::orders::{self, Amendment, Cart, Filter, OrderId};
use throng_core::{Person, Time};

use crate::context::{Admin, Service, SignedIn, User};
use crate::extract::{Body, Key, Nothing, PathId};
use crate::list::Listing;
use crate::params::Params;
use crate::reply::{self, Reply};

pub async fn place(
    User(env, caller): User,
    key: Key,
    params: Params,
    Body(cart): Body<Cart>,
) -> Reply {
    params.name_nobody("buyer")?;
    let order = orders::place(&env, &caller, &cart, &key.required()?).await?;
    let status = if order.value.was_queued { StatusCode::ACCEPTED } else { StatusCode::CREATED };
    reply::keyed(status, &order.value, order.is_replay)
}

pub async fn get(SignedIn(env, caller): SignedIn, PathId(id): PathId<String>) -> Reply {
    reply::ok(&orders::get(&env, &caller, &OrderId::parse(&id)?).await?)
}

pub async fn list(SignedIn(env, caller): SignedIn, params: Params, listing: Listing) -> Reply {
    let mut filter = Filter::default();
    filter.stock = params.get("stock")?;
    filter.buyer = params.get("buyer")?;
    filter.state = params.get("state")?;
    listing.reply(|slice| orders::list(&env, &caller, &filter, slice)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Confirm {
    #[serde(default)]
    reacquire: bool,
}

pub async fn confirm(
    Service(env, caller): Service,
    PathId(id): PathId<String>,
    Body(confirm): Body<Confirm>,
) -> Reply {
    reply::ok(&orders::confirm(&env, &caller, &OrderId::parse(&id)?, confirm.reacquire).await?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Extend {
    expires_at: Time,
}

pub async fn extend(
    Service(env, caller): Service,
    PathId(id): PathId<String>,
    Body(extend): Body<Extend>,
) -> Reply {
    reply::ok(&orders::extend(&env, &caller, &OrderId::parse(&id)?, extend.expires_at).await?)
}

pub async fn amend(
    User(env, caller): User,
    PathId(id): PathId<String>,
    key: Key,
    Body(amendment): Body<Amendment>,
) -> Reply {
    let (key, id) = (key.required()?, OrderId::parse(&id)?);
    let order = orders::amend(&env, &caller, &id, &amendment, &key).await?;
    reply::keyed(StatusCode::OK, &order.value, order.is_replay)
}

pub async fn cancel(
    User(env, caller): User,
    PathId(id): PathId<String>,
    _: Body<Nothing>,
) -> Reply {
    reply::ok(&orders::cancel(&env, &caller, &OrderId::parse(&id)?).await?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Erasure {
    person: Person,
}

pub async fn erase(Admin(env, caller): Admin, Body(erasure): Body<Erasure>) -> Reply {
    reply::json(StatusCode::ACCEPTED, &orders::erase(&env, &caller, &erasure.person).await?)
}
