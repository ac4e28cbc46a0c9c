//! The consumer: applies a batch from one shard, lane by lane.

use std::collections::BTreeMap;
use std::time::Duration;

use futures::future::BoxFuture;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::record::Unreadable;
use super::{Body, Checkpoint, Checkpoints, Lane, Record, set_aside};
use crate::base::{Error, Result, Time, fingerprint};
use crate::resource::{Head, Resource};
use crate::storage::{BULK_BUDGET, Call, Env, Log, Operation, Outcome, Write, each_in_parallel};

const LANES_AT_ONCE: usize = 16;

/// A whole shard waits on each lost reply, and everything here is safe to repeat.
const PATIENCE: Duration = Duration::from_secs(1);

/// How much smaller a step becomes after one that ran out of time.
const SHRINK: usize = 16;

/// Allows for the clocks of Kinesis and of the consumer when judging what may have expired.
const EXPIRY_MARGIN: Duration = Duration::from_secs(60);

/// A resource that takes entries from the log.
pub(crate) trait Sink: Resource + Sized {
    type Entry: DeserializeOwned + Send + Sync;
    type Totals: Default + Serialize + DeserializeOwned + Send + Sync;

    /// How much one write of a checkpoint covers, in [`weight`](Self::weight).
    const STEP_ROOM: usize;

    /// Whether a barrier ends a lane for good.
    const ENDS_AT_BARRIER: bool;

    fn lanes(head: &Head<Self>) -> u32;

    /// Since when its lanes in `log` have been kept from falling silent, if they are.
    fn heartbeats_since(head: &Head<Self>, log: &Log) -> Option<Time>;

    /// Whether it still takes entries from `log`.
    fn is_taking(head: &Head<Self>, log: &Log) -> bool;

    fn weight(entry: &Self::Entry) -> usize;

    /// Adds `entries` to `totals`, and returns the writes that must land together with those. It
    /// may be run again on the same entries, so whatever it writes itself must be safe to repeat.
    fn apply(
        op: &Operation<'_>,
        head: &Head<Self>,
        entries: &[Logged<'_, Self::Entry>],
        totals: &mut Self::Totals,
    ) -> impl Future<Output = Result<Vec<Write>>> + Send;

    /// Has `tick` pass the new totals on, if it should.
    fn announce(call: &Call<'_>, head: &Head<Self>) -> impl Future<Output = ()> + Send;

    /// Takes in `batch`. A sink that stores its checkpoints itself overrides this and the next.
    fn consume(
        batch: &LaneBatch<'_>,
        head: &Head<Self>,
    ) -> impl Future<Output = Result<()>> + Send {
        batch.catch_up(head)
    }

    /// How far each of its lanes has got in each shard.
    fn checkpoints(
        call: &Call<'_>,
        head: &Head<Self>,
    ) -> impl Future<Output = Result<Vec<Checkpoint<()>>>> + Send {
        Checkpoint::all(call, &head.scope, Self::lanes(head))
    }
}

/// An entry, and where it stands in the log.
pub(crate) struct Logged<'a, E> {
    pub entry: &'a E,
    /// Equal for entries that are applied in the order in which they were logged.
    pub queue: &'a str,
    pub lane: &'a Lane,
    shard: &'a str,
    record: &'a Record,
}

impl<E> Logged<'_, E> {
    /// The same at every delivery of this record, and for no other.
    pub fn token(&self) -> String {
        fingerprint(&[self.queue, &self.record.sequence])
    }

    pub async fn set_aside(&self, env: &Env, cause: &str) -> Result<()> {
        set_aside::keep(env, self.shard, self.record, cause).await
    }
}

/// Hands a lane's records to the [`Sink`] of its kind.
pub(crate) type Route = for<'a> fn(LaneBatch<'a>) -> BoxFuture<'a, Result<()>>;

