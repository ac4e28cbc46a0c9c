//! Putting sorted runs of packed ballots into one order, a few at a time.
//!
//! A ballot takes seven times the memory once it is unpacked. So what has been fetched stays packed
//! until its turn comes.

use std::cmp::Reverse;
use std::collections::binary_heap::PeekMut;
use std::collections::{BinaryHeap, VecDeque};

use super::ballot::{Ballot, Receipt};
use super::packing::Packed;
use crate::base::Result;

/// What one step of reading a partition has fetched.
#[derive(Default)]
pub(super) struct Stretch {
    /// The next pieces of each run, oldest run first.
    pub runs: Vec<Vec<Packed>>,
    /// The next of the ballots that are in no run, in order of receipt.
    pub newer: Vec<Ballot>,
    /// Some run has yet to be fetched from this receipt on.
    pub until: Option<Receipt>,
    pub is_last: bool,
}

pub(super) struct Merge {
    runs: Vec<Queue>,
    after: Option<u128>,
    until: Option<u128>,
}

#[derive(Default)]
struct Queue {
    ballots: VecDeque<Ballot>,
    pieces: VecDeque<Packed>,
}

impl Queue {
    fn first(&mut self) -> Result<Option<u128>> {
        while self.ballots.is_empty()
            && let Some(piece) = self.pieces.pop_front()
        {
            self.ballots = piece.unpack()?.into();
        }
        Ok(self.ballots.front().map(|ballot| ballot.receipt.rank()))
    }
}

impl Merge {
    /// It leaves out the ballots up to `after`.
    pub fn after(after: Option<Receipt>) -> Self {
        Self { runs: Vec::new(), after: after.map(Receipt::rank), until: None }
    }

    pub fn push(&mut self, stretch: Stretch) {
        let newest = stretch.runs.len();
        self.runs.resize_with(newest + 1, Queue::default);
        self.runs[newest].ballots.extend(stretch.newer);
        self.runs.iter_mut().zip(stretch.runs).for_each(|(run, pieces)| run.pieces.extend(pieces));
        self.until = stretch.until.map(Receipt::rank);
    }

    /// The next `wanted` ballots and the rest of the last one's voter's, each voter's oldest first.
    /// Fewer mean that it needs another stretch.
    pub fn take(&mut self, wanted: usize) -> Result<Vec<Ballot>> {
        let mut firsts = BinaryHeap::with_capacity(self.runs.len());
        for (at, run) in self.runs.iter_mut().enumerate() {
            firsts.extend(run.first()?.map(|first| Reverse((first, at))));
        }
        let (mut ballots, mut last) = (Vec::with_capacity(wanted.min(1_024)), None);
        while let Some(mut least) = firsts.peek_mut() {
            let Reverse((receipt, at)) = *least;
            let is_full = ballots.len() >= wanted && last != Some(receipt);
            if is_full || self.until.is_some_and(|until| receipt >= until) {
                break;
            }
            let run = &mut self.runs[at];
            if let Some(ballot) = run.ballots.pop_front()
                && Some(receipt) > self.after
            {
                ballots.push(ballot);
            }
            last = Some(receipt);
            match run.first()? {
                Some(next) => *least = Reverse((next, at)),
                None => drop(PeekMut::pop(least)),
            }
        }
        Ok(ballots)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Time;

    /// Its choice tells where it came from.
    fn ballot(voter: u8, run: u16) -> Ballot {
        Ballot {
            receipt: Receipt([voter; 16]),
            choices: vec![run].into(),
            cast_at: Time::default(),
            segment: None,
            excluded: None,
            key: None,
            key_tag: None,
            network: None,
            sent_at: None,
            produced_at: None,
        }
    }

    fn piece(voters: &[u8], run: u16) -> Packed {
        Packed::of(&Vec::from_iter(voters.iter().map(|&voter| ballot(voter, run))))
    }

    fn take(merge: &mut Merge, wanted: usize) -> Vec<(u8, u16)> {
        merge.take(wanted).unwrap().iter().map(|it| (it.receipt.0[0], it.choices[0])).collect()
    }

    #[test]
    fn a_voter_comes_whole_and_oldest_first_and_only_once_every_run_has_got_that_far() {
        let mut merge = Merge::after(Some(Receipt([1; 16])));
        merge.push(Stretch {
            runs: vec![vec![piece(&[1, 3], 0), piece(&[4], 0)], vec![piece(&[2, 3, 5, 8], 1)]],
            newer: vec![ballot(3, 2), ballot(9, 2)],
            until: Some(Receipt([5; 16])),
            is_last: false,
        });
        assert_eq!(take(&mut merge, 2), [(2, 1), (3, 0), (3, 1), (3, 2)]);
        assert_eq!(take(&mut merge, 9), [(4, 0)]);
        merge.push(Stretch { runs: vec![vec![piece(&[5], 0)], vec![]], ..Stretch::default() });
        assert_eq!(take(&mut merge, 9), [(5, 0), (5, 1), (8, 1), (9, 2)]);
    }
}
