//! An order and its items. No I/O.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{OrderId, Reason, State};
use crate::base::{Error, Id, Person, Time, fingerprint};
use crate::resource::{Head, Scope};
use crate::sales::stocks::seats::best::Wish;
use crate::sales::stocks::{LimitGroup, Stock};
use crate::storage::Item;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub id: OrderId,
    pub state: State,
    /// None once it has been erased.
    pub buyer: Option<Person>,
    #[serde(rename = "lines")]
    pub items: Vec<LineItem>,
    pub reference: Option<String>,
    pub created_at: Time,
    pub updated_at: Time,
    /// When its hold lapses, or lapsed.
    pub expires_at: Option<Time>,
    pub reason: Option<Reason>,
    /// If it joined a fair line, when it would stop waiting, by the line's own clock.
    pub gives_up_at: Option<Time>,
    /// Once a service has extended the hold, a payment is under way and the buyer may not cancel.
    pub is_extended: bool,
    /// Drawn by the request that placed it, which can thus tell its own order from a twin's.
    #[serde(default)]
    pub attempt: String,
    /// Only rises. It follows the clock, so it also rises when a deleted order's id is used again.
    pub version: u64,
    /// Whether it entered a draw.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_entry: bool,
    /// Whether its stocks are only for practice, so that it is delivered nowhere.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_rehearsal: bool,
    /// Whether a service let it past the buyer's limits.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_beyond_limit: bool,
    /// When a line served it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub served_at: Option<Time>,
    /// The state in which it was cancelled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cancelled_from: Option<State>,
    /// The stock that got its units then, if that was not their own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transferred_to: Option<Id>,
    /// In its line. An entry's is in the draw's pages until it leaves the line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<u64>,
    /// Once it has been amended, what [`first_request`](Self::first_request) was before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub placed_as: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) amendments: Vec<Amended>,
    /// The version that its last amendment wrote.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amended_in: Option<u64>,
    /// The last version that changed nothing which is shown, and so is no event.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tidied_in: Option<u64>,
    /// The version that erased its buyer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub erased_in: Option<u64>,
}

/// Digests of an amendment's key and body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Amended {
    pub key: String,
    pub request: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineItem {
    pub stock: Id,
    /// Which life of the stock's id the units came from.
    pub epoch: String,
    /// For seats, their number.
    pub quantity: u64,
    pub seats: Vec<Id>,
    /// If Throng chooses the seats.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) wish: Option<Wish>,
    /// The group whose limit it counts against.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit_group: Option<LimitGroup>,
    /// A digest of the buyer's name as the stock's `buyer_format` spells it, unless the id has that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling: Option<String>,
    /// Whether it counts against a `limit_per_buyer` that its stock was created without.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_counted: bool,
    /// How many partitions the stock had when the order was listed there, if more than at first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub partitions: Option<u32>,
}

impl LineItem {
    pub(super) fn scope(&self) -> Scope {
        Scope::new::<Stock>(&self.stock, &self.epoch)
    }

    pub(super) fn is_of(&self, head: &Head<Stock>) -> bool {
        self.stock == head.scope.id && self.epoch == head.scope.epoch
    }

    /// Whether its seats are yet to be chosen.
    pub(super) fn lacks_seats(&self) -> bool {
        self.wish.is_some() && self.seats.is_empty()
    }
}

impl Order {
    pub(super) fn lacks_a_stock(&self) -> Error {
        self.wrong_state("one of its stocks has been deleted")
    }

    pub(super) fn item_of(&self, head: &Head<Stock>) -> Option<&LineItem> {
        self.items.iter().find(|item| item.is_of(head))
    }

    /// The partition of the stock's lists that has it.
    pub(super) fn partition_in(&self, head: &Head<Stock>) -> u32 {
        let partitions = self.item_of(head).and_then(|item| item.partitions);
        self.id.partition(partitions.unwrap_or(head.definition.layout.partitions))
    }

    /// A digest of the items that it was placed for, in whatever order they were listed.
    pub(super) fn first_request(&self) -> String {
        self.placed_as.clone().unwrap_or_else(|| {
            let asked = |item: &LineItem| {
                let named: BTreeSet<_> =
                    item.seats.iter().filter(|_| item.wish.is_none()).collect();
                Item::to_json(&(&item.stock, item.quantity, named, &item.wish))
            };
            fingerprint(&[&Item::to_json(&self.items.iter().map(asked).collect::<BTreeSet<_>>())])
        })
    }

    pub(super) fn wrong_state(&self, why: impl ToString) -> Error {
        Error::WrongState { state: self.state.into(), why: why.to_string() }
    }
}
