//! Kafka, in a build with the feature `kafka`.

use std::sync::Arc;

use throng_events::Destination;
use throng_kafka::{Cluster, Login, Producer};

use crate::aws::Aws;
use crate::{Error, Lambda, settings, time_left};

/// Serves the batches of Lambda's Kafka mapping.
pub async fn consume(lambda: &Lambda) -> Result<(), Error> {
    lambda
        .consume(async |event| {
            Ok(throng_kafka::handle(&lambda.env, event.payload, time_left(&event.context)).await?)
        })
        .await
}

pub fn producer(aws: &Aws, topic: String) -> Result<Arc<dyn Destination>, Error> {
    let brokers = settings::required("THRONG_KAFKA_BROKERS")?;
    let login = match settings::optional("THRONG_KAFKA_SECRET_ARN") {
        Some(arn) => Some(Login {
            mechanism: settings::required("THRONG_KAFKA_AUTHENTICATION")?.parse()?,
            secret: aws.secret(arn),
        }),
        None => None,
    };
    let cluster = Cluster { brokers: brokers.split(',').map(str::to_owned).collect(), login };
    Ok(Arc::new(Producer::new(cluster, topic)))
}
