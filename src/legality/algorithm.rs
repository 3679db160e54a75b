//! The algorithms by name.

use std::fmt;
use std::str::FromStr;

use super::Legality;
use super::astar::AStar;
use super::bridge::Bridge;
use super::brute::Brute;
use super::cycle::ClosesLoop;
use super::decremental::Decremental;
use super::erased::{Erased, erase};
use super::filtered::{Filtered, Unfiltered};
use super::flood::Flood;
use super::memo::Memoised;
use super::parity::Parity;
use super::path::Path;
use super::path_search::CutsPath;
use super::touch::TouchesTwice;

/// A named way to make a [`Legality`], once for each thread that needs one.
#[derive(Clone, Copy)]
pub struct Algorithm {
    name: &'static str,
    idea: &'static str,
    /// Whether referees call it directly, which only the default is compiled for.
    pub(super) inline: bool,
    pub(super) make: fn() -> Box<dyn Erased>,
    pub(super) make_counting: fn() -> Box<dyn Erased>,
}

impl Algorithm {
    /// The default, which is compiled into the hot loops.
    pub const PATH: Self = Self {
        inline: true,
        ..Self::new::<Path>(
            "path",
            "A wall strands a player only if it closes a loop that the best path crosses; no search",
        )
    };

    /// The slow and obviously right one.
    pub const BRUTE: Self =
        Self::new::<Brute>("brute", "A depth-first search for every wall and player");

    /// Every built-in algorithm.
    pub const ALL: &[Self] = &[
        Self::PATH,
        Self::new::<Parity>("parity", "The same loop test on a straight line; no path at all"),
        Self::BRUTE,
        Self::new::<Filtered<Unfiltered, Flood>>(
            "flood",
            "A bit-parallel flood for every wall and player",
        ),
        Self::new::<Filtered<Unfiltered, AStar>>(
            "astar",
            "petgraph's A* for every wall and player",
        ),
        Self::new::<Filtered<TouchesTwice, Flood>>(
            "touch",
            "Floods only for walls that touch walls or the border at two posts",
        ),
        Self::new::<Filtered<ClosesLoop, Flood>>(
            "cycle",
            "Floods only for walls that close a loop of walls, found by union-find",
        ),
        Self::new::<Filtered<CutsPath, Flood>>(
            "path-search",
            "Floods only for walls that cut a cached best path",
        ),
        Self::new::<Bridge>("bridge", "One search a player finds all bridges and cut pairs"),
        Self::new::<Decremental>(
            "decremental",
            "Keeps each pawn's region as edges go, searching from both ends of each",
        ),
        Self::new::<Memoised>(
            "memo",
            "Remembers verdicts, and floods only for walls that the last move could affect",
        ),
    ];

    /// The algorithm `L`, with a name and its idea in one line.
    pub const fn new<L: Legality + Default>(name: &'static str, idea: &'static str) -> Self {
        Self { name, idea, inline: false, make: erase::<L, ()>, make_counting: erase::<L, u64> }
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
