//! The flags of `throng dev`.

use std::net::{IpAddr, Ipv4Addr};
use std::num::{NonZeroU8, NonZeroU16, NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::str::FromStr;

const EXAMPLES: &str = "\
Examples:
  throng dev
  throng dev --memory --port 0
  throng dev --realistic --environments fresh
  throng dev --webhook-url http://127.0.0.1:3000/throng --webhook-secret whsec_…
  throng dev --dynamodb-endpoint http://127.0.0.1:8000";

/// What `throng dev` is started with.
#[derive(Clone, Debug, clap::Parser)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("topic").multiple(true))]
pub struct Options {
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8080)]
    pub port: u16,

    /// The address to listen on. Anyone who can reach it is an admin
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    pub host: IpAddr,

    /// Also answer requests for this host name, and let its pages call the API; may be repeated
    #[arg(long, value_name = "NAME", value_parser = host_name)]
    pub allow_host: Vec<url::Host>,

    /// Where the embedded store and log are kept, across restarts and crashes
    #[arg(long, value_name = "DIR", default_value = ".throng")]
    pub data_dir: PathBuf,

    /// Keep the embedded store and log in memory, and forget them on exit
    #[arg(long, conflicts_with = "data_dir")]
    pub memory: bool,

    /// Start although the data directory has lost writes; polls that may lack votes are never certified
    #[arg(long, conflicts_with = "memory")]
    pub salvage: bool,

    /// Use this DynamoDB-compatible server in place of the embedded store
    #[arg(long, value_name = "URL", value_parser = plain_http_url)]
    pub dynamodb_endpoint: Option<String>,

    /// The name of the main table, which the other tables' names start with
    #[arg(long, value_name = "NAME", default_value = "throng")]
    pub table: String,

    /// Spread requests over N function environments that share nothing, or give each a fresh one
    #[arg(long, value_name = "N|fresh", default_value = "1")]
    pub environments: Spread,

    /// Give the store the latency, limits, conflicts and faults of DynamoDB on AWS
    #[arg(long)]
    pub realistic: bool,

    /// The chance of each kind of fault on each call to the store [default: 0.002]
    #[arg(long, value_name = "0..1", requires = "realistic", value_parser = chance)]
    pub fault_chance: Option<f64>,

    /// Make each call to the store take this many milliseconds longer
    #[arg(long, value_name = "MS", requires = "realistic")]
    pub store_delay: Option<u16>,

    /// The read units a second that the main table serves [default: a new table's 12000]
    #[arg(long, value_name = "N", requires = "realistic")]
    pub read_units: Option<NonZeroU32>,

    /// The write units a second that the main table takes [default: a new table's 4000]
    #[arg(long, value_name = "N", requires = "realistic")]
    pub write_units: Option<NonZeroU32>,

    /// Make the same random choices at every start, secret keys included: for tests
    #[arg(long, value_name = "N", requires = "memory")]
    pub seed: Option<u64>,

    /// Print the time that each request, and each of its calls to the store and the log, takes
    #[arg(long)]
    pub trace: bool,

    /// Deliver orders to this database: postgres://USER:PASSWORD@HOST/NAME or mysql://…
    #[arg(long, value_name = "URL")]
    pub sql_url: Option<String>,

    /// The most orders a second that the database is sent
    #[arg(long, value_name = "N", default_value_t)]
    pub sql_rate: throng_sql::Rate,

    /// POST each change of an order, each transfer and each step of a poll's ending, to this address
    #[arg(long, value_name = "URL", requires = "webhook_secret")]
    pub webhook_url: Option<String>,

    /// Sign them with this: whsec_ and base64
    #[arg(long, value_name = "SECRET", env = "THRONG_WEBHOOK_SECRET", hide_env_values = true)]
    pub webhook_secret: Option<String>,

    /// The most requests that the webhook is sent at once
    #[arg(long, value_name = "1..255", default_value_t = throng_events::CONCURRENCY_DEFAULT)]
    pub webhook_concurrency: NonZeroU8,

    /// Check guests' proofs at this siteverify address [default: any that starts with dev: passes]
    #[arg(long, value_name = "URL", requires = "guest_check_secret", value_parser = web_url)]
    pub guest_check_url: Option<String>,

    /// The secret that it is sent with each
    #[arg(long, value_name = "TEXT", env = "THRONG_GUEST_CHECK_SECRET", hide_env_values = true)]
    pub guest_check_secret: Option<String>,

    /// The provider's script, with which the ballot page gets a proof
    #[arg(long, value_name = "URL", requires_all = ["guest_site_key", "guest_check_url"])]
    #[arg(value_parser = web_url)]
    pub guest_script_url: Option<String>,

    /// The site key that the page gives that script
    #[arg(long, value_name = "TEXT", requires = "guest_script_url")]
    pub guest_site_key: Option<String>,

    /// Sign guests' tokens with this; if repeated, the others only verify [default: a random one]
    #[arg(long, value_name = "SECRET")]
    pub guest_key: Vec<String>,

    /// The most guests that one address may ask for in a minute [default: no limit]
    #[arg(long, value_name = "N")]
    pub guests_per_ip_per_minute: Option<NonZeroU64>,

    /// Kafka's bootstrap servers, which must need no TLS or login
    #[arg(long, value_name = "HOST:PORT,…", value_delimiter = ',', requires = "topic")]
    #[arg(value_parser = host_and_port)]
    pub kafka_brokers: Vec<String>,

    /// Count the votes, likes and adds of this topic
    #[arg(long, value_name = "TOPIC", group = "topic", requires = "kafka_brokers")]
    pub kafka_topic_in: Option<String>,

    /// Send each event to this topic
    #[arg(long, value_name = "TOPIC", group = "topic", requires = "kafka_brokers")]
    pub kafka_topic_out: Option<String>,
}

/// How requests are spread over function environments.
#[derive(Clone, Copy, Debug)]
pub enum Spread {
    Warm(NonZeroU16),
    Fresh,
}

impl FromStr for Spread {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "fresh" => Ok(Self::Fresh),
            count => count.parse().map(Self::Warm).or(Err("expected 1 to 65535, or `fresh`")),
        }
    }
}

fn plain_http_url(text: &str) -> Result<String, &'static str> {
    match url::Url::parse(text) {
        Ok(url) if url.scheme() == "http" => Ok(text.trim_end_matches('/').to_owned()),
        _ => Err("expected a plain HTTP address, such as http://127.0.0.1:8000"),
    }
}

fn web_url(text: &str) -> Result<String, &'static str> {
    let url = url::Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.map(String::from).ok_or("expected an address that starts with https:// or http://")
}

fn host_name(text: &str) -> Result<url::Host, &'static str> {
    let host = url::Host::parse(text).ok().filter(|_| !text.contains(['*', ',']));
    host.ok_or("expected one whole name with no scheme or port, such as throng.test")
}

fn host_and_port(text: &str) -> Result<String, &'static str> {
    match text.rsplit_once(':') {
        Some((host, port)) if !host.contains('/') && port.parse::<u16>().is_ok() => Ok(text.into()),
        _ => Err("expected a host and a port, such as 127.0.0.1:9092"),
    }
}

fn chance(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|chance| (0.0..=1.0).contains(chance)).ok_or("expected 0 to 1")
}
