//! Changing a counter's settings, and deleting it.

use serde::{Deserialize, Serialize};

use super::group::Groups;
use super::stored::{self, Chosen};
use super::widen::SHARDS_MAX;
use super::{Counter, CounterGroup, GroupSettings, State};
use crate::base::{
    Caller, Id, Ingest, Readers, Result, Right, Writers, check_range, optional_word,
};
use crate::ingest::lanes_for;
use crate::resource::{Action, HEAD_AGE_MAX, Head, PEAK_MAX, default_peak, lifecycle};
use crate::storage::{BULK_BUDGET, Env, Log};

/// Half of what a shard takes.
const ADDS_PER_SHARD: u64 = 500;

/// How many shards a counter starts with when its peak is announced.
pub fn shards_for(peak_per_second: u64) -> u32 {
    peak_per_second.div_ceil(ADDS_PER_SHARD).min(SHARDS_MAX.into()) as u32
}

/// The body of `PUT /counters/{id}`. A field that is absent stays as it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_per_second: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "optional_word")]
    pub ingest: Option<Ingest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "optional_word")]
    pub writers: Option<Writers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "optional_word")]
    pub readers: Option<Readers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub likes: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live: Option<bool>,
}

/// The settings in force, whether the counter's own or its group's.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SettingsView {
    pub id: Id,
    pub peak_per_second: Option<u64>,
    pub ingest: Ingest,
    pub writers: Writers,
    pub readers: Readers,
    pub likes: bool,
    pub live: bool,
    pub shards: u32,
    pub log_lanes: u32,
}

impl State {
    fn with(&self, settings: &Settings, group: &CounterGroup) -> Self {
        let chosen = Chosen {
            ingest: self.chosen.ingest || settings.ingest.is_some(),
            writers: self.chosen.writers || settings.writers.is_some(),
            readers: self.chosen.readers || settings.readers.is_some(),
            likes: settings.likes.or(self.chosen.likes),
            live: settings.live.or(self.chosen.live),
        };
        let mut state = Self {
            peak_per_second: settings.peak_per_second.or(self.peak_per_second),
            ingest: settings.ingest.unwrap_or(self.ingest),
            writers: settings.writers.unwrap_or(self.writers),
            readers: settings.readers.unwrap_or(self.readers),
            chosen,
            ..self.clone()
        };
        match (state.within(group).ingest, state.peak_per_second) {
            _ if state.is_single => {}
            (Ingest::Direct, None) => {}
            (Ingest::Direct, Some(peak)) => state.shards = state.shards.max(shards_for(peak)),
            (Ingest::Buffered, peak) => {
                state.log_lanes = state.log_lanes.max(lanes_for(peak.unwrap_or(default_peak())));
            }
        }
        state
    }
}

/// Changes the settings. Once it returns they hold everywhere, which takes a second.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn configure(
    env: &Env,
    caller: &Caller,
    id: &Id,
    settings: &Settings,
) -> Result<SettingsView> {
    let action = Action::on::<Counter>(env, caller.require(Right::Administer)?, "configure", id)
        .with_detail(settings);
    check_range("peak_per_second", settings.peak_per_second.unwrap_or(1), 1..=PEAK_MAX)?;
    if settings.ingest == Some(Ingest::Buffered) {
        Log::offered(env)?;
    }
    let op = env.operation(BULK_BUDGET);
    let group = Groups::load(&op).await?.of(id);
    let edit = |head: &Head<Counter>| head.state.with(settings, &group);
    let head = op.answer(stored::change(&op, id, Some(&action), &edit)).await?;
    tokio::time::sleep(HEAD_AGE_MAX).await;
    let State { shards, log_lanes, peak_per_second, .. } = head.state;
    let GroupSettings { ingest, writers, readers, likes, live, .. } = head.state.within(&group);
    let id = id.clone();
    Ok(SettingsView {
        id,
        peak_per_second,
        ingest,
        writers,
        readers,
        likes,
        live,
        shards,
        log_lanes,
    })
}

/// Forgets the value, likes, keys and settings. `tick` removes their items.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn delete(env: &Env, caller: &Caller, id: &Id) -> Result<()> {
    let action = Action::on::<Counter>(env, caller.require(Right::Administer)?, "delete", id);
    let op = env.operation(BULK_BUDGET);
    op.answer(lifecycle::remove::<Counter>(&op, id, &action)).await
}
