//! A ballot, its receipt, and the rules for one voter's ballots.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use smallvec::SmallVec;
use utoipa::ToSchema;

use super::definition::Poll;
use super::hex_id;
use super::network::Network;
use super::rules::VoterCase;
use crate::base::{
    CLOCK_SKEW_MAX, Error, Id, IdempotencyKey, Person, Result, Segment, Time, check_distinct,
    check_length,
};

/// How often a voter may change their vote, where they may at all.
const CHANGES_MAX: usize = 20;

/// A keyed digest that stands for one voter in one poll. It reveals no voter's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ToSchema)]
#[schema(as = ReceiptId, value_type = String, pattern = "^[0-9a-f]{32}$")]
pub struct Receipt(pub(super) [u8; 16]);

hex_id::impls!(Receipt, "a receipt is 32 hex digits");

/// A digest of a vote's idempotency key. It has only to differ from the same voter's others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct VoteKey([u8; 6]);

/// The start of a [`VoteKey`], where a voter has one ballot. It decides nothing, and only tells the
/// voter which of their votes that ballot is, so it can be short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KeyTag([u8; 3]);

/// Positions in the poll's options, ascending, so that equal choices compare equal.
pub(crate) type Choices = SmallVec<[u16; 4]>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ballot {
    pub receipt: Receipt,
    pub choices: Choices,
    pub cast_at: Time,
    pub segment: Option<Segment>,
    /// Why it is not counted.
    pub excluded: Option<String>,
    /// Only where a voter can have more than one ballot.
    pub key: Option<VoteKey>,
    /// Only where they cannot, and only if the vote had a key.
    pub key_tag: Option<KeyTag>,
    /// Only in a poll that records it.
    pub network: Option<Network>,
    /// Only in a poll that judges by it.
    pub sent_at: Option<Time>,
    /// When it was put in the Kafka topic. It is admitted as of then. Never stored.
    pub produced_at: Option<Time>,
}

/// What is known of when a ballot was sent.
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    cast_at: Time,
    sent_at: Option<Time>,
}

impl Timing {
    /// Whether it is known to have been sent before `other`.
    fn precedes(self, other: Self) -> bool {
        match (self.sent_at, other.sent_at) {
            (Some(own), Some(other)) => own < other,
            (own, _) => {
                let at_latest = own.map_or(self.cast_at + CLOCK_SKEW_MAX, latest_meaning);
                at_latest < other.sent_at.map_or(other.cast_at, |at| at.min(other.cast_at))
            }
        }
    }
}

/// Gateways often give a time in whole seconds, which then stands for any moment of that second.
pub(super) fn latest_meaning(sent_at: Time) -> Time {
    sent_at + Duration::from_millis(if sent_at.millis() % 1_000 == 0 { 999 } else { 0 })
}

impl Receipt {
    pub(super) const FIRST: Self = Self([0; 16]);

    /// Which of so many equal parts of all receipts, in order, holds it.
    pub(super) fn slice(self, slices: u32) -> u32 {
        (u32::from(u16::from_be_bytes([self.0[0], self.0[1]])) * slices) >> 16
    }

    /// It sorts as the receipt does, and is quicker to compare.
    pub(super) fn rank(self) -> u128 {
        u128::from_be_bytes(self.0)
    }

    pub(super) fn next(self) -> Option<Self> {
        self.rank().checked_add(1).map(|next| Self(next.to_be_bytes()))
    }

    pub(super) fn previous(self) -> Option<Self> {
        self.rank().checked_sub(1).map(|previous| Self(previous.to_be_bytes()))
    }
}

impl VoteKey {
    pub fn new(voter: Receipt, key: &IdempotencyKey) -> Self {
        let digest = Sha256::new().chain_update(voter.0).chain_update(key.as_str()).finalize();
        Self(std::array::from_fn(|index| digest[index]))
    }

    pub fn tag(self) -> KeyTag {
        KeyTag(std::array::from_fn(|index| self.0[index]))
    }
}

impl Ballot {
    pub fn timing(&self) -> Timing {
        Timing { cast_at: self.cast_at, sent_at: self.sent_at }
    }

    pub fn was_cast_with(&self, key: &IdempotencyKey) -> bool {
        let key = VoteKey::new(self.receipt, key);
        self.key == Some(key) || self.key_tag == Some(key.tag())
    }

    /// Each voter's ballots, of a list that is in order of receipt.
    pub fn by_voter(ballots: &[Self]) -> impl Iterator<Item = &[Self]> {
        ballots.chunk_by(|a, b| a.receipt == b.receipt)
    }

