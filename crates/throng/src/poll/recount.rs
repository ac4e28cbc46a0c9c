//! Counts ballots and works out their digest, as an auditor would.
//!
//! It follows docs/guides/audit.md and shares no code with the recount that it checks.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use serde::Serialize;
use sha2::{Digest, Sha256};
use throng_core::polls::{Network, Receipt};
use throng_core::{Id, Segment, Time};

use super::ballot::Ballot;
use super::exclusions::Exclusions;
use super::show::Poll;
use crate::exit::Exit;
use crate::terminal::{Safe, counted, grouped};

type Counts = BTreeMap<Id, u64>;

/// A file that was sorted afresh is out of order on every other line.
const FAULTS_MAX: usize = 20;

#[derive(Default)]
pub struct Recount {
    hasher: Sha256,
    /// Kept, to save an allocation for each ballot.
    line: String,
    ballots: u64,
    excluded: u64,
    counts: Counts,
    segments: BTreeMap<Segment, Counts>,
    voters: u64,
    /// The last of them.
    last_voter: Option<Receipt>,
    exclusions: Option<Exclusions>,
    /// The last receipt, and how many ballots have had it.
    last: Option<(Receipt, u64)>,
    /// The same for the voter who has the most.
    keenest: Option<(Receipt, u64)>,
    faults: Vec<String>,
}

#[derive(Serialize)]
pub struct Verdict {
    pub verified: bool,
    pub ballots: u64,
    pub excluded: u64,
    pub counts: Counts,
    pub digest: String,
    /// Whether the exclusions could be checked. Absent if the result does not cover them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exclusions_checked: Option<bool>,
    pub differences: Vec<String>,
    /// The polls that it carries counts from, which were verified too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier_rounds: Vec<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unchecked: Option<String>,
    /// The ballots of a poll that was restored may not be all that were cast.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restored_at: Option<Time>,
}

impl Recount {
    /// With `exclusions`, it checks that they cover just the ballots which are marked as excluded.
    pub fn new(exclusions: Option<Exclusions>) -> Self {
        Self { exclusions, ..Self::default() }
    }

    pub fn exclusions(&self) -> Option<&Exclusions> {
        self.exclusions.as_ref()
    }

    /// Counts a ballot, or says what is wrong with it.
    pub fn add(&mut self, ballot: &Ballot) -> Result<(), String> {
        let (receipt, choices) = (&*ballot.receipt, &*ballot.choices);
        let (segment, excluded) = (ballot.segment.as_deref(), ballot.excluded.as_deref());
        let network = ballot.network.as_deref();
        // With a tab or a line break in a value, different ballots could make the same lines.
        let voter: Receipt = in_lowercase(receipt, "receipt")?;
        let origin = network.map(|it| in_lowercase::<Network>(it, "network")).transpose()?;
        for choice in choices.split(',').filter(|&it| !self.counts.contains_key(it)) {
            choice.parse::<Id>().map_err(|_| format!("`{choice}` is not the id of an option"))?;
        }
        let unseen = segment.filter(|&it| !self.segments.contains_key(it));
        let unseen = unseen.map(|it| it.parse().map_err(|_| format!("`{it}` is not a segment")));
        let unseen: Option<Segment> = unseen.transpose()?;
        let cast_at = instant(&ballot.cast_at)?;
        let sent_at = ballot.sent_at.as_deref().map(instant).transpose()?;

        let line = &mut self.line;
        line.clear();
        line.extend([receipt, "\t", choices, "\t", &cast_at.1, "\t", segment.unwrap_or("")]);
        line.push_str(if excluded.is_some() { "\texcluded" } else { "\t" });
        let sent_at = sent_at.as_ref().map(|it| &*it.1).or(network.and(Some("")));
        sent_at.into_iter().chain(network).for_each(|value| line.extend(["\t", value]));
        line.push('\n');
        self.hasher.update(&line);

        let reasons = self.exclusions.as_mut().map(|it| it.reasons(voter, origin, cast_at.0));
        if let Some(how) = reasons.and_then(|it| disagreement(excluded, &it)) {
            self.fault(format!("a ballot of receipt {receipt} is {how}"));
        }
        if excluded.is_some() {
            self.excluded += 1;
        } else {
            self.ballots += 1;
            self.voters += u64::from(self.last_voter.replace(voter) != Some(voter));
            count(&mut self.counts, choices);
            let of_segment = match unseen {
                Some(name) => Some(self.segments.entry(name).or_default()),
                None => segment.and_then(|name| self.segments.get_mut(name)),
            };
            of_segment.into_iter().for_each(|counts| count(counts, choices));
        }

        let (last, ballots) = self.last.unzip();
        let ballots = 1 + ballots.filter(|_| last == Some(voter)).unwrap_or(0);
        self.last = Some((voter, ballots));
        if self.keenest.is_none_or(|(_, most)| ballots > most) {
            self.keenest = self.last;
        }
        (last <= Some(voter))
            .then_some(())
            .ok_or_else(|| format!("receipt {receipt} is out of order"))
    }

