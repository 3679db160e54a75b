//! `path-search`: a wall that misses a player's best path cannot strand them.

use super::SearchCounter;
use super::filtered::Filter;
use crate::board::{Board, PerPlayer, WallSet};

#[derive(Default)]
pub(super) struct CutsPath;

impl Filter for CutsPath {
    /// The board caches the paths.
    type State = ();

    #[inline(always)]
    fn suspects(
        &mut self,
        _: &mut (),
        board: &mut Board,
        _: WallSet,
        counter: &mut impl SearchCounter,
    ) -> PerPlayer<WallSet> {
        let mut suspects = PerPlayer::default();
        for player in board.rules().players() {
            if !board.knows_best_path(player) {
                counter.search();
            }
            suspects[player] = board.best_path(player).cut_by();
        }
        suspects
    }
}
