//! The networks that have the most ballots, found in two readings and in bounded memory.
//!
//! The first is Misra and Gries's search for frequent items, and only picks candidates. The second
//! counts those exactly.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize, Serializer};

use super::ballot::Ballot;
use super::count::Group;
use super::definition::Poll;
use super::network::Network;
use super::tally::Tally;
use crate::base::Time;

pub(super) const LISTED_MAX: usize = 100;

/// About 14 MB. With more networks than this, an estimate falls short by at most one ballot for each
/// so many in the poll.
const ESTIMATES_MAX: usize = 900_000;

/// What is stored of them for another tick to go on from, in 140 KB. Then an estimate falls short by
/// at most one ballot for each so many.
const STORED_MAX: usize = 20_000;

/// More than are listed, because estimates fall short and votes arrive between the two readings.
const CANDIDATES_MAX: usize = 10 * LISTED_MAX;

/// The network of each of a voter's ballots that is counted, with that ballot's place among them.
fn counted(voter: &[Ballot]) -> impl Iterator<Item = (usize, Network)> {
    let counted = voter.iter().enumerate().filter(|(_, ballot)| ballot.excluded.is_none());
    counted.filter_map(|(at, ballot)| Some((at, ballot.network?)))
}

#[derive(Default, Deserialize)]
pub(super) struct Estimates(HashMap<Network, u32>);

impl Serialize for Estimates {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.reduced(STORED_MAX).serialize(to)
    }
}

impl Estimates {
    pub fn add(&mut self, voter: &[Ballot]) {
        counted(voter).for_each(|(_, network)| self.note(network, ESTIMATES_MAX));
    }

    fn note(&mut self, network: Network, room: usize) {
        if self.0.len() < room || self.0.contains_key(&network) {
            *self.0.entry(network).or_default() += 1;
            return;
        }
        self.0.retain(|_, ballots| {
            *ballots -= 1;
            *ballots > 0
        });
    }

    /// At most `room` of them, each less the highest estimate that is left out.
    fn reduced(&self, room: usize) -> BTreeMap<Network, u32> {
        let mut estimates = Vec::from_iter(self.0.values().copied().map(Reverse));
        let least =
            if estimates.len() > room { estimates.select_nth_unstable(room).1.0 } else { 0 };
        let kept = self.0.iter().filter(|(_, ballots)| **ballots > least);
        kept.map(|(&network, ballots)| (network, ballots - least)).collect()
    }

    pub fn candidates(self, poll: &Poll) -> Candidates {
        let mut ranked: Vec<_> =
            self.0.into_iter().map(|(it, ballots)| (Reverse(ballots), it)).collect();
        ranked.sort_unstable();
        let unseen = |(_, network)| (network, (Group::empty(poll), None));
        Candidates(ranked.into_iter().take(CANDIDATES_MAX).map(unseen).collect())
    }
}

/// Each one's ballots, and the times of its first and last.
#[derive(Serialize, Deserialize)]
pub(super) struct Candidates(HashMap<Network, (Group, Option<(Time, Time)>)>);

#[derive(Serialize, Deserialize)]
pub(super) struct Figures {
    pub network: Network,
    pub voters: u64,
    pub tally: Tally,
    pub first_at: Time,
    pub last_at: Time,
}

impl Candidates {
    pub fn add(&mut self, voter: &[Ballot]) {
        for (at, network) in counted(voter) {
            let Some((group, span)) = self.0.get_mut(&network) else { continue };
            group.add(voter, at, |ballot| &ballot.network);
            let cast_at = voter[at].cast_at;
            let (first, last) = span.unwrap_or((cast_at, cast_at));
            *span = Some((first.min(cast_at), last.max(cast_at)));
        }
    }

    /// Most ballots first.
    pub fn busiest(self) -> Vec<Figures> {
        let figures =
            self.0.into_iter().filter_map(|(network, (Group { tally, voters }, span))| {
                span.map(|(first_at, last_at)| Figures {
                    network,
                    voters,
                    tally,
                    first_at,
                    last_at,
                })
            });
        let mut figures: Vec<_> = figures.collect();
        figures.sort_unstable_by_key(|it| (Reverse(it.tally.ballots), it.network));
        figures.truncate(LISTED_MAX);
        figures
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn network(number: u64) -> Network {
        Network(std::array::from_fn(|index| number.to_le_bytes()[index]))
    }

    #[test]
    fn a_farm_outlasts_a_crowd_in_which_each_has_a_network_and_memory_stays_bounded() {
        let (mut estimates, room) = (Estimates::default(), 1_000);
        for number in 1..=50_000 {
            estimates.note(network(if number % 250 == 0 { 0 } else { number }), room);
            assert!(estimates.0.len() <= room);
        }
        assert!((150..=200).contains(&estimates.0[&network(0)]));
        assert_eq!(estimates.0.values().filter(|&&ballots| ballots > 1).count(), 1);
        let stored = BTreeMap::from([(network(0), estimates.0[&network(0)] - 1)]);
        assert_eq!(estimates.reduced(10), stored);
    }
}
