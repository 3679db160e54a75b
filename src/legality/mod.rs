//! Which walls leave every player a path to their goal.
//!
//! Each algorithm is one file that implements [`Legality`], and one row of [`Algorithm::ALL`].

mod algorithm;
mod astar;
mod bridge;
mod brute;
mod cycle;
mod decremental;
mod erased;
mod filtered;
mod flood;
mod loops;
mod memo;
mod parity;
mod path;
mod path_search;
mod referee;
mod touch;

use bytemuck::{Pod, Zeroable};

use crate::board::{Board, Move, WallSet};
pub use algorithm::{Algorithm, UnknownAlgorithm};
pub use erased::Travelling;
pub(crate) use loops::{anchors, links};
pub use referee::Referee;

// Its name in version 0.1.0.
#[doc(hidden)]
pub use SearchCounter as Tally;

/// A wall-legality algorithm.
///
/// The implementing type is scratch space that stays with one thread and sees positions in any
/// order. What belongs to one position goes in its [`State`](Self::State).
pub trait Legality: Send + 'static {
    /// What is copied along with a position: plain data of at most [`Travelling::BYTES`], or `()`.
    type State: Pod;

    /// The state for a board that was not reached by a move.
    fn start(&mut self, _board: &mut Board) -> Self::State {
        Self::State::zeroed()
    }

    /// Brings `state` up to date with `mv`, which is about to be played on `board`.
    fn before_move(&mut self, _state: &mut Self::State, _board: &mut Board, _mv: Move) {}

    /// Those of `candidates`, which all fit on the board, that would leave some player no path.
    ///
    /// Mark it `#[inline(always)]` to have it compiled for the CPU that it runs on.
    fn stranding(
        &mut self,
        state: &mut Self::State,
        board: &mut Board,
        candidates: WallSet,
        counter: &mut impl SearchCounter,
    ) -> WallSet;
}

/// Counts the graph searches that an algorithm runs. In play it is `()`, which compiles to nothing.
pub trait SearchCounter {
    /// Notes one search of the board's graph.
    fn search(&mut self);

    /// The searches noted so far.
    fn searches(&self) -> u64;
}

impl SearchCounter for () {
    #[inline(always)]
    fn search(&mut self) {}

    fn searches(&self) -> u64 {
        0
    }
}

impl SearchCounter for u64 {
    #[inline(always)]
    fn search(&mut self) {
        *self += 1;
    }

    fn searches(&self) -> u64 {
        *self
    }
}
