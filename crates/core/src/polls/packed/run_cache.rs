//! Finding many voters in a run, and keeping what was read for the next time.

use std::collections::BTreeMap;
use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::filter::Filter;
use super::run::{Piece, Run};
use crate::base::Result;
use crate::polls::ballot::{Ballot, Receipt};
use crate::polls::packing::purged;
use crate::storage::{Call, Env, Partition, in_parallel};

const PIECES_AT_ONCE: usize = 16;

/// The bytes that an environment has left for what it keeps. Nothing is pushed out for something
/// else, since lanes that took turns would each be read again for every batch.
pub(super) struct Room {
    filters: Arc<Semaphore>,
    pieces: Arc<Semaphore>,
}

/// Bytes of a [`Room`], which go back when it is dropped. None if there were too few.
type Reservation = Option<OwnedSemaphorePermit>;

impl Room {
    pub fn of(env: &Env) -> Self {
        let share = |parts| Arc::new(Semaphore::new((env.memory_mb() << 20) / parts));
        Self { filters: share(2), pieces: share(8) }
    }
}

fn reserve(room: &Arc<Semaphore>, bytes: usize) -> Reservation {
    room.clone().try_acquire_many_owned(bytes.try_into().ok()?).ok()
}

pub(super) struct RunCache {
    pub run: Run,
    filter: (Filter, Reservation),
    /// By the receipt that each starts from. They are kept for polls in which many vote again.
    pieces: BTreeMap<Receipt, (Piece, Reservation)>,
}

impl RunCache {
    pub fn new(run: Run) -> Self {
        Self { filter: (run.filter(), None), pieces: BTreeMap::new(), run }
    }

    /// The run's ballots that have one of `receipts`, which are in order. The filter only rules
    /// voters out: whoever it matches is looked up.
    pub async fn find(
        &mut self,
        call: &Call<'_>,
        (partition, room): (&Partition, &Room),
        receipts: &[Receipt],
    ) -> Result<Vec<Ballot>> {
        let matches = self.matches(call, (partition, room), receipts).await?;
        let unread: Vec<_> = matches.iter().filter(|&&it| self.piece(it).is_none()).collect();
        for piece in self.read(call, partition, &unread).await? {
            let reservation = reserve(&room.pieces, piece.ballots.0.len());
            self.pieces.entry(piece.from).or_insert((piece, reservation));
        }

        let (mut found, mut matches) = (Vec::new(), matches.as_slice());
        while let Some(&first) = matches.first() {
            let piece = self.piece(first).ok_or_else(purged)?;
            let (within, later) = matches.split_at(matches.partition_point(|&it| piece.covers(it)));
            found.extend(piece.ballots.ballots_of(within)?);
            matches = later;
        }
        if !unread.is_empty() {
            self.pieces.retain(|_, (_, reservation)| reservation.is_some());
        }
        Ok(found)
    }

    async fn matches(
        &mut self,
        call: &Call<'_>,
        (partition, room): (&Partition, &Room),
        receipts: &[Receipt],
    ) -> Result<Vec<Receipt>> {
        let Self { run, filter: (filter, reservation), .. } = self;
        filter.read(call, |block| run.filter_key(partition, block), receipts).await?;
        let matches = receipts.iter().copied().filter(|&it| filter.may_hold(it)).collect();
        *reservation = reservation.take().or_else(|| reserve(&room.filters, filter.bytes()));
        if reservation.is_none() {
            *filter = run.filter();
        }
        Ok(matches)
    }

    fn piece(&self, receipt: Receipt) -> Option<&Piece> {
        let (_, (piece, _)) = self.pieces.range(..=receipt).next_back()?;
        piece.covers(receipt).then_some(piece)
    }

    /// The pieces where `receipts` belong. One read of them all is better than a read for most.
    async fn read(
        &self,
        call: &Call<'_>,
        partition: &Partition,
        receipts: &[&Receipt],
    ) -> Result<Vec<Piece>> {
        let run = &self.run;
        if receipts.len() > 1 && receipts.len() * 2 > run.pieces {
            return run.read(call, partition, (*receipts[0], run.pieces)).await;
        }
        let reads = receipts.iter().map(|&&receipt| run.read(call, partition, (receipt, 1)));
        Ok(in_parallel(PIECES_AT_ONCE, reads).await?.into_iter().flatten().collect())
    }
}
