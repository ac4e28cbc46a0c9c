//! A run of records, sorted by what must be done for them.

use std::collections::BTreeMap;

use throng_core::polls::Vote;
use throng_core::{Id, IdempotencyKey, Person, Time};

use crate::record::Request;
use crate::{Partition, Record};

/// A larger add goes alone, so that if it is out of range it takes no others with it.
const SUMMED_MAX: u64 = 1 << 32;

/// A record that can never be counted, and why.
pub type Refusal = (Record, String);

#[derive(Default)]
pub struct Step<'a> {
    /// By poll, in the topic's order, and the record of each.
    pub votes: BTreeMap<Id, (Vec<Vote>, Vec<&'a Record>)>,
    /// Each user's records for a counter, and what the last one says.
    pub likes: BTreeMap<(Id, Person), (Vec<&'a Record>, bool)>,
    pub lone_adds: Vec<(&'a Record, Id, i64, IdempotencyKey)>,
    pub sums: BTreeMap<Id, i64>,
    pub unreadable: Vec<Refusal>,
}

impl<'a> Step<'a> {
    pub fn new(partition: &Partition, records: &'a [Record], now: Time) -> Self {
        let mut step = Self::default();
        for record in records {
            match record.request(partition, now) {
                Err(cause) => step.unreadable.push((record.clone(), cause)),
                Ok(Request::Vote { poll, vote }) => {
                    step.votes.entry(poll).or_default().extend([(vote, record)]);
                }
                Ok(Request::Like { counter, user, liked }) => {
                    let said = step.likes.entry((counter, user)).or_default();
                    said.0.push(record);
                    said.1 = liked;
                }
                Ok(Request::Add { counter, by, key: None }) if by.unsigned_abs() <= SUMMED_MAX => {
                    *step.sums.entry(counter).or_default() += by;
                }
                Ok(Request::Add { counter, by, key }) => {
                    let key = key.unwrap_or_else(|| record.name(partition));
                    step.lone_adds.push((record, counter, by, key));
                }
            }
        }
        step
    }
}
