//! A stock's seats as its definition lists them. Each has a position, counted from the first seat of
//! the best row. No I/O.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::{Error, Id, Result, Segment, check_length, check_range};

/// Over all of a stock's rows.
pub const ROW_SEATS_MAX: usize = 100_000;

/// A row is one item, which this many held seats nearly fill.
const ROW_LENGTH_MAX: usize = 10_000;
const SECTIONS_MAX: usize = 1_000;

/// The books name every seat that is gone, in one reply.
const NAME_BYTES_MAX: usize = 4 << 20;

/// Seats that are side by side, so an aisle starts a new row. It has `seats` or `count`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Row {
    pub id: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<Segment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeSet<Id>>, min_items = 1, max_items = 10000)]
    pub seats: Option<Vec<Id>>,
    /// Names the seats `{id}-1` onwards.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1, maximum = 10000)]
    pub count: Option<u64>,
}

impl Row {
    pub fn of_seats(id: Id, section: Option<Segment>, seats: Vec<Id>) -> Self {
        Self { id, section, seats: Some(seats), count: None }
    }

    pub fn of_count(id: Id, section: Option<Segment>, count: u64) -> Self {
        Self { id, section, seats: None, count: Some(count) }
    }

    fn length(&self) -> usize {
        self.seats.as_ref().map_or(self.count.unwrap_or(0) as usize, Vec::len)
    }

    pub(crate) fn seat(&self, offset: usize) -> Result<Id, &'static str> {
        match &self.seats {
            Some(seats) => Ok(seats[offset].clone()),
            None => format!("{}-{}", self.id, offset + 1).try_into(),
        }
    }

    pub(crate) fn check_all(rows: &[Self]) -> Result<()> {
        check_length("rows", rows.len(), 1..=ROW_SEATS_MAX)?;
        let (mut ids, mut seats, mut bytes) = (HashSet::new(), HashMap::new(), 0);
        for (index, row) in rows.iter().enumerate() {
            let field = format!("rows[{index}] ({})", row.id);
            let refuse = |cause: String| Err(Error::invalid(&field, cause));
            match (&row.seats, row.count) {
                (Some(seats), None) => {
                    check_length(&format!("{field}: seats"), seats.len(), 1..=ROW_LENGTH_MAX)?;
                }
                (None, Some(count)) => {
                    check_range(&format!("{field}: count"), count, 1..=ROW_LENGTH_MAX as u64)?;
                }
                _ => return refuse("give either seats or count".to_owned()),
            }
            if !ids.insert(&row.id) {
                return refuse("an earlier row has the same id".to_owned());
            }
            if seats.len() + row.length() > ROW_SEATS_MAX {
                return refuse(format!("a stock's rows have at most {ROW_SEATS_MAX} seats"));
            }
            for offset in 0..row.length() {
                let Ok(seat) = row.seat(offset) else {
                    return refuse("its id is too long to name seats by".to_owned());
                };
                bytes += seat.as_str().len();
                if let Some(other) = seats.insert(seat.clone(), &row.id) {
                    return refuse(format!(
                        "seat {seat} is named twice: it is also in row {other}"
                    ));
                }
            }
        }
        let sections: BTreeSet<_> = rows.iter().filter_map(|row| row.section.as_ref()).collect();
        if sections.len() > SECTIONS_MAX {
            return Err(Error::invalid("rows", format!("name at most {SECTIONS_MAX} sections")));
        }
        if bytes > NAME_BYTES_MAX {
            return Err(Error::invalid("rows", "the names of all seats must fit 4 MiB"));
        }
        Ok(())
    }
}

/// Finds seats in a definition, without spelling out the names of rows that only have a count.
pub(crate) struct Hall {
    /// The position at which each row starts, and then the end of the last.
    starts: Vec<usize>,
    named: HashMap<Id, usize>,
    counted_rows: HashMap<Id, usize>,
    sections: BTreeMap<Segment, Vec<usize>>,
    seat_count: usize,
}

impl Hall {
    pub fn new(listed: &[Id], rows: &[Row]) -> Self {
        let mut named: HashMap<_, _> = listed.iter().cloned().zip(0..).collect();
        let (mut starts, mut counted_rows) = (vec![0], HashMap::new());
        let mut sections = BTreeMap::<_, Vec<_>>::new();
        for (number, row) in rows.iter().enumerate() {
            if let Some(section) = &row.section {
                sections.entry(section.clone()).or_default().push(number);
            }
            match &row.seats {
                Some(seats) => named.extend(seats.iter().cloned().zip(starts[number]..)),
                None => drop(counted_rows.insert(row.id.clone(), number)),
            }
            starts.push(starts[number] + row.length());
        }
        let seat_count = listed.len() + starts[rows.len()];
        Self { starts, named, counted_rows, sections, seat_count }
    }

    /// How many seats it was created with.
    pub fn seat_count(&self) -> usize {
        self.seat_count
    }

    pub fn position_of(&self, seat: &Id) -> Option<usize> {
        self.named.get(seat).copied().or_else(|| {
            let (row, number) = seat.as_str().rsplit_once('-')?;
            let offset = number.parse::<usize>().ok().filter(|_| !number.starts_with('0'))? - 1;
            self.span_of(*self.counted_rows.get(row)?).nth(offset)
        })
    }

    /// The number of the row that has this position.
    pub fn row_at(&self, position: usize) -> usize {
        self.starts.partition_point(|&start| start <= position) - 1
    }

    /// The numbers of a section's rows, best first.
    pub fn rows_in(&self, section: &Segment) -> &[usize] {
        self.sections.get(section).map_or(&[], Vec::as_slice)
    }

    /// The positions of a row's seats.
    pub fn span_of(&self, row: usize) -> Range<usize> {
        self.starts[row]..self.starts[row + 1]
    }
}
