//! What one transaction of an import writes for one counter.
//!
//! A counter remembers what has been imported into it, and an import adds only the difference.
//! The other system's count includes its likers, so they add to the value only beyond that count.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::dedup::{self, Like};
use crate::base::{Person, Result, fingerprint};
use crate::resource::Scope;
use crate::storage::{Item, Key, Stored, TRANSACTION_WRITES_MAX, Write};

/// Each takes two of a transaction's writes, and the counter's own record and shard take two.
pub(super) const USERS_PER_STEP: usize = TRANSACTION_WRITES_MAX / 2 - 1;

/// All that has been imported into one counter.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Imported {
    version: u64,
    value: Option<i64>,
    likers: i64,
}

impl Stored for Imported {
    const NAME: &'static str = "counter's import";
}

impl Imported {
    /// The other system's count, which cannot be less than its likers.
    fn count(self) -> i64 {
        let value = self.value.unwrap_or(0);
        if self.likers > 0 { value.max(self.likers) } else { value }
    }
}

/// That one user's like has been imported.
#[derive(Serialize, Deserialize)]
struct ImportedLiker {
    #[serde(skip_serializing_if = "Option::is_none")]
    person: Option<String>,
}

impl Stored for ImportedLiker {
    const NAME: &'static str = "imported liker";
}

/// The items that were read for some steps.
pub(super) struct Found<'i>(HashMap<(&'i str, &'i str), &'i Item>);

impl<'i> Found<'i> {
    pub fn among(items: &'i [Item]) -> Self {
        Self(items.iter().map(|item| ((item.pk(), item.sk()), item)).collect())
    }

    pub fn at<'k>(&'k self, key: &'k Key) -> Option<&'k Item> {
        self.0.get(&(key.partition.pk.as_str(), key.sk.as_str())).copied()
    }
}

pub(super) struct Step<'u> {
    value: Option<i64>,
    own: Key,
    /// Each with the keys of the record that they have been imported, and of their like. A like's
    /// record is replaced by an unlike and then expires, so it cannot serve as both.
    likers: Vec<(&'u Person, [Key; 2])>,
}

/// The writes of a step, which depend on all that was read for it.
pub(super) struct Plan {
    pub writes: Vec<Write>,
    /// What must be added to the counter with them, unless it is to be left as it is.
    pub by: Option<i64>,
    /// How many of the step's value and users are new.
    pub rows: u64,
}

impl<'u> Step<'u> {
    pub fn new(scope: &Scope, value: Option<i64>, users: &[&'u Person]) -> Self {
        let key = |name: String| dedup::key(scope, &name);
        let liker =
            |&user| (user, [dedup::import_digest_of(user), dedup::digest_of(user)].map(key));
        Self {
            value,
            own: key(fingerprint(&["import"])),
            likers: users.iter().map(liker).collect(),
        }
    }

    /// What must be read to plan it.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.likers.iter().flat_map(|(_, keys)| keys).chain([&self.own]).cloned()
    }

    /// Nothing if all of it has been imported.
    pub fn plan(&self, found: &Found, keeps_likers: bool) -> Result<Option<Plan>> {
        let before: Imported =
            found.at(&self.own).map(Item::decode).transpose()?.unwrap_or_default();
        let mut after =
            Imported { version: before.version + 1, value: self.value.or(before.value), ..before };
        let (mut writes, mut overtaken) = (Vec::new(), 0);
        for &(user, [ref mark, ref key]) in &self.likers {
            if found.at(mark).is_some() {
                continue;
            }
            after.likers += 1;
            let (person, user) = (dedup::other_spelling(user), keeps_likers.then(|| user.clone()));
            writes.push(Write::insert(mark.clone(), &ImportedLiker { person: person.clone() }));
            let like = Like { liked: true, person, user, ..Like::default() };
            // What the user has said here since is newer, and has been counted in place of this.
            match found.at(key) {
                Some(_) => overtaken += 1,
                None => writes.push(Write::insert(key.clone(), &like)),
            }
        }
        let own = Write::store(self.own.clone(), &after);
        writes.push(match before.version {
            0 => own.if_absent(),
            version => own.only_if("#version = :version").bind(":version", version),
        });
        let rows = after.likers.abs_diff(before.likers) + u64::from(after.value != before.value);
        let by = after.count() - before.count() - overtaken;
        // Even a count of 0 is written, so that an export lists the counter.
        let by = (by != 0 || self.value.is_some()).then_some(by);
        Ok((rows > 0).then_some(Plan { writes, by, rows }))
    }
}
