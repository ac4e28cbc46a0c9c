//! O1: a new table, a slow store, and a crowd that stays.

use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::json;
use throng_local::Throughput;

use super::{Report, shrunk, simulate, simulate_at};
use crate::Pace;
use crate::crowd::{Stragglers, gather};
use crate::scenarios::clocks;
use crate::work::{COUNTER, PLENTY, STOCK, Work};
use crate::world::Environments::{Fresh, Reused, Shared};
use crate::world::{Fields, Request, Whose, World};

const SECOND: Duration = Duration::from_secs(1);

/// At the quick size the table is this many times smaller than a new one.
const QUICK_SHARE: f64 = 25.0;

/// Returns the write units a second that it takes.
fn use_a_new_table(report: &Report, world: &World) -> u64 {
    let table = shrunk(Throughput::NEW_TABLE, report.sized(1.0, QUICK_SHARE));
    world.set_throughput(table);
    table.write_units as u64
}

pub fn cold_table(report: &mut Report, work: Work) -> Result<()> {
    simulate(Reused, 0, async |world| {
        let capacity = use_a_new_table(report, world) / work.write_units();
        let (surge, after) =
            ((3 * capacity, report.timed(60_000, 10_000, 3_000)), (capacity / 4, 11_000));
        report.note(format!(
            "{work:?}: {}/s for {} s on a table that takes {capacity}/s, then {}/s",
            surge.0,
            surge.1 / 1_000,
            after.0
        ));
        work.prepare(world, surge.0, PLENTY).await?;
        let began = world.now();
        let ended = began + Duration::from_millis(surge.1);
        let crowd = gather(world, &[surge, after], Stragglers::Leave, |n| work.request(n)).await;

        // The first second has what the table had saved up.
        let during = crowd.span(began + SECOND..ended);
        report.note(format!("  during the surge: {during}"));
        let possible = capacity as f64 * ended.since(began + SECOND).as_secs_f64();
        let useful = 100.0 * during.count("ok") as f64 / possible;
        report.at_least("% of write capacity that became acknowledged work", useful, 85.0);

        // Those who were turned away come back for some seconds, and they are load too.
        let mut moments = (0..30).map(|step| ended + step * SECOND / 4);
        let dropped = moments.find(|&at| crowd.span(at..at + SECOND).sent() <= capacity);
        let dropped = dropped.unwrap_or(ended + 7 * SECOND);
        let later = crowd.span(dropped + 3 * SECOND..);
        let tail = dropped.since(ended);
        report.note(format!("  retries kept the load over capacity for {tail:?}; later: {later}"));
        report.at_least("% that succeed from 3 s after the load drops", later.percent("ok"), 99.0);
        Ok(())
    })
}

pub fn slow_store(report: &mut Report, pace: Pace) -> Result<()> {
    report.note("The store is 80 ms slower, and peak_per_second is 20,000");
    sell_out(report, pace, 20_000, |world| world.layer().set_delay(Duration::from_millis(80)))
}

/// Three round trips fill a request's budget, so no request can sum a stock.
pub fn crawling_store(report: &mut Report) -> Result<()> {
    report.note("The store is 200 ms slower, and 20 buyers/s come for 10 units or seats");
    let (length_ms, settled) = (report.sized(90_000, 12_000), 6 * SECOND);
    let seats: Vec<_> = (0..10).map(|seat| format!("A{seat}")).collect();
    for (name, work, environments, mut stock) in [
        ("takes", Work::Take, Fresh, json!({ "quantity": 10 })),
        ("takes, wide", Work::Take, Reused, json!({ "quantity": 10, "peak_per_second": 20_000 })),
        ("holds", Work::Order, Reused, json!({ "quantity": 10, "hold_seconds": 600 })),
        ("seats", Work::Order, Reused, json!({ "rows": [{ "id": "A", "seats": seats }] })),
    ] {
        simulate(environments, 0, async |world| {
            stock["writers"] = "users".into();
            world.create(STOCK, stock).await?;
            world.layer().set_delay(Duration::from_millis(200));
            let began = world.now();
            let crowd =
                gather(world, &[(20, length_ms)], Stragglers::Leave, |n| work.request(n)).await;
            let after = crowd.span(began + settled..);
            report.note(format!("  {name}: {}; from {settled:?}: {after}", crowd.people));
            report.at_least("% told sold_out", after.percent("sold_out"), 99.0);
            Ok(())
        })?;
    }
    Ok(())
}

