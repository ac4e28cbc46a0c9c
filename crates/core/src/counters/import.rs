//! Bringing in another system's counts and likes, beside live traffic and as often as one likes.
//!
//! The counters of a request are read together and share transactions. One whose transaction does
//! not go through, or that is wide or has many likers, is then imported by itself.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::add::{ADDS_AT_ONCE, check_amount};
use super::counter::{self, BATCH_MAX, Counter};
use super::erased::Erasures;
use super::group::Inherited;
use super::import_step::{Found, Plan, Step, USERS_PER_STEP};
use super::shard_choice::ShardChoice;
use super::{dedup, follow, shard};
use crate::base::schema::Amount;
use crate::base::{Caller, Id, Person, Result, Right, Time, check_distinct, check_length};
use crate::resource::Head;
use crate::storage::{
    ALL_AT_ONCE, BULK_BUDGET, Call, Env, Operation, Outcome, TRANSACTION_WRITES_MAX, Write,
    each_in_parallel,
};

/// The most likers in one request, over all its counters.
pub const IMPORT_USERS_MAX: usize = 500;

/// What another system knows of one counter.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = CounterImport)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Import {
    pub id: Id,
    /// Its count there, likers included. It replaces one that was imported before.
    #[schema(value_type = Option<Amount>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<i64>,
    /// Some of those who like it there.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    #[schema(value_type = Vec<Person>)]
    pub users: BTreeSet<Person>,
}

impl Import {
    pub fn new(id: Id) -> Self {
        Self { id, value: None, users: BTreeSet::new() }
    }
}

/// Each counter has its own outcome, which says how many of its value and users were new.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn import(env: &Env, caller: &Caller, imports: &[Import]) -> Result<Vec<Result<u64>>> {
    caller.require(Right::Administer)?;
    check_length("counters", imports.len(), 1..=BATCH_MAX)?;
    check_distinct("counters", imports.iter().map(|import| &import.id))?;
    check_length("users", imports.iter().map(|it| it.users.len()).sum(), 0..=IMPORT_USERS_MAX)?;
    for (at, import) in imports.iter().enumerate() {
        check_amount(&format!("counters[{at}].value"), import.value.unwrap_or(0))?;
    }
    let batch = env.within(BULK_BUDGET);
    Head::<Counter>::prefetch(&batch, &imports.iter().map(|it| it.id.clone()).collect()).await;
    let jobs = imports.iter().map(|import| Job::prepare(batch, import));
    let mut jobs = each_in_parallel(ADDS_AT_ONCE, jobs).await;

    let small = jobs.iter_mut().flatten().filter(|job| job.may_share()).collect();
    import_together(&batch, small).await.ok();
    let written = jobs.iter().flatten().filter(|job| job.op.may_have_written());
    follow::prefetch(&batch, written.map(|job| &*job.head).collect()).await;
    let outcomes = jobs.into_iter().map(|job| async move { job?.finish().await });
    Ok(each_in_parallel(ADDS_AT_ONCE, outcomes).await)
}

/// One counter's import.
struct Job<'a> {
    op: Operation<'a>,
    head: Arc<Head<Counter>>,
    group: Inherited,
    value: Option<i64>,
    users: Vec<&'a Person>,
    /// How many were new, once it is done.
    rows: Option<u64>,
}

impl<'a> Job<'a> {
    async fn prepare(batch: Call<'a>, import: &'a Import) -> Result<Self> {
        let (head, group) = counter::load(&batch, &import.id).await?;
        let users = not_erased(&batch, &import.users).await?;
        let op = Operation::new(batch);
        let job = Self { op, head, group, value: import.value, users, rows: None };
        if job.keeps_likers() {
            let digests: Vec<_> = job.users.iter().map(|user| dedup::digest_of(user)).collect();
            let digests = Vec::from_iter(digests.iter().map(String::as_str));
            job.head.mark_partitions(&batch, &digests).await?;
        }
        Ok(job)
    }

    fn keeps_likers(&self) -> bool {
        self.group.settings.keep_likers == Some(true)
    }

    /// A wide counter is busy, and its writers would cancel the others' transaction.
    fn may_share(&self) -> bool {
        self.head.state.shards == 1 && self.users.len() <= USERS_PER_STEP
    }

