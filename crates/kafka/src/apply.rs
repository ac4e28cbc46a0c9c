//! Making a step's writes, through the operations that a service's requests go through. Each is safe
//! to repeat, and gives the records that were refused.

use std::borrow::Cow;
use std::time::Duration;

use futures::future::{BoxFuture, FutureExt};
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::json;
use throng_core::error::{Error, Result};
use throng_core::polls::{self, Vote};
use throng_core::{Caller, Env, Id, IdempotencyKey, Person, Role, counters};
use tokio::time::sleep;

use crate::Record;
use crate::checkpoint::Sums;
use crate::step::{Refusal, Step};

const WRITES_AT_ONCE: usize = 32;

/// Of one write, before the whole step is given up for now.
const TRIES: u32 = 8;
const PAUSE_FIRST: Duration = Duration::from_millis(25);

/// An add's key lasts 24 hours. After that, making the add again could count it twice.
const SUMS_AGE_MAX: Duration = Duration::from_secs(23 * 60 * 60);

type Job<'a> = BoxFuture<'a, Result<Vec<Refusal>>>;

fn service() -> Caller {
    Caller::new("kafka".parse().expect("a name"), Role::Service)
}

/// All but the step's sums.
pub async fn records(env: &Env, step: &Step<'_>) -> Result<Vec<Refusal>> {
    let mut jobs = Vec::new();
    for (poll, (votes, records)) in &step.votes {
        jobs.push(vote(env, poll, votes, records).boxed());
    }
    for ((counter, user), (records, liked)) in &step.likes {
        jobs.push(like(env, records, counter, user, *liked).boxed());
    }
    for (record, counter, by, key) in &step.lone_adds {
        jobs.push(add(env, Record::clone(record), counter, *by, key).boxed());
    }
    Ok([run(jobs).await?, step.unreadable.clone()].concat())
}

/// One add for each counter. A sum that is refused stands for its records, under the counter's id.
pub async fn sums(env: &Env, sums: &Sums) -> Result<Vec<Refusal>> {
    let (mut jobs, mut doubtful) = (Vec::new(), Vec::new());
    for (counter, &by) in &sums.by_counter {
        let value = json!({"type": "add", "counter": counter, "by": by}).to_string().into();
        let key = counter.to_string().into();
        let record = Record { offset: sums.from, timestamp: sums.at, key, value };
        if env.now().since(sums.at) < SUMS_AGE_MAX {
            jobs.push(add(env, record, counter, by, &sums.key).boxed());
        } else {
            let cause = "counting stopped for 23 hours at this sum, which may have been added";
            doubtful.push((record, cause.to_owned()));
        }
    }
    Ok([run(jobs).await?, doubtful].concat())
}

async fn run(jobs: Vec<Job<'_>>) -> Result<Vec<Refusal>> {
    stream::iter(jobs).buffer_unordered(WRITES_AT_ONCE).try_concat().boxed().await
}

/// One batch after another, so that a voter's ballots are cast in the topic's order.
async fn vote(env: &Env, poll: &Id, votes: &[Vote], records: &[&Record]) -> Result<Vec<Refusal>> {
    let (caller, mut refusals) = (service(), Vec::new());
    for (votes, records) in votes.chunks(polls::BATCH_MAX).zip(records.chunks(polls::BATCH_MAX)) {
        let (mut votes, mut records) = (Cow::from(votes), Cow::from(records));
        let mut tries = Tries::default();
        loop {
            let outcomes = polls::cast_batch(env, &caller, poll, &votes).await;
            let outcomes = outcomes.unwrap_or_else(|error| vec![Err(error); votes.len()]);
            let (mut again, mut trouble) = ((Vec::new(), Vec::new()), None);
            for (at, outcome) in outcomes.into_iter().enumerate() {
                match outcome {
                    Ok(_) => {}
                    Err(error) if may_pass(&error) => {
                        trouble = Some(error);
                        again.extend([(votes[at].clone(), records[at])]);
                    }
                    Err(error) => {
                        refusals.push((records[at].clone(), format!("poll {poll}: {error}")))
                    }
                }
            }
            let Some(error) = trouble else { break };
            (votes, records) = (again.0.into(), again.1.into());
            tries.pause(error).await?;
        }
    }
    Ok(refusals)
}

async fn like(
    env: &Env,
    records: &[&Record],
    counter: &Id,
    user: &Person,
    liked: bool,
) -> Result<Vec<Refusal>> {
    let caller = service();
    let sent_at = records.last().map_or(env.now(), |record| record.timestamp);
    let write = || counters::replay_like(env, &caller, counter, (user.clone(), liked), sent_at);
    let Some(cause) = insist(counter, write).await? else { return Ok(Vec::new()) };
    Ok(records.iter().map(|&record| (record.clone(), cause.clone())).collect())
}

async fn add(
    env: &Env,
    record: Record,
    counter: &Id,
    by: i64,
    key: &IdempotencyKey,
) -> Result<Vec<Refusal>> {
    let caller = service();
    let cause = insist(counter, || counters::add(env, &caller, counter, by, Some(key))).await?;
    Ok(cause.map(|cause| (record, cause)).into_iter().collect())
}

/// Repeats a write until it counts, or is refused with the cause that is returned.
async fn insist<T, F: Future<Output = Result<T>>>(
    counter: &Id,
    write: impl Fn() -> F,
) -> Result<Option<String>> {
    let mut tries = Tries::default();
    loop {
        let Some(error) = write().await.err() else { return Ok(None) };
        if !may_pass(&error) {
            return Ok(Some(format!("counter {counter}: {error}")));
        }
        tries.pause(error).await?;
    }
}

/// Whether the same record may fare better later.
fn may_pass(error: &Error) -> bool {
    error.is_trouble() || matches!(error, Error::RateLimited { .. })
}

#[derive(Default)]
struct Tries(u32);

impl Tries {
    /// Waits before the next try, or gives `error` back after the last.
    async fn pause(&mut self, error: Error) -> Result<()> {
        self.0 += 1;
        if self.0 == TRIES {
            return Err(error);
        }
        sleep(PAUSE_FIRST * (1 << self.0)).await;
        Ok(())
    }
}
