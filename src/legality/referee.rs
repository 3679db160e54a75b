//! One type for all algorithms, so that nothing else is generic over them.

use std::fmt;

use bytemuck::{Pod, Zeroable};
use sync_wrapper::SyncWrapper;

use super::path::Path;
use super::{Algorithm, Legality, Tally};
use crate::board::{Board, Move, WallSet};

/// Room in a position for any algorithm's [`Legality::State`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Travelling([u128; Travelling::BYTES / 16]);

impl Travelling {
    /// The size of the largest state.
    pub const BYTES: usize = 240;

    #[inline(always)]
    fn view<State: Pod>(&mut self) -> &mut State {
        const { assert!(size_of::<State>() <= Self::BYTES && align_of::<State>() <= align_of::<Self>()) };
        bytemuck::from_bytes_mut(&mut bytemuck::bytes_of_mut(self)[..size_of::<State>()])
    }
}

/// [`Legality`] with the type of its state erased.
pub(super) trait Erased: Send + Sync {
    fn start(&mut self, state: &mut Travelling, board: &mut Board);
    fn before_move(&mut self, state: &mut Travelling, board: &mut Board, mv: Move);
    fn stranding(
        &mut self,
        state: &mut Travelling,
        board: &mut Board,
        candidates: WallSet,
    ) -> WallSet;
    fn searches(&self) -> u64;
}

struct Adapter<L, T> {
    /// It is only ever borrowed mutably, so a game can be shared whatever its algorithm holds.
    algorithm: SyncWrapper<L>,
    tally: T,
}

pub(super) fn erase<L: Legality + Default, T: Tally + Default + Send + Sync + 'static>()
-> Box<dyn Erased> {
    Box::new(Adapter { algorithm: SyncWrapper::new(L::default()), tally: T::default() })
}

impl<L: Legality, T: Tally + Send + Sync> Erased for Adapter<L, T> {
    fn start(&mut self, state: &mut Travelling, board: &mut Board) {
        *state.view() = self.algorithm.get_mut().start(board);
    }

    fn before_move(&mut self, state: &mut Travelling, board: &mut Board, mv: Move) {
        self.algorithm.get_mut().before_move(state.view(), board, mv);
    }

    fn stranding(
        &mut self,
        state: &mut Travelling,
        board: &mut Board,
        candidates: WallSet,
    ) -> WallSet {
        // The other algorithms get the instruction set that the default has by being inlined.
        crate::cpu::fast(
            #[inline(always)]
            || self.algorithm.get_mut().stranding(state.view(), board, candidates, &mut self.tally),
        )
    }

    fn searches(&self) -> u64 {
        self.tally.searches()
    }
}

/// One thread's instance of an [`Algorithm`]. A clone starts with empty scratch space.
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
