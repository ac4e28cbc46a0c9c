//! Counting a partition's records once, however they are fetched again and cut into batches.
//!
//! Votes, likes and adds with a key are safe to repeat as they are. Other adds are summed, and a sum
//! depends on where its batch was cut. So the sums are stored, in the write that moves the partition's
//! checkpoint past their records, and only then added, under a key. Whoever comes next adds the stored
//! sums again, and never makes others of the same records.

use throng_core::background::Gauge;
use throng_core::error::Result;
use throng_core::polls::topic;
use throng_core::{Env, log};

use crate::checkpoint::{Checkpoint, Progress, Sums};
use crate::step::{Refusal, Step};
use crate::{Fetched, Partition, Record, apply};

/// The sums of so many fit an item, whatever their counters' ids.
const STEP_RECORDS_MAX: usize = 2_000;

/// Counts or sets aside what was `fetched` from the checkpoint as it was `seen`. Gives the next offset.
pub async fn consume(
    env: &Env,
    partition: &Partition,
    seen: &Progress,
    fetched: &Fetched,
) -> Result<i64> {
    let (mut lease, Checkpoint { mut progress }) = Checkpoint::acquire(env, partition).await?;
    lease.during(add(env, partition, progress.owed.take())).await??;

    // Otherwise another consumer has been here since the fetch.
    let is_as_seen = (&progress.topic_id, progress.next) == (&seen.topic_id, seen.next);
    if is_as_seen && lease.during(line_up(env, partition, &mut progress, fetched)).await?? {
        for records in fetched.records.chunks(STEP_RECORDS_MAX) {
            let step = Step::new(partition, records, env.now());
            let apply =
                async { set_aside(env, partition, apply::records(env, &step).await?).await };
            lease.during(apply).await??;

            progress.next = records[records.len() - 1].offset + 1;
            if !step.sums.is_empty() {
                let (from, key) =
                    (records[0].offset, env.token().parse().expect("a token is a key"));
                progress.owed = Some(Sums { from, at: env.now(), key, by_counter: step.sums });
            }
            // The release below stores the last step, unless that has sums to store first.
            if progress.owed.is_some() || records.len() == STEP_RECORDS_MAX {
                lease.save(Checkpoint { progress: progress.clone() }).await?;
                lease.during(add(env, partition, progress.owed.take())).await??;
            }
        }
        progress.next = fetched.next;
    }
    let next = progress.next;
    lease.release(Checkpoint { progress }).await?;
    if let Some(last) = fetched.records.last().filter(|last| last.timestamp.millis() > 0) {
        Gauge::KafkaLagMs.report(env, env.now().since(last.timestamp).as_millis() as u64).await;
    }
    Ok(next)
}

/// Moves the checkpoint to where `fetched` starts, and reports any gap between the two. It is false if
/// the topic has been made anew, and must be fetched from its start.
async fn line_up(
    env: &Env,
    partition: &Partition,
    progress: &mut Progress,
    fetched: &Fetched,
) -> Result<bool> {
    let (next, from) = (progress.next, fetched.from);
    let note = async |cause| {
        // The id tells it from a gap at the same offset of an earlier topic.
        let (partition_key, sequence) = (fetched.topic_id.clone(), next.to_string());
        let gap = log::Record {
            partition_key,
            sequence,
            arrived_at: Default::default(),
            data: Vec::new(),
        };
        keep(env, partition, &[(gap, cause)]).await
    };
    let known_id = progress.topic_id.replace(fetched.topic_id.clone());
    if known_id.as_ref().is_some_and(|id| *id != fetched.topic_id) {
        note(format!("the topic was made anew; the old one had been read up to offset {next}"))
            .await?;
        progress.next = 0;
        return Ok(false);
    }
    let is_new = known_id.is_none() && next == 0;
    if from > 0 && is_new && topic::read_through(env, &partition.topic).await?.is_none() {
        tracing::warn!(partition.number, from, "the topic is first read from past its offset 0");
    } else if from != next {
        let survivor = fetched.records.first().map(|it| it.timestamp).filter(|it| it.millis() > 0);
        topic::mark_loss(env, survivor.map_or(env.now(), |at| at.min(env.now()))).await?;
        note(match from > next {
            true => format!("the topic dropped offsets {next} to {} unread", from - 1),
            false => format!("the topic lost its end, and went back from offset {next} to {from}"),
        })
        .await?;
    }
    progress.next = from;
    Ok(true)
}

async fn add(env: &Env, partition: &Partition, sums: Option<Sums>) -> Result<()> {
    let Some(sums) = sums else { return Ok(()) };
    set_aside(env, partition, apply::sums(env, &sums).await?).await
}

async fn set_aside(env: &Env, partition: &Partition, refusals: Vec<Refusal>) -> Result<()> {
    let logged = |(record, cause): Refusal| {
        let Record { offset, timestamp, key, value } = record.anonymous();
        let partition_key = String::from_utf8_lossy(&key).chars().take(256).collect();
        let arrived_at = timestamp.max(Default::default());
        (
            log::Record {
                partition_key,
                sequence: offset.to_string(),
                arrived_at,
                data: value.into(),
            },
            cause,
        )
    };
    keep(env, partition, &refusals.into_iter().map(logged).collect::<Vec<_>>()).await
}

async fn keep(env: &Env, partition: &Partition, records: &[(log::Record, String)]) -> Result<()> {
    let source = format!("kafka:{}", partition.topic);
    log::set_aside::keep_all(env, (&source, &partition.number.to_string()), records).await
}
