//! A ballot as an auditor sees it, and the digest of all of a poll's.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use sha2::digest::common::hazmat::SerializableState;
use sha2::{Digest as _, Sha256};
use utoipa::ToSchema;

use super::ballot::{Ballot, Receipt};
use super::definition::Poll;
use super::network::Network;
use crate::base::{Id, Segment, Time};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = Ballot)]
#[non_exhaustive]
pub struct BallotRecord {
    pub receipt: Receipt,
    /// In the order of the poll's options.
    pub choices: Vec<Id>,
    pub cast_at: Time,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub segment: Option<Segment>,
    /// Why it is not counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excluded: Option<String>,
    /// When the voter sent it, by a service's word. Only a poll with `grace_seconds` or `revote` records it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sent_at: Option<Time>,
    /// Where it came from. Only a poll with `record_network` records it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub network: Option<Network>,
}

/// The digest of a poll's ballots, fed in order of receipt. `docs/guides/audit.md` gives the recipe.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(into = "Vec<u8>", try_from = "Vec<u8>")]
pub struct Digest {
    hash: Sha256,
    /// Kept, to save an allocation for each ballot.
    line: String,
}

impl Digest {
    pub fn update(&mut self, ballot: &BallotRecord) {
        let marks = (ballot.segment.as_ref(), ballot.excluded.is_some(), ballot.network);
        self.line(ballot.receipt, ballot.choices.iter(), (ballot.cast_at, ballot.sent_at), marks);
    }

    pub(super) fn add(&mut self, poll: &Poll, ballot: &Ballot) {
        let choices = ballot.choices.iter().map(|&it| &poll.settings.options[usize::from(it)].id);
        let marks = (ballot.segment.as_ref(), ballot.excluded.is_some(), ballot.network);
        self.line(ballot.receipt, choices, (ballot.cast_at, ballot.sent_at), marks);
    }

    fn line<'c>(
        &mut self,
        receipt: Receipt,
        choices: impl Iterator<Item = &'c Id>,
        (cast_at, sent_at): (Time, Option<Time>),
        (segment, is_excluded, network): (Option<&Segment>, bool, Option<Network>),
    ) {
        let line = &mut self.line;
        line.clear();
        line.extend([receipt.digits().as_str(), "\t"]);
        for (index, choice) in choices.enumerate() {
            line.extend([if index == 0 { "" } else { "," }, choice.as_str()]);
        }
        write!(line, "\t{cast_at}\t").ok();
        let excluded = if is_excluded { "excluded" } else { "" };
        line.extend([segment.map_or("", Segment::as_str), "\t", excluded]);
        if let Some(sent_at) = sent_at {
            write!(line, "\t{sent_at}").ok();
        }
        if let Some(network) = network {
            line.extend([if sent_at.is_some() { "\t" } else { "\t\t" }, network.digits().as_str()]);
        }
        line.push('\n');
        self.hash.update(line.as_bytes());
    }

    pub fn finish(self) -> String {
        hex::encode(self.hash.finalize())
    }
}

/// The state of the hash, from which another tick can go on.
impl From<Digest> for Vec<u8> {
    fn from(digest: Digest) -> Self {
        SerializableState::serialize(&digest.hash).to_vec()
    }
}

impl TryFrom<Vec<u8>> for Digest {
    type Error = &'static str;

    fn try_from(state: Vec<u8>) -> Result<Self, Self::Error> {
        let state = state.as_slice().try_into().ok();
        let hash = state.and_then(|it| <Sha256 as SerializableState>::deserialize(it).ok());
        Ok(Self { hash: hash.ok_or("is not the state of a SHA-256")?, line: String::new() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// If an update of `sha2` fails this, a recount that spans the deployment would go wrong.
    #[test]
    fn a_stored_state_keeps_its_meaning() {
        let (mut digest, text) = (Digest::default(), [b'a'; 100]);
        digest.hash.update(&text[..70]);
        let state = Vec::from(digest);
        let words_and_blocks =
            "1cb85bdf26061ee894a845fb310fd44f16685eb2c199d4d6294990ab665e63000100000000000000";
        assert_eq!(hex::encode(&state[..40]), words_and_blocks);
        assert_eq!(state[40..47], *b"\x06aaaaaa");
        let mut resumed = Digest::try_from(state).unwrap();
        resumed.hash.update(&text[70..]);
        assert_eq!(resumed.finish(), hex::encode(Sha256::digest(text)));
    }
}
