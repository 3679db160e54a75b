//! A training run on disk, which many processes may share.
//!
//! Files are replaced whole. A net changes together with the log: it is staged under the log's next
//! revision, and moved into place once the log is written. Whoever next takes the log finishes or
//! undoes a change that was cut short, so no generation is lost or fitted twice.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::games::{self, Batch};
use super::log::{Log, VERSION};
use super::{Stage, TrainError, plot, version_1};
use crate::disk;
use crate::eval::net::weights::Weights;

const LOG: &str = "training.json";
const LOG_LOCK: &str = "log.lock";
const FIT_LOCK: &str = "training.lock";
const GATE_LOCK: &str = "gate.lock";
/// The net that last passed the gate, which plays the games.
pub const NET: &str = "net.safetensors";
/// The net that fitting goes on from.
pub(super) const LATEST: &str = "latest.safetensors";
const PLOT: &str = "progress.svg";
const GAMES: &str = "games";
/// Where games wait to be fitted to.
const NEW_GAMES: &str = "games/new";

pub(super) struct Folder {
    path: PathBuf,
    _stage_locks: Vec<File>,
}

/// The log and the nets, which no other process changes while this is held.
pub(super) struct Guard<'a> {
    folder: &'a Folder,
    _lock: File,
    /// It is `None` until the run has begun.
    pub log: Option<Log>,
}

pub(super) fn read_net(path: &Path) -> Result<(Weights, String), TrainError> {
    Weights::read(path).map_err(|source| TrainError::Net { path: path.to_owned(), source })
}

fn create(path: &Path) -> Result<File, TrainError> {
    File::create(path).map_err(TrainError::io(path))
}

fn rename(from: &Path, to: &Path) -> Result<(), TrainError> {
    fs::rename(from, to).map_err(TrainError::io(from))
}

impl Folder {
    /// Opens the run in `path`, which may be missing or empty. Any number of processes may play in
    /// it, but only one may fit and only one may gate.
    pub fn open(path: &Path, stages: &[Stage]) -> Result<Self, TrainError> {
        // A file that is in the way shows as no directory when it is read.
        if !path.exists() {
            fs::create_dir_all(path).map_err(TrainError::io(path))?;
        }
        let has_files = fs::read_dir(path).map_err(TrainError::io(path))?.next().is_some();
        if has_files && ![LOG_LOCK, FIT_LOCK, LOG].iter().any(|name| path.join(name).exists()) {
            return Err(TrainError::Occupied(path.to_owned()));
        }
        // This comes first, to mark the folder for processes that start at the same moment.
        create(&path.join(LOG_LOCK))?;
        let lock = |(stage, name): (Stage, &str)| {
            let file = create(&path.join(name))?;
            file.try_lock().map(|()| file).map_err(|error| match error {
                TryLockError::WouldBlock => TrainError::Locked { path: path.to_owned(), stage },
                TryLockError::Error(error) => TrainError::io(path)(error),
            })
        };
        let sole = [(Stage::Fit, FIT_LOCK), (Stage::Gate, GATE_LOCK)].into_iter();
        let locks = sole.filter(|(stage, _)| stages.contains(stage)).map(lock);
        Ok(Self { path: path.to_owned(), _stage_locks: locks.collect::<Result<_, _>>()? })
    }

    /// Waits for the log, and reads it.
    pub fn lock(&self) -> Result<Guard<'_>, TrainError> {
        let lock = create(&self.path.join(LOG_LOCK))?;
        lock.lock().map_err(TrainError::io(&self.path))?;
        let guard = Guard { folder: self, _lock: lock, log: self.read_log()? };
        if guard.log.is_none()
            && [NET, LATEST, GAMES].iter().any(|name| self.path.join(name).exists())
        {
            return Err(TrainError::LogMissing(self.path.clone()));
        }
        guard.finish_commit()?;
        Ok(guard)
    }

    fn read_log(&self) -> Result<Option<Log>, TrainError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let path = self.path.join(LOG);
        let text = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            text => text.map_err(TrainError::io(&path))?,
        };
        let damaged = |error: serde_json::Error| TrainError::damaged(&path, error);
        let Versioned { version } = serde_json::from_slice(&text).map_err(damaged)?;
        if !(1..=VERSION).contains(&version) {
            return Err(TrainError::Version { path, found: version, known: VERSION });
        }
        let mut log = serde_json::from_slice(&text).map_err(damaged)?;
        if version == 1 {
            version_1::upgrade(&mut log);
        }
        Ok(Some(log))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), TrainError> {
        let path = self.path.join(name);
        disk::replace(&path, |file| file.write_all(bytes)).map_err(TrainError::io(&path))
    }

    /// Hands in the games that were played from `seed`.
    pub fn add_games(&self, batch: &Batch, seed: u64) -> Result<(), TrainError> {
        let new = self.path.join(NEW_GAMES);
        fs::create_dir_all(&new).map_err(TrainError::io(&new))?;
        self.write(&format!("{NEW_GAMES}/{}", batch.file_name(seed)), &batch.serialize())
    }

    fn games_of(&self, generation: usize) -> PathBuf {
        self.path.join(format!("{GAMES}/{generation:05}"))
    }

    /// The files of a generation's games: none if they have been deleted to make room.
    pub fn game_files(&self, generation: usize) -> Result<Vec<PathBuf>, TrainError> {
        Ok(games::list(&self.games_of(generation))?.into_iter().map(|(path, _)| path).collect())
    }

    /// Where format version 1 kept a generation's samples.
    pub fn samples_file(&self, generation: usize) -> PathBuf {
        self.path.join(format!("samples/{generation:05}.bin"))
    }
}

