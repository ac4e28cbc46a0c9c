//! Connecting to the brokers.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use rskafka::BackoffConfig;
use rskafka::client::partition::{PartitionClient, UnknownTopicHandling};
use rskafka::client::{ClientBuilder, Credentials, SaslConfig};
use rustls_platform_verifier::BuilderVerifierExt;
use serde::Deserialize;
use throng_delivery::Secret;
use tokio::time::timeout;

/// The client would otherwise try for ever, and never say why.
const RETRY_FOR: Duration = Duration::from_secs(1);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Cluster {
    /// Each is `host:port`.
    pub brokers: Vec<String>,
    /// With one, connections use TLS.
    pub login: Option<Login>,
}

/// The secret is JSON with a `username` and a `password`, as Lambda's mapping wants it. It is read for
/// each new connection, so it can be rotated.
pub struct Login {
    pub mechanism: Mechanism,
    pub secret: Secret,
}

#[derive(Clone, Copy)]
pub struct Mechanism(fn(Credentials) -> SaslConfig);

/// By the names that Lambda's mapping has for them.
impl FromStr for Mechanism {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self(match text {
            "SASL_SCRAM_512_AUTH" => SaslConfig::ScramSha512,
            "SASL_SCRAM_256_AUTH" => SaslConfig::ScramSha256,
            "BASIC_AUTH" => SaslConfig::Plain,
            _ => return Err("expected SASL_SCRAM_512_AUTH, SASL_SCRAM_256_AUTH or BASIC_AUTH"),
        }))
    }
}

impl Cluster {
    /// A client for each of the topic's partitions, in order.
    pub(crate) async fn open(&self, topic: &str) -> Result<Vec<PartitionClient>, String> {
        let opened = timeout(CONNECT_TIMEOUT, self.connect(topic)).await;
        let opened = opened.unwrap_or_else(|_| Err("no answer in time".into()));
        opened.map_err(|Failure(cause)| {
            format!("cannot open {topic} at {}: {cause}", self.brokers.join(","))
        })
    }

    async fn connect(&self, topic: &str) -> Result<Vec<PartitionClient>, Failure> {
        let backoff = BackoffConfig { deadline: Some(RETRY_FOR), ..BackoffConfig::default() };
        let mut client =
            ClientBuilder::new(self.brokers.clone()).client_id("throng").backoff_config(backoff);
        if let Some(login) = &self.login {
            client = client.sasl_config(login.read().await?).tls_config(tls()?);
        }
        let client = client.build().await?;
        let known = client.list_topics().await?.into_iter().find(|known| known.name == topic);
        let numbers = known.map(|known| known.partitions).filter(|numbers| !numbers.is_empty());
        let mut partitions = Vec::new();
        for number in numbers.ok_or("there is no such topic; create it")? {
            partitions
                .push(client.partition_client(topic, number, UnknownTopicHandling::Error).await?);
        }
        Ok(partitions)
    }
}

/// Any error, as its text.
pub(crate) struct Failure(pub String);

impl<E: ToString> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl Login {
    async fn read(&self) -> Result<SaslConfig, Failure> {
        #[derive(Deserialize)]
        struct Fields {
            username: String,
            password: String,
        }

        // The parser's own complaint could quote the secret.
        let Fields { username, password } = serde_json::from_str(&self.secret.read().await?)
            .or(Err("the secret must be JSON with a username and a password"))?;
        Ok(self.mechanism.0(Credentials::new(username, password)))
    }
}

fn tls() -> Result<Arc<rustls::ClientConfig>, rustls::Error> {
    #[allow(deprecated, reason = "ring is what the functions use")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = rustls::ClientConfig::builder_with_provider(provider);
    let config = config.with_safe_default_protocol_versions()?.with_platform_verifier()?;
    Ok(Arc::new(config.with_no_client_auth()))
}
