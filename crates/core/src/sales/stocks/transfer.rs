//! Moving free units to another stock, in one transaction. It works while either is paused or closed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::search::{Evidence, Search};
use super::seats::{self, Move, Seat};
use super::supply::{self, Supply};
use super::{Movement, Stock, StockView, fence, transfer_event};
use crate::base::schema::Quantity;
use crate::base::{Caller, Error, Id, IdempotencyKey, Result, Right, fingerprint};
use crate::resource::{Action, Head, IdempotencyRecord, Keyed};
use crate::storage::{Call, Env, Item, Operation, Outcome, TRANSACTION_WRITES_MAX, Write};

/// The key's record, a fence for each stock, the entry in the admin log, and the event.
const FIXED_WRITES_MAX: usize = 5;

/// Of rows, or of seats that are in no row. Each is an item in both stocks.
const ITEMS_MAX: usize = (TRANSACTION_WRITES_MAX - FIXED_WRITES_MAX) / 2;

/// Units for another stock. It has `quantity` or `seats`, as both stocks do.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"to": "presale", "quantity": 10})))]
pub struct Transfer {
    /// For seats, a stock that shares their plan.
    pub to: Id,
    #[schema(value_type = Option<Quantity>)]
    pub quantity: Option<u64>,
    /// Each named once. They may lie in 47 rows, with 100 in each. A list gives up 47 at a time.
    #[schema(value_type = Option<BTreeSet<Id>>, min_items = 1, max_items = 4700)]
    pub seats: Option<Vec<Id>>,
}

/// The stock that gave the units.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Transferred {
    #[schema(value_type = Quantity)]
    pub transferred: u64,
    #[serde(flatten)]
    pub stock: StockView,
    pub to: StockView,
}

/// Moves all of the units or none. With the same `key` it is always safe to send again.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn transfer(
    env: &Env,
    caller: &Caller,
    stock: &Id,
    transfer: &Transfer,
    key: &IdempotencyKey,
) -> Result<Keyed<Transferred>> {
    let service = caller.require(Right::Serve)?;
    let op = env.operation(supply::BUDGET);
    op.answer(async {
        let from = Head::<Stock>::reload(&op, stock).await?;
        let to = Head::<Stock>::reload(&op, &transfer.to).await?;
        let supply = Supply { quantity: transfer.quantity, seats: transfer.seats.clone() };
        let units = supply.count_for(&from.definition)?;
        let seats = transfer.seats.as_deref().unwrap_or_default();
        check_destination(&from, &to)?;
        check_size(&from.definition, seats)?;

        let place = (&from.scope, from.definition.hashed_partitions());
        let request = Item::to_json(transfer);
        let record = IdempotencyRecord::new(env, place, (service, "transfer", key), &request);
        let action = Action::on::<Stock>(env, service, "transfer", stock)
            .with_detail(&json!({"to": transfer.to, "quantity": units}));
        let digest = fingerprint(&[key.as_str()]);
        let mut fixed = vec![
            record.put(units),
            fence::check(&from, &digest),
            fence::check(&to, &digest),
            action.record(),
        ];
        let owner = [service.as_str(), key.as_str()];
        fixed.extend(transfer_event::record(env, [&from, &to], (units, seats), owner));
        let done = match commit(&op, [&from, &to], (units, seats), &record, &fixed).await {
            // The refusal came first, so a twin that moved these very units is not missed here.
            Err(refusal) if !refusal.is_trouble() && !refusal.is_settled() => {
                record.look_up(&op).await?.ok_or(refusal)?
            }
            done => done?,
        };
        let (stock, to) =
            futures::try_join!(supply::publish(&op, &from), supply::publish(&op, &to))?;
        Ok(done.map(|transferred| Transferred { transferred, stock, to }))
    })
    .await
}

