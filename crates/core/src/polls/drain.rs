//! The step between closing a buffered poll and counting it: making sure that every acknowledged
//! ballot has left the log.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{OPEN_LEASE, Phase, Poll, State};
use crate::base::{CLOCK_SKEW_MAX, Id, Result, Time};
use crate::ingest::{Body, barrier};
use crate::resource::{Head, lifecycle};
use crate::storage::{BULK_BUDGET, Env, Log};

/// Heartbeats in each retention period. A lane that is silent for a whole one cannot rule out a gap.
const HEARTBEATS_PER_RETENTION: u32 = 4;

/// By the name of the log's stream. A deployment has one.
pub(super) type Logs = BTreeMap<String, LogProgress>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LogProgress {
    /// No record of the poll's is older.
    pub since: Time,
    #[serde(rename = "flow")]
    pub state: LogState,
    /// None for a log whose records never expire.
    #[serde(rename = "next_pulse_at")]
    next_heartbeat_at: Option<Time>,
}

/// How far a poll has got with one log. It passes through these in order, to one of the last two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LogState {
    /// No barrier has been sent, so whatever is logged will be counted.
    Open,
    /// Barriers are on their way to the consumer.
    Draining,
    /// Every acknowledged ballot is stored.
    Drained,
    /// Ballots may have been lost from the log, so the poll is never certified.
    Gap,
}

impl LogProgress {
    pub fn new(log: &Log, now: Time) -> Self {
        Self { since: now, state: LogState::Open, next_heartbeat_at: next_heartbeat(log, now) }
    }
}

fn next_heartbeat(log: &Log, now: Time) -> Option<Time> {
    log.retention().map(|retention| now + retention / HEARTBEATS_PER_RETENTION)
}

impl State {
    pub(super) fn log_state(&self, log: &Log) -> Option<LogState> {
        self.logs.get(log.stream()).map(|progress| progress.state)
    }

    pub(super) fn is_buffered(&self) -> bool {
        !self.logs.is_empty()
    }

    /// True of a direct poll too.
    pub(super) fn is_drained(&self) -> bool {
        self.logs.values().all(|progress| progress.state == LogState::Drained)
    }

    pub(super) fn has_gap(&self) -> bool {
        self.logs.values().any(|progress| progress.state == LogState::Gap)
    }

    /// When one of its logs next needs attention.
    pub(super) fn feed_alarm(&self, now: Time) -> Option<Time> {
        // A poll that is never to be certified has no use for its logs.
        let flowing = self
            .logs
            .values()
            .filter(|progress| progress.state < LogState::Drained && !self.has_gap());
        let is_open = self.phase == Phase::Open;
        flowing
            .filter_map(|progress| if is_open { progress.next_heartbeat_at } else { Some(now) })
            .min()
    }
}

/// Sends the heartbeats or barriers that this environment's log is due. With none, it does nothing.
pub(super) async fn advance(env: &Env, head: &Head<Poll>) -> Result<()> {
    let Some(log) = env.log() else { return Ok(()) };
    let Some(progress) = head.state.logs.get(log.stream()) else { return Ok(()) };
    if head.state.phase == Phase::Open {
        if progress.next_heartbeat_at.is_some_and(|due| due <= env.now()) {
            barrier::signal(env, barrier::lanes(head), || Body::Heartbeat).await?;
            let next = next_heartbeat(log, env.now());
            update(env, head, |progress| progress.next_heartbeat_at = next).await?;
        }
        return Ok(());
    }
    if progress.state == LogState::Open {
        // Timed from seeing the poll closed, so no other environment's clock is trusted.
        tokio::time::sleep(OPEN_LEASE + CLOCK_SKEW_MAX).await;
        update(env, head, |progress| progress.state = progress.state.max(LogState::Draining))
            .await?;
    }
    // A query can show a transaction early; a plain read shows it only once every reader will.
    if progress.state >= LogState::Drained
        || head.state_now(&env.within(BULK_BUDGET)).await?.log_state(log)
            != Some(LogState::Draining)
    {
        return Ok(());
    }
    let end = match barrier::drain(env, head, progress.since).await? {
        barrier::Drainage::Pending => return Ok(()),
        barrier::Drainage::Complete => LogState::Drained,
        barrier::Drainage::Gap => {
            tracing::error!(poll = %head.id(), "the log may have lost ballots: not certifying");
            LogState::Gap
        }
    };
    update(env, head, |progress| {
        progress.state = if progress.state == LogState::Draining { end } else { progress.state }
    })
    .await
}

/// Notes that ballots which were acknowledged may have been lost from the store or the log, so that
/// the poll is never certified. One that is certified already stays so.
pub async fn mark_gap(env: &Env, poll: &Id) -> Result<()> {
    let lost = LogProgress { since: env.now(), state: LogState::Gap, next_heartbeat_at: None };
    let op = env.operation(BULK_BUDGET);
    let head = Head::<Poll>::reload(&op, poll).await?;
    let mark = |state: &mut State| {
        if !matches!(state.phase, Phase::Certified(_)) {
            state.logs.entry("lost".to_owned()).or_insert(lost.clone());
        }
    };
    lifecycle::advance(&op, &head, mark).await.map(drop)
}

async fn update(env: &Env, head: &Head<Poll>, change: impl Fn(&mut LogProgress)) -> Result<()> {
    let stream = Log::of(env)?.stream();
    let edit = |state: &mut State| state.logs.get_mut(stream).map_or((), &change);
    lifecycle::advance(&env.operation(BULK_BUDGET), head, edit).await.map(drop)
}
