//! One `POST`. The connector follows no redirect and uses no proxy.

use std::error::Error;
use std::iter::successors;

use aws_smithy_runtime_api::client::http::{HttpConnector, SharedHttpConnector};
use aws_smithy_runtime_api::client::orchestrator::HttpRequest;
use http::{Request, StatusCode};
use http_body_util::BodyExt;

/// A longer reply is dropped with its connection.
const REPLY_BYTES_MAX: usize = 64 * 1024;

/// The reply's status, and as much of its body as can be read.
pub async fn post(
    http: &SharedHttpConnector,
    (url, headers): (&str, &[(&str, &str)]),
    body: String,
) -> Result<(StatusCode, Vec<u8>), String> {
    let request = (headers.iter())
        .fold(Request::post(url), |request, &(name, value)| request.header(name, value))
        .body(body.into());
    let request = HttpRequest::try_from(request.map_err(cause)?).map_err(cause)?;
    let reply = http.call(request).await.map_err(|it| format!("no answer: {}", cause(it)))?;
    let status = StatusCode::from(reply.status());
    let (mut frames, mut body) = (reply.into_body(), Vec::new());
    while body.len() < REPLY_BYTES_MAX
        && let Some(Ok(frame)) = frames.frame().await
    {
        body.extend_from_slice(&frame.into_data().unwrap_or_default());
    }
    Ok((status, body))
}

/// The innermost message, as the outer ones say only that a call failed.
pub fn cause(error: impl Error) -> String {
    let innermost = successors(error.source(), |&error| error.source()).last();
    innermost.map_or(error.to_string(), ToString::to_string)
}
