//! What a rehearsal found.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::Serialize;
use throng_core::Id;

use super::tally::{Sample, Tally, Told, seconds};
use crate::exit::Exit;
use crate::terminal::{Align, Safe, Table, bar, counted, grouped};

/// The API's own numbers, set against what the crowd was told.
#[derive(Serialize)]
pub struct Books {
    /// Ballots certified, units sold, or the counter's value.
    counted: u64,
    #[serde(skip)]
    unit: &'static str,
    differences: Vec<String>,
}

impl Books {
    pub fn new(unit: &'static str, counted: u64, told: &Told) -> Self {
        Self::up_to(u64::MAX, unit, counted, told)
    }

    /// The same, where no more than `most` of those who were accepted can be counted.
    pub fn up_to(most: u64, unit: &'static str, counted: u64, told: &Told) -> Self {
        let expected = told.expected();
        let mut books = Self { counted, unit, differences: Vec::new() };
        books.expect(unit, counted, most.min(*expected.start())..=most.min(*expected.end()));
        books.expect("second answers that contradict the first", told.contradicted, 0..=0);
        books
    }

    pub fn expect(&mut self, what: impl fmt::Display, found: u64, expected: RangeInclusive<u64>) {
        if !expected.contains(&found) {
            let (least, most) = (grouped(*expected.start()), grouped(*expected.end()));
            let expected = if least == most { least } else { format!("{least} to {most}") };
            self.differences.push(format!("{what}: {}, expected {expected}", grouped(found)));
        }
    }
}

#[derive(Serialize)]
struct Percentiles {
    p50: f64,
    p90: f64,
    p99: f64,
    p999: f64,
    max: f64,
}

#[derive(Serialize)]
pub struct Report {
    id: Id,
    #[serde(flatten)]
    told: Told,
    requests: u64,
    outcomes: BTreeMap<Cow<'static, str>, u64>,
    seconds: f64,
    requests_per_second: u64,
    latency_ms: Percentiles,
    longest_queue_ms: u64,
    stopped: Option<&'static str>,
    books: Books,
    books_seconds: f64,
    books_agree: bool,
    samples: Vec<Sample>,
}

impl Report {
    pub fn new(id: Id, tally: Tally, books: Books, books_took: Duration) -> Self {
        let [p50, p90, p99, p999, max] =
            [0.5, 0.9, 0.99, 0.999, 1.0].map(|quantile| tally.latencies.milliseconds_at(quantile));
        Self {
            id,
            told: tally.told,
            requests: tally.requests,
            outcomes: tally.outcomes,
            seconds: seconds(tally.elapsed),
            requests_per_second: (tally.requests as f64 / tally.elapsed.as_secs_f64()) as u64,
            latency_ms: Percentiles { p50, p90, p99, p999, max },
            longest_queue_ms: tally.longest_queue.as_millis() as u64,
            stopped: tally.stopped,
            books_agree: books.differences.is_empty(),
            books,
            books_seconds: seconds(books_took),
            samples: tally.samples,
        }
    }

    pub fn exit(&self) -> Exit {
        if !self.books_agree {
            Exit::Mismatch
        } else if self.told.failed + self.told.unknown > 0 || self.stopped.is_some() {
            Exit::Partial
        } else {
            Exit::Done
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { told, books, seconds, .. } = self;
        let (requests, rate) =
            (counted(self.requests, "request"), grouped(self.requests_per_second));
        writeln!(out, "{}: {requests} in {seconds:.1} s, {rate} a second\n", self.id)?;

        let mut table =
            Table::new([("answer", Align::Left), ("requests", Align::Right), ("", Align::Left)]);
        for (outcome, &requests) in &self.outcomes {
            table.row([outcome, &grouped(requests), &bar(requests, self.requests)]);
        }
        writeln!(out, "{table}")?;

        write!(out, "People   {} accepted", grouped(told.accepted))?;
        for (people, fate) in [
            (told.turned_away, "found it sold out"),
            (told.failed, "failed"),
            (told.unknown, "never learned the outcome"),
            (told.asked_again, "asked again"),
        ] {
            if people > 0 {
                write!(out, ", {} {fate}", grouped(people))?;
            }
        }
        let Percentiles { p50, p90, p99, p999, max } = self.latency_ms;
        writeln!(
            out,
            "\nLatency  p50 {p50:.1}, p90 {p90:.1}, p99 {p99:.1}, p99.9 {p999:.1}, max {max:.1} ms"
        )?;
        if self.longest_queue_ms >= 100 {
            let queue = grouped(self.longest_queue_ms);
            writeln!(out, "         of which up to {queue} ms waiting for one of --connections")?;
        }
        if let Some(reason) = self.stopped {
            writeln!(out, "Stopped  early: {reason}")?;
        }
        let verdict = if self.books_agree { "agree with" } else { "DIFFER from" };
        let (counted, took) = (grouped(books.counted), self.books_seconds);
        writeln!(
            out,
            "Books    {verdict} the answers: {counted} {} after {took:.1} s",
            books.unit
        )?;
        books.differences.iter().try_for_each(|line| writeln!(out, "         {}", Safe(line)))
    }
}
