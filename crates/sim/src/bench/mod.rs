//! Success, latency and cost under load, in simulated time at the limits of AWS.

mod arena;
mod background;
mod baselines;
mod catalogue;
mod chart;
pub mod costs;
mod counters;
mod orders;
mod overload;
mod preview;
mod quiet;
mod recount;
mod report;
mod seats;
mod shared;
mod show;
mod social;
pub mod sweep;
mod takes;
mod vote_kinds;
mod votes;

use anyhow::{Context, Result};
use throng_local::Throughput;

pub use self::report::{Report, Size};
use crate::Pace;
use crate::work::Work;
use crate::world::{Conditions, Environments, World};

const SEED: u64 = 1;

/// How many times their peak's write units the tables are warmed for. See the row `headroom`.
const HEADROOM: u64 = 4;

pub static ROWS: &[Row] = &[
    Row { name: "takes", measure: takes::to_the_last_unit },
    Row { name: "baselines", measure: takes::baselines },
    Row { name: "take-cost", measure: takes::cost },
    Row { name: "votes", measure: votes::spike },
    Row { name: "vote-cost", measure: votes::cost },
    Row { name: "vote-kinds", measure: vote_kinds::costs },
    Row { name: "million", measure: orders::million_buyers },
    Row { name: "orders", measure: orders::fast_sale },
    Row { name: "line", measure: orders::fair_line },
    Row { name: "best-seats", measure: seats::best_available },
    Row { name: "named-seats", measure: seats::named_in_a_list },
    Row { name: "named-in-rows", measure: seats::named_in_rows },
    Row { name: "draw", measure: seats::draw },
    Row { name: "small-hall", measure: arena::small_hall },
    Row { name: "stormy-draw", measure: arena::stormy_draw },
    Row { name: "waiting-list", measure: arena::waiting_list },
    Row { name: "release", measure: arena::release },
    Row { name: "dormant", measure: catalogue::dormant },
    Row { name: "order-cost", measure: orders::costs },
    Row { name: "viral-counter", measure: counters::viral },
    Row { name: "quiet-counter", measure: counters::quiet },
    Row { name: "counter-readers", measure: counters::readers },
    Row { name: "buffered-adds", measure: counters::buffered_adds },
    Row { name: "buffered-likes", measure: counters::buffered_likes },
    Row { name: "trending-likes", measure: counters::trending_likes },
    Row { name: "top", measure: social::top },
    Row { name: "feed", measure: social::feed },
    Row { name: "erasures", measure: social::erasures },
    Row { name: "buffered-votes", measure: counters::buffered_votes },
    Row { name: "sweep", measure: sweep::measure },
    Row { name: "cold-votes", measure: |report| overload::cold_table(report, Work::Vote) },
    Row { name: "cold-takes", measure: |report| overload::cold_table(report, Work::Take) },
    Row { name: "cold-orders", measure: |report| overload::cold_table(report, Work::Order) },
    Row { name: "cold-adds", measure: |report| overload::cold_table(report, Work::Add) },
    Row { name: "cold-counter", measure: overload::cold_counter },
    Row { name: "slow-store", measure: |report| overload::slow_store(report, Pace::Virtual) },
    Row { name: "crawling-store", measure: overload::crawling_store },
    Row { name: "stalled-store", measure: overload::stalled_store },
    Row { name: "few-reads", measure: |report| overload::few_reads(report, Pace::Virtual) },
    Row { name: "healthy-store", measure: |report| overload::healthy_store(report, Pace::Virtual) },
    Row { name: "real-time", measure: overload::on_real_time },
    Row { name: "fast-clock", measure: overload::fast_clock },
    Row { name: "quiet-write", measure: quiet::one_write },
    Row { name: "followed-like", measure: quiet::followed_like },
    Row { name: "unknown-ids", measure: quiet::unknown_ids },
    Row { name: "quiet-neighbours", measure: background::quiet_neighbours },
    Row { name: "many-written", measure: background::many_written },
    Row { name: "many-closing", measure: background::many_closing },
    Row { name: "lapsing-holds", measure: background::lapsing_holds },
    Row { name: "lapsing-seats", measure: background::lapsing_seats },
    Row { name: "headroom", measure: show::headroom },
    Row { name: "show", measure: show::direct },
    Row { name: "buffered-show", measure: show::buffered },
    Row { name: "buffered-vote-cost", measure: show::buffered_cost },
    Row { name: "direct-recount", measure: recount::direct },
    Row { name: "buffered-recount", measure: recount::buffered },
    Row { name: "preview", measure: preview::buffered },
    Row { name: "direct-preview", measure: preview::direct },
    Row { name: "shared-writes", measure: shared::writes },
];

pub struct Row {
    pub name: &'static str,
    measure: fn(&mut Report) -> Result<()>,
}

impl Row {
    pub fn run(&self, size: Size) -> Result<Report> {
        let mut report = Report::new(size);
        (self.measure)(&mut report).with_context(|| format!("it stopped after this:\n{report}"))?;
        Ok(report)
    }
}

/// The tables for a peak of so many write units a second.
fn planned(peak_write_units: u64) -> Throughput {
    Throughput::warmed((HEADROOM * peak_write_units) as f64)
}

fn shrunk(table: Throughput, times: f64) -> Throughput {
    Throughput::new(table.read_units / times, table.write_units / times)
}

/// Runs `work` in a new world with no faults, whose tables are planned for `peak_write_units`.
/// With 0 they are new tables.
fn simulate<T>(
    environments: Environments,
    peak_write_units: u64,
    work: impl AsyncFnOnce(&World) -> Result<T>,
) -> Result<T> {
    simulate_at(Pace::Virtual, environments, peak_write_units, work)
}

fn simulate_at<T>(
    pace: Pace,
    environments: Environments,
    peak_write_units: u64,
    work: impl AsyncFnOnce(&World) -> Result<T>,
) -> Result<T> {
    pace.run(async {
        let world = World::new(SEED, Conditions::fair(environments)).await?;
        world.set_throughput(planned(peak_write_units));
        let result = work(&world).await?;
        world.record().first_failure.map_or(Ok(result), |why| Err(anyhow::Error::msg(why)))
    })
}
