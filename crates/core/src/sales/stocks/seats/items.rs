//! Reading and writing seats. A list has an item for each seat, and a hall one for each row. Either way
//! a write is conditional on just the seats that it moves, and a failed one returns its item.

use std::collections::BTreeMap;

use super::{Move, Seat, Status, named, rows};
use crate::base::{Error, Id, Result};
use crate::resource::Head;
use crate::sales::stocks::Stock;
use crate::storage::{Call, Item, Key, Write};

/// In one transaction. The conditions of this many in one row fit DynamoDB's 4 KB for an expression.
pub(crate) const MOVES_MAX: usize = 100;

/// A write for each item that `moves` change.
pub(crate) fn writes(head: &Head<Stock>, moves: &[Move]) -> Vec<Write> {
    match head.definition.has_rows() {
        true => rows::writes(head, moves),
        false => moves.iter().map(|moved| named::write(head, moved)).collect(),
    }
}

/// Notes what an item says, and gives the status of those of `seats` that it is for.
fn learn(
    call: &Call<'_>,
    head: &Head<Stock>,
    item: &Item,
    seats: &[Id],
) -> Result<BTreeMap<Id, Status>> {
    let stock = &head.definition;
    if !stock.has_rows() {
        let Some((seat, status, _)) = named::decode(item)? else { return Ok(BTreeMap::new()) };
        head.chart().note_seat(stock, &seat, status.state, call.now());
        return Ok(BTreeMap::from([(seat, status)]));
    }
    let Some(row) = rows::learn(call, head, item)? else { return Ok(BTreeMap::new()) };
    let status = |seat: &Id| {
        let at =
            stock.hall().position_of(seat).filter(|&at| stock.hall().row_at(at) == row.number)?;
        Some((seat.clone(), row.status_at(stock, at)))
    };
    Ok(seats.iter().filter_map(status).collect())
}

/// The seats of `moves` that were not as expected, given the items that failed their writes.
pub(crate) fn lost(
    call: &Call<'_>,
    head: &Head<Stock>,
    moves: &[Move],
    failed: &[&Item],
) -> Result<Vec<Id>> {
    let seats: Vec<_> = moves.iter().map(|moved| moved.seat.clone()).collect();
    let mut found = BTreeMap::new();
    for item in failed {
        found.extend(learn(call, head, item, &seats)?);
    }
    // An item that was never written does not say which seats it is for.
    let is_any_unwritten = failed.iter().any(|item| item.sk().is_empty());
    let is_lost = |moved: &&Move| {
        found.get(&moved.seat).map_or(is_any_unwritten, |it| it.state != moved.from)
    };
    Ok(moves.iter().filter(is_lost).map(|moved| moved.seat.clone()).collect())
}

/// The status of each of `seats`, from their own items.
pub(crate) async fn read(call: &Call<'_>, head: &Head<Stock>, seats: &[Id]) -> Result<Vec<Status>> {
    let stock = &head.definition;
    let keys: Vec<Key> = match stock.has_rows() {
        true => rows::keys(head, seats),
        false => seats.iter().map(|seat| named::key(head, seat)).collect(),
    };
    let mut found = BTreeMap::new();
    for item in call.get_many(&keys).await? {
        found.extend(learn(call, head, &item, seats)?);
    }
    let unwritten = |seat| Seat::unwritten(stock, seat).into();
    Ok(seats.iter().map(|seat| found.remove(seat).unwrap_or_else(|| unwritten(seat))).collect())
}

/// Those of `seats` that are not free. It needs a recent summary, and reads nothing if that or
/// anything learnt since gives the answer. A read costs far less than a failed transaction.
pub(crate) async fn taken(call: &Call<'_>, head: &Head<Stock>, seats: &[Id]) -> Result<Vec<Id>> {
    let stock = &head.definition;
    let (known, doubtful) = {
        let chart = head.chart();
        let doubtful = seats.iter().filter(|seat| !chart.saw_freed(stock, seat));
        let known = seats.iter().filter(|seat| chart.knows_taken(stock, seat));
        (known.cloned().collect::<Vec<_>>(), doubtful.cloned().collect::<Vec<_>>())
    };
    if !known.is_empty() {
        return Ok(known);
    }
    let found = read(&call.eventually_consistent(), head, &doubtful).await?;
    let is_taken = |(_, status): &(Id, Status)| matches!(status.state, Seat::Held | Seat::Sold);
    Ok(doubtful.into_iter().zip(found).filter(is_taken).map(|(seat, _)| seat).collect())
}

/// Fails if the stock has no such seats.
pub(crate) async fn check_known(call: &Call<'_>, head: &Head<Stock>, seats: &[Id]) -> Result<()> {
    let summary = head.last_summary();
    let is_known = |seat: &Id| {
        head.definition.hall().position_of(seat).is_some()
            || summary.as_ref().is_some_and(|it| it.numbers.seats.added.contains_key(seat))
    };
    let doubtful: Vec<_> = seats.iter().filter(|seat| !is_known(seat)).cloned().collect();
    match read(call, head, &doubtful).await?.iter().position(|it| !it.state.is_in_stock()) {
        Some(at) => Err(Error::invalid(
            "seats",
            format!("stock {} has no seat {}", head.id(), doubtful[at]),
        )),
        None => Ok(()),
    }
}
