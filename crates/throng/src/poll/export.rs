use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::json;
use throng_core::Id;

use super::ballot::Ballot;
use super::recount::{Recount, Verdict};
use super::show::Poll;
use super::source::{self, result_path};
use crate::client::Api;
use crate::exit::Exit;
use crate::sheet::{self, as_io_error};
use crate::terminal::{Output, Safe, counted};

const EXAMPLES: &str = "\
Examples:
  throng poll export final --output final.csv       also writes final.result.json
  throng poll export final | gzip > final.csv.gz";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Export {
    id: Id,

    /// The file to write [default: standard output]. A certified result is saved beside it
    #[arg(long = "output", short = 'o', value_name = "FILE")]
    file: Option<PathBuf>,

    /// The same, without the flag
    #[arg(value_name = "FILE", conflicts_with = "file")]
    unflagged_file: Option<PathBuf>,
}

impl Export {
    pub async fn run(self, api: &Api, output: Output) -> anyhow::Result<Exit> {
        let file = self.file.or(self.unflagged_file).filter(|path| path != Path::new("-"));
        ensure!(
            file.is_some() || !output.json,
            "the ballots are CSV; with --json, give --output too"
        );
        let poll = Poll::read(api, &self.id).await?;
        let verdict = match &file {
            Some(path) => {
                let saved = save(api, &poll, path).await;
                saved.with_context(|| format!("cannot export to {}", path.display()))?
            }
            None => verdict(&write(api, &poll, io::stdout()).await?, &poll),
        };

        let rows = verdict.ballots + verdict.excluded;
        let note = match poll.digest() {
            None => "The poll is not certified, so they may yet change.".into(),
            Some(digest) => format!("Digest {}", Safe(digest)),
        };
        let text = format!("Exported {}. {note}", counted(rows, "ballot"));
        match &file {
            Some(path) => {
                let result = poll.digest().map(|_| result_path(path).display().to_string());
                let file = path.display().to_string();
                let summary =
                    json!({"file": file, "rows": rows, "result": result, "digest": poll.digest()});
                output.print(&summary, text)?;
            }
            None => eprintln!("{text}"),
        }
        if !verdict.verified {
            eprint!("{verdict}");
        }
        Ok(verdict.exit())
    }
}

async fn save(api: &Api, poll: &Poll, path: &Path) -> anyhow::Result<Verdict> {
    let recount = sheet::save(path, async |file| write(api, poll, file).await).await?;
    let verdict = verdict(&recount, poll);
    // A pipe or a device has no place beside it.
    if !path.is_file() {
        return Ok(verdict);
    }
    if poll.digest().is_some() {
        source::save_result(&result_path(path), poll, recount.exclusions())?;
    } else if result_path(path).is_file() {
        // It belonged to the export that this one has replaced.
        fs::remove_file(result_path(path))?;
    }
    Ok(verdict)
}

async fn write(api: &Api, poll: &Poll, sink: impl Write) -> anyhow::Result<Recount> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(64 * 1024).from_writer(sink);
    writer.write_record(Ballot::exported(Ballot::HEADER, poll))?;
    let write_row = |ballot: &Ballot| {
        let cells = ballot.to_cells();
        let cells = cells.each_ref().map(|cell| cell.as_bytes());
        writer.write_record(Ballot::exported(cells, poll)).map_err(as_io_error)
    };
    let recount = source::recount(api, poll, write_row).await?;
    writer.flush()?;
    Ok(recount)
}

fn verdict(recount: &Recount, poll: &Poll) -> Verdict {
    recount.verdict(poll.digest().is_some().then_some(poll), None)
}
