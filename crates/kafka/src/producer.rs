//! Events to a topic, keyed by their order or poll.

use std::collections::BTreeMap;
use std::time::Duration;

use async_trait::async_trait;
use futures::future::join_all;
use rskafka::chrono::DateTime;
use rskafka::client::partition::{Compression, PartitionClient};
use rskafka::record::Record;
use throng_events::{Destination, Message, Outcome, Width};
use tokio::sync::Mutex;
use tokio::time::Instant;

use crate::Cluster;

/// Then it connects anew, and so learns of partitions that were added.
const CONNECTION_AGE_MAX: Duration = Duration::from_secs(5 * 60);

pub struct Producer {
    cluster: Cluster,
    topic: String,
    open: Mutex<Option<(Instant, Vec<PartitionClient>)>>,
}

impl Producer {
    pub fn new(cluster: Cluster, topic: String) -> Self {
        Self { cluster, topic, open: Mutex::default() }
    }
}

#[async_trait]
impl Destination for Producer {
    fn name(&self) -> &'static str {
        "kafka"
    }

    fn width(&self) -> Width {
        Width { messages_per_call: 1_000, calls_at_once: 1 }
    }

    async fn send(&self, messages: &[&Message]) -> Result<Vec<Outcome>, String> {
        // Put back only after a success, so that a call which fails or hangs leads to a new one.
        let open = self.open.lock().await.take();
        let (since, partitions) = match open.filter(|it| it.0.elapsed() < CONNECTION_AGE_MAX) {
            Some(open) => open,
            None => (Instant::now(), self.cluster.open(&self.topic).await?),
        };
        let homes: Vec<_> =
            messages.iter().map(|it| partition(&it.event.subject, partitions.len())).collect();
        let mut batches = vec![Vec::new(); partitions.len()];
        for (message, &home) in messages.iter().zip(&homes) {
            batches[home].push(record(message));
        }
        let mut calls = Vec::new();
        for (partition, batch) in partitions.iter().zip(batches) {
            calls.push(partition.produce(batch, Compression::NoCompression));
        }
        let answers = join_all(calls).await;
        if answers.iter().all(Result::is_ok) {
            *self.open.lock().await = Some((since, partitions));
        }
        let outcome = |home: usize| answers[home].as_ref().map(drop).map_err(ToString::to_string);
        Ok(homes.into_iter().map(outcome).collect())
    }
}

/// As Kafka's own producer chooses it, so that the topic can be joined with others by key.
fn partition(key: &str, partitions: usize) -> usize {
    (murmur2::murmur2(key.as_bytes(), murmur2::KAFKA_SEED) & 0x7fff_ffff) as usize % partitions
}

fn record(Message { event, body }: &Message) -> Record {
    let headers = [("id", &event.id), ("type", &event.kind)];
    Record {
        key: Some(event.subject.clone().into()),
        value: Some(body.clone().into()),
        headers: BTreeMap::from(headers.map(|(name, value)| (name.into(), value.clone().into()))),
        timestamp: DateTime::from_timestamp_millis(event.timestamp.millis()).unwrap_or_default(),
    }
}
