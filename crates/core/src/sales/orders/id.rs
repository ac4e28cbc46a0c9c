//! An order's id, which also says where it is stored.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::{Error, IdempotencyKey, Person, Result, is_hex, slice_of};
use crate::sales::stocks::OrderSecret;
use crate::storage::{Key, Query, Table};

const HALF_DIGITS: usize = OrderSecret::DIGITS;

/// A keyed digest of the buyer, then one of buyer and key. One key therefore makes one order, and a
/// buyer's orders share a partition and are listed with no index.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct OrderId(String);

impl OrderId {
    /// Text that is no order's id names an order that does not exist.
    pub fn parse(text: &str) -> Result<Self> {
        is_hex(text, HALF_DIGITS * 2).then(|| Self(text.to_owned())).ok_or_else(Self::missing)
    }

    pub(super) fn missing() -> Error {
        Error::NotFound("this order".to_owned())
    }

    pub(super) fn new(secret: &OrderSecret, buyer: &Person, key: &IdempotencyKey) -> Self {
        Self(secret.buyer_digest(buyer) + &secret.digest(&[buyer.as_str(), key.as_str()]))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn partition(&self, partitions: u32) -> u32 {
        slice_of(self.key_digest(), partitions)
    }

    pub(super) fn key_digest(&self) -> &str {
        &self.0[HALF_DIGITS..]
    }

    pub(super) fn buyer_digest(&self) -> &str {
        &self.0[..HALF_DIGITS]
    }

    pub(super) fn key(&self) -> Key {
        Table::Orders.partition(self.buyer_digest()).key(self.as_str())
    }
}

pub(super) fn orders_of(buyer_digest: &str) -> Query {
    Table::Orders.partition(buyer_digest).query().prefixed(buyer_digest)
}

impl fmt::Display for OrderId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
