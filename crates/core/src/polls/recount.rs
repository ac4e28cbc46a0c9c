//! From a closed poll to its certificate. Any step can be cut short, repeated or run twice at once.

use super::ballot::Ballot;
use super::certificate::Certificate;
use super::count::Count;
use super::definition::Poll;
use super::digest::Digest;
use super::progress::Pass;
use super::reading::{Pace, Reading, Source};
use super::rules::Certify;
use super::state::{OPEN_LEASE, Phase, State};
use super::{excluded, live_tally, sealing};
use crate::base::{CLOCK_SKEW_MAX, Metric, Result};
use crate::resource::{Head, lifecycle};
use crate::storage::{BULK_BUDGET, Env};

pub(super) fn is_due(head: &Head<Poll>) -> bool {
    match head.state.phase {
        _ if !head.state.is_drained() => false,
        _ if head.state.restored_at.is_some() && !head.state.recount_ordered => false,
        Phase::Closed => {
            head.state.recount_ordered || head.definition.settings.certify == Certify::Auto
        }
        Phase::Counting => true,
        Phase::Open | Phase::Certified(_) => false,
    }
}

pub(super) async fn certify(env: &Env, head: &Head<Poll>) -> Result<()> {
    // A buffered poll waited out the lease before its logs were drained.
    if head.state.phase == Phase::Closed && !head.state.is_buffered() {
        // Timed from seeing the poll closed, so no other environment's clock is trusted.
        tokio::time::sleep(OPEN_LEASE + CLOCK_SKEW_MAX).await;
    }
    let head = &*advance(env, head, Phase::Closed, Phase::Counting).await?;
    if head.state.phase != Phase::Counting {
        return Ok(());
    }
    // A query can show a transaction early; a plain read shows it only once every reader will.
    if !head.state_now(&env.within(BULK_BUDGET)).await?.counting_has_begun() {
        return Ok(());
    }

    let (poll, excluded) = (&head.definition, excluded::load(env, head).await?);
    let ballots = match head.last_summary() {
        Some(summary) => summary.numbers.ballots,
        None => live_tally::sum(&env.within(BULK_BUDGET), head).await?.ballots,
    };
    let pass = Pass::named(head, &["count", &excluded.digest]);
    let progress = match pass.resume(env).await? {
        Some(progress) => progress,
        None => {
            sealing::seal(env, head, &excluded, ballots).await?;
            pass.start(head, (Count::new(poll), Digest::default()))
        }
    };
    let visit = |(count, digest): &mut (Count, Digest), voter: &[Ballot]| {
        count.add(poll, voter);
        voter.iter().for_each(|ballot| digest.add(poll, ballot));
    };
    let reading = Reading { head, source: Source::of_record(poll), excluded: &excluded };
    let (count, digest) =
        reading.each_voter(env, Pace::InOrder { ballots }, progress, visit).await?;
    let call = env.within(BULK_BUDGET);
    let live = live_tally::sum(&call, head).await?;
    let certificate = Certificate::new(count, &live, digest.finish(), excluded.digest);
    env.metrics().gauge(Metric::Drift, certificate.drift.iter().sum::<i64>().unsigned_abs());
    let name = certificate.store(&call, head).await?;
    advance(env, head, Phase::Counting, Phase::Certified(name)).await.map(drop)
}

async fn advance(
    env: &Env,
    head: &Head<Poll>,
    from: Phase,
    to: Phase,
) -> Result<std::sync::Arc<Head<Poll>>> {
    let step = |state: &mut State| {
        if state.phase == from && !state.has_gap() {
            state.phase = to.clone();
        }
    };
    lifecycle::advance(&env.operation(BULK_BUDGET), head, step).await
}
