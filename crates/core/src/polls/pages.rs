//! What the recount met in voters' items, in compact pages that never change.
//!
//! A put that timed out can land at any later time, so the ballot items cannot be the record of a
//! result. A page is keyed by the receipt that it follows and written only once. Recounts that
//! overlap or resume therefore agree: whoever stores a page first has decided what it holds.

use serde::{Deserialize, Serialize};

use super::ballot::{Ballot, Receipt};
use super::definition::Poll;
use super::format_1;
use super::merge::Stretch;
use super::packing::{Packed, purged};
use crate::base::Result;
use crate::resource::Head;
use crate::storage::{Call, Item, Operation, Partition, Stored, Write};

pub(super) const AREA: &str = "pages";

/// Small enough to read for one voter's receipt: 8 read units, of about 1,200 ballots.
const PAGE_BYTES: usize = 32 * 1024;

/// Ballots read for one page.
pub(super) const BALLOTS_PER_PAGE: usize = 1_000;

pub(super) struct Page {
    pub ballots: Vec<Ballot>,
    pub ends_partition: bool,
}

#[derive(Serialize, Deserialize)]
struct PageItem {
    ballots: Packed,
    ends_partition: bool,
}

impl Stored for PageItem {
    const NAME: &'static str = "page of ballots";
    const FORMAT: i64 = 2;
}

impl PageItem {
    fn of(item: &Item) -> Result<Self> {
        if !format_1::is_format_of(item) {
            return item.decode();
        }
        let (ballots, ends_partition) = format_1::page(item)?;
        Ok(Self { ballots: Packed::of(&ballots), ends_partition })
    }
}

fn decode(item: &Item) -> Result<Page> {
    let PageItem { ballots, ends_partition } = PageItem::of(item)?;
    Ok(Page { ballots: ballots.unpack()?, ends_partition })
}

fn partition(head: &Head<Poll>, partition: u32) -> Partition {
    head.scope.partition(AREA, partition)
}

/// `-` sorts before every hex digit.
fn sort_key(after: Option<Receipt>) -> String {
    after.map_or_else(|| "-".to_owned(), |receipt| receipt.to_string())
}

impl Page {
    /// The page that starts with `ballots`, which are the partition's last if `are_last`.
    pub fn fill(mut ballots: Vec<Ballot>, are_last: bool) -> Self {
        let (mut bytes, mut taken) = (0, 0);
        // One voter's ballots stay together.
        for voter in Ballot::by_voter(&ballots) {
            bytes += Packed::of(voter).0.len();
            if bytes > PAGE_BYTES && taken > 0 {
                break;
            }
            taken += voter.len();
        }
        let ends_partition = are_last && taken == ballots.len();
        ballots.truncate(taken);
        Self { ballots, ends_partition }
    }

    pub fn last_receipt(&self) -> Option<Receipt> {
        self.ballots.last().map(|ballot| ballot.receipt)
    }

    /// Stores the page, and returns the one that stands in its place.
    pub async fn store(
        self,
        op: &Operation<'_>,
        head: &Head<Poll>,
        (partition, after): (u32, Option<Receipt>),
    ) -> Result<Self> {
        let key = self::partition(head, partition).key(sort_key(after));
        let item =
            PageItem { ballots: Packed::of(&self.ballots), ends_partition: self.ends_partition };
        match op.write(&[Write::insert(key, &item)]).await? {
            Ok(()) => Ok(self),
            Err(failures) => decode(failures.first()),
        }
    }

    /// The partition's last page so far or, given a receipt, the page where that would be.
    pub async fn last(
        call: &Call<'_>,
        head: &Head<Poll>,
        (partition, up_to): (u32, Option<Receipt>),
    ) -> Result<Option<Self>> {
        let mut query = self::partition(head, partition).query().descending().limit(1);
        if up_to.is_some() {
            query = query.before(sort_key(up_to));
        }
        call.query(query).await?.first().map(decode).transpose()
    }
}

/// How many of this voter's ballots the recount met. Nothing if it has not got that far.
pub(super) async fn ballots_met(
    call: &Call<'_>,
    head: &Head<Poll>,
    receipt: Receipt,
) -> Result<Option<usize>> {
    let page = Page::last(call, head, (head.definition.partition(receipt), Some(receipt))).await?;
    let page = page.filter(|page| page.ends_partition || page.last_receipt() >= Some(receipt));
    Ok(page.map(|page| page.ballots.iter().filter(|ballot| ballot.receipt == receipt).count()))
}

/// Fetches a recounted partition's pages, from the one where a receipt would be.
pub(super) struct Fetcher {
    partition: Partition,
    after: Option<Receipt>,
    /// The sort key of the last page that it has fetched.
    last: Option<String>,
}

impl Fetcher {
    pub fn new(head: &Head<Poll>, (partition, after): (u32, Option<Receipt>)) -> Self {
        Self { partition: self::partition(head, partition), after, last: None }
    }

    pub async fn next(&mut self, call: &Call<'_>, wanted: usize) -> Result<Stretch> {
        let query = self.partition.clone().query();
        let query = match self.after.take() {
            Some(after) => query.before(sort_key(Some(after))).descending().limit(1),
            None => query.after(self.last.as_deref()).limit(wanted.div_ceil(BALLOTS_PER_PAGE)),
        };
        let items = call.query(query).await?;
        self.last = Some(items.last().ok_or_else(purged)?.sk().to_owned());
        let pages = items.iter().map(PageItem::of).collect::<Result<Vec<_>>>()?;
        let is_last = pages.iter().any(|page| page.ends_partition);
        let runs = vec![pages.into_iter().map(|page| page.ballots).collect()];
        Ok(Stretch { runs, is_last, ..Stretch::default() })
    }
}
