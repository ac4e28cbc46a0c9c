//! Other processes, and what the kernel says they use.

use std::fs;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

pub const MB: f64 = 1024.0 * 1024.0;

/// A binary that was built with this one.
pub fn built(name: &str) -> Result<PathBuf> {
    let path = std::env::current_exe()?.with_file_name(name);
    ensure!(path.is_file(), "{} is not built; run this through make", path.display());
    Ok(path)
}

/// Runs a command to its end, and gives what it printed.
pub async fn output(command: &mut Command) -> Result<Vec<u8>> {
    let name = command.as_std().get_program().display().to_string();
    let output = command.output().await.with_context(|| format!("cannot run {name}"))?;
    let [said, complaint] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    ensure!(output.status.success(), "{name} failed: {complaint}{said:.2000}");
    Ok(output.stdout)
}

/// Starts a server whose first line of output ends with its URL.
pub async fn listening(command: &mut Command) -> Result<(Child, SocketAddr)> {
    let mut process = command.stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
    let mut lines = BufReader::new(process.stdout.take().context("no output")?).lines();
    let line = lines.next_line().await?.context("a server did not start")?;
    Ok((process, line.rsplit("http://").next().unwrap_or_default().parse()?))
}

/// Not in `/tmp`, which many systems keep in memory, where a sync costs nothing.
pub fn directory_on_disk() -> Result<TempDir> {
    Ok(TempDir::new_in("/var/tmp")?)
}

/// At equal priority, each reply would wake a client and take a core from the server.
pub async fn lower_this_threads_priority() -> Result<()> {
    let thread = fs::read_link("/proc/thread-self")?;
    let id = thread.file_name().context("this thread has no id")?;
    output(Command::new("renice").args(["-n", "10", "-p"]).arg(id)).await.map(drop)
}

/// The CPU time, user and system, of a process's living threads.
pub fn cpu(pid: u32) -> Result<Duration> {
    let mut nanoseconds = 0;
    for thread in fs::read_dir(format!("/proc/{pid}/task"))? {
        let stat = fs::read_to_string(thread?.path().join("schedstat")).unwrap_or_default();
        nanoseconds += stat.split(' ').next().and_then(|it| it.parse().ok()).unwrap_or(0);
    }
    Ok(Duration::from_nanos(nanoseconds))
}

pub fn resident_mb(pid: u32) -> Result<f64> {
    status_mb(pid, "VmRSS:")
}

pub fn peak_resident_mb(pid: u32) -> Result<f64> {
    status_mb(pid, "VmHWM:")
}

/// Makes the peak start again from what is resident now.
pub fn forget_peak(pid: u32) -> Result<()> {
    Ok(fs::write(format!("/proc/{pid}/clear_refs"), "5")?)
}

fn status_mb(pid: u32, field: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status"))?;
    let line = status.lines().find_map(|line| line.strip_prefix(field)).context("it has ended")?;
    Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
}

/// For a server that cannot be told to pick its own.
pub fn free_port() -> Result<String> {
    Ok(std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?.port().to_string())
}
