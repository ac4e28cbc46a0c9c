//! The items that hold a counter's value.
//!
//! No write sees the whole sum, and yet it must stay within what JSON holds. So each part has a
//! fixed share of that range, which its own write checks, and the shares add up to less than the
//! whole. The first shard has half, and takes what the others cannot.

use serde::{Deserialize, Deserializer, Serialize};

use super::history::{History, Period};
use super::state::State;
use crate::base::{COUNT_MAX, Result, Time};
use crate::ingest::Checkpoint;
use crate::resource::Scope;
use crate::storage::{Call, Item, Key, Stored, Write};

pub(super) const AREA: &str = "shards";

pub(super) const VALUE_MAX: i64 = COUNT_MAX as i64;

pub(super) const FIRST_SHARE: i64 = 1 << 52;

/// A million adds a second.
pub(super) const SHARDS_MAX: u32 = 1_024;

/// A checkpoint this small needs no look at the rest of its lane.
pub(super) const UNCHECKED_MAX: i64 = 1 << 30;

/// The share of the shard or lane that has `rank` others before it, from 1 on. Each doubling of a
/// counter's width adds the same amount in all.
pub(super) fn share(rank: u32) -> i64 {
    (1 << 47) >> rank.ilog2()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sum {
    pub value: i64,
    /// How many writes it includes. Unlike the value, this only rises.
    pub changes: u64,
    /// In a shard, each period is an attribute of its own, so that one `ADD` raises it.
    #[serde(default, deserialize_with = "empty_if_absent")]
    pub(super) history: History,
}

/// A checkpoint that was packed before there were histories ends where this would start.
fn empty_if_absent<'de, D: Deserializer<'de>>(from: D) -> Result<History, D::Error> {
    Ok(History::deserialize(from).unwrap_or_default())
}

impl Sum {
    pub(super) fn of_shard(item: &Item) -> Result<Self> {
        let mut sum: Self = item.decode()?;
        sum.history.add(periods_in(item));
        Ok(sum)
    }

    pub(super) fn total(parts: impl IntoIterator<Item = Self>, now: Time) -> Self {
        let mut sum = Self::default();
        for part in parts {
            sum.value = sum.value.saturating_add(part.value);
            sum.changes += part.changes;
            sum.history.merge(part.history);
        }
        sum.history.expire(now);
        sum
    }
}

pub(super) fn periods_in(shard: &Item) -> impl Iterator<Item = (Period, i64)> {
    shard.numbers().filter_map(|(name, by)| Some((Period::of_attribute(name)?, by)))
}

impl Stored for Sum {
    const NAME: &'static str = "counter's shard";
    const FORMAT: i64 = 2;
}

pub(super) fn key(scope: &Scope, shard: u32) -> Key {
    scope.partition(AREA, shard).key("value")
}

/// The first add to a shard, where it counts in no period. It fails if the shard exists.
pub(super) fn create(key: Key, by: i64) -> Write {
    #[derive(Serialize, Deserialize)]
    struct First {
        value: i64,
        changes: u64,
    }

    impl Stored for First {
        const NAME: &'static str = Sum::NAME;
        const FORMAT: i64 = Sum::FORMAT;
    }

    Write::insert(key, &First { value: by, changes: 1 })
}

pub(super) async fn sum(call: &Call<'_>, scope: &Scope, state: &State) -> Result<Sum> {
    let keys: Vec<_> = (0..state.shards).map(|shard| key(scope, shard)).collect();
    let (shards, checkpoints) = futures::try_join!(
        call.get_many(&keys),
        Checkpoint::<Sum>::all(call, scope, state.log_lanes)
    )?;
    let shards = shards.iter().map(Sum::of_shard).collect::<Result<Vec<_>>>()?;
    let lanes = checkpoints.into_iter().map(|checkpoint| checkpoint.totals);
    Ok(Sum::total(shards.into_iter().chain(lanes), call.now()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ingest::lanes_for;

    #[test]
    fn the_shares_of_the_widest_counter_leave_room_for_a_million_small_checkpoints() {
        let shards: i64 = (1..SHARDS_MAX).map(share).sum();
        let lanes: i64 = (1..=lanes_for(u64::MAX >> 1)).map(share).sum();
        assert!(FIRST_SHARE + shards + lanes + 1_000_000 * UNCHECKED_MAX < VALUE_MAX);
    }
}
