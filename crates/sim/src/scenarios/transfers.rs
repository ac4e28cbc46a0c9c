//! S8: units and seats move between three stocks that are all selling, by transfers and by refunds.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use futures::future::join_all;
use serde_json::{Value, json};
use throng_core::events::Event;
use throng_delivery::NewImage;

use super::books;
use super::inventory::{seats_of, total};
use super::ledger::{self, Ledger};
use super::sales::slow_spell;
use crate::world::{Answer, Fields, Request, World};

const STOCKS: [&str; 3] = ["public", "presale", "house"];

pub async fn of_units(world: &World) -> Result<()> {
    let first = json!({ "quantity": world.pick(&[12, 60]) });
    trade(world, first, json!({ "quantity": 0 }), || json!({ "quantity": world.random(1..=5) }))
        .await
}

pub async fn of_seats(world: &World) -> Result<()> {
    let in_rows = json!({ "rows": [{ "id": "A", "count": 8 }, { "id": "B", "count": 8 }] });
    let seats = seats_of(&in_rows);
    let first = world.pick(&[in_rows.clone(), in_rows, json!({ "seats": seats })]);
    let run = || {
        let start = world.random(0..seats.len() - 1);
        json!({ "seats": seats[start..=start + world.random(0..2)] })
    };
    trade(world, first.clone(), json!({ "plan_from": STOCKS[0] }), run).await?;

    let mut owned = Vec::new();
    for id in STOCKS {
        let books = world.inspect(format!("/stocks/{id}/books")).await.ok()?;
        let listed = ["free_seats", "held_seats", "sold_seats"].map(|list| books[list].as_array());
        owned.extend(
            listed.into_iter().flatten().flatten().filter_map(Value::as_str).map(str::to_owned),
        );
        owned.extend(books["seats"].as_object().into_iter().flat_map(|it| it.keys().cloned()));
    }
    owned.sort();
    ensure!(owned == seats, "S8: the stocks own {owned:?} of {first}");
    Ok(())
}

/// The first stock is created with `first`, and the others with `other`. Each request is for `units`.
async fn trade(world: &World, first: Value, other: Value, units: impl Fn() -> Value) -> Result<()> {
    world.turn_events_on();
    for (id, mut stock) in STOCKS.into_iter().zip([first.clone(), other.clone(), other]) {
        stock["peak_per_second"] = world.pick(&[1, 300]).into();
        stock["hold_seconds"] = json!(world.chance(0.5).then_some(600));
        world.create(&format!("/stocks/{id}"), stock).await?;
    }
    let ledger = Ledger::follow(world).await?;
    let pair = || {
        let from = world.pick(&[0, 0, 1, 2]);
        (STOCKS[from], STOCKS[(from + world.random(1..3)) % 3])
    };
    let transfer = async |key: u32| {
        let ((from, to), mut body) = (pair(), units());
        body["to"] = to.into();
        let request = Request::post(format!("/stocks/{from}/transfer")).json(body).key(key);
        world.pause(0..=6_000).await;
        let tries = (0..world.pick(&[1, 2])).map(|_| world.retry(&request, world.pick(&[1, 4])));
        let answers: Vec<Answer> = join_all(tries).await.into_iter().flatten().collect();
        (from, to, request, answers)
    };
    let buy = async |key: u32| {
        let ((from, to), mut item) = (pair(), units());
        item["stock"] = from.into();
        world.pause(0..=6_000).await;
        let cart =
            json!({ "items": [item], "buyer": key.to_string(), "reference": key.to_string() });
        let order = world.send(&Request::post("/orders").json(cart).key(key)).await;
        if order.is_ok() && world.chance(0.7) {
            let cancel = Request::post(format!("/orders/{}/cancel", order.body.text("id")));
            let cancel = cancel.json(json!({ "to": world.chance(0.7).then_some(to) }));
            futures::join!(world.retry(&cancel, 3), world.send(&cancel));
        }
    };
    let restock = async |key: u32| {
        let (path, seats) = (format!("/stocks/{}/restock", pair().1), units());
        world.pause(0..=6_000).await;
        // No seat was withdrawn, so none can be restocked.
        if seats["seats"].is_array() {
            world.send(&Request::post(path).json(seats).key(key)).await;
        }
    };
    let (transfers, ..) = futures::join!(
        join_all((0..14).map(transfer)),
        join_all((0..20).map(buy)),
        join_all((0..4).map(restock)),
        slow_spell(world),
    );
    world.settle().await;

    let mut totals = BTreeMap::from([(STOCKS[0].to_owned(), total(&first) as i64)]);
    let mut note = |from: &str, to: &str, units: u64| {
        *totals.entry(from.to_owned()).or_default() -= units as i64;
        *totals.entry(to.to_owned()).or_default() += units as i64;
    };
    let mut made = Vec::new();
    for (from, to, request, answers) in &transfers {
        let last = world.insist(request).await;
        let was_done = last.is_ok() && last.replayed;
        let is_true = if was_done {
            !answers.iter().all(Answer::is_refusal)
        } else {
            !answers.iter().any(Answer::is_ok)
        };
        ensure!(is_true, "S8: {request} was told {answers:?}, and then {last}");
        if last.is_ok() {
            note(from, to, last.body.count("transferred"));
            made.push((from.to_string(), to.to_string(), last.body.count("transferred")));
        }
    }
    made.sort();
    let told = transfers_told(world).await?;
    ensure!(told == made, "E1: the transfers were {made:?}, and their events {told:?}");
    for id in STOCKS {
        for order in world.inspect_all(&format!("/orders?stock={id}")).await? {
            if let Some(to) = order["transferred_to"].as_str() {
                note(id, to, order["items"][0].count("quantity"));
            }
        }
    }
    let steps = ledger.steps();
    let moments = ledger::replay(&steps)?;
    for id in STOCKS {
        let books = books::at_rest(world, &format!("/stocks/{id}")).await?;
        let total = totals.get(id).copied().unwrap_or(0);
        ensure!(books["total"] == total, "S8: {id} should have {total}, not {books}");
        let ordered = moments.last().map_or(0, |last| last.units(id, None));
        let gone = books.count("held") + books.count("sold");
        ensure!(gone == ordered, "S2: orders have {ordered} of {id}, not {books}");
    }
    Ok(())
}

/// The stocks and the quantity of each event of a transfer that the stream has, sorted.
async fn transfers_told(world: &World) -> Result<Vec<(String, String, u64)>> {
    let (env, mut told) = (world.new_env(), Vec::new());
    for record in world.stream(&world.tables().orders).await?.catch_up().await? {
        let Some(change) = record.dynamodb().map(NewImage::from) else { continue };
        let event = Event::of_image(|name| change.attributes.get(name))?;
        if let Some(event) = event.filter(|event| event.kind == "stock.transferred") {
            let data = &serde_json::from_str::<Value>(&event.body(&env).await?)?["data"];
            told.push((data.text("id").into(), data.text("to").into(), data.count("quantity")));
        }
    }
    told.sort();
    Ok(told)
}
