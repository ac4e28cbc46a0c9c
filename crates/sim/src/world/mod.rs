//! A deployment on virtual time: the store, the functions, the tick, and chance.

mod clients;
mod clocks;
mod conditions;
mod contents;
mod environments;
mod mapping;
pub(crate) mod ramp;
mod recounts;
mod request;
mod stream;
mod ticks;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow};
use aws_sdk_dynamodb::Client;
use axum::Router;
use futures::FutureExt;
use parking_lot::Mutex;
use rand::distr::uniform::{SampleRange, SampleUniform};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use throng_api::Function;
use throng_core::log::Log;
use throng_core::{Env, EnvBuilder, Tables, Time, store};
use throng_local::{Engine, Meter, Realistic, Throughput, Usage};
use tokio::task::JoinHandle;

pub use self::clients::Record;
pub use self::clocks::Whose;
pub use self::conditions::{Conditions, Ticks, Trouble};
pub use self::environments::Environments;
pub use self::recounts::Recounts;
pub use self::request::{Answer, Fields, Request};
pub use self::stream::Stream;
pub use self::ticks::Push;

/// 2030-01-01T00:00:00Z.
const START: Time = Time::from_millis(1_893_456_000_000);

/// Clones are the same world.
#[derive(Clone)]
pub struct World(Arc<Shared>);

struct Shared {
    conditions: Conditions,
    trouble: Mutex<Trouble>,
    random: Mutex<Xoshiro256PlusPlus>,
    has_had_trouble: AtomicBool,
    has_events: AtomicBool,
    topic: Mutex<Option<String>>,
    is_dozing: AtomicBool,
    clocks: Arc<clocks::Clocks>,
    engine: Engine,
    layer: Realistic,
    /// Through the layer, for the product.
    client: Client,
    /// Straight to the engine, for checks.
    direct: Client,
    stream: throng_local::Stream,
    log: Log,
    direct_log: Log,
    tables: Tables,
    router: Router,
    fleets: Mutex<BTreeMap<environments::Role, environments::Fleet>>,
    /// How many requests have bypassed the layer.
    arranged: AtomicU64,
    background: Meter,
    consumer: Meter,
    recounts: Mutex<Recounts>,
    pushes: Mutex<Vec<Push>>,
    record: Mutex<Record>,
}

impl World {
    /// Starts with the conditions' trouble, which lasts until [`World::calm`].
    pub(crate) async fn new(seed: u64, conditions: Conditions) -> Result<Self> {
        use Function::{Admin, Count, Decrement, Read, Vote};
        let engine = Engine::memory();
        let layer = Realistic::over(&engine, seed);
        layer.set_faults(conditions.trouble.faults);
        let stream = throng_local::Stream::memory("throng-log", 2, START.since(Time::default()));
        let world = Self(Arc::new(Shared {
            conditions,
            trouble: Mutex::new(conditions.trouble),
            random: Mutex::new(Xoshiro256PlusPlus::seed_from_u64(!seed)),
            has_had_trouble: AtomicBool::new(conditions.trouble != Trouble::NONE),
            has_events: AtomicBool::new(false),
            topic: Mutex::default(),
            is_dozing: AtomicBool::new(false),
            clocks: clocks::Clocks::starting_at(START),
            client: store::client(layer.sdk_config()),
            direct: store::client(engine.sdk_config()),
            log: Log::new(stream.realistic(&layer).sdk_config(), stream.name()),
            direct_log: Log::new(stream.sdk_config(), stream.name()),
            stream,
            engine,
            layer,
            tables: Tables::named("throng"),
            router: throng_api::router(&[Vote, Decrement, Count, Read, Admin]),
            fleets: Mutex::default(),
            arranged: AtomicU64::default(),
            background: Meter::default(),
            consumer: Meter::default(),
            recounts: Mutex::default(),
            pushes: Mutex::default(),
            record: Mutex::default(),
        }));
        world.tables().create_if_missing(world.direct()).await?;
        world.spawn(world.clone().trigger_ticks());
        Ok(world)
    }

    /// Ends the trouble. Writes that are already late still land.
    pub(crate) fn calm(&self) {
        self.set_trouble(Trouble::NONE);
    }

    pub(crate) fn set_trouble(&self, trouble: Trouble) {
        *self.0.trouble.lock() = trouble;
        self.0.has_had_trouble.fetch_or(trouble != Trouble::NONE, Ordering::Relaxed);
        self.0.layer.set_faults(trouble.faults);
    }

