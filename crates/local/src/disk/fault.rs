//! Remembers that a file cannot be written, for as long as that is so.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::sibling;

/// Errors reach here as text, which is all that dynoxide passes on of SQLite's.
const FULL: [&str; 2] = ["disk is full", "No space left"];
const FAILED: [&str; 3] = ["I/O error", "malformed", "not a valid database"];

/// A full disk counts as mended once it has this much room.
const ROOM_BYTES: usize = 1 << 20;
const PROBE_PAUSE: Duration = Duration::from_secs(1);

/// Why a store or a log in a file takes no writes.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DiskFault {
    /// This ends by itself once there is room.
    #[error("the disk that holds {} is full", .0.display())]
    Full(PathBuf),
    /// This lasts until the file is opened again.
    #[error("{} cannot be used, because it is damaged or its disk is failing or full: {}", .0.display(), .1)]
    Failed(PathBuf, String),
}

pub(super) struct Alarm {
    path: PathBuf,
    /// With the time at which it was last seen to hold.
    fault: Mutex<Option<(DiskFault, Instant)>>,
}

impl Alarm {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), fault: Mutex::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Raises the alarm if this error is the file's or the disk's.
    pub fn notice(&self, error: &str) {
        if FULL.iter().any(|words| error.contains(words)) {
            self.raise(DiskFault::Full(self.path.clone()));
        } else if FAILED.iter().any(|words| error.contains(words)) {
            self.fail(error);
        }
    }

    pub fn fail(&self, cause: impl ToString) {
        self.raise(DiskFault::Failed(self.path.clone(), cause.to_string()));
    }

    fn raise(&self, fault: DiskFault) {
        let mut current = self.fault.lock();
        if let (None, _) | (Some((DiskFault::Full(_), _)), DiskFault::Failed(..)) =
            (&*current, &fault)
        {
            tracing::error!("{fault}");
            *current = Some((fault, Instant::now()));
        }
    }

    pub fn fault(&self) -> Option<DiskFault> {
        let mut current = self.fault.lock();
        if let Some((DiskFault::Full(_), seen_at)) = &mut *current
            && seen_at.elapsed() > PROBE_PAUSE
        {
            *seen_at = Instant::now();
            current.take_if(|_| self.has_room());
        }
        current.as_ref().map(|(fault, _)| fault.clone())
    }

    fn has_room(&self) -> bool {
        let probe = sibling(&self.path, "-probe");
        let written = File::create(&probe).and_then(|mut file| {
            file.write_all(&vec![0xff; ROOM_BYTES])?;
            file.sync_data()
        });
        fs::remove_file(probe).ok();
        written.is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_mended_by_room_and_a_failure_is_not() {
        let directory = tempfile::tempdir().unwrap();
        let alarm = Alarm::new(&directory.path().join("later/store"));
        let probed = || {
            alarm.fault.lock().iter_mut().for_each(|(_, at)| *at -= 2 * PROBE_PAUSE);
            alarm.fault()
        };
        alarm.notice("database is locked");
        assert!(alarm.fault().is_none());

        alarm.notice("backend: database or disk is full");
        assert!(matches!(probed(), Some(DiskFault::Full(_))));
        fs::create_dir(directory.path().join("later")).unwrap();
        assert!(probed().is_none());

        alarm.notice("disk I/O error");
        alarm.notice("database or disk is full");
        assert!(matches!(probed(), Some(DiskFault::Failed(..))));
    }
}
