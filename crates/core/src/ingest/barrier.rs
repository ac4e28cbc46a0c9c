//! Proving that everything which was acknowledged has left the log.

use std::collections::BTreeSet;
use std::time::Duration;

use futures::FutureExt;

use super::append::OneEach;
use super::{Body, Checkpoint, Cursor, Lane, Shard, Sink, apply_batch};
use crate::base::{CLOCK_SKEW_MAX, Result, Time};
use crate::resource::Head;
use crate::storage::{BULK_BUDGET, Env, Log};

/// How long to wait for barriers to be consumed before sending the missing ones again.
const PATIENCE: Duration = Duration::from_secs(20);
const LOOK_INTERVAL: Duration = Duration::from_millis(250);

/// Kinesis's arrival times are approximate, and by another clock.
const ARRIVAL_DOUBT: Duration = Duration::from_secs(5);
const RECORDS_PER_READ: usize = 10_000;

pub(crate) enum Drainage {
    /// The consumer has not reached every barrier yet.
    Pending,
    Complete,
    /// The consumer has reached every barrier, but records may be missing before one.
    Gap,
}

/// Appends a record that is not an entry to each of `lanes`.
pub(crate) async fn signal(env: &Env, lanes: Vec<Lane>, body: fn() -> Body<()>) -> Result<()> {
    let records: Vec<_> = lanes.into_iter().map(|lane| lane.record(body())).collect();
    let (op, packer) = (env.operation(BULK_BUDGET), env.memory::<OneEach>());
    op.append(&*packer, &Vec::from_iter(&records)).await.into_iter().collect()
}

/// Sends a barrier down every lane and waits a while for them. Nothing may be acknowledged any more.
pub(crate) async fn drain<R: Sink>(env: &Env, head: &Head<R>, since: Time) -> Result<Drainage> {
    let mut checkpoints = checkpoints(env, head).await?;
    signal(env, unsealed(head, &checkpoints), || Body::Barrier).await?;
    let give_up_at = env.now() + PATIENCE;
    while !unsealed(head, &checkpoints).is_empty() {
        if env.now() > give_up_at {
            return Ok(Drainage::Pending);
        }
        tokio::time::sleep(LOOK_INTERVAL).await;
        checkpoints = self::checkpoints(env, head).await?;
    }
    // A barrier proves nothing of the shards that its lane was in before resharding.
    for shard in Shard::list(env).await?.iter().filter(|shard| shard.is_closed) {
        finish(env, head, shard, &checkpoints, since).await?;
    }
    let has_gap = self::checkpoints(env, head).await?.iter().any(|checkpoint| checkpoint.gap);
    Ok(if has_gap { Drainage::Gap } else { Drainage::Complete })
}

/// Waits a while for the consumer to apply all that has been logged so far, and gives the time up
/// to which it has. It stops nothing.
pub(crate) async fn catch_up<R: Sink>(env: &Env, head: &Head<R>) -> Result<Time> {
    let began = env.now();
    // The log's clock may be off either way, and must still date the heartbeats after `began`.
    tokio::time::sleep(CLOCK_SKEW_MAX * 2).await;
    signal(env, lanes(head), || Body::Heartbeat).await?;
    loop {
        tokio::time::sleep(LOOK_INTERVAL).await;
        let mut heard = vec![Time::default(); R::lanes(head) as usize];
        for Checkpoint { lane, heard_at, .. } in checkpoints(env, head).await? {
            heard[lane as usize] = heard[lane as usize].max(heard_at - CLOCK_SKEW_MAX);
        }
        let reached = heard.into_iter().fold(began, Time::min);
        if reached == began || env.now() > began + PATIENCE {
            return Ok(reached);
        }
    }
}

/// Those of this environment's log.
async fn checkpoints<R: Sink>(env: &Env, head: &Head<R>) -> Result<Vec<Checkpoint<()>>> {
    let stream = Log::of(env)?.stream();
    let mut checkpoints = R::checkpoints(&env.within(BULK_BUDGET), head).await?;
    checkpoints.retain(|checkpoint| checkpoint.stream() == stream);
    Ok(checkpoints)
}

pub(crate) fn lanes<R: Sink>(head: &Head<R>) -> Vec<Lane> {
    (0..R::lanes(head)).map(|index| Lane::new(&head.scope, index)).collect()
}

fn unsealed<R: Sink>(head: &Head<R>, checkpoints: &[Checkpoint<()>]) -> Vec<Lane> {
    let sealed: BTreeSet<_> = checkpoints.iter().filter(|it| it.sealed).map(|it| it.lane).collect();
    lanes(head).into_iter().filter(|lane| !sealed.contains(&lane.index)).collect()
}

/// Reads a closed shard to its end, and applies what the consumer has not. If that took parents
/// before children, as it should, there is nothing.
async fn finish<R: Sink>(
    env: &Env,
    head: &Head<R>,
    shard: &Shard,
    checkpoints: &[Checkpoint<()>],
    since: Time,
) -> Result<()> {
    let carried: Vec<_> = lanes(head).into_iter().filter(|lane| shard.carries(lane)).collect();
    let heard_at = |lane: &Lane| {
        let checkpoint =
            checkpoints.iter().find(|it| it.lane == lane.index && it.shard() == shard.id);
        checkpoint.map_or(since, |checkpoint| checkpoint.heard_at)
    };
    let Some(start) = carried.iter().map(heard_at).min() else { return Ok(()) };
    let keys: BTreeSet<_> = carried.iter().map(Lane::partition_key).collect();
    let mut cursor = Cursor::at(&shard.id, start - ARRIVAL_DOUBT);
    while let Some(mut records) = cursor.next(env, RECORDS_PER_READ).await? {
        // Other lanes' checkpoints may lie before where this reading began.
        records.retain(|record| keys.contains(&record.partition_key));
        apply_batch(env, &shard.id, &records, |batch| batch.apply::<R>().boxed())
            .await
            .map_err(|(_, cause)| cause)?;
    }
    Ok(())
}
