//! Every change to an order that takes no units: confirming, extending, and giving back.

use std::sync::Arc;

use super::id::orders_of;
use super::transaction::{Searches, Sent, Transaction};
use super::{LineItem, Order, OrderId, Reason, State, draw_pages};
use crate::base::Result;
use crate::resource::Head;
use crate::sales::stocks::{self, Stock};
use crate::storage::{Call, Operation};

/// Replaces `order` with `next`, and moves its units to match. Returns what is then stored, which
/// is someone else's change if theirs came first.
pub(super) async fn change(op: &Operation<'_>, order: &Order, next: Order) -> Result<Order> {
    let mut backoff = op.backoff();
    loop {
        let heads: Vec<_> = order.stocks(op).await?.into_iter().flatten().collect();
        // A hold is neither confirmed nor extended once one of its stocks has been deleted.
        if order.state == State::Held && next.state.is_live() && heads.len() < order.items.len() {
            return Ok(order.clone());
        }
        for head in heads.iter().filter(|_| next.state == State::Held) {
            head.ensure_watched(op).await?;
        }
        let destination = Box::pin(destination(op, &heads, order, &next)).await?;
        let mut transaction = Transaction::default().with(&heads, Some(order), &next);
        if let Some(to) = &destination {
            transaction = transaction.giving_to(to);
            transaction.check()?;
        }
        let stored = match transaction.send(op, &mut Searches::new(None)).await? {
            Sent::Applied => {
                for head in heads.iter().chain(&destination) {
                    head.announce(op).await;
                }
                return Ok(next);
            }
            Sent::Overtaken(mut met) => met.remove(0).1,
            Sent::Contended(_) | Sent::Unknown => Some(order.clone()),
            // A cancelled transaction need not report every condition, so the order's may be missing.
            _ => Order::load(op, &order.id).await?,
        };
        match stored.ok_or_else(OrderId::missing)? {
            stored if stored.version != order.version => return Ok(stored),
            _ => backoff.pause().await?,
        }
    }
}

/// The stock that gets the units which `order` gives up, if that is not their own.
async fn destination(
    call: &Call<'_>,
    heads: &[Arc<Head<Stock>>],
    order: &Order,
    next: &Order,
) -> Result<Option<Arc<Head<Stock>>>> {
    let Some(to) = next.transferred_to.as_ref().filter(|_| order.state.is_live()) else {
        return Ok(None);
    };
    let (from, to) =
        (heads.first().ok_or_else(|| order.lacks_a_stock())?, Head::load(call, to).await?);
    stocks::check_destination(from, &to).map(|()| Some(to))
}

/// Counts what the buyer of `order` ordered of the stock before it had a limit.
pub(super) async fn count_earlier(
    call: &Call<'_>,
    head: &Head<Stock>,
    order: &Order,
) -> Result<()> {
    let is_uncounted = |item: &LineItem| item.is_of(head) && !item.is_counted;
    for item in call.query(orders_of(order.id.buyer_digest())).await? {
        let mut earlier = Order::from_item(&item)?;
        while let Some(at) = earlier.items.iter().position(is_uncounted)
            && !matches!(earlier.state, State::Cancelled | State::Refused)
        {
            let mut counted = earlier.tidied(call.now());
            counted.items[at].is_counted = true;
            let stored = change(&Operation::new(*call), &earlier, counted).await?;
            // A hold that has lost one of its stocks is left as it is, until it is cancelled.
            if std::mem::replace(&mut earlier, stored).version == earlier.version {
                break;
            }
        }
    }
    Ok(())
}

/// Stores what was bound to happen to an open order: the end of a lapsed hold or wait, or its
/// cancellation because one of its stocks was deleted. Nobody is told of these before they are
/// stored, or an environment with a slower clock could still confirm the order afterwards.
pub(super) async fn catch_up(call: &Call<'_>, mut order: Order) -> Result<Order> {
    // Whoever stores it, it is no part of this request's outcome.
    let op = Operation::new(*call);
    while order.state.is_open() {
        let next = match order.lapsed(call.now()) {
            Some(next) => next,
            None => match order.stocks(call).await?.into_iter().collect::<Option<Vec<_>>>() {
                None => order.moved_to(State::Cancelled, call.now()),
                Some(heads) if order.state == State::Queued => {
                    if order.is_entry {
                        order.place =
                            Box::pin(draw_pages::place_of(call, &heads[0], &order)).await?;
                    }
                    let Some(reason) = Box::pin(refusal(call, &heads[0], &order)).await? else {
                        break;
                    };
                    order.refused(reason, call.now())
                }
                Some(_) => break,
            },
        };
        order = change(&op, &order, next).await?;
    }
    Ok(order)
}

/// Why a queued order is refused, if that is already decided. An entry's place must have been looked up.
async fn refusal(call: &Call<'_>, head: &Head<Stock>, order: &Order) -> Result<Option<Reason>> {
    let settled = head.last_summary().map_or(0, |it| it.numbers.places.progress.settled);
    if order.is_entry && order.place.is_some_and(|place| place <= settled) {
        return Ok(Some(order.shortage()));
    }
    // While any unit is free, only serving the line can tell whether it is this order's.
    let has_timed_out = order.has_timed_out(head, call.now())
        && head.recent_summary(call).await?.numbers.available_at_most == 0;
    Ok(has_timed_out.then_some(Reason::TimedOut))
}

/// [`catch_up`] for a reader, who is shown the order as it was stored if that fails.
pub(super) async fn as_it_is_now(call: &Call<'_>, order: Order) -> Order {
    catch_up(call, order.clone()).await.unwrap_or(order)
}
