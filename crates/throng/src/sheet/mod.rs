//! Reads CSV files and workbooks as people save them, one row at a time. Every table that the
//! command reads comes through here.

mod cells;
mod column;
mod guard;
mod header;
mod id;
mod lines;
mod number;
mod rejects;
mod save;
#[cfg(test)]
mod tests;
mod text;
mod workbook;

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::path::Path;

use anyhow::Context;
use encoding_rs::Encoding;
use indicatif::ProgressBar;
use serde::Serialize;

pub use column::Column;
pub use guard::{guard, guard_after_semicolons, unguard};
pub use id::{id, name, person, visible, without_accents};
pub use number::whole_number;
pub use rejects::{KEPT_MAX, Rejects};
pub use save::{as_io_error, save};

use crate::terminal::{self, counted};
use cells::{Spread, split_alone, split_over};
use header::Header;
use lines::Lines;
use number::has_lost_digits;
use text::Text;

/// How a file's bytes become text.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Decoding {
    /// The file's encoding, such as windows-1250, if it is neither UTF-8 nor UTF-16
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,

    /// Which sheet of an .xlsx workbook to read [default: the only one that has the columns]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

fn parse_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("expected a name such as utf-8, windows-1252, iso-8859-2, shift_jis or gbk")
}

/// The trimmed cells of the columns that were asked for, in that order. A missing one is empty.
#[derive(Debug, PartialEq)]
pub struct Row<const N: usize> {
    pub line: u64,
    pub cells: [String; N],
}

/// A row that cannot be used. The rows after it still can.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct BadRow {
    pub line: u64,
    pub cause: String,
}

impl BadRow {
    pub fn new(line: u64, cause: impl fmt::Display) -> Self {
        Self { line, cause: cause.to_string() }
    }
}

