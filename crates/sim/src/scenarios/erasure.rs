//! P1: a buyer is erased while the shop confirms, extends and cancels their orders. No later
//! version has their name, nobody else is touched, and the books balance.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use futures::future::join_all;
use serde_json::json;

use super::books;
use super::buyers::{Conduct, purchase};
use super::ledger::Ledger;
use crate::work::STOCK;
use crate::world::{Fields, Request, World};

pub async fn run(world: &World) -> Result<()> {
    let mut stock =
        json!({ "quantity": 9, "hold_seconds": 2, "limit_per_buyer": 9, "peak_per_second": 1 });
    if world.chance(0.3) {
        stock["fair"] = json!({ "timeout_seconds": 5 });
    }
    world.create(STOCK, stock).await?;
    let ledger = Ledger::follow(world).await?;
    let items = || json!([{ "stock": "phone", "quantity": 1 }]);
    let buyer = |n| if n < 4 { "ana" } else { "ben" }.to_owned();
    let buy = |n| purchase(world, Conduct::Erratic, n, buyer(n), items(), 2_000);
    let erase = async {
        world.pause(500..=4_000).await;
        let known = world.inspect_all("/orders?buyer=ana").await?;
        let erase = Request::post("/erasures").json(json!({ "person": "ana" })).by_admin();
        world.insist(&erase).await.ok()?;
        anyhow::Ok(known)
    };
    let known = futures::join!(join_all((0..6).map(buy)), erase).1?;
    world.settle().await;
    let is_at_rest = |state| !matches!(state, "held" | "queued");
    let at_rest = async || Ok(ledger.latest().iter().all(|it| is_at_rest(it.state)).then_some(()));
    world.eventually("the end of every hold", at_rest).await?;

    let mut last = BTreeMap::new();
    for step in ledger.steps() {
        let Some(before) = last.insert(step.id.clone(), step.clone()) else { continue };
        let is_allowed = match (before.buyer.as_str(), step.buyer.as_str()) {
            ("ana", "") => (step.state, &step.units) == (before.state, &before.units),
            (was, is) => was == is,
        };
        ensure!(is_allowed, "P1: {before:?} was followed by {step:?}");
    }
    for step in known.iter().map(|order| &last[order.text("id")]) {
        ensure!(step.buyer.is_empty() && step.key.is_empty(), "P1: erasure left {step:?}");
    }
    let sold = last.values().filter(|step| step.is_live()).count() as u64;
    let books = books::at_rest(world, STOCK).await?;
    ensure!(
        books.count("sold") == sold,
        "S2: {sold} orders are confirmed, and the books say {books}"
    );
    Ok(())
}
