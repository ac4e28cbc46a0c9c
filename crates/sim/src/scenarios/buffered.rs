//! V1–V3 with a log in front: a poll that closes while ballots are still on their way.

use std::time::Duration;

use anyhow::{Result, ensure};
use futures::future::join_all;
use serde_json::json;

use super::ballots::{self, Attempt, OPTIONS, POLL};
use super::{votes, watch};
use crate::world::{Request, World};

pub async fn run(world: &World) -> Result<()> {
    ballots::create(world, json!({ "ingest": "buffered" })).await?;
    let (open_for, is_resharded) = (world.millis(3_000..=5_000), world.chance(0.5));
    let steer = async {
        let reshard_after = world.millis(0..=3_000);
        tokio::time::sleep(reshard_after).await;
        if is_resharded {
            world.reshard(world.random(1..=3));
        }
        tokio::time::sleep(open_for - reshard_after).await;
        world.insist(&Request::post(format!("{POLL}/close")).by_admin()).await.ok()
    };
    let (mut attempts, batches, closed, viewed, certified, ()) = futures::join!(
        ballots::cast(world, 0..100, 10_000),
        join_all((0..6).map(|batch| ballots::cast_batch(world, batch))),
        steer,
        watch::view(world, POLL, 6_000, async |tally| votes::check_tally(world, tally).await),
        async {
            tokio::time::sleep(open_for + Duration::from_secs(3)).await;
            ballots::certified(world).await
        },
        // The consumer may begin only after the barriers are in the log.
        async {
            world.pause(0..=world.pick(&[0, 0, 12_000])).await;
            world.start_mapping();
        },
    );
    closed.and(viewed)?;
    attempts.extend(batches.into_iter().flatten());
    let (result, stored) = certified?;
    ballots::check(&attempts, &result, &stored)?;
    let is_exact = OPTIONS.iter().all(|&option| result["drift"][option] == 0);
    ensure!(is_exact, "V3: the live tally ended apart from the ballots: {result}");

    // Across resharding, the order is up to the mapping.
    for ballot in stored.iter().filter(|_| !is_resharded || world.is_fair()) {
        let writer = attempts.iter().find(|attempt| ballot["segment"] == attempt.label);
        let Some(Attempt { voter, answer, .. }) = writer else { continue };
        let overtaken = attempts.iter().find(|it| {
            it.voter == *voter && it.answer.status == 202 && it.answer.answered_at < answer.sent_at
        });
        let overtaken = overtaken.map(|attempt| &attempt.label);
        ensure!(overtaken.is_none(), "V1: {ballot} stands, though {overtaken:?} was logged first");
    }
    Ok(())
}
