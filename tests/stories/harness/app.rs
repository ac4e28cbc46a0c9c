//! `throng dev` inside the test's process, on tables of its own.

use std::collections::HashMap;
use std::ops::Deref;
use std::path::Path;
use std::time::Duration;

use aws_sdk_dynamodb::types::AttributeValue;
use clap::Parser;
use jiff::{SignedDuration, Timestamp};
use tempfile::TempDir;
use throng::dev::{Options, Server};
use throng_core::{Clock, Env};

use super::{Api, external_endpoint, fresh_table_name};

/// Where virtual time starts, so that no story depends on when it is run.
const START: &str = "2030-01-08T10:20:00Z";

pub struct App {
    api: Api,
    server: Server,
    options: Options,
    clock: Clock,
    directory: Option<TempDir>,
}

impl App {
    /// Starts on virtual time, unless the store is outside the process. Call it once in a test.
    pub async fn start() -> Self {
        Self::start_with(&[]).await
    }

    /// The same, with flags of `throng dev`. There are three environments unless they say not.
    /// It is seeded, so that a story which passes once does not fail by chance.
    pub async fn start_with(flags: &[&str]) -> Self {
        Self::start_virtual(options(&[&["--memory", "--seed", "1"], flags].concat()), None).await
    }

    /// The same, with DynamoDB's latency, limits and conflicts, so that racing calls interleave.
    pub async fn start_contended(environments: &str) -> Self {
        Self::start_with(&["--realistic", "--fault-chance", "0", "--environments", environments])
            .await
    }

    /// The same, with a data directory, so that it can [`restart`](Self::restart).
    pub async fn start_on_disk(flags: &[&str]) -> Self {
        let directory = TempDir::new().unwrap();
        let place = ["--data-dir", directory.path().to_str().unwrap()];
        Self::start_virtual(options(&[&place, flags].concat()), Some(directory)).await
    }

    /// Starts on virtual time at `time`, always on the embedded store in this data directory.
    pub async fn start_in(directory: &Path, time: &str) -> Self {
        let flags = ["dev", "--port", "0", "--data-dir", directory.to_str().unwrap()];
        tokio::time::pause();
        Self::start_exactly(Options::parse_from(flags), time).await
    }

    /// Starts at `time` with these options and no others. It leaves pausing time to the test.
    pub async fn start_exactly(options: Options, time: &str) -> Self {
        Self::start_at(Clock::starting_at(time.parse().unwrap()), options, None).await
    }

    /// Starts on real time, and is called through its socket.
    pub async fn listen(flags: &[&str]) -> Self {
        let options = options(&[&["--memory"], flags].concat());
        let server = Server::start(&options).await.unwrap();
        let api = Api::over_http(&server.url());
        Self { api, server, options, clock: Clock::default(), directory: None }
    }

    async fn start_virtual(options: Options, directory: Option<TempDir>) -> Self {
        let mut start = Clock::default().now();
        if options.dynamodb_endpoint.is_none() {
            tokio::time::pause();
            start = START.parse().unwrap();
        }
        Self::start_at(Clock::starting_at(start), options, directory).await
    }

    async fn start_at(clock: Clock, options: Options, directory: Option<TempDir>) -> Self {
        let server = Server::start_with_clock(&options, clock).await.unwrap();
        Self { api: Api::direct(server.gateway()), server, options, clock, directory }
    }

    /// Stops, stays down for `downtime`, and starts again with nothing but what was stored.
    pub async fn restart(self, downtime: Duration) -> Self {
        assert!(self.directory.is_some(), "only an app that was started on disk can restart");
        drop(self.api);
        self.server.stop().await;
        tokio::time::sleep(downtime).await;
        Self::start_at(self.clock, self.options, self.directory).await
    }

    pub async fn stop(self) {
        self.server.stop().await;
    }

    pub fn url(&self) -> String {
        self.server.url()
    }

    /// A new function environment on the same tables, for calling the library directly.
    pub fn environment(&self) -> Env {
        self.server.environment()
    }

    /// The time as the app sees it.
    pub fn now(&self) -> Timestamp {
        self.clock.now().to_string().parse().unwrap()
    }

    /// A time for a request's body, this many seconds from now.
    pub fn in_seconds(&self, seconds: i64) -> String {
        format!("{:.3}", self.now() + SignedDuration::from_secs(seconds))
    }

    /// Every item of every table.
    pub async fn stored_items(&self) -> Vec<HashMap<String, AttributeValue>> {
        let env = self.environment();
        let mut items = Vec::new();
        for table in [&env.tables().main, &env.tables().orders, &env.tables().agenda] {
            let scan = env.client().scan().table_name(table).consistent_read(true);
            items.extend(scan.into_paginator().items().send().try_collect().await.unwrap());
        }
        items
    }
}

impl Deref for App {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

fn options(flags: &[&str]) -> Options {
    let mut arguments = vec!["dev", "--port", "0"];
    if !flags.contains(&"--environments") {
        arguments.extend(["--environments", "3"]);
    }
    arguments.extend(flags);
    let mut options = Options::try_parse_from(arguments).unwrap();
    options.dynamodb_endpoint = options.dynamodb_endpoint.or_else(external_endpoint);
    if options.dynamodb_endpoint.is_some() && !flags.contains(&"--table") {
        options.table = fresh_table_name();
    }
    options
}
