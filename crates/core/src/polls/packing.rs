//! Many ballots as few bytes: about 21 for a ballot of one choice.
//!
//! Each ballot is a byte of flags and then the fields that those call for, in postcard's encoding.
//! What it shares with the ballot before it is left out, and its time is the difference from that one's.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::ballot::{Ballot, Choices, Receipt};
use super::network::Network;
use crate::base::{Error, Result, Segment, Time};
use crate::storage::bytes;

const NEW_VOTER: u8 = 1;
const SEVERAL_CHOICES: u8 = 1 << 1;
const NEW_SEGMENT: u8 = 1 << 2;
const KEY: u8 = 1 << 3;
const SENT_AT: u8 = 1 << 4;
const EXCLUDED: u8 = 1 << 5;
const NETWORK: u8 = 1 << 6;
const KEY_TAG: u8 = 1 << 7;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Packed(#[serde(with = "bytes")] pub Vec<u8>);

impl Packed {
    pub fn of<'b>(ballots: impl IntoIterator<Item = &'b Ballot>) -> Self {
        let mut packed = Self::default();
        packed.extend(None, ballots);
        packed
    }

    /// Packs `ballots` in parts of up to `room` bytes, and gives each with its first receipt. One
    /// voter's ballots stay together, however long that makes their part.
    pub fn split(ballots: &[Ballot], room: usize) -> Vec<(Receipt, Self)> {
        let (mut parts, mut previous) = (Vec::<(Receipt, Self)>::new(), None);
        for voter in Ballot::by_voter(ballots) {
            let fits = parts.last_mut().is_some_and(|(_, part)| {
                let before = part.0.len();
                part.extend(previous, voter);
                let fits = part.0.len() <= room;
                if !fits {
                    part.0.truncate(before);
                }
                fits
            });
            if !fits {
                parts.push((voter[0].receipt, Self::of(voter)));
            }
            previous = voter.last();
        }
        parts
    }

    fn extend<'b>(
        &mut self,
        mut previous: Option<&'b Ballot>,
        ballots: impl IntoIterator<Item = &'b Ballot>,
    ) {
        for ballot in ballots {
            self.push(previous, ballot);
            previous = Some(ballot);
        }
    }

    fn push(&mut self, previous: Option<&Ballot>, ballot: &Ballot) {
        let flags_at = self.0.len();
        self.0.push(0);
        if previous.is_none_or(|previous| previous.receipt != ballot.receipt) {
            self.0[flags_at] |= NEW_VOTER;
            self.0.extend_from_slice(&ballot.receipt.0);
        }
        let cast_at = ballot.cast_at.millis();
        let is_new_segment = previous.and_then(|it| it.segment.as_ref()) != ballot.segment.as_ref();
        self.put(0, Some(cast_at - previous.map_or(0, |previous| previous.cast_at.millis())));
        self.0[flags_at] |= match ballot.choices.as_slice() {
            [only] => self.put(0, Some(only)),
            several => self.put(SEVERAL_CHOICES, Some(several)),
        } | self.put(NEW_SEGMENT, is_new_segment.then_some(&ballot.segment))
            | self.put(KEY, ballot.key)
            | self.put(SENT_AT, ballot.sent_at.map(|sent_at| cast_at - sent_at.millis()))
            | self.put(EXCLUDED, ballot.excluded.as_ref())
            | self.put(NETWORK, ballot.network)
            | self.put(KEY_TAG, ballot.key_tag);
    }

    /// Appends `field` if there is one, and then gives `flag`.
    fn put(&mut self, flag: u8, field: Option<impl Serialize>) -> u8 {
        let Some(field) = field else { return 0 };
        postcard::to_io(&field, &mut self.0).expect("a ballot's fields serialize");
        flag
    }

    pub fn unpack(&self) -> Result<Vec<Ballot>> {
        let mut ballots = Vec::with_capacity(self.0.len() / 20);
        self.each(|ballot| ballots.push(ballot))?;
        Ok(ballots)
    }

    /// Its ballots that have one of `receipts`, which are in order.
    pub fn ballots_of(&self, receipts: &[Receipt]) -> Result<Vec<Ballot>> {
        let mut found = Vec::new();
        self.each(|ballot| {
            if receipts.binary_search(&ballot.receipt).is_ok() {
                found.push(ballot);
            }
        })?;
        Ok(found)
    }

    fn each(&self, mut visit: impl FnMut(Ballot)) -> Result<()> {
        let mut fields = Fields { rest: &self.0, receipt: None, cast_at: 0, segment: None };
        while !fields.rest.is_empty() {
            visit(fields.ballot().ok_or_else(|| Error::internal("cannot read packed ballots"))?);
        }
        Ok(())
    }
}

/// An item of packed ballots that is known to have been stored is missing only once its poll has
/// been deleted.
pub(super) fn purged() -> Error {
    Error::NotFound("a page of this poll's ballots".to_owned())
}

