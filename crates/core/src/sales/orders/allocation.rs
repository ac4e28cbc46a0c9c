//! Deciding what becomes of the orders at the front of a line, and storing that.
//!
//! Serving orders side by side would be unfair: if a withdrawal took one of two last units, the later
//! order could commit first. So each transaction settles the next stretch of the line, in turn.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::batch::{self, Settled};
use super::limits::Usage;
use super::step::step;
use super::{LineItem, Order, OrderId, Reason, State, settle};
use crate::base::{Error, Id, Result, Segment, Time};
use crate::resource::{Head, Scope};
use crate::sales::stocks::search::Evidence;
use crate::sales::stocks::seats::SeatMap;
use crate::sales::stocks::seats::best::Wish;
use crate::sales::stocks::{Levels, Stock};
use crate::storage::{Call, Env, in_parallel};

const AT_ONCE_PER_PARTITION: usize = 6;

/// Under a second of serving, so that its summary stays recent.
const ORDERS_PER_STRETCH: usize = 1_000;

/// What is done with an order for which too little is left, when nobody ahead of it waits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Losers {
    Refused,
    /// It counts as settled, but nothing is written. The caller sees to its refusal.
    Skipped,
}

/// Settles as many of `waiting` as can be, in order, and returns those that must go on waiting.
pub(super) async fn serve(
    env: &Env,
    scope: &Scope,
    mut waiting: Vec<Order>,
    losers: Losers,
) -> Result<Vec<Order>> {
    while !waiting.is_empty() {
        let settled = BTreeSet::from_iter(serve_stretch(env, scope, &waiting, losers).await?);
        if settled.is_empty() {
            break;
        }
        waiting.retain(|order| !settled.contains(&order.id));
    }
    Ok(waiting)
}

/// Judges the first of `waiting` on one summary, and returns those that are no longer queued.
async fn serve_stretch(
    env: &Env,
    scope: &Scope,
    waiting: &[Order],
    losers: Losers,
) -> Result<Vec<OrderId>> {
    let op = step(env);
    let Some(head) = Head::<Stock>::of_scope(&op, scope).await? else { return Ok(Vec::new()) };

    let summary = head.summarize(&op).await?;
    let is_out = is_out(&head, &summary.numbers);
    let waiting = if is_out { waiting } else { &waiting[..waiting.len().min(ORDERS_PER_STRETCH)] };
    let mut allocation = Allocation {
        head: &head,
        usage: Usage::read(&op, &head, waiting).await?,
        on_sale: Pool::on_sale(&summary.numbers),
        unsold: Pool::unsold(&head, &summary.numbers),
        summed: Pool::unsold(&head, &summary.numbers),
        awaited: BTreeSet::new(),
        unmet: Vec::new(),
    };
    let (mut changes, mut skipped, mut may_skip) =
        (Vec::new(), Vec::new(), losers == Losers::Skipped);
    for order in waiting {
        match allocation.judge(order, env.now()) {
            Verdict::NeedsNewSum => break,
            Verdict::Waits => may_skip = false,
            Verdict::Becomes(next) if may_skip && next.reason == Some(order.shortage()) => {
                skipped.push(next.id)
            }
            Verdict::Becomes(next) => changes.push((order.clone(), *next)),
        }
    }
    let last_served = changes.iter().rposition(|(_, next)| next.state != State::Refused);
    let refusals = changes.split_off(last_served.map_or(0, |last| last + 1));

    let (mut settled, mut changes) = (Vec::new(), &changes[..]);
    while !changes.is_empty() {
        match batch::commit_next(&step(env), &head, &mut changes).await? {
            (batch, Settled::All) => {
                settled.extend(batch.iter().map(|(order, _)| order.id.clone()))
            }
            // What follows was judged on these being served.
            (_, Settled::Stale { overtaken }) => {
                let stored = Order::load_many(&step(env), &overtaken).await?;
                let ended = stored.into_iter().filter(|order| order.state != State::Queued);
                settled.extend(ended.map(|order| order.id));
                // Settling nobody would say that the line has to wait.
                return if settled.is_empty() { Err(Error::Busy) } else { Ok(settled) };
            }
        }
    }
    // No order is served behind these, so their own order no longer matters.
    Ok([settled, skipped, refuse(env, &head, refusals).await?].concat())
}

