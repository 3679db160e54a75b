//! Why a contest cannot be played, or its records cannot be read.

use std::io;
use std::path::PathBuf;

use super::stats::SprtError;

/// Why a contest cannot be played, or its records cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum Error {
    /// The settings are out of range, or contradict each other.
    #[error("{0}")]
    Settings(String),

    #[error(transparent)]
    Sprt(#[from] SprtError),

    /// An agent could not be built, or its engine does not run.
    #[error("{0}")]
    CannotStart(String),

    #[error("{agent} forfeited {games} games in a row; in the last, it {last}")]
    Faults { agent: String, games: u32, last: String },

    #[error("{} exists: add --resume to continue it, or --overwrite to replace it", .0.display())]
    Exists(PathBuf),

    #[error("{} is being written by another run", .0.display())]
    Locked(PathBuf),

    #[error("cannot open {}: {reason}", path.display())]
    Open { path: PathBuf, reason: io::Error },

    #[error("cannot write {}: {reason}", path.display())]
    Write { path: PathBuf, reason: io::Error },

    #[error("{}, line {line}: {reason}", path.display())]
    Record { path: PathBuf, line: u64, reason: String },

    #[error("{} is from another run: {difference}", path.display())]
    OtherRun { path: PathBuf, difference: String },

    #[error("cannot start the threads: {0}")]
    Threads(String),
}

impl Error {
    /// Whether the request itself was wrong, as opposed to a failure while it was carried out.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Open { reason, .. } => !crate::disk::is_full(reason),
            Self::Faults { .. } | Self::Write { .. } | Self::Threads(_) => false,
            _ => true,
        }
    }

    pub(super) fn opening(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |reason| Self::Open { path: path.into(), reason }
    }
}
