//! What an event asks of each AWS service.

use throng_core::polls::Layout;
use throng_core::sales::stocks;
use throng_core::{COPIES, counters, log};

use super::event::{Compute, Event, SignIn};
use super::recount::Recount;
use super::units::{Operation, Units};
use crate::arguments::Ingest;

/// A forecast is never exact, and retries come on top of it.
pub const HEADROOM: f64 = 1.25;

/// A table has a partition for each 1,000 warm units, and keys fall on them unevenly. With only
/// [`HEADROOM`], 8.6% of ballots meet a full one in the simulator.
pub const PARTITION_HEADROOM: f64 = 4.0;

/// The read units for each ballot that a consumer of the log pays to learn its lane's voters. Each
/// is filed up to three times, and any consumer may be given any lane.
const FILTER_READ_UNITS: f64 = 3.0 * 0.31e-3;

/// A unit of Lambda's concurrency covers this many requests a second, however short they are.
const REQUESTS_PER_UNIT: f64 = 10.0;

/// An environment on Managed Instances, kept half idle: it has 64 places, and a vCPU of which a
/// request takes about half a millisecond.
const MANAGED_PLACES: f64 = 32.0;
const MANAGED_REQUESTS: f64 = 1_000.0;

/// Lambda launches whole instances, in three zones. `infra/deployer/checks.py` counts them likewise.
const INSTANCES_MIN: f64 = 3.0;
/// Those of the smallest compute instance that it uses. One is taken to go to Lambda's own processes.
const INSTANCE_VCPUS: f64 = 4.0;

/// The requests a second from which those in one environment overlap enough to share writes.
const SHARING_FROM: f64 = 500.0;

/// The records a second that one partition's reader is taken to count, direct and buffered.
const PARTITION_RECORDS: [f64; 2] = [2_000.0, 10_000.0];

/// Each CloudFront location that has viewers asks the stack once a second.
const EDGE_LOCATIONS: f64 = 600.0;

/// For how long the edge keeps a ballot page.
const PAGE_CACHE_SECONDS: f64 = 5.0;

/// How long a function waits for a bot check's provider.
pub const CHECK_SECONDS: f64 = 0.1;

pub struct Demand<'a> {
    pub event: &'a Event,
    pub seconds: f64,
    pub writes: f64,
    people: f64,
    /// The writes that are not turned away as sold out.
    successes: f64,
    pub subscribers: f64,
    /// Reads a second, at CloudFront and behind it.
    pub edge_reads: f64,
    pub origin_reads: f64,
}

impl<'a> Demand<'a> {
    pub fn of(event: &'a Event) -> Self {
        let seconds = event.duration.as_secs_f64();
        let writes = event.total.map_or(event.peak as f64 * seconds, |total| total as f64);
        let viewers = f64::from(event.viewers);
        // A subscriber reads the number and asks where to subscribe, once.
        let edge_reads = viewers / event.reading_interval().unwrap_or(60.0 / 2.0);
        Self {
            event,
            seconds,
            writes,
            people: event.voters.map_or(writes, |voters| voters as f64),
            successes: event.units.map_or(writes, |units| writes.min(units as f64)),
            subscribers: if event.reading_interval().is_some() { 0.0 } else { viewers },
            edge_reads,
            origin_reads: edge_reads.min(EDGE_LOCATIONS),
        }
    }

    /// For how long viewers read.
    pub fn reading_seconds(&self) -> f64 {
        if self.event.reading_interval().is_some() { self.seconds } else { 60.0 }
    }

    pub fn peak_requests(&self) -> f64 {
        self.through_api(self.event.peak as f64) + self.origin_reads + self.guests_per_second()
    }

    pub fn requests(&self) -> f64 {
        let pages = self.pages().min(EDGE_LOCATIONS * self.seconds / PAGE_CACHE_SECONDS);
        self.through_api(self.writes)
            + self.guests()
            + pages
            + self.origin_reads * self.reading_seconds()
    }

