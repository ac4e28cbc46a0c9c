//! What an admin does to a poll. Each operation is safe to repeat.

use std::time::Duration;

use super::carry::Carry;
use super::drain::LogProgress;
use super::{Patch, Phase, Poll, PollState, PollView, Settings, State, view};
use crate::base::{CLOCK_SKEW_MAX, Caller, Error, Id, Ingest, Result, Right, Time};
use crate::resource::{Action, HEAD_AGE_MAX, Head, lifecycle};
use crate::storage::{BULK_BUDGET, Env, Log};

/// Creates the poll unless it exists with the same settings, and says whether it did.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn create(
    env: &Env,
    caller: &Caller,
    id: &Id,
    settings: Settings,
) -> Result<(PollView, bool)> {
    let action = Action::on::<Poll>(env, caller.require(Right::Administer)?, "create", id);
    let (rules, gate) = settings.check()?;
    let log = (rules.ingest == Ingest::Buffered).then(|| Log::offered(env)).transpose()?;
    let logs =
        log.iter().map(|log| (log.stream().to_owned(), LogProgress::new(log, env.now()))).collect();
    let state = State::new(gate, logs);

    let op = env.operation(BULK_BUDGET);
    op.answer(async {
        let carried = match &rules.carry_from {
            Some(from) => match Head::<Poll>::find(&op, id, Duration::ZERO).await? {
                // The first round may have been deleted since.
                Some(head) if head.definition.rules == rules => {
                    return Ok((view::exact(&op, &head, caller).await?, false));
                }
                _ => Some(Carry::take(&op, from, &rules).await?),
            },
            None => None,
        };
        let poll = Poll::new(rules, env.random_bytes(), carried);
        let the_same = |existing: &Poll| existing.rules == poll.rules;
        let (head, is_new) = lifecycle::create(&op, id, (&poll, state), &action, the_same).await?;
        Ok((view::exact(&op, &head, caller).await?, is_new))
    })
    .await
}

/// Pauses, resumes, withdraws options, or moves the times or the rate limit. A closed poll never
/// reopens.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn patch(env: &Env, caller: &Caller, id: &Id, patch: &Patch) -> Result<PollView> {
    let action =
        Action::on::<Poll>(env, caller.require(Right::Operate)?, "patch", id).with_detail(patch);
    edit(env, caller, id, &action, |poll, state| {
        // By another environment's clock it may have closed already.
        let has_closed = state.has_closed(env.now() + CLOCK_SKEW_MAX);
        match patch.apply(poll, &state, env.now()) {
            Ok(patched) if patched == state => Ok(state),
            _ if has_closed => Err(Error::Closed),
            patched => patched,
        }
    })
    .await
}

/// Stops the voting, and returns once every environment refuses votes, which takes a second. Unless
/// the poll is certified by hand, `tick` recounts it once any grace period is over.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn close(env: &Env, caller: &Caller, id: &Id) -> Result<PollView> {
    let action = Action::on::<Poll>(env, caller.require(Right::Operate)?, "close", id);
    let poll =
        edit(env, caller, id, &action, |poll, state| Ok(closed(poll, state, env.now()))).await?;
    if poll.state == PollState::Closed {
        tokio::time::sleep(HEAD_AGE_MAX).await;
    }
    Ok(poll)
}

/// Has `tick` recount a closed poll. From here on nothing can be excluded.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn certify(env: &Env, caller: &Caller, id: &Id) -> Result<PollView> {
    let action = Action::on::<Poll>(env, caller.require(Right::Operate)?, "certify", id);
    edit(env, caller, id, &action, |poll, state| {
        if !state.has_closed(env.now()) {
            return Err(state.wrong_state(env.now(), "close it first"));
        }
        if state.has_gap() {
            let why = "ballots may have been lost from its log, so it cannot be certified";
            return Err(state.wrong_state(env.now(), why));
        }
        Ok(State { recount_ordered: true, ..closed(poll, state, env.now()) })
    })
    .await
}

/// Lifts the embargo.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn publish(env: &Env, caller: &Caller, id: &Id) -> Result<PollView> {
    let action = Action::on::<Poll>(env, caller.require(Right::Operate)?, "publish", id);
    edit(env, caller, id, &action, |_, state| Ok(State { published: true, ..state })).await
}

/// Frees the id, which takes under two seconds. `tick` removes the ballots.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn delete(env: &Env, caller: &Caller, id: &Id) -> Result<()> {
    let action = Action::on::<Poll>(env, caller.require(Right::Administer)?, "delete", id);
    let op = env.operation(BULK_BUDGET);
    op.answer(lifecycle::remove::<Poll>(&op, id, &action)).await
}

/// Makes closing at `closes_at` final when the grace period is over, unless a `PATCH` has moved that first.
pub(super) async fn close_on_time(env: &Env, head: &Head<Poll>) -> Result<()> {
    let close = |state: &mut State| {
        if state.phase == Phase::Open && state.grace_has_ended(&head.definition, env.now()) {
            state.phase = Phase::Closed;
        }
    };
    lifecycle::advance(&env.operation(BULK_BUDGET), head, close).await.map(drop)
}

/// A poll with a grace period shuts only its gate. The fence follows when that period is over.
fn closed(poll: &Poll, mut state: State, now: Time) -> State {
    if state.phase == Phase::Open && poll.grace().is_zero() {
        state.phase = Phase::Closed;
    } else if !state.has_closed(now) {
        state.gate.closes_at = Some(now);
    }
    state
}

async fn edit(
    env: &Env,
    caller: &Caller,
    id: &Id,
    action: &Action,
    edit: impl Fn(&Poll, State) -> Result<State>,
) -> Result<PollView> {
    let op = env.operation(BULK_BUDGET);
    op.answer(async {
        let changed = lifecycle::change::<Poll>(&op, id, Some(action), |head| {
            edit(&head.definition, head.state.clone())
        });
        view::exact(&op, &*changed.await?, caller).await
    })
    .await
}
