//! A line and a draw are counted to within 2%, however people arrive and leave.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;

use super::sales::slow_spell;
use crate::work::STOCK;
use crate::world::{Fields, Request, World};

pub async fn run(world: &World) -> Result<()> {
    let fair = json!({ "timeout_seconds": 3_600 });
    let peak = world.pick(&[1, 500]);
    let mut stock =
        json!({ "quantity": 1, "hold_seconds": 3_600, "fair": fair, "peak_per_second": peak });
    let is_draw = world.chance(0.5);
    if is_draw {
        stock["fair"]["entries_from"] = json!(world.now() - world.skew());
        stock["opens_at"] = json!(world.now() + Duration::from_secs(3_000));
    }
    world.create(STOCK, stock).await?;
    let order = |buyer: u64| {
        let items = json!([{ "stock": "phone", "quantity": 1 }]);
        Request::post("/orders").json(json!({ "items": items, "buyer": buyer.to_string() })).key(1)
    };

    let (crowd, mut ids) = (world.pick(&[80, 110]), Vec::new());
    for buyer in 0..crowd {
        ids.push(world.arrange(&order(buyer)).await.ok()?.text("id").to_owned());
    }
    futures::join!(world.pause(3_000..=6_000), slow_spell(world));
    world.insist(&order(crowd)).await.ok()?;
    // One who leaves alone gives the tick no more than a notice.
    let pause_ms = world.pick(&[0, 6_000]);
    for id in &ids[40..50] {
        world.pause(pause_ms..=pause_ms).await;
        world.insist(&Request::post(format!("/orders/{id}/cancel"))).await.ok()?;
    }
    world.settle().await;

    let expected = crowd - 10 + u64::from(is_draw);
    let is_right = async || {
        let waiting = world.inspect(STOCK).await.ok()?["line"].count("waiting");
        ensure!(waiting <= crowd + 1, "{waiting} are said to wait, and {expected} do");
        Ok((waiting.abs_diff(expected) * 50 <= expected).then_some(()))
    };
    world.eventually("a true count of those who wait", is_right).await
}
