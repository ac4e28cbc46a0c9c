//! Levels that the consumers of events and of Kafka store for the status.

use crate::resource::readings;
use crate::storage::{CROWD_BUDGET, Env};

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Gauge {
    /// Events that a destination has not taken.
    KeptEvents,
    /// How long the last batch of events had waited in the stream.
    EventLagMs,
    /// How long the last batch of records had waited in the topic.
    KafkaLagMs,
}

impl Gauge {
    pub(super) fn name(self) -> String {
        format!("{self:?}")
    }

    /// A failure is only logged, as the next report replaces this one.
    pub async fn report(self, env: &Env, level: u64) {
        let reading = readings::set(env, &self.name(), level);
        if let Err(error) = env.operation(CROWD_BUDGET).ensure(reading).await {
            tracing::warn!(%error, gauge = ?self, "cannot report to the status page");
        }
    }
}
