//! Casting a vote: a conditional put of the ballot, then an `ADD` on the tally.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use super::ballot::{Ballot, Receipt};
use super::definition::Poll;
use super::items::{self, Found, Voter};
use super::live_tally::{self, Delta};
use super::state::{OPEN_LEASE, Phase};
use super::vote::{Cast, OwnBallot, Vote};
use super::{buffered, packed, pages};
use crate::base::{
    CLOCK_SKEW_MAX, Caller, Error, Id, IdempotencyKey, Ingest, Person, Result, Right, check_length,
};
use crate::resource::Head;
use crate::storage::{BULK_BUDGET, CROWD_BUDGET, Call, Env, Operation, each_in_parallel};

const THROTTLED_LATELY: Duration = Duration::from_secs(10);

pub const BATCH_MAX: usize = 500;

/// First ballots then go in five calls at a time.
const VOTERS_AT_ONCE: usize = 125;
const ADDRESSES_AT_ONCE: usize = 32;

/// Casts one vote. It is always safe to send again.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn cast(env: &Env, caller: &Caller, poll: &Id, vote: &Vote) -> Result<Cast> {
    caller.require(Right::TakePart)?;
    let op = env.operation(CROWD_BUDGET);
    op.answer(async {
        let head = current_head(&op, poll).await?;
        head.definition.settings.writers.admit(caller)?;
        let ballot = vote.check(&head, caller, env.now())?;
        let relayed = vote.relayed_voter();
        let caller = relayed.as_ref().unwrap_or(caller);
        if is_for_the_log(&op, &head, &ballot) {
            spend_allowance(&op, &head, caller).await?;
            buffered::log(&op, &head, &[&ballot]).await?.remove(0)?;
            return Ok(Cast::Logged(ballot.receipt));
        }
        // Boxed, so that a buffered vote does not carry the larger state of a direct one.
        Box::pin(store_and_count(&op, &head, caller, &ballot)).await
    })
    .await
}

async fn store_and_count(
    op: &Operation<'_>,
    head: &Head<Poll>,
    caller: &Caller,
    ballot: &Ballot,
) -> Result<Cast> {
    let mut change = Delta::default();
    let cast = acknowledge(head, &store(op, head, caller, ballot).await?, &mut change);
    live_tally::add(op, head, change).await;
    Ok(cast)
}

/// Casts a service's ballots with one tally write for all, and gives each one's outcome in order.
/// One voter's ballots are cast in the order given.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn cast_batch(
    env: &Env,
    caller: &Caller,
    poll: &Id,
    votes: &[Vote],
) -> Result<Vec<Result<Cast>>> {
    caller.require(Right::Serve)?;
    check_length("ballots", votes.len(), 1..=BATCH_MAX)?;
    let batch = env.within(BULK_BUDGET);
    let mut head = current_head(&batch, poll).await?;
    // A vote is judged as of its time, so the state must be no older than that.
    if votes.iter().any(|vote| vote.produced_at > Some(head.read_at - CLOCK_SKEW_MAX)) {
        head = Head::reload(&batch, poll).await?;
    }

    let mut outcomes = vec![Err(Error::Busy); votes.len()];
    let (mut for_the_log, mut by_voter) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    let mut checked: Vec<_> = votes.iter().map(|it| it.check(&head, caller, env.now())).collect();
    spend_allowances(&batch, &head, votes, &mut checked).await;
    for (index, checked) in checked.into_iter().enumerate() {
        match checked {
            Ok(ballot) if is_for_the_log(&batch, &head, &ballot) => {
                for_the_log.push((index, ballot))
            }
            Ok(ballot) => by_voter.entry(ballot.receipt).or_default().push((index, ballot)),
            Err(error) => outcomes[index] = Err(error),
        }
    }

    if !for_the_log.is_empty() {
        let ballots: Vec<_> = for_the_log.iter().map(|(_, ballot)| ballot).collect();
        let logged = buffered::log(&Operation::new(batch), &head, &ballots).await;
        let logged = logged.unwrap_or_else(|refusal| vec![Err(refusal); ballots.len()]);
        for ((index, ballot), logged) in for_the_log.iter().zip(logged) {
            outcomes[*index] = logged.map(|()| Cast::Logged(ballot.receipt));
        }
    }

    let turns = by_voter.values().map(|ballots| store_in_turn(&batch, &head, caller, ballots));
    let turns = each_in_parallel(VOTERS_AT_ONCE, turns).await;
    let mut change = Delta::default();
    for (index, found) in turns.into_iter().flatten() {
        outcomes[index] = found.map(|found| acknowledge(&head, &found, &mut change));
    }
    live_tally::add(&env.within(BULK_BUDGET), &head, change).await;
    Ok(outcomes)
}

