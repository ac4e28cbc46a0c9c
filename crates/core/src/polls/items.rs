//! One item for each voter: where a direct poll keeps its ballots, as does a buffered one of format 1.

use std::collections::BTreeSet;
use std::mem;

use serde::{Deserialize, Serialize};

use super::ballot::{Ballot, Receipt};
use super::definition::Poll;
use super::format_1;
use super::packing::Packed;
use super::pages::BALLOTS_PER_PAGE;
use crate::base::{Error, Ingest, Result};
use crate::resource::Head;
use crate::storage::{Call, Item, Key, Operation, Partition, Stored, Write, packed};

pub(super) const AREA: &str = "ballots";

/// Each race between one voter's votes has a winner, so a few devices settle without a pause.
const RACES_BEFORE_PAUSING: u32 = 2;

/// A voter's ballots, oldest first. Ballots are only ever added.
#[derive(Default)]
pub(super) struct Voter {
    pub ballots: Vec<Ballot>,
    /// One for each ballot. It tells a writer's own repeated put, which the failed condition returns,
    /// from another request's.
    attempts: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct BallotsItem {
    ballots: Packed,
    #[serde(with = "packed")]
    attempts: Vec<String>,
    used: usize,
}

impl Stored for BallotsItem {
    const NAME: &'static str = "voter's ballots";
    const FORMAT: i64 = 2;
}

/// A ballot that is stored, among its voter's.
pub(super) struct Found {
    pub ballots: Vec<Ballot>,
    pub at: usize,
    /// Whether this attempt stored it.
    pub is_new: bool,
}

fn partition(head: &Head<Poll>, partition: u32) -> Partition {
    head.scope.partition(AREA, partition)
}

fn key(head: &Head<Poll>, receipt: Receipt) -> Key {
    partition(head, head.definition.partition(receipt)).key(receipt.to_string())
}

impl Voter {
    fn decode(item: &Item) -> Result<Self> {
        if format_1::is_format_of(item) {
            let (ballots, attempts) = format_1::voter(item)?.into_iter().unzip();
            return Ok(Self { ballots, attempts });
        }
        let BallotsItem { ballots, attempts, .. } = item.decode()?;
        Ok(Self { ballots: ballots.unpack()?, attempts })
    }

    pub async fn get(call: &Call<'_>, head: &Head<Poll>, receipt: Receipt) -> Result<Self> {
        Self::decode(&call.get(&key(head, receipt)).await?.unwrap_or_default())
    }

    /// Stores the last ballot, on condition that the item holds just those before it.
    fn put(&self, head: &Head<Poll>) -> Write {
        let (key, used) = (key(head, self.ballots[0].receipt), self.ballots.len());
        let (ballots, attempts) = (Packed::of(&self.ballots), self.attempts.clone());
        let item = BallotsItem { ballots, attempts, used };
        match used as u64 - 1 {
            0 => Write::insert(key, &item),
            before => Write::store(key, &item).only_if("#used = :before").bind(":before", before),
        }
    }
}

/// Stores `ballot`, unless it is a repeat or its voter has no vote left.
pub(super) async fn add(
    op: &Operation<'_>,
    head: &Head<Poll>,
    ballot: &Ballot,
    attempt: &str,
) -> Result<Found> {
    let limit = head.definition.ballots_per_voter();
    // What an old reading lacks, the failed condition brings.
    let mut voter = match limit {
        1 => Voter::default(),
        _ => Voter::get(&op.eventually_consistent(), head, ballot.receipt).await?,
    };
    if head.definition.settings.revote && ballot.repeat_among(&voter.ballots)?.is_some() {
        // Its answer shows the choices that stand now, which an old reading may lack.
        voter = Voter::get(op, head, ballot.receipt).await?;
    }
    let (mut backoff, mut races_lost, mut must_wait) = (op.backoff().slow(), 0, false);
    loop {
        if let Some(at) = ballot.repeat_among(&voter.ballots)? {
            return Ok(Found { is_new: voter.attempts[at] == attempt, ballots: voter.ballots, at });
        }
        let at = voter.ballots.len();
        if at >= limit {
            return Err(Error::NoVotesLeft { limit: limit as u64 });
        }
        if mem::take(&mut must_wait) {
            // The voter's other devices write meanwhile, so the item is read again.
            backoff.pause().await?;
            voter = Voter::get(op, head, ballot.receipt).await?;
            continue;
        }
        voter.ballots.push(ballot.clone());
        voter.attempts.push(attempt.to_owned());
        let written = match (at, head.definition.settings.ingest) {
            (0, Ingest::Direct) => op.insert(&head.notes().inserts, voter.put(head)).await?,
            _ => op.write(&[voter.put(head)]).await?,
        };
        match written {
            Ok(()) => return Ok(Found { ballots: voter.ballots, at, is_new: true }),
            Err(failures) => voter = Voter::decode(failures.first())?,
        }
        races_lost += 1;
        must_wait = races_lost > RACES_BEFORE_PAUSING;
    }
}

/// Those of `receipts` that have a ballot.
pub(super) async fn stored_among(
    call: &Call<'_>,
    head: &Head<Poll>,
    receipts: &[Receipt],
) -> Result<BTreeSet<Receipt>> {
    let mut stored = BTreeSet::new();
    // A thousand at a time, which a new table can serve beside the voters.
    for receipts in receipts.chunks(1_000) {
        let keys: Vec<_> = receipts.iter().map(|&receipt| key(head, receipt)).collect();
        for item in call.get_many(&keys).await? {
            stored.insert(item.parse_sk()?);
        }
    }
    Ok(stored)
}

/// Few enough that most of their ballots fit one of the recount's pages.
pub(super) fn voters_per_read(poll: &Poll) -> usize {
    (3 * BALLOTS_PER_PAGE / poll.ballots_per_voter()).min(BALLOTS_PER_PAGE)
}

/// The ballots of up to `voters` of a partition's voters who follow `after`.
pub(super) async fn read_partition(
    call: &Call<'_>,
    head: &Head<Poll>,
    (partition, after): (u32, Option<Receipt>),
    voters: usize,
) -> Result<Vec<Ballot>> {
    let after = after.map(|receipt| receipt.to_string());
    let query = self::partition(head, partition).query().after(after.as_deref()).limit(voters);
    let mut ballots = Vec::new();
    for item in call.query(query).await? {
        ballots.extend(Voter::decode(&item)?.ballots);
    }
    Ok(ballots)
}
