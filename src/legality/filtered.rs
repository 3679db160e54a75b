//! Algorithms in two parts: a filter picks the walls that might strand a player, and a search
//! decides each of those.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::{Legality, SearchCounter};
use crate::board::{Board, PerPlayer, Player, WallSet};

/// A cheap test that shows most walls to be legal.
pub(super) trait Filter: Send + 'static {
    /// What is copied along with a position. It starts as zeros.
    type State: Pod;

    /// For each player, a set that holds all the `candidates` that strand them.
    fn suspects(
        &mut self,
        state: &mut Self::State,
        board: &mut Board,
        candidates: WallSet,
        counter: &mut impl SearchCounter,
    ) -> PerPlayer<WallSet>;
}

/// A search for a way from pawn to goal.
pub(super) trait Search: Send + 'static {
    /// Whether `player` has a path once `wall`, a set of one, is placed.
    fn finds_path(board: &Board, player: Player, wall: WallSet) -> bool;

    /// Those of `suspects` that leave `player` no path.
    #[inline(always)]
    fn stranding(
        board: &Board,
        player: Player,
        suspects: WallSet,
        counter: &mut impl SearchCounter,
    ) -> WallSet {
        let mut stranding = WallSet::EMPTY;
        for wall in suspects.iter().map(WallSet::of) {
            counter.search();
            if !Self::finds_path(board, player, wall) {
                stranding |= wall;
            }
        }
        stranding
    }
}

/// The search `S` for the suspects of the filter `F`.
#[derive(Default)]
pub(super) struct Filtered<F, S> {
    filter: F,
    search: PhantomData<S>,
}

impl<F: Filter, S: Search> Legality for Filtered<F, S> {
    type State = F::State;

    #[inline(always)]
    fn stranding(
        &mut self,
        state: &mut F::State,
        board: &mut Board,
        candidates: WallSet,
        counter: &mut impl SearchCounter,
    ) -> WallSet {
        let suspects = self.filter.suspects(state, board, candidates, counter);
        let mut stranding = WallSet::EMPTY;
        for player in board.rules().players() {
            stranding |=
                S::stranding(board, player, (suspects[player] & candidates) - stranding, counter);
        }
        stranding
    }
}

/// The filter that leaves every wall to the search.
#[derive(Default)]
pub(super) struct Unfiltered;

impl Filter for Unfiltered {
    type State = ();

    #[inline(always)]
    fn suspects(
        &mut self,
        _: &mut (),
        _: &mut Board,
        candidates: WallSet,
        _: &mut impl SearchCounter,
    ) -> PerPlayer<WallSet> {
        PerPlayer([candidates; 4])
    }
}