    /// Which of its voter's `earlier` ballots this one repeats. Fails if it contradicts one.
    pub fn repeat_among(&self, earlier: &[Self]) -> Result<Option<usize>> {
        match earlier.iter().position(|earlier| earlier.key == self.key) {
            Some(at) if earlier[at].choices != self.choices => {
                Err(if self.key.is_some() { Error::KeyReused } else { Error::AlreadyVoted })
            }
            repeated => Ok(repeated),
        }
    }
}

impl Poll {
    /// Fails with the cause if `voter` is not of the poll's `voter_format`.
    pub(super) fn receipt(&self, voter: &Person) -> Result<Receipt, &'static str> {
        let region = self.settings.phone_region.as_deref();
        let voter = self.spelling.canonical(self.settings.voter_format, voter, region)?;
        Ok(Receipt(match self.settings.voter_case {
            VoterCase::Exact => self.keyed_digest(&[voter.as_str().as_bytes()]),
            VoterCase::Fold => self.keyed_digest(&[voter.folded().as_bytes()]),
        }))
    }

    /// How many ballots one voter can have stored, with those that do not stand.
    pub(super) fn ballots_per_voter(&self) -> usize {
        if self.settings.revote { 1 + CHANGES_MAX } else { self.settings.votes_per_voter as usize }
    }

    /// Whether a ballot says with which key it was cast. In a poll of one vote each, that holds
    /// from format 3 on.
    pub(super) fn remembers_keys(&self) -> bool {
        self.ballots_per_voter() > 1 || self.created_at.is_some()
    }

    /// With `revote`, whether a ballot takes the place of the one that stood when it was stored.
    pub(super) fn replaces(&self, stored: Timing, stood: Timing) -> bool {
        !(self.ranks_by_sending && stored.precedes(stood))
    }

    /// Those that stand of one voter's ballots, which are in the order in which they were stored.
    pub(super) fn standing_of<'b>(&self, voter: &'b [Ballot]) -> &'b [Ballot] {
        if !self.settings.revote {
            return voter;
        }
        let standing = voter.iter().reduce(|stood, stored| {
            if self.replaces(stored.timing(), stood.timing()) { stored } else { stood }
        });
        standing.map_or(&[], std::slice::from_ref)
    }

    /// The same for each voter, of a list in order of receipt.
    pub(super) fn standing<'b>(&self, ballots: &'b [Ballot]) -> impl Iterator<Item = &'b [Ballot]> {
        Ballot::by_voter(ballots).map(|voter| self.standing_of(voter))
    }

    /// Whether a ballot from the log is one that a vote in this poll could have made.
    pub(super) fn takes(&self, ballot: &Ballot) -> bool {
        (1..=self.settings.max_choices as usize).contains(&ballot.choices.len())
            && ballot
                .choices
                .iter()
                .all(|&choice| usize::from(choice) < self.settings.options.len())
            && ballot.key.is_some() == (self.ballots_per_voter() > 1)
            && (ballot.network.is_none() || self.settings.records_network())
            && ballot.excluded.is_none()
    }

    /// Partitions follow the order of receipts, so reading them in turn lists the ballots in order.
    pub(super) fn partition(&self, receipt: Receipt) -> u32 {
        receipt.slice(self.layout.partitions)
    }

    /// The highest receipt that a partition before `partition` could hold.
    pub(super) fn last_receipt_before(&self, partition: u32) -> Receipt {
        let first_lead = (partition << 16).div_ceil(self.layout.partitions);
        Receipt(((u128::from(first_lead) << 112) - 1).to_be_bytes())
    }

    pub(super) fn check_choices(&self, choices: &[String]) -> Result<Choices> {
        let rules = &self.settings;
        check_length("choices", choices.len(), 1..=rules.max_choices as usize)?;
        let position = |choice: &String| {
            rules.position(choice).map(|position| position as u16).ok_or_else(|| {
                let shown: String = choice.chars().take(128).collect();
                Error::invalid("choices", format!("{shown:?} is not an option of this poll"))
            })
        };
        let mut positions = choices.iter().map(position).collect::<Result<Choices>>()?;
        if !rules.repeats {
            check_distinct("choices", choices)?;
        }
        positions.sort_unstable();
        Ok(positions)
    }

    pub(super) fn option_ids(&self, choices: &[u16]) -> Vec<Id> {
        choices
            .iter()
            .map(|&choice| self.settings.options[usize::from(choice)].id.clone())
            .collect()
    }
}