/// What stands for the caller, or for the `user` whom a service names.
pub async fn own_ballot(
    env: &Env,
    caller: &Caller,
    poll: &Id,
    user: Option<Person>,
) -> Result<OwnBallot> {
    own_vote(env, caller, poll, user, None).await
}

/// [`own_ballot`], which also says whether the vote that was sent with `key` is one that stands.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn own_vote(
    env: &Env,
    caller: &Caller,
    poll: &Id,
    user: Option<Person>,
    key: Option<&IdempotencyKey>,
) -> Result<OwnBallot> {
    let voter = caller.acting_for(user)?;
    let call = env.within(CROWD_BUDGET);
    let head = Head::<Poll>::load(&call, poll).await?;
    if caller.is_guest() {
        head.definition.settings.writers.admit(caller)?;
    }
    let receipt = head.definition.receipt(&voter).map_err(|cause| Error::invalid("user", cause))?;
    OwnBallot::latest(&head.definition, &accepted_ballots(&call, &head, receipt).await?, key)
}

async fn current_head(call: &Call<'_>, poll: &Id) -> Result<Arc<Head<Poll>>> {
    let head = Head::<Poll>::load(call, poll).await?;
    let now = call.now();
    if head.state.gate.turned_within(now.since(head.read_at), now) {
        return Head::reload(call, poll).await;
    }
    Ok(head)
}

/// What a buffered poll does not admit, it refuses as a direct one does.
fn is_for_the_log(call: &Call<'_>, head: &Head<Poll>, ballot: &Ballot) -> bool {
    head.definition.settings.ingest == Ingest::Buffered
        && head.state.admit(&head.definition, ballot, call.now()).is_ok()
}

async fn spend_allowance(call: &Call<'_>, head: &Head<Poll>, caller: &Caller) -> Result<()> {
    match head.state.gate.rate_limit {
        Some(limit) => limit.spend(call, &head.scope, caller).await,
        None => Ok(()),
    }
}

/// Refuses the ballots of a batch whose voters are over the rate limit. One address's go in turn.
async fn spend_allowances(
    batch: &Call<'_>,
    head: &Head<Poll>,
    votes: &[Vote],
    checked: &mut [Result<Ballot>],
) {
    if head.state.gate.rate_limit.is_none() {
        return;
    }
    let mut by_address = BTreeMap::<_, Vec<_>>::new();
    for (index, (vote, ballot)) in votes.iter().zip(&*checked).enumerate() {
        if let (Some(voter), Ok(ballot)) = (vote.relayed_voter(), ballot)
            && head.state.admit(&head.definition, ballot, batch.now()).is_ok()
        {
            by_address.entry(voter.address).or_default().push((index, voter));
        }
    }
    let turns = by_address.into_values().map(|voters| async move {
        let mut refusals = Vec::new();
        for (index, voter) in voters {
            refusals.extend(spend_allowance(batch, head, &voter).await.err().map(|it| (index, it)));
        }
        refusals
    });
    let refusals = each_in_parallel(ADDRESSES_AT_ONCE, turns).await;
    let mut refusals: BTreeMap<_, _> = refusals.into_iter().flatten().collect();
    // A later ballot must not overtake one of its voter's that has to be sent again.
    let mut waiting = BTreeSet::new();
    for (index, outcome) in checked.iter_mut().enumerate() {
        let Ok(Ballot { receipt, .. }) = *outcome else { continue };
        if let Some(refusal) = refusals.remove(&index) {
            waiting.insert(receipt);
            *outcome = Err(refusal);
        } else if waiting.contains(&receipt) {
            *outcome = Err(Error::Busy);
        }
    }
}

