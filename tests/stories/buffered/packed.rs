//! Ballots that have been filed in runs, and merged, are found as they were logged.

use std::collections::BTreeMap;
use std::time::Duration;

use aws_sdk_dynamodb::types::AttributeValue::S;
use throng_core::log::{self, Cursor, Log};
use throng_core::polls::{self, Digest, Exclusion, Settings, Vote};
use throng_core::{Env, Freshness, Ingest, Slice};
use throng_local::Realistic;
use tokio::time::sleep;

use super::rig::{Rig, admin, id};

const SHARD: &str = "shardId-000000000000";

/// The log's one shard, from where the last batch ended.
struct Feed(Cursor);

impl Feed {
    fn new() -> Self {
        Self(Cursor::after(SHARD, None))
    }

    /// Logs `votes`, and delivers them to each of `consumers` at once.
    async fn send(&mut self, rig: &Rig, votes: &[Vote], consumers: &[&Env]) {
        let env = rig.env();
        for votes in votes.chunks(polls::BATCH_MAX) {
            let cast = polls::cast_batch(&env, &admin(), &id(), votes).await.unwrap();
            assert!(cast.iter().all(Result::is_ok), "{cast:?}");
        }
        let records = self.0.next(&env, 10_000).await.unwrap().unwrap();
        let deliveries = consumers.iter().map(|env| log::consume(env, SHARD, &records));
        futures::future::try_join_all(deliveries).await.unwrap();
    }
}

async fn rig_with(change: impl FnOnce(&mut Settings)) -> Rig {
    let rig = Rig::new().await;
    let mut settings = Settings::new(["a", "b"].map(|option| option.parse().unwrap()));
    settings.ingest = Ingest::Buffered;
    change(&mut settings);
    polls::create(&rig.env(), &admin(), &id(), settings).await.unwrap();
    rig
}

/// With a segment this long, about 200 ballots fill a lane's tail.
fn bulky(voter: u32, choice: &str) -> Vote {
    Vote::new([choice]).by(voter.to_string()).in_segment(format!("{:0128}", voter % 1_200))
}

async fn listed(rig: &Rig, limit: usize) -> Vec<polls::BallotRecord> {
    let (env, mut slice, mut ballots) = (rig.env(), Slice { after: None, limit }, Vec::new());
    loop {
        let page = polls::ballots(&env, &admin(), &id(), &slice).await.unwrap();
        ballots.extend(page.items);
        let Some(next) = page.next else { return ballots };
        slice.after = Some(next);
    }
}

#[tokio::test(start_paused = true)]
async fn first_ballots_stand_through_filing_whichever_consumer_meets_the_repeat() {
    let (rig, mut feed) = (rig_with(|_| {}).await, Feed::new());
    let table = Realistic::over(&rig.engine, 1);
    let (one, other) = (rig.env_over(&table), rig.env_over(&table));
    for round in 0..14 {
        let new = (round * 600..(round + 1) * 600).map(|voter| bulky(voter, "a"));
        let again = (0..round * 600).step_by(97).map(|voter| bulky(voter, "b"));
        let cold = rig.env_over(&table);
        let turns = [vec![&one], vec![&one, &other], vec![&cold], vec![&other]];
        let consumers = &turns[round as usize % turns.len()];
        feed.send(&rig, &new.chain(again).collect::<Vec<_>>(), consumers).await;
    }
    assert_eq!(rig.standing().await.2, [8_400, 0]);

    for voter in ["0", "4321", "8399"] {
        let (before, env) = (table.usage().read_units, rig.env_over(&table));
        let own = polls::own_ballot(&env, &admin(), &id(), voter.parse().ok()).await.unwrap();
        assert_eq!(own.choices[0].as_str(), "a");
        assert!(table.usage().read_units - before <= 16.0);
    }
    let voters = (8_000..8_500).chain([7]).map(|voter| voter.to_string().parse().unwrap());
    let exclusion =
        Exclusion { voters: voters.collect(), reason: "bots".into(), ..Exclusion::default() };
    let outcome = polls::exclude(&rig.env(), &admin(), &id(), &exclusion).await.unwrap();
    assert_eq!((outcome.matched, outcome.unmatched), (401, 100));

    rig.close().await;
    rig.work(&[0]).await;
    let ballots = listed(&rig, 700).await;
    assert!(ballots.len() == 8_400 && ballots.is_sorted_by(|a, b| a.receipt < b.receipt));
    let mut digest = Digest::default();
    ballots.iter().for_each(|ballot| digest.update(ballot));
    let poll = polls::read(&rig.env(), &admin(), &id(), Freshness::Consistent).await.unwrap();
    let (certified, counts) = (poll.certified.unwrap(), poll.counts.unwrap());
    assert_eq!((certified.digest, certified.excluded), (digest.finish(), 401));
    assert_eq!(counts.ballots, 7_999);
}

