//! `throng plan`: the settings, the AWS quotas and the bill for an event, worked out on paper.

mod alternatives;
mod bill;
mod demand;
mod event;
mod parameters;
mod quotas;
mod recount;
mod report;
#[cfg(test)]
mod tests;
mod units;

use serde::Serialize;

use crate::arguments::Ingest;
use crate::exit::Exit;
use crate::terminal::Output;
use alternatives::Alternative;
use bill::{Bill, Price};
use demand::Demand;
use event::Event;
use parameters::Parameters;
use quotas::Quota;
use units::Units;

const EXAMPLES: &str = "\
Examples:
  throng plan --peak 83000 --duration 10m --total 5000000 --viewers 1000000
  throng plan --peak 83000 --total 5000000 --mode buffered --compute managed --sign-in guests
  throng plan sale --peak 20000 --duration 1m --units 100
  throng plan like --peak 5000 --duration 2h --price gateway=1.11 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    #[command(flatten)]
    event: Event,

    /// Replace a price, by its name in the bill; may be repeated
    #[arg(long = "price", value_name = "NAME=DOLLARS", value_parser = bill::parse_price)]
    prices: Vec<(Price, f64)>,

    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Plan {
    writes: u64,
    /// For one write that succeeds, at the peak.
    units: Units,
    /// Of the stack's template.
    parameters: Parameters,
    /// Of the poll, stock or counter, and what Throng derives from them.
    settings: Settings,
    /// From the closing of a poll to its certificate.
    #[serde(skip_serializing_if = "Option::is_none")]
    recount_seconds: Option<u64>,
    quotas: Vec<Quota>,
    bill: Bill,
    alternatives: Vec<Alternative>,
}

#[derive(Serialize)]
struct Settings {
    peak_per_second: u64,
    ingest: Ingest,
    #[serde(serialize_with = "report::as_map")]
    spread: Vec<(&'static str, u32)>,
}

impl Plan {
    fn new(event: &Event, prices: &[(Price, f64)]) -> anyhow::Result<Self> {
        event.check()?;
        let demand = Demand::of(event);
        let parameters = Parameters::meeting(&demand);
        let recount = demand.recount().map(|recount| recount.seconds(parameters.tick_memory));
        Ok(Self {
            writes: demand.writes as u64,
            units: demand.units_at(event.peak as f64),
            recount_seconds: recount.map(|seconds| seconds.ceil() as u64),
            quotas: quotas::needed(&demand, &parameters),
            bill: Bill::new(&demand, &parameters, prices),
            alternatives: alternatives::priced(event, prices),
            settings: Settings {
                peak_per_second: event.peak,
                ingest: event.mode,
                spread: demand.spread(),
            },
            parameters,
        })
    }
}

pub fn run(Options { event, prices, output }: Options) -> anyhow::Result<Exit> {
    let plan = Plan::new(&event, &prices)?;
    output.print(&plan, &plan).map(|()| Exit::Done)
}
