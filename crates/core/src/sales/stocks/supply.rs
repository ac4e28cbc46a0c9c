//! Adding units to a stock and removing them. Both work while it is paused or closed.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::search::{Evidence, Search};
use super::seats::{self, Move, Seat};
use super::{Movement, SEATS_MAX, Stock, StockView, rebalance_if_uneven, take};
use crate::base::schema::{Count, Quantity};
use crate::base::{
    COUNT_MAX, Caller, Error, Id, IdempotencyKey, Person, Result, Right, check_distinct,
    check_length, check_range, fingerprint,
};
use crate::resource::{Action, Head, IdempotencyRecord, Keyed};
use crate::storage::{Call, Env, Item, Operation, Outcome, TRANSACTION_WRITES_MAX, in_parallel};

/// Ten thousand seats take a hundred transactions. API Gateway waits 30 s.
pub(super) const BUDGET: Duration = Duration::from_secs(25);

const SEATS_PER_TRANSACTION: usize = TRANSACTION_WRITES_MAX - 1;

/// So many of the seats that a request names are in its entry of the admin log.
const LOGGED_SEATS_MAX: usize = 20;

/// The names of seats added by restocks are part of the summary, which must fit one item.
const ADDED_SEAT_BYTES_MAX: usize = 256 * 1024;

/// What a restock adds or a withdrawal removes. It has `quantity` or `seats`, as its stock does.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Units, examples(json!({"quantity": 10})))]
pub struct Supply {
    #[schema(value_type = Option<Quantity>)]
    pub quantity: Option<u64>,
    /// Each named once.
    #[schema(value_type = Option<BTreeSet<Id>>, min_items = 1, max_items = 10000)]
    pub seats: Option<Vec<Id>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Restocked {
    /// Seats that the stock already had are left as they are, and not counted.
    #[schema(value_type = Count)]
    pub restocked: u64,
    #[serde(flatten)]
    pub stock: StockView,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Withdrawn {
    #[schema(value_type = Count)]
    pub withdrawn: u64,
    /// How many of those asked for were not available.
    #[schema(value_type = Count)]
    pub shortfall: u64,
    #[serde(flatten)]
    pub stock: StockView,
}

#[tracing::instrument(level = "debug", skip_all)]
pub async fn restock(
    env: &Env,
    caller: &Caller,
    stock: &Id,
    supply: &Supply,
    key: &IdempotencyKey,
) -> Result<Keyed<Restocked>> {
    let op = env.operation(BUDGET);
    op.answer(async {
        let adjustment = Adjustment::check(&op, caller, stock, supply, ("restock", key)).await?;
        let restocked = match (adjustment.earlier().await?, &supply.seats) {
            (Some(earlier), None) => earlier,
            (_, None) => adjustment.add_units().await?,
            (earlier, Some(seats)) => {
                if earlier.is_none() {
                    adjustment.check_room(seats).await?;
                }
                adjustment.move_seats(seats, Seat::Absent, Seat::Free).await?
            }
        };
        adjustment.log(supply, restocked.value).await?;
        let stock = publish(&op, &adjustment.head).await?;
        Ok(restocked.map(|restocked| Restocked { restocked, stock }))
    })
    .await
}

/// Removes as many of those asked for as are available.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn withdraw(
    env: &Env,
    caller: &Caller,
    stock: &Id,
    supply: &Supply,
    key: &IdempotencyKey,
) -> Result<Keyed<Withdrawn>> {
    let op = env.operation(BUDGET);
    op.answer(async {
        let adjustment = Adjustment::check(&op, caller, stock, supply, ("withdraw", key)).await?;
        let withdrawn = match &supply.seats {
            Some(seats) => adjustment.move_seats(seats, Seat::Free, Seat::Absent).await?,
            None => adjustment.remove_units().await?,
        };
        adjustment.log(supply, withdrawn.value).await?;
        let stock = publish(&op, &adjustment.head).await?;
        Ok(withdrawn.map(|withdrawn| Withdrawn {
            withdrawn,
            shortfall: adjustment.asked - withdrawn,
            stock,
        }))
    })
    .await
}

struct Adjustment<'a> {
    op: &'a Operation<'a>,
    head: Arc<Head<Stock>>,
    asked: u64,
    owner: (&'a Person, &'static str, &'a IdempotencyKey),
    request: String,
}

impl<'a> Adjustment<'a> {
    async fn check(
        op: &'a Operation<'a>,
        caller: &'a Caller,
        stock: &Id,
        supply: &Supply,
        (route, key): (&'static str, &'a IdempotencyKey),
    ) -> Result<Self> {
        let service = caller.require(Right::Serve)?;
        let head = Head::<Stock>::reload(op, stock).await?;
        let asked = supply.count_for(&head.definition)?;
        head.watch_if_waited_on(op).await?;
        let request = fingerprint(&[&Item::to_json(supply)]);
        Ok(Self { op, head, asked, owner: (service, route, key), request })
    }

