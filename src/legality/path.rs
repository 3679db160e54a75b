//! `path`: the best-path check, with no search.
//!
//! A wall can part a pawn from its goal only by closing a loop of walls, and a loop does so exactly
//! when a path from pawn to goal crosses it an odd number of times. The path crosses no old wall,
//! so only the new wall's two halves count.

use super::loops::Loops;
use super::{Legality, SearchCounter};
use crate::board::{Board, WallSet};

#[derive(Default)]
pub(super) struct Path;

impl Legality for Path {
    type State = Loops;

    #[inline(always)]
    fn stranding(
        &mut self,
        loops: &mut Loops,
        board: &mut Board,
        candidates: WallSet,
        counter: &mut impl SearchCounter,
    ) -> WallSet {
        loops.catch_up(board);
        let mut stranding = WallSet::EMPTY;
        for player in board.rules().players() {
            let joined = loops.joined(board.geometry(), board.goal_side(player));
            // While no candidate closes a loop, the path is not even needed.
            if joined.any().intersects(candidates) {
                if !board.knows_route(player) {
                    counter.search();
                }
                stranding |= joined.crossed_oddly_by(board.route(player));
            }
        }
        stranding & candidates
    }
}
