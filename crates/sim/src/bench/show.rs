//! A whole show, direct and buffered, from the first vote to the certificate.

use std::collections::VecDeque;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;
use serde_json::{Value, json};
use throng_core::polls::Layout;
use throng_local::{Meter, Throughput};

use super::{HEADROOM, Report, planned, shrunk, simulate};
use crate::crowd::{Crowd, Stragglers, gather};
use crate::guests::Door;
use crate::load::{Phase, Tally, offer, offer_work};
use crate::work::{OPTIONS, POLL, Work, choice};
use crate::world::Environments::{self, Ramped, Reused};
use crate::world::{Fields, Request, World};

const SPIKE: u64 = 83_000;

/// 5,000,000 votes in ten minutes.
const SHOW: [Phase; 3] = [(7_000, 550_000), (SPIKE, 10_000), (8_000, 40_000)];

/// The same spike, with 900,000 votes in all.
const BRIEF_SHOW: [Phase; 3] = [(7_000, 4_000), (SPIKE, 10_000), (8_000, 5_250)];

/// A fiftieth of the rates, for a few seconds.
const QUICK_SHOW: [Phase; 3] = [(140, 2_000), (SPIKE / 50, 1_000), (160, 2_000)];

/// Enough for the spike and a quarter more, at ten requests a second each.
fn provisioned(spike: u64) -> Environments {
    Ramped { provisioned: spike / 8 }
}

/// Guests come at a tenth of the spike's rate, and start early enough for each to have a token when
/// they vote. Gives how their making went, and their votes.
async fn vote_as_guests(world: &World, show: &[Phase]) -> (Tally, Crowd) {
    const ADDRESSES: u64 = 50_000;
    let address = |guest: u64| Ipv4Addr::from_bits(0x0a00_0000 + (guest % ADDRESSES * 64) as u32);
    let per_second = show[1].0 / 10;
    let (mut votes, mut elapsed_ms, mut lead_ms) = (0, 0, 0);
    for (rate, length_ms) in show {
        (votes, elapsed_ms) = (votes + rate * length_ms / 1_000, elapsed_ms + length_ms);
        lead_ms = lead_ms.max((votes * 1_000 / per_second).saturating_sub(elapsed_ms));
    }

    let (door, tokens) = (Door::new(world, &[1], 0.0), Arc::<Mutex<VecDeque<String>>>::default());
    let arrive = |guest| {
        let arriving = door.arriving(&format!("human-{guest}")).at_address(address(guest));
        let (world, tokens) = (world.clone(), tokens.clone());
        async move {
            let answer = world.insist(&arriving).await;
            tokens.lock().extend(answer.body["token"].as_str().map(str::to_owned));
            answer.code().to_owned()
        }
    };
    let arrivals = [(per_second, (votes * 1_000).div_ceil(per_second))];
    let voting = async {
        tokio::time::sleep(Duration::from_millis(lead_ms + 5_000)).await;
        let vote = |voter| {
            let token = tokens.lock().pop_front().unwrap_or_default();
            door.as_guest(&token, Work::Vote.request(voter)).at_address(address(voter))
        };
        gather(world, show, Stragglers::Stay, vote).await
    };
    futures::join!(offer_work(world, &arrivals, arrive), voting)
}

async fn create_buffered(world: &World, peak_per_second: u64) -> Result<()> {
    world.reshard((peak_per_second / 400).next_power_of_two() as usize);
    world.start_mapping();
    let poll = json!({
        "options": OPTIONS,
        "writers": "guests",
        "ingest": "buffered",
        "peak_per_second": peak_per_second,
    });
    world.create(POLL, poll).await
}

/// Closes the poll, and gives its certified result with the seconds that that took.
pub async fn certify(world: &World) -> Result<(Value, f64)> {
    let closed_at = world.now();
    world.insist(&Request::post(format!("{POLL}/close")).by_admin()).await.ok()?;
    let certified = async || {
        let poll = world.inspect(POLL).await.ok()?;
        Ok((poll["state"] == "certified").then_some(poll))
    };
    let result = world.eventually("certification", certified).await?;
    Ok((result, world.now().since(closed_at).as_secs_f64()))
}

pub fn direct(report: &mut Report) -> Result<()> {
    let show = report.timed(SHOW, BRIEF_SHOW, QUICK_SHOW);
    let spike = show[1].0;
    report.note(format!("Votes as (a second, ms): {show:?}, warmed and provisioned as planned"));
    simulate(provisioned(spike), 2 * spike, async |world| {
        Work::Vote.prepare(world, spike, 0).await?;
        let crowd = gather(world, &show, Stragglers::Stay, |voter| Work::Vote.request(voter)).await;
        report.note(format!("  voters: {}\n  requests: {}", crowd.people, crowd.span(..)));
        report.at_least("% accepted", crowd.people.percent("ok"), 99.99);
        let (result, seconds) = certify(world).await?;
        report.note(format!("  certified {seconds} s after closing"));
        report.exactly("ballots certified", result.count("ballots"), crowd.people.count("ok"));
        Ok(())
    })
}

