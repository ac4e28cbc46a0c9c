//! Counters and likes: over HTTP, and in and out of files.

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};

use super::run::Run;
use crate::client::Request;

/// Counters that one request names.
const FEED: u64 = 10;

pub async fn one_by_one(run: &mut Run, n: u64, ingest: &str) -> Result<()> {
    let n = n.next_multiple_of(FEED * FEED);
    let group =
        json!({"ingest": ingest, "likes": true, "history": true, "top": true, "keep_likers": true});
    run.send("PUT /v1/counter-groups/post", group).await?;
    let post = |i| format!("post:{}", i % (n / FEED));
    let feed = |i| (i * FEED..(i + 1) * FEED).map(post);
    let add = |id: &str| Request::new(format!("POST /v1/counters/{id}/add"), json!({"by": 1}));
    let batch = |i| {
        let adds: Map<_, _> = feed(i).map(|id| (id, Value::from(1))).collect();
        Request::new("POST /v1/counters/add", json!({"adds": adds}))
    };
    let like = |method, i| {
        Request::public(format!("{method} /v1/counters/post:liked/likes/me")).by_user(i)
    };
    let ids = |i| feed(i).collect::<Vec<_>>().join(",");

    run.crowd("add to one", n, |_| add("post:hot")).await?;
    run.crowd("add to many", n, |i| add(&post(i))).await?;
    run.crowd("keyed add", n, |i| add("post:hot").keyed(i)).await?;
    run.time("adds in batches", n, run.send_all((0..n / FEED).map(batch).collect())).await?;
    run.crowd("like", n, |i| like("PUT", i)).await?;
    for (id, value) in [("hot", 2 * n), ("0", 2 * FEED), ("liked", n)] {
        run.until(&format!("/v1/counters/post:{id}"), json!({"value": value})).await?;
    }

    let read = |path: String| Request::public(format!("GET /v1/{path}"));
    run.crowd("value", n, |i| read(format!("counters/{}", post(i)))).await?;
    run.crowd("window", n, |i| read(format!("counters/{}?window=1h", post(i)))).await?;
    run.crowd("top list", n, |_| read("counter-groups/post/top?limit=10".into())).await?;
    run.crowd("feed's values", n / FEED, |i| read(format!("counters?ids={}", ids(i)))).await?;
    run.crowd("feed's likes", n / FEED, |i| read(format!("likes/me?ids={}", ids(i))).by_user(i))
        .await?;
    run.list("list likers", n, "/v1/counters/post:liked/likes?limit=1000").await?;
    run.crowd("unlike", n, |i| like("DELETE", i)).await?;
    run.until("/v1/counters/post:liked", json!({"value": 0})).await
}

pub async fn in_bulk(run: &mut Run, n: u64) -> Result<()> {
    run.send("PUT /v1/counter-groups/post", json!({"likes": true, "keep_likers": true})).await?;
    run.file("counts.csv", "counter,value", (0..n).map(|i| format!("page:{i},{}", i + 1)))?;
    run.file("likes.csv", "counter,user", (0..n).map(|i| format!("post:{},v{i}", i % 10)))?;
    run.time("import", n, run.throng("counter import counts.csv")).await?;
    run.time("import likes", n, run.throng("counter import --likes likes.csv")).await?;
    for (step, flags) in [("export", "--group page"), ("export likes", "--group post --likes")] {
        let export = async {
            let rows = run.throng(&format!("counter export {flags}")).await?.lines().count() - 1;
            ensure!(rows as u64 == n, "it has {rows} rows");
            Ok(())
        };
        run.time(step, n, export).await?;
    }
    Ok(())
}
