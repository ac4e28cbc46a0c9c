//! Groups of counters, and their top lists.

use axum::extract::FromRequestParts;
use http::StatusCode;
use http::request::Parts;
use serde::Serialize;
use serde_json::json;
use throng_core::counters::{self, CounterGroup, GroupName, GroupSettings, TOP_MAX, Top, Window};
use utoipa::ToSchema;

use crate::context::{Admin, Asked, Auditor};
use crate::describe::{Describe, NotFound, Operation};
use crate::extract::{Body, PathId};
use crate::list::{List, Listing};
use crate::params::{InWindow, Params};
use crate::problem::Problem;
use crate::reply::{self, Caching, Reply};
use crate::route::routes;

routes! {
    Counters "Sums and likes that widen by themselves.";
    Read: top;
    Admin: groups, group, put_group, delete_group;
}

/// Read the counters of a group that rose most
///
/// The group must have `top`. With no `window`, it is `24h`.
#[utoipa::path(get, path = "/v1/counter-groups/{name}/top", operation_id = "getTop",
    responses((status = 200, description = "The list."), NotFound))]
async fn top(
    Asked(env, caller): Asked,
    PathId(name): PathId<GroupName>,
    InWindow(window): InWindow,
    Length(limit): Length,
    caching: Caching,
) -> Reply<Top> {
    let window = window.unwrap_or(Window::Day);
    caching.reply_if_found(counters::top(&env, &caller, &name, window, limit).await)
}

/// `?limit=` of a top list.
struct Length(usize);

const LENGTH_DEFAULT: usize = 10;

impl<S: Sync> FromRequestParts<S> for Length {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        Ok(Self(Params::of(parts).get("limit")?.unwrap_or(LENGTH_DEFAULT)))
    }
}

impl Describe for Length {
    fn describe(operation: &mut Operation) {
        let limit =
            json!({"type": "integer", "minimum": 1, "maximum": TOP_MAX, "default": LENGTH_DEFAULT});
        operation.takes(json!({"name": "limit", "in": "query", "schema": limit}));
    }
}

/// List the groups of counters
#[utoipa::path(get, path = "/v1/counter-groups", operation_id = "listCounterGroups",
    responses((status = 200, description = "A page of groups.")))]
async fn groups(Auditor(env, caller): Auditor, listing: Listing) -> Reply<List<CounterGroup>> {
    listing.reply(|slice| counters::list_groups(&env, &caller, slice)).await
}

/// Read a group's settings
#[utoipa::path(get, path = "/v1/counter-groups/{name}", operation_id = "getCounterGroup",
    responses((status = 200, description = "The group."), NotFound))]
async fn group(
    Auditor(env, caller): Auditor,
    PathId(name): PathId<GroupName>,
) -> Reply<CounterGroup> {
    reply::ok(&counters::read_group(&env, &caller, &name).await?)
}

/// Set up every counter whose id starts with the name and a colon
///
/// It changes the settings that it names. A counter's own settings win, then those of the group
/// with the longest name that fits, and those of `_` last. There can be 100 groups.
#[utoipa::path(put, path = "/v1/counter-groups/{name}", operation_id = "configureCounterGroup",
    responses((status = 200, description = "The settings now in force.")))]
async fn put_group(
    Admin(env, caller): Admin,
    PathId(name): PathId<GroupName>,
    Body(settings): Body<GroupSettings>,
) -> Reply<CounterGroup> {
    reply::ok(&counters::put_group(&env, &caller, &name, &settings).await?)
}

#[derive(Serialize, ToSchema)]
struct DeletedGroup {
    name: GroupName,
    deleted: bool,
}

/// Delete a group, and keep its counters
#[utoipa::path(delete, path = "/v1/counter-groups/{name}", operation_id = "deleteCounterGroup",
    responses((status = 202, description = "Its settings no longer apply, except `readers` if that is `services`."), NotFound))]
async fn delete_group(
    Admin(env, caller): Admin,
    PathId(name): PathId<GroupName>,
) -> Reply<DeletedGroup> {
    counters::delete_group(&env, &caller, &name).await?;
    reply::json(StatusCode::ACCEPTED, &DeletedGroup { name, deleted: true })
}
