//! `flood`: a breadth-first search that takes a whole layer in four shifts.

use super::filtered::Search;
use crate::board::{Board, Player, SquareSet, WallSet};

#[derive(Default)]
pub(super) struct Flood;

impl Search for Flood {
    #[inline(always)]
    fn finds_path(board: &Board, player: Player, wall: WallSet) -> bool {
        let open = board.open() - wall.blocked();
        open.distance(SquareSet::of(board.pawn(player)), board.goal(player)).is_some()
    }
}
