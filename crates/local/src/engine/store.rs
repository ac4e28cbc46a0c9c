//! The tables, on the one connection to their SQLite database.

use std::error::Error;
use std::path::Path;

use aws_smithy_runtime_api::client::orchestrator::HttpResponse;
use dynoxide::DynoxideError;
use dynoxide::storage::Storage;
use rusqlite::Connection;

use super::shortcut::Shortcuts;
use super::tokens::{Token, Tokens};
use super::{actions, garbled};
use crate::disk::{Database, transaction};
use crate::wire;

/// In memory, SQLite walks all its pages after splitting one. Pages eight times the usual size make
/// both eight times fewer.
const MEMORY_PAGE_BYTES: u32 = 32 * 1024;

/// More would save reads, but SQLite also walks all of these after splitting a page.
const CACHE_KIB: i32 = 32 * 1024;

/// A page that is written many times between two checkpoints is copied to the main file once.
const CHECKPOINT_PAGES: u32 = 8_000;

/// Without it, each write to a table reads all the records of that table's stream.
const STREAM_INDEX: &str = "CREATE INDEX IF NOT EXISTS _stream_order
    ON _stream_records (table_name, CAST(sequence_number AS INTEGER))";

pub(super) struct Store {
    pub storage: Storage,
    /// Whether its file has yet to be checked.
    pub is_in_doubt: bool,
    shortcuts: Shortcuts,
    tokens: Tokens,
}

impl Store {
    pub fn memory() -> Result<Self, Box<dyn Error>> {
        // Named and shared, because the size must be set before dynoxide makes its tables.
        let name = format!("file:throng-{:032x}?mode=memory&cache=shared", rand::random::<u128>());
        let first = Connection::open(&name)?;
        first.pragma_update(None, "page_size", MEMORY_PAGE_BYTES)?;
        Self::open(&name)
    }

    pub fn in_file(path: &Path) -> Result<Self, Box<dyn Error>> {
        let store = Self::open(path.to_str().ok_or("the path is not UTF-8")?)?;
        store.connection().pragma_update(None, "cache_size", -CACHE_KIB)?;
        store.connection().pragma_update(None, "wal_autocheckpoint", CHECKPOINT_PAGES)?;
        Ok(store)
    }

    fn open(name: &str) -> Result<Self, Box<dyn Error>> {
        let storage = Storage::new(name)?;
        storage.conn().execute_batch(STREAM_INDEX)?;
        storage.conn().set_prepared_statement_cache_capacity(64);
        let (shortcuts, tokens) = Default::default();
        Ok(Self { storage, is_in_doubt: false, shortcuts, tokens })
    }

    /// What it writes may be left in an open transaction, for the next calls to share.
    pub fn perform(&mut self, action: &str, body: &[u8]) -> HttpResponse {
        self.try_perform(action, body).unwrap_or_else(refusal)
    }

    pub fn perform_alone(&mut self, action: &str, body: &[u8]) -> HttpResponse {
        let response = self.perform(action, body);
        transaction::commit(self.connection()).map_or_else(|it| refusal(it.into()), |()| response)
    }

    fn try_perform(&mut self, action: &str, body: &[u8]) -> dynoxide::Result<HttpResponse> {
        if self.is_in_doubt {
            garbled::check_named(&self.storage, body)?;
        }
        let token = (action == "TransactWriteItems").then(|| Token::of(body)).flatten();
        if let Some(token) = &token
            && self.tokens.has_committed(token)?
        {
            return Ok(wire::response(200, "{}"));
        }
        let response = match self.shortcuts.take(&self.storage, action, body)? {
            Some(reply) => wire::response(200, reply),
            None => actions::perform(&self.storage, action, body)?,
        };
        if let Some(token) = token.filter(|_| response.status().is_success()) {
            self.tokens.remember(token);
        }
        Ok(response)
    }
}

impl Database for Store {
    fn connection(&self) -> &Connection {
        self.storage.conn()
    }
}

fn refusal(error: DynoxideError) -> HttpResponse {
    wire::response(error.status_code(), error.to_json())
}
