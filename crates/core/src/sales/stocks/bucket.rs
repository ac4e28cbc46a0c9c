//! The items that hold a stock's units.
//!
//! A bucket keeps what is `left`, which no write may take below zero, and for each [`Movement`] a counter
//! that only rises. Moving units between buckets touches no counter.

use std::collections::BTreeMap;
use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::plan::{Draw, Shift};
use super::{Layout, Stock};
use crate::base::Result;
use crate::resource::Head;
use crate::storage::{Call, Item, Key, Query, Stored, Write};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Bucket {
    /// None until it is first written.
    left: Option<u64>,
    restocked: i64,
    withdrawn: i64,
    taken: i64,
    sold: i64,
    held: i64,
    confirmed: i64,
    released: i64,
    refunded: i64,
    received: i64,
    sent: i64,
}

impl Stored for Bucket {
    const NAME: &'static str = "bucket";
    const FORMAT: i64 = 3;
}

impl Bucket {
    /// In the order of [`Movement::ALL`].
    fn counters(&self) -> [i64; Movement::ALL.len()] {
        let Self { restocked, withdrawn, taken, sold, held, confirmed, released, refunded, .. } =
            *self;
        let Self { received, sent, .. } = *self;
        [restocked, withdrawn, taken, sold, held, confirmed, released, refunded, received, sent]
    }
}

/// Each way that units change hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Movement {
    Restocked,
    Withdrawn,
    /// By a bare take, with no order.
    Taken,
    /// By an order that was confirmed at once.
    Sold,
    Held,
    /// From held to sold.
    Confirmed,
    /// From held to available.
    Released,
    /// From sold to available.
    Refunded,
    /// From another stock.
    Received,
    /// To another stock.
    Sent,
}

impl Movement {
    pub(super) const ALL: [Self; 10] = {
        use Movement::*;
        [Restocked, Withdrawn, Taken, Sold, Held, Confirmed, Released, Refunded, Received, Sent]
    };

    pub(super) fn counter(self) -> &'static str {
        match self {
            Self::Restocked => "restocked",
            Self::Withdrawn => "withdrawn",
            Self::Taken => "taken",
            Self::Sold => "sold",
            Self::Held => "held",
            Self::Confirmed => "confirmed",
            Self::Released => "released",
            Self::Refunded => "refunded",
            Self::Received => "received",
            Self::Sent => "sent",
        }
    }

    /// What one unit of it does to the number available.
    pub(super) fn sign(self) -> i64 {
        match self {
            Self::Restocked | Self::Released | Self::Refunded | Self::Received => 1,
            Self::Confirmed => 0,
            Self::Withdrawn | Self::Taken | Self::Sold | Self::Held | Self::Sent => -1,
        }
    }

    pub fn takes_units(self) -> bool {
        self.sign() < 0
    }

    /// Records this movement in a bucket. If it takes units out, it fails unless they are there.
    pub fn write(self, head: &Head<Stock>, draw: Draw) -> Write {
        let count = format!(" ADD #{} :units", self.counter());
        shift(head, draw.bucket, self.sign() * draw.units as i64, &count).bind(":units", draw.units)
    }

    /// For a movement that needs no units, any bucket will do, but units come back to only a few.
    pub fn write_anywhere(self, call: &Call<'_>, head: &Head<Stock>, units: u64) -> Write {
        self.write(head, Draw { bucket: self.any_bucket(call, head), units })
    }

    /// The same for units that come back and go straight on to another stock.
    pub fn write_passing_on(self, call: &Call<'_>, head: &Head<Stock>, units: u64) -> Write {
        let count = format!(" ADD #{} :units, #{} :units", self.counter(), Self::Sent.counter());
        shift(head, self.any_bucket(call, head), 0, &count).bind(":units", units)
    }

    fn any_bucket(self, call: &Call<'_>, head: &Head<Stock>) -> u32 {
        let stock = &head.definition;
        let partitions =
            if self.sign() > 0 { stock.layout.return_partitions() } else { head.partitions() };
        let place = call.env.random(0..Layout::BUCKETS_PER_PARTITION);
        stock.bucket_at(call.env.random(0..partitions), place)
    }
}

impl Shift {
    /// One transaction, which conserves units however often it is applied.
    pub(super) fn writes(&self, head: &Head<Stock>) -> Vec<Write> {
        self.0.iter().map(|&(bucket, change)| shift(head, bucket, change, "")).collect()
    }
}

fn shift(head: &Head<Stock>, bucket: u32, change: i64, also: &str) -> Write {
    let initial = head.definition.initial_units(bucket);
    let expression = format!("SET #left = if_not_exists(#left, :initial) + :change{also}");
    let write = Write::update::<Bucket>(key(head, bucket), &expression);
    let write = write.bind(":initial", initial).bind(":change", change);
    let needed = change.unsigned_abs();
    match change {
        0.. => write,
        _ if needed > initial => write.only_if("#left >= :needed").bind(":needed", needed),
        _ => {
            write.only_if("attribute_not_exists(#left) OR #left >= :needed").bind(":needed", needed)
        }
    }
}

