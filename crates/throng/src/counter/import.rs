//! Imports the counts or the likes of a file, several batches at a time.
//!
//! All rows of one counter go down one lane, because two imports into it would cancel each other.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use futures::future::try_join_all;
use indicatif::ProgressBar;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::json;
use throng_core::counters::{self, BATCH_MAX, IMPORT_USERS_MAX};
use throng_core::{Id, Person};
use tokio::sync::mpsc;

use crate::client::{self, Api, Backoff, Problem};
use crate::exit::Exit;
use crate::sheet::{self, BadRow, Column, Decoding, Rejects, Row, Sheet, unguard, visible};
use crate::terminal::{Consent, Output, counted, grouped};

const BATCH_BYTES_MAX: usize = 200 * 1024;

const EXAMPLES: &str = "\
Examples:
  throng counter import counts.csv                  with the columns counter,value
  throng counter import --likes likes.csv           with the columns counter,user

A count is added to what Throng has counted itself, and replaces any count imported before. It is
taken to include the imported likers. Both files can be imported again at any time, in any order.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Import {
    /// CSV or .xlsx; - for standard input
    file: PathBuf,

    /// The file says who likes which counter
    #[arg(long)]
    likes: bool,

    /// Check the rows, and import nothing
    #[arg(long)]
    dry_run: bool,

    /// How many batches to have under way at once
    #[arg(long, default_value_t = 2, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=64))]
    concurrency: u8,

    /// The column of counters' ids [default: counter]
    #[arg(long, value_name = "NAME")]
    counter_column: Option<String>,

    /// The column of counts [default: value]
    #[arg(long, value_name = "NAME", conflicts_with = "likes")]
    value_column: Option<String>,

    /// With --likes, the column of users [default: user]
    #[arg(long, value_name = "NAME", requires = "likes")]
    user_column: Option<String>,

    #[command(flatten)]
    decoding: Decoding,

    #[command(flatten)]
    consent: Consent,
}

struct Entry {
    line: u64,
    id: Id,
    fact: Fact,
}

enum Fact {
    Value(i64),
    Liker(Person),
}

/// One counter's share of a batch, and the lines that it came from.
type Part = (counters::Import, Vec<u64>);

#[derive(Default, Serialize)]
struct Summary {
    rows: u64,
    imported: u64,
    already_imported: u64,
    #[serde(flatten)]
    rejects: Rejects,
}

struct Job {
    api: Api,
    likes: bool,
    summary: Mutex<Summary>,
    progress: ProgressBar,
}

impl Import {
    pub async fn run(self, api: &Api, output: Output) -> anyhow::Result<Exit> {
        let column = |name, flag, given: &Option<String>| {
            Column::required(name).or_named(flag, given.as_slice())
        };
        let layout = [
            column(&["counter"], "--counter-column", &self.counter_column),
            match self.likes {
                true => column(&["user"], "--user-column", &self.user_column),
                false => column(&["value"], "--value-column", &self.value_column),
            },
        ];
        let (sheet, progress) = Sheet::open(&self.file, &self.decoding, &[layout], "Importing")?;
        // A count can be replaced by importing another, but a like cannot be taken back in bulk.
        if self.likes && !self.dry_run {
            let step = format!("The likes of {} will be recorded.", self.file.display());
            progress.suspend(|| self.consent.ask(step))?;
        }
        let (api, likes, summary) = (api.clone(), self.likes, Mutex::default());
        let job = Arc::new(Job { api, likes, summary, progress });
        let result = job.import(sheet, if self.dry_run { 0 } else { self.concurrency }).await;
        job.progress.finish_and_clear();

        let summary = job.summary.lock();
        let done = counted(summary.imported + summary.already_imported, "row");
        result.context(format!("the import stopped after {done}, and is safe to run again"))?;
        output.print(&*summary, summary.describe(self.dry_run))?;
        Ok(summary.rejects.exit())
    }
}

impl Summary {
    fn describe(&self, dry_run: bool) -> String {
        let refused = self.rejects.refused;
        let first =
            if dry_run { (self.rows - refused, "valid") } else { (self.imported, "imported") };
        let rest = [(self.already_imported, "imported before"), (refused, "refused")];
        let fates = [first].into_iter().chain(rest.into_iter().filter(|(rows, _)| *rows > 0));
        let fates: Vec<_> = fates.map(|(rows, fate)| format!("{} {fate}", grouped(rows))).collect();
        format!("{}: {}", counted(self.rows, "row"), fates.join(", "))
    }
}

