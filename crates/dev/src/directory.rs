//! The data directory: its lock, its files, and what is done when one of them cannot be trusted.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use futures::future::OptionFuture;
use throng_local::{Damage, Engine, Stream};

/// The suffixes of the files that make up one SQLite database.
const SQLITE_FILES: [&str; 3] = ["-shm", "-wal", ""];

/// Out of the way of `rm log.*`, which must not remove the evidence with the log.
const WATERMARKS: &str = "witness";

/// A store of this size is read in under a second. A larger one is read while the server runs.
const CHECKED_FIRST_BYTES_MAX: u64 = 64 << 20;

/// A directory that no other process uses. The system lets go of it however this one ends.
pub struct DataDirectory {
    path: PathBuf,
    lock: File,
    is_store_checked: bool,
}

impl Drop for DataDirectory {
    /// Closing it is not enough while a child that another thread is starting has a copy.
    fn drop(&mut self) {
        self.lock.unlock().ok();
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Store,
    Log,
}

impl Part {
    const ALL: [Self; 2] = [Self::Store, Self::Log];

    fn name(self) -> &'static str {
        match self {
            Self::Store => "store",
            Self::Log => "log",
        }
    }

    fn salvage_means(self, damage: &Damage) -> &'static str {
        match (self, damage) {
            (Self::Store, Damage::Corrupt(_)) => "the store starts empty",
            (Self::Store, _) => {
                "no poll that is uncertified now can be certified, and the newest orders, takes \
                 and adds may be gone"
            }
            (Self::Log, _) => {
                "no buffered poll that is undrained now can be certified, and the newest buffered \
                 adds may be gone"
            }
        }
    }
}

