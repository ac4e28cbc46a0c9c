//! The consumer, under every way that a log can deliver.

use std::time::Duration;

use aws_sdk_dynamodb::types::AttributeValue::S;
use throng_core::error::Error;
use throng_core::log::{self, Record, set_aside};
use throng_core::polls::{self, LogState};
use throng_core::{Ingest, Slice, background, counters};
use throng_local::Realistic;
use tokio::time::{sleep, timeout};

use super::rig::{DAY, Rig, admin, id};

#[tokio::test(start_paused = true)]
async fn a_consumer_that_dies_at_any_moment_counts_once() {
    let rig = Rig::with_poll().await;
    rig.vote(0..1_000, "a").await;
    let records = rig.records(0).await;

    // With latency, so that it can be stopped part of the way through.
    let (table, mut was_cut_midway) = (Realistic::over(&rig.engine, 1), false);
    for lifetime in (1..30).map(Duration::from_millis) {
        let doomed = rig.env_over(&table);
        timeout(lifetime, log::consume(&doomed, "shardId-000000000000", &records)).await.ok();
        was_cut_midway |= (1..1_000).contains(&rig.standing().await.2[0]);
    }
    assert!(was_cut_midway);

    rig.deliver(0, &records).await;
    assert_eq!(rig.standing().await.2, [1_000, 0]);
}

#[tokio::test(start_paused = true)]
async fn a_backlog_drains_through_a_table_that_is_far_too_slow_for_it() {
    let rig = Rig::with_poll().await;
    rig.vote(0..1_000, "a").await;
    let table = Realistic::over(&rig.engine, 1);
    table.limit_table_writes(5.0);

    let records = rig.records(0).await;
    log::consume(&rig.env_over(&table), "shardId-000000000000", &records).await.unwrap();

    assert_eq!(rig.standing().await.2, [1_000, 0]);
}

#[tokio::test(start_paused = true)]
async fn redelivery_in_other_batches_changes_nothing() {
    let rig = Rig::with_poll().await;
    rig.switch_counter(Ingest::Buffered).await;
    for round in 0..3 {
        rig.vote(round * 20..round * 20 + 40, ["a", "b", "b"][round as usize]).await;
        for user in 0..110 {
            rig.add(2).await;
            rig.set_liked(user, user % 3 != round).await;
        }
    }
    let records = rig.records(0).await;

    for (from, to) in
        [(0, 7), (0, 300), (150, 301), (0, 5), (290, records.len()), (0, records.len())]
    {
        rig.deliver(0, &records[from..to]).await;
    }

    assert_eq!(rig.standing().await.2, [40, 40]);
    assert_eq!(rig.value().await, 660 + 74);
}

#[tokio::test(start_paused = true)]
async fn a_poll_is_certified_only_once_its_log_is_drained() {
    let rig = Rig::with_poll().await;
    rig.vote(0..30, "a").await;
    rig.close().await;

    rig.work(&[]).await;
    assert_eq!(rig.standing().await, ("closed", LogState::Draining, vec![0, 0]));

    rig.work(&[0]).await;
    assert_eq!(rig.standing().await, ("certified", LogState::Drained, vec![30, 0]));
}

#[tokio::test(start_paused = true)]
async fn a_ballot_that_lands_behind_the_barrier_is_dropped() {
    let rig = Rig::with_poll().await;
    rig.vote_singly(0..2, "a").await;
    rig.close().await;
    rig.work(&[]).await;

    let mut records = rig.records(0).await;
    let late = Record { sequence: "9".repeat(56), ..records.remove(0) };
    records.push(late);
    rig.deliver(0, &records).await;

    rig.work(&[]).await;
    assert_eq!(rig.standing().await, ("certified", LogState::Drained, vec![1, 0]));
}

#[tokio::test(start_paused = true)]
async fn ballots_in_a_parent_shard_count_even_if_its_children_are_consumed_first() {
    let rig = Rig::with_poll().await;
    rig.vote(0..20, "a").await;
    rig.deliver_all(0).await;
    rig.vote(20..40, "a").await;
    rig.stream.reshard(2);
    rig.vote(30..50, "a").await;
    rig.close().await;

    rig.work(&[1, 2]).await;

    assert_eq!(rig.standing().await, ("certified", LogState::Drained, vec![50, 0]));
}