impl Job {
    async fn import(self: &Arc<Self>, sheet: Sheet<2>, lanes: u8) -> anyhow::Result<()> {
        let (senders, lanes): (Vec<_>, Vec<_>) =
            (0..lanes).map(|_| mpsc::channel(2 * IMPORT_USERS_MAX)).unzip();
        let job = self.clone();
        // Unlike a blocking task, a thread that waits on a silent pipe lets the process exit.
        let reader = std::thread::spawn(move || job.deal(sheet, &senders));
        try_join_all(lanes.into_iter().map(|lane| self.drain(lane))).await?;
        tokio::task::spawn_blocking(|| reader.join()).await?.expect("the reader does not panic")
    }

    fn deal(&self, sheet: Sheet<2>, lanes: &[mpsc::Sender<Entry>]) -> anyhow::Result<()> {
        let likes = self.likes;
        let sheet = sheet.knowing_rows_by(move |cells| parse(0, cells, likes).is_ok());
        let (mut counts, hasher) = (Counts::default(), RandomState::new());
        for row in sheet {
            let entry = row?.and_then(|Row { line, cells }| {
                counts.admit(parse(line, &cells, likes)?, &cells[0])
            });
            self.summary.lock().rows += 1;
            match entry {
                Err(bad) => self.summary.lock().rejects.report(&self.progress, bad),
                Ok(_) if lanes.is_empty() => {}
                Ok(entry) => {
                    let lane = &lanes[hasher.hash_one(&entry.id) as usize % lanes.len()];
                    lane.blocking_send(entry).ok().context("its batches have stopped")?;
                }
            }
        }
        Ok(())
    }

    async fn drain(&self, mut lane: mpsc::Receiver<Entry>) -> anyhow::Result<()> {
        let mut waiting = Vec::new();
        loop {
            let room = IMPORT_USERS_MAX - waiting.len();
            if waiting.is_empty() || !lane.is_empty() {
                lane.recv_many(&mut waiting, room).await;
            }
            if waiting.is_empty() {
                return Ok(());
            }
            self.send(next_batch(&mut waiting)).await?;
        }
    }

    /// Sends the batch again until every counter in it has a final answer.
    async fn send(&self, mut batch: Vec<Part>) -> anyhow::Result<()> {
        #[derive(Deserialize)]
        struct Reply {
            results: Vec<Outcome>,
        }
        #[derive(Deserialize)]
        struct Outcome {
            #[serde(default)]
            imported: u64,
            #[serde(flatten)]
            problem: Problem,
        }

        let mut backoff = Backoff::new(self.api.patience);
        loop {
            let counters: Vec<_> = batch.iter().map(|(import, _)| import).collect();
            let request = self.api.post("/counter-imports").json(&json!({ "counters": counters }));
            let Reply { results } = request.repeatable().read().await?;
            let sent = batch.len();
            ensure!(results.len() == sent, "the API answered {} of {sent} counters", results.len());
            let mut trouble = None;
            for (part, Outcome { imported, problem }) in batch.split_off(0).into_iter().zip(results)
            {
                let mut summary = self.summary.lock();
                match problem.status {
                    200 => {
                        summary.imported += imported;
                        summary.already_imported += (part.1.len() as u64).saturating_sub(imported);
                    }
                    400 => part.1.into_iter().for_each(|line| {
                        summary.rejects.report(&self.progress, BadRow::new(line, &problem))
                    }),
                    _ => {
                        trouble = Some(problem);
                        batch.push(part);
                    }
                }
            }
            let Some(problem) = trouble else { return Ok(()) };
            if batch.len() < sent {
                backoff = Backoff::new(self.api.patience);
            }
            ensure!(backoff.wait(Duration::ZERO).await, client::Error::Refused(problem));
        }
    }
}

fn parse(line: u64, [counter, fact]: &[String; 2], likes: bool) -> Result<Entry, BadRow> {
    let bad = |column, cause| BadRow::new(line, format!("{column} {cause}"));
    let id = sheet::id(counter).map_err(|cause| bad("counter", cause))?;
    let fact = match likes {
        true => (sheet::person(fact).and_then(|user| Ok(user.parse()?)))
            .map(Fact::Liker)
            .map_err(|cause| bad("user", cause))?,
        false => Fact::Value(signed_number(fact).map_err(|cause| bad("value", cause))?),
    };
    Ok(Entry { line, id, fact })
}

