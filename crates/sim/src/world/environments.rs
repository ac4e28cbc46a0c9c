//! Which function environment, with which caches and clock, serves a request.

use std::collections::BTreeMap;
use std::iter::repeat_n;
use std::ops::RangeInclusive;
use std::sync::Arc;

use futures::future::Either;
use throng_core::Env;
use throng_local::Connection;
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep_until};

use super::World;
use super::ramp::Ramp;

const COLD_START_MS: RangeInclusive<u64> = 80..=200;

/// How long an environment of a pool lasts. Lambda's mostly last for hours, but it promises nothing.
const POOLED_LIFE_MS: RangeInclusive<u64> = 1_000..=600_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Environments {
    /// A new one for every request, with empty caches but no wait.
    Fresh,
    /// The same, with a cold start and a connection to open.
    Cold,
    /// The idle one that was used last, or else a new one: as warm as Lambda gets.
    Reused,
    /// The same, with cold starts, and throttling when Lambda cannot add environments fast enough.
    Ramped { provisioned: u64 },
    /// Each serves up to so many requests at once, as on Managed Instances, and they die together.
    Shared(usize),
    /// Any of so many, at random, however busy it is. A death cuts off one request only.
    Spread(usize),
}

/// Functions share no environments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Write,
    Read,
    Admin,
    Ingest,
}

/// One function's environments.
#[derive(Default)]
pub(super) struct Fleet {
    /// An entry for each further request that an environment could take now.
    places: Vec<Arc<Environment>>,
    numbered: BTreeMap<usize, Arc<Environment>>,
    started: u64,
    ramp: Option<Ramp>,
}

pub(super) struct Environment {
    pub env: Env,
    ready_at: Instant,
    /// Only a pool heeds it.
    recycled_at: Instant,
    /// None where connecting is taken to be free.
    connection: Option<Connection>,
    /// It has no permits, and is closed at death. A `watch` would wake its requests in a random order.
    life: Semaphore,
}

impl Environment {
    pub async fn start_up(&self) {
        if self.ready_at > Instant::now() {
            sleep_until(self.ready_at).await;
        }
    }

    /// Runs `work`, unless the environment dies first.
    pub async fn run<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let work = match &self.connection {
            Some(connection) => Either::Left(connection.carry(work)),
            None => Either::Right(work),
        };
        tokio::select! {
            biased;
            _ = self.life.acquire() => None,
            output = work => Some(output),
        }
    }
}

impl World {
    /// None if Lambda throttles the request.
    pub(super) fn borrow_env(&self, role: Role) -> Option<Arc<Environment>> {
        let mut fleets = self.0.fleets.lock();
        let fleet = fleets.entry(role).or_default();
        let at_once = match self.0.conditions.environments {
            Environments::Fresh | Environments::Cold => return Some(self.start_env(0)),
            Environments::Spread(count) => {
                let numbered = fleet.numbered.entry(self.random(0..count));
                return Some(numbered.or_insert_with(|| self.start_env(0)).clone());
            }
            Environments::Ramped { provisioned } => {
                let ramp = fleet.ramp.get_or_insert_with(|| Ramp::new(provisioned));
                ramp.admit(self.now().millis(), fleet.places.is_empty()).then_some(1)?
            }
            Environments::Reused => 1,
            Environments::Shared(at_once) => at_once,
        };
        if fleet.places.is_empty() {
            fleet.places.extend(repeat_n(self.start_env(fleet.started), at_once));
            fleet.started += 1;
        }
        fleet.places.pop()
    }

    /// An environment whose function died is never used again.
    pub(super) fn return_env(&self, role: Role, environment: Arc<Environment>, died: bool) {
        let mut fleets = self.0.fleets.lock();
        let fleet = fleets.entry(role).or_default();
        let is_other = |other: &Arc<Environment>| !Arc::ptr_eq(other, &environment);
        match self.0.conditions.environments {
            Environments::Fresh | Environments::Cold => {}
            Environments::Spread(_) if died => fleet.numbered.retain(|_, other| is_other(other)),
            Environments::Spread(_) => {}
            _ if died => {
                fleet.places.retain(is_other);
                environment.life.close();
            }
            _ => fleet.places.push(environment),
        }
    }

    /// For a batch of the log. Lambda gives no shard an environment of its own, so this is any idle
    /// one, at random, or else a cold one.
    pub(super) fn borrow_consumer(&self) -> Arc<Environment> {
        let mut fleets = self.0.fleets.lock();
        let idle = &mut fleets.entry(Role::Ingest).or_default().places;
        idle.retain(|environment| environment.recycled_at > Instant::now());
        if !idle.is_empty() {
            return idle.swap_remove(self.random(0..idle.len()));
        }
        let mut environment = self.environment(true, Some(Connection::default()));
        if self.0.conditions.environments != Environments::Fresh {
            environment.recycled_at += self.millis(POOLED_LIFE_MS);
        }
        Arc::new(environment)
    }

    pub(super) fn return_consumer(&self, environment: Arc<Environment>) {
        self.0.fleets.lock().entry(Role::Ingest).or_default().places.push(environment);
    }

    /// `started` are the function's environments so far. The first ones may be provisioned.
    fn start_env(&self, started: u64) -> Arc<Environment> {
        let (is_cold, connection) = match self.0.conditions.environments {
            Environments::Cold => (true, Some(Connection::default())),
            Environments::Ramped { provisioned } => {
                (started >= provisioned, Some(Connection::default()))
            }
            _ => (false, None),
        };
        Arc::new(self.environment(is_cold, connection))
    }

    fn environment(&self, is_cold: bool, connection: Option<Connection>) -> Environment {
        let ready_at = Instant::now() + self.millis(if is_cold { COLD_START_MS } else { 0..=0 });
        let (env, life) = (self.new_env(), Semaphore::new(0));
        Environment { env, ready_at, recycled_at: ready_at, connection, life }
    }
}
