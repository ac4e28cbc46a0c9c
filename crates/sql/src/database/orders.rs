//! Writing orders so that repeats and stragglers change nothing.
//!
//! Each transaction locks the one row of `throng_schema`, reads which versions are stored, and
//! writes only newer ones. So a shop's trigger fires once for each change, and a unique index that
//! the shop adds refuses a row, where MySQL's own upsert would overwrite another order's.

use std::collections::HashMap;
use std::time::Duration;

use throng_core::sales::orders::{Order, Reason};
use throng_core::{Id, Person};
use tokio::time::timeout;

use super::Database;
use super::statement::Cell;
use crate::record::Content;
use crate::{Error, Record};

const SCHEMA_VERSION: i64 = 2;

/// Longer than the limits that the server is given, so that it normally speaks first.
const TRANSACTION_TIMEOUT: Duration = Duration::from_secs(25);

const COLUMNS: [&str; 12] = [
    "id",
    "state",
    "buyer",
    "reference",
    "reason",
    "created_at",
    "updated_at",
    "expires_at",
    "version",
    "delivered_at",
    "beyond_limit",
    "transferred_to",
];

/// A record that could be read, and its order.
pub(super) type Readable<'a> = (&'a Record, &'a Order);

/// The versions that the database holds of a batch's orders.
#[derive(Default)]
pub(super) struct Known {
    pub stored: HashMap<String, i64>,
    pub set_aside: HashMap<String, i64>,
}

/// What one transaction does.
enum Work<'a> {
    Store(&'a [Readable<'a>]),
    Erase(&'a Record, &'a str),
    SetAside(&'a Record, &'a str),
}

impl Database {
    /// Creates the tables that are missing, upgrades earlier ones, and checks their version.
    pub async fn prepare(&mut self) -> Result<(), Error> {
        self.transact(Work::Store(&[])).await
    }

    /// Stores records of distinct orders. Those that the database refuses are found by halving the
    /// batch, and set aside. As that can be long, it counts off the leading records that are `done`.
    pub(crate) async fn write(
        &mut self,
        records: &[&Record],
        done: impl Fn(usize),
    ) -> Result<(), Error> {
        let mut batches = vec![records];
        while let Some(batch) = batches.pop() {
            let orders: Option<Vec<_>> =
                batch.iter().map(|&record| Some((record, record.order()?))).collect();
            let outcome = match (orders, batch) {
                (Some(orders), _) => self.transact(Work::Store(&orders)).await,
                (_, [record @ Record { content: Content::Erasure(digest), .. }]) => {
                    self.transact(Work::Erase(record, digest)).await
                }
                (_, [Record { content: Content::Unreadable(cause), .. }]) => {
                    Err(Error::Refused(cause.clone()))
                }
                // Halving leaves what is no order by itself.
                _ => Err(Error::Refused(String::new())),
            };
            match (outcome, batch) {
                (Err(Error::Refused(cause)), [record]) => {
                    self.transact(Work::SetAside(record, &cause)).await?;
                }
                (Err(Error::Refused(_)), [_, _, ..]) => {
                    let (first, second) = batch.split_at(batch.len() / 2);
                    batches.extend([second, first]);
                    continue;
                }
                (outcome, _) => outcome?,
            }
            done(batch.len());
        }
        Ok(())
    }

    async fn transact(&mut self, work: Work<'_>) -> Result<(), Error> {
        in_time(async {
            match self.attempt(&work).await {
                Err(Error::SchemaNeeded(_)) => self.run_schema().await?,
                outcome => return outcome,
            }
            self.attempt(&work).await
        })
        .await
    }

    async fn run_schema(&mut self) -> Result<(), Error> {
        self.execute(self.dialect().schema()).await.map_err(|cause| {
            Error::Unavailable(format!(
                "cannot create or upgrade Throng's tables: {cause}. If this account may not, have \
                 their owner run the file for this database in crates/sql/schema"
            ))
        })
    }

    async fn attempt(&mut self, work: &Work<'_>) -> Result<(), Error> {
        let outcome = async {
            self.lock().await?;
            match *work {
                Work::Store(orders) => self.store(orders).await?,
                Work::Erase(record, digest) => self.erase(record, digest).await?,
                Work::SetAside(record, cause) => self.set_aside(record, cause).await?,
            }
            self.execute("COMMIT").await
        }
        .await;
        if !matches!(outcome, Ok(()) | Err(Error::Unavailable(_))) {
            self.execute("ROLLBACK").await?;
        }
        outcome
    }

