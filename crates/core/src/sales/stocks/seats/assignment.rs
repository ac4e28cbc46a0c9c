//! Finding the best seats that are free, or proof that there are none.
//!
//! A buyer aims by the chart, and reads the row before writing to it. If a crowd all went for the very
//! best row it would serve them one at a time, so once writes collide each buyer picks at random among
//! the near-best, more widely as collisions go on.

use std::collections::BTreeSet;

use super::best::{Offer, Wish};
use super::rows;
use crate::base::{Error, Id, Result};
use crate::resource::Head;
use crate::sales::stocks::Stock;
use crate::sales::stocks::search::Holds;
use crate::storage::Call;

/// About a read unit's worth.
const ROWS_PER_LOOK: usize = 12;

/// Seats that were free a moment ago.
pub(crate) async fn find(
    call: &Call<'_>,
    head: &Head<Stock>,
    wish: &Wish,
    quantity: u64,
) -> Result<Vec<Id>> {
    let stock = &*head.definition;
    let rows_of = |offer: &Offer| -> Vec<_> {
        offer.positions.iter().map(|&position| stock.hall().row_at(position)).collect()
    };
    let mut seen = BTreeSet::new();
    loop {
        let (width, offers) = {
            let chart = head.chart();
            let width = chart.width(call.now());
            let rows = wish.rows(stock, &chart.map, 0);
            (width, wish.offers((stock, &chart.map), quantity as usize, width, rows))
        };
        if offers.is_empty() {
            check(call, head, wish, quantity).await?;
            seen.clear();
            continue;
        }
        let aim = &offers[call.env.random(0..offers.len())];
        let Some(unseen) = rows_of(aim).into_iter().find(|row| !seen.contains(row)) else {
            return Ok(aim.seats(stock));
        };
        let is_beside = |row: &usize| {
            rows::partition_of(stock, *row) == rows::partition_of(stock, unseen)
                && !seen.contains(row)
        };
        let first = offers.iter().flat_map(rows_of).find(is_beside).unwrap_or(unseen);
        let share = width.div_ceil(stock.layout.partitions as usize);
        seen.extend(rows::look(call, head, first, ROWS_PER_LOOK + share).await?);
        if width == 1 {
            continue;
        }
        // In a wide rush the rows that were just read will do, wherever the very best now is. In a
        // narrow one the next in their partition is too far back.
        let last = offers.last().and_then(|offer| rows_of(offer).pop()).filter(|_| share == 1);
        let rows = seen.range(..=last.unwrap_or(usize::MAX)).copied();
        let mut near = wish.offers((stock, &head.chart().map), quantity as usize, share, rows);
        if near.iter().any(|offer| !offer.strands_a_seat) {
            near.retain(|offer| !offer.strands_a_seat);
        }
        if !near.is_empty() {
            return Ok(near[call.env.random(0..near.len())].seats(stock));
        }
    }
}

/// Fails with [`Error::SoldOut`] if the chart has no such seats. Each row was then seen without them,
/// by a recent summary or since.
pub(crate) async fn check(
    call: &Call<'_>,
    head: &Head<Stock>,
    wish: &Wish,
    quantity: u64,
) -> Result<()> {
    let stock = &head.definition;
    let has_offer = || wish.best(stock, &head.chart().map, quantity).is_some();
    if has_offer() {
        return Ok(());
    }
    let summary = head.recent_summary(call).await?;
    if !has_offer() && summary.numbers.has_lapses(call.now()) {
        head.summary_newer_than(call, summary.as_of, head.expire_a_few(call)).await?;
    }
    if has_offer() {
        return Ok(());
    }
    let available = wish.most_below(stock, &head.chart().map, quantity);
    Err(Error::SoldOut { stock: head.id().clone(), available })
}
