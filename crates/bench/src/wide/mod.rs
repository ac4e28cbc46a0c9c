//! Every feature at two sizes, beside the empty route, to find what is slow and what slows down.

mod counters;
mod kafka;
mod library;
mod polls;
mod report;
mod run;
mod sales;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures::FutureExt;
use futures::future::LocalBoxFuture;

use crate::crowd::{Crowd, Until, Work};
use crate::dev::Dev;
use crate::system::built;
use run::{CONNECTIONS, Run};

/// Steps on a server of their own, which are timed and whose outcome is checked.
type Script = for<'a> fn(&'a mut Run, u64) -> LocalBoxFuture<'a, Result<()>>;

/// Each with the smaller of its two sizes.
const SCRIPTS: &[(&str, u64, Script)] = &[
    ("buffered-poll", 50_000, |run, n| polls::in_bulk(run, n, "buffered").boxed_local()),
    ("direct-poll", 2_000, |run, n| polls::in_bulk(run, n, "direct").boxed_local()),
    ("buffered-votes", 2_000, |run, n| polls::one_by_one(run, n, "buffered").boxed_local()),
    ("direct-votes", 500, |run, n| polls::one_by_one(run, n, "direct").boxed_local()),
    ("buffered-counters", 500, |run, n| counters::one_by_one(run, n, "buffered").boxed_local()),
    ("direct-counters", 500, |run, n| counters::one_by_one(run, n, "direct").boxed_local()),
    ("counter-files", 1_000, |run, n| counters::in_bulk(run, n).boxed_local()),
    ("sales", 200, |run, n| sales::units(run, n).boxed_local()),
    ("seats", 10_000, |run, n| sales::seats(run, n).boxed_local()),
    ("lines", 200, |run, n| sales::lines(run, n).boxed_local()),
    ("stock-files", 200, |run, n| sales::in_bulk(run, n).boxed_local()),
    ("library", 300, |run, n| library::calls(run, n).boxed_local()),
    ("kafka", 50_000, |run, n| kafka::backlogs(run, n).boxed_local()),
];

const EMPTY_ROUTE_TIME: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Options {
    /// Run only the scripts whose names contain one of these [default: all]
    only: Vec<String>,

    /// Run each at these sizes [default: its own, and ten times that]
    #[arg(long, value_delimiter = ',', value_parser = clap::value_parser!(u64).range(100..))]
    sizes: Vec<u64>,

    /// Leave out the steps of these names
    #[arg(long, value_delimiter = ',', value_name = "STEP")]
    skip: Vec<String>,

    /// The `throng` to time [default: the one beside this program]
    #[arg(long, value_name = "PATH")]
    throng: Option<PathBuf>,
}

pub async fn run(Options { only, sizes, skip, throng }: Options) -> Result<()> {
    let throng = throng.map_or_else(|| built("throng"), |path| Ok(path.canonicalize()?))?;
    let is_wanted = |name: &str| only.is_empty() || only.iter().any(|part| name.contains(part));
    let names: Vec<_> = SCRIPTS.iter().map(|(name, ..)| *name).collect();
    ensure!(names.iter().any(|name| is_wanted(name)), "the scripts are {}", names.join(", "));

    let empty_route = {
        let visitors = Crowd::new(Work::Health, Until::Time(EMPTY_ROUTE_TIME));
        let dev = Dev::start_program(&throng).await?;
        visitors.rate(visitors.send(dev.address, CONNECTIONS).await?)
    };
    let (mut timings, mut failed) = (Vec::new(), Vec::new());
    for &(name, size, script) in SCRIPTS.iter().filter(|(name, ..)| is_wanted(name)) {
        for size in if sizes.is_empty() { vec![size, size * 10] } else { sizes.clone() } {
            let mut run = Run::new(Dev::start_program(&throng).await?, name, &skip);
            match script(&mut run, size).await {
                Ok(()) => timings.extend(run.timings()),
                Err(error) => failed.push(format!("{name} at {size}: {error:#}")),
            }
        }
    }
    report::print(&timings, empty_route);
    ensure!(failed.is_empty(), "these failed, and are not in the table:\n{}", failed.join("\n"));
    Ok(())
}
