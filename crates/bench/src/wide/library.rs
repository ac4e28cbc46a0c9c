//! The core called from this process, as a program of one's own calls it, on a store on disk.

use std::time::Duration;

use anyhow::{Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::{from_value, json};
use throng_core::error::Error;
use throng_core::polls::{self, Vote};
use throng_core::sales::{orders, stocks};
use throng_core::{Caller, Env, Freshness, Id, Role, Tables, counters, store};
use throng_local::Engine;

use super::run::{CONNECTIONS, Run};

const BUSY_PAUSE: Duration = Duration::from_millis(50);

pub async fn calls(run: &mut Run, n: u64) -> Result<()> {
    run.server = std::process::id();
    let engine = Engine::open(run.dev.path("library.sqlite"))?;
    let env = &Env::new(store::client(engine.sdk_config()), Tables::named("throng"));
    env.tables().create_if_missing(env.client()).await?;
    let (admin, id) = (&Caller::new(parse("bench")?, Role::Admin), &parse::<Id>("one")?);
    polls::create(env, admin, id, from_value(json!({"options": ["a", "b"]}))?).await?;
    stocks::create(env, admin, id, from_value(json!({"quantity": 2 * n}))?).await?;
    let cart = &from_value(json!({"items": [{"stock": id, "quantity": 1}]}))?;

    let vote = async |name: &str| polls::cast(env, admin, id, &Vote::new(["a"]).by(name)).await;
    run.time("vote", n, each(n, vote)).await?;
    let take = async |_: &str| stocks::take(env, admin, id, 1, None).await;
    run.time("take", n, each(n, take)).await?;
    let order = async |name: &str| orders::place(env, admin, cart, &parse(name)?).await;
    run.time("order", n, each(n, order)).await?;
    let add = async |_: &str| counters::add(env, admin, id, 1, None).await;
    run.time("add", n, each(n, add)).await?;
    let like =
        async |name: &str| counters::set_liked(env, admin, id, Some(parse(name)?), true).await;
    run.time("like", n, each(n, like)).await?;

    let now = Freshness::Consistent;
    let counted = [
        json!(polls::read(env, admin, id, now).await?)["ballots"].take(),
        json!(stocks::read(env, admin, id, now).await?)["sold"].take(),
        json!(counters::read(env, admin, id, now).await?)["value"].take(),
    ];
    ensure!(counted == [n, 2 * n, 2 * n], "the ballots, units and value are {counted:?}");
    Ok(())
}

fn parse<T: std::str::FromStr>(name: &str) -> Result<T, Error> {
    name.parse().map_err(|_| Error::Internal(format!("{name} is not a name")))
}

/// Makes `call` for `n` people's names, many at once, and again if it is busy.
async fn each<T>(n: u64, call: impl AsyncFn(&str) -> Result<T, Error>) -> Result<()> {
    let insist = async |person| loop {
        match call(&format!("v{person}")).await {
            Err(Error::Busy) => tokio::time::sleep(BUSY_PAUSE).await,
            outcome => return outcome.map(drop),
        }
    };
    Ok(stream::iter(0..n).map(insist).buffer_unordered(CONNECTIONS).try_collect().await?)
}