    /// Each transaction of a change has its own record, so a repeat finishes what was cut short.
    fn record(&self, step: impl Display) -> IdempotencyRecord {
        let (service, route, key) = self.owner;
        let place = (&self.head.scope, self.head.definition.hashed_partitions());
        IdempotencyRecord::new(
            self.op.env,
            place,
            (service, &format!("{route}/{step}"), key),
            &self.request,
        )
    }

    /// The last step, since a change can take many transactions.
    async fn log(&self, supply: &Supply, moved: u64) -> Result<()> {
        let (service, route, _) = self.owner;
        let mut detail = serde_json::json!({ "quantity": moved });
        if let Some(seats) = supply.seats.as_ref().filter(|it| it.len() <= LOGGED_SEATS_MAX) {
            detail["seats"] = serde_json::json!(seats);
        }
        let action = Action::on::<Stock>(self.op.env, service, route, self.head.id());
        let writes = [self.record("log").put(moved), action.with_detail(&detail).record()];
        self.op.write(&writes).await.map(drop)
    }

    async fn earlier(&self) -> Result<Option<Keyed<u64>>> {
        self.record(0).look_up(self.op).await
    }

    async fn add_units(&self) -> Result<Keyed<u64>> {
        check_total(self.op, &self.head, self.asked).await?;
        let record = self.record(0);
        let mut backoff = self.op.backoff();
        loop {
            let add = Movement::Restocked.write_anywhere(self.op, &self.head, self.asked);
            match self.op.try_write(&[record.put(self.asked), add]).await? {
                Outcome::Applied => return Ok(Keyed::first(self.asked)),
                Outcome::Failed(failures) => return record.recall(failures.first()),
                Outcome::Contended(_) | Outcome::Unknown => backoff.pause().await?,
            }
        }
    }

    async fn remove_units(&self) -> Result<Keyed<u64>> {
        let record = self.record(0);
        let evidence = Evidence::fresh(self.op);
        let mut quantity = self.asked;
        while quantity > 0 {
            let search = Search::new(&self.head, quantity, take::PARTS_MAX, evidence);
            match take::draw(
                self.op,
                &self.head,
                search,
                (Movement::Withdrawn, quantity),
                Some(&record),
            )
            .await
            {
                Err(Error::SoldOut { available, .. }) => quantity = available,
                result => return result,
            }
        }
        match self.op.write(&[record.put(0)]).await? {
            Ok(()) => Ok(Keyed::first(0)),
            Err(failures) => record.recall(failures.first()),
        }
    }

    async fn check_room(&self, seats: &[Id]) -> Result<()> {
        let (stock, states) =
            (&self.head.definition, seats::read(self.op, &self.head, seats).await?);
        if let Some(at) = states.iter().position(|it| it.state == Seat::Elsewhere) {
            let cause = format!("{} is not this stock's, so only a transfer brings it", seats[at]);
            return Err(Error::invalid("seats", cause));
        }
        if stock.has_rows() {
            // Only seats of the plan can come back.
            return seats::check_known(self.op, &self.head, seats).await;
        }
        let summary = self.head.summarize(self.op).await?;
        let new: Vec<_> =
            seats.iter().zip(states).filter(|(_, it)| it.state == Seat::Absent).collect();
        let names = summary.numbers.seats.added.keys().chain(new.iter().map(|&(seat, _)| seat));
        if summary.numbers.total as usize + new.len() > SEATS_MAX {
            return Err(Error::invalid("seats", format!("a stock has at most {SEATS_MAX}")));
        }
        if names.map(|seat| seat.as_str().len()).sum::<usize>() > ADDED_SEAT_BYTES_MAX {
            return Err(Error::invalid(
                "seats",
                "the names of all restocked seats must fit 256 KiB",
            ));
        }
        Ok(())
    }

