//! The fair line: first come, first served, across all environments.
//! This is where it stands; `line_service` serves it.

use std::collections::BTreeMap;

use super::census::Census;
use super::schedule::Schedule;
use super::{Order, State, draw_pages, entries, numbering};
use crate::base::{Id, Metric, Result, Time};
use crate::resource::{HEAD_AGE_MAX, Head, agenda};
use crate::sales::stocks::{Depth, Levels, Places, Stock};
use crate::storage::{Call, in_parallel};

/// A read unit's worth. A longer line is left to the census.
const SAMPLE_PER_PARTITION: usize = 30;

/// The arrivals who are waiting, if any are, and where the line has got to.
pub(crate) async fn measure(
    call: &Call<'_>,
    head: &Head<Stock>,
) -> Result<(Option<Depth>, Places)> {
    if head.definition.settings.fair.is_none() {
        return Ok(Default::default());
    }
    let front = Schedule::Line.front(call, head, None, SAMPLE_PER_PARTITION).await?;
    let mut places = numbering::measure(call, head, front.tickets.first()).await?;
    let is_large_draw =
        places.progress.draw.is_none() && places.entries >= entries::COUNTED_PER_PARTITION as u64;
    let mut census = None;
    if front.has_more || is_large_draw {
        // A count from before the first arrival is of people who have all left.
        let is_current =
            |it: &Census| front.tickets.first().is_none_or(|first| first.time <= it.at);
        census = Census::load(call, head).await?.filter(|it| is_large_draw || is_current(it));
        places.counting = Census::counting(census.as_ref());
        *head.notes().counted_at.lock() = census.as_ref().map(|it| it.at).unwrap_or_default();
    }
    if let Some(census) = census.as_ref().filter(|_| is_large_draw) {
        places.entries = places.entries.max(census.entries);
    }
    let Some((first, last)) = front.tickets.first().zip(front.tickets.last()) else {
        return Ok((None, places));
    };
    let mut depth =
        Depth { orders: front.tickets.len() as u64, first: first.time, last: last.time };
    if front.has_more {
        depth.last = Schedule::Line.end(call, head).await?.unwrap_or(last.time).max(last.time);
        depth.orders = depth.orders.max(census.map_or(0, |census| census.arrivals));
    }
    call.env.metrics().gauge(Metric::LineDepth, depth.orders);
    Ok((Some(depth), places))
}

/// About how many orders wait in the line of each stock that `entries` watch, if any do.
pub(crate) async fn line_depths(
    call: &Call<'_>,
    entries: &[agenda::Entry],
) -> Result<BTreeMap<Id, u64>> {
    let ids = entries.iter().filter_map(|entry| entry.task.watched::<Stock>());
    let depths = ids.map(|id| async move {
        let Some(head) = Head::<Stock>::find(call, id, HEAD_AGE_MAX).await? else {
            return Ok(None);
        };
        let (depth, places) = measure(call, &head).await?;
        let waiting = places.entries + depth.map_or(0, |depth| depth.orders);
        Ok((waiting > 0).then(|| (id.clone(), waiting)))
    });
    Ok(in_parallel(32, depths).await?.into_iter().flatten().collect())
}

/// Refuses other seats to an order that was served ahead of someone who still waits for returns.
/// What has come back is theirs.
pub(super) async fn check_turn(call: &Call<'_>, head: &Head<Stock>, order: &Order) -> Result<()> {
    if !head.waits_for_returns() {
        return Ok(());
    }
    let (arrivals, places) = measure(call, head).await?;
    let is_ahead_of_turn = match standing(call, order).await.0 {
        Some(place) => places.serving < place,
        None => places.entries > 0 || arrivals.is_some_and(|it| it.first < order.created_at),
    };
    if is_ahead_of_turn {
        let why =
            format!("an earlier order waits for {}, so no seat can be swapped yet", head.id());
        return Err(order.wrong_state(why));
    }
    Ok(())
}

/// An order's place, and while it is queued about how far that is from the front. The second comes
/// from the summary, so a crowd that keeps asking costs no reads of the line.
pub(super) async fn standing(call: &Call<'_>, order: &Order) -> (Option<u64>, Option<u64>) {
    let (is_queued, is_undrawn) =
        (order.state == State::Queued, order.is_entry && order.place.is_none());
    if !is_queued && !is_undrawn {
        return (order.place, None);
    }
    let Ok(Some(head)) = Head::<Stock>::of_scope(call, &order.items[0].scope()).await else {
        return (order.place, is_queued.then_some(1));
    };
    let place = match is_undrawn {
        true => draw_pages::place_of(call, &head, order).await.unwrap_or(None),
        false => order.place,
    };
    if !is_queued || (order.is_entry && !head.state.has_opened(call.now())) {
        return (place, None);
    }
    // Should the request that queued it have failed to wake `tick`, asking does.
    head.announce(call).await;
    // That of a waiting list which has long been idle is gone.
    if head.last_summary().is_none() && head.definition.is_waiting_list() {
        head.recent_summary(&call.halved()).await.ok();
    }
    let Some(summary) = head.last_summary() else { return (place, Some(1)) };
    let Levels { line, places, .. } = &summary.numbers;
    let position = match place {
        Some(place) => Some(place.saturating_sub(places.serving.max(1)) + 1),
        None if order.is_entry => None,
        None => Some(places.entries + line.map_or(1, |depth| depth.position(order.created_at))),
    };
    (place, position)
}

/// With no unit free, the entries of a draw that have timed out all have their outcome.
pub(crate) fn pass_timed_out(head: &Head<Stock>, units: &Levels, places: &mut Places, now: Time) {
    if let Some(drawn) = places.progress.undecided_draw()
        && units.available_at_most == 0
        && head.state.have_entries_timed_out(&head.definition, now)
    {
        (places.serving, places.entries) = (drawn.entries + 1, 0);
    }
}
