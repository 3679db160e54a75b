//! Any algorithm behind one trait object, with its state in a buffer of fixed size.

use bytemuck::{Pod, Zeroable};
use sync_wrapper::SyncWrapper;

use super::{Legality, SearchCounter};
use crate::board::{Board, Move, WallSet};

/// Room for any algorithm's [`Legality::State`], which is copied along with its position.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Travelling([u128; Travelling::BYTES / 16]);

impl Travelling {
    /// The size of the largest state.
    pub const BYTES: usize = 240;

    #[inline(always)]
    pub(super) fn view<State: Pod>(&mut self) -> &mut State {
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
    counter: T,
}

pub(super) fn erase<L: Legality + Default, T: SearchCounter + Default + Send + Sync + 'static>()
-> Box<dyn Erased> {
    Box::new(Adapter { algorithm: SyncWrapper::new(L::default()), counter: T::default() })
}

impl<L: Legality, T: SearchCounter + Send + Sync> Erased for Adapter<L, T> {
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
        let (algorithm, state) = (self.algorithm.get_mut(), state.view());
        // A run that counts searches is never timed, so it is compiled for the baseline alone.
        if const { size_of::<T>() == 0 } {
            // This gives it the instruction set that the default algorithm has by being inlined.
            crate::cpu::fast(
                #[inline(always)]
                || algorithm.stranding(state, board, candidates, &mut self.counter),
            )
        } else {
            algorithm.stranding(state, board, candidates, &mut self.counter)
        }
    }

    fn searches(&self) -> u64 {
        self.counter.searches()
    }
}
