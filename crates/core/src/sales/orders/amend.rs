//! Changing an order's items. It is one transaction that touches only what differs, so it happens
//! whole or not at all, and what the buyer keeps is never on sale.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::acquire::{Acquisition, Commit};
use super::cart::{self, ITEMS_MAX};
use super::record::Amended;
use super::{CartItem, LineItem, Order, OrderId, OrderView, State, handle, line, settle};
use crate::base::{Caller, Error, IdempotencyKey, Result, Right, fingerprint, objects};
use crate::resource::{Head, Keyed};
use crate::sales::stocks::Stock;
use crate::storage::{Call, Env, Item, Operation};

/// The order remembers each one's key.
const AMENDMENTS_MAX: usize = 50;

/// A change to an order's items, which is made whole or not at all.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[schema(examples(json!({"remove": [{"stock": "phone", "quantity": 1}]})))]
pub struct Amendment {
    #[serde(deserialize_with = "objects")]
    #[schema(max_items = 10)]
    pub add: Vec<CartItem>,
    /// Seats are removed by name.
    #[serde(deserialize_with = "objects")]
    #[schema(max_items = 10)]
    pub remove: Vec<CartItem>,
}

/// Changes what a held or confirmed order has. With the same `key` it is always safe to send again.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn amend(
    env: &Env,
    caller: &Caller,
    id: &OrderId,
    amendment: &Amendment,
    key: &IdempotencyKey,
) -> Result<Keyed<OrderView>> {
    let by = caller.require(Right::Write)?;
    if amendment.add.is_empty() && amendment.remove.is_empty() {
        return Err(Error::invalid("add", "give something to add or to remove"));
    }
    cart::check_items("add", &amendment.add)?;
    cart::check_items("remove", &amendment.remove)?;
    let digest = |parts: &[&str]| fingerprint(parts)[..16].to_owned();
    let ours = Amended {
        key: digest(&[by.as_str(), key.as_str()]),
        request: digest(&[&Item::to_json(amendment)]),
    };
    let op = env.operation(handle::BUDGET);
    op.answer(async {
        let mut order = handle::load(&op, caller, id).await?;
        loop {
            order = settle::catch_up(&op, order).await?;
            if let Some(earlier) = order.amendments.iter().find(|it| it.key == ours.key) {
                if *earlier != ours {
                    return Err(Error::KeyReused);
                }
                handle::check_stocks_remain(&op, &order).await?;
                let is_replay = !op.may_have_written();
                return Ok(Keyed { value: OrderView::of(&op, order).await, is_replay });
            }
            let commit = amendment.apply(&op, caller, &order, &ours).await;
            order = stored_after(&op, &order, commit).await?;
        }
    })
    .await
}

impl Amendment {
    async fn apply(
        &self,
        op: &Operation<'_>,
        caller: &Caller,
        order: &Order,
        record: &Amended,
    ) -> Result<Commit> {
        check_allowed(caller, order)?;
        let mut heads = order.all_stocks(op).await?;
        let mut next = order.moved_to(order.state, op.now());
        next.placed_as = Some(order.first_request());
        next.amendments.push(record.clone());
        next.amended_in = Some(next.version);
        for (index, item) in self.remove.iter().enumerate() {
            next.remove(item).map_err(|cause| Error::invalid(format!("remove[{index}]"), cause))?;
        }
        let mut wanted = Vec::new();
        for (index, item) in self.add.iter().enumerate() {
            let known = heads.iter().find(|head| *head.id() == item.stock).cloned();
            let head = match known {
                Some(head) => head,
                None => {
                    heads.push(Head::<Stock>::load(op, &item.stock).await?);
                    heads[heads.len() - 1].clone()
                }
            };
            head.definition.settings.writers.admit(caller)?;
            let field = format!("add[{index}]");
            let erased = || order.wrong_state("its buyer has been erased, so nothing can be added");
            let mut item =
                item.as_stored(&field, &head, order.buyer.as_ref().ok_or_else(erased)?)?;
            let had = order.item_of(&head);
            if let Some(seat) =
                item.seats.iter().find(|it| had.is_some_and(|had| had.seats.contains(it)))
            {
                return Err(Error::invalid(field, format!("the order already has seat {seat}")));
            }
            if had.is_some() && head.definition.is_seated() {
                line::check_turn(op, &head, order).await?;
            }
            let quantity = next.add(&item);
            if !head.definition.is_seated() {
                item.quantity = quantity.saturating_sub(had.map_or(0, |had| had.quantity));
            }
            wanted.extend(Some(item).filter(|item| item.quantity > 0));
        }
        next.items.retain(|item| item.quantity > 0);
        check_result(&heads, order, &next)?;
        let acquisition =
            Acquisition { heads: &heads, previous: Some(order), order: &next, wanted: &wanted };
        acquisition.commit_for(op, caller).await
    }
}

