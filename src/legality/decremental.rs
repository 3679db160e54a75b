//! `decremental`: each pawn's region, kept up to date as edges are deleted, after Even and Shiloach.
//!
//! Two floods start from the ends of a deleted edge and take turns. Either they meet, mostly within
//! a few steps, or one stops growing, so that only the smaller side of the cut is visited. A candidate
//! is judged by deleting its edges from a copy, and one search serves all players.

use bytemuck::{Pod, Zeroable};

use super::{Legality, SearchCounter};
use crate::board::{Board, EdgeSet, Side, SquareSet, Wall, WallSet};

#[derive(Default)]
pub(super) struct Decremental;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Regions {
    /// The walls whose edges have been deleted.
    known: WallSet,
    /// The squares that each player's pawn cannot reach.
    out_of_reach: [SquareSet; 4],
}

/// The whole region of `a` or of `b`, whichever is found first, unless they are in the same one.
#[inline(always)]
fn smaller_side(open: EdgeSet, mut a: SquareSet, mut b: SquareSet) -> Option<SquareSet> {
    loop {
        let (grown_a, grown_b) = (a | open.neighbours(a), b | open.neighbours(b));
        if grown_a.intersects(grown_b) {
            return None;
        } else if grown_a == a {
            return Some(a);
        } else if grown_b == b {
            return Some(b);
        }
        (a, b) = (grown_a, grown_b);
    }
}

/// Deletes the edges of `wall` from `open`, and calls `split` with one side of each cut that makes.
#[inline(always)]
fn delete(
    mut open: EdgeSet,
    wall: Wall,
    counter: &mut impl SearchCounter,
    mut split: impl FnMut(SquareSet),
) {
    let [_, along] = wall.orientation.ends();
    let across = if along == Side::East { Side::North } else { Side::East };
    let near = SquareSet::of(wall.slot);
    let far = near.shifted(along);
    // With no wall ending at its middle, the squares on each flank are joined and can start together.
    let flanks = near | near.shifted(across);
    let whole = open.step(flanks, along) == flanks.shifted(along);
    let starts: &[SquareSet] = if whole { &[near | far] } else { &[near, far] };
    for &start in starts {
        open -= open.joining(start, start.shifted(across));
        counter.search();
        if let Some(side) = smaller_side(open, start, start.shifted(across)) {
            split(side);
        }
    }
}

/// Records a cut: each pawn can no longer reach `side` if it is outside, or the rest if it is inside.
#[inline(always)]
fn shrink(out_of_reach: &mut [SquareSet; 4], board: &Board, side: SquareSet) {
    for player in board.rules().players() {
        let inside = side.contains(board.pawn(player));
        out_of_reach[player.index()] |= if inside { board.geometry().squares - side } else { side };
    }
}

impl Legality for Decremental {
    type State = Regions;

    #[inline(always)]
    fn stranding(
        &mut self,
        regions: &mut Regions,
        board: &mut Board,
        candidates: WallSet,
        counter: &mut impl SearchCounter,
    ) -> WallSet {
        // A pawn never leaves its region, so walls can wait until somebody asks.
        for wall in (board.walls() - regions.known).iter() {
            let open = board.geometry().edges - regions.known.blocked();
            delete(open, wall, counter, |side| shrink(&mut regions.out_of_reach, board, side));
            regions.known |= WallSet::of(wall);
        }
        let mut stranding = WallSet::EMPTY;
        for wall in candidates.iter() {
            let mut out_of_reach = regions.out_of_reach;
            delete(board.open(), wall, counter, |side| {
                shrink(&mut out_of_reach, board, side);
                let mut players = board.rules().players();
                if players
                    .any(|player| (board.goal(player) - out_of_reach[player.index()]).is_empty())
                {
                    stranding |= WallSet::of(wall);
                }
            });
        }
        stranding
    }
}
