//! Credentials, the region and one pool of connections, for every AWS client of a function.
//!
//! Lambda puts all of these in the environment. The SDK's default chain would also look in files,
//! STS and instance metadata, at the price of a larger binary and a slower start.

use std::sync::Arc;
use std::time::Duration;

use aws_config::environment::EnvironmentVariableCredentialsProvider;
use aws_config::{BehaviorVersion, Region, SdkConfig};
use aws_credential_types::provider::SharedCredentialsProvider;
use aws_smithy_http_client::Connector;
use aws_smithy_http_client::tls::rustls_provider::CryptoMode;
use aws_smithy_http_client::tls::{Provider, TlsContext, TrustStore};
use aws_smithy_runtime_api::client::http::{
    HttpConnector, HttpConnectorFuture, SharedHttpConnector, http_client_fn,
};
use aws_smithy_runtime_api::client::orchestrator::HttpRequest;
use aws_smithy_types::byte_stream::ByteStream;
use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use throng_delivery::Secret;
use tokio::sync::Semaphore;

use crate::{Error, settings};

/// A frozen function does not notice the server closing a connection, and a write sent down a dead
/// one has an unknown outcome. A new connection costs only a handshake.
const IDLE_MAX: Duration = Duration::from_secs(20);

/// Lambda allows 1,024 open files, and a call may hold two: its socket, and one to look up the host.
/// A tick with many active resources would otherwise open thousands at once.
const CALLS_MAX: usize = 256;

pub struct Aws {
    pub region: String,
    pub credentials: SharedCredentialsProvider,
    pub http: SharedHttpConnector,
}

impl Aws {
    pub(crate) fn from_environment() -> Result<Self, Error> {
        let connector = Connector::builder()
            .enable_tcp_nodelay(true)
            .pool_idle_timeout(IDLE_MAX)
            .pool_max_idle_per_host(CALLS_MAX)
            .tls_provider(Provider::Rustls(CryptoMode::Ring))
            .tls_context(TlsContext::builder().with_trust_store(trust_store()).build()?)
            .build();
        Ok(Self {
            region: settings::required("AWS_REGION")?,
            credentials: SharedCredentialsProvider::new(
                EnvironmentVariableCredentialsProvider::new(),
            ),
            http: SharedHttpConnector::new(Bounded::new(connector)),
        })
    }

    /// Settings for the client of `service`, named as in `AWS_ENDPOINT_URL_<service>`.
    pub fn config(&self, service: &str) -> SdkConfig {
        let http = self.http.clone();
        let mut config = SdkConfig::builder()
            .behavior_version(BehaviorVersion::latest())
            .region(Region::new(self.region.clone()))
            .credentials_provider(self.credentials.clone())
            .http_client(http_client_fn(move |_, _| http.clone()));
        config.set_endpoint_url(own_endpoint(service));
        config.build()
    }

    /// The URL of `service`, whose name at AWS starts with `host`.
    pub fn endpoint(&self, service: &str, host: &str) -> String {
        let at_aws = || format!("https://{host}.{}.amazonaws.com", self.region);
        own_endpoint(service).unwrap_or_else(at_aws)
    }

    /// The secret whose ARN is `arn`.
    pub fn secret(&self, arn: String) -> Secret {
        Secret { client: aws_sdk_secretsmanager::Client::new(&self.config("SECRETS_MANAGER")), arn }
    }

    /// Leaves a connection to `service` in the pool, by a request that needs no permission.
    pub(crate) async fn connect(&self, service: &str) -> Result<(), Error> {
        let request = HttpRequest::get(self.endpoint(service, &service.to_lowercase()))?;
        let reply = self.http.call(request).await?;
        // A connection is used again only once its reply has been read.
        ByteStream::new(reply.into_body()).collect().await?;
        Ok(())
    }
}

fn own_endpoint(service: &str) -> Option<String> {
    let own = settings::optional(&format!("AWS_ENDPOINT_URL_{service}"));
    own.or_else(|| settings::optional("AWS_ENDPOINT_URL"))
}

/// The system's bundle of authorities alone. The default also reads a directory of copies of them,
/// which can double a cold start.
fn trust_store() -> TrustStore {
    let bundle = openssl_probe::probe().cert_file.and_then(|path| std::fs::read(path).ok());
    let bundle = bundle.filter(|pem| is_sound(pem));
    bundle.map_or_else(TrustStore::default, |pem| TrustStore::empty().with_pem_certificate(pem))
}

/// The SDK panics at a supplied certificate that it cannot read, where its default would skip it.
fn is_sound(bundle: &[u8]) -> bool {
    let mut roots = RootCertStore::empty();
    CertificateDer::pem_slice_iter(bundle).all(|read| read.is_ok_and(|der| roots.add(der).is_ok()))
        && !roots.is_empty()
}

/// Makes calls past [`CALLS_MAX`] wait their turn.
#[derive(Clone, Debug)]
struct Bounded {
    connector: SharedHttpConnector,
    turns: Arc<Semaphore>,
}

impl Bounded {
    fn new(connector: impl HttpConnector + 'static) -> Self {
        let turns = Arc::new(Semaphore::new(CALLS_MAX));
        Self { connector: SharedHttpConnector::new(connector), turns }
    }
}

impl HttpConnector for Bounded {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        let Self { connector, turns } = self.clone();
        HttpConnectorFuture::new(async move {
            let _turn = turns.acquire().await;
            connector.call(request).await
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use futures::FutureExt;

    use super::*;

    #[derive(Debug)]
    struct NeverAnswers(Arc<AtomicUsize>);

    impl HttpConnector for NeverAnswers {
        fn call(&self, _: HttpRequest) -> HttpConnectorFuture {
            self.0.fetch_add(1, Ordering::Relaxed);
            HttpConnectorFuture::new(std::future::pending())
        }
    }

    #[test]
    fn a_bundle_that_is_empty_or_damaged_is_left_to_the_default() {
        let damaged = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
        assert!(!is_sound(b"") && !is_sound(damaged.as_bytes()));
    }

    #[test]
    fn calls_wait_until_an_earlier_one_ends() {
        let sent = Arc::new(AtomicUsize::new(0));
        let bounded = Bounded::new(NeverAnswers(sent.clone()));
        let mut calls: Vec<_> = (0..2_000).map(|_| bounded.call(HttpRequest::empty())).collect();
        for given_up in [0, 5] {
            calls.drain(..given_up);
            assert!(calls.iter_mut().all(|call| call.now_or_never().is_none()));
            assert_eq!(sent.load(Ordering::Relaxed), CALLS_MAX + given_up);
        }
    }
}
