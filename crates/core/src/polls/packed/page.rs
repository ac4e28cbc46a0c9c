//! A page: what one step of the consumer added to a lane, and how the lane stood afterwards.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::run::Run;
use crate::base::Result;
use crate::ingest::Checkpoints;
use crate::polls::packing::{Packed, purged};
use crate::polls::tally::Tally;
use crate::storage::{Call, Item, Partition, Query, Stored, Write, packed};

const PREFIX: &str = "page/";

/// What DynamoDB counts for a page beside its partition key, index and ballots.
const OVERHEAD_BYTES: usize = 50;

/// The default stands for a lane that has no page yet.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Page {
    /// From 1, with none left out.
    pub number: u64,
    #[serde(with = "packed")]
    pub index: Index,
    /// One voter's are in the order in which they were logged. None if they went straight into a run.
    pub ballots: Packed,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Index {
    pub checkpoints: Checkpoints,
    pub tally: Tally,
    /// How many ballots the lane holds, with those that a later one has replaced.
    pub stored: u64,
    /// Oldest first. They hold the ballots of every page up to `filed`.
    pub runs: Vec<Run>,
    pub filed: u64,
    /// The size of the pages after `filed`.
    pub tail_bytes: usize,
    pub has_ended: bool,
}

impl Stored for Page {
    const NAME: &'static str = "page of packed ballots";
    const FORMAT: i64 = 2;
}

fn sort_key(number: u64) -> String {
    format!("{PREFIX}{number:010}")
}

impl Page {
    pub fn last_of(partition: &Partition) -> Query {
        partition.clone().query().prefixed(PREFIX).descending().limit(1)
    }

    pub fn first_in(items: &[Item]) -> Result<Self> {
        Ok(items.first().map(Item::decode).transpose()?.unwrap_or_default())
    }

    pub async fn last(call: &Call<'_>, partition: &Partition) -> Result<Self> {
        Self::first_in(&call.query(Self::last_of(partition)).await?)
    }

    /// The pages with these `numbers`, which a later page shows to exist.
    pub async fn between(
        call: &Call<'_>,
        partition: &Partition,
        numbers: Range<u64>,
    ) -> Result<Vec<Self>> {
        let query = partition.clone().query().prefixed(PREFIX).limit(numbers.clone().count());
        let query = query.after(Some(&sort_key(numbers.start - 1)));
        // Pages never change, so the cheaper read will do unless it misses one.
        for call in [call.eventually_consistent(), call.consistent()] {
            let items = call.query(query.clone()).await?;
            let pages = items.iter().map(Item::decode).collect::<Result<Vec<Self>>>()?;
            if pages.iter().map(|page| page.number).eq(numbers.clone()) {
                return Ok(pages);
            }
        }
        Err(purged())
    }

    pub fn bytes(&self, partition: &Partition) -> usize {
        OVERHEAD_BYTES + partition.pk.len() + Item::pack(&self.index).len() + self.ballots.0.len()
    }

    /// Fails if another page has its number.
    pub fn insert(&self, partition: &Partition) -> Write {
        Write::insert(partition.clone().key(sort_key(self.number)), self)
    }
}
