//! The DynamoDB that AWS documents, as a layer between the SDK and any engine.
//!
//! Always on: latency, the limits of each table and of the partitions that its keys share,
//! transaction conflicts, reads that see half a transaction, and replicas that lag. [`Faults`] adds
//! what goes wrong on a bad day. Time is tokio's and chance comes from one seed, so a paused
//! single-threaded runtime replays exactly.
//!
//! Tables must be keyed by the strings `pk` and `sk`. Other tables' calls pass straight through.

mod backend;
pub(crate) mod capacity;
mod faults;
mod items;
mod meter;
pub(crate) mod network;
mod reads;
mod request;
mod tables;
mod writes;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use aws_smithy_runtime_api::client::http::{HttpConnector, HttpConnectorFuture};
use aws_smithy_runtime_api::client::orchestrator::{HttpRequest, HttpResponse};
use parking_lot::Mutex;
use serde_json::Value;

pub use self::capacity::Pressure;
pub use self::faults::Faults;
pub use self::meter::{Meter, Usage};
pub use self::network::Connection;
pub use self::tables::Throughput;

use self::backend::{Backend, Outcome, Refusal};
use self::capacity::{Capacity, Direction};
use self::items::Items;
use self::network::Network;
use self::request::Target;
use self::tables::{Limit, Tables};
use crate::{Engine, config, wire};

/// An engine with the limits of AWS. Clones share their limits, faults and meter.
#[derive(Clone)]
pub struct Realistic {
    service: Arc<Service>,
}

struct Service {
    backend: Backend,
    network: Network,
    reads: Mutex<Capacity>,
    writes: Mutex<Capacity>,
    tables: Mutex<Tables>,
    delay: Mutex<Duration>,
    items: Mutex<Items>,
    total: Meter,
}

impl Realistic {
    /// Wraps the embedded engine. Each table starts as a new one does, and there are no faults
    /// until [`Self::set_faults`].
    pub fn over(engine: &Engine, seed: u64) -> Self {
        Self::new(Backend::Embedded(engine.clone()), seed)
    }

    /// Wraps the server at `url`. Limits and conflicts apply among this value's callers only.
    pub fn over_endpoint(url: &str, seed: u64) -> Self {
        Self::new(Backend::endpoint(url), seed)
    }

    fn new(backend: Backend, seed: u64) -> Self {
        let service = Service {
            backend,
            network: Network::new(seed),
            reads: Mutex::new(Capacity::new(capacity::READ_UNITS_PER_SECOND)),
            writes: Mutex::new(Capacity::new(capacity::WRITE_UNITS_PER_SECOND)),
            tables: Mutex::new(Tables::new(seed)),
            delay: Mutex::default(),
            items: Mutex::default(),
            total: Meter::default(),
        };
        Self { service: Arc::new(service) }
    }

    /// Settings for a DynamoDB client that calls through this layer.
    pub fn sdk_config(&self) -> aws_sdk_dynamodb::config::Builder {
        config::embedded_config(self.clone())
    }

    /// Applies to calls made from now on. A write that is already late still lands.
    pub fn set_faults(&self, faults: Faults) {
        self.network().set_faults(faults);
    }

    /// Makes every call to the store take `delay` longer, until it is set back to zero.
    pub fn set_delay(&self, delay: Duration) {
        *self.service.delay.lock() = delay;
    }

    /// Warms a table, or limits it to less than its partitions could take.
    pub fn set_throughput(&self, table: &str, throughput: Throughput) {
        self.service.tables.lock().set(table, throughput);
    }

    /// Sets the write throughput of every table.
    pub fn limit_table_writes(&self, units_per_second: f64) {
        let limit = |table| Throughput { write_units: units_per_second, ..table };
        self.service.tables.lock().change_all(limit);
    }

    /// Everything used so far, by all callers. A [`Meter`] measures one of them.
    pub fn usage(&self) -> Usage {
        self.service.total.usage()
    }

    /// How close the busiest partition key came to its read limit.
    pub fn read_pressure(&self) -> Pressure {
        self.service.reads.lock().pressure()
    }