    pub fn fault(&mut self, fault: String) {
        if self.faults.len() < FAULTS_MAX {
            self.faults.push(fault);
        }
    }

    /// Compares with a certified result, if one is at hand, and with each digest that is claimed.
    pub fn verdict(&self, result: Option<&Poll>, claimed_digest: Option<&str>) -> Verdict {
        let mut differences = self.faults.clone();
        if let Some(result) = result {
            differences.extend(self.differences_from(result));
        }
        let digest = hex::encode(self.hasher.clone().finalize());
        let claims = result.and_then(Poll::digest).into_iter().chain(claimed_digest);
        let claims = BTreeSet::from_iter(claims.map(str::to_ascii_lowercase));
        for claim in claims.into_iter().filter(|claim| *claim != digest) {
            differences.push(format!("digest: the ballots give {digest}, not {claim}"));
        }
        let mut exclusions_checked = None;
        if let Some(claim) = result.and_then(Poll::exclusions_digest) {
            // With no records at hand, the digest can still show that there were none.
            let found = self.exclusions.as_ref().unwrap_or(&Exclusions::default()).digest();
            let is_checked = self.exclusions.is_some() || found == claim && self.excluded == 0;
            differences.extend(
                (is_checked && found != claim).then(|| {
                    format!("exclusions_digest: the exclusions give {found}, not {claim}")
                }),
            );
            exclusions_checked = Some(is_checked);
        }
        let (ballots, excluded, counts) = (self.ballots, self.excluded, self.counts.clone());
        let (verified, earlier_rounds, unchecked) = (differences.is_empty(), Vec::new(), None);
        Verdict {
            verified,
            ballots,
            excluded,
            counts,
            digest,
            exclusions_checked,
            restored_at: result.and_then(|poll| poll.restored_at),
            differences,
            earlier_rounds,
            unchecked,
        }
    }

    fn differences_from(&self, result: &Poll) -> Vec<String> {
        let figures = |ballots, excluded, counts: &Counts, segments: &BTreeMap<Segment, Counts>| {
            let mut figures =
                BTreeMap::from([("ballots".to_owned(), ballots), ("excluded".into(), excluded)]);
            figures.extend(counts.iter().map(|(option, &n)| (format!("option {option}"), n)));
            for (segment, counts) in segments {
                figures.extend(
                    counts.iter().map(|(o, &n)| (format!("segment {segment}, option {o}"), n)),
                );
            }
            figures
        };
        let mut counts = self.counts.clone();
        for (option, count) in result.carried.iter().flat_map(|carried| &carried.counts) {
            let total = counts.entry(option.clone()).or_default();
            *total = total.saturating_add(*count);
        }
        let certificate = result.certified.as_ref();
        // A result leaves out segments that are too many to list, or too small for its reader. The
        // digest still covers them.
        let listed = certificate.and_then(|it| it.segments.as_ref());
        let mut segments = self.segments.clone();
        let unlisted =
            segments.keys().filter(|name| listed.is_none_or(|it| !it.contains_key(*name)));
        if certificate.is_some_and(|it| it.segments_withheld == unlisted.count() as u64) {
            segments.retain(|name, _| listed.is_some_and(|it| it.contains_key(name)));
        }
        let mut found = figures(self.ballots, self.excluded, &counts, &segments);
        let mut certified = figures(
            result.ballots().unwrap_or(0),
            result.excluded(),
            result.counts.as_ref().map_or(&Counts::new(), |it| &it.counts),
            listed.unwrap_or(&segments),
        );
        if let Some(voters) = certificate.and_then(|it| it.voters) {
            found.insert("voters".into(), self.voters);
            certified.insert("voters".into(), voters);
        }
        let allowed = result.votes_per_voter;
        let excess = self.keenest.filter(|&(_, most)| most > allowed).map(|(receipt, most)| {
            format!("receipt {receipt} has {most} ballots, and the poll allows {allowed}")
        });
        let names: BTreeSet<_> = found.keys().chain(certified.keys()).collect();
        let difference = |name: &String| {
            let [found, certified] =
                [&found, &certified].map(|f| grouped(*f.get(name).unwrap_or(&0)));
            (found != certified).then(|| format!("{name}: {found} counted, {certified} certified"))
        };
        names.into_iter().filter_map(difference).chain(excess).collect()
    }
}

