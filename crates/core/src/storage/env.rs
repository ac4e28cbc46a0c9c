//! One function environment: its clients, clock, randomness and caches.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use aws_sdk_dynamodb::Client;
use parking_lot::Mutex;
use rand::distr::uniform::{SampleRange, SampleUniform};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::retries::RetryBudget;
use super::{Call, Log, Operation, Tables};
use crate::base::{Clock, Metrics, Time};

/// Everything that an operation needs. Make one when the function starts; clones share it.
///
/// Its caches only save cost: every promise holds with a new `Env` for each request.
#[derive(Clone)]
pub struct Env(Arc<Shared>);

type TimeSource = Arc<dyn Fn() -> Time + Send + Sync>;

struct Shared {
    client: Client,
    tables: Tables,
    log: Option<Log>,
    topic: Option<String>,
    has_events: bool,
    memory_mb: usize,
    clock: TimeSource,
    generator: Mutex<StdRng>,
    metrics: Metrics,
    retries: RetryBudget,
    memory: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

/// An [`Env`] in the making, for those who supply more than a client.
pub struct EnvBuilder {
    client: Client,
    tables: Tables,
    log: Option<Log>,
    topic: Option<String>,
    has_events: bool,
    memory_mb: usize,
    clock: TimeSource,
    seed: Option<u64>,
}

impl EnvBuilder {
    /// Without a log, nothing can be made buffered.
    pub fn log(self, log: impl Into<Option<Log>>) -> Self {
        Self { log: log.into(), ..self }
    }

    /// The Kafka topic whose votes are counted. A tick that has one certifies a poll only when the
    /// topic has been read past its close.
    pub fn topic(self, topic: Option<String>) -> Self {
        Self { topic, ..self }
    }

    /// With events, transfers and the steps of a poll's ending are also written to the orders table.
    pub fn events(self, has_events: bool) -> Self {
        Self { has_events, ..self }
    }

    /// The function's memory, 1,024 unless told. Up to five eighths of it may go to remembering who
    /// has voted in buffered polls.
    pub fn memory_mb(self, memory_mb: Option<usize>) -> Self {
        Self { memory_mb: memory_mb.unwrap_or(self.memory_mb), ..self }
    }

    pub fn clock(self, clock: Clock) -> Self {
        self.time_source(Arc::new(move || clock.now()))
    }

    /// Takes the time from `clock`, which unlike a [`Clock`] may jump.
    pub fn time_source(self, clock: Arc<dyn Fn() -> Time + Send + Sync>) -> Self {
        Self { clock, ..self }
    }

    /// Makes every random choice repeatable, polls' secret keys included: for simulation only.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    pub fn build(self) -> Env {
        Env(Arc::new(Shared {
            client: self.client,
            tables: self.tables,
            log: self.log,
            topic: self.topic,
            has_events: self.has_events,
            memory_mb: self.memory_mb,
            clock: self.clock,
            generator: Mutex::new(self.seed.map_or_else(rand::make_rng, StdRng::seed_from_u64)),
            metrics: Metrics::default(),
            retries: RetryBudget::default(),
            memory: Mutex::default(),
        }))
    }
}

impl Env {
    /// `client` must come from [`store::client`](store::client): the SDK's own retries
    /// would apply some writes twice.
    pub fn new(client: Client, tables: Tables) -> Self {
        Self::builder(client, tables).build()
    }

    pub fn builder(client: Client, tables: Tables) -> EnvBuilder {
        let clock = Arc::new(|| Clock::default().now());
        EnvBuilder {
            client,
            tables,
            log: None,
            topic: None,
            has_events: false,
            memory_mb: 1_024,
            clock,
            seed: None,
        }
    }

    pub fn client(&self) -> &Client {
        &self.0.client
    }

    pub fn tables(&self) -> &Tables {
        &self.0.tables
    }

    pub fn log(&self) -> Option<&Log> {
        self.0.log.as_ref()
    }

    pub(crate) fn topic(&self) -> Option<&str> {
        self.0.topic.as_deref()
    }

    pub(crate) fn has_events(&self) -> bool {
        self.0.has_events
    }

    pub(crate) fn memory_mb(&self) -> usize {
        self.0.memory_mb
    }

    pub fn metrics(&self) -> &Metrics {
        &self.0.metrics
    }

    pub(super) fn retries(&self) -> &RetryBudget {
        &self.0.retries
    }

    pub fn now(&self) -> Time {
        (self.0.clock)()
    }

    /// Starts work that only reads, and must end within `budget`.
    #[doc(hidden)]
    pub fn within(&self, budget: Duration) -> Call<'_> {
        Call::new(self, budget)
    }

    /// Starts work that writes, and must end within `budget`.
    #[doc(hidden)]
    pub fn operation(&self, budget: Duration) -> Operation<'_> {
        Operation::new(self.within(budget))
    }

    /// This environment's one `T`, which lasts between requests. Each layer keeps its caches here.
    pub(crate) fn memory<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let mut memory = self.0.memory.lock();
        let entry = memory.entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default()));
        entry.clone().downcast().expect("each entry is filed under its own type")
    }

    pub fn random<T: SampleUniform>(&self, range: impl SampleRange<T>) -> T {
        self.0.generator.lock().random_range(range)
    }

    pub(crate) fn random_bytes<const N: usize>(&self) -> [u8; N] {
        self.0.generator.lock().random()
    }

    /// Hex digits that no other attempt, epoch or lease will draw.
    pub fn token(&self) -> String {
        hex::encode(self.random_bytes::<8>())
    }
}
