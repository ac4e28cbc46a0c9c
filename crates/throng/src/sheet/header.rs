//! Finds the row that names the columns, and with it the separator.

use anyhow::{bail, ensure};

use super::cells::{Spread, split_over};
use super::column::{Column, is_nameless, is_same_name};
use super::lines::Lines;
use super::workbook;

/// How many lines of titles and export details may stand above the header.
const PREAMBLE_LINES_MAX: usize = 100;

/// A shop's export has dozens.
const UNREAD_NAMED_MAX: usize = 6;

pub struct Header<const N: usize> {
    pub separator: char,
    /// The lines above it that have any text, with their numbers.
    pub preamble: Vec<(u64, String)>,
    /// Its own lines after the first, if a name runs over several.
    pub continuation: Vec<(u64, String)>,
    pub names: Vec<String>,
    positions: [Vec<usize>; N],
    /// The positions of the columns that it must have.
    required: Vec<usize>,
    /// How many cells a row may fill.
    width: usize,
    /// Whether a row can do without its last column.
    ends_optional: bool,
}

impl<const N: usize> Header<N> {
    /// The first line that has the columns of one of the `layouts`, of which earlier ones win.
    pub fn find(lines: &mut Lines, layouts: &[[Column; N]]) -> anyhow::Result<Self> {
        let mut separators = vec![',', ';', '\t', '|'];
        let mut preamble = Vec::new();
        while preamble.len() < PREAMBLE_LINES_MAX
            && let Some(line) = lines.next()?
        {
            let number = lines.number();
            if let Some(declared) = declared_separator(&line) {
                separators.insert(0, declared);
                continue;
            }
            for &separator in &separators {
                let Some(Spread { cells, later }) = split_over(&line, lines, separator)? else {
                    continue;
                };
                match layouts.iter().find_map(|columns| Self::read(&cells, separator, columns)) {
                    Some(header) => {
                        let continuation = (number + 1..).zip(later).collect();
                        return Self { preamble, continuation, ..header }.checked(number);
                    }
                    None => lines.put_back(later),
                }
            }
            if !line.chars().all(|c| c.is_whitespace() || separators.contains(&c)) {
                preamble.push((number, line));
            }
        }
        let required = layouts[0].iter().filter(|column| column.required);
        let required = required.map(Column::name).collect::<Vec<_>>().join(",");
        let Some((_, first)) = preamble.first() else {
            bail!("it is empty; its first line should be `{required}`")
        };
        let first: String = first.trim_end_matches(',').chars().take(200).collect();
        let flags = layouts[0].iter().filter_map(Column::flag).collect::<Vec<_>>().join(" and ");
        let advice = if flags.is_empty() { flags } else { format!("; name yours with {flags}") };
        bail!("no line names the columns `{required}`; the file starts with `{first}`{advice}")
    }

    fn read(names: &[String], separator: char, columns: &[Column; N]) -> Option<Self> {
        let positions = columns.each_ref().map(|column| column.positions(names));
        let required = || columns.iter().zip(&positions).filter(|(column, _)| column.required);
        let taken: Vec<usize> = required().flat_map(|(_, own)| own.clone()).collect();
        let is_shared = (0..taken.len()).any(|index| taken[..index].contains(&taken[index]));
        if is_shared || required().any(|(_, own)| own.is_empty()) {
            return None;
        }
        let width = width(names).max(taken.iter().max()? + 1);
        let ends_optional = !taken.contains(&(width - 1));
        Some(Self {
            separator,
            preamble: Vec::new(),
            continuation: Vec::new(),
            names: names.to_vec(),
            positions,
            required: taken,
            width,
            ends_optional,
        })
    }

    fn checked(self, line: u64) -> anyhow::Result<Self> {
        for name in self.positions.iter().flatten().map(|&at| &self.names[at]) {
            ensure!(
                self.names.iter().filter(|other| is_same_name(other, name)).count() <= 1,
                "line {line}: two columns are named {name}; rename or remove one"
            );
        }
        Ok(self)
    }

    /// A second row of headings may name columns that the first left blank.
    pub fn widen_to(&mut self, subheadings: &[String]) {
        self.width = self.width.max(width(subheadings));
    }

    /// Files that were joined end to end have a header at each joint.
    pub fn is_repeated_in(&self, cells: &[String]) -> bool {
        cells[..width(cells)] == self.names[..width(&self.names)]
    }

