//! Selling: [`stocks`] hold the units and seats, and [`orders`] stand on them. The background work
//! sees the two as one kind of resource, which is put together here.

pub mod orders;
pub mod stocks;

use std::collections::BTreeSet;

use futures::future::BoxFuture;
use orders::{areas, census, holds, line, line_service, retire};
use stocks::{Levels, SeatsView, Stock};

use crate::base::{Readers, Result, Time};
use crate::resource::{
    Area, Head, Kind, Push, Resource, Scope, Summary, Supervised, idempotency, lifecycle,
};
use crate::storage::{Call, Env, Operation};

impl Resource for Stock {
    const KIND: &'static str = "stock";

    const FORMAT: i64 = 3;

    const MAY_BE_DORMANT: bool = true;

    type State = stocks::State;
    type Numbers = Levels;
    type Notes = stocks::Notes;

    fn restored(&self, state: &mut stocks::State, restore: crate::resource::Restore) {
        state.pause_since(self, restore.to);
    }

    fn areas(head: &Head<Self>) -> Vec<Area> {
        let (stock, timeline) = (&head.definition, crate::resource::timeline::area());
        let units = Area::new(stock.area_of_units(), head.partitions());
        let keys = Area::new(idempotency::AREA, stock.hashed_partitions());
        [units, keys, timeline].into_iter().chain(areas::of(head)).collect()
    }

    fn parts(head: &Head<Self>) -> u32 {
        let stock = &head.definition;
        let seats_per_read_unit = if stock.has_rows() { 500 } else { 30 };
        head.partitions() + (stock.hall().seat_count() / seats_per_read_unit) as u32
    }

    async fn still_hold(call: &Call<'_>, head: &Head<Self>, levels: &Levels) -> Result<bool> {
        levels.are_still_sold_out(call, head).await
    }

    async fn measure(call: &Call<'_>, head: &Head<Self>) -> Result<Levels> {
        let units = async {
            let mut levels = Levels::of_units(call, head).await?;
            if levels.held > 0 {
                levels.next_lapse = holds::next_lapse(call, head).await?;
            }
            Ok(levels)
        };
        let (levels, (line, mut places)) = futures::try_join!(units, line::measure(call, head))?;
        line::pass_timed_out(head, &levels, &mut places, call.now());
        Ok(Levels { line, places, ..levels })
    }

    fn progress(levels: &Levels) -> u64 {
        levels.progress
    }
}

impl Supervised for Stock {
    const NEEDS_LAST_VISIT: bool = true;

    async fn push(
        _: &Call<'_>,
        head: &Head<Self>,
        summary: &Summary<Levels>,
    ) -> Result<Option<Push>> {
        if head.definition.settings.readers != Readers::Public {
            return Ok(None);
        }
        Ok(Push::new(Kind::Stock, head.id(), &stocks::StockView::of(head, summary)))
    }

    async fn visited(call: &Call<'_>, head: &Head<Self>, _: &Levels) -> Result<()> {
        lifecycle::awaken(&Operation::new(*call), head).await
    }

    fn point(head: &Head<Self>, summary: &Summary<Levels>) -> Option<Vec<u64>> {
        Some(stocks::StockView::of(head, summary).timeline_values())
    }

    fn push_parts(head: &Head<Self>, summary: &Summary<Levels>) -> Vec<Push> {
        let stock = &head.definition;
        let is_public = stock.settings.readers == Readers::Public;
        let sections = stock.rows().iter().filter_map(|row| row.section.as_ref());
        let sections: BTreeSet<_> = sections.filter(|_| is_public).collect();
        let maps = sections.into_iter().map(|it| SeatsView::of(head, summary, Some(it)));
        maps.filter_map(|map| Push::new(Kind::Stock, head.id(), &map)).collect()
    }

    fn alarm(head: &Head<Self>, levels: &Levels, now: Time) -> Option<Time> {
        let deletion = head.state.deletion.map(|_| now);
        [
            line_service::alarm(head, levels, now),
            census::alarm(levels, now),
            levels.next_lapse,
            deletion,
        ]
        .into_iter()
        .flatten()
        .min()
    }

    fn is_behind(head: &Head<Self>, levels: &Levels, written_at: Time) -> bool {
        census::is_older_than(head, levels, written_at)
    }

    async fn upkeep(env: &Env, head: &Head<Self>) -> Result<()> {
        stocks::resume_if_abandoned(env, head).await?;
        let Some(summary) = head.last_summary() else { return Ok(()) };
        // Lapsed holds first, so that the line is offered their units.
        let expired = holds::expire_if_due(env, head, &summary.numbers).await;
        let (served, counted) = futures::join!(
            line_service::serve_if_due(env, head, &summary.numbers),
            census::take_if_due(env, head, &summary.numbers),
        );
        let evened = stocks::rebalance_if_uneven(env, head, &summary).await;
        expired.and(served).and(counted).and(evened.map(drop))
    }

    async fn retire(env: &Env, scope: &Scope, areas: Vec<Area>) -> Result<Vec<Area>> {
        retire::orders(env, scope, areas).await
    }
}

impl stocks::search::Holds for Head<Stock> {
    fn expire_a_few<'a>(&'a self, call: &'a Call<'_>) -> BoxFuture<'a, ()> {
        Box::pin(holds::expire_a_few(call, self))
    }
}