fn signed_number(cell: &str) -> Result<i64, String> {
    let cell = visible(cell);
    let cell = unguard(&cell);
    let digits = cell.strip_prefix(['-', '−']).filter(|rest| rest.starts_with(char::is_numeric));
    let size = sheet::whole_number(digits.unwrap_or(cell))
        .map_err(|cause| cause.replace("number from 0 to ", "number within ±"))?;
    Ok(if digits.is_some() { -(size as i64) } else { size as i64 })
}

/// The counts so far, to notice a row that cannot be meant as it stands.
#[derive(Default)]
struct Counts {
    /// Each with its line.
    by_id: HashMap<Id, (i64, u64)>,
    sum: i128,
}

impl Counts {
    /// `cell` is the entry's id as it was written.
    fn admit(&mut self, entry: Entry, cell: &str) -> Result<Entry, BadRow> {
        let Entry { line, ref id, fact: Fact::Value(value) } = entry else { return Ok(entry) };
        if sheet::is_total(cell) && !self.by_id.is_empty() && self.sum == value.into() {
            let cause = format!("`{id}` looks like a totals row; remove it, or write '{id}");
            return Err(BadRow::new(line, cause));
        }
        let (first, first_line) = *self.by_id.entry(id.clone()).or_insert((value, line));
        if first != value {
            let cause =
                format!("counter {id} is {first} on line {first_line}; keep one row for it");
            return Err(BadRow::new(line, cause));
        }
        self.sum += i128::from(value);
        Ok(entry)
    }
}

/// Takes as many of the first entries as fit in one request.
fn next_batch(waiting: &mut Vec<Entry>) -> Vec<Part> {
    let (mut parts, mut bytes) = (BTreeMap::<Id, Part>::new(), 0);
    let mut taken = 0;
    for Entry { line, id, fact } in waiting.iter() {
        // JSON may spell one byte of a user with six.
        bytes += if let Fact::Liker(user) = fact { 3 + 6 * user.as_str().len() } else { 0 };
        if bytes > BATCH_BYTES_MAX || (parts.len() == BATCH_MAX && !parts.contains_key(id)) {
            break;
        }
        let new = || (counters::Import::new(id.clone()), Vec::new());
        let (import, lines) = parts.entry(id.clone()).or_insert_with(new);
        match fact {
            Fact::Value(value) => import.value = Some(*value),
            Fact::Liker(user) => _ = import.users.insert(user.clone()),
        }
        lines.push(*line);
        taken += 1;
    }
    waiting.drain(..taken);
    parts.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::scripted::Scripted;

    fn like(counter: &str, user: &str) -> Entry {
        parse(1, &[counter.into(), user.into()], true).unwrap()
    }

    #[test]
    fn a_value_may_be_negative_or_guarded_but_not_guessed_at() {
        let read = ["-5", "−1 500", "'-9007199254740991", "-0"].map(signed_number);
        assert_eq!(read, [-5, -1_500, -9_007_199_254_740_991, 0].map(Ok));
        for cell in ["-", "--5", "-+5", "-1.500", "1.2K", "(5)", "9007199254740992"] {
            assert!(signed_number(cell).is_err(), "{cell}");
        }
    }

    #[test]
    fn a_batch_fits_the_apis_limits() {
        let mut many: Vec<_> = (0..150).map(|n| like(&format!("c{n}"), "ana")).collect();
        assert_eq!((next_batch(&mut many).len(), many.len()), (BATCH_MAX, 50));

        let (id, name) = (|n| format!("{:c>128}", n % 100), |n| format!("{n:\\>256}"));
        let mut long: Vec<_> = (0..500).map(|n| like(&id(n), &name(n))).collect();
        let batch: Vec<_> = next_batch(&mut long).into_iter().map(|(import, _)| import).collect();
        assert!(json!({ "counters": batch }).to_string().len() < 256 * 1024);
    }

    #[tokio::test]
    async fn only_the_counters_in_doubt_are_sent_again() {
        let unknown = json!({"status": 503, "code": "outcome_unknown"});
        let server = Scripted::replying([
            (200, json!({"results": [{"status": 200, "imported": 1}, unknown]})),
            (200, json!({"results": [{"status": 200, "imported": 0}]})),
        ])
        .await;
        let (api, progress) = (server.api.clone(), ProgressBar::hidden());
        let job = Job { api, likes: true, summary: Mutex::default(), progress };

        job.send(next_batch(&mut vec![like("a", "ana"), like("b", "ana")])).await.unwrap();

        let summary = job.summary.lock();
        assert_eq!((summary.imported, summary.already_imported), (1, 1));
    }
}
