//! `tick`, under the schedule's event and the agenda stream's.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use aws_sdk_dynamodb::types::AttributeValue;
use axum::Router;
use axum::http::StatusCode;
use axum::routing::post;
use serde_json::{Value, json};
use throng_core::polls::SHARE_BALLOTS_MIN;
use throng_core::store;
use tokio::sync::Mutex;

use crate::event::on;
use crate::harness::{Stack, stand_in};
use crate::requests::{ADMIN, READ, VOTE, stack_with_poll, vote_for};

const RECOUNT: &str = env!("CARGO_BIN_EXE_recount");
const TICK: &str = env!("CARGO_BIN_EXE_tick");

#[tokio::test]
async fn with_nothing_to_do_it_reports_and_returns() {
    let mut stack = Stack::new().await;
    stack.timeout = Duration::from_secs(900);
    let expires = SystemTime::UNIX_EPOCH.elapsed().unwrap() + Duration::from_secs(86_400 * 41 / 2);
    let expires = expires.as_secs().to_string();
    let mut tick = stack.start(TICK, &[("THRONG_EVENTS_KEY_EXPIRES", &expires)]).await;

    let scheduled = json!({
        "version": "0",
        "id": "53dc4d37-cffa-4f76-80c9-8b7d4a4d2eaa",
        "detail-type": "Scheduled Event",
        "source": "aws.events",
        "account": "123456789012",
        "time": "2026-12-25T20:00:00Z",
        "region": "eu-west-1",
        "resources": ["arn:aws:events:eu-west-1:123456789012:rule/throng"],
        "detail": {},
    });
    tick.invoke(scheduled).await.unwrap();

    let line = tick.logged("tick").await;
    assert_eq!(line["woken_by"], "schedule");
    assert_eq!((&line["TickAlive"], &line["EventsKeyDaysLeft"]), (&json!(1), &json!(20)));
}

#[tokio::test]
async fn woken_by_the_agenda_it_certifies_a_poll_and_ends_before_its_timeout() {
    let mut stack = stack_with_poll(json!({})).await;
    stack.start(VOTE, &[]).await.request(vote_for("b").by("ada", "")).await.expect(201);
    let close = on("POST /v1/polls/{id}/close", "final").by_admin();
    stack.start(ADMIN, &[]).await.request(close).await.expect(202);
    let mut read = stack.start(READ, &[]).await;
    stack.timeout = Duration::from_secs(14);
    let mut tick = stack.start(TICK, &[]).await;

    let doorbell = json!({ "Records": [{
        "eventID": "c4ca4238a0b923820dcc509a6f75849b",
        "eventName": "MODIFY",
        "eventVersion": "1.1",
        "eventSource": "aws:dynamodb",
        "awsRegion": "eu-west-1",
        "dynamodb": {
            "Keys": { "pk": { "S": "agenda" }, "sk": { "S": "watch/poll/final" } },
            "SequenceNumber": "4421584500000000017450439091",
            "SizeBytes": 26,
            "StreamViewType": "KEYS_ONLY",
        },
    }]});
    let show = on("GET /token/v1/polls/{id}", "final").with("rawQueryString", "consistent=true");
    for _run in 0..10 {
        tick.invoke(doorbell.clone()).await.unwrap();
        assert_eq!(tick.logged("tick").await["woken_by"], "agenda");
        let poll = read.request(show.clone().by_admin()).await.expect(200);
        if poll["state"] == "certified" {
            return assert_eq!(poll["counts"], json!({ "a": 0, "b": 1 }));
        }
    }
    panic!("the poll was never certified");
}

#[tokio::test]
async fn it_shares_a_large_recount_out_and_makes_up_for_a_share_that_is_throttled() {
    let mut stack = stack_with_poll(json!({})).await;
    let mut vote = stack.start(VOTE, &[]).await;
    for voter in 0..20 {
        vote.request(vote_for("b").by(&format!("v{voter}"), "")).await.expect(201);
    }
    inflate_tally(&stack).await;
    let close = on("POST /v1/polls/{id}/close", "final").by_admin();
    stack.start(ADMIN, &[]).await.request(close).await.expect(202);

    let recount = Arc::new(Mutex::new((stack.start(RECOUNT, &[]).await, Vec::new())));
    let function = recount.clone();
    let invoke = async move |share: String| {
        let share: Value = serde_json::from_str(&share).unwrap();
        if share["partitions"][0] == 0 {
            return (StatusCode::TOO_MANY_REQUESTS, "{}".to_owned());
        }
        let (function, replies) = &mut *function.lock().await;
        let reply = function.invoke(share).await.unwrap();
        replies.push(reply.clone());
        (StatusCode::OK, reply.to_string())
    };
    let lambda = Router::new().route("/2015-03-31/functions/copier/invocations", post(invoke));
    let lambda = stand_in(lambda).await;
    let settings = [("AWS_ENDPOINT_URL_LAMBDA", &*lambda), ("THRONG_RECOUNT_FUNCTION", "copier")];
    stack.timeout = Duration::from_secs(40);
    stack.start(TICK, &settings).await.invoke(json!({})).await.unwrap();

    let show = on("GET /token/v1/polls/{id}", "final").with("rawQueryString", "consistent=true");
    let poll = stack.start(READ, &[]).await.request(show.by_admin()).await.expect(200);
    assert_eq!((&poll["state"], &poll["counts"]), (&json!("certified"), &json!({"a": 0, "b": 20})));
    assert_eq!(recount.lock().await.1, [json!(true)]);
}

/// The live tally is all that tells a tick how large a poll is.
async fn inflate_tally(stack: &Stack) {
    let client = store::client(throng_local::endpoint_config(&stack.endpoint));
    let items = client.scan().table_name(&stack.tables.main).send().await.unwrap().items.unwrap();
    let mut shard = items.into_iter().find(|it| it["sk"].as_s().unwrap() == "counts").unwrap();
    shard.insert("ballots".into(), AttributeValue::N((2 * SHARE_BALLOTS_MIN).to_string()));
    client.put_item().table_name(&stack.tables.main).set_item(Some(shard)).send().await.unwrap();
}
