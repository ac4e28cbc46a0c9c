//! The certified result: how it is counted, and how it is stored in every copy.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use super::Poll;
use super::audit::BallotRecord;
use super::ballot::{Ballot, Receipt};
use super::tally::Tally;
use crate::base::{Id, Result, Segment, Time};
use crate::resource::Head;
use crate::storage::{Call, Item};

/// Lists of counts are in the order of the poll's options.
#[derive(Serialize, Deserialize)]
pub(crate) struct Certificate {
    pub tally: Tally,
    pub segments: BTreeMap<Segment, Vec<u64>>,
    pub excluded: u64,
    /// Ballots stored, excluded ones too, minus the live tally.
    pub drift: Vec<i64>,
    pub digest: String,
    /// Those who have a ballot that is counted. Zero in a certificate of format 1.
    pub voters: u64,
}

/// The digest of a poll's ballots, fed in order of receipt. `docs/audit.md` gives the recipe.
#[derive(Clone, Default)]
pub struct Digest {
    hash: Sha256,
    /// Kept, to save an allocation for each ballot.
    line: String,
}

impl Digest {
    pub fn update(&mut self, ballot: &BallotRecord) {
        let marks = (ballot.segment.as_ref(), ballot.excluded.is_some());
        self.line(ballot.receipt, ballot.choices.iter(), (ballot.cast_at, ballot.sent_at), marks);
    }

    fn line<'c>(
        &mut self,
        receipt: Receipt,
        choices: impl Iterator<Item = &'c Id>,
        (cast_at, sent_at): (Time, Option<Time>),
        (segment, is_excluded): (Option<&Segment>, bool),
    ) {
        let line = &mut self.line;
        line.clear();
        write!(line, "{receipt}\t").ok();
        for (index, choice) in choices.enumerate() {
            line.extend([if index == 0 { "" } else { "," }, choice.as_str()]);
        }
        write!(line, "\t{cast_at}\t").ok();
        let excluded = if is_excluded { "excluded" } else { "" };
        line.extend([segment.map_or("", Segment::as_str), "\t", excluded]);
        if let Some(sent_at) = sent_at {
            write!(line, "\t{sent_at}").ok();
        }
        line.push('\n');
        self.hash.update(line.as_bytes());
    }

    pub fn finish(self) -> String {
        hex::encode(self.hash.finalize())
    }
}

/// A certificate in the making.
pub(super) struct Count<'p> {
    poll: &'p Poll,
    counted: Tally,
    excluded: Tally,
    segments: BTreeMap<Segment, Tally>,
    digest: Digest,
    voters: u64,
}

impl<'p> Count<'p> {
    pub fn new(poll: &'p Poll) -> Self {
        let (counted, excluded) = (Tally::empty(poll), Tally::empty(poll));
        let (segments, digest) = Default::default();
        Self { poll, counted, excluded, segments, digest, voters: 0 }
    }

    /// Adds one voter's ballots that stand.
    pub fn add(&mut self, ballots: &[Ballot]) {
        self.voters += u64::from(ballots.iter().any(|ballot| ballot.excluded.is_none()));
        ballots.iter().for_each(|ballot| self.add_ballot(ballot));
    }

    fn add_ballot(&mut self, ballot: &Ballot) {
        let options = &self.poll.rules.options;
        let choices = ballot.choices.iter().map(|&choice| &options[usize::from(choice)].id);
        let marks = (ballot.segment.as_ref(), ballot.excluded.is_some());
        self.digest.line(ballot.receipt, choices, (ballot.cast_at, ballot.sent_at), marks);
        if ballot.excluded.is_some() {
            return self.excluded.count(&ballot.choices);
        }
        self.counted.count(&ballot.choices);
        if let Some(segment) = ballot.segment.clone() {
            let tally = self.segments.entry(segment).or_insert_with(|| Tally::empty(self.poll));
            tally.count(&ballot.choices);
        }
    }

    pub fn conclude(self, live: &Tally) -> Certificate {
        let stored = self.counted.counts.iter().zip(&self.excluded.counts).map(|(a, b)| a + b);
        Certificate {
            drift: stored
                .zip(&live.counts)
                .map(|(stored, &live)| stored as i64 - live as i64)
                .collect(),
            tally: self.counted,
            segments: self.segments.into_iter().map(|(name, tally)| (name, tally.counts)).collect(),
            excluded: self.excluded.ballots,
            digest: self.digest.finish(),
            voters: self.voters,
        }
    }
}

fn attachment(name: &str) -> String {
    format!("certificate/{name}")
}

impl Certificate {
    /// Stores it under a name made from its content, so that two recounts never mix their parts.
    pub(super) async fn store(&self, call: &Call<'_>, head: &Head<Poll>) -> Result<String> {
        let bytes = Item::pack(self);
        let name = hex::encode(&Sha256::digest(&bytes)[..8]);
        head.scope.attach(call, &attachment(&name), &bytes).await?;
        Ok(name)
    }

    pub(super) async fn load(call: &Call<'_>, head: &Head<Poll>, name: &str) -> Result<Arc<Self>> {
        let read = async {
            let mut whole = head.scope.attachment(call, head.copy, &attachment(name)).await?;
            // Stands for `voters`, if that is missing.
            whole.push(0);
            postcard::from_bytes(&whole).map_err(|_| Head::<Poll>::missing(head.id()))
        };
        head.notes().certificate.get(call, read).await
    }
}
