//! Adding to one counter or to many.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::counter::{self, BATCH_MAX, Counter};
use super::shard::VALUE_MAX;
use super::update::Update;
use super::write::{Counted, write};
use crate::base::{
    COUNT_MAX, Caller, Error, Id, IdempotencyKey, Person, Result, Right, check_length, fingerprint,
};
use crate::resource::{Head, IdempotencyRecord, idempotency};
use crate::storage::{
    BULK_BUDGET, CROWD_BUDGET, Call, Env, Item, Operation, Table, each_in_parallel,
};

pub(super) const ADDS_AT_ONCE: usize = 32;

/// Adds `by`, which may be negative. Without a key it must not be sent again after
/// [`Error::OutcomeUnknown`].
pub async fn add(
    env: &Env,
    caller: &Caller,
    id: &Id,
    by: i64,
    key: Option<&IdempotencyKey>,
) -> Result<Counted> {
    add_for(env, caller, id, by, key, None).await
}

/// [`add`], against the rate limit of the `user` whom a service names.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn add_for(
    env: &Env,
    caller: &Caller,
    id: &Id,
    by: i64,
    key: Option<&IdempotencyKey>,
    user: Option<Person>,
) -> Result<Counted> {
    let subject = caller.require(Right::TakePart)?;
    let is_limited = user.is_some() || !caller.has(Right::Serve);
    let user = is_limited.then(|| caller.acting_for(user)).transpose()?;
    check_amount("by", by)?;
    let digest = key.map(|key| fingerprint(&["add", subject.as_str(), key.as_str()]));
    add_once(&env.operation(CROWD_BUDGET), caller, id, by, digest, user.as_ref()).await
}

/// Adds to each counter by itself, and gives each one's outcome. Sending the same batch again with
/// its key makes only the adds that are missing.
pub async fn add_batch(
    env: &Env,
    caller: &Caller,
    adds: &Adds,
    key: Option<&IdempotencyKey>,
) -> Result<BTreeMap<Id, Result<Counted>>> {
    add_batch_for(env, caller, adds, key, None).await
}

/// [`add_batch`], with each add counted against the rate limit of `user`.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn add_batch_for(
    env: &Env,
    caller: &Caller,
    Adds(adds): &Adds,
    key: Option<&IdempotencyKey>,
    user: Option<Person>,
) -> Result<BTreeMap<Id, Result<Counted>>> {
    let subject = caller.require(Right::Serve)?;
    check_length("adds", adds.len(), 1..=BATCH_MAX)?;
    adds.iter().try_for_each(|(id, &by)| check_amount(&format!("adds.{id}"), by))?;
    let batch = env.within(BULK_BUDGET);
    let digest = key.map(|key| fingerprint(&["batch", subject.as_str(), key.as_str()]));
    if let Some(digest) = &digest {
        bind_key(&batch, digest, &Item::to_json(adds)).await?;
    }
    Head::<Counter>::prefetch(&batch, &adds.keys().cloned().collect()).await;
    let (batch, digest, user) = (&batch, &digest, user.as_ref());
    let outcomes = adds.iter().map(|(id, &by)| async move {
        (id.clone(), add_once(&Operation::new(*batch), caller, id, by, digest.clone(), user).await)
    });
    Ok(each_in_parallel(ADDS_AT_ONCE, outcomes).await.into_iter().collect())
}

async fn add_once(
    op: &Operation<'_>,
    caller: &Caller,
    id: &Id,
    by: i64,
    digest: Option<String>,
    limited_user: Option<&Person>,
) -> Result<Counted> {
    op.answer(async {
        let (head, group) = counter::load(op, id).await?;
        head.state.within(&group).in_force().writers.admit(caller)?;
        if by != 1 && !caller.has(Right::Serve) {
            return Err(Error::Forbidden("a user may add only 1"));
        }
        if let Some(user) = limited_user {
            group.spend(op, user).await?;
        }
        let keyed = |digest| Update::KeyedAdd { by, digest, at: op.now() };
        let plain = Update::Add { by, at: group.history_from.map(|_| op.now()) };
        write(op, head, &group, &digest.map_or(plain, keyed)).await
    })
    .await
}

/// Ties a key to one whole batch. The counters' own records would not notice a batch of other ids.
async fn bind_key(call: &Call<'_>, digest: &str, request: &str) -> Result<()> {
    let key = Table::Main.partition(format!("batch/{digest}")).key("key");
    let record =
        IdempotencyRecord::at(call.env, key, request, call.now()).lasting(idempotency::DAY);
    match Operation::new(*call).write(&[record.put(0)]).await? {
        Ok(()) => Ok(()),
        Err(taken) => record.recall(taken.first()).map(drop),
    }
}

pub(super) fn check_amount(field: &str, by: i64) -> Result<()> {
    if by.unsigned_abs() <= COUNT_MAX {
        return Ok(());
    }
    Err(Error::invalid(field, format!("must be within ±{VALUE_MAX}, not {by}")))
}

/// How much to add to each counter.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
#[schema(as = Amounts)]
pub struct Adds(pub BTreeMap<Id, i64>);

// By hand, because a map would silently drop the first of two adds to one counter.
impl<'de> Deserialize<'de> for Adds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Distinct;

        impl<'de> Visitor<'de> for Distinct {
            type Value = Adds;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object of counters and amounts")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Adds, A::Error> {
                let mut adds = BTreeMap::new();
                while let Some((id, by)) = map.next_entry::<Id, i64>()? {
                    if adds.insert(id.clone(), by).is_some() {
                        return Err(de::Error::custom(format!("names {id} twice")));
                    }
                }
                Ok(Adds(adds))
            }
        }

        deserializer.deserialize_map(Distinct)
    }
}
