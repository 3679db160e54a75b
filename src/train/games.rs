//! Files of self-play games.
//!
//! A file is a line that gives its format, then a [`Batch`] in the `postcard` encoding, then the
//! SHA-256 of all that.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::TrainError;
use super::selfplay::SelfPlayGame;

const FORMAT: &[u8] = b"quoridor-selfplay 1\n";
const EXTENSION: &str = "games";

/// Games that one net played at one depth.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Batch {
    pub sims: u64,
    pub games: Vec<SelfPlayGame>,
}

impl Batch {
    /// A file's name gives its number of games, so that they can be counted without reading them.
    pub fn file_name(&self, seed: u64) -> String {
        format!("{seed:016x}-{}.{EXTENSION}", self.games.len())
    }

    pub fn serialize(&self) -> Vec<u8> {
        let mut bytes = postcard::to_extend(self, FORMAT.to_vec()).expect("games are plain data");
        bytes.extend(Sha256::digest(&bytes));
        bytes
    }

    pub fn read(path: &Path) -> Result<Self, TrainError> {
        let bytes = fs::read(path).map_err(TrainError::io(path))?;
        let damaged = |reason| TrainError::damaged(path, reason);
        let (signed, checksum) =
            bytes.split_last_chunk::<32>().ok_or_else(|| damaged("it is cut short"))?;
        if Sha256::digest(signed)[..] != *checksum {
            return Err(damaged("its games do not match their checksum"));
        }
        let batch = signed.strip_prefix(FORMAT).and_then(|games| postcard::from_bytes(games).ok());
        batch.ok_or_else(|| damaged("it is not in the format of this release"))
    }
}

/// The files of games in `folder`, which need not exist, in order and with the number in each.
pub(super) fn list(folder: &Path) -> Result<Vec<(PathBuf, u64)>, TrainError> {
    let count = |path: &Path| {
        let stem = path.file_name()?.to_str()?.strip_suffix(EXTENSION)?.strip_suffix('.')?;
        stem.rsplit_once('-').filter(|_| !stem.starts_with('.'))?.1.parse().ok()
    };
    let mut files = Vec::new();
    if folder.exists() {
        for entry in fs::read_dir(folder).map_err(TrainError::io(folder))? {
            let path = entry.map_err(TrainError::io(folder))?.path();
            files.extend(count(&path).map(|games| (path, games)));
        }
    }
    files.sort();
    Ok(files)
}
