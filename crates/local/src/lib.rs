//! DynamoDB and Kinesis inside the process, reached through the real AWS SDK.
//!
//! An [`Engine`] is always fast and never fails. [`Realistic`] gives it the limits and faults of
//! AWS, and can do the same for a [`Stream`]. Nothing here knows about Throng.

mod config;
mod disk;
mod engine;
mod log;
mod realistic;
mod statement;
mod wire;

pub use config::{endpoint_config, endpoint_streams_config};
pub use disk::{Damage, DiskFault, OpenError};
pub use engine::Engine;
pub use log::Stream;
pub use realistic::{Connection, Faults, Meter, Pressure, Realistic, Throughput, Usage};
