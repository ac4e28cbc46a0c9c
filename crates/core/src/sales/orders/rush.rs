//! Orders for the best seats that are in flight together in one environment share a transaction.
//!
//! A row takes one write at a time, and a small hall has too few rows to spread a crowd over. Seated
//! side by side in one write, that crowd also gets the very best seats that are left.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::transaction::{Searches, Sent, Transaction};
use super::{Order, OrderId};
use crate::base::{Id, Result};
use crate::resource::{Head, Scope};
use crate::sales::stocks::Stock;
use crate::sales::stocks::seats::assignment;
use crate::storage::{Group, Operation, Outcome};

/// An order's seats, and what became of the write that had them. Nothing, if it must try by itself.
type Try = Result<Option<(Vec<Id>, Sent)>>;

/// It lasts for as long as any request is in it.
#[derive(Default)]
struct Rush {
    orders: Group<Order, Arc<Vec<Try>>>,
    /// The rows of each write that is on its way, which the next keeps clear of.
    writing: Mutex<Vec<Weak<BTreeSet<usize>>>>,
}

#[derive(Default)]
struct Rushes(Mutex<BTreeMap<Scope, Weak<Rush>>>);

impl Rushes {
    fn of(&self, scope: &Scope) -> Arc<Rush> {
        let mut rushes = self.0.lock();
        rushes.get(scope).and_then(Weak::upgrade).unwrap_or_else(|| {
            let rush = Arc::default();
            rushes.retain(|_, rush| rush.strong_count() > 0);
            rushes.insert(scope.clone(), Arc::downgrade(&rush));
            rush
        })
    }
}

/// Tries once to store a new `order` whose only item is the best seats of `head`. Gives it with its
/// seats, or nothing if it must try by itself.
pub(super) async fn send(
    op: &Operation<'_>,
    head: &Arc<Head<Stock>>,
    order: &Order,
) -> Result<Option<(Order, Sent)>> {
    let rush = op.env.memory::<Rushes>().of(&head.scope);
    let write = |orders| async { Arc::new(rush.write(op, head, orders).await) };
    let tried = match rush.orders.join(op, order.clone(), write).await {
        Some((tries, place)) => tries[place].clone()?,
        None => Some((Vec::new(), Sent::Unknown)),
    };
    Ok(tried.map(|(seats, sent)| {
        if matches!(sent, Sent::Applied | Sent::Unknown) {
            op.note(Outcome::Unknown);
        }
        (seated(order, seats), sent)
    }))
}

fn seated(order: &Order, seats: Vec<Id>) -> Order {
    let mut order = order.clone();
    order.items[0].seats = seats;
    order
}

impl Rush {
    async fn write(
        &self,
        op: &Operation<'_>,
        head: &Arc<Head<Stock>>,
        orders: Vec<Order>,
    ) -> Vec<Try> {
        // Those that this write leaves out join the next.
        let mut tries = vec![Ok(Some((Vec::new(), Sent::Missed))); orders.len()];
        let first = &orders[0].items[0];
        let wish = first.wish.as_ref().expect("only orders for the best seats join");
        let aim = match assignment::find(op, head, wish, first.quantity).await {
            Ok(seats) => seats,
            Err(error) => {
                tries[0] = Err(error);
                return tries;
            }
        };
        let (transaction, members) = self.seat(head, &orders, aim);
        let all_seats = members.iter().flat_map(|(_, seats)| seats);
        let rows = Arc::new(rows_of(&head.definition, all_seats));
        self.writing.lock().push(Arc::downgrade(&rows));
        // Its outcome is each member's own to note.
        let sent = match transaction.check() {
            Ok(()) => transaction.send(&Operation::new(**op), &mut Searches::new(None)).await,
            Err(error) => Err(error),
        };
        let is_shared = members.len() > 1;
        for (place, seats) in members {
            let own = sent.clone().map(|sent| share_of(sent, &orders[place].id, is_shared));
            tries[place] = own.map(|own| Some((seats, own?)));
        }
        tries
    }

    /// The transaction of as many of `orders` as fit, and the place and the seats of each. The first
    /// has aimed at `aim`, as it would by itself, and the others sit from its row on.
    fn seat<'a>(
        &self,
        head: &'a Arc<Head<Stock>>,
        orders: &[Order],
        aim: Vec<Id>,
    ) -> (Transaction<'a>, Vec<(usize, Vec<Id>)>) {
        let (stock, mut map) = (&*head.definition, head.chart().map.clone());
        let mut writing = self.writing.lock();
        writing.retain(|rows| rows.strong_count() > 0);
        let busy =
            writing.iter().filter_map(Weak::upgrade).fold(BTreeSet::new(), |all, it| &all | &*it);
        drop(writing);
        let aimed_at = rows_of(stock, &aim);
        let from = aimed_at.first().copied().unwrap_or(0);

        let (mut transaction, mut members) = (Transaction::default(), Vec::new());
        for (place, order) in orders.iter().enumerate() {
            let item = &order.items[0];
            let best = |from: usize| {
                let wish = item.wish.as_ref()?;
                let rows = wish.rows(stock, &map, from).filter(|row| !busy.contains(row));
                Some(wish.best_among(stock, &map, item.quantity, rows)?.seats(stock))
            };
            let seats = match place {
                0 if aimed_at.is_disjoint(&busy) => Some(aim.clone()),
                0 => best(from).or_else(|| best(0)).or_else(|| Some(aim.clone())),
                _ if orders[..place].iter().any(|twin| twin.id == order.id) => None,
                _ => best(from).or_else(|| best(0)),
            };
            let Some(seats) = seats else { continue };
            let heads = std::slice::from_ref(head);
            let longer = transaction.clone().with(heads, None, &seated(order, seats.clone()));
            if place > 0 && longer.check().is_err() {
                break;
            }
            seats.iter().for_each(|seat| map.remove(stock, seat));
            transaction = longer;
            members.push((place, seats));
        }
        (transaction, members)
    }
}

fn rows_of<'s>(stock: &Stock, seats: impl IntoIterator<Item = &'s Id>) -> BTreeSet<usize> {
    let hall = stock.hall();
    seats.into_iter().filter_map(|seat| Some(hall.row_at(hall.position_of(seat)?))).collect()
}

/// What a transaction's fate means for one of its orders.
fn share_of(sent: Sent, order: &OrderId, is_shared: bool) -> Option<Sent> {
    match sent {
        Sent::Overtaken(mut met) => {
            met.retain(|(id, _)| id == order);
            Some(if met.is_empty() { Sent::Missed } else { Sent::Overtaken(met) })
        }
        // It does not say whose limit was reached.
        Sent::Refused(_) if is_shared => None,
        sent => Some(sent),
    }
}
