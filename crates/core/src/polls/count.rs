//! Counting the ballots that stand, for a preview or a certificate.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ballot::Ballot;
use super::definition::Poll;
use super::tally::Tally;
use crate::base::Segment;

#[derive(Serialize, Deserialize)]
pub(super) struct Count {
    pub counted: Tally,
    pub excluded: Tally,
    /// Those who have a ballot that is counted.
    pub voters: u64,
    /// With the ballots that have no segment under `None`.
    segments: BTreeMap<Option<Segment>, Group>,
}

/// The counted ballots that have something in common.
#[derive(Serialize, Deserialize)]
pub(super) struct Group {
    pub tally: Tally,
    pub voters: u64,
}

impl Group {
    pub fn empty(poll: &Poll) -> Self {
        Self { tally: Tally::empty(poll), voters: 0 }
    }

    /// Counts the one at `at` of a voter's ballots. What the group's have in common is their `mark`.
    pub fn add<T: PartialEq>(&mut self, voter: &[Ballot], at: usize, mark: fn(&Ballot) -> &T) {
        let is_in_group = |it: &Ballot| it.excluded.is_none() && mark(it) == mark(&voter[at]);
        self.voters += u64::from(!voter[..at].iter().any(is_in_group));
        self.tally.count(&voter[at].choices);
    }
}

impl Count {
    pub fn new(poll: &Poll) -> Self {
        let (counted, excluded) = (Tally::empty(poll), Tally::empty(poll));
        Self { counted, excluded, voters: 0, segments: BTreeMap::new() }
    }

    /// Adds one voter's ballots that stand.
    pub fn add(&mut self, poll: &Poll, voter: &[Ballot]) {
        self.voters += u64::from(voter.iter().any(|ballot| ballot.excluded.is_none()));
        for (at, ballot) in voter.iter().enumerate() {
            if ballot.excluded.is_some() {
                self.excluded.count(&ballot.choices);
                continue;
            }
            self.counted.count(&ballot.choices);
            let segment = match self.segments.get_mut(&ballot.segment) {
                Some(known) => known,
                None => self.segments.entry(ballot.segment.clone()).or_insert(Group::empty(poll)),
            };
            segment.add(voter, at, |ballot| &ballot.segment);
        }
    }

    pub fn counts_by_segment(&self) -> BTreeMap<Segment, Vec<u64>> {
        let groups = self.segments.iter();
        groups.filter_map(|(name, it)| Some((name.clone()?, it.tally.counts.clone()))).collect()
    }

    pub fn voters_by_segment(&self) -> BTreeMap<Option<Segment>, u64> {
        self.segments.iter().map(|(name, group)| (name.clone(), group.voters)).collect()
    }
}
