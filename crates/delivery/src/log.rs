//! What Lambda's event source mapping does with one shard of the log, for `throng dev` and the
//! simulator.

use std::time::Duration;

use throng_core::Env;
use throng_core::error::Result;
use throng_core::log::{Cursor, Record};
use tokio::time::{Instant, sleep, sleep_until};

/// The most that one read of Kinesis gives.
const PAGE_MAX: usize = 10_000;

const RETRY_PAUSE: Duration = Duration::from_millis(100);

/// A mapping's settings, and the function that it invokes.
pub trait LogMapping: Send {
    /// How long a batch gathers, unless it is full. Each batch costs every lane a read and a write,
    /// so small ones would cost more than their records.
    const BATCH_WINDOW: Duration;

    fn batch_size(&self) -> usize;

    /// Says how many of the leading records are done with. The rest are offered again.
    fn invoke(
        &mut self,
        shard: &str,
        records: &[Record],
    ) -> impl Future<Output = Result<usize>> + Send;

    /// Waits before reading an empty shard again.
    fn idle(&self) -> impl Future<Output = ()> + Send {
        sleep(Self::BATCH_WINDOW)
    }
}

/// Feeds `mapping` from the shard's oldest record, until resharding ends the shard.
pub async fn follow_log<M: LogMapping>(env: &Env, shard: &str, mut mapping: M) -> Result<()> {
    let (mut cursor, mut checkpoint) = (Cursor::after(shard, None), None);
    loop {
        let (window_ends, size) = (Instant::now() + M::BATCH_WINDOW, mapping.batch_size());
        let Some(records) = gather(env, &mut cursor, size).await? else { return Ok(()) };
        if records.is_empty() {
            if !cursor.has_ended() {
                mapping.idle().await;
            }
            continue;
        }
        let done = mapping.invoke(shard, &records).await?;
        checkpoint = records[..done].last().map(|last| last.sequence.clone()).or(checkpoint);
        if done < records.len() {
            cursor = Cursor::after(shard, checkpoint.as_deref());
            sleep(RETRY_PAUSE).await;
        } else if records.len() < size && !cursor.has_ended() {
            sleep_until(window_ends).await;
        }
    }
}

/// Up to `size` records that are in the shard already, or none at its end.
async fn gather(env: &Env, cursor: &mut Cursor, size: usize) -> Result<Option<Vec<Record>>> {
    let Some(mut records) = cursor.next(env, size.min(PAGE_MAX)).await? else { return Ok(None) };
    let mut page = records.len();
    while page == PAGE_MAX && records.len() < size {
        let more =
            cursor.next(env, (size - records.len()).min(PAGE_MAX)).await?.unwrap_or_default();
        page = more.len();
        records.extend(more);
    }
    Ok(Some(records))
}
