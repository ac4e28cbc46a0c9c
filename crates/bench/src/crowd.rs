//! Many clients that each send a request as soon as their last is answered.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use hdrhistogram::Histogram;
use hyper::body::Bytes;
use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio::task::JoinSet;

use crate::client::{Client, Request};
use crate::{poll, system};

pub const STOCK: &str = "/v1/stocks/sale";

pub const GROUP: &str = "/v1/counter-groups/post";
pub const TOP: &str = "/v1/counter-groups/post/top";

/// Adds are spread over these by Zipf's law.
pub const POSTS: u64 = 100;

/// One voter in so many votes again, for another option.
const REPEAT_EVERY: u64 = 20;

const BUSY_PAUSE: Duration = Duration::from_millis(50);
const TRIES_MAX: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    Health,
    Votes,
    Takes,
    Adds,
    Tops,
}

#[derive(Clone, Copy)]
pub enum Until {
    People(u64),
    Time(Duration),
}

pub struct Crowd {
    /// None where the requests were given.
    work: Option<Work>,
    /// People take them in turn. There are none for votes, since each names its voter.
    turns: Vec<Request>,
    until: Until,
    /// To the requests that were given.
    replies: Mutex<Vec<Vec<u8>>>,
    arrived: AtomicU64,
    /// People whose first request has succeeded.
    pub acknowledged: AtomicU64,
    pub requests: AtomicU64,
    /// Answers of `busy` or `outcome_unknown`, after which the request was sent again.
    pub busy: AtomicU64,
    latencies_us: Mutex<Histogram<u64>>,
}

impl Crowd {
    pub fn new(work: Work, until: Until) -> Arc<Self> {
        let add = |turn: u32| {
            // Multiples of the golden ratio fall evenly, and never in runs.
            let post = (POSTS as f64 + 1.0).powf((f64::from(turn) * 0.618_034).fract()) as u64;
            Request::new(format!("POST /v1/counters/post:{post}/add"), r#"{"by":1}"#)
        };
        let turns = match work {
            Work::Health => vec![Request::as_admin("GET /health")],
            Work::Votes => Vec::new(),
            Work::Takes => vec![Request::new(format!("POST {STOCK}/take"), r#"{"quantity":1}"#)],
            Work::Adds => (0..10_000).map(add).collect(),
            Work::Tops => vec![Request::as_admin(format!("GET {TOP}"))],
        };
        Self::of(Some(work), until, turns)
    }

    /// One person for each of `requests`.
    pub fn sending(requests: Vec<Request>) -> Arc<Self> {
        Self::of(None, Until::People(requests.len() as u64), requests)
    }

    fn of(work: Option<Work>, until: Until, turns: Vec<Request>) -> Arc<Self> {
        let [arrived, acknowledged, requests, busy] = [0; 4].map(AtomicU64::new);
        Arc::new(Self {
            work,
            replies: Mutex::new(vec![Vec::new(); turns.len()]),
            turns,
            until,
            arrived,
            acknowledged,
            requests,
            busy,
            latencies_us: Mutex::new(Histogram::new(2).expect("two digits are allowed")),
        })
    }

    pub fn take_replies(&self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.replies.lock())
    }

    /// Sends everyone, from one thread of low priority, and says how many seconds that took.
    pub async fn send(self: &Arc<Self>, address: SocketAddr, connections: usize) -> Result<f64> {
        let (crowd, (done, outcome)) = (self.clone(), oneshot::channel());
        std::thread::spawn(move || done.send(crowd.send_here(address, connections)));
        outcome.await?
    }

    /// Requests that were decided, for each of so many seconds.
    pub fn rate(&self, seconds: f64) -> f64 {
        (self.requests.load(Relaxed) - self.busy.load(Relaxed)) as f64 / seconds
    }

    pub fn p99_ms(&self) -> f64 {
        self.latencies_us.lock().value_at_quantile(0.99) as f64 / 1000.0
    }

    #[tokio::main(flavor = "current_thread")]
    async fn send_here(self: Arc<Self>, address: SocketAddr, connections: usize) -> Result<f64> {
        system::lower_this_threads_priority().await?;
        let (mut clients, started) = (JoinSet::new(), Instant::now());
        for _ in 0..connections {
            clients.spawn(self.clone().serve(Client::connect(address).await?, started));
        }
        while let Some(served) = clients.join_next().await {
            served??;
        }
        Ok(started.elapsed().as_secs_f64())
    }

    async fn serve(self: Arc<Self>, mut client: Client, started: Instant) -> Result<()> {
        let route = format!("POST {}/votes", poll::PATH);
        let vote = |voter, choice| {
            Request::new(&route, format_args!(r#"{{"voter":"v{voter}","choices":["o{choice}"]}}"#))
        };
        loop {
            let (person, arrived) = (self.arrived.fetch_add(1, Relaxed), Instant::now());
            match self.until {
                Until::People(people) if person >= people => return Ok(()),
                Until::Time(limit) if arrived - started >= limit => return Ok(()),
                _ => {}
            }
            let is_voter = self.work == Some(Work::Votes);
            let request = match is_voter {
                true => &vote(person, poll::choice(person)),
                false => &self.turns[person as usize % self.turns.len()],
            };
            let reply = self.ask(&mut client, request, |status| status < 300).await?;
            self.acknowledged.fetch_add(1, Relaxed);
            self.latencies_us.lock().record(arrived.elapsed().as_micros() as u64)?;

            if self.work.is_none() {
                self.replies.lock()[person as usize] = reply.to_vec();
            } else if is_voter && person % REPEAT_EVERY == 0 {
                let other = vote(person, (poll::choice(person) + 1) % poll::OPTIONS);
                self.ask(&mut client, &other, |status| matches!(status, 202 | 409)).await?;
            }
        }
    }

    async fn ask(
        &self,
        client: &mut Client,
        request: &Request,
        is_right: fn(u16) -> bool,
    ) -> Result<Bytes> {
        for _ in 0..TRIES_MAX {
            self.requests.fetch_add(1, Relaxed);
            match client.request(request).await? {
                (503, _) => self.busy.fetch_add(1, Relaxed),
                (status, reply) if is_right(status) => return Ok(reply),
                (status, reply) => bail!("{request:?}: {status} {reply:?}"),
            };
            tokio::time::sleep(BUSY_PAUSE).await;
        }
        bail!("{request:?}: still busy after {TRIES_MAX} tries")
    }
}
