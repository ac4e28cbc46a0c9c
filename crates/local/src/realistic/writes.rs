//! Single writes, batches and transactions.

use std::ops::RangeInclusive;
use std::time::Duration;

use futures::future::{join_all, try_join_all};
use serde_json::{Value, json};
use tokio::time::Instant;

use super::Call;
use super::backend::{Outcome, Refusal};
use super::capacity::Direction::{self, Write};
use super::items::Change;
use super::meter::{size, write_units};
use super::reads::push;
use super::request::Target;
use super::tables::Limit;

const WRITE_MS: RangeInclusive<u64> = 2..=5;
/// A transaction is recorded, then holds its items while it prepares and while it commits.
const RECORD_MS: RangeInclusive<u64> = 2..=5;
const PREPARE_MS: RangeInclusive<u64> = 4..=8;
const COMMIT_MS: u64 = 4;
const SLOW_COMMIT_MS: RangeInclusive<u64> = 50..=600;
const REPLICA_LAG_MS: RangeInclusive<u64> = 0..=10;
const STALE_REPLICA_LAG_MS: RangeInclusive<u64> = 10..=500;

impl Call {
    pub(super) async fn write(&self, target: &Target<'_>, request: &Value) -> Outcome {
        self.service.network.wait(WRITE_MS).await;
        self.admit(Write, target)?;
        self.apply(target, request).await
    }

    async fn apply(&self, target: &Target<'_>, request: &Value) -> Outcome {
        let before = self.service.backend.image(target).await?;
        if self.service.items.lock().in_transaction(&target.id) {
            self.bill(target, &before, false, 1.0).await;
            self.record(|usage| usage.conflicts += 1);
            return Err(Refusal::new("TransactionConflictException", "Transaction is ongoing"));
        }
        let outcome = self.service.backend.send(target.action, request).await;
        self.bill(target, &before, outcome.is_ok(), 1.0).await;
        if outcome.is_ok() {
            self.note_change(target, before, 0);
        }
        outcome
    }

