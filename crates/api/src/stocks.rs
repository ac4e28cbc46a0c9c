//! The routes of stocks.

use http::StatusCode;
use serde::{Deserialize, Serialize};
use throng_core::sales::stocks::draw::DrawView;
use throng_core::sales::stocks::{
    self, Books, Patch, Restocked, SeatsView, Settings, SettingsView, StockView, Supply,
    TimelinePoint, Transfer, Transferred, Withdrawn,
};
use throng_core::schema::Quantity;
use utoipa::ToSchema;

use crate::context::{Admin, Asked, Auditor, Monitor, Operator, Service};
use crate::describe::{Conflict, NotFound};
use crate::extract::{Body, PathId};
use crate::key::{Key, RequiredKey};
use crate::list::{List, Listing};
use crate::params::{Consistent, IfVersion, InSection, Since, parameters};
use crate::reply::{self, Caching, Deleted, Reply};
use crate::route::routes;

routes! {
    Stocks "Units or seats that are never oversold.";
    Decrement: take, restock, withdraw, transfer;
    Read: read, seats, draw;
    Admin: list, create, patch, delete, settings, books, timeline;
}

#[derive(Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
struct Take {
    #[schema(value_type = Quantity)]
    quantity: u64,
}

impl Default for Take {
    fn default() -> Self {
        Self { quantity: 1 }
    }
}

#[derive(Serialize, ToSchema)]
struct Taken {
    #[schema(value_type = Quantity)]
    taken: u64,
}

/// Decrement if there is enough
///
/// Makes no order, and is a 400 on a fair or seated stock. Without a key, it is not safe to repeat
/// after `outcome_unknown`.
#[utoipa::path(post, path = "/v1/stocks/{id}/take", operation_id = "take",
    responses((status = 200, description = "Taken."), NotFound, Conflict))]
async fn take(
    Service(env, caller): Service,
    PathId(id): PathId,
    Key(key): Key,
    Body(take): Body<Take>,
) -> Reply<Taken> {
    let taken = stocks::take(&env, &caller, &id, take.quantity, key.as_ref()).await?;
    reply::keyed(StatusCode::OK, &Taken { taken: taken.value }, taken.is_replay)
}

/// Add units or seats
#[utoipa::path(post, path = "/v1/stocks/{id}/restock", operation_id = "restock",
    responses((status = 200, description = "Added to `total`."), NotFound, Conflict))]
async fn restock(
    Service(env, caller): Service,
    PathId(id): PathId,
    RequiredKey(key): RequiredKey,
    Body(supply): Body<Supply>,
) -> Reply<Restocked> {
    let restocked = stocks::restock(&env, &caller, &id, &supply, &key).await?;
    reply::keyed(StatusCode::OK, &restocked.value, restocked.is_replay)
}

/// Remove units or seats that are available
#[utoipa::path(post, path = "/v1/stocks/{id}/withdraw", operation_id = "withdraw",
    responses((status = 200, description = "Removed from `total`."), NotFound, Conflict))]
async fn withdraw(
    Service(env, caller): Service,
    PathId(id): PathId,
    RequiredKey(key): RequiredKey,
    Body(supply): Body<Supply>,
) -> Reply<Withdrawn> {
    let withdrawn = stocks::withdraw(&env, &caller, &id, &supply, &key).await?;
    reply::keyed(StatusCode::OK, &withdrawn.value, withdrawn.is_replay)
}

/// Move free units or seats to another stock, all or none
///
/// Conflicts are `sold_out` and `seat_taken`.
#[utoipa::path(post, path = "/v1/stocks/{id}/transfer", operation_id = "transfer",
    responses((status = 200, description = "Moved."), NotFound, Conflict))]
async fn transfer(
    Service(env, caller): Service,
    PathId(id): PathId,
    RequiredKey(key): RequiredKey,
    Body(transfer): Body<Transfer>,
) -> Reply<Transferred> {
    let moved = stocks::transfer(&env, &caller, &id, &transfer, &key).await?;
    reply::keyed(StatusCode::OK, &moved.value, moved.is_replay)
}

/// Read every setting of a stock that is in force
#[utoipa::path(get, path = "/v1/stocks/{id}/settings", operation_id = "getStockSettings",
    responses((status = 200, description = "The settings."), NotFound))]
async fn settings(Monitor(env, caller): Monitor, PathId(id): PathId) -> Reply<SettingsView> {
    reply::ok(&stocks::settings(&env, &caller, &id).await?)
}

/// Read what is left
#[utoipa::path(get, path = "/v1/stocks/{id}", operation_id = "getStock",
    responses((status = 200, description = "The stock."), NotFound))]
async fn read(
    Asked(env, caller): Asked,
    PathId(id): PathId,
    Consistent(freshness): Consistent,
    caching: Caching,
) -> Reply<StockView> {
    caching.reply_if_found(stocks::read(&env, &caller, &id, freshness).await)
}

