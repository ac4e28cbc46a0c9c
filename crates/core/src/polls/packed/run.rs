//! A run: ballots in order of receipt, cut into pieces that each cost the least that a read can.

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::lane_items::put_all;
use crate::base::{Error, Result};
use crate::polls::ballot::{Ballot, Receipt};
use crate::polls::merge::{Merge, Stretch};
use crate::polls::packing::{Packed, purged};
use crate::storage::{
    ALL_AT_ONCE, BULK_BUDGET, Call, Env, Key, Partition, Query, Stored, Write, in_parallel, packed,
};

/// Ballots that are merged at a time: about 5 MB of memory.
const WINDOW: usize = 32_000;

/// One read unit, less what DynamoDB counts for a piece beside its partition key and ballots.
const PIECE_BYTES: usize = 4_096 - 110;

/// Sorts after every receipt.
const END: &str = "~";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Run {
    /// The page that first names it. No later page's ballots are in it.
    pub page: u64,
    /// Tells it from the runs of other consumers that tried for that page.
    attempt: u32,
    /// How often its ballots have been written in runs.
    pub generation: u8,
    pub pieces: usize,
    ballots: usize,
}

/// The ballots from the receipt `from` up to `until`.
#[derive(Serialize, Deserialize)]
pub(super) struct Piece {
    #[serde(with = "packed")]
    pub from: Receipt,
    /// It ends the sort key. None in a run's last piece.
    #[serde(skip)]
    pub until: Option<Receipt>,
    pub ballots: Packed,
}

impl Piece {
    pub fn covers(&self, receipt: Receipt) -> bool {
        self.from <= receipt && self.until.is_none_or(|until| receipt < until)
    }
}

impl Stored for Piece {
    const NAME: &'static str = "piece of packed ballots";
    const FORMAT: i64 = 2;
}

impl Run {
    /// Stores all that `reader` gives. Nobody sees it until page `page` names it.
    pub async fn write(env: &Env, page: u64, mut reader: Reader<'_>) -> Result<Self> {
        let generation = reader.runs.first().map_or(1, |run| run.generation + 1);
        let attempt = u32::from_be_bytes(env.random_bytes());
        let mut run = Self { page, attempt, generation, pieces: 0, ballots: 0 };
        let (partition, expected) = (reader.partition, reader.ballots());
        let mut filter = Filter::blank(expected);
        while let Some(start) = reader.from
            && let Some(ballots) = reader.next(&env.within(BULK_BUDGET), WINDOW).await?
        {
            ballots.iter().for_each(|ballot| filter.insert(ballot.receipt));
            let parts = Packed::split(&ballots, PIECE_BYTES - partition.pk.len());
            let ends: Vec<_> = parts.iter().skip(1).map(|(first, _)| Some(*first)).collect();
            let (mut from, mut puts) = (start, Vec::new());
            for ((_, ballots), end) in parts.into_iter().zip(ends.into_iter().chain([reader.from]))
            {
                let key = partition.clone().key(run.sort_key(end));
                puts.push(Write::store(key, &Piece { from, until: end, ballots }));
                from = end.unwrap_or(from);
            }
            (run.pieces, run.ballots) = (run.pieces + puts.len(), run.ballots + ballots.len());
            put_all(env, puts).await?;
        }
        if run.ballots != expected {
            return Err(Error::internal("runs do not hold the ballots that their page says"));
        }
        put_all(env, filter.writes(|block| run.filter_key(partition, block)).collect()).await?;
        Ok(run)
    }

    pub fn filter(&self) -> Filter {
        Filter::unread(self.ballots)
    }

    pub fn filter_key(&self, partition: &Partition, block: usize) -> Key {
        partition.clone().key(format!("filter/{}.{:08x}/{block}", self.page, self.attempt))
    }

    fn prefix(&self) -> String {
        format!("run/{}.{:08x}/", self.page, self.attempt)
    }

    fn sort_key(&self, end: Option<Receipt>) -> String {
        self.prefix() + &end.map_or_else(|| END.to_owned(), |receipt| receipt.to_string())
    }

    /// The piece where `receipt` belongs, and those after it.
    fn pieces_from(&self, partition: &Partition, receipt: Receipt) -> Query {
        let pieces = partition.clone().query().prefixed(self.prefix());
        pieces.after(Some(&self.sort_key(Some(receipt))))
    }

