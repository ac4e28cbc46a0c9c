//! An arena's on-sale: a small hall, a draw on a bad night, a release of seats and a waiting list.

use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use throng_local::Faults;
use tokio::time::sleep;

use super::seats::{HALL, ROW, in_rows, order};
use super::{Report, simulate};
use crate::crowd::{Stragglers, gather};
use crate::load::offer;
use crate::world::Environments::{Reused, Shared};
use crate::world::{Fields, Request, Trouble, World};

const SECOND: Duration = Duration::from_secs(1);

pub fn small_hall(report: &mut Report) -> Result<()> {
    report.note("700 orders/s in one environment for the best of 1,000 seats, until they are gone");
    simulate(Shared(1_000), 0, async |world| {
        world.create(HALL, in_rows(1_000, 700)).await?;
        let best = |buyer| order(buyer, json!({ "quantity": 1 }));
        let people = gather(world, &[(700, 1_500)], Stragglers::Stay, best).await.people;
        report.note(format!("  {people}"));
        report.exactly("buyers with a seat", people.count("ok"), 1_000);
        report.exactly("buyers told sold_out", people.count("sold_out"), people.sent() - 1_000);
        Ok(())
    })
}

pub fn stormy_draw(report: &mut Report) -> Result<()> {
    report.note("600 entries for 100 units with a timeout of 30 s, and each fault at 5%");
    simulate(Shared(1_000), 0, async |world| {
        let opens_at = world.now() + 5 * SECOND;
        let fair = json!({ "timeout_seconds": 30, "entries_from": world.now() });
        world.create(HALL, json!({ "quantity": 100, "fair": fair, "opens_at": opens_at })).await?;
        for buyer in 0..600 {
            world.arrange(&order(buyer, json!({ "quantity": 1 }))).await.ok()?;
        }
        world.set_trouble(Trouble { faults: Faults::each(0.05), ..Trouble::NONE });
        let is_sold = async || {
            let sold = world.inspect(format!("{HALL}/books")).await.ok()?.count("sold");
            Ok((sold == 100).then(|| world.now().since(opens_at)))
        };
        report.note(format!(
            "  all were sold {:?} after the opening",
            world.eventually("the sale", is_sold).await?
        ));
        let all_told = async || {
            let orders = world.inspect_all("/orders?stock=hall").await?;
            Ok(orders.iter().all(|order| order["state"] != "queued").then_some(orders))
        };
        let orders = world.eventually("every refusal", all_told).await?;
        let count =
            |field: &str, value: &str| orders.iter().filter(|it| it[field] == value).count() as u64;
        report.exactly("units sold", count("state", "confirmed"), 100);
        report.exactly("entries that timed out", count("reason", "timed_out"), 0);
        Ok(())
    })
}

fn seats(positions: std::ops::Range<u64>) -> Vec<String> {
    positions.map(|at| format!("R{}-{}", at / ROW, at % ROW + 1)).collect()
}

/// In parts of 25 rows, as the command would make them.
fn transfers(from: &str, to: &str, seats: &[String]) -> Vec<Request> {
    let part = |(key, seats): (usize, &[String])| {
        let request = Request::post(format!("/stocks/{from}/transfer"));
        request.json(json!({ "to": to, "seats": seats })).key(key)
    };
    seats.chunks(25 * ROW as usize).enumerate().map(part).collect()
}

