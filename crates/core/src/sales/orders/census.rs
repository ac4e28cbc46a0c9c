//! Counting a line or a draw that is too long for a summary to read.
//!
//! A counter in each order's transaction would add a third to its writes. So `tick` reads the
//! tickets instead, which costs a read unit for thirty, and stores the count. Orders are spread over
//! the partitions by a digest, so some partitions are a fair sample whenever people arrived.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::areas;
use crate::base::{Result, Time};
use crate::resource::Head;
use crate::sales::stocks::{Counting, Levels, Stock};
use crate::storage::{BULK_BUDGET, Call, Env, Key, Stored, Write, in_parallel, millis};

/// Up to here a count is exact. A sample of this size has a standard error of 0.6%.
const SAMPLE: u64 = 30_000;

/// The rest after a count keeps to this, which is about 300 read units a second.
const ITEMS_PER_SECOND: u64 = 10_000;
const REST_MIN: Duration = Duration::from_secs(1);
const REST_MAX: Duration = Duration::from_secs(300);

const ITEMS_PER_READ: u64 = 5_000;
const PARTITIONS_AT_ONCE: usize = 32;

#[derive(Serialize, Deserialize)]
pub(super) struct Census {
    pub arrivals: u64,
    pub entries: u64,
    /// Whether the count before it was the same.
    is_steady: bool,
    /// When the counting began.
    #[serde(with = "millis")]
    pub at: Time,
}

impl Stored for Census {
    const NAME: &'static str = "count of a line";
}

impl Census {
    pub async fn load(call: &Call<'_>, head: &Head<Stock>) -> Result<Option<Self>> {
        call.load(&key(head)).await
    }

    pub fn counting(census: Option<&Self>) -> Counting {
        match census {
            Some(census) if census.is_steady => Counting::Steady,
            _ => Counting::Moving,
        }
    }
}

fn key(head: &Head<Stock>) -> Key {
    head.scope.partition(areas::PLACES, 0).key("count")
}

/// `tick` stays until two counts agree, so that the last arrivals are counted too.
pub(crate) fn alarm(levels: &Levels, now: Time) -> Option<Time> {
    (levels.places.counting == Counting::Moving).then_some(now)
}

/// It also stays for a count that follows the last write, since a summary does not show who has left.
pub(crate) fn is_older_than(head: &Head<Stock>, levels: &Levels, written_at: Time) -> bool {
    levels.places.counting == Counting::Steady && *head.notes().counted_at.lock() <= written_at
}

pub(crate) async fn take_if_due(env: &Env, head: &Head<Stock>, levels: &Levels) -> Result<()> {
    let (at, rests_until) = (env.now(), *head.notes().next_count_at.lock());
    if levels.places.counting == Counting::Needless || rests_until.ends_a_running_term(at, REST_MAX)
    {
        return Ok(());
    }
    let is_undrawn = head.definition.has_draw() && levels.places.progress.draw.is_none();
    let entries = if is_undrawn { count_entries(env, head).await? } else { 0 };
    let (arrivals, read) = count_arrivals(env, head).await?;
    let rest = Duration::from_millis((read + entries.min(SAMPLE)) * 1_000 / ITEMS_PER_SECOND);
    *head.notes().next_count_at.lock() = at + rest.clamp(REST_MIN, REST_MAX);

    let op = env.operation(BULK_BUDGET);
    let before = Census::load(&op, head).await?;
    let is_steady = before.is_some_and(|it| (it.arrivals, it.entries) == (arrivals, entries));
    let put = Write::store(key(head), &Census { arrivals, entries, is_steady, at })
        .only_if("attribute_not_exists(pk) OR #at <= :at OR #at > :implausible")
        .bind(":at", at)
        .bind(":implausible", at.latest_plausible(Duration::ZERO));
    op.ensure(put).await
}

/// Tickets are sorted by time, so only whole partitions are a sample. Also says how many it read.
async fn count_arrivals(env: &Env, head: &Head<Stock>) -> Result<(u64, u64)> {
    let all = head.partitions();
    let count = |number| count(env, head, (areas::LINE, number), u64::MAX);
    let (first, _) = count(0).await?;
    // Partitions that a higher peak has added hold fewer, so then no few are a fair sample.
    let is_even = all == head.definition.layout.partitions;
    let sampled = if is_even { SAMPLE.div_ceil(first.max(1)).min(all.into()) as u32 } else { all };
    let others = in_parallel(PARTITIONS_AT_ONCE, (1..sampled).map(count)).await?;
    let read = first + others.iter().map(|(count, _)| count).sum::<u64>();
    Ok((read * u64::from(all) / u64::from(sampled), read))
}

/// Entries are sorted by a digest, so how close together the first ones lie says how many there are.
async fn count_entries(env: &Env, head: &Head<Stock>) -> Result<u64> {
    let all = head.definition.layout.partitions;
    let most = SAMPLE.div_ceil(all.into());
    let counts = (0..all).map(|number| count(env, head, (areas::ENTRIES, number), most));
    let estimate = |(count, cut_at): (u64, Option<String>)| {
        let reached = cut_at.and_then(|digest| u64::from_str_radix(digest.get(..8)?, 16).ok());
        reached.map_or(count, |reached| (((count - 1) << 32) / (reached + 1)).max(count))
    };
    Ok(in_parallel(PARTITIONS_AT_ONCE, counts).await?.into_iter().map(estimate).sum())
}

/// The items of one partition, up to `most`, and the sort key of the last if it stopped there.
async fn count(
    env: &Env,
    head: &Head<Stock>,
    (area, number): (&str, u32),
    most: u64,
) -> Result<(u64, Option<String>)> {
    let (mut count, mut after) = (0, None::<String>);
    loop {
        let limit = (most - count).min(ITEMS_PER_READ) as usize;
        let query = head.scope.partition(area, number).query().after(after.as_deref()).limit(limit);
        let items = env.within(BULK_BUDGET).query(query).await?;
        count += items.len() as u64;
        after = items.get(limit - 1).map(|item| item.sk().to_owned());
        if after.is_none() || count == most {
            return Ok((count, after));
        }
    }
}
