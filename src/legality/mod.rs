//! Which walls leave every player a path to their goal.

mod brute;
mod loops;
mod path;
mod referee;

use std::fmt;
use std::str::FromStr;

use bytemuck::{Pod, Zeroable};

use crate::board::{Board, Move, WallSet};
pub use referee::{Referee, Travelling};

/// A wall-legality algorithm.
///
/// The implementing type is scratch space that stays with one thread and sees positions in any
/// order. What belongs to one position goes in its [`State`](Self::State).
pub trait Legality: Send + 'static {
    /// What travels with a position: plain data of at most [`Travelling::BYTES`], or `()`.
    type State: Pod;

    /// The state for a board that was not reached by a move.
    fn start(&mut self, _board: &mut Board) -> Self::State {
        Self::State::zeroed()
    }

    /// Brings `state` up to date with `mv`, which is about to be played on `board`.
    fn before_move(&mut self, _state: &mut Self::State, _board: &mut Board, _mv: Move) {}

    /// Those of `candidates`, which all fit on the board, that would leave some player no path.
    fn stranding(
        &mut self,
        state: &mut Self::State,
        board: &mut Board,
        candidates: WallSet,
    ) -> WallSet;
}

/// A named way to make a [`Legality`], once for each thread that needs one.
#[derive(Clone, Copy)]
pub struct Algorithm {
    name: &'static str,
    idea: &'static str,
    make: Option<fn() -> Box<dyn referee::Erased>>,
}

impl Algorithm {
    /// The default, which is compiled into the hot loops.
    pub const PATH: Self = Self {
        name: "path",
        idea: "A wall strands a player only if it closes a loop that the best path crosses; no search",
        make: None,
    };

    /// The slow and obviously right one.
    pub const BRUTE: Self =
        Self::new::<brute::Brute>("brute", "A depth-first search for every wall and player");

    /// Every built-in algorithm.
    pub const ALL: &[Self] = &[Self::PATH, Self::BRUTE];

    /// The algorithm `L`, with a name and its idea in one line.
    pub const fn new<L: Legality + Default>(name: &'static str, idea: &'static str) -> Self {
        Self { name, idea, make: Some(|| Box::new(L::default())) }
    }

    /// The name that `--legality` takes.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The idea, in one line.
    pub const fn idea(&self) -> &'static str {
        self.idea
    }
}

impl Default for Algorithm {
    fn default() -> Self {
        Self::PATH
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

/// A name that no built-in algorithm has.
#[derive(Clone, Debug, thiserror::Error)]
#[error("unknown legality algorithm `{0}`; the choices are {choices}",
    choices = Algorithm::ALL.iter().map(Algorithm::name).collect::<Vec<_>>().join(", "))]
pub struct UnknownAlgorithm(String);

impl FromStr for Algorithm {
    type Err = UnknownAlgorithm;

    fn from_str(name: &str) -> Result<Self, UnknownAlgorithm> {
        let found = Self::ALL.iter().find(|known| known.name.eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| UnknownAlgorithm(name.to_owned()))
    }
}