    /// A person's browser asks CloudFront before it writes to another origin, which the ballot page
    /// does not.
    pub fn edge_requests_per_write(&self) -> f64 {
        let is_from_a_browser = self.event.operation.is_personal() || self.guests() > 0.0;
        self.through_api(if is_from_a_browser && self.pages() == 0.0 { 2.0 } else { 1.0 })
    }

    pub fn guests(&self) -> f64 {
        if self.event.sign_in == SignIn::Guests { self.people } else { 0.0 }
    }

    /// They open the page evenly through the event, so those of the spike have it open already.
    pub fn guests_per_second(&self) -> f64 {
        self.guests() / self.seconds
    }

    /// Ballot pages that are loaded.
    pub fn pages(&self) -> f64 {
        if self.event.operation == Operation::Vote { self.guests() } else { 0.0 }
    }

    /// The part of `guests` that Managed Instances make, since `vote` is the function that does.
    pub fn managed_guests(&self, guests: f64) -> f64 {
        let is_vote = self.event.operation == Operation::Vote;
        if is_vote && self.event.compute == Compute::Managed { guests } else { 0.0 }
    }

    /// The part of `writes` that are requests.
    pub fn through_api(&self, writes: f64) -> f64 {
        if self.event.kafka { 0.0 } else { writes }
    }

    /// The least that the Kafka topic needs, if there is one.
    pub fn partitions(&self) -> u64 {
        let each = PARTITION_RECORDS[usize::from(self.event.mode == Ingest::Buffered)];
        if self.event.kafka { (self.event.peak as f64 * HEADROOM / each).ceil() as u64 } else { 0 }
    }

    /// The people whom the stack's Cognito pool signs in.
    pub fn sign_ins(&self) -> f64 {
        let uses_cognito = matches!(self.event.sign_in, SignIn::Lite | SignIn::Essentials);
        if uses_cognito && self.event.operation.is_personal() { self.people } else { 0.0 }
    }

    /// What ordinary Lambda needs for so many requests a second.
    pub fn concurrency(&self, requests: f64) -> f64 {
        (requests * self.event.latency.as_secs_f64()).max(requests / REQUESTS_PER_UNIT) * HEADROOM
    }

    /// The part of `writes` that ordinary Lambda takes.
    pub fn on_ordinary_lambda(&self, writes: f64) -> f64 {
        if self.event.compute == Compute::Managed { 0.0 } else { self.through_api(writes) }
    }

    /// They are added too slowly for a spike, so all stand ready, and in three zones at least.
    pub fn managed_environments(&self) -> f64 {
        let each = MANAGED_REQUESTS.min(MANAGED_PLACES / self.event.latency.as_secs_f64());
        let requests = self.event.peak as f64 + self.managed_guests(self.guests_per_second());
        // A wait for the provider takes a place, and no processor.
        let waiting = self.managed_guests(self.guests_per_second()) * CHECK_SECONDS;
        let needed = (requests / each).max(waiting / MANAGED_PLACES);
        match self.event.compute {
            Compute::Managed => (needed * HEADROOM).ceil().max(3.0),
            Compute::Provisioned => 0.0,
        }
    }

    /// Those of the instances that hold one version's environments.
    pub fn managed_vcpus(&self) -> f64 {
        let instances = self.managed_environments() / (INSTANCE_VCPUS - 1.0);
        (instances / INSTANCES_MIN).ceil() * INSTANCES_MIN * INSTANCE_VCPUS
    }

    /// Those that are at work in the same moment.
    pub fn peak_environments(&self) -> f64 {
        let ordinary = self.on_ordinary_lambda(self.event.peak as f64) + self.origin_reads;
        ordinary * self.event.latency.as_secs_f64() + self.managed_environments()
    }

    /// What one write costs while there are `rate` a second.
    pub fn units_at(&self, rate: f64) -> Units {
        let Event { operation, mode, options, compute, .. } = *self.event;
        if compute == Compute::Managed && rate >= SHARING_FROM * self.managed_environments() {
            operation.units_when_shared(mode, options.into())
        } else {
            operation.units(mode, options.into())
        }
    }

