//! The built functions, driven through the Lambda Runtime API, beside Node and an empty function.

use std::path::Path;

use anyhow::Result;
use serde_json::json;
use tokio::process::Command;

use crate::runtime_api::Function;
use crate::system::{self, built};
use crate::table::{self, Target, median};
use crate::work::{Site, TAKE, VOTE, Work};

/// From the root of the repository, where make runs this.
const NODE_FUNCTION: &str = "crates/bench/node/dist/function.cjs";

pub async fn run(effort: u32) -> Result<()> {
    let mut site = Site::with_a_poll_and_a_stock().await?;
    let store = site.store.serve().await?;
    for (work, binary) in [(VOTE, "vote"), (TAKE, "decrement")] {
        let mut throng = command(built(binary)?);
        let mut empty = command(built("empty-function")?);
        let mut node = command("node");
        node.args(["--no-warnings", NODE_FUNCTION])
            .env("CALLS", json!(site.usual_calls(&work).await?).to_string());
        site.store.answer_at_once(true);

        let ours = warm(&mut throng, &store, &work, effort).await?;
        let nodes = warm(&mut node, &store, &work, effort).await?;
        let measure = format!("function CPU, {}, µs", work.name);
        table::pair(&measure, ours.cpu_us, "Node", nodes.cpu_us, Target::TimesLess(4.0));
        let measure = format!("function memory, {}, MB", work.name);
        table::pair(&measure, ours.peak_mb, "Node", nodes.peak_mb, Target::TimesLess(4.0));
        table::limit(&measure, ours.peak_mb, 32.0);

        let mut starts = [const { Vec::new() }; 3];
        for _ in 0..=effort * 2 {
            for (times, command) in starts.iter_mut().zip([&mut throng, &mut empty, &mut node]) {
                times.push(cold_ms(command, &store, &work).await?);
            }
        }
        let [ours, empty, node] = starts.map(median);
        let measure = format!("exec to first reply, {}, ms", work.name);
        table::pair(&measure, ours, "an empty Rust function", empty, Target::AtMost(1.2));
        table::pair(&measure, ours, "Node", node, Target::TimesLess(20.0));
    }
    Ok(())
}

/// With none of this shell's settings, which could point it at AWS or slow its start.
fn command(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    command
}

struct Warm {
    cpu_us: f64,
    peak_mb: f64,
}

async fn warm(command: &mut Command, store: &str, work: &Work, effort: u32) -> Result<Warm> {
    let invocations = effort * 300;
    let mut function = Function::start(command, store).await?;
    // The first half is for Node's compiler to warm up.
    let mut halves = Vec::new();
    for _ in 0..2 {
        for _ in 0..invocations {
            function.invoke(work).await?;
        }
        halves.push(system::cpu(function.pid)?);
    }
    Ok(Warm {
        cpu_us: (halves[1] - halves[0]).as_secs_f64() * 1e6 / f64::from(invocations),
        peak_mb: system::peak_resident_mb(function.pid)?,
    })
}

async fn cold_ms(command: &mut Command, store: &str, work: &Work) -> Result<f64> {
    let mut function = Function::start(command, store).await?;
    function.invoke(work).await?;
    Ok(function.started.elapsed().as_secs_f64() * 1e3)
}
