//! The limits of a new AWS account, beside what an event needs.

use serde::Serialize;

use super::demand::{Demand, HEADROOM};
use super::parameters::{LAMBDA_BURST, NEW_TABLE_WRITE_UNITS, Parameters};
use super::recount::NEW_TABLE_READ_UNITS;

#[derive(Serialize)]
pub struct Quota {
    pub name: &'static str,
    pub default: u64,
    pub needed: u64,
    pub raise: bool,
    pub how: &'static str,
}

const ASK: &str = "Service Quotas";

/// Lambda keeps this much of an account's concurrency for functions that have none set aside.
const UNRESERVED: f64 = 100.0;

pub fn needed(demand: &Demand, parameters: &Parameters) -> Vec<Quota> {
    let peak = demand.event.peak as f64;
    let requests = demand.peak_requests() * HEADROOM;
    let guests = demand.guests_per_second();
    // A guest loads a page or sends a preflight, and then asks for a token.
    let edge_requests =
        (peak * demand.edge_requests_per_write() + 2.0 * guests + demand.edge_reads) * HEADROOM;
    let firewall_requests = if demand.event.firewall { edge_requests } else { 0.0 };
    // A table cannot be warmed past its quota.
    let write_units = parameters.main_write_units.max(parameters.orders_write_units) as f64;
    let recount_reads = demand.recount().map_or(0.0, |recount| recount.read_rate());
    let read_units = demand.peak_units().read * HEADROOM;
    let background: u64 = parameters.background_concurrency().iter().sum();
    let concurrency = demand.concurrency(demand.on_ordinary_lambda(peak) + demand.origin_reads)
        + demand.concurrency(guests - demand.managed_guests(guests))
        + (background + parameters.kafka_concurrency()) as f64
        + UNRESERVED;
    // Each environment has a log stream, on which its metrics ride too. It is taken to write to it
    // once a second, and Lambda starts a burst of them in ten.
    let log_streams = (demand.peak_environments() * HEADROOM).max(parameters.provisioned as f64);
    let subscribers = demand.subscribers * HEADROOM;

    let quotas = [
        ("API Gateway requests/s", 10_000, requests, ASK),
        ("Lambda concurrent executions", 1_000, concurrency, ASK),
        // A deployment starts the new version beside the old.
        ("EC2 vCPUs", 5, 2.0 * demand.managed_vcpus(), ASK),
        (
            "DynamoDB write units/s on a new table",
            NEW_TABLE_WRITE_UNITS,
            write_units,
            "PeakWriteUnits",
        ),
        (
            "DynamoDB read units/s on a new table",
            NEW_TABLE_READ_UNITS,
            read_units,
            "dynamodb update-table --warm-throughput",
        ),
        ("DynamoDB write units/s for a table", 40_000, write_units, ASK),
        ("DynamoDB read units/s for a table", 40_000, read_units.max(recount_reads), ASK),
        ("Kinesis shards", 20_000, parameters.log_shards as f64, ASK),
        ("CloudFront requests/s", 250_000, edge_requests, ASK),
        ("WAF requests/s", 100_000, firewall_requests, "AWS Support"),
        ("AppSync Events connections/s", 2_000, subscribers / 60.0, ASK),
        ("AppSync Events outbound messages/s", 1_000_000, subscribers, ASK),
        ("CloudWatch Logs CreateLogStream/s", 50, log_streams.min(LAMBDA_BURST) / 10.0, ASK),
        ("CloudWatch Logs PutLogEvents/s", 5_000, log_streams, ASK),
        // If the crowd signs in over the hour before.
        (
            "Cognito sign-ins/s",
            120,
            demand.sign_ins() * HEADROOM / 3600.0,
            "Service Quotas, for a fee",
        ),
    ];
    let quotas = quotas.map(|(name, default, needed, how)| {
        let needed = needed.ceil() as u64;
        Quota { name, default, needed, raise: needed > default, how }
    });
    quotas.into_iter().filter(|quota| quota.needed > 0).collect()
}