impl Verdict {
    pub fn exit(&self) -> Exit {
        if self.verified { Exit::Done } else { Exit::Mismatch }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.verified {
            let (ballots, excluded) = (counted(self.ballots, "ballot"), grouped(self.excluded));
            writeln!(out, "Verified: {ballots}, {excluded} excluded\nDigest {}", self.digest)?;
            match self.exclusions_checked {
                Some(true) if self.excluded > 0 => {
                    writeln!(out, "Verified too: who excluded them, when and why")?
                }
                Some(false) => writeln!(
                    out,
                    "Not checked: who excluded what; that needs the exclusions, which `throng poll export` \
                     saves with the result, and in place of --digest a trusted --result"
                )?,
                _ => {}
            }
            if let Some(at) = self.restored_at {
                writeln!(out, "Restored from a backup at {at}, so votes may be missing")?;
            }
            for poll in &self.earlier_rounds {
                writeln!(out, "Verified too: poll {poll}, and the counts carried from it")?;
            }
            return self.unchecked.iter().try_for_each(|what| writeln!(out, "Not checked: {what}"));
        }
        if let (Some(what), []) = (&self.unchecked, &self.differences[..]) {
            return writeln!(out, "NOT verified: cannot check {what}");
        }
        writeln!(out, "NOT verified: the ballots are not those that were certified")?;
        self.differences.iter().try_for_each(|line| writeln!(out, "  {}", Safe(line)))
    }
}

/// How a ballot's mark differs from the `reasons` of the exclusions that cover it.
fn disagreement(mark: Option<&str>, reasons: &[&str]) -> Option<&'static str> {
    // An export spells out control characters, and adds apostrophes for spreadsheets.
    let letters = |text: &str| Safe(text).to_string().replace(|c: char| !c.is_alphanumeric(), "");
    match mark {
        None if reasons.is_empty() => None,
        None => Some("counted, but an exclusion covers it"),
        Some(_) if reasons.is_empty() => Some("excluded, but no exclusion covers it"),
        Some(mark) if reasons.iter().any(|&it| it == mark || letters(it) == letters(mark)) => None,
        Some(_) => Some("excluded for a reason that none of its exclusions gives"),
    }
}

/// `choices` are ids, with commas between them.
fn count(counts: &mut Counts, choices: &str) {
    for choice in choices.split(',') {
        match counts.get_mut(choice) {
            Some(count) => *count += 1,
            None => counts.extend(choice.parse().map(|id| (id, 1))),
        }
    }
}

fn in_lowercase<T: FromStr>(digits: &str, what: &str) -> Result<T, String> {
    let has_capitals = digits.bytes().fold(false, |any, byte| any | byte.is_ascii_uppercase());
    digits
        .parse()
        .ok()
        .filter(|_| !has_capitals)
        .ok_or_else(|| format!("`{digits}` is not a {what}"))
}

/// The time, and the digest's spelling of it. A program that has saved the file may have another.
fn instant(text: &str) -> Result<(Time, Cow<'_, str>), String> {
    let time = text.parse::<Timestamp>().ok().filter(|it| it.subsec_nanosecond() % 1_000_000 == 0);
    let time =
        time.ok_or_else(|| format!("`{text}` is not a time in milliseconds, with its offset"))?;
    let time = Time::from_millis(time.as_millisecond());
    let is_spelled_so = matches!(
        text.as_bytes(),
        [
            _,
            _,
            _,
            _,
            b'-',
            _,
            _,
            b'-',
            _,
            _,
            b'T',
            _,
            _,
            b':',
            _,
            _,
            b':',
            b'0'..=b'5',
            _,
            b'.',
            _,
            _,
            _,
            b'Z'
        ]
    );
    Ok((time, if is_spelled_so { text.into() } else { time.to_string().into() }))
}
