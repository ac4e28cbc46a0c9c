//! One change to a counter, and the records that carry changes in the log.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::dedup::Like;
use super::history::Period;
use crate::base::{Person, Time};
use crate::ingest::{Appends, Body, Lane, Outgoing, Packer};

/// A record that does not fit its counter is set aside whole, so only small adds share one.
const SUMMED_AMOUNT_MAX: i64 = 1_000;

/// An update, as it is also written in the log. A `digest` is the fingerprint of a key or a user.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Update {
    Add {
        by: i64,
        /// Only where there is a history to count it in.
        #[serde(skip_serializing_if = "Option::is_none")]
        at: Option<Time>,
    },
    KeyedAdd {
        by: i64,
        #[serde(rename = "mark")]
        digest: String,
        at: Time,
    },
    Like {
        liked: bool,
        #[serde(rename = "mark")]
        digest: String,
        at: Time,
        #[serde(skip_serializing_if = "Option::is_none")]
        person: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        user: Option<Person>,
    },
}

impl Update {
    pub(super) fn digest(&self) -> Option<&str> {
        match self {
            Self::Add { .. } => None,
            Self::KeyedAdd { digest, .. } | Self::Like { digest, .. } => Some(digest),
        }
    }

    /// Those that it counts in, of a history that is kept `from` then.
    pub(super) fn periods(&self, from: Option<Time>) -> Option<[Period; 3]> {
        match *self {
            Self::Add { at, .. } => Period::of(at?, from),
            Self::KeyedAdd { at, .. } | Self::Like { at, .. } => Period::of(at, from),
        }
    }

    /// The record that a like or an unlike leaves, if it changes anything.
    pub(super) fn like(&self, queue: &str) -> Option<Like> {
        let Self::Like { liked, at, ref person, ref user, .. } = *self else { return None };
        let (queue, person, user) = (queue.to_owned(), person.clone(), user.clone());
        Some(Like { liked, at, queue, since: at, person, user })
    }
}

/// Where the changes of one environment's requests share an append.
#[derive(Default)]
pub(super) struct Appender(Appends<(Lane, Update)>);

impl Packer for Appender {
    type Entry = (Lane, Update);

    fn appends(&self) -> &Appends<Self::Entry> {
        &self.0
    }

    fn pack(&self, entries: &[&Self::Entry]) -> (Vec<Outgoing>, Vec<usize>) {
        let (updates, places) = summed(entries);
        let record = |(lane, update): (&Lane, _)| lane.clone().record(Body::Entry(update));
        (updates.into_iter().map(record).collect(), places)
    }
}

/// Makes one add of a lane's plain adds of one second, which count in the same periods. Also gives
/// the place of each entry among the updates.
fn summed<'e>(entries: &[&'e (Lane, Update)]) -> (Vec<(&'e Lane, Update)>, Vec<usize>) {
    let (mut updates, mut places, mut sums) = (Vec::new(), Vec::new(), BTreeMap::new());
    for (lane, update) in entries {
        let mut place = updates.len();
        if let Update::Add { by: 1..=SUMMED_AMOUNT_MAX, at } = update {
            place = *sums.entry((lane, at.map(|at| at.millis() / 1_000))).or_insert(place);
        }
        match (updates.get_mut(place), update) {
            (Some((_, Update::Add { by: sum, .. })), Update::Add { by, .. }) => *sum += by,
            _ => updates.push((lane, update.clone())),
        }
        places.push(place);
    }
    (updates, places)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::resource::Scope;

    #[test]
    fn only_small_plain_adds_of_one_counter_and_one_second_share_a_record() {
        let lane = |id: &str| {
            Lane::new(
                &Scope { kind: "counter".into(), id: id.parse().unwrap(), epoch: "0".into() },
                0,
            )
        };
        let at = Time::from_millis;
        let add = |id, by, millis| (lane(id), Update::Add { by, at: Some(at(millis)) });
        let keyed = (lane("a"), Update::KeyedAdd { by: 6, digest: "k".into(), at: at(0) });
        let entries = [
            add("a", 1, 0),
            add("b", 2, 0),
            add("a", 3, 999),
            add("a", 5, 1_000),
            keyed,
            add("a", 1_001, 0),
        ];

        let (updates, places) = summed(&Vec::from_iter(&entries));

        let amount = |(_, update): &(_, Update)| {
            json!(update).as_object().unwrap().values().next().unwrap()["by"].clone()
        };
        assert_eq!(Vec::from_iter(updates.iter().map(amount)), [4, 2, 5, 6, 1_001]);
        assert_eq!(places, [0, 1, 0, 2, 3, 4]);
    }
}
