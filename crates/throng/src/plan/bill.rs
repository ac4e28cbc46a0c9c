//! What an event costs, at list prices.

use anyhow::{Context, anyhow};
use clap::ValueEnum;
use serde::Serialize;

use super::demand::{CHECK_SECONDS, Demand};
use super::event::SignIn;
use super::parameters::{NEW_TABLE_WRITE_UNITS, Parameters};

const PRICES_AS_OF: &str = "2026-12, us-east-1, arm64";

/// The memory of the template's functions, in GB.
const REQUEST_MEMORY: f64 = 0.25;
const KAFKA_MEMORY: f64 = 1.0;

/// Rough sizes, in GB, of a reply with its headers and of a request's log line.
const REPLY_SIZE: f64 = 600e-9;
const LOG_LINE_SIZE: f64 = 500e-9;

/// The same of the compressed ballot page, which its tests hold to this, and of a call to a bot check.
const PAGE_SIZE: f64 = 9_000e-9;
const CHECK_SIZE: f64 = 2_000e-9;

#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Price {
    Cloudfront,
    CloudfrontFunctions,
    Transfer,
    Waf,
    Gateway,
    LambdaRequests,
    LambdaTime,
    LambdaProvisioned,
    ManagedInstances,
    Nat,
    Writes,
    Reads,
    Warming,
    KinesisShards,
    KinesisRecords,
    KafkaPollers,
    Pushes,
    Connections,
    Logs,
    SignIn,
}

impl Price {
    /// Dollars, for how many, of what.
    fn listed(self, demand: &Demand) -> (f64, f64, &'static str) {
        match self {
            Self::Cloudfront => (1.00, 1e6, "CloudFront requests"),
            Self::CloudfrontFunctions => (0.10, 1e6, "CloudFront Functions runs"),
            Self::Transfer => (0.085, 1.0, "GB sent by CloudFront"),
            Self::Waf => (0.60, 1e6, "WAF requests"),
            Self::Gateway => (1.00, 1e6, "API Gateway requests"),
            Self::LambdaRequests => (0.20, 1e6, "Lambda requests"),
            Self::LambdaTime => (13.3334, 1e6, "Lambda GB-seconds"),
            Self::LambdaProvisioned => (3.3334, 1e6, "Lambda GB-seconds kept warm"),
            // That of a c7g instance, and 15% for Lambda.
            Self::ManagedInstances => (0.0417, 1.0, "Managed Instances vCPU-hours"),
            Self::Nat => (0.045, 1.0, "NAT gateway hours and GB, to the bot check"),
            Self::Writes => (0.625, 1e6, "DynamoDB write units"),
            Self::Reads => (0.125, 1e6, "DynamoDB read units"),
            Self::Warming => (0.00065, 1.0, "DynamoDB write units/s warmed, once"),
            Self::KinesisShards => (0.015, 1.0, "Kinesis shard-hours"),
            Self::KinesisRecords => (0.014, 1e6, "Kinesis records"),
            Self::KafkaPollers => (0.185, 1.0, "hours of up to ten Kafka pollers"),
            Self::Pushes => (1.00, 1e6, "AppSync Events operations"),
            Self::Connections => (0.08, 1e6, "AppSync connection-minutes"),
            Self::Logs => (0.50, 1.0, "GB of logs"),
            Self::SignIn if demand.event.sign_in == SignIn::Essentials => {
                (0.015, 1.0, "Cognito Essentials users")
            }
            Self::SignIn => (cognito_lite(demand.sign_ins()), 1.0, "Cognito Lite users"),
        }
    }

    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}

/// The average for each of a month's users, who get cheaper from each of these numbers on.
fn cognito_lite(users: f64) -> f64 {
    let (mut left, mut dollars) = (users, 0.0);
    for (from, price) in [(1e7, 0.0025), (1e6, 0.00325), (1e5, 0.0046), (0.0, 0.0055)] {
        dollars += (left - from).max(0.0) * price;
        left = left.min(from);
    }
    (dollars / users.max(1.0) * 1e5).round() / 1e5
}

pub fn parse_price(text: &str) -> anyhow::Result<(Price, f64)> {
    let (name, dollars) =
        text.split_once('=').context("expected NAME=DOLLARS, as in gateway=1.11")?;
    let price = Price::from_str(name, true).map_err(|_| {
        let names: Vec<_> = Price::value_variants().iter().map(|price| price.name()).collect();
        anyhow!("the names are {}", names.join(", "))
    })?;
    let dollars = dollars.parse().ok().filter(|dollars| (0.0..1e9).contains(dollars));
    Ok((price, dollars.context("expected dollars, 0 or more, with a point for decimals")?))
}

