//! Where a pawn may go: steps, jumps and side-steps.

use super::{Board, EdgeSet, Side, SquareSet};

impl Board {
    /// The squares that the mover's pawn may go to.
    #[inline(always)]
    pub fn pawn_moves(&self) -> SquareSet {
        self.open().pawn_moves(SquareSet::of(self.pawn(self.to_move())), self.occupied())
    }
}

impl EdgeSet {
    /// Where the lone member of `pawn` may go along these edges, among pawns on `occupied`.
    #[inline(always)]
    pub fn pawn_moves(self, pawn: SquareSet, occupied: SquareSet) -> SquareSet {
        let steps = self.neighbours(pawn);
        if steps.intersects(occupied) {
            (steps | self.jumps(pawn, occupied)) - occupied
        } else {
            steps
        }
    }

    fn jumps(self, pawn: SquareSet, occupied: SquareSet) -> SquareSet {
        let mut landings = SquareSet::EMPTY;
        for side in Side::ALL {
            let faced = self.step(pawn, side) & occupied;
            let behind = self.step(faced, side) - occupied;
            landings |= if behind.is_empty() { self.neighbours(faced) } else { behind };
        }
        landings
    }
}
