//! Expiring holds: all of them for `tick`, and for a buyer those that are in the way.

use std::collections::BTreeSet;

use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

use super::batch::{self, Settled};
use super::schedule::{Schedule, Ticket};
use super::{Order, OrderId, settle};
use crate::base::{Error, Id, Result, Time};
use crate::resource::{Head, SUMMARY_AGE_MAX};
use crate::sales::stocks::{Levels, Seat, Stock, seats};
use crate::storage::{
    ALL_AT_ONCE, BULK_BUDGET, Call, Env, Operation, each_in_parallel, in_parallel,
};

/// Under a second of work for one partition.
const HOLDS_PER_STEP: usize = 240;

/// For a buyer, who has a deadline to keep: about one transaction's worth.
const A_FEW: usize = 32;
const A_FEW_PER_PARTITION: usize = 8;

/// About the time between one partition's transactions.
const STAGGER: Duration = Duration::from_millis(200);

const CARTS_AT_ONCE: usize = 8;

/// Short, because it also bounds the pauses after a throttle.
const PATIENCE: Duration = Duration::from_millis(600);

/// A partition expires 200 holds a second, so that even two on one host leave writes for buyers.
const PACE_PER_HOLD: Duration = Duration::from_millis(5);

/// Once they are this overdue it expires 400, and leaves a fifth.
const HURRY_AFTER: Duration = Duration::from_secs(2);
const HURRIED_PACE_PER_HOLD: Duration = Duration::from_micros(2_500);

pub(crate) async fn next_lapse(call: &Call<'_>, head: &Head<Stock>) -> Result<Option<Time>> {
    Ok(Schedule::Holds.front(call, head, None, 1).await?.tickets.first().map(|ticket| ticket.time))
}

/// For `tick`.
pub(crate) async fn expire_if_due(env: &Env, head: &Head<Stock>, levels: &Levels) -> Result<()> {
    if !levels.has_lapses(env.now()) {
        return Ok(());
    }
    let drain = |partition| async move {
        let call = || env.within(BULK_BUDGET).with_patience(PATIENCE);
        // In step, they would meet at the few buckets that take returns, and pay for each try.
        let mut delay =
            (!head.definition.is_seated()).then(|| STAGGER * partition / head.partitions());
        loop {
            let tickets = Schedule::Holds.due_in(&call(), head, partition, HOLDS_PER_STEP).await?;
            if let Some(delay) = delay.take().filter(|_| tickets.len() > A_FEW) {
                sleep(delay).await;
            }
            if !expire(&call(), head, &tickets, true).await? || tickets.len() < HOLDS_PER_STEP {
                return Ok(());
            }
        }
    };
    // One partition's trouble does not keep the others' units off sale.
    let partitions = (0..head.partitions()).map(drain);
    each_in_parallel(ALL_AT_ONCE, partitions).await.into_iter().collect()
}

/// For a buyer who would otherwise be told that the stock is sold out. It takes the last to have
/// lapsed, so as not to meet `tick`, which starts with the first.
pub(crate) async fn expire_a_few(call: &Call<'_>, head: &Head<Stock>) {
    let call = call.halved();
    if let Ok(mut tickets) = Schedule::Holds.last_due(&call, head, A_FEW_PER_PARTITION).await {
        tickets.truncate(A_FEW);
        expire(&call, head, &tickets, false).await.ok();
    }
}

/// Fails with [`Error::SeatTaken`] unless `seats` are free, at a cost that follows only their number.
pub(super) async fn check_seats(call: &Call<'_>, head: &Head<Stock>, seats: &[Id]) -> Result<()> {
    let (now, hold) = (call.now(), head.hold_seconds().map(Duration::from_secs));
    // No hold that is newer than such a summary has lapsed yet.
    let age_max = hold.map_or(SUMMARY_AGE_MAX, |hold| hold.min(SUMMARY_AGE_MAX));
    let summary = head.last_summary().filter(|summary| now.since(summary.as_of) < age_max);
    if summary.is_none_or(|summary| summary.numbers.has_lapses(now)) {
        return free_seats(call, head, seats).await;
    }
    refuse_if_any(head, seats::taken(call, head, seats).await?)
}

/// Expires the holds on `seats` that have lapsed, and fails if any of them is still not free.
pub(super) async fn free_seats(call: &Call<'_>, head: &Head<Stock>, seats: &[Id]) -> Result<()> {
    let mut taken: Vec<_> = seats.iter().zip(seats::read(call, head, seats).await?).collect();
    taken.retain(|(_, status)| status.state != Seat::Free);
    if taken.iter().all(|(_, status)| status.state == Seat::Held) {
        let holders = taken.iter().map(|(_, status)| OrderId::parse(&status.order));
        let holders = Vec::from_iter(holders.collect::<Result<BTreeSet<_>>>()?);
        for holder in Order::load_many(call, &holders).await? {
            let holder = settle::catch_up(call, holder).await?;
            let kept = holder.item_of(head).filter(|_| holder.state.is_live());
            taken.retain(|(seat, status)| {
                status.order != holder.id.as_str() || kept.is_some_and(|it| it.seats.contains(seat))
            });
        }
    }
    refuse_if_any(head, taken.into_iter().map(|(seat, _)| seat.clone()).collect())
}

fn refuse_if_any(head: &Head<Stock>, seats: Vec<Id>) -> Result<()> {
    if seats.is_empty() {
        Ok(())
    } else {
        Err(Error::SeatTaken { stock: head.id().clone(), seats })
    }
}

/// Expires the holds of `tickets`, and says whether there were any.
async fn expire(
    call: &Call<'_>,
    head: &Head<Stock>,
    tickets: &[Ticket],
    is_paced: bool,
) -> Result<bool> {
    let orders = Schedule::Holds.orders(call, head, tickets).await?;
    let has_any = !orders.is_empty();
    let (plain, mut singly): (Vec<_>, Vec<_>) =
        orders.into_iter().partition(|order| order.items.len() == 1);
    let changes: Vec<_> = plain
        .into_iter()
        .filter_map(|order| order.lapsed(call.now()).map(|next| (order, next)))
        .collect();
    let Some(head) = Head::<Stock>::of_scope(call, &head.scope).await? else { return Ok(false) };
    let mut changes = &changes[..];
    while !changes.is_empty() {
        let is_late = call.now().since(tickets[0].time) > HURRY_AFTER;
        let pace = if is_late { HURRIED_PACE_PER_HOLD } else { PACE_PER_HOLD };
        let began = Instant::now();
        let (batch, settled) =
            batch::commit_next(&Operation::new(*call), &head, &mut changes).await?;
        if let Settled::Stale { .. } = settled {
            singly.extend(batch.iter().map(|(order, _)| order.clone()));
        }
        if is_paced {
            sleep_until(began + pace * batch.len() as u32).await;
        }
    }
    in_parallel(CARTS_AT_ONCE, singly.into_iter().map(|order| settle::catch_up(call, order)))
        .await?;
    Ok(has_any)
}
