//! The event that Lambda passes to a consumer, and the reply it expects.

use std::time::Duration;

use aws_lambda_events::dynamodb::EventRecord;
use aws_lambda_events::streams::{DynamoDbBatchItemFailure, DynamoDbEventResponse};
use serde_dynamo::AttributeValue;
use throng_core::Time;

use crate::{Consumer, NewImage};

/// Handles one invocation, which has `remaining` left. The reply names the first record to send
/// again, so the mapping needs `ReportBatchItemFailures`.
pub async fn handle<C: Consumer>(
    consumer: &mut C,
    records: &[EventRecord],
    remaining: Duration,
) -> DynamoDbEventResponse {
    let changes: Vec<_> = records.iter().map(change).collect();
    let done = consumer.consume(&changes, remaining.saturating_sub(C::WIND_DOWN)).await;
    let mut reply = DynamoDbEventResponse::default();
    if let Some(record) = records.get(done) {
        let mut failure = DynamoDbBatchItemFailure::default();
        failure.item_identifier = record.change.sequence_number.clone();
        reply.batch_item_failures.push(failure);
    }
    reply
}

fn change(EventRecord { change, .. }: &EventRecord) -> NewImage {
    let attributes = change.new_image.iter().filter_map(|(name, value)| match value {
        AttributeValue::S(text) | AttributeValue::N(text) => Some((name.clone(), text.clone())),
        _ => None,
    });
    let at = Time::from_millis(change.approximate_creation_date_time.timestamp_millis());
    NewImage { at, attributes: attributes.collect() }
}
