//! A stock's summary.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::bucket::Counts;
use super::seats::SeatMap;
use crate::base::Time;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Levels {
    // Read while units move, so they can be slightly off, even negative. At rest they are exact.
    pub total: i64,
    pub held: i64,
    /// Bare takes included.
    pub sold: i64,
    pub taken: i64,

    /// At some moment during the reading, no more than this were available: the only ground on
    /// which a buyer is told `sold_out`.
    pub available_at_most: u64,
    /// The sum of every counter that only rises.
    pub progress: u64,
    /// What each bucket had left, for buyers to aim by.
    pub buckets: Vec<u64>,
    pub seats: SeatMap,
    /// When the first hold lapses.
    pub next_lapse: Option<Time>,
    pub line: Option<Depth>,
    /// How many units had ever come in at the partitions that take returns.
    pub returned: Option<i64>,
    /// How many seats each row has lost, if any. In a stock that began with none, how many it has.
    pub change_by_row: BTreeMap<usize, u64>,
    /// With held seats counted as free. Only for a line that waits for returns.
    pub unsold_seats: SeatMap,
    pub places: Places,
    /// The counts of the partitions that had nothing left and take no returns.
    pub drained: Option<Counts>,
}

impl Levels {
    pub fn has_lapses(&self, now: Time) -> bool {
        self.next_lapse.is_some_and(|lapse| lapse <= now)
    }
}

/// Where a fair line has got to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Places {
    pub progress: Progress,
    /// Every place before this one has its outcome. Zero until a draw has been made.
    pub serving: u64,
    /// About how many entries of a draw are waiting.
    pub entries: u64,
    pub counting: Counting,
}

/// How `tick` is getting on with counting those who wait.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Counting {
    /// They are so few that the summary has read them all.
    #[default]
    Needless,
    Moving,
    /// Its last two counts agree.
    Steady,
}

/// What `tick` has stored of its work on a line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub version: u64,
    /// How many places have been given out.
    pub issued: u64,
    /// The ticket of the last arrival that was given one.
    pub last_numbered: Option<(Time, String)>,
    /// So many of the first places have left the line.
    pub settled: u64,
    pub draw: Option<Drawn>,
    /// The highest place that has left it. That is past `settled` if some were served out of turn.
    #[serde(default)]
    pub reached: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Drawn {
    pub entries: u64,
    pub digest: String,
    /// The lot that ends the last page whose orders have all left the line, or been passed.
    pub bookmark: Option<String>,
    /// So many of the first places have their outcome stored in their orders.
    pub recorded: u64,
    /// The places and ids of those before the bookmark who wait for seats that are held.
    pub passed: Vec<(u64, String)>,
    /// The lot that ends the last page whose outcomes are all stored.
    pub recorded_bookmark: Option<String>,
}

impl Progress {
    /// The draw, while some of its entries have no outcome.
    pub fn undecided_draw(&self) -> Option<&Drawn> {
        self.draw.as_ref().filter(|drawn| self.settled < drawn.entries)
    }

    /// The draw, while some of its orders are still stored as queued.
    pub fn draw_under_way(&self) -> Option<&Drawn> {
        self.draw.as_ref().filter(|drawn| drawn.recorded < drawn.entries)
    }
}

/// The length of a fair line, and when those at its ends arrived.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Depth {
    pub orders: u64,
    pub first: Time,
    pub last: Time,
}

impl Depth {
    /// Takes arrivals to have been evenly spaced.
    pub fn position(self, arrived: Time) -> u64 {
        if arrived > self.last {
            return self.orders + 1;
        }
        let span = self.last.since(self.first).as_millis().max(1);
        1 + (u128::from(self.orders - 1) * arrived.since(self.first).as_millis() / span) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_run_from_the_front_to_just_past_the_end() {
        let at = Time::from_millis;
        let depth = Depth { orders: 11, first: at(1_000), last: at(2_000) };
        let positions =
            [900, 1_000, 1_500, 2_000, 2_001].map(|arrived| depth.position(at(arrived)));
        assert_eq!(positions, [1, 1, 6, 11, 12]);
    }
}
