//! Appending, and what each of Kinesis's errors says about whether a record was logged.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use aws_sdk_kinesis::error::{DisplayErrorContext, ProvideErrorMetadata, SdkError};
use aws_sdk_kinesis::primitives::Blob;
use aws_sdk_kinesis::types::PutRecordsRequestEntry;

use tracing::Instrument;

use super::Outgoing;
use crate::base::{Error, Result};
use crate::storage::{Cause, Contention, Dispatch, Group, Log, Operation, Outcome, WRITE_TIME_MIN};

/// The most that one `PutRecords` takes.
const RECORDS_MAX: usize = 500;

/// Where lone entries wait to share a call.
pub(crate) struct Appends<Entry>(Group<Entry, Result<Arc<[Outcome]>>>);

impl<Entry> Default for Appends<Entry> {
    fn default() -> Self {
        Self(Group::of_at_most(RECORDS_MAX))
    }
}

/// Puts entries into records. Kinesis limits and bills by the record, so the fewer the better.
pub(crate) trait Packer: Sync {
    type Entry: Clone + Send + Sync;

    fn appends(&self) -> &Appends<Self::Entry>;

    /// The records for `entries`, and which of them speaks for each.
    fn pack(&self, entries: &[&Self::Entry]) -> (Vec<Outgoing>, Vec<usize>);
}

/// For entries that are each a record already. An environment has one.
#[derive(Default)]
pub(super) struct OneEach(Appends<Outgoing>);

impl Packer for OneEach {
    type Entry = Outgoing;

    fn appends(&self) -> &Appends<Outgoing> {
        &self.0
    }

    fn pack(&self, records: &[&Outgoing]) -> (Vec<Outgoing>, Vec<usize>) {
        (records.iter().map(|&record| record.clone()).collect(), (0..records.len()).collect())
    }
}

/// A call that Kinesis did not carry out for sure.
#[derive(Clone, Copy)]
pub(super) enum Setback {
    Throttled,
    Unknown,
}

impl Setback {
    fn of_code(code: &str) -> Option<Self> {
        match code.trim_end_matches("Exception") {
            "ProvisionedThroughputExceeded" | "LimitExceeded" => Some(Self::Throttled),
            "Throttling" | "KMSThrottling" => Some(Self::Throttled),
            "InternalFailure" | "RequestTimeout" => Some(Self::Unknown),
            _ => None,
        }
    }

    /// Fails if trying again cannot help.
    pub fn of<E>(error: SdkError<E>) -> Result<Self>
    where
        E: ProvideErrorMetadata + std::error::Error + 'static,
    {
        let status = error.raw_response().map(|response| response.status().as_u16());
        match (&error, status, error.code()) {
            (SdkError::ConstructionFailure(_), ..) => {
                Err(Error::internal(DisplayErrorContext(error)))
            }
            (_, Some(..500), Some(code)) => Self::of_code(code).ok_or_else(|| {
                let message = error.message().unwrap_or_default();
                Error::internal(format!("Kinesis answered {code}: {message}"))
            }),
            _ => Ok(Self::Unknown),
        }
    }
}

