//! Keeps ballots out of a result, and says which of those named had none.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Lines, Seek, Write};
use std::iter;
use std::path::PathBuf;
use std::pin::pin;

use anyhow::Context;
use futures::{StreamExt, TryStreamExt, stream};
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::json;
use throng_core::polls::{ExclusionOutcome, Network, Receipt};
use throng_core::{Id, Ingest, Person, PersonFormat};

use super::show::Poll;
use crate::arguments;
use crate::client::{Api, BODY_BYTES_MAX};
use crate::exit::Exit;
use crate::sheet::{self, BadRow, Column, Decoding, KEPT_MAX, Row, Sheet, unguard, visible};
use crate::terminal::{self, Consent, Output, counted, grouped};

/// A name is looked for in each run of a buffered poll, so a huge one takes fewer in a request.
fn names_per_request(poll: &Poll) -> usize {
    match poll.ballots().filter(|_| poll.rules.ingest == Ingest::Buffered).unwrap_or_default() {
        ..=50_000_000 => 10_000,
        50_000_001..=500_000_000 => 1_000,
        _ => 100,
    }
}

/// In a direct poll a name costs twice the read units, so one request takes what a new table can spare.
fn requests_at_once(poll: &Poll) -> usize {
    if poll.rules.ingest == Ingest::Buffered { 2 } else { 1 }
}

const PEOPLE: [&str; 4] = ["voter", "receipt", "voters_file", "receipts_file"];

const EXAMPLES: &str = "\
Examples:
  throng poll exclude final --reason 'bot farm' --voter bot-1 --voter bot-2
  throng poll exclude final --reason 'bot farm' --receipts-file suspects.csv
  throng poll exclude final --reason 'bot farm' --network 5f0c9a31d7e2 --from 2030-05-18T21:04:00+02:00";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, args = Column::flags(&[By::Voter.column(), By::Receipt.column()]))]
pub struct Exclude {
    id: Id,

    /// Why; it stays on record, and shows in the export
    #[arg(long)]
    reason: String,

    #[command(flatten)]
    whom: Whom,

    /// With --network, only the ballots that were cast at this time or later
    #[arg(long, value_name = "TIME", value_parser = arguments::time, conflicts_with_all = PEOPLE)]
    from: Option<String>,

    /// With --network, only the ballots that were cast at this time or earlier
    #[arg(long, value_name = "TIME", value_parser = arguments::time, conflicts_with_all = PEOPLE)]
    to: Option<String>,

    #[command(flatten)]
    decoding: Decoding,

    #[command(flatten)]
    consent: Consent,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Whom {
    /// A voter's id; may be repeated
    #[arg(long)]
    voter: Vec<String>,

    /// A ballot's receipt; may be repeated
    #[arg(long)]
    receipt: Vec<String>,

    /// A network, as `throng poll preview` or the export shows it; may be repeated
    #[arg(long, value_delimiter = ',', value_parser = |text: &str| unguard(&visible(text)).parse::<Network>())]
    network: Vec<Network>,

    /// A CSV or .xlsx file with the column `voter`
    #[arg(long, value_name = "FILE")]
    voters_file: Option<PathBuf>,

    /// A CSV or .xlsx file with the column `receipt`, such as some rows of an export
    #[arg(long, value_name = "FILE")]
    receipts_file: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum By {
    Voter,
    Receipt,
}

#[derive(Serialize)]
struct Summary<'a> {
    id: &'a Id,
    /// What `throng poll unexclude` takes. A long list is recorded in parts.
    ids: Vec<String>,
    exclusions: u64,
    matched: u64,
    unmatched: u64,
    unmatched_voters: Vec<Person>,
    unmatched_receipts: Vec<Receipt>,
}

impl Exclude {
    pub async fn run(self, api: &Api, output: Output) -> anyhow::Result<Exit> {
        if !self.whom.network.is_empty() {
            return self.networks(api, output).await;
        }
        let (id, by) = (&self.id, self.whom.by());
        let poll = Poll::read(api, id).await?;
        let (spool, count) = self.spool(&poll)?;
        let named = counted(count, by.noun());
        self.consent.ask(format!("The ballots of {named} will not count in poll {id}."))?;

        let progress = terminal::progress("Excluding", Some(count));
        let mut summary = Summary {
            id,
            ids: Vec::new(),
            exclusions: 0,
            matched: 0,
            unmatched: 0,
            unmatched_voters: Vec::new(),
            unmatched_receipts: Vec::new(),
        };
        let sent = self.send(api, (spool, &poll), &mut summary, &progress).await;
        sent.with_context(|| {
            format!(
                "stopped with at least {} of {named} excluded; it is safe to run again",
                grouped(summary.exclusions)
            )
        })?;
        drop(progress);

        let (recorded, matched) =
            (counted(summary.exclusions, "exclusion"), grouped(summary.matched));
        let mut text = format!("Recorded {recorded}: {matched} matched a ballot");
        if summary.unmatched > 0 {
            let unmatched = grouped(summary.unmatched);
            text += &format!(", and {unmatched} did not. Check their spelling before you certify.");
        }
        output.print(&summary, format_args!("{text}\n{}", self.undoing(&summary.ids)))?;
        Ok(if summary.unmatched == 0 { Exit::Done } else { Exit::Partial })
    }