/// A sum fits a request's budget, but not what is left of it after a wait in a queue.
pub fn stalled_store(report: &mut Report) -> Result<()> {
    report.note("100 buyers/s share an environment, and come for 10 units that are all held");
    report.note("The store stalls for 3 s, and these are the answers from 3 s after that");
    let delays = report.sized(vec![30, 40, 50, 60, 65, 70, 75, 80], vec![70]);
    for (delay_ms, peak) in delays.into_iter().flat_map(|delay| [(delay, 100), (delay, 20_000)]) {
        simulate(Shared(256), 0, async |world| {
            let stock = json!({
                "quantity": 10, "hold_seconds": 600, "peak_per_second": peak, "writers": "users"
            });
            world.create(STOCK, stock).await?;
            for buyer in 0..10 {
                world.arrange(&Work::Order.request(buyer)).await.ok()?;
            }
            // The watch that the holds asked for runs out.
            world.pause(60_000..=60_000).await;
            let slow_by = |delay_ms| world.layer().set_delay(Duration::from_millis(delay_ms));
            slow_by(delay_ms);
            let stall = async {
                world.pause(1_000..=1_000).await;
                slow_by(5_000);
                world.pause(3_000..=3_000).await;
                slow_by(delay_ms);
                world.now()
            };
            let order = |buyer| Work::Order.request(10 + buyer);
            let load = [(100, report.sized(30_000, 10_000))];
            let (crowd, ended) =
                futures::join!(gather(world, &load, Stragglers::Leave, order), stall);
            let after = crowd.span(ended + 3 * SECOND..);
            report.note(format!("  {delay_ms} ms slower, at a peak of {peak}: {after}"));
            report.at_least("% told sold_out", after.percent("sold_out"), 99.0);
            Ok(())
        })?;
    }
    Ok(())
}

pub fn few_reads(report: &mut Report, pace: Pace) -> Result<()> {
    report.note("The store serves 150 read units a second, and peak_per_second is 5,000");
    sell_out(report, pace, 5_000, |world| world.set_throughput(Throughput::new(150.0, 4_000.0)))
}

pub fn healthy_store(report: &mut Report, pace: Pace) -> Result<()> {
    report.note("The store is healthy, and peak_per_second is 20,000");
    sell_out(report, pace, 20_000, |_| {})
}

pub fn on_real_time(report: &mut Report) -> Result<()> {
    [slow_store, few_reads, healthy_store].into_iter().try_for_each(|row| row(report, Pace::Real))
}

fn sell_out(
    report: &mut Report,
    pace: Pace,
    peak_per_second: u64,
    trouble: impl Fn(&World),
) -> Result<()> {
    // A short run cannot spread the cost of finding out over the refusals that follow.
    let (units, length_ms, grace) = report.sized((200, 60_000, 0), (50, 6_000, 2));
    report.note(format!("50 takes/s for {} s on {units} units", length_ms / 1_000));
    simulate_at(pace, Reused, 0, async |world| {
        Work::Take.prepare(world, peak_per_second, units).await?;
        trouble(world);
        let take = |person| Work::Take.request(person);
        let crowd = gather(world, &[(50, length_ms)], Stragglers::Leave, take).await;
        let books = world.inspect(format!("{STOCK}/books")).await.ok()?;
        report.exactly("units sold", books.count("taken"), units);

        let last_sale = crowd.success(crowd.people.count("ok")).context("nobody came")?;
        let after = crowd.span(last_sale + SECOND / 10 + grace * SECOND..);
        report.note(format!("  from {grace} s after the last sale: {after}"));
        report.at_least("% told sold_out", after.percent("sold_out"), 99.0);
        report.at_most("store calls each, ticks included", after.calls_each(), 1.5);
        Ok(())
    })
}

/// The counter's own key is far from its limit, so more shards would only cost more to read.
pub fn cold_counter(report: &mut Report) -> Result<()> {
    simulate(Reused, 0, async |world| {
        let (takes, length_ms) = (2 * use_a_new_table(report, world), report.sized(20_000, 2_000));
        report.note(format!("20 adds/s to a counter, while {takes} takes/s overload its table"));
        Work::Take.prepare(world, takes, PLENTY).await?;
        let crowd = async |work: Work, per_second| {
            gather(world, &[(per_second, length_ms)], Stragglers::Leave, |n| work.request(n)).await
        };
        let (_, adds) = futures::join!(crowd(Work::Take, takes), crowd(Work::Add, 20));
        report.note(format!("  adds: {}", adds.people));
        let counter =
            world.arrange(&Request::put(COUNTER).json(json!({})).by_admin()).await.ok()?;
        report.exactly("the counter's shards", counter.count("shards"), 1);
        Ok(())
    })
}

pub fn fast_clock(report: &mut Report) -> Result<()> {
    report.note("Every clock runs an hour fast for 4 s; 4 s later come a restock and more votes");
    simulate(Fresh, 0, async |world| {
        let delays = clocks::recover(world, Whose::All, clocks::HOUR_MS).await?;
        for (what, delay, most) in delays {
            let seconds = delay.map_or(f64::INFINITY, |delay| delay.as_secs_f64());
            report.at_most(&format!("seconds until {what}"), seconds, most.as_secs_f64());
        }
        Ok(())
    })
}
