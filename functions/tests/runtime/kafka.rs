//! `ingest` as the `kafka` function, under the event of Lambda's Kafka mapping.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use throng_core::{Caller, Env, Freshness, counters};

use crate::harness::Stack;

const INGEST: &str = env!("CARGO_BIN_EXE_ingest");
const TOPIC: (&str, &str) = ("THRONG_KAFKA_TOPIC_IN", "crowd");

fn add(partition: i32, offset: i64, by: i64) -> Value {
    let value = json!({ "type": "add", "counter": "views", "by": by });
    json!({
        "topic": "crowd", "partition": partition, "offset": offset, "timestamp": 1_767_297_600_000_i64,
        "timestampType": "CREATE_TIME", "value": STANDARD.encode(value.to_string()), "headers": [],
    })
}

fn event(records: Value) -> Value {
    json!({ "eventSource": "SelfManagedKafka", "bootstrapServers": "one:9092", "records": records })
}

#[tokio::test]
async fn counts_each_partition_once_and_sets_a_tombstone_aside() {
    let stack = Stack::new().await;
    let mut kafka = stack.start(INGEST, &[TOPIC]).await;
    let mut tombstone = add(1, 8, 0);
    tombstone.as_object_mut().unwrap().remove("value");
    let first = json!({ "crowd-0": [add(0, 7, 1)], "crowd-1": [add(1, 7, 10), tombstone] });
    kafka.invoke(event(first)).await.unwrap();
    assert_eq!(kafka.logged("batch").await["SetAsideRecords"], 1);
    kafka.invoke(event(json!({ "crowd-0": [add(0, 7, 1), add(0, 8, 100)] }))).await.unwrap();

    let client = throng_core::store::client(throng_local::endpoint_config(&stack.endpoint));
    let (env, views) = (Env::new(client, stack.tables), "views".parse().unwrap());
    let counter = counters::read(&env, &Caller::default(), &views, Freshness::Recent).await;
    assert_eq!(counter.unwrap().value, 111);
}

#[tokio::test]
async fn fails_a_batch_that_it_could_not_count() {
    let mut kafka = Stack::new().await.start(INGEST, &[TOPIC, ("THRONG_TABLE", "missing")]).await;
    assert!(kafka.invoke(event(json!({ "crowd-0": [add(0, 0, 1)] }))).await.is_err());
}
