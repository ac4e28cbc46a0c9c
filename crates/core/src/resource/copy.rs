//! One copy of a resource's settings: its keys and its records.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Resource, Restore, Scope};
use crate::base::{Error, Id, Result, Time};
use crate::storage::{Call, Item, Key, Partition, Stored, Table, Write, as_json, bytes, millis};

/// Twelve serve 36,000 refreshes a second. The number is fixed so that a new environment can pick a
/// copy without asking.
pub const COPIES: u32 = 12;

/// Every resource has this one, and every change is conditional on it.
pub(super) const FIRST_COPY: u32 = 0;

// In this order as text, so that one query from either of the first two reads all that follow.
pub(super) const DEFINITION: &str = "definition";
pub(super) const STATE: &str = "state";
pub(super) const SUMMARY: &str = "summary/";

/// Twelve of these fit the 4 MB of one transaction.
const INLINE_BYTES_MAX: usize = 300 * 1024;

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct DefinitionRecord<R: Resource> {
    pub epoch: String,
    /// JSON. Empty if it is too large for the record, and is an attachment instead.
    pub definition: String,
    #[serde(skip)]
    kind: std::marker::PhantomData<R>,
}

impl<R: Resource> DefinitionRecord<R> {
    /// The record, and the JSON if that must be attached.
    pub fn of(scope: &Scope, definition: &R) -> (Self, Option<String>) {
        let (epoch, kind, json) =
            (scope.epoch.clone(), Default::default(), Item::to_json(definition));
        if json.len() <= INLINE_BYTES_MAX {
            return (Self { epoch, definition: json, kind }, None);
        }
        (Self { epoch, definition: String::new(), kind }, Some(json))
    }

    /// Nothing if a delete has overtaken the reading.
    pub async fn read(self, call: &Call<'_>, scope: &Scope, copy: u32) -> Result<Option<R>> {
        let json = match self.definition.is_empty() {
            true => scope.attachment(call, copy, DEFINITION).await?,
            false => self.definition.into_bytes(),
        };
        match serde_json::from_slice(&json) {
            Err(cause) if cause.is_eof() => Ok(None),
            parsed => parsed.map_err(|cause| {
                Error::internal(format!("cannot read {} {}: {cause}", R::KIND, scope.id))
            }),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct StateRecord<R: Resource> {
    pub epoch: String,
    pub version: u64,
    #[serde(with = "as_json")]
    state: R::State,
    /// Whether only the first copy exists. It is false from the writing of the others until the next
    /// change, so that a restore can tell half of that transaction from half of a creation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dormant: Option<bool>,
    #[serde(skip_serializing)]
    restore: Option<Restore>,
}

impl<R: Resource> StateRecord<R> {
    pub fn new(epoch: String, version: u64, state: R::State) -> Self {
        Self { epoch, version, state, dormant: None, restore: None }
    }

    pub fn in_force(mut self, definition: &R) -> R::State {
        if let Some(restore) = self.restore {
            definition.restored(&mut self.state, restore);
        }
        self.state
    }
}

impl<R: Resource> Stored for DefinitionRecord<R> {
    const NAME: &'static str = R::KIND;
    const FORMAT: i64 = R::FORMAT;
}

impl<R: Resource> Stored for StateRecord<R> {
    const NAME: &'static str = R::KIND;
    const FORMAT: i64 = R::FORMAT;
}

/// Derived from the shards, so it can be deleted at any time. Each attribute is written by itself.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SummaryRecord {
    /// Packed. Empty until the first summary.
    #[serde(with = "bytes")]
    pub numbers: Vec<u8>,
    #[serde(with = "millis")]
    pub as_of: Time,
    #[serde(with = "millis")]
    pub claimed_until: Time,
    #[serde(with = "millis")]
    pub watched_until: Time,
    pub term_seconds: u64,
}

impl Stored for SummaryRecord {
    const NAME: &'static str = "summary";
}

pub(super) fn partition(kind: &str, id: &Id, copy: u32) -> Partition {
    Table::Main.partition(format!("{kind}/{id}/copy/{copy}"))
}

/// A summary that nobody has written for this long is tidied away.
const SUMMARY_KEPT: Duration = Duration::from_secs(24 * 60 * 60);

impl Scope {
    /// Updates a copy's summary record. `change` is what follows `SET`.
    pub(super) fn update_summary(&self, copy: u32, change: &str, now: Time) -> Write {
        Write::update::<SummaryRecord>(
            self.summary_key(copy),
            &format!("SET #ttl = :ttl, {change}"),
        )
        .bind(":ttl", (now + SUMMARY_KEPT).millis() / 1000)
    }

    pub fn copy(&self, copy: u32) -> Partition {
        partition(&self.kind, &self.id, copy)
    }

    pub fn summary_key(&self, copy: u32) -> Key {
        self.copy(copy).key(format!("{SUMMARY}{}", self.epoch))
    }
}
