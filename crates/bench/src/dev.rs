//! `throng dev` with its defaults, in a process of its own, and the command pointed at it.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;
use tokio::process::{Child, Command};

use crate::system::{built, directory_on_disk, listening};

pub struct Dev {
    process: Child,
    program: PathBuf,
    directory: TempDir,
    pub pid: u32,
    pub address: SocketAddr,
}

impl Dev {
    pub async fn start() -> Result<Self> {
        Self::start_program(&built("throng")?).await
    }

    pub async fn start_program(program: &Path) -> Result<Self> {
        let directory = directory_on_disk()?;
        let (process, pid, address) = serve(program, &directory, &[]).await?;
        Ok(Self { process, program: program.into(), directory, pid, address })
    }

    /// Kills it, and starts it on the same data with `flags`.
    pub async fn restart(&mut self, flags: &[&str]) -> Result<()> {
        self.process.kill().await?;
        (self.process, self.pid, self.address) =
            serve(&self.program, &self.directory, flags).await?;
        Ok(())
    }

    /// A file in the directory that the command runs in.
    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// `throng` with these arguments, as an admin of this server.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments).env("THRONG_URL", format!("http://{}", self.address));
        command.env("THRONG_TOKEN", "dev-admin:bench").current_dir(&self.directory);
        command.kill_on_drop(true);
        command
    }
}

async fn serve(
    program: &Path,
    directory: &TempDir,
    flags: &[&str],
) -> Result<(Child, u32, SocketAddr)> {
    let mut command = Command::new(program);
    command.args(["dev", "--port", "0"]).args(flags).current_dir(directory);
    let (process, address) = listening(&mut command).await?;
    let pid = process.id().context("`throng dev` ended")?;
    Ok((process, pid, address))
}
