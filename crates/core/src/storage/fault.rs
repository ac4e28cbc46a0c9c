//! The one place that says what an error from DynamoDB means.

use aws_sdk_dynamodb::error::{DisplayErrorContext, ProvideErrorMetadata, SdkError};
use aws_sdk_dynamodb::operation::{
    batch_execute_statement::BatchExecuteStatementError, batch_get_item::BatchGetItemError,
    batch_write_item::BatchWriteItemError, delete_item::DeleteItemError, get_item::GetItemError,
    put_item::PutItemError, query::QueryError, scan::ScanError,
    transact_get_items::TransactGetItemsError, transact_write_items::TransactWriteItemsError,
    update_item::UpdateItemError,
};
use aws_sdk_dynamodb::types::CancellationReason;
use tracing::Instrument;

use super::item::Attributes;
use super::{Call, Dispatch};
use crate::base::{Metric, Result};

/// Why the store turned a call away without carrying it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contention {
    pub cause: Cause,
    /// Which of a transaction's writes was the first to meet it.
    pub at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Another transaction held the item.
    Conflict,
    /// The key's partition is at its limit. Another key may have room.
    HotKey,
    /// The table or the account is at its limit.
    Capacity,
    /// Either of those: a cancelled transaction or statement does not say which.
    SomeLimit,
}

pub(super) enum Fault {
    /// Which writes' conditions failed, each with the item that it met.
    Conditions(Vec<(usize, Option<Attributes>)>),
    Contended(Contention),
    /// A timeout, a broken connection or a 5xx: a write may have landed, or may land later.
    Unknown,
    /// Trying again cannot help.
    Broken(String),
}

impl Fault {
    fn name(&self) -> &'static str {
        match self {
            Self::Conditions(_) => "condition failed",
            Self::Contended(Contention { cause: Cause::Conflict, .. }) => "conflict",
            Self::Contended(Contention { cause: Cause::HotKey, .. }) => "hot key",
            Self::Contended(_) => "throttled",
            Self::Unknown => "unknown",
            Self::Broken(_) => "broken",
        }
    }

    fn contended(cause: Cause, at: usize) -> Self {
        Self::Contended(Contention { cause, at })
    }

    fn of<E: Details>(error: SdkError<E>) -> Self {
        let service = match &error {
            SdkError::ServiceError(service) => service,
            SdkError::ConstructionFailure(_) => return Self::broken(error),
            _ => return Self::Unknown,
        };
        if let Some(fault) = service.err().details() {
            return fault;
        }
        let throttled = || Self::contended(cause_of_throttle(service.raw().body().bytes()), 0);
        match (service.raw().status().as_u16(), service.err().code()) {
            (500.., _) => Self::Unknown,
            (_, Some(code)) if is_throttle(code) => throttled(),
            (_, Some(code)) => Self::of_code(code, 0).unwrap_or_else(|| Self::broken(error)),
            (429, None) => throttled(),
            // Not DynamoDB's own answer, so it says nothing of what DynamoDB did.
            (_, None) => Self::Unknown,
        }
    }

    /// Errors and transactions' cancellation reasons have their own names for the same things.
    pub(super) fn of_code(code: &str, at: usize) -> Option<Self> {
        match code.trim_end_matches("Exception") {
            _ if is_throttle(code) => Some(Self::contended(Cause::SomeLimit, at)),
            "TransactionConflict" | "ReplicatedWriteConflict" => {
                Some(Self::contended(Cause::Conflict, at))
            }
            "TransactionInProgress" | "RequestTimeout" => Some(Self::Unknown),
            _ => None,
        }
    }

    fn of_cancellation(reasons: &[CancellationReason]) -> Self {
        let failed: Vec<_> = (reasons.iter().enumerate())
            .filter(|(_, reason)| reason.code() == Some("ConditionalCheckFailed"))
            .map(|(index, reason)| (index, reason.item.clone()))
            .collect();
        if !failed.is_empty() {
            return Self::Conditions(failed);
        }
        match reasons.iter().position(|reason| reason.code().is_some_and(|code| code != "None")) {
            None => Self::contended(Cause::Conflict, 0),
            Some(at) => (reasons[at].code().and_then(|code| Self::of_code(code, at)))
                .unwrap_or_else(|| {
                    Self::Broken(format!("transaction cancelled: {:?}", reasons[at]))
                }),
        }
    }

    fn broken<E: Details>(error: SdkError<E>) -> Self {
        Self::Broken(match (error.code(), error.message()) {
            (Some(code), Some(message)) => format!("DynamoDB answered {code}: {message}"),
            _ => DisplayErrorContext(error).to_string(),
        })
    }
}