/// The version that follows `order`, after a try at taking units for it.
async fn stored_after(call: &Call<'_>, order: &Order, commit: Result<Commit>) -> Result<Order> {
    match commit {
        Ok(Commit::Done(next)) => Ok(next),
        Ok(Commit::Overtaken(stored)) => stored.ok_or_else(OrderId::missing),
        Err(trouble) if trouble.is_trouble() => Err(trouble),
        // The units may have gone to this very order, by a repeat of this request.
        Err(refusal) => {
            match call.get_settled(&order.id.key()).await?.as_ref().map(Order::from_item) {
                Some(Ok(stored)) if stored.version != order.version => Ok(stored),
                _ => Err(refusal),
            }
        }
    }
}

fn check_allowed(caller: &Caller, order: &Order) -> Result<()> {
    let is_service = caller.has(Right::Serve);
    match order.state {
        State::Confirmed if !is_service => Err(order.wrong_state("only the shop can amend it now")),
        State::Held if order.is_extended && !is_service => {
            Err(Error::Forbidden("the hold was extended for a payment: only the shop can amend it"))
        }
        _ if !order.state.is_live() => {
            Err(order.wrong_state("only a held or confirmed order can be amended"))
        }
        _ if order.amendments.len() >= AMENDMENTS_MAX => {
            Err(order.wrong_state(format!("an order can be amended {AMENDMENTS_MAX} times")))
        }
        _ => Ok(()),
    }
}

fn check_result(heads: &[Arc<Head<Stock>>], order: &Order, next: &Order) -> Result<()> {
    if next.items.is_empty() {
        return Err(Error::invalid("remove", "would leave nothing: cancel the order instead"));
    }
    let drawn = order.items.first().filter(|_| order.is_entry).map(|item| &item.stock);
    if let Some(stock) = drawn.filter(|&stock| next.items[0].stock != *stock) {
        let cause =
            format!("would leave nothing of {stock}, whose draw it was in: cancel it instead");
        return Err(Error::invalid("remove", cause));
    }
    if next.items.len() > ITEMS_MAX {
        return Err(Error::invalid("add", format!("an order has at most {ITEMS_MAX} items")));
    }
    for head in heads.iter().filter(|head| head.definition.settings.fair.is_some()) {
        let quantity = |order: &Order| order.item_of(head).map_or(0, |item| item.quantity);
        if quantity(next) > quantity(order) {
            let cause = format!("{} has a fair line, so more of it takes a new order", head.id());
            return Err(Error::invalid("add", cause));
        }
    }
    cart::check_seat_count("add", &next.items)
}

impl Order {
    fn remove(&mut self, item: &CartItem) -> Result<(), String> {
        let stock = &item.stock;
        if item.section.is_some() || item.together.is_some() {
            return Err("takes no section or together, which choose seats to add".to_owned());
        }
        let own = self.items.iter_mut().find(|own| own.stock == *stock);
        let own = own.ok_or_else(|| format!("the order has nothing of {stock}"))?;
        if let Some(seat) = item.seats().iter().find(|seat| !own.seats.contains(seat)) {
            return Err(format!("the order has no seat {seat} of {stock}"));
        }
        if item.seats.is_none() && !own.seats.is_empty() {
            return Err(format!("name the seats of {stock} to give back"));
        }
        let left = own.quantity.checked_sub(item.units());
        own.quantity =
            left.ok_or_else(|| format!("the order has only {} of {stock}", own.quantity))?;
        own.seats.retain(|seat| !item.seats().contains(seat));
        Ok(())
    }

    /// Returns how much of the item's stock it then has.
    fn add(&mut self, item: &LineItem) -> u64 {
        let Some(own) = self.items.iter_mut().find(|own| own.stock == item.stock) else {
            self.items.push(item.clone());
            return item.quantity;
        };
        own.quantity += item.quantity;
        own.seats.extend(item.seats.iter().cloned());
        own.wish = own.wish.take().or_else(|| item.wish.clone());
        own.quantity
    }
}
