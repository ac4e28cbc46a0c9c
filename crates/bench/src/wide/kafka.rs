//! Backlogs in Apache Kafka, counted by `throng dev`, beside a consumer that only reads one.

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use throng_tests::kafka::Broker;

use super::run::Run;
use crate::poll::{self, PATH, choice};

/// So many times fewer of the records that are each a write of their own.
const FEWER: u64 = 100;

pub async fn backlogs(run: &mut Run, n: u64) -> Result<()> {
    if !Broker::is_fetched() {
        eprintln!("kafka is left out: `make apache-kafka` fetches its broker");
        return Ok(());
    }
    poll::create(&run.dev, "buffered").await?;
    run.send("PUT /v1/polls/direct", json!({"options": poll::options()})).await?;
    let vote = |poll, i| {
        let choices = [format!("o{}", choice(i))];
        json!({"type": "vote", "poll": poll, "voter": format!("v{i}"), "choices": choices})
    };
    let add = |_| json!({"type": "add", "counter": "views"});
    let like = |i| json!({"type": "like", "counter": "post", "user": format!("v{i}")});
    let few = n / FEWER;
    let backlogs: [(_, _, &dyn Fn(u64) -> Value, _, _); 4] = [
        ("buffered-votes", n, &|i| vote(poll::ID, i), PATH, poll::tally(0..n)),
        ("direct-votes", few, &|i| vote("direct", i), "/v1/polls/direct", poll::tally(0..few)),
        ("adds", n, &add, "/v1/counters/views", json!({"value": n})),
        ("likes", few, &like, "/v1/counters/post", json!({"value": few})),
    ];

    let broker = Broker::start(&backlogs.each_ref().map(|(topic, ..)| *topic));
    for (topic, count, record, ..) in &backlogs {
        broker.produce(topic, &[], (0..*count).map(|i| format!("v{i}\t{}", record(i))));
    }
    let bare = async {
        // Its queue is made large enough that it never pauses.
        let flags = format!("-C -t buffered-votes -X queued.min.messages=10000000 -c {n}");
        let read = broker.kcat(&flags.split(' ').collect::<Vec<_>>(), "").lines().count();
        ensure!(read as u64 == n, "it read {read}");
        Ok(())
    };
    run.time("kcat", n, bare).await?;
    for (topic, count, _, path, wanted) in backlogs {
        run.restart(&["--kafka-brokers", &broker.address, "--kafka-topic-in", topic]).await?;
        run.time(topic, count, run.until(path, wanted)).await?;
    }
    Ok(())
}
