//! Counters' side of the log: a batch of changes lands as one write of a checkpoint, in a transaction
//! with the records of its likes and keys.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::counter::Counter;
use super::dedup::{self, Like};
use super::erased::Erasures;
use super::group_store::Groups;
use super::shard::{Sum, UNCHECKED_MAX, share};
use super::update::Update;
use crate::base::{Error, Result, Time, is_hex};
use crate::ingest::{Checkpoint, Logged, Sink};
use crate::resource::{Head, Scope};
use crate::storage::{Call, Env, Item, Log, Operation, TRANSACTION_WRITES_MAX, Write};

impl Sink for Counter {
    type Entry = Update;
    type Totals = Sum;

    /// The checkpoint takes the transaction's last place.
    const STEP_ROOM: usize = TRANSACTION_WRITES_MAX - 1;

    const ENDS_AT_BARRIER: bool = false;

    fn lanes(head: &Head<Self>) -> u32 {
        head.state.log_lanes
    }

    fn heartbeats_since(_: &Head<Self>, _: &Log) -> Option<Time> {
        None
    }

    /// What was acknowledged counts, even if the counter has since been made direct.
    fn is_taking(_: &Head<Self>, _: &Log) -> bool {
        true
    }

    fn weight(update: &Update) -> usize {
        update.digest().is_some().into()
    }

    async fn apply(
        op: &Operation<'_>,
        head: &Head<Self>,
        updates: &[Logged<'_, Update>],
        sum: &mut Sum,
    ) -> Result<Vec<Write>> {
        let names = updates.iter().filter_map(|logged| logged.entry.digest());
        let names: BTreeSet<_> = names.filter(|name| is_hex(name, 32)).collect();
        let keys: Vec<_> = names.into_iter().map(|name| dedup::key(&head.scope, name)).collect();
        let likes: Vec<_> = updates.iter().filter_map(|logged| dated_like(logged.entry)).collect();
        let (stored, erasures, groups) = futures::try_join!(
            op.get_many(&keys),
            Erasures::before_storing(op, &likes),
            Groups::load(op),
        )?;
        let history_from = groups.of(head.id()).history_from;
        let mut records = Dedup {
            env: op.env,
            scope: &head.scope,
            most: room(op, updates, sum).await?,
            stored: stored.iter().map(|item| (item.sk(), item)).collect(),
            likes: BTreeMap::new(),
            writes: BTreeMap::new(),
        };
        for logged in updates {
            if dated_like(logged.entry).is_some_and(|(person, at)| erasures.cover(person, at)) {
                continue;
            }
            let (before, periods) = (sum.value, logged.entry.periods(history_from));
            match records.apply(logged.entry, logged.queue, sum) {
                Err(cause @ Error::Invalid { .. }) => {
                    logged.set_aside(op.env, &cause.to_string()).await?
                }
                applied => applied?,
            }
            let by = sum.value - before;
            sum.history.add(periods.into_iter().flatten().map(|it| (it, by)));
        }
        sum.history.expire(op.now());
        Ok(records.writes.into_values().collect())
    }

    async fn announce(call: &Call<'_>, head: &Head<Self>) {
        let groups = Groups::load(call).await.unwrap_or_default();
        head.after_write(call, &groups.of(head.id())).await;
    }
}

/// Whose like or unlike it is, as an erasure knows them, and when it was sent.
fn dated_like(update: &Update) -> Option<(&str, Time)> {
    let Update::Like { digest, person, at, .. } = update else { return None };
    Some((person.as_deref().unwrap_or(digest), *at)).filter(|(person, _)| is_hex(person, 32))
}

/// How far from zero this checkpoint may go: its lane's share, less what the lane has counted in
/// other shards of the log.
async fn room(call: &Call<'_>, updates: &[Logged<'_, Update>], sum: &Sum) -> Result<i64> {
    let amount = |logged: &Logged<'_, Update>| match *logged.entry {
        Update::Add { by, .. } | Update::KeyedAdd { by, .. } => by.saturating_abs(),
        Update::Like { .. } => 1,
    };
    let reach = updates.iter().map(amount).fold(sum.value.abs(), i64::saturating_add);
    let Some(lane) = updates.first().map(|it| it.lane).filter(|_| reach > UNCHECKED_MAX) else {
        return Ok(UNCHECKED_MAX);
    };
    let mut others = -sum.value.abs();
    for item in call.query(lane.checkpoints().query()).await? {
        others += item.decode::<Checkpoint<Sum>>()?.totals.value.abs();
    }
    Ok(share(lane.index + 1) - others.max(0))
}

/// The records that one step touches, by name. Each write depends on its digest being as it was read.
struct Dedup<'a> {
    env: &'a Env,
    scope: &'a Scope,
    /// How far from zero the checkpoint may go.
    most: i64,
    stored: BTreeMap<&'a str, &'a Item>,
    /// Those that this step has changed so far.
    likes: BTreeMap<&'a str, Like>,
    writes: BTreeMap<&'a str, Write>,
}

impl<'a> Dedup<'a> {
    fn count(&self, sum: &mut Sum, by: i64) -> Result<()> {
        let value = sum.value.saturating_add(by);
        if value.saturating_abs() > self.most.max(sum.value.abs()) {
            return Err(Error::invalid(
                "by",
                "would take the counter beyond what its log can hold",
            ));
        }
        (sum.value, sum.changes) = (value, sum.changes + 1);
        Ok(())
    }

    fn apply(&mut self, update: &'a Update, queue: &str, sum: &mut Sum) -> Result<()> {
        let name = update.digest().unwrap_or_default();
        let stored = self.stored.get(name).copied();
        let write = match *update {
            Update::Add { by, .. } => return self.count(sum, by),
            _ if !is_hex(name, 32) => return Err(Error::invalid("mark", "is not a fingerprint")),
            Update::KeyedAdd { by, at, .. } => {
                let record = dedup::of_add(self.env, self.scope, name, by, at);
                if self.writes.contains_key(name)
                    || stored.map_or(Ok(false), |it| record.is_live(it))?
                {
                    return Ok(());
                }
                self.count(sum, by)?;
                record.put(0)
            }
            Update::Like { liked, at, .. } => {
                let stored: Option<Like> = stored.map(Item::decode).transpose()?;
                let before = self.likes.get(name).or(stored.as_ref()).cloned();
                let mut before = before.unwrap_or_default();
                if !before.at.is_plausible(self.env.now(), Duration::ZERO) {
                    before.at = Time::default();
                }
                let mut like = update.like(queue).unwrap_or_default();
                if !like.supersedes(&before) {
                    return Ok(());
                }
                like.at = at.max(before.at);
                if liked == before.liked {
                    (like.since, like.user) = (before.since, like.user.or(before.user));
                }
                self.count(sum, i64::from(liked) - i64::from(before.liked))?;
                // Written even if it changes nothing, to hold off an older one in another queue.
                let write = like.replace(dedup::key(self.scope, name), stored.as_ref());
                self.likes.insert(name, like);
                write
            }
        };
        self.writes.insert(name, write);
        Ok(())
    }
}
