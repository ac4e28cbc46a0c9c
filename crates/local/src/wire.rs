//! AWS's JSON protocol, as a connector sees it.

use aws_smithy_runtime_api::client::orchestrator::{HttpRequest, HttpResponse};
use aws_smithy_runtime_api::http::StatusCode;
use aws_smithy_types::body::SdkBody;
use serde_json::{Value, json};

pub(crate) const TARGET: &str = "x-amz-target";

/// The action that a request names, such as `PutItem`.
pub(crate) fn action(request: &HttpRequest) -> &str {
    action_in(request.headers().get(TARGET))
}

pub(crate) fn action_in(target: Option<&str>) -> &str {
    target.and_then(|target| target.rsplit('.').next()).unwrap_or_default()
}

pub(crate) fn body(request: &HttpRequest) -> &[u8] {
    request.body().bytes().unwrap_or_default()
}

pub(crate) fn response(status: u16, body: impl Into<SdkBody>) -> HttpResponse {
    let status = StatusCode::try_from(status).expect("callers pass real HTTP statuses");
    let mut response = HttpResponse::new(status, body.into());
    response.headers_mut().insert("content-type", "application/x-amz-json-1.0");
    response
}

/// An error reply, which the SDK turns into the exception named by `code`.
pub(crate) fn error(status: u16, code: &str, message: &str) -> HttpResponse {
    response(status, json!({ "__type": code, "message": message }).to_string())
}

/// The message of an error reply.
pub(crate) fn message(response: &HttpResponse) -> String {
    let body = serde_json::from_slice(response.body().bytes().unwrap_or_default());
    body.map_or(String::new(), |body: Value| body["message"].as_str().unwrap_or_default().into())
}
