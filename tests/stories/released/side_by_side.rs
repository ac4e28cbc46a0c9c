//! The released `throng dev` and this one on one store, as during a deploy and after a rollback.
//! `make test-released` builds the released one and runs these.

use crate::harness::*;

async fn old_and_new() -> (Process, Process) {
    let released = std::env::var("THRONG_RELEASED").expect("THRONG_RELEASED names the binary");
    let (endpoint, table) = (http_endpoint().await, fresh_table_name());
    let flags = ["--memory", "--dynamodb-endpoint", &endpoint, "--table", &table];
    let mut old = tokio::process::Command::new(released);
    old.args(["dev", "--port", "0"]).args(flags).env("AWS_EC2_METADATA_DISABLED", "true");
    tokio::join!(Process::spawn(old.kill_on_drop(true)), Process::start(&flags))
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
#[ignore = "needs the released binary"]
async fn what_uses_nothing_new_is_shared_by_both_whoever_made_it() {
    let (old, new) = old_and_new().await;
    for (id, one, other) in [("by-old", &old, &new), ("by-new", &new, &old)] {
        one.create_poll(id, json!({"voter_case": "fold"})).await;
        one.vote(id, "Ana", &["a"]).await.is(201);
        other.vote(id, "ana", &["b"]).await.fails(409, "already_voted");
        other.vote(id, "ben", &["b"]).await.is(201);
        let digest = other.close_and_certify(id).await.has(json!({"ballots": 2})).string("digest");
        one.read_poll(id).await.has(json!({"digest": digest, "drift": {"a": 0, "b": 0, "c": 0}}));

        one.create_stock(id, json!({"quantity": 2, "hold_seconds": 600, "limit_per_buyer": 1}))
            .await;
        let order = one.buy("ana", id, 1).key(id).await.is(201);
        other.command_order(&order, "confirm", json!({})).await.is(200);
        other.take(id, 1).await.is(200);
        one.take(id, 1).await.fails(409, "sold_out");
        other.command_order(&order, "cancel", json!({})).await.is(200);
        one.public().get(format!("/v1/stocks/{id}")).until(json!({"available": 1})).await;
        other.public().get(format!("/v1/stocks/{id}")).until(json!({"available": 1})).await;

        for dev in [one, other] {
            dev.service()
                .post(format!("/v1/counters/{id}/add"), json!({"by": 5}))
                .key("k")
                .await
                .is(200);
            dev.user("ana").put(format!("/v1/counters/{id}/likes/me"), json!({})).await.is(200);
        }
        other
            .service()
            .get(format!("/v1/counters/{id}?consistent=true"))
            .await
            .has(json!({"value": 6}));
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
#[ignore = "needs the released binary"]
async fn what_uses_something_new_is_refused_by_the_old_and_harms_nothing_else() {
    let (old, new) = old_and_new().await;
    new.create_poll("ten", json!({"votes_per_voter": 10})).await;
    new.create_stock("hall", json!({"rows": [{"id": "A", "count": 9}]})).await;
    old.vote("ten", "ana", &["a"]).await.fails(500, "internal");
    old.public().get("/v1/stocks/hall").await.fails(500, "internal");
    new.configure_counter("no-likes", json!({"likes": false})).await;
    old.like("no-likes", "ana").await.fails(500, "internal");
    new.admin().put("/v1/counter-groups/sales", json!({"readers": "services"})).await.is(200);
    new.add("sales:1", 5).await.is(200);
    old.public().get("/v1/counters/sales:1").await.fails(500, "internal");
    old.create_stock("mug", json!({"quantity": 1})).await;
    let order = old.buy("ana", "mug", 1).await.is(201);
    new.erase("ana").await.is(202);
    old.read_order(&order).await.fails(500, "internal");
    new.terminate().await;

    old.create_poll("p", json!({})).await;
    old.vote("p", "ana", &["a"]).await.is(201);
    old.close_and_certify("p").await.has(json!({"ballots": 1}));
}