fn is_throttle(code: &str) -> bool {
    let codes =
        ["ProvisionedThroughputExceeded", "RequestLimitExceeded", "Throttling", "ThrottlingError"];
    codes.contains(&code.trim_end_matches("Exception"))
}

/// Each of three errors of each action has its own type for its reasons, so the body is read instead.
fn cause_of_throttle(body: Option<&[u8]>) -> Cause {
    let body = String::from_utf8_lossy(body.unwrap_or_default());
    let wider = [
        "ProvisionedThroughputExceeded\"",
        "AccountLimitExceeded",
        "MaxOnDemand",
        "RequestLimitExceeded",
    ];
    if wider.iter().any(|reason| body.contains(reason)) { Cause::Capacity } else { Cause::HotKey }
}

/// What an operation's error carries besides its code.
pub(super) trait Details: ProvideErrorMetadata + std::error::Error + 'static {
    fn details(&self) -> Option<Fault> {
        None
    }
}

macro_rules! details {
    ($variant:ident($error:ident) => $fault:expr, for $($kind:ty),*) => {$(
        impl Details for $kind {
            fn details(&self) -> Option<Fault> {
                let Self::$variant($error) = self else { return None };
                Some($fault)
            }
        }
    )*};
}

details! {
    ConditionalCheckFailedException(error) => Fault::Conditions(vec![(0, error.item.clone())]),
    for PutItemError, UpdateItemError, DeleteItemError
}
details! {
    TransactionCanceledException(error) => Fault::of_cancellation(error.cancellation_reasons()),
    for TransactWriteItemsError, TransactGetItemsError
}
impl Details for GetItemError {}
impl Details for QueryError {}
impl Details for ScanError {}
impl Details for BatchExecuteStatementError {}
impl Details for BatchGetItemError {}
impl Details for BatchWriteItemError {}

impl Call<'_> {
    /// Sends one request, once, in a span that says how long it took and how it ended.
    pub(super) async fn exchange<R>(&self, request: R) -> Result<R::Output, Fault>
    where
        R: Dispatch<Error: Details>,
    {
        let span = tracing::debug_span!("store", action = R::ACTION, fault = tracing::field::Empty);
        let reply = tokio::time::timeout(self.patience(), request.dispatch());
        let fault = match reply.instrument(span.clone()).await {
            Ok(Ok(output)) => {
                self.env.retries().note_success();
                return Ok(output);
            }
            Ok(Err(error)) => Fault::of(error),
            Err(_elapsed) => Fault::Unknown,
        };
        span.record("fault", fault.name());
        match fault {
            Fault::Contended(Contention { cause, .. }) => self.note_setback(Some(cause)),
            Fault::Unknown => self.note_setback(None),
            Fault::Conditions(_) | Fault::Broken(_) => {}
        }
        Err(fault)
    }

    /// Takes note of a call that was turned away for `cause`, or else got no answer.
    pub(crate) fn note_setback(&self, cause: Option<Cause>) {
        let metric = match cause {
            Some(Cause::Conflict) => Metric::Conflicts,
            Some(_) => Metric::Throttles,
            None => Metric::Unknowns,
        };
        self.env.metrics().count(metric, 1);
        match cause {
            Some(Cause::Conflict) => {}
            Some(Cause::HotKey) => self.env.retries().note_hot_key(),
            Some(Cause::Capacity) => self.env.retries().note_full(),
            Some(Cause::SomeLimit) => self.env.retries().note_perhaps_full(),
            None => self.env.retries().note_silence(),
        }
    }
}
