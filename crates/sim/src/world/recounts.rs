//! The `recount` function, and what a long recount costs the functions that make it.

use std::error::Error;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use aws_smithy_runtime_api::client::http::{
    HttpConnector, HttpConnectorFuture, SharedHttpConnector, http_client_fn,
};
use aws_smithy_runtime_api::client::orchestrator::HttpRequest;
use parking_lot::Mutex;
use throng_core::polls::{self, Copier, SHARE_BALLOTS_MIN, Share};
use throng_core::{Env, store};
use throng_local::Connection;
use tokio::time::{Instant, sleep_until, timeout};

use super::World;

/// What a reply from the store takes of a whole processor, with the counting of its ballots.
/// `docs/internals/simulator.md` says where the figures come from.
const PER_CALL: Duration = Duration::from_micros(300);
const PER_ITEM: Duration = Duration::from_micros(5);
const PER_BYTE: Duration = Duration::from_nanos(10);

const NETWORK_BYTES_PER_SECOND: u32 = 75_000_000;

#[derive(Clone, Copy)]
pub struct Recounts {
    /// Whether `tick` and `recount` take time to receive and work through what they read.
    pub are_charged: bool,
    /// Whether each of their calls for ballots takes most of a second.
    pub are_slow: bool,
    pub share_ballots_min: u64,
}

impl Default for Recounts {
    fn default() -> Self {
        Self { are_charged: false, are_slow: false, share_ballots_min: SHARE_BALLOTS_MIN }
    }
}

impl World {
    /// It reaches only the functions that start afterwards.
    pub(crate) fn set_recounts(&self, recounts: Recounts) {
        *self.0.recounts.lock() = recounts;
    }

    /// A new environment for `tick` or `recount`.
    pub(super) fn background_env(&self) -> Env {
        let Recounts { are_charged, are_slow, .. } = *self.0.recounts.lock();
        let env = if are_charged || are_slow {
            let machine = Machine { world: self.clone(), free_at: Arc::default() };
            let machine = SharedHttpConnector::new(machine);
            let config = self.layer().sdk_config();
            let config = config.http_client(http_client_fn(move |_, _| machine.clone()));
            self.env(&store::client(config), &self.0.log).clock(self.0.clocks.truth).build()
        } else {
            self.new_env()
        };
        polls::share_recounts(&env, Arc::new(self.clone()));
        env
    }
}

#[async_trait]
impl Copier for World {
    /// Each has a cold start, and goes on if its tick dies.
    async fn copy(&self, share: &Share) -> Result<bool, Box<dyn Error + Send + Sync>> {
        let (trouble, env, share) = (self.trouble(), self.background_env(), share.clone());
        self.pause(80..=200).await;
        if self.chance(trouble.faults.error) {
            return Err("Lambda throttled it".into());
        }
        let lifetime_ms = if self.chance(trouble.deaths) { 0..=1_000 } else { 120_000..=120_000 };
        let work = timeout(self.millis(lifetime_ms), async move {
            Connection::default().carry(polls::copy_share(&env, &share)).await
        });
        let is_complete = tokio::spawn(self.0.background.measure(work)).await???;
        if self.chance(trouble.faults.lost_reply) {
            return Err("its reply was lost".into());
        }
        Ok(is_complete)
    }

    fn ballots_min(&self) -> u64 {
        self.0.recounts.lock().share_ballots_min
    }
}

/// One function's network and processor, for each of which the store's replies wait their turn.
struct Machine {
    world: World,
    free_at: Arc<Mutex<[Option<Instant>; 2]>>,
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Machine").finish_non_exhaustive()
    }
}

fn text(body: Option<&[u8]>) -> &str {
    str::from_utf8(body.unwrap_or_default()).unwrap_or_default()
}

impl HttpConnector for Machine {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        let (world, free_at, sent) =
            (self.world.clone(), self.free_at.clone(), text(request.body().bytes()));
        let is_slow = world.0.recounts.lock().are_slow
            && ["/ballots/", "/pages/", "/packed/"].iter().any(|area| sent.contains(area));
        let sent = sent.len();
        HttpConnectorFuture::new(async move {
            let reply = world.layer().call(request).await?;
            if is_slow {
                world.pause(300..=900).await;
            }
            let text = text(reply.body().bytes());
            let (bytes, items) = ((sent + text.len()) as u32, text.matches(r#""sk":"#).count());
            let network = Duration::from_secs(bytes.into()) / NETWORK_BYTES_PER_SECOND;
            let processor = PER_CALL + PER_ITEM * items as u32 + PER_BYTE * bytes;
            let mut done_at = Instant::now();
            for (free_at, busy) in free_at.lock().iter_mut().zip([network, processor]) {
                done_at = free_at.map_or(done_at, |free_at| free_at.max(done_at)) + busy;
                *free_at = Some(done_at);
            }
            sleep_until(done_at).await;
            Ok(reply)
        })
    }
}
