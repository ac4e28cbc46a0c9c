//! A data directory that has lost writes or been damaged, and a disk that is full.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Parser;
use tempfile::TempDir;
use throng::dev::{Options, Server};

use crate::harness::*;

/// The watermarks come first. A running server raises them last, so they are never ahead in a copy.
const FILES: [&str; 6] = [
    "witness/store",
    "witness/log",
    "store.sqlite",
    "store.sqlite-wal",
    "log.sqlite",
    "log.sqlite-wal",
];

const CHANGES: [fn(&mut Vec<u8>); 3] = [Vec::clear, halve, |bytes| bytes[..40].fill(b'x')];

fn halve(bytes: &mut Vec<u8>) {
    bytes.truncate(bytes.len() / 2);
}

/// A data directory as `kill -9` leaves it.
struct Crash(TempDir);

impl Crash {
    /// With the certified poll `done`, and one vote in each of `direct` and `buffered`. The last is
    /// still in the log.
    async fn during_a_show() -> Self {
        let live = Self(TempDir::new().unwrap());
        tokio::time::pause();
        let app = App::start_exactly(live.options(&[]), "2030-01-01T20:00:00Z").await;
        app.create_poll("done", json!({})).await;
        app.close_and_certify("done").await;
        app.create_poll("direct", json!({})).await;
        app.create_poll("buffered", json!({"ingest": "buffered"})).await;
        // A restart moves all that into the main files.
        app.stop().await;
        let app = live.start(&[]).await;
        app.vote("direct", "ana", &["a"]).await.is(201);
        app.vote("buffered", "ana", &["a"]).await.is(202);
        let crash = live.copy();
        app.stop().await;
        crash
    }

    fn copy(&self) -> Self {
        let copy = Self(TempDir::new().unwrap());
        fs::create_dir(copy.file("witness")).unwrap();
        for name in FILES {
            fs::copy(self.file(name), copy.file(name)).unwrap();
        }
        copy
    }

    fn with(&self, name: &str, change: impl FnOnce(&mut Vec<u8>)) -> Self {
        let (copy, mut bytes) = (self.copy(), fs::read(self.file(name)).unwrap());
        change(&mut bytes);
        fs::write(copy.file(name), bytes).unwrap();
        copy
    }