    async fn finish(self) -> Result<u64> {
        let (rows, head) = match self.rows {
            Some(rows) => (rows, self.head.clone()),
            None => self.op.answer(self.import_alone()).await?,
        };
        if self.op.may_have_written() {
            head.after_write(&self.op, &self.group).await;
        }
        Ok(rows)
    }

    async fn import_alone(&self) -> Result<(u64, Arc<Head<Counter>>)> {
        let (op, mut head, mut new) = (&self.op, self.head.clone(), 0);
        let mut parts = Vec::from_iter(self.value.map(|value| (Some(value), &self.users[..0])));
        parts.extend(self.users.chunks(USERS_PER_STEP).map(|users| (None, users)));
        for (value, users) in parts {
            let step = Step::new(&head.scope, value, users);
            let keys = Vec::from_iter(step.keys());
            let (mut shard, mut backoff) = (ShardChoice::default(), op.backoff());
            loop {
                let items = op.get_many(&keys).await?;
                let plan = step.plan(&Found::among(&items), self.keeps_likers())?;
                let Some(Plan { mut writes, by, rows }) = plan else { break };
                backoff.pause().await?;
                let shard_at = writes.len();
                writes.extend(by.map(|by| shard.add(op, &head, by)));
                match op.try_write(&writes).await? {
                    Outcome::Applied => {
                        new += rows;
                        break;
                    }
                    Outcome::Failed(failed) if (0..shard_at).all(|at| failed.at(at).is_none()) => {
                        head = shard.refused(op, head, by.unwrap_or(0), failed.first()).await?;
                    }
                    _ => {}
                }
            }
        }
        Ok((new, head))
    }
}

/// The writes of several counters, and how many rows each then has imported.
#[derive(Default)]
struct Transaction<'j, 'a> {
    writes: Vec<Write>,
    jobs: Vec<(&'j mut Job<'a>, u64)>,
}

/// Tries each job once, as one step, and leaves those that fail as they were.
async fn import_together(batch: &Call<'_>, jobs: Vec<&mut Job<'_>>) -> Result<()> {
    let steps = jobs.iter().map(|job| Step::new(&job.head.scope, job.value, &job.users));
    let steps = Vec::from_iter(steps);
    let shards = Vec::from_iter(jobs.iter().map(|job| shard::key(&job.head.scope, 0)));
    let keys = Vec::from_iter(steps.iter().flat_map(Step::keys).chain(shards.iter().cloned()));
    let items = batch.halved().get_many(&keys).await?;
    let (found, mut transactions) = (Found::among(&items), Vec::<Transaction>::new());
    for ((job, step), shard) in jobs.into_iter().zip(steps).zip(shards) {
        let Some(Plan { mut writes, by, rows }) = step.plan(&found, job.keeps_likers())? else {
            job.rows = Some(0);
            continue;
        };
        writes.extend(by.map(|by| match found.at(&shard) {
            None if by.abs() <= shard::FIRST_SHARE => shard::create(shard.clone(), by),
            _ => ShardChoice::default().add(batch, &job.head, by),
        }));
        let fits = |it: &Transaction| it.writes.len() + writes.len() <= TRANSACTION_WRITES_MAX;
        let at = transactions.iter().position(fits).unwrap_or_else(|| {
            transactions.push(Transaction::default());
            transactions.len() - 1
        });
        transactions[at].writes.extend(writes);
        transactions[at].jobs.push((job, rows));
    }
    let send = |Transaction { writes, jobs }| async move {
        let Ok(outcome) = batch.best_effort().try_write(&writes).await else { return };
        for (job, rows) in jobs {
            job.rows = matches!(job.op.note(outcome.clone()), Outcome::Applied).then_some(rows);
        }
    };
    each_in_parallel(ALL_AT_ONCE, transactions.into_iter().map(send)).await;
    Ok(())
}

/// A file from before an erasure must not bring the person's likes back.
async fn not_erased<'u>(call: &Call<'_>, users: &'u BTreeSet<Person>) -> Result<Vec<&'u Person>> {
    let people: Vec<_> =
        users.iter().map(|user| dedup::digest_of(&user.in_one_spelling())).collect();
    let likes: Vec<_> = people.iter().map(|person| (person.as_str(), Time::default())).collect();
    let erasures = Erasures::before_storing(call, &likes).await?;
    let kept = users.iter().zip(likes).filter(|(_, (person, at))| !erasures.cover(person, *at));
    Ok(kept.map(|(user, _)| user).collect())
}
