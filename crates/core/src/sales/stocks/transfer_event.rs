//! A transfer, on its way to becoming an event. It is written to the orders table in the transfer's
//! own transaction, and that table's stream carries it from there.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Stock;
use crate::base::{Id, Time, fingerprint};
use crate::resource::Head;
use crate::storage::{Env, Stored, Table, Write, as_json};

/// Well within an item, and within what every destination takes.
const SEAT_BYTES_MAX: usize = 100_000;

#[derive(Serialize, Deserialize)]
pub(crate) struct TransferEvent {
    /// Of the giving stock's life, the caller and the key.
    pub digest: String,
    pub at: Time,
    pub from: Id,
    pub shown: Value,
}

#[derive(Serialize, Deserialize)]
struct TransferItem {
    #[serde(with = "as_json")]
    transfer: TransferEvent,
}

impl Stored for TransferItem {
    const NAME: &'static str = "transfer";
}

/// The write that tells of a transfer, if anyone is to be told.
pub(super) fn record(
    env: &Env,
    [from, to]: [&Head<Stock>; 2],
    (units, seats): (u64, &[Id]),
    [caller, key]: [&str; 2],
) -> Option<Write> {
    if !env.has_events() || from.definition.settings.rehearsal {
        return None;
    }
    let mut shown = json!({"id": from.id(), "to": to.id(), "quantity": units});
    if (1..=SEAT_BYTES_MAX).contains(&seats.iter().map(|seat| seat.as_str().len()).sum()) {
        shown["seats"] = json!(seats);
    }
    let digest = fingerprint(&[from.id().as_str(), &from.scope.epoch, caller, key]);
    // Only the stream matters, so all transfers overwrite the same 256 items and none needs deleting.
    let slot = Table::Orders.partition(format!("transfers/{}", &digest[..2])).key("transfer");
    let transfer = TransferEvent { digest, at: env.now(), from: from.id().clone(), shown };
    Some(Write::store(slot, &TransferItem { transfer }))
}
