//! What a build without the feature `kafka` says when it is asked for Kafka.

use std::sync::Arc;

use throng_events::Destination;

use crate::aws::Aws;
use crate::{Error, Lambda};

const MISSING: &str = "this build has no Kafka: build it again with `make dist KAFKA=1`";

pub async fn consume(_: &Lambda) -> Result<(), Error> {
    Err(MISSING.into())
}

pub fn producer(_: &Aws, _: String) -> Result<Arc<dyn Destination>, Error> {
    Err(MISSING.into())
}
