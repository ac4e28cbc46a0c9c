//! The poll that the benchmarks vote in.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};

use crate::client::Client;
use crate::dev::Dev;

pub const ID: &str = "election";
pub const PATH: &str = "/v1/polls/election";
pub const OPTIONS: usize = 10;

/// What the poll, and the benchmarks' stock, are sized for.
pub const PEAK_PER_SECOND: u32 = 20_000;

const CERTIFY_TIMEOUT: Duration = Duration::from_secs(30 * 60);
const LOOK_PAUSE: Duration = Duration::from_millis(200);

/// Early options are favourites, so that a vote counted for the wrong one shows.
pub fn choice(voter: u64) -> usize {
    (OPTIONS - 1) - (voter as usize % (OPTIONS * OPTIONS)).isqrt()
}

pub fn options() -> Vec<String> {
    (0..OPTIONS).map(|option| format!("o{option}")).collect()
}

/// What a poll shows once it has counted these voters.
pub fn tally(voters: impl Iterator<Item = u64>) -> Value {
    let mut counts = [0_u64; OPTIONS];
    voters.for_each(|voter| counts[choice(voter)] += 1);
    let by_option: Map<_, _> = options().into_iter().zip(counts.map(Value::from)).collect();
    json!({"ballots": counts.iter().sum::<u64>(), "counts": by_option})
}

pub async fn create(dev: &Dev, ingest: &str) -> Result<()> {
    create_for(dev, "services", ingest).await
}

pub async fn create_for(dev: &Dev, writers: &str, ingest: &str) -> Result<()> {
    let settings = json!({
        "options": options(),
        "writers": writers,
        "ingest": ingest,
        "peak_per_second": PEAK_PER_SECOND,
    });
    let mut client = Client::connect(dev.address).await?;
    client.json(&format!("PUT {PATH}"), &settings.to_string()).await.map(drop)
}

pub struct Certified {
    /// From the request to close.
    pub seconds: f64,
    pub ballots: u64,
    pub is_exact: bool,
}

impl Certified {
    pub fn check(&self) -> Result<()> {
        ensure!(self.is_exact, "the result, of {} ballots, is not what was cast", self.ballots);
        Ok(())
    }
}

/// Closes the poll, and compares its result with the choices of the first so many voters.
pub async fn certify(dev: &Dev, voters: u64) -> Result<Certified> {
    let (mut client, started) = (Client::connect(dev.address).await?, Instant::now());
    let mut poll = client.json(&format!("POST {PATH}/close"), "").await?;
    while poll["state"] != "certified" {
        ensure!(started.elapsed() < CERTIFY_TIMEOUT, "it is still not certified: {poll}");
        tokio::time::sleep(LOOK_PAUSE).await;
        poll = serde_json::from_slice(&client.send(&format!("GET {PATH}"), "").await?.1)?;
    }
    let seconds = started.elapsed().as_secs_f64();
    let (cast, ballots) = (tally(0..voters), poll["ballots"].as_u64().unwrap_or(0));
    Ok(Certified {
        seconds,
        ballots,
        is_exact: poll["counts"] == cast["counts"] && ballots == voters,
    })
}
