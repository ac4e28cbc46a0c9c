//! Polls: a set number of ballots for each voter, a live tally, and a certified result.
//!
//! Ballots are the truth. The tally is a running estimate that never exceeds them, and the result
//! comes from a recount of the ballots themselves.

mod audit;
mod ballot;
mod buffered;
mod busiest_networks;
mod carry;
mod cast;
mod certificate;
mod control;
mod count;
mod definition;
mod digest;
mod drain;
pub(crate) mod ending_events;
mod excluded;
mod exclusion_record;
mod exclusions;
mod format_1;
mod hex_id;
mod items;
mod layout;
mod live_tally;
mod local_logs;
mod log_entry;
mod log_progress;
mod merge;
mod network;
mod option;
mod packed;
mod packing;
mod pages;
mod patch;
mod preview;
mod progress;
mod reading;
mod recount;
mod rules;
mod sealing;
mod segment_from;
mod settings;
mod small_segments;
mod state;
mod tally;
mod timeline;
#[doc(hidden)]
pub mod topic;
mod view;
mod vote;

pub use audit::{ballots, each_ballot};
pub use ballot::Receipt;
pub use cast::{BATCH_MAX, cast, cast_batch, own_ballot, own_vote};
pub use control::{certify, close, create, delete, patch, publish, settings};
pub(crate) use definition::Poll;
pub use digest::{BallotRecord, Digest};
pub use drain::mark_gap;
pub use exclusion_record::{ExclusionRecord, Revocation};
pub use exclusions::{
    Exclusion, ExclusionOutcome, Unmatched, exclude, exclusions, revoke_exclusion, unmatched,
};
pub use layout::Layout;
pub use local_logs::drain_own_log;
pub use log_progress::LogState;
pub use network::Network;
pub use option::PollOption;
pub use patch::Patch;
pub use preview::{Preview, PreviewAsked, PreviewNetwork, preview, start_preview};
#[doc(hidden)]
pub use reading::BALLOTS_AHEAD;
pub use rules::{Certify, Results, Rules, VoterCase};
pub use sealing::{Copier, Share, copy_share, share_recounts};
#[doc(hidden)]
pub use sealing::{SHARE_BALLOTS_MIN, SHARES_MAX};
pub use segment_from::SegmentFrom;
pub use settings::Settings;
pub use state::PollState;
use state::{Phase, State};
pub use timeline::{TimelinePoint, timeline};
pub use view::{Carried, Certified, Counts, PollView, list, read};
pub use vote::{Cast, OwnBallot, Vote};

use crate::base::{Caller, Readers, Result, Time};
use crate::ingest::{Appends, Lane, Sink};
use crate::resource::{self, Area, Head, Kind, Push, Resource, Restore, Summary, Supervised};
use crate::storage::{Call, Env, Inserts, ReadOnce, Write};

/// What one environment remembers of a poll.
#[derive(Default)]
pub(crate) struct Notes {
    certificate: ReadOnce<certificate::Certificate>,
    /// Those of a certified poll, which never change.
    exclusions: ReadOnce<excluded::Excluded>,
    adds: live_tally::Adds,
    appends: Appends<ballot::Ballot>,
    inserts: Inserts,
}

impl Resource for Poll {
    const KIND: &'static str = "poll";
    const FORMAT: i64 = 3;

    type State = State;
    type Numbers = tally::Tally;
    type Notes = Notes;

    fn restored(&self, state: &mut State, restore: Restore) {
        if !matches!(state.phase, Phase::Certified(_)) {
            (state.restored_at, state.recount_ordered) = (Some(restore.at), false);
        }
    }

    fn event(env: &Env, head: &Head<Self>, next: &State) -> Option<Write> {
        ending_events::record(env, head, next)
    }

    fn areas(head: &Head<Self>) -> Vec<Area> {
        let Layout { partitions, shards } = head.definition.layout;
        let mut areas = match head.definition.is_packed {
            true => vec![Area::new(packed::AREA, partitions)],
            false => vec![
                Area::new(items::AREA, partitions),
                Area::new(pages::AREA, partitions),
                Area::new(live_tally::AREA, shards),
                Lane::area(Self::lanes(head)),
            ],
        };
        areas.extend(
            [exclusion_record::AREA, preview::AREA, progress::AREA].map(|area| Area::new(area, 1)),
        );
        areas.push(resource::timeline::area());
        areas
    }

    fn parts(head: &Head<Self>) -> u32 {
        match Self::lanes(head) {
            0 => head.definition.layout.shards,
            lanes => lanes,
        }
    }

    async fn measure(call: &Call<'_>, head: &Head<Self>) -> Result<tally::Tally> {
        live_tally::sum(call, head).await
    }

    fn progress(tally: &tally::Tally) -> u64 {
        tally.ballots
    }
}

impl Supervised for Poll {
    async fn push(
        call: &Call<'_>,
        head: &Head<Self>,
        summary: &Summary<tally::Tally>,
    ) -> Result<Option<Push>> {
        if head.definition.settings.readers != Readers::Public {
            return Ok(None);
        }
        let view = view::of(call, head, &Caller::default(), async { Ok(summary) }).await?;
        Ok(Push::new(Kind::Poll, head.id(), &view))
    }

    fn point(_: &Head<Self>, summary: &Summary<tally::Tally>) -> Option<Vec<u64>> {
        Some(timeline::values(&summary.numbers))
    }

    fn alarm(head: &Head<Self>, _: &tally::Tally, now: Time) -> Option<Time> {
        let gate = &head.state.gate;
        let alarm = match head.state.phase {
            Phase::Open => {
                let turns = [gate.opens_at, gate.closes_at].into_iter().flatten();
                let grace_ends =
                    gate.closes_at.map(|closes| closes + head.definition.settings.grace());
                turns.filter(|&turn| turn > now).chain(grace_ends).min()
            }
            _ => recount::is_due(head).then_some(now),
        };
        let preview = preview::is_due(head).then_some(now);
        [alarm, preview, head.state.log_alarm(now)].into_iter().flatten().min()
    }

    async fn upkeep(env: &Env, head: &Head<Self>) -> Result<()> {
        if head.state.phase == Phase::Open
            && head.state.grace_has_ended(&head.definition, env.now())
        {
            control::close_on_time(env, head).await?;
        } else if recount::is_due(head) {
            recount::certify(env, head).await?;
        } else {
            drain::advance(env, head).await?;
        }
        if preview::is_due(head) {
            preview::make(env, head).await?;
        }
        Ok(())
    }
}