impl fmt::Display for BadRow {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for BadRow {}

/// Whether a cell is what people call the row of sums below a table.
pub fn is_total(cell: &str) -> bool {
    let letters = cell.replace([' ', '_', '-', ':'], "").to_lowercase();
    matches!(letters.as_str(), "total" | "totals" | "subtotal" | "grandtotal" | "sum")
}

/// A row with all its cells.
struct Record {
    line: u64,
    cells: Vec<String>,
}

type RowTest<const N: usize> = Box<dyn Fn(&[String; N]) -> bool + Send>;

pub struct Sheet<const N: usize> {
    lines: Lines,
    header: Header<N>,
    /// The lines above the header and inside it, until they have been searched for rows.
    passed_over: VecDeque<(u64, String)>,
    /// Read in search of subheadings, and not given yet.
    ahead: VecDeque<Result<Record, BadRow>>,
    is_row: Option<RowTest<N>>,
}

impl<const N: usize> Sheet<N> {
    /// Opens a file, or standard input for `-`, with a progress bar that follows the reading. It
    /// tells the user what it leaves out.
    pub fn open(
        path: &Path,
        decoding: &Decoding,
        layouts: &[[Column; N]],
        doing: &'static str,
    ) -> anyhow::Result<(Self, ProgressBar)> {
        let open = || {
            let Text { source, size, note } = Text::open(path, decoding, layouts)?;
            let progress = terminal::progress(doing, (size > 0).then_some(size));
            let sheet = Self::new(progress.wrap_read(source), decoding, layouts)?;
            let above = sheet.preamble().first().map(|(_, first)| {
                let lines = counted(sheet.preamble().len() as u64, "line");
                let first: String = first.chars().take(40).collect();
                format!("Not read: {lines} above the header, from `{first}`")
            });
            let unread = sheet.header.unread().map(|names| format!("Columns not read: {names}"));
            [note, above, unread].iter().flatten().for_each(|note| terminal::warn(&progress, note));
            anyhow::Ok((sheet, progress))
        };
        open().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn new(
        text: impl Read + Send + 'static,
        decoding: &Decoding,
        layouts: &[[Column; N]],
    ) -> anyhow::Result<Self> {
        let mut lines = Lines::new(text, decoding.encoding)?;
        let header = Header::find(&mut lines, layouts)?;
        let passed_over = header.preamble.iter().chain(&header.continuation).cloned().collect();
        Ok(Self { lines, header, passed_over, ahead: VecDeque::new(), is_row: None })
    }

    /// How to tell a row from prose, between quotes or above the header. Without this, a row is
    /// known by its shape.
    pub fn knowing_rows_by(self, is_row: impl Fn(&[String; N]) -> bool + Send + 'static) -> Self {
        Self { is_row: Some(Box::new(is_row)), ..self }
    }

    /// The lines above the header, which are not read as rows, with their numbers.
    pub fn preamble(&self) -> &[(u64, String)] {
        &self.header.preamble
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.header.has(name)
    }

    /// Whether `line`, which stands between quotes, would pass for a row by itself.
    fn looks_like_row(&self, line: &str) -> bool {
        let is_prose = line.contains(&format!("{} ", self.header.separator));
        let width = self.header.names.len();
        split_alone(line, self.header.separator).any(|cells| match &self.is_row {
            Some(is_row) if is_row(&self.header.select(&cells)) => true,
            // In a column that is read, a bad row is refused for what it makes of the cell.
            Some(_) => cells.len() == width && !is_prose && self.header.unread().is_some(),
            None => cells.len() == width || (!is_prose && (2..width).contains(&cells.len())),
        })
    }

    fn is_full(&self, line: &str) -> bool {
        split_alone(line, self.header.separator).any(|cells| cells.len() == self.header.names.len())
    }

    /// Sorting a file moves its header in among the rows, and a stray quote makes it swallow some.
    fn next_misplaced(&mut self) -> Option<BadRow> {
        while let Some((line, text)) = self.passed_over.pop_front() {
            let is_row = |cells: Vec<String>| match &self.is_row {
                Some(is_row) => is_row(&self.header.select(&cells)),
                None => self.header.has_ids_in(&cells),
            };
            if split_alone(&text, self.header.separator).any(is_row) {
                let cause = match self.preamble().iter().any(|(above, _)| *above == line) {
                    true => "this row stands above the header; move it down",
                    false => "a stray quote in the header makes this row a part of it",
                };
                return Some(BadRow::new(line, cause));
            }
        }
        None
    }

    /// Passes over the headings that a survey puts under its header, and returns their lines.
    pub fn skip_subheadings(
        &mut self,
        is_heading: impl Fn(&[String; N]) -> bool,
    ) -> anyhow::Result<Vec<u64>> {
        let ahead = [self.read()?, self.read()?];
        // Qualtrics has the questions' texts in its second row, and these in its third.
        let is_import_ids = |record: &Record| {
            record.cells.iter().all(|cell| cell.is_empty() || cell.starts_with("{\"ImportId\""))
        };
        let is_row = |cells| self.is_row.as_ref().is_some_and(|is_row| is_row(&cells));
        let select = |record: &Record| self.header.select(&record.cells);
        let count = match &ahead {
            [Some(Ok(first)), Some(Ok(next))] if is_import_ids(next) && !is_row(select(first)) => 2,
            [Some(Ok(first)), _] if is_import_ids(first) || is_heading(&select(first)) => 1,
            _ => 0,
        };
        self.ahead.extend(ahead.into_iter().flatten());
        let headings = self.ahead.drain(..count).flatten();
        Ok(headings.inspect(|it| self.header.widen_to(&it.cells)).map(|it| it.line).collect())
    }

    fn next_row(&mut self) -> anyhow::Result<Option<Result<Row<N>, BadRow>>> {
        if let Some(misplaced) = self.next_misplaced() {
            return Ok(Some(Err(misplaced)));
        }
        let record = match self.ahead.pop_front() {
            None => self.read()?,
            ahead => ahead,
        };
        let pick = |Record { line, cells }| match self.header.pick(&cells) {
            Ok(cells) => Ok(Row { line, cells }),
            Err(cause) => Err(BadRow { line, cause }),
        };
        Ok(record.map(|record| record.and_then(pick)))
    }

    fn read(&mut self) -> anyhow::Result<Option<Result<Record, BadRow>>> {
        while let Some(first) = self.lines.next()? {
            let line = self.lines.number();
            let spread = split_over(&first, &mut self.lines, self.header.separator)?;
            let Some(Spread { cells, later }) = spread else {
                let cause = "a quoted cell is not closed, or has text after its closing quote";
                return Ok(Some(Err(BadRow::new(line, cause))));
            };
            // To read them as rows would let a voter cast ballots from a box for comments.
            if later.iter().any(|text| self.looks_like_row(text))
                && (self.is_full(&first) || self.looks_like_row(&first))
            {
                let cause = format!(
                    "lines {line} to {} look like rows, but quotes make one row of them, so none \
                     is read; remove the stray quotes, or the line breaks in the cell",
                    self.lines.number()
                );
                return Ok(Some(Err(BadRow { line, cause })));
            }
            let is_code_fence = first.trim() == "```";
            if !(is_code_fence
                || cells.iter().all(String::is_empty)
                || self.header.is_repeated_in(&cells))
            {
                return Ok(Some(Ok(Record { line, cells })));
            }
        }
        Ok(None)
    }
}

impl<const N: usize> Iterator for Sheet<N> {
    /// The outer error ends the file; the inner one spoils only its row.
    type Item = anyhow::Result<Result<Row<N>, BadRow>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_row().transpose()
    }
}
