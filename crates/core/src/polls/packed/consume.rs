//! The consumer of one lane: it judges repeats, and appends a page for each step.

use super::lane_items::partition;
use super::memory::{self, Remembered};
use super::voters;
use crate::base::Result;
use crate::ingest::LaneBatch;
use crate::polls::ballot::Ballot;
use crate::polls::definition::Poll;
use crate::polls::log_entry::Entry;
use crate::polls::tally::Tally;
use crate::resource::Head;
use crate::storage::{BULK_BUDGET, Env};

/// The most ballots in one step, which is about the most that a consumer's death can waste.
const STEP_ROOM: usize = 5_000;

/// A lane with no more than this in a batch is not behind, so its last page is a second old and
/// the cheaper read will find it. If not, a small page is wasted.
const QUIET_MAX: usize = 100;

pub(in crate::polls) async fn consume(batch: &LaneBatch<'_>, head: &Head<Poll>) -> Result<()> {
    let (env, poll, number) = (batch.env(), &*head.definition, batch.lane());
    let records = batch.read::<Entry>();
    let mut lane = memory::lane(env, partition(head, number)).await;
    let mut call = env.within(BULK_BUDGET);
    let is_quiet = records.weight(Entry::weight) <= QUIET_MAX;
    lane.contents.catch_up(&if is_quiet { call.eventually_consistent() } else { call }).await?;
    let mut defeats = 0;
    while !lane.contents.index.has_ended {
        let mut index = lane.contents.index.clone();
        let checkpoint = batch.checkpoint_in(&mut index.checkpoints);
        if checkpoint.sealed {
            break;
        }
        let room = (STEP_ROOM, Entry::weight as fn(&Entry) -> usize);
        let Some(entries) = batch.next_step(head, &records, room, checkpoint).await? else {
            return Ok(());
        };
        let mut ballots = Vec::new();
        for logged in &entries {
            ballots.extend(poll.ballots_in(env, logged).await?);
        }
        let ballots = judge(env, poll, &mut lane, ballots, &mut index.tally).await?;
        if lane.contents.append(env, number, index, &ballots).await? {
            (call, defeats) = (env.within(BULK_BUDGET), 0);
            continue;
        }
        // The page that stands is another consumer's, or this one's own after a lost reply.
        defeats += 1;
        if defeats > 1 {
            call.backoff().slow().pause().await?;
        }
        lane.contents.catch_up(&env.within(BULK_BUDGET)).await?;
    }
    memory::forget(env, &lane.contents.partition);
    Ok(())
}

/// Those of `ballots` that the lane takes, in order of receipt. It counts in `tally` those that stand.
async fn judge<'b>(
    env: &Env,
    poll: &Poll,
    lane: &mut Remembered,
    mut ballots: Vec<&'b Ballot>,
    tally: &mut Tally,
) -> Result<Vec<&'b Ballot>> {
    ballots.sort_by_key(|ballot| ballot.receipt.rank());
    let mut receipts: Vec<_> = ballots.iter().map(|ballot| ballot.receipt).collect();
    receipts.dedup();
    let mut stored = lane.find(&env.within(BULK_BUDGET), &receipts).await?;
    stored.sort_by_key(|ballot| ballot.receipt.rank());
    tally.counts.resize(poll.settings.options.len(), 0);
    Ok(voters::admit(poll, &ballots, &stored, tally))
}