/// Applies `records`, which follow each other in `shard`. Any of them may have been seen before.
/// On failure, gives the first record that may not have been applied. Other lanes go on meanwhile.
pub(crate) async fn apply_batch<'r>(
    env: &Env,
    shard: &str,
    records: &'r [Record],
    route: Route,
) -> Result<(), (&'r Record, Error)> {
    let mut lanes = BTreeMap::<_, Vec<_>>::new();
    for record in records {
        lanes.entry(&record.partition_key).or_default().push(record);
    }
    let lanes = lanes.into_values().map(|records| async move {
        consume_lane(env, shard, &records, route).await.map_err(|cause| (records[0], cause))
    });
    let failures = each_in_parallel(LANES_AT_ONCE, lanes).await.into_iter().filter_map(Result::err);
    failures.reduce(|a, b| if a.0.follows(&b.0.sequence) { b } else { a }).map_or(Ok(()), Err)
}

async fn consume_lane(env: &Env, shard: &str, records: &[&Record], route: Route) -> Result<()> {
    let log = Log::of(env)?;
    let Some(lane) = Lane::from_partition_key(&records[0].partition_key) else {
        return keep_all(env, shard, records, "its partition key names no lane").await;
    };
    let queue = fingerprint(&[log.stream(), shard, &records[0].partition_key]);
    route(LaneBatch { env, log, shard, queue, lane, records }).await
}

async fn keep_all(env: &Env, shard: &str, records: &[&Record], cause: &str) -> Result<()> {
    for record in records {
        set_aside::keep(env, shard, record, cause).await?;
    }
    Ok(())
}

/// One lane's part of a batch.
pub(crate) struct LaneBatch<'a> {
    env: &'a Env,
    log: &'a Log,
    shard: &'a str,
    queue: String,
    lane: Lane,
    records: &'a [&'a Record],
}

/// Each record of a batch, with what it holds.
pub(crate) struct Read<'a, E>(Vec<(&'a Record, Result<Body<E>, Unreadable>)>);

impl<E> Read<'_, E> {
    /// That of all its entries.
    pub fn weight(&self, weigh: fn(&E) -> usize) -> usize {
        let weights = self.0.iter().map(|(_, body)| match body {
            Ok(Body::Entry(entry)) => weigh(entry),
            _ => 0,
        });
        weights.sum()
    }
}

/// How much one step may cover, and what each entry takes of that.
type Room<E> = (usize, fn(&E) -> usize);

