//! Import and export.

use std::collections::BTreeMap;

use crate::harness::*;

fn import(app: &App, counter: Value) -> Call {
    app.admin().post("/v1/counter-imports", json!({ "counters": [counter] }))
}

fn imported(rows: u64) -> Value {
    json!({"results": [{"status": 200, "imported": rows}]})
}

#[tokio::test]
async fn a_count_goes_under_live_adds_once_and_a_newer_one_replaces_it() {
    let app = App::start_contended("4").await;
    app.add("views", 2).await.is(200);

    race((0..5).map(|_| import(&app, json!({"id": "views", "value": 100})))).await;
    app.assert_counter("views", 102).await;
    import(&app, json!({"id": "views", "value": 100})).await.has(imported(0));
    import(&app, json!({"id": "views", "value": 90})).await.has(imported(1));

    app.assert_counter("views", 92).await;
    let items = app.stored_items().await;
    assert!(items.iter().all(|item| !item.contains_key("ttl")));
}

#[tokio::test]
async fn likers_are_part_of_the_count_whichever_comes_first() {
    let app = App::start().await;
    app.allow_likes().await;
    let users: Vec<_> = (0..120).map(|user| user.to_string()).collect();
    import(&app, json!({"id": "a", "users": users})).await.has(imported(120));
    app.assert_counter("a", 120).await;
    import(&app, json!({"id": "a", "value": 500})).await.has(imported(1));
    import(&app, json!({"id": "b", "value": 500, "users": users})).await.has(imported(121));

    for counter in ["a", "b"] {
        app.like(counter, 119).await.is(200);
        app.assert_counter(counter, 500).await;
        app.unlike(counter, 0).await.is(200);
        app.assert_counter(counter, 499).await;
    }
}

#[tokio::test]
async fn what_a_user_has_said_here_outranks_an_import_before_it_or_after() {
    let app = App::start().await;
    app.allow_likes().await;
    let old = json!({"id": "post", "value": 10, "users": ["ana", "ben", "cyd"]});
    app.like("post", "ana").await.is(200);
    app.unlike("post", "ben").await.is(200);
    app.like("post", "new").await.is(200);

    import(&app, old.clone()).await.has(imported(4));
    app.assert_counter("post", 10).await;
    app.unlike("post", "cyd").await.is(200);

    // DynamoDB removes the record of an unlike after a week.
    let env = app.environment();
    for item in app.stored_items().await.iter().filter(|item| item.contains_key("ttl")) {
        let delete = env.client().delete_item().table_name(&env.tables().main);
        delete.key("pk", item["pk"].clone()).key("sk", item["sk"].clone()).send().await.unwrap();
    }
    import(&app, old).await.has(imported(0));
    app.assert_counter("post", 9).await;
    for (user, liked) in [("ana", true), ("ben", false), ("cyd", false)] {
        app.user(user).get("/v1/counters/post/likes/me").await.has(json!({ "liked": liked }));
    }
}

#[tokio::test]
async fn counters_that_share_a_request_each_get_their_own_count() {
    let app = App::start().await;
    app.allow_likes().await;
    app.add("c1", 5).await.is(200);
    app.configure_counter("c2", json!({"peak_per_second": 20_000})).await;
    import(&app, json!({"id": "c3", "value": 30})).await.has(imported(1));
    import(&app, json!({"id": "c4", "value": 7})).await.has(imported(1));
    let counter = |n: i64| json!({"id": format!("c{n}"), "value": n * 10, "users": ["ana"]});
    let all = json!({ "counters": Vec::from_iter((1..=100).map(counter)) });

    for new in [199, 0] {
        let reply = app.admin().post("/v1/counter-imports", all.clone()).await;
        let results = reply["results"].as_array().unwrap().iter();
        assert_eq!(results.map(|it| it["imported"].as_u64().unwrap()).sum::<u64>(), new);
    }

    app.unlike("c100", "ana").await.is(200);
    let values = app.audit().list("/v1/counter-values?limit=1000").await;
    assert_eq!(values.len(), 100);
    for (id, value) in [("c1", 15), ("c2", 20), ("c3", 30), ("c4", 40), ("c5", 50), ("c100", 999)] {
        assert!(values.contains(&json!({"id": id, "value": value})), "{id}: {values:?}");
    }
}

