//! Evening out buckets, so that a random one usually has enough.

use super::plan::{self, Shift};
use super::{Levels, Stock};
use crate::base::Result;
use crate::resource::{Head, Summary};
use crate::storage::{BULK_BUDGET, Call, Env, Outcome, in_parallel};

const GIVERS_AT_ONCE: usize = 16;

/// Acts on each summary once, and says whether it tried any move. Buyers may have got in the way.
pub(crate) async fn rebalance_if_uneven(
    env: &Env,
    head: &Head<Stock>,
    summary: &Summary<Levels>,
) -> Result<bool> {
    let is_new =
        std::mem::replace(&mut *head.notes().evened_at.lock(), summary.as_of) != summary.as_of;
    if !is_new || head.definition.is_seated() {
        return Ok(false);
    }
    let call = env.within(BULK_BUDGET);
    let moves = plan::even_out(&summary.numbers.buckets);
    let givers = moves.iter().map(|shifts| give(&call, head, shifts));
    in_parallel(GIVERS_AT_ONCE, givers).await.map(|given| !given.is_empty())
}

async fn give(call: &Call<'_>, head: &Head<Stock>, shifts: &[Shift]) -> Result<()> {
    for shift in shifts {
        if !matches!(call.best_effort().try_write(&shift.writes(head)).await?, Outcome::Applied) {
            break;
        }
    }
    Ok(())
}
