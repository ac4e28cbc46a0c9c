//! A lane as of one page: its runs and its tail.

use super::filing;
use super::lane_items::put;
use super::page::{Index, Page};
use super::run::{Fetcher, Reader, Run};
use crate::base::Result;
use crate::polls::ballot::{Ballot, Receipt};
use crate::polls::packing::Packed;
use crate::storage::{Call, Env, Partition, in_parallel};

pub(super) const RUNS_AT_ONCE: usize = 18;

pub(in crate::polls) struct Contents {
    pub(super) partition: Partition,
    /// The number of the page.
    pub(super) page: u64,
    pub(super) index: Index,
    tail: Vec<Packed>,
}

impl Contents {
    pub fn empty(partition: Partition) -> Self {
        Self { partition, page: 0, index: Index::default(), tail: Vec::new() }
    }

    pub async fn read(call: &Call<'_>, partition: Partition) -> Result<Self> {
        let mut contents = Self::empty(partition);
        contents.catch_up(call).await?;
        Ok(contents)
    }

    /// Moves on to the last page that `call` sees, and reads no page that it has already.
    pub(super) async fn catch_up(&mut self, call: &Call<'_>) -> Result<()> {
        let mut last = Page::last(call, &self.partition).await?;
        if last.number < self.page {
            last = Page::last(&call.consistent(), &self.partition).await?;
        }
        if last.number == self.page {
            return Ok(());
        }
        let is_same_tail = last.index.filed == self.index.filed && last.number > self.page;
        let known = if is_same_tail { self.page } else { last.index.filed };
        let missed = Page::between(call, &self.partition, known + 1..last.number).await?;
        if !is_same_tail {
            self.tail.clear();
        }
        self.tail.extend(missed.into_iter().map(|page| page.ballots).chain([last.ballots]));
        (self.page, self.index) = (last.number, last.index);
        Ok(())
    }

    /// The ballots that are in no run yet, and one voter's oldest first.
    pub fn tail(&self) -> Result<Vec<Ballot>> {
        let mut ballots = Vec::new();
        for page in &self.tail {
            ballots.extend(page.unpack()?);
        }
        Ok(ballots)
    }

    pub fn fetcher(&self, after: Option<Receipt>) -> Result<Fetcher> {
        Ok(Fetcher::new(&self.partition, (&self.index.runs, self.tail()?), after))
    }

    /// The tail's ballots that have one of `receipts`, which are in order.
    pub(super) fn in_tail(&self, receipts: &[Receipt]) -> Result<Vec<Ballot>> {
        let found = self.tail.iter().map(|page| page.ballots_of(receipts));
        Ok(found.collect::<Result<Vec<_>>>()?.concat())
    }

    /// One voter's ballots, oldest first. A block of a filter would cost as much as the piece does.
    pub(super) async fn of_voter(&self, call: &Call<'_>, receipt: Receipt) -> Result<Vec<Ballot>> {
        let reads = self.index.runs.iter().map(|run| run.read(call, &self.partition, (receipt, 1)));
        let mut found = Vec::new();
        for piece in in_parallel(RUNS_AT_ONCE, reads).await?.iter().flatten() {
            found.extend(piece.ballots.ballots_of(&[receipt])?);
        }
        found.extend(self.in_tail(&[receipt])?);
        Ok(found)
    }

    /// Stores the next page, unless another consumer has. `index` has counted `ballots` already.
    pub(super) async fn append(
        &mut self,
        env: &Env,
        lane: u32,
        index: Index,
        ballots: &[&Ballot],
    ) -> Result<bool> {
        let ballots_packed = Packed::of(ballots.iter().copied());
        let mut page = Page { number: self.page + 1, index, ballots: ballots_packed };
        page.index.stored += ballots.len() as u64;
        page.index.tail_bytes += page.bytes(&self.partition);
        if filing::is_due(env, lane, page.index.tail_bytes) {
            self.file(env, lane, &mut page).await?;
        }
        if !put(env, page.insert(&self.partition)).await? {
            return Ok(false);
        }
        if page.index.filed == page.number {
            self.tail.clear();
        }
        self.tail.push(page.ballots);
        (self.page, self.index) = (page.number, page.index);
        Ok(true)
    }

    /// Moves the ballots of the tail and of `page` into a run, which `page` then names.
    async fn file(&self, env: &Env, lane: u32, page: &mut Page) -> Result<()> {
        let mut newer = self.tail()?;
        newer.extend(std::mem::take(&mut page.ballots).unpack()?);
        let index = &mut page.index;
        if !newer.is_empty() {
            let generations: Vec<_> = index.runs.iter().map(|run| run.generation).collect();
            let merged = index.runs.split_off(filing::kept(&generations, lane));
            let reader = Reader::new(&self.partition, &merged, newer);
            index.runs.push(Run::write(env, page.number, reader).await?);
        }
        (index.filed, index.tail_bytes) = (page.number, 0);
        Ok(())
    }
}
