//! The library on a log that nothing consumes until the story says so.

use std::time::Duration;

use throng_core::log::{self, Cursor, Log, Record, Shard};
use throng_core::polls::{self, Cast, LogState, PollView, Settings, Vote};
use throng_core::{Caller, Clock, Env, EnvBuilder, Freshness, Id, Ingest, Role, Tables, Time};
use throng_core::{counters, store, tick};
use throng_local::{Engine, Realistic, Stream};

pub const DAY: Duration = Duration::from_secs(24 * 3_600);

pub struct Rig {
    pub engine: Engine,
    pub stream: Stream,
    clock: Clock,
}

pub fn id() -> Id {
    "it".parse().unwrap()
}

pub fn admin() -> Caller {
    Caller::new("producer".parse().unwrap(), Role::Admin)
}

impl Rig {
    /// A log of one shard, on virtual time. The test must have paused it.
    pub async fn new() -> Self {
        let engine = Engine::memory();
        Tables::named("throng")
            .create_if_missing(&store::client(engine.sdk_config()))
            .await
            .unwrap();
        let start = DAY * 20_000;
        let clock = Clock::starting_at(Time::default() + start);
        Self { engine, stream: Stream::memory("log", 1, start), clock }
    }

    pub async fn with_poll() -> Self {
        let rig = Self::new().await;
        let options = ["a", "b"].map(|option| option.parse().unwrap());
        let mut settings = Settings::new(options);
        settings.ingest = Ingest::Buffered;
        polls::create(&rig.env(), &admin(), &id(), settings).await.unwrap();
        rig
    }

    pub async fn with_counter() -> Self {
        let rig = Self::new().await;
        rig.switch_counter(Ingest::Buffered).await;
        rig
    }

    /// A new environment, as each step has.
    pub fn env(&self) -> Env {
        self.env_on(Some(Log::new(self.stream.sdk_config(), self.stream.name())))
    }

    /// One that meets DynamoDB's latency and limits, and is metered.
    pub fn env_over(&self, table: &Realistic) -> Env {
        self.builder_over(table).build()
    }

    pub fn builder_over(&self, table: &Realistic) -> EnvBuilder {
        let env = Env::builder(store::client(table.sdk_config()), Tables::named("throng"));
        env.clock(self.clock).log(Log::new(self.stream.sdk_config(), self.stream.name()))
    }

    pub fn env_on(&self, log: Option<Log>) -> Env {
        let client = store::client(self.engine.sdk_config());
        Env::builder(client, Tables::named("throng")).clock(self.clock).log(log).build()
    }

    pub async fn vote(&self, voters: std::ops::Range<u32>, choice: &str) {
        let vote = |voter: u32| Vote::new([choice]).by(voter.to_string());
        for votes in voters.map(vote).collect::<Vec<_>>().chunks(polls::BATCH_MAX) {
            let cast = polls::cast_batch(&self.env(), &admin(), &id(), votes).await.unwrap();
            assert!(cast.iter().all(|cast| matches!(cast, Ok(Cast::Logged(_)))), "{cast:?}");
        }
    }

    /// The same, with a record for each vote.
    pub async fn vote_singly(&self, voters: std::ops::Range<u32>, choice: &str) {
        for voter in voters {
            self.vote(voter..voter + 1, choice).await;
        }
    }

    /// Every record that the shard holds, the first shard being 0.
    pub async fn records(&self, shard: usize) -> Vec<Record> {
        let mut cursor = Cursor::after(&self.shard(shard).await, None);
        cursor.next(&self.env(), 10_000).await.unwrap().unwrap()
    }

    pub async fn deliver(&self, shard: usize, records: &[Record]) {
        log::consume(&self.env(), &self.shard(shard).await, records).await.unwrap();
    }

    pub async fn deliver_all(&self, shard: usize) {
        self.deliver(shard, &self.records(shard).await).await;
    }

    async fn shard(&self, shard: usize) -> String {
        Shard::list(&self.env()).await.unwrap().swap_remove(shard).id
    }

    /// Runs `tick` for ten seconds, and meanwhile the consumer of these shards.
    pub async fn work(&self, shards: &[usize]) {
        let (run_for, env) = (Duration::from_secs(10), self.env());
        let tick = tick::run(&env, tick::Options { run_for, limit: run_for, publisher: None });
        let consume = async {
            for _ in 0..10 {
                tokio::time::sleep(run_for / 10).await;
                for &shard in shards {
                    self.deliver_all(shard).await;
                }
            }
        };
        tokio::join!(tick, consume);
    }

    pub async fn close(&self) {
        polls::close(&self.env(), &admin(), &id()).await.unwrap();
    }

    async fn poll(&self) -> PollView {
        polls::read(&self.env(), &admin(), &id(), Freshness::Consistent).await.unwrap()
    }

    /// The poll's state, its log's, and the counts of `a` and `b`.
    pub async fn standing(&self) -> (&'static str, LogState, Vec<u64>) {
        let poll = self.poll().await;
        (poll.state.as_str(), poll.logs["log"], poll.counts.unwrap().counts.into_values().collect())
    }

    pub async fn switch_counter(&self, ingest: Ingest) {
        let mut settings = counters::Settings::default();
        settings.choices.ingest = Some(ingest);
        counters::configure(&self.env(), &admin(), &id(), &settings).await.unwrap();
    }

    pub async fn add(&self, by: i64) {
        counters::add(&self.env(), &admin(), &id(), by, None).await.unwrap();
    }

    pub async fn set_liked(&self, user: impl ToString, liked: bool) {
        let user = Some(user.to_string().parse().unwrap());
        counters::set_liked(&self.env(), &admin(), &id(), user, liked).await.unwrap();
        tokio::time::sleep(Duration::from_millis(1)).await;
    }

    pub async fn value(&self) -> i64 {
        counters::read(&self.env(), &admin(), &id(), Freshness::Consistent).await.unwrap().value
    }
}
