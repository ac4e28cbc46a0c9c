//! What an environment remembers of the lanes that it has met, so that it reads little of them again.
//!
//! Lambda hands a batch to any environment, so none can count on knowing a lane. What it keeps are
//! copies of items that never change, and a page that was made from an old view is refused.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;
use tokio::time::Instant;

use super::contents::{Contents, RUNS_AT_ONCE};
use super::run_cache::{Room, RunCache};
use crate::base::Result;
use crate::polls::ballot::{Ballot, Receipt};
use crate::storage::{Call, Env, Partition, in_parallel};

/// A lane that has not been used for this long is forgotten.
const IDLE_MAX: Duration = Duration::from_secs(600);

pub(super) struct Remembered {
    pub contents: Contents,
    runs: Vec<RunCache>,
    room: Arc<Room>,
}

impl Remembered {
    /// The ballots that have one of `receipts`, which are in order. A voter's come oldest first.
    pub async fn find(&mut self, call: &Call<'_>, receipts: &[Receipt]) -> Result<Vec<Ballot>> {
        let Self { contents, runs, room } = self;
        // A merge replaces the newest runs, and leaves the others where they are.
        let latest = &contents.index.runs;
        runs.truncate(runs.iter().zip(latest).take_while(|(it, run)| it.run == **run).count());
        runs.extend(latest[runs.len()..].iter().cloned().map(RunCache::new));

        let searches =
            runs.iter_mut().map(|run| run.find(call, (&contents.partition, room), receipts));
        let mut found = in_parallel(RUNS_AT_ONCE, searches).await?.concat();
        found.extend(contents.in_tail(receipts)?);
        Ok(found)
    }
}

/// One environment's lanes, by partition key.
#[derive(Default)]
struct Memory {
    lanes: Mutex<BTreeMap<String, Slot>>,
    room: OnceLock<Arc<Room>>,
}

struct Slot {
    lane: Arc<tokio::sync::Mutex<Remembered>>,
    used_at: Instant,
}

/// The lane as this environment last saw it, for one caller at a time.
pub(super) async fn lane(env: &Env, partition: Partition) -> OwnedMutexGuard<Remembered> {
    let (memory, now) = (env.memory::<Memory>(), Instant::now());
    let lane = {
        let mut slots = memory.lanes.lock();
        slots.retain(|_, slot| now - slot.used_at < IDLE_MAX);
        let slot = slots.entry(partition.pk.clone()).or_insert_with(|| {
            let room = memory.room.get_or_init(|| Room::of(env).into()).clone();
            let lane = Remembered { contents: Contents::empty(partition), runs: Vec::new(), room };
            Slot { lane: Arc::new(lane.into()), used_at: now }
        });
        slot.used_at = now;
        slot.lane.clone()
    };
    lane.lock_owned().await
}

pub(super) fn forget(env: &Env, partition: &Partition) {
    env.memory::<Memory>().lanes.lock().remove(&partition.pk);
}
