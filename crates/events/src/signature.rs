//! Signatures as the Standard Webhooks specification has them.

use std::str::FromStr;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use throng_delivery::Secret;
use tokio::sync::Mutex;
use tokio::time::Instant;

/// 128 bits.
const KEY_BYTES_MIN: usize = 16;

/// How soon a rotation takes effect.
const READ_EVERY: Duration = Duration::from_secs(60);

/// So that a round of messages does not ask for a secret that cannot be read once each.
const READ_AFTER_FAILURE: Duration = Duration::from_secs(1);

/// One secret, or several during a rotation, separated by spaces.
#[derive(Clone)]
pub struct Keys(Vec<Hmac<Sha256>>);

impl FromStr for Keys {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let key = |secret: &str| {
            let bytes = STANDARD.decode(secret.strip_prefix("whsec_")?).ok()?;
            Hmac::<Sha256>::new_from_slice(&bytes).ok().filter(|_| bytes.len() >= KEY_BYTES_MIN)
        };
        let keys: Option<Vec<_>> = text.split_whitespace().map(key).collect();
        keys.filter(|keys| !keys.is_empty()).map(Self).ok_or(
            "a webhook's secret is whsec_ and the base64 of 16 bytes or more; \
             make one with: echo whsec_$(openssl rand -base64 32)",
        )
    }
}

impl Keys {
    /// The header `webhook-signature`.
    pub(crate) fn sign(&self, id: &str, timestamp: &str, body: &str) -> String {
        let signed = format!("{id}.{timestamp}.{body}");
        let signatures = self.0.iter().map(|key| {
            let digest = key.clone().chain_update(&signed).finalize().into_bytes();
            format!("v1,{}", STANDARD.encode(digest))
        });
        signatures.collect::<Vec<_>>().join(" ")
    }
}

/// Where the keys come from.
pub struct Signer {
    secret: Option<Secret>,
    known: Mutex<Known>,
}

struct Known {
    keys: Result<Keys, String>,
    until: Instant,
}

impl From<Keys> for Signer {
    fn from(keys: Keys) -> Self {
        Self { secret: None, known: Mutex::new(Known { keys: Ok(keys), until: Instant::now() }) }
    }
}

impl From<Secret> for Signer {
    fn from(secret: Secret) -> Self {
        let known = Known { keys: Err(String::new()), until: Instant::now() };
        Self { secret: Some(secret), known: Mutex::new(known) }
    }
}

impl Signer {
    /// While the secret cannot be read, the last keys that it held stay in use.
    pub(crate) async fn keys(&self) -> Result<Keys, String> {
        let mut known = self.known.lock().await;
        if let Some(secret) = self.secret.as_ref().filter(|_| known.until <= Instant::now()) {
            match secret.read().await.and_then(|text| Ok(text.parse::<Keys>()?)) {
                Err(cause) if known.keys.is_ok() => tracing::warn!(cause, "signing as before"),
                read => known.keys = read,
            }
            let term = if known.keys.is_ok() { READ_EVERY } else { READ_AFTER_FAILURE };
            known.until = Instant::now() + term;
        }
        known.keys.clone()
    }
}
