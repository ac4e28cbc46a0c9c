//! Turns a sheet of an `.xlsx` workbook into CSV with one line for each row, so that it is read by
//! the same rules, and a line's number is its row's.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use anyhow::{Context, bail, ensure};
use calamine::{DataRef, Reader, SheetType, Style, Xlsx};
use zip::ZipArchive;

/// How every zip archive starts.
pub const SIGNATURE: &[u8] = b"PK\x03\x04";

/// Stands for a date or a time. A workbook keeps only its number, and not the `3-4` that was typed.
pub const DATE: &str = "#DATE!";

/// Stands for a line break in a cell, which must not start a line.
pub const BREAK: &str = "\u{b}";

/// Sheets are streamed, but the texts that they share are held in memory. This is a million voters.
const SHARED_BYTES_MAX: u64 = 64 << 20;

/// Excel's own limits.
const ROWS_MAX: u32 = 1 << 20;
const COLUMNS_MAX: u32 = 1 << 14;

/// Far more than the titles and the header. These rows are filled up to the sheet's width, since a
/// question may span last columns whose headings are blank.
const PADDED_ROWS: u32 = 500;

/// A small archive can unpack to fill a disk.
const CSV_BYTES_MAX: usize = 1 << 30;

const UNREADABLE: &str = "it is not an .xlsx workbook, or is damaged; save it as .xlsx or CSV";

type Workbook = Xlsx<BufReader<File>>;

/// The sheet that is `named`, or else the only one that has a header. With it comes a note, if
/// other sheets were passed over.
pub fn as_csv(
    source: impl Read,
    named: Option<&str>,
    find_header: impl Fn(File) -> anyhow::Result<()>,
) -> anyhow::Result<(File, Option<String>)> {
    let mut workbook = open(source)?;
    let sheets = workbook.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet);
    let names: Vec<_> = sheets.map(|sheet| sheet.name.clone()).collect();
    let all = names.join(", ");
    if let Some(named) = named {
        let name = names.iter().find(|name| name.to_lowercase() == named.to_lowercase());
        let name = name.with_context(|| format!("it has no sheet {named}, only {all}"))?;
        return Ok((convert(&mut workbook, name)?, None));
    }

    let (mut found, mut first_fault) = (None, None);
    for name in &names {
        let csv = convert(&mut workbook, name)?;
        match (find_header(csv.try_clone()?), &found) {
            (Ok(()), None) => found = Some((name, csv)),
            (Ok(()), Some((other, _))) => {
                bail!("the sheets {other} and {name} both have the columns; name one with --sheet")
            }
            (Err(fault), _) => {
                _ = first_fault.get_or_insert(fault.context(format!("sheet {name}")))
            }
        }
    }
    let Some((name, mut csv)) = found else { return Err(first_fault.context(UNREADABLE)?) };
    csv.rewind()?;
    Ok((csv, (names.len() > 1).then(|| format!("Of the sheets {all}, only {name} is read"))))
}

fn open(mut source: impl Read) -> anyhow::Result<Workbook> {
    // An archive is read from its end, which a pipe does not allow.
    let mut file = tempfile::tempfile().context("cannot make a temporary file")?;
    io::copy(&mut source, &mut file)?;
    let mut archive = ZipArchive::new(&file).context(UNREADABLE)?;
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).context(UNREADABLE)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        ensure!(
            part.size() <= SHARED_BYTES_MAX || name.contains("worksheets/"),
            "its part {name} is over {} MiB unpacked; save the sheet as CSV",
            SHARED_BYTES_MAX >> 20
        );
    }
    drop(archive);
    file.rewind()?;
    Xlsx::new(BufReader::new(file)).context(UNREADABLE)
}

fn convert(workbook: &mut Workbook, sheet: &str) -> anyhow::Result<File> {
    let rightmost = rightmost_column(workbook, sheet)?.min(COLUMNS_MAX);
    let mut cells = workbook.worksheet_cells_reader(sheet).context(UNREADABLE)?;
    let mut csv = BufWriter::new(tempfile::tempfile()?);
    // The mark overrules --encoding.
    csv.write_all("\u{feff}".as_bytes())?;
    let (mut last, mut bytes) = (None, 0);
    while let Some((cell, style)) = cells.next_cell_with_style_id().context(UNREADABLE)? {
        let text = text(cell.get_value(), cells.styles().get(style));
        if text.is_empty() {
            continue;
        }
        let (row, column) = cell.get_position();
        ensure!(Some((row, column)) > last && row < ROWS_MAX && column < COLUMNS_MAX, UNREADABLE);
        let (last_row, last_column) = last.replace((row, column)).unwrap_or((0, 0));
        let commas = |count: u32| ",".repeat(count as usize);
        let gap = if row == last_row {
            commas(column - last_column)
        } else {
            let blanks =
                if last_row < PADDED_ROWS { rightmost.saturating_sub(last_column) } else { 0 };
            commas(blanks) + &"\n".repeat((row - last_row) as usize) + &commas(column)
        };
        bytes += gap.len() + text.len();
        ensure!(bytes <= CSV_BYTES_MAX, "sheet {sheet} is over 1 GiB unpacked; save it as CSV");
        write!(csv, "{gap}\"{}\"", text.replace('"', "\"\"").replace(['\r', '\n'], BREAK))?;
    }
    let mut csv = csv.into_inner()?;
    csv.rewind()?;
    Ok(csv)
}

/// Some programs leave out the size that a sheet should state, so its first rows are measured too.
fn rightmost_column(workbook: &mut Workbook, sheet: &str) -> anyhow::Result<u32> {
    let mut cells = workbook.worksheet_cells_reader(sheet).context(UNREADABLE)?;
    let mut rightmost = cells.dimensions().end.1;
    while let Some(cell) = cells.next_cell().context(UNREADABLE)?
        && let (..PADDED_ROWS, column) = cell.get_position()
    {
        rightmost = rightmost.max(column);
    }
    Ok(rightmost)
}

fn text(value: &DataRef, style: Option<&Style>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Int(whole) => number(*whole as f64, style),
        DataRef::Float(float) => number(*float, style),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => DATE.into(),
    }
}

fn number(value: f64, style: Option<&Style>) -> String {
    // Excel keeps 15 digits. Written so, a longer id is known for one that has lost some.
    if value.abs() >= 1e15 {
        return format!("{value:E}").replace('E', "E+");
    }
    // The format `00000` is how people keep the zeros of `00412`.
    let format = style.and_then(|style| style.number_format.as_ref());
    let zeros = format.map(|it| &it.format_code).filter(|code| code.bytes().all(|b| b == b'0'));
    format!("{value:0width$}", width = zeros.map_or(0, |code| code.len().min(255)))
}

#[cfg(test)]
mod tests;
