//! The routes of counters and likes.

use std::collections::{BTreeMap, BTreeSet};

use http::StatusCode;
use serde::Deserialize;
use serde_json::json;
use throng_core::Id;
use throng_core::counters::{self, Adds, Counted, GroupName, GroupSettings, Import, Settings};
use throng_core::error::Error;

use crate::Problem;
use crate::context::{Admin, Asked, Auditor, Monitor, Service, SignedIn, User};
use crate::extract::{Body, Key, Nothing, PathId};
use crate::list::Listing;
use crate::params::Params;
use crate::reply::{self, Caching, Reply};

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Add {
    by: i64,
}

impl Default for Add {
    fn default() -> Self {
        Self { by: 1 }
    }
}

pub async fn add(
    User(env, caller): User,
    PathId(id): PathId,
    Key(key): Key,
    Body(Add { by }): Body<Add>,
) -> Reply {
    let counted = counters::add(&env, &caller, &id, by, key.as_ref()).await?;
    reply::keyed(status(counted), &json!({"id": id, "added": by}), counted == Counted::Before)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Batch {
    adds: Adds,
}

pub async fn add_batch(
    Service(env, caller): Service,
    Key(key): Key,
    Body(batch): Body<Batch>,
) -> Reply {
    let outcomes = counters::add_batch(&env, &caller, &batch.adds, key.as_ref()).await?;
    let is_replay = outcomes.values().all(|outcome| *outcome == Ok(Counted::Before));
    let results = outcomes.into_iter().map(|(id, outcome)| match outcome {
        Ok(counted) => (id, json!({"status": status(counted).as_u16()})),
        Err(error) => (id, Problem::from(error).entry()),
    });
    let results: BTreeMap<_, _> = results.collect();
    reply::keyed(StatusCode::OK, &json!({"results": results}), is_replay)
}

pub async fn like(who: User, PathId(id): PathId, params: Params, _: Body<Nothing>) -> Reply {
    set_liked(who, &id, &params, true).await
}

pub async fn unlike(who: User, PathId(id): PathId, params: Params, _: Body<Nothing>) -> Reply {
    set_liked(who, &id, &params, false).await
}

async fn set_liked(User(env, caller): User, id: &Id, params: &Params, liked: bool) -> Reply {
    let counted = counters::set_liked(&env, &caller, id, params.user()?, liked).await?;
    reply::json(status(counted), &json!({"liked": liked}))
}

fn status(counted: Counted) -> StatusCode {
    match counted {
        Counted::Now | Counted::Before => StatusCode::OK,
        Counted::Logged => StatusCode::ACCEPTED,
    }
}

pub async fn own_like(
    SignedIn(env, caller): SignedIn,
    PathId(id): PathId,
    params: Params,
) -> Reply {
    let liked = counters::liked(&env, &caller, &[id.clone()].into(), params.user()?).await?;
    reply::ok(&json!({"liked": liked[&id]}))
}

pub async fn own_likes(SignedIn(env, caller): SignedIn, params: Params) -> Reply {
    let liked = counters::liked(&env, &caller, &ids(&params)?, params.user()?).await?;
    reply::ok(&json!({"liked": liked}))
}

pub async fn read(
    Asked(env, caller): Asked,
    PathId(id): PathId,
    params: Params,
    caching: Caching,
) -> Reply {
    caching.reply(&counters::read(&env, &caller, &id, params.freshness()?).await?)
}

pub async fn read_many(Asked(env, caller): Asked, params: Params, caching: Caching) -> Reply {
    caching.reply(&counters::read_many(&env, &caller, &ids(&params)?, params.freshness()?).await?)
}

/// `?ids=a,b`. An id that is named twice is read once.
fn ids(params: &Params) -> Result<BTreeSet<Id>, Error> {
    let ids = params.get::<String>("ids")?;
    let ids = ids.ok_or_else(|| Error::invalid("ids", "is required, as in ?ids=a,b"))?;
    ids.split(',').map(|id| id.parse().map_err(|cause| Error::invalid("ids", cause))).collect()
}

pub async fn configure(
    Admin(env, caller): Admin,
    PathId(id): PathId,
    Body(settings): Body<Settings>,
) -> Reply {
    reply::ok(&counters::configure(&env, &caller, &id, &settings).await?)
}

pub async fn delete(Admin(env, caller): Admin, PathId(id): PathId) -> Reply {
    counters::delete(&env, &caller, &id).await?;
    reply::deleting(&id)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Imports {
    #[serde(deserialize_with = "throng_core::json::objects")]
    counters: Vec<Import>,
}

pub async fn import(Admin(env, caller): Admin, Body(body): Body<Imports>) -> Reply {
    let outcomes = counters::import(&env, &caller, &body.counters).await?;
    let results = outcomes.into_iter().map(|outcome| match outcome {
        Ok(rows) => json!({"status": 200, "imported": rows}),
        Err(error) => Problem::from(error).entry(),
    });
    reply::ok(&json!({"results": results.collect::<Vec<_>>()}))
}

pub async fn export(Monitor(env, caller): Monitor, params: Params, listing: Listing) -> Reply {
    let group = params.get::<GroupName>("group")?;
    listing.reply(|slice| counters::export(&env, &caller, group.as_ref(), slice)).await
}

pub async fn groups(Auditor(env, caller): Auditor, listing: Listing) -> Reply {
    listing.reply(|slice| counters::list_groups(&env, &caller, slice)).await
}

pub async fn group(Auditor(env, caller): Auditor, PathId(name): PathId<GroupName>) -> Reply {
    reply::ok(&counters::read_group(&env, &caller, &name).await?)
}

pub async fn put_group(
    Admin(env, caller): Admin,
    PathId(name): PathId<GroupName>,
    Body(settings): Body<GroupSettings>,
) -> Reply {
    reply::ok(&counters::put_group(&env, &caller, &name, &settings).await?)
}

pub async fn delete_group(Admin(env, caller): Admin, PathId(name): PathId<GroupName>) -> Reply {
    counters::delete_group(&env, &caller, &name).await?;
    reply::json(StatusCode::ACCEPTED, &json!({"name": name, "deleted": true}))
}