    /// How close the busiest partition key came to its write limit.
    pub fn write_pressure(&self) -> Pressure {
        self.service.writes.lock().pressure()
    }

    /// The way to the service, which other services can share.
    pub(crate) fn network(&self) -> &Network {
        &self.service.network
    }
}

impl HttpConnector for Realistic {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        let call = Call { service: self.service.clone(), caller: Meter::current() };
        let network = self.network().clone();
        HttpConnectorFuture::new(async move {
            let action = wire::action(&request).to_owned();
            let body: Value = serde_json::from_slice(wire::body(&request)).unwrap_or_default();
            if !request::touches_items(&action) {
                return Ok(respond(call.service.backend.send(&action, &body).await));
            }
            call.record(|usage| usage.calls += 1);
            let delay = *call.service.delay.lock();
            let served = async move {
                if !delay.is_zero() {
                    tokio::time::sleep(delay).await;
                }
                respond(call.serve(&action, body).await)
            };
            network.carry(served).await
        })
    }
}

fn respond(outcome: Outcome) -> HttpResponse {
    match outcome {
        Ok(reply) => wire::response(200, reply.to_string()),
        Err(refusal) => wire::response(refusal.status, refusal.body.to_string()),
    }
}

/// One call, from its arrival at the service.
struct Call {
    service: Arc<Service>,
    caller: Option<Meter>,
}

impl Call {
    async fn serve(&self, action: &str, request: Value) -> Outcome {
        let puts = (action == request::STATEMENTS).then(|| request::as_puts(&request)).flatten();
        let Some(targets) = request::targets(action, puts.as_ref().unwrap_or(&request)) else {
            // Malformed or over a limit: the engine has the words for that.
            return self.service.backend.send(action, &request).await;
        };
        self.record(|usage| targets.iter().for_each(|target| usage.note_permission(target)));
        match action {
            "GetItem" => self.get(&targets[0], &request).await,
            "BatchGetItem" => self.batch_get(targets, &request).await,
            "TransactGetItems" => self.transact_get(&targets, &request).await,
            "Query" | "Scan" => self.page(&targets[0], &request).await,
            "BatchWriteItem" => self.batch_write(&targets).await,
            request::STATEMENTS => Ok(self.insert_each(&targets).await),
            "TransactWriteItems" => self.transact_write(&targets, &request).await,
            _ => self.write(&targets[0], &request).await,
        }
    }

    /// Throttles the call unless there is capacity left. What it then uses is charged afterwards.
    fn admit(&self, direction: Direction, target: &Target) -> Outcome<()> {
        let key = &target.id.0;
        let admitted = if self.service.network.strikes(|faults| faults.throttle)
            || !self.capacity(direction).lock().admit(key)
        {
            Err(Limit::KeyRange)
        } else {
            self.service.tables.lock().admit(direction, target.table, key)
        };
        admitted.map_err(|limit| {
            self.record(|usage| usage.throttles += 1);
            Refusal::throttled(direction, limit, target.table)
        })
    }

    /// Admits one item of a batch, which may be left unprocessed whatever the load.
    fn admit_to_batch(&self, direction: Direction, target: &Target) -> Outcome<()> {
        if self.service.network.strikes(|faults| faults.unprocessed) {
            return Err(Refusal::throttled(direction, Limit::KeyRange, target.table));
        }
        self.admit(direction, target)
    }

    fn charge(&self, direction: Direction, target: &Target, units: f64) {
        self.capacity(direction).lock().charge(&target.id.0, units);
        self.service.tables.lock().charge(direction, target.table, &target.id.0, units);
        self.record(|usage| match direction {
            Direction::Read => usage.read_units += units,
            Direction::Write => usage.write_units += units,
        });
    }

    fn capacity(&self, direction: Direction) -> &Mutex<Capacity> {
        match direction {
            Direction::Read => &self.service.reads,
            Direction::Write => &self.service.writes,
        }
    }

    fn record(&self, change: impl Fn(&mut Usage)) {
        self.service.total.update(&change);
        self.caller.iter().for_each(|meter| meter.update(&change));
    }
}

impl fmt::Debug for Realistic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Realistic").finish_non_exhaustive()
    }
}
