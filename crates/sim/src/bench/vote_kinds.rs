//! What a vote of ten and a changed vote cost, beside a single vote.

use anyhow::Result;
use serde_json::{Value, json};

use super::{Report, show, simulate};
use crate::load::offer;
use crate::work::{OPTIONS, POLL, choice};
use crate::world::Environments::Reused;
use crate::world::{Fields, Request};

/// On demand, a read unit costs a fifth of a write unit.
const READ_PRICE: f64 = 0.2;

const PER_SECOND: u64 = 2_000;

#[derive(Clone, Copy)]
struct Show {
    ingest: &'static str,
    /// Votes in one request. Batches are quicker to simulate, and cost a buffered poll the same.
    batch: u64,
    votes: u64,
    /// How many votes lie between one of a voter's and their next.
    round: u64,
}

pub fn costs(report: &mut Report) -> Result<()> {
    report.note("Write units a vote, with reads at their price, the ticks and the recount");
    let direct = Show { ingest: "direct", batch: 1, votes: 5_000, round: 500 };
    let buffered = Show { ingest: "buffered", batch: 100, votes: 200_000, round: 10_000 };
    for mut show in [direct, buffered] {
        (show.votes, show.round) = report.sized((show.votes, show.round), (1_000, 100));
        let ingest = show.ingest;
        let single = show.cost(json!({}), 1)?;
        let of_ten = show.cost(json!({ "votes_per_voter": 10 }), 10)?;
        // Half of these are first votes.
        let change = 2.0 * show.cost(json!({ "revote": true }), 2)? - single;
        report.note(format!(
            "  {ingest}, {} votes: single {single:.3}, of ten {of_ten:.3}, a change {change:.3}",
            show.votes
        ));
        report.at_most("a vote of ten, in single votes", of_ten / single, 1.1);
        report.at_most("a change, in single votes", change / single, 2.0);
    }
    Ok(())
}

impl Show {
    /// The cost of a vote, in a poll with `settings` where each voter sends `each`.
    fn cost(self, mut settings: Value, each: u64) -> Result<f64> {
        let Self { ingest, batch, votes, round } = self;
        let ballot = |number: u64| {
            let (voter, turn) =
                (number / (round * each) * round + number % round, number / round % each);
            let mut ballot =
                json!({ "voter": voter.to_string(), "choices": [choice(voter + turn)] });
            if each > 1 {
                ballot["key"] = turn.to_string().into();
            }
            ballot
        };
        let request = |number: u64| {
            let ballots: Vec<_> = (number * batch..(number + 1) * batch).map(ballot).collect();
            Request::post(format!("{POLL}/votes/batch")).json(json!({ "ballots": ballots }))
        };
        simulate(Reused, 2 * PER_SECOND, async |world| {
            world.reshard(8);
            world.start_mapping();
            settings["options"] = json!(OPTIONS);
            settings["ingest"] = ingest.into();
            settings["peak_per_second"] = PER_SECOND.into();
            world.create(POLL, settings.clone()).await?;
            offer(world, &[(PER_SECOND / batch, 1_000 * votes / PER_SECOND)], request).await;
            world.settle().await;
            let (result, _) = show::certify(world).await?;
            let standing = if settings["revote"] == true { votes / each } else { votes };
            // A batch whose vote met a full partition is not sent again.
            anyhow::ensure!(
                result.count("ballots") >= standing - standing / 1_000,
                "{votes} votes gave {result}"
            );
            let usage = world.layer().usage();
            Ok((usage.write_units + READ_PRICE * usage.read_units) / votes as f64)
        })
    }
}
