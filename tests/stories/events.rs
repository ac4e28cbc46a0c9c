//! Events out, to a webhook that verifies each signature.

use std::time::Duration;

use tempfile::TempDir;
use throng_tests::webhook::{Received, Receiver, SECRET};

use crate::harness::*;

async fn start() -> (App, Receiver) {
    let receiver = Receiver::start(Duration::ZERO);
    (App::listen(&["--webhook-url", &receiver.url(), "--webhook-secret", SECRET]).await, receiver)
}

/// The bodies of the events about one order or poll, in order of arrival.
fn about(events: &[Received], id: &str) -> Vec<Value> {
    events.iter().map(|event| event.body.clone()).filter(|body| body["data"]["id"] == id).collect()
}

fn types(bodies: &[Value]) -> Vec<&str> {
    bodies.iter().map(|body| body["type"].as_str().unwrap()).collect()
}

async fn until_kept(api: &Api, count: usize) -> Vec<Value> {
    let status = api.audit().get("/v1/status").until(json!({ "kept_events": count })).await;
    let last_try = &status["deliveries"][0];
    assert!(count == 0 || last_try["failure"].is_string(), "{last_try}");
    api.audit().list("/v1/events/kept?limit=7").await
}

#[tokio::test]
async fn every_change_of_an_order_arrives_in_turn_and_a_resync_adds_none() {
    let (app, receiver) = start().await;
    app.create_stock("phone", json!({"quantity": 5, "hold_seconds": 600})).await;
    let order = app.buy("ada", "phone", 1).await.is(201);
    app.command_order(&order, "extend", json!({"expires_at": app.in_seconds(900)})).await.is(200);
    let more = json!({"add": [{"stock": "phone", "quantity": 2}]});
    app.command_order(&order, "amend", more).key("more").await.is(200);
    let confirmed = app.command_order(&order, "confirm", json!({})).await.is(200);
    app.admin().post("/v1/deliveries/resync", json!({})).await.has(json!({"orders": 1}));
    app.command_order(&order, "cancel", json!({})).await.is(200);

    let events = about(&receiver.until(5).await, &order.string("id"));
    let expected = ["held", "held", "amended", "confirmed", "cancelled"];
    assert_eq!(types(&events), expected.map(|name| format!("order.{name}")));
    assert!(
        events.is_sorted_by(|a, b| a["data"]["version"].as_u64() < b["data"]["version"].as_u64())
    );
    let mut data = events[3]["data"].clone();
    data.as_object_mut().unwrap().remove("version");
    assert_eq!(data, confirmed.body);
    assert_eq!(receiver.requests(), 5);
}

#[tokio::test]
async fn nothing_of_a_rehearsal_arrives_and_it_shares_no_order_with_a_real_stock() {
    let (app, receiver) = start().await;
    app.create_stock("practice", json!({"quantity": 5, "rehearsal": true})).await;
    app.create_stock("phone", json!({"quantity": 5})).await;
    let practice = app.buy("ada", "practice", 1).await.is(201);
    let items = ["phone", "practice"].map(|stock| json!({"stock": stock, "quantity": 1}));
    app.order("ada", json!(items)).key("both").await.rejects("items");
    let more = json!({"add": [items[0]]});
    app.command_order(&practice, "amend", more).key("more").await.rejects("items");
    app.command_order(&practice, "cancel", json!({})).await.is(200);
    app.admin().post("/v1/deliveries/resync", json!({})).await.is(200);

    let real = app.buy("ada", "phone", 1).key("real").await.is(201);

    assert_eq!(types(&about(&receiver.until(1).await, &real.string("id"))), ["order.confirmed"]);
    assert_eq!(receiver.requests(), 1);
}