    pub(super) async fn batch_write(&self, targets: &[Target<'_>]) -> Outcome {
        let outcomes = join_all(targets.iter().map(|target| async move {
            self.service.network.wait(WRITE_MS).await;
            self.admit_to_batch(Write, target)?;
            let (action, field) = match target.part.get("PutRequest") {
                Some(_) => ("PutItem", "Item"),
                None => ("DeleteItem", "Key"),
            };
            let request = json!({ "TableName": target.table, field: target.key });
            self.apply(&Target { action, id: target.id.clone(), ..*target }, &request).await
        }))
        .await;

        let none_written = outcomes.iter().all(Result::is_err);
        let (mut unprocessed, mut throttled) = (json!({}), None);
        for (target, outcome) in targets.iter().zip(outcomes) {
            let Err(refusal) = outcome else { continue };
            if !refusal.is("ThrottlingException") && !refusal.is("TransactionConflictException") {
                return Err(refusal);
            }
            push(&mut unprocessed[target.table], target.part.clone());
            throttled = Some(refusal).filter(|it| it.is("ThrottlingException")).or(throttled);
        }
        if none_written {
            let conflict = || Refusal::throttled(Write, Limit::KeyRange, targets[0].table);
            return Err(throttled.unwrap_or_else(conflict));
        }
        Ok(json!({ "UnprocessedItems": unprocessed }))
    }

    /// Each statement lands in its own time, and has its own error.
    pub(super) async fn insert_each(&self, targets: &[Target<'_>]) -> Value {
        let responses = join_all(targets.iter().map(|target| async move {
            self.service.network.wait(WRITE_MS).await;
            let put = Target { action: "PutItem", id: target.id.clone(), ..*target };
            let outcome = match self.admit_to_batch(Write, target) {
                Ok(()) => self.apply(&put, target.part).await,
                Err(throttled) => Err(throttled),
            };
            let code = match outcome {
                // An error inside DynamoDB does not show that nothing was written.
                Ok(_) if self.service.network.strikes(|faults| faults.unprocessed) => {
                    "InternalServerError"
                }
                Ok(_) => return json!({ "TableName": target.table }),
                Err(it) if it.is("ConditionalCheckFailedException") => "DuplicateItem",
                Err(it) if it.is("ThrottlingException") => "ThrottlingError",
                Err(it) if it.is("TransactionConflictException") => "TransactionConflict",
                Err(it) if it.status >= 500 => "InternalServerError",
                Err(_) => "ValidationError",
            };
            json!({ "TableName": target.table, "Error": { "Code": code } })
        }));
        json!({ "Responses": responses.await })
    }

    pub(super) async fn transact_write(&self, targets: &[Target<'_>], request: &Value) -> Outcome {
        let token = request["ClientRequestToken"].as_str();
        if token.is_some_and(|token| !self.service.items.lock().begin(token)) {
            return Err(Refusal::new("TransactionInProgressException", "The token is in use"));
        }
        let outcome = self.hold_and_commit(targets, request).await;
        token.inspect(|token| self.service.items.lock().end(token));
        outcome
    }

    async fn hold_and_commit(&self, targets: &[Target<'_>], request: &Value) -> Outcome {
        self.service.network.wait(RECORD_MS).await;
        self.admit_transaction(Write, targets)?;
        // Even a transaction that is about to be cancelled holds the items that it did get.
        let held: Vec<_> =
            targets.iter().map(|target| self.service.items.lock().hold(&target.id)).collect();
        self.service.network.wait(PREPARE_MS).await;
        let network = &self.service.network;
        let commit_ms = match network.strikes(|faults| faults.slow) {
            true => network.millis(SLOW_COMMIT_MS).as_millis() as u64,
            false => COMMIT_MS,
        };
        let outcome = self.commit(targets, &held, request, commit_ms).await;
        if outcome.is_ok() {
            network.wait(commit_ms..=commit_ms).await;
        }
        let mut items = self.service.items.lock();
        for (target, _) in targets.iter().zip(held).filter(|(_, held)| *held) {
            items.release(&target.id);
        }
        outcome
    }

    async fn commit(
        &self,
        targets: &[Target<'_>],
        held: &[bool],
        request: &Value,
        commit_ms: u64,
    ) -> Outcome {
        let backend = &self.service.backend;
        let images = try_join_all(targets.iter().map(|target| backend.image(target))).await?;
        let outcome = match self.cancel_unless_all(held) {
            Ok(()) => backend.send("TransactWriteItems", request).await,
            Err(cancelled) => Err(cancelled),
        };
        for (target, before) in targets.iter().zip(images) {
            self.bill(target, &before, outcome.is_ok(), 2.0).await;
            if outcome.is_ok() {
                self.note_change(target, before, commit_ms);
            }
        }
        outcome
    }

    pub(super) fn admit_transaction(
        &self,
        direction: Direction,
        targets: &[Target],
    ) -> Outcome<()> {
        let admitted: Vec<_> =
            targets.iter().map(|target| self.admit(direction, target).is_ok()).collect();
        cancel_for("ThrottlingError", &admitted)
    }

    /// Cancels a transaction for a conflict, unless every one of its items was free.
    pub(super) fn cancel_unless_all(&self, free: &[bool]) -> Outcome<()> {
        cancel_for("TransactionConflict", free)
            .inspect_err(|_| self.record(|usage| usage.conflicts += 1))
    }

    /// A write costs the larger of the item before and after, whether or not it is applied.
    async fn bill(&self, target: &Target<'_>, before: &Value, applied: bool, multiple: f64) {
        let before = size(before);
        let after = match target.action {
            "PutItem" => size(target.key),
            "UpdateItem" if applied && may_outgrow_its_units(target, before) => {
                self.service.backend.image(target).await.map_or(0, |after| size(&after))
            }
            _ => 0,
        };
        self.charge(Write, target, multiple * write_units(before.max(after)));
    }

    /// The item commits at some moment of the `commit_ms` that its whole write takes.
    fn note_change(&self, target: &Target, before: Value, commit_ms: u64) {
        let network = &self.service.network;
        let stale = network.strikes(|faults| faults.stale_read);
        let applied_at = Instant::now();
        let committed_at = applied_at + network.millis(0..=commit_ms);
        let settled_at = applied_at + Duration::from_millis(commit_ms);
        let replicated_at = committed_at
            + network.millis(if stale { STALE_REPLICA_LAG_MS } else { REPLICA_LAG_MS });
        let change = Change { before, applied_at, committed_at, settled_at, replicated_at };
        self.service.items.lock().changed(&target.id, change);
    }
}

fn cancel_for(code: &str, passed: &[bool]) -> Outcome<()> {
    if passed.iter().all(|&passed| passed) {
        return Ok(());
    }
    let codes: Vec<_> = passed.iter().map(|&passed| if passed { "None" } else { code }).collect();
    Err(Refusal::cancelled(&codes))
}

/// Saves reading most items back: an update adds no more than its request holds.
fn may_outgrow_its_units(update: &Target, bytes: usize) -> bool {
    write_units(bytes + update.part.to_string().len()) > write_units(bytes)
}
