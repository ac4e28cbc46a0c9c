//! Which counters someone is subscribed to. Only those are pushed, so that a million quiet counters
//! cost `tick` nothing.
//!
//! Anyone can follow any id. So following stores one small item that expires, and nothing more.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::counter::{self, Counter};
use super::group::Inherited;
use super::group_store::Groups;
use super::shard::Sum;
use super::view::CounterView;
use crate::base::{CLOCK_SKEW_MAX, Error, Id, Readers, Result, Time};
use crate::resource::{Freshness, HEAD_AGE_MAX, Head, Kind, Push, Summary, Supervised};
use crate::storage::{Call, Env, Key, Outcome, Stored, Table, Write, millis};

/// The longest that AppSync keeps a connection.
const SUBSCRIPTION_MAX: Duration = Duration::from_secs(24 * 60 * 60);

/// Twice that, so that it needs renewing only once a day.
const TERM: Duration = SUBSCRIPTION_MAX.saturating_mul(2);

#[derive(Serialize, Deserialize)]
struct Following {
    #[serde(with = "millis")]
    until: Time,
}

impl Stored for Following {
    const NAME: &'static str = "following";
}

/// It has no epoch: those who are subscribed to an id stay so when the counter is deleted.
fn key(id: &Id) -> Key {
    Table::Main.partition(format!("counter/{id}/followed")).key("followed")
}

impl Supervised for Counter {
    async fn push(
        call: &Call<'_>,
        head: &Head<Self>,
        summary: &Summary<Sum>,
    ) -> Result<Option<Push>> {
        if !head.is_followed(call).await? {
            return Ok(None);
        }
        let rules = head.state.within(&Groups::load(call).await?.of(head.id())).in_force();
        let view = CounterView::new(head, rules.readers, summary.numbers.value, summary.as_of);
        let is_pushed = rules.live && rules.readers == Readers::Public;
        Ok(Push::new(Kind::Counter, head.id(), &view).filter(|_| is_pushed))
    }

    async fn visited(call: &Call<'_>, head: &Head<Self>, sum: &Sum) -> Result<()> {
        head.nominate(call, &Groups::load(call).await?.of(head.id()), Some(sum)).await
    }
}

impl Head<Counter> {
    /// A counter that is not wide, followed or near a top costs `tick` nothing. A wide one is
    /// nominated by `tick`, which sums it anyway.
    pub(super) async fn after_write(&self, call: &Call<'_>, group: &Inherited) {
        if self.is_wide() || self.is_followed(&call.without_retries()).await == Ok(true) {
            self.announce(call).await;
        }
        if !self.is_wide() && !group.lists.is_empty() {
            Box::pin(self.nominate(&call.halved(), group, None)).await.ok();
        }
    }

    /// Whether anyone may be subscribed. It asks the store once a second at most.
    async fn is_followed(&self, call: &Call<'_>) -> Result<bool> {
        let now = call.now();
        {
            let (until, asked_at) = &mut *self.notes().followed.lock();
            let is_known = now < self.state.followed_until.unwrap_or_default().max(*until);
            if is_known || now.since(*asked_at) < HEAD_AGE_MAX {
                return Ok(is_known);
            }
            *asked_at = now;
        }
        Ok(now < Box::pin(self.followed_until(call)).await?)
    }

    async fn followed_until(&self, call: &Call<'_>) -> Result<Time> {
        let stored = call.load::<Following>(&key(self.id())).await?;
        let until = stored.map(|stored| stored.until).unwrap_or_default();
        self.notes().followed.lock().0 = until;
        Ok(until)
    }
}

/// Learns in one call who of these is followed. If it fails, each is asked about by itself.
pub(super) async fn prefetch(call: &Call<'_>, heads: Vec<&Head<Counter>>) {
    let (keys, asked_at) = (Vec::from_iter(heads.iter().map(|head| key(head.id()))), call.now());
    let Ok(items) = call.halved().get_many(&keys).await else { return };
    let stored: BTreeMap<_, _> = items.iter().map(|item| (item.pk(), item)).collect();
    for (head, key) in heads.into_iter().zip(&keys) {
        let following = stored.get(&*key.partition.pk).map(|item| item.decode::<Following>());
        if let Ok(following) = following.transpose() {
            let until = following.map(|it| it.until).unwrap_or_default();
            *head.notes().followed.lock() = (until, asked_at);
        }
    }
}

/// Has `tick` push the counter's changes for as long as a subscription made now can last. It writes
/// once a day for each counter, however many follow it, and that time takes a second.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn follow(env: &Env, id: &Id) -> Result<()> {
    let call = env.within(Freshness::Recent.budget());
    let (head, group) = counter::load(&call, id).await?;
    if !head.state.within(&group).in_force().live {
        return Err(Error::Forbidden("its `live` setting is `false`; poll its GET instead"));
    }
    let needed_until = env.now() + SUBSCRIPTION_MAX;
    let mut until = head.notes().followed.lock().0;
    let mut backoff = call.backoff();
    while until < needed_until {
        backoff.pause().await?;
        until = head.followed_until(&call).await?;
        if until < needed_until {
            let following = Following { until: env.now() + TERM };
            let put = (Write::store(key(id), &following).expiring(following.until))
                .only_if("attribute_not_exists(pk) OR #until < :needed")
                .bind(":needed", needed_until);
            if matches!(call.best_effort().try_write(&[put]).await?, Outcome::Applied) {
                until = following.until;
            }
        }
    }
    // It is writers who call on `tick`, so the subscription must not begin before they all know.
    let wait = (HEAD_AGE_MAX + CLOCK_SKEW_MAX).saturating_sub(env.now().since(until - TERM));
    if !wait.is_zero() && until.is_plausible(env.now(), TERM) {
        tokio::time::sleep(wait).await;
    }
    Ok(())
}
