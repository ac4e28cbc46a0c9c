//! What Throng's Lambda functions share: settings, AWS clients, logs and metrics, and the way in
//! from API Gateway. Each `main` in `bin/` connects these to one part of the product.
//!
//! This crate is internal to Throng: its API may change in any release.

pub mod aws;
pub mod console;
pub mod gateway;
pub mod guests;
#[cfg_attr(not(feature = "kafka"), path = "no_kafka.rs")]
pub mod kafka;
pub mod recount;
pub mod settings;
pub mod telemetry;

use std::time::{Duration, SystemTime};

use aws_sdk_dynamodb::types::AttributeValue;
use lambda_runtime::{Context, LambdaEvent, service_fn};
use serde::Serialize;
use serde::de::DeserializeOwned;
use throng_core::log::Log;
use throng_core::{Env, Tables};

pub use lambda_runtime::Error;

use aws::Aws;
use telemetry::Telemetry;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The longest that a start waits for its connections.
const CONNECT_WITHIN: Duration = Duration::from_secs(1);

/// What a function builds once, at its cold start.
pub struct Lambda {
    pub env: Env,
    pub aws: Aws,
    pub telemetry: Telemetry,
}

impl Lambda {
    pub fn start() -> Result<Self, Error> {
        telemetry::start_logs();
        let aws = Aws::from_environment()?;
        let tables = Tables {
            main: settings::required("THRONG_TABLE")?,
            orders: settings::required("THRONG_ORDERS_TABLE")?,
            agenda: settings::required("THRONG_AGENDA_TABLE")?,
        };
        let client = throng_core::store::client((&aws.config("DYNAMODB")).into());
        let log = settings::optional("THRONG_LOG_STREAM")
            .map(|stream| Log::new((&aws.config("KINESIS")).into(), stream));
        let has_events = settings::parsed("THRONG_HAS_EVENTS")?.unwrap_or_default();
        let topic = settings::optional("THRONG_KAFKA_TOPIC_IN");
        let env = Env::builder(client, tables).log(log).topic(topic).events(has_events);
        let env = env.memory_mb(settings::parsed("AWS_LAMBDA_FUNCTION_MEMORY_SIZE")?).build();
        Ok(Self { telemetry: Telemetry::new(env.clone()), env, aws })
    }

    /// Opens the connections that a request needs, so that the first one does not spend its
    /// deadline on DNS and TLS. If that fails, the request connects by itself.
    pub async fn connect(&self) {
        // A key that nothing has and no other start asks for, so that a crowd of them heats none.
        let key = AttributeValue::S(self.env.token());
        let read = self.env.client().get_item().table_name(&self.env.tables().main);
        let table = read.key("pk", key.clone()).key("sk", key).send();
        let log = async {
            if self.env.log().is_some() {
                let _ = self.aws.connect("KINESIS").await;
            }
        };
        let _ = tokio::time::timeout(CONNECT_WITHIN, async { tokio::join!(table, log) }).await;
    }

    /// Gives each event to `handler`, then writes the metrics that it left in [`Self::env`].
    pub async fn consume<Event: DeserializeOwned, Reply: Serialize>(
        &self,
        handler: impl AsyncFn(LambdaEvent<Event>) -> Result<Reply, Error>,
    ) -> Result<(), Error> {
        lambda_runtime::run(service_fn(async |event: LambdaEvent<Event>| {
            let report = self.telemetry.report("batch", &event.context.request_id);
            let reply = handler(event).await;
            report.write();
            reply
        }))
        .await
    }
}

/// Until Lambda's timeout.
pub fn time_left(context: &Context) -> Duration {
    context.deadline().duration_since(SystemTime::now()).unwrap_or_default()
}
