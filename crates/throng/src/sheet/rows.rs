//! The rows of a table, told apart from its titles, headings and comments.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use csv::StringRecord;
use indicatif::ProgressBar;

use super::column::{Column, is_same_name};
use super::open::{Decoding, Table};
use super::record::{BadRow, Record, has_text};
use crate::terminal::{self, counted};

/// The most rows of headings that a survey puts under its header.
const SUBHEADINGS_MAX: usize = 3;

const BATCH_ROWS: usize = 4_096;
const BATCH_BYTES: usize = 256 * 1024;

/// The trimmed cells of the columns that were asked for, in that order. A missing one is empty.
#[derive(Debug, PartialEq)]
pub struct Row<const N: usize> {
    pub line: u64,
    pub cells: [String; N],
}

/// Rows whose cells share one allocation.
pub struct Batch<const N: usize> {
    /// Each with what spoils its row, if anything does.
    lines: Vec<(u64, Option<String>)>,
    cells: StringRecord,
}

impl<const N: usize> Batch<N> {
    /// The line and the cells of each.
    pub fn rows(&self) -> impl Iterator<Item = Result<(u64, [&str; N]), BadRow>> {
        self.lines.iter().enumerate().map(|(row, (line, fault))| match fault {
            Some(cause) => Err(BadRow::new(*line, cause)),
            None => Ok((*line, std::array::from_fn(|column| &self.cells[row * N + column]))),
        })
    }
}

type RowTest<const N: usize> = Box<dyn Fn(&[String; N]) -> bool + Send>;

