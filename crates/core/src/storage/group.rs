//! Group commit: requests that are in flight together in one environment share one write.
//!
//! The first to arrive writes at once. Those that arrive meanwhile queue, and the first of them then
//! writes for them all, unless one fills the group and does so at once. There is no task of its own,
//! so nothing waits while a function is frozen.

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

/// Waiting for more would save little, and leave the processor and the store to take turns. Most groups
/// are also full at this size.
const MEMBERS_ENOUGH: usize = 128;

/// Gathers requests' `Part`s, and tells each request the `Outcome` of the write that carried it.
pub(crate) struct Group<Part, Outcome> {
    queue: Mutex<Queue<Part, Outcome>>,
    writing: tokio::sync::Mutex<()>,
    /// How long a group of several waits for more to join it.
    linger: Duration,
    wait_max: Duration,
    /// A group that is full waits for nothing.
    members_max: usize,
}

type Members<Part, Outcome> = Vec<(Part, oneshot::Sender<(Outcome, usize)>)>;

struct Queue<Part, Outcome> {
    /// How many times it has been emptied.
    round: u64,
    members: Members<Part, Outcome>,
}

impl<Part, Outcome> Queue<Part, Outcome> {
    /// Its members, unless another request has taken them since `round`.
    fn take(&mut self, round: u64) -> Members<Part, Outcome> {
        if self.round != round {
            return Vec::new();
        }
        self.round += 1;
        // A request that was dropped while it queued wants nothing written.
        self.members.drain(..).filter(|(_, member)| !member.is_closed()).collect()
    }
}

impl<Part, Outcome> Default for Group<Part, Outcome> {
    fn default() -> Self {
        Self {
            queue: Mutex::new(Queue { round: 0, members: Vec::new() }),
            writing: Default::default(),
            linger: Duration::ZERO,
            wait_max: WAIT_MAX,
            members_max: MEMBERS_ENOUGH,
        }
    }
}

impl<Part, Outcome> Group<Part, Outcome> {
    pub fn of_at_most(members_max: usize) -> Self {
        Self { members_max, ..Self::default() }
    }

    pub fn lingering(self, linger: Duration) -> Self {
        Self { linger, ..self }
    }

    /// For writes that cost no less together, and so are not worth a round trip's wait.
    pub fn waiting_at_most(self, wait_max: Duration) -> Self {
        Self { wait_max, ..self }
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
        let (round, full) = {
            let mut queue = self.queue.lock();
            queue.members.push((part, tell));
            let round = queue.round;
            (round, (queue.members.len() >= self.members_max).then(|| queue.take(round)))
        };
        let turn = async {
            if let Some(members) = full {
                return (None, members);
            }
            let turn = timeout(self.wait_max, self.writing.lock()).await.ok();
            self.gather(round).await;
            (turn, self.queue.lock().take(round))
        };
        tokio::select! {
            biased;
            outcome = &mut told => return outcome.ok(),
            (_turn, members) = turn => {
                let (parts, members): (Vec<_>, Vec<_>) = members.into_iter().unzip();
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
        while (seen + 1..MEMBERS_ENOUGH).contains(&length()) && began.elapsed() < GATHER_MAX {
            seen = length();
            yield_now().await;
        }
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
    async fn a_group_that_is_full_does_not_wait_for_the_write_ahead() {
        let (env, group, began) = (env(), Group::of_at_most(2), Instant::now());
        let call = env.within(CROWD_BUDGET);
        let join = async |part| (group.join(&call, part, echo).await.unwrap().0, began.elapsed());

        let outcomes = join_all((0..4).map(join)).await;

        let pair = (vec![1, 2], WRITE);
        assert_eq!(outcomes, [(vec![0], WRITE), pair.clone(), pair, (vec![3], WRITE * 2)]);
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
