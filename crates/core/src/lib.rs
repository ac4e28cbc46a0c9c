//! Polls, counters, stocks and orders on DynamoDB, for the moment when a crowd hits one key.
//!
//! Make one [`Env`] when the function starts, then call the operations in [`polls`], [`sales`] and
//! [`counters`] with it and a [`Caller`]. Each ends within its deadline with a true answer,
//! [`Busy`](error::Error::Busy) or [`OutcomeUnknown`](error::Error::OutcomeUnknown). Run
//! [`tick::run`] on a schedule for the background work.
//!
//! This crate knows nothing of HTTP or Lambda, and spawns no task: when an operation's future ends
//! or is dropped, nothing is left running.
//!
//! [`poll`], [`stock`], [`order`], [`counter`] and the root's [`Error`] are the API of version 0.1.
//! They keep working, and gain no new settings.

// Each layer imports only those above it in this list.
mod base;

mod storage;

mod resource;

mod ingest;

pub mod counters;
pub mod polls;
pub mod sales;

pub mod events;

pub mod background;

mod compat;

pub use base::{
    CLOCK_SKEW_MAX, COUNT_MAX, Caller, Clock, Id, IdempotencyKey, Ingest, Page, Person,
    PersonFormat, Readers, Right, Role, Segment, Slice, Time, Writers, fingerprint, json, metrics,
};
pub use compat::{
    Call, Error, Result, actions, counter, log, order, poll, status, stock, store, tick,
};
pub use resource::{
    COPIES, Freshness, Gate, GatePatch, HEAD_AGE_MAX, Keyed, Kind, PEAK_MAX, RateLimit,
};
pub use storage::{BULK_BUDGET, CROWD_BUDGET, Env, EnvBuilder, Tables};

/// How the operations of [`polls`], [`sales`] and [`counters`] fail.
pub mod error {
    pub use crate::base::{Error, FoundState, Result};
}
