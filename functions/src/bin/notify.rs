//! Sends events from the orders table's stream, and each minute those that were kept.

use std::sync::Arc;
use std::time::Duration;

use aws_lambda_events::dynamodb::EventRecord;
use lambda_runtime::LambdaEvent;
use serde::Deserialize;
use throng_events::{CONCURRENCY_DEFAULT, Destination, EventBridge, Notifier, Webhook};
use throng_functions::aws::Aws;
use throng_functions::{Error, Lambda, kafka, settings, time_left};
use tokio::sync::Mutex;

/// It ends before the schedule starts the next.
const SWEEP_BUDGET: Duration = Duration::from_secs(50);

#[derive(Deserialize)]
struct Wake {
    /// The schedule sends none.
    #[serde(rename = "Records")]
    records: Option<Vec<EventRecord>>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Error> {
    let lambda = Lambda::start()?;
    let notifier = Mutex::new(Notifier::new(lambda.env.clone(), destinations(&lambda.aws)?));
    lambda
        .consume(async |LambdaEvent::<Wake> { payload, context }| {
            let notifier = &mut *notifier.lock().await;
            let Some(records) = payload.records else {
                let report = lambda.telemetry.report("sweep", &context.request_id);
                report.metric("KeptEvents", notifier.sweep(SWEEP_BUDGET).await?).write();
                return Ok(None);
            };
            Ok(Some(throng_delivery::handle(notifier, &records, time_left(&context)).await))
        })
        .await
}

fn destinations(aws: &Aws) -> Result<Vec<Arc<dyn Destination>>, Error> {
    let mut all = Vec::<Arc<dyn Destination>>::new();
    if let Some(url) = settings::optional("THRONG_WEBHOOK_URL") {
        let signer = aws.secret(settings::required("THRONG_WEBHOOK_SECRET_ARN")?).into();
        let at_once =
            settings::parsed("THRONG_WEBHOOK_CONCURRENCY")?.unwrap_or(CONCURRENCY_DEFAULT);
        all.push(Arc::new(Webhook::new(&url, signer, at_once, aws.http.clone())?));
    }
    if let Some(bus) = settings::optional("THRONG_EVENT_BUS_ARN") {
        all.push(Arc::new(EventBridge {
            bus,
            endpoint: aws.endpoint("EVENTBRIDGE", "events"),
            region: aws.region.clone(),
            credentials: aws.credentials.clone(),
            http: aws.http.clone(),
            checked_at: Default::default(),
        }));
    }
    if let Some(topic) = settings::optional("THRONG_KAFKA_TOPIC_OUT") {
        all.push(kafka::producer(aws, topic)?);
    }
    Ok(all)
}
