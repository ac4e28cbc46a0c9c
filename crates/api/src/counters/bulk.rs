//! Importing and exporting counts and likes.

use http::StatusCode;
use serde::{Deserialize, Serialize};
use throng_core::counters::{self, CounterLike, CounterValue, GroupName, Import};
use utoipa::ToSchema;

use crate::context::{Admin, Monitor};
use crate::extract::Body;
use crate::list::{List, Listing};
use crate::params::parameters;
use crate::problem::Outcome;
use crate::reply::{self, Reply};
use crate::route::routes;

routes! {
    Counters "Sums and likes that widen by themselves.";
    Admin: import, export, export_likes;
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"counters": [{"id": "post:17", "value": 120, "users": ["ana", "ben"]}]})))]
struct CounterImports {
    #[serde(deserialize_with = "throng_core::json::objects")]
    #[schema(min_items = 1, max_items = 100)]
    counters: Vec<Import>,
}

#[derive(Serialize, ToSchema)]
struct ImportResults {
    results: Vec<ImportOutcome>,
}

#[derive(Serialize, ToSchema)]
struct ImportOutcome {
    #[serde(flatten)]
    outcome: Outcome,
    /// How many of its value and users were new.
    #[serde(skip_serializing_if = "Option::is_none")]
    imported: Option<u64>,
}

/// Bring in another system's counts and likes
///
/// Safe to repeat at any time. Each counter succeeds or fails by itself, and may be named once. One
/// request has at most 500 users in all.
#[utoipa::path(post, path = "/v1/counter-imports", operation_id = "importCounters",
    responses((status = 200, description = "The outcome for each counter, in order.")))]
async fn import(
    Admin(env, caller): Admin,
    Body(body): Body<CounterImports>,
) -> Reply<ImportResults> {
    let outcomes = counters::import(&env, &caller, &body.counters).await?;
    let results = outcomes.into_iter().map(|outcome| ImportOutcome {
        imported: outcome.as_ref().ok().copied(),
        outcome: outcome.map(|_| StatusCode::OK).into(),
    });
    reply::ok(&ImportResults { results: results.collect() })
}

parameters! {
    /// Only ids that start with this and a colon. For `_`, those in no other group.
    InGroup("group": GroupName);
}

/// List every counter that has been written, in no order
///
/// It scans the table. A page can be short or empty, and yet not be the last.
#[utoipa::path(get, path = "/v1/counter-values", operation_id = "listCounterValues",
    responses((status = 200, description = "A page of counters.")))]
async fn export(
    Monitor(env, caller): Monitor,
    InGroup(group): InGroup,
    listing: Listing,
) -> Reply<List<CounterValue>> {
    listing.reply(|slice| counters::export(&env, &caller, group.as_ref(), slice)).await
}

/// List every like of every counter, in no order
///
/// It scans the table. A page can be short or empty, and yet not be the last.
#[utoipa::path(get, path = "/v1/counter-likes", operation_id = "listCounterLikes",
    responses((status = 200, description = "A page of likes.")))]
async fn export_likes(
    Admin(env, caller): Admin,
    InGroup(group): InGroup,
    listing: Listing,
) -> Reply<List<CounterLike>> {
    listing.reply(|slice| counters::export_likes(&env, &caller, group.as_ref(), slice)).await
}
