//! The recount's first pass, after which nothing can change what is counted.
//!
//! A buffered poll's lanes are each ended by one write. A direct poll's items are copied into pages,
//! which takes twenty times as long as counting those, so the tick shares that work out.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use super::ballot::Ballot;
use super::definition::Poll;
use super::excluded::{self, Excluded};
use super::pages::Page;
use super::progress::Pass;
use super::state::Phase;
use super::{items, packed};
use crate::base::{Error, Result};
use crate::resource::{Head, Scope};
use crate::storage::{BULK_BUDGET, Env, each_in_parallel};

const PARTITIONS_AT_ONCE: usize = 16;

/// The most shares that one poll is cut into.
pub const SHARES_MAX: u64 = 32;

/// A share has at least so many ballots, which take about as long as starting a function does.
pub const SHARE_BALLOTS_MIN: u64 = 50_000;

/// How long one invocation works. It is short, so that one which has gone silent is soon noticed.
const TERM: Duration = Duration::from_secs(20);

/// After so many, the tick does that share itself.
const FAILURES_MAX: u32 = 3;

/// Some partitions of a direct poll that is being recounted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Share {
    scope: Scope,
    partitions: Vec<u32>,
}

/// Runs [`copy_share`] on other processors than the tick's.
#[async_trait::async_trait]
pub trait Copier: Send + Sync {
    /// Gives what [`copy_share`] returned. A failure is harmless, whatever became of the work.
    async fn copy(&self, share: &Share) -> Result<bool, Box<dyn std::error::Error + Send + Sync>>;

    /// The fewest ballots that are worth an invocation.
    fn ballots_min(&self) -> u64 {
        SHARE_BALLOTS_MIN
    }
}

#[derive(Default)]
struct Chosen(OnceLock<Arc<dyn Copier>>);

/// Has this environment's tick share large recounts out through `copier`. Call it once, at the
/// start. Without it, the tick does all the work itself.
pub fn share_recounts(env: &Env, copier: Arc<dyn Copier>) {
    env.memory::<Chosen>().0.get_or_init(|| copier);
}

/// Works on a share for up to 20 s, and says whether it is complete. It is safe to repeat, and to
/// run twice at once.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn copy_share(env: &Env, share: &Share) -> Result<bool> {
    let head = Head::<Poll>::reload(&env.within(BULK_BUDGET), &share.scope.id).await?;
    let poll = &head.definition;
    if head.scope == share.scope && matches!(head.state.phase, Phase::Certified(_)) {
        return Ok(true);
    }
    let is_its_own = share.partitions.iter().all(|&it| it < poll.layout.partitions);
    // Pages that were written any earlier would shut ballots out.
    if head.scope != share.scope || head.state.phase != Phase::Counting || !is_its_own {
        return Err(Error::invalid("share", "is not of a recount that is under way"));
    }
    let excluded = excluded::load(env, &head).await?;
    let seals = share.partitions.iter().map(|&it| seal_partition(env, &head, &excluded, it));
    match timeout(TERM, each_in_parallel(PARTITIONS_AT_ONCE, seals)).await {
        Ok(sealed) => sealed.into_iter().collect::<Result<()>>().map(|()| true),
        Err(_) => Ok(false),
    }
}

/// Seals every partition of a poll of about so many `ballots`.
pub(super) async fn seal(
    env: &Env,
    head: &Head<Poll>,
    excluded: &Excluded,
    ballots: u64,
) -> Result<()> {
    let (poll, pass) = (&head.definition, Pass::named(head, &["seal"]));
    let mut progress = pass.resume(env).await?.unwrap_or_else(|| pass.start(head, ()));

    let copier = env.memory::<Chosen>().0.get().filter(|_| !poll.is_packed).cloned();
    if let Some(copier) = copier {
        let pending = Vec::from_iter(progress.pending().into_iter().map(|place| place.0));
        let ballots = ballots * pending.len() as u64 / u64::from(poll.layout.partitions);
        if let shares @ 2.. = (ballots / copier.ballots_min()).min(SHARES_MAX) as usize {
            let share = |it: &[u32]| Share { scope: head.scope.clone(), partitions: it.to_vec() };
            let all = pending.chunks(pending.len().div_ceil(shares)).map(share);
            let all = Vec::from_iter(all.map(|share| hand_out(&*copier, share)));
            let mut copied = stream::iter(all).buffer_unordered(shares);
            while let Some(partitions) = copied.next().await {
                partitions.into_iter().for_each(|partition| progress.end(partition));
                progress.store_if_due(env).await?;
            }
        }
    }

    let seal = |(partition, _)| async move {
        seal_partition(env, head, excluded, partition).await.map(|()| partition)
    };
    let seals = Vec::from_iter(progress.pending().into_iter().map(seal));
    let (mut seals, mut outcome) =
        (stream::iter(seals).buffer_unordered(PARTITIONS_AT_ONCE), Ok(()));
    while let Some(sealed) = seals.next().await {
        // One partition's trouble does not undo the others' progress.
        outcome = outcome.and(sealed.map(|partition| progress.end(partition)));
        progress.store_if_due(env).await?;
    }
    outcome
}

/// Returns the partitions that have been copied: all of the share's, or none.
async fn hand_out(copier: &dyn Copier, share: Share) -> Vec<u32> {
    let mut failures = 0;
    while failures < FAILURES_MAX {
        match timeout(TERM + BULK_BUDGET, copier.copy(&share))
            .await
            .unwrap_or_else(|it| Err(it.into()))
        {
            Ok(true) => return share.partitions,
            Ok(false) => failures = 0,
            Err(error) => {
                tracing::warn!(%error, poll = %share.scope.id, "a share of a recount failed");
                failures += 1;
            }
        }
    }
    Vec::new()
}

async fn seal_partition(
    env: &Env,
    head: &Head<Poll>,
    excluded: &Excluded,
    partition: u32,
) -> Result<()> {
    if head.definition.is_packed {
        return packed::end_lane(env, head, partition).await;
    }
    // It goes on from wherever the last copying stopped.
    let voters = items::voters_per_read(&head.definition);
    let mut last = Page::last(&env.within(BULK_BUDGET), head, (partition, None)).await?;
    while !last.as_ref().is_some_and(|page| page.ends_partition) {
        let op = env.operation(BULK_BUDGET);
        let place = (partition, last.and_then(|page| page.last_receipt()));
        let mut ballots = items::read_partition(&op, head, place, voters).await?;
        excluded.mark(&mut ballots);
        let are_last = Ballot::by_voter(&ballots).count() < voters;
        last = Some(Page::fill(ballots, are_last).store(&op, head, place).await?);
        tokio::task::yield_now().await;
    }
    Ok(())
}
