//! Why training cannot go on.

use std::path::{Path, PathBuf};

use super::Stage;
use crate::agent::Fault;
use crate::eval::net::weights::{WIDEST, WIDTH_STEP};
use crate::eval::net::{NetError, Variants};

/// Why training cannot start or go on.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// A file cannot be read or written.
    #[error("cannot use {}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// The folder holds something else.
    #[error("{} is not empty, and holds no training run", .0.display())]
    Occupied(PathBuf),
    /// The folder has a run's nets or games, but not its log.
    #[error(
        "{0} holds a run that has lost its training.json; put that file back, or begin in another \
         folder with --from {0}/latest.safetensors"
    )]
    LogMissing(PathBuf),
    /// Another process runs a stage that only one may.
    #[error(
        "another process is running the {stage} stage in {}; to help it, add --stages play",
        path.display()
    )]
    Locked {
        /// The run's folder.
        path: PathBuf,
        /// The stage.
        stage: Stage,
    },
    /// No net has this width.
    #[error("a net's width must be a multiple of {WIDTH_STEP}, up to {WIDEST}, and not {0}")]
    Width(usize),
    /// A file of the run has been cut short or changed.
    #[error("{} is damaged: {reason}", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The run is from a later release.
    #[error("{} has format version {found}, and this release reads versions up to {known}", path.display())]
    Version {
        /// The run's log.
        path: PathBuf,
        /// Its version.
        found: u32,
        /// The newest version that this release reads.
        known: u32,
    },
    /// A net cannot be used.
    #[error("cannot use the net {}", path.display())]
    Net {
        /// The net's file.
        path: PathBuf,
        /// What is wrong with it.
        source: NetError,
    },
    /// A net to start from was given for a run that has begun.
    #[error("the run has begun, so it cannot start from another net")]
    Begun,
    /// Other games were asked for, in a run that has begun.
    #[error(
        "the run trains for {0}; for other games, begin in another folder, with --from to keep \
         what this one has learnt"
    )]
    OtherVariants(Variants),
    /// The net to start from is for another number of players.
    #[error("a net for {0} players cannot be trained for {1}")]
    Players(usize, usize),
    /// A search failed.
    #[error("self-play failed")]
    Search(#[from] Fault),
    /// The gate's match failed.
    #[error("the gate's match failed")]
    Gate(#[from] crate::arena::Error),
}

impl TrainError {
    pub(super) fn io(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }

    pub(super) fn damaged(path: &Path, reason: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), reason: reason.to_string() }
    }
}
