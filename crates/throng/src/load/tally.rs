//! What the crowd was told, in memory that does not grow with the crowd.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;

use super::wire::Answer;

/// How things ended for one person.
#[derive(Clone, Copy)]
pub enum Fate {
    Accepted,
    /// A true no: the stock is sold out.
    TurnedAway,
    /// Gave up, and nothing was applied.
    Failed,
    /// Gave up, and something may have been applied.
    Unknown,
}

#[derive(Default, Serialize)]
pub struct Told {
    pub people: u64,
    pub accepted: u64,
    pub turned_away: u64,
    pub failed: u64,
    pub unknown: u64,
    pub asked_again: u64,
    /// Of those who asked again, how many were told something that the first answer rules out.
    pub contradicted: u64,
    #[serde(skip)]
    accounts: Vec<Account>,
}

#[derive(Clone, Copy, Default)]
struct Account {
    accepted: u64,
    unknown: u64,
}

impl Told {
    /// What the books may show on one line.
    pub fn expected_in(&self, account: usize) -> RangeInclusive<u64> {
        let Account { accepted, unknown } = self.accounts.get(account).copied().unwrap_or_default();
        accepted..=accepted + unknown
    }

    /// Someone who was accepted on one line has moved to another, for sure or perhaps.
    pub fn moved(&mut self, from: usize, to: usize, is_sure: bool) {
        self.account(from).accepted -= 1;
        if is_sure {
            self.account(to).accepted += 1;
        } else {
            self.account(from).unknown += 1;
            self.account(to).unknown += 1;
        }
    }

    fn account(&mut self, account: usize) -> &mut Account {
        if self.accounts.len() <= account {
            self.accounts.resize(account + 1, Account::default());
        }
        &mut self.accounts[account]
    }

    pub fn expected(&self) -> RangeInclusive<u64> {
        self.accepted..=self.accepted + self.unknown
    }
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Sample {
    pub seconds: f64,
    /// Since the start, as is `requests`. The rest are since the sample before.
    pub people: u64,
    pub requests: u64,
    pub served: u64,
    pub requests_per_second: u64,
    pub p99_ms: f64,
}

pub struct Latencies(Histogram<u64>);

impl Default for Latencies {
    fn default() -> Self {
        const HOUR_IN_MICROSECONDS: u64 = 3_600_000_000;
        Self(Histogram::new_with_max(HOUR_IN_MICROSECONDS, 3).expect("the bounds are valid"))
    }
}

impl Latencies {
    fn record(&mut self, latency: Duration) {
        self.0.saturating_record(latency.as_micros() as u64);
    }

    pub fn milliseconds_at(&self, quantile: f64) -> f64 {
        self.0.value_at_quantile(quantile) as f64 / 1000.0
    }
}

#[derive(Default)]
pub struct Tally {
    pub told: Told,
    pub requests: u64,
    pub outcomes: BTreeMap<Cow<'static, str>, u64>,
    pub latencies: Latencies,
    /// The longest that anyone waited for one of the driver's connections.
    pub longest_queue: Duration,
    pub samples: Vec<Sample>,
    pub elapsed: Duration,
    /// Why the run ended early.
    pub stopped: Option<&'static str>,
    recent: Latencies,
    recently_served: u64,
}

impl Tally {
    pub fn request(&mut self, answer: &Answer) {
        self.requests += 1;
        *self.outcomes.entry(answer.label()).or_default() += 1;
    }

    pub fn person(&mut self, account: usize, fate: Fate, queued: Duration, latency: Duration) {
        let told = &mut self.told;

        told.people += 1;
        match fate {
            Fate::Accepted => {
                told.accepted += 1;
                told.account(account).accepted += 1;
            }
            Fate::Unknown => {
                told.unknown += 1;
                told.account(account).unknown += 1;
            }
            Fate::TurnedAway => told.turned_away += 1,
            Fate::Failed => told.failed += 1,
        }
        self.recently_served += u64::from(matches!(fate, Fate::Accepted | Fate::TurnedAway));
        self.longest_queue = self.longest_queue.max(queued);
        self.latencies.record(latency);
        self.recent.record(latency);
    }

    pub fn repeat(&mut self, contradicted: bool) {
        self.told.asked_again += 1;
        self.told.contradicted += u64::from(contradicted);
    }

    pub fn sample(&mut self, elapsed: Duration) -> Sample {
        let before = self.samples.last().copied().unwrap_or_default();
        let seconds = seconds(elapsed);
        let rate = (self.requests - before.requests) as f64 / (seconds - before.seconds).max(0.001);
        let sample = Sample {
            seconds,
            people: self.told.people,
            requests: self.requests,
            served: std::mem::take(&mut self.recently_served),
            requests_per_second: rate.round() as u64,
            p99_ms: self.recent.milliseconds_at(0.99),
        };
        self.recent.0.reset();
        self.samples.push(sample);
        sample
    }
}

/// To the millisecond.
pub fn seconds(duration: Duration) -> f64 {
    duration.as_millis() as f64 / 1000.0
}
