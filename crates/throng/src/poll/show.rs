//! A poll as the API reports it, and as a person reads it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use throng_core::polls::Certify;
use throng_core::{Id, Ingest, PersonFormat};

use crate::client::{self, Api};
use crate::exit::Exit;
use crate::terminal::{Align, Output, Safe, Table, bar, counted, grouped};

pub type Counts = BTreeMap<String, u64>;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Scheduled,
    Open,
    Closed,
    Certified,
}

impl fmt::Display for State {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

#[derive(Deserialize, Serialize)]
pub struct PollOption {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

pub const GAP: &str = "Ballots may have been lost from its log, so it cannot be certified";

/// What a second round took over from a first.
#[derive(Clone, Deserialize)]
pub struct Carried {
    pub poll: Id,
    pub digest: String,
    pub counts: Counts,
}

/// The fields that the command uses. Those that reveal counts are absent while results are hidden.
#[derive(Deserialize)]
pub struct Poll {
    pub id: Id,
    pub state: State,
    title: Option<String>,
    pub options: Vec<PollOption>,
    pub max_choices: usize,
    pub repeats: bool,
    paused: bool,
    opens_at: Option<String>,
    closes_at: Option<String>,
    certify: Option<Certify>,
    pub ingest: Option<Ingest>,
    votes_per_voter: Option<u64>,
    #[serde(default)]
    revote: bool,
    #[serde(default)]
    pub voter_format: PersonFormat,
    pub phone_region: Option<String>,
    pub grace_seconds: Option<u64>,
    #[serde(default)]
    pub withdrawn: Vec<Id>,
    pub carried: Option<Carried>,
    pub voters: Option<u64>,
    pub published: Option<bool>,
    #[serde(default)]
    logs: BTreeMap<String, String>,
    pub ballots: Option<u64>,
    pub counts: Option<Counts>,
    pub digest: Option<String>,
    pub excluded: Option<u64>,
    pub segments: Option<BTreeMap<String, Counts>>,
    /// The whole reply, for `--json`.
    #[serde(skip)]
    pub reply: Value,
}

impl Poll {
    pub async fn read(api: &Api, id: &Id) -> anyhow::Result<Self> {
        let poll = async { Self::from_reply(api.read(&format!("/polls/{id}")).await?) };
        poll.await.with_context(|| format!("cannot read poll {id}"))
    }

    pub fn from_reply(reply: Value) -> Result<Self, client::Error> {
        let poll = Self::deserialize(&reply).map_err(client::Error::Unexpected)?;
        Ok(Self { reply, ..poll })
    }

    pub fn votes_for(&self, option: &str) -> u64 {
        self.counts.as_ref().and_then(|counts| counts.get(option)).copied().unwrap_or(0)
    }

    pub fn votes_per_voter(&self) -> u64 {
        self.votes_per_voter.unwrap_or(1)
    }

    pub fn needs_keys(&self) -> bool {
        self.revote || self.votes_per_voter() > 1
    }

    pub fn has_gap(&self) -> bool {
        self.logs.values().any(|state| state == "gap")
    }

    pub fn is_certified_by_hand(&self) -> bool {
        self.certify == Some(Certify::Manual)
    }

    pub fn print(&self, output: Output) -> anyhow::Result<Exit> {
        output.print(&self.reply, self).map(|()| Exit::Done)
    }

    /// What a share is a part of. Where a ballot may name an option twice, or counts are carried
    /// over, votes can outnumber ballots, so there it is all votes.
    fn base(&self) -> (&'static str, u64) {
        if self.repeats && self.max_choices > 1 || self.carried.is_some() {
            ("of votes", self.options.iter().map(|option| self.votes_for(&option.id)).sum())
        } else {
            ("of ballots", self.ballots.unwrap_or(0))
        }
    }

    fn table(&self) -> impl fmt::Display {
        let mut options: Vec<_> = self.options.iter().map(|o| (o, self.votes_for(&o.id))).collect();
        options.sort_by_key(|&(_, votes)| Reverse(votes));
        let most = options.first().map_or(0, |&(_, votes)| votes);
        let (base, all) = self.base();

        let mut table = Table::new([
            ("option", Align::Left),
            ("votes", Align::Right),
            (base, Align::Right),
            ("", Align::Left),
            ("", Align::Left),
        ]);
        for (option, votes) in options {
            let count = if self.counts.is_some() { grouped(votes) } else { String::new() };
            let share = (all > 0).then(|| format!("{:.1}%", 100.0 * votes as f64 / all as f64));
            let label = option.label.as_deref().filter(|label| *label != option.id).unwrap_or("");
            table.row([&option.id, &count, &share.unwrap_or_default(), &bar(votes, most), &label]);
        }
        table
    }
}

impl fmt::Display for Poll {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(title) = &self.title {
            writeln!(out, "{}", Safe(title))?;
        }
        write!(out, "Poll {} is {}", self.id, self.state)?;
        match (self.state, &self.opens_at, &self.closes_at) {
            (State::Scheduled, Some(time), _) => write!(out, " for {}", Safe(time))?,
            (State::Open, _, Some(time)) => write!(out, " until {}", Safe(time))?,
            _ => {}
        }
        if self.paused && self.state < State::Closed {
            write!(out, ", but paused")?;
        }
        match self.ballots {
            Some(ballots) => write!(out, ": {}", counted(ballots, "ballot"))?,
            None => write!(out, "; its results are hidden")?,
        }
        if let Some(voters) = self.voters {
            write!(out, " from {}", counted(voters, "voter"))?;
        }
        if let Some(excluded @ 1..) = self.excluded {
            write!(out, ", and {} excluded", grouped(excluded))?;
        }
        writeln!(out, "\n\n{}", self.table())?;
        if !self.withdrawn.is_empty() {
            writeln!(out, "Withdrawn: {}", self.withdrawn.join(", "))?;
        }
        if let Some(Carried { poll, counts, .. }) = &self.carried {
            writeln!(out, "Includes {} from poll {poll}.", counted(counts.values().sum(), "vote"))?;
        }
        if self.published == Some(false) && self.counts.is_some() {
            writeln!(out, "Hidden from the public until `throng poll publish {}`.", self.id)?;
        }
        match &self.digest {
            Some(digest) => writeln!(out, "Digest {}", Safe(digest)),
            None if self.has_gap() => writeln!(out, "{GAP}."),
            None if self.state == State::Closed && self.is_certified_by_hand() => {
                writeln!(out, "`throng poll certify {} --wait` gives the final result.", self.id)
            }
            None => Ok(()),
        }
    }
}