#[derive(Serialize)]
pub struct Line {
    pub name: Price,
    pub what: &'static str,
    pub quantity: f64,
    /// Dollars for `per` of them.
    pub price: f64,
    pub per: f64,
    pub dollars: f64,
}

#[derive(Serialize)]
pub struct Bill {
    pub prices_as_of: &'static str,
    pub lines: Vec<Line>,
    pub dollars: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_out: Option<&'static str>,
}

impl Bill {
    pub fn new(demand: &Demand, parameters: &Parameters, own_prices: &[(Price, f64)]) -> Self {
        let line = |name: Price| {
            let (listed, per, what) = name.listed(demand);
            let own = own_prices.iter().rfind(|(price, _)| *price == name);
            let price = own.map_or(listed, |&(_, dollars)| dollars);
            let quantity = quantity(name, demand, parameters);
            Line { name, what, quantity, price, per, dollars: quantity / per * price }
        };
        let lines = Price::value_variants().iter().copied().map(line);
        let lines: Vec<_> = lines.filter(|line| line.quantity > 0.0).collect();
        Self {
            prices_as_of: PRICES_AS_OF,
            dollars: lines.iter().map(|line| line.dollars).sum(),
            lines,
            left_out: (demand.guests() > 0.0).then_some("the fee of the bot check's provider"),
        }
    }
}

fn quantity(price: Price, demand: &Demand, parameters: &Parameters) -> f64 {
    let Demand { event, seconds, writes, subscribers, .. } = *demand;
    let edge_reads = demand.edge_reads * demand.reading_seconds();
    let (guests, pages) = (demand.guests(), demand.pages());
    let api_requests = (writes + guests) * demand.edge_requests_per_write() + edge_reads;
    let edge_requests = api_requests + pages;
    let shards = parameters.log_shards as f64;
    let consumers = shards + parameters.partitions as f64;
    // What is billed by the hour is taken to stand from an hour before the event until its end.
    let standing_seconds = seconds + 3600.0;
    match price {
        Price::Cloudfront => edge_requests,
        Price::CloudfrontFunctions => api_requests,
        Price::Transfer => api_requests * REPLY_SIZE + pages * PAGE_SIZE,
        Price::Waf if event.firewall => edge_requests,
        Price::Gateway => demand.requests(),
        Price::LambdaRequests => demand.requests() + consumers * seconds,
        Price::LambdaTime => {
            let requests = demand.requests() - guests - demand.through_api(writes)
                + demand.on_ordinary_lambda(writes);
            let waiting = (guests - demand.managed_guests(guests)) * CHECK_SECONDS;
            let tick_memory = parameters.tick_memory as f64 / 1024.0;
            // A second tick stands by, and a shard's consumer is busy at most all of the time.
            let consumers = shards * parameters.ingest_memory as f64 / 1024.0
                + parameters.partitions as f64 * KAFKA_MEMORY;
            let recount = demand.recount().map(|it| it.gigabyte_seconds(parameters.tick_memory));
            let background = seconds * (2.0 * tick_memory + consumers) + recount.unwrap_or(0.0);
            (requests * event.latency.as_secs_f64() + waiting) * REQUEST_MEMORY + background
        }
        Price::LambdaProvisioned => {
            parameters.provisioned as f64 * REQUEST_MEMORY * standing_seconds
        }
        Price::ManagedInstances => demand.managed_vcpus() * standing_seconds / 3600.0,
        Price::Nat if demand.managed_guests(guests) > 0.0 => {
            standing_seconds / 3600.0 + guests * CHECK_SIZE
        }
        Price::Writes => demand.total_units().write,
        Price::Reads => demand.total_units().read,
        Price::Warming => {
            let warmed = parameters.main_write_units + parameters.orders_write_units;
            (warmed - 2 * NEW_TABLE_WRITE_UNITS) as f64
        }
        Price::KinesisShards => shards * standing_seconds / 3600.0,
        Price::KinesisRecords if shards > 0.0 => writes,
        Price::KafkaPollers => parameters.pollers.div_ceil(10) as f64 * standing_seconds / 3600.0,
        // Connecting and subscribing, then a message each second.
        Price::Pushes => subscribers * (2.0 + seconds),
        Price::Connections => subscribers * seconds / 60.0,
        Price::Logs => demand.requests() * LOG_LINE_SIZE,
        Price::SignIn => demand.sign_ins(),
        Price::Waf | Price::Nat | Price::KinesisRecords => 0.0,
    }
}