    async fn lock(&mut self) -> Result<(), Error> {
        self.execute(self.dialect().begin()).await?;
        let rows = self.run(self.statement("SELECT version FROM throng_schema FOR UPDATE")).await?;
        match rows.iter().map(|row| row.integer(0)).collect::<Result<Vec<_>, _>>()? {
            found if found == [SCHEMA_VERSION] => Ok(()),
            // MySQL's DDL is not transactional, so a creation that is cut short leaves no version.
            found if matches!(found[..], [] | [1..SCHEMA_VERSION]) => {
                Err(Error::SchemaNeeded(format!("throng_schema holds {found:?}")))
            }
            found => Err(Error::Schema { expected: SCHEMA_VERSION, found }),
        }
    }

    async fn store(&mut self, orders: &[Readable<'_>]) -> Result<(), Error> {
        if orders.is_empty() {
            // Finds out whether any table is missing.
            let all = "SELECT 1 FROM throng_orders, throng_order_items, throng_set_aside LIMIT 0";
            return self.execute(all).await;
        }
        let known = self.known(orders.iter().map(|(record, _)| *record)).await?;
        let (mut new, mut changed, mut current) = (Vec::new(), Vec::new(), Vec::new());
        for &(record, order) in orders {
            match known.stored.get(&record.id) {
                Some(&stored) if stored > record.version => continue,
                Some(&stored) if stored < record.version => changed.push((record, order)),
                Some(_) => {}
                None => new.push((record, order)),
            }
            current.push((record, order));
        }
        let insert = self.statement("INSERT INTO throng_orders");
        if !new.is_empty() {
            self.run(insert.clone().rows(COLUMNS, new.iter().map(cells))).await?;
        }
        if !changed.is_empty() {
            let update = insert.rows(COLUMNS, changed.iter().map(cells)).or_update(&COLUMNS[1..]);
            self.run(update).await?;
        }
        self.store_items(&current).await?;
        self.clear_set_aside(orders.iter().map(|(record, _)| *record), &known).await
    }

    pub(super) async fn known<'a>(
        &mut self,
        records: impl Iterator<Item = &'a Record> + Clone,
    ) -> Result<Known, Error> {
        let mut known = Known::default();
        let select = |table| format!("SELECT '{table}', id, version FROM {table} WHERE id IN ");
        let statement = (self.statement(&select("throng_orders")).tuple(ids(records.clone())))
            .sql(" UNION ALL ")
            .sql(&select("throng_set_aside"))
            .tuple(ids(records));
        for row in self.run(statement).await? {
            let is_stored = row.text(0)? == "throng_orders";
            let table = if is_stored { &mut known.stored } else { &mut known.set_aside };
            table.insert(row.text(1)?, row.integer(2)?);
        }
        Ok(known)
    }
}

pub(super) async fn in_time<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let outcome = timeout(TRANSACTION_TIMEOUT, work).await;
    outcome.unwrap_or_else(|_| Err(Error::timed_out(TRANSACTION_TIMEOUT)))
}

pub(super) fn ids<'a>(records: impl Iterator<Item = &'a Record>) -> Vec<Cell<'a>> {
    records.map(|record| Cell::Text(Some(&record.id))).collect()
}

fn cells<'a>((record, order): &Readable<'a>) -> [Cell<'a>; COLUMNS.len()] {
    [
        Cell::Text(Some(&record.id)),
        Cell::Text(Some(order.state.as_str())),
        Cell::Text(Some(order.buyer.as_ref().map_or("", Person::as_str))),
        Cell::Text(order.reference.as_deref()),
        Cell::Text(order.reason.map(Reason::as_str)),
        Cell::Time(Some(order.created_at)),
        Cell::Time(Some(order.updated_at)),
        Cell::Time(order.expires_at),
        Cell::Integer(record.version),
        Cell::Now,
        Cell::Boolean(order.is_beyond_limit),
        Cell::Text(order.transferred_to.as_ref().map(Id::as_str)),
    ]
}
