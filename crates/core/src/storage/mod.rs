//! DynamoDB as the layers above see it: keys, typed records, reads and writes within a deadline,
//! and what each of the store's errors says about whether a write happened.

mod call;
mod env;
mod fault;
mod group;
mod inserts;
mod item;
mod lease;
mod once;
mod operation;
mod parallel;
mod read;
mod retries;
mod sdk;
mod stored;
mod stream;
mod tables;
mod write;

use aws_sdk_dynamodb::Client;
use aws_sdk_dynamodb::config::Builder;

pub use call::{BULK_BUDGET, CROWD_BUDGET, Call};
pub use env::{Env, EnvBuilder};
pub(crate) use fault::{Cause, Contention};
pub(crate) use group::Group;
pub(crate) use inserts::Inserts;
pub use item::{Item, Key, Partition, Table};
pub use lease::{Lease, LeaseRecord, Leased};
pub(crate) use once::ReadOnce;
pub use operation::Operation;
pub(crate) use parallel::{ALL_AT_ONCE, each_in_parallel, in_parallel};
pub use read::Query;
pub(crate) use sdk::Dispatch;
pub use stored::{Stored, as_json, millis};
pub(crate) use stored::{bytes, flag, packed};
pub use stream::Log;
pub use tables::Tables;
pub use write::{Failures, TRANSACTION_WRITES_MAX, Write};
pub(crate) use write::{Outcome, WRITE_TIME_MIN};

/// A client that sends each call once. The SDK's own retry would repeat an `ADD` whose reply was
/// lost, and sleep for up to a second on a throttle, so retries and timeouts are Throng's.
pub fn client(config: Builder) -> Client {
    sdk::single_try_client!(aws_sdk_dynamodb, config)
}
