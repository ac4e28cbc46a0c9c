//! Finds the row that names the columns, and picks their cells from the rows below.

use std::borrow::Cow;

use anyhow::{bail, ensure};

use super::column::{Column, Kind, NEXT_CELL, is_nameless, is_same_name};
use super::record::{Record, has_text};
use super::workbook::{DATE, UNSAVED};

/// How many lines of titles and export details may stand above the header.
const PREAMBLE_LINES_MAX: usize = 100;

/// A shop's export has dozens.
const UNREAD_NAMED_MAX: usize = 6;

pub struct Header<const N: usize> {
    /// The rows above it that have any text.
    pub preamble: Vec<Record>,
    pub names: Record,
    positions: [Vec<usize>; N],
    /// The positions of the columns that are read, and of those that it must have.
    read: Vec<usize>,
    required: Vec<usize>,
    /// How many cells a row may fill.
    pub width: usize,
}

impl<const N: usize> Header<N> {
    /// The first row that has the columns of one of the `layouts`, of which earlier ones win.
    pub fn find(
        records: impl Iterator<Item = anyhow::Result<Record>>,
        layouts: &[[Column; N]],
    ) -> anyhow::Result<Result<Self, anyhow::Error>> {
        let mut preamble = Vec::<Record>::new();
        for record in records.filter(has_text).take(PREAMBLE_LINES_MAX + 1) {
            let record = record?;
            let read = |names: &Record| layouts.iter().find_map(|it| Self::read(names, it));
            if let Some(header) = read(&record) {
                return Self { preamble, ..header }.checked().map(Ok);
            }
            let merged = preamble.last().and_then(|upper| read(&merge(upper, &record, layouts)));
            if let Some(header) = merged.filter(|header| !header.names_someone_in(&record)) {
                preamble.pop();
                return Self { preamble, ..header }.checked().map(Ok);
            }
            preamble.push(record);
        }
        Ok(missing(&preamble, &layouts[0]))
    }

    fn read(names: &Record, columns: &[Column; N]) -> Option<Self> {
        let headings: Vec<_> = names.texts().collect();
        let mut positions = columns.each_ref().map(|column| column.positions(&headings));
        let needed = || columns.iter().zip(&positions).filter(|(column, _)| column.is_required());
        let required: Vec<usize> = needed().flat_map(|(_, own)| own.clone()).collect();
        let is_shared = (0..required.len()).any(|at| required[..at].contains(&required[at]));
        if names.is_broken || is_shared || needed().any(|(_, own)| own.is_empty()) {
            return None;
        }
        let (read, width) = (positions.concat(), names.width().max(required.iter().max()? + 1));
        if let Some(others) = columns.iter().position(|column| column.kind == Kind::Others) {
            positions[others] = (0..width).filter(|at| !read.contains(at)).collect();
        }
        Some(Self { preamble: Vec::new(), names: names.clone(), positions, read, required, width })
    }

    /// Whether the lower of two merged rows was a ballot after all.
    fn names_someone_in(&self, lower: &Record) -> bool {
        let others = self.required.iter().filter(|&&at| lower.cell(at) != self.names.cell(at));
        others.map(|&at| lower.cell(at)).any(|it| it.contains(|c: char| c.is_numeric() || c == '@'))
    }

    fn checked(self) -> anyhow::Result<Self> {
        for name in self.read.iter().map(|&at| self.names.cell(at)) {
            ensure!(
                self.names.texts().filter(|other| is_same_name(other, name)).count() <= 1,
                "line {}: two columns are named {name}; rename or remove one",
                self.names.line
            );
        }
        Ok(self)
    }

    /// Files that were joined end to end have a header at each joint.
    pub fn is_repeated_in(&self, record: &Record) -> bool {
        (0..self.width).all(|at| record.cell(at) == self.names.cell(at))
    }

    /// Whether `record` fills the required columns, one with more of an id than a title or a date.
    pub fn has_ids_in(&self, record: &Record) -> bool {
        let is_id = |cell: &str| {
            let word = cell.trim_start_matches('+');
            word.contains(|c: char| c.is_ascii_digit() || c == '@')
                && !word.contains(char::is_whitespace)
                && (word.starts_with(char::is_alphabetic)
                    || word.chars().all(char::is_alphanumeric))
        };
        let required = || self.required.iter().map(|&at| record.cell(at));
        !required().any(str::is_empty) && required().any(is_id)
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.texts().any(|own| is_same_name(own, name))
    }

