//! What an auditor is shown of a stock.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::bucket::{Movement, Pass};
use super::seats::{Census, Seat, Status};
use super::{Levels, Stock, shared_plan};
use crate::base::{Caller, Id, Result, Right};
use crate::resource::Head;
use crate::storage::{BULK_BUDGET, Env};

/// A stock's figures just as its items give them, to check against its orders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Books {
    pub total: i64,
    pub available: i64,
    pub held: i64,
    pub sold: i64,
    /// The part of `sold` that bare takes made, with no order.
    pub taken: i64,
    /// The part of `total` that other stocks gave it. Of seats, those that it has now.
    #[serde(default)]
    #[schema(required)]
    pub transferred_in: i64,
    /// What it gave to other stocks. Of seats, those that it began with and another has now.
    #[serde(default)]
    #[schema(required)]
    pub transferred_out: i64,
    /// What the buckets have left, or the free seats. At rest it equals `available`.
    pub units_in_buckets: u64,
    /// The seats that are held or sold, unless the stock has rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<BTreeMap<Id, SeatRecord>>,
    /// In place of `seats` for a stock that has rows, which does not note who bought each.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_seats: Option<Vec<Id>>,
    /// For a stock that has rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sold_seats: Option<Vec<Id>>,
    /// Of a stock that has seats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub free_seats: Option<Vec<Id>>,
    /// The other stocks that have the same seats, if any do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plan_shared_with: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct SeatRecord {
    /// `held` or `sold`.
    pub state: Seat,
    pub order: String,
}

#[tracing::instrument(level = "debug", skip_all)]
pub async fn books(env: &Env, caller: &Caller, id: &Id) -> Result<Books> {
    caller.require(Right::Audit)?;
    let call = env.within(BULK_BUDGET);
    let head = Head::<Stock>::reload(&call, id).await?;
    let summary = head.summarize(&call).await?;
    let Levels { total, held, sold, taken, available_at_most, .. } = summary.numbers;
    let mut books = Books {
        total,
        available: total - held - sold,
        held,
        sold,
        taken,
        units_in_buckets: available_at_most,
        seats: None,
        held_seats: None,
        sold_seats: None,
        free_seats: None,
        transferred_in: 0,
        transferred_out: 0,
        plan_shared_with: Vec::new(),
    };
    let stock = &head.definition;
    if stock.is_seated() {
        let Census { placed, added, .. } = Census::take(&call, &head).await?;
        match stock.plan {
            Some(_) => books.transferred_in = total,
            None => {
                let gone = placed.iter().map(|it| &it.1).chain(added.iter().map(|it| &it.1));
                let gone = gone.filter(|it| it.state == Seat::Elsewhere);
                books.transferred_out = gone.count() as i64;
            }
        }
        let sharers = shared_plan::sharers(&call, &head.plan().id).await?;
        let others = sharers.iter().map(|it| it.id()).filter(|other| *other != id);
        books.plan_shared_with = others.cloned().collect();
        books.free_seats = Some(summary.numbers.seats.free(stock));
        let placed = placed.into_iter().map(|(position, status)| (stock.seat_at(position), status));
        let record = |(seat, Status { state, order })| (seat, SeatRecord { state, order });
        let mut seats: BTreeMap<_, _> = placed.chain(added).map(record).collect();
        seats.retain(|_, seat| matches!(seat.state, Seat::Held | Seat::Sold));
        if stock.has_rows() {
            let (held, sold) = seats.keys().cloned().partition(|it| seats[it].state == Seat::Held);
            (books.held_seats, books.sold_seats) = (Some(held), Some(sold));
        } else {
            books.seats = Some(seats);
        }
    } else {
        let pass = Pass::read(&call, &head, 0..head.partitions()).await?;
        books.units_in_buckets = pass.left(&head).iter().sum();
        books.transferred_in = pass.counts().of(Movement::Received);
        books.transferred_out = pass.counts().of(Movement::Sent);
    }
    Ok(books)
}
