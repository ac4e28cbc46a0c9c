//! Excluding ballots, which stay on record and are not counted, and taking that back.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::ballot::Receipt;
use super::definition::Poll;
use super::exclusion_record::{ExclusionRecord, Revocation};
use super::network::Network;
use super::{items, packed};
use crate::base::{
    Caller, Error, Id, Page, Person, Result, Right, Slice, Time, check_length, fingerprint,
};
use crate::resource::{Action, Head};
use crate::storage::{BULK_BUDGET, Call, Env, Item, Operation, Outcome};

/// One request is one item, so that it is recorded whole or not at all.
const NAMED_MAX: usize = 10_000;
const REASON_CHARS_MAX: usize = 500;

/// Names 1 to 10,000 voters, receipts and networks in all. Each can be excluded before it votes.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewExclusion, examples(json!({"voters": ["bot-1"], "reason": "Scripted"})))]
pub struct Exclusion {
    #[serde(default)]
    pub voters: Vec<Person>,
    #[serde(default)]
    pub receipts: Vec<Receipt>,
    /// As a preview or the export shows them.
    #[serde(default)]
    pub networks: Vec<Network>,
    /// With `networks` alone: only their ballots that were cast at this time or later.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Time>,
    /// With `networks` alone: only their ballots that were cast at this time or earlier.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Time>,
    #[schema(min_length = 1, max_length = 500)]
    pub reason: String,
}

/// The record, and how many of the voters and receipts that it names have a ballot now. One who is
/// named twice counts once. A name that matches nobody is often misspelled, and then its ballot is
/// still counted. A preview shows what its networks match.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct ExclusionOutcome {
    #[serde(flatten)]
    pub record: ExclusionRecord,
    /// How many of the voters and receipts have a ballot now.
    pub matched: usize,
    /// How many have none. Look for misspellings.
    pub unmatched: usize,
    pub unmatched_voters: Vec<Person>,
    pub unmatched_receipts: Vec<Receipt>,
}

/// Records an exclusion, unless certification has started. The same again changes nothing, unless
/// it has been revoked: then it is recorded anew.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn exclude(
    env: &Env,
    caller: &Caller,
    poll: &Id,
    exclusion: &Exclusion,
) -> Result<ExclusionOutcome> {
    let action = Action::on::<Poll>(env, caller.require(Right::Administer)?, "exclude", poll);
    exclusion.check()?;
    let op = env.operation(BULK_BUDGET);
    op.answer(async {
        let mut backoff = op.backoff();
        loop {
            let head = Head::<Poll>::reload(&op, poll).await?;
            if !exclusion.networks.is_empty() && !head.definition.settings.records_network() {
                let cause = "this poll was created without record_network, so no ballot has one";
                return Err(Error::invalid("networks", cause));
            }
            let voters = exclusion.receipts_of_voters(&head.definition)?;
            let mut record = exclusion.record(&voters, &action);
            let stored = stored_among(&op, &head, &record.receipts).await?;
            let outcome = |record| exclusion.outcome(&voters, record, &stored);
            while let Some(earlier) = ExclusionRecord::get(&op, &head, &record.id).await? {
                if earlier.revoked.is_none() {
                    return Ok(outcome(earlier));
                }
                record.id = fingerprint(&["after", &earlier.id]);
            }
            let detail = json!({
                "id": record.id,
                "ballots": record.receipts.len(),
                "matched": stored.len(),
                "unmatched": record.receipts.len() - stored.len(),
                "networks": record.networks.len(),
                "reason": record.reason,
            });
            if store(&op, &head, &record, (&action, &detail)).await? {
                return Ok(outcome(record));
            }
            backoff.pause().await?;
        }
    })
    .await
}

/// Takes an exclusion back, unless certification has started. It stays on record, with who revoked it.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn revoke_exclusion(
    env: &Env,
    caller: &Caller,
    poll: &Id,
    exclusion: &Id,
) -> Result<ExclusionRecord> {
    let action = Action::on::<Poll>(env, caller.require(Right::Administer)?, "unexclude", poll);
    let missing = || Error::NotFound(format!("exclusion {exclusion} of poll {poll}"));
    let op = env.operation(BULK_BUDGET);
    op.answer(async {
        let mut backoff = op.backoff();
        loop {
            let head = Head::<Poll>::reload(&op, poll).await?;
            let record = ExclusionRecord::get(&op, &head, exclusion.as_str()).await?;
            let mut record = record.ok_or_else(missing)?;
            if record.revoked.is_some() {
                return Ok(record);
            }
            record.revoked = Some(Revocation { by: action.by.clone(), at: action.at });
            let detail = json!({"id": record.id, "reason": record.reason});
            if store(&op, &head, &record, (&action, &detail)).await? {
                return Ok(record);
            }
            backoff.pause().await?;
        }
    })
    .await
}

/// Sends `record` once, and says whether it is known to have been stored.
async fn store(
    op: &Operation<'_>,
    head: &Head<Poll>,
    record: &ExclusionRecord,
    (action, detail): (&Action, &Value),
) -> Result<bool> {
    if head.state.recount_ordered || head.state.counting_has_begun() {
        return Err(head.state.wrong_state(op.now(), "its certification has started"));
    }
    // Once a recount or a preview has changed the state, this cannot land, however late it comes.
    let writes =
        [head.unchanged(), record.write(head), action.clone().with_detail(detail).record()];
    Ok(matches!(op.try_write(&writes).await?, Outcome::Applied))
}

