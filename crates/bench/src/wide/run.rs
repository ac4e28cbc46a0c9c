//! What a script can do to its server, and the clock on its steps.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::pin::pin;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tokio::time::{sleep, timeout};

use super::report::Timing;
use crate::client::{Client, Request};
use crate::crowd::Crowd;
use crate::dev::Dev;
use crate::system;

pub const CONNECTIONS: usize = 64;

const LOOK_PAUSE: Duration = Duration::from_millis(50);
const MEMORY_PAUSE: Duration = Duration::from_millis(10);

/// How long a reply that is waited for may stay as it is.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Run {
    pub dev: Dev,
    /// The process whose CPU and memory are measured.
    pub server: u32,
    script: &'static str,
    skipped: Vec<String>,
    timings: RefCell<Vec<Timing>>,
    command_peak_mb: Cell<f64>,
}

impl Run {
    pub fn new(dev: Dev, script: &'static str, skipped: &[String]) -> Self {
        let (timings, command_peak_mb) = Default::default();
        Self { server: dev.pid, dev, script, skipped: skipped.to_vec(), timings, command_peak_mb }
    }

    pub fn timings(self) -> Vec<Timing> {
        self.timings.into_inner()
    }

    pub fn skips(&self, step: &str) -> bool {
        self.skipped.iter().any(|it| it == step)
    }

    /// Times `work` on `count` things. A step that is skipped gives the default.
    pub async fn time<T: Default>(
        &self,
        step: &'static str,
        count: u64,
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        if self.skips(step) {
            return Ok(T::default());
        }
        system::forget_peak(self.server)?;
        let since = (Instant::now(), system::cpu(self.server)?);
        let outcome = work.await.context(step)?;
        self.note(step, count, since)?;
        Ok(outcome)
    }

    /// Ends a step that began at this time, and at this much of the server's CPU.
    pub fn note(&self, step: &'static str, count: u64, since: (Instant, Duration)) -> Result<()> {
        let timing = Timing {
            script: self.script,
            step,
            count,
            seconds: since.0.elapsed().as_secs_f64(),
            server_cpu_seconds: system::cpu(self.server)?.saturating_sub(since.1).as_secs_f64(),
            server_peak_mb: system::peak_resident_mb(self.server)?,
            command_peak_mb: self.command_peak_mb.take(),
        };
        eprintln!("{timing}");
        self.timings.borrow_mut().push(timing);
        Ok(())
    }

    /// Starts the server again on its data, with `flags`.
    pub async fn restart(&mut self, flags: &[&str]) -> Result<()> {
        self.dev.restart(flags).await?;
        self.server = self.dev.pid;
        Ok(())
    }

    /// An admin's request, which must succeed.
    pub async fn send(&self, route: &str, body: Value) -> Result<Value> {
        Client::connect(self.dev.address).await?.json(route, &body.to_string()).await
    }

    /// Sends each until it succeeds, many at once, and gives the replies in order.
    pub async fn send_all(&self, requests: Vec<Request>) -> Result<Vec<Vec<u8>>> {
        let crowd = Crowd::sending(requests);
        crowd.send(self.dev.address, CONNECTIONS).await?;
        Ok(crowd.take_replies())
    }

    /// A step of `count` requests.
    pub async fn crowd(
        &self,
        step: &'static str,
        count: u64,
        request: impl Fn(u64) -> Request,
    ) -> Result<Vec<Value>> {
        let requests = (0..count).map(request).collect();
        let replies = self.time(step, count, self.send_all(requests)).await?;
        replies.iter().map(|reply| Ok(serde_json::from_slice(reply)?)).collect()
    }

    /// A step that reads a list, which must have `count` items. `path` has a query.
    pub async fn list(&self, step: &'static str, count: u64, path: &str) -> Result<()> {
        let read = async {
            let mut client = Client::connect(self.dev.address).await?;
            let (mut items, mut cursor) = (0, Some(String::new()));
            while let Some(after) = cursor {
                let page = client.json(&format!("GET {path}{after}"), "").await?;
                items += page["items"].as_array().map_or(0, Vec::len) as u64;
                cursor = page["next_cursor"].as_str().map(|next| format!("&cursor={next}"));
            }
            ensure!(items == count, "{path} lists {items} of {count}");
            Ok(())
        };
        self.time(step, count, read).await
    }

    /// Waits until a consistent read of `path` has all that `wanted` has.
    pub async fn until(&self, path: &str, wanted: Value) -> Result<()> {
        let mut client = Client::connect(self.dev.address).await?;
        let route = format!("GET {path}?consistent=true");
        let (mut last, mut changed_at) = (Value::Null, Instant::now());
        loop {
            let mut reply: Value = serde_json::from_slice(&client.send(&route, "").await?.1)?;
            if includes(&reply, &wanted) {
                return Ok(());
            }
            reply["as_of"].take();
            if reply != last {
                (last, changed_at) = (reply, Instant::now());
            }
            ensure!(changed_at.elapsed() < PATIENCE, "{path} is {last}, and not {wanted}");
            sleep(LOOK_PAUSE).await;
        }
    }

    /// Writes a file for the command to read.
    pub fn file(&self, name: &str, head: &str, rows: impl Iterator<Item = String>) -> Result<()> {
        let mut file = BufWriter::new(File::create(self.dev.path(name))?);
        std::iter::once(head.to_owned()).chain(rows).try_for_each(|row| writeln!(file, "{row}"))?;
        Ok(file.flush()?)
    }

    /// Runs `throng`, which must succeed, and gives what it printed.
    pub async fn throng(&self, arguments: &str) -> Result<String> {
        let mut command = self.dev.command(&arguments.split(' ').collect::<Vec<_>>());
        let piped = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let process = piped.spawn()?;
        let pid = process.id().context("the command ended at once")?;
        let mut ending = pin!(process.wait_with_output());
        let output = loop {
            match timeout(MEMORY_PAUSE, &mut ending).await {
                Ok(output) => break output?,
                Err(_) => (self.command_peak_mb)
                    .update(|peak| system::peak_resident_mb(pid).unwrap_or(peak)),
            }
        };
        let [said, complaint] = [output.stdout, output.stderr].map(String::from_utf8);
        ensure!(output.status.success(), "throng {arguments}: {}{:.2000}", complaint?, said?);
        Ok(said?)
    }
}

pub fn includes(whole: &Value, part: &Value) -> bool {
    match part.as_object() {
        Some(fields) => fields.iter().all(|(name, part)| includes(&whole[name], part)),
        None => whole == part,
    }
}
