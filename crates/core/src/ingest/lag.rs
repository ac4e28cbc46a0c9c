//! How far behind the consumers are. Each shard has its own reading, so that those which keep up
//! do not hide one that is stuck.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;

use crate::base::{Metric, Result, Time};
use crate::resource::Reading;
use crate::storage::{CROWD_BUDGET, Call, Env, Item, Partition, Table, Write};

/// A steady lag is stored this often, which adds little to the cost of a batch each second.
const INTERVAL: Duration = Duration::from_secs(10);

/// A lag that has changed by this much is stored at once.
const CHANGE: Duration = Duration::from_secs(2);

/// A shard with less lag is keeping up. An environment meets many shards and cannot know what others
/// have stored for them, so it stores such a lag for one batch in [`SAMPLED_ONE_IN`].
const USUAL_MAX: Duration = Duration::from_secs(3);
const SAMPLED_ONE_IN: u32 = 20;

/// The longest that a busy shard goes without a reading: a batch that runs to Lambda's timeout.
const BATCH_TIME_MAX: Duration = Duration::from_secs(120);

const KEPT: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// What this environment last stored for each shard, and when.
#[derive(Default)]
struct LastReport(Mutex<HashMap<String, (Time, Duration)>>);

fn partition() -> Partition {
    Table::Main.partition("log-lag")
}

/// A failure costs only the reading.
pub(crate) async fn report_lag(env: &Env, shard: &str, lag: Duration) {
    let (now, millis) = (env.now(), lag.as_millis() as u64);
    env.metrics().gauge(Metric::LogLagMs, millis);
    let Some(log) = env.log() else { return };
    let reports = env.memory::<LastReport>();
    {
        let mut reports = reports.0.lock();
        reports.retain(|_, (at, _)| now.since(*at) < INTERVAL);
        let is_news = match reports.get(shard) {
            Some((_, last)) => last.abs_diff(lag) >= CHANGE,
            None => lag > USUAL_MAX || reports.is_empty() || env.random(0..SAMPLED_ONE_IN) == 0,
        };
        if !is_news {
            return;
        }
        reports.insert(shard.to_owned(), (now, lag));
    }
    let key = partition().key(format!("{}/{shard}", log.stream()));
    let reading = Write::store(key, &Reading { level: millis, at: now }).expiring(now + KEPT);
    env.within(CROWD_BUDGET).best_effort().try_write(&[reading]).await.ok();
}

/// The longest wait among the shards' latest batches. A shard that has gone quiet has none.
pub(crate) async fn worst_lag(call: &Call<'_>) -> Result<Option<Duration>> {
    let items = call.query(partition().query()).await?;
    let readings = items.iter().map(Item::decode).collect::<Result<Vec<Reading>>>()?;
    let lags = readings.iter().map(|reading| {
        let lag = Duration::from_millis(reading.level);
        let next_due = reading.at + INTERVAL + CHANGE + lag.min(BATCH_TIME_MAX);
        if call.now() < next_due { lag } else { Duration::ZERO }
    });
    Ok(lags.max())
}