#[tokio::test(start_paused = true)]
async fn a_counter_is_exact_across_resharding_in_either_order() {
    let rig = Rig::with_counter().await;
    rig.add(1).await;
    rig.set_liked("ana", true).await;
    rig.stream.reshard(1);
    rig.add(10).await;
    rig.set_liked("ana", false).await;

    for shard in [1, 0, 1, 0] {
        rig.deliver_all(shard).await;
    }
    assert_eq!(rig.value().await, 11);
}

#[tokio::test(start_paused = true)]
async fn a_lane_has_one_share_of_the_range_over_all_the_shards_that_it_has_been_in() {
    let rig = Rig::with_counter().await;
    for (shard, amounts) in [[1_i64 << 46, 1 << 45, 0], [1 << 45, 1, -5]].into_iter().enumerate() {
        for _ in amounts {
            rig.add(1).await;
        }
        // In place of the many thousand adds that it would take.
        let mut records = rig.records(shard).await;
        for (record, by) in records.iter_mut().zip(amounts) {
            let entry = serde_json::json!({"format": 1, "body": {"entry": {"add": {"by": by}}}});
            (record.partition_key, record.data) =
                ("counter/it/0/0".into(), entry.to_string().into());
        }
        rig.deliver(shard, &records).await;
        rig.stream.reshard(1);
    }

    assert_eq!(rig.value().await, (1 << 47) - 5);
    assert_eq!(background::status(&rig.env(), &admin()).await.unwrap().set_aside_records, 1);
}

#[tokio::test(start_paused = true)]
async fn a_like_left_in_the_log_does_not_undo_a_later_direct_unlike() {
    let rig = Rig::with_counter().await;
    rig.set_liked("ana", true).await;
    rig.set_liked("ben", true).await;
    rig.switch_counter(Ingest::Direct).await;
    rig.set_liked("ana", false).await;
    rig.set_liked("ben", true).await;

    rig.deliver_all(0).await;

    assert_eq!(rig.value().await, 1);
}