pub fn buffered(report: &mut Report) -> Result<()> {
    let show = report.timed(SHOW, BRIEF_SHOW, QUICK_SHOW);
    let spike = show[1].0;
    let table = shrunk(Throughput::NEW_TABLE, (SPIKE / spike) as f64);
    report.note(format!("Guests' buffered votes as (a second, ms): {show:?}, on {table:?}"));
    simulate(provisioned(spike), 0, async |world| {
        world.set_throughput(table);
        create_buffered(world, spike).await?;
        let mut tallies = Vec::new();
        let watch = async {
            loop {
                world.pause(1_000..=1_000).await;
                let tally = world.inspect(format!("{POLL}?consistent=true")).await;
                tallies
                    .extend(tally.body["ballots"].as_u64().map(|ballots| (world.now(), ballots)));
            }
        };
        let run = async { (vote_as_guests(world, &show).await, certify(world).await) };
        let ((guests, crowd), certified) =
            tokio::select! { biased; ran = run => ran, never = watch => never };
        let (result, seconds) = certified?;

        report.note(format!("  voters: {}\n  requests: {}", crowd.people, crowd.span(..)));
        report.note(format!("  guests: {guests}"));
        report.exactly("guests made", guests.count("ok"), guests.sent());
        report.exactly("votes accepted", crowd.people.count("ok"), crowd.people.sent());
        let lags =
            tallies.iter().filter_map(|(at, ballots)| Some(at.since(crowd.success(ballots + 1)?)));
        let lag = lags.max().unwrap_or(Duration::ZERO).as_secs_f64();
        report.at_most("seconds that the tally fell behind", lag, 3.0);
        report.exactly("ballots certified", result.count("ballots"), crowd.people.count("ok"));
        report.at_most("seconds from closing to the certificate", seconds, 15.0);
        let votes = crowd.people.sent();
        for option in OPTIONS {
            let cast = (0..votes).filter(|&voter| choice(voter) == option).count() as u64;
            report.exactly(&format!("votes for {option}"), result["counts"].count(option), cast);
        }
        for (who, used) in
            [("consumer", world.consumer_usage()), ("tick", world.background_usage())]
        {
            let (reads, writes) = (used.read_units, used.write_units);
            report.note(format!("  the {who} used {reads:.0} read and {writes:.0} write units"));
        }
        // In a shorter show, what is written each second outweighs the votes.
        let usage = world.layer().usage();
        for (kind, units) in [("write", usage.write_units), ("read", usage.read_units)] {
            let (what, each) = (format!("{kind} units a vote, all told"), units / votes as f64);
            match show == SHOW {
                true => report.at_most(&what, each, 0.1),
                false => report.note(format!("  {what}: {each:.3}")),
            }
        }
        Ok(())
    })
}

/// The votes come in batches, which are cheaper to simulate and cost the table the same.
pub fn buffered_cost(report: &mut Report) -> Result<()> {
    const BATCH: u64 = 100;
    let (per_second, length_ms) = report.sized((8_000, 625_000), (2_000, 3_000));
    let votes = per_second * length_ms / 1_000;
    report.note(format!("{votes} buffered votes at {per_second}/s, and their recount"));
    simulate(Reused, per_second, async |world| {
        create_buffered(world, per_second).await?;
        let batch = |number| {
            let ballot =
                |voter: u64| json!({ "voter": voter.to_string(), "choices": [choice(voter)] });
            let ballots: Vec<_> = (number * BATCH..(number + 1) * BATCH).map(ballot).collect();
            Request::post(format!("{POLL}/votes/batch")).json(json!({ "ballots": ballots }))
        };
        offer(world, &[(per_second / BATCH, length_ms)], batch).await;
        world.settle().await;
        let before = dearest_own_ballot(world, votes).await?;
        let (result, _) = certify(world).await?;
        report.exactly("ballots certified", result.count("ballots"), votes);
        let each = world.layer().usage().write_units / votes as f64;
        report.at_most("write units a vote, recount included", each, 0.1);
        report.at_most("read units for votes/me while open", before, 16.0);
        report.at_most("and once certified", dearest_own_ballot(world, votes).await?, 16.0);
        Ok(())
    })
}

async fn dearest_own_ballot(world: &World, voters: u64) -> Result<f64> {
    let mut dearest = 0.0_f64;
    for voter in (1..=20).map(|step| step * voters / 20 - 1) {
        let (meter, own) = (Meter::default(), Request::get(format!("{POLL}/votes/me")));
        meter.measure(world.send(&own.by_user(voter))).await.ok()?;
        dearest = dearest.max(meter.usage().read_units);
    }
    Ok(dearest)
}

/// Arithmetic on the model, since one run shows only one placing of the keys.
pub fn headroom(report: &mut Report) -> Result<()> {
    report
        .note("Direct ballots that meet a full partition at 83,000 votes/s, by the table's warmth");
    let meeting = |times: f64| 100.0 * share_throttled(2.0 * SPIKE as f64 * times);
    for times in [1.25, 2.0, 3.0, 4.0, 8.0, 12.0] {
        report.note(format!("  {times:>5} times the peak's write units: {:.4}%", meeting(times)));
    }
    let planned = 100.0 * share_throttled(planned(2 * SPIKE).write_units);
    // Those few are retried within their requests. The row `show` says how many are accepted.
    report.under(&format!("% at the planned {HEADROOM} times"), planned, 0.5);
    Ok(())
}

/// How many lanes and shards fall on one partition follows Poisson's law. A partition that is
/// offered more than its 1,000 units refuses the same share of every key's writes.
fn share_throttled(warm_write_units: f64) -> f64 {
    let Layout { partitions: lanes, shards, .. } = Layout::new(SPIKE, OPTIONS.len());
    let loads = |keys: u32| {
        let mean = f64::from(keys) * 1_000.0 / warm_write_units;
        (0..60).scan((-mean).exp(), move |chance, count| {
            *chance *= if count == 0 { 1.0 } else { mean / f64::from(count) };
            Some((*chance, f64::from(count) * SPIKE as f64 / f64::from(keys)))
        })
    };
    let (mut throttled, mut offered) = (0.0, 0.0);
    for (chance, ballots) in loads(lanes) {
        offered += chance * ballots;
        for (also, tallies) in loads(shards) {
            throttled += chance * also * ballots * (1.0 - 1_000.0 / (ballots + tallies)).max(0.0);
        }
    }
    throttled / offered
}
