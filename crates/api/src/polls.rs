//! The routes of polls.

use http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use throng_core::error::Error;
use throng_core::polls::{self, Cast, Exclusion, Patch, Receipt, Settings, Vote};

use crate::Problem;
use crate::context::{Admin, Asked, Auditor, Monitor, Operator, Service, SignedIn, User};
use crate::extract::{Body, Key, Nothing, PathId};
use crate::list::Listing;
use crate::params::Params;
use crate::reply::{self, Caching, Reply};

pub async fn vote(
    User(env, caller): User,
    PathId(id): PathId,
    params: Params,
    key: Result<Key, Problem>,
    Body(mut vote): Body<Vote>,
) -> Reply {
    params.name_nobody("voter")?;
    // A poll that needs no key ignores the header, whatever it holds.
    if let Ok(Key(Some(key))) = key
        && vote.key.get_or_insert_with(|| key.to_string()) != key.as_str()
    {
        Err(Error::invalid("key", "differs from the Idempotency-Key header"))?;
    }
    let cast = polls::cast(&env, &caller, &id, &vote).await?;
    match cast.ballot() {
        Some(ballot) => reply::json(status(&cast), ballot),
        None => reply::json(status(&cast), &Logged { receipt: cast.receipt() }),
    }
}

#[derive(Serialize)]
struct Logged {
    receipt: Receipt,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Batch {
    #[serde(deserialize_with = "throng_core::json::objects")]
    ballots: Vec<Vote>,
}

#[derive(Serialize)]
struct Outcomes {
    results: Vec<Outcome>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Cast {
        status: u16,
        receipt: Receipt,
        #[serde(skip_serializing_if = "Option::is_none")]
        remaining: Option<u64>,
    },
    Refused(Value),
}

pub async fn vote_batch(
    Service(env, caller): Service,
    PathId(id): PathId,
    Body(batch): Body<Batch>,
) -> Reply {
    let outcomes = polls::cast_batch(&env, &caller, &id, &batch.ballots).await?;
    let results = outcomes.into_iter().map(|outcome| match outcome {
        Ok(cast) => Outcome::Cast {
            status: status(&cast).as_u16(),
            receipt: cast.receipt(),
            remaining: cast.ballot().and_then(|ballot| ballot.remaining),
        },
        Err(error) => Outcome::Refused(Problem::from(error).entry()),
    });
    reply::ok(&Outcomes { results: results.collect() })
}

fn status(cast: &Cast) -> StatusCode {
    match cast {
        Cast::Stored(_) => StatusCode::CREATED,
        Cast::Logged(_) => StatusCode::ACCEPTED,
        _ => StatusCode::OK,
    }
}

pub async fn own_ballot(
    SignedIn(env, caller): SignedIn,
    PathId(id): PathId,
    params: Params,
) -> Reply {
    reply::ok(&polls::own_ballot(&env, &caller, &id, params.user()?).await?)
}

pub async fn read(
    Asked(env, caller): Asked,
    PathId(id): PathId,
    params: Params,
    caching: Caching,
) -> Reply {
    caching.reply_if_found(polls::read(&env, &caller, &id, params.freshness()?).await)
}

pub async fn list(Monitor(env, caller): Monitor, listing: Listing) -> Reply {
    listing.reply(|slice| polls::list(&env, &caller, slice)).await
}

pub async fn create(
    Admin(env, caller): Admin,
    PathId(id): PathId,
    Body(settings): Body<Settings>,
) -> Reply {
    reply::created(polls::create(&env, &caller, &id, settings).await?)
}

pub async fn patch(
    Operator(env, caller): Operator,
    PathId(id): PathId,
    Body(patch): Body<Patch>,
) -> Reply {
    reply::ok(&polls::patch(&env, &caller, &id, &patch).await?)
}

pub async fn delete(Admin(env, caller): Admin, PathId(id): PathId) -> Reply {
    polls::delete(&env, &caller, &id).await?;
    reply::deleting(&id)
}

pub async fn close(Operator(env, caller): Operator, PathId(id): PathId, _: Body<Nothing>) -> Reply {
    reply::json(StatusCode::ACCEPTED, &polls::close(&env, &caller, &id).await?)
}

pub async fn certify(
    Operator(env, caller): Operator,
    PathId(id): PathId,
    _: Body<Nothing>,
) -> Reply {
    reply::json(StatusCode::ACCEPTED, &polls::certify(&env, &caller, &id).await?)
}

pub async fn publish(
    Operator(env, caller): Operator,
    PathId(id): PathId,
    _: Body<Nothing>,
) -> Reply {
    reply::ok(&polls::publish(&env, &caller, &id).await?)
}

pub async fn exclude(
    Admin(env, caller): Admin,
    PathId(id): PathId,
    Body(exclusion): Body<Exclusion>,
) -> Reply {
    reply::ok(&polls::exclude(&env, &caller, &id, &exclusion).await?)
}

pub async fn exclusions(
    Auditor(env, caller): Auditor,
    PathId(id): PathId,
    listing: Listing,
) -> Reply {
    listing.reply(|slice| polls::exclusions(&env, &caller, &id, slice)).await
}

pub async fn ballots(
    Auditor(env, caller): Auditor,
    PathId(id): PathId,
    listing: Listing<10_000>,
) -> Reply {
    listing.reply(|slice| polls::ballots(&env, &caller, &id, slice)).await
}

pub async fn timeline(
    Monitor(env, caller): Monitor,
    PathId(id): PathId,
    params: Params,
    listing: Listing,
) -> Reply {
    let since = params.get("since")?;
    listing.reply(|slice| polls::timeline(&env, &caller, &id, since, slice)).await
}