/// Has `voters` vote for `a`, which files most of them in runs.
async fn filed(voters: u32) -> (Rig, Feed) {
    let (rig, mut feed) = (rig_with(|_| {}).await, Feed::new());
    for first in (0..voters).step_by(2_000) {
        let votes: Vec<_> = (first..first + 2_000).map(|voter| bulky(voter, "a")).collect();
        feed.send(&rig, &votes, &[&rig.env()]).await;
    }
    (rig, feed)
}

fn for_b(voters: std::ops::Range<u32>) -> Vec<Vote> {
    voters.map(|voter| Vote::new(["b"]).by(voter.to_string())).collect()
}

#[tokio::test(start_paused = true)]
async fn a_consumer_that_is_new_to_a_lane_or_has_no_room_reads_its_filters_and_not_its_ballots() {
    let (rig, mut feed) = filed(6_000).await;
    let table = Realistic::over(&rig.engine, 1);
    let cramped = rig.builder_over(&table).memory_mb(Some(0)).build();
    let (roomy, mut costs) = (rig.env_over(&table), Vec::new());
    for (round, consumer) in (0..).zip([&roomy, &roomy, &cramped, &cramped]) {
        let before = table.usage().read_units;
        feed.send(&rig, &for_b(6_000 + round * 200..6_200 + round * 200), &[consumer]).await;
        costs.push(table.usage().read_units - before);
        sleep(Duration::from_secs(1)).await;
    }
    // The ballots of the 8 lanes take 110 read units, and the filters of their 24 runs take 12.
    assert!(costs.iter().all(|&cost| cost < 30.0), "{costs:?}");
    assert!(costs[1] < 10.0 && costs[3] >= costs[1] + 12.0, "{costs:?}");

    feed.send(&rig, &for_b(5_000..7_000), &[&cramped]).await;
    assert_eq!(rig.standing().await.2, [6_000, 1_000]);
}

#[tokio::test(start_paused = true)]
async fn where_every_voter_matches_a_run_the_table_settles_who_has_voted() {
    let (rig, mut feed) = filed(2_000).await;
    let env = rig.env();
    let (client, table) = (env.client(), &env.tables().main);
    let filters = client.scan().table_name(table).filter_expression("begins_with(sk, :filter)");
    let filters = filters.expression_attribute_values(":filter", S("filter/".into()));
    let filters = filters.send().await.unwrap().items.unwrap();
    assert_eq!(filters.len(), 8);
    // As in format 2, which had none.
    for mut key in filters {
        key.retain(|name, _| name == "pk" || name == "sk");
        client.delete_item().table_name(table).set_key(Some(key)).send().await.unwrap();
    }

    feed.send(&rig, &for_b(1_990..2_010), &[&env]).await;
    feed.send(&rig, &for_b(1_000..3_000), &[&env]).await;

    assert_eq!(rig.standing().await.2, [2_000, 1_000]);
}

