//! Adds to a ranked group, and reads of its top ten, beside a sorted set in Redis.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;
use tokio::process::Command;

use super::{CLIENTS, rate, redis};
use crate::client::Client;
use crate::crowd::{Crowd, GROUP, POSTS, TOP, Until, Work};
use crate::dev::Dev;
use crate::system;
use crate::table::{self, Target};

/// How old a top list may be.
const AGE_MAX: Duration = Duration::from_secs(10);

pub async fn run(seconds: u32) -> Result<()> {
    let until = Until::Time(Duration::from_secs(seconds.into()));
    let [their_adds, their_reads] = redis::measure(async |url| in_redis(url, until).await).await?;
    let [buffered, reads] = in_throng("buffered", until).await?;
    let [direct, _] = in_throng("direct", until).await?;
    for (measure, ours, theirs) in [
        ("durable ranked adds/s, buffered", buffered, their_adds),
        ("durable ranked adds/s, direct", direct, their_adds),
        ("top-ten reads/s", reads, their_reads),
    ] {
        table::pair(measure, ours, "Redis, appendfsync always", theirs, Target::Ahead);
    }
    Ok(())
}

async fn in_redis(url: &str, until: Until) -> Result<[f64; 2]> {
    let mut command = Command::new(std::env::current_exe()?);
    let (_front, address) = system::listening(command.args(["front", url])).await?;
    Ok([rate(Work::Adds, address, until).await?, rate(Work::Tops, address, until).await?])
}

/// The list must show every add before it is read.
async fn in_throng(ingest: &str, until: Until) -> Result<[f64; 2]> {
    let (dev, crowd) = (Dev::start().await?, Crowd::new(Work::Adds, until));
    let mut client = Client::connect(dev.address).await?;
    let group = json!({"history": true, "top": true, "ingest": ingest});
    client.json(&format!("PUT {GROUP}"), &group.to_string()).await?;
    let seconds = crowd.send(dev.address, CLIENTS).await?;
    tokio::time::sleep(AGE_MAX).await;

    let top = client.json(&format!("GET {TOP}?limit={POSTS}"), "").await?;
    let listed: u64 =
        top["items"].as_array().into_iter().flatten().filter_map(|it| it["value"].as_u64()).sum();
    let (least, most) = (crowd.acknowledged.load(Relaxed), crowd.requests.load(Relaxed));
    ensure!((least..=most).contains(&listed), "{least} adds, and the list has {listed}");
    Ok([crowd.rate(seconds), rate(Work::Tops, dev.address, until).await?])
}