#[tokio::test]
async fn a_transfer_arrives_once_for_its_key() {
    let (app, receiver) = start().await;
    for (id, stock) in [
        ("hall", json!({"rows": [{"id": "A", "count": 4}]})),
        ("house", json!({"plan_from": "hall"})),
        ("practice", json!({"quantity": 5, "rehearsal": true})),
        ("more-practice", json!({"quantity": 0, "rehearsal": true})),
    ] {
        app.create_stock(id, stock).await;
    }
    let transfer = |from: &str, key: &str, body: Value| {
        app.service().post(format!("/v1/stocks/{from}/transfer"), body).key(key)
    };
    transfer("practice", "k", json!({"to": "more-practice", "quantity": 1})).await.is(200);
    for (key, seat, status) in [("1", "A-1", 200), ("1", "A-1", 200), ("2", "A-1", 409)] {
        transfer("hall", key, json!({"to": "house", "seats": [seat]})).await.is(status);
    }
    app.admin().post("/v1/deliveries/resync", json!({})).await.is(200);
    transfer("hall", "3", json!({"to": "house", "seats": ["A-2", "A-3"]})).await.is(200);

    let events = about(&receiver.until(2).await, "hall");
    assert_eq!((types(&events), receiver.requests()), (vec!["stock.transferred"; 2], 2));
    let moved = json!({"id": "hall", "to": "house", "quantity": 2, "seats": ["A-2", "A-3"]});
    assert_eq!(events[1]["data"], moved);
}

#[tokio::test]
async fn what_the_tick_does_to_orders_arrives_too() {
    let (app, receiver) = start().await;
    let fair = json!({"quantity": 1, "hold_seconds": 1, "fair": {"timeout_seconds": 60}});
    app.create_stock("phone", fair).await;
    let served = app.buy("ada", "phone", 1).await.string("id");
    let limited = json!({"quantity": 2, "limit_per_buyer": 1, "fair": {"timeout_seconds": 60}});
    app.create_stock("case", limited).await;
    app.buy("bob", "case", 1).await.is(202);
    wait(0.01).await;
    let refused = app.buy("bob", "case", 1).key("another").await.string("id");

    let last = |events: &[Received], id| about(events, id).pop().unwrap_or_default();
    let mut events = receiver.until(5).await;
    while last(&events, &served)["type"] != "order.expired"
        || last(&events, &refused)["type"] != "order.refused"
    {
        events = receiver.until(events.len() + 1).await;
    }
    let bodies = about(&events, &served);
    let mut seen = types(&bodies);
    seen.dedup();
    assert_eq!(seen, ["order.queued", "order.held", "order.expired"]);
    assert_eq!(last(&events, &refused)["data"]["reason"], "limit_reached");
}

#[tokio::test]
async fn a_polls_ending_arrives_with_no_more_than_the_public_may_see() {
    let (app, receiver) = start().await;
    let ends = async |poll, settings| {
        app.create_poll(poll, settings).await;
        app.vote(poll, "ada", &["a"]).await.is(201);
        app.close_and_certify(poll).await;
    };
    tokio::join!(
        ends("hidden", json!({"results": "hidden"})),
        ends("private", json!({"readers": "services", "title": "Who goes?"})),
    );
    receiver.until(4).await;
    app.command_poll("hidden", "publish").await.is(200);
    app.command_poll("hidden", "publish").await.is(200);

    let events = receiver.until(5).await;
    let (hidden, private) = (about(&events, "hidden"), about(&events, "private"));
    assert_eq!(types(&hidden), ["poll.closed", "poll.certified", "poll.published"]);
    for field in ["counts", "ballots", "digest"] {
        assert!(hidden[..2].iter().all(|event| event["data"].get(field).is_none()), "{hidden:?}");
    }
    assert_eq!(hidden[2]["data"]["counts"], json!({"a": 1, "b": 0, "c": 0}));
    assert_eq!(types(&private), ["poll.closed", "poll.certified"]);
    assert!(private.iter().all(|event| event["data"] == json!({"id": "private"})), "{private:?}");
    app.admin().post("/v1/deliveries/resync", json!({})).await.has(json!({"orders": 0}));
}

#[tokio::test]
async fn a_rehearsed_poll_sends_nothing_and_a_real_one_no_small_segment() {
    let (app, receiver) = start().await;
    for (poll, rehearsal) in [("rehearsal", true), ("real", false)] {
        app.create_poll(poll, json!({"rehearsal": rehearsal})).await;
        let vote = json!({"voter": "ada", "choices": ["a"], "segment": "LI"});
        app.service().post(format!("/v1/polls/{poll}/votes"), vote).await.is(201);
        app.close_and_certify(poll).await;
    }

    let events = receiver.until(2).await;
    let real = about(&events, "real");
    assert_eq!((types(&real), events.len()), (vec!["poll.closed", "poll.certified"], 2));
    assert_eq!(real[1]["data"]["segments"], json!({}));
}

