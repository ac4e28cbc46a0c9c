//! A plan with a line for each seat. Within a row, neighbours in the file are neighbours in the hall.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{bail, ensure};
use throng_core::Segment;
use throng_core::sales::stocks::{ROW_SEATS_MAX, Row};

use super::Names;
use crate::sheet::{self, BadRow, Column, Decoding, Sheet, is_total, without_accents};

struct Seat {
    line: u64,
    section: Option<Segment>,
    row: String,
    name: String,
}

pub fn rows(path: &Path, decoding: &Decoding) -> anyhow::Result<Vec<Row>> {
    let columns =
        [Column::optional(&["section"]), Column::required(&["row"]), Column::required(&["seat"])];
    let (sheet, _progress) = Sheet::open(path, decoding, &[columns], "Reading")?;
    let mut seats = Vec::new();
    for row in sheet {
        seats.push(parse(row??)?);
        ensure!(seats.len() <= ROW_SEATS_MAX, "a stock has at most {ROW_SEATS_MAX} seats");
    }
    check_sections(&seats)?;
    arrange(&seats)
}

/// A section that is typed in two ways would become two, and so would each of its rows.
fn check_sections(seats: &[Seat]) -> Result<(), BadRow> {
    let mut spellings = HashMap::new();
    for Seat { line, section, .. } in seats {
        let Some(section) = section.as_ref().map(Segment::as_str) else { continue };
        let plain = without_accents(section.trim_end_matches('.')).to_lowercase();
        let first = *spellings.entry(plain).or_insert(section);
        if first != section {
            let cause = format!(
                "section `{section}` looks like `{first}`; spell them alike, or rename one"
            );
            return Err(BadRow::new(*line, cause));
        }
    }
    Ok(())
}

fn parse(sheet::Row { line, cells: [section, row, seat] }: sheet::Row<3>) -> Result<Seat, BadRow> {
    let bad = |column: &str, cause: &str| BadRow::new(line, format!("{column} {cause}"));
    if is_total(&section) || is_total(&row) {
        return Err(BadRow::new(line, "this looks like a totals row; remove it"));
    }
    let section = Some(sheet::visible(&section)).filter(|section| !section.is_empty());
    Ok(Seat {
        line,
        section: section.map(Segment::try_from).transpose().map_err(|it| bad("section", it))?,
        row: sheet::name(&row).map_err(|cause| bad("row", &cause))?,
        name: sheet::name(&seat).map_err(|cause| bad("seat", &cause))?,
    })
}

/// A name is given its section's or its row's in front only where it needs that to be unique.
fn arrange(seats: &[Seat]) -> anyhow::Result<Vec<Row>> {
    let spans_sections = |name: fn(&Seat) -> &String| {
        let with_section: HashSet<_> = seats.iter().map(|it| (&it.section, name(it))).collect();
        with_section.len() > seats.iter().map(name).collect::<HashSet<_>>().len()
    };
    let (rows_repeat, seats_repeat) = (spans_sections(|it| &it.row), spans_sections(|it| &it.name));
    let is_number = |name: &str| name.len() == 1 || name.starts_with(|c: char| c.is_ascii_digit());
    let are_most_numbers =
        2 * seats.iter().filter(|seat| is_number(&seat.name)).count() > seats.len();

    let (mut rows, mut numbers, mut lines) = (Vec::<Row>::new(), HashMap::new(), HashMap::new());
    let (mut row_names, mut seat_names) = (Names::default(), Names::default());
    for Seat { line, section, row, name } in seats {
        let bad = |cause: String| BadRow::new(*line, cause);
        let is_numbered = are_most_numbers || is_number(name);
        if let Some(earlier) = lines.insert((section, is_numbered.then_some(row), name), line) {
            bail!(bad(format!("seat {name} of row {row} is also on line {earlier}")));
        }
        let section_name = section.as_ref().map_or("", Segment::as_str);
        let number = *numbers.entry((section, row)).or_insert(rows.len());
        if number == rows.len() {
            let id = row_names.next(if rows_repeat { section_name } else { "" }, &[row]);
            let id = id.map_err(|cause| bad(format!("row {cause}")))?;
            rows.push(Row::of_seats(id, section.clone(), Vec::new()));
        }
        let prefix = if is_numbered { rows[number].id.as_str() } else { section_name };
        let id = match is_numbered || seats_repeat {
            true => seat_names.next(prefix, &[name]).map_err(|cause| cause.to_string()),
            false => sheet::id(name),
        };
        rows[number]
            .seats
            .get_or_insert_default()
            .push(id.map_err(|it| bad(format!("seat {it}")))?);
    }
    Ok(rows)
}