    /// `limit` pieces from the one where `from` belongs, or all that are left.
    pub async fn read(
        &self,
        call: &Call<'_>,
        partition: &Partition,
        (from, limit): (Receipt, usize),
    ) -> Result<Vec<Piece>> {
        // Pieces never change, so the cheaper read will do unless it misses one.
        for call in [call.eventually_consistent(), *call] {
            let (mut pieces, mut until) = (Vec::new(), Some(from));
            for item in call.query(self.pieces_from(partition, from).limit(limit)).await? {
                let piece: Piece = item.decode()?;
                if Some(piece.from) > until {
                    break;
                }
                until = item.sk().rsplit('/').next().and_then(|end| end.parse().ok());
                pieces.push(Piece { until, ..piece });
            }
            if pieces.len() == limit || until.is_none() {
                return Ok(pieces);
            }
        }
        Err(purged())
    }
}

/// Fetches runs side by side, each piece once, and keeps them about level with each other.
pub(in crate::polls) struct Fetcher {
    partition: Partition,
    /// Each with the receipt that it has been fetched up to, or none at its end.
    runs: Vec<(Run, Option<Receipt>)>,
    newer: Vec<Ballot>,
}

impl Fetcher {
    /// No more pieces are fetched than so many ballots to each would need, however long they are.
    const BALLOTS_PER_PIECE: usize = 128;

    pub(super) fn new(
        partition: &Partition,
        (runs, mut newer): (&[Run], Vec<Ballot>),
        after: Option<Receipt>,
    ) -> Self {
        let from = after.map_or(Some(Receipt::FIRST), Receipt::next);
        let runs = runs.iter().map(|run| (run.clone(), from)).collect();
        newer.sort_by_key(|ballot| ballot.receipt.rank());
        Self { partition: partition.clone(), runs, newer }
    }

    /// About `wanted` more ballots.
    pub async fn next(&mut self, call: &Call<'_>, wanted: usize) -> Result<Stretch> {
        let total = |size: fn(&Run) -> usize| self.runs.iter().map(|it| size(&it.0)).sum::<usize>();
        let (ballots, pieces) = (total(|run| run.ballots).max(1), total(|run| run.pieces));
        let wanted = (pieces * wanted / ballots).min(wanted / Self::BALLOTS_PER_PIECE).max(1);
        // Receipts are spread evenly, so the same share of each run reaches about as far. A short
        // run gets ahead by a whole piece, and then waits for the longest.
        let longest = self.runs.iter().max_by_key(|(run, _)| run.pieces).and_then(|it| it.1);
        let partition = &self.partition;
        let reads = self.runs.iter_mut().map(|(run, end)| async move {
            let Some(from) = end.filter(|&end| longest.is_none_or(|it| end <= it)) else {
                return Ok(Vec::new());
            };
            let share = (run.pieces * wanted).div_ceil(pieces) + 1;
            let fetched = run.read(call, partition, (from, share)).await?;
            *end = fetched.last().and_then(|piece| piece.until);
            Ok(fetched.into_iter().map(|piece| piece.ballots).collect())
        });
        let runs = in_parallel(ALL_AT_ONCE, reads).await?;
        let until = self.runs.iter().filter_map(|(_, end)| *end).min();
        Ok(Stretch {
            runs,
            newer: std::mem::take(&mut self.newer),
            until,
            is_last: until.is_none(),
        })
    }
}

/// Merges runs, and ballots that are newer than those, a window of receipts at a time.
pub(super) struct Reader<'a> {
    partition: &'a Partition,
    runs: &'a [Run],
    fetcher: Fetcher,
    merge: Merge,
    /// Where the next window starts. None at the end.
    from: Option<Receipt>,
}

impl<'a> Reader<'a> {
    pub fn new(partition: &'a Partition, runs: &'a [Run], newer: Vec<Ballot>) -> Self {
        let (fetcher, merge) = (Fetcher::new(partition, (runs, newer), None), Merge::after(None));
        Self { partition, runs, fetcher, merge, from: Some(Receipt::FIRST) }
    }

    /// How many it has in all, before it has given any.
    pub(super) fn ballots(&self) -> usize {
        self.runs.iter().map(|run| run.ballots).sum::<usize>() + self.fetcher.newer.len()
    }

    /// About `wanted` more, in order of receipt, and one voter's in the order in which they were stored.
    pub async fn next(&mut self, call: &Call<'_>, wanted: usize) -> Result<Option<Vec<Ballot>>> {
        while self.from.is_some() {
            let stretch = self.fetcher.next(call, wanted).await?;
            self.from = stretch.until;
            self.merge.push(stretch);
            let ballots = self.merge.take(usize::MAX)?;
            if !ballots.is_empty() {
                return Ok(Some(ballots));
            }
        }
        Ok(None)
    }
}
