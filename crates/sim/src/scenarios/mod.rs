//! Stories of clients, each with the promises that it checks.

mod amendments;
mod ballots;
mod books;
mod buffered;
mod buyers;
mod changes;
pub(crate) mod clocks;
mod closing;
mod counter_groups;
mod counters;
mod deletion;
mod delivery;
mod digits;
mod dormant;
mod draw;
mod erased_likes;
mod erasure;
mod events;
mod exclusions;
mod filing;
mod guests;
mod inventory;
mod kafka;
mod late_changes;
mod ledger;
mod line_length;
mod long_recounts;
mod migration;
mod overload;
mod pauses;
mod payments;
mod previews;
mod purchases;
mod rate_limits;
mod rows;
mod sales;
mod shows;
mod takes;
mod transfers;
mod votes;
mod waiting_list;
mod watch;
mod windows;
mod withdrawals;

use std::collections::BTreeMap;
use std::hash::Hasher;

use anyhow::Result;
use futures::future::LocalBoxFuture;
use rand::SeedableRng;
use rand::rngs::StdRng;
use throng_local::Usage;

use crate::world::{Conditions, World, caught};

pub static SCENARIOS: &[Scenario] = &[
    Scenario { name: "votes", story: |world| Box::pin(votes::run(world)) },
    Scenario { name: "closing", story: |world| Box::pin(closing::run(world)) },
    Scenario { name: "exclusions", story: |world| Box::pin(exclusions::run(world)) },
    Scenario { name: "previews", story: |world| Box::pin(previews::run(world, "direct")) },
    Scenario {
        name: "buffered-previews",
        story: |world| Box::pin(previews::run(world, "buffered")),
    },
    Scenario { name: "long-recount", story: |world| Box::pin(long_recounts::run(world, "direct")) },
    Scenario {
        name: "long-buffered-recount",
        story: |world| Box::pin(long_recounts::run(world, "buffered")),
    },
    Scenario { name: "guests", story: |world| Box::pin(guests::run(world)) },
    Scenario { name: "takes", story: |world| Box::pin(takes::run(world)) },
    Scenario { name: "each-take", story: |world| Box::pin(takes::each_once(world)) },
    Scenario { name: "rebalancing", story: |world| Box::pin(takes::rebalancing(world)) },
    Scenario { name: "carts", story: |world| Box::pin(sales::carts(world)) },
    Scenario { name: "seats", story: |world| Box::pin(sales::seats(world)) },
    Scenario { name: "line", story: |world| Box::pin(sales::line(world)) },
    Scenario { name: "rows", story: |world| Box::pin(rows::run(world)) },
    Scenario { name: "amendments", story: |world| Box::pin(amendments::run(world)) },
    Scenario { name: "limit-group", story: |world| Box::pin(sales::limit_group(world)) },
    Scenario { name: "waiting-line", story: |world| Box::pin(sales::waiting_line(world)) },
    Scenario { name: "draw", story: |world| Box::pin(draw::run(world)) },
    Scenario { name: "deletion", story: |world| Box::pin(deletion::run(world)) },
    Scenario { name: "buffered-votes", story: |world| Box::pin(buffered::run(world)) },
    Scenario { name: "filing", story: |world| Box::pin(filing::run(world)) },
    Scenario {
        name: "several-votes",
        story: |world| Box::pin(shows::several_votes(world, "direct")),
    },
    Scenario {
        name: "several-buffered",
        story: |world| Box::pin(shows::several_votes(world, "buffered")),
    },
    Scenario {
        name: "changed-votes",
        story: |world| Box::pin(shows::changed_votes(world, "direct")),
    },
    Scenario {
        name: "changed-buffered",
        story: |world| Box::pin(shows::changed_votes(world, "buffered")),
    },
    Scenario { name: "counters", story: |world| Box::pin(counters::run(world)) },
    Scenario { name: "followed-counter", story: |world| Box::pin(counters::followed(world)) },
    Scenario { name: "late-likes", story: |world| Box::pin(counters::late_likes(world)) },
    Scenario { name: "counter-range", story: |world| Box::pin(counters::range(world)) },
    Scenario { name: "counter-groups", story: |world| Box::pin(counter_groups::run(world)) },
    Scenario { name: "windows", story: |world| Box::pin(windows::run(world)) },
    Scenario { name: "migration", story: |world| Box::pin(migration::run(world)) },
    Scenario { name: "vote-batches", story: |world| Box::pin(votes::batches(world)) },
    Scenario { name: "slow-commits", story: |world| Box::pin(votes::slow_commits(world)) },
    Scenario { name: "rate-limits", story: |world| Box::pin(rate_limits::run(world)) },
    Scenario { name: "delivery", story: |world| Box::pin(delivery::run(world)) },
    Scenario { name: "erasure", story: |world| Box::pin(erasure::run(world)) },
    Scenario { name: "erasure-spellings", story: |world| Box::pin(erasure::spellings(world)) },
    Scenario { name: "erased-likes", story: |world| Box::pin(erased_likes::run(world)) },
    Scenario { name: "erasure-resumed", story: |world| Box::pin(erased_likes::resumed(world)) },
    Scenario { name: "events", story: |world| Box::pin(events::run(world)) },
    Scenario { name: "kafka", story: |world| Box::pin(kafka::run(world)) },
    Scenario { name: "kafka-gap", story: |world| Box::pin(kafka::gap(world)) },
    Scenario { name: "overload", story: |world| Box::pin(overload::run(world)) },
    Scenario { name: "bad-clock", story: |world| Box::pin(clocks::run(world)) },
    Scenario { name: "any-operation", story: |world| Box::pin(sales::any_operation(world)) },
    Scenario { name: "deleted-holds", story: |world| Box::pin(deletion::holds(world)) },
    Scenario { name: "late-confirms", story: |world| Box::pin(deletion::late_confirms(world)) },
    Scenario { name: "late-orders", story: |world| Box::pin(deletion::late_orders(world)) },
    Scenario { name: "late-payments", story: |world| Box::pin(payments::late(world)) },
    Scenario { name: "paid-deletion", story: |world| Box::pin(payments::against_deletion(world)) },
    Scenario { name: "line-length", story: |world| Box::pin(line_length::run(world)) },
    Scenario { name: "late-changes", story: |world| Box::pin(late_changes::run(world)) },
    Scenario { name: "paused-line", story: |world| Box::pin(pauses::run(world)) },
    Scenario { name: "transfers", story: |world| Box::pin(transfers::of_units(world)) },
    Scenario { name: "seat-transfers", story: |world| Box::pin(transfers::of_seats(world)) },
    Scenario { name: "waiting-list", story: |world| Box::pin(waiting_list::run(world)) },
    Scenario { name: "changed-limits", story: |world| Box::pin(changes::run(world)) },
    Scenario { name: "dormant", story: |world| Box::pin(dormant::run(world)) },
    Scenario { name: "withdrawals", story: |world| Box::pin(withdrawals::run(world)) },
];

