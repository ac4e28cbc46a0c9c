//! The template's parameters that meet a demand.

use serde::{Serialize, Serializer};

use super::demand::{Demand, PARTITION_HEADROOM};
use super::event::{Compute, SignIn};
use super::recount::WHOLE_PROCESSOR_MEMORY;

/// What a new on-demand table takes at once.
pub const NEW_TABLE_WRITE_UNITS: u64 = 4_000;

/// The concurrency that Lambda adds to a function in ten seconds.
pub const LAMBDA_BURST: f64 = 1_000.0;

const TICK_MEMORY: u64 = 512;

const INGEST_MEMORY: u64 = 1_024;
const MEMORY_MAX: u64 = 10_240;

/// `ingest` keeps its lanes' filters in half of its memory, at 2.5 bytes a ballot.
const INGEST_BYTES_PER_BALLOT: u64 = 5;

/// Past this, a recount is worth a whole processor.
const RECOUNT_SECONDS_MAX: f64 = 15.0;

/// Scheduled runs overlap, and the agenda's stream starts more.
const TICK_CONCURRENCY: u64 = 10;

/// A poller has five invocations under way at most, and takes 5 MB a second, of records of 200 bytes.
const POLLER_PARTITIONS: u64 = 5;
const POLLER_RECORDS: u64 = 25_000;
const POLLERS_MAX: u64 = 200;

const HOT_FUNCTIONS: [&str; 3] = ["Vote", "Decrement", "Count"];

pub struct Parameters {
    /// The one of [`HOT_FUNCTIONS`] that takes the writes.
    function: &'static str,
    pub main_write_units: u64,
    pub orders_write_units: u64,
    pub log_shards: u64,
    pub partitions: u64,
    pub pollers: u64,
    pub provisioned: u64,
    pub managed: u64,
    pub tick_memory: u64,
    pub ingest_memory: u64,
    /// Whether requests could use up the account's concurrency, and so starve the rest.
    reserves: bool,
    pub needs_essentials: bool,
    pub needs_bot_check: bool,
}

impl Parameters {
    pub fn meeting(demand: &Demand) -> Self {
        let event = demand.event;
        let warmed = |units: f64| {
            ((units * PARTITION_HEADROOM) as u64).next_multiple_of(1_000).max(NEW_TABLE_WRITE_UNITS)
        };
        let beyond_burst = match event.compute {
            Compute::Provisioned => {
                demand.concurrency(
                    demand.through_api(event.peak as f64) + demand.pages() / demand.seconds,
                ) - LAMBDA_BURST
            }
            Compute::Managed => 0.0,
        };
        let is_slow =
            demand.recount().is_some_and(|it| it.seconds(TICK_MEMORY) > RECOUNT_SECONDS_MAX);
        let filters =
            (demand.packed_ballots() as u64).saturating_mul(INGEST_BYTES_PER_BALLOT) >> 20;
        let partitions = demand.partitions();
        let pollers =
            partitions.div_ceil(POLLER_PARTITIONS).max(event.peak.div_ceil(POLLER_RECORDS));
        Self {
            partitions,
            pollers: pollers.min(partitions).min(POLLERS_MAX),
            function: event.operation.function(),
            main_write_units: warmed(demand.peak_units().write - demand.peak_orders_units()),
            orders_write_units: warmed(demand.peak_orders_units()),
            log_shards: demand.log_shards(),
            provisioned: (beyond_burst.max(0.0) as u64).next_multiple_of(100),
            managed: demand.managed_environments() as u64,
            tick_memory: if is_slow { WHOLE_PROCESSOR_MEMORY } else { TICK_MEMORY },
            ingest_memory: (filters + 1).next_multiple_of(INGEST_MEMORY).min(MEMORY_MAX),
            reserves: beyond_burst > 0.0,
            needs_essentials: event.sign_in == SignIn::Essentials,
            needs_bot_check: event.sign_in == SignIn::Guests,
        }
    }

    /// For `tick` and for `ingest`, which reads a resharded stream's old shards and new at once.
    pub fn background_concurrency(&self) -> [u64; 2] {
        [TICK_CONCURRENCY, 2 * self.log_shards]
    }

    /// One for each partition, and the runs that the schedule and the agenda start, as for `tick`.
    pub fn kafka_concurrency(&self) -> u64 {
        if self.partitions > 0 { self.partitions + TICK_CONCURRENCY } else { 0 }
    }

    /// Those that are above their defaults. The rest are left out, so a stack with more keeps it.
    pub fn raised(&self) -> Vec<(String, u64)> {
        let [tick, ingest] = self.background_concurrency().map(|n| n * u64::from(self.reserves));
        // Unless it is named, the orders table is warmed like the main one.
        let is_warmed = self.main_write_units.max(self.orders_write_units) > NEW_TABLE_WRITE_UNITS;
        let orders_default = if is_warmed { 0 } else { NEW_TABLE_WRITE_UNITS };
        [
            ("PeakWriteUnits".into(), self.main_write_units, NEW_TABLE_WRITE_UNITS),
            ("OrdersWriteUnits".into(), self.orders_write_units, orders_default),
            ("LogShards".into(), self.log_shards, 0),
            (format!("{}ProvisionedConcurrency", self.function), self.provisioned, 0),
            (format!("{}ManagedEnvironments", self.function), self.managed, 0),
            ("TickMemory".into(), self.tick_memory, TICK_MEMORY),
            ("IngestMemory".into(), self.ingest_memory, INGEST_MEMORY),
            ("TickReservedConcurrency".into(), tick, 0),
            ("IngestReservedConcurrency".into(), ingest, 0),
            ("KafkaPollers".into(), self.pollers, 0),
            ("KafkaReservedConcurrency".into(), self.kafka_concurrency(), 0),
        ]
        .into_iter()
        .filter_map(|(name, needed, default)| (needed > default).then_some((name, needed)))
        .collect()
    }
}

/// A script always finds the first three names, and may pass on any or all of them.
impl Serialize for Parameters {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut all = std::collections::BTreeMap::from([
            ("PeakWriteUnits".to_owned(), self.main_write_units),
            ("LogShards".to_owned(), self.log_shards),
            ("ProvisionedConcurrency".to_owned(), self.provisioned),
        ]);
        if self.provisioned > 0 {
            all.extend(HOT_FUNCTIONS.map(|name| (format!("{name}ProvisionedConcurrency"), 0)));
        }
        all.extend(self.raised());
        all.serialize(serializer)
    }
}
