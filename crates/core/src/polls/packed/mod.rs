//! Where a buffered poll keeps its ballots: packed, many to an item. `docs/internals/ingest.md` says why.
//!
//! A voter always maps to one lane. The lane's consumer appends a numbered *page* for each batch,
//! with the new ballots, the totals and the checkpoints, on condition that no page has that number.
//! Every 30 KB or so, it files the ballots again in a *run*, which is sorted by receipt and has a
//! *filter* of its voters. The last page names the runs, and the pages that no run covers yet are the
//! *tail*. No item ever changes.

mod consume;
mod contents;
mod filing;
mod filter;
mod lane_items;
mod memory;
mod page;
mod run;
mod run_cache;
mod voters;

use std::collections::BTreeSet;

pub(super) use consume::consume;
use contents::Contents;
pub(super) use lane_items::AREA;
use lane_items::{partition, put};
use page::Page;
pub(super) use run::Fetcher;

use super::ballot::{Ballot, Receipt};
use super::definition::Poll;
use super::packing::Packed;
use super::tally::Tally;
use crate::base::Result;
use crate::ingest::Checkpoint;
use crate::resource::Head;
use crate::storage::{BULK_BUDGET, Call, Env, in_parallel};

const LANES_AT_ONCE: usize = 16;

fn lanes(head: &Head<Poll>) -> std::ops::Range<u32> {
    0..head.definition.layout.partitions
}

async fn last_pages(call: &Call<'_>, head: &Head<Poll>) -> Result<Vec<Page>> {
    let queries = lanes(head).map(|lane| Page::last_of(&partition(head, lane))).collect();
    call.query_each(queries).await?.iter().map(|items| Page::first_in(items)).collect()
}

/// Each lane's totals.
pub(super) async fn tallies(call: &Call<'_>, head: &Head<Poll>) -> Result<Vec<Tally>> {
    Ok(last_pages(call, head).await?.into_iter().map(|page| page.index.tally).collect())
}

pub(super) async fn checkpoints(call: &Call<'_>, head: &Head<Poll>) -> Result<Vec<Checkpoint<()>>> {
    let pages = lanes(head).zip(last_pages(call, head).await?);
    Ok(pages.flat_map(|(lane, page)| page.index.checkpoints.of_lane(lane)).collect())
}

/// A lane as it is now. Ballots that are stored later never show in it.
pub(super) async fn contents(call: &Call<'_>, head: &Head<Poll>, lane: u32) -> Result<Contents> {
    Contents::read(call, partition(head, lane)).await
}

/// One voter's ballots, in the order in which they were stored.
pub(super) async fn of_voter(
    call: &Call<'_>,
    head: &Head<Poll>,
    receipt: Receipt,
) -> Result<Vec<Ballot>> {
    contents(call, head, head.definition.partition(receipt)).await?.of_voter(call, receipt).await
}

/// Those of `receipts`, which are in order, that have a ballot.
pub(super) async fn stored_among(
    call: &Call<'_>,
    head: &Head<Poll>,
    receipts: &[Receipt],
) -> Result<BTreeSet<Receipt>> {
    let lane = |receipt: &Receipt| head.definition.partition(*receipt);
    let searches = receipts.chunk_by(|a, b| lane(a) == lane(b)).map(|receipts| {
        let partition = partition(head, lane(&receipts[0]));
        async move {
            let mut lane = memory::lane(call.env, partition).await;
            lane.contents.catch_up(call).await?;
            lane.find(call, receipts).await
        }
    });
    let found = in_parallel(LANES_AT_ONCE, searches).await?;
    Ok(found.into_iter().flatten().map(|ballot| ballot.receipt).collect())
}

/// Ends a lane with a page that no other may follow, so that even a consumer which has been frozen
/// for an hour cannot add to what is certified.
pub(super) async fn end_lane(env: &Env, head: &Head<Poll>, lane: u32) -> Result<()> {
    let partition = partition(head, lane);
    loop {
        let mut page = Page::last(&env.within(BULK_BUDGET), &partition).await?;
        if page.index.has_ended {
            return Ok(());
        }
        (page.number, page.index.has_ended, page.ballots) =
            (page.number + 1, true, Packed::default());
        if put(env, page.insert(&partition)).await? {
            return Ok(());
        }
    }
}
