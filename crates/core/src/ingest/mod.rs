//! Buffered ingest: a durable log, which is a Kinesis stream, in front of the table.
//!
//! A request appends a record to one of its resource's *lanes* and answers at once. The consumer
//! applies the records in batches, and keeps a *checkpoint* for each lane and shard: its totals, and
//! the last record that they include. One conditional write moves both, so a record counts once
//! however often, in whatever batches and to however many consumers it is delivered.

mod append;
pub(crate) mod barrier;
mod checkpoint;
mod consume;
mod lag;
mod lane;
mod read;
mod record;
pub mod set_aside;

pub(crate) use append::{Appends, Packer};
pub(crate) use checkpoint::{Checkpoint, Checkpoints};
pub(crate) use consume::{LaneBatch, Logged, Sink, apply_batch};
pub(crate) use lag::{report_lag, worst_lag};
pub(crate) use lane::Lane;
pub use lane::lanes_for;
pub use read::{Cursor, Shard};
pub use record::Record;
pub(crate) use record::{Body, Outgoing};
