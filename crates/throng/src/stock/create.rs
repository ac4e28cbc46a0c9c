//! `throng stock create`.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Context;
use serde_json::{Value, json};
use throng_core::Id;
use throng_core::sales::stocks::Books;

use super::plan::Plan;
use super::settings::Settings;
use super::transfer;
use super::units::Units;
use crate::client::Api;
use crate::terminal::counted;

/// Seats that are held back are for the shop to sell at any time, so their stock has none of these.
const OF_THE_PUBLIC_SALE: [&str; 6] =
    ["rows", "writers", "opens_at", "closes_at", "fair", "rate_limit"];

/// The opening time of a stock whose seats are still to be held back. Nobody would choose it, so a
/// second run can tell that the first was cut off.
const UNTIL_HELD_BACK: &str = "9999-09-09T09:09:09.000Z";

/// By then a changed opening time is in force everywhere.
const UNTIL_IN_FORCE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Create {
    id: Id,

    #[command(flatten)]
    units: Units,

    #[command(flatten)]
    plan: Plan,

    /// Have the seats of this stock, and own those that are transferred here
    #[arg(long, value_name = "STOCK", group = "Given")]
    plan_from: Option<Id>,

    #[command(flatten)]
    settings: Settings,
}

impl Create {
    pub async fn run(self, api: &Api) -> anyhow::Result<Id> {
        let Self { id, units, plan, plan_from, settings } = self;
        let (mut body, mut held_back) = (settings.body(&units.read()?), Vec::new());
        if let Some(stock) = plan_from {
            body["plan_from"] = json!(stock);
        }
        if let Some(seating) = plan.read(&units.decoding)? {
            (body["rows"], held_back) = (json!(seating.rows), seating.held_back);
        }
        if held_back.is_empty() {
            put(api, &id, &body).await?;
        } else {
            create_holding_back(api, &id, body, &held_back).await?;
        }
        Ok(id)
    }
}

/// The stock gets its times last, so it cannot sell `seats`, wherever this is cut off.
async fn create_holding_back(
    api: &Api,
    id: &Id,
    mut body: Value,
    seats: &[Id],
) -> anyhow::Result<()> {
    let held: Id =
        format!("{id}-held").parse().map_err(|cause| anyhow::anyhow!("{id}-held {cause}"))?;
    let (opens_at, closes_at) = (body["opens_at"].take(), body["closes_at"].take());
    let has_times = !opens_at.is_null() || !closes_at.is_null();
    body["opens_at"] = json!(UNTIL_HELD_BACK);
    let stock = put(api, id, &body).await?;
    if stock["opens_at"] != UNTIL_HELD_BACK {
        // It has opened, so those that it has were released to it.
        if let on_sale @ [_, ..] = &free_among(api, id, seats).await?[..] {
            let count = counted(on_sale.len() as u64, "seat");
            eprintln!(
                "{id} keeps {count} of those to hold back; `throng stock transfer` moves seats"
            );
        }
        if has_times {
            eprintln!("{id} keeps the times that it had; `throng stock reschedule` changes them");
        }
        return Ok(());
    }

    if let Some(body) = body.as_object_mut() {
        body.retain(|name, _| !OF_THE_PUBLIC_SALE.contains(&name.as_str()));
    }
    body["plan_from"] = json!(id);
    let hold_back = async {
        put(api, &held, &body).await?;
        // A key would not do for resuming, since it belongs to one admin.
        transfer::seats(api, [id, &held], &free_among(api, id, seats).await?).await
    };
    hold_back
        .await
        .with_context(|| format!("{id} exists, but not all seats are held back: run this again"))?;
    eprintln!("Held back {} in {held}", counted(seats.len() as u64, "seat"));

    let version = stock["version"].as_str().unwrap_or_default();
    let times = json!({"opens_at": opens_at, "closes_at": closes_at});
    let request = api.patch(format!("/stocks/{id}")).query("if_version", version).json(&times);
    request.send().await.with_context(|| format!("{id} is not open yet: run this again"))?;
    tokio::time::sleep(UNTIL_IN_FORCE).await;
    Ok(())
}

async fn free_among(api: &Api, id: &Id, seats: &[Id]) -> anyhow::Result<Vec<Id>> {
    let books: Books = api.get(format!("/stocks/{id}/books")).read().await?;
    let free: HashSet<_> = books.free_seats.into_iter().flatten().collect();
    Ok(seats.iter().filter(|seat| free.contains(*seat)).cloned().collect())
}

async fn put(api: &Api, id: &Id, settings: &Value) -> anyhow::Result<Value> {
    let request = api.put(format!("/stocks/{id}")).json(settings);
    request.read::<Value>().await.with_context(|| format!("cannot create stock {id}"))
}