pub struct Sheet<const N: usize> {
    table: Table<N>,
    /// The lines above the header and inside it, until they have been searched for rows.
    passed_over: VecDeque<Record>,
    /// Read in search of subheadings, and not given yet.
    ahead: VecDeque<Record>,
    is_row: Option<RowTest<N>>,
    /// The last line that had anything, and whether that was a comment.
    last: (u64, bool),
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
            let (source, size): (Box<dyn Read + Send>, _) = match path == Path::new("-") {
                true => (Box::new(io::stdin()), 0),
                false => (Box::new(File::open(path)?), path.metadata()?.len()),
            };
            let progress = terminal::progress(doing, (size > 0).then_some(size));
            let sheet = Self::new(progress.wrap_read(source), decoding, layouts)?;
            let preamble = sheet.preamble();
            let above = preamble.first().map(|(_, first)| {
                let lines = counted(preamble.len() as u64, "line");
                format!("Not read: {lines} above the header, from `{first:.40}`")
            });
            let unread = sheet.unread().map(|it| format!("Columns not read: {it}"));
            for note in sheet.table.notes.iter().chain(&above).chain(&unread) {
                terminal::warn(&progress, note);
            }
            anyhow::Ok((sheet, progress))
        };
        open().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn new(
        source: impl Read + Send + 'static,
        decoding: &Decoding,
        layouts: &[[Column; N]],
    ) -> anyhow::Result<Self> {
        let table = decoding.open(source, layouts)?;
        let (header, separator) = (&table.header, table.separator.unwrap_or_default());
        let above = header.preamble.iter().flat_map(|record| record.unquoted(separator));
        let passed_over = above.chain(header.names.unquoted(separator).split_off(1)).collect();
        let last = (header.names.last_line, false);
        Ok(Self { table, passed_over, ahead: VecDeque::new(), is_row: None, last })
    }

    /// How to tell a row from prose, between quotes or above the header. Without this, a row is
    /// known by its shape.
    pub fn knowing_rows_by(self, is_row: impl Fn(&[String; N]) -> bool + Send + 'static) -> Self {
        Self { is_row: Some(Box::new(is_row)), ..self }
    }

    /// The lines above the header, which are not read as rows, with their numbers.
    pub fn preamble(&self) -> Vec<(u64, String)> {
        let text = |it: &Record| it.texts().take(it.width()).collect::<Vec<_>>().join(",");
        self.table.header.preamble.iter().map(|record| (record.line, text(record))).collect()
    }

    pub(super) fn unread(&self) -> Option<String> {
        self.table.header.unread()
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.table.header.has(name)
    }

    /// Passes over the headings that a survey puts under its header, and returns their lines.
    pub fn skip_subheadings(
        &mut self,
        is_heading: impl Fn(&[String; N]) -> bool,
    ) -> anyhow::Result<Vec<u64>> {
        let ahead = self.table.records.by_ref().filter(has_text).take(SUBHEADINGS_MAX);
        self.ahead = ahead.collect::<anyhow::Result<_>>()?;
        let (header, mut count) = (&self.table.header, 0);
        for (index, record) in self.ahead.iter().enumerate() {
            let is_field = |cell: &str| cell.starts_with('{') && cell.ends_with('}');
            let is_metadata = record.texts().all(|cell| cell.is_empty() || is_field(cell));
            let is_heading = index == count && is_heading(&header.select(record));
            if record.is_broken || self.swallows_rows(record) {
                break;
            } else if is_heading || is_metadata {
                count = index + 1;
            } else if self.is_row(record) == Some(true) {
                break;
            } else if is_same_name(&header.select(record)[0], &header.select(&header.names)[0]) {
                count = index + 1;
            }
        }
        let headings: Vec<_> = self.ahead.drain(..count).collect();
        for heading in &headings {
            // It may name columns that the header left blank.
            self.table.header.width = self.table.header.width.max(heading.width());
            self.last = (heading.last_line, false);
        }
        Ok(headings.iter().map(|heading| heading.line).collect())
    }

    /// The next row as far as it can be made out, and what spoils it, if anything does.
    pub fn next_with_fault(&mut self) -> anyhow::Result<Option<(Row<N>, Option<String>)>> {
        let next = self.next_judged()?;
        let row =
            |record: Record| Row { line: record.line, cells: self.table.header.select(&record) };
        Ok(next.map(|(record, fault)| (row(record), fault)))
    }

    /// The next few rows, or none at the end. It is for files of millions.
    pub fn next_batch(&mut self) -> anyhow::Result<Option<Batch<N>>> {
        let mut batch = Batch { lines: Vec::new(), cells: StringRecord::new() };
        while batch.cells.as_slice().len() < BATCH_BYTES
            && batch.lines.len() < BATCH_ROWS
            && let Some((record, fault)) = self.next_judged()?
        {
            batch.lines.push((record.line, fault));
            self.table.header.cells(&record).iter().for_each(|cell| batch.cells.push_field(cell));
        }
        Ok((!batch.lines.is_empty()).then_some(batch))
    }

    fn next_judged(&mut self) -> anyhow::Result<Option<(Record, Option<String>)>> {
        match self.next_misplaced() {
            Some((record, cause)) => Ok(Some((record, Some(cause.to_owned())))),
            None => self.next_record(),
        }
    }

    /// Sorting a file moves its header in among the rows, and a stray quote makes it swallow some.
    fn next_misplaced(&mut self) -> Option<(Record, &'static str)> {
        while let Some(record) = self.passed_over.pop_front() {
            let has_ids = || self.table.header.has_ids_in(&record);
            if !record.is_comment() && self.is_row(&record).unwrap_or_else(has_ids) {
                let cause = match record.line < self.table.header.names.line {
                    true => "this row stands above the header; move it down",
                    false => "a stray quote in the header makes this row a part of it",
                };
                return Some((record, cause));
            }
        }
        None
    }

    fn next_record(&mut self) -> anyhow::Result<Option<(Record, Option<String>)>> {
        while let Some(record) =
            self.ahead.pop_front().map(Ok).or_else(|| self.table.records.next())
        {
            let record = record?;
            if record.width() == 0 && !record.is_broken {
                continue;
            }
            let is_comment =
                record.is_comment() && !self.is_row(&record).unwrap_or(record.width() > 1);
            let (last_line, follows_comment) = self.last;
            self.last = (record.last_line, is_comment);
            if is_comment || self.table.header.is_repeated_in(&record) {
                continue;
            }
            if (follows_comment || record.line > last_line + 1)
                && self.is_other_header(&record, follows_comment)
            {
                (self.table.records, self.ahead) = (Box::new(std::iter::empty()), VecDeque::new());
                let cause = "another table starts here, so the rest of the file is not read";
                return Ok(Some((
                    Record { line: record.line, ..Record::default() },
                    Some(cause.into()),
                )));
            }
            let fault = self.fault(&record);
            return Ok(Some((record, fault)));
        }
        Ok(None)
    }

    fn fault(&self, record: &Record) -> Option<String> {
        let Table { header, separator, .. } = &self.table;
        if record.is_broken {
            Some("a quoted cell is not closed, or has text after its closing quote".into())
        } else if self.swallows_rows(record) {
            // To read them as rows would let a voter cast ballots from a box for comments.
            Some(format!(
                "lines {} to {} look like rows, but quotes make one row of them, so none is read; \
                 remove the stray quotes, or the line breaks in the cell",
                record.line, record.last_line
            ))
        } else {
            separator.and_then(|it| header.overrun(record, it)).or_else(|| header.damage(record))
        }
    }

    fn is_row(&self, record: &Record) -> Option<bool> {
        self.is_row.as_ref().map(|is_row| is_row(&self.table.header.select(record)))
    }

    /// A report may have several tables, each after an empty line or a comment.
    fn is_other_header(&self, record: &Record, follows_comment: bool) -> bool {
        self.is_row(record) == Some(false)
            && record.texts().filter(|cell| !cell.is_empty()).count() > 1
            && !record.texts().any(|cell| cell.starts_with(char::is_numeric))
            && (follows_comment || record.texts().any(|cell| self.table.header.has(cell)))
    }

    /// Whether the lines between a pair of quotes would pass for rows by themselves.
    fn swallows_rows(&self, record: &Record) -> bool {
        let (header, true) = (&self.table.header, record.last_line > record.line) else {
            return false;
        };
        let width = header.names.cells.len();
        let looks_like_row = |line: &Record| {
            let (cells, is_prose) =
                (line.cells.len(), line.cells.iter().skip(1).any(|it| it.starts_with(' ')));
            match self.is_row(line) {
                Some(true) => true,
                // In a column that is read, a bad row is refused for what it makes of the cell.
                Some(false) => cells == width && !is_prose && header.unread().is_some(),
                None => cells == width || (!is_prose && (2..width).contains(&cells)),
            }
        };
        let lines = record.unquoted(self.table.separator.unwrap_or_default());
        (lines[0].cells.len() == width || looks_like_row(&lines[0]))
            && lines[1..].iter().any(looks_like_row)
    }
}

impl<const N: usize> Iterator for Sheet<N> {
    /// The outer error ends the file; the inner one spoils only its row.
    type Item = anyhow::Result<Result<Row<N>, BadRow>>;

    fn next(&mut self) -> Option<Self::Item> {
        let judge = |(row, fault): (Row<N>, Option<String>)| match fault {
            Some(cause) => Err(BadRow { line: row.line, cause }),
            None => Ok(row),
        };
        self.next_with_fault().map(|next| next.map(judge)).transpose()
    }
}