    /// The columns that are left out, as a list for a person. Those with no name come first.
    pub fn unread(&self) -> Option<String> {
        let mut unread: Vec<_> = (0..self.width).filter(|at| !self.read.contains(at)).collect();
        unread.sort_by_key(|&at| !is_nameless(self.names.cell(at)));
        let named = unread.iter().take(UNREAD_NAMED_MAX).map(|&at| self.describe(at));
        let named = named.collect::<Vec<_>>().join(", ");
        match unread.len() {
            0 => None,
            1..=UNREAD_NAMED_MAX => Some(named),
            all => Some(format!("{named} and {} more", all - UNREAD_NAMED_MAX)),
        }
    }

    fn describe(&self, at: usize) -> String {
        match self.names.cell(at) {
            "" => format!("nameless column {}", at + 1),
            name => name.chars().take(40).collect(),
        }
    }

    /// The cells of the columns that were asked for, whatever they hold.
    pub fn select(&self, record: &Record) -> [String; N] {
        self.cells(record).map(Cow::into_owned)
    }

    pub fn cells<'r>(&self, record: &'r Record) -> [Cow<'r, str>; N] {
        self.positions.each_ref().map(|own| {
            let mut text = Cow::from(own.first().map_or("", |&at| record.cell(at)));
            for &at in own.iter().skip(1) {
                text.to_mut().push(NEXT_CELL);
                text.to_mut().push_str(record.cell(at));
            }
            text
        })
    }

    /// An empty cell too many is a stray separator, unless a comma in a value may have pushed the
    /// rest of it into a last column that is often empty: `phone,1,000,` under `stock,quantity,note`.
    pub fn overrun(&self, record: &Record, separator: char) -> Option<String> {
        let (cells, width) = (record.cells.len(), self.width);
        let may_have_shifted = separator == ','
            && cells > self.names.cells.len()
            && !self.required.contains(&(width - 1));
        (record.width() + usize::from(may_have_shifted) > width).then(|| {
            format!(
                "it has {cells} cells and the header has {width}; name every column, and put \
                 quotes round a cell that holds {separator:?}"
            )
        })
    }

    /// What has spoiled the first such cell that is read.
    pub fn damage(&self, record: &Record) -> Option<String> {
        let spoiled = |&at: &usize| damage(record.cell(at)).map(|damage| (at, damage));
        let (at, damage) = self.read.iter().find_map(spoiled)?;
        Some(format!("{} {damage}", self.describe(at)))
    }
}

/// A survey names its questions in one row and their answers in the next, and a flag may name either.
fn merge<const N: usize>(upper: &Record, lower: &Record, layouts: &[[Column; N]]) -> Record {
    let is_given = |name| layouts.iter().flatten().any(|column| column.is_given_as(name));
    let name = |at| if is_given(lower.cell(at)) { lower.cell(at) } else { upper.cell(at) };
    let cells = (0..upper.cells.len().max(lower.cells.len())).map(name).collect();
    Record { cells, is_broken: upper.is_broken || lower.is_broken, ..*lower }
}

fn missing<T>(preamble: &[Record], columns: &[Column]) -> anyhow::Result<T> {
    let required = || columns.iter().filter(|column| column.is_required());
    let names = required().map(Column::name).collect::<Vec<_>>().join(",");
    let Some(first) = preamble.iter().find(|it| !it.is_comment()).or(preamble.first()) else {
        bail!("it is empty; its first line should be `{names}`")
    };
    let first: String = first.texts().collect::<Vec<_>>().join(",").chars().take(200).collect();
    ensure!(
        !first.contains(['\0', char::REPLACEMENT_CHARACTER]),
        "it is not UTF-8 text or an .xlsx workbook; unpack it or save it as .xlsx or CSV with no \
         password, or name its encoding, as in --encoding utf-16le or --encoding windows-1252"
    );
    let flags = required()
        .filter(|column| column.has_flag())
        .map(|column| format!("--{}", column.flag()))
        .collect::<Vec<_>>();
    bail!(
        "no line names the columns `{names}`; the file starts with `{}`; name yours with {}",
        first.trim_end_matches(','),
        flags.join(" and ")
    )
}

fn damage(cell: &str) -> Option<String> {
    Some(match cell {
        DATE => "is a date or a time in the workbook; enter it as text".into(),
        UNSAVED => {
            "is a formula with no saved value; open the workbook, recalculate and save it".into()
        }
        "#N/A" | "#REF!" | "#VALUE!" | "#NAME?" | "#DIV/0!" | "#NUM!" | "#NULL!" | "#SPILL!"
        | "#CALC!" | "#ERROR!" => format!("`{cell}` is a spreadsheet's error; mend the cell"),
        // Guessing the letters could make one voter of two, or two of one.
        _ if !cell.is_ascii() && cell.contains(char::REPLACEMENT_CHARACTER) => format!(
            "`{cell}` has letters in an unknown encoding; save the file as UTF-8, \
             or name its encoding, as in --encoding windows-1252"
        ),
        _ => return None,
    })
}
