//! V1–V3 while a buffered poll's ballots are filed in runs and merged, on a table that is too small.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use throng_local::Throughput;

use super::ballots::{self, OPTIONS, POLL};
use crate::world::{Fields, Request, World};

const BATCHES: u64 = 14;
const BATCH: u64 = 480;

/// Each batch has so many voters of the one before.
const OVERLAP: u64 = 25;

/// Ballots this long fill a lane's tail about 200 at a time.
fn vote(voter: u64, batch: u64) -> Value {
    let choices = [OPTIONS[batch as usize % OPTIONS.len()]];
    json!({ "voter": voter.to_string(), "choices": choices, "segment": format!("{:0128}", voter % 16) })
}

pub async fn run(world: &World) -> Result<()> {
    ballots::create(world, json!({ "ingest": "buffered" })).await?;
    world.set_throughput(Throughput::new(12_000.0, 300.0));
    world.start_mapping();

    let mut first_logged = BTreeMap::new();
    for batch in 0..BATCHES {
        let voters = batch * (BATCH - OVERLAP)..batch * (BATCH - OVERLAP) + BATCH;
        let mut pending: Vec<_> = voters.map(|voter| vote(voter, batch)).collect();
        while !pending.is_empty() {
            world.pause(300..=900).await;
            let request = Request::post(format!("{POLL}/votes/batch"));
            let reply = world.insist(&request.json(json!({ "ballots": pending }))).await.ok()?;
            let mut results = reply["results"].as_array().into_iter().flatten();
            pending.retain(|vote| match results.next().filter(|it| it["status"] == 202) {
                Some(logged) => {
                    let receipt = logged.text("receipt").to_owned();
                    first_logged.entry(receipt).or_insert_with(|| vote["choices"].clone());
                    false
                }
                None => true,
            });
        }
    }
    world.insist(&Request::post(format!("{POLL}/close")).by_admin()).await.ok()?;
    let (result, stored) = ballots::certified(world).await?;

    let (listed, logged) = (stored.len(), first_logged.len());
    ensure!(listed == logged, "V2: {logged} voters were logged, and {listed} are listed");
    ensure!(result.count("ballots") == logged as u64, "V2: {logged} voters were logged");
    for (ballot, (receipt, choices)) in stored.iter().zip(&first_logged) {
        let is_first = ballot["receipt"] == *receipt && ballot["choices"] == *choices;
        ensure!(is_first, "V1: {ballot} is not the first ballot of {receipt}");
    }
    let is_exact = OPTIONS.iter().all(|&option| result["drift"][option] == 0);
    ensure!(is_exact, "V3: the live tally ended apart from the ballots: {}", result["drift"]);
    Ok(())
}
