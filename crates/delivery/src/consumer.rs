//! The stream as a consumer sees it.

use std::collections::HashMap;
use std::time::Duration;

use aws_sdk_dynamodbstreams::types::{AttributeValue, StreamRecord};
use throng_core::Time;

/// The size of the stream's batches. A full one has more behind it.
pub const RECORDS_MAX: usize = 1_000;

/// An item of the orders table, as one write left it.
#[derive(Clone, Debug)]
pub struct NewImage {
    /// The stream's time for it, which is rounded down.
    pub at: Time,
    /// Its strings and numbers. A deleted item has none.
    pub attributes: HashMap<String, String>,
}

pub trait Consumer: Send {
    /// How long past its budget [`consume`](Self::consume) may take.
    const WIND_DOWN: Duration;

    /// Returns how many of the leading changes are done with. The rest must be offered again.
    fn consume(
        &mut self,
        changes: &[NewImage],
        budget: Duration,
    ) -> impl Future<Output = usize> + Send;

    /// Hears from [`follow`](crate::follow) that a backlog has ended.
    fn caught_up(&mut self) -> impl Future<Output = ()> + Send;
}

impl From<&StreamRecord> for NewImage {
    fn from(record: &StreamRecord) -> Self {
        let at = record.approximate_creation_date_time.map_or(0, |at| at.secs() * 1_000);
        let attributes =
            record.new_image.iter().flatten().filter_map(|(name, value)| match value {
                AttributeValue::S(text) | AttributeValue::N(text) => {
                    Some((name.clone(), text.clone()))
                }
                _ => None,
            });
        Self { at: Time::from_millis(at), attributes: attributes.collect() }
    }
}