#[tokio::test]
async fn an_export_skips_what_is_no_counter_and_misses_nothing_beside_it() {
    let app = App::start().await;
    app.add("a", 1).await.is(200);
    app.add("c", 2).await.is(200);
    let env = app.environment();
    let text = |text: String| aws_sdk_dynamodb::types::AttributeValue::S(text);
    // More than one request reads, in partitions that sort before the counters and between them.
    for (pk, number) in ["batch/b", "counter/b/0/marks/0"].iter().cycle().zip(0..120) {
        let put = env.client().put_item().table_name(&env.tables().main);
        let put = put.item("pk", text(pk.to_string())).item("sk", text(number.to_string()));
        put.item("filler", text("x".repeat(200_000))).send().await.unwrap();
    }

    let items = json!([{"id": "a", "value": 1}, {"id": "c", "value": 2}]);
    app.audit().get("/v1/counter-values").await.has(json!({"items": items, "next_cursor": null}));
}

#[tokio::test]
async fn bad_imports_are_refused_by_name() {
    let app = App::start().await;
    let send =
        |counters: Value| app.admin().post("/v1/counter-imports", json!({ "counters": counters }));
    let users: Vec<_> = (0..501).map(|user| user.to_string()).collect();
    send(json!([])).await.rejects("counters");
    send(json!([{"id": "a", "value": 1}, {"id": "a", "value": 2}])).await.rejects("a twice");
    send(json!([{"id": "a", "value": 1_i64 << 53}])).await.rejects("value");
    send(json!([{"id": "a", "users": [" "]}])).await.rejects("users");
    send(json!([{"id": "a", "users": users}])).await.rejects("users");
    assert!(app.stored_items().await.is_empty());

    app.add("full", (1 << 53) - 1).await.is(200);
    let results = send(json!([{"id": "full", "value": 1}, {"id": "a", "value": 1}])).await;
    assert_eq!([0, 1].map(|at| results["results"][at]["status"].clone()), [400, 200]);
}

#[tokio::test]
async fn an_export_lists_each_written_counter_once_whatever_its_shape() {
    let app = App::start().await;
    app.create_poll("noise", json!({})).await;
    app.admin().put("/v1/counter-groups/post", json!({"readers": "services"})).await.is(200);
    for counter in ["quiet", "post:1", "poster", "wide", "deleted", "reborn"] {
        app.add(counter, 1).await.is(200);
    }
    app.configure_counter("wide", json!({"peak_per_second": 20_000})).await;
    app.configure_counter("post:logged", json!({"ingest": "buffered"})).await;
    app.configure_counter("unused", json!({"writers": "users"})).await;
    app.admin().delete("/v1/counters/deleted").await.is(202);
    app.admin().delete("/v1/counters/reborn").await.is(202);
    race(["wide", "wide", "post:logged", "reborn"].map(|counter| app.add(counter, -4))).await;
    import(&app, json!({"id": "zero", "value": 0})).await.has(imported(1));
    app.read_counter("post:logged").until(json!({"value": -4})).await;

    let export = async |query: &str| {
        let items = app.audit().list(&format!("/v1/counter-values?{query}")).await;
        let values = items.iter().map(|it| (it["id"].as_str().unwrap(), &it["value"]));
        let values: BTreeMap<_, _> = values.collect();
        assert_eq!(values.len(), items.len(), "{items:?}");
        json!(values)
    };
    let rest = json!({"quiet": 1, "poster": 1, "wide": -7, "reborn": -4, "zero": 0});
    assert_eq!(export("group=_&limit=1").await, rest);
    assert_eq!(export("group=post&limit=2").await, json!({"post:1": 1, "post:logged": -4}));
    assert_eq!(export("limit=1000").await.as_object().unwrap().len(), 7);
    app.audit().get("/v1/counter-values?group=post:").await.rejects("group");
}
