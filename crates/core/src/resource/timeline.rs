//! How a resource's numbers moved: by the second while that is recent, then by the minute and the hour.
//!
//! `tick` notes the sum that it makes anyway. Each grain has one item for each period, which expires,
//! so a timeline has at most 5,400 points however long its resource lives.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Area, Head, Resource, Scope};
use crate::base::{Caller, Id, Page, Result, Right, Slice, Time};
use crate::storage::{
    ALL_AT_ONCE, BULK_BUDGET, Call, Env, Key, Outcome, Stored, Write, each_in_parallel, millis,
    packed,
};

const AREA: &str = "timeline";

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

const SECONDS: Grain = Grain { seconds: 1, kept_seconds: 30 * MINUTE };
const GRAINS: [Grain; 3] = [
    SECONDS,
    Grain { seconds: MINUTE, kept_seconds: DAY },
    Grain { seconds: HOUR, kept_seconds: 90 * DAY },
];

#[derive(Clone, Copy)]
struct Grain {
    seconds: u64,
    kept_seconds: u64,
}

impl Grain {
    fn period(self, at: Time) -> i64 {
        at.millis() / 1_000 / self.seconds as i64
    }

    fn kept(self) -> Duration {
        Duration::from_secs(self.kept_seconds)
    }

    fn prefix(self) -> String {
        format!("{}/", self.seconds)
    }

    fn sort_key(self, period: i64) -> String {
        format!("{}{period:012}", self.prefix())
    }

    fn key(self, scope: &Scope, at: Time) -> Key {
        scope.partition(AREA, 0).key(self.sort_key(self.period(at)))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Point {
    #[serde(with = "millis")]
    pub at: Time,
    /// What [`Supervised::point`](super::Supervised::point) gave.
    #[serde(with = "packed")]
    pub values: Vec<u64>,
}

impl Stored for Point {
    const NAME: &'static str = "point of a timeline";
}

pub(crate) fn area() -> Area {
    Area::new(AREA, 1)
}

/// What a series of visits has noted.
#[derive(Default)]
pub(crate) struct Recorder {
    epoch: String,
    /// The numbers as they last changed.
    latest: Option<Point>,
    /// The time of the point that each grain last stored.
    stored: [Option<Time>; GRAINS.len()],
}

impl Recorder {
    /// Stores `point` if it is news: once a period, and in every grain if no visit may follow. A
    /// failure is made up for at the next visit.
    pub async fn note(&mut self, call: &Call<'_>, scope: &Scope, point: Point, is_last: bool) {
        if self.epoch != scope.epoch {
            *self = Self { epoch: scope.epoch.clone(), ..Self::default() };
        }
        self.latest.take_if(|latest| latest.values != point.values);
        let point = &*self.latest.get_or_insert(point);
        let mut writes = Vec::new();
        for (grain, stored) in GRAINS.into_iter().zip(&mut self.stored) {
            let is_covered = stored.is_some_and(|at| {
                at == point.at || !is_last && grain.period(at) == grain.period(point.at)
            });
            if is_covered {
                continue;
            }
            let write = Write::store(grain.key(scope, point.at), point);
            let write = [write.expiring(point.at + grain.kept())];
            writes.push(async move {
                if let Ok(Outcome::Applied) = call.best_effort().try_write(&write).await {
                    *stored = Some(point.at);
                }
            });
        }
        each_in_parallel(ALL_AT_ONCE, writes).await;
    }
}

/// The resource, and its points from `since` on, oldest first.
pub(crate) async fn read<R: Resource>(
    env: &Env,
    caller: &Caller,
    id: &Id,
    (since, slice): (Option<Time>, &Slice),
) -> Result<(Arc<Head<R>>, Page<Point>)> {
    // Whoever has this right sees hidden counts too.
    caller.require(Right::Monitor)?;
    let after = slice.after.as_deref().map(str::parse::<i64>).transpose();
    let after = after.map_err(|_| Slice::unknown_cursor())?;
    let next_second = after.map(|second| Time::from_millis(second.saturating_mul(1_000).max(0)));
    let next_second = next_second.map(|at| at.min(env.now()) + Duration::from_secs(1));
    let call = env.within(BULK_BUDGET);
    let head = Head::<R>::reload(&call, id).await?;

    let start =
        |grain: Grain| (call.now() - grain.kept()).max(since.max(next_second).unwrap_or_default());
    let queries = GRAINS.map(|grain| {
        let points = head.scope.partition(AREA, 0).query().prefixed(grain.prefix());
        // The first period's point may lie before the start.
        let before = grain.sort_key(grain.period(start(grain)) - 1);
        points.after(Some(&before)).limit(slice.lookahead() + 1)
    });
    let mut by_second = BTreeMap::new();
    for (grain, items) in GRAINS.into_iter().zip(call.query_each(queries.into()).await?) {
        for item in items {
            let point: Point = item.decode()?;
            if point.at >= start(grain) {
                by_second.entry(SECONDS.period(point.at)).or_insert(point);
            }
        }
    }
    let points = by_second.into_values().collect();
    Ok((head, slice.page(points, |point: &Point| SECONDS.period(point.at).to_string())))
}