impl<'a> LaneBatch<'a> {
    pub fn env(&self) -> &'a Env {
        self.env
    }

    pub fn lane(&self) -> u32 {
        self.lane.index
    }

    /// The kind of resource that its partition key names.
    pub fn kind(&self) -> &str {
        &self.lane.scope.kind
    }

    pub async fn set_aside(self, cause: &str) -> Result<()> {
        keep_all(self.env, self.shard, self.records, cause).await
    }

    fn operation(&self) -> Operation<'_> {
        Operation::new(self.env.within(BULK_BUDGET).with_patience(PATIENCE))
    }

    pub async fn apply<R: Sink>(self) -> Result<()> {
        let call = self.env.within(BULK_BUDGET).with_patience(PATIENCE);
        // Records of a resource that has been deleted go with it.
        let Some(mut head) = Head::<R>::of_scope(&call, &self.lane.scope).await? else {
            return Ok(());
        };
        if self.lane.index >= R::lanes(&head) {
            head = Head::reload(&call, head.id()).await?;
        }
        if self.lane.index >= R::lanes(&head) || head.scope != self.lane.scope {
            return self.set_aside("its poll or counter has no such lane").await;
        }
        if !R::is_taking(&head, self.log) {
            return Ok(());
        }
        R::consume(&self, &head).await?;
        R::announce(&self.operation(), &head).await;
        Ok(())
    }

    pub fn read<E: DeserializeOwned>(&self) -> Read<'a, E> {
        Read(self.records.iter().map(|&record| (record, record.body())).collect())
    }

    /// Applies what the checkpoint does not include yet, a step at a time.
    pub async fn catch_up<R: Sink>(&self, head: &Head<R>) -> Result<()> {
        let records = self.read::<R::Entry>();
        let mut op = self.operation();
        let mut checkpoint = Checkpoint::of(&op, self.log, &self.lane, self.shard).await?;
        let mut room = R::STEP_ROOM;
        loop {
            let step = self.take_step(head, &records, (room, R::weight), &mut checkpoint).await?;
            let Some((entries, last)) = step else { return Ok(()) };
            let mut writes = match R::apply(&op, head, &entries, &mut checkpoint.totals).await {
                // The table is too slow for so long a step. Delivered again, it would only repeat
                // the same first writes for ever.
                Err(Error::Busy) if entries.len().min(room) >= SHRINK => {
                    (op, room) = (self.operation(), entries.len().min(room) / SHRINK);
                    checkpoint = Checkpoint::of(&op, self.log, &self.lane, self.shard).await?;
                    continue;
                }
                writes => writes?,
            };
            writes.push(checkpoint.advance(&self.lane, last));
            let is_applied = match writes.len() {
                1 => op.write(&writes).await?.is_ok(),
                _ => matches!(op.try_write(&writes).await?, Outcome::Applied),
            };
            if is_applied {
                let growth = if op.remaining() > BULK_BUDGET * 3 / 4 { 2 } else { 1 };
                (op, room) = (self.operation(), R::STEP_ROOM.min(room * growth));
                continue;
            }
            // One throttled item cancels a whole transaction, so the next is smaller.
            room = room.div_ceil(2);
            op.backoff().slow().pause().await?;
            // The write may have landed after all, or another consumer's may have.
            checkpoint = Checkpoint::of(&op, self.log, &self.lane, self.shard).await?;
        }
    }

    /// This batch's own among a lane's `checkpoints`.
    pub fn checkpoint_in<'c>(&self, checkpoints: &'c mut Checkpoints) -> &'c mut Checkpoint<()> {
        checkpoints.entry(self.log, self.lane.index, self.shard)
    }

    /// Moves `checkpoint` past the next entries, and gives them. The sink must store both together.
    pub async fn next_step<'r, R: Sink, E>(
        &'r self,
        head: &Head<R>,
        records: &'r Read<'r, E>,
        room: Room<E>,
        checkpoint: &mut Checkpoint<()>,
    ) -> Result<Option<Vec<Logged<'r, E>>>> {
        Ok(self.take_step(head, records, room, checkpoint).await?.map(|(entries, last)| {
            checkpoint.pass(last);
            entries
        }))
    }

    /// The entries that the next write will cover, and the last record that they span.
    async fn take_step<'r, R: Sink, E, T: Default + Serialize + DeserializeOwned>(
        &'r self,
        head: &Head<R>,
        Read(records): &'r Read<'r, E>,
        (room, weigh): Room<E>,
        checkpoint: &mut Checkpoint<T>,
    ) -> Result<Option<(Vec<Logged<'r, E>>, &'r Record)>> {
        let records = &records[records.partition_point(|(it, _)| checkpoint.includes(it))..];
        if records.is_empty() || checkpoint.sealed {
            return Ok(None);
        }
        checkpoint.gap |= self.may_have_expired(head, checkpoint.heard_at);
        let (mut entries, mut weight) = (Vec::new(), 0);
        for (record, body) in records {
            match body {
                Ok(Body::Entry(entry)) => {
                    weight += weigh(entry);
                    let Self { queue, lane, shard, .. } = self;
                    entries.push(Logged { entry, queue, lane, shard, record });
                }
                Ok(Body::Heartbeat) => {}
                Ok(Body::Barrier) => checkpoint.sealed = R::ENDS_AT_BARRIER,
                Err(cause) => {
                    checkpoint.gap |= matches!(cause, Unreadable::FromLaterRelease(_));
                    set_aside::keep(self.env, self.shard, record, &cause.to_string()).await?;
                }
            }
            if checkpoint.sealed || weight >= room {
                return Ok(Some((entries, record)));
            }
        }
        Ok(Some((entries, records[records.len() - 1].0)))
    }

    /// Whatever follows the checkpoint arrived after it, so none of it has expired unless that has.
    fn may_have_expired<R: Sink>(&self, head: &Head<R>, heard_at: Time) -> bool {
        (R::heartbeats_since(head, self.log).zip(self.log.retention())).is_some_and(
            |(since, kept)| self.env.now().since(heard_at.max(since)) + EXPIRY_MARGIN > kept,
        )
    }
}
