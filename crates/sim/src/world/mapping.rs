//! Feeds the log to `ingest` as Lambda's event source mapping does, or worse.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use throng_core::error::Error;
use throng_core::log::{self, Record, Shard};
use throng_delivery::{LogMapping, follow_log};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::World;

/// The template's batch size and window.
const BATCH_RECORDS_MAX: usize = 5_000;
const BATCH_WINDOW: Duration = Duration::from_secs(1);

const TIMEOUT: Duration = Duration::from_secs(120);

impl World {
    /// Starts consuming the log, for the rest of the run.
    pub(crate) fn start_mapping(&self) {
        self.spawn(self.clone().poll_shards());
    }

    /// Closes the log's shards and opens `shards` even ones.
    pub(crate) fn reshard(&self, shards: usize) {
        self.0.stream.reshard(shards);
    }

    /// Lambda is thought to take a shard only after its parents. On a bad day this one does not.
    async fn poll_shards(self) -> Result<()> {
        let mut pollers = BTreeMap::<String, JoinHandle<()>>::new();
        loop {
            for Shard { id, parents, .. } in Shard::list(&self.inspector()).await? {
                let has_ended = |parent| pollers.get(parent).is_some_and(JoinHandle::is_finished);
                let may_start = parents.iter().all(has_ended) || self.is_troubled();
                if may_start && !pollers.contains_key(&id) {
                    pollers.insert(id.clone(), self.spawn(self.clone().poll_shard(id)));
                }
            }
            sleep(BATCH_WINDOW / 4).await;
        }
    }

    fn is_troubled(&self) -> bool {
        self.trouble().deaths > 0.0
    }

    async fn poll_shard(self, shard: String) -> Result<()> {
        self.pause(0..=BATCH_WINDOW.as_millis() as u64).await;
        Ok(follow_log(&self.inspector(), &shard, Mapping(self)).await?)
    }
}

struct Mapping(World);

impl LogMapping for Mapping {
    const BATCH_WINDOW: Duration = BATCH_WINDOW;

    fn batch_size(&self) -> usize {
        let is_cut = self.0.chance(self.0.trouble().deaths.sqrt());
        if is_cut { self.0.random(1..=30) } else { BATCH_RECORDS_MAX }
    }

    async fn invoke(&mut self, shard: &str, records: &[Record]) -> Result<usize, Error> {
        let world = &self.0;
        let deaths = world.trouble().deaths;
        if world.chance(deaths) {
            // Given up for lost, and yet it runs on beside the next delivery.
            let (env, shard, records) = (world.new_env(), shard.to_owned(), records.to_vec());
            world.spawn(async move { log::consume(&env, &shard, &records).await.or(Ok(())) });
            return Ok(0);
        }
        let lifetime = if world.chance(deaths) { world.millis(0..=100) } else { TIMEOUT };
        let environment = world.borrow_consumer();
        environment.start_up().await;
        let work = environment.run(log::consume(&environment.env, shard, records));
        let work = world.0.consumer.measure(work);
        let Ok(Some(outcome)) = timeout(lifetime, work).await else { return Ok(0) };
        world.return_consumer(environment);
        Ok(match outcome {
            // The function's reply is lost.
            _ if world.chance(deaths) => 0,
            Ok(()) => records.len(),
            Err(stalled) => records.iter().take_while(|it| it.sequence != stalled.sequence).count(),
        })
    }
}
