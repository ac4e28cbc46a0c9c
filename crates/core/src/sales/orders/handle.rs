//! What a buyer or a shop does with an order once it exists. Each operation is safe to repeat.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::acquire::{Acquisition, Commit};
use super::{Order, OrderId, OrderView, Reason, State, settle};
use crate::base::{Caller, Error, Id, Result, Right, Time, optional_word};
use crate::sales::stocks::search::Evidence;
use crate::storage::{CROWD_BUDGET, Call, Env, Operation};

/// These follow a payment, where a sure answer matters more than a quick one.
pub(super) const BUDGET: Duration = Duration::from_secs(3);

const HOLD_MAX: Duration = Duration::from_secs(24 * 60 * 60);

#[tracing::instrument(level = "debug", skip_all)]
pub async fn get(env: &Env, caller: &Caller, id: &OrderId) -> Result<OrderView> {
    let call = env.within(CROWD_BUDGET);
    let order = load(&call, caller, id).await?;
    Ok(OrderView::of(&call, settle::as_it_is_now(&call, order).await).await)
}

/// Makes a hold a sale. With `reacquire`, a hold that has lapsed takes the same items anew. If
/// it cannot, the order is cancelled: the payment is about to be voided, so no repeat may succeed.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn confirm(
    env: &Env,
    caller: &Caller,
    id: &OrderId,
    reacquire: bool,
) -> Result<OrderView> {
    caller.require(Right::Serve)?;
    let order = drive(env, caller, id, |order, now| match order.state {
        State::Confirmed => Ok(Step::Done),
        State::Cancelled if order.reason.is_some() => Ok(Step::Done),
        State::Held => Ok(Step::Become(order.moved_to(State::Confirmed, now).into())),
        State::Expired if reacquire => Ok(Step::Reacquire),
        _ => Err(order.wrong_state("only a held order can be confirmed")),
    })
    .await?;
    // That version proves that no try at reacquiring has landed or will, so the refusal is true.
    let Some(reason) = order.reason else { return Ok(order) };
    let why = format!("its hold lapsed, and its items could not be had again: {}", reason.as_str());
    Err(Error::WrongState { state: order.state.into(), why })
}

/// Moves the end of a hold, typically as a payment starts.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn extend(
    env: &Env,
    caller: &Caller,
    id: &OrderId,
    expires_at: Time,
) -> Result<OrderView> {
    caller.require(Right::Serve)?;
    drive(env, caller, id, |order, now| {
        if order.state != State::Held {
            Err(order.wrong_state("only a held order can be extended"))
        } else if order.is_extended && order.expires_at == Some(expires_at) {
            Ok(Step::Done)
        } else if expires_at <= now
            || expires_at > order.served_at.unwrap_or(order.created_at) + HOLD_MAX
        {
            let cause = "must be in the future, and within 24 hours of the start of the hold";
            Err(Error::invalid("expires_at", cause))
        } else {
            let held = order.moved_to(State::Held, now);
            Ok(Step::Become(
                Order { expires_at: Some(expires_at), is_extended: true, ..held }.into(),
            ))
        }
    })
    .await
}

/// What only a service may ask of a cancel.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Cancellation {
    /// It is cancelled only if it is in this state. Any other gives `wrong_state`.
    #[serde(deserialize_with = "optional_word")]
    pub if_state: Option<State>,
    /// The stock that gets the order's units in place of their own, which must be its only one.
    pub to: Option<Id>,
}

impl Cancellation {
    /// Fails unless it applies to `order`, or is what became of that.
    fn check(&self, order: &Order) -> Result<()> {
        let state = order.cancelled_from.unwrap_or(order.state);
        if let Some(wanted) = self.if_state.filter(|&it| it != state && it != order.state) {
            return Err(order.wrong_state(format!("it was to be cancelled if {}", wanted.as_str())));
        }
        let Some(to) = &self.to else { return Ok(()) };
        if order.items.len() > 1 {
            return Err(Error::invalid("to", "applies only to an order of one stock"));
        }
        let gave_units =
            order.state == State::Cancelled && order.cancelled_from.is_none_or(State::is_live);
        if gave_units && order.transferred_to != self.to {
            return Err(order.wrong_state(format!("its units did not go to {to}")));
        }
        Ok(())
    }
}