#[tokio::test]
async fn with_no_destination_a_polls_ending_writes_nothing_more() {
    let app = App::start().await;
    app.create_poll("final", json!({})).await;
    app.close_and_certify("final").await;
    assert!(app.stored_items().await.iter().all(|item| !item.contains_key("step")));
}

#[tokio::test]
async fn a_refused_event_blocks_no_other_and_is_kept_without_its_buyer_until_it_is_taken() {
    let (app, receiver) = start().await;
    receiver.answer(|event| match event["data"]["buyer"].as_str() {
        Some("mallory") if event["type"] == "order.held" => 500,
        Some("moved") => 307,
        _ => 204,
    });
    app.create_stock("phone", json!({"quantity": 5, "hold_seconds": 600})).await;
    let order = app.buy("mallory", "phone", 1).await.is(201);
    app.command_order(&order, "confirm", json!({})).await.is(200);
    app.buy("moved", "phone", 1).await.is(201);
    app.buy("ada", "phone", 1).await.is(201);

    receiver.until(2).await;
    let kept = until_kept(&app, 2).await;
    assert_eq!(kept[0]["subject"], order.body["id"]);
    assert_eq!(kept[0]["cause"], "it answered 500 Internal Server Error");
    assert!(kept[1]["cause"].as_str().unwrap().ends_with("redirects are not followed"));
    let stored = app.stored_items().await.into_iter().filter(|item| item.contains_key("kept"));
    let stored = format!("{:?}", stored.collect::<Vec<_>>());
    assert!(stored.contains("order.held") && !stored.contains("mallory"), "{stored}");

    let command = async |verb| {
        let said = throng(&["events", verb, "--url", &app.url()]).output().await.unwrap();
        assert!(said.status.success(), "{said:?}");
        String::from_utf8(said.stdout).unwrap()
    };
    assert!(command("list").await.contains("it answered 500"));
    receiver.answer(|_| 200);
    command("resend").await;
    let events = receiver.until(4).await;
    let again = events.iter().find(|event| kept[0]["id"] == event.id).unwrap();
    assert_eq!(again.body["data"]["buyer"], "mallory");
    assert!(until_kept(&app, 0).await.is_empty());
}

#[tokio::test]
async fn an_erasure_is_an_event_and_reaches_those_that_are_kept() {
    let (app, receiver) = start().await;
    receiver.answer(|event| if event["data"]["buyer"] == "ada" { 400 } else { 200 });
    app.create_stock("phone", json!({"quantity": 5})).await;
    let cart =
        json!({"buyer": "ada", "reference": "r1", "items": [{"stock": "phone", "quantity": 1}]});
    let order = app.service().post("/v1/orders", cart).key("k").await.is(201);
    until_kept(&app, 1).await;
    app.admin().post("/v1/erasures", json!({"person": "ada"})).await.is(202);
    app.command_order(&order, "cancel", json!({})).await.is(200);

    let mut events = about(&receiver.until(4).await, &order.string("id"));
    events.sort_by_key(|event| event["data"]["version"].as_u64());
    assert_eq!(types(&events), ["order.confirmed", "order.erased", "order.cancelled"]);
    let is_blank =
        |event: &Value| event["data"]["buyer"].is_null() && event["data"]["reference"].is_null();
    assert!(events.iter().all(is_blank), "{events:?}");
}

#[tokio::test]
async fn receivers_hear_once_of_an_erased_person_even_with_no_stored_order() {
    let (app, receiver) = start().await;
    receiver.answer(|_| 400);
    app.erase("Zed+shop@Example.org").await.is(202).has(json!({"orders": 0}));
    app.admin().post("/v1/deliveries/resync", json!({})).await.is(200);
    assert_eq!(until_kept(&app, 1).await[0]["type"], "person.erased");
    receiver.answer(|_| 200);
    until_kept(&app, 0).await;

    // printf %s zed@example.org | sha256sum
    let digest = "42c3cce866bcfd6255a3bc960afe3356fc107f76dc73cbeafe7534b67f0bc42e";
    let events = receiver.until(1).await;
    assert!(matches!(&events[..], [it] if it.body["data"] == json!({ "digest": digest })));
}

