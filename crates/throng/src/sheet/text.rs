//! The records of a CSV file.
//!
//! `csv` splits them. It never reports a broken quote, and would let one swallow the ballots after
//! it, so each record is held against its text, and reading resumes at the line after a broken one.

use std::io::{self, Read, Seek, SeekFrom};

use anyhow::ensure;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::record::{Record, is_padding};

/// Far more than any ballot (100 ids of 128 bytes), and keeps a file with no line ends out of memory.
const RECORD_BYTES_MAX: usize = 256 * 1024;

pub struct Text {
    csv: csv::Reader<Tape>,
    separator: u8,
    cells: csv::StringRecord,
    /// The lines that have ended, and the last byte that was counted.
    lines: (u64, u8),
}

impl Text {
    /// Bytes that are not text in the encoding come out as U+FFFD.
    pub fn new(source: impl Read + Send + 'static, encoding: Option<&'static Encoding>) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let source =
            Box::new(decoder.encoding(encoding.or(Some(UTF_8))).bom_override(true).build(source));
        let head = Some(Vec::new());
        Self::split(Tape { source, head, kept: Vec::new(), record: 0, played: 0 }, b',')
    }

    /// Starts again from the first line, with another separator.
    pub fn restart(self, separator: u8) -> Self {
        let tape = self.csv.into_inner();
        let kept = tape.head.clone().expect("the separator is not settled");
        Self::split(Tape { kept, record: 0, played: 0, ..tape }, separator)
    }

    pub fn settle_separator(&mut self) {
        self.csv.get_mut().head = None;
    }

    fn split(tape: Tape, separator: u8) -> Self {
        let mut csv = csv::ReaderBuilder::new();
        let csv = csv.delimiter(separator).has_headers(false).flexible(true).from_reader(tape);
        Self { csv, separator, cells: csv::StringRecord::new(), lines: (0, 0) }
    }

    fn read(&mut self) -> anyhow::Result<Option<Record>> {
        let is_end = |byte: &u8| matches!(byte, b'\r' | b'\n');
        loop {
            let start = self.csv.position().byte();
            let is_record = self.csv.read_record(&mut self.cells)?;
            let length = (self.csv.position().byte() - start) as usize;
            let tape = self.csv.get_mut();
            let text = &mut tape.kept[tape.record..][..length];
            let blank = text.iter().take_while(|byte| is_end(byte)).count();
            let (before, text) = text.split_at_mut(blank);
            let fault = misquoted(text, &self.cells, self.separator.into());
            if let Some(Fault::Padded(padding)) = fault {
                // `a, "b,c"` becomes `a," b,c"`.
                text[padding].rotate_right(1);
                self.csv.seek_raw(SeekFrom::Start(0), csv::Position::new())?;
                continue;
            }
            let is_broken = fault.is_some();
            let first_line = is_broken.then(|| text.iter().position(is_end)).flatten();
            let taken = first_line.unwrap_or(text.len());
            let line = count_lines(&mut self.lines, before) + 1;
            ensure!(
                blank + taken <= RECORD_BYTES_MAX,
                "line {line} is longer than {} KiB; is this a CSV file?",
                RECORD_BYTES_MAX / 1024
            );
            let ended = count_lines(&mut self.lines, &text[..taken]);
            let last_line = ended + u64::from(!is_end(&self.lines.1));
            tape.record += blank + taken;
            if is_broken {
                self.csv.seek_raw(SeekFrom::Start(0), csv::Position::new())?;
            }
            let record = || Record { line, last_line, cells: self.cells.clone(), is_broken };
            return Ok(is_record.then(record));
        }
    }
}

impl Iterator for Text {
    type Item = anyhow::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// As an editor does. `csv` counts neither a lone CR nor the empty lines before a record.
fn count_lines((lines, last): &mut (u64, u8), text: &[u8]) -> u64 {
    for at in memchr::memchr2_iter(b'\r', b'\n', text) {
        *lines += u64::from(text[at] == b'\r' || *text[..at].last().unwrap_or(last) != b'\r');
    }
    *last = *text.last().unwrap_or(last);
    *lines
}

enum Fault {
    /// Spaces, and the opening quote that they hide.
    Padded(std::ops::RangeInclusive<usize>),
    Unpaired,
}

/// The first place where `text` is not how `cells` are written.
fn misquoted(text: &[u8], cells: &csv::StringRecord, separator: char) -> Option<Fault> {
    let text = str::from_utf8(memchr::memchr(b'"', text).and(Some(text))?).ok()?;
    let quotes = |text: &str| text.matches('"').count();
    let mut at = 0;
    for cell in cells {
        let Some(rest) = text.get(at..) else { return Some(Fault::Unpaired) };
        let is_blank = |c| is_padding(c) && ![separator, '\r', '\n'].contains(&c);
        let padding = rest.len() - rest.trim_start_matches(is_blank).len();
        if !rest[padding..].starts_with('"') {
            at += cell.len() + 1;
        } else if padding > 0 {
            return Some(Fault::Padded(at..=at + padding));
        } else {
            let length = cell.len() + quotes(cell) + 2;
            let written = rest.get(..length).unwrap_or("").trim_end_matches(is_padding);
            if !written.ends_with('"') || quotes(written) != 2 * quotes(cell) + 2 {
                return Some(Fault::Unpaired);
            }
            at += length + 1;
        }
    }
    None
}

/// Keeps the text of the record that is being read, and ends where that grows too long.
struct Tape {
    source: Box<dyn Read + Send>,
    /// All the text so far, while another separator may have to be tried.
    head: Option<Vec<u8>>,
    kept: Vec<u8>,
    /// Where in `kept` the record starts, and how much of `kept` has been read.
    record: usize,
    played: usize,
}

impl Read for Tape {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.played == self.kept.len() && self.played - self.record <= RECORD_BYTES_MAX {
            self.kept.drain(..self.record);
            (self.record, self.played) = (0, self.kept.len());
            let length = self.source.read(buffer)?;
            self.kept.extend(&buffer[..length]);
            self.head.iter_mut().for_each(|head| head.extend(&buffer[..length]));
        }
        let length = (&self.kept[self.played..]).read(buffer)?;
        self.played += length;
        Ok(length)
    }
}

/// Only ever goes back to the start of the record.
impl Seek for Tape {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        self.played = self.record;
        Ok(0)
    }
}
