//! Background work, started each minute by the schedule and at once by a write to the agenda.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use lambda_runtime::{LambdaEvent, service_fn};
use serde::Deserialize;
use serde::de::IgnoredAny;
use throng_api::live::AppSync;
use throng_core::events::destination::turned_on_at;
use throng_core::polls::share_recounts;
use throng_core::tick::{self, Options, Publisher};
use throng_events::START_DELAY_MAX;
use throng_functions::recount::RecountFunction;
use throng_functions::{Error, Lambda, settings, time_left};

/// The schedule may be a minute late, so runs of two minutes and a little always overlap.
const RUN_FOR: Duration = Duration::from_secs(130);

/// Left before Lambda's timeout, to hand over the lease.
const TIMEOUT_MARGIN: Duration = Duration::from_secs(10);

/// Several times in each minute that the alarms look at.
const REPORT_EVERY: Duration = Duration::from_secs(15);

const DAY_SECONDS: u64 = 86_400;

#[derive(Deserialize)]
struct Wake {
    /// Only the agenda's stream sends these.
    #[serde(rename = "Records")]
    records: Option<IgnoredAny>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Error> {
    let lambda = Lambda::start()?;
    let publisher = publisher(&lambda);
    if let Some(recount) = RecountFunction::of_stack(&lambda.aws) {
        share_recounts(&lambda.env, Arc::new(recount));
    }
    let key_expires = settings::parsed("THRONG_EVENTS_KEY_EXPIRES")?;
    let has_events = settings::parsed("THRONG_HAS_EVENTS")?.unwrap_or(false);
    lambda_runtime::run(service_fn(async |event: LambdaEvent<Wake>| {
        // `notify` would do this too, but later if it cannot run at first.
        if has_events && let Err(error) = turned_on_at(&lambda.env, START_DELAY_MAX).await {
            tracing::warn!(%error, "cannot note when events were turned on");
        }
        let limit = time_left(&event.context).saturating_sub(TIMEOUT_MARGIN);
        let options = Options { run_for: RUN_FOR.min(limit), limit, publisher: publisher.clone() };
        let keep_reporting = async {
            loop {
                report(&lambda, &event, key_expires);
                tokio::time::sleep(REPORT_EVERY).await;
            }
        };
        tokio::select! {
            biased;
            () = keep_reporting => {}
            () = tick::run(&lambda.env, options) => report(&lambda, &event, key_expires),
        }
        Ok::<_, Error>(())
    }))
    .await
}

fn publisher(lambda: &Lambda) -> Option<Arc<dyn Publisher>> {
    Some(Arc::new(AppSync {
        host: settings::optional("THRONG_EVENTS_HTTP_HOST")?,
        region: lambda.aws.region.clone(),
        credentials: lambda.aws.credentials.clone(),
        http: lambda.aws.http.clone(),
    }))
}

fn report(lambda: &Lambda, event: &LambdaEvent<Wake>, key_expires: Option<u64>) {
    let woken_by = if event.payload.records.is_some() { "agenda" } else { "schedule" };
    let mut report = (lambda.telemetry.report("tick", &event.context.request_id))
        .field("woken_by", woken_by)
        .metric("TickAlive", 1);
    if let Some(expires) = key_expires {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        report = report.metric("EventsKeyDaysLeft", expires.saturating_sub(now) / DAY_SECONDS);
    }
    report.write();
}
