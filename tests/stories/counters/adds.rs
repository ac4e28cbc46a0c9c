use crate::harness::*;

const MAX: i64 = (1 << 53) - 1;

#[tokio::test]
async fn a_counter_needs_no_set_up() {
    let app = App::start().await;
    app.public().get("/v1/counters/views").await.is(200).has(json!({"id": "views", "value": 0}));

    app.service().post("/v1/counters/views/add", json!({})).await.is(200);
    app.add("views", 41).await.is(200);
    app.add("views", -50).await.is(200);

    wait(1.1).await;
    let read = app.public().get("/v1/counters/views").await.has(json!({"value": -8}));
    assert_eq!(read.header("cache-control"), Some("public, max-age=1"));
}

#[tokio::test]
async fn a_quiet_counter_is_one_item_and_no_work_for_the_tick() {
    let app = App::start().await;
    for _ in 0..20 {
        app.add("quiet", 1).await.is(200);
        app.public().get("/v1/counters/quiet").await.is(200);
        wait(0.2).await;
    }
    assert_eq!(app.stored_items().await.len(), 1);
}

#[tokio::test]
async fn a_key_counts_once() {
    let app = App::start().await;
    let replies = race((0..10).map(|_| app.add("views", 5).key("k"))).await;
    assert_eq!(count(&replies, 200), 10);
    assert_eq!(replies.iter().filter(|reply| !reply.replayed()).count(), 1);
    app.add("views", 6).key("k").await.fails(422, "key_reused");
    app.assert_counter("views", 5).await;

    // A key is its caller's own.
    let by_another = app.bearing("dev-service:other").post("/v1/counters/views/add", json!({}));
    assert!(!by_another.key("k").await.is(200).replayed());
    app.assert_counter("views", 6).await;
}

#[tokio::test]
async fn a_batch_with_a_key_is_one_request() {
    let app = App::start().await;
    let batch = |adds| app.service().post("/v1/counters/add", json!({ "adds": adds })).key("k");
    let results = json!({"results": {"a": {"status": 200}, "b": {"status": 200}}});

    assert!(!batch(json!({"a": 500, "b": 2})).await.has(results.clone()).replayed());
    assert!(batch(json!({"b": 2, "a": 500})).await.has(results).replayed());
    batch(json!({"c": 1})).await.fails(422, "key_reused");

    let values = json!({"values": {"a": 500, "b": 2, "c": 0}});
    app.public().get("/v1/counters?ids=a,b,c,a").await.is(200).has(values);
}

#[tokio::test]
async fn bad_adds_and_reads_are_refused_by_name() {
    let app = App::start().await;
    let add = |body| app.service().post("/v1/counters/c/add", body);
    for by in [json!(1.5), json!("1"), json!(null), json!(MAX + 1), json!(i64::MIN)] {
        add(json!({ "by": by })).await.rejects("by");
    }
    add(json!({"amount": 1})).await.rejects("amount");

    let batch = |body: String| app.service().post("/v1/counters/add", json!({})).body(body);
    let ids: Vec<_> = (0..101).map(|number| format!("c{number}")).collect();
    let too_many: Value = ids.iter().map(|id| (id, 1)).collect();
    batch(json!({ "adds": too_many }).to_string()).await.rejects("adds");
    batch(r#"{"adds": {}}"#.into()).await.rejects("adds");
    batch(r#"{"adds": {"c": 1, "c": 2}}"#.into()).await.rejects("c twice");
    batch(r#"{"adds": {"c": 1, "no/id": 2}}"#.into()).await.rejects("adds");

    for query in ["", "?ids=", "?ids=a,,b", &format!("?ids={}", ids.join(","))] {
        app.public().get(format!("/v1/counters{query}")).await.rejects("ids");
    }
    assert!(app.stored_items().await.is_empty());
}

#[tokio::test]
async fn a_counter_stays_within_what_json_holds() {
    let app = App::start().await;
    app.add("big", MAX).await.is(200);
    app.add("big", 1).await.rejects("by");
    app.add("big", 1).key("k").await.rejects("by");
    app.assert_counter("big", MAX).await;

    app.add("big", -MAX).key("k").await.is(200);
    app.assert_counter("big", 0).await;
}

#[tokio::test]
async fn a_counter_that_has_used_the_whole_range_stays_one_item() {
    let app = App::start().await;
    app.add("big", MAX).await.is(200);
    let wider = json!({"peak_per_second": 50_000, "ingest": "buffered"});
    app.admin().put("/v1/counters/big", wider).await.has(json!({"shards": 1, "log_lanes": 0}));
    assert_eq!(count(&race((0..9).map(|_| app.add("big", 1))).await, 400), 9);

    app.add("small", 5).await.is(200);
    app.add("small", MAX).await.rejects("by");
    let wider = app.admin().put("/v1/counters/small", json!({"peak_per_second": 1_000}));
    wider.await.has(json!({"shards": 2}));
}

#[tokio::test]
async fn a_wide_or_buffered_counter_stays_within_what_json_holds_too() {
    let app = App::start().await;
    app.configure_counter("up", json!({"peak_per_second": 4_000})).await;
    app.configure_counter("down", json!({"ingest": "buffered"})).await;
    for (counter, sign) in [("up", 1), ("down", -1)] {
        let mut value = 0;
        for by in [MAX, 1 << 52, 1 << 45].map(|by| sign * by) {
            let replies = race((0..40).map(|_| app.add(counter, by))).await;
            assert_eq!(count(&replies, 200) + count(&replies, 400), 40);
            value += by * count(&replies, 200) as i64;
        }
        assert!((1 << 52..=MAX).contains(&value.abs()), "{value}");
        app.assert_counter(counter, value).await;
    }
}

#[tokio::test]
async fn a_counter_widens_by_itself_and_misses_nothing() {
    let app = App::start_contended("fresh").await;
    let (adds, was_crowded) =
        ((0..1_500).map(|_| app.add("viral", 1)), external_endpoint().is_none());
    let replies = match was_crowded {
        true => futures::future::join_all(adds.map(|add| async move { add.once().await })).await,
        false => race(adds).await,
    };

    let (counted, unknown) = (count(&replies, 200), count(&replies, "outcome_unknown"));
    assert_eq!(counted + unknown + count(&replies, "busy"), 1_500);
    assert!(counted + unknown > 1_200, "{counted}, where one shard takes 900 within the deadline");
    let again = race((0..count(&replies, "busy")).map(|_| app.add("viral", 1))).await;
    let (counted, unknown) =
        (counted + count(&again, 200), unknown + count(&again, "outcome_unknown"));
    assert_eq!(counted + unknown, 1_500);
    let value = app.read_counter("viral").await["value"].as_u64().unwrap() as usize;
    assert!((counted..=counted + unknown).contains(&value), "{value} of {counted} and {unknown}");
    let settings = app.admin().put("/v1/counters/viral", json!({})).await;
    assert!(settings["shards"].as_u64() > Some(1) || !was_crowded, "{settings:?}");
    app.public().get("/v1/counters/viral").until(json!({ "value": value })).await;
}

#[tokio::test]
async fn a_counter_can_be_called_add() {
    let app = App::start().await;
    app.service().post("/v1/counters/add", json!({"adds": {"add": 2}})).await.is(200);
    app.service().get("/v1/counters/add?consistent=true").await.is(200).has(json!({"value": 2}));
    app.service().post("/v1/counters/other", json!({"adds": {"add": 2}})).await.is(405);
}
