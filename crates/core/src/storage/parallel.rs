//! Running jobs side by side, inside the caller's own task.

use std::iter::zip;

use futures::future::BoxFuture;
use futures::{FutureExt, StreamExt, TryFutureExt, TryStreamExt, stream};

use crate::base::Result;

/// A width that holds no job back.
pub(crate) const ALL_AT_ONCE: usize = usize::MAX;

/// Runs `jobs`, `width` at a time, and gives their results in order. The first to fail ends the rest.
pub(crate) fn in_parallel<'a, T: Send + 'a>(
    width: usize,
    jobs: impl IntoIterator<Item = impl Future<Output = Result<T>> + Send + 'a>,
) -> BoxFuture<'a, Result<Vec<T>>> {
    // Collected here, because the compiler cannot prove a future `Send` that holds the iterator.
    let jobs = Vec::from_iter(jobs);
    Box::pin(async move {
        let mut results = Vec::from_iter(jobs.iter().map(|_| None));
        let mut steps = Vec::with_capacity(jobs.len());
        for (job, result) in zip(jobs, &mut results) {
            steps.push(job.map_ok(|value| *result = Some(value)).boxed());
        }
        run(width, steps).await?;
        Ok(results.into_iter().flatten().collect())
    })
}

/// The same, but every job runs to its end, whatever becomes of the others.
pub(crate) fn each_in_parallel<'a, T: Send + 'a>(
    width: usize,
    jobs: impl IntoIterator<Item = impl Future<Output = T> + Send + 'a>,
) -> BoxFuture<'a, Vec<T>> {
    let all = in_parallel(width, jobs.into_iter().map(|job| job.map(Ok)));
    all.map(|outcomes| outcomes.expect("no job fails")).boxed()
}

/// The steps are boxed, so that the machinery here is compiled once and not for every caller.
async fn run(width: usize, steps: Vec<BoxFuture<'_, Result<()>>>) -> Result<()> {
    stream::iter(steps).buffer_unordered(width).try_collect().await
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use tokio::time::{Instant, sleep};

    use super::*;
    use crate::base::Error;

    /// Takes that many seconds, and fails if they are two.
    async fn job(seconds: u64) -> Result<u64> {
        sleep(Duration::from_secs(seconds)).await;
        if seconds == 2 { Err(Error::Busy) } else { Ok(seconds) }
    }

    #[tokio::test(start_paused = true)]
    async fn results_keep_their_order_and_a_slow_job_holds_up_no_other() {
        let began = Instant::now();
        let results = in_parallel(2, [5, 1, 1, 4].map(job)).await.unwrap();
        assert_eq!((results, began.elapsed().as_secs()), (vec![5, 1, 1, 4], 6));
    }

    #[tokio::test(start_paused = true)]
    async fn a_failure_ends_the_rest_unless_each_is_to_run() {
        let began = Instant::now();
        assert!(in_parallel(ALL_AT_ONCE, [5, 2].map(job)).await.is_err());
        assert_eq!(began.elapsed().as_secs(), 2);

        let outcomes = each_in_parallel(ALL_AT_ONCE, [5, 2].map(job)).await;
        assert!(matches!(outcomes[..], [Ok(5), Err(Error::Busy)]));
    }
}
