//! When a lane files its tail, and which runs it merges then.
//!
//! Lanes fill at the same pace, so each has sizes of its own: otherwise all would merge in one second.

use std::time::Duration;

use crate::storage::{BULK_BUDGET, Env};

/// A look-up reads the whole tail, for half a read unit each 4 KB.
const TAIL_BYTES: std::ops::Range<usize> = 24_000..36_000;

/// Pages bring the tally up to date, and filing does not. So on a table that has been full within
/// this time, only one batch in [`FILES_ONE_IN`] files, until the tail is [`TAIL_STRETCH`] times its size.
const THROTTLED_LATELY: Duration = Duration::from_secs(10);
const FILES_ONE_IN: u32 = 8;
const TAIL_STRETCH: usize = 5;

/// A look-up reads one piece of each run, for half a read unit.
const RUNS_MAX: usize = 15;

/// A run that has been written this many times is not merged again, so that no merge takes long.
const GENERATION_MAX: u8 = 3;

/// Such runs may crowd out others only so far. From then on, there are more than [`RUNS_MAX`].
const MERGEABLE_MIN: usize = 10;

pub(super) fn is_due(env: &Env, lane: u32, tail_bytes: usize) -> bool {
    let size = TAIL_BYTES.start + TAIL_BYTES.len() * (lane as usize % 17) / 16;
    let can_wait = || {
        tail_bytes < TAIL_STRETCH * size
            && env.within(BULK_BUDGET).was_throttled_within(THROTTLED_LATELY)
            && env.random(0..FILES_ONE_IN) > 0
    };
    tail_bytes > size && !can_wait()
}

/// How many of a lane's runs stay as they are when it gets another, which takes in the rest.
/// `runs` are their generations, oldest first.
///
/// Nothing is merged until the list is full, and then only the runs that have been written least
/// often. That rewrites little: a million ballots are filed in 17 runs, and none over three times.
pub(super) fn kept(runs: &[u8], lane: u32) -> usize {
    let (Some(first), Some(last)) = (runs.first(), runs.last()) else { return 0 };
    let settled = runs.partition_point(|&generation| generation == GENERATION_MAX);
    let room = match first {
        1 => 3 + lane as usize % (RUNS_MAX - 2),
        _ => RUNS_MAX.max(settled + MERGEABLE_MIN),
    };
    if runs.len() < room {
        return runs.len();
    }
    runs.partition_point(|generation| generation > last)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The most runs that a lane has, and how often a ballot is written, over so many filings.
    fn file(filings: usize, lane: u32) -> (usize, f64) {
        let (mut runs, mut sizes, mut most, mut written) = (Vec::new(), Vec::new(), 0, 0);
        for _ in 0..filings {
            let kept = kept(&runs, lane);
            let generation = runs.drain(kept..).next().map_or(1, |merged| merged + 1);
            let size = 1 + sizes.drain(kept..).sum::<usize>();
            assert!(generation <= GENERATION_MAX && size <= 140);
            runs.push(generation);
            sizes.push(size);
            (most, written) = (most.max(runs.len()), written + size);
        }
        (most, written as f64 / filings as f64)
    }

    #[test]
    fn a_lane_keeps_few_runs_and_rewrites_little() {
        for lane in 0..16 {
            // A million plain ballots.
            let (runs, writes) = file(700, lane);
            assert!(runs <= 18 && writes < 2.9, "{runs} runs, {writes} writes");
            assert!(file(25, lane).1 < 2.0);
            assert!(file(3_500, lane).0 < 80);
        }
    }
}