impl Operation<'_> {
    /// Sends `entries` once, and says what became of each. Their records land in no set order. A
    /// lone entry shares its call, and perhaps its record, with those of other requests.
    pub(crate) async fn try_append<P: Packer>(
        &self,
        packer: &P,
        entries: &[&P::Entry],
        patience: Duration,
    ) -> Result<Vec<Outcome>> {
        let outcomes = match entries {
            &[entry] => {
                let put = |entries: Vec<P::Entry>| async move {
                    let packed = packer.pack(&Vec::from_iter(&entries));
                    Box::pin(self.put_packed(packed, patience)).await.map(Arc::from)
                };
                match packer.appends().0.join(self, entry.clone(), put).await {
                    Some((outcomes, at)) => vec![outcomes?[at].clone()],
                    None => vec![Outcome::Unknown],
                }
            }
            _ => Box::pin(self.put_packed(packer.pack(entries), patience)).await?,
        };
        Ok(outcomes.into_iter().map(|outcome| self.note(outcome)).collect())
    }

    /// Each entry has the outcome of its record.
    async fn put_packed(
        &self,
        (records, places): (Vec<Outgoing>, Vec<usize>),
        patience: Duration,
    ) -> Result<Vec<Outcome>> {
        let outcomes = self.put(&records, patience).await?;
        Ok(places.into_iter().map(|place| outcomes[place].clone()).collect())
    }

    /// One `PutRecords`, of records that may be other requests'.
    async fn put(&self, records: &[Outgoing], patience: Duration) -> Result<Vec<Outcome>> {
        let log = Log::of(self.env)?;
        if self.remaining() < WRITE_TIME_MIN {
            return Err(Error::Busy);
        }
        // Each takes a digest to work out, and the lanes of one resource share it.
        let mut starts = BTreeMap::new();
        let entries = records.iter().map(|Outgoing { lane, data }| {
            let start = starts.entry(&lane.scope).or_insert_with(|| lane.first_hash_key());
            PutRecordsRequestEntry::builder()
                .partition_key(lane.partition_key())
                .explicit_hash_key(lane.hash_key_from(*start).to_string())
                .data(Blob::new(data.as_bytes()))
                .build()
        });
        let entries = entries.collect::<Result<_, _>>().map_err(Error::internal)?;
        let put = log.client().put_records().stream_name(log.stream()).set_records(Some(entries));
        let span = tracing::debug_span!("log", action = "put_records", records = records.len());
        let setbacks: Vec<_> =
            match tokio::time::timeout(patience, put.dispatch()).instrument(span).await {
                // A reply of 200 can still hold failures.
                Ok(Ok(output)) if output.records.len() == records.len() => (output.records.iter())
                    .map(|entry| entry.error_code())
                    .map(|code| code.map(|code| Setback::of_code(code).unwrap_or(Setback::Unknown)))
                    .collect(),
                Ok(Err(error)) => vec![Some(Setback::of(error)?); records.len()],
                Ok(Ok(_)) | Err(_) => vec![Some(Setback::Unknown); records.len()],
            };
        // One call's trouble counts once, however many records it held.
        if let Some(setback) = setbacks.iter().flatten().next() {
            self.note_setback(matches!(setback, Setback::Throttled).then_some(Cause::HotKey));
        }
        let outcome = |setback| match setback {
            None => Outcome::Applied,
            Some(Setback::Throttled) => {
                Outcome::Contended(Contention { cause: Cause::HotKey, at: 0 })
            }
            Some(Setback::Unknown) => Outcome::Unknown,
        };
        Ok(setbacks.into_iter().map(outcome).collect())
    }

    /// Appends entries that are harmless when logged twice, until each is logged or time runs out.
    pub(crate) async fn append<P: Packer>(
        &self,
        packer: &P,
        entries: &[&P::Entry],
    ) -> Vec<Result<()>> {
        let mut fates = vec![Err(Error::Busy); entries.len()];
        let mut backoff = self.backoff();
        let stop = loop {
            let pending: Vec<_> =
                (0..entries.len()).filter(|&at| fates[at].is_err()).take(RECORDS_MAX).collect();
            let batch: Vec<_> = pending.iter().map(|&at| entries[at]).collect();
            if batch.is_empty() {
                return fates;
            }
            let outcomes = match self.try_append(packer, &batch, self.patience()).await {
                Ok(outcomes) => outcomes,
                Err(error) => break error,
            };
            for (at, outcome) in pending.into_iter().zip(outcomes) {
                match outcome {
                    Outcome::Applied => fates[at] = Ok(()),
                    Outcome::Unknown => {
                        fates[at] = Err(Error::OutcomeUnknown { safe_to_repeat: true });
                    }
                    Outcome::Contended(_) | Outcome::Failed(_) => {}
                }
            }
            if fates.iter().any(Result::is_err)
                && let Err(error) = backoff.pause().await
            {
                break error;
            }
        };
        for fate in fates.iter_mut().filter(|fate| **fate == Err(Error::Busy)) {
            *fate = Err(stop.clone());
        }
        fates
    }
}
