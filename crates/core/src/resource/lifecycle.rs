//! Creating, changing, removing and listing resources. Each change is one transaction over every
//! copy, so the copies never disagree and a function that dies leaves nothing half made.

use std::sync::Arc;
use std::time::Duration;

use super::cache::Cache;
use super::copy::{COPIES, DEFINITION, DefinitionRecord, FIRST_COPY, STATE, StateRecord};
use super::{Action, HEAD_AGE_MAX, Head, Resource, Scope, agenda};
use crate::base::{Error, Id, Page, Result, Slice};
use crate::storage::{
    CROWD_BUDGET, Call, Key, Operation, Outcome, Partition, Table, Write, in_parallel,
};

/// Creates the resource unless it exists, and says whether it did. An existing one must be
/// `the_same`.
pub(crate) async fn create<R: Resource>(
    op: &Operation<'_>,
    id: &Id,
    resource: (&R, R::State),
    action: &Action,
    the_same: impl Fn(&R) -> bool,
) -> Result<(Arc<Head<R>>, bool)> {
    create_as(op, id, resource, false, action, the_same).await
}

/// [`create`], in the first copy alone if it `is_dormant`. `tick` then does not hear of it, so it
/// must have no alarm. Its definition must fit its record.
pub(crate) async fn create_as<R: Resource>(
    op: &Operation<'_>,
    id: &Id,
    (definition, state): (&R, R::State),
    is_dormant: bool,
    action: &Action,
    the_same: impl Fn(&R) -> bool,
) -> Result<(Arc<Head<R>>, bool)> {
    let scope = Scope::new::<R>(id, &op.env.token());
    let mut state = StateRecord::<R>::new(scope.epoch.clone(), 1, state);
    state.dormant = is_dormant.then_some(true);
    let (definition, attached) = DefinitionRecord::of(&scope, definition);
    let keys = |sk| in_copies(&scope, sk).take(if is_dormant { 1 } else { usize::MAX });
    let writes: Vec<_> = (keys(STATE).map(|key| Write::insert(key, &state)))
        .chain(keys(DEFINITION).map(|key| Write::store(key, &definition)))
        .chain([Write::mark(catalog(R::KIND).key(id.as_str()))])
        // A try that lands after the resource was made and deleted must not bring it back.
        .chain([agenda::no_tombstone(&scope), action.record()])
        .chain((!is_dormant).then(|| agenda::wake::<R>(op.env, id)))
        .chain(attached.as_ref().map(|_| agenda::adopt_draft(&scope)))
        .collect();
    let (mut backoff, mut unattached) = (op.backoff(), attached);
    // A crowd that waits for it can fill the first copy's key with reads, and the writes are conditional.
    let mut stored = match Head::<R>::of_first_copy(&op.halved(), id).await {
        Err(Error::Busy) => None,
        stored => stored?,
    };
    loop {
        match stored {
            Some(head) if the_same(&head.definition) => {
                let is_ours = head.scope == scope;
                return Ok((Arc::new(head), is_ours));
            }
            Some(_) => return Err(Error::AlreadyExists(format!("{} {id}", R::KIND))),
            None => backoff.pause().await?,
        }
        if let Some(json) = unattached.take() {
            // Nobody sees these until the transaction below, and a purge removes them if that never comes.
            // Should this write land after that one, it must not have the live resource purged.
            let is_unborn = "attribute_not_exists(pk) OR #epoch <> :epoch";
            let is_unborn = Write::check(scope.copy(FIRST_COPY).key(STATE), is_unborn)
                .bind(":epoch", scope.epoch.as_str());
            Operation::new(**op).write(&[agenda::draft(op.env, &scope), is_unborn]).await?.ok();
            scope.attach(op, DEFINITION, json.as_bytes()).await?;
        }
        commit::<R>(op, id, &writes).await?;
        stored = Head::<R>::of_first_copy(op, id).await?;
    }
}

/// Replaces the state with what `edit` makes of it, and returns the head as it then is. After a
/// lost reply `edit` sees its own result, and must leave that as it is.
pub(crate) async fn change<R: Resource>(
    op: &Operation<'_>,
    id: &Id,
    action: Option<&Action>,
    edit: impl Fn(&Head<R>) -> Result<R::State>,
) -> Result<Arc<Head<R>>> {
    change_if(op, id, action, None, edit).await
}

/// [`change`], on condition of a [version](Head::version_tag) if one is given. That version is used
/// up even if nothing changes, so that no other request which names it can land afterwards.
pub(crate) async fn change_if<R: Resource>(
    op: &Operation<'_>,
    id: &Id,
    action: Option<&Action>,
    version: Option<&str>,
    edit: impl Fn(&Head<R>) -> Result<R::State>,
) -> Result<Arc<Head<R>>> {
    let mut backoff = op.backoff();
    loop {
        let head = Head::<R>::reload(op, id).await?;
        let state = edit(&head)?;
        let action = match (state == head.state, version.map(|it| it == head.version_tag())) {
            (true, Some(true)) => None,
            (true, _) => return Ok(head),
            (false, Some(false)) => return Err(Error::Changed),
            (false, _) => action,
        };
        backoff.pause().await?;
        // With no admin behind it, a change is the work of `tick` or of a writer who will call on it.
        let by_admin = action.map(|action| [action.record(), agenda::wake::<R>(op.env, id)]);
        let event = R::event(op.env, &head, &state);
        let writes: Vec<_> = (store_state(&head, head.version + 1, state).into_iter())
            .chain(by_admin.into_iter().flatten())
            .chain(event)
            .collect();
        if commit::<R>(op, id, &writes).await? {
            return Head::reload(op, id).await;
        }
    }
}

