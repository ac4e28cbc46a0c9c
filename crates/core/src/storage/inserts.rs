//! Inserts that are in flight together in one environment share their calls.
//!
//! `BatchWriteItem` takes no conditions, and a transaction costs double and fails as one. A PartiQL
//! `INSERT` fails by itself if its item exists, costs what a put does, and goes 25 to a call.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use aws_sdk_dynamodb::types::{BatchStatementErrorCodeEnum, BatchStatementResponse};

use super::fault::Fault;
use super::{Call, Failures, Group, Operation, Outcome, WRITE_TIME_MIN, Write};
use crate::base::Result;

const STATEMENTS_MAX: usize = 25;

/// Sharing saves only processor time, so an insert hardly waits for the call ahead of it.
const WAIT_MAX: Duration = Duration::from_millis(2);

pub(crate) struct Inserts(Group<Arc<Write>, Arc<[Fate]>>);

impl Default for Inserts {
    fn default() -> Self {
        Self(Group::of_at_most(STATEMENTS_MAX).waiting_at_most(WAIT_MAX))
    }
}

#[derive(Clone)]
enum Fate {
    Known(Outcome),
    /// The item exists. DynamoDB does not return it.
    Taken,
    /// It was not applied, and must go by itself.
    Left,
}

impl Operation<'_> {
    /// [`write`](Self::write) for a [`Write::insert`], whose first try is shared with `others`.
    pub(crate) async fn insert(
        &self,
        others: &Inserts,
        insert: Write,
    ) -> Result<Result<(), Failures>> {
        let insert = Arc::new(insert);
        let send = |all: Vec<_>| async move { Arc::<[_]>::from(self.send_each(&all).await) };
        let shared = others.0.join(self, insert.clone(), send).await;
        let first = match shared.map_or(Fate::Known(Outcome::Unknown), |(all, at)| all[at].clone())
        {
            Fate::Known(outcome) => Some(self.note(outcome)),
            Fate::Taken => (self.consistent().get(insert.key()).await?)
                .map(|item| Outcome::Failed(Failures::of_one(item))),
            Fate::Left => None,
        };
        self.write_after(first, std::slice::from_ref(&*insert)).await
    }
}

impl Call<'_> {
    /// Sends each once at most.
    async fn send_each(&self, inserts: &[Arc<Write>]) -> Vec<Fate> {
        if let [alone] = inserts {
            let outcome = self.send(std::slice::from_ref(&**alone)).await;
            return vec![outcome.map_or(Fate::Left, Fate::Known)];
        }
        // DynamoDB refuses a whole call that names an item twice.
        let mut keys = HashSet::new();
        let places: Vec<_> = (0..inserts.len())
            .filter(|&at| keys.insert((&inserts[at].key().partition.pk, &inserts[at].key().sk)))
            .collect();
        let sent = self.send_statements(places.iter().map(|&at| &*inserts[at]).collect()).await;
        let mut fates = vec![Fate::Left; inserts.len()];
        places.iter().zip(sent).for_each(|(&at, fate)| fates[at] = fate);
        fates
    }

    async fn send_statements(&self, inserts: Vec<&Write>) -> Vec<Fate> {
        let all = |fate| vec![fate; inserts.len()];
        let statements = inserts.iter().map(|it| it.as_statement(self.env.tables()));
        let statements: Option<Vec<_>> = statements.collect();
        if statements.is_none() || self.remaining() < WRITE_TIME_MIN {
            return all(Fate::Left);
        }
        let request = self.env.client().batch_execute_statement().set_statements(statements);
        let fates: Vec<_> = match self.exchange(request).await {
            Ok(output) => output.responses().iter().map(Fate::of_statement).collect(),
            Err(fault) => return all(Fate::of_fault(fault)),
        };
        // One call's trouble counts once, however many statements it held.
        if let Some(Fate::Known(Outcome::Contended(contention))) =
            fates.iter().find(|fate| matches!(fate, Fate::Known(Outcome::Contended(_))))
        {
            self.note_setback(Some(contention.cause));
        } else if fates.iter().any(|fate| matches!(fate, Fate::Known(Outcome::Unknown))) {
            self.note_setback(None);
        }
        if fates.len() == inserts.len() { fates } else { all(Fate::Known(Outcome::Unknown)) }
    }
}

impl Fate {
    fn of_statement(response: &BatchStatementResponse) -> Self {
        use BatchStatementErrorCodeEnum::{AccessDenied, DuplicateItem};
        match response.error().map(|error| error.code()) {
            None => Self::Known(Outcome::Applied),
            Some(Some(DuplicateItem)) => Self::Taken,
            Some(Some(AccessDenied)) => Self::Left,
            Some(code) => Self::of_fault(
                code.and_then(|code| Fault::of_code(code.as_str(), 0)).unwrap_or(Fault::Unknown),
            ),
        }
    }

    fn of_fault(fault: Fault) -> Self {
        match fault {
            Fault::Contended(contention) => Self::Known(Outcome::Contended(contention)),
            Fault::Unknown => Self::Known(Outcome::Unknown),
            Fault::Conditions(_) | Fault::Broken(_) => Self::Left,
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::future::join_all;
    use throng_local::{Engine, Realistic};

    use super::*;
    use crate::storage::{BULK_BUDGET, Env, Table, Tables, client};

    #[tokio::test(start_paused = true)]
    async fn inserts_share_calls_at_the_price_of_puts_and_each_has_its_own_outcome() {
        let (store, tables) = (Realistic::over(&Engine::memory(), 1), Tables::named("throng"));
        let env = Env::new(client(store.sdk_config()), tables);
        env.tables().create_if_missing(env.client()).await.unwrap();
        let (op, others) = (env.operation(BULK_BUDGET), Inserts::default());
        let insert = async |number: u64, by: &str| {
            let write = Write::mark(Table::Main.partition(number.to_string()).key("-"));
            let met = op.insert(&others, write.with("by", by).if_absent()).await.unwrap().err();
            met.map(|met| met.first().text("by").unwrap().to_owned())
        };
        assert_eq!(insert(7, "earlier").await, None);

        let crowd = (0..51).map(|number| insert(number, "first")).chain([insert(9, "twin")]);
        let met = join_all(crowd).await;

        let refused = met.iter().enumerate().filter_map(|(at, by)| Some((at, by.as_deref()?)));
        assert_eq!(Vec::from_iter(refused), [(7, "earlier"), (51, "first")]);
        // The earlier, one that went alone, two batches, a read of the earlier, and the twin.
        let usage = store.usage();
        assert_eq!((usage.calls, usage.write_units), (6, 53.0));
    }
}