    async fn networks(&self, api: &Api, output: Output) -> anyhow::Result<Exit> {
        let Self { id, reason, from, to, whom, .. } = self;
        let mut ballots =
            format!("The ballots of {}", counted(whom.network.len() as u64, "network"));
        ballots.extend(from.iter().map(|from| format!(" from {from}")));
        ballots.extend(to.iter().map(|to| format!(" up to {to}")));
        self.consent.ask(format!("{ballots} will not count in poll {id}."))?;
        let body = json!({"networks": whom.network, "from": from, "to": to, "reason": reason});
        let request = api.post(format!("/polls/{id}/exclusions")).repeatable().json(&body);
        let outcome = request.read::<ExclusionOutcome>().await;
        let record = outcome.with_context(|| format!("cannot exclude from poll {id}"))?.record;
        let undoing = self.undoing(std::slice::from_ref(&record.id));
        let text = format!("{ballots} are excluded. `throng poll preview {id}` shows the effect.");
        output.print(&record, format_args!("{text}\n{undoing}")).map(|()| Exit::Done)
    }

    fn undoing(&self, exclusions: &[String]) -> String {
        format!("To take it back: throng poll unexclude {} {}", self.id, exclusions.join(" "))
    }

    /// Every name is checked before any is sent, so that a bad file excludes nobody. They wait
    /// in a temporary file, as lines of JSON, since there may be millions.
    fn spool(&self, poll: &Poll) -> anyhow::Result<(File, u64)> {
        const NO_ROOM: &str = "cannot write a temporary file";
        let Whom { voter, receipt, voters_file, receipts_file, .. } = &self.whom;
        let (mut spool, mut count) = (BufWriter::new(tempfile::tempfile().context(NO_ROOM)?), 0);
        let mut add = |name: String| {
            if matches!(self.whom.by(), By::Voter) && poll.voter_format != PersonFormat::Text {
                let person = sheet::unwrapped(&visible(&name)).parse();
                (person
                    .and_then(|it| poll.voter_format.canonical(&it, poll.phone_region.as_deref())))
                .map_err(|cause| anyhow::anyhow!("voter `{name}` {cause}"))?;
            }
            count += 1;
            writeln!(spool, "{}", json!(name)).context(NO_ROOM)
        };
        for name in voter {
            add(name.clone())?;
        }
        for text in receipt {
            add(receipt_in(text).map_err(anyhow::Error::msg)?)?;
        }
        if let Some(path) = voters_file.as_ref().or(receipts_file.as_ref()) {
            let by = self.whom.by();
            let (sheet, _progress) =
                Sheet::open(path, &self.decoding, &[[by.column()]], "Reading")?;
            for row in sheet {
                let name = row.and_then(|row| Ok(by.name_in(row?)?));
                add(name.with_context(|| format!("cannot use {}", path.display()))?)?;
            }
        }
        let mut spool = spool.into_inner().context(NO_ROOM)?;
        spool.rewind()?;
        Ok((spool, count))
    }

