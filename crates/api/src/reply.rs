//! Successful replies, and who may cache them.

use std::marker::PhantomData;

use axum::extract::FromRequestParts;
use axum::response::{IntoResponse, Response};
use http::header::{
    AUTHORIZATION, CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY, X_CONTENT_TYPE_OPTIONS,
};
use http::request::Parts;
use http::{HeaderValue, StatusCode};
use serde::Serialize;
use serde_json::json;
use throng_core::Id;
use throng_core::error::Error;
use utoipa::ToSchema;

use crate::context::Context;
use crate::describe::{Describe, Operation};
use crate::problem::Problem;

pub(crate) type Reply<T> = Result<Success<T>, Problem>;

/// A response whose body the document describes as a `T`.
pub(crate) struct Success<T>(Response, PhantomData<fn() -> T>);

impl<T> Success<T> {
    fn new(response: Response) -> Self {
        Self(response, PhantomData)
    }

    /// For a body that fits the schema of another type.
    pub fn described_as<U>(self) -> Success<U> {
        Success::new(self.0)
    }
}

impl<T> IntoResponse for Success<T> {
    fn into_response(self) -> Response {
        self.0
    }
}

impl<T: ToSchema> Describe for Reply<T> {
    fn describe(operation: &mut Operation) {
        let content = json!({"application/json": {"schema": operation.schema::<T>()}});
        operation.successes().for_each(|response| response["content"] = content.clone());
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Deleted {
    id: Id,
    deleted: bool,
}

/// A reply that nobody may keep.
pub(crate) fn json<T: Serialize>(status: StatusCode, body: &T) -> Reply<T> {
    Ok(Success::new(uncached(status, text(body)?)))
}

pub(crate) fn ok<T: Serialize>(body: &T) -> Reply<T> {
    json(StatusCode::OK, body)
}

/// The same, for a body that is JSON already.
pub(crate) fn written<T>(text: String) -> Success<T> {
    Success::new(uncached(StatusCode::OK, text))
}

/// The answer to a `PUT`.
pub(crate) fn created<T: Serialize>((body, is_new): (T, bool)) -> Reply<T> {
    json(if is_new { StatusCode::CREATED } else { StatusCode::OK }, &body)
}

/// The answer to a `DELETE`.
pub(crate) fn deleting(id: &Id) -> Reply<Deleted> {
    json(StatusCode::ACCEPTED, &Deleted { id: id.clone(), deleted: true })
}

/// The answer to a request with an idempotency key, which may be a repeat.
pub(crate) fn keyed<T: Serialize>(status: StatusCode, body: &T, is_replay: bool) -> Reply<T> {
    let mut response = json(status, body)?;
    if is_replay {
        response.0.headers_mut().insert("idempotent-replayed", HeaderValue::from_static("true"));
    }
    Ok(response)
}

/// What a read's request says about caching.
pub(crate) struct Caching {
    has_token: bool,
    if_none_match: Option<HeaderValue>,
}

impl<S: Sync> FromRequestParts<S> for Caching {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let has_identity = parts.extensions.get::<Context>().is_none_or(|c| c.identity.is_some());
        Ok(Self {
            has_token: has_identity || parts.headers.contains_key(AUTHORIZATION),
            if_none_match: parts.headers.get(IF_NONE_MATCH).cloned(),
        })
    }
}

impl Describe for Caching {
    fn describe(operation: &mut Operation) {
        let text = json!({"type": "string"});
        operation.takes(json!({"name": "If-None-Match", "in": "header", "schema": text}));
        operation.json["responses"]["304"] = json!({"description": "The reply that `If-None-Match` names is still the current one."});
        let tag = json!({"description": "Absent when the request had a token.", "schema": text});
        operation.replies_with_header("ETag", &tag);
        let control = json!({
            "description": "A reply to a request with a token is never cached.",
            "required": true,
            "schema": {"type": "string", "enum": ["public, max-age=1", "no-store"]},
        });
        operation.replies_with_header("Cache-Control", &control);
    }
}

impl Caching {
    /// [`reply`](Self::reply) for a read that can find nothing. That too may be kept for a second, or a
    /// crowd that comes before the poll exists would all reach the table.
    pub fn reply_if_found<T: Serialize>(&self, read: Result<T, Error>) -> Reply<T> {
        match read {
            Err(missing @ Error::NotFound(_)) if !self.has_token => {
                Ok(Success::new(kept_a_second(Problem::from(missing).into_response())))
            }
            read => self.reply(&read?),
        }
    }

    /// A read that anyone may keep for a second, unless it was asked for with a token.
    pub fn reply<T: Serialize>(&self, body: &T) -> Reply<T> {
        let text = text(body)?;
        if self.has_token {
            return Ok(Success::new(uncached(StatusCode::OK, text)));
        }
        // `as_of` is part of the tag: after a 304, a cache would go on showing the old one.
        let tag = format!("\"{}\"", throng_core::fingerprint(&[&text]));
        let held = self.if_none_match.as_ref().and_then(|tags| tags.to_str().ok());
        let is_held = (held.unwrap_or_default().split(','))
            .map(|held| held.trim().trim_start_matches("W/"))
            .any(|held| held == tag || held == "*");
        let mut response = if is_held {
            uncached(StatusCode::NOT_MODIFIED, String::new())
        } else {
            uncached(StatusCode::OK, text)
        };
        response.headers_mut().extend(HeaderValue::try_from(tag).map(|tag| (ETAG, tag)));
        Ok(Success::new(kept_a_second(response)))
    }
}

fn kept_a_second(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("public, max-age=1"));
    headers.insert(VARY, HeaderValue::from_static("Authorization"));
    response
}

fn text(body: &impl Serialize) -> Result<String, Problem> {
    serde_json::to_string(body).map_err(|cause| Error::Internal(cause.to_string()).into())
}

fn uncached(status: StatusCode, json: String) -> Response {
    let mut response = Response::new(json.into());
    *response.status_mut() = status;
    let headers = response.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
