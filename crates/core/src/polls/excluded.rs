//! All of a poll's exclusions: which ballots they keep out, and their digest.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::ballot::{Ballot, Receipt};
use super::definition::Poll;
use super::exclusion_record::ExclusionRecord;
use super::network::Network;
use super::state::Phase;
use crate::base::{Page, Result, Slice, Time};
use crate::resource::Head;
use crate::storage::{Call, Env};

/// Records are up to 160 KB each.
const RECORDS_PER_READ: usize = 20;

/// Its place in [`Excluded::reasons`].
type Reason = u32;

#[derive(Default)]
pub(super) struct Excluded {
    /// In order, at 20 bytes each. Of those that are named twice, the last stands.
    receipts: Vec<(Receipt, Reason)>,
    networks: HashMap<Network, Vec<(RangeInclusive<Time>, Reason)>>,
    reasons: Vec<String>,
    /// It covers revoked exclusions too. `docs/guides/audit.md` gives the recipe.
    pub digest: String,
}

impl Excluded {
    /// `ballots` are in order of receipt.
    pub fn mark(&self, ballots: &mut [Ballot]) {
        let Some(first) = ballots.first().filter(|_| !self.reasons.is_empty()) else { return };
        let mut passed = self.receipts.partition_point(|it| it.0 < first.receipt);
        for ballot in ballots {
            passed +=
                self.receipts[passed..].iter().take_while(|it| it.0 <= ballot.receipt).count();
            let named = self.receipts[..passed].last().filter(|it| it.0 == ballot.receipt);
            let reason = named.map(|it| it.1).or_else(|| self.reason_by_network(ballot));
            ballot.excluded = reason.map(|reason| self.reasons[reason as usize].clone());
        }
    }

    fn reason_by_network(&self, ballot: &Ballot) -> Option<Reason> {
        let mut spans = self.networks.get(&ballot.network?)?.iter();
        spans.find(|(span, _)| span.contains(&ballot.cast_at)).map(|(_, reason)| *reason)
    }

    fn apply(&mut self, record: ExclusionRecord) {
        let reason = self.reasons.len() as Reason;
        self.reasons.push(record.reason);
        self.receipts.extend(record.receipts.into_iter().map(|it| (it, reason)));
        let span =
            record.from.unwrap_or_default()..=record.to.unwrap_or(Time::from_millis(i64::MAX));
        for network in record.networks {
            self.networks.entry(network).or_default().push((span.clone(), reason));
        }
    }
}

/// What a listing of the ballots must mark.
pub(super) async fn current(call: &Call<'_>, head: &Head<Poll>) -> Result<Arc<Excluded>> {
    match head.state.phase {
        Phase::Certified(_) if head.definition.is_packed => {
            head.notes().exclusions.get(call, load(call.env, head)).await
        }
        // The recount's pages hold the reasons.
        Phase::Certified(_) => Ok(Arc::default()),
        _ => load(call.env, head).await.map(Arc::new),
    }
}

pub(super) async fn load(env: &Env, head: &Head<Poll>) -> Result<Excluded> {
    let (mut excluded, mut hash) = (Excluded::default(), Sha256::new());
    let mut slice = Slice { after: None, limit: RECORDS_PER_READ };
    loop {
        let Page { items, next } = ExclusionRecord::page(env, head, &slice).await?;
        for record in items {
            hash.update(line(&record));
            if record.revoked.is_none() {
                excluded.apply(record);
            }
        }
        if next.is_none() {
            excluded.receipts.sort_unstable();
            return Ok(Excluded { digest: hex::encode(hash.finalize()), ..excluded });
        }
        slice.after = next;
    }
}

/// Free text goes in as hex, so that a tab or a line feed in it cannot pass for another value.
fn line(record: &ExclusionRecord) -> String {
    fn listed<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
        values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(",")
    }
    let revoked = record.revoked.as_ref();
    let values = [
        record.id.clone(),
        listed(&record.receipts),
        listed(&record.networks),
        listed(record.from),
        listed(record.to),
        record.at.to_string(),
        listed(revoked.map(|it| it.at)),
        hex::encode(&record.reason),
        hex::encode(record.by.as_str()),
        listed(revoked.map(|it| hex::encode(it.by.as_str()))),
    ];
    values.join("\t") + "\n"
}