/// The bytes that are still to be read, and what the next ballot may share with the last.
struct Fields<'a> {
    rest: &'a [u8],
    receipt: Option<Receipt>,
    cast_at: i64,
    segment: Option<Segment>,
}

impl Fields<'_> {
    #[inline(always)]
    fn ballot(&mut self) -> Option<Ballot> {
        let [flags] = self.bytes()?;
        let has = |flag: u8| flags & flag != 0;
        if has(NEW_VOTER) {
            self.receipt = Some(Receipt(self.bytes()?));
        }
        let (receipt, cast_at) = (self.receipt?, self.cast_at.checked_add(self.take()?)?);
        self.cast_at = cast_at;
        let choices = match has(SEVERAL_CHOICES) {
            true => Choices::from_vec(self.take()?),
            false => Choices::from_buf_and_len([self.take()?, 0, 0, 0], 1),
        };
        if has(NEW_SEGMENT) {
            self.segment = self.take()?;
        }
        let segment = self.segment.clone();
        let key = if has(KEY) { Some(self.take()?) } else { None };
        let sent_at = if has(SENT_AT) { Some(cast_at.checked_sub(self.take()?)?) } else { None };
        let excluded = if has(EXCLUDED) { Some(self.take()?) } else { None };
        let network = if has(NETWORK) { Some(Network(self.bytes()?)) } else { None };
        let key_tag = if has(KEY_TAG) { Some(self.take()?) } else { None };
        let (cast_at, sent_at) = (Time::from_millis(cast_at), sent_at.map(Time::from_millis));
        Some(Ballot {
            receipt,
            choices,
            cast_at,
            segment,
            excluded,
            key,
            key_tag,
            network,
            sent_at,
            produced_at: None,
        })
    }

    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk()?;
        self.rest = rest;
        Some(*bytes)
    }

    fn take<T: DeserializeOwned>(&mut self) -> Option<T> {
        let (field, rest) = postcard::take_from_bytes(self.rest).ok()?;
        self.rest = rest;
        Some(field)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::super::ballot::VoteKey;
    use super::*;

    const EVENING: std::ops::Range<i64> = 1_900_000_000_000..1_900_000_600_000;

    fn plain(random: &mut StdRng) -> Ballot {
        Ballot {
            receipt: Receipt(random.random()),
            choices: vec![random.random_range(0..100)].into(),
            cast_at: Time::from_millis(random.random_range(EVENING)),
            segment: None,
            excluded: None,
            key: None,
            key_tag: None,
            network: None,
            sent_at: None,
            produced_at: None,
        }
    }

    fn varied(random: &mut StdRng) -> Ballot {
        let receipt = Receipt([random.random_range(0..60); 16]);
        Ballot {
            receipt,
            choices: (0..random.random_range(1..4)).map(|_| random.random_range(0..500)).collect(),
            segment: ["", "sms", "Łódź"][random.random_range(0..3)].parse().ok(),
            excluded: random.random_bool(0.2).then(|| "bots".to_owned()),
            key: random.random_bool(0.5).then(|| VoteKey::new(receipt, &"k".parse().unwrap())),
            key_tag: random
                .random_bool(0.5)
                .then(|| VoteKey::new(receipt, &"t".parse().unwrap()).tag()),
            network: random.random_bool(0.5).then(|| Network(random.random())),
            sent_at: random.random_bool(0.5).then(|| plain(random).cast_at),
            ..plain(random)
        }
    }

    #[test]
    fn ballots_come_back_as_they_were_and_no_voter_is_split() {
        let mut random = StdRng::seed_from_u64(1);
        let mut ballots: Vec<_> = (0..300).map(|_| varied(&mut random)).collect();
        assert_eq!(Packed::of(&ballots).unpack().unwrap(), ballots);

        ballots.sort_by_key(|ballot| ballot.receipt);
        let parts = Packed::split(&ballots, 600);
        assert!(parts.len() > 10 && parts.iter().all(|(_, part)| part.0.len() <= 600));
        let parts: Vec<_> = parts.iter().map(|(_, part)| part.unpack().unwrap()).collect();
        assert!(parts.windows(2).all(|two| two[0].last().unwrap().receipt < two[1][0].receipt));
        assert_eq!(parts.concat(), ballots);
    }

    #[test]
    fn a_plain_ballot_takes_21_bytes_and_one_that_is_cut_short_is_an_error() {
        let mut random = StdRng::seed_from_u64(2);
        let ballots: Vec<_> = (0..1_000).map(|_| plain(&mut random)).collect();
        let mut packed = Packed::of(&ballots);
        assert!((20_000..=21_010).contains(&packed.0.len()), "{}", packed.0.len());
        packed.0.pop();
        assert!(packed.unpack().is_err());
    }
}
