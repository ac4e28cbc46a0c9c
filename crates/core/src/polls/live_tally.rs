//! The live tally: shards that each hold a count for every option.

use std::collections::BTreeMap;
use std::time::Duration;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::definition::Poll;
use super::packed;
use super::tally::Tally;
use crate::base::{Error, Ingest, Result};
use crate::ingest::{Checkpoint, Sink};
use crate::resource::Head;
use crate::storage::{Call, Group, Item, Key, Outcome, Stored, Write};

pub(super) const AREA: &str = "tally";

const BALLOTS: &str = "ballots";

/// Keeps an update within DynamoDB's 4 KB of expression and 300 operators.
const OPTIONS_PER_UPDATE: usize = 200;

/// An add finishes a vote that is already stored, so it is worth a few tries even on a full table.
const TRIES_MAX: usize = 5;

/// Half a round trip, which makes shared adds half as large again.
const LINGER: Duration = Duration::from_millis(3);

/// All that an environment on Managed Instances serves at once, so no more are worth waiting for.
const VOTES_PER_ADD: usize = 64;

/// What to add to a shard's attributes.
#[derive(Default)]
pub(super) struct Delta(BTreeMap<String, i64>);

impl Delta {
    /// Counts a ballot once, or with -1 takes it back.
    pub fn count(&mut self, choices: &[u16], times: i64) {
        let options = choices.iter().map(|&choice| attribute(choice.into()));
        self.extend(options.chain([BALLOTS.to_owned()]).map(|name| (name, times)));
    }

    fn extend(&mut self, amounts: impl IntoIterator<Item = (String, i64)>) {
        for (name, amount) in amounts {
            *self.0.entry(name).or_default() += amount;
        }
    }
}

/// `ballots`, and each option's count under its [`attribute`]. One that is absent is zero. One
/// is negative if the shard took back more changed votes than it counted.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct ShardItem(BTreeMap<String, i64>);

impl Stored for ShardItem {
    const NAME: &'static str = "tally";
}

fn key(head: &Head<Poll>, shard: u32) -> Key {
    head.scope.partition(AREA, shard).key("counts")
}

/// Two letters, because every update is billed for the size of the whole shard.
fn attribute(option: usize) -> String {
    // Capitals, so that no option is called `pk` or `sk`.
    [option / 26, option % 26].iter().map(|&digit| char::from(b'A' + digit as u8)).collect()
}

/// What one environment has yet to add to a poll's tally.
pub(super) struct Adds {
    group: Group<Delta, ()>,
    /// Amounts that the store turned away for certain. They go with the next add.
    unsent: Mutex<Delta>,
}

impl Default for Adds {
    fn default() -> Self {
        Self { group: Group::of_at_most(VOTES_PER_ADD).lingering(LINGER), unsent: Mutex::default() }
    }
}

/// Adds newly stored ballots to a random shard. It cannot fail: the ballots stand regardless, and
/// what the tally misses is reported as drift when the poll is certified.
pub(super) async fn add(call: &Call<'_>, head: &Head<Poll>, change: Delta) {
    if change.0.is_empty() {
        return;
    }
    head.notes().adds.group.join(call, change, |changes| add_together(call, head, changes)).await;
    head.announce(call).await;
}

async fn add_together(call: &Call<'_>, head: &Head<Poll>, changes: Vec<Delta>) {
    let unsent = &head.notes().adds.unsent;
    let mut sum = std::mem::take(&mut *unsent.lock());
    sum.extend(changes.into_iter().flat_map(|change| change.0));
    sum.0.retain(|_, amount| *amount != 0);
    for amounts in Vec::from_iter(sum.0).chunks(OPTIONS_PER_UPDATE) {
        if add_once(call, head, amounts).await.is_err() {
            unsent.lock().extend(amounts.iter().cloned());
        }
    }
}

/// Fails only if nothing was added.
async fn add_once(call: &Call<'_>, head: &Head<Poll>, amounts: &[(String, i64)]) -> Result<()> {
    let value = |count: i64| format!(":{count}").replace('-', "_");
    let terms = amounts.iter().map(|(name, count)| format!("#{name} {}", value(*count)));
    let terms: Vec<_> = terms.collect();
    let expression = format!("ADD {}", terms.join(","));
    let call = call.unrationed();
    let mut backoff = call.backoff();
    for _ in 0..TRIES_MAX {
        let shard = key(head, call.env.random(0..head.definition.layout.shards));
        let write = (amounts.iter())
            .fold(Write::update::<ShardItem>(shard, &expression), |write, (_, count)| {
                write.bind(&value(*count), *count)
            });
        match call.best_effort().try_write_patiently(&[write]).await? {
            Outcome::Contended(_) => backoff.pause().await?,
            // An `ADD` in doubt is never sent again: the tally may fall short, but never over.
            _ => return Ok(()),
        }
    }
    Err(Error::Busy)
}

pub(super) async fn sum(call: &Call<'_>, head: &Head<Poll>) -> Result<Tally> {
    if head.definition.settings.ingest == Ingest::Buffered {
        return sum_lanes(call, head).await;
    }
    let keys: Vec<_> = (0..head.definition.layout.shards).map(|shard| key(head, shard)).collect();
    let shards = call.get_many(&keys).await?;
    let shards = shards.iter().map(Item::decode).collect::<Result<Vec<ShardItem>>>()?;
    let total = |name: &str| shards.iter().filter_map(|shard| shard.0.get(name)).sum();
    // The taking back of a vote can land although its counting was lost.
    let total = |name: &str| i64::max(total(name), 0) as u64;
    let options = 0..head.definition.settings.options.len();
    Ok(Tally {
        ballots: total(BALLOTS),
        counts: options.map(|option| total(&attribute(option))).collect(),
    })
}

async fn sum_lanes(call: &Call<'_>, head: &Head<Poll>) -> Result<Tally> {
    let lanes = if head.definition.is_packed {
        packed::tallies(call, head).await?
    } else {
        let checkpoints = Checkpoint::<Tally>::all(call, &head.scope, Poll::lanes(head)).await?;
        checkpoints.into_iter().map(|checkpoint| checkpoint.totals).collect()
    };
    let mut sum = Tally::empty(&head.definition);
    for totals in lanes {
        sum.ballots += totals.ballots;
        sum.counts.iter_mut().zip(totals.counts).for_each(|(sum, count)| *sum += count);
    }
    Ok(sum)
}