    /// Too large to be read before the start. SQLite ignores what follows its last page.
    fn enlarged(self) -> Self {
        let store = fs::File::options().write(true).open(self.file("store.sqlite")).unwrap();
        store.set_len(65 << 20).unwrap();
        self
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn options(&self, flags: &[&str]) -> Options {
        let place = ["dev", "--port", "0", "--data-dir", self.0.path().to_str().unwrap()];
        Options::parse_from(place.iter().chain(flags))
    }

    async fn start(&self, flags: &[&str]) -> App {
        App::start_exactly(self.options(flags), "2030-01-01T20:10:00Z").await
    }

    async fn assert_refused_for(&self, name: &str) {
        let Err(error) = Server::start(&self.options(&[])).await else { panic!("{name} passed") };
        let (error, path) = (format!("{error:#}"), self.file(name).display().to_string());
        assert!(error.contains(&path) && error.contains("--salvage"), "{error}");
    }
}

fn replace_all(bytes: &mut [u8], text: &str, by: &str) {
    let places = bytes.windows(text.len()).enumerate().filter(|(_, it)| *it == text.as_bytes());
    let places: Vec<_> = places.map(|(at, _)| at).collect();
    assert!(!places.is_empty(), "there is no {text}");
    places.into_iter().for_each(|at| bytes[at..][..by.len()].copy_from_slice(by.as_bytes()));
}

async fn assert_never_certified(app: &App, poll: &str) {
    app.command_poll(poll, "close").await.is(202);
    app.command_poll(poll, "certify").await.fails(409, "wrong_state");
    wait(30.0).await;
    app.read_poll(poll).await.has(json!({"state": "closed"}));
}

#[tokio::test]
async fn any_file_that_is_emptied_cut_overwritten_or_removed_is_named_with_the_remedy() {
    let crash = Crash::during_a_show().await;
    for name in FILES {
        // Damage to a main file is harmless where the write-ahead log has a newer version of the
        // page. The next test damages main files that have no such log.
        for change in CHANGES.iter().take(if name.ends_with(".sqlite") { 1 } else { 3 }) {
            crash.with(name, change).assert_refused_for(name).await;
        }
        let copy = crash.copy();
        fs::remove_file(copy.file(name)).unwrap();
        copy.assert_refused_for(name).await;
    }
    let without_log = crash.copy();
    for name in FILES.iter().filter(|name| name.contains("log")) {
        fs::remove_file(without_log.file(name)).unwrap();
    }
    without_log.assert_refused_for("log.sqlite").await;

    let app = crash.start(&[]).await;
    for poll in ["direct", "buffered"] {
        app.close_and_certify(poll).await.has(json!({"ballots": 1}));
    }
}

#[tokio::test]
async fn damage_inside_a_page_or_in_a_directory_of_the_first_release_is_refused() {
    let crash = Crash::during_a_show().await;
    let garbled = crash.with("store.sqlite", |bytes| replace_all(bytes, r#""format":{"#, "#"));
    garbled.assert_refused_for("store.sqlite").await;

    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/format-1");
    for (name, change) in
        ["store.sqlite", "log.sqlite"].iter().flat_map(|n| CHANGES.map(|c| (n, c)))
    {
        let (released, mut bytes) =
            (Crash(TempDir::new().unwrap()), fs::read(fixture.join(name)).unwrap());
        change(&mut bytes);
        fs::write(released.file(name), bytes).unwrap();
        released.assert_refused_for(name).await;
    }
}

#[tokio::test]
async fn a_large_store_is_read_while_it_serves_and_stops_the_server_if_it_is_damaged() {
    let large = Crash::during_a_show().await.enlarged();
    let sound = large.copy();
    let app = sound.start(&[]).await;
    app.close_and_certify("direct").await.has(json!({"ballots": 1}));
    app.stop().await;
    large.with("store.sqlite-wal", Vec::clear).assert_refused_for("store.sqlite-wal").await;

    let garbled =
        large.with("store.sqlite", |it| replace_all(&mut it[..1 << 20], "\"format\":{", "#"));
    let mut server = Server::start(&garbled.options(&[])).await.unwrap();
    let error = server.damage().await.to_string();
    assert!(error.contains("store.sqlite is damaged") && error.contains("--salvage"), "{error}");
    let vote = http::Request::post("/v1/polls/direct/votes").header("host", "localhost");
    let refusal =
        server.gateway().handle(vote.body(().into()).unwrap(), [127, 0, 0, 1].into()).await;
    assert_eq!(refusal.status(), 507);
    server.stop().await;
    garbled.assert_refused_for("store.sqlite").await;
    garbled.start(&["--salvage"]).await.read_poll("direct").await.is(404);
}

#[tokio::test]
async fn a_refusal_changes_nothing_so_the_file_can_be_put_back() {
    let crash = Crash::during_a_show().await;
    for name in ["store.sqlite", "store.sqlite-wal", "log.sqlite-wal"] {
        let damaged = crash.with(name, halve);
        damaged.assert_refused_for(name).await;
        fs::copy(crash.file(name), damaged.file(name)).unwrap();
        let app = damaged.start(&[]).await;
        app.read_poll("buffered").until(json!({"ballots": 1})).await;
        app.stop().await;
    }
}

#[tokio::test]
async fn a_salvaged_log_never_certifies_the_polls_that_it_fed() {
    let crash = Crash::during_a_show().await;
    for name in ["log.sqlite-wal", "log.sqlite"] {
        let damaged = crash.with(name, Vec::clear);
        damaged.start(&["--salvage"]).await.stop().await;
        assert!(damaged.file("damaged-1/store.sqlite").exists());

        let app = damaged.start(&[]).await;
        assert_never_certified(&app, "buffered").await;
        app.close_and_certify("direct").await.has(json!({"ballots": 1}));
        app.create_poll("next", json!({"ingest": "buffered"})).await;
        app.vote("next", "ana", &["a"]).await.is(202);
        app.close_and_certify("next").await.has(json!({"ballots": 1}));
        app.stop().await;
    }
}

#[tokio::test]
async fn a_salvaged_store_keeps_what_was_certified_and_certifies_no_other_poll_of_any_table() {
    let crash = Crash::during_a_show().await;
    let behind = crash.with("store.sqlite-wal", Vec::clear);
    behind.start(&["--salvage", "--table", "another"]).await.stop().await;
    let app = behind.start(&[]).await;
    app.read_poll("done").await.has(json!({"state": "certified"}));
    for poll in ["direct", "buffered"] {
        assert_never_certified(&app, poll).await;
    }
    app.stop().await;

    let cut = crash.with("store.sqlite", halve);
    cut.start(&["--salvage"]).await.read_poll("direct").await.is(404);
}

#[tokio::test]
#[ignore = "needs unshare, to give a process a small disk"]
async fn a_full_disk_is_named_until_there_is_room_and_loses_nothing() {
    let directory = TempDir::new().unwrap();
    let dev =
        Process::start_on_disk_of("8m", directory.path()).await.expect("unshare made no disk");
    dev.create_poll("p", json!({})).await;
    dev.vote("p", 0, &["a"]).await.created();
    let filler = dev.view_of(&directory.path().join("filler"));
    fs::write(&filler, vec![0; 8 << 20]).unwrap_err();

    let mut voters = 0;
    let refusal = loop {
        voters += 1;
        match dev.vote("p", voters, &["a"]).await {
            reply if reply.status >= 500 => break reply.fails(507, "disk_full"),
            _ => assert!(voters < 1000),
        }
    };
    assert!(refusal.string("detail").contains("store.sqlite is full"));
    dev.public().get("/health").await.fails(507, "disk_full");
    dev.user(0).get("/v1/polls/p/votes/me").await.is(200);

    fs::remove_file(filler).unwrap();
    dev.public().get("/health").until(json!({"status": "ok"})).await;
    dev.vote("p", voters, &["a"]).await.created();
    dev.close_and_certify("p").await.has(json!({"ballots": voters + 1}));
}