#[tokio::test(start_paused = true)]
async fn the_last_change_stands_across_runs_and_an_old_key_brings_nothing_back() {
    let (rig, mut feed) = (rig_with(|settings| settings.revote = true).await, Feed::new());
    let (warm, mut expected) = (rig.env(), BTreeMap::new());
    for (round, key) in [0, 1, 2, 3, 4, 1].into_iter().enumerate() {
        let choice = ["a", "b"][key % 2];
        let voters = (0..1_200).filter(|voter| voter % 5 >= key as u32);
        let votes: Vec<_> =
            voters.clone().map(|it| bulky(it, choice).with_key(key.to_string())).collect();
        if round == key {
            expected.extend(voters.map(|voter| (format!("{voter:0128}"), choice.to_owned())));
        }
        let cold = rig.env();
        feed.send(&rig, &votes, &[if round % 3 == 2 { &cold } else { &warm }]).await;
    }

    let ballots = listed(&rig, 500).await.into_iter();
    let standing = ballots.map(|it| (it.segment.unwrap().to_string(), it.choices[0].to_string()));
    assert_eq!(standing.collect::<BTreeMap<_, _>>(), expected);
    assert_eq!(rig.standing().await.2, [720, 480]);
}

#[tokio::test(start_paused = true)]
async fn a_consumer_that_wakes_after_the_recount_adds_nothing() {
    let rig = Rig::with_poll().await;
    rig.vote(0..2, "a").await;
    let late = rig.records(0).await;
    // It has read the poll as open, and its clock then stands still.
    let opened_at = rig.env().now();
    let frozen = Env::builder(rig.env().client().clone(), rig.env().tables().clone())
        .log(Log::new(rig.stream.sdk_config(), "another log").with_retention(None))
        .time_source(std::sync::Arc::new(move || opened_at))
        .build();
    polls::own_ballot(&frozen, &admin(), &id(), None).await.unwrap_err();
    rig.stream.trim(&late.last().unwrap().sequence).unwrap();
    rig.close().await;
    rig.work(&[0]).await;

    log::consume(&frozen, SHARD, &late).await.unwrap();

    assert_eq!((rig.standing().await.0, listed(&rig, 10).await.len()), ("certified", 0));
}

/// Write units for each of 6,000 votes that come at 2,000 a second from so many voters.
async fn cost(votes_per_voter: u32) -> f64 {
    let rig = rig_with(|settings| settings.votes_per_voter = votes_per_voter.into()).await;
    let (table, mut feed) = (Realistic::over(&rig.engine, 1), Feed::new());
    let consumer = rig.env_over(&table);
    for second in 0..3 {
        let vote = |number: u32| {
            let voter = number % (6_000 / votes_per_voter);
            Vote::new(["a"]).by(voter.to_string()).with_key(number.to_string())
        };
        let votes: Vec<_> = (second * 2_000..(second + 1) * 2_000).map(vote).collect();
        feed.send(&rig, &votes, &[&consumer]).await;
        sleep(Duration::from_secs(1)).await;
    }
    assert_eq!(rig.standing().await.2, [6_000, 0]);
    table.usage().write_units / 6_000.0
}

#[tokio::test(start_paused = true)]
async fn a_vote_costs_a_small_part_of_a_write_unit() {
    let (single, of_ten) = (cost(1).await, cost(10).await);
    assert!(single < 0.04 && of_ten < 0.04, "{single} and {of_ten}");
}

#[tokio::test(start_paused = true)]
async fn votes_that_are_in_flight_together_share_their_lanes_records() {
    let rig = rig_with(|_| {}).await;
    let slow = rig.stream.realistic(&Realistic::over(&rig.engine, 1));
    let env = rig.env_on(Some(Log::new(slow.sdk_config(), slow.name())));
    let cast = async |voter: u32, choice| {
        let vote = Vote::new([choice]).by(voter.to_string());
        polls::cast(&env, &admin(), &id(), &vote).await.unwrap()
    };
    cast(0, "a").await;

    let (firsts, seconds) = ((1..200).map(|it| (it, "a")), (0..200).map(|it| (it, "b")));
    let votes = firsts.chain(seconds).map(|(voter, choice)| cast(voter, choice));
    futures::future::join_all(votes).await;

    // One of the crowd goes at once, and the rest in a record for each of the 8 lanes.
    assert_eq!(rig.records(0).await.len(), 1 + 1 + 8);
    rig.close().await;
    rig.work(&[0]).await;
    let (state, _, counts) = rig.standing().await;
    assert_eq!((state, counts), ("certified", vec![200, 0]));
}
