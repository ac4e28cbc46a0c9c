//! An embedded Kinesis stream, and the connector that lets the SDK call it without a socket.

mod actions;
mod checksums;
mod limits;
mod records;
mod rows;
mod shards;

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use aws_sdk_kinesis::config::{BehaviorVersion, Builder};
use aws_smithy_runtime_api::client::http::{HttpConnector, HttpConnectorFuture};
use aws_smithy_runtime_api::client::orchestrator::{HttpRequest, HttpResponse};
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::Instant;

use self::limits::Limits;
use self::records::Records;
use self::shards::{Position, Shards};
use crate::disk::{self, Access, Damage, Depth, DiskFault, Journal, OpenError};
use crate::{Realistic, config, wire};

/// A stream that takes `PutRecords`, `ListShards`, `GetShardIterator` and `GetRecords`. It keeps
/// each record until told to let it go. Clones share it.
#[derive(Clone)]
pub struct Stream {
    shared: Arc<Shared>,
    limits: Option<Arc<Limits>>,
    journal: Option<Arc<Journal<Records>>>,
    /// Gives the Unix time.
    clock: Arc<dyn Fn() -> Duration + Send + Sync>,
}

struct Shared {
    name: String,
    /// Locked after the records, by whoever needs both.
    shards: Mutex<Shards>,
    records: Arc<Mutex<Records>>,
    appended: Notify,
}

impl Stream {
    /// A stream of one shard in the file at `path`. A record is on disk before it is acknowledged.
    /// Its name is drawn when the file is made, so no two files share one.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        Self::open_file(path.as_ref(), None)
    }

    /// The same with a watermark, as in [`Engine::open_with_watermark`](crate::Engine::open_with_watermark).
    pub fn open_with_watermark(path: &Path, watermark: &Path) -> Result<Self, OpenError> {
        Self::open_file(path, Some(watermark))
    }

    /// Looks for loss and damage, as [`Engine::check`](crate::Engine::check) does.
    pub fn check(path: &Path, watermark: &Path) -> Result<(), Damage> {
        disk::check(path, watermark, Depth::Whole, checksums::check)
    }

    /// Why its file takes no writes, if it takes none.
    pub fn fault(&self) -> Option<DiskFault> {
        self.journal.as_ref()?.fault()
    }

    fn open_file(path: &Path, watermark: Option<&Path>) -> Result<Self, OpenError> {
        let mut name = new_name();
        let journal = Journal::open(path, watermark, || {
            let records;
            (records, name) = Records::open(path, &name, system_time())?;
            Ok(records)
        });
        let journal = journal.map_err(|cause| OpenError::at(path, cause))?;
        let records = journal.database();
        Ok(Self { journal: Some(journal), ..Self::new(name, Shards::even(1), records) })
    }

    /// A stream of one shard in memory, which ends with its last clone.
    pub fn transient() -> Self {
        Self::new(new_name(), Shards::even(1), Arc::new(Records::memory().into()))
    }

    /// An empty stream of even shards, whose clock starts at `unix_time` and follows tokio's.
    pub fn memory(name: &str, shards: usize, unix_time: Duration) -> Self {
        let (origin, records) = (Instant::now(), Arc::new(Records::memory().into()));
        Self::new(name.to_owned(), Shards::even(shards), records)
            .with_clock(move || unix_time + origin.elapsed())
    }

    fn new(name: String, shards: Shards, records: Arc<Mutex<Records>>) -> Self {
        let shared = Shared { name, shards: shards.into(), records, appended: Notify::new() };
        Self { shared: Arc::new(shared), limits: None, journal: None, clock: Arc::new(system_time) }
    }

    /// The same stream, which dates its records by `unix_time` and not by the system's clock.
    pub fn with_clock(self, unix_time: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { clock: Arc::new(unix_time), ..self }
    }

    /// The same stream with the limits of Kinesis, and with the latency and faults of `like`.
    pub fn realistic(&self, like: &Realistic) -> Self {
        Self { limits: Some(Arc::new(Limits::new(like.network().clone()))), ..self.clone() }
    }

    pub fn name(&self) -> &str {
        &self.shared.name
    }

    /// Settings for a Kinesis client that calls this stream directly.
    pub fn sdk_config(&self) -> Builder {
        aws_sdk_kinesis::Config::builder()
            .behavior_version(BehaviorVersion::latest())
            .region(config::REGION)
            .endpoint_url(config::EMBEDDED_URL)
            .allow_no_auth()
            .http_client(config::http_client(self.clone()))
    }

    /// Ends once a record has been appended since the last call ended. For one reader only.
    pub async fn appended(&self) {
        self.shared.appended.notified().await;
    }

    /// Lets go of the record with this sequence number, and of those before it in its shard.
    pub fn trim(&self, sequence: &str) -> std::io::Result<()> {
        let last = Position::from_sequence(sequence);
        let last =
            last.ok_or_else(|| std::io::Error::other("not a sequence number of this log"))?;
        self.shared.records.lock().trim(last).map_err(std::io::Error::other)
    }

    /// Lets go of the records that are older than `retention`, read or not, as Kinesis does.
    pub fn expire(&self, retention: Duration) -> std::io::Result<()> {
        let oldest = self.now().saturating_sub(retention);
        self.shared.records.lock().expire(oldest).map_err(std::io::Error::other)
    }

    /// Closes every shard and opens `shards` even ones in their place.
    pub fn reshard(&self, shards: usize) {
        self.shared.shards.lock().replace(shards);
    }

    async fn answer(self, request: HttpRequest) -> HttpResponse {
        // Readers do not wait for the disk: a record that is not acknowledged yet may count or not.
        match self.journal.clone().filter(|_| wire::action(&request) == "PutRecords") {
            Some(journal) => {
                journal.run(Access::Write, move |it| self.append(it, wire::body(&request))).await
            }
            None => self.perform(wire::action(&request), wire::body(&request)),
        }
    }

    fn now(&self) -> Duration {
        (self.clock)()
    }
}

fn new_name() -> String {
    format!("local-{:016x}", rand::random::<u64>())
}

fn system_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

impl HttpConnector for Stream {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        let network = self.limits.as_ref().map(|limits| limits.network.clone());
        let answer = self.clone().answer(request);
        HttpConnectorFuture::new(async move {
            // A caller that never waits would otherwise keep its thread from every other task.
            tokio::task::consume_budget().await;
            match network {
                Some(network) => network.carry(answer).await,
                None => Ok(answer.await),
            }
        })
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("name", &self.name()).finish_non_exhaustive()
    }
}
