//! Stands in for Kinesis and its event source mapping: the embedded log, fed to the real consumer.

use std::collections::HashMap;
use std::time::Duration;

use throng_core::error::{Error, Result};
use throng_core::log::{self, Record, Shard};
use throng_core::{Env, polls};
use throng_delivery::{LogMapping, follow_log};
use throng_local::Stream;
use tokio::task::JoinSet;
use tokio::time::sleep;

/// After a quiet spell, so that a lone vote shows at once.
const FIRST_WINDOW: Duration = Duration::from_millis(20);

/// A large batch is consumed in parts, so that it has several processors.
const RECORDS_PER_PART: usize = 2_500;
const PARTS_MAX: usize = 4;

const RETRY_PAUSE: Duration = Duration::from_secs(1);
const DRAIN_PAUSE: Duration = Duration::from_millis(500);

/// Consumes the log from its oldest record, and trims what has been consumed.
pub async fn consume_forever(env: Env, stream: Stream) {
    loop {
        if let Err(error) = consume(&env, &stream).await {
            tracing::warn!(%error, "cannot consume the log, and will try again");
        }
        sleep(RETRY_PAUSE).await;
    }
}

async fn consume(env: &Env, stream: &Stream) -> anyhow::Result<()> {
    let shards = Shard::list(env).await?;
    let [Shard { id: shard, .. }] = &shards[..] else { anyhow::bail!("it must have one shard") };
    Ok(follow_log(env, shard, Mapping { env, stream }).await?)
}

struct Mapping<'a> {
    env: &'a Env,
    stream: &'a Stream,
}

impl LogMapping for Mapping<'_> {
    const BATCH_WINDOW: Duration = Duration::from_millis(500);

    /// One shard stands for many here. With fewer, a backlog would reach each lane in small steps,
    /// whose runs are merged more often.
    fn batch_size(&self) -> usize {
        40_000
    }

    async fn invoke(&mut self, shard: &str, records: &[Record]) -> Result<usize> {
        let mut invocations = JoinSet::new();
        for records in by_key(records) {
            let (env, shard) = (self.env.clone(), shard.to_owned());
            invocations.spawn(async move { log::consume(&env, &shard, &records).await });
        }
        for outcome in invocations.join_all().await {
            outcome.map_err(|stalled| stalled.cause)?;
        }
        let trimmed = self.stream.trim(&records[records.len() - 1].sequence);
        trimmed.map(|()| records.len()).map_err(|cause| Error::Internal(cause.to_string()))
    }

    async fn idle(&self) {
        self.stream.appended().await;
        sleep(FIRST_WINDOW).await;
    }
}

/// Divides a batch as a mapping's parallelization factor does: one key's records stay together, in order.
fn by_key(records: &[Record]) -> Vec<Vec<Record>> {
    let mut parts = vec![Vec::new(); records.len().div_ceil(RECORDS_PER_PART).min(PARTS_MAX)];
    let (count, mut keys) = (parts.len(), HashMap::new());
    for record in records {
        let next = keys.len() % count;
        parts[*keys.entry(&record.partition_key).or_insert(next)].push(record.clone());
    }
    parts
}

/// Sends this log's barriers for the polls that close. Another process on the same tables may be
/// the one that runs `tick`, and cannot reach this log.
pub async fn drain_forever(env: Env) {
    loop {
        if let Err(error) = polls::drain_own_log(&env).await {
            tracing::warn!(%error, "cannot drain the log, and will try again");
        }
        sleep(DRAIN_PAUSE).await;
    }
}

#[cfg(test)]
mod tests {
    use throng_core::Time;

    use super::*;

    #[test]
    fn a_large_batch_is_divided_with_each_keys_records_together_and_in_order() {
        let record = |number: usize| Record {
            partition_key: (number % 6).to_string(),
            sequence: number.to_string(),
            arrived_at: Time::default(),
            data: Vec::new(),
        };
        let records = Vec::from_iter((0..6_000).map(record));
        let numbers = |part: &Vec<Record>| -> Vec<usize> {
            part.iter().map(|record| record.sequence.parse().unwrap()).collect()
        };

        let parts = Vec::from_iter(by_key(&records).iter().map(numbers));

        assert_eq!(parts, [0, 1, 2].map(|first| Vec::from_iter((first..6_000).step_by(3))));
        assert_eq!(by_key(&records[..RECORDS_PER_PART]).len(), 1);
    }
}