impl Guard<'_> {
    fn revision(&self) -> u64 {
        self.log.as_ref().map_or(0, |log| log.revision)
    }

    /// Moves into place the nets that were staged for this revision, and drops those for the next.
    fn finish_commit(&self) -> Result<(), TrainError> {
        for name in [NET, LATEST] {
            let path = |revision| self.folder.path.join(staged(name, revision));
            let (written, abandoned) = (path(self.revision()), path(self.revision() + 1));
            if written.exists() {
                rename(&written, &self.folder.path.join(name))?;
            }
            if abandoned.exists() {
                fs::remove_file(&abandoned).map_err(TrainError::io(&abandoned))?;
            }
        }
        Ok(())
    }

    /// Replaces the log and these `nets`, all or none.
    pub fn commit(&mut self, mut log: Log, nets: &[(&str, Vec<u8>)]) -> Result<(), TrainError> {
        log.revision = self.revision() + 1;
        for (name, bytes) in nets {
            self.folder.write(&staged(name, log.revision), bytes)?;
        }
        self.folder.write(LOG, &serde_json::to_vec_pretty(&log).expect("a log is plain data"))?;
        let chart = plot::progress(&log.generations);
        self.log = Some(log);
        self.finish_commit()?;
        self.folder.write(PLOT, chart.as_bytes())
    }

    /// The log of a run that has begun.
    pub fn log(&self) -> Result<Log, TrainError> {
        self.log.clone().ok_or_else(|| TrainError::LogMissing(self.folder.path.clone()))
    }

    pub fn latest(&self) -> Result<Weights, TrainError> {
        Ok(read_net(&self.folder.path.join(LATEST))?.0)
    }

    /// The net that plays the games, once there is one.
    pub fn best(&self) -> Result<Option<Weights>, TrainError> {
        let path = self.folder.path.join(NET);
        path.exists().then(|| Ok(read_net(&path)?.0)).transpose()
    }

    fn next_generation(&self) -> PathBuf {
        self.folder.games_of(self.log.as_ref().map_or(0, |log| log.generations.len()) + 1)
    }

    /// The games that have been played and not yet fitted to.
    pub fn waiting_games(&self) -> Result<u64, TrainError> {
        let (new, claimed) = (self.folder.path.join(NEW_GAMES), self.next_generation());
        let files = games::list(&new)?.into_iter().chain(games::list(&claimed)?);
        Ok(files.fold(0, |total, (_, games)| total.saturating_add(games)))
    }

    /// Gives the new games to the next generation.
    pub fn claim_games(&self) -> Result<(), TrainError> {
        let claimed = self.next_generation();
        fs::create_dir_all(&claimed).map_err(TrainError::io(&claimed))?;
        for (path, _) in games::list(&self.folder.path.join(NEW_GAMES))? {
            rename(&path, &claimed.join(path.file_name().expect("a listed file has a name")))?;
        }
        Ok(())
    }
}

fn staged(name: &str, revision: u64) -> String {
    format!("{name}.{revision}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::Recipe;

    #[test]
    fn a_net_changes_together_with_the_log_wherever_a_kill_lands() {
        let path = tempfile::tempdir().unwrap();
        let (path, folder) = (path.path(), Folder::open(path.path(), &Stage::ALL).unwrap());
        let (rate, variants) = (Recipe::default_rate(), Default::default());
        let log = Log::new(Recipe {
            games: None,
            time: None,
            sims: 16,
            seed: 1,
            width: 128,
            rate,
            variants,
        });
        let latest =
            || folder.lock().map(|_| fs::read_to_string(path.join(LATEST)).unwrap()).unwrap();
        folder.lock().unwrap().commit(log.clone(), &[(LATEST, b"old".into())]).unwrap();

        // Killed before the log is written: the net is dropped, and no later change brings it back.
        fs::write(path.join(staged(LATEST, 2)), "new").unwrap();
        folder.lock().unwrap().commit(log, &[]).unwrap();
        assert_eq!(latest(), "old");
        // Killed after it.
        fs::write(path.join(staged(LATEST, 2)), "new").unwrap();
        assert_eq!(latest(), "new");
    }
}