/// Stores refusals side by side, and returns the orders that are no longer queued.
pub(super) async fn refuse(
    env: &Env,
    head: &Head<Stock>,
    refusals: Vec<(Order, Order)>,
) -> Result<Vec<OrderId>> {
    let refusals = refusals.into_iter().map(|(order, refused)| async move {
        let stored = settle::change(&step(env), &order, refused).await?;
        Ok((stored.state != State::Queued).then_some(stored.id))
    });
    let width = AT_ONCE_PER_PARTITION * head.partitions() as usize;
    Ok(in_parallel(width, refusals).await?.into_iter().flatten().collect())
}

/// Whether nobody in the line has anything to wait for.
pub(super) fn is_out(head: &Head<Stock>, levels: &Levels) -> bool {
    let may_get_returns = levels.held > 0 && head.waits_for_returns();
    levels.available_at_most == 0 && !may_get_returns && !head.definition.is_waiting_list()
}

/// Fails if `item` could not be had even if every hold came back.
pub(super) async fn check_worth_waiting(
    call: &Call<'_>,
    head: &Head<Stock>,
    item: &LineItem,
) -> Result<()> {
    let stock = &head.definition;
    if stock.is_waiting_list() {
        // It would hold up everyone behind it, for seats that the hall does not have.
        let Some(wish) = &item.wish else { return Ok(()) };
        let hall = SeatMap::all_free(stock);
        return match wish.best(stock, &hall, item.quantity) {
            Some(_) => Ok(()),
            None => Err(Error::SoldOut { stock: item.stock.clone(), available: 0 }),
        };
    }
    let refuses = |levels: &Levels| Pool::unsold(head, levels).find(stock, item).is_none();
    let Some(proof) = Evidence::recent(head).against(call, head, refuses).await? else {
        return Ok(());
    };
    let mut seats = item.seats.clone();
    seats.retain(|seat| !proof.numbers.unsold_seats.is_free(stock, seat));
    let (stock, available) = (item.stock.clone(), proof.numbers.available_at_most);
    Err(match seats.is_empty() {
        true => Error::SoldOut { stock, available: available.min(item.quantity - 1) },
        false => Error::SeatTaken { stock, seats },
    })
}

/// Units, and which seats they are.
struct Pool {
    units: u64,
    seats: SeatMap,
}

impl Pool {
    fn on_sale(levels: &Levels) -> Self {
        Self { units: levels.available_at_most, seats: levels.seats.clone() }
    }

    /// All that is worth waiting for.
    fn unsold(head: &Head<Stock>, levels: &Levels) -> Self {
        if !head.waits_for_returns() {
            return Self::on_sale(levels);
        }
        let units = levels.available_at_most + levels.held.max(0) as u64;
        Self { units, seats: levels.unsold_seats.clone() }
    }

    /// The seats that `item` would get, if it can be had.
    fn find(&self, stock: &Stock, item: &LineItem) -> Option<Vec<Id>> {
        self.find_among(stock, item, |_| true)
    }

    /// The same, in the rows that `admits`.
    fn find_among(
        &self,
        stock: &Stock,
        item: &LineItem,
        admits: impl Fn(usize) -> bool,
    ) -> Option<Vec<Id>> {
        let is_admitted = |seat: &Id| {
            !stock.has_rows()
                || stock.hall().position_of(seat).is_some_and(|at| admits(stock.hall().row_at(at)))
        };
        match &item.wish {
            _ if item.quantity > self.units => None,
            Some(wish) => {
                let rows = wish.rows(stock, &self.seats, 0).filter(|&row| admits(row));
                Some(wish.best_among(stock, &self.seats, item.quantity, rows)?.seats(stock))
            }
            None => {
                (item.seats.iter().all(|seat| self.seats.is_free(stock, seat) && is_admitted(seat)))
                    .then(|| item.seats.clone())
            }
        }
    }

