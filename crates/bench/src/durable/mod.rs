//! Votes, takes and adds a second over HTTP, each acknowledged only once it is on disk.
//!
//! The same clients call `throng dev`, and a minimal server in front of each database.

mod database;
pub mod front;
mod postgres;
mod redis;
pub mod top;

use std::net::SocketAddr;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;
use tokio::process::Command;

use crate::client::Client;
use crate::crowd::{Crowd, STOCK, Until, Work};
use crate::dev::Dev;
use crate::table::{self, Target};
use crate::{poll, system};

const CLIENTS: usize = 256;
const UNITS: u64 = 1_000_000_000;

pub async fn run(seconds: u32) -> Result<()> {
    let until = Until::Time(Duration::from_secs(seconds.into()));
    let redis = redis::measure(async |url| behind_a_front(url, until).await).await?;
    let postgres = postgres::measure(async |url| behind_a_front(url, until).await).await?;
    let empty = empty_route(until).await?;
    for (measure, ours, kind) in [
        ("durable votes/s, buffered", votes("buffered", until).await?, 0),
        ("durable takes/s, one stock", takes(until).await?, 1),
    ] {
        let (beside, bar) = match (2.0 * redis[kind], 0.8 * empty) {
            (twice, most) if twice <= most => ("twice Redis", twice),
            (_, most) => ("80% of /health", most),
        };
        table::pair(measure, ours, beside, bar, Target::Ahead);
        table::pair(measure, ours, "Redis, appendfsync always", redis[kind], Target::Ahead);
        table::pair(measure, ours, "PostgreSQL", postgres[kind], Target::Ahead);
    }
    let direct = votes("direct", until).await?;
    table::pair("durable votes/s, direct", direct, "PostgreSQL", postgres[0], Target::Ahead);
    Ok(())
}

async fn empty_route(until: Until) -> Result<f64> {
    let dev = Dev::start().await?;
    rate(Work::Health, dev.address, until).await
}

async fn rate(work: Work, address: SocketAddr, until: Until) -> Result<f64> {
    let crowd = Crowd::new(work, until);
    let seconds = crowd.send(address, CLIENTS).await?;
    Ok(crowd.rate(seconds))
}

async fn votes(ingest: &str, until: Until) -> Result<f64> {
    let (dev, crowd) = (Dev::start().await?, Crowd::new(Work::Votes, until));
    poll::create(&dev, ingest).await?;
    let seconds = crowd.send(dev.address, CLIENTS).await?;
    poll::certify(&dev, crowd.acknowledged.load(Relaxed)).await?.check()?;
    Ok(crowd.rate(seconds))
}

async fn takes(until: Until) -> Result<f64> {
    let dev = Dev::start().await?;
    let settings = json!({"quantity": UNITS, "peak_per_second": poll::PEAK_PER_SECOND});
    let mut client = Client::connect(dev.address).await?;
    client.json(&format!("PUT {STOCK}"), &settings.to_string()).await?;
    sell(dev.address, until).await
}

/// Takes a second, from a stock that must then show them.
async fn sell(address: SocketAddr, until: Until) -> Result<f64> {
    let crowd = Crowd::new(Work::Takes, until);
    let seconds = crowd.send(address, CLIENTS).await?;
    let stock = Client::connect(address).await?.json(&format!("GET {STOCK}/books"), "").await?;
    let (least, most) = (crowd.acknowledged.load(Relaxed), crowd.requests.load(Relaxed));
    let taken = stock["available"].as_u64().map(|available| UNITS - available);
    ensure!(taken.is_some_and(|taken| (least..=most).contains(&taken)), "{least} takes: {stock}");
    Ok(crowd.rate(seconds))
}

/// Votes and takes a second in the database at `url`.
async fn behind_a_front(url: &str, until: Until) -> Result<[f64; 2]> {
    let mut command = Command::new(std::env::current_exe()?);
    let (_front, address) = system::listening(command.args(["front", url])).await?;
    Ok([rate(Work::Votes, address, until).await?, sell(address, until).await?])
}
