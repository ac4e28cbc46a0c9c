//! How far a pass over a poll's partitions has got, and what it has found up to there.
//!
//! A long pass stores both together each second, and a tick that takes over goes on from them. Any
//! stored pair is true by itself, so it does not matter which of two ticks wrote it, or how late.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::ballot::Receipt;
use super::definition::Poll;
use crate::base::{Error, Result, fingerprint};
use crate::resource::Head;
use crate::storage::{BULK_BUDGET, Env, Item, Key, Operation, Stored, Write, bytes};

pub(super) const AREA: &str = "progress";

/// About the most work that a death wastes. A pass that takes less stores nothing.
const STORE_EVERY: Duration = Duration::from_secs(1);

/// More is stored less often, so that a pass uses at most 50 write units a second.
const BYTES_PER_SECOND: usize = 50 * 1024;

const PART_BYTES: usize = 128 * 1024;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Place {
    Start,
    After(Receipt),
    End,
}

/// One pass. Its name says all that its result depends on, so it never takes over another's.
#[derive(Clone)]
pub(super) struct Pass(Key);

pub(super) struct Progress<T> {
    pass: Pass,
    /// It only rises, so that a late write does not set the pass back.
    steps: u64,
    places: Vec<Place>,
    due_at: Instant,
    pub found: T,
}

/// The places and what was found are packed together. What `part` has no room for is in `more`
/// further items, whose sort keys hold `token`.
#[derive(Serialize, Deserialize)]
struct ProgressItem {
    steps: u64,
    token: String,
    more: usize,
    #[serde(with = "bytes")]
    part: Vec<u8>,
}

impl Stored for ProgressItem {
    const NAME: &'static str = "progress of a recount";
}

impl Pass {
    pub fn named(head: &Head<Poll>, name: &[&str]) -> Self {
        // What was found before a restore may include ballots that are gone, and another release
        // may pack it otherwise.
        let restored_at = Item::to_json(&head.state.restored_at);
        let name = fingerprint(&[&fingerprint(name), &restored_at, env!("CARGO_PKG_VERSION")]);
        Self(head.scope.partition(AREA, 0).key(name))
    }

    pub fn start<T>(self, head: &Head<Poll>, found: T) -> Progress<T> {
        let places = vec![Place::Start; head.definition.layout.partitions as usize];
        Progress { pass: self, steps: 0, places, due_at: Instant::now() + STORE_EVERY, found }
    }

    /// Nothing if no progress has been stored.
    pub async fn resume<T: DeserializeOwned>(&self, env: &Env) -> Result<Option<Progress<T>>> {
        let call = env.within(BULK_BUDGET).with_patience(STORE_EVERY);
        let Some(ProgressItem { steps, token, more, mut part }) = call.load(&self.0).await? else {
            return Ok(None);
        };
        for index in 1..=more {
            let item: Option<ProgressItem> = call.load(&self.part(&token, index)).await?;
            let purged = || Error::NotFound("the progress of this poll's recount".to_owned());
            part.extend(item.ok_or_else(purged)?.part);
        }
        let (places, found) = postcard::from_bytes(&part).map_err(Error::internal)?;
        let (pass, due_at) = (self.clone(), Instant::now() + STORE_EVERY);
        Ok(Some(Progress { pass, steps, places, due_at, found }))
    }

    fn part(&self, token: &str, index: usize) -> Key {
        self.0.partition.clone().key(format!("{}/{token}/{index}", self.0.sk))
    }
}

impl<T: Serialize> Progress<T> {
    /// The partitions that have not been passed, each with the last voter that has.
    pub fn pending(&self) -> Vec<(u32, Option<Receipt>)> {
        let pending = |(partition, place): (u32, &Place)| match *place {
            Place::Start => Some((partition, None)),
            Place::After(receipt) => Some((partition, Some(receipt))),
            Place::End => None,
        };
        (0..).zip(&self.places).filter_map(pending).collect()
    }

    /// Notes that `found` includes so many more ballots of a partition, up to `last`.
    pub fn reach(&mut self, partition: u32, last: Receipt, ballots: usize) {
        self.places[partition as usize] = Place::After(last);
        self.steps += ballots as u64;
    }

    pub fn end(&mut self, partition: u32) {
        self.places[partition as usize] = Place::End;
        self.steps += 1;
    }

    pub async fn store_if_due(&mut self, env: &Env) -> Result<()> {
        if Instant::now() < self.due_at {
            return Ok(());
        }
        let whole = Item::pack(&(&self.places, &self.found));
        let (steps, token, more) = (self.steps, env.token(), (whole.len() - 1) / PART_BYTES);
        // The first part goes last, since it names the others.
        for (index, part) in whole.chunks(PART_BYTES).enumerate().rev() {
            let item = ProgressItem { steps, token: token.clone(), more, part: part.to_vec() };
            let write = match index {
                0 => Write::store(self.pass.0.clone(), &item)
                    .only_if("attribute_not_exists(pk) OR #steps < :steps")
                    .bind(":steps", steps),
                _ => Write::store(self.pass.part(&token, index), &item),
            };
            Operation::new(env.within(BULK_BUDGET).with_patience(STORE_EVERY))
                .ensure(write)
                .await?;
        }
        self.due_at = Instant::now() + STORE_EVERY * whole.len().div_ceil(BYTES_PER_SECOND) as u32;
        Ok(())
    }
}
