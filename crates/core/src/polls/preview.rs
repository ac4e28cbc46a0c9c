//! A preview: a recount that seals nothing. An admin asks for it, and `tick` makes it.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::sleep;
use utoipa::ToSchema;

use super::ballot::Ballot;
use super::busiest_networks::{Candidates, Estimates, Figures};
use super::count::Count;
use super::definition::Poll;
use super::network::Network;
use super::progress::Pass;
use super::reading::{Pace, Reading, Source};
use super::state::{OPEN_LEASE, Phase, State};
use super::tally::Tally;
use super::view::{self, Counts, Segments};
use super::{excluded, recount};
use crate::base::{CLOCK_SKEW_MAX, Caller, Error, Id, Result, Right, Segment, Time, schema};
use crate::ingest::barrier;
use crate::resource::{Action, HEAD_AGE_MAX, Head, Scope, lifecycle};
use crate::storage::{BULK_BUDGET, Env, Item, Key, Stored, Write, millis, packed};

pub(super) const AREA: &str = "preview";

/// A preview is one item of at most 400 KB, of which its networks can take 150.
const SEGMENT_BYTES_MAX: usize = 240_000;

/// Ballots that are read in a second, for about a third of the reads that a new table serves. The
/// rest are left to voters.
const PACKED_PER_SECOND: u64 = 1_000_000;
const ITEMS_PER_SECOND: u64 = 100_000;

/// A direct poll's table is warmed for its peak, and then serves reads in proportion.
const ITEMS_PER_VOTE_AT_PEAK: u64 = 15;

/// A request for a preview.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct PreviewAsked {
    /// A preview answers this request if its own `asked_at` is this or later.
    pub asked_at: Time,
}

/// What the certified result would be.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Preview {
    /// That of the request which it answers.
    pub asked_at: Time,
    /// It includes every vote that was acknowledged before this time.
    pub as_of: Time,
    #[serde(flatten)]
    pub counts: Counts,
    /// Ballots not counted.
    pub excluded: u64,
    /// How many people cast the ballots that count.
    pub voters: u64,
    /// The counts of each segment. Absent if they are too many.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, schema::Counts>>)]
    pub segments: Option<Segments>,
    /// Of the exclusions that it applied. The certificate has the same unless they change.
    pub exclusions_digest: String,
    /// Up to 100 networks, those with the most counted ballots first.
    pub networks: Vec<PreviewNetwork>,
}

/// The counted ballots of one network.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct PreviewNetwork {
    pub network: Network,
    pub voters: u64,
    pub ballots: u64,
    #[schema(value_type = schema::Counts)]
    pub counts: BTreeMap<Id, u64>,
    /// When its first ballot was cast.
    pub first_at: Time,
    pub last_at: Time,
}

#[derive(Serialize, Deserialize)]
struct PreviewItem {
    #[serde(with = "millis")]
    asked_at: Time,
    #[serde(with = "packed")]
    found: Found,
}

#[derive(Serialize, Deserialize)]
struct Found {
    as_of: Time,
    tally: Tally,
    excluded: u64,
    voters: u64,
    segments: Option<BTreeMap<Segment, Vec<u64>>>,
    exclusions_digest: String,
    networks: Vec<Figures>,
}

impl Stored for PreviewItem {
    const NAME: &'static str = "preview";
}

fn key(head: &Head<Poll>) -> Key {
    head.scope.partition(AREA, 0).key("latest")
}

/// Has `tick` make a preview, of every vote and exclusion that has been acknowledged so far.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn start_preview(env: &Env, caller: &Caller, id: &Id) -> Result<PreviewAsked> {
    let action = Action::on::<Poll>(env, caller.require(Right::Administer)?, "preview", id);
    let op = env.operation(BULK_BUDGET);
    let asked = lifecycle::change::<Poll>(&op, id, Some(&action), |head| {
        // Later than any before it, by whatever clock, so that one under way is not taken for its answer.
        let preview_asked_at =
            action.at.max(head.state.preview_asked_at + Duration::from_millis(1));
        Ok(State { preview_asked_at, preview_is_pending: true, ..head.state.clone() })
    });
    Ok(PreviewAsked { asked_at: op.answer(asked).await?.state.preview_asked_at })
}

/// The latest preview that has been made.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn preview(env: &Env, caller: &Caller, id: &Id) -> Result<Preview> {
    caller.require(Right::Audit)?;
    let call = env.within(BULK_BUDGET);
    let head = Head::<Poll>::reload(&call, id).await?;
    let missing = || Error::NotFound(format!("a preview of poll {id}"));
    let PreviewItem { asked_at, found } = call.load(&key(&head)).await?.ok_or_else(missing)?;
    let poll = &head.definition;
    let network = |Figures { network, voters, tally, first_at, last_at }| {
        let counts = view::by_option(poll, &tally.counts);
        PreviewNetwork { network, voters, ballots: tally.ballots, counts, first_at, last_at }
    };
    Ok(Preview {
        asked_at,
        as_of: found.as_of,
        counts: view::counts(poll, &found.tally),
        excluded: found.excluded,
        voters: found.voters,
        segments: found.segments.and_then(|segments| view::segments(poll, segments.iter())),
        exclusions_digest: found.exclusions_digest,
        networks: found
            .networks
            .into_iter()
            .take(view::lists_that_fit(poll))
            .map(network)
            .collect(),
    })
}

