//! The event of Lambda's Kafka mapping.

use std::collections::BTreeMap;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures::future::join_all;
use serde::Deserialize;
use throng_core::error::Result;
use throng_core::{Env, Time};

use crate::{Partition, Record, consume};

/// Left before Lambda's timeout, to report and to answer.
const WIND_DOWN: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
pub struct Batch {
    /// By topic and partition.
    records: BTreeMap<String, Vec<Encoded>>,
}

#[derive(Deserialize)]
struct Encoded {
    topic: String,
    partition: i32,
    offset: i64,
    timestamp: i64,
    key: Option<String>,
    value: Option<String>,
}

/// Handles one invocation, which has `remaining` left. A failure has Lambda repeat the whole batch.
pub async fn handle(env: &Env, batch: Batch, remaining: Duration) -> Result<()> {
    let partitions = batch.records.values().map(async |encoded| {
        let Some(first) = encoded.first() else { return Ok(()) };
        let partition = Partition { topic: first.topic.clone(), number: first.partition };
        let records: Vec<_> = encoded.iter().map(record).collect();
        consume(env, &partition, &records, remaining.saturating_sub(WIND_DOWN)).await
    });
    join_all(partitions).await.into_iter().collect()
}

fn record(encoded: &Encoded) -> Record {
    let decode = |text: &Option<String>| {
        let text = text.as_deref().unwrap_or_default();
        STANDARD.decode(text).unwrap_or_else(|_| text.into())
    };
    let timestamp = Time::from_millis(encoded.timestamp);
    Record {
        offset: encoded.offset,
        timestamp,
        key: decode(&encoded.key),
        value: decode(&encoded.value),
    }
}