pub fn release(report: &mut Report) -> Result<()> {
    let (rate, moved) = report.sized((1_000, 5_000), (250, 1_250));
    report.note(format!(
        "{moved} seats join the {moved} of a sale that has 2 s left, at {rate} orders/s for the best"
    ));
    simulate(Reused, 8 * rate, async |world| {
        world.create(HALL, in_rows(2 * moved, rate)).await?;
        world.create("/stocks/held", json!({ "plan_from": "hall" })).await?;
        let held = seats(moved..2 * moved);
        for part in transfers("hall", "held", &held) {
            world.arrange(&part).await.ok()?;
        }
        let release = async {
            sleep(3 * SECOND).await;
            let began = world.now();
            for part in transfers("held", "hall", &held) {
                world.insist(&part).await.ok()?;
            }
            let took = world.now().since(began);
            // By then every environment has heard of them. The others never get to the last rows.
            sleep(SECOND).await;
            let name = |at| {
                order(
                    u64::from(u32::MAX) + at,
                    json!({ "seats": [held[held.len() - 1 - at as usize]] }),
                )
            };
            anyhow::Ok((took, offer(world, &[(50, 1_000)], name).await))
        };
        // Fewer come than there are seats, so every refusal would be false.
        let (best, phases) = (|buyer| order(buyer, json!({ "quantity": 1 })), [(rate, 8_000)]);
        let (orders, released) = futures::join!(offer(world, &phases, best), release);
        let (took, named) = released?;
        report.note(format!("  {orders}"));
        report.at_most("seconds to move them", took.as_secs_f64(), 10.0);
        report.at_least("% served at the first try", orders.percent("ok"), 99.9);
        report.exactly("buyers told sold_out", orders.count("sold_out"), 0);
        report.exactly(
            "buyers told seat_taken, from 1 s after the move",
            named.count("seat_taken"),
            0,
        );
        Ok(())
    })
}

pub fn waiting_list(report: &mut Report) -> Result<()> {
    let (people, days) = report.sized((100_000, 30), (1_000, 1));
    report.note(format!("{people} people wait for {days} days, and then there is a refund"));
    simulate(Reused, 4_000, async |world| {
        let minutes = days * 24 * 60;
        let idle = async |minutes: u32| {
            let before = world.layer().usage();
            world.doze(minutes * 60 * SECOND).await;
            let after = world.layer().usage();
            [after.read_units - before.read_units, after.write_units - before.write_units]
        };
        // From the schedule's first firing on.
        idle(5).await;
        let empty_stack = idle(60).await;
        let first = join(world, people).await?;
        world.create("/stocks/sale", json!({ "quantity": 1 })).await?;
        let cart = json!({ "items": [{ "stock": "sale", "quantity": 1 }] });
        let paid = world.arrange(&Request::post("/orders").json(cart).key(0)).await.ok()?;
        // Giving out the places, and the last looks for late writes.
        sleep(30 * 60 * SECOND).await;

        let [reads, writes] = idle(minutes).await;
        let schedule = empty_stack[0] / 60.0;
        report.note(format!(
            "  the tick's schedule reads {schedule} units a minute on an empty stack"
        ));
        report.at_most(
            "read units a minute beyond that",
            reads / f64::from(minutes) - schedule,
            0.0,
        );
        report.at_most("write units", writes, 0.0);

        let (began, refund) = (world.now(), format!("/orders/{}/cancel", paid.text("id")));
        world.send(&Request::post(refund).json(json!({ "to": "hall" }))).await.ok()?;
        let is_offered = async || {
            // From the books, since reading a queued order would wake the tick.
            let is_held = world.inspect(format!("{HALL}/books")).await.ok()?["held"] == 1;
            Ok(is_held.then(|| world.now().since(began)))
        };
        let took = world.eventually("the offer", is_offered).await?;
        report.at_most("seconds until it is offered", took.as_secs_f64(), 3.0);
        let first = world.inspect(format!("/orders/{}", first.text("id"))).await.ok()?;
        report.exactly("holds of the first in line", u64::from(first["state"] == "held"), 1);
        Ok(())
    })
}

/// Makes a waiting list, and gives its first order.
async fn join(world: &World, people: u64) -> Result<Value> {
    let fair = json!({ "timeout_seconds": 90 * 86_400, "waiting_list": true });
    world.create(HALL, json!({ "quantity": 0, "hold_seconds": 86_400, "fair": fair })).await?;
    let join = async |buyer| world.arrange(&order(buyer, json!({ "quantity": 1 }))).await.ok();
    let first = join(0).await?;
    for buyer in 1..people {
        sleep(Duration::from_millis(2)).await;
        join(buyer).await?;
    }
    Ok(first)
}
