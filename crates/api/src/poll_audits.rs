//! The routes by which a poll's ballots are looked into, and kept out of its result.

use http::StatusCode;
use throng_core::polls::{
    self, BallotRecord, Exclusion, ExclusionOutcome, ExclusionRecord, Preview, PreviewAsked,
    Unmatched,
};

use crate::context::{Admin, Auditor, Monitor};
use crate::describe::{Conflict, NotFound};
use crate::extract::{Body, Nothing, PathId, PathIds};
use crate::list::{Items, List, Listing};
use crate::reply::{self, Reply};
use crate::route::routes;

routes! {
    Audits "A poll's ballots, previews of its result, and exclusions.";
    Admin: start_preview, preview, exclude, revoke_exclusion, exclusions, unmatched, ballots;
}

/// Start a recount that seals nothing
///
/// It covers every vote and exclusion that has been acknowledged, and can be made at any time. Read
/// the preview until its `asked_at` is that of this reply, or later.
#[utoipa::path(post, path = "/v1/polls/{id}/preview", operation_id = "startPreview",
    responses((status = 202, description = "The preview is being made."), NotFound))]
async fn start_preview(
    Admin(env, caller): Admin,
    PathId(id): PathId,
    _: Body<Nothing>,
) -> Reply<PreviewAsked> {
    reply::json(StatusCode::ACCEPTED, &polls::start_preview(&env, &caller, &id).await?)
}

/// Read the latest preview
///
/// It is `not_found` until the first one has been made.
#[utoipa::path(get, path = "/v1/polls/{id}/preview", operation_id = "getPreview",
    responses((status = 200, description = "The preview."), NotFound))]
async fn preview(Auditor(env, caller): Auditor, PathId(id): PathId) -> Reply<Preview> {
    reply::ok(&polls::preview(&env, &caller, &id).await?)
}

/// Exclude ballots, until certification starts
///
/// They stay on record and are not counted. The same request again changes nothing.
#[utoipa::path(post, path = "/v1/polls/{id}/exclusions", operation_id = "exclude", responses(
    (status = 200, description = "The record of the exclusion, and whom it matched."),
    NotFound, Conflict,
))]
async fn exclude(
    Admin(env, caller): Admin,
    PathId(id): PathId,
    Body(exclusion): Body<Exclusion>,
) -> Reply<ExclusionOutcome> {
    reply::ok(&polls::exclude(&env, &caller, &id, &exclusion).await?)
}

/// Revoke an exclusion, until certification starts
///
/// It stays on record, and its ballots count again unless another exclusion covers them.
#[utoipa::path(delete, path = "/v1/polls/{id}/exclusions/{exclusion}", operation_id = "revokeExclusion",
    responses((status = 200, description = "The exclusion, revoked."), NotFound, Conflict))]
async fn revoke_exclusion(
    Admin(env, caller): Admin,
    PathIds(id, exclusion): PathIds,
) -> Reply<ExclusionRecord> {
    reply::ok(&polls::revoke_exclusion(&env, &caller, &id, &exclusion).await?)
}

/// List exclusions in order of id, revoked ones too
#[utoipa::path(get, path = "/v1/polls/{id}/exclusions", operation_id = "listExclusions",
    responses((status = 200, description = "A page of exclusions."), NotFound))]
async fn exclusions(
    Auditor(env, caller): Auditor,
    PathId(id): PathId,
    listing: Listing,
) -> Reply<List<ExclusionRecord>> {
    listing.reply(|slice| polls::exclusions(&env, &caller, &id, slice)).await
}

/// List the exclusions in force that name someone with no ballot
///
/// It gives only counts, so that an operator can check before certifying.
#[utoipa::path(get, path = "/v1/polls/{id}/unmatched", operation_id = "listUnmatched",
    responses((status = 200, description = "A page of exclusions' ids, with counts."), NotFound))]
async fn unmatched(
    Monitor(env, caller): Monitor,
    PathId(id): PathId,
    listing: Listing,
) -> Reply<List<Unmatched>> {
    listing.reply(|slice| polls::unmatched(&env, &caller, &id, slice)).await
}

/// List ballots, in order of receipt
///
/// After certification these are exactly what `counts` and `digest` were computed from.
#[utoipa::path(get, path = "/v1/polls/{id}/ballots", operation_id = "listBallots",
    responses((status = 200, description = "A page of ballots."), NotFound))]
async fn ballots(
    Auditor(env, caller): Auditor,
    PathId(id): PathId,
    listing: Listing<25_000>,
) -> Reply<List<BallotRecord>> {
    let mut items = Items::default();
    let visit = |ballot| items.push(&ballot);
    let next = polls::each_ballot(&env, &caller, &id, listing.slice(), visit).await?;
    listing.reply_with(items, next)
}