    /// Call it first: it reaches only the environments that start afterwards.
    pub(crate) fn turn_events_on(&self) {
        self.0.has_events.store(true, Ordering::Relaxed);
    }

    /// Call it first too.
    pub(crate) fn count_topic(&self, topic: &str) {
        *self.0.topic.lock() = Some(topic.to_owned());
    }

    /// Of the two tables that a deployment warms. The agenda stays a new table.
    pub(crate) fn set_throughput(&self, throughput: Throughput) {
        for table in [&self.tables().main, &self.tables().orders] {
            self.0.layer.set_throughput(table, throughput);
        }
    }

    pub(crate) fn trouble(&self) -> Trouble {
        *self.0.trouble.lock()
    }

    /// Whether this run has had no trouble, so that the bounds on age apply.
    pub(crate) fn is_fair(&self) -> bool {
        !self.0.has_had_trouble.load(Ordering::Relaxed)
    }

    /// How far a clock may be from the true time.
    pub(crate) fn skew(&self) -> Duration {
        Duration::from_millis(self.0.conditions.skew_ms.unsigned_abs())
    }

    /// Calms the world, and waits until the last late write has landed.
    pub(crate) async fn settle(&self) {
        self.calm();
        let has_late_writes = self.0.conditions.trouble.faults.late > 0.0;
        tokio::time::sleep(Duration::from_secs(if has_late_writes { 21 } else { 2 })).await;
    }

    /// The true time, which no environment's clock need show.
    pub(crate) fn now(&self) -> Time {
        self.0.clocks.truth.now()
    }

    pub(crate) fn random<T: SampleUniform>(&self, range: impl SampleRange<T>) -> T {
        self.0.random.lock().random_range(range)
    }

    pub(crate) fn chance(&self, chance: f64) -> bool {
        self.0.random.lock().random_bool(chance)
    }

    pub(crate) fn pick<T: Clone>(&self, choices: &[T]) -> T {
        choices[self.random(0..choices.len())].clone()
    }

    pub(crate) fn millis(&self, range: RangeInclusive<u64>) -> Duration {
        Duration::from_millis(self.random(range))
    }

    pub(crate) async fn pause(&self, range_ms: RangeInclusive<u64>) {
        tokio::time::sleep(self.millis(range_ms)).await;
    }

    /// A new function environment, with its own skew.
    pub(crate) fn new_env(&self) -> Env {
        let skew_ms = self.0.conditions.skew_ms;
        let clock = self.0.clocks.skewed(self.pick(&[-skew_ms, 0, skew_ms]));
        self.env(&self.0.client, &self.0.log).time_source(clock).build()
    }

    /// An environment with the true time, whose store and log have no delay or fault.
    pub(crate) fn inspector(&self) -> Env {
        self.env(self.direct(), &self.0.direct_log).clock(self.0.clocks.truth).build()
    }

    fn env(&self, client: &Client, log: &Log) -> EnvBuilder {
        let env = Env::builder(client.clone(), self.tables().clone()).log(log.clone());
        let env = env.topic(self.0.topic.lock().clone());
        env.events(self.0.has_events.load(Ordering::Relaxed)).seed(self.random(0..u64::MAX))
    }

    /// Runs `work` beside the scenario. If it fails or panics, so does the run.
    pub(crate) fn spawn(
        &self,
        work: impl Future<Output = Result<()>> + Send + 'static,
    ) -> JoinHandle<()> {
        let world = self.clone();
        tokio::spawn(async move {
            if let Err(error) = caught(work).await {
                world.fail(format!("{error:#}"));
            }
        })
    }

    pub(crate) fn tables(&self) -> &Tables {
        &self.0.tables
    }

    pub(crate) fn layer(&self) -> &Realistic {
        &self.0.layer
    }

    /// A client that takes no time, meets no limit and is not billed.
    pub(crate) fn direct(&self) -> &Client {
        &self.0.direct
    }

    pub(crate) async fn stream(&self, table: &str) -> Result<Stream> {
        Stream::open(self, table).await
    }

    /// What the ticks have used.
    pub(crate) fn background_usage(&self) -> Usage {
        self.0.background.usage()
    }

    /// What the log's consumer has used.
    pub(crate) fn consumer_usage(&self) -> Usage {
        self.0.consumer.usage()
    }

    pub(crate) fn pushes(&self) -> Vec<Push> {
        self.0.pushes.lock().clone()
    }
}

/// Turns a panic into an error, so that its seed is reported like any other failure's.
pub(crate) async fn caught<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|_| Err(anyhow!("a panic, above")))
}
