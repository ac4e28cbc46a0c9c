//! The one way from a poll's stored ballots to those that stand, with exclusions marked. The
//! recount, the preview and the export all take it, so they apply the same rules.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures::{Stream, StreamExt, stream};
use serde::Serialize;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until};

use super::ballot::{Ballot, Receipt};
use super::definition::Poll;
use super::excluded::Excluded;
use super::merge::{Merge, Stretch};
use super::progress::Progress;
use super::state::Phase;
use super::{items, packed, pages};
use crate::base::{Error, Result};
use crate::resource::Head;
use crate::storage::{BULK_BUDGET, Call, Env, in_parallel};

const PARTITIONS_AT_ONCE: usize = 16;

/// The most ballots that are held ahead of the visitor: 64 MB of plain ones. One key serves about
/// a million a second, so a pass in order is only quicker than that by what it has read ahead.
pub const BALLOTS_AHEAD: u64 = 3_000_000;

/// The ballots of one step of reading. Longer steps take fewer calls, and come in larger bursts.
const STRETCH: usize = 90_000;
const PACED_STRETCH: usize = 30_000;

/// On a table that is full, reading ahead would starve the partition whose turn it is, and everyone
/// else. So a partition waits for this long without a throttle, for each one that comes before it.
const CALM_PER_PARTITION: Duration = Duration::from_millis(100);

/// The first partitions start one after another, as if their stretches came at this rate, so that a
/// full table is known before all have called it.
const STARTING_PER_SECOND: u32 = 8_000_000;

/// The visitor then lets the reads, and the tick's other work, go on.
const BALLOTS_PER_TURN: usize = 1_000;

/// Shorter pauses are saved up, since a timer rounds each one up.
const PAUSE_MIN: Duration = Duration::from_millis(10);

/// Where the ballots are read from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    /// An item for each voter, which a late write can still change.
    Items,
    /// What the recount met in those items, with exclusions marked.
    Pages,
    /// The lanes of a buffered poll.
    Packed,
}

impl Source {
    /// What the certified result is counted from.
    pub fn of_record(poll: &Poll) -> Self {
        if poll.is_packed { Self::Packed } else { Self::Pages }
    }

    /// What holds the ballots now.
    pub fn current(head: &Head<Poll>) -> Self {
        match Self::of_record(&head.definition) {
            Self::Pages if !matches!(head.state.phase, Phase::Certified(_)) => Self::Items,
            record => record,
        }
    }
}

/// How all of a poll is read.
#[derive(Clone, Copy)]
pub(super) enum Pace {
    /// As fast as the table allows, and in order of receipt, from a poll of about so many ballots.
    InOrder { ballots: u64 },
    /// In any order, and at most so many ballots a second.
    AtMost(u64),
}

/// How far the reads run ahead of the visitor.
#[derive(Clone, Copy)]
struct Ahead {
    partitions: usize,
    /// For each of those.
    stretches: usize,
    ballots_per_stretch: usize,
    /// Between the starts of the first partitions.
    interval: Duration,
}

impl Pace {
    fn ahead(self, poll: &Poll) -> Ahead {
        let Self::InOrder { ballots } = self else {
            let (partitions, ballots_per_stretch) = (PARTITIONS_AT_ONCE, PACED_STRETCH);
            return Ahead {
                partitions,
                stretches: 1,
                ballots_per_stretch,
                interval: Duration::ZERO,
            };
        };
        let that_fit = BALLOTS_AHEAD * u64::from(poll.layout.partitions) / ballots.max(1);
        let partitions = that_fit.clamp(2, PARTITIONS_AT_ONCE as u64) as usize;
        let each = BALLOTS_AHEAD as usize / partitions;
        // A long lane has many runs, and each step calls them all.
        let ballots_per_stretch = STRETCH.max(each / 4);
        let first = (ballots / u64::from(poll.layout.partitions)).min(ballots_per_stretch as u64);
        let interval = Duration::from_secs(first) / STARTING_PER_SECOND;
        Ahead { partitions, stretches: each / ballots_per_stretch, ballots_per_stretch, interval }
    }
}

/// A partition, and the last of its voters who is not wanted.
pub(super) type Place = (u32, Option<Receipt>);

/// Fetches one partition, a stretch at a time.
enum Fetcher {
    Items(Place),
    Pages(pages::Fetcher),
    Packed(packed::Fetcher),
}

impl Fetcher {
    async fn new(call: &Call<'_>, reading: Reading<'_>, place: Place) -> Result<Self> {
        Ok(match reading.source {
            Source::Items => Self::Items(place),
            Source::Pages => Self::Pages(pages::Fetcher::new(reading.head, place)),
            Source::Packed => {
                Self::Packed(packed::contents(call, reading.head, place.0).await?.fetcher(place.1)?)
            }
        })
    }

