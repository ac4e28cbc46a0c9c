//! Work that has a thread to itself.
//!
//! Requests share one, as they do in an environment on Managed Instances: a crowd's wake each other
//! so often that a second thread costs more than it gives. A consumer has its own, or each round trip
//! to a database or a receiver would wait behind other work.

use anyhow::Context;
use tokio::sync::oneshot;

/// Runs `work` until the returned future is dropped.
pub fn on_its_own<Work: Future<Output = ()> + Send + 'static>(
    name: &'static str,
    work: Work,
) -> anyhow::Result<impl Future<Output = ()> + use<Work>> {
    let (mut wanted, dropped) = oneshot::channel::<()>();
    let work = Box::pin(work);
    let start = || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        std::thread::Builder::new().name(name.into()).spawn(move || {
            runtime.block_on(futures::future::select(work, dropped));
        })
    };
    start().with_context(|| format!("cannot start {name}"))?;
    Ok(async move { wanted.closed().await })
}
