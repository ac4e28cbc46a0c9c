//! One environment's budget of retries.
//!
//! If every request tried until its deadline, a store that is three times overloaded would get thirty
//! times its capacity, and stay full after the crowd had thinned. So setbacks use up a budget that
//! successes refill, and requests stop retrying while it is empty. Their clients retry instead, later.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

/// Enough for a new environment's one request to get past a few setbacks.
const FULL: f64 = 4.0;

/// Retries go on while fewer than a third of all calls meet a setback.
const EARNED_BY_SUCCESS: f64 = 0.5;

/// An environment with little traffic is back to normal in two seconds.
const EARNED_PER_SECOND: f64 = 2.0;

pub(super) struct RetryBudget {
    /// How many there were, and when.
    tokens: Mutex<(f64, Instant)>,
    last_full: Mutex<Option<Instant>>,
}

impl Default for RetryBudget {
    fn default() -> Self {
        Self { tokens: Mutex::new((FULL, Instant::now())), last_full: Mutex::default() }
    }
}

impl RetryBudget {
    pub fn note_success(&self) {
        self.add(EARNED_BY_SUCCESS);
    }

    pub fn note_silence(&self) {
        self.add(-1.0);
    }

    /// No key has room, so even a new environment tries only once more.
    pub fn note_full(&self) {
        self.note_perhaps_full();
        self.add(-1.0);
    }

    /// For a throttle that no other key is known to escape.
    pub fn note_perhaps_full(&self) {
        *self.last_full.lock() = Some(Instant::now());
        self.add(-1.0);
    }

    pub fn was_full_within(&self, span: Duration) -> bool {
        self.last_full.lock().is_some_and(|at| at.elapsed() <= span)
    }

    /// It says little of the store as a whole, and another key may well have room.
    pub fn note_hot_key(&self) {
        self.add(-0.4);
    }

    pub fn is_spent(&self) -> bool {
        self.add(0.0) < 1.0
    }

    fn add(&self, tokens: f64) -> f64 {
        let (mut budget, now) = (self.tokens.lock(), Instant::now());
        let earned = EARNED_PER_SECOND * now.duration_since(budget.1).as_secs_f64();
        *budget = (((budget.0 + earned).min(FULL) + tokens).clamp(0.0, FULL), now);
        budget.0
    }
}
