//! A seating plan as a stock's rows: from a table of seats, or from pretix's file.

mod pretix;
mod table;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use throng_core::Id;
use throng_core::sales::stocks::Row;

use crate::sheet::{Decoding, without_accents};

/// Far more than a plan of the most seats that a stock takes.
const JSON_BYTES_MAX: u64 = 128 << 20;

#[derive(clap::Args)]
pub struct Plan {
    /// Seats in rows, the best first: CSV or .xlsx with the columns `section`, `row` and `seat`,
    /// or pretix's seating plan (.json)
    #[arg(long, value_name = "FILE", group = "Given")]
    plan: Option<PathBuf>,

    /// Take only this category of the pretix plan's seats
    #[arg(long, value_name = "NAME", requires = "plan")]
    category: Option<String>,
}

impl Plan {
    pub fn read(&self, decoding: &Decoding) -> anyhow::Result<Option<Vec<Row>>> {
        let Some(path) = &self.plan else { return Ok(None) };
        let rows = self.rows_in(path, decoding);
        rows.map(Some).with_context(|| format!("cannot use {}", path.display()))
    }

    fn rows_in(&self, path: &Path, decoding: &Decoding) -> anyhow::Result<Vec<Row>> {
        let rows = if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) {
            ensure!(path.metadata()?.len() <= JSON_BYTES_MAX, "it is too large for a plan");
            pretix::rows(&std::fs::read_to_string(path)?, self.category.as_deref())?
        } else {
            ensure!(self.category.is_none(), "--category is for pretix's plans");
            table::rows(path, decoding)?
        };
        ensure!(!rows.is_empty(), "it has no seats");
        Ok(rows)
    }
}

/// Makes ids of what people call rows and seats, each different from those before.
#[derive(Default)]
struct Names {
    given: HashSet<Id>,
    /// For each name without its accents, how it was first spelled.
    spellings: HashMap<String, String>,
}

impl Names {
    /// An id that ends with `names`. The shop must be able to tell from it which seat it sold, so
    /// they may lose only their accents, and only if they still differ from other names.
    fn next(&mut self, prefix: &str, names: &[&str]) -> anyhow::Result<Id> {
        for &name in names {
            let plain = without_accents(name);
            let is_lost = |c: char| c.is_alphanumeric() && !c.is_ascii();
            ensure!(
                !plain.contains(is_lost),
                "`{name}` has letters that an id cannot hold; rename it"
            );
            let first = self.spellings.entry(plain).or_insert_with(|| name.to_owned());
            ensure!(first == name, "`{name}` and `{first}` would get the same id; rename one");
        }
        self.distinct(&[&[prefix], names].concat())
    }

    fn distinct(&mut self, parts: &[&str]) -> anyhow::Result<Id> {
        let text = without_accents(&parts.join(" "));
        let words = text.split(|c: char| !c.is_ascii_alphanumeric());
        let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        let stem = if stem.is_empty() { "row" } else { &stem };
        let (mut name, mut count) = (stem.to_owned(), 1);
        while self.given.contains(name.as_str()) {
            count += 1;
            name = format!("{stem}.{count}");
        }
        let id: Id = name.parse().map_err(|cause| anyhow::anyhow!("`{name}` {cause}"))?;
        self.given.insert(id.clone());
        Ok(id)
    }
}
