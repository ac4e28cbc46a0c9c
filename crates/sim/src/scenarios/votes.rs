//! V1–V3 and L1: a poll that closes while people are still voting and watching.

use std::time::Duration;

use anyhow::{Result, ensure};
use futures::future::join_all;
use serde_json::{Value, json};
use throng_local::Faults;

use super::ballots::{self, OPTIONS, POLL};
use super::watch;
use crate::world::{Fields, Request, Trouble, World};

pub async fn run(world: &World) -> Result<()> {
    let open_for = world.millis(3_000..=5_000);
    let closes_at = world.chance(0.5).then(|| world.now() + open_for);
    ballots::create(world, json!({ "closes_at": closes_at })).await?;

    let close = async {
        tokio::time::sleep(open_for).await;
        if closes_at.is_none() {
            world.insist(&Request::post(format!("{POLL}/close")).by_admin()).await.ok()?;
        }
        anyhow::Ok(())
    };
    let (attempts, closed, viewed, certified) = futures::join!(
        ballots::cast(world, 0..100, 10_000),
        close,
        watch::view(world, POLL, 6_000, async |tally| check_tally(world, tally).await),
        async {
            tokio::time::sleep(open_for + Duration::from_secs(3)).await;
            ballots::certified(world).await
        },
    );
    closed.and(viewed)?;
    let (result, stored) = certified?;
    ballots::check(&attempts, &result, &stored)?;

    for drift in OPTIONS.map(|option| result["drift"][option].as_i64()) {
        let is_right = drift.is_some_and(|drift| drift == 0 || drift > 0 && !world.is_fair());
        ensure!(is_right, "V3: the live tally ended apart from the ballots: {result}");
    }
    let stored_at = attempts.iter().filter(|attempt| attempt.answer.status == 201);
    let mut stored_at: Vec<_> = stored_at.map(|attempt| attempt.answer.answered_at).collect();
    stored_at.sort();
    (1..)
        .zip(stored_at)
        .try_for_each(|(count, at)| watch::check_pushed(world, "ballots", count, at))
}

/// Batches whose ballots share calls race each other, their voters' own votes and the close.
pub async fn batches(world: &World) -> Result<()> {
    ballots::create(world, json!({})).await?;
    let close = async {
        world.pause(4_000..=8_000).await;
        world.insist(&Request::post(format!("{POLL}/close")).by_admin()).await.ok()?;
        ballots::certified(world).await
    };
    let batches = join_all((0..6).map(|batch| ballots::cast_batch(world, batch)));
    let (mut attempts, batches, certified) =
        futures::join!(ballots::cast(world, 100..130, 8_000), batches, close);
    attempts.extend(batches.into_iter().flatten());
    let (result, stored) = certified?;
    ballots::check(&attempts, &result, &stored)?;
    let is_over = |option| result["drift"][option].as_i64().is_none_or(|drift| drift < 0);
    ensure!(!OPTIONS.into_iter().any(is_over), "V3: the live tally passed the ballots: {result}");
    Ok(())
}

/// Transactions commit slowly and connections break meanwhile, so that the tick reads its own
/// change of phase back while other readers cannot see it yet.
pub async fn slow_commits(world: &World) -> Result<()> {
    ballots::create(world, json!({})).await?;
    let close = async {
        world.pause(1_000..=1_000).await;
        world.insist(&Request::post(format!("{POLL}/close")).by_admin()).await.ok()?;
        let faults = Faults { slow: 0.2, lost_reply: 0.3, ..Faults::NONE };
        world.set_trouble(Trouble { faults, ..Trouble::NONE });
        ballots::certified(world).await
    };
    let (attempts, certified) = futures::join!(ballots::cast(world, 0..25, 5_000), close);
    let (result, stored) = certified?;
    ballots::check(&attempts, &result, &stored)
}

pub async fn check_tally(world: &World, tally: &Value) -> Result<()> {
    let stored = world.inspect_all(&format!("{POLL}/ballots")).await?;
    for option in OPTIONS {
        let count = stored.iter().filter(|ballot| ballot["choices"][0] == option).count() as u64;
        ensure!(tally["counts"].count(option) <= count, "V3: {option} has {count}, not {tally}");
    }
    Ok(())
}