impl Exclusion {
    fn check(&self) -> Result<()> {
        let people = self.voters.len() + self.receipts.len();
        check_length("voters, receipts or networks", people + self.networks.len(), 1..=NAMED_MAX)?;
        if !(1..=REASON_CHARS_MAX).contains(&self.reason.trim().chars().count()) {
            let cause = format!("must be 1 to {REASON_CHARS_MAX} characters");
            return Err(Error::invalid("reason", cause));
        }
        let cause = "applies only to networks; exclude voters and receipts in another request";
        match (self.from, self.to) {
            (Some(_), _) if people > 0 => Err(Error::invalid("from", cause)),
            (_, Some(_)) if people > 0 => Err(Error::invalid("to", cause)),
            (Some(from), Some(to)) if to < from => Err(Error::invalid("to", "is before `from`")),
            _ => Ok(()),
        }
    }

    fn receipts_of_voters(&self, poll: &Poll) -> Result<Vec<Receipt>> {
        let receipt = |voter: &Person| {
            let refusal = |cause| Error::invalid("voters", format!("{:?} {cause}", voter.as_str()));
            poll.receipt(voter).map_err(refusal)
        };
        self.voters.iter().map(receipt).collect()
    }

    fn outcome(
        &self,
        voters: &[Receipt],
        record: ExclusionRecord,
        stored: &BTreeSet<Receipt>,
    ) -> ExclusionOutcome {
        let voters = self.voters.iter().zip(voters).filter(|(_, it)| !stored.contains(it));
        let receipts = self.receipts.iter().filter(|receipt| !stored.contains(receipt));
        ExclusionOutcome {
            matched: stored.len(),
            unmatched: record.receipts.len() - stored.len(),
            unmatched_voters: voters.map(|(voter, _)| voter.clone()).collect(),
            unmatched_receipts: receipts.copied().collect(),
            record,
        }
    }

    /// Its id is a digest of what it says, so that a repeat finds it.
    fn record(&self, voters: &[Receipt], action: &Action) -> ExclusionRecord {
        let receipts = BTreeSet::from_iter(self.receipts.iter().chain(voters).copied());
        let networks = BTreeSet::from_iter(self.networks.iter().copied());
        let (from, to, reason) = (self.from, self.to, self.reason.trim());
        let content = match networks.is_empty() {
            true => Item::to_json(&(&receipts, reason)),
            false => Item::to_json(&(&receipts, reason, &networks, from, to)),
        };
        ExclusionRecord {
            id: fingerprint(&[&content]),
            receipts: Vec::from_iter(receipts),
            networks: Vec::from_iter(networks),
            from,
            to,
            reason: reason.to_owned(),
            by: action.by.clone(),
            at: action.at,
            revoked: None,
        }
    }
}

/// A poll's exclusions in order of id, revoked ones too, for an auditor.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn exclusions(
    env: &Env,
    caller: &Caller,
    poll: &Id,
    slice: &Slice,
) -> Result<Page<ExclusionRecord>> {
    caller.require(Right::Audit)?;
    let head = Head::<Poll>::reload(&env.within(BULK_BUDGET), poll).await?;
    // Keeps the reply within Lambda's 6 MB.
    let slice = Slice { limit: slice.limit.min(10), after: slice.after.clone() };
    ExclusionRecord::page(env, &head, &slice).await
}

/// An exclusion in force that names voters or receipts with no ballot.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Unmatched {
    /// Its id.
    pub exclusion: String,
    /// How many have none now. A misspelled name leaves the real ballot counted.
    pub unmatched: usize,
}

/// For whoever certifies, who may not be allowed to read the exclusions themselves.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn unmatched(
    env: &Env,
    caller: &Caller,
    poll: &Id,
    slice: &Slice,
) -> Result<Page<Unmatched>> {
    caller.require(Right::Monitor)?;
    let call = env.within(BULK_BUDGET);
    let head = Head::<Poll>::reload(&call, poll).await?;
    // A page stops after about as much reading as the largest exclusion takes, or fifty small ones.
    let (mut page, mut read) = (Page { items: Vec::new(), next: slice.after.clone() }, 0);
    while read < NAMED_MAX / 2 && page.items.len() < slice.limit {
        let one = ExclusionRecord::page(env, &head, &Slice { after: page.next, limit: 1 }).await?;
        page.next = one.next;
        for record in one.items {
            read += record.receipts.len().max(NAMED_MAX / 100);
            if record.revoked.is_none() {
                let stored = stored_among(&call, &head, &record.receipts).await?;
                let unmatched = record.receipts.len() - stored.len();
                page.items.extend(
                    (unmatched > 0).then_some(Unmatched { exclusion: record.id, unmatched }),
                );
            }
        }
        // In a huge poll, even a small one takes seconds.
        if page.next.is_none() || call.remaining() < BULK_BUDGET * 3 / 4 {
            break;
        }
    }
    Ok(page)
}

async fn stored_among(
    call: &Call<'_>,
    head: &Head<Poll>,
    receipts: &[Receipt],
) -> Result<BTreeSet<Receipt>> {
    match head.definition.is_packed {
        true => packed::stored_among(call, head, receipts).await,
        false => items::stored_among(call, head, receipts).await,
    }
}
