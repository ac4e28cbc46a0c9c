//! From the closing of a large poll to its certificate, with the functions' own time charged.

use std::time::Duration;

use anyhow::{Result, ensure};
use futures::future::try_join_all;
use serde_json::json;
use throng_core::polls::{self, BATCH_MAX, Vote};
use throng_core::{Caller, Role};
use tokio::task::unconstrained;
use tokio::time::sleep;

use super::show::certify;
use super::{Report, simulate};
use crate::work::{OPTIONS, POLL, choice};
use crate::world::Environments::Reused;
use crate::world::{Fields, Recounts, World};

/// That of the show, which decides how widely the poll is spread.
const PEAK: u64 = 83_000;

/// Ballots a second while the poll is filled, which a new table takes from a log.
const FILLING: u64 = 40_000;

pub fn direct(report: &mut Report) -> Result<()> {
    let ballots = report.timed(5_000_000, 1_000_000, 120_000);
    measure(report, "direct", ballots)
}

pub fn buffered(report: &mut Report) -> Result<()> {
    let ballots = report.timed(20_000_000, 4_000_000, 400_000);
    measure(report, "buffered", ballots)
}

fn measure(report: &mut Report, ingest: &str, ballots: u64) -> Result<()> {
    report.note(format!(
        "The recount of {ballots} {ingest} ballots, with a whole processor for tick"
    ));
    // A buffered poll is on a new table.
    let peak_write_units = if ingest == "direct" { 2 * PEAK } else { 0 };
    simulate(Reused, peak_write_units, async |world| {
        world.set_recounts(Recounts { are_charged: true, ..Recounts::default() });
        world.reshard(64);
        world.start_mapping();
        let poll = json!({ "options": OPTIONS, "ingest": ingest, "peak_per_second": PEAK });
        world.create(POLL, poll).await?;
        fill(world, ballots).await?;
        let is_tallied = async || {
            let poll = world.inspect(format!("{POLL}?consistent=true")).await.ok()?;
            Ok((poll.count("ballots") == ballots).then_some(()))
        };
        world.eventually("the last ballot's tally", is_tallied).await?;

        let before = world.layer().usage();
        let (result, seconds) = certify(world).await?;
        let after = world.layer().usage();
        report.note(format!(
            "  {:.0} read and {:.0} write units, in {} calls, of which {} were throttled",
            after.read_units - before.read_units,
            after.write_units - before.write_units,
            after.calls - before.calls,
            after.throttles - before.throttles,
        ));
        report.at_most("seconds from closing to the certificate", seconds, 15.0);
        report.exactly("ballots certified", result.count("ballots"), ballots);
        let each = ballots / OPTIONS.len() as u64;
        report.exactly("for the first option", result["counts"].count(OPTIONS[0]), each);
        Ok(())
    })
}

/// The votes take the production path from `cast_batch` on, and meet no limit before the log's
/// consumer. They come in bursts, which leave the same ballots and are cheaper to simulate.
async fn fill(world: &World, ballots: u64) -> Result<()> {
    const BURST: u64 = 4 * FILLING;
    let (env, poll) = (world.inspector(), "final".parse().map_err(anyhow::Error::msg)?);
    let service = Caller::new("filler".parse().map_err(anyhow::Error::msg)?, Role::Service);
    let cast = async |first: u64| {
        let voters = first..ballots.min(first + BATCH_MAX as u64);
        let votes = Vec::from_iter(voters.map(|it| Vote::new([choice(it)]).by(it.to_string())));
        let outcomes = polls::cast_batch(&env, &service, &poll, &votes).await?;
        ensure!(outcomes.iter().all(Result::is_ok), "a vote of the batch from {first} failed");
        Ok(())
    };
    for first in (0..ballots).step_by(BURST as usize) {
        let batches = (first..ballots.min(first + BURST)).step_by(BATCH_MAX).map(cast);
        unconstrained(try_join_all(batches)).await?;
        sleep(Duration::from_secs(BURST / FILLING)).await;
    }
    Ok(())
}