/// Gives back the order's units and the buyer's allowance, once. A service's cancel is final: an
/// expired order can no longer be reacquired.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn cancel(
    env: &Env,
    caller: &Caller,
    id: &OrderId,
    terms: &Cancellation,
) -> Result<OrderView> {
    caller.require(Right::Write)?;
    let is_service = caller.has(Right::Serve);
    if !is_service && *terms != Cancellation::default() {
        return Err(Error::Forbidden("only a service may give if_state or to"));
    }
    drive(env, caller, id, |order, now| match terms.check(order).map(|()| order.state)? {
        State::Cancelled => Ok(Step::Done),
        State::Expired if !is_service => Ok(Step::Done),
        State::Refused => Err(order.wrong_state("it has nothing to give back")),
        State::Confirmed if !is_service => {
            Err(order.wrong_state("only the shop can cancel it now"))
        }
        State::Held if order.is_extended && !is_service => Err(Error::Forbidden(
            "the hold was extended for a payment: only the shop can cancel it",
        )),
        state => {
            let transferred_to = terms.to.clone().filter(|_| state.is_live());
            Ok(Step::Become(
                Order { transferred_to, ..order.moved_to(State::Cancelled, now) }.into(),
            ))
        }
    })
    .await
}

enum Step {
    Done,
    Become(Box<Order>),
    Reacquire,
}

/// Takes the steps that `decide` asks for until it is done. Whenever someone else's change comes
/// first, it decides again on that.
async fn drive(
    env: &Env,
    caller: &Caller,
    id: &OrderId,
    decide: impl Fn(&Order, Time) -> Result<Step>,
) -> Result<OrderView> {
    let op = env.operation(BUDGET);
    op.answer(async {
        let mut order = load(&op, caller, id).await?;
        loop {
            order = settle::catch_up(&op, order).await?;
            let (intended, stored) = match decide(&order, op.now())? {
                Step::Done => break,
                Step::Become(next) => {
                    (Some(Order::clone(&next)), settle::change(&op, &order, *next).await?)
                }
                Step::Reacquire => (None, reacquire(&op, &order).await?),
            };
            order = stored;
            if intended.as_ref() == Some(&order) {
                break;
            }
        }
        check_stocks_remain(&op, &order).await?;
        Ok(OrderView::of(&op, order).await)
    })
    .await
}

/// An order goes with the last of its stocks, though the purge may not have reached it yet. A cart
/// that was sold before one of its stocks was deleted stays sold.
pub(super) async fn check_stocks_remain(call: &Call<'_>, order: &Order) -> Result<()> {
    if order.state.is_live() && order.stocks(call).await?.iter().all(Option::is_none) {
        return Err(OrderId::missing());
    }
    Ok(())
}

async fn reacquire(op: &Operation<'_>, order: &Order) -> Result<Order> {
    let (heads, next) = (order.all_stocks(op).await?, order.moved_to(State::Confirmed, op.now()));
    let acquisition =
        Acquisition { heads: &heads, previous: Some(order), order: &next, wanted: &order.items };
    // A refusal here costs a paying customer, so it rests on no summary from before the request.
    let commit = acquisition.commit(op, Some(Evidence::fresh(op))).await;
    let reason = match commit {
        Ok(Commit::Done(next)) => return Ok(next),
        Ok(Commit::Overtaken(stored)) => return stored.ok_or_else(OrderId::missing),
        Err(Error::SoldOut { .. }) => Reason::SoldOut,
        Err(Error::SeatTaken { .. }) => Reason::SeatTaken,
        Err(Error::LimitReached { .. }) => Reason::LimitReached,
        Err(error) => return Err(error),
    };
    // If the units went to this very order, by a repeat of this request, its version says so.
    let cancelled = Order { reason: Some(reason), ..order.moved_to(State::Cancelled, op.now()) };
    settle::change(op, order, cancelled).await
}

/// Another user's order is as good as missing.
pub(super) async fn load(call: &Call<'_>, caller: &Caller, id: &OrderId) -> Result<Order> {
    let subject = caller.person_or_reader()?;
    let may_see =
        |order: &Order| order.buyer.as_ref() == Some(subject) || caller.has(Right::ReadPeople);
    Order::load(call, id).await?.filter(may_see).ok_or_else(OrderId::missing)
}
