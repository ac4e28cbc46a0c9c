//! Listing a poll's ballots, with no voter ids.

use super::ballot::{Ballot, Receipt};
use super::definition::Poll;
use super::digest::BallotRecord;
use super::excluded;
use super::reading::{Reading, Source};
use crate::base::{Caller, Id, Page, Result, Right, Slice};
use crate::resource::Head;
use crate::storage::{BULK_BUDGET, Env};

/// A page ends early rather than outlast its deadline on the empty partitions of a large, quiet poll.
const PARTITIONS_PER_PAGE: u32 = 256;

/// Keeps a page's reply within Lambda's 6 MB, however long its ballots are.
const PAGE_BYTES_MAX: usize = 3_000_000;

impl BallotRecord {
    fn of(poll: &Poll, ballot: &Ballot) -> Self {
        Self {
            receipt: ballot.receipt,
            choices: poll.option_ids(&ballot.choices),
            cast_at: ballot.cast_at,
            segment: ballot.segment.clone(),
            excluded: ballot.excluded.clone(),
            sent_at: ballot.sent_at,
            network: ballot.network,
        }
    }

    fn json_bytes_max(&self) -> usize {
        let ids = self.choices.iter().map(|id| id.as_str().len() + 3);
        let others = [
            self.segment.as_ref().map(|text| 13 + 2 * text.as_str().len()),
            // Escaping can make six bytes of one.
            self.excluded.as_ref().map(|reason| 14 + 6 * reason.len()),
            self.sent_at.map(|_| 37),
            self.network.map(|_| 25),
        ];
        97 + ids.chain(others.into_iter().flatten()).sum::<usize>()
    }
}

/// Where a page starts: after a voter, or after so many of that voter's ballots.
#[derive(Clone, Copy)]
struct Cursor(Receipt, Option<usize>);

impl Cursor {
    fn parse(text: &str) -> Option<Self> {
        Some(match text.split_once('/') {
            Some((receipt, listed)) => Self(receipt.parse().ok()?, Some(listed.parse().ok()?)),
            None => Self(text.parse().ok()?, None),
        })
    }

    fn text(self) -> String {
        self.1.map_or_else(|| self.0.to_string(), |listed| format!("{}/{listed}", self.0))
    }

    /// The last voter who has been listed in full.
    fn after(self) -> Option<Receipt> {
        if self.1.is_some() { self.0.previous() } else { Some(self.0) }
    }

    fn listed_of(self, voter: Receipt) -> usize {
        self.1.filter(|_| voter == self.0).unwrap_or(0)
    }
}

/// The ballots in order of receipt, and one voter's oldest first. Once the poll is certified they are
/// exactly those that its counts and digest came from.
pub async fn ballots(
    env: &Env,
    caller: &Caller,
    poll: &Id,
    slice: &Slice,
) -> Result<Page<BallotRecord>> {
    let mut items = Vec::new();
    let next = each_ballot(env, caller, poll, slice, |ballot| items.push(ballot)).await?;
    Ok(Page { items, next })
}

/// Gives `visit` the items of that page one by one, and returns where the next page starts.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn each_ballot(
    env: &Env,
    caller: &Caller,
    poll: &Id,
    slice: &Slice,
    mut visit: impl FnMut(BallotRecord) + Send,
) -> Result<Option<String>> {
    caller.require(Right::Audit)?;
    let start =
        slice.after.as_deref().map(|it| Cursor::parse(it).ok_or_else(Slice::unknown_cursor));
    let start = start.transpose()?;
    let call = env.within(BULK_BUDGET);
    let head = Head::<Poll>::reload(&call, poll).await?;
    let poll = &head.definition;
    let excluded = excluded::current(&call, &head).await?;
    let reading = Reading { head: &head, source: Source::current(&head), excluded: &excluded };

    let first = start.map_or(0, |start| poll.partition(start.0));
    let mut after = start.and_then(Cursor::after);
    let (mut records, mut bytes, mut next) = (0, 0, start);
    for partition in first..poll.layout.partitions {
        let is_late = partition > first + 1 && call.remaining() < BULK_BUDGET / 2;
        if partition >= first + PARTITIONS_PER_PAGE || is_late {
            return Ok(Some(poll.last_receipt_before(partition).to_string()));
        }
        let mut ballots = reading.partition(&call, (partition, after.take())).await?;
        while let Some(ballots) = ballots.next(&call, slice.lookahead() - records).await? {
            for voter in poll.standing(&ballots) {
                let listed = start.map_or(0, |start| start.listed_of(voter[0].receipt));
                for (ballot, count) in voter.iter().zip(1..).skip(listed) {
                    let record = BallotRecord::of(poll, ballot);
                    bytes += record.json_bytes_max();
                    if records == slice.limit || bytes > PAGE_BYTES_MAX {
                        return Ok(next.map(Cursor::text));
                    }
                    visit(record);
                    records += 1;
                    next = Some(Cursor(ballot.receipt, (count < voter.len()).then_some(count)));
                }
            }
        }
    }
    Ok(None)
}