/// Makes sure that `ballot` is stored, and that the recount will meet it.
async fn store(
    op: &Operation<'_>,
    head: &Head<Poll>,
    caller: &Caller,
    ballot: &Ballot,
) -> Result<Found> {
    let admitted = match head.state.admit(&head.definition, ballot, op.now()) {
        // It opened or resumed while this request was being refused.
        Ok(()) if head.definition.settings.ingest == Ingest::Buffered => Err(Error::Busy),
        Ok(()) => spend_allowance(op, head, caller).await,
        refused => refused,
    };
    match admitted {
        // Finding a packed ballot takes many reads, which a refused crowd must not pile on a full table.
        Err(refusal) if head.definition.is_packed && op.was_throttled_within(THROTTLED_LATELY) => {
            return Err(refusal);
        }
        Err(refusal) if !refusal.is_trouble() => {
            // A voter who lost the reply still learns that the vote stands.
            let ballots = accepted_ballots(op, head, ballot.receipt).await?;
            let at = ballot.repeat_among(&ballots)?.ok_or(refusal)?;
            return Ok(Found { ballots, at, is_new: false });
        }
        admitted => admitted?,
    }

    let mut found = items::add(op, head, ballot, &op.env.token()).await?;
    // The ballot is stored now, so no refusal would be true: it is counted, or that is unknown.
    match keep_counted(op, head, &mut found.ballots).await {
        Ok(()) if found.at < found.ballots.len() => Ok(found),
        _ => Err(Error::OutcomeUnknown { safe_to_repeat: true }),
    }
}

/// One voter's ballots of a batch, in order. A later one must not overtake one that met trouble.
async fn store_in_turn(
    batch: &Call<'_>,
    head: &Head<Poll>,
    caller: &Caller,
    ballots: &[(usize, Ballot)],
) -> Vec<(usize, Result<Found>)> {
    let mut outcomes = Vec::new();
    let mut is_blocked = false;
    for (index, ballot) in ballots {
        let op = Operation::new(*batch);
        let stored = op.answer(async {
            if is_blocked {
                return Err(Error::Busy);
            }
            // A batch can outlast the lease that it began with.
            let current = Head::<Poll>::of_scope(&op, &head.scope).await?;
            store(&op, &*current.ok_or_else(|| Head::<Poll>::missing(head.id()))?, caller, ballot)
                .await
        });
        let stored = stored.await;
        is_blocked = stored.as_ref().is_err_and(Error::is_trouble);
        outcomes.push((*index, stored));
    }
    outcomes
}

/// The voter's ballots that the recount will meet, or has met, oldest first.
async fn accepted_ballots(
    call: &Call<'_>,
    head: &Head<Poll>,
    receipt: Receipt,
) -> Result<Vec<Ballot>> {
    if head.definition.is_packed {
        return Box::pin(packed::of_voter(call, head, receipt)).await;
    }
    let mut ballots = Voter::get(call, head, receipt).await?.ballots;
    keep_counted(call, head, &mut ballots).await?;
    Ok(ballots)
}

/// Of a voter's ballots that are known to be stored by now, drops those that came too late for the
/// recount.
async fn keep_counted(call: &Call<'_>, head: &Head<Poll>, ballots: &mut Vec<Ballot>) -> Result<()> {
    let is_leased = head.state.phase == Phase::Open && call.now() < head.read_at + OPEN_LEASE;
    if is_leased || ballots.is_empty() {
        return Ok(());
    }
    Box::pin(async {
        if !head.state.counting_has_begun() && !head.state_now(call).await?.counting_has_begun() {
            return Ok(());
        }
        let mut backoff = call.backoff().slow();
        loop {
            match pages::ballots_met(call, head, ballots[0].receipt).await? {
                Some(met) => {
                    ballots.truncate(met);
                    return Ok(());
                }
                None => backoff.pause().await?,
            }
        }
    })
    .await
}

/// The answer. If the ballot is this request's work, `change` gets what it does to the tally.
fn acknowledge(head: &Head<Poll>, found: &Found, change: &mut Delta) -> Cast {
    let Found { ballots, at, is_new } = found;
    let shown = OwnBallot::of(&head.definition, ballots, *at);
    if !is_new {
        return Cast::Repeated(shown);
    }
    // The ballots that stand both before and after it cancel out.
    for (stored, times) in [(&ballots[..*at], -1), (&ballots[..=*at], 1)] {
        for ballot in head.definition.standing_of(stored) {
            change.count(&ballot.choices, times);
        }
    }
    Cast::Stored(shown)
}
