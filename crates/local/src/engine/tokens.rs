//! `ClientRequestToken`s of committed transactions.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use dynoxide::DynoxideError;
use serde::Deserialize;
use serde_json::Value;
use tokio::time::Instant;

/// How long DynamoDB remembers a token.
const LIFETIME: Duration = Duration::from_secs(600);

pub(super) struct Token {
    text: String,
    /// Equal for equal transactions, whatever the order of their fields.
    fingerprint: u64,
}

impl Token {
    /// That of the transaction in `body`, if it has one.
    pub fn of(body: &[u8]) -> Option<Self> {
        #[derive(Deserialize)]
        #[serde(rename_all = "PascalCase")]
        struct Transaction {
            client_request_token: String,
            transact_items: Value,
        }

        let transaction: Transaction = serde_json::from_slice(body).ok()?;
        let mut hasher = DefaultHasher::new();
        transaction.transact_items.hash(&mut hasher);
        Some(Self { text: transaction.client_request_token, fingerprint: hasher.finish() })
    }
}

#[derive(Default)]
pub(super) struct Tokens {
    fingerprints: HashMap<String, u64>,
    oldest_first: VecDeque<(Instant, String)>,
}

impl Tokens {
    /// Fails if a different transaction has committed under the token.
    pub fn has_committed(&mut self, token: &Token) -> dynoxide::Result<bool> {
        let now = Instant::now();
        while let Some((_, lapsed)) = self.oldest_first.pop_front_if(|(until, _)| *until <= now) {
            self.fingerprints.remove(&lapsed);
        }
        match self.fingerprints.get(&token.text) {
            Some(theirs) if *theirs != token.fingerprint => {
                let cause = "The token was used by a different transaction";
                Err(DynoxideError::IdempotentParameterMismatchException(cause.into()))
            }
            found => Ok(found.is_some()),
        }
    }

    pub fn remember(&mut self, token: Token) {
        self.oldest_first.push_back((Instant::now() + LIFETIME, token.text.clone()));
        self.fingerprints.insert(token.text, token.fingerprint);
    }
}
