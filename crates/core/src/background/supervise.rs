//! Looking after one resource: a visit each second, to sum it and push it, and its upkeep beside them.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tokio::time::{Instant, sleep, sleep_until};

use super::run::{BEAT, HORIZON, Run};
use crate::base::{Error, Id, Result, Time};
use crate::resource::agenda::Entry;
use crate::resource::timeline::{Point, Recorder};
use crate::resource::{Head, Push, Resource, Summary, Supervised};
use crate::storage::{Operation, in_parallel};

/// Looking for upkeep reads only the cache, so it can be done often.
const UPKEEP_INTERVAL: Duration = Duration::from_millis(200);

/// An alarm that is this near is waited for, and not put back on the agenda.
const ALARM_NEAR: Duration = Duration::from_secs(2);

const PUSHES_AT_ONCE: usize = 16;

/// What the visits so far have stored and pushed.
struct Sent<R: Resource> {
    summary: Option<(String, Arc<Summary<R::Numbers>>)>,
    /// The resource's own, and then its parts'.
    replies: Vec<Option<Value>>,
    timeline: Recorder,
}

impl Run<'_> {
    /// Does what `entries` ask, and returns once the resource has gone quiet.
    pub(super) async fn supervise<R: Supervised>(&self, id: &Id, entries: Vec<Entry>) {
        let _pinned = Head::<R>::pin(self.env, id);
        let upkeep = async {
            loop {
                sleep(UPKEEP_INTERVAL).await;
                self.wait_for_a_steady_clock().await;
                match Head::<R>::find(&self.call(), id, BEAT * 2).await {
                    Ok(Some(head)) => self.finish(R::upkeep(self.env, &head)).await,
                    _ => sleep(BEAT).await,
                }
            }
        };
        tokio::select! {
            biased;
            () = self.visit_until_quiet::<R>(id, entries) => {}
            () = upkeep => {}
        }
    }

    async fn visit_until_quiet<R: Supervised>(&self, id: &Id, mut entries: Vec<Entry>) {
        let mut sent =
            Sent::<R> { summary: None, replies: Vec::new(), timeline: Recorder::default() };
        loop {
            self.wait_for_a_steady_clock().await;
            let (next_beat, began) = (Instant::now() + BEAT, self.env.now());
            let is_in_term = entries.iter().any(|entry| entry.is_in_term(began));
            let written_at = entries.iter().filter_map(|entry| entry.written_by(began)).max();
            let rests_until = match self.visit(id, is_in_term, written_at, &mut sent).await {
                Err(Error::NotFound(_)) => Some(None),
                visit => self.note(visit).filter(|&alarm| !is_in_term && !is_near(alarm, began)),
            };
            if let Some(alarm) = rests_until {
                entries = self.rest::<R>(entries, alarm, began).await;
                if entries.is_empty() {
                    return;
                }
            }
            sleep_until(next_beat).await;
        }
    }

    /// Returns the entries that a writer has renewed meanwhile, or that could not be set aside.
    async fn rest<R: Supervised>(
        &self,
        entries: Vec<Entry>,
        alarm: Option<Time>,
        began: Time,
    ) -> Vec<Entry> {
        let mut awake = Vec::new();
        for mut entry in entries {
            let last_visit = entry.last_visit(began).filter(|_| R::NEEDS_LAST_VISIT);
            // Nobody waits up for a last visit, so it must not hide an alarm that comes soon after it.
            let last_visit =
                last_visit.filter(|&last| alarm.is_none_or(|alarm| alarm > last + HORIZON));
            let due = last_visit.or(alarm);
            if self.note(entry.rest(&Operation::new(self.call()), due).await) != Some(true) {
                awake.push(entry);
            }
        }
        awake
    }

    /// Sums the resource, sends what changed, and returns its alarm.
    #[tracing::instrument(level = "debug", skip_all, fields(kind = R::KIND))]
    async fn visit<R: Supervised>(
        &self,
        id: &Id,
        is_in_term: bool,
        written_at: Option<Time>,
        sent: &mut Sent<R>,
    ) -> Result<Option<Time>> {
        let call = self.call();
        let began = call.now();
        let head = Head::<R>::reload(&call, id).await?;
        let last = sent.summary.as_ref().filter(|(epoch, _)| *epoch == head.scope.epoch);
        // The first and last visits take no short cut, so they see what any release has written.
        let summary = match last {
            Some(_) if is_in_term => head.summarize_if_changed(&call).await?,
            _ => head.summarize(&call).await?,
        };
        let is_behind = written_at.is_some_and(|at| R::is_behind(&head, &summary.numbers, at));
        let alarm = if is_behind { Some(began) } else { R::alarm(&head, &summary.numbers, began) };
        let is_worth_sharing = match last {
            // A new date keeps the crowd from summing it, which matters if that is dear or slow.
            Some((_, last)) => {
                last.numbers != summary.numbers || head.is_wide() || head.is_on_a_slow_store()
            }
            // After a lone write, twelve copies would cost more than any reader's own sum.
            None => is_in_term || is_near(alarm, began),
        };
        // An older summary is not worth more than a moment's wait: the next is due.
        let share = async {
            if is_worth_sharing {
                head.share(&self.env.within(BEAT).unrationed(), &summary).await?;
                sent.summary = Some((head.scope.epoch.clone(), summary.clone()));
            }
            Ok(())
        };
        let record = async {
            if let Some(values) = R::point(&head, &summary) {
                let (call, point) = (self.env.within(BEAT), Point { at: summary.as_of, values });
                let is_last = !is_in_term && !is_near(alarm, began);
                sent.timeline.note(&call, &head.scope, point, is_last).await;
            }
        };
        let push = self.push(&head, &summary, &mut sent.replies);
        let pass_on = R::visited(&call, &head, &summary.numbers);
        let (shared, pushed, passed_on, ()) = futures::join!(share, push, pass_on, record);
        shared.and(pushed).and(passed_on).map(|()| alarm)
    }

    async fn push<R: Supervised>(
        &self,
        head: &Head<R>,
        summary: &Summary<R::Numbers>,
        pushed: &mut Vec<Option<Value>>,
    ) -> Result<()> {
        if self.options.publisher.is_none() {
            return Ok(());
        }
        let call = self.env.within(BEAT * 2).unrationed();
        let Some(push) = R::push(&call, head, summary).await? else { return Ok(()) };
        let pushes: Vec<_> = [push].into_iter().chain(R::push_parts(head, summary)).collect();
        self.publish(&pushes, pushed).await
    }

    /// Sends those of `pushes` that differ from what was last `pushed` in their place.
    pub(super) async fn publish(
        &self,
        pushes: &[Push],
        pushed: &mut Vec<Option<Value>>,
    ) -> Result<()> {
        let Some(publisher) = &self.options.publisher else { return Ok(()) };
        let call = self.env.within(BEAT * 2).unrationed();
        pushed.resize(pushes.len(), None);
        let mut changed = Vec::new();
        for (push, pushed) in pushes.iter().zip(pushed) {
            let mut timeless = push.body.clone();
            timeless["as_of"] = Value::Null;
            if pushed.as_ref() != Some(&timeless) {
                // A push that fails may still have been delivered, so the old one no longer counts.
                *pushed = None;
                changed.push(async move {
                    (call.wait_for(publisher.publish(push)).await?)
                        .map_err(|cause| Error::internal(format!("cannot publish: {cause}")))?;
                    *pushed = Some(timeless);
                    Ok(())
                });
            }
        }
        in_parallel(PUSHES_AT_ONCE, changed).await.map(drop)
    }
}

fn is_near(alarm: Option<Time>, now: Time) -> bool {
    alarm.is_some_and(|alarm| alarm <= now + ALARM_NEAR)
}
