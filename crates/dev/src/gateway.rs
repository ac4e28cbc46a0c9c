//! Stands in for API Gateway: says who is calling, and hands the request to an environment.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use http::header::ORIGIN;
use http::{Method, StatusCode};
use throng_api::guests::Guests;
use throng_api::{Context, Function, Problem, body_bytes_max};
use tokio::runtime::Handle;
use tokio::task::JoinSet;
use tower::{Layer, ServiceExt, service_fn};
use tower_http::cors::CorsLayer;
use tracing::{Instrument, debug_span};

use crate::body::Room;
use crate::environments::Environments;
use crate::health::Health;
use crate::hosts::Hosts;
use crate::{hub, tokens};

/// Every route of `throng dev`.
#[derive(Clone)]
pub struct Gateway(Arc<Shared>);

struct Shared {
    router: Router,
    environments: Environments,
    health: Health,
    room: Room,
    hosts: Hosts,
    cors: CorsLayer,
    guests: Arc<Guests>,
    /// Where large bodies and long lists are dealt with, so that they hold up no crowd.
    pool: Handle,
}

impl Gateway {
    /// Mounts every function, beside the `local_routes` that only `throng dev` has.
    pub(crate) fn new(
        environments: Environments,
        health: Health,
        hosts: Hosts,
        guests: Guests,
        local_routes: Router,
    ) -> Self {
        let reporter = health.clone();
        let router = throng_api::router(&Function::ALL)
            .route("/health", get(async move || reporter.report()))
            .merge(local_routes)
            // Builds each route's service now, and not again for every request.
            .with_state(());
        Self(Arc::new(Shared {
            router,
            environments,
            health,
            room: Room::new(),
            cors: hosts.cors(),
            hosts,
            guests: Arc::new(guests),
            pool: Handle::current(),
        }))
    }

    /// Answers a request that came from `peer`.
    pub async fn handle(&self, request: Request, peer: IpAddr) -> Response {
        if let Err(problem) = self.0.hosts.check(&request) {
            return problem.into_response();
        }
        if !request.headers().contains_key(ORIGIN) {
            return self.invoke(request, peer).await;
        }
        let is_preflight = request.method() == Method::OPTIONS;
        let invoke = |request| async move { Ok::<_, Infallible>(self.invoke(request, peer).await) };
        let Ok(mut response) =
            Box::pin(self.0.cors.layer(service_fn(invoke)).oneshot(request)).await;
        if is_preflight {
            // As API Gateway answers it.
            *response.status_mut() = StatusCode::NO_CONTENT;
        }
        response
    }

    async fn invoke(&self, request: Request, peer: IpAddr) -> Response {
        let Shared { router, environments, health, room, guests, pool, .. } = &*self.0;
        let (mut head, body) = request.into_parts();
        let limit = body_bytes_max(&head.method, head.uri.path());
        let (body, share) = match room.receive(body, limit).await {
            Ok(received) => received,
            Err(problem) => return problem.into_response(),
        };
        if !head.method.is_safe()
            && let Some(problem) = health.problem()
        {
            return problem.into_response();
        }
        head.extensions.insert(Context {
            env: environments.for_next_request(),
            identity: tokens::identity(&head.headers),
            source_ip: Some(peer),
        });
        head.extensions.insert(guests.keys.clone());
        if head.uri.path() == "/v1/guests" {
            head.extensions.insert(guests.clone());
        }
        match tokens::viewer(&head.headers) {
            Ok(Some(viewer)) => drop(head.extensions.insert(Arc::new(viewer))),
            Ok(None) => {}
            Err(error) => return Problem::from(error).into_response(),
        }
        if head.uri.path().starts_with("/v1/live/")
            && let Some(endpoint) = hub::endpoint(&head.headers)
        {
            head.extensions.insert(endpoint);
        }
        let span = debug_span!("request", method = %head.method);
        let is_bulk = share.is_some() || head.uri.query().is_some_and(|it| it.contains("limit="));
        let answer = router.clone().oneshot(Request::from_parts(head, body)).instrument(span);
        let Ok(response) = match is_bulk {
            false => answer.await,
            true => {
                let mut task = JoinSet::new();
                task.spawn_on(answer, pool);
                task.join_all().await.remove(0)
            }
        };
        health.explain(response)
    }
}
