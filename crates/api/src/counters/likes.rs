//! Liking, and asking who likes what.

use std::collections::BTreeMap;

use serde::Serialize;
use throng_core::counters::{self, Counted, Liker};
use throng_core::{Freshness, Id, Person};
use utoipa::ToSchema;

use super::ids::Ids;
use super::values::status;
use crate::context::{Participant, Service, SignedIn};
use crate::describe::RateLimited;
use crate::extract::{Body, Nothing, PathId};
use crate::list::{List, Listing};
use crate::params::{Consistent, ForUser};
use crate::reply::{self, Reply};
use crate::route::routes;

routes! {
    Counters "Sums and likes that widen by themselves.";
    Count: like, unlike;
    Read: own_like, own_likes, likers;
}

#[derive(Serialize, ToSchema)]
struct Liked {
    liked: bool,
}

#[derive(Serialize, ToSchema)]
struct LikeOutcome {
    liked: bool,
    /// Whether this request changed it. A buffered counter cannot tell, and leaves this out.
    #[serde(skip_serializing_if = "Option::is_none")]
    changed: Option<bool>,
}

/// Like
///
/// Counts a user once, however often it is sent.
#[utoipa::path(put, path = "/v1/counters/{id}/likes/me", operation_id = "like", responses(
    (status = 200, description = "Counted."),
    (status = 202, description = "Logged, in a buffered counter."),
    RateLimited,
))]
async fn like(
    who: Participant,
    PathId(id): PathId,
    ForUser(user): ForUser,
    _: Body<Nothing>,
) -> Reply<LikeOutcome> {
    set_liked(who, &id, user, true).await
}

/// Take a like back
#[utoipa::path(delete, path = "/v1/counters/{id}/likes/me", operation_id = "unlike", responses(
    (status = 200, description = "Taken back."),
    (status = 202, description = "Logged, in a buffered counter."),
    RateLimited,
))]
async fn unlike(
    who: Participant,
    PathId(id): PathId,
    ForUser(user): ForUser,
    _: Body<Nothing>,
) -> Reply<LikeOutcome> {
    set_liked(who, &id, user, false).await
}

async fn set_liked(
    Participant(env, caller): Participant,
    id: &Id,
    user: Option<Person>,
    liked: bool,
) -> Reply<LikeOutcome> {
    let counted = counters::set_liked(&env, &caller, id, user, liked).await?;
    let changed = (counted != Counted::Logged).then_some(counted == Counted::Now);
    reply::json(status(counted), &LikeOutcome { liked, changed })
}

/// Ask whether the caller likes it
#[utoipa::path(get, path = "/v1/counters/{id}/likes/me", operation_id = "getLike",
    responses((status = 200, description = "The answer.")))]
async fn own_like(
    SignedIn(env, caller): SignedIn,
    PathId(id): PathId,
    ForUser(user): ForUser,
) -> Reply<Liked> {
    let liked = counters::liked(&env, &caller, &[id.clone()].into(), user).await?;
    reply::ok(&Liked { liked: liked[&id] })
}

#[derive(Serialize, ToSchema)]
struct Likes {
    liked: BTreeMap<Id, bool>,
}

/// Ask which of up to 100 the caller likes
///
/// With more than 10 ids it can miss a like of the last second, unless `consistent` is true, which
/// any user may ask for here.
#[utoipa::path(get, path = "/v1/likes/me", operation_id = "getLikes",
    responses((status = 200, description = "The answers.")))]
async fn own_likes(
    SignedIn(env, caller): SignedIn,
    Ids(ids): Ids,
    ForUser(user): ForUser,
    Consistent(freshness): Consistent,
) -> Reply<Likes> {
    let liked = match freshness {
        Freshness::Recent => counters::liked_in_feed(&env, &caller, &ids, user).await?,
        Freshness::Consistent => counters::liked(&env, &caller, &ids, user).await?,
    };
    reply::ok(&Likes { liked })
}

/// List who likes a counter
///
/// Its group must have `keep_likers`. A page can be short, and yet not be the last.
#[utoipa::path(get, path = "/v1/counters/{id}/likes", operation_id = "listLikers",
    responses((status = 200, description = "A page of likers.")))]
async fn likers(
    Service(env, caller): Service,
    PathId(id): PathId,
    listing: Listing,
) -> Reply<List<Liker>> {
    listing.reply(|slice| counters::likers(&env, &caller, &id, slice)).await
}
