//! One change to a counter, from the request to a shard or to the log.

use std::sync::Arc;
use std::time::Duration;

use super::counter::Counter;
use super::dedup::{self, Like};
use super::group::Inherited;
use super::shard_choice::ShardChoice;
use super::update::{Appender, Update};
use super::widen::{self, Pressure};
use crate::base::{CLOCK_SKEW_MAX, Error, Ingest, Result, Time, slice_of};
use crate::ingest::Lane;
use crate::resource::{Head, IdempotencyRecord, Scope};
use crate::storage::{Cause, Env, Item, Key, Operation, Outcome};

/// A larger add goes alone and straight to a shard, where its sender is told if it does not fit.
const SHARED_AMOUNT_MAX: u64 = 1 << 32;

const MILLISECOND: Duration = Duration::from_millis(1);

/// A like that is sent this long after another is the later in the log's eyes, whatever the clocks.
const CLEARLY_LATER: Duration = CLOCK_SKEW_MAX.saturating_mul(2).saturating_add(MILLISECOND);

/// In each case the change counts once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    /// By this request.
    Now,
    /// By an earlier one: the key was used, or the like was already so.
    Before,
    /// It is in the log, and will be.
    Logged,
}

/// What a direct write stores together with its amount, so that it counts once.
enum Guard {
    None,
    Key(IdempotencyRecord),
    Like(Box<LikeGuard>),
}

/// Every request leaves the user's record with a later time than it found, even one that changes
/// nothing. And a change lands only on a record from `before`: at first one that is too old to be
/// a later request's, and then the very one that was seen. So a write that timed out and lands late
/// cannot undo what the user said next.
struct LikeGuard {
    key: Key,
    like: Like,
    before: Time,
}

impl Update {
    /// What it adds if it is new, and what keeps it from adding that twice.
    fn terms(&self, env: &Env, scope: &Scope) -> (i64, Guard) {
        match *self {
            Self::Add { by, .. } => (by, Guard::None),
            Self::KeyedAdd { by, ref digest, at } => {
                (by, Guard::Key(dedup::of_add(env, scope, digest, by, at)))
            }
            Self::Like { liked, ref digest, at, .. } => {
                let like = self.like("").unwrap_or_default();
                let (key, before) = (dedup::key(scope, digest), at - CLOCK_SKEW_MAX);
                (if liked { 1 } else { -1 }, Guard::Like(Box::new(LikeGuard { key, like, before })))
            }
        }
    }
}

pub(super) async fn write(
    op: &Operation<'_>,
    mut head: Arc<Head<Counter>>,
    group: &Inherited,
    update: &Update,
) -> Result<Counted> {
    let (by, mut guard) = update.terms(op.env, &head.scope);
    let may_be_logged = |head: &Head<Counter>| {
        head.state.within(group).ingest == Some(Ingest::Buffered)
            && by.unsigned_abs() <= SHARED_AMOUNT_MAX
    };
    if may_be_logged(&head) && head.state.log_lanes == 0 && !head.state.is_single {
        // Its group has made it buffered. Until one writer has given it a lane, the others go direct.
        head = widen::wider(op, &head, Ingest::Buffered, true).await.unwrap_or(head);
    }
    let periods = update.periods(group.history_from);
    let (mut shard, mut pressure) = (ShardChoice::counting_in(periods), Pressure::default());
    let (mut backoff, mut is_racing_itself) = (op.backoff(), false);
    let counted = loop {
        let (outcome, ingest, counted) = match may_be_logged(&head) && head.state.log_lanes > 0 {
            true => (log(op, &head, update).await?, Ingest::Buffered, Counted::Logged),
            false => (store(op, &head, &shard, by, &guard).await?, Ingest::Direct, Counted::Now),
        };
        let shard_at = usize::from(ingest == Ingest::Direct && !matches!(guard, Guard::None));
        match (outcome, &mut guard) {
            (Outcome::Applied, _) => break counted,
            (Outcome::Failed(failures), guard) => match (guard, failures.at(0)) {
                (Guard::Key(record), Some(met)) => {
                    break if record.recall(met)?.is_replay { Counted::Before } else { counted };
                }
                (Guard::Like(guard), Some(met)) => {
                    if let Some(counted) = guard.meet(op, met).await? {
                        break counted;
                    }
                }
                _ => head = Box::pin(shard.refused(op, head, by, failures.first())).await?,
            },
            // One user's requests meet at their own record, and now and then at the shard alone.
            (Outcome::Contended(contention), _) if contention.at != shard_at => {
                is_racing_itself = true
            }
            // More shards are no cure for that, or for a full table.
            (Outcome::Contended(contention), _)
                if !is_racing_itself
                    && matches!(contention.cause, Cause::HotKey | Cause::Conflict) =>
            {
                shard.move_on();
                head = pressure.relieve(op, head, ingest, contention.cause).await
            }
            (Outcome::Unknown, Guard::None) => {
                return Err(Error::OutcomeUnknown { safe_to_repeat: false });
            }
            // The record may yet land, so what the user says next must be clearly later.
            (Outcome::Unknown, Guard::Like(guard)) if ingest == Ingest::Buffered => {
                let wait = (guard.like.at + CLEARLY_LATER).since(op.now());
                tokio::time::sleep(wait.min(op.remaining())).await;
                return Err(Error::OutcomeUnknown { safe_to_repeat: true });
            }
            (Outcome::Contended(_) | Outcome::Unknown, _) => {}
        }
        backoff.pause().await?;
    };
    if counted != Counted::Logged {
        head.after_write(op, group).await;
    }
    Ok(counted)
}

