//! Stocks and orders: units, seats, lines, and stocks from a file.

use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use throng_core::Clock;

use super::run::Run;
use crate::client::Request;

const ROW_SEATS: u64 = 50;
const SECTION_ROWS: u64 = 20;

async fn create<const N: usize>(run: &Run, stocks: [(&str, Value); N]) -> Result<()> {
    for (id, settings) in stocks {
        run.send(&format!("PUT /v1/stocks/{id}"), settings).await?;
    }
    Ok(())
}

/// A buyer's order in the step that `stock` is for.
fn order(stock: &str, buyer: u64, items: Value) -> Request {
    let body = json!({"buyer": format!("v{buyer}"), "items": items});
    Request::new("POST /v1/orders", body).keyed(format!("{stock}-{buyer}"))
}

fn one_of(stock: &str, buyer: u64) -> Request {
    order(stock, buyer, json!([{"stock": stock, "quantity": 1}]))
}

async fn until_sold(run: &Run, stock: &str, sold: u64) -> Result<()> {
    run.until(&format!("/v1/stocks/{stock}"), json!({"sold": sold, "held": 0})).await
}

pub async fn units(run: &mut Run, n: u64) -> Result<()> {
    let stocks = [
        ("takes", json!({"quantity": 2 * n})),
        ("plain", json!({"quantity": n})),
        ("limited", json!({"quantity": n, "limit_per_buyer": 1})),
        ("holds", json!({"quantity": n, "hold_seconds": 600})),
        ("left", json!({"quantity": 2 * n})),
        ("right", json!({"quantity": n})),
    ];
    create(run, stocks).await?;
    let take = || Request::new("POST /v1/stocks/takes/take", json!({"quantity": 1}));
    let cart = json!([{"stock": "left", "quantity": 1}, {"stock": "right", "quantity": 1}]);
    let transfer =
        || Request::new("POST /v1/stocks/left/transfer", json!({"to": "right", "quantity": 1}));

    run.crowd("take", n, |_| take()).await?;
    run.crowd("keyed take", n, |i| take().keyed(i)).await?;
    run.crowd("order", n, |i| one_of("plain", i)).await?;
    run.crowd("order with a limit", n, |i| one_of("limited", i)).await?;
    run.crowd("cart", n, |i| order("cart", i, cart.clone())).await?;
    run.crowd("transfer", n / 2, |i| transfer().keyed(i)).await?;
    let holds = run.crowd("hold", n, |i| one_of("holds", i)).await?;
    let path = |i| format!("/v1/orders/{}", holds[i as usize]["id"].as_str().unwrap_or_default());
    let (held, half) = (holds.len() as u64, holds.len() as u64 / 2);
    let post = |i, verb| Request::new(format!("POST {}/{verb}", path(i)), json!({}));
    run.crowd("read an order", held, |i| Request::as_admin(format!("GET {}", path(i)))).await?;
    run.crowd("confirm", half, |i| post(i, "confirm")).await?;
    run.crowd("cancel", held - half, |i| post(half + i, "cancel")).await?;
    for (stock, sold) in [("takes", 2 * n), ("plain", n), ("limited", n), ("right", n)] {
        until_sold(run, stock, sold).await?;
    }
    until_sold(run, "holds", half).await?;

    run.list("list orders", n, "/v1/orders?stock=plain&limit=1000").await?;
    let own = |i| Request::public("GET /v1/orders").by_user(i);
    run.crowd("own orders", n / 2, own).await?;
    run.time("verify", n, run.throng("stock verify limited")).await?;
    let erase = |i| Request::new("POST /v1/erasures", json!({"person": format!("v{i}")}));
    run.crowd("erasure", n / 10, erase).await.map(drop)
}

/// Halls of `n` seats, with one order for each row.
pub async fn seats(run: &mut Run, n: u64) -> Result<()> {
    let rows = n / ROW_SEATS;
    let section = |row| format!("s{}", row / SECTION_ROWS);
    let row = |i| json!({"id": format!("r{i}"), "section": section(i), "count": ROW_SEATS});
    let plan = json!({"rows": (0..rows).map(row).collect::<Value>()});
    let halls = [("best", plan.clone()), ("named", plan), ("kept", json!({"plan_from": "named"}))];
    run.time("create", 2 * n, create(run, halls)).await?;
    let named = |i| json!([{"stock": "named", "seats": [format!("r{i}-1"), format!("r{i}-2")]}]);
    let transfer = |i| {
        let body = json!({"to": "kept", "seats": [format!("r{i}-{ROW_SEATS}")]});
        Request::new("POST /v1/stocks/named/transfer", body).keyed(i)
    };
    let map = |i| Request::public(format!("GET /v1/stocks/best/seats?section={}", section(i)));

    run.crowd("best seats", rows, |i| order("best", i, json!([{"stock": "best", "quantity": 2}])))
        .await?;
    run.crowd("named seats", rows, |i| order("named", i, named(i))).await?;
    run.crowd("transfer", rows / 2, transfer).await?;
    run.crowd("seat map", rows, map).await?;
    until_sold(run, "best", 2 * rows).await?;
    until_sold(run, "named", 2 * rows).await?;
    run.time("verify", n, run.throng("stock verify best")).await.map(drop)
}

pub async fn lines(run: &mut Run, n: u64) -> Result<()> {
    let (clock, hour) = (Clock::default(), Duration::from_secs(3600));
    let draw = json!({"timeout_seconds": 3600, "entries_from": clock.now()});
    let stocks = [
        ("line", json!({"quantity": n, "fair": {"timeout_seconds": 3600}})),
        ("draw", json!({"quantity": n, "fair": draw, "opens_at": clock.now() + hour})),
        ("list", json!({"quantity": 0, "fair": {"timeout_seconds": 3600, "waiting_list": true}})),
    ];
    create(run, stocks).await?;

    let line = async {
        run.send_all((0..n).map(|i| one_of("line", i)).collect()).await?;
        until_sold(run, "line", n).await
    };
    run.time("line", n, line).await?;
    run.crowd("enter a draw", n, |i| one_of("draw", i)).await?;
    let draw = async {
        run.throng("stock reschedule draw --opens-at now").await?;
        until_sold(run, "draw", n).await
    };
    run.time("draw", n, draw).await?;
    run.crowd("join a list", n, |i| one_of("list", i)).await?;
    let serve = async {
        run.throng(&format!("stock restock list --quantity {n}")).await?;
        until_sold(run, "list", n).await
    };
    run.time("serve a list", n, serve).await
}

pub async fn in_bulk(run: &mut Run, n: u64) -> Result<()> {
    run.file("stocks.csv", "stock,quantity", (0..n).map(|i| format!("sku-{i},100")))?;
    run.time("load", n, run.throng("stock load stocks.csv")).await?;
    run.time("load again", n, run.throng("stock load stocks.csv")).await?;
    run.list("list stocks", n, "/v1/stocks?limit=1000").await
}