/// Gives a dormant resource its other copies. Its version stays, since nothing that is shown changes.
pub(crate) async fn awaken<R: Resource>(op: &Operation<'_>, head: &Head<R>) -> Result<()> {
    if head.is_dormant {
        // If this fails, a change has done the same or the resource is gone.
        op.write(&store_state(head, head.version, head.state.clone())).await?.ok();
    }
    Ok(())
}

/// Puts a state in every copy, on condition that `head` is still current.
fn store_state<R: Resource>(head: &Head<R>, version: u64, state: R::State) -> Vec<Write> {
    let mut state = StateRecord::<R>::new(head.scope.epoch.clone(), version, state);
    state.dormant = head.is_dormant.then_some(false);
    let mut writes = Vec::from_iter(in_each_state(head, |key| Write::store(key, &state)));
    if head.is_dormant {
        let (definition, _) = DefinitionRecord::of(&head.scope, &*head.definition);
        let others = in_copies(&head.scope, DEFINITION).skip(1);
        writes.extend(others.map(|key| Write::store(key, &definition)));
    }
    writes
}

/// A `write` to the state of every copy, each on condition of `head` if that knows it to exist.
fn in_each_state<R: Resource>(
    head: &Head<R>,
    write: impl Fn(Key) -> Write,
) -> impl Iterator<Item = Write> {
    (0..).zip(in_copies(&head.scope, STATE)).map(move |(copy, key)| {
        if copy == FIRST_COPY || !head.is_dormant { head.guard(write(key)) } else { write(key) }
    })
}

/// [`change`] by the background work, which must not stray into the id's next life.
pub(crate) async fn advance<R: Resource>(
    op: &Operation<'_>,
    head: &Head<R>,
    edit: impl Fn(&mut R::State),
) -> Result<Arc<Head<R>>> {
    change::<R>(op, head.id(), None, |current| {
        if current.scope != head.scope {
            return Err(Head::<R>::missing(head.id()));
        }
        let mut state = current.state.clone();
        edit(&mut state);
        Ok(state)
    })
    .await
}

/// Ends this life of the id, and leaves its data for `tick` to purge. It returns once every request
/// that began with a cached head has ended, so that nothing is acknowledged into this life afterwards.
pub(crate) async fn remove<R: Resource>(
    op: &Operation<'_>,
    id: &Id,
    action: &Action,
) -> Result<()> {
    remove_if::<R>(op, id, action, |_| true).await
}

/// [`remove`], which fails with [`Error::Busy`] unless the state that it removes `is_ready`.
pub(crate) async fn remove_if<R: Resource>(
    op: &Operation<'_>,
    id: &Id,
    action: &Action,
    is_ready: impl Fn(&Head<R>) -> bool,
) -> Result<()> {
    end_life(op, id, action, is_ready).await?;
    tokio::time::sleep(HEAD_AGE_MAX + CROWD_BUDGET).await;
    Ok(())
}

async fn end_life<R: Resource>(
    op: &Operation<'_>,
    id: &Id,
    action: &Action,
    is_ready: impl Fn(&Head<R>) -> bool,
) -> Result<()> {
    let mut head = Head::<R>::reload(op, id).await?;
    let scope = head.scope.clone();
    let mut backoff = op.backoff();
    loop {
        if !is_ready(&head) {
            return Err(Error::Busy);
        }
        let mut writes = vec![agenda::tombstone(op.env, &scope, R::areas(&head)), action.record()];
        if let Some(state) = R::reborn(&head.state) {
            // Storing nothing would mean the epoch that is about to be purged.
            let state = StateRecord::<R>::new(op.env.token(), head.version + 1, state);
            writes.extend(in_each_state(&head, |key| Write::store(key, &state)));
        } else {
            writes.extend(in_each_state(&head, Write::delete));
            writes.extend(in_copies(&scope, DEFINITION).map(Write::delete));
            writes.push(Write::delete(catalog(R::KIND).key(id.as_str())));
            writes.extend(agenda::forget::<R>(id));
        }
        if commit::<R>(op, id, &writes).await? {
            return Ok(());
        }
        backoff.pause().await?;
        match Head::<R>::find(op, id, Duration::ZERO).await? {
            Some(current) if current.scope == scope => head = current,
            _ => return Ok(()),
        }
    }
}

/// The resources of one kind, in order of id.
pub(crate) async fn list<R: Resource>(
    call: &Call<'_>,
    slice: &Slice,
) -> Result<Page<Arc<Head<R>>>> {
    let ids: Page<Id> =
        call.page(catalog(R::KIND).query(), slice).await?.try_map(|item| item.parse_sk())?;
    let reads = ids.items.iter().map(|id| Head::find(call, id, Duration::ZERO));
    let heads = in_parallel(32, reads).await?;
    Ok(Page { items: heads.into_iter().flatten().collect(), next: ids.next })
}

pub(crate) async fn has_any(call: &Call<'_>, kind: &str) -> Result<bool> {
    Ok(!call.query(catalog(kind).query().limit(1)).await?.is_empty())
}

/// Sends a change once, and says whether it is known to have been applied.
async fn commit<R: Resource>(op: &Operation<'_>, id: &Id, writes: &[Write]) -> Result<bool> {
    let is_applied = matches!(op.try_write(writes).await?, Outcome::Applied);
    op.env.memory::<Cache<R>>().outdate(id, op.now());
    Ok(is_applied)
}

fn in_copies(scope: &Scope, sk: &str) -> impl Iterator<Item = Key> {
    (0..COPIES).map(move |copy| scope.copy(copy).key(sk))
}

fn catalog(kind: &str) -> Partition {
    Table::Main.partition(format!("catalog/{kind}"))
}
