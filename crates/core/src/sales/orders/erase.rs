//! Removing a buyer's identity from their orders.
//!
//! Each order gets a new version, which reaches SQL as any change does. But SQL keeps the rows of a
//! deleted stock, whose orders are gone from here. For those, a record of the erasure follows.
//!
//! Both find orders by the digest that their ids start with. Where that is not the digest of the
//! buyer's name in one spelling, an *alias* leads from that one to it. Aliases are kept off the
//! buyer's path: they are stored by a search, or when an order is deleted.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::id::orders_of;
use super::{Order, OrderId};
use crate::base::{CLOCK_SKEW_MAX, Person, Result, Time};
use crate::sales::stocks::OrderSecret;
use crate::storage::{Call, Key, Operation, Partition, Stored, Table, Write, in_parallel, millis};

/// What the sort key of an erasure's record has before the buyer's digest.
pub const ERASURE_PREFIX: &str = "erasure/";

const ORDERS_PER_PAGE: usize = 1_000;

/// More than the megabyte at which a scan stops.
const ORDERS_PER_SCAN: usize = 5_000;

/// They share one partition, which takes 1,000 writes a second.
const ORDERS_AT_ONCE: usize = 6;

#[derive(Serialize, Deserialize)]
struct Erasure {
    /// It covers the orders that were placed until then.
    #[serde(with = "millis")]
    version: Time,
    /// The digest that `person.erased` has. One record of each erasure has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    person: Option<String>,
}

impl Stored for Erasure {
    const NAME: &'static str = "erasure";
    const FORMAT: i64 = 2;
}

/// A buyer whose erasure is under way.
pub(crate) struct Buyer {
    secret: OrderSecret,
    /// Of their name in one spelling.
    digest: String,
    /// That, and the digests of what their orders' stocks made of the name.
    names: BTreeSet<String>,
    /// The digests whose orders have been erased, and how many orders those were.
    erased: (BTreeSet<String>, usize),
    needs_search: bool,
    until: Time,
}

impl Buyer {
    /// Erases the orders that are found from the name alone.
    pub async fn erase_by_name(op: &Operation<'_>, person: &Person) -> Result<Self> {
        // A slow clock must not date an order that is placed after this call before it.
        let until = op.now() - CLOCK_SKEW_MAX;
        let (secret, one) = (OrderSecret::load(op).await?, person.in_one_spelling());
        let digest = secret.digest(&[one.as_str()]);
        // Tables whose stocks had all been deleted got a secret, and SQL has rows from before it.
        let unkeyed = [person, &one].map(|name| OrderSecret::default().buyer_digest(name));
        let digests = BTreeSet::from_iter(unkeyed.into_iter().chain([digest.clone()]));
        let (mut names, mut orders) = (BTreeSet::from([digest.clone()]), 0);
        for digest in &digests {
            orders += erase_all(op, digest, &mut names).await?;
        }
        // A stock with a `phone_region` takes a number in spellings that only it can fold.
        let needs_search = secret.is_empty() || one.as_str().starts_with('+') || names.len() > 1;
        Ok(Self { secret, digest, names, erased: (digests, orders), needs_search, until })
    }

    pub fn digest(&self) -> &str {
        &self.digest
    }

    /// Stores the aliases of their orders in one page of the table, and says where the next starts.
    pub async fn search_page(
        &self,
        op: &Operation<'_>,
        after: Option<String>,
    ) -> Result<Option<String>> {
        if !self.needs_search {
            return Ok(None);
        }
        let after = after.as_deref().and_then(|it| it.split_once(' '));
        let after = after.map(|(pk, sk)| Table::Orders.partition(pk).key(sk));
        let (items, next) = op.scan(Table::Orders, after, ORDERS_PER_SCAN).await?;
        let mut found = BTreeSet::new();
        for item in items.iter().filter(|item| OrderId::parse(item.sk()).is_ok()) {
            let order = Order::from_item(item)?;
            if !order.other_names(&self.secret).is_disjoint(&self.names) {
                found.insert(order.id.buyer_digest().to_owned());
            }
        }
        let writes = found.iter().map(|it| op.ensure(Write::mark(aliases(&self.digest).key(it))));
        in_parallel(ORDERS_AT_ONCE, writes).await?;
        Ok(next.map(|key| format!("{} {}", key.partition.pk, key.sk)))
    }

