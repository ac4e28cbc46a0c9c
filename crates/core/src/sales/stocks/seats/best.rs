//! Which free seats are the best. No I/O.

use serde::{Deserialize, Serialize};

use super::SeatMap;
use crate::base::{Id, Segment};
use crate::sales::stocks::Stock;

/// What a buyer who names no seats asks of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wish {
    pub section: Option<Segment>,
    pub together: bool,
}

/// Seats that would do.
pub(crate) struct Offer {
    pub(super) positions: Vec<usize>,
    /// Whether it leaves a free seat with no free neighbour.
    pub(super) strands_a_seat: bool,
}

impl Offer {
    pub fn seats(&self, stock: &Stock) -> Vec<Id> {
        self.positions.iter().map(|&position| stock.seat_at(position)).collect()
    }
}

impl Wish {
    /// The very best `quantity` seats of `map`.
    pub fn best(&self, stock: &Stock, map: &SeatMap, quantity: u64) -> Option<Offer> {
        self.best_among(stock, map, quantity, self.rows(stock, map, 0))
    }

    /// The same, from some of its [`rows`](Self::rows).
    pub fn best_among(
        &self,
        stock: &Stock,
        map: &SeatMap,
        quantity: u64,
        rows: impl Iterator<Item = usize>,
    ) -> Option<Offer> {
        self.offers((stock, map), quantity as usize, 1, rows).pop()
    }

    /// The rows that are worth a look, from the row `first` on.
    pub fn rows<'a>(
        &self,
        stock: &'a Stock,
        map: &'a SeatMap,
        first: usize,
    ) -> Box<dyn Iterator<Item = usize> + 'a> {
        let hall = stock.hall();
        if let Some(section) = &self.section {
            let rows = hall.rows_in(section);
            return Box::new(rows[rows.partition_point(|&row| row < first)..].iter().copied());
        }
        let with_a_free_seat = move |from: usize| {
            let position = map.next_free(from);
            (position < hall.seat_count()).then(|| hall.row_at(position))
        };
        let next = move |&row: &usize| with_a_free_seat(hall.span_of(row).end);
        Box::new(std::iter::successors(with_a_free_seat(hall.span_of(first).start), next))
    }

    /// The most seats, below `quantity`, that could be had.
    pub fn most_below(&self, stock: &Stock, map: &SeatMap, quantity: u64) -> u64 {
        (1..quantity).take_while(|&fewer| self.best(stock, map, fewer).is_some()).count() as u64
    }

    /// Up to `count` offers that share no seat, best first, from `rows`.
    pub(super) fn offers(
        &self,
        (stock, map): (&Stock, &SeatMap),
        quantity: usize,
        count: usize,
        rows: impl Iterator<Item = usize>,
    ) -> Vec<Offer> {
        let rows =
            rows.filter(|&row| self.section.is_none() || stock.rows()[row].section == self.section);
        let rows = rows.map(|row| stock.hall().span_of(row)).map(|span| {
            (span.start, span.map(|position| map.is_free_at(position)).collect::<Vec<_>>())
        });
        if self.together {
            let offer = |(start, free): (usize, Vec<bool>)| {
                let (first, strands_a_seat) = block(&free, quantity)?;
                Some(Offer {
                    positions: (start + first..).take(quantity).collect(),
                    strands_a_seat,
                })
            };
            return rows.filter_map(offer).take(count).collect();
        }
        let seats = rows.flat_map(|(start, free)| {
            middle_first(&free).into_iter().map(move |offset| start + offset)
        });
        let seats: Vec<_> = seats.take(count * quantity).collect();
        let offer = |seats: &[usize]| {
            let mut positions = seats.to_vec();
            positions.sort_unstable();
            Offer { positions, strands_a_seat: false }
        };
        seats.chunks_exact(quantity).map(offer).collect()
    }
}

/// Twice the distance between the middles of a row and of `quantity` seats from `first`.
fn off_centre(row: &[bool], first: usize, quantity: usize) -> usize {
    (2 * first + quantity).abs_diff(row.len())
}

/// Where the best block starts, and whether it strands a seat. Of the blocks that strand the
/// fewest, that is the nearest to the middle.
fn block(free: &[bool], quantity: usize) -> Option<(usize, bool)> {
    let mut start = 0;
    let blocks = free.split(|is_free| !is_free).flat_map(|run| {
        let (run_start, length) = (start, run.len());
        start += length + 1;
        (0..(length + 1).saturating_sub(quantity)).map(move |left| {
            let stranded = u8::from(left == 1) + u8::from(length - quantity - left == 1);
            (stranded, off_centre(free, run_start + left, quantity), run_start + left)
        })
    });
    blocks.min().map(|(stranded, _, first)| (first, stranded > 0))
}

fn middle_first(free: &[bool]) -> Vec<usize> {
    let mut seats: Vec<_> = (0..free.len()).filter(|&offset| free[offset]).collect();
    seats.sort_by_key(|&offset| off_centre(free, offset, 1));
    seats
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `.` is free, `x` is gone and `o` is chosen.
    fn chosen(row: &str, quantity: usize) -> Option<String> {
        let free: Vec<_> = row.chars().map(|seat| seat == '.').collect();
        let (first, _) = block(&free, quantity)?;
        let mut row = row.to_owned();
        row.replace_range(first..first + quantity, &"o".repeat(quantity));
        Some(row)
    }

    #[test]
    fn a_block_is_as_near_the_middle_as_it_can_be() {
        assert_eq!(chosen("..........", 4).unwrap(), "...oooo...");
        assert_eq!(chosen("....xx......", 2).unwrap(), "....xxoo....");
        assert_eq!(chosen("..x..x..", 3), None);
    }

    #[test]
    fn a_block_strands_no_seat_where_the_row_allows() {
        assert_eq!(chosen("......", 4).unwrap(), "oooo..");
        assert_eq!(chosen("..x...xxx", 2).unwrap(), "oox...xxx");
        assert_eq!(chosen("xx...xx", 2).unwrap(), "xxoo.xx");
    }
}
