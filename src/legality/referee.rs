//! One type for all algorithms, so that nothing else is generic over them.

use std::fmt;

use bytemuck::Zeroable;

use super::erased::{Erased, Travelling};
use super::path::Path;
use super::{Algorithm, Legality};
use crate::board::{Board, Move, WallSet};

/// Judges which walls are legal: one thread's instance of an [`Algorithm`].
///
/// A clone starts with empty scratch space.
pub struct Referee {
    algorithm: Algorithm,
    /// `None` for the default algorithm, which is called directly.
    other: Option<Box<dyn Erased>>,
}

impl Referee {
    /// A referee that judges by `algorithm`.
    pub fn new(algorithm: Algorithm) -> Self {
        Self { algorithm, other: (!algorithm.inline).then(algorithm.make) }
    }

    /// A referee that also counts its [`searches`](Self::searches).
    pub(crate) fn counting(algorithm: Algorithm) -> Self {
        Self { algorithm, other: Some((algorithm.make_counting)()) }
    }

    /// The searches run so far, if it is [`counting`](Self::counting).
    pub(crate) fn searches(&self) -> u64 {
        self.other.as_ref().map_or(0, |other| other.searches())
    }

    /// The algorithm that it judges by.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    #[inline(always)]
    pub(crate) fn start(&mut self, board: &mut Board) -> Travelling {
        let mut state = Travelling::zeroed();
        if let Some(other) = &mut self.other {
            other.start(&mut state, board);
        }
        state
    }

    #[inline(always)]
    pub(crate) fn before_move(&mut self, state: &mut Travelling, board: &mut Board, mv: Move) {
        if let Some(other) = &mut self.other {
            other.before_move(state, board, mv);
        }
    }

    #[inline(always)]
    pub(crate) fn stranding(
        &mut self,
        state: &mut Travelling,
        board: &mut Board,
        candidates: WallSet,
    ) -> WallSet {
        match &mut self.other {
            None => Path.stranding(state.view(), board, candidates, &mut ()),
            Some(other) => other.stranding(state, board, candidates),
        }
    }
}

impl Default for Referee {
    fn default() -> Self {
        Self::new(Algorithm::default())
    }
}

impl Clone for Referee {
    fn clone(&self) -> Self {
        Self::new(self.algorithm)
    }
}

impl fmt::Debug for Referee {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Referee").field(&self.algorithm).finish()
    }
}