#[tokio::test(start_paused = true)]
async fn a_key_lasts_a_day_whether_it_is_written_directly_or_logged() {
    for ingest in [Ingest::Direct, Ingest::Buffered] {
        let rig = Rig::new().await;
        rig.switch_counter(ingest).await;
        let (key, minute) = ("k".parse().unwrap(), Duration::from_secs(60));
        for (wait, value) in [(Duration::ZERO, 5), (DAY - minute, 5), (minute, 10)] {
            sleep(wait).await;
            counters::add(&rig.env(), &admin(), &id(), 5, Some(&key)).await.unwrap();
            rig.deliver_all(0).await;
            assert_eq!(rig.value().await, value, "{ingest:?}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_poll_is_never_certified_over_records_that_expired() {
    let rig = Rig::with_poll().await;
    rig.vote(0..10, "a").await;
    sleep(DAY + Duration::from_secs(1)).await;
    rig.stream.expire(DAY).unwrap();
    rig.vote(10..15, "b").await;
    rig.close().await;

    rig.work(&[0]).await;
    rig.work(&[0]).await;

    assert_eq!(rig.standing().await, ("closed", LogState::Gap, vec![0, 5]));
    let refusal = polls::certify(&rig.env(), &admin(), &id()).await.unwrap_err();
    assert!(matches!(refusal, Error::WrongState { .. }), "{refusal}");
}

#[tokio::test(start_paused = true)]
async fn a_poll_that_is_quiet_for_days_has_no_gap() {
    let rig = Rig::with_poll().await;
    rig.vote(0..10, "a").await;
    for _ in 0..8 {
        rig.work(&[0]).await;
        sleep(DAY / 4).await;
        rig.stream.expire(DAY).unwrap();
    }
    rig.close().await;

    rig.work(&[0]).await;

    assert_eq!(rig.standing().await, ("certified", LogState::Drained, vec![10, 0]));
}

#[tokio::test(start_paused = true)]
async fn a_poison_record_is_set_aside_once_and_blocks_nothing() {
    let rig = Rig::with_poll().await;
    rig.vote_singly(0..6, "a").await;
    let mut records = rig.records(0).await;
    records[0].data = b"\xff not JSON".to_vec();
    records[1].partition_key = "someone else's".to_owned();
    // A ballot for the eighth option of two.
    records[2].data =
        br#"{"format": 2, "body": {"entry": "AQAAAAAAAAAAAAAAAAAAAAAABw=="}}"#.to_vec();

    rig.deliver(0, &records).await;
    rig.deliver(0, &records).await;

    assert_eq!(rig.standing().await.2, [3, 0]);
    assert_eq!(background::status(&rig.env(), &admin()).await.unwrap().set_aside_records, 3);
    let slice = Slice { after: None, limit: 10 };
    let kept = set_aside::list(&rig.env(), &admin(), &slice).await.unwrap().items;
    let first = kept.iter().find(|kept| kept.sequence == records[0].sequence).unwrap();
    assert_eq!((kept.len(), first.data.as_str()), (3, "/yBub3QgSlNPTg=="));
}

#[tokio::test(start_paused = true)]
async fn a_ballot_from_a_later_release_is_a_gap() {
    let rig = Rig::with_poll().await;
    rig.vote_singly(0..2, "a").await;
    let mut records = rig.records(0).await;
    records[0].data = br#"{"format": 3, "body": "a ballot"}"#.to_vec();
    rig.deliver(0, &records).await;
    rig.close().await;

    rig.work(&[0]).await;

    assert_eq!(rig.standing().await, ("closed", LogState::Gap, vec![1, 0]));
}

#[tokio::test(start_paused = true)]
async fn records_of_a_deleted_counter_do_not_reach_its_successor() {
    let rig = Rig::with_counter().await;
    rig.add(5).await;
    counters::delete(&rig.env(), &admin(), &id()).await.unwrap();
    rig.switch_counter(Ingest::Buffered).await;
    rig.add(1).await;

    rig.deliver_all(0).await;

    assert_eq!(rig.value().await, 1);
}

#[tokio::test(start_paused = true)]
async fn with_no_log_nothing_can_be_made_buffered() {
    let env = Rig::new().await.env_on(None);
    let (mut poll, mut counter) = (polls::Settings::new([id()]), counters::Settings::default());
    (poll.ingest, counter.choices.ingest) = (Ingest::Buffered, Some(Ingest::Buffered));

    for refusal in [
        polls::create(&env, &admin(), &id(), poll).await.unwrap_err(),
        counters::configure(&env, &admin(), &id(), &counter).await.unwrap_err(),
    ] {
        assert!(refusal.to_string().starts_with("ingest: buffered needs a log"), "{refusal}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_like_that_is_set_aside_loses_its_users_name() {
    let rig = Rig::with_counter().await;
    let mut group = counters::GroupSettings::default();
    group.keep_likers = Some(true);
    counters::put_group(&rig.env(), &admin(), &"_".parse().unwrap(), &group).await.unwrap();
    rig.set_liked("Nowak", true).await;
    let mut records = rig.records(0).await;
    assert!(String::from_utf8_lossy(&records[0].data).contains("Nowak"));

    records[0].partition_key = "counter/it/0/999".to_owned();
    rig.deliver(0, &records).await;

    let kept = rig.env().client().scan().table_name(&rig.env().tables().main).send().await.unwrap();
    let data = kept.items().iter().find_map(|item| item.get("data")?.as_b().ok()).unwrap();
    let data = String::from_utf8_lossy(data.as_ref());
    assert!(data.contains("liked") && !data.contains("Nowak"), "{data}");
}

#[tokio::test(start_paused = true)]
async fn an_environment_that_meets_many_shards_stores_the_lag_of_all_that_are_behind_and_few_others()
 {
    let rig = Rig::with_poll().await;
    rig.vote(0..1, "a").await;
    let (env, records) = (rig.env(), rig.records(0).await);
    let readings_after_batches = async || {
        for shard in 0..60 {
            log::consume(&env, &format!("shard-{shard}"), &records).await.unwrap();
        }
        let readings = env.client().query().table_name(&env.tables().main);
        let readings = readings.key_condition_expression("pk = :pk");
        readings.expression_attribute_values(":pk", S("log-lag".into())).send().await.unwrap().count
    };
    assert!((1..20).contains(&readings_after_batches().await));
    sleep(Duration::from_secs(5)).await;
    assert_eq!(readings_after_batches().await, 60);
}
