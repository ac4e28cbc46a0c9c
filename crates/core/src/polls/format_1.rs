//! Reads ballots as format 1 stored and logged them. Nothing writes them so.

use serde::{Deserialize, Serialize};

use super::ballot::{Ballot, Receipt};
use crate::base::{Result, Segment, Time};
use crate::storage::{Item, Stored, packed};

#[derive(Serialize, Deserialize)]
pub(super) struct PlainBallot {
    receipt: Receipt,
    choices: Vec<u16>,
    cast_at: Time,
    segment: Option<Segment>,
    excluded: Option<String>,
}

impl From<PlainBallot> for Ballot {
    fn from(PlainBallot { receipt, choices, cast_at, segment, excluded }: PlainBallot) -> Self {
        Self {
            receipt,
            choices: choices.into(),
            cast_at,
            segment,
            excluded,
            key: None,
            key_tag: None,
            network: None,
            sent_at: None,
            produced_at: None,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct VoterItem {
    #[serde(with = "packed")]
    ballot: PlainBallot,
    attempt: String,
}

impl Stored for VoterItem {
    const NAME: &'static str = "ballot";
}

#[derive(Serialize, Deserialize)]
struct PageItem {
    #[serde(with = "packed")]
    page: (Vec<PlainBallot>, bool),
}

impl Stored for PageItem {
    const NAME: &'static str = "page of ballots";
}

pub(super) fn is_format_of(item: &Item) -> bool {
    item.format().is_none_or(|format| format == 1)
}

/// A voter's one ballot, and the attempt that stored it. Nothing if the item does not exist.
pub(super) fn voter(item: &Item) -> Result<Option<(Ballot, String)>> {
    Ok(item.decode_if_stored()?.map(|VoterItem { ballot, attempt }| (ballot.into(), attempt)))
}

/// The ballots of a recount's page, and whether it ends its partition.
pub(super) fn page(item: &Item) -> Result<(Vec<Ballot>, bool)> {
    let PageItem { page: (ballots, ends_partition) } = item.decode()?;
    Ok((ballots.into_iter().map(Ballot::from).collect(), ends_partition))
}