pub struct Scenario {
    pub name: &'static str,
    story: fn(&World) -> LocalBoxFuture<'_, Result<()>>,
}

/// A run that kept every promise. The same seed gives an equal one.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    /// Of every answer, with its time.
    pub digest: u64,
    /// How many answers had each code.
    pub answers: BTreeMap<String, u64>,
    pub usage: Usage,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "{scenario}, seed {seed}: {why}\n  under {conditions}\n  \
     replay: make sim ARGS='{scenario} --seed {seed} --seeds 1 --trace'"
)]
pub struct Failure {
    scenario: &'static str,
    seed: u64,
    conditions: String,
    why: String,
}

impl Scenario {
    /// Plays the story under the conditions that `seed` draws.
    pub fn run(&self, seed: u64, trace: bool) -> Result<Outcome, Failure> {
        let conditions = Conditions::drawn(seed, &mut StdRng::seed_from_u64(seed));
        let outcome = crate::Pace::Virtual.run(async {
            let world = World::new(seed, conditions).await?;
            world.trace(trace);
            let told = caught((self.story)(&world)).await;
            let record = world.record();
            record.first_failure.map_or(told, |why| Err(anyhow::Error::msg(why)))?;
            let usage = world.layer().usage();
            Ok(Outcome { digest: record.digest.finish(), answers: record.answers, usage })
        });
        outcome.map_err(|why: anyhow::Error| Failure {
            scenario: self.name,
            seed,
            conditions: format!("{conditions:?}"),
            why: format!("{why:#}"),
        })
    }
}