    /// About `wanted` more ballots, or fewer if they are long.
    async fn next(&mut self, call: &Call<'_>, head: &Head<Poll>, wanted: usize) -> Result<Stretch> {
        match self {
            Self::Pages(pages) => pages.next(call, wanted).await,
            Self::Packed(lane) => lane.next(call, wanted).await,
            Self::Items(place) => {
                let voters = wanted.min(items::voters_per_read(&head.definition));
                let newer = items::read_partition(call, head, *place, voters).await?;
                place.1 = newer.last().map(|last| last.receipt);
                let is_last = Ballot::by_voter(&newer).count() < voters;
                Ok(Stretch { newer, is_last, ..Stretch::default() })
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub head: &'a Head<Poll>,
    pub source: Source,
    pub excluded: &'a Excluded,
}

/// One partition's ballots in order of receipt, with those that a changed vote has replaced.
pub(super) struct Ballots<'a> {
    reading: Reading<'a>,
    /// None once it has fetched all.
    fetcher: Option<Fetcher>,
    merge: Merge,
}

impl Ballots<'_> {
    /// Those of the next few voters, or none at the end. It reads for about `wanted` in all.
    pub async fn next(&mut self, call: &Call<'_>, wanted: usize) -> Result<Option<Vec<Ballot>>> {
        loop {
            if let Some(ballots) = self.reading.take(&mut self.merge, wanted)? {
                return Ok(Some(ballots));
            }
            let Some(fetcher) = &mut self.fetcher else { return Ok(None) };
            let stretch = fetcher.next(call, self.reading.head, wanted).await?;
            self.fetcher.take_if(|_| stretch.is_last);
            self.merge.push(stretch);
        }
    }
}

impl<'a> Reading<'a> {
    pub async fn partition(self, call: &Call<'_>, place: Place) -> Result<Ballots<'a>> {
        let fetcher = Some(Fetcher::new(call, self, place).await?);
        Ok(Ballots { reading: self, fetcher, merge: Merge::after(place.1) })
    }

    /// Shows `visit` the ballots that stand of each voter whom `progress` has not passed, and returns
    /// what it has found by the end. The partitions are read side by side.
    pub async fn each_voter<T: Serialize + Send>(
        self,
        env: &Env,
        pace: Pace,
        mut progress: Progress<T>,
        visit: impl Fn(&mut T, &[Ballot]) + Send + Sync,
    ) -> Result<T> {
        let poll = &self.head.definition;
        let (ahead, ended) = (pace.ahead(poll), &AtomicU32::new(0));
        let (mut reads, mut partitions) = (Vec::new(), Vec::new());
        for (number, place) in (0..).zip(progress.pending()) {
            let (sender, receiver) = mpsc::channel(ahead.stretches);
            let before = move || match pace {
                Pace::InOrder { .. } => number - ended.load(Relaxed).min(number),
                Pace::AtMost(_) => 0,
            };
            reads.push(async move {
                if (number as usize) < ahead.partitions && !ahead.interval.is_zero() {
                    sleep(ahead.interval * number).await;
                }
                self.send_partition(env, place, (ahead.ballots_per_stretch, before), sender).await
            });
            partitions.push(received(place, receiver).boxed());
        }
        let mut stretches = match pace {
            Pace::InOrder { .. } => stream::iter(partitions).flatten().boxed(),
            Pace::AtMost(_) => stream::select_all(partitions).boxed(),
        };
        let visits = async {
            let (mut merges, mut next_at) = (BTreeMap::new(), Instant::now());
            while let Some(((partition, after), stretch)) = stretches.next().await {
                next_at = next_at.max(Instant::now());
                let mut merge = merges.remove(&partition).unwrap_or_else(|| Merge::after(after));
                let is_last = stretch.is_last;
                merge.push(stretch);
                while let Some(ballots) = self.take(&mut merge, BALLOTS_PER_TURN)? {
                    poll.standing(&ballots).for_each(|voter| visit(&mut progress.found, voter));
                    progress.reach(partition, ballots[ballots.len() - 1].receipt, ballots.len());
                    if let Pace::AtMost(per_second) = pace {
                        next_at += Duration::from_secs(ballots.len() as u64) / per_second as u32;
                    }
                    tokio::task::yield_now().await;
                }
                if is_last {
                    progress.end(partition);
                    ended.fetch_add(1, Relaxed);
                } else {
                    merges.insert(partition, merge);
                }
                progress.store_if_due(env).await?;
                if next_at > Instant::now() + PAUSE_MIN {
                    sleep_until(next_at).await;
                }
            }
            Ok(())
        };
        futures::try_join!(in_parallel(ahead.partitions, reads), visits)?;
        Ok(progress.found)
    }

    fn take(self, merge: &mut Merge, wanted: usize) -> Result<Option<Vec<Ballot>>> {
        let mut ballots = merge.take(wanted.min(BALLOTS_PER_TURN))?;
        if self.source != Source::Pages {
            self.excluded.mark(&mut ballots);
        }
        Ok((!ballots.is_empty()).then_some(ballots))
    }

    /// It ends only once all that it sent has been taken, which bounds the memory. `before` says
    /// how many partitions the visitor has yet to end before it comes to this one.
    async fn send_partition(
        self,
        env: &Env,
        place: Place,
        (wanted, before): (usize, impl Fn() -> u32),
        sender: mpsc::Sender<Stretch>,
    ) -> Result<()> {
        let mut fetcher = Fetcher::new(&env.within(BULK_BUDGET), self, place).await?;
        let mut is_last = false;
        while !is_last {
            let room = sender.reserve().await.map_err(Error::internal)?;
            while before() > 0
                && env.within(BULK_BUDGET).was_throttled_within(CALM_PER_PARTITION * before())
            {
                sleep(CALM_PER_PARTITION / 10).await;
            }
            let stretch = fetcher.next(&env.within(BULK_BUDGET), self.head, wanted).await?;
            is_last = stretch.is_last;
            room.send(stretch);
        }
        sender.closed().await;
        Ok(())
    }
}

/// It closes the channel at the last stretch.
fn received(
    place: Place,
    receiver: mpsc::Receiver<Stretch>,
) -> impl Stream<Item = (Place, Stretch)> {
    stream::unfold(Some(receiver), move |receiver| async move {
        let mut receiver = receiver?;
        let stretch = receiver.recv().await?;
        let receiver = (!stretch.is_last).then_some(receiver);
        Some(((place, stretch), receiver))
    })
}
