//! Where a lane's pages and pieces are, and how one is written.

use std::time::Duration;

use crate::base::Result;
use crate::polls::definition::Poll;
use crate::resource::Head;
use crate::storage::{BULK_BUDGET, Env, Operation, Outcome, Partition, Write, in_parallel};

pub(in crate::polls) const AREA: &str = "packed";

/// A whole shard waits on each lost reply, and every write here is safe to repeat.
const PATIENCE: Duration = Duration::from_secs(1);

pub(super) fn partition(head: &Head<Poll>, lane: u32) -> Partition {
    head.scope.partition(AREA, lane)
}

/// Sends `write` until the table takes it, with pauses that grow. False if its condition fails.
pub(super) async fn put(env: &Env, write: Write) -> Result<bool> {
    let (op, writes) = (Operation::new(env.within(BULK_BUDGET).with_patience(PATIENCE)), [write]);
    let mut backoff = op.backoff().slow();
    loop {
        match op.try_write(&writes).await? {
            Outcome::Applied => return Ok(true),
            Outcome::Failed(_) => return Ok(false),
            Outcome::Contended(_) | Outcome::Unknown => backoff.pause().await?,
        }
    }
}

/// One at a time where that is quick enough, so that a full table meets few callers.
pub(super) async fn put_all(env: &Env, writes: Vec<Write>) -> Result<()> {
    let width = 1 + writes.len() / 64;
    in_parallel(width, writes.into_iter().map(|write| put(env, write))).await.map(drop)
}
