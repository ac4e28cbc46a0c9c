//! Sends the crowd: each connection takes the next person, waits for their moment, and asks.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use parking_lot::Mutex;
use throng_core::Id;
use tokio::runtime;
use tokio::time::{Instant, interval_at, sleep_until, timeout};

use super::schedule::Schedule;
use super::tally::{Fate, Tally};
use super::wire::{Answer, Call, Target, Wire};
use super::{Driver, Scenario, Turn};
use crate::client::{Api, Backoff};
use crate::terminal::{self, Output, grouped};

/// API Gateway gives up after 30 s.
const REPLY_TIMEOUT: Duration = Duration::from_secs(35);

pub struct Crowd<S> {
    pub scenario: S,
    id: Id,
    target: Target,
    schedule: Schedule,
    retries: u8,
    patience: Duration,
    next_person: AtomicU64,
    stopping: AtomicBool,
    tally: Mutex<Tally>,
}

impl<S: Scenario> Crowd<S> {
    pub fn new(
        scenario: S,
        id: Id,
        api: &Api,
        schedule: Schedule,
        driver: &Driver,
    ) -> anyhow::Result<Self> {
        Ok(Self {
            scenario,
            id,
            target: Target::new(api)?,
            schedule,
            retries: driver.retries,
            patience: api.patience,
            next_person: AtomicU64::new(0),
            stopping: AtomicBool::new(false),
            tally: Mutex::default(),
        })
    }

    /// Runs on a runtime of its own: on one thread, no request pays for waking another.
    pub async fn send(self: Arc<Self>, driver: &Driver) -> anyhow::Result<Tally> {
        let mut runtime = runtime::Builder::new_current_thread();
        if driver.threads.get() > 1 {
            runtime = runtime::Builder::new_multi_thread();
            runtime.worker_threads(driver.threads.get());
        }
        let connections =
            driver.connections.map_or(self.schedule.connections(), |n| n.get().into());
        let started = Instant::now();
        let crowd = self.clone();
        let sending = tokio::task::spawn_blocking(move || {
            let runtime = runtime.enable_all().build()?;
            let tasks = (0..connections).map(|_| runtime.spawn(crowd.clone().serve(started)));
            anyhow::Ok(runtime.block_on(futures::future::try_join_all(tasks))?)
        });
        tokio::select! {
            sent = sending => drop(sent??),
            () = self.watch(started, driver.samples) => {}
        }
        let mut tally = std::mem::take(&mut *self.tally.lock());
        tally.elapsed = started.elapsed();
        Ok(tally)
    }

    /// Takes a sample each second, and stops a run that is interrupted or gets nowhere.
    async fn watch(&self, started: Instant, print_samples: bool) {
        const SECOND: Duration = Duration::from_secs(1);
        let progress = terminal::progress("Sending", self.schedule.people);
        let mut seconds = interval_at(started + SECOND, SECOND);
        let mut last_served = started;
        loop {
            tokio::select! {
                _ = seconds.tick() => {}
                _ = tokio::signal::ctrl_c() => {
                    self.stop("interrupted");
                    continue;
                }
            }
            let sample = self.tally.lock().sample(started.elapsed());
            if print_samples && (Output { json: true }).print(&sample, "").is_err() {
                self.stop("nothing reads the samples");
            }
            progress.set_position(sample.people);
            let rate = grouped(sample.requests_per_second);
            progress.set_message(format!("{rate} requests/s, p99 {:.1} ms", sample.p99_ms));
            if sample.served > 0 {
                last_served = Instant::now();
            } else if last_served.elapsed() > self.patience.max(2 * SECOND) {
                self.stop("the API served nobody for longer than --patience");
            }
        }
    }

    /// Requests under way are let finish, so that the books can still be checked.
    fn stop(&self, reason: &'static str) {
        self.stopping.store(true, Relaxed);
        self.tally.lock().stopped.get_or_insert(reason);
    }

    async fn serve(self: Arc<Self>, started: Instant) {
        let (mut wire, mut call) = (Wire::default(), Call::default());
        while let Some((person, arrived)) = self.next_arrival(started).await {
            let waited = arrived.elapsed();
            let (answer, maybe_applied) = self.ask(&mut wire, &mut call, person, Turn::First).await;
            let fate = match &answer {
                Answer::Success(_) => Fate::Accepted,
                answer if self.scenario.is_final(answer) && !maybe_applied => Fate::TurnedAway,
                _ if maybe_applied => Fate::Unknown,
                _ => Fate::Failed,
            };
            // From the person's arrival, not from the sending, so that time in a queue counts.
            let latency = arrived.elapsed();
            self.tally.lock().person(self.scenario.account(person), fate, waited, latency);

            if let Some(nth) = self.schedule.repeater(person)
                && answer.is_success()
                && self.scenario.is_repeatable()
            {
                let turn = if nth % 2 == 0 { Turn::Retry } else { Turn::Duplicate };
                let (answer, maybe_applied) = self.ask(&mut wire, &mut call, person, turn).await;
                if let Some(to) = self.scenario.moves_to(person)
                    && turn == Turn::Duplicate
                    && (answer.is_success() || maybe_applied)
                {
                    let from = self.scenario.account(person);
                    self.tally.lock().told.moved(from, to, answer.is_success());
                }
                let decided = answer.is_success()
                    || matches!(&answer, Answer::Refused(p) if matches!(p.status, 409 | 422));
                self.tally.lock().repeat(decided && !self.scenario.is_consistent(turn, &answer));
            }
        }
    }

    async fn next_arrival(&self, started: Instant) -> Option<(u64, Instant)> {
        let person = self.next_person.fetch_add(1, Relaxed);
        let mut now = Instant::now();
        if self.schedule.people.is_some_and(|people| person >= people)
            || self.schedule.time_limit.is_some_and(|limit| now - started >= limit)
        {
            return None;
        }
        let arrives = self.schedule.arrival_of(person).map_or(now, |after| started + after);
        while !self.stopping.load(Relaxed) {
            if now >= arrives {
                return Some((person, arrives));
            }
            sleep_until(arrives.min(now + Duration::from_millis(500))).await;
            now = Instant::now();
        }
        None
    }

    /// The last answer, and whether any attempt may have been applied unseen.
    async fn ask(
        &self,
        wire: &mut Wire,
        call: &mut Call,
        person: u64,
        turn: Turn,
    ) -> (Answer, bool) {
        for part in [&mut call.path, &mut call.key, &mut call.body] {
            part.clear();
        }
        self.scenario.request(&self.id, person, turn, call);
        let mut backoff = Backoff::new(self.patience);
        let (mut retries_left, mut maybe_applied) = (self.retries, false);
        loop {
            let answer = timeout(REPLY_TIMEOUT, wire.send(&self.target, call)).await;
            let answer = answer.unwrap_or(Answer::NoReply);
            self.tally.lock().request(&answer);
            if matches!(&answer, Answer::Refused(problem) if problem.status == 401) {
                self.stop("the token was refused; it may have expired");
            }
            maybe_applied |= answer.is_unknown();
            let safe = answer.is_busy() || (answer.is_unknown() && self.scenario.is_repeatable());
            let may_retry = safe && retries_left > 0 && !self.stopping.load(Relaxed);
            if !may_retry || !backoff.wait(Duration::ZERO).await {
                return (answer, maybe_applied);
            }
            retries_left -= 1;
        }
    }
}
