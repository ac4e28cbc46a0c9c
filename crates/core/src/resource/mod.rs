//! What every kind of resource has in common: how it is found, changed, summed and removed.
//!
//! A resource's settings are stored in [`COPIES`] partitions, so that no crowd of readers can heat
//! one. Each copy holds the `definition`, which never changes; the `state`, which one transaction
//! changes in every copy; and a summary of the resource's numbers. A *dormant* resource has only the
//! first copy, until it is used or changed.

mod actions;
mod admission;
pub(crate) mod agenda;
mod attachment;
mod cache;
mod copy;
mod head;
pub(crate) mod idempotency;
pub(crate) mod lifecycle;
pub(crate) mod rate_limit;
pub(crate) mod readings;
mod refresh;
mod restore;
mod scope;
mod summary;
mod supervised;
pub(crate) mod timeline;
mod watch;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use actions::Action;
pub use admission::{Gate, GatePatch};
pub use copy::COPIES;
pub use head::HEAD_AGE_MAX;
pub(crate) use head::Head;
pub(crate) use idempotency::IdempotencyRecord;
pub use idempotency::Keyed;
pub use rate_limit::RateLimit;
pub(crate) use readings::Reading;
pub(crate) use refresh::SUMMARY_AGE_MAX;
pub(crate) use restore::Restore;
pub(crate) use supervised::{Job, Supervised};
pub use supervised::{Kind, Push};

pub(crate) use scope::{Area, Scope};
pub use summary::Freshness;
pub(crate) use summary::Summary;

use crate::base::Result;
pub use crate::base::schema::PEAK_MAX;
pub(crate) use crate::base::schema::default_peak;
use crate::storage::{Call, Env, Write};

/// Implemented by a resource's stored definition: the settings that never change.
pub(crate) trait Resource: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The first part of its keys.
    const KIND: &'static str;

    /// The current format of its definition and state.
    const FORMAT: i64;

    /// Whether one that a copy lacks may be dormant, and so must be looked for in the first.
    const MAY_BE_DORMANT: bool = false;

    /// The settings that can change.
    type State: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    /// What its summary says. A field that is added at its end reads as zero in older summaries.
    type Numbers: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    /// What one environment remembers of it between requests, to save cost.
    type Notes: Default + Send + Sync;

    /// What an id stands for before anyone sets it up, if anything.
    fn implicit() -> Option<(Self, Self::State)> {
        None
    }

    /// The state of an implicit resource once it has been deleted.
    fn reborn(_deleted: &Self::State) -> Option<Self::State> {
        None
    }

    /// Makes a state safe that has come back from a backup.
    fn restored(&self, _state: &mut Self::State, _restore: Restore) {}

    /// What goes in one transaction with a change of its state to `next`, to tell others of it.
    fn event(_env: &Env, _head: &Head<Self>, _next: &Self::State) -> Option<Write> {
        None
    }

    /// Every partition that its data can be in, so that deleting it needs no scan.
    fn areas(head: &Head<Self>) -> Vec<Area>;

    /// About how many read units [`measure`](Self::measure) costs.
    fn parts(head: &Head<Self>) -> u32;

    /// Whether `numbers` still hold, where that can be told for much less than measuring again.
    fn still_hold(
        _call: &Call<'_>,
        _head: &Head<Self>,
        _numbers: &Self::Numbers,
    ) -> impl Future<Output = Result<bool>> + Send {
        async { Ok(false) }
    }

    /// Adds up its shards.
    fn measure(
        call: &Call<'_>,
        head: &Head<Self>,
    ) -> impl Future<Output = Result<Self::Numbers>> + Send;

    /// A figure that only rises, which orders two summaries even when their writers' clocks differ.
    fn progress(numbers: &Self::Numbers) -> u64;
}
