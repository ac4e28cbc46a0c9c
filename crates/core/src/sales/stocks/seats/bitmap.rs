//! Which seats are free, as a summary has it. No I/O.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Seat;
use crate::base::Id;
use crate::sales::stocks::Stock;

/// Which seats are free, small enough to store in every copy each second.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeatMap {
    /// A bit for each seat of the definition, set if it is not free.
    pub(super) gone: Vec<u8>,
    /// Seats from restocks, and whether each is free.
    pub added: BTreeMap<Id, bool>,
}

impl SeatMap {
    pub fn all_free(stock: &Stock) -> Self {
        Self { gone: vec![0; stock.hall().seat_count().div_ceil(8)], added: BTreeMap::new() }
    }

    /// As the stock began.
    pub(super) fn first(stock: &Stock) -> Self {
        let mut map = Self::all_free(stock);
        if Seat::first(stock) != Seat::Free {
            (0..stock.hall().seat_count()).for_each(|position| map.set(position, false));
        }
        map
    }

    pub fn is_free(&self, stock: &Stock, seat: &Id) -> bool {
        match stock.hall().position_of(seat) {
            Some(position) => self.is_free_at(position),
            None => self.added.get(seat) == Some(&true),
        }
    }

    pub fn is_free_at(&self, position: usize) -> bool {
        self.gone.get(position / 8).is_none_or(|byte| byte & (1 << (position % 8)) == 0)
    }

    /// The first free position from `position` on. Those past the last seat count as free.
    pub(super) fn next_free(&self, mut position: usize) -> usize {
        while !self.is_free_at(position) {
            position += 1;
            if position.is_multiple_of(8) {
                let (words, _) = self.gone[position / 8..].as_chunks::<8>();
                position += 64 * words.iter().take_while(|&&word| word == [u8::MAX; 8]).count();
            }
        }
        position
    }

    /// In the order of the definition, then those added later.
    pub fn free(&self, stock: &Stock) -> Vec<Id> {
        let first = (0..stock.hall().seat_count()).filter(|&position| self.is_free_at(position));
        let added = self.added.iter().filter(|&(_, &is_free)| is_free);
        first.map(|at| stock.seat_at(at)).chain(added.map(|(seat, _)| seat.clone())).collect()
    }

    pub(super) fn set(&mut self, position: usize, is_free: bool) {
        let (byte, bit) = (&mut self.gone[position / 8], 1 << (position % 8));
        *byte = if is_free { *byte & !bit } else { *byte | bit };
    }

    pub fn remove(&mut self, stock: &Stock, seat: &Id) {
        match stock.hall().position_of(seat) {
            Some(position) => self.set(position, false),
            None => drop(self.added.insert(seat.clone(), false)),
        }
    }
}