    fn remove(&mut self, stock: &Stock, units: u64, seats: &[Id]) {
        self.units = self.units.saturating_sub(units);
        seats.iter().for_each(|seat| self.seats.remove(stock, seat));
    }
}

enum Verdict {
    /// It is served or refused.
    Becomes(Box<Order>),
    Waits,
    /// Only this stretch has made it short, and other units may have come back since the sum.
    NeedsNewSum,
}

/// What is left for each order once those ahead of it have been served.
struct Allocation<'a> {
    head: &'a Arc<Head<Stock>>,
    usage: Usage<'a>,
    on_sale: Pool,
    unsold: Pool,
    /// What was unsold before this stretch served anyone.
    summed: Pool,
    /// The sections in which an earlier order waits for whatever comes back. `None` is anywhere.
    awaited: BTreeSet<Option<Segment>>,
    /// Wishes that nothing left can meet, so that a crowd with one wish costs one search.
    unmet: Vec<(Option<Wish>, u64)>,
}

impl Allocation<'_> {
    /// What becomes of the next order in line. It times out only if it would have to wait for units,
    /// so a slow `tick` costs nobody their turn.
    fn judge(&mut self, order: &Order, now: Time) -> Verdict {
        let (stock, item) = (&self.head.definition, &order.items[0]);
        let wish = item.seats.is_empty().then(|| (item.wish.clone(), item.quantity));
        let reason = if self.head.state.paused {
            return Verdict::Waits;
        } else if !self.usage.allows(order) {
            Reason::LimitReached
        } else if wish.as_ref().is_some_and(|wish| self.unmet.contains(wish)) {
            order.shortage()
        } else if let Some(seats) = self.unawaited(item) {
            return Verdict::Becomes(Box::new(self.serve(order, seats, now)));
        } else if self.is_worth_waiting_for(item) {
            if order.has_timed_out(self.head, now) {
                return Verdict::Becomes(Box::new(order.refused(Reason::TimedOut, now)));
            }
            self.on_sale.remove(stock, 0, &item.seats);
            if item.seats.is_empty() {
                self.awaited.insert(item.wish.as_ref().and_then(|wish| wish.section.clone()));
            }
            return Verdict::Waits;
        } else if wish.is_some() && self.summed.find(stock, item).is_some() {
            return Verdict::NeedsNewSum;
        } else {
            self.unmet.extend(wish);
            order.shortage()
        };
        Verdict::Becomes(Box::new(order.refused(reason, now)))
    }

    fn is_worth_waiting_for(&self, item: &LineItem) -> bool {
        let stock = &self.head.definition;
        stock.is_waiting_list()
            || (self.head.waits_for_returns() && self.unsold.find(stock, item).is_some())
    }

    /// The seats that `item` would get, of those that nobody ahead is waiting for.
    fn unawaited(&self, item: &LineItem) -> Option<Vec<Id>> {
        let stock = &self.head.definition;
        if self.awaited.contains(&None) {
            return None;
        }
        self.on_sale
            .find_among(stock, item, |row| !self.awaited.contains(&stock.rows()[row].section))
    }

    fn serve(&mut self, order: &Order, seats: Vec<Id>, now: Time) -> Order {
        let (stock, quantity) = (&self.head.definition, order.items[0].quantity);
        let mut served = order.served(std::slice::from_ref(self.head), now);
        self.on_sale.remove(stock, quantity, &seats);
        if served.state == State::Confirmed {
            self.unsold.remove(stock, quantity, &seats);
        }
        self.usage.add(order);
        served.items[0].seats = seats;
        served
    }
}