    /// Whether `cells` fill the required columns, and one is more like an id than a title or a date.
    pub fn has_ids_in(&self, cells: &[String]) -> bool {
        let is_id = |cell: &&str| {
            let word = cell.trim_start_matches('+');
            word.contains(|c: char| c.is_ascii_digit() || c == '@')
                && !word.contains(char::is_whitespace)
                && (word.starts_with(char::is_alphabetic)
                    || word.chars().all(char::is_alphanumeric))
        };
        let cell = |&at: &usize| cells.get(at).map_or("", String::as_str);
        let required: Vec<_> = self.required.iter().map(cell).collect();
        !required.contains(&"") && required.iter().any(is_id)
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| is_same_name(own, name))
    }

    /// The columns that are left out, as a list for a person. Those with no name come first.
    pub fn unread(&self) -> Option<String> {
        let is_unread = |at: &usize| !self.positions.iter().any(|own| own.contains(at));
        let mut unread: Vec<_> = (0..width(&self.names)).filter(is_unread).collect();
        unread.sort_by_key(|&at| !is_nameless(&self.names[at]));
        let named = unread.iter().take(UNREAD_NAMED_MAX).map(|&at| self.describe(at));
        let named = named.collect::<Vec<_>>().join(", ");
        match unread.len() {
            0 => None,
            1..=UNREAD_NAMED_MAX => Some(named),
            all => Some(format!("{named} and {} more", all - UNREAD_NAMED_MAX)),
        }
    }

    fn describe(&self, at: usize) -> String {
        match self.names[at].as_str() {
            "" => format!("nameless column {}", at + 1),
            name => name.chars().take(40).collect(),
        }
    }

    /// An empty cell too many is a stray separator, unless a comma in a value may have pushed the
    /// rest of it into a last column that is often empty: `phone,1,000,` under `stock,quantity,note`.
    fn is_overrun_by(&self, cells: &[String]) -> bool {
        let may_have_shifted =
            self.separator == ',' && self.ends_optional && cells.len() > self.names.len();
        width(cells) > self.width || (may_have_shifted && width(cells) == self.width)
    }

    /// The cells of the columns that were asked for, whatever they hold.
    pub fn select(&self, cells: &[String]) -> [String; N] {
        self.positions.each_ref().map(|own| {
            let own = own.iter().filter_map(|&at| cells.get(at)).filter(|cell| !cell.is_empty());
            own.map(String::as_str).collect::<Vec<_>>().join("\n").replace(workbook::BREAK, "\n")
        })
    }

    /// The same, unless the row is out of shape or one of them is spoiled.
    pub fn pick(&self, cells: &[String]) -> Result<[String; N], String> {
        if self.is_overrun_by(cells) {
            return Err(format!(
                "it has {} cells and the header has {}; name every column, and put quotes round \
                 a cell that holds {:?}",
                cells.len(),
                self.width,
                self.separator
            ));
        }
        for &at in self.positions.iter().flatten() {
            if let Some(damage) = cells.get(at).and_then(|cell| damage(cell)) {
                return Err(format!("{} {damage}", self.describe(at)));
            }
        }
        Ok(self.select(cells))
    }
}

fn damage(cell: &str) -> Option<String> {
    // Guessing the letters could make one voter of two, or two of one.
    if cell.contains(char::REPLACEMENT_CHARACTER) {
        return Some(format!(
            "`{cell}` has letters in an unknown encoding; save the file as UTF-8, \
             or name its encoding, as in --encoding windows-1252"
        ));
    }
    match cell {
        workbook::DATE => Some("is a date or a time in the workbook; enter it as text".into()),
        "#N/A" | "#REF!" | "#VALUE!" | "#NAME?" | "#DIV/0!" | "#NUM!" | "#NULL!" | "#SPILL!"
        | "#CALC!" | "#ERROR!" => Some(format!("`{cell}` is a spreadsheet's error; mend the cell")),
        _ => None,
    }
}

/// A separator at the end of a line starts no cell.
fn width(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |at| at + 1)
}

/// Excel's `sep=;` line.
fn declared_separator(line: &str) -> Option<char> {
    let (key, value) = line.trim_start_matches('"').split_once('=')?;
    value.chars().next().filter(|&c| key.eq_ignore_ascii_case("sep") && c != '"')
}