/// Read which seats of a section are free
///
/// Without `section` it has every row. Each listed seat is a row of its own. A stock that has no seats
/// answers 404.
#[utoipa::path(get, path = "/v1/stocks/{id}/seats", operation_id = "getSeats",
    responses((status = 200, description = "The seats."), NotFound))]
async fn seats(
    Asked(env, caller): Asked,
    PathId(id): PathId,
    InSection(section): InSection,
    Consistent(freshness): Consistent,
    caching: Caching,
) -> Reply<SeatsView> {
    caching.reply_if_found(stocks::seat_map(&env, &caller, &id, section.as_ref(), freshness).await)
}

/// Read what a draw is committed to, and then its seed
///
/// A stock without `fair.entries_from` answers 404.
#[utoipa::path(get, path = "/v1/stocks/{id}/draw", operation_id = "getDraw",
    responses((status = 200, description = "The draw."), NotFound))]
async fn draw(
    Asked(env, caller): Asked,
    PathId(id): PathId,
    Consistent(freshness): Consistent,
    caching: Caching,
) -> Reply<DrawView> {
    caching.reply_if_found(stocks::draw::read(&env, &caller, &id, freshness).await)
}

/// Read where every unit is, past every cache
#[utoipa::path(get, path = "/v1/stocks/{id}/books", operation_id = "getBooks",
    responses((status = 200, description = "The books."), NotFound))]
async fn books(Auditor(env, caller): Auditor, PathId(id): PathId) -> Reply<Books> {
    reply::ok(&stocks::books(&env, &caller, &id).await?)
}

/// List stocks
#[utoipa::path(get, path = "/v1/stocks", operation_id = "listStocks",
    responses((status = 200, description = "A page of stocks.")))]
async fn list(Monitor(env, caller): Monitor, listing: Listing) -> Reply<List<StockView>> {
    listing.reply(|slice| stocks::list(&env, &caller, slice)).await
}

parameters! {
    /// For creating many: it takes a fifth of the write units until its first buyer or change, and
    /// is not pushed before then. It does nothing for one with seats, a line or a raised peak.
    Dormant("dormant": bool);
}

/// Create a stock
///
/// Other settings than those of the stock that exists give `already_exists`.
#[utoipa::path(put, path = "/v1/stocks/{id}", operation_id = "createStock", responses(
    (status = 200, description = "It exists with these settings."),
    (status = 201, description = "Created."),
    Conflict,
))]
async fn create(
    Admin(env, caller): Admin,
    PathId(id): PathId,
    Dormant(dormant): Dormant,
    Body(settings): Body<Settings>,
) -> Reply<StockView> {
    reply::created(match dormant {
        Some(true) => stocks::create_dormant(&env, &caller, &id, settings).await?,
        _ => stocks::create(&env, &caller, &id, settings).await?,
    })
}

/// Change a stock while it is selling
///
/// An operator may pause, reschedule and rate-limit it. The rest takes an admin. Orders can still be
/// confirmed and cancelled while it is paused.
#[utoipa::path(patch, path = "/v1/stocks/{id}", operation_id = "changeStock",
    responses((status = 200, description = "The stock as changed."), NotFound, Conflict))]
async fn patch(
    Operator(env, caller): Operator,
    PathId(id): PathId,
    IfVersion(version): IfVersion,
    Body(patch): Body<Patch>,
) -> Reply<StockView> {
    reply::ok(&stocks::patch(&env, &caller.if_version(version), &id, &patch).await?)
}

parameters! {
    /// Deletes it even if it has confirmed orders, or seats of another stock's plan.
    Force("force": bool);
}

/// Delete a stock
///
/// One that has confirmed orders, or seats of another stock's plan, gives `wrong_state`, unless it is forced.
#[utoipa::path(delete, path = "/v1/stocks/{id}", operation_id = "deleteStock", responses(
    (status = 202, description = "It is gone, and its data is being removed."),
    NotFound, Conflict,
))]
async fn delete(
    Admin(env, caller): Admin,
    PathId(id): PathId,
    Force(force): Force,
) -> Reply<Deleted> {
    stocks::delete(&env, &caller, &id, force == Some(true)).await?;
    reply::deleting(&id)
}

/// List how the levels moved, oldest first
///
/// A point for each second in which they changed, for 30 minutes. Older points are a minute apart
/// for a day, and an hour apart for 90 days.
#[utoipa::path(get, path = "/v1/stocks/{id}/timeline", operation_id = "listStockTimeline",
    responses((status = 200, description = "A page of points."), NotFound))]
async fn timeline(
    Monitor(env, caller): Monitor,
    PathId(id): PathId,
    Since(since): Since,
    listing: Listing,
) -> Reply<List<TimelinePoint>> {
    listing.reply(|slice| stocks::timeline(&env, &caller, &id, since, slice)).await
}