#[tokio::test]
async fn none_is_lost_when_the_receiver_is_down_and_throng_is_killed() {
    let (mut receiver, directory) = (Receiver::start(Duration::ZERO), TempDir::new().unwrap());
    let (url, directory) = (receiver.url(), directory.path().to_str().unwrap());
    let flags = ["--data-dir", directory, "--webhook-url", &url, "--webhook-secret", SECRET];
    receiver.crash();
    let dev = Process::start(&flags).await;
    dev.create_stock("phone", json!({"quantity": 30})).await;
    for buyer in 0..20 {
        dev.buy(buyer, "phone", 1).await.is(201);
    }
    let kept = until_kept(&dev, 20).await;
    assert!(kept.len() == 20 && kept.is_sorted_by_key(|it| it["timestamp"].as_str()), "{kept:?}");
    for buyer in 20..30 {
        dev.buy(buyer, "phone", 1).await.is(201);
    }
    dev.kill().await;

    receiver.restart();
    let dev = Process::start(&flags).await;
    let events = receiver.until(30).await;
    assert!(kept.iter().all(|kept| events.iter().any(|event| kept["id"] == event.id)));
    until_kept(&dev, 0).await;
}

#[tokio::test]
async fn a_receiver_that_is_gone_or_asks_for_a_wait_is_left_alone_by_a_new_process_too() {
    let in_an_hour = jiff::Timestamp::now() + jiff::SignedDuration::from_hours(1);
    let date = in_an_hour.strftime("%a, %d %b %Y %T GMT").to_string();
    let answered = async |status: u16, retry_after: &str| {
        let (receiver, directory) = (Receiver::start(Duration::ZERO), TempDir::new().unwrap());
        let (url, directory) = (receiver.url(), directory.path().to_str().unwrap());
        let flags = ["--data-dir", directory, "--webhook-url", &url, "--webhook-secret", SECRET];
        receiver.answer(move |_| status);
        receiver.retry_after(retry_after);
        let dev = Process::start(&flags).await;
        dev.create_stock("phone", json!({"quantity": 2})).await;
        dev.buy("ada", "phone", 1).await.is(201);
        until_kept(&dev, 1).await;
        dev.terminate().await;

        receiver.answer(|_| 200);
        let dev = Process::start(&flags).await;
        dev.buy("bob", "phone", 1).await.is(201);
        let kept = until_kept(&dev, 2).await;
        assert!(kept[1]["cause"].as_str().unwrap().contains(&status.to_string()), "{kept:?}");
        wait(4.0).await;
        assert_eq!(receiver.requests(), 1);
        dev.admin().post("/v1/events/resend", json!({})).await;
        receiver.until(2).await;
    };
    tokio::join!(answered(410, ""), answered(429, "3600"), answered(503, &date));
}

#[tokio::test]
async fn a_first_destination_is_sent_no_earlier_order() {
    let (receiver, directory) = (Receiver::start(Duration::ZERO), TempDir::new().unwrap());
    let (url, directory) = (receiver.url(), directory.path().to_str().unwrap());
    let flags = ["--data-dir", directory, "--webhook-url", &url, "--webhook-secret", SECRET];
    let dev = Process::start(&flags[..2]).await;
    dev.create_stock("phone", json!({"quantity": 2})).await;
    dev.buy("ada", "phone", 1).await.is(201);
    dev.terminate().await;

    let dev = Process::start(&flags).await;
    dev.buy("bob", "phone", 1).await.is(201);
    assert_eq!(receiver.until(1).await[0].body["data"]["buyer"], "bob");
    wait(0.5).await;
    assert_eq!(receiver.requests(), 1);
}

#[tokio::test]
async fn a_bad_secret_or_url_stops_the_start_and_is_not_shown() {
    let url = "http://127.0.0.1:1/";
    for (url, secret, cause) in [
        (url, "hunter2", "--webhook-secret: a webhook's secret is whsec_"),
        (url, "whsec_hunter2=", "--webhook-secret"),
        ("http://me:hunter2@127.0.0.1:1/", SECRET, "--webhook-url"),
        ("127.0.0.1:1/hunter2", SECRET, "--webhook-url"),
    ] {
        let flags = ["dev", "--memory", "--port", "0", "--webhook-url", url, "--webhook-secret"];
        let said = throng(&flags).arg(secret).output().await.unwrap();
        let errors = String::from_utf8(said.stderr).unwrap();
        assert!(!said.status.success() && errors.contains(cause), "{errors}");
        assert!(!errors.contains("hunter2"), "{errors}");
    }
}
