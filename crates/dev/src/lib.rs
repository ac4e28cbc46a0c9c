//! `throng dev`: every function behind one local gateway, with the scheduler and the consumers.
//!
//! This crate is internal to Throng: its API may change in any release.

mod banner;
mod body;
mod connections;
mod connector;
mod delivery;
mod directory;
mod environments;
mod events;
mod gateway;
mod guests;
mod health;
mod hosts;
mod hub;
mod ingest;
mod kafka;
mod options;
mod page;
mod salvage;
mod scheduler;
mod server;
mod storage;
mod thread;
mod tokens;
mod trace;

use futures::future::LocalBoxFuture;

pub use gateway::Gateway;
pub use options::Options;
pub use server::Server;

/// Serves until the process is told to stop, or the store is found to be damaged.
///
/// It is boxed here so that the server is compiled once, and not again into the command.
#[inline(never)]
pub fn run(options: Options) -> LocalBoxFuture<'static, anyhow::Result<()>> {
    Box::pin(serve(options))
}

async fn serve(options: Options) -> anyhow::Result<()> {
    trace::init(options.trace);
    let told_to_stop = stop_signal()?;
    let mut server = Server::start(&options).await?;
    banner::print(&server.url(), &options);
    let outcome = tokio::select! {
        () = told_to_stop => Ok(()),
        damage = server.damage() => Err(damage),
    };
    server.stop().await;
    outcome
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
