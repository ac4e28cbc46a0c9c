//! Group commit: the calls that are waiting run in turn on one thread, and share one sync of the disk.

use std::error::Error;
use std::fs::File;
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use aws_smithy_runtime_api::client::orchestrator::HttpResponse;
use parking_lot::{Mutex, MutexGuard};
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::check::{self, Contents, Damage};
use super::fault::{Alarm, DiskFault};
use super::watermark::Watermark;
use super::{sibling, transaction};
use crate::wire;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Access {
    Read,
    Write,
}

/// What has the one connection to a file. A second one's commits would empty the first one's cache.
pub(crate) trait Database: Send + 'static {
    fn connection(&self) -> &Connection;
}

pub(crate) struct Journal<D> {
    queue: Mutex<Queue<D>>,
    /// Locked from the first call of a group until its commit.
    database: Arc<Mutex<D>>,
    files: Mutex<Files>,
    alarm: Alarm,
}

struct Queue<D> {
    calls: Vec<Call<D>>,
    has_worker: bool,
}

struct Call<D> {
    access: Access,
    work: Work<D>,
    reply: oneshot::Sender<HttpResponse>,
}

type Work<D> = Box<dyn FnOnce(&mut D) -> HttpResponse + Send>;

struct Files {
    /// SQLite writes this at each commit, and has been told not to sync it.
    write_ahead_log: File,
    watermark: Option<Watermark>,
}

impl<D: Database> Journal<D> {
    /// The journal of the database that `open` opens at `path`.
    pub fn open(
        path: &Path,
        watermark: Option<&Path>,
        open: impl FnOnce() -> Result<D, Box<dyn Error>>,
    ) -> Result<Arc<Self>, Box<dyn Error>> {
        let mut watermark = watermark.map(Watermark::open).transpose()?;
        let database = open()?;
        database.connection().execute_batch("PRAGMA synchronous = NORMAL")?;
        if let Some(watermark) = &mut watermark {
            watermark.adopt(database.connection())?;
        }
        let write_ahead_log = sibling(&path.canonicalize()?, "-wal");
        let write_ahead_log = File::options().write(true).open(write_ahead_log)?;
        Ok(Arc::new(Self {
            queue: Mutex::new(Queue { calls: Vec::new(), has_worker: false }),
            database: Arc::new(Mutex::new(database)),
            files: Mutex::new(Files { write_ahead_log, watermark }),
            alarm: Alarm::new(path),
        }))
    }

    pub fn database(&self) -> Arc<Mutex<D>> {
        self.database.clone()
    }

    pub fn fault(&self) -> Option<DiskFault> {
        self.alarm.fault()
    }

    /// Reads the whole file beside the calls, and takes no more writes if it does not pass.
    pub async fn check(&self, contents: Contents) -> Result<(), Damage> {
        let checked = check::check_in_use(self.alarm.path(), contents).await;
        checked.inspect_err(|damage| self.alarm.fail(format!("it {damage}")))
    }

    /// Does `work`, and gives its response once all that it wrote or saw is on disk. The work may
    /// leave a [`transaction`] open.
    pub async fn run(
        self: &Arc<Self>,
        access: Access,
        work: impl FnOnce(&mut D) -> HttpResponse + Send + 'static,
    ) -> HttpResponse {
        if access == Access::Read
            && let Some(mut database) = self.if_idle()
        {
            return self.perform(&mut database, work);
        }
        let (reply, response) = oneshot::channel();
        let had_worker = {
            let mut queue = self.queue.lock();
            queue.calls.push(Call { access, work: Box::new(work), reply });
            mem::replace(&mut queue.has_worker, true)
        };
        if !had_worker {
            // Not a thread of our own, because a paused clock waits only for tokio's.
            let worker = Worker(self.clone());
            tokio::task::spawn_blocking(move || drop(worker));
        }
        response.await.unwrap_or_else(failure)
    }

