//! Creates a stock for each row of any source. It only ever creates, so it cannot reset a sale.

use std::path::PathBuf;
use std::pin::pin;

use anyhow::Context;
use futures::{StreamExt, TryStreamExt, stream};
use indicatif::ProgressBar;
use serde::Serialize;
use throng_core::Id;
use throng_core::sales::stocks::{StockView, Supply};

use super::settings::Settings;
use super::{file, query};
use crate::amounts::{self, Kind, Repeats, Verdict, ids};
use crate::client::{self, Api};
use crate::exit::Exit;
use crate::sheet::{BadRow, Column, Decoding, Rejects};
use crate::terminal::{self, Output, Safe, counted, grouped};

/// On AWS that is about the 500 a second which the list of stocks and the admin log each take.
const STOCKS_AT_ONCE: usize = 16;

const STOCKS: Kind =
    Kind { noun: "stock", name: "sku", derive: ids::readable, repeats: Repeats::Refused };

#[derive(clap::Args)]
#[command(args = Column::flags(&file::layouts()[0]))]
pub struct Load {
    /// CSV or .xlsx with the columns `stock` and `quantity`, or a Shopify or WooCommerce
    /// export; - for standard input
    #[arg(required_unless_present = "query", conflicts_with = "query")]
    file: Option<PathBuf>,

    /// The shop's database: postgres://USER:PASSWORD@HOST/NAME or mysql://…
    #[arg(long, value_name = "URL", env = "THRONG_SQL_URL", hide_env_values = true)]
    sql_url: Option<String>,

    /// In place of a file, a query on that database that gives `stock` and `quantity`
    #[arg(long, value_name = "SQL", requires = "sql_url")]
    query: Option<String>,

    /// Say what would be created, and create nothing
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    names: amounts::Flags,

    #[command(flatten)]
    decoding: Decoding,

    #[command(flatten)]
    settings: Settings,
}

struct StockRow {
    line: u64,
    quantity: u64,
}

enum Outcome {
    Created {
        units: u64,
    },
    Exists,
    Skipped,
    Merged,
    /// Exists, and is not what the row asks for.
    Differs(BadRow),
    Refused(BadRow),
}

#[derive(Default, Serialize)]
struct Summary {
    dry_run: bool,
    rows: u64,
    created: u64,
    units_created: u64,
    existing: u64,
    /// Of the existing ones.
    different: u64,
    skipped: u64,
    merged: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    id_map: Option<String>,
    #[serde(flatten)]
    rejects: Rejects,
}

impl Load {
    pub async fn run(self, api: &Api, output: Output) -> anyhow::Result<Exit> {
        let Self { dry_run, names, settings, .. } = &self;
        let id_map = names.map_path(&STOCKS, self.file.as_deref(), *dry_run)?;
        let rows = match self.sql_url.as_ref().zip(self.query.as_ref()) {
            Some((url, query)) => query::read(url, query).await?,
            None => {
                let given = settings.body(&Supply { quantity: None, seats: None });
                file::read(&self.file.clone().unwrap_or_default(), &self.decoding, &given)?
            }
        };
        let verdicts = names.judge(&STOCKS, rows, id_map.as_deref())?;

        let progress = terminal::progress("Loading", Some(verdicts.len() as u64));
        let outcomes = stream::iter(verdicts).map(|verdict| self.apply(api, verdict));
        let mut outcomes = pin!(outcomes.buffered(STOCKS_AT_ONCE));
        let id_map = id_map.map(|path| path.display().to_string());
        let mut summary = Summary { dry_run: *dry_run, id_map, ..Summary::default() };
        while let Some(outcome) = outcomes.try_next().await.with_context(|| {
            format!(
                "the load stopped after {}, and is safe to run again",
                counted(summary.rows, "row")
            )
        })? {
            summary.add(outcome, &progress);
            progress.inc(1);
        }
        progress.finish_and_clear();
        output.print(&summary, summary.describe())?;
        Ok(summary.rejects.exit())
    }

    async fn apply(&self, api: &Api, verdict: Verdict) -> Result<Outcome, client::Error> {
        let (id, row) = match verdict {
            Verdict::Take { line, id, number } => (id, StockRow { line, quantity: number as u64 }),
            Verdict::Skipped => return Ok(Outcome::Skipped),
            Verdict::Merged => return Ok(Outcome::Merged),
            Verdict::Refused(bad) => return Ok(Outcome::Refused(bad)),
        };
        match self.dry_run {
            true => foresee(api, &id, &row).await,
            false => create(api, &id, &row, &self.settings).await,
        }
    }
}

async fn create(
    api: &Api,
    id: &Id,
    row: &StockRow,
    settings: &Settings,
) -> Result<Outcome, client::Error> {
    let body = settings.body(&Supply { quantity: Some(row.quantity), seats: None });
    match api.put(format!("/stocks/{id}")).query("dormant", "true").json(&body).send().await {
        Ok(reply) if reply.status == 201 => Ok(Outcome::Created { units: row.quantity }),
        Ok(_) => Ok(Outcome::Exists),
        Err(error) if error.is("already_exists") => {
            Ok(differs(id, row, "another quantity or other settings"))
        }
        Err(error) if error.is("invalid_request") => {
            Ok(Outcome::Refused(BadRow::new(row.line, error)))
        }
        Err(error) => Err(error),
    }
}

async fn foresee(api: &Api, id: &Id, row: &StockRow) -> Result<Outcome, client::Error> {
    match api.read::<StockView>(&format!("/stocks/{id}")).await {
        Ok(stock) if stock.total == row.quantity => Ok(Outcome::Exists),
        Ok(stock) => Ok(differs(id, row, &counted(stock.total, "unit"))),
        Err(error) if error.is("not_found") => Ok(Outcome::Created { units: row.quantity }),
        Err(error) => Err(error),
    }
}

fn differs(id: &Id, row: &StockRow, what: &str) -> Outcome {
    let note = format!("{id} exists with {what}, and is left as it is; see `throng stock restock`");
    Outcome::Differs(BadRow::new(row.line, note))
}

impl Summary {
    fn add(&mut self, outcome: Outcome, progress: &ProgressBar) {
        self.rows += 1;
        match outcome {
            Outcome::Created { units } => {
                self.created += 1;
                self.units_created = self.units_created.saturating_add(units);
            }
            Outcome::Exists => self.existing += 1,
            Outcome::Skipped => self.skipped += 1,
            Outcome::Merged => self.merged += 1,
            Outcome::Differs(note) => {
                terminal::warn(progress, note);
                self.existing += 1;
                self.different += 1;
            }
            Outcome::Refused(row) => self.rejects.report(progress, row),
        }
    }

    fn describe(&self) -> String {
        let created = if self.dry_run { "would be created" } else { "created" };
        let mut text = format!(
            "{}: {} {created} with {}",
            counted(self.rows, "row"),
            counted(self.created, "stock"),
            counted(self.units_created, "unit"),
        );
        for (rows, fate) in [
            (self.existing - self.different, "there already"),
            (self.different, "there already and different"),
            (self.merged, "added to another row"),
            (self.skipped, "without stock to load"),
            (self.rejects.refused, "refused"),
        ] {
            if rows > 0 {
                text += &format!(", {} {fate}", grouped(rows));
            }
        }
        if let Some(path) = &self.id_map {
            text += &format!("\nEach SKU's id is in {}", Safe(path));
        }
        text
    }
}