    /// Only a poll has one.
    pub fn recount(&self) -> Option<Recount> {
        (self.event.operation == Operation::Vote).then(|| Recount {
            ballots: self.writes,
            partitions: self.spread()[0].1.into(),
            is_direct: self.event.mode == Ingest::Direct,
            // A partition serves three read units for each write unit.
            table_reads: 3.0 * PARTITION_HEADROOM * self.peak_units().write,
        })
    }

    /// Those whose voters the log's consumer must know.
    pub fn packed_ballots(&self) -> f64 {
        let is_packed =
            (self.event.operation, self.event.mode) == (Operation::Vote, Ingest::Buffered);
        if is_packed { self.writes } else { 0.0 }
    }

    pub fn log_shards(&self) -> u64 {
        // A shard takes 1,000 records a second, and lanes spread evenly only over a power of two.
        let shards = (self.event.peak as f64 * HEADROOM / 1_000.0).ceil() as u64;
        let shards = shards.next_power_of_two().min(log::lanes_for(self.event.peak).into());
        if self.event.mode == Ingest::Buffered { shards } else { 0 }
    }

    /// The items that the resource is spread over, by the rules that create it.
    pub fn spread(&self) -> Vec<(&'static str, u32)> {
        let Event { operation, peak, options, mode, .. } = *self.event;
        let Layout { partitions: lanes, shards, .. } = Layout::new(peak, options.into());
        match (operation, mode) {
            (Operation::Vote, Ingest::Direct) => vec![("ballot_lanes", lanes), ("shards", shards)],
            (Operation::Vote, _) => {
                let lanes = throng_core::polls::Layout::buffered(peak).partitions;
                vec![("ballot_lanes", lanes), ("log_lanes", lanes)]
            }
            (_, Ingest::Buffered) => vec![("log_lanes", log::lanes_for(peak))],
            _ if operation.is_sale() => vec![("buckets", stocks::Layout::new(peak).buckets())],
            _ => vec![("shards", counters::shards_for(peak))],
        }
    }

    /// Each second the tick reads what the number is spread over, and writes its summary's copies.
    fn tick_units(&self) -> Units {
        let summed = self.spread().last().map_or(0, |&(_, items)| items);
        Units { write: f64::from(COPIES + 1), read: summed.into() }
    }

    /// Over `seconds`, in which `environment_seconds` each cost a read of the resource's settings.
    fn table_units(
        &self,
        successes: f64,
        refusals: f64,
        seconds: f64,
        environment_seconds: f64,
    ) -> Units {
        let (tick, refusal) = (self.tick_units(), self.event.operation.units_when_sold_out());
        let success = self.units_at(successes / seconds);
        Units {
            write: successes * success.write + refusals * refusal.write + seconds * tick.write,
            read: successes * success.read
                + refusals * refusal.read
                + seconds * tick.read
                + environment_seconds,
        }
    }

    /// The successes in the tables' busiest second. A log holds the peak, and passes on the average.
    fn peak_successes(&self) -> f64 {
        match self.event.mode {
            Ingest::Direct => self.successes.min(self.event.peak as f64),
            Ingest::Buffered => self.successes / self.seconds,
        }
    }

    pub fn peak_units(&self) -> Units {
        let refusals = (self.event.peak as f64).min(self.writes - self.successes);
        self.table_units(self.peak_successes(), refusals, 1.0, self.peak_environments())
    }

    /// The write units among those that fall on the orders table.
    pub fn peak_orders_units(&self) -> f64 {
        self.peak_successes() * self.event.operation.orders_table_units()
    }

    pub fn total_units(&self) -> Units {
        let environment_seconds = (self.peak_environments() * self.seconds).min(self.requests());
        let refusals = self.writes - self.successes;
        let mut units =
            self.table_units(self.successes, refusals, self.seconds, environment_seconds);
        units.read += self.packed_ballots() * FILTER_READ_UNITS * self.log_shards() as f64;
        if let Some(recount) = self.recount().map(|recount| recount.units()) {
            (units.write, units.read) = (units.write + recount.write, units.read + recount.read);
        }
        units
    }
}
