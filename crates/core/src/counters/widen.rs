//! Growing under load, with one writer acting for the whole crowd.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::counter::{self, Counter};
use super::shard::SHARDS_MAX;
use super::state::State;
use crate::base::{Ingest, Result, Time};
use crate::resource::Head;
use crate::storage::{Call, Cause, Operation, Outcome, Stored, Write, millis};

/// Enough for 64,000 records a second. A stream with too few shards throttles however many lanes
/// there are, and each lane costs a write a batch for good, so only an admin goes beyond this.
const OWN_LANES_MAX: u32 = 128;

/// Three steps, in about a third of a second, take one item to 64,000 adds a second.
const FACTOR: u32 = 4;

/// How old a head may be for a writer who is being turned away.
const HEAD_AGE_UNDER_PRESSURE: Duration = Duration::from_millis(60);

/// A claimant that has not made its change by then is presumed dead.
const CLAIM_TERM: Duration = Duration::from_millis(250);

/// How long a writer stays off a hot shard while another widens its counter.
const GIVE_WAY: Duration = Duration::from_millis(150);

/// How often in a row one request has been turned away at the present width.
#[derive(Default)]
pub(super) struct Pressure(u32);

impl Pressure {
    /// Notes one more refusal of a write by way of `ingest`, and returns the head to try again with.
    pub async fn relieve(
        &mut self,
        call: &Call<'_>,
        head: Arc<Head<Counter>>,
        ingest: Ingest,
        cause: Cause,
    ) -> Arc<Head<Counter>> {
        self.0 += 1;
        if self.0 < 2 {
            return head;
        }
        // Among more writers, longer runs of bad luck happen by chance.
        let is_crowded = self.0 >= 2 + head.state.width(ingest).ilog(FACTOR);
        if let Some(newer) = wider(call, &head, ingest, is_crowded).await {
            self.0 = 0;
            return newer;
        }
        let is_being_widened = is_crowded && head.state.widened(ingest) != head.state;
        if is_being_widened && (ingest, cause) == (Ingest::Direct, Cause::HotKey) {
            // The change needs room in the hot partition too, if a copy of the settings is there.
            tokio::time::sleep(GIVE_WAY.min(call.remaining() / 2)).await;
        }
        head
    }
}

/// A newer head than `head`, if there is one or if it falls to this request to widen the counter.
/// Whatever goes wrong, the write can still try the shards that there are.
pub(super) async fn wider(
    call: &Call<'_>,
    head: &Head<Counter>,
    ingest: Ingest,
    may_widen: bool,
) -> Option<Arc<Head<Counter>>> {
    let call = call.halved();
    let newest = Box::pin(async {
        let current = Head::<Counter>::find(&call, head.id(), HEAD_AGE_UNDER_PRESSURE).await?;
        let widened = head.state.widened(ingest);
        let is_current = current.as_ref().is_some_and(|current| current.version == head.version);
        if !(is_current && may_widen && widened != head.state && claim(&call, head).await?) {
            return Ok(current);
        }
        let edit = |current: &Head<Counter>| {
            if current.version == head.version { &widened } else { &current.state }.clone()
        };
        counter::change(&Operation::new(call.urgent()), head.id(), None, &edit).await.map(Some)
    });
    let newest: Result<_> = newest.await;
    newest.ok()?.filter(|newest| newest.version != head.version && newest.scope == head.scope)
}

impl State {
    /// Over how many places a write can go.
    fn width(&self, ingest: Ingest) -> u32 {
        match ingest {
            Ingest::Direct => self.shards,
            Ingest::Buffered => self.log_lanes,
        }
    }

    fn widened(&self, ingest: Ingest) -> Self {
        let width = (self.width(ingest) * FACTOR).max(1);
        match ingest {
            _ if self.is_single => self.clone(),
            Ingest::Direct => Self { shards: width.min(SHARDS_MAX), ..self.clone() },
            Ingest::Buffered => {
                Self { log_lanes: width.min(OWN_LANES_MAX).max(self.log_lanes), ..self.clone() }
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Claim {
    #[serde(with = "millis")]
    until: Time,
}

impl Stored for Claim {
    const NAME: &'static str = "claim";
}

/// Says whether it falls to this request to change the state. Changes are transactions over every
/// copy, and a crowd of them would only cancel each other.
async fn claim(call: &Call<'_>, head: &Head<Counter>) -> Result<bool> {
    let now = call.now();
    {
        let mut last = head.notes().claimed.lock();
        if last.0 == head.version && now < last.1 + CLAIM_TERM {
            return Ok(false);
        }
        *last = (head.version, now);
    }
    // A partition for each version, because the crowd has just used up the last one's writes.
    let key = head.scope.partition("claim", head.version as u32).key("claim");
    let until = now + CLAIM_TERM;
    let claim = Write::store(key, &Claim { until })
        .expiring(until)
        .unless_claimed("until", now, CLAIM_TERM);
    let outcome = call.best_effort().try_write(&[claim]).await?;
    Ok(matches!(outcome, Outcome::Applied | Outcome::Unknown))
}
