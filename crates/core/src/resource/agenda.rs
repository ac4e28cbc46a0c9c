//! What `tick` has to look after. On AWS the table's stream starts `tick`, so writing an entry is
//! also the wake-up call.
//!
//! | entry | written | asks for |
//! |---|---|---|
//! | notice | after a write to a quiet resource | one visit |
//! | watch | now and then while a resource is busy | a visit each second, for a term |
//! | wake | with each change of settings | one visit, and another at the resource's alarm |
//! | tombstone | with a delete | a purge |
//! | request | when a job has something to do | its steps, until it has none |

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Area, Resource, Scope};
use crate::base::{CLOCK_SKEW_MAX, Id, Result, Time};
use crate::storage::{Call, Env, Key, Operation, Outcome, Stored, Table, Write, as_json, millis};

/// The longest that a writer asks for a resource to be watched.
pub(crate) const TERM_MAX: Duration = Duration::from_secs(60);

/// A purge waits this long, until no environment still acts on the deleted settings.
const PURGE_WAIT: Duration = Duration::from_secs(3);

/// A write that timed out lands within this time, or never.
pub(crate) const LATE_WRITE_MAX: Duration = Duration::from_secs(15 * 60);

/// When an entry is visited again after its term. Most late writes are only seconds late.
const LAST_VISITS: [Duration; 2] = [Duration::from_secs(30), LATE_WRITE_MAX];

/// More than fit one page of a scan.
const ENTRIES_PER_READ: usize = 20_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Task {
    Watch { kind: String, id: Id },
    Purge { scope: Scope, areas: Vec<Area> },
    Rank { group: String },
    EraseLikes,
}

impl Task {
    /// The id that it watches, if that is an `R`'s.
    pub fn watched<R: Resource>(&self) -> Option<&Id> {
        match self {
            Self::Watch { kind, id } if kind == R::KIND => Some(id),
            _ => None,
        }
    }

    pub fn kind(&self) -> &str {
        match self {
            Self::Watch { kind, .. } | Self::Purge { scope: Scope { kind, .. }, .. } => kind,
            Self::Rank { .. } | Self::EraseLikes => "counter",
        }
    }

