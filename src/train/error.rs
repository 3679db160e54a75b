//! Why training cannot go on.

use std::path::PathBuf;

use crate::agent::Fault;
use crate::eval::net::NetError;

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
    /// Another process is training in the folder.
    #[error("another process is training in {}", .0.display())]
    Locked(PathBuf),
    /// A file of the run has been cut short or changed.
    #[error("{} is damaged: {reason}", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The run is from a later release.
    #[error("{} has format version {found}, and this release reads version {known}", path.display())]
    Version {
        /// The run's log.
        path: PathBuf,
        /// Its version.
        found: u32,
        /// The version that this release reads.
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
    /// A search failed.
    #[error("self-play failed")]
    Search(#[from] Fault),
    /// The gate's match failed.
    #[error("the gate's match failed")]
    Gate(#[from] crate::arena::Error),
}
