use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Parser, Subcommand};
use throng_sim::SCENARIOS;
use throng_sim::bench::{ROWS, Size, sweep};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs Throng's handlers under faults, on virtual time, from one seed.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check the promises, stopping at the first seed that breaks one
    Check {
        /// The scenarios to run [default: all]
        #[arg(value_parser = PossibleValuesParser::new(SCENARIOS.iter().map(|each| each.name)))]
        scenarios: Vec<String>,
        /// The first seed
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// How many seeds to run
        #[arg(long, default_value_t = 200)]
        seeds: u64,
        /// Print every request and its answer
        #[arg(long)]
        trace: bool,
    },
    /// Measure success, latency and cost at the limits of AWS
    Bench {
        /// The rows to run [default: all]
        #[arg(value_parser = PossibleValuesParser::new(ROWS.iter().map(|each| each.name)))]
        rows: Vec<String>,
        /// Run each row at a small size, which takes seconds
        #[arg(long)]
        quick: bool,
        /// Run the long rows at their full rates, but for less time
        #[arg(long, conflicts_with = "quick")]
        brief: bool,
        /// Write the sweep's data and chart into this directory
        #[arg(long, value_name = "DIRECTORY")]
        chart: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Check { scenarios, seed, seeds, trace } => check(&scenarios, seed, seeds, trace),
        Command::Bench { rows, quick: true, chart, .. } => bench(&rows, Size::Quick, chart),
        Command::Bench { rows, brief: true, chart, .. } => bench(&rows, Size::Brief, chart),
        Command::Bench { rows, chart, .. } => bench(&rows, Size::Full, chart),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn is_chosen(chosen: &[String], name: &str) -> bool {
    chosen.is_empty() || chosen.iter().any(|each| each == name)
}

fn check(chosen: &[String], first: u64, seeds: u64, trace: bool) -> Result<()> {
    for scenario in SCENARIOS.iter().filter(|each| is_chosen(chosen, each.name)) {
        let mut answers = std::collections::BTreeMap::<String, u64>::new();
        for seed in first..first.saturating_add(seeds) {
            for (answer, count) in scenario.run(seed, trace)?.answers {
                *answers.entry(answer).or_default() += count;
            }
        }
        println!("{}: {seeds} seeds kept every promise; answers: {answers:?}", scenario.name);
    }
    Ok(())
}

fn bench(chosen: &[String], size: Size, chart: Option<PathBuf>) -> Result<()> {
    let mut missed = Vec::new();
    for row in ROWS.iter().filter(|each| is_chosen(chosen, each.name)) {
        println!("\n== {}", row.name);
        let report = match row.run(size) {
            Ok(report) => report,
            Err(error) => {
                missed.push(format!("{}: {error:#}", row.name));
                continue;
            }
        };
        print!("{report}");
        if let (Some(directory), false) = (&chart, report.curves.is_empty()) {
            sweep::save(&report.curves, directory)?;
        }
        missed.extend(report.missed().map(|target| format!("{}: {target}", row.name)));
    }
    anyhow::ensure!(missed.is_empty(), "\nMissed:\n{}", missed.join("\n"));
    Ok(())
}
