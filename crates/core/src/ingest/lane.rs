//! Lanes: a resource's partition keys in the log.

use crate::base::{Id, fingerprint};
use crate::resource::{Area, Scope};
use crate::storage::Partition;

/// Half of what one shard takes. More lanes would cost more checkpoint writes for the same records.
const RECORDS_PER_SECOND: u64 = 500;

const LANES_MAX: u32 = 1_024;

const AREA: &str = "log";

/// How many lanes carry `peak_per_second`. A power of two spreads exactly over even shards.
pub fn lanes_for(peak_per_second: u64) -> u32 {
    peak_per_second.div_ceil(RECORDS_PER_SECOND).next_power_of_two().min(LANES_MAX.into()) as u32
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lane {
    pub index: u32,
    pub scope: Scope,
}

impl Lane {
    pub fn new(scope: &Scope, index: u32) -> Self {
        Self { scope: scope.clone(), index }
    }

    /// Where the checkpoints of `lanes` lanes are stored.
    pub fn area(lanes: u32) -> Area {
        Area::new(AREA, lanes)
    }

    pub fn checkpoints(&self) -> Partition {
        self.scope.partition(AREA, self.index)
    }

    pub(super) fn partition_key(&self) -> String {
        let Scope { kind, id, epoch } = &self.scope;
        format!("{kind}/{id}/{epoch}/{}", self.index)
    }

    pub(super) fn from_partition_key(key: &str) -> Option<Self> {
        let [kind, id, epoch, index] = key.split('/').collect::<Vec<_>>().try_into().ok()?;

        let scope =
            Scope { kind: kind.to_owned(), id: id.parse::<Id>().ok()?, epoch: epoch.to_owned() };
        let lane = Self { scope, index: index.parse().ok()? };
        // Two spellings of one lane would not be kept in order with each other.
        (lane.partition_key() == key).then_some(lane)
    }

    /// Its place among the shards. Kinesis's own hash would put several lanes on one shard and none
    /// on the next. Reversed bits space any number of lanes evenly, and adding lanes moves none.
    pub(super) fn hash_key(&self) -> u128 {
        self.hash_key_from(self.first_hash_key())
    }

    /// That of its resource's first lane.
    pub(super) fn first_hash_key(&self) -> u128 {
        let digits = fingerprint(&[self.scope.id.as_str(), &self.scope.epoch]);
        u128::from_str_radix(&digits, 16).expect("a fingerprint is 32 hex digits")
    }

    pub(super) fn hash_key_from(&self, first: u128) -> u128 {
        u128::from(self.index).reverse_bits().wrapping_add(first)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn lane(index: u32) -> Lane {
        let scope = Scope { kind: "poll".into(), id: "a.b:c".parse().unwrap(), epoch: "0f".into() };
        Lane { scope, index }
    }

    #[test]
    fn as_many_lanes_as_even_shards_get_one_each() {
        let shards: BTreeSet<_> = (0..256).map(|index| lane(index).hash_key() >> 120).collect();
        assert_eq!(shards.len(), 256);
    }

    #[test]
    fn only_a_lanes_own_key_names_it() {
        assert_eq!(Lane::from_partition_key("poll/a.b:c/0f/7"), Some(lane(7)));
        for key in ["poll/a.b:c/0f/07", "poll/a/0f", "poll/a/0f/7/8", "junk"] {
            assert_eq!(Lane::from_partition_key(key), None, "{key}");
        }
    }
}
