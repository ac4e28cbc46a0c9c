//! Who likes a counter, where its group keeps their names.
//!
//! A name is in its like's own record, so it costs no write and goes when the like does. Likes are
//! spread over many partitions. So that listing a quiet counter need not read them all, its writers
//! first mark the partition that they use. A counter that has widened is past that.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::counter::{self, Counter};
use super::dedup::{self, LIKER_PARTITIONS_AREA, Like, PARTITIONS};
use super::erased::Erasures;
use super::group_name::GroupName;
use super::group_store::Groups;
use super::scan::Scan;
use crate::base::{Caller, Error, Id, Page, Person, Result, Right, Slice, Time, slice_of};
use crate::resource::{Head, Resource};
use crate::storage::{BULK_BUDGET, Call, Env, Item, Key, Table, Write, in_parallel};

const CALLS_AT_ONCE: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Liker {
    pub user: Person,
    /// When they liked it. Null if that is not known, as of a like that was imported.
    #[schema(required)]
    pub at: Option<Time>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct CounterLike {
    pub id: Id,
    /// Null if the like was stored without `keep_likers`.
    #[schema(required)]
    pub user: Option<Person>,
}

impl Head<Counter> {
    /// Must succeed before likes with these digests are stored with their names.
    pub(super) async fn mark_partitions(&self, call: &Call<'_>, digests: &[&str]) -> Result<()> {
        if Counter::parts(self) > 1 {
            return Ok(());
        }
        let used: BTreeSet<_> = digests.iter().map(|it| slice_of(it, PARTITIONS)).collect();
        let (marks, writer) = (self.scope.partition(LIKER_PARTITIONS_AREA, 0), call.best_effort());
        let mark = |it: u32| writer.ensure(Write::mark(marks.clone().key(format!("{it:03}"))));
        in_parallel(CALLS_AT_ONCE, used.into_iter().map(mark)).await.map(drop)
    }

    async fn partitions_with_likers(&self, call: &Call<'_>) -> Result<VecDeque<u32>> {
        if Counter::parts(self) > 1 {
            return Ok((0..PARTITIONS).collect());
        }
        let marks = call.query(self.scope.partition(LIKER_PARTITIONS_AREA, 0).query()).await?;
        marks.iter().map(Item::parse_sk).collect()
    }
}

/// Those who like the counter, in no order that means anything. A page can be short and yet not the
/// last.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn likers(env: &Env, caller: &Caller, id: &Id, slice: &Slice) -> Result<Page<Liker>> {
    caller.require(Right::Serve)?;
    let call = env.within(BULK_BUDGET);
    if counter::load(&call, id).await?.1.settings.keep_likers != Some(true) {
        return Err(Error::invalid(
            "id",
            "its likers are not kept: set `keep_likers` on its group",
        ));
    }
    let head = Head::<Counter>::reload(&call, id).await?;
    let (mut partitions, mut after) =
        (head.partitions_with_likers(&call).await?, slice.after.clone());
    partitions.retain(|&it| it >= slice_of(after.as_deref().unwrap_or_default(), PARTITIONS));

    // Digests rise from one partition to the next. The emptier those are, the more are read at once.
    let (mut found, mut width) = (Vec::new(), 1);
    while !partitions.is_empty() && found.len() <= slice.limit {
        if after != slice.after && call.remaining() < BULK_BUDGET / 2 {
            break;
        }
        let query =
            |&it: &u32| head.scope.partition(dedup::AREA, it).query().after(after.as_deref());
        let queries = partitions.iter().take(width).map(|it| query(it).limit(slice.lookahead()));
        let queries = queries.collect();
        width = CALLS_AT_ONCE.min(width * 2);
        for items in call.query_each(queries).await? {
            found.extend(likes_among(&items)?.into_iter().filter(|(_, like)| like.user.is_some()));
            after = items.last().map(|item| item.sk().to_owned()).or(after);
            if items.len() == slice.lookahead() {
                width = 1;
                break;
            }
            partitions.pop_front();
        }
    }
    let Page { items, next } = slice.page(found, |(key, _)| key.sk.clone());
    let liker = |(_, like): (_, Like)| {
        Some(Liker { user: like.user?, at: Some(like.since).filter(|&at| at > Time::default()) })
    };
    let items = without_erased(&call, items).await?.into_iter().filter_map(liker).collect();
    Ok(Page { items, next: next.or(after.filter(|_| !partitions.is_empty())) })
}

/// Every like of every counter, or of a group's, in no order. A page can be short or empty and yet
/// not the last.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn export_likes(
    env: &Env,
    caller: &Caller,
    group: Option<&GroupName>,
    slice: &Slice,
) -> Result<Page<CounterLike>> {
    caller.require(Right::Administer)?;
    let position = |it| Key::in_main_table(it).ok_or_else(Slice::unknown_cursor);
    let after = slice.after.as_deref().map(position).transpose()?;
    let call = env.within(BULK_BUDGET);
    let groups = Groups::load(&call).await?;
    let is_wanted = |pk: &str| {
        dedup::place_of(pk).is_some_and(|(scope, area)| {
            area == dedup::AREA && group.is_none_or(|name| groups.covers(name, &scope.id))
        })
    };
    let (mut scan, mut found) = (Scan::after(after), Vec::new());
    loop {
        found.extend(likes_among(&scan.page(&call, is_wanted).await?)?);
        if !scan.goes_on() || found.len() >= slice.limit || call.remaining() < BULK_BUDGET * 3 / 4 {
            break;
        }
    }
    let Page { items, next } = slice.page(found, |(key, _)| key.position());
    let likes = without_erased(&call, items).await?.into_iter();
    let likes: Vec<_> = likes
        .filter_map(|(key, like)| Some((dedup::place_of(&key.partition.pk)?.0, like)))
        .collect();

    let ids: BTreeSet<_> = likes.iter().map(|(scope, _)| scope.id.clone()).collect();
    Head::<Counter>::prefetch(&call, &ids).await;
    let heads = in_parallel(CALLS_AT_ONCE, ids.iter().map(|id| Head::<Counter>::load(&call, id)));
    let living: BTreeSet<_> = heads.await?.iter().map(|head| head.scope.clone()).collect();
    let likes = likes.into_iter().filter(|(scope, _)| living.contains(scope));
    let items = likes.map(|(scope, like)| CounterLike { id: scope.id, user: like.user }).collect();
    Ok(Page { items, next: next.or(scan.after.as_ref().map(Key::position)) })
}

fn likes_among(items: &[Item]) -> Result<Vec<(Key, Like)>> {
    let mut likes = Vec::new();
    for item in items.iter().filter(|item| Like::is_in(item)) {
        let (key, like) = (Table::Main.partition(item.pk()).key(item.sk()), item.decode::<Like>()?);
        likes.extend(like.liked.then_some((key, like)));
    }
    Ok(likes)
}

/// The pass that takes their likes back may be some way off.
async fn without_erased(call: &Call<'_>, mut likes: Vec<(Key, Like)>) -> Result<Vec<(Key, Like)>> {
    fn dated((key, like): &(Key, Like)) -> (&str, Time) {
        (like.person.as_deref().unwrap_or(&key.sk), like.at)
    }
    let erasures = Erasures::before_listing(call, &Vec::from_iter(likes.iter().map(dated))).await?;
    likes.retain(|like| !erasures.cover(dated(like).0, dated(like).1));
    Ok(likes)
}
