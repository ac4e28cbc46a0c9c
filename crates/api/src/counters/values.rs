//! Adding to counters, reading them and changing their settings.

use std::collections::BTreeMap;

use http::StatusCode;
use serde::{Deserialize, Serialize};
use throng_core::Id;
use throng_core::counters::{self, Adds, Counted, CounterView, Settings, SettingsView, Values};
use throng_core::schema::Amount;
use utoipa::openapi::{ObjectBuilder, Ref, RefOr};
use utoipa::{PartialSchema, ToSchema};

use super::ids::Ids;
use crate::context::{Admin, Asked, Participant, Service};
use crate::describe::{NotFound, RateLimited};
use crate::extract::{Body, PathId};
use crate::key::Key;
use crate::params::{Consistent, ForUser, InWindow};
use crate::problem::Outcome;
use crate::reply::{self, Caching, Deleted, Reply};
use crate::route::routes;

routes! {
    Counters "Sums and likes that widen by themselves.";
    Count: add, add_batch;
    Read: read, read_many;
    Admin: configure, delete;
}

#[derive(Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
struct Add {
    #[schema(value_type = Amount)]
    by: i64,
}

impl Default for Add {
    fn default() -> Self {
        Self { by: 1 }
    }
}

#[derive(Serialize, ToSchema)]
struct Added {
    id: Id,
    #[schema(value_type = Amount)]
    added: i64,
}

/// Add to a counter
///
/// A user may add only 1, and only where `writers` is `users`.
#[utoipa::path(post, path = "/v1/counters/{id}/add", operation_id = "add", responses(
    (status = 200, description = "Counted."),
    (status = 202, description = "Logged, in a buffered counter. A key's first record stands."),
    RateLimited,
))]
async fn add(
    Participant(env, caller): Participant,
    PathId(id): PathId,
    Key(key): Key,
    ForUser(user): ForUser,
    Body(Add { by }): Body<Add>,
) -> Reply<Added> {
    let counted = counters::add_for(&env, &caller, &id, by, key.as_ref(), user).await?;
    reply::keyed(status(counted), &Added { id, added: by }, counted == Counted::Before)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Adds, examples(json!({"adds": {"views": 500, "shares": 2}})))]
struct Batch {
    #[schema(schema_with = amounts)]
    adds: Adds,
}

fn amounts() -> ObjectBuilder {
    // utoipa takes no reference for the names.
    let RefOr::T(id) = Id::schema() else { unreachable!("an id is a string") };
    ObjectBuilder::new()
        .property_names(Some(id))
        .additional_properties(Some(RefOr::Ref(Ref::from_schema_name(Amount::name()))))
        .min_properties(Some(1))
        .max_properties(Some(100))
}

#[derive(Serialize, ToSchema)]
struct AddResults {
    results: BTreeMap<Id, Outcome>,
}

/// Add to up to 100 counters
///
/// Each add succeeds or fails by itself.
#[utoipa::path(post, path = "/v1/counters/add", operation_id = "addMany",
    responses((status = 200, description = "The outcome for each counter.")))]
async fn add_batch(
    Service(env, caller): Service,
    Key(key): Key,
    ForUser(user): ForUser,
    Body(batch): Body<Batch>,
) -> Reply<AddResults> {
    let outcomes = counters::add_batch_for(&env, &caller, &batch.adds, key.as_ref(), user).await?;
    let is_replay = outcomes.values().all(|outcome| *outcome == Ok(Counted::Before));
    let results = outcomes.into_iter().map(|(id, outcome)| (id, outcome.map(status).into()));
    reply::keyed(StatusCode::OK, &AddResults { results: results.collect() }, is_replay)
}

pub(super) fn status(counted: Counted) -> StatusCode {
    match counted {
        Counted::Now | Counted::Before => StatusCode::OK,
        Counted::Logged => StatusCode::ACCEPTED,
    }
}

/// Read a counter
///
/// One that was never written is 0.
#[utoipa::path(get, path = "/v1/counters/{id}", operation_id = "getCounter",
    responses((status = 200, description = "The counter.")))]
async fn read(
    Asked(env, caller): Asked,
    PathId(id): PathId,
    Consistent(freshness): Consistent,
    InWindow(window): InWindow,
    caching: Caching,
) -> Reply<CounterView> {
    caching.reply(&counters::read_in(&env, &caller, &id, window, freshness).await?)
}

/// Read up to 100 counters
#[utoipa::path(get, path = "/v1/counters", operation_id = "getCounters",
    responses((status = 200, description = "Their values.")))]
async fn read_many(
    Asked(env, caller): Asked,
    Ids(ids): Ids,
    Consistent(freshness): Consistent,
    InWindow(window): InWindow,
    caching: Caching,
) -> Reply<Values> {
    caching.reply(&counters::read_many_in(&env, &caller, &ids, window, freshness).await?)
}

/// Change a counter's settings
///
/// A counter needs no set-up. Its settings can change at any time.
#[utoipa::path(put, path = "/v1/counters/{id}", operation_id = "configureCounter",
    responses((status = 200, description = "The settings now in force.")))]
async fn configure(
    Admin(env, caller): Admin,
    PathId(id): PathId,
    Body(settings): Body<Settings>,
) -> Reply<SettingsView> {
    reply::ok(&counters::configure(&env, &caller, &id, &settings).await?)
}

/// Delete a counter and its likes
#[utoipa::path(delete, path = "/v1/counters/{id}", operation_id = "deleteCounter", responses(
    (status = 202, description = "It reads 0, and its data is being removed."),
    NotFound,
))]
async fn delete(Admin(env, caller): Admin, PathId(id): PathId) -> Reply<Deleted> {
    counters::delete(&env, &caller, &id).await?;
    reply::deleting(&id)
}