    /// With no worker, all that is in the database is on disk.
    fn if_idle(&self) -> Option<MutexGuard<'_, D>> {
        let queue = self.queue.lock();
        if queue.has_worker { None } else { self.database.try_lock() }
    }

    fn next_group(&self) -> Option<Vec<Call<D>>> {
        let mut queue = self.queue.lock();
        queue.has_worker = !queue.calls.is_empty();
        queue.has_worker.then(|| mem::take(&mut queue.calls))
    }

    fn perform(&self, database: &mut D, work: impl FnOnce(&mut D) -> HttpResponse) -> HttpResponse {
        let response = catch_unwind(AssertUnwindSafe(|| work(database)));
        let response = response.unwrap_or_else(|_| failure("the call panicked"));
        if response.status().is_server_error() {
            self.alarm.notice(&wire::message(&response));
            transaction::roll_back(database.connection());
        }
        response
    }

    fn commit(&self, group: Vec<Call<D>>) {
        let (fault, mut has_written) = (self.fault(), false);
        let mut database = self.database.lock();
        let mut responses: Vec<(oneshot::Sender<_>, _)> = Vec::with_capacity(group.len());
        for Call { access, work, reply } in group {
            if let (Access::Write, Some(fault)) = (access, &fault) {
                reply.send(failure(fault)).ok();
                continue;
            }
            let was_open = !database.connection().is_autocommit();
            let response = self.perform(&mut database, work);
            if was_open && response.status().is_server_error() {
                // What the calls before it wrote or saw may have been rolled back with it.
                for (reply, _) in responses.drain(..) {
                    reply.send(failure(wire::message(&response))).ok();
                }
            }
            has_written |= access == Access::Write;
            responses.push((reply, response));
        }
        let synced = if has_written { self.sync(database) } else { Ok(()) };
        if let Err(error) = &synced {
            self.alarm.notice(&error.to_string());
        }
        for (reply, response) in responses {
            reply.send(synced.as_ref().map_or_else(failure, |()| response)).ok();
        }
    }

    fn sync(&self, database: MutexGuard<'_, D>) -> Result<(), Box<dyn Error>> {
        let Files { write_ahead_log, watermark } = &mut *self.files.lock();
        let connection = database.connection();
        let progress = watermark.as_ref().map(|_| Watermark::count(connection)).transpose();
        let committed = transaction::commit(connection);
        drop(database);
        // The system forgets what it failed to sync, so a later success would prove nothing.
        write_ahead_log.sync_data().inspect_err(|error| self.alarm.fail(error))?;
        committed?;
        if let Some((watermark, progress)) = watermark.as_mut().zip(progress?) {
            watermark.record(progress)?;
        }
        Ok(())
    }
}

/// Empties the queue when it is dropped, which happens even if its runtime stops before running it.
struct Worker<D: Database>(Arc<Journal<D>>);

impl<D: Database> Drop for Worker<D> {
    fn drop(&mut self) {
        while let Some(group) = self.0.next_group() {
            self.0.commit(group);
        }
    }
}

fn failure(cause: impl ToString) -> HttpResponse {
    wire::error(500, "InternalServerError", &cause.to_string())
}

#[cfg(test)]
mod tests {
    use std::task::{Context, Waker};
    use std::time::Duration;

    use super::*;

    impl Database for Connection {
        fn connection(&self) -> &Connection {
            self
        }
    }

    fn journal(directory: &Path) -> Arc<Journal<Connection>> {
        let path = directory.join("numbers");
        let open = || {
            let connection = Connection::open(&path)?;
            connection.execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE numbers (n)")?;
            Ok(connection)
        };
        Journal::open(&path, None, open).unwrap()
    }

    fn insert(connection: &mut Connection) -> HttpResponse {
        transaction::join(connection).unwrap();
        connection.execute_batch("INSERT INTO numbers VALUES (1)").unwrap();
        wire::response(200, "{}")
    }

    #[tokio::test(start_paused = true)]
    async fn a_call_that_is_not_polled_or_that_panics_holds_up_nobody() {
        let directory = tempfile::tempdir().unwrap();
        let journal = journal(directory.path());

        let mut neglected = Box::pin(journal.run(Access::Write, insert));
        _ = neglected.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        assert!(journal.run(Access::Write, |_| panic!()).await.status().is_server_error());

        let next =
            tokio::time::timeout(Duration::from_secs(60), journal.run(Access::Write, insert));
        assert!(next.await.unwrap().status().is_success());
    }

    #[test]
    fn a_write_that_a_later_failure_rolls_back_is_not_acknowledged() {
        let directory = tempfile::tempdir().unwrap();
        let journal = journal(directory.path());
        let works: [Work<Connection>; 3] =
            [Box::new(insert), Box::new(|_| failure("no")), Box::new(insert)];
        let (group, responses): (Vec<_>, Vec<_>) = (works.into_iter())
            .map(|work| (work, oneshot::channel()))
            .map(|(work, (reply, response))| {
                (Call { access: Access::Write, work, reply }, response)
            })
            .unzip();

        journal.commit(group);

        let statuses = responses.into_iter().map(|mut it| it.try_recv().unwrap().status().as_u16());
        assert_eq!(Vec::from_iter(statuses), [500, 500, 200]);
        let reader = Connection::open(directory.path().join("numbers")).unwrap();
        assert_eq!(reader.query_row("SELECT count(*) FROM numbers", [], |row| row.get(0)), Ok(1));
    }
}
