//! Adding up a stock's units while they move.

use std::collections::BTreeSet;

use super::bucket::{Counts, Movement, Pass};
use super::seats::Census;
use super::{Levels, Stock};
use crate::base::{Error, Result};
use crate::resource::{Head, Summary};
use crate::storage::Call;

impl Levels {
    /// All but `next_lapse`, `line` and `places`, which come from the orders.
    pub async fn of_units(call: &Call<'_>, head: &Head<Stock>) -> Result<Self> {
        match head.definition.is_seated() {
            true => Ok(Census::take(call, head).await?.levels(head)),
            false => Self::of_buckets(call, head).await,
        }
    }

    /// Whether a stock that was sold out for good still is. With nothing left and nothing held, only
    /// a return can change it, and one small read shows whether there has been one.
    pub async fn are_still_sold_out(&self, call: &Call<'_>, head: &Head<Stock>) -> Result<bool> {
        let is_over = self.available_at_most == 0
            && self.held == 0
            && head.definition.settings.fair.is_none();
        if !is_over || self.returned.is_none() {
            return Ok(false);
        }
        Ok(self.returned == Some(read_returns(call, head).await?.counts().signed(1)))
    }

    /// Adding up what is left could give a false zero, if a unit moved from a bucket that had not been
    /// read yet to one that had. So this adds up the counters, which moves do not touch: first all that
    /// has gone out, then all that has come in. At the moment between the two readings, at least that
    /// much had gone and at most that much had come. `docs/internals/protocols.md` draws it.
    async fn of_buckets(call: &Call<'_>, head: &Head<Stock>) -> Result<Self> {
        // A first reading of many partitions is wasted if the second cannot follow.
        if head.is_wide() && !head.has_time_for(call, 2) {
            return Err(Error::Busy);
        }
        let (mut pass, unread) = first_pass(call, head).await?;
        let gone = (pass.counts() + unread).signed(-1);
        let returns = read_returns(call, head).await?;
        let returned = Some(returns.counts().signed(1));
        pass.update(returns);
        let (counts, buckets) = (pass.counts() + unread, pass.left(head));
        let live = live_partitions(&head.definition, &buckets);
        let (initial, movement) = (initial(head), |movement| counts.of(movement));
        Ok(Self {
            total: initial + movement(Movement::Restocked) - movement(Movement::Withdrawn)
                + movement(Movement::Received)
                - movement(Movement::Sent),
            held: held(counts),
            sold: movement(Movement::Taken)
                + movement(Movement::Sold)
                + movement(Movement::Confirmed)
                - movement(Movement::Refunded),
            taken: movement(Movement::Taken),
            available_at_most: (initial + counts.signed(1) - gone).max(0) as u64,
            progress: counts.all() as u64,
            buckets,
            returned,
            drained: Some(unread + pass.counts_in(|number| !live.contains(&number))),
            ..Self::default()
        })
    }
}

/// Reads the partitions that can have changed, and gives the counts of the others.
///
/// One that was drained changes only if a hold is confirmed there, or units are moved there. Either
/// shows in the rest, as a unit that is held or missing, and then it is read too. Should a race hide
/// that, old counts only understate what has gone out.
async fn first_pass(call: &Call<'_>, head: &Head<Stock>) -> Result<(Pass, Counts)> {
    let stock = &*head.definition;
    let known = match head.last_summary().as_deref() {
        _ if head.hold_seconds().is_some() => None,
        None => Some((live_partitions(stock, &stock.initial_buckets()), Counts::default())),
        Some(Summary { numbers: last, .. }) => {
            last.drained.map(|drained| (live_partitions(stock, &last.buckets), drained))
        }
    };
    let all = BTreeSet::from_iter(0..head.partitions());
    // Another environment's summary may be of a higher peak than this one has heard of.
    let (live, drained) = (known.filter(|(live, _)| live.is_subset(&all)))
        .unwrap_or_else(|| (all.clone(), Counts::default()));
    let mut pass = Pass::read(call, head, live.iter().copied()).await?;
    let counts = pass.counts() + drained;
    let available = initial(head) + counts.signed(1) - counts.signed(-1);
    if held(counts) == 0 && pass.left(head).iter().sum::<u64>() as i64 == available {
        return Ok((pass, drained));
    }
    pass.update(Pass::read(call, head, &all - &live).await?);
    Ok((pass, Counts::default()))
}

async fn read_returns(call: &Call<'_>, head: &Head<Stock>) -> Result<Pass> {
    Pass::read(call, head, 0..head.definition.layout.return_partitions()).await
}

/// Those that take returns, or have some of what is `left` in each bucket.
fn live_partitions(stock: &Stock, left: &[u64]) -> BTreeSet<u32> {
    let stocked = (0..).zip(left).filter(|&(_, &units)| units > 0);
    let stocked = stocked.map(|(bucket, _)| stock.partition_of(bucket));
    stocked.chain(0..stock.layout.return_partitions()).collect()
}

fn initial(head: &Head<Stock>) -> i64 {
    head.definition.settings.quantity.unwrap_or(0) as i64
}

fn held(counts: Counts) -> i64 {
    counts.of(Movement::Held) - counts.of(Movement::Confirmed) - counts.of(Movement::Released)
}
