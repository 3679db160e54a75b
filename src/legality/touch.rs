//! `touch`: a wall can close a loop only if two of its three posts touch walls or the border.

use super::SearchCounter;
use super::filtered::Filter;
use super::loops::touching;
use crate::board::{Board, PerPlayer, Side, SquareSet, WallSet};

#[derive(Default)]
pub(super) struct TouchesTwice;

/// The walls that touch walls or the border at two posts or three.
#[inline(always)]
pub(super) fn touching_twice(board: &Board) -> WallSet {
    let (geometry, walls) = (board.geometry(), board.walls());
    let ends = |slots: SquareSet, end: Side| slots.shifted(end) | slots.shifted(end.opposite());
    let taken =
        walls.slots() | ends(walls.horizontal, Side::East) | ends(walls.vertical, Side::North);
    let [near, middle, far] = touching(taken & geometry.slots);
    let border = |horizontal, vertical| WallSet {
        horizontal: geometry.slots_along(horizontal),
        vertical: geometry.slots_along(vertical),
    };
    let (near, far) =
        (near | border(Side::West, Side::South), far | border(Side::East, Side::North));
    (near & far) | (middle & (near | far))
}

impl Filter for TouchesTwice {
    type State = ();

    #[inline(always)]
    fn suspects(
        &mut self,
        _: &mut (),
        board: &mut Board,
        _: WallSet,
        _: &mut impl SearchCounter,
    ) -> PerPlayer<WallSet> {
        PerPlayer([touching_twice(board); 4])
    }
}
