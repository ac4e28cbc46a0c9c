//! Consumers run apart from the requests, which block on the embedded store: among a crowd's, each
//! round trip to a database or a receiver would wait behind dozens of them.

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
