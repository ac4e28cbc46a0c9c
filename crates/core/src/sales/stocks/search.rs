//! Finding units for a buyer, or proof that there are none.
//!
//! A failed write costs as much as a sale, so a buyer aims by the stock's summary and by what this
//! environment has seen since. When units are scarce it reads before it writes, and once a recent
//! summary proves the stock out, the crowd is refused with no write at all.

use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};

use super::plan::{self, Draw, Plan, Shift};
use super::seats::Chart;
use super::{Levels, Stock, bucket};
use crate::base::{Error, Result, Time};
use crate::resource::{Head, Summary};
use crate::storage::{ALL_AT_ONCE, Call, Failures, Group, Outcome, each_in_parallel};

/// A bucket thought to have fewer to spare than this is read before it is drawn from.
const SPARE_UNITS_MIN: u64 = 3;

/// After this many wrong guesses, a new summary is a better buy than another guess.
const WRONG_GUESSES_MAX: u32 = 2;

/// Longer than the pause after a throttle.
const JUST_THROTTLED: Duration = Duration::from_millis(100);

/// What a search needs of the orders, which stand on the stocks and so cannot be imported here.
pub(crate) trait Holds {
    /// Gives back the units of some holds that have lapsed.
    fn expire_a_few<'a>(&'a self, call: &'a Call<'_>) -> BoxFuture<'a, ()>;
}

/// What one environment remembers of a stock.
#[derive(Default)]
pub(crate) struct Notes {
    guess: Mutex<Guess>,
    pub(super) chart: Mutex<Chart>,
    pub stall: Mutex<Stall>,
    /// The most orders that go in one transaction, once a larger one has been throttled.
    pub batch_size: Mutex<Option<usize>>,
    /// When its line was last counted, as of the last summary that was made here.
    pub counted_at: Mutex<Time>,
    /// When its line is next counted.
    pub next_count_at: Mutex<Time>,
    /// When this environment last changed what is available.
    changed_at: Mutex<Time>,
    /// The summary that was last acted on by rebalancing.
    pub(super) evened_at: Mutex<Time>,
    /// Takes with no key.
    pub(super) takes: Group<u64, Result<Option<Outcome>>>,
    /// Changes of supply that have been made, and wait for a summary that shows them.
    pub(super) changes: Group<(), Result<Arc<Summary<Levels>>>>,
}

/// The last time that its line was served as far as it could be, and had to wait.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stall {
    /// How many changes there had been to its units and settings.
    pub changes: u64,
    /// Those who arrived before this were judged.
    pub judged_until: Time,
    /// When the first of those times out.
    pub first_timeout: Option<Time>,
    pub look_again_at: Time,
}

#[derive(Default)]
struct Guess {
    left: Vec<u64>,
    /// The summary that it started from.
    as_of: Option<Time>,
}

impl Head<Stock> {
    /// Notes a change, so that this environment refuses nobody on an older summary.
    pub fn note_change(&self, now: Time) {
        *self.notes().changed_at.lock() = now;
    }

    /// What each bucket is thought to have left.
    fn guess(&self) -> MappedMutexGuard<'_, Vec<u64>> {
        let summary = self.last_summary();
        let as_of = summary.as_ref().map(|summary| summary.as_of);
        let mut guess = self.notes().guess.lock();
        if guess.left.is_empty() || guess.as_of != as_of {
            let initial = || self.definition.initial_buckets();
            let mut left: Vec<_> = summary.map_or_else(initial, |it| it.numbers.buckets.clone());
            // A summary from before the peak was raised lacks buckets that searches may be aiming at.
            left.resize(left.len().max(guess.left.len()), 0);
            *guess = Guess { left, as_of };
        }
        MutexGuard::map(guess, |guess| &mut guess.left)
    }
}

/// On which summaries a request may be refused.
#[derive(Clone, Copy)]
pub(crate) struct Evidence {
    after: Time,
}

impl Evidence {
    /// Any recent one that follows this environment's own changes.
    pub fn recent(head: &Head<Stock>) -> Self {
        Self { after: *head.notes().changed_at.lock() }
    }

    /// Only one made from now on.
    pub fn fresh(call: &Call<'_>) -> Self {
        Self { after: call.now() - Duration::from_millis(1) }
    }

    /// A recent summary that `refuses` the request, if the one in hand suggests that there is one.
    pub async fn against(
        self,
        call: &Call<'_>,
        head: &Head<Stock>,
        refuses: impl Fn(&Levels) -> bool,
    ) -> Result<Option<Arc<Summary<Levels>>>> {
        if !head
            .last_summary()
            .is_some_and(|last| last.as_of > self.after && refuses(&last.numbers))
        {
            return Ok(None);
        }
        let mut summary = head.recent_summary(call).await?;
        if refuses(&summary.numbers) && summary.numbers.has_lapses(call.now()) {
            let expire = head.expire_a_few(call);
            summary = head.summary_newer_than(call, summary.as_of, expire).await?;
        }
        Ok(Some(summary).filter(|summary| refuses(&summary.numbers)))
    }

    /// Gets a summary that is newer than the one in hand, and new enough to refuse on.
    pub async fn renew(self, call: &Call<'_>, head: &Head<Stock>) -> Result<()> {
        let known = head.last_summary().map_or(self.after, |last| last.as_of.max(self.after));
        head.summary_newer_than(call, known, async {}).await.map(drop)
    }
}

