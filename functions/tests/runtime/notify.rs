//! `notify`, under the orders stream's event and the schedule's.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::http::HeaderMap;
use axum::routing::post;
use serde_json::{Value, json};
use throng_tests::kafka::Brokers;
use throng_tests::webhook::{Receiver, SECRET};

use crate::harness::{Stack, stand_in};
use crate::stream::{SECRET_ARN, change, secrets_manager};

const NOTIFY: &str = env!("CARGO_BIN_EXE_notify");
const NEXT_SECRET: &str = "whsec_dGhlIHNlY3JldCB0aGF0IGZvbGxvd3MgdGhlIGZpcnN0";

fn batch(orders: std::ops::Range<u32>) -> Value {
    let records = orders.map(|n| change(&format!("{n}00"), &format!("{n:040}"), false));
    json!({ "Records": records.collect::<Vec<_>>() })
}

fn done() -> Result<Value, Value> {
    Ok(json!({ "batchItemFailures": [] }))
}

#[tokio::test]
async fn signs_with_both_secrets_of_a_rotation_and_keeps_events_while_it_has_none() {
    let (receiver, secret) =
        (Receiver::start(Duration::ZERO), Arc::new(Mutex::new(json!("hunter2"))));
    let endpoint = secrets_manager(secret.clone()).await;
    let settings = [
        ("THRONG_WEBHOOK_URL", &*receiver.url()),
        ("THRONG_WEBHOOK_SECRET_ARN", SECRET_ARN),
        ("AWS_ENDPOINT_URL_SECRETS_MANAGER", &endpoint),
    ];
    let mut notify = Stack::new().await.start(NOTIFY, &settings).await;
    assert_eq!(notify.invoke(batch(1..2)).await, done());
    let complaint = notify.logged("events are kept, and will be sent again").await.to_string();
    assert!(complaint.contains("whsec_") && !complaint.contains("hunter2"), "{complaint}");
    notify.invoke(json!({})).await.unwrap();
    assert_eq!(notify.logged("sweep").await["KeptEvents"], 1);

    *secret.lock().unwrap() = format!("{NEXT_SECRET} {SECRET}\n").into();
    assert_eq!(notify.invoke(batch(2..3)).await, done());
    receiver.trust_only(NEXT_SECRET);
    assert_eq!(notify.invoke(batch(3..4)).await, done());
    assert_eq!(receiver.taken().len(), 2);
    tokio::time::sleep(Duration::from_secs(2)).await;
    notify.invoke(json!({})).await.unwrap();
    assert_eq!(notify.logged("sweep").await["KeptEvents"], 0);
    assert_eq!((receiver.taken().len(), receiver.requests()), (3, 3));
}

#[tokio::test]
async fn repeats_only_the_entries_that_eventbridge_failed_and_stops_at_a_later_format() {
    let calls = Arc::new(Mutex::new(Vec::new()));
    let sizes = calls.clone();
    let put_events = async move |headers: HeaderMap, request: String| {
        assert!(headers["authorization"].to_str().unwrap().contains("/eu-west-1/events/"));
        let request: Value = serde_json::from_str(&request).unwrap();
        let mut entries =
            vec![json!({ "EventId": "1" }); request["Entries"].as_array().unwrap().len()];
        if entries.len() == 10 {
            entries[4] = json!({ "ErrorCode": "ThrottlingException" });
        }
        calls.lock().unwrap().push(entries.len());
        json!({ "Entries": entries }).to_string()
    };
    let endpoint = stand_in(Router::new().route("/", post(put_events))).await;
    let settings = [("THRONG_EVENT_BUS_ARN", "shop"), ("AWS_ENDPOINT_URL_EVENTBRIDGE", &endpoint)];
    let mut notify = Stack::new().await.start(NOTIFY, &settings).await;
    let mut event = batch(1..15);
    event["Records"][12]["dynamodb"]["NewImage"]["format"]["N"] = "99".into();

    let reply = notify.invoke(event).await.unwrap();
    assert_eq!(reply, json!({ "batchItemFailures": [{ "itemIdentifier": "1300" }] }));
    sizes.lock().unwrap().sort();
    assert_eq!(*sizes.lock().unwrap(), [1, 2, 10]);
}

#[tokio::test]
async fn sends_to_a_topic() {
    let Some(brokers) = Brokers::start(&["events"]) else { return };
    let settings =
        [("THRONG_KAFKA_BROKERS", &*brokers.addresses), ("THRONG_KAFKA_TOPIC_OUT", "events")];
    let mut notify = Stack::new().await.start(NOTIFY, &settings).await;
    assert_eq!(notify.invoke(batch(0..1_000)).await, done());
    assert_eq!(brokers.read("events").len(), 1_000);
}
