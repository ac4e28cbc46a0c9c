//! The embedded DynamoDB, and the connector that lets the SDK call it without a socket.

mod actions;
mod expiry;
mod garbled;
mod shortcut;
mod store;
mod tokens;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use aws_smithy_runtime_api::client::http::{HttpConnector, HttpConnectorFuture};
use aws_smithy_runtime_api::client::orchestrator::{HttpRequest, HttpResponse};
use axum::extract::DefaultBodyLimit;
use axum::serve::ListenerExt;
use bytes::Bytes;
use parking_lot::Mutex;
use tokio::net::TcpListener;

use self::store::Store;
use crate::disk::{self, Access, Damage, Depth, DiskFault, Journal, OpenError};
use crate::{config, wire};

/// An action whose name has one of these writes nothing.
const READS: [&str; 5] = ["Get", "Query", "Scan", "Describe", "List"];

/// A DynamoDB that never throttles, conflicts or fails. Clones share their tables.
#[derive(Clone)]
pub struct Engine {
    store: Arc<Mutex<Store>>,
    journal: Option<Arc<Journal<Store>>>,
}

impl Engine {
    /// An empty engine whose tables end with its last clone.
    pub fn memory() -> Self {
        let store = Store::memory().expect("an empty in-memory database always opens");
        Self { store: Arc::new(Mutex::new(store)), journal: None }
    }

    /// An engine kept in the file at `path`. A write is on disk before it is acknowledged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        Self::open_file(path.as_ref(), None)
    }

    /// The same, keeping count of its writes in the file at `watermark`, so that a later
    /// [`check`](Self::check) can tell if any were lost. Check first: this takes the file as it is.
    pub fn open_with_watermark(path: &Path, watermark: &Path) -> Result<Self, OpenError> {
        Self::open_file(path, Some(watermark))
    }

    /// Reads the whole of a file that is not open, looking for loss and damage. A file that has
    /// never existed passes.
    pub fn check(path: &Path, watermark: &Path) -> Result<(), Damage> {
        disk::check(path, watermark, Depth::Whole, garbled::check_all)
    }

    /// The part of [`check`](Self::check) that is quick at any size: it finds lost writes, and a
    /// file that was cut short. [`check_in_use`](Self::check_in_use) does the rest.
    pub fn check_briefly(path: &Path, watermark: &Path) -> Result<(), Damage> {
        disk::check(path, watermark, Depth::Brief, garbled::check_all)
    }

    /// Reads the whole of its file while it serves. From this call until the file has passed, each
    /// item is also checked before it is used. If the file fails, it takes no more writes.
    pub fn check_in_use(&self) -> impl Future<Output = Result<(), Damage>> + Send + use<> {
        let Self { store, journal } = self.clone();
        store.lock().is_in_doubt = true;
        async move {
            if let Some(journal) = journal {
                journal.check(garbled::check_all).await?;
            }
            store.lock().is_in_doubt = false;
            Ok(())
        }
    }

    /// Why its file takes no writes, if it takes none.
    pub fn fault(&self) -> Option<DiskFault> {
        self.journal.as_ref()?.fault()
    }

    fn open_file(path: &Path, watermark: Option<&Path>) -> Result<Self, OpenError> {
        let journal = Journal::open(path, watermark, || Store::in_file(path));
        let journal = journal.map_err(|cause| OpenError::at(path, cause))?;
        Ok(Self { store: journal.database(), journal: Some(journal) })
    }

    /// Settings for a DynamoDB client that calls this engine directly.
    pub fn sdk_config(&self) -> aws_sdk_dynamodb::config::Builder {
        config::embedded_config(self.clone())
    }

    /// Settings for a DynamoDB Streams client that calls this engine directly.
    pub fn streams_config(&self) -> aws_sdk_dynamodbstreams::config::Builder {
        config::endpoint_streams_config(config::EMBEDDED_URL)
            .http_client(config::http_client(self.clone()))
    }

    /// Serves the same tables over HTTP, until the future is dropped.
    pub fn serve(&self, listener: TcpListener) -> impl Future<Output = ()> + Send + use<> {
        let engine = self.clone();
        let answer = async move |headers: http::HeaderMap, body: Bytes| {
            let target = headers.get(wire::TARGET).and_then(|target| target.to_str().ok());
            let response = engine.answer(wire::action_in(target), &body).await;
            let response = response.try_into_http1x().expect("its headers are ours");
            response.map(|body| axum::body::Body::from(body.bytes().unwrap_or_default().to_vec()))
        };
        let router = axum::Router::new().fallback(answer).layer(DefaultBodyLimit::disable());
        let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
        async move { drop(axum::serve(listener, router).await) }
    }

    /// Deletes the items whose TTL has passed, which nothing else does. Returns how many.
    pub fn sweep_ttl(&self) -> std::io::Result<usize> {
        expiry::sweep(&self.store).map_err(std::io::Error::other)
    }

    pub(crate) async fn answer(&self, action: &str, body: &[u8]) -> HttpResponse {
        let Some(journal) = &self.journal else {
            return self.store.lock().perform_alone(action, body);
        };
        let is_read = READS.iter().any(|verb| action.contains(verb));
        let (action, body) = (action.to_owned(), body.to_vec());
        let access = if is_read { Access::Read } else { Access::Write };
        journal.run(access, move |store| store.perform(&action, &body)).await
    }
}

impl HttpConnector for Engine {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        let engine = self.clone();
        HttpConnectorFuture::new(async move {
            // A caller that never waits would otherwise keep its thread from every other task.
            tokio::task::consume_budget().await;
            Ok(engine.answer(wire::action(&request), wire::body(&request)).await)
        })
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}
