//! Starts ticks as the deployed triggers do, or worse.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Result;
use async_trait::async_trait;
use aws_sdk_dynamodbstreams::types::OperationType;
use serde_json::Value;
use throng_core::Time;
use throng_core::tick::{self, Options, Publisher};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout};

use super::{Ticks, World};

const SCHEDULE: Duration = Duration::from_secs(60);
/// How often Lambda polls a stream.
const POLL: Duration = Duration::from_millis(250);
const RUN_FOR: Duration = Duration::from_secs(130);
const LIMIT: Duration = Duration::from_secs(840);

/// A public reply, as pushed to subscribers.
#[derive(Clone, Debug)]
pub struct Push {
    pub at: Time,
    pub body: Value,
}

impl World {
    pub(super) async fn trigger_ticks(self) -> Result<()> {
        let mut agenda = self.stream(&self.tables().agenda).await?;
        let mut scheduled_at = Instant::now() + SCHEDULE;
        // Lambda waits for the invocation that a stream began before it begins another.
        let mut woken: Option<JoinHandle<()>> = None;
        let mut was_troubled = false;
        loop {
            sleep(if self.0.is_dozing.load(Ordering::Relaxed) { SCHEDULE } else { POLL }).await;
            let ticks = self.trouble().ticks;
            // Skips to the schedule's next firing, rather than simulate an idle minute.
            if std::mem::replace(&mut was_troubled, ticks != Ticks::Normal) && !was_troubled {
                scheduled_at = Instant::now();
            }
            if ticks == Ticks::Absent {
                continue;
            }
            if Instant::now() >= scheduled_at {
                // Once, however many minutes have been skipped.
                while Instant::now() >= scheduled_at {
                    scheduled_at += SCHEDULE;
                }
                self.start_tick(LIMIT);
            }
            if woken.as_ref().is_none_or(JoinHandle::is_finished) {
                let records = agenda.catch_up().await?;
                if records.iter().any(|record| record.event_name != Some(OperationType::Remove)) {
                    woken = Some(self.start_tick(LIMIT));
                }
            }
            if ticks != Ticks::Normal && self.chance(0.2) {
                self.start_tick(self.millis(2_000..=8_000));
            }
        }
    }

    /// Lets a long time pass with no request. The agenda's stream is then polled only as often as
    /// the schedule fires, so that a month takes seconds.
    pub(crate) async fn doze(&self, time: Duration) {
        self.0.is_dozing.store(time > SCHEDULE, Ordering::Relaxed);
        sleep(time.saturating_sub(SCHEDULE)).await;
        self.0.is_dozing.store(false, Ordering::Relaxed);
        sleep(time.min(SCHEDULE)).await;
    }

    fn start_tick(&self, lifetime: Duration) -> JoinHandle<()> {
        let dying = self.trouble().ticks == Ticks::Dying;
        let lifetime = if dying { self.millis(0..=4_000) } else { lifetime };
        let (env, publisher) = (self.background_env(), Arc::new(self.clone()));
        let options = Options { run_for: RUN_FOR, limit: LIMIT, publisher: Some(publisher) };
        self.spawn(self.0.background.measure(async move {
            // A tick that fails or is cut off leaves its work to the next.
            let _ = timeout(lifetime, tick::run(&env, options)).await;
            Ok(())
        }))
    }
}

#[async_trait]
impl Publisher for World {
    async fn publish(&self, change: &tick::Push) -> Result<(), Box<dyn Error + Send + Sync>> {
        sleep(self.millis(5..=30)).await;
        if self.chance(self.trouble().faults.error) {
            return Err("the publisher failed".into());
        }
        self.0.pushes.lock().push(Push { at: self.now(), body: change.body.clone() });
        Ok(())
    }
}
