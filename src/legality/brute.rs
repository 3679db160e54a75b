//! `brute`: a depth-first search for every wall and player. The tests hold the others against it.

use super::{Legality, SearchCounter};
use crate::board::{Board, Side, SquareSet, WallSet};

#[derive(Default)]
pub(super) struct Brute {
    stack: Vec<SquareSet>,
}

impl Legality for Brute {
    type State = ();

    fn stranding(
        &mut self,
        _: &mut (),
        board: &mut Board,
        candidates: WallSet,
        counter: &mut impl SearchCounter,
    ) -> WallSet {
        let strands = |&wall: &_| {
            let open = board.open() - WallSet::of(wall).blocked();
            board.rules().players().any(|player| {
                counter.search();
                let mut seen = SquareSet::of(board.pawn(player));
                self.stack.clear();
                self.stack.push(seen);
                while let Some(square) = self.stack.pop() {
                    if square.intersects(board.goal(player)) {
                        return false;
                    }
                    for side in Side::ALL {
                        let next = open.step(square, side) - seen;
                        if !next.is_empty() {
                            seen |= next;
                            self.stack.push(next);
                        }
                    }
                }
                true
            })
        };
        candidates.iter().filter(strands).collect()
    }
}
