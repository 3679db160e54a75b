//! Why a position was not solved.

use std::io;
use std::path::PathBuf;

use bytesize::ByteSize;

/// Why a [`Solver`](super::Solver) gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum SolveError {
    /// With four players, a result depends on whom the losers favour.
    #[error("only games of two players can be solved")]
    FourPlayers,
    /// There is nothing left to solve.
    #[error("the game is over")]
    Finished,
    /// The tables would not fit. Nothing has been solved yet.
    #[error("solving this position needs {} of memory, and the limit is {}", size(*.needed), size(*.limit))]
    Memory {
        /// The bytes needed, or `u64::MAX` if that is too few.
        needed: u64,
        /// The bytes allowed.
        limit: u64,
    },
    /// A table entry has four bits for each mover. Only a huge table could need more.
    #[error("the walls in hand can be split between the players in too many ways")]
    TooManySplits,
    /// The system would not hand out memory that was within the limit.
    #[error("cannot allocate a table")]
    Allocation(#[source] io::Error),
    /// A checkpoint could not be read or written.
    #[error("cannot use the checkpoint {}", .0.display())]
    Checkpoint(PathBuf, #[source] io::Error),
    /// The stop flag was raised.
    #[error("stopped")]
    Stopped,
}

fn size(bytes: u64) -> String {
    let prefix = if bytes == u64::MAX { "more than " } else { "" };
    format!("{prefix}{}", ByteSize(bytes).display().si())
}
