//! Serves a function's routes to the events of an API Gateway HTTP API.

mod event;
mod identity;
mod target;

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::response::{IntoResponse, Response};
use lambda_runtime::{LambdaEvent, service_fn};
use subtle::ConstantTimeEq;
use throng_api::guests::Guests;
use throng_api::{Context, Problem, refuse_guest};
use throng_core::Viewer;
use throng_core::guests::Keys;
use tower::ServiceExt;

use crate::{Error, Lambda, guests, settings};
use event::{Event, Reply};
use identity::ClaimNames;

/// CloudFront sets these, whatever the viewer sent.
const SECRET_HEADER: &str = "throng-origin-secret";
const VIEWER_HEADER: &str = "throng-viewer";
const COUNTRY_HEADER: &str = "cloudfront-viewer-country";

/// Where the edge sends a guest whose request has no route for guests. See `infra/routes.py`.
const NOT_FOR_GUESTS: &str = "ANY /guest/{other+}";

/// Answers requests until Lambda ends the process: one at a time, or on Managed Instances as many
/// as Lambda sends. Those have one vCPU for each environment, so there is one thread.
#[tokio::main(flavor = "current_thread")]
pub async fn serve(router: Router) -> Result<(), Error> {
    let secrets = ["THRONG_ORIGIN_SECRET", "THRONG_OTHER_ORIGIN_SECRET"];
    let lambda = Lambda::start()?;
    let gateway: &Gateway = Box::leak(Box::new(Gateway {
        guest_keys: guests::keys()?,
        guests: guests::making(&lambda.aws.http)?.map(Arc::new),
        lambda,
        router,
        origin_secrets: secrets.into_iter().filter_map(settings::optional).collect(),
        claim_names: ClaimNames::from_environment(),
    }));
    gateway.lambda.connect().await;
    let answer = service_fn(move |invocation| gateway.answer(invocation));
    // As a task, because Tokio polls the sockets again whenever it wakes `main`.
    tokio::spawn(lambda_runtime::run_concurrent(answer)).await?
}

struct Gateway {
    lambda: Lambda,
    router: Router,
    /// None where there is no CloudFront in front, and two while the secret is rotated.
    origin_secrets: Vec<String>,
    claim_names: ClaimNames,
    guest_keys: Option<Arc<Keys>>,
    guests: Option<Arc<Guests>>,
}

impl Gateway {
    async fn answer(&self, invocation: LambdaEvent<Event>) -> Result<Reply, Error> {
        let (event, telemetry) = (invocation.payload, &self.lambda.telemetry);
        // The route's template, not its path or query, which may name a voter or buyer.
        let report = (telemetry.report("request", &invocation.context.request_id))
            .field("gateway_request_id", event.request_context.request_id.as_deref())
            .field("route", event.route_key.as_deref());

        let response = telemetry.apart(self.route(event)).await.into_response();

        let outcome = response.extensions().get::<Problem>().map_or("ok", |problem| problem.code);
        report.field("status", response.status().as_u16()).outcome(outcome).write();
        Reply::of(response).await
    }

    async fn route(&self, mut event: Event) -> Result<Response, Problem> {
        if !self.came_the_right_way(&event) {
            let refusal = "call this API at its CloudFront address, the stack's Url";
            return Err(throng_core::error::Error::Forbidden(refusal).into());
        }
        let claims = event.take_claims();
        let token = event.header("authorization").unwrap_or_default();
        let context = Context {
            env: self.lambda.env.clone(),
            identity: claims.as_ref().and_then(|claims| self.claim_names.identity(claims, token)),
            source_ip: self.client_address(&event),
        };
        let country = self.said_by_the_edge(&event, COUNTRY_HEADER).map(str::to_owned);
        let viewer = Viewer { country, claims: claims.unwrap_or_default() };
        let target = target::of(&event);
        let is_refused = event.route_key.as_deref() == Some(NOT_FOR_GUESTS);
        let mut request = event.into_request(target)?;
        let extensions = request.extensions_mut();
        extensions.insert(context);
        extensions.insert(Arc::new(viewer));
        if let Some(keys) = &self.guest_keys {
            extensions.insert(keys.clone());
        }
        if let Some(guests) = &self.guests {
            extensions.insert(guests.clone());
        }
        if is_refused {
            return Err(refuse_guest(request.into_parts().0).await);
        }
        let Ok(response) = self.router.clone().oneshot(request).await;
        Ok(response)
    }

    fn came_the_right_way(&self, event: &Event) -> bool {
        let shown = event.header(SECRET_HEADER).unwrap_or_default().as_bytes();
        let is_shown = |secret: &String| shown.ct_eq(secret.as_bytes()).into();
        self.origin_secrets.is_empty() || self.origin_secrets.iter().any(is_shown)
    }

    /// With no CloudFront in front, anyone could have sent it.
    fn said_by_the_edge<'a>(&self, event: &'a Event, header: &str) -> Option<&'a str> {
        event.header(header).filter(|_| !self.origin_secrets.is_empty())
    }

    /// Behind CloudFront the peer is an edge server.
    fn client_address(&self, event: &Event) -> Option<IpAddr> {
        let header = self.said_by_the_edge(event, VIEWER_HEADER);
        let viewer = header.and_then(|viewer| viewer.parse().ok());
        viewer.or_else(|| event.request_context.http.source_ip.as_ref()?.parse().ok())
    }
}
