//! A training run on disk. Each file is replaced whole, and the log last, so any interruption
//! loses at most the generation in progress.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::sample::Sample;
use super::{Generation, Recipe, TrainError};
use crate::eval::net::weights::Weights;

/// The version of the folder's layout, of the log and of the samples.
const VERSION: u32 = 1;
const LOG: &str = "training.json";
const LOCK: &str = "training.lock";
/// The net that last passed the gate, which plays the games.
pub const NET: &str = "net.safetensors";
/// The net that fitting goes on from.
pub(super) const LATEST: &str = "latest.safetensors";
pub(super) const PLOT: &str = "progress.svg";

#[derive(Serialize, Deserialize)]
pub(super) struct Log {
    version: u32,
    pub recipe: Recipe,
    /// The checksum of the net that the run began from.
    pub from: Option<String>,
    pub generations: Vec<Generation>,
}

impl Log {
    pub fn new(recipe: Recipe, from: Option<String>) -> Self {
        Self { version: VERSION, recipe, from, generations: Vec::new() }
    }
}

pub(super) struct Folder {
    path: PathBuf,
    _lock: File,
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> TrainError {
    move |source| TrainError::Io { path: path.to_owned(), source }
}

pub(super) fn read_net(path: &Path) -> Result<Box<Weights>, TrainError> {
    Weights::read(path).map_err(|source| TrainError::Net { path: path.to_owned(), source })
}

impl Folder {
    /// Opens the run in `path`, which may be missing or empty, for this process alone.
    pub fn open(path: &Path) -> Result<Self, TrainError> {
        // A file that is in the way shows as no directory when it is read.
        if !path.exists() {
            fs::create_dir_all(path).map_err(failed(path))?;
        }
        let is_ours = path.join(LOCK).exists() || path.join(LOG).exists();
        if !is_ours && fs::read_dir(path).map_err(failed(path))?.next().is_some() {
            return Err(TrainError::Occupied(path.to_owned()));
        }
        let lock = File::create(path.join(LOCK)).map_err(failed(path))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => TrainError::Locked(path.to_owned()),
            TryLockError::Error(error) => failed(path)(error),
        })?;
        fs::create_dir_all(path.join("samples")).map_err(failed(path))?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), TrainError> {
        let (path, draft) = (self.path.join(name), self.path.join("draft"));
        let mut file = File::create(&draft).map_err(failed(&path))?;
        file.write_all(bytes)
            .and_then(|()| file.sync_all())
            .and_then(|()| fs::rename(draft, &path))
            .map_err(failed(&path))
    }

    /// The log, unless the run is new.
    pub fn read_log(&self) -> Result<Option<Log>, TrainError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let path = self.path.join(LOG);
        let text = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            text => text.map_err(failed(&path))?,
        };
        let damaged = |error: serde_json::Error| TrainError::Damaged {
            path: path.clone(),
            reason: error.to_string(),
        };
        match serde_json::from_slice(&text).map_err(damaged)? {
            Versioned { version: VERSION } => {
                serde_json::from_slice(&text).map(Some).map_err(damaged)
            }
            Versioned { version } => {
                Err(TrainError::Version { path, found: version, known: VERSION })
            }
        }
    }

    pub fn write_log(&self, log: &Log) -> Result<(), TrainError> {
        self.write(LOG, &serde_json::to_vec_pretty(log).expect("a log is plain data"))
    }

    pub fn read_weights(&self, name: &str) -> Result<Box<Weights>, TrainError> {
        read_net(&self.path.join(name))
    }

    /// A generation's samples: none if they have been deleted to make room.
    pub fn read_samples(&self, generation: &Generation) -> Result<Vec<Sample>, TrainError> {
        let path = self.path.join(samples_name(generation.number));
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            bytes => bytes.map_err(failed(&path))?,
        };
        if bytes.len() != generation.samples.saturating_mul(size_of::<Sample>()) {
            return Err(TrainError::Damaged {
                path,
                reason: format!("it should hold {} samples", generation.samples),
            });
        }
        Ok(bytemuck::pod_collect_to_vec(&bytes))
    }

    pub fn write_samples(&self, number: usize, samples: &[Sample]) -> Result<(), TrainError> {
        self.write(&samples_name(number), bytemuck::cast_slice(samples))
    }
}

fn samples_name(number: usize) -> String {
    format!("samples/{number:05}.bin")
}