/// Once a poll has closed, its preview waits for its log and its topic, as the recount does.
pub(super) fn is_due(head: &Head<Poll>) -> bool {
    let state = &head.state;
    let is_draining = match state.phase {
        Phase::Open => {
            state.awaited_topic.is_some() && state.grace_has_ended(&head.definition, head.read_at)
        }
        _ => !state.is_drained(),
    };
    state.preview_is_pending && (!is_draining || state.has_gap()) && !recount::is_due(head)
}

/// Where the poll is in its life, as far as a preview is concerned.
fn stage(head: &Head<Poll>) -> (Scope, Phase, bool, bool) {
    let is_over = head.state.grace_has_ended(&head.definition, head.read_at);
    (head.scope.clone(), head.state.phase.clone(), is_over, is_due(head))
}

/// Makes the preview that is due, unless the poll moves on meanwhile. Closing and certifying must
/// not wait for it, so it then gives way, and is made afresh afterwards.
pub(super) async fn make(env: &Env, head: &Head<Poll>) -> Result<()> {
    let moved_on = async {
        loop {
            match Head::<Poll>::load(&env.within(BULK_BUDGET), head.id()).await {
                Ok(current) if stage(&current) != stage(head) => return,
                _ => sleep(HEAD_AGE_MAX / 4).await,
            }
        }
    };
    let found = tokio::select! {
        biased;
        () = moved_on => return Ok(()),
        found = count(env, head) => found?,
    };
    let (op, asked_at) = (env.operation(BULK_BUDGET), head.state.preview_asked_at);
    let write = Write::store(key(head), &PreviewItem { asked_at, found })
        .only_if("attribute_not_exists(pk) OR #asked_at < :asked_at")
        .bind(":asked_at", asked_at.millis());
    op.ensure(write).await?;
    let answered =
        |state: &mut State| state.preview_is_pending &= state.preview_asked_at != asked_at;
    lifecycle::advance(&op, head, answered).await.map(drop)
}

async fn count(env: &Env, head: &Head<Poll>) -> Result<Found> {
    let (poll, excluded) = (&head.definition, excluded::load(env, head).await?);
    let reading = Reading { head, source: Source::current(head), excluded: &excluded };
    let at_peak = ITEMS_PER_VOTE_AT_PEAK * poll.settings.peak_per_second;
    let pace = Pace::AtMost(match reading.source {
        Source::Items => ITEMS_PER_SECOND.max(at_peak),
        Source::Pages | Source::Packed => PACKED_PER_SECOND,
    });
    let request = Item::to_json(&(head.state.preview_asked_at, stage(head), &excluded.digest));

    let pass = Pass::named(head, &["preview", &request]);
    let progress = match pass.resume(env).await? {
        Some(progress) => progress,
        None => {
            let (as_of, estimates) = estimate(env, reading, pace, &request).await?;
            pass.start(head, (as_of, Count::new(poll), estimates.candidates(poll)))
        }
    };
    let visit = |(_, count, networks): &mut (Time, Count, Candidates), voter: &[Ballot]| {
        count.add(poll, voter);
        networks.add(voter);
    };
    let (as_of, count, networks) = reading.each_voter(env, pace, progress, visit).await?;
    let segments = count.counts_by_segment();
    Ok(Found {
        as_of,
        tally: count.counted,
        excluded: count.excluded.ballots,
        voters: count.voters,
        segments: (Item::pack(&segments).len() <= SEGMENT_BYTES_MAX).then_some(segments),
        exclusions_digest: excluded.digest,
        networks: networks.busiest(),
    })
}

/// The first pass, which only a poll with networks needs, and the time that the preview is as of.
async fn estimate(
    env: &Env,
    reading: Reading<'_>,
    pace: Pace,
    request: &str,
) -> Result<(Time, Estimates)> {
    let (head, pass) = (reading.head, Pass::named(reading.head, &["networks", request]));
    if !head.definition.settings.records_network() {
        return Ok((settle(env, head).await?, Estimates::default()));
    }
    let progress = match pass.resume(env).await? {
        Some(progress) => progress,
        None => pass.start(head, (settle(env, head).await?, Estimates::default())),
    };
    let visit = |(_, estimates): &mut (Time, Estimates), voter: &[Ballot]| estimates.add(voter);
    reading.each_voter(env, pace, progress, visit).await
}

/// Waits for votes that are on their way, and gives a time before which all that were acknowledged
/// are stored.
async fn settle(env: &Env, head: &Head<Poll>) -> Result<Time> {
    let state = &head.state;
    let log = env.log().and_then(|log| state.logs.get(log.stream()));
    match (&state.phase, log, state.closed_at) {
        (Phase::Open, Some(log), _) => {
            return Ok(barrier::catch_up(env, head).await?.max(log.since));
        }
        (Phase::Closed, None, Some(closed_at)) => {
            // Functions that still believe the poll open go on acknowledging votes.
            let lease = OPEN_LEASE + CLOCK_SKEW_MAX;
            let ends = closed_at + head.definition.settings.grace() + lease;
            sleep(ends.since(env.now()).min(lease)).await;
        }
        _ => {}
    }
    Ok(env.now())
}