async fn store(
    op: &Operation<'_>,
    head: &Head<Counter>,
    shard: &ShardChoice,
    by: i64,
    guard: &Guard,
) -> Result<Outcome> {
    let record = match guard {
        Guard::None => return add_together(op, head, shard, by).await,
        Guard::Key(record) => record.put(0),
        Guard::Like(guard) => guard.like.put(guard.key.clone(), !guard.like.liked, guard.before),
    };
    op.try_write(&[record, shard.add(op, head, by)]).await
}

/// Adds with no key share one write. It has no second try after silence, so it gets all the time.
async fn add_together(
    op: &Operation<'_>,
    head: &Head<Counter>,
    shard: &ShardChoice,
    by: i64,
) -> Result<Outcome> {
    let add =
        |by| async move { op.best_effort().try_write_patiently(&[shard.add(op, head, by)]).await };
    let add_all =
        |amounts: Vec<i64>| async move { Ok((add(amounts.iter().sum()).await?, amounts.len())) };
    let shared = match by.unsigned_abs() <= SHARED_AMOUNT_MAX && !shard.goes_alone() {
        true => {
            head.notes().adds.join(op, by, add_all).await.map(|(shared, _)| shared).transpose()?
        }
        false => Some((add(by).await?, 1)),
    };
    Ok(op.note(match shared {
        // Their sum would take the shard out of range, which this add alone may not.
        Some((Outcome::Failed(_), 2..)) => add(by).await?,
        Some((outcome, _)) => outcome,
        None => Outcome::Unknown,
    }))
}

impl LikeGuard {
    /// Learns from the record that the change `met`, and says who has counted it, unless it must be
    /// tried again.
    async fn meet(&mut self, op: &Operation<'_>, met: &Item) -> Result<Option<Counted>> {
        let read = |item: &Item| item.decode_if_stored::<Like>().map(Option::unwrap_or_default);
        let (stored, like) = (read(met)?, &mut self.like);
        self.before = stored.at + MILLISECOND;
        like.at = like.at.max(self.before);
        if stored.liked != like.liked {
            return Ok(None);
        }
        // The record may be the work of an earlier try, whose reply was lost.
        let is_own = op.may_have_written() && stored.since == like.since;
        let counted = if is_own { Counted::Now } else { Counted::Before };
        let repeat =
            Like { since: stored.since, user: like.user.clone().or(stored.user), ..like.clone() };
        // If this fails on a record that says the same, another request has moved its time on.
        Ok(match op.write(&[repeat.put(self.key.clone(), like.liked, like.at)]).await? {
            Ok(()) => Some(counted),
            Err(failures) => (read(failures.first())?.liked == like.liked).then_some(counted),
        })
    }
}

async fn log(op: &Operation<'_>, head: &Head<Counter>, update: &Update) -> Result<Outcome> {
    let lanes = head.state.log_lanes;
    // One user's or key's records share a lane, which keeps them in order.
    let lane =
        update.digest().map_or_else(|| op.env.random(0..lanes), |digest| slice_of(digest, lanes));
    let entry = (Lane::new(&head.scope, lane), update.clone());
    let patience = if update.digest().is_some() { op.patience() } else { op.remaining() };
    let packer = op.env.memory::<Appender>();
    Ok(op.try_append(&*packer, &[&entry], patience).await?.pop().unwrap_or(Outcome::Unknown))
}
