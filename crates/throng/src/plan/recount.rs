//! What it takes to certify a poll. `docs/internals/estimates.md` gives the figures' sources.

use throng_core::polls::{BALLOTS_AHEAD, SHARE_BALLOTS_MIN, SHARES_MAX};

use super::units::Units;

/// The megabytes at which a function has a processor to itself, as `recount` does.
pub const WHOLE_PROCESSOR_MEMORY: u64 = 1_769;

pub const NEW_TABLE_READ_UNITS: u64 = 12_000;

/// For the last votes.
const WAIT_SECONDS: f64 = 3.0;

/// Of a whole processor, to copy a direct ballot into a page, and to count a packed one.
const COPY_SECONDS: f64 = 8e-6;
const COUNT_SECONDS: f64 = 0.4e-6;

/// Copying that is done by then asks for no more reads of the table.
const COPYING_SECONDS_ENOUGH: f64 = 5.0;

const ITEM_BYTES: f64 = 160.0;
const PACKED_BYTES: f64 = 22.0;
const KEY_READ_UNITS: f64 = 3_000.0;

pub struct Recount {
    pub ballots: f64,
    pub partitions: f64,
    pub is_direct: bool,
    /// The read units a second that the table serves once it is warmed.
    pub table_reads: f64,
}

impl Recount {
    /// The invocations of `recount` that run at once.
    fn shares(&self) -> u64 {
        let shares = (self.copied() as u64 / SHARE_BALLOTS_MIN).min(SHARES_MAX);
        if shares > 1 { shares.min(self.partitions as u64) } else { 0 }
    }

    pub fn units(&self) -> Units {
        let write = self.copied() * PACKED_BYTES / 1_024.0;
        Units { write, read: self.copying_reads() + self.counting_reads() }
    }

    /// The read units a second that it needs to take no longer than it says.
    pub fn read_rate(&self) -> f64 {
        let seconds = self.copying_work(WHOLE_PROCESSOR_MEMORY).max(COPYING_SECONDS_ENOUGH);
        self.table_reads.min(self.copying_reads() / seconds)
    }

    /// From the closing to the certificate. `tick` has a share of a processor by its memory.
    pub fn seconds(&self, tick_memory: u64) -> f64 {
        WAIT_SECONDS + self.copying_seconds(tick_memory) + self.counting_seconds(tick_memory)
    }

    /// Of `tick`, and of the functions that copy.
    pub fn gigabyte_seconds(&self, tick_memory: u64) -> f64 {
        let copiers = (self.shares() * WHOLE_PROCESSOR_MEMORY) as f64;
        let tick = tick_memory as f64 * self.seconds(tick_memory);
        (tick + copiers * self.copying_seconds(tick_memory)) / 1_024.0
    }

    fn copied(&self) -> f64 {
        if self.is_direct { self.ballots } else { 0.0 }
    }

    fn copying_reads(&self) -> f64 {
        self.copied() * ITEM_BYTES / 4_096.0
    }

    /// A lane's pieces are read at half the price of pages.
    fn counting_reads(&self) -> f64 {
        self.ballots * PACKED_BYTES / if self.is_direct { 4_096.0 } else { 8_192.0 }
    }

    fn copying_work(&self, tick_memory: u64) -> f64 {
        self.copied() * COPY_SECONDS / processors(tick_memory).max(self.shares() as f64)
    }

    fn copying_seconds(&self, tick_memory: u64) -> f64 {
        let read_rate = self.read_rate().max(NEW_TABLE_READ_UNITS as f64);
        self.copying_work(tick_memory).max(self.copying_reads() / read_rate)
    }

    /// The digest takes the partitions in turn, so a long one comes as fast as its key is served, but
    /// for the part that was read ahead.
    fn counting_seconds(&self, tick_memory: u64) -> f64 {
        let keys = 1.0 + BALLOTS_AHEAD as f64 / 2.0 * self.partitions / self.ballots.max(1.0);
        let reading = self.counting_reads() / (KEY_READ_UNITS * keys);
        reading.max(self.ballots * COUNT_SECONDS / processors(tick_memory))
    }
}

fn processors(memory: u64) -> f64 {
    memory as f64 / WHOLE_PROCESSOR_MEMORY as f64
}
