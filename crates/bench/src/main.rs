//! Measures Throng on this machine, beside the alternatives. Linux only: it reads `/proc`.
//!
//! It runs the binaries that were built beside it. The simulated benchmarks are in `throng-sim`.

mod client;
mod crowd;
mod dev;
mod durable;
mod election;
mod functions;
mod guests;
mod handlers;
mod poll;
mod runtime_api;
mod store;
mod system;
mod table;
mod wide;
mod work;

use clap::{Parser, ValueEnum};

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Measure each pair in one run, and print the ratios beside their targets
    Pairs {
        /// Measure only these [default: all]
        only: Vec<Part>,
        /// Do a tenth of the work, to see that it runs
        #[arg(long)]
        quick: bool,
    },
    /// Cast, certify and export a large poll through `throng dev`
    Election(election::Options),
    /// Time every feature at two sizes, and list the worst first
    Wide(wide::Options),
    /// Serve a database over HTTP, for `pairs` to measure
    #[command(hide = true)]
    Front { url: String },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// CPU and round trips of the handlers, beside the bare SDK calls
    Handlers,
    /// CPU, memory and cold start of the functions, beside Node and an empty function
    Functions,
    /// Durable votes and takes a second, beside PostgreSQL and Redis
    Durable,
    /// Durable adds and reads of the top ten a second, beside Redis
    Top,
    /// A guest's vote over HTTP, beside a user's
    Guests,
}

fn main() -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    match Command::parse() {
        Command::Pairs { only, quick } => runtime.block_on(pairs(&only, quick)),
        Command::Election(options) => runtime.block_on(election::run(&options)),
        Command::Wide(options) => runtime.block_on(wide::run(options)),
        Command::Front { url } => durable::front::run(&url),
    }
}

async fn pairs(only: &[Part], quick: bool) -> anyhow::Result<()> {
    let effort = if quick { 1 } else { 10 };
    let wanted = |part| only.is_empty() || only.contains(&part);
    table::head();
    if wanted(Part::Handlers) {
        handlers::run(effort).await?;
    }
    if wanted(Part::Functions) {
        functions::run(effort).await?;
    }
    if wanted(Part::Durable) {
        durable::run(effort).await?;
    }
    if wanted(Part::Top) {
        durable::top::run(effort).await?;
    }
    if wanted(Part::Guests) {
        guests::run(effort).await?;
    }
    Ok(())
}
