//! Scanning the main table for some of its partitions, without reading the others through.
//!
//! A scan gives a partition's items together, and can go on from a key that no item has. So when a
//! page ends in a partition that is not wanted, the next starts past it. A poll of millions of
//! ballots then costs a short page for each of its partitions.

use crate::base::Result;
use crate::storage::{Call, Item, Key, Table};

const ITEMS_PER_PAGE_MAX: usize = 1_000;

/// Reading this many items costs about as much as a call that skips them.
const ITEMS_PER_CALL: usize = 32;

/// Bounds a request's time where the wanted items are few. Each item counts as a kilobyte or more.
const KILOBYTES_MAX: u64 = 10_000;

/// The last character, which sorts after every sort key that is made of others.
const PARTITION_END: &str = "\u{10FFFF}";

/// One request's share of a scan.
pub(super) struct Scan {
    /// Where it goes on. After a page, nothing means that the table has ended.
    pub after: Option<Key>,
    limit: usize,
    kilobytes: u64,
}

impl Scan {
    pub fn after(after: Option<Key>) -> Self {
        Self { after, limit: ITEMS_PER_PAGE_MAX, kilobytes: 0 }
    }

    /// Whether this request should read another page.
    pub fn goes_on(&self) -> bool {
        self.after.is_some() && self.kilobytes < KILOBYTES_MAX
    }

    /// The next page's items whose partition keys are wanted.
    pub async fn page(
        &mut self,
        call: &Call<'_>,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<Item>> {
        let (mut items, mut next) = call.scan(Table::Main, self.after.take(), self.limit).await?;
        self.kilobytes += items.iter().map(|item| item.bytes().div_ceil(1_000)).sum::<u64>().max(1);
        let partitions = items.chunk_by(|a, b| a.pk() == b.pk()).count();
        items.retain(|item| is_wanted(item.pk()));
        self.limit = (ITEMS_PER_CALL * partitions.max(items.len()).max(1)).min(ITEMS_PER_PAGE_MAX);
        if let Some(key) = next.as_mut().filter(|key| !is_wanted(&key.partition.pk)) {
            key.sk = PARTITION_END.max(&key.sk).to_owned();
        }
        self.after = next;
        Ok(items)
    }
}
