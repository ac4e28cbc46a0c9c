//! Polls: from a file to a verified export by the command, and each kind of vote over HTTP.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::run::{Run, includes};
use crate::client::Request;
use crate::poll::{self, ID, PATH, choice};

const BATCH: u64 = 100;

/// One voter of each hundred, with every choice among them.
fn is_suspect(voter: u64) -> bool {
    voter % 100 == voter / 100 % 100
}

pub async fn in_bulk(run: &mut Run, n: u64, ingest: &str) -> Result<()> {
    let suspects = || (0..n).filter(|&voter| is_suspect(voter));
    run.file("ballots.csv", "voter,choices", (0..n).map(|it| format!("v{it},o{}", choice(it))))?;
    run.file("suspects.csv", "voter", suspects().map(|voter| format!("v{voter}")))?;
    let excludes = !run.skips("exclude");
    let everyone = poll::tally(0..n);
    let result = poll::tally((0..n).filter(|&voter| !(excludes && is_suspect(voter))));
    poll::create(&run.dev, ingest).await?;

    let import = async {
        run.throng(&format!("poll import {ID} ballots.csv")).await?;
        run.until(PATH, everyone).await
    };
    run.time("import", n, import).await?;
    let exclude = format!("poll exclude {ID} --reason suspect --voters-file suspects.csv");
    run.time("exclude", suspects().count() as u64, run.throng(&exclude)).await?;
    for (step, command) in [("preview", "preview"), ("certify", "close --wait")] {
        let count = async {
            let shown = run.throng(&format!("poll {command} {ID} --json --timeout 2h")).await?;
            ensure!(includes(&serde_json::from_str(&shown)?, &result), "{shown} is not {result}");
            Ok(())
        };
        run.time(step, n, count).await?;
    }
    run.time("export", n, run.throng(&format!("poll export {ID} --output export.csv"))).await?;
    run.time("verify", n, run.throng("poll verify --file export.csv")).await?;

    if !run.skips("restart") {
        let since = (Instant::now(), Duration::ZERO);
        run.restart(&[]).await?;
        run.note("restart", n, since)?;
    }
    Ok(())
}

pub async fn one_by_one(run: &mut Run, n: u64, ingest: &str) -> Result<()> {
    let n = n.next_multiple_of(BATCH);
    for (id, mut settings) in [
        ("single", json!({})),
        ("batches", json!({})),
        ("ten", json!({"votes_per_voter": 10})),
        ("changed", json!({"revote": true})),
        ("guests", json!({"writers": "guests"})),
    ] {
        settings["options"] = poll::options().into();
        settings["ingest"] = ingest.into();
        run.send(&format!("PUT /v1/polls/{id}"), settings).await?;
    }
    let choices = |voter| json!([format!("o{}", choice(voter))]);
    let vote = |id: &str, voter| {
        Request::new(format!("POST /v1/polls/{id}/votes"), json!({"choices": choices(voter)}))
    };
    let batch = |i| {
        let ballot = |voter| json!({"voter": format!("v{voter}"), "choices": choices(voter)});
        let ballots: Value = (i * BATCH..(i + 1) * BATCH).map(ballot).collect();
        Request::new("POST /v1/polls/batches/votes/batch", json!({"ballots": ballots}))
    };

    run.crowd("vote", n, |i| vote("single", i).by_user(i)).await?;
    run.crowd("repeated vote", n, |i| vote("single", i).by_user(i)).await?;
    run.time("votes in batches", n, run.send_all((0..n / BATCH).map(batch).collect())).await?;
    run.crowd("vote of ten", n, |i| vote("ten", i).by_user(i % (n / 10)).keyed(i)).await?;
    run.crowd("changed vote", n, |i| vote("changed", i).by_user(i % (n / 2)).keyed(i)).await?;
    let proof = |i| Request::new("POST /v1/guests", json!({"proof": format!("dev:{i}")}));
    let guests = run.crowd("new guest", n, proof).await?;
    let token = |i| guests[i as usize]["token"].as_str().unwrap_or_default();
    run.crowd("guest's vote", guests.len() as u64, |i| vote("guests", i).by(token(i))).await?;
    for id in ["single", "batches", "ten", "guests"] {
        run.until(&format!("/v1/polls/{id}"), poll::tally(0..n)).await?;
    }
    run.until("/v1/polls/changed", json!({"ballots": n / 2})).await?;

    run.crowd("tally", n, |_| Request::public("GET /v1/polls/single")).await?;
    run.crowd("own ballot", n, |i| Request::public("GET /v1/polls/single/votes/me").by_user(i))
        .await?;
    run.list("list ballots", n, "/v1/polls/single/ballots?limit=1000").await?;
    let exclusion = |i| json!({"voters": [format!("v{i}")], "reason": "suspect"});
    let exclude = |i| Request::new("POST /v1/polls/batches/exclusions", exclusion(i));
    let outcomes = run.crowd("exclusion", n / 100, exclude).await?;
    ensure!(outcomes.iter().all(|it| it["matched"] == 1), "an exclusion matched nobody");
    Ok(())
}