/// Fails unless `from` can give `to` its units.
pub(crate) fn check_destination(from: &Head<Stock>, to: &Head<Stock>) -> Result<()> {
    let (source, target) = (&from.definition, &to.definition);
    let cause = if from.id() == to.id() {
        "must be another stock".to_owned()
    } else if source.settings.rehearsal != target.settings.rehearsal {
        "a rehearsal's stock and a real one cannot give each other units".to_owned()
    } else if (source.is_seated() || target.is_seated()) && from.plan() != to.plan() {
        format!("{} and {} share no seating plan: create one with plan_from", from.id(), to.id())
    } else {
        return Ok(());
    };
    Err(Error::invalid("to", cause))
}

fn check_size(stock: &Stock, seats: &[Id]) -> Result<()> {
    let mut by_row = BTreeMap::<_, usize>::new();
    let positions = seats.iter().filter_map(|seat| stock.hall().position_of(seat));
    for position in positions.filter(|_| stock.has_rows()) {
        *by_row.entry(stock.hall().row_at(position)).or_default() += 1;
    }
    let items = if stock.has_rows() { by_row.len() } else { seats.len() };
    if items <= ITEMS_MAX && by_row.values().all(|&seats| seats <= seats::MOVES_MAX) {
        return Ok(());
    }
    let most = match stock.has_rows() {
        true => format!("{} seats in each of {ITEMS_MAX} rows", seats::MOVES_MAX),
        false => format!("{ITEMS_MAX} seats"),
    };
    Err(Error::invalid("seats", format!("too many for one transfer, which takes {most}")))
}

async fn commit(
    op: &Operation<'_>,
    [from, to]: [&Head<Stock>; 2],
    (units, seats): (u64, &[Id]),
    record: &IdempotencyRecord,
    fixed: &[Write],
) -> Result<Keyed<u64>> {
    for head in [from, to] {
        if head.state.deletion.is_some() {
            // Should that `DELETE` have been cut off, `tick` lets the sale go on.
            head.announce(op).await;
            return Err(Error::Busy);
        }
        head.watch_if_waited_on(op).await?;
    }
    if seats.is_empty() {
        supply::check_total(op, to, units).await?;
    }
    seats::check_known(op, from, seats).await?;
    let moves = |states| Vec::from_iter(seats.iter().map(|seat| Move::new(seat, states, "")));
    let (leaving, coming) =
        (moves((Seat::Free, Seat::Elsewhere)), moves((Seat::Elsewhere, Seat::Free)));
    let parts_max = TRANSACTION_WRITES_MAX - fixed.len() - 1;
    let (mut search, mut backoff) =
        (Search::new(from, units, parts_max, Evidence::fresh(op)), op.backoff());
    loop {
        let (mut writes, mut draws) = (fixed.to_vec(), Vec::new());
        if seats.is_empty() {
            draws = search.aim(op).await?;
            writes.extend(draws.iter().map(|&draw| Movement::Sent.write(from, draw)));
            writes.push(Movement::Received.write_anywhere(op, to, units));
        } else {
            check_free(op, from, seats).await?;
            writes.extend([seats::writes(from, &leaving), seats::writes(to, &coming)].concat());
        }
        match op.try_write(&writes).await? {
            Outcome::Applied => return Ok(Keyed::first(units)),
            Outcome::Failed(failures) => match [0, 1, 2].map(|at| failures.at(at)) {
                [Some(earlier), ..] => return record.recall(earlier),
                [_, None, None] => search.missed(&draws, &failures, fixed.len())?,
                _ => return Err(Error::Busy),
            },
            Outcome::Contended(_) | Outcome::Unknown => {}
        }
        backoff.pause().await?;
    }
}

async fn check_free(call: &Call<'_>, head: &Head<Stock>, seats: &[Id]) -> Result<()> {
    let found = seats.iter().zip(seats::read(call, head, seats).await?);
    let taken = found.filter(|(_, status)| status.state != Seat::Free);
    match Vec::from_iter(taken.map(|(seat, _)| seat.clone())) {
        seats if seats.is_empty() => Ok(()),
        seats => Err(Error::SeatTaken { stock: head.id().clone(), seats }),
    }
}