    /// The same for all entries that ask for the same work.
    pub fn name(&self) -> String {
        match self {
            Self::Watch { kind, id } => format!("{kind}/{id}"),
            Self::Purge { scope: Scope { kind, id, epoch }, .. } => format!("{kind}/{id}/{epoch}"),
            Self::Rank { group } => format!("top/{group}"),
            Self::EraseLikes => "like-erasures".to_owned(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    key: Key,
    pub task: Task,
    /// When it next needs attention.
    pub due: Time,
    /// Until when writers count on that attention.
    until: Time,
    /// The same, corrected where a bad clock has written it.
    term_ends: Time,
}

#[derive(Serialize, Deserialize)]
struct EntryRecord {
    #[serde(rename = "duty", with = "as_json")]
    task: Task,
    #[serde(with = "millis")]
    due: Time,
    #[serde(with = "millis")]
    until: Time,
}

impl Stored for EntryRecord {
    const NAME: &'static str = "agenda entry";
}

fn key(sort: &str, task: &Task) -> Key {
    Table::Agenda.partition("agenda").key(format!("{sort}/{}", task.name()))
}

fn visit<R: Resource>(key: impl FnOnce(&Task) -> Key, id: &Id, until: Time) -> Write {
    let task = Task::Watch { kind: R::KIND.to_owned(), id: id.clone() };
    Write::store(key(&task), &EntryRecord { task, due: Time::default(), until })
}

/// Each has a partition of its own, because thousands of resources can be written in one second.
fn notice_key(task: &Task) -> Key {
    Table::Agenda.partition(task.name()).key("notice")
}

pub(super) fn notice<R: Resource>(env: &Env, id: &Id) -> Write {
    visit::<R>(notice_key, id, env.now())
}

/// Has a job take a step.
pub(crate) fn request(env: &Env, task: Task) -> Write {
    Write::store(notice_key(&task), &EntryRecord { task, due: Time::default(), until: env.now() })
}

/// Removes a deleted resource's entries, which might sleep until a far-off alarm.
pub(super) fn forget<R: Resource>(id: &Id) -> [Write; 3] {
    let task = Task::Watch { kind: R::KIND.to_owned(), id: id.clone() };
    [notice_key(&task), key("watch", &task), key("wake", &task)].map(Write::delete)
}

pub(super) fn wake<R: Resource>(env: &Env, id: &Id) -> Write {
    visit::<R>(|task| key("wake", task), id, env.now())
}

/// Has a resource watched until `until`. Returns the end of the term that then stands, if that is known.
pub(super) async fn watch<R: Resource>(
    call: &Call<'_>,
    id: &Id,
    until: Time,
) -> Result<Option<Time>> {
    // Others count on a longer term, so it is never cut short.
    let watch = visit::<R>(|task| key("watch", task), id, until)
        .only_if("attribute_not_exists(pk) OR #until <= :until OR #until > :longest OR #due > :now")
        .bind(":longest", call.now().latest_plausible(TERM_MAX))
        .bind(":until", until)
        .bind(":now", call.now());
    Ok(match call.best_effort().try_write(&[watch]).await? {
        Outcome::Applied => Some(until),
        Outcome::Failed(longer) => Some(longer.first().decode::<EntryRecord>()?.until),
        Outcome::Contended(_) | Outcome::Unknown => None,
    })
}

fn purge(scope: &Scope, areas: Vec<Area>) -> Task {
    Task::Purge { scope: scope.clone(), areas }
}

pub(super) fn tombstone(env: &Env, scope: &Scope, areas: Vec<Area>) -> Write {
    let (task, due) = (purge(scope, areas), env.now() + PURGE_WAIT);
    Write::store(key("purge", &task), &EntryRecord { task, due, until: due })
}

pub(super) fn no_tombstone(scope: &Scope) -> Write {
    Write::check(key("purge", &purge(scope, Vec::new())), "attribute_not_exists(pk)")
}

/// Asks for what is stored ahead of a creation to be purged, in case the creation never happens.
pub(super) fn draft(env: &Env, scope: &Scope) -> Write {
    let (task, due) = (purge(scope, Vec::new()), env.now() + LATE_WRITE_MAX);
    Write::store(key("draft", &task), &EntryRecord { task, due, until: Time::default() })
}

/// Calls that purge off, in the creation's own transaction.
pub(super) fn adopt_draft(scope: &Scope) -> Write {
    Write::delete(key("draft", &purge(scope, Vec::new()))).only_if("attribute_exists(pk)")
}

pub(crate) async fn entries(call: &Call<'_>) -> Result<Vec<Entry>> {
    let (mut entries, mut after) = (Vec::new(), None);
    loop {
        let (items, next) = call.scan(Table::Agenda, after, ENTRIES_PER_READ).await?;
        for item in items {
            let Ok(EntryRecord { task, due, until }) = item.decode() else {
                // It is left for the later release that wrote it, and must not stop the rest.
                continue;
            };
            let term_ends =
                if until.is_plausible(call.now(), TERM_MAX) { until } else { call.now() };
            let key = Table::Agenda.partition(item.pk()).key(item.sk());
            entries.push(Entry { key, task, due, until, term_ends });
        }
        if next.is_none() {
            return Ok(entries);
        }
        after = next;
    }
}

impl Entry {
    /// Whether writers still count on attention.
    pub fn is_in_term(&self, now: Time) -> bool {
        now <= self.term_ends && self.term_ends.is_plausible(now, TERM_MAX)
    }

    /// The latest that a write which it announces can have been made, unless a bad clock dated it.
    pub fn written_by(&self, now: Time) -> Option<Time> {
        self.term_ends.is_plausible(now, TERM_MAX).then(|| self.term_ends + CLOCK_SKEW_MAX)
    }

    /// When to look once more, for writes of its term that timed out and landed late. Only a watch
    /// and a tombstone cover writes that leave work behind.
    pub fn last_visit(&self, now: Time) -> Option<Time> {
        let has_term = ["watch/", "purge/"].iter().any(|sort| self.key.sk.starts_with(sort));
        LAST_VISITS.into_iter().map(|wait| self.until + wait).find(|&last| has_term && now < last)
    }

    /// Whether it sleeps only until a last visit, which can as well be a minute late.
    pub fn awaits_last_visit(&self) -> bool {
        LAST_VISITS.iter().any(|&wait| self.due == self.until + wait)
    }

    /// Sets the entry aside until `due`, or for good. If a writer has renewed it meanwhile, takes
    /// the new term instead and returns false.
    pub async fn rest(&mut self, op: &Operation<'_>, due: Option<Time>) -> Result<bool> {
        let write = match due {
            Some(due) => {
                Write::update::<EntryRecord>(self.key.clone(), "SET #due = :due").bind(":due", due)
            }
            None => Write::delete(self.key.clone()),
        };
        let write = write.only_if("#until = :until").bind(":until", self.until);
        let Err(failures) = op.write(&[write]).await? else { return Ok(true) };
        let Some(renewed) = failures.first().decode_if_stored::<EntryRecord>()? else {
            return Ok(true);
        };
        // A bad clock may have overwritten a term that others count on, so the longest is assumed.
        let is_sound = renewed.until.is_plausible(op.now(), TERM_MAX)
            && self.until.is_plausible(renewed.until, Duration::ZERO);
        self.term_ends = if is_sound { renewed.until } else { op.now() + TERM_MAX };
        self.until = renewed.until;
        Ok(false)
    }
}
