//! Voters, and V1 and V2 checked against what each of them was told.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use futures::future::join_all;
use serde_json::{Value, json};

use crate::world::{Answer, Fields, Request, World};

pub const POLL: &str = "/polls/final";
pub const OPTIONS: [&str; 3] = ["a", "b", "c"];

/// One request to vote.
pub struct Attempt {
    pub voter: u32,
    /// Sent as the ballot's segment, so that a stored ballot names the request that wrote it.
    pub label: String,
    pub choice: &'static str,
    pub answer: Answer,
}

/// Creates the poll, with `settings` besides its options.
pub async fn create(world: &World, mut settings: Value) -> Result<()> {
    settings["options"] = json!(OPTIONS);
    settings["peak_per_second"] = world.pick(&[10, 1_000]).into();
    world.insist(&Request::put(POLL).json(settings).by_admin()).await.ok().map(drop)
}

/// Voters who arrive within `window_ms`. Some vote from two devices at once, and some give up.
pub async fn cast(world: &World, voters: Range<u32>, window_ms: u64) -> Vec<Attempt> {
    let voters = voters.map(|voter| async move {
        world.pause(0..=window_ms).await;
        let devices = (0..world.pick(&[1, 1, 2])).map(|device| from_device(world, voter, device));
        join_all(devices).await
    });
    join_all(voters).await.into_iter().flatten().flatten().collect()
}

async fn from_device(world: &World, voter: u32, device: u32) -> Vec<Attempt> {
    let (choice, mut attempts) = (world.pick(&OPTIONS), Vec::new());
    for number in 0..world.pick(&[1, 4, 4]) {
        let longest_ms = world.pick(&[5, 1_500]);
        world.pause(0..=longest_ms).await;
        let label = format!("v{voter}.{device}.{number}");
        let ballot = json!({ "voter": format!("v{voter}"), "choices": [choice], "segment": label });
        let answer = world.send(&Request::post(format!("{POLL}/votes")).json(ballot)).await;
        let is_done = answer.is_final() && world.chance(0.8);
        attempts.push(Attempt { voter, label, choice, answer });
        if is_done {
            break;
        }
    }
    attempts
}

/// Twenty voters, some of whom also vote by themselves.
pub async fn cast_batch(world: &World, batch: u32) -> Vec<Attempt> {
    world.pause(0..=8_000).await;
    let votes: Vec<_> = (90 + batch * 15..110 + batch * 15)
        .map(|voter| (voter, format!("v{voter}.batch{batch}"), world.pick(&OPTIONS)))
        .collect();
    let ballots = votes.iter().map(|(voter, label, choice)| {
        json!({ "voter": format!("v{voter}"), "choices": [choice], "segment": label })
    });
    let body = json!({ "ballots": ballots.collect::<Vec<_>>() });
    let answer = world.send(&Request::post(format!("{POLL}/votes/batch")).json(body)).await;
    let attempt = |(index, (voter, label, choice)): (usize, _)| Attempt {
        voter,
        label,
        choice,
        answer: answer.part(&answer.body["results"][index]),
    };
    votes.into_iter().enumerate().map(attempt).collect()
}

/// Waits for the result, and checks that neither it nor its ballots change as late writes land.
pub async fn certified(world: &World) -> Result<(Value, Vec<Value>)> {
    let look = async || {
        let mut result = world.inspect(POLL).await.ok()?;
        result["as_of"].take();
        if result["state"] != "certified" {
            return Ok(None);
        }
        Ok(Some((result, world.inspect_all(&format!("{POLL}/ballots")).await?)))
    };
    // The recount gets its chance under the trouble first.
    let mut first = None;
    for _ in 0..8 {
        world.pause(1_000..=1_000).await;
        if first.is_none() {
            first = look().await?;
        }
    }
    world.calm();
    let first = match first {
        Some(first) => first,
        None => world.eventually("certification", look).await?,
    };
    world.settle().await;
    let later = look().await?;
    ensure!(later.as_ref() == Some(&first), "V2: the result changed from {first:?} to {later:?}");
    Ok(first)
}

/// Checks the ballots against the answers, and the result against the ballots.
pub fn check(attempts: &[Attempt], result: &Value, ballots: &[Value]) -> Result<()> {
    let mut stored = BTreeMap::new();
    for ballot in ballots {
        let writer = attempts.iter().find(|attempt| ballot["segment"] == attempt.label);
        let writer = writer.with_context(|| format!("V2: nobody cast {ballot}"))?;
        let Attempt { voter, choice, answer, .. } = writer;
        ensure!(ballot["choices"] == json!([choice]), "V2: {ballot} was cast for {choice}");
        ensure!(
            matches!(answer.status, 201 | 202) || answer.is_unknown(),
            "V2: the request that stored {ballot} was told {answer}"
        );
        ensure!(stored.insert(voter, (writer, ballot)).is_none(), "V1: v{voter} has two ballots");
    }

    for Attempt { voter, label, choice, answer } in attempts {
        let is_true = match (answer.code(), stored.get(voter)) {
            ("ok", None) => false,
            ("ok", Some((_, ballot))) if answer.status == 202 => {
                ballot["receipt"] == answer.body["receipt"]
            }
            ("ok", Some((writer, ballot))) => {
                writer.choice == *choice
                    && ballot["receipt"] == answer.body["receipt"]
                    && (answer.status == 201) == (writer.label == *label)
            }
            ("already_voted", ballot) => ballot.is_some_and(|(writer, _)| writer.choice != *choice),
            _ => true,
        };
        let ballot = stored.get(voter).map_or(&Value::Null, |(_, ballot)| ballot);
        ensure!(is_true, "V2: {label} for {choice} was told {answer}, but the ballot is {ballot}");
    }

    let counted: Vec<_> = ballots.iter().filter(|ballot| ballot["excluded"].is_null()).collect();
    ensure!(result.count("ballots") == counted.len() as u64, "V2: {result} miscounts its ballots");
    for option in OPTIONS {
        let count = counted.iter().filter(|ballot| ballot["choices"][0] == option).count() as u64;
        ensure!(result["counts"].count(option) == count, "V2: {option} has {count} in {result}");
    }
    Ok(())
}
