//! One HTTP connection, and the requests that it can send.

use std::fmt::Display;
use std::net::SocketAddr;

use anyhow::{Context, Result, ensure};
use http::header::{AUTHORIZATION, CONTENT_TYPE, HOST};
use http::{HeaderMap, HeaderValue};
use http_body_util::BodyExt;
use hyper::body::Bytes;
use hyper::client::conn::http1::{self, SendRequest};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpStream;

#[derive(Debug)]
pub struct Request {
    /// A method and a path.
    route: String,
    body: String,
    headers: HeaderMap,
}

impl Request {
    pub fn public(route: impl Into<String>) -> Self {
        let headers = [(HOST, "localhost"), (CONTENT_TYPE, "application/json")];
        let headers = headers.map(|(name, value)| (name, HeaderValue::from_static(value)));
        Self { route: route.into(), body: String::new(), headers: HeaderMap::from_iter(headers) }
    }

    pub fn as_admin(route: impl Into<String>) -> Self {
        let mut request = Self::public(route);
        request.headers.insert(AUTHORIZATION, HeaderValue::from_static("Bearer dev-admin:bench"));
        request
    }

    /// An admin's, with a body.
    pub fn new(route: impl Into<String>, body: impl ToString) -> Self {
        Self { body: body.to_string(), ..Self::as_admin(route) }
    }

    pub fn by(self, token: &str) -> Self {
        self.with("authorization", format!("Bearer {token}"))
    }

    pub fn by_user(self, number: u64) -> Self {
        self.by(&format!("dev:v{number}"))
    }

    pub fn keyed(self, key: impl Display) -> Self {
        self.with("idempotency-key", key.to_string())
    }

    fn with(mut self, header: &'static str, value: String) -> Self {
        self.headers.insert(header, value.try_into().expect("tokens and keys are plain text"));
        self
    }
}

pub struct Client(SendRequest<String>);

impl Client {
    pub async fn connect(address: SocketAddr) -> Result<Self> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        let (sender, io) = http1::handshake(TokioIo::new(socket)).await?;
        tokio::spawn(io);
        Ok(Self(sender))
    }

    /// Gives the reply's status and body.
    pub async fn request(&mut self, request: &Request) -> Result<(u16, Bytes)> {
        let (method, path) = request.route.split_once(' ').context("a route with no method")?;
        let mut sent =
            http::Request::builder().method(method).uri(path).body(request.body.clone())?;
        sent.headers_mut().clone_from(&request.headers);
        self.0.ready().await?;
        let reply = self.0.send_request(sent).await?;
        Ok((reply.status().as_u16(), reply.collect().await?.to_bytes()))
    }

    /// The same, as an admin.
    pub async fn send(&mut self, route: &str, body: &str) -> Result<(u16, Bytes)> {
        self.request(&Request::new(route, body)).await
    }

    /// The JSON of a reply that must be a success.
    pub async fn json(&mut self, route: &str, body: &str) -> Result<Value> {
        let (status, reply) = self.send(route, body).await?;
        ensure!(status < 300, "{route}: {status} {}", String::from_utf8_lossy(&reply));
        Ok(serde_json::from_slice(&reply)?)
    }
}
