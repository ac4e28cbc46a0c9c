//! A row as a file holds it, before its columns are known.

use std::fmt;

use csv::StringRecord;
use serde::Serialize;

#[derive(Clone, Default)]
pub struct Record {
    pub line: u64,
    /// Later than `line` if a quoted cell has line breaks.
    pub last_line: u64,
    pub cells: StringRecord,
    /// Its quotes do not pair up, so `cells` are only a guess.
    pub is_broken: bool,
}

pub type Records = Box<dyn Iterator<Item = anyhow::Result<Record>> + Send>;

impl Record {
    #[inline]
    pub fn cell(&self, at: usize) -> &str {
        let cell = self.cells.get(at).unwrap_or("");
        let mut ends = cell.bytes().next().into_iter().chain(cell.bytes().next_back());
        // Far quicker than a search for padding, of which most cells have none.
        if ends.all(|byte| byte.is_ascii_graphic()) { cell } else { cell.trim_matches(is_padding) }
    }

    pub fn texts(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.cells.len()).map(|at| self.cell(at))
    }

    /// A separator at the end of a line starts no cell.
    pub fn width(&self) -> usize {
        self.texts().rposition(|cell| !cell.is_empty()).map_or(0, |at| at + 1)
    }

    /// `# Start date: 20300101`, or the fence of a block of code. `#12` may be a SKU.
    pub fn is_comment(&self) -> bool {
        let mark = self.cell(0).strip_prefix('#');
        mark.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '#', '-']))
            || self.cell(0).starts_with("```")
    }

    /// The rows that its lines would be if its quotes were strays.
    pub fn unquoted(&self, separator: char) -> Vec<Self> {
        let mut rows = vec![StringRecord::new()];
        for cell in &self.cells {
            let text = cell.replace("\r\n", "\n").replace('\r', "\n");
            for (index, line) in text.split('\n').enumerate() {
                rows.extend((index > 0).then(StringRecord::new));
                let row = rows.last_mut().expect("there is a first row");
                row.extend(line.split(|c| c == separator && text.contains('\n')));
            }
        }
        let record = |(line, cells)| Self { line, last_line: line, cells, is_broken: false };
        (self.line..=self.last_line).zip(rows).map(record).collect()
    }
}

/// A filter, which lets errors through.
pub fn has_text(record: &anyhow::Result<Record>) -> bool {
    !record.as_ref().is_ok_and(|record| record.width() == 0)
}

/// Fixed-width exports pad with NULs, and joined files have a byte-order mark at each joint.
pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\0' | '\u{feff}')
}

/// A row that cannot be used. The rows after it still can.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BadRow {
    pub line: u64,
    pub cause: String,
}

impl BadRow {
    pub fn new(line: u64, cause: impl fmt::Display) -> Self {
        Self { line, cause: cause.to_string() }
    }
}
