//! A large poll from the first vote to the export: one HTTP request for each vote.

use std::process::Stdio;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::client::Client;
use crate::crowd::{Crowd, Until, Work};
use crate::dev::Dev;
use crate::poll;
use crate::system::{self, MB};
use crate::table::tenths;

const CONNECTIONS: usize = 256;
const HEALTH_TIME: Duration = Duration::from_secs(5);
const WATCH_PAUSE: Duration = Duration::from_millis(100);
const STAGES: u64 = 10;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, default_value_t = 5_000_000)]
    voters: u64,

    #[arg(long, default_value = "buffered", value_parser = ["direct", "buffered"])]
    ingest: String,
}

/// The server at one moment of the casting.
#[derive(Clone, Copy)]
struct Mark {
    voters: f64,
    seconds: f64,
    cpu: Duration,
    resident_mb: f64,
}

impl Mark {
    fn now(dev: &Dev, voters: f64, seconds: f64) -> Result<Self> {
        let (cpu, resident_mb) = (system::cpu(dev.pid)?, system::resident_mb(dev.pid)?);
        Ok(Self { voters, seconds, cpu, resident_mb })
    }

    /// Prints what each vote since `earlier` has cost.
    fn print_since(&self, earlier: &Self) {
        let each = |amount: f64| amount / (self.voters - earlier.voters);
        println!(
            "| {:>9} | {:>7.0} | {:>9.1} | {:>16.1} | {:>12.0} | {:>11.0} |",
            self.voters,
            self.seconds,
            each((self.seconds - earlier.seconds) * 1e6),
            each(self.cpu.saturating_sub(earlier.cpu).as_micros() as f64),
            each((self.resident_mb - earlier.resident_mb) * MB),
            self.resident_mb,
        );
    }
}

pub async fn run(&Options { voters, ref ingest }: &Options) -> Result<()> {
    let dev = Dev::start().await?;
    let visitors = Crowd::new(Work::Health, Until::Time(HEALTH_TIME));
    let health_per_second = visitors.rate(visitors.send(dev.address, CONNECTIONS).await?);

    poll::create(&dev, ingest).await?;
    let crowd = Crowd::new(Work::Votes, Until::People(voters));
    let (seconds, worst_lag) =
        tokio::try_join!(crowd.send(dev.address, CONNECTIONS), watch(&dev, &crowd, voters))?;
    let resident_mb = system::resident_mb(dev.pid)?;
    let result = poll::certify(&dev, voters).await?;
    let export = export(&dev).await?;
    let peak_mb = system::peak_resident_mb(dev.pid)?;

    let summary = json!({
        "mode": format!("{ingest}, on disk"),
        "voters": voters,
        "requests": crowd.requests.load(Relaxed),
        "acknowledged": crowd.acknowledged.load(Relaxed),
        "busy": crowd.busy.load(Relaxed),
        "certified": result.ballots,
        "exact": result.is_exact,
        "cast_seconds": tenths(seconds),
        "votes_per_second": crowd.rate(seconds) as u64,
        "health_per_second": health_per_second as u64,
        "p99_ms": tenths(crowd.p99_ms()),
        "worst_tally_lag_seconds": tenths(worst_lag),
        "certify_seconds": tenths(result.seconds),
        "peak_rss_mb": peak_mb.round(),
        "growth_after_casting_mb": (peak_mb - resident_mb).round(),
        "export_seconds": export.took.as_secs(),
        "export_rss_mb": export.peak_mb.round(),
    });
    println!("{summary}");
    ensure!(export.rows == voters, "the export has {} rows", export.rows);
    result.check()
}

/// Prints each stage's cost until everyone has voted, and reads the tally as a viewer does. Gives
/// its worst lag: the seconds since as many votes as it shows had been acknowledged.
async fn watch(dev: &Dev, crowd: &Crowd, voters: u64) -> Result<f64> {
    println!("|    voters | seconds | µs a vote | server's CPU, µs | bytes a vote | resident MB |");
    println!("| --: | --: | --: | --: | --: | --: |");
    let (mut viewer, started) = (Client::connect(dev.address).await?, Instant::now());
    let mut stage_start = Mark::now(dev, 0.0, 0.0)?;
    let (mut history, mut worst_lag) = (vec![(0, 0.0)], 0.0_f64);
    while (stage_start.voters as u64) < voters {
        tokio::time::sleep(WATCH_PAUSE).await;
        let (_, reply) = viewer.send(&format!("GET {}", poll::PATH), "").await?;
        let (acknowledged, now) =
            (crowd.acknowledged.load(Relaxed), started.elapsed().as_secs_f64());
        history.push((acknowledged, now));
        if let Some(shown) = serde_json::from_slice::<Value>(&reply)?["ballots"].as_u64() {
            let (_, true_at) = history[history.partition_point(|&(votes, _)| votes <= shown) - 1];
            worst_lag = worst_lag.max(now - true_at);
        }
        if acknowledged * STAGES / voters > stage_start.voters as u64 * STAGES / voters {
            let mark = Mark::now(dev, acknowledged as f64, now)?;
            mark.print_since(&stage_start);
            stage_start = mark;
        }
    }
    Ok(worst_lag)
}

struct Export {
    rows: u64,
    took: Duration,
    peak_mb: f64,
}

async fn export(dev: &Dev) -> Result<Export> {
    let started = Instant::now();
    let mut export = dev.command(&["poll", "export", poll::ID]).stdout(Stdio::piped()).spawn()?;
    let pid = export.id().context("the export ended at once")?;
    let mut lines = BufReader::new(export.stdout.take().context("no output")?).lines();
    let (mut rows, mut peak_mb) = (0, 0.0);
    while let Some(line) = lines.next_line().await? {
        if rows % 10_000 == 0 {
            peak_mb = system::peak_resident_mb(pid).unwrap_or(peak_mb);
        }
        rows += u64::from(line.contains(",o"));
    }
    ensure!(export.wait().await?.success(), "the export failed");
    Ok(Export { rows, took: started.elapsed(), peak_mb })
}
