//! Counting all of a stock's seats.

use super::{Seat, SeatMap, Status, named, rows};
use crate::base::{Id, Result};
use crate::resource::Head;
use crate::sales::stocks::{Levels, Stock};
use crate::storage::Call;

/// Every seat that has ever changed hands.
#[derive(Default)]
pub(crate) struct Census {
    /// Of the definition, by position.
    pub placed: Vec<(usize, Status)>,
    /// From restocks.
    pub added: Vec<(Id, Status)>,
    changes: u64,
}

impl Census {
    pub async fn take(call: &Call<'_>, head: &Head<Stock>) -> Result<Self> {
        let stock = &head.definition;
        let partitions = head.scope.partitions(Stock::SEATS, stock.layout.partitions);
        let items = call.query_each(partitions.map(|it| it.query()).collect()).await?;
        let mut census = Self::default();
        for item in items.iter().flatten() {
            if stock.has_rows() {
                let row = rows::decode(stock, item)?;
                census.changes += row.changes;
                census.placed.extend(row.marked);
            } else if let Some((seat, status, changes)) = named::decode(item)? {
                census.changes += changes;
                match stock.hall().position_of(&seat) {
                    Some(position) => census.placed.push((position, status)),
                    None => census.added.push((seat, status)),
                }
            }
        }
        Ok(census)
    }

    pub fn levels(&self, head: &Head<Stock>) -> Levels {
        let stock = &*head.definition;
        let map = |is_free: fn(Seat) -> bool| {
            let mut map = SeatMap::first(stock);
            self.placed.iter().for_each(|(at, status)| map.set(*at, is_free(status.state)));
            // The first owner keeps the names of those that it gave away, which bounds every list.
            let is_lent = |state| state == Seat::Elsewhere && stock.plan.is_none();
            let added =
                self.added.iter().filter(|(_, it)| it.state.is_in_stock() || is_lent(it.state));
            map.added = added.map(|(seat, it)| (seat.clone(), is_free(it.state))).collect();
            map
        };
        let mut levels = Levels {
            seats: map(|it| it == Seat::Free),
            progress: self.changes,
            ..Levels::default()
        };
        if head.waits_for_returns() {
            levels.unsold_seats = map(|state| matches!(state, Seat::Free | Seat::Held));
        }
        let states = self.placed.iter().map(|it| &it.1).chain(self.added.iter().map(|it| &it.1));
        let count = |state| states.clone().filter(|status| status.state == state).count() as i64;
        let began_whole = Seat::first(stock).is_in_stock();
        levels.total = match began_whole {
            true => {
                let seats = (stock.hall().seat_count() + self.added.len()) as i64;
                seats - count(Seat::Absent) - count(Seat::Elsewhere)
            }
            false => count(Seat::Free) + count(Seat::Held) + count(Seat::Sold),
        };
        (levels.held, levels.sold) = (count(Seat::Held), count(Seat::Sold));
        levels.available_at_most = (levels.total - levels.held - levels.sold) as u64;
        let changed = self.placed.iter().filter(|(_, it)| it.state.is_in_stock() != began_whole);
        for (position, _) in changed.filter(|_| stock.has_rows()) {
            *levels.change_by_row.entry(stock.hall().row_at(*position)).or_default() += 1;
        }
        levels
    }
}
