//! Which of a voter's ballots are taken, and which stands.

use std::collections::{BTreeMap, BTreeSet};

use crate::polls::ballot::{Ballot, Receipt, VoteKey};
use crate::polls::definition::Poll;
use crate::polls::tally::Tally;

/// Some voters of a lane, with all the ballots that they have.
pub(super) struct Voters<'a> {
    poll: &'a Poll,
    keys: BTreeSet<(Receipt, VoteKey)>,
    /// Only where votes can be changed.
    standing: BTreeMap<Receipt, &'a Ballot>,
}

impl<'a> Voters<'a> {
    /// A voter's `stored` ballots must come in the order in which they were stored.
    pub fn new(poll: &'a Poll, stored: &'a [Ballot]) -> Self {
        let mut voters = Self { poll, keys: BTreeSet::new(), standing: BTreeMap::new() };
        let mut counted_before = Tally::empty(poll);
        stored.iter().for_each(|ballot| voters.note(ballot, &mut counted_before));
        voters
    }

    /// Takes `ballot` if its key is new and its voter has votes left, and counts it if it stands.
    pub fn take(&mut self, ballot: &'a Ballot, tally: &mut Tally) -> bool {
        let key = ballot.key.unwrap_or_default();
        let from = self.keys.range((ballot.receipt, VoteKey::default())..);
        let mut own = from.take_while(|(receipt, _)| *receipt == ballot.receipt);
        let used = own.try_fold(0, |used, (_, seen)| (*seen != key).then_some(used + 1));
        let is_taken = used.is_some_and(|used: usize| used < self.poll.ballots_per_voter());
        if is_taken {
            self.note(ballot, tally);
        }
        is_taken
    }

    fn note(&mut self, ballot: &'a Ballot, tally: &mut Tally) {
        self.keys.insert((ballot.receipt, ballot.key.unwrap_or_default()));
        if let Some(stood) = self.standing.get(&ballot.receipt) {
            if !self.poll.replaces(ballot.timing(), stood.timing()) {
                return;
            }
            tally.take_back(&stood.choices);
        }
        tally.count(&ballot.choices);
        if self.poll.settings.revote {
            self.standing.insert(ballot.receipt, ballot);
        }
    }
}
