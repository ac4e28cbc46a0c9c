//! Where `throng dev` keeps things: the log, and the embedded store or another server.

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Context, anyhow};
use aws_sdk_dynamodb::Client;
use futures::future::OptionFuture;
use throng_core::{Clock, Tables, Time};
use throng_local::{
    Engine, Faults, Realistic, Stream, Throughput, endpoint_config, endpoint_streams_config,
};

use crate::Options;
use crate::directory::{DataDirectory, Part};

/// The store's client has no timeouts of its own, and a server may accept and never answer.
const CREATE_TABLES_TIMEOUT: Duration = Duration::from_secs(20);

pub struct Storage {
    pub client: Client,
    pub table_streams: aws_sdk_dynamodbstreams::Client,
    pub tables: Tables,
    pub stream: Stream,
    /// Absent with `--dynamodb-endpoint`.
    pub engine: Option<Engine>,
    /// Absent with `--memory`.
    pub directory: Option<DataDirectory>,
}

impl Storage {
    pub async fn open(options: &Options, clock: Clock) -> anyhow::Result<Self> {
        let mut directory =
            (!options.memory).then(|| DataDirectory::claim(&options.data_dir)).transpose()?;
        if let Some(directory) = &mut directory {
            directory.check(parts(options.dynamodb_endpoint.is_none()), options.salvage)?;
        }
        let stream = match &directory {
            Some(directory) => directory.open_log()?,
            None => Stream::transient(),
        };
        let stream = stream.with_clock(move || clock.now().since(Time::default()));
        let seed = options.seed.unwrap_or_else(rand::random);
        let (plain, streams, realistic, engine) = match &options.dynamodb_endpoint {
            Some(url) => (
                endpoint_config(url),
                endpoint_streams_config(url),
                Realistic::over_endpoint(url, seed),
                None,
            ),
            None => {
                let engine = match &directory {
                    Some(directory) => directory.open_store()?,
                    None => Engine::memory(),
                };
                (
                    engine.sdk_config(),
                    engine.streams_config(),
                    Realistic::over(&engine, seed),
                    Some(engine),
                )
            }
        };
        realistic.set_faults(options.fault_chance.map_or(Faults::OCCASIONAL, Faults::each));
        let config = if options.realistic { realistic.sdk_config() } else { plain };

        let tables = Tables::named(&options.table);
        let client = throng_core::store::client(config);
        create(&tables, &client, engine.is_some()).await.with_context(|| {
            match &options.dynamodb_endpoint {
                Some(url) => {
                    format!("cannot create the tables at {url}; is DynamoDB running there?")
                }
                None => match engine.as_ref().and_then(Engine::fault) {
                    Some(fault) => fault.to_string(),
                    None => "cannot create the tables".to_owned(),
                },
            }
        })?;
        constrain(&realistic, options);
        let table_streams = aws_sdk_dynamodbstreams::Client::from_conf(streams.build());
        Ok(Self { client, table_streams, tables, stream, engine, directory })
    }

    /// Ends once the store is known to be sound, or not to be. To be called before it is used.
    pub fn finish_check(&self) -> impl Future<Output = anyhow::Result<()>> + use<> {
        let on_disk = self.directory.as_ref().zip(self.engine.as_ref());
        let check = on_disk.map(|(directory, engine)| directory.finish_check(engine));
        async { OptionFuture::from(check).await.unwrap_or(Ok(())) }
    }

    /// The parts of the data directory that are in use.
    pub fn parts(&self) -> &'static [Part] {
        parts(self.engine.is_some())
    }
}

/// Comes after the tables are made, which a slow store would hold up.
fn constrain(realistic: &Realistic, options: &Options) {
    realistic.set_delay(Duration::from_millis(options.store_delay.unwrap_or(0).into()));
    let units = |flag: Option<NonZeroU32>, usual| flag.map_or(usual, |units| units.get().into());
    let reads = units(options.read_units, Throughput::NEW_TABLE.read_units);
    let writes = units(options.write_units, Throughput::NEW_TABLE.write_units);
    realistic.set_throughput(&options.table, Throughput::new(reads, writes));
}

fn parts(is_embedded: bool) -> &'static [Part] {
    if is_embedded { &[Part::Store, Part::Log] } else { &[Part::Log] }
}

async fn create(tables: &Tables, client: &Client, is_embedded: bool) -> anyhow::Result<()> {
    if is_embedded {
        // Asking whether a table is ready would have the store count all its items.
        let names = client.list_tables().send().await?.table_names.unwrap_or_default();
        if [&tables.orders, &tables.agenda, &tables.main].iter().all(|name| names.contains(name)) {
            return Ok(());
        }
    }
    let created = tokio::time::timeout(CREATE_TABLES_TIMEOUT, tables.create_if_missing(client));
    Ok(created.await.map_err(|_| anyhow!("no answer in {CREATE_TABLES_TIMEOUT:?}"))??)
}