    async fn send(
        &self,
        api: &Api,
        (spool, poll): (File, &Poll),
        summary: &mut Summary<'_>,
        progress: &ProgressBar,
    ) -> anyhow::Result<()> {
        let (by, mut lines) = (self.whom.by(), BufReader::new(spool).lines());
        let batches = iter::from_fn(|| next_batch(&mut lines, names_per_request(poll)).transpose());
        let requests = stream::iter(batches).map(async |batch| self.record(api, batch?).await);
        let mut outcomes = pin!(requests.buffered(requests_at_once(poll)));
        while let Some((names, outcome)) = outcomes.try_next().await? {
            let voters = outcome.unmatched_voters.iter().map(ToString::to_string);
            for name in voters.chain(outcome.unmatched_receipts.iter().map(ToString::to_string)) {
                terminal::warn(progress, format_args!("{} `{name}` has no ballot", by.noun()));
            }
            summary.exclusions += names as u64;
            summary.add(outcome);
            progress.set_position(summary.exclusions);
        }
        Ok(())
    }

    /// Makes one exclusion, and says of how many names.
    async fn record(
        &self,
        api: &Api,
        batch: Vec<String>,
    ) -> anyhow::Result<(usize, ExclusionOutcome)> {
        let mut names = Vec::with_capacity(batch.len());
        for name in batch {
            names.push(self.as_cast(api, name).await?);
        }
        let body = json!({format!("{}s", self.whom.by().noun()): names, "reason": self.reason});
        let request = api.post(format!("/polls/{}/exclusions", self.id)).repeatable();
        Ok((names.len(), request.json(&body).read().await?))
    }

    /// An import drops invisible characters from a voter, but the API keeps them, and a cheat may
    /// have added some to an honest voter's id. So a ballot under the very name comes first.
    async fn as_cast(&self, api: &Api, name: String) -> anyhow::Result<String> {
        let plain = sheet::unwrapped(&visible(&name)).to_owned();
        if plain == name.trim() || plain.is_empty() {
            return Ok(name);
        }
        match api.get(format!("/polls/{}/votes/me", self.id)).query("user", &name).send().await {
            Ok(_) => Ok(name),
            Err(error) if error.is("not_found") => Ok(plain),
            Err(error) => Err(error.into()),
        }
    }
}

impl Whom {
    fn by(&self) -> By {
        if self.receipts_file.is_some() || !self.receipt.is_empty() {
            By::Receipt
        } else {
            By::Voter
        }
    }
}

impl By {
    fn noun(self) -> &'static str {
        match self {
            Self::Voter => "voter",
            Self::Receipt => "receipt",
        }
    }

    fn column(self) -> Column {
        Column::required(match self {
            Self::Voter => &["voter"],
            Self::Receipt => &["receipt"],
        })
    }

    fn name_in(self, Row { line, cells: [name] }: Row<1>) -> Result<String, BadRow> {
        let name = match self {
            Self::Voter => sheet::person(&name).map(|_| name).map_err(|why| format!("voter {why}")),
            Self::Receipt => receipt_in(&name),
        };
        name.map_err(|cause| BadRow { line, cause })
    }
}

/// As many of the spool's names as fit a request, or none at its end.
fn next_batch(
    lines: &mut Lines<impl BufRead>,
    names_max: usize,
) -> anyhow::Result<Option<Vec<String>>> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while batch.len() < names_max
        && bytes < BODY_BYTES_MAX
        && let Some(line) = lines.next().transpose()?
    {
        bytes += line.len() + 1;
        batch.push(serde_json::from_str(&line)?);
    }
    Ok((!batch.is_empty()).then_some(batch))
}

fn receipt_in(text: &str) -> Result<String, String> {
    let receipt = unguard(&visible(text)).parse::<Receipt>();
    receipt.map(|it| it.to_string()).map_err(|cause| format!("`{text}` is no receipt: {cause}"))
}

impl Summary<'_> {
    fn add(&mut self, outcome: ExclusionOutcome) {
        self.ids.push(outcome.record.id);
        self.matched += outcome.matched as u64;
        self.unmatched += outcome.unmatched as u64;
        self.unmatched_voters.extend(outcome.unmatched_voters);
        self.unmatched_voters.truncate(KEPT_MAX);
        self.unmatched_receipts.extend(outcome.unmatched_receipts);
        self.unmatched_receipts.truncate(KEPT_MAX);
    }
}
