//! Listing every counter. No list of them is kept, which would cost a quiet add a second write, so
//! this scans the main table.
//!
//! One item stands for each counter: its state, or its only shard if it has no state. A counter
//! can get its state during a scan, so that is judged as of the scan's start.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::counter::Counter;
use super::group_name::GroupName;
use super::group_store::Groups;
use super::scan::Scan;
use super::shard::{self, Sum};
use crate::base::{CLOCK_SKEW_MAX, Caller, Id, Page, Result, Right, Slice, Time};
use crate::resource::Head;
use crate::storage::{BULK_BUDGET, CROWD_BUDGET, Call, Env, Item, Key, Table, in_parallel};

/// How the partition keys end of the two items that can stand for a counter.
const STATE_PARTITION: &str = "copy/0";
const SHARD_PARTITION: &str = "0/shards/0";

const STATE: &str = "state";

const COUNTERS_AT_ONCE: usize = 32;

/// So that a page of very wide counters ends well within its deadline.
const STATES_PER_STEP: usize = 250;

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct CounterValue {
    pub id: Id,
    pub value: i64,
}

/// The counters that have been written, in no order. A page can be short or empty and yet not the
/// last. Each value is read past every cache, but not all at one moment.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn export(
    env: &Env,
    caller: &Caller,
    group: Option<&GroupName>,
    slice: &Slice,
) -> Result<Page<CounterValue>> {
    caller.require(Right::Monitor)?;
    let (began, position) = match &slice.after {
        Some(cursor) => parse_cursor(cursor).ok_or_else(Slice::unknown_cursor)?,
        None => {
            // A state that is dated before the start must have landed before the scan passes its key.
            let began = env.now();
            tokio::time::sleep(CROWD_BUDGET + CLOCK_SKEW_MAX).await;
            (began, None)
        }
    };
    let call = env.within(BULK_BUDGET);
    let groups = Groups::load(&call).await?;
    let is_wanted = |pk: &str| {
        counter_of(pk).is_some_and(|(id, _)| group.is_none_or(|name| groups.covers(name, &id)))
    };
    let (mut scan, mut items) = (Scan::after(position), Vec::new());
    loop {
        let scanned = scan.page(&call, is_wanted).await?;
        let mut found: Vec<_> = scanned.iter().filter_map(Sighting::of).collect();
        let mut with_state = (0..found.len()).filter(|&at| found[at].is_state);
        let room = with_state.nth(STATES_PER_STEP).unwrap_or(usize::MAX);
        let room = room.min(slice.limit.saturating_sub(items.len()).max(1));
        if found.len() > room {
            found.truncate(room);
            let last = found[room - 1].item;
            scan.after = Some(Table::Main.partition(last.pk()).key(last.sk()));
        }
        items.extend(values(&call, &found, began).await?);
        if !scan.goes_on() || items.len() >= slice.limit || call.remaining() < BULK_BUDGET / 2 {
            break;
        }
    }
    let cursor = |key: Key| format!("{} {}", began.millis(), key.position());
    Ok(Page { items, next: scan.after.map(cursor) })
}

fn parse_cursor(cursor: &str) -> Option<(Time, Option<Key>)> {
    let (began, key) = cursor.split_once(' ')?;
    Some((Time::from_millis(began.parse().ok()?), Some(Key::in_main_table(key)?)))
}

/// The counter that this partition's item may stand for, and whether that item is a state.
fn counter_of(pk: &str) -> Option<(Id, bool)> {
    let (id, rest) = pk.strip_prefix("counter/")?.split_once('/')?;
    let is_state = [SHARD_PARTITION, STATE_PARTITION].iter().position(|it| *it == rest)? == 1;
    Some((id.parse().ok()?, is_state))
}

/// A counter that still has no state was one item when the scan read it, and needs no more reading.
async fn values(call: &Call<'_>, found: &[Sighting<'_>], began: Time) -> Result<Vec<CounterValue>> {
    let state = |id| Table::Main.partition(format!("counter/{id}/{STATE_PARTITION}")).key(STATE);
    let keys = Vec::from_iter(found.iter().filter(|it| !it.is_state).map(|it| state(&it.id)));
    let states = call.get_many(&keys).await?;
    let set_up: BTreeSet<_> = states.iter().filter_map(|it| Some(counter_of(it.pk())?.0)).collect();
    let (mut values, mut reads) = (Vec::new(), Vec::new());
    for sighting in found {
        match sighting.is_state || set_up.contains(&sighting.id) {
            true => reads.push(sighting.value(call, began)),
            false => values.extend(sighting.with(&sighting.item.decode()?)),
        }
    }
    values.extend(in_parallel(COUNTERS_AT_ONCE, reads).await?.into_iter().flatten());
    Ok(values)
}

/// An item that may stand for a counter.
struct Sighting<'i> {
    id: Id,
    is_state: bool,
    item: &'i Item,
}

impl<'i> Sighting<'i> {
    fn of(item: &'i Item) -> Option<Self> {
        let (id, is_state) = counter_of(item.pk())?;
        (!is_state || item.sk() == STATE).then_some(Self { id, is_state, item })
    }

    fn with(&self, sum: &Sum) -> Option<CounterValue> {
        (sum.changes > 0).then(|| CounterValue { id: self.id.clone(), value: sum.value })
    }

    /// Nothing if another item stands for the counter, or if it has not been written.
    async fn value(&self, call: &Call<'_>, began: Time) -> Result<Option<CounterValue>> {
        let head = Head::<Counter>::reload(call, &self.id).await?;
        let had_state = head.version > 0 && head.state.stored_at.is_none_or(|at| at < began);
        if self.is_state != had_state {
            return Ok(None);
        }
        Ok(self.with(&shard::sum(call, &head.scope, &head.state).await?))
    }
}
