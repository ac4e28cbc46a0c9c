//! Group commit: requests that are in flight together in one environment share one write.
//!
//! The first to arrive writes at once. Those that arrive meanwhile queue, and the first of them then
//! writes for them all. There is no task of its own, so nothing waits while a function is frozen.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep, timeout};

use super::{CROWD_BUDGET, Call};

/// A few round trips. After that, the write ahead is slow and the queue goes on without it.
const WAIT_MAX: Duration = Duration::from_millis(30);

/// The longest that a group goes on growing while requests that are ready to run keep joining it.
const GATHER_MAX: Duration = Duration::from_millis(5);

/// Gathers requests' `Part`s, and tells each request the `Outcome` of the write that carried it.
pub(crate) struct Group<Part, Outcome> {
    queue: Mutex<Queue<Part, Outcome>>,
    writing: tokio::sync::Mutex<()>,
    /// How long a group of several waits for more to join it.
    linger: Duration,
    wait_max: Duration,
}

struct Queue<Part, Outcome> {
    /// How many times it has been emptied.
    round: u64,
    members: Vec<(Part, oneshot::Sender<(Outcome, usize)>)>,
}

impl<Part, Outcome> Default for Group<Part, Outcome> {
    fn default() -> Self {
        Self::lingering(Duration::ZERO)
    }
}

impl<Part, Outcome> Group<Part, Outcome> {
    pub fn lingering(linger: Duration) -> Self {
        Self {
            queue: Mutex::new(Queue { round: 0, members: Vec::new() }),
            writing: Default::default(),
            linger,
            wait_max: WAIT_MAX,
        }
    }

    /// For writes that cost no less together, and so are not worth a round trip's wait.
    pub fn waiting_at_most(wait_max: Duration) -> Self {
        Self { wait_max, ..Self::default() }
    }
}

impl<Part, Outcome: Clone> Group<Part, Outcome> {
    /// Has `part` written, by this request's `write` or by another's. Returns that write's outcome and
    /// the part's place in it, or nothing if the outcome is unknown.
    pub async fn join<F: Future<Output = Outcome>>(
        &self,
        call: &Call<'_>,
        part: Part,
        write: impl FnOnce(Vec<Part>) -> F,
    ) -> Option<(Outcome, usize)> {
        if call.remaining() < CROWD_BUDGET / 2 {
            // It has no time to wait, and would pass its deadline on to the others.
            return Some((write(vec![part]).await, 0));
        }
        let (tell, mut told) = oneshot::channel();
        let round = {
            let mut queue = self.queue.lock();
            queue.members.push((part, tell));
            queue.round
        };
        tokio::select! {
            biased;
            outcome = &mut told => return outcome.ok(),
            _turn = timeout(self.wait_max, self.writing.lock()) => {
                self.gather(round).await;
                let (parts, members): (Vec<_>, Vec<_>) = self.take(round).into_iter().unzip();
                if !parts.is_empty() {
                    let outcome = write(parts).await;
                    for (place, member) in members.into_iter().enumerate() {
                        member.send((outcome.clone(), place)).ok();
                    }
                }
            }
        }
        call.wait_for(told).await.ok()?.ok()
    }

    /// Gives others the chance to join, unless the queue has only one. A write that is quick beside a
    /// busy processor would otherwise carry only a few, while many more wait for their turn to run.
    async fn gather(&self, round: u64) {
        let length = || {
            let queue = self.queue.lock();
            if queue.round == round { queue.members.len() } else { 0 }
        };
        if length() > 1 && !self.linger.is_zero() {
            sleep(self.linger).await;
        }
        let (began, mut seen) = (Instant::now(), 1);
        while length() > seen && began.elapsed() < GATHER_MAX {
            seen = length();
            yield_now().await;
        }
    }

    /// The queue, unless another request has taken it since `round`.
    fn take(&self, round: u64) -> Vec<(Part, oneshot::Sender<(Outcome, usize)>)> {
        let mut queue = self.queue.lock();
        if queue.round != round {
            return Vec::new();
        }
        queue.round += 1;
        // A request that was dropped while it queued wants nothing written.
        queue.members.drain(..).filter(|(_, member)| !member.is_closed()).collect()
    }
}

#[cfg(test)]
mod tests {
    use futures::future::join_all;

    use super::*;
    use crate::storage::{Env, Tables, client};

    const WRITE: Duration = Duration::from_millis(10);

    fn env() -> Env {
        Env::new(client(throng_local::Engine::memory().sdk_config()), Tables::named("unused"))
    }

    async fn echo(parts: Vec<u8>) -> Vec<u8> {
        sleep(WRITE).await;
        parts
    }

    #[tokio::test(start_paused = true)]
    async fn the_first_goes_alone_and_those_behind_it_go_together() {
        let (env, group, began) = (env(), Group::default(), Instant::now());
        let call = env.within(CROWD_BUDGET);

        let outcomes = join_all((0..4).map(|part| group.join(&call, part, echo))).await;

        let rest = |place| Some((vec![1, 2, 3], place));
        assert_eq!(outcomes, [Some((vec![0], 0)), rest(0), rest(1), rest(2)]);
        assert_eq!(began.elapsed(), WRITE * 2);
    }

    #[tokio::test(start_paused = true)]
    async fn a_writer_that_is_dropped_leaves_its_group_in_doubt() {
        let (env, group) = (env(), Group::default());
        let call = env.within(CROWD_BUDGET);

        let dropped = timeout(WRITE * 3 / 2, group.join(&call, 1, echo));
        let (_, _, member) =
            tokio::join!(biased; group.join(&call, 0, echo), dropped, group.join(&call, 2, echo));

        assert_eq!(member, None);
    }
}