/// One request's search for `quantity` units of a stock.
pub(crate) struct Search<'h> {
    head: &'h Head<Stock>,
    quantity: u64,
    parts_max: usize,
    evidence: Evidence,
    wrong_guesses: u32,
    /// The draw that a read last showed to be possible, until a write shows otherwise.
    seen: Option<Draw>,
}

impl<'h> Search<'h> {
    pub fn new(head: &'h Head<Stock>, quantity: u64, parts_max: usize, evidence: Evidence) -> Self {
        Self { head, quantity, parts_max, evidence, wrong_guesses: 0, seen: None }
    }

    /// Fails with [`Error::SoldOut`] if that is already known.
    pub async fn check(&self, call: &Call<'_>) -> Result<()> {
        let refuses = |levels: &Levels| levels.available_at_most < self.quantity;
        match self.evidence.against(call, self.head, refuses).await? {
            None => Ok(()),
            Some(proof) => Err(Error::SoldOut {
                stock: self.head.id().clone(),
                available: proof.numbers.available_at_most,
            }),
        }
    }

    /// The draws to try next.
    pub async fn aim(&mut self, call: &Call<'_>) -> Result<Vec<Draw>> {
        let mut backoff = call.backoff();
        loop {
            self.check(call).await?;
            // A throttle says nothing of the bucket, so a full table is spared another read.
            if let Some(draw) = self.seen.filter(|_| call.was_throttled_within(JUST_THROTTLED)) {
                return Ok(vec![draw]);
            }
            let pick = |count| call.env.random(0..count);
            let plan = plan::choose(&self.head.guess(), self.quantity, self.parts_max, pick);
            match plan {
                Plan::Draw(draws) if self.wrong_guesses < WRONG_GUESSES_MAX => {
                    let [draw] = draws[..] else { return Ok(draws) };
                    let spare = self.head.guess()[draw.bucket as usize].saturating_sub(draw.units);
                    if self.wrong_guesses == 0 && spare >= SPARE_UNITS_MIN {
                        return Ok(draws);
                    }
                    let found = Box::pin(self.look_around(call, draw.bucket)).await?;
                    self.seen = found.map(|bucket| Draw { bucket, ..draw });
                    match self.seen {
                        Some(draw) => return Ok(vec![draw]),
                        None => self.wrong_guesses += 1,
                    }
                }
                Plan::Gather(shifts) if self.wrong_guesses < WRONG_GUESSES_MAX => {
                    Box::pin(self.gather(call, &shifts)).await?;
                }
                _ => {
                    backoff.pause().await?;
                    self.evidence.renew(call, self.head).await?;
                    self.wrong_guesses = 0;
                }
            }
        }
    }

    /// A draw from a bucket that is thought to have plenty, if there is one.
    pub fn aim_at_plenty(&self, call: &Call<'_>) -> Option<Draw> {
        let pick = |count| call.env.random(0..count);
        match plan::choose(&self.head.guess(), self.quantity + SPARE_UNITS_MIN, 1, pick) {
            Plan::Draw(draws) => Some(Draw { units: self.quantity, ..draws[0] }),
            _ => None,
        }
    }

    /// Learns from a write in which `draws` began at index `first`.
    pub fn missed(&mut self, draws: &[Draw], failures: &Failures, first: usize) -> Result<()> {
        let mut guess = self.head.guess();
        let mut was_wrong = false;
        for (index, draw) in (first..).zip(draws) {
            if let Some(item) = failures.at(index) {
                guess[draw.bucket as usize] = self.head.definition.left_in(draw.bucket, item)?;
                was_wrong = true;
            }
        }
        self.wrong_guesses += u32::from(was_wrong);
        self.seen = None;
        Ok(())
    }

    pub fn drew(&self, draws: &[Draw], now: Time) {
        self.head.note_change(now);
        self.adjust(draws.iter().map(|draw| (draw.bucket, -(draw.units as i64))));
    }

    fn adjust(&self, changes: impl Iterator<Item = (u32, i64)>) {
        let mut guess = self.head.guess();
        for (bucket, change) in changes {
            guess[bucket as usize] = guess[bucket as usize].saturating_add_signed(change);
        }
    }

    /// Reads `bucket`'s partition, and picks a bucket there that has enough.
    async fn look_around(&self, call: &Call<'_>, bucket: u32) -> Result<Option<u32>> {
        let partition = self.head.definition.partition_of(bucket);
        let mut partition =
            match bucket::read_partition(&call.without_retries(), self.head, partition).await {
                // A crowd is reading it, so someone is about to publish a summary.
                Err(Error::Busy) => return Ok(None),
                partition => partition?,
            };
        let mut guess = self.head.guess();
        partition.iter().for_each(|&(bucket, left)| guess[bucket as usize] = left);
        partition.retain(|&(_, left)| left >= self.quantity);
        Ok((!partition.is_empty()).then(|| partition[call.env.random(0..partition.len())].0))
    }

    async fn gather(&mut self, call: &Call<'_>, shifts: &[Shift]) -> Result<()> {
        let writer = call.best_effort();
        let writes: Vec<_> = shifts.iter().map(|shift| shift.writes(self.head)).collect();
        let tries = writes.iter().map(|writes| writer.try_write(writes));
        let outcomes = each_in_parallel(ALL_AT_ONCE, tries).await;
        for (shift, outcome) in shifts.iter().zip(outcomes) {
            match outcome? {
                Outcome::Applied => self.adjust(shift.0.iter().copied()),
                _ => self.wrong_guesses = WRONG_GUESSES_MAX,
            }
        }
        Ok(())
    }
}