impl DataDirectory {
    pub fn claim(path: &Path) -> anyhow::Result<Self> {
        let unusable = || format!("cannot use {} as the data directory", path.display());
        fs::create_dir_all(path.join(WATERMARKS)).with_context(unusable)?;
        let lock = File::create(path.join("lock")).with_context(unusable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.to_owned(), lock, is_store_checked: true }),
            Err(TryLockError::WouldBlock) => bail!(
                "the data directory {} is in use by another `throng dev`; \
                 stop that one, or pass another --data-dir",
                path.display()
            ),
            Err(TryLockError::Error(error)) => Err(error).with_context(unusable),
        }
    }

    /// Fails if one of `parts` has been damaged or has lost writes, unless told to salvage it.
    /// [`finish_check`](Self::finish_check) must follow.
    pub fn check(&mut self, parts: &[Part], salvage: bool) -> anyhow::Result<()> {
        let bytes = self.file(Part::Store, "").metadata().map_or(0, |file| file.len());
        self.is_store_checked =
            bytes <= CHECKED_FIRST_BYTES_MAX || salvage || self.damage_note().exists();
        let mut damaged = Vec::new();
        for &part in parts {
            let check = match part {
                Part::Store if self.is_store_checked => Engine::check,
                Part::Store => Engine::check_briefly,
                Part::Log => Stream::check,
            };
            match check(&self.file(part, ""), &self.watermark(part)) {
                Ok(()) if part == Part::Log && self.has_outlived_its_log() => {
                    damaged.push((part, Damage::Corrupt("it is missing".into())));
                }
                Ok(()) => {}
                Err(damage @ Damage::Unreadable(_)) => bail!(self.describe(part, &damage)),
                Err(damage) => damaged.push((part, damage)),
            }
        }
        if damaged.is_empty() {
            return Ok(remove_if_present(&self.damage_note())?);
        }
        let causes = join(&damaged, |part, damage| self.describe(part, damage));
        let effects = join(&damaged, |part, damage| part.salvage_means(damage).to_owned());
        if !salvage {
            return Err(refusal(&causes, &effects));
        }
        let copy =
            self.keep_copy().context("cannot copy the data directory before salvaging it")?;
        for (part, damage) in &damaged {
            self.salvage(*part, damage).context("cannot salvage the data directory")?;
        }
        tracing::warn!("{causes}. It is salvaged, so {effects}. A copy is in {}", copy.display());
        Ok(())
    }

    /// Reads the store that `engine` has open, if that was left for later.
    pub fn finish_check(
        &self,
        engine: &Engine,
    ) -> impl Future<Output = anyhow::Result<()>> + use<> {
        let check = (!self.is_store_checked).then(|| engine.check_in_use());
        let (file, note) = (self.file(Part::Store, ""), self.damage_note());
        async move {
            let Some(Err(damage)) = OptionFuture::from(check).await else { return Ok(()) };
            let cause = format!("{} {damage}", file.display());
            ensure!(!matches!(damage, Damage::Unreadable(_)), cause);
            File::create(note).ok();
            Err(refusal(&cause, Part::Store.salvage_means(&damage)))
        }
    }

    /// The log is made before the store. The reverse proves nothing: a log may have fed another server.
    fn has_outlived_its_log(&self) -> bool {
        self.watermark(Part::Store).exists() && !self.file(Part::Log, "").exists()
    }

    pub fn open_store(&self) -> anyhow::Result<Engine> {
        Ok(Engine::open_with_watermark(&self.file(Part::Store, ""), &self.watermark(Part::Store))?)
    }

    pub fn open_log(&self) -> anyhow::Result<Stream> {
        Ok(Stream::open_with_watermark(&self.file(Part::Log, ""), &self.watermark(Part::Log))?)
    }

    /// Whether `part` was salvaged, now or by a start that ended before it had marked the polls.
    pub fn has_lost(&self, part: Part) -> io::Result<bool> {
        self.loss_note(part).try_exists()
    }

    pub fn forget_loss(&self, part: Part) -> io::Result<()> {
        remove_if_present(&self.loss_note(part))
    }

    fn salvage(&self, part: Part, damage: &Damage) -> io::Result<()> {
        File::create(self.loss_note(part))?.sync_all()?;
        if let Damage::Corrupt(_) = damage {
            for suffix in SQLITE_FILES {
                remove_if_present(&self.file(part, suffix))?;
            }
        }
        Ok(())
    }

    /// With its watermarks, so that the copy is refused in its turn.
    fn keep_copy(&self) -> io::Result<PathBuf> {
        let places = (1..).map(|number| self.path.join(format!("damaged-{number}")));
        let copy = places.into_iter().find(|place| !place.exists()).expect("there is no last");
        fs::create_dir_all(copy.join(WATERMARKS))?;
        for part in Part::ALL {
            let files = SQLITE_FILES.map(|suffix| self.file(part, suffix));
            for file in files.into_iter().chain([self.watermark(part)]).filter(|file| file.exists())
            {
                fs::copy(&file, copy.join(file.strip_prefix(&self.path).expect("it is ours")))?;
            }
        }
        Ok(copy)
    }

    fn describe(&self, part: Part, damage: &Damage) -> String {
        format!("{} {damage}", self.file(part, "").display())
    }

    fn file(&self, part: Part, suffix: &str) -> PathBuf {
        self.path.join(format!("{}.sqlite{suffix}", part.name()))
    }

    fn watermark(&self, part: Part) -> PathBuf {
        self.path.join(WATERMARKS).join(part.name())
    }

    fn loss_note(&self, part: Part) -> PathBuf {
        self.watermark(part).with_extension("lost")
    }

    /// Has the next start read the store before it acknowledges anything.
    fn damage_note(&self) -> PathBuf {
        self.watermark(Part::Store).with_extension("damaged")
    }
}

fn refusal(causes: &str, effects: &str) -> anyhow::Error {
    anyhow!(
        "{causes}. If you have the files as they were, put them back. Otherwise pass --salvage, \
         which keeps a copy of the directory and goes on: {effects}"
    )
}

fn join(damaged: &[(Part, Damage)], say: impl Fn(Part, &Damage) -> String) -> String {
    damaged.iter().map(|(part, damage)| say(*part, damage)).collect::<Vec<_>>().join("; ")
}

fn remove_if_present(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}
