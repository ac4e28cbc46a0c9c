//! Likes: each user counts once, however their likes and unlikes repeat and race.

use std::collections::{BTreeMap, BTreeSet};

use super::counter::{self, BATCH_MAX, Counter};
use super::dedup::{self, Like, digest_of};
use super::erased::Erasures;
use super::update::Update;
use super::write::{Counted, write};
use crate::base::{Caller, Id, Person, Result, Right, Time, check_length};
use crate::resource::{Freshness, Head};
use crate::storage::{CROWD_BUDGET, Call, Env, Operation, in_parallel};

/// A list this short may be of what the user has just liked, and costs little to read for sure.
const SHORT_FEED_MAX: usize = 10;

/// Likes or unlikes, for the caller or for the `user` whom a service names. Either way it counts
/// against that user's rate limit. It is always safe to send again.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn set_liked(
    env: &Env,
    caller: &Caller,
    id: &Id,
    user: Option<Person>,
    liked: bool,
) -> Result<Counted> {
    caller.require(Right::TakePart)?;
    let is_limited = user.is_some() || !caller.has(Right::Serve);
    let (op, user) = (env.operation(CROWD_BUDGET), caller.acting_for(user)?);
    op.answer(say(&op, caller, id, (user, liked, env.now()), is_limited)).await
}

/// The same for a service that passes on what a user said at `sent_at`, as from a topic. A backlog
/// says nothing of the user's pace, so no rate limit applies. If the user has been erased since, it
/// counts nothing.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn replay_like(
    env: &Env,
    caller: &Caller,
    id: &Id,
    (user, liked): (Person, bool),
    sent_at: Time,
) -> Result<Counted> {
    caller.require(Right::Serve)?;
    let (op, person) = (env.operation(CROWD_BUDGET), digest_of(&user.in_one_spelling()));
    // Dated first, so that an erasure which this check misses covers it.
    let at = env.now();
    if Erasures::of(&op, [person.as_str()].into()).await?.cover(&person, sent_at) {
        return Ok(Counted::Before);
    }
    op.answer(say(&op, caller, id, (user, liked, at), false)).await
}

async fn say(
    op: &Operation<'_>,
    caller: &Caller,
    id: &Id,
    (user, liked, at): (Person, bool, Time),
    is_limited: bool,
) -> Result<Counted> {
    let (digest, person) = (digest_of(&user), dedup::other_spelling(&user));
    let (head, group) = counter::load(op, id).await?;
    head.state.within(&group).admit_like(caller)?;
    if is_limited {
        group.spend(op, &user).await?;
    }
    let user = (liked && group.settings.keep_likers == Some(true)).then_some(user);
    if user.is_some() {
        head.mark_partitions(op, &[&digest]).await?;
    }
    write(op, head, &group, &Update::Like { liked, digest, at, person, user }).await
}

/// Which of these counters the user likes. A buffered like shows once it has left the log.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn liked(
    env: &Env,
    caller: &Caller,
    ids: &BTreeSet<Id>,
    user: Option<Person>,
) -> Result<BTreeMap<Id, bool>> {
    read_likes(&env.within(Freshness::Recent.budget()), caller, ids, user).await
}

/// The same, but a long list is read from replicas at half the price, as its values are. It can then
/// miss a like of the last second.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn liked_in_feed(
    env: &Env,
    caller: &Caller,
    ids: &BTreeSet<Id>,
    user: Option<Person>,
) -> Result<BTreeMap<Id, bool>> {
    let call = env.within(Freshness::Recent.budget());
    let call = if ids.len() > SHORT_FEED_MAX { call.eventually_consistent() } else { call };
    read_likes(&call, caller, ids, user).await
}

async fn read_likes(
    call: &Call<'_>,
    caller: &Caller,
    ids: &BTreeSet<Id>,
    user: Option<Person>,
) -> Result<BTreeMap<Id, bool>> {
    let digest = digest_of(&caller.acting_for(user)?);
    check_length("ids", ids.len(), 1..=BATCH_MAX)?;
    Head::<Counter>::prefetch(call, ids).await;
    let heads = ids.iter().map(|id| Head::<Counter>::load(call, id));
    let heads = in_parallel(BATCH_MAX, heads).await?;
    let keys: Vec<_> = heads.iter().map(|head| dedup::key(&head.scope, &digest)).collect();
    let records = call.get_many(&keys).await?;
    let mut liked = BTreeSet::new();
    for record in &records {
        liked.extend(record.decode::<Like>()?.liked.then(|| record.pk()));
    }
    let answers = keys.iter().map(|key| liked.contains(key.partition.pk.as_str()));
    Ok(ids.iter().cloned().zip(answers).collect())
}