    /// Moves those of `seats` that are in the state `from`, and counts them.
    async fn move_seats(&self, seats: &[Id], from: Seat, to: Seat) -> Result<Keyed<u64>> {
        let mut steps: Vec<_> = (seats.chunks(SEATS_PER_TRANSACTION).enumerate())
            .map(|(step, seats)| self.move_some_seats(self.record(step), seats, from, to))
            .collect();
        // Alone, because it is the one that finds a reused key.
        let first = steps.remove(0).await?;

        let rest = in_parallel(4, steps).await?;
        Ok(first.map(|first| first + rest.iter().map(|step| step.value).sum::<u64>()))
    }

    async fn move_some_seats(
        &self,
        record: IdempotencyRecord,
        seats: &[Id],
        from: Seat,
        to: Seat,
    ) -> Result<Keyed<u64>> {
        let mut backoff = self.op.backoff();
        loop {
            let states = seats::read(self.op, &self.head, seats).await?;
            let moving = seats.iter().zip(states).filter(|(_, it)| it.state == from);
            let moves: Vec<_> = moving.map(|(seat, _)| Move::new(seat, (from, to), "")).collect();
            let mut writes = vec![record.put(moves.len() as u64)];
            writes.extend(seats::writes(&self.head, &moves));
            match self.op.try_write(&writes).await? {
                Outcome::Applied => {
                    self.head.note_moves(&moves, self.op.now());
                    return Ok(Keyed::first(moves.len() as u64));
                }
                Outcome::Failed(ref failures) if let Some(earlier) = failures.at(0) => {
                    return record.recall(earlier);
                }
                _ => backoff.pause().await?,
            }
        }
    }
}

impl Supply {
    /// How many units it is, if it suits `stock`.
    pub(super) fn count_for(&self, stock: &Stock) -> Result<u64> {
        match (self.quantity, &self.seats, stock.is_seated()) {
            (Some(quantity), None, false) => {
                check_range("quantity", quantity, 1..=COUNT_MAX).map(|()| quantity)
            }
            (None, Some(seats), true) => {
                check_length("seats", seats.len(), 1..=SEATS_MAX)?;
                check_distinct("seats", seats).map(|()| seats.len() as u64)
            }
            (_, _, true) => Err(Error::invalid("seats", "this stock takes seats, and no quantity")),
            _ => Err(Error::invalid("quantity", "this stock takes a quantity, and no seats")),
        }
    }
}

impl Head<Stock> {
    /// Called before each write to a stock. A waiting list is off the agenda while it is idle, so it
    /// would never hear of units from a function that died right after its write.
    pub async fn watch_if_waited_on(&self, call: &Call<'_>) -> Result<()> {
        if self.definition.is_waiting_list() {
            Box::pin(self.ensure_watched(call)).await
        } else {
            Ok(())
        }
    }
}

/// Fails unless the stock can count `more` units.
pub(super) async fn check_total(call: &Call<'_>, head: &Head<Stock>, more: u64) -> Result<()> {
    let total = head.summarize(call).await?.numbers.total.max(0) as u64;
    if more > COUNT_MAX.saturating_sub(total) {
        return Err(Error::invalid("quantity", format!("would take the total past {COUNT_MAX}")));
    }
    Ok(())
}

/// Spreads new units and tells every copy, so that a waiting crowd can buy at once. Changes that are
/// made together in one environment share that work.
pub(super) async fn publish(op: &Operation<'_>, head: &Head<Stock>) -> Result<StockView> {
    head.note_change(op.now());
    head.announce(op).await;
    let spread = |_| async {
        let mut summary = head.summarize(op).await?;
        // Should either of these fail, buyers find the units all the same, a little later.
        if rebalance_if_uneven(op.env, head, &summary).await.unwrap_or(true) {
            summary = head.summarize(op).await?;
        }
        head.share(&op.halved(), &summary).await.ok();
        Ok(summary)
    };
    let (summary, _) = head.notes().changes.join(op, (), spread).await.ok_or(Error::Busy)?;
    Ok(StockView::of(head, &*summary?))
}
