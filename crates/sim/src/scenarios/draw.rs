//! S7, and S5 for the line that a draw makes.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::{Result, ensure};
use futures::future::join_all;
use serde_json::{Value, json};
use throng_core::sales::stocks::draw::{commitment, shuffle};

use super::books;
use super::ledger::{self, Ledger};
use super::sales::slow_spell;
use crate::world::{Answer, Fields, Request, World};

const STOCK: &str = "/stocks/pair";

pub async fn run(world: &World) -> Result<()> {
    let (units, opens_at) = (world.pick(&[7, 7, 90]), world.now() + Duration::from_secs(3));
    let is_seated = world.chance(0.5);
    // Pairs leave a unit over, so that the losers lose although the stock is not out.
    let each = if is_seated { 1 } else { world.pick(&[1, 2]) };
    let mut stock = match is_seated {
        true => json!({ "rows": [{ "id": "A", "count": units }] }),
        false => json!({ "quantity": units }),
    };
    stock["peak_per_second"] = world.pick(&[1, 300]).into();
    stock["opens_at"] = json!(opens_at);
    stock["fair"] = json!({ "timeout_seconds": 600, "entries_from": world.now() - world.skew() });
    stock["limit_group"] =
        json!(world.chance(0.5).then(|| json!({ "id": "drop", "per_buyer": 9 })));
    world.create(STOCK, stock).await?;
    let promised = world.inspect(format!("{STOCK}/draw")).await.ok()?;
    ensure!(promised["seed"].is_null(), "S7: the seed was shown before the draw: {promised}");
    let ledger = Ledger::follow(world).await?;

    let people = (0..40).map(async |key: u64| {
        // Many come in the last instant, and some have two keys.
        world.pause(world.pick(&[0..=2_500, 2_800..=3_200, 2_000..=6_000])).await;
        let items = json!([{ "stock": "pair", "quantity": each }]);
        let order = json!({ "items": items, "buyer": format!("b{}", key % 32), "reference": key.to_string() });
        let mut answers = world.retry(&Request::post("/orders").json(order).key(key), 3).await;
        let id = answers.iter().find(|it| it.is_ok()).map(|it| it.body.text("id").to_owned());
        for id in id.iter().cycle().take(3) {
            world.pause(500..=2_500).await;
            answers.push(world.send(&Request::get(format!("/orders/{id}"))).await);
        }
        answers
    });
    let (answers, ()) = futures::join!(join_all(people), slow_spell(world));
    world.settle().await;
    let all_ended = async || {
        let drawn = world.inspect(format!("{STOCK}/draw?consistent=true")).await.ok()?;
        let is_over = ledger.latest().iter().all(|step| step.state != "queued");
        Ok(Some(drawn).filter(|drawn| is_over && drawn["seed"].is_string()))
    };
    let drawn = world.eventually("the end of the line", all_ended).await?;
    let books = books::at_rest(world, STOCK).await?;
    let orders = world.inspect_all("/orders?stock=pair").await?;
    ledger::replay(&ledger.steps())?;

    let entries = check_draw(&promised, &drawn, &orders)?;
    for answer in answers.iter().flatten().filter(|answer| answer.is_ok()) {
        check_answer(answer, &orders, &entries, opens_at - world.skew())?;
    }
    let is_served = |order: &&Value| order["state"] == "confirmed";
    let winners = entries.iter().take_while(|order| is_served(order)).count();
    let served = orders.iter().filter(is_served).count();
    ensure!(
        winners == entries.len().min(units / each),
        "S5: only the first {winners} places won: {entries:?}"
    );
    ensure!(served == orders.len().min(units / each), "S3: only {served} were served: {orders:?}");
    ensure!(books.count("sold") == (served * each) as u64, "S2: {served} were served, not {books}");
    Ok(())
}

/// Repeats the draw, and gives its entries in their places.
fn check_draw<'a>(promised: &Value, drawn: &Value, orders: &'a [Value]) -> Result<Vec<&'a Value>> {
    let seed = drawn.text("seed");
    ensure!(promised["commitment"] == commitment(seed), "S7: {drawn} is not {promised}");
    let placed = orders.iter().filter_map(|order| Some((order["place"].as_u64()?, order)));
    let entries: BTreeMap<_, _> =
        placed.filter(|(place, _)| *place <= drawn.count("entries")).collect();
    let entries: Vec<_> = entries.into_values().collect();
    let mut ids: Vec<_> = entries.iter().map(|order| order.text("id").to_owned()).collect();
    let digest = shuffle(seed, &mut ids);
    let is_repeated = drawn["entries_digest"] == digest
        && ids.iter().zip(&entries).all(|(id, order)| order["id"] == *id);
    ensure!(is_repeated, "S7: {drawn} does not give {entries:?}");
    let buyers: BTreeSet<_> = entries.iter().map(|order| order.text("buyer")).collect();
    ensure!(buyers.len() == entries.len(), "S7: a buyer entered twice: {entries:?}");
    Ok(entries)
}

fn check_answer(
    answer: &Answer,
    orders: &[Value],
    entries: &[&Value],
    opened_at: throng_core::Time,
) -> Result<()> {
    let is_it = |order: &Value| order["id"] == answer.body["id"];
    let is_left_out = answer.answered_at < opened_at && !entries.iter().any(|order| is_it(order));
    ensure!(!is_left_out, "S7: {answer} was left out of the draw");
    let place = &answer.body["place"];
    let is_kept = place.is_null() || orders.iter().any(|it| is_it(it) && it["place"] == *place);
    ensure!(is_kept, "S7: {answer} later had another place");
    Ok(())
}
