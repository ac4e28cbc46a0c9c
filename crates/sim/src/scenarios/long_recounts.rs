//! V2 and V5 where a preview and the recount each take longer than any tick lives.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use throng_core::polls::{BallotRecord, Digest};
use throng_local::Faults;

use super::ballots::{OPTIONS, POLL};
use crate::world::{Fields, Recounts, Request, Ticks, Trouble, World};

const VOTERS: u32 = 480;

/// One voter in so many is on the farm's network.
const FARM_EVERY: u32 = 8;

pub async fn run(world: &World, ingest: &str) -> Result<()> {
    // A tick that dies within seconds is the trouble here, so the store's own is kept light.
    let Trouble { faults, deaths, .. } = world.trouble();
    let [error, lost_reply, late] =
        [faults.error, faults.lost_reply, faults.late].map(|it| it / 8.0);
    let trouble = Trouble {
        faults: Faults { error, lost_reply, late, ..faults },
        deaths,
        ticks: Ticks::Dying,
    };
    world.calm();
    fill(world, ingest).await?;
    world.set_trouble(trouble);
    let share_ballots_min = world.pick(&[100, 1_000]);
    world.set_recounts(Recounts { are_charged: false, are_slow: true, share_ballots_min });

    let admin = |action: &str| Request::post(format!("{POLL}/{action}")).by_admin();
    world.arrange(&admin("preview")).await.ok()?;
    let preview = despite_trouble(world, &format!("{POLL}/preview"), |_| true).await?;
    world.arrange(&admin("certify")).await.ok()?;
    let result = despite_trouble(world, POLL, |poll| poll["state"] == "certified").await?;
    world.settle().await;

    let ballots = world.inspect_all(&format!("{POLL}/ballots")).await?;
    ensure!(ballots.len() == 2 * VOTERS as usize, "V2: {} ballots are listed", ballots.len());
    let (mut digest, mut counts) = (Digest::default(), BTreeMap::from(OPTIONS.map(|it| (it, 0))));
    for ballot in &ballots {
        digest.update(&serde_json::from_value::<BallotRecord>(ballot.clone())?);
        let count = counts.get_mut(ballot["choices"][0].as_str().unwrap_or_default());
        count.into_iter().for_each(|count| *count += u64::from(ballot["excluded"].is_null()));
    }
    let is_right = result["digest"] == digest.finish() && result["counts"] == json!(counts);
    ensure!(is_right && result.count("excluded") == 2, "V2: {result} is not that of its ballots");
    for figure in ["ballots", "excluded", "counts", "segments", "voters"] {
        ensure!(
            preview[figure] == result[figure],
            "V5: the {figure} of {preview} and {result} differ"
        );
    }
    let farm = &preview["networks"][0];
    ensure!(farm.count("voters") == u64::from(VOTERS / FARM_EVERY), "V5: the farm is {farm}");
    Ok(())
}

/// Leaves a closed poll in which each voter has two ballots, and one voter is excluded.
async fn fill(world: &World, ingest: &str) -> Result<()> {
    // With 128 partitions, read 16 at a time, a pass takes over 4 s. With 16, it is cut off inside
    // them: voters who may have so many ballots are read 30 at a time.
    let peak = if ingest == "direct" { world.pick(&[1_600, 12_800]) } else { 64_000 };
    let poll = json!({
        "options": OPTIONS, "ingest": ingest, "votes_per_voter": 100, "certify": "manual",
        "record_network": true, "peak_per_second": peak,
    });
    world.create(POLL, poll).await?;
    world.start_mapping();
    let post = async |action: &str, body| {
        world.arrange(&Request::post(format!("{POLL}/{action}")).json(body).by_admin()).await.ok()
    };
    for key in ["first", "second"] {
        let vote = |voter: u32| {
            let network = if voter.is_multiple_of(FARM_EVERY) { 0 } else { voter };
            json!({
                "voter": format!("v{voter}"), "choices": [world.pick(&OPTIONS)], "key": key,
                "segment": world.pick(&["north", "south"]),
                "address": format!("10.{}.{}.1", network / 256, network % 256),
            })
        };
        post("votes/batch", json!({ "ballots": Vec::from_iter((0..VOTERS).map(vote)) })).await?;
    }
    post("exclusions", json!({ "voters": ["v1"], "reason": "Scripted" })).await?;
    post("close", json!({})).await?;
    let is_drained = async || {
        let poll = world.inspect(POLL).await.ok()?;
        Ok((ingest == "direct" || poll["logs"].to_string().contains("drained")).then_some(()))
    };
    world.eventually("draining", is_drained).await
}

/// Waits for background work without calming the world.
async fn despite_trouble(world: &World, path: &str, is_done: fn(&Value) -> bool) -> Result<Value> {
    for _ in 0..300 {
        world.pause(5_000..=5_000).await;
        if let Some(reply) = world.inspect(path).await.ok().ok().filter(is_done) {
            return Ok(reply);
        }
    }
    anyhow::bail!("progress: ticks that die within seconds never finished the work for {path}")
}
