//! A shop's catalogue: loading it, and a crowd for one of its stocks.

use anyhow::Result;
use serde_json::json;

use super::costs::Cost;
use super::{Report, simulate};
use crate::load::offer;
use crate::work::{PLENTY, STOCK, take};
use crate::world::Environments::{Cold, Fresh};
use crate::world::Request;

fn load() -> Request {
    Request::put(format!("{STOCK}?dormant=true")).json(json!({ "quantity": PLENTY })).by_admin()
}

pub fn dormant(report: &mut Report) -> Result<()> {
    report.note("A stock as `stock load` makes it, and then takes with a new environment each");
    let cost = simulate(Fresh, 0, async |world| {
        // The first stock also makes the secret of order ids.
        world.create("/stocks/first", json!({ "quantity": 1 })).await?;
        Cost::of(world, &load()).await
    })?;
    report.at_most("write units to create it, with the tick's", cost.write_units_in_all, 12.0);

    // The second is three times its peak, and all that one copy can serve.
    let (length_ms, rates) = report.sized((3_000, vec![1_000, 3_000]), (1_000, vec![1_000]));
    for rate in rates {
        simulate(Cold, rate, async |world| {
            world.arrange(&load()).await.ok()?;
            let takes = offer(world, &[(rate, length_ms)], |_| take(STOCK)).await;
            report.note(format!("  {rate} a second: {takes}"));
            report.at_least("% that succeed at the first try", takes.percent("ok"), 99.9);
            Ok(())
        })?;
    }
    Ok(())
}
