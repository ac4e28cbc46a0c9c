//! The orders that the benchmarks deliver.

use std::time::{Duration, Instant};

use futures::{StreamExt, stream};
use serde_json::json;

const BUYERS_AT_ONCE: usize = 16;

/// Sells a stock out, one unit to each buyer, and returns how long that took.
pub async fn place(url: String, orders: usize) -> Duration {
    #[expect(deprecated, reason = "reqwest wants a provider, though it uses no TLS here")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
    let stock = http.put(format!("{url}/v1/stocks/phone")).bearer_auth("dev-admin:bench");
    stock.json(&json!({"quantity": orders})).send().await.unwrap().error_for_status().unwrap();

    let buy = async |buyer: usize| {
        let order = (http.post(format!("{url}/v1/orders")).bearer_auth("dev-service:bench"))
            .header("idempotency-key", "checkout")
            .json(
                &json!({"buyer": buyer.to_string(), "items": [{"stock": "phone", "quantity": 1}]}),
            );
        loop {
            match order.try_clone().unwrap().send().await.unwrap().status().as_u16() {
                503 => continue,
                status => return assert_eq!(status, 201),
            }
        }
    };
    let start = Instant::now();
    stream::iter(0..orders).for_each_concurrent(BUYERS_AT_ONCE, &buy).await;
    start.elapsed()
}
