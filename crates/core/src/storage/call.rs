//! A deadline, and the pauses between tries within it.

use std::time::Duration;

use tokio::time::Instant;

use super::Env;
use crate::base::{Backoff, Error, Result, Time};

/// For a vote, add, take, order or read: the promised 700 ms, less time to send the reply.
pub const CROWD_BUDGET: Duration = Duration::from_millis(660);

/// For batches, lists, admin calls and each step of background work. API Gateway waits 30 s.
pub const BULK_BUDGET: Duration = Duration::from_secs(10);

/// A call to the store that has taken this long is not going to answer.
const PATIENCE_MAX: Duration = Duration::from_secs(3);

/// The first pause between tries: about one round trip.
const PAUSE_FIRST: Duration = Duration::from_millis(8);

const PAUSE_URGENT: Duration = Duration::from_millis(1);

/// A full partition or table needs time to have room again.
const PAUSE_AFTER_THROTTLE: Duration = Duration::from_millis(80);

/// The way to read the store: nothing done through it outlasts its deadline. Writes go through an
/// [`Operation`](super::Operation) or a [`BestEffort`](super::BestEffort).
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub env: &'a Env,
    deadline: Instant,
    /// How long to wait for one answer: half the budget, so that a lost one leaves a second try.
    patience: Duration,
    retries_reads: bool,
    /// Whether its retries come out of the environment's budget, as those of a crowd must.
    is_rationed: bool,
    /// Whether its pauses stay short, even after a throttle.
    is_urgent: bool,
    is_consistent: bool,
}

impl<'a> Call<'a> {
    pub(super) fn new(env: &'a Env, budget: Duration) -> Self {
        let patience = (budget / 2).min(PATIENCE_MAX);
        let (deadline, is_rationed) = (Instant::now() + budget, budget < BULK_BUDGET);
        Self {
            env,
            deadline,
            patience,
            retries_reads: true,
            is_rationed,
            is_urgent: false,
            is_consistent: true,
        }
    }

    /// For work on the side, which must leave half of the remaining time to the rest.
    pub fn halved(&self) -> Self {
        Self { deadline: self.deadline - self.remaining() / 2, ..*self }
    }

    /// Its reads fail at the first setback, for a caller who has other keys to try.
    pub fn without_retries(&self) -> Self {
        Self { retries_reads: false, ..*self }
    }

    /// It retries even when the environment's budget is spent: for work that one request does for many.
    pub fn unrationed(&self) -> Self {
        Self { is_rationed: false, ..*self }
    }

    /// It also retries without backing off: for the one write that would end a crowd's throttling,
    /// and must get through that crowd first.
    pub fn urgent(&self) -> Self {
        Self { is_urgent: true, ..self.unrationed() }
    }

    /// Its reads cost half as much, and may miss the latest writes.
    pub fn eventually_consistent(&self) -> Self {
        Self { is_consistent: false, ..*self }
    }

    pub fn consistent(&self) -> Self {
        Self { is_consistent: true, ..*self }
    }

    pub fn is_consistent(&self) -> bool {
        self.is_consistent
    }

    /// Whether the store has lately been too full for a call of this environment.
    pub fn was_throttled_within(&self, span: Duration) -> bool {
        self.env.retries().was_full_within(span)
    }

    fn may_retry(&self) -> bool {
        !(self.is_rationed && self.env.retries().is_spent())
    }

    /// It gives up on an answer after `patience`.
    pub fn with_patience(&self, patience: Duration) -> Self {
        Self { patience, ..*self }
    }

    pub fn now(&self) -> Time {
        self.env.now()
    }

    pub fn remaining(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    pub fn patience(&self) -> Duration {
        // With no second try to save time for, a slow answer is better than none.
        if self.may_retry() { self.patience.min(self.remaining()) } else { self.remaining() }
    }

    pub fn retries_reads(&self) -> bool {
        self.retries_reads
    }

    /// Waits for something other than the store.
    pub async fn wait_for<T>(&self, event: impl Future<Output = T>) -> Result<T> {
        tokio::time::timeout_at(self.deadline, event).await.map_err(|_| Error::Busy)
    }

    pub(crate) fn backoff(&self) -> Retries<'_> {
        let (first, max) = match self.is_urgent {
            true => (PAUSE_URGENT, PAUSE_URGENT),
            false => (PAUSE_FIRST, self.patience / 4),
        };
        Retries { call: self, backoff: Backoff::new(first, max).eager() }
    }
}

/// A backoff that keeps to a call's deadline and to its environment's budget of retries.
pub(crate) struct Retries<'a> {
    call: &'a Call<'a>,
    backoff: Backoff,
}

impl Retries<'_> {
    /// Starts with a real pause, for waiting on someone else's work.
    pub fn slow(mut self) -> Self {
        self.backoff.raise(PAUSE_FIRST * 4);
        self
    }

    /// Fails with [`Error::Busy`] when the deadline or the budget leaves no room for another try.
    pub async fn pause(&mut self) -> Result<()> {
        if !self.call.is_urgent && self.call.was_throttled_within(PAUSE_FIRST) {
            self.backoff.raise(PAUSE_AFTER_THROTTLE);
        }
        let pause = self.backoff.next_pause(|range| self.call.env.random(range));
        if pause >= self.call.remaining() || !self.call.may_retry() {
            return Err(Error::Busy);
        }
        if !pause.is_zero() {
            tokio::time::sleep(pause).await;
        }
        Ok(())
    }
}
