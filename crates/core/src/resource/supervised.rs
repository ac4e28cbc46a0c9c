//! What a kind of resource asks of the background work.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Area, Head, Resource, Scope, Summary};
use crate::base::{Id, Result, Time};
use crate::storage::{Call, Env};

pub(crate) trait Supervised: Resource + Sized {
    /// Whether a write that lands late can leave it work to do, as a hold does.
    const NEEDS_LAST_VISIT: bool = false;

    /// What subscribers may see, if anything.
    fn push(
        call: &Call<'_>,
        head: &Head<Self>,
        summary: &Summary<Self::Numbers>,
    ) -> impl Future<Output = Result<Option<Push>>> + Send;

    /// Its parts that are followed by themselves, such as a stock's sections, always in one order.
    fn push_parts(_head: &Head<Self>, _summary: &Summary<Self::Numbers>) -> Vec<Push> {
        Vec::new()
    }

    /// Passes on what a visit has summed.
    fn visited(
        _call: &Call<'_>,
        _head: &Head<Self>,
        _numbers: &Self::Numbers,
    ) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    /// What its timeline records of `summary`, if it has one.
    fn point(_head: &Head<Self>, _summary: &Summary<Self::Numbers>) -> Option<Vec<u64>> {
        None
    }

    /// When it next needs attention even if nobody writes to it.
    fn alarm(_head: &Head<Self>, _numbers: &Self::Numbers, _now: Time) -> Option<Time> {
        None
    }

    /// Whether its upkeep has yet to take in a write that was made at that time.
    fn is_behind(_head: &Head<Self>, _numbers: &Self::Numbers, _written_at: Time) -> bool {
        false
    }

    /// Does whatever slow work is due. With none, it must not touch the store.
    fn upkeep(_env: &Env, _head: &Head<Self>) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    /// Once it has been deleted, removes whatever takes more than deleting items, and returns the
    /// areas that are left to sweep.
    fn retire(
        _env: &Env,
        _scope: &Scope,
        areas: Vec<Area>,
    ) -> impl Future<Output = Result<Vec<Area>>> + Send {
        async { Ok(areas) }
    }
}

/// Background work that belongs to no one resource. Each step is safe to repeat, or to run twice at once.
pub(crate) trait Job: Send + Sync {
    /// Returns when the next step is due, if there is one.
    fn step(&mut self, env: &Env) -> impl Future<Output = Result<Option<Time>>> + Send;

    /// What subscribers may see after the last step, always in one order.
    fn pushes(&self) -> &[Push] {
        &[]
    }
}

/// The new state of a public resource.
#[derive(Clone, Debug)]
pub struct Push {
    pub kind: Kind,
    pub id: Id,
    /// The same as a public read of it, or of the seats of its `section`.
    pub body: serde_json::Value,
}

impl Push {
    pub(crate) fn new(kind: Kind, id: &Id, view: &impl Serialize) -> Option<Self> {
        Some(Self { kind, id: id.clone(), body: serde_json::to_value(view).ok()? })
    }
}

/// The kinds of resource that can be subscribed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Poll,
    Stock,
    Counter,
    /// The top of a group of counters, in one window.
    Top,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Poll => "poll",
            Self::Stock => "stock",
            Self::Counter => "counter",
            Self::Top => "top",
        })
    }
}
