//! Getting a newer summary without the whole crowd adding it up.
//!
//! A request that finds its copy's summary stale claims the copy, and the others use the old summary
//! or wait. For a wide resource the copies' claimants then compete for the first copy, so that however
//! large the crowd and however slow the store, one sum is under way at a time.

use std::slice::from_ref;
use std::time::Duration;

use futures::future::OptionFuture;

use super::copy::{FIRST_COPY, SummaryRecord};
use super::summary::SummaryOf;
use super::{Head, Resource};
use crate::base::{Error, Result, Time};
use crate::storage::{Call, Cause, Outcome};

/// With a second in a CDN on top, a public read is at most 3 s old.
pub(crate) const SUMMARY_AGE_MAX: Duration = Duration::from_millis(1_900);

/// A summary older than this has not come from `tick`. Each request draws its own threshold from
/// here to the maximum, so that one refreshes before the crowd notices.
const REFRESH_AGE_MIN: Duration = Duration::from_millis(1_300);

/// A claim lasts until its request's deadline, or this long. Its function may have died.
const CLAIM_TERM_MAX: Duration = Duration::from_secs(1);

/// A head that came this recently was read for the request in hand, and shows the copy as it is.
const JUST_READ: Duration = Duration::from_millis(15);

/// What came of asking for the turn to refresh a copy.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Won,
    Lost,
    /// The table takes no writes, which must not keep a cheap sum from being read.
    Waived,
}

impl<R: Resource> Head<R> {
    /// A summary at most [`SUMMARY_AGE_MAX`] old.
    pub async fn recent_summary(&self, call: &Call<'_>) -> Result<SummaryOf<R>> {
        let now = call.now();
        let early = now - call.env.random(REFRESH_AGE_MIN..=SUMMARY_AGE_MAX);
        let tolerated = now - SUMMARY_AGE_MAX;
        // On a slow store even `tick`'s summaries are that old, and a refresh would outlast its request.
        let wanted = if self.is_on_a_slow_store() { tolerated } else { early };
        if let Some(summary) = self.summary_after(wanted) {
            return Ok(summary);
        }
        match self.refresh(call, wanted, tolerated, async {}).await {
            Err(Error::Busy) => self.summary_after(tolerated).ok_or(Error::Busy),
            refreshed => refreshed,
        }
    }

    /// A summary that was started after `time`. If it falls to this request to make one, it does
    /// `first` beforehand.
    pub async fn summary_newer_than(
        &self,
        call: &Call<'_>,
        time: Time,
        first: impl Future<Output = ()>,
    ) -> Result<SummaryOf<R>> {
        self.refresh(call, time, time, first).await
    }

    fn summary_after(&self, time: Time) -> Option<SummaryOf<R>> {
        self.last_summary().filter(|summary| summary.as_of > time)
    }

    /// Gets a summary from after `wanted`, or settles for one from after `tolerated` if someone
    /// else is already at work.
    async fn refresh(
        &self,
        call: &Call<'_>,
        wanted: Time,
        tolerated: Time,
        first: impl Future<Output = ()>,
    ) -> Result<SummaryOf<R>> {
        let refreshing = &self.memory.refreshing;
        if refreshing.is_under_way()
            && let Some(summary) = self.summary_after(tolerated)
        {
            return Ok(summary);
        }
        let refresh = || self.claim_and_refresh(call, wanted, tolerated, first);
        refreshing.run(call.remaining(), || self.summary_after(wanted), refresh).await
    }

    /// The same among environments, for the one request of this environment that is refreshing.
    async fn claim_and_refresh(
        &self,
        call: &Call<'_>,
        wanted: Time,
        tolerated: Time,
        first: impl Future<Output = ()>,
    ) -> Result<SummaryOf<R>> {
        let mut backoff = call.backoff().slow();
        let (head, claim) = loop {
            if let Some(summary) = self.summary_after(wanted) {
                return Ok(summary);
            }
            let head = Self::find(call, self.id(), self.round_trip + JUST_READ).await?;
            let head = head.filter(|head| head.scope == self.scope);
            let head = head.ok_or_else(|| Self::missing(self.id()))?;
            // The cache may have been emptied, and the two heads then remember separately.
            if let Some(summary) = head.summary_after(wanted) {
                return Ok(summary);
            }
            let is_claimed = head.claimed_until.ends_a_running_term(call.now(), CLAIM_TERM_MAX);
            if !is_claimed
                && let claim @ (Claim::Won | Claim::Waived) =
                    head.claim(call, head.copy, wanted).await?
            {
                break (head, claim);
            }
            if let Some(summary) = head.summary_after(tolerated) {
                return Ok(summary);
            }
            backoff.pause().await?;
        };
        if claim == Claim::Waived {
            first.await;
            return head.summarize_if_changed(&call.unrationed()).await;
        }
        head.refresh_claimed(&call.unrationed(), wanted, first).await
    }

    /// Brings a summary from after `wanted` to the copy that this request has claimed.
    async fn refresh_claimed(
        &self,
        call: &Call<'_>,
        wanted: Time,
        first: impl Future<Output = ()>,
    ) -> Result<SummaryOf<R>> {
        let asks_first_copy = self.is_wide() && self.copy != FIRST_COPY;
        let mut backoff = call.backoff().slow();
        while asks_first_copy && self.claim(call, FIRST_COPY, wanted).await? == Claim::Lost {
            if let Some(summary) = self.summary_after(wanted) {
                self.offer(call, self.copy, &summary).await;
                return Ok(summary);
            }
            backoff.pause().await?;
        }
        first.await;
        let summary = self.summarize_if_changed(call).await?;
        let first_copy = asks_first_copy.then(|| self.offer(call, FIRST_COPY, &summary));
        futures::join!(self.offer(call, self.copy, &summary), OptionFuture::from(first_copy));
        Ok(summary)
    }

