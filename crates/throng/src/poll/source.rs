//! Where ballots and results are read from to be checked: the API, or an export's two files.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{fs, thread};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use throng_core::polls::Receipt;

use super::ballot::Ballot;
use super::exclusions::Exclusions;
use super::recount::Recount;
use super::show::Poll;
use crate::client::{self, Api};
use crate::sheet::{BadRow, Decoding, Sheet};
use crate::terminal::{self, json_line};

/// The most that the API gives.
const PAGE_BALLOTS: u32 = 25_000;

/// Where the result that belongs to an exported file is kept.
pub fn result_path(ballots: &Path) -> PathBuf {
    ballots.with_extension("result.json")
}

/// A poll's reply, to which an export adds the exclusions that its certificate covers.
#[derive(Serialize, Deserialize)]
struct Saved<Reply, Records> {
    #[serde(flatten)]
    reply: Reply,
    #[serde(skip_serializing_if = "Option::is_none")]
    exclusions: Option<Records>,
}

pub fn save_result(
    path: &Path,
    poll: &Poll,
    exclusions: Option<&Exclusions>,
) -> anyhow::Result<()> {
    let saved = Saved { reply: &poll.reply, exclusions: exclusions.map(Exclusions::records) };
    Ok(fs::write(path, json_line(&saved)? + "\n")?)
}

pub fn read_result(path: &Path) -> anyhow::Result<(Poll, Option<Exclusions>)> {
    let read = || {
        // A shell on Windows saves what it redirects as UTF-16, or with a byte-order mark.
        let bytes = fs::read(path)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let Saved { reply, exclusions } = serde_json::from_str(&text)?;
        anyhow::Ok((Poll::from_reply(reply)?, exclusions.map(Exclusions::new)))
    };
    read().with_context(|| format!("cannot read a poll's result from {}", path.display()))
}

/// Counts the ballots that the API lists, and shows each to `visit` on the way.
pub async fn recount(
    api: &Api,
    poll: &Poll,
    mut visit: impl FnMut(&Ballot) -> anyhow::Result<()>,
) -> anyhow::Result<Recount> {
    let size = poll.ballots().map(|ballots| ballots + poll.excluded());
    let progress = terminal::progress("Reading ballots", size);
    let mut pages = api.list_ahead(format!("/polls/{}/ballots", poll.id), PAGE_BALLOTS);
    let mut recount = Recount::new(Exclusions::fetch(api, poll).await?);
    while let Some(page) = pages.recv().await {
        let page = page.context("cannot list the ballots")?;
        let ballots: Vec<Ballot> = serde_json::from_str(page.get())
            .map_err(client::Error::Unexpected)
            .context("cannot list the ballots")?;
        for ballot in &ballots {
            visit(ballot)?;
            recount.add(ballot).unwrap_or_else(|fault| recount.fault(fault));
        }
        progress.inc(ballots.len() as u64);
    }
    Ok(recount)
}

pub fn recount_file(
    path: &Path,
    decoding: &Decoding,
    exclusions: Option<Exclusions>,
) -> anyhow::Result<Recount> {
    let (mut sheet, _progress) =
        Sheet::open(path, decoding, &[Ballot::COLUMNS], "Reading ballots")?;
    let mut recount = Recount::new(exclusions);
    // A title is harmless, but a ballot up there would be seen by a reader and not by the digest.
    let has_receipt = |line: &str| {
        line.split(|c: char| !c.is_ascii_hexdigit()).any(|word| word.parse::<Receipt>().is_ok())
    };
    if let Some((_, line)) = sheet.preamble().iter().find(|(_, line)| has_receipt(line)) {
        recount.fault(format!("a ballot stands above the header: {line}"));
    }
    // One thread reads while the other counts.
    let (sender, batches) = mpsc::sync_channel(8);
    thread::scope(|scope| {
        scope.spawn(move || {
            while let Some(batch) = sheet.next_batch().transpose() {
                let is_error = batch.is_err();
                if sender.send(batch).is_err() || is_error {
                    break;
                }
            }
        });
        for batch in batches {
            for row in batch?.rows() {
                let counted = row.and_then(|(line, cells)| {
                    recount.add(&Ballot::from_cells(cells)).map_err(|it| BadRow::new(line, it))
                });
                counted.unwrap_or_else(|bad| recount.fault(bad.to_string()));
            }
        }
        Ok(recount)
    })
}
