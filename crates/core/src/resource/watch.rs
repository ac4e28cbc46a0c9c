//! How writers get `tick` to look after a resource, at a cost that follows its traffic.
//!
//! A lone write leaves a notice, and `tick` sums the resource once. When writes keep coming, a writer
//! asks for a watch instead, and notes its term in its copy so that the crowd need not ask. Each term
//! is longer than the last.

use std::time::Duration;

use super::agenda::{self, TERM_MAX};
use super::copy::SummaryRecord;
use super::{Head, Resource};
use crate::base::{CLOCK_SKEW_MAX, Result, Time};
use crate::storage::{Call, Env};

const TERM_MIN: Duration = Duration::from_secs(2);
const TERM_GROWTH: u32 = 4;

/// A resource is busy if a write comes this soon after its last notice or term.
const LULL_MAX: Duration = Duration::from_secs(3);

/// An environment that failed to ask, or is asking, does not ask again before this.
const ASKING_PAUSE: Duration = Duration::from_secs(1);

/// What one environment knows of a resource's place on the agenda.
#[derive(Default)]
pub(super) struct Watch {
    /// The end of the last term, or the time of the last notice.
    until: Time,
    /// Zero after a notice.
    term: Duration,
    /// When a writer should ask again. It is random, so that one asks before the rest notice.
    renew_at: Time,
}

impl Watch {
    pub fn learn(&mut self, env: &Env, stored: &SummaryRecord) {
        if stored.watched_until > self.until
            && stored.watched_until.is_plausible(env.now(), TERM_MAX)
        {
            self.begin(env, stored.watched_until, Duration::from_secs(stored.term_seconds));
        }
    }

    fn begin(&mut self, env: &Env, until: Time, term: Duration) {
        let margin = env.random(term / 4..=term / 2).max(CLOCK_SKEW_MAX * 2);
        *self = Self { until, term, renew_at: until - margin };
    }

    /// Zero if a notice will do.
    fn next_term(&self, now: Time) -> Duration {
        match now.since(self.until) < LULL_MAX {
            true => (self.term * TERM_GROWTH).clamp(TERM_MIN, TERM_MAX),
            false => Duration::ZERO,
        }
    }
}

impl<R: Resource> Head<R> {
    /// Called after a write that `tick` only has to report. A failure costs a push and nothing else.
    pub async fn announce(&self, call: &Call<'_>) {
        self.ask_if_due(&call.halved(), Duration::ZERO).await;
    }

    /// Runs beside a request that may need a recent summary. On a slow store it could not make one
    /// in time, and neither could the next, so `tick` must. It starts first, or it would take the
    /// request's own refresh for a queue. `tick` is also what readies a dormant resource for a crowd.
    pub async fn watch_if_slow(&self, call: &Call<'_>) {
        if self.is_dormant || self.is_on_a_slow_store() || self.is_too_slow_to_queue() {
            self.ask_if_due(call, TERM_MIN).await;
        }
    }

    async fn ask_if_due(&self, call: &Call<'_>, term_min: Duration) {
        let now = call.now();
        let term = {
            let mut watch = self.memory.watch.lock();
            if now < watch.renew_at {
                return;
            }
            let term = watch.next_term(now).max(term_min);
            match term.is_zero() {
                true => watch.begin(call.env, now, term),
                false => watch.renew_at = now + ASKING_PAUSE,
            }
            term
        };
        Box::pin(self.ask(call, term)).await.ok();
    }

    /// Called before a write that leaves `tick` work to do, such as a hold. It must not start without
    /// this, since its function may die right after it.
    pub async fn ensure_watched(&self, call: &Call<'_>) -> Result<()> {
        let needed = call.remaining() + CLOCK_SKEW_MAX;
        let is_watched = || self.memory.watch.lock().until > call.now() + needed;
        let ask = || async {
            let mut backoff = call.backoff().slow();
            while !is_watched() {
                let term = self.memory.watch.lock().next_term(call.now());
                if self.ask(&call.halved(), term.max(TERM_MIN).max(needed + ASKING_PAUSE)).await? {
                    break;
                }
                backoff.pause().await?;
                // As a sale opens the crowd throttles the agenda, and one success serves them all.
                Self::find(call, self.id(), Duration::ZERO).await?;
            }
            Ok(())
        };
        self.memory.asking.run(call.remaining(), || is_watched().then_some(()), ask).await
    }

    /// Says whether the entry is known to be stored.
    async fn ask(&self, call: &Call<'_>, term: Duration) -> Result<bool> {
        let now = call.now();
        let until = if term.is_zero() {
            // There may be no later write to ask again, so a notice is worth a retry.
            call.best_effort().ensure(agenda::notice::<R>(call.env, self.id())).await?;
            Some(now)
        } else {
            agenda::watch::<R>(call, self.id(), now + term).await?
        };
        let Some(until) = until else { return Ok(false) };
        if !term.is_zero() {
            self.memory.watch.lock().begin(call.env, until, term);
        }
        let note = "#watched_until = :until, #term_seconds = :term";
        let note = self.scope.update_summary(self.copy, note, now);
        let note = note.bind(":until", until).bind(":term", term.as_secs());
        call.best_effort().try_write(&[note]).await.ok();
        Ok(true)
    }
}