impl Stock {
    pub(super) fn initial_units(&self, bucket: u32) -> u64 {
        let quantity = self.settings.quantity.unwrap_or(0);
        let buckets = u64::from(self.layout.buckets());
        match u64::from(bucket) {
            bucket if bucket < buckets => {
                quantity / buckets + u64::from(bucket < quantity % buckets)
            }
            _ => 0,
        }
    }

    /// What each bucket began with.
    pub(super) fn initial_buckets(&self) -> Vec<u64> {
        (0..self.layout.buckets()).map(|bucket| self.initial_units(bucket)).collect()
    }

    /// Neighbouring buckets are on different partitions, so that even a few units are spread out.
    /// Those that a higher peak has added fill new partitions, so no bucket ever changes its place.
    pub(super) fn partition_of(&self, bucket: u32) -> u32 {
        match bucket < self.layout.buckets() {
            true => bucket % self.layout.partitions,
            false => bucket / Layout::BUCKETS_PER_PARTITION,
        }
    }

    fn bucket_at(&self, partition: u32, place: u32) -> u32 {
        match partition < self.layout.partitions {
            true => place * self.layout.partitions + partition,
            false => partition * Layout::BUCKETS_PER_PARTITION + place,
        }
    }

    /// What a bucket has left, given its item, which is empty if it was never written.
    pub(super) fn left_in(&self, bucket: u32, item: &Item) -> Result<u64> {
        Ok(item.decode::<Bucket>()?.left.unwrap_or(self.initial_units(bucket)))
    }
}

fn key(head: &Head<Stock>, bucket: u32) -> Key {
    head.scope
        .partition(Stock::BUCKETS, head.definition.partition_of(bucket))
        .key(bucket.to_string())
}

fn query(head: &Head<Stock>, partition: u32) -> Query {
    head.scope.partition(Stock::BUCKETS, partition).query()
}

/// Each of a partition's buckets, with what it has left.
pub(super) async fn read_partition(
    call: &Call<'_>,
    head: &Head<Stock>,
    number: u32,
) -> Result<Vec<(u32, u64)>> {
    let stored = decode(&call.query(query(head, number)).await?)?;
    Ok(left_on(&head.definition, number, &stored).collect())
}

fn decode(items: &[Item]) -> Result<BTreeMap<u32, Bucket>> {
    items.iter().map(|item| Ok((item.parse_sk()?, item.decode()?))).collect()
}

fn left_on(
    stock: &Stock,
    partition: u32,
    stored: &BTreeMap<u32, Bucket>,
) -> impl Iterator<Item = (u32, u64)> {
    (0..Layout::BUCKETS_PER_PARTITION).map(move |place| {
        let bucket = stock.bucket_at(partition, place);
        let left = stored.get(&bucket).and_then(|stored| stored.left);
        (bucket, left.unwrap_or(stock.initial_units(bucket)))
    })
}

/// The sum of each [`Movement`]'s counters over some buckets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counts([i64; Movement::ALL.len()]);

impl Counts {
    pub(super) fn of(self, movement: Movement) -> i64 {
        self.0[movement as usize]
    }

    /// The sum of the movements with this [sign](Movement::sign).
    pub(super) fn signed(self, sign: i64) -> i64 {
        Movement::ALL.into_iter().filter(|it| it.sign() == sign).map(|it| self.of(it)).sum()
    }

    pub(super) fn all(self) -> i64 {
        self.0.iter().sum()
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] + other.0[at]))
    }
}

/// A reading of some partitions' buckets, each at its own moment.
pub(super) struct Pass(BTreeMap<u32, BTreeMap<u32, Bucket>>);

impl Pass {
    pub async fn read(
        call: &Call<'_>,
        head: &Head<Stock>,
        partitions: impl IntoIterator<Item = u32>,
    ) -> Result<Self> {
        let numbers = Vec::from_iter(partitions);
        let queries = numbers.iter().map(|&number| query(head, number)).collect();
        let read = numbers.into_iter().zip(call.query_each(queries).await?);
        read.map(|(number, items)| Ok((number, decode(&items)?))).collect::<Result<_>>().map(Self)
    }

    /// Adds a `later` reading, in place of its own of the same partitions.
    pub fn update(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    /// What each of the stock's buckets has left, or zero if it was not read.
    pub fn left(&self, head: &Head<Stock>) -> Vec<u64> {
        let mut left = vec![0; (head.partitions() * Layout::BUCKETS_PER_PARTITION) as usize];
        for (&number, stored) in &self.0 {
            left_on(&head.definition, number, stored)
                .for_each(|(bucket, units)| left[bucket as usize] = units);
        }
        left
    }

    pub fn counts(&self) -> Counts {
        self.counts_in(|_| true)
    }

    /// Of the partitions that it `admits`.
    pub fn counts_in(&self, admits: impl Fn(u32) -> bool) -> Counts {
        let partitions = self.0.iter().filter(|&(&number, _)| admits(number));
        let buckets = partitions.flat_map(|(_, stored)| stored.values());
        buckets.map(|bucket| Counts(bucket.counters())).fold(Counts::default(), Add::add)
    }
}
