//! K1. Two partitions of votes, likes, adds and bad records are given to consumers that die, overlap
//! and have their batches cut anew each time.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures::future::try_join;
use serde_json::{Value, json};
use throng_kafka::{Partition, Record, consume};
use tokio::time::timeout;

use crate::world::World;

const BUDGET: Duration = Duration::from_secs(120);
const POLL: &str = "/polls/final";
const RECORDS: i64 = 40;

/// What the records come to, taken once each and in order.
#[derive(Default)]
struct Expected {
    ballots: u64,
    views: i64,
    likes: BTreeMap<String, bool>,
    bad: u64,
}

pub async fn run(world: &World) -> Result<()> {
    world.create(POLL, json!({ "options": ["a", "b"], "votes_per_voter": 100 })).await?;
    let mut expected = Expected::default();
    let [first, second] = [0, 1].map(|number| produce(world, number, &mut expected));
    let calm_in_the_end = async {
        world.pause(60_000..=60_000).await;
        world.calm();
        std::future::pending().await
    };
    tokio::select! {
        biased;
        mapped = try_join(map(world, 0, first), map(world, 1, second)) => mapped.map(drop)?,
        () = calm_in_the_end => {}
    }
    world.settle().await;

    let likes = expected.likes.values().filter(|&&liked| liked).count() as i64;
    for (counter, value) in [("views", expected.views), ("post", likes)] {
        let read = world.inspect(format!("/counters/{counter}?consistent=true")).await.ok()?;
        ensure!(read["value"] == value, "K1: {read}, not {value}");
    }
    let mut ballots = 0;
    for voter in ["0.0", "0.1", "0.2", "1.0", "1.1", "1.2"] {
        let own = world.inspect(format!("{POLL}/votes/me?user={voter}")).await;
        ballots += own.body["ballots"].as_array().map_or(0, Vec::len) as u64;
    }
    ensure!(ballots == expected.ballots, "K1: {ballots} ballots, not {}", expected.ballots);
    let status = world.inspect("/status").await.ok()?;
    ensure!(status["set_aside_records"] == expected.bad, "K1: {status}, with {} bad", expected.bad);
    Ok(())
}

fn produce(world: &World, partition: i32, expected: &mut Expected) -> Arc<[Record]> {
    let mut value = || -> Value {
        let person = format!("{partition}.{}", world.random(0..3));
        match world.random(0..10) {
            0 => {
                expected.bad += 1;
                json!({ "type": "vote", "poll": "final", "voter": person, "choices": ["z"] })
            }
            1 | 2 => {
                expected.ballots += 1;
                json!({ "type": "vote", "poll": "final", "voter": person, "choices": ["a"] })
            }
            3..6 => {
                let liked = world.chance(0.5);
                expected.likes.insert(person.clone(), liked);
                json!({ "type": "like", "counter": "post", "user": person, "liked": liked })
            }
            _ => {
                let by = world.pick(&[1, -7, 1_000, 1 << 40]);
                expected.views += by;
                json!({ "type": "add", "counter": "views", "by": by })
            }
        }
    };
    let timestamp = world.now() - Duration::from_secs(1);
    let record =
        |offset| Record { offset, timestamp, key: vec![], value: value().to_string().into() };
    (0..RECORDS).map(record).collect()
}

/// Lambda's mapping: it moves on only past a batch that succeeded whole.
async fn map(world: &World, number: i32, records: Arc<[Record]>) -> Result<()> {
    let partition = Partition { topic: "crowd".to_owned(), number };
    let (mut committed, deadline) = (0, world.now() + BUDGET * 5);
    while committed < records.len() {
        ensure!(world.now() < deadline, "progress: partition {number} is stuck at {committed}");
        let batch = committed..records.len().min(committed + world.random(1..=12));
        let (env, deaths) = (world.new_env(), world.trouble().deaths);
        let (partition, records, end) = (partition.clone(), records.clone(), batch.end);
        let invocation = async move { consume(&env, &partition, &records[batch], BUDGET).await };
        if world.chance(deaths) {
            // Given up for lost in a rebalance, and yet it runs on beside the next delivery.
            world.spawn(async move { invocation.await.or(Ok(())) });
            continue;
        }
        let lifetime = if world.chance(deaths.sqrt()) { world.millis(0..=120) } else { BUDGET * 2 };
        if matches!(timeout(lifetime, invocation).await, Ok(Ok(()))) && !world.chance(deaths) {
            committed = end;
        }
    }
    Ok(())
}
