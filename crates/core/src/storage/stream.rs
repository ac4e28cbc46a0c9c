//! The Kinesis stream that an environment may have beside its tables.

use std::time::Duration;

use aws_sdk_kinesis::Client;
use aws_sdk_kinesis::config::Builder;

use super::Env;
use super::sdk::single_try_client;
use crate::base::{Error, Result};

/// The least that Kinesis keeps a record.
const RETENTION_MIN: Duration = Duration::from_secs(24 * 60 * 60);

/// A stream, for [`EnvBuilder::log`](EnvBuilder::log).
#[derive(Clone, Debug)]
pub struct Log {
    client: Client,
    stream: String,
    retention: Option<Duration>,
}

impl Log {
    /// Each call is sent once: the SDK's own retry would log an add twice after a lost reply.
    pub fn new(config: Builder, stream: impl Into<String>) -> Self {
        let client = single_try_client!(aws_sdk_kinesis, config);
        Self { client, stream: stream.into(), retention: Some(RETENTION_MIN) }
    }

    /// How long the stream keeps a record that nobody has read: `None` for ever. The default is 24
    /// hours. Saying more than is true could let a poll be certified without ballots that expired.
    pub fn with_retention(self, retention: Option<Duration>) -> Self {
        Self { retention, ..self }
    }

    pub fn stream(&self) -> &str {
        &self.stream
    }

    pub(crate) fn client(&self) -> &Client {
        &self.client
    }

    pub(crate) fn retention(&self) -> Option<Duration> {
        self.retention
    }

    /// The log that an admin's request for buffered ingest would use.
    pub(crate) fn offered(env: &Env) -> Result<&Self> {
        let cause = "buffered needs a log, and this deployment has none: turn it on, or use direct";
        env.log().ok_or_else(|| Error::invalid("ingest", cause))
    }

    /// The log of a resource that is already buffered.
    pub(crate) fn of(env: &Env) -> Result<&Self> {
        env.log().ok_or_else(|| Error::internal("ingest is buffered, but no log is configured"))
    }
}
