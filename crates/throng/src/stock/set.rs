//! `throng stock set`.

use anyhow::{Context, ensure};
use serde_json::{Value, json};
use throng_core::Id;
use throng_core::sales::stocks::{LimitGroup, StockView};

use super::settings::limit_group;
use crate::arguments::whole_seconds;
use crate::client::Api;
use crate::exit::Exit;
use crate::terminal::{Output, grouped};

#[derive(clap::Args)]
pub struct Set {
    id: Id,

    /// The most units that one buyer may have, or `none`; those who have more keep them
    #[arg(long, value_name = "N", value_parser = |text: &str| or_none(text, |it| Ok(it.parse()?)))]
    limit_per_buyer: Option<Value>,

    /// The most that one buyer may have over the stock's group; it changes for every stock in that
    #[arg(long, value_name = "GROUP=N", value_parser = limit_group)]
    limit_group: Option<LimitGroup>,

    /// How long new holds last, or `none` to confirm orders at once
    #[arg(long, value_name = "TIME", value_parser = |text: &str| or_none(text, whole_seconds))]
    hold: Option<Value>,

    /// The most requests a second that you expect; it can only be raised
    #[arg(long, alias = "peak-per-second", value_name = "N")]
    peak: Option<u32>,
}

fn or_none(text: &str, parse: fn(&str) -> anyhow::Result<u64>) -> anyhow::Result<Value> {
    if text == "none" { Ok(Value::Null) } else { parse(text).map(Value::from) }
}

impl Set {
    pub async fn run(self, api: &Api, output: Output) -> anyhow::Result<Exit> {
        let Self { id, limit_per_buyer, limit_group, hold, peak } = self;
        let changes = [
            ("limit_per_buyer", limit_per_buyer),
            ("limit_group", limit_group.map(|group| json!(group))),
            ("hold_seconds", hold),
            ("peak_per_second", peak.map(Value::from)),
        ];
        let patch: Value = changes.into_iter().filter_map(|(name, to)| Some((name, to?))).collect();
        ensure!(patch != json!({}), "give --limit-per-buyer, --limit-group, --hold or --peak");
        let reply = api.patch(format!("/stocks/{id}")).json(&patch).read::<Value>().await;
        let mut reply = reply.with_context(|| format!("cannot change stock {id}"))?;
        let stock: StockView = serde_json::from_value(reply.clone())?;
        let mut text = format!("Changed stock {id}\n");
        text +=
            &format!("Limit per buyer: {}\n", stock.limit_per_buyer.map_or("none".into(), grouped));
        if let Some(LimitGroup { id, per_buyer, .. }) = &stock.limit_group {
            text += &format!("Limit in group {id}: {}\n", grouped(*per_buyer));
        }
        text +=
            &format!("Holds: {}", stock.hold_seconds.map_or("none".into(), |it| format!("{it} s")));
        if let Some(peak) = peak {
            reply["peak_per_second"] = peak.into();
            text += &format!("\nPeak: {} a second", grouped(u64::from(peak)));
        }
        output.print(&reply, text).map(|()| Exit::Done)
    }
}