    /// Erases the orders that aliases lead to, and has SQL follow. Returns how many they have in all.
    pub async fn erase_other_spellings(&self, op: &Operation<'_>) -> Result<usize> {
        let (mut digests, (erased, mut orders)) = (self.names.clone(), self.erased.clone());
        for name in &self.names {
            let items = op.query(aliases(name).query()).await?;
            digests.extend(items.iter().map(|alias| alias.sk().to_owned()));
        }
        for digest in digests.difference(&erased) {
            orders += erase_all(op, digest, &mut BTreeSet::new()).await?;
        }
        for digest in digests.union(&erased).filter(|it| **it != self.digest) {
            op.ensure(self.record(digest, None)).await?;
        }
        Ok(orders)
    }

    /// The last record of the erasure, which is also the event `person.erased`.
    pub fn announcement(&self, person: String) -> Write {
        self.record(&self.digest, Some(person))
    }

    fn record(&self, digest: &str, person: Option<String>) -> Write {
        Write::store(record_key(digest), &Erasure { version: self.until, person })
            .only_if("attribute_not_exists(pk) OR #version < :version")
            .bind(":version", self.until)
    }
}

fn record_key(digest: &str) -> Key {
    Table::Orders.partition(digest).key(format!("{ERASURE_PREFIX}{digest}"))
}

/// Whether an erasure has followed the placing of this order.
pub(super) async fn covers(call: &Call<'_>, order: &OrderId, created_at: Time) -> Result<bool> {
    let erasure = call.load::<Erasure>(&record_key(order.buyer_digest())).await?;
    Ok(erasure.is_some_and(|it| created_at <= it.version + CLOCK_SKEW_MAX * 2))
}

fn aliases(name: &str) -> Partition {
    Table::Main.partition(format!("buyer-aliases/{name}"))
}

impl Order {
    /// The digests under which an erasure would look for it and not find it.
    fn other_names(&self, secret: &OrderSecret) -> BTreeSet<String> {
        let Some(buyer) = &self.buyer else { return BTreeSet::new() };
        let names = self.spellings().chain([secret.digest(&[buyer.in_one_spelling().as_str()])]);
        names.filter(|name| name != self.id.buyer_digest()).collect()
    }

    fn spellings(&self) -> impl Iterator<Item = String> {
        self.items.iter().filter_map(|item| item.spelling.clone())
    }

    /// Before it is deleted, leaves an erasure the way to its row in SQL.
    pub(super) async fn store_aliases(&self, op: &Operation<'_>) -> Result<()> {
        for name in self.other_names(&OrderSecret::load(op).await?) {
            op.ensure(Write::mark(aliases(&name).key(self.id.buyer_digest()))).await?;
        }
        Ok(())
    }
}

/// Erases and counts the orders whose ids start with `digest`, and notes their `spellings`.
async fn erase_all(
    op: &Operation<'_>,
    digest: &str,
    spellings: &mut BTreeSet<String>,
) -> Result<usize> {
    let (mut count, mut last) = (0, None::<String>);
    loop {
        let items =
            op.query(orders_of(digest).after(last.as_deref()).limit(ORDERS_PER_PAGE)).await?;
        let orders = items.iter().map(Order::from_item).collect::<Result<Vec<_>>>()?;
        spellings.extend(orders.iter().flat_map(Order::spellings));
        in_parallel(ORDERS_AT_ONCE, orders.into_iter().map(|order| erase_one(op, order))).await?;
        count += items.len();
        last = items.get(ORDERS_PER_PAGE - 1).map(|item| item.sk().to_owned());
        if last.is_none() {
            return Ok(count);
        }
    }
}

/// Nothing but the order itself changes, because all else knows the buyer by the order's id.
async fn erase_one(op: &Operation<'_>, mut order: Order) -> Result<()> {
    while order.buyer.is_some() {
        let next = order.moved_to(order.state, op.now());
        let next = Order { buyer: None, reference: None, erased_in: Some(next.version), ..next };
        let Err(failures) = op.write(&[next.put(Some(&order))]).await? else { break };
        let Some(stored) = Order::if_stored(failures.first())? else { break };
        order = stored;
    }
    Ok(())
}