    /// The summary is good whether or not others get to see it.
    async fn offer(&self, call: &Call<'_>, copy: u32, summary: &SummaryOf<R>) {
        let (writer, now) = (call.best_effort(), call.now());
        let stored = writer.try_write(&[self.store(copy, summary, now)]).await;
        let Ok(Outcome::Failed(failures)) = stored else { return };
        // Storing ends a claim. A summary that is dated later but has seen less stays, so end it here.
        if failures.first().decode().is_ok_and(|kept: SummaryRecord| kept.claimed_until >= now) {
            let release = (self.scope.update_summary(copy, "#claimed_until = :never", now))
                .only_if("#progress < :progress")
                .bind(":never", Time::default())
                .bind(":progress", R::progress(&summary.numbers));
            writer.try_write(&[release]).await.ok();
        }
    }

    /// Loses, and adopts the copy's summary, if that is from after `wanted` or another has the claim.
    async fn claim(&self, call: &Call<'_>, copy: u32, wanted: Time) -> Result<Claim> {
        let now = call.now();
        let until = now + call.remaining().min(CLAIM_TERM_MAX);
        // Clocks differ, so a summary with a later date may have seen less, and would not be adopted.
        let progress = self.last_summary().map_or(0, |last| R::progress(&last.numbers));
        let claim = self
            .scope
            .update_summary(copy, "#claimed_until = :until", now)
            .only_if(
                "attribute_not_exists(#as_of) OR #as_of <= :wanted OR #as_of > :implausible \
                 OR #progress < :progress",
            )
            .unless_claimed("claimed_until", now, CLAIM_TERM_MAX)
            .bind(":until", until)
            .bind(":wanted", wanted)
            .bind(":progress", progress)
            .bind(":implausible", now.latest_plausible(Duration::ZERO));
        let send = async || call.halved().best_effort().try_write(from_ref(&claim)).await;
        let mut outcome = send().await;
        // If each claim in doubt led to a sum, errors would set off a wide resource's side by side.
        let is_repeated = self.is_wide() && matches!(outcome, Ok(Outcome::Unknown));
        if is_repeated {
            outcome = send().await;
        }
        Ok(match outcome {
            Ok(Outcome::Applied) => Claim::Won,
            Ok(Outcome::Failed(failures)) => {
                let met: SummaryRecord = failures.first().decode()?;
                self.adopt_summary(&met, call.now())?;
                if is_repeated && met.claimed_until == until { Claim::Won } else { Claim::Lost }
            }
            Ok(Outcome::Contended(contention)) if contention.cause != Cause::Capacity => {
                Claim::Lost
            }
            // Only a copy's claimant, who acts for many, goes on asking a full table.
            Ok(Outcome::Contended(_)) if self.is_wide() && copy == self.copy => {
                return Err(Error::Busy);
            }
            Ok(_) | Err(Error::Busy) if self.is_wide() => Claim::Lost,
            // A second claimant only costs a few reads.
            Ok(Outcome::Unknown) => Claim::Won,
            Ok(Outcome::Contended(_)) | Err(Error::Busy) => Claim::Waived,
            Err(error) => return Err(error),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use serde::{Deserialize, Serialize};
    use tokio::time::{Instant, sleep};

    use super::*;
    use crate::resource::{Area, Summary};
    use crate::storage::{CROWD_BUDGET, Env, Tables, client};

    /// A resource that always adds up to 2.
    #[derive(Serialize, Deserialize)]
    struct Two<const PARTS: u32>;

    impl<const PARTS: u32> Resource for Two<PARTS> {
        const FORMAT: i64 = 1;
        const KIND: &'static str = "two";
        type State = ();
        type Numbers = u64;
        type Notes = ();

        fn implicit() -> Option<(Self, ())> {
            Some((Self, ()))
        }

        fn areas(_: &Head<Self>) -> Vec<Area> {
            Vec::new()
        }

        fn parts(_: &Head<Self>) -> u32 {
            PARTS
        }

        async fn measure(_: &Call<'_>, _: &Head<Self>) -> Result<u64> {
            Ok(2)
        }

        fn progress(sum: &u64) -> u64 {
            *sum
        }
    }

    async fn refresh_past_a_later_but_smaller_sum<const PARTS: u32>() -> Result<()> {
        let (store, tables) =
            (client(throng_local::Engine::memory().sdk_config()), Tables::named("throng"));
        tables.create_if_missing(&store).await?;
        let start = Instant::now();
        let clock = move || Time::from_millis(1_000_000) + start.elapsed();
        let env = Env::builder(store, tables).seed(0).time_source(Arc::new(clock)).build();
        let call = env.within(CROWD_BUDGET);
        let head = Head::<Two<PARTS>>::load(&call, &"two".parse().unwrap()).await?;

        let own = head.summarize(&call).await?;
        // As from an environment that summed first, with a clock that runs ahead.
        let ahead = env.now() + Duration::from_millis(200);
        head.share(&call, &Summary { as_of: ahead, numbers: 1 }).await?;

        // The second would find the first one's claim, if that were left standing.
        let mut last = own;
        for _ in 0..2 {
            sleep(Duration::from_millis(10)).await;
            let newer = head.summary_newer_than(&call, last.as_of, async {}).await?;
            assert!(newer.as_of > last.as_of);
            assert_eq!(newer.numbers, 2);
            last = newer;
        }
        Ok(())
    }

    #[tokio::test(start_paused = true)]
    async fn a_summary_that_is_dated_later_but_has_seen_less_blocks_no_refresh() {
        refresh_past_a_later_but_smaller_sum::<1>().await.unwrap();
        refresh_past_a_later_but_smaller_sum::<100>().await.unwrap();
    }
}
