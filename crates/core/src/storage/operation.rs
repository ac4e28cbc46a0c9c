//! The two ways to write, which differ in what a write means for the answer.
//!
//! A refusal tells the client that nothing was applied. That is false once a write of the request
//! has landed, or has timed out and may still land. So the request's own writes go through an
//! [`Operation`], which remembers them. Writes that nobody asked for, such as storing a summary, go
//! through a [`BestEffort`], which cannot be passed where an `Operation` is needed.

use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{BULK_BUDGET, Call, Env, Failures, Outcome, Write, in_parallel};
use crate::base::{Error, Result};

/// A [`Call`] that writes, and knows whether it may have changed anything.
pub struct Operation<'a> {
    call: Call<'a>,
    may_have_written: AtomicBool,
}

impl<'a> Operation<'a> {
    pub fn new(call: Call<'a>) -> Self {
        Self { call, may_have_written: AtomicBool::new(false) }
    }

    /// Runs work that is safe to repeat, and keeps its answer true: once a write may have landed,
    /// a failure that would claim otherwise becomes [`Error::OutcomeUnknown`].
    pub async fn answer<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        work.await.map_err(|error| truthful(error, self.may_have_written()))
    }

    pub fn may_have_written(&self) -> bool {
        self.may_have_written.load(Ordering::Relaxed)
    }

    /// Takes note of what became of one of its writes.
    pub fn note(&self, outcome: Outcome) -> Outcome {
        if matches!(outcome, Outcome::Applied | Outcome::Unknown) {
            self.may_have_written.store(true, Ordering::Relaxed);
        }
        outcome
    }

    /// Sends `writes` once, all or nothing. Several make a transaction, which costs double.
    pub async fn try_write(&self, writes: &[Write]) -> Result<Outcome> {
        Ok(self.note(self.call.send(writes).await?))
    }

    /// The same, for writes that must not be repeated after silence: it waits to the deadline.
    pub async fn try_write_patiently(&self, writes: &[Write]) -> Result<Outcome> {
        Ok(self.note(self.with_patience(self.remaining()).send(writes).await?))
    }

    /// Sends `writes` until they are applied or a condition fails. They must be safe to repeat, and
    /// the item that fails a condition may be the work of an earlier try.
    pub async fn write(&self, writes: &[Write]) -> Result<Result<(), Failures>> {
        self.write_after(None, writes).await
    }

    /// The same, given the outcome of the `first` try if that has been made.
    pub(super) async fn write_after(
        &self,
        mut first: Option<Outcome>,
        writes: &[Write],
    ) -> Result<Result<(), Failures>> {
        let mut backoff = self.backoff();
        loop {
            let outcome = match first.take() {
                Some(outcome) => outcome,
                None => self.try_write(writes).await?,
            };
            match outcome {
                Outcome::Applied => return Ok(Ok(())),
                Outcome::Failed(failures) => return Ok(Err(failures)),
                Outcome::Contended(_) | Outcome::Unknown => backoff.pause().await?,
            }
        }
    }

    /// [`write`](Self::write), where a failed condition means that there is nothing left to do.
    pub async fn ensure(&self, write: Write) -> Result<()> {
        self.write(&[write]).await.map(drop)
    }
}

impl Env {
    /// Has background work [`ensure`](Operation::ensure) any number of writes, each in its own time.
    pub(crate) async fn ensure_each(&self, at_once: usize, writes: Vec<Write>) -> Result<()> {
        let write = |it| async move { self.operation(BULK_BUDGET).ensure(it).await };
        in_parallel(at_once, writes.into_iter().map(write)).await.map(drop)
    }
}

impl<'a> Deref for Operation<'a> {
    type Target = Call<'a>;

    fn deref(&self) -> &Call<'a> {
        &self.call
    }
}

/// What to tell the client in place of `error`.
fn truthful(error: Error, may_have_written: bool) -> Error {
    match error {
        Error::OutcomeUnknown { .. } => error,
        _ if !may_have_written || error.is_settled() => error,
        _ => Error::OutcomeUnknown { safe_to_repeat: true },
    }
}

/// Writes whose fate is no part of any answer.
pub struct BestEffort<'a>(Operation<'a>);

impl<'a> Call<'a> {
    pub fn best_effort(&self) -> BestEffort<'a> {
        BestEffort(Operation::new(*self))
    }
}

impl BestEffort<'_> {
    pub async fn try_write(&self, writes: &[Write]) -> Result<Outcome> {
        self.0.try_write(writes).await
    }

    pub async fn try_write_patiently(&self, writes: &[Write]) -> Result<Outcome> {
        self.0.try_write_patiently(writes).await
    }

    pub async fn ensure(&self, write: Write) -> Result<()> {
        self.0.ensure(write).await
    }
}
