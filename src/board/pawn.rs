//! Where a pawn may go: steps, jumps and side-steps.

use super::{Board, EdgeSet, Side, Square, SquareSet};

impl Board {
    /// The squares that the mover's pawn may go to.
    #[inline(always)]
    pub fn pawn_moves(&self) -> SquareSet {
        let (open, pawn) = (self.open(), self.pawn(self.to_move()));
        open.with_jumps(open.neighbours_of(pawn), SquareSet::of(pawn), self.occupied())
    }
}

impl EdgeSet {
    /// Where the lone member of `pawn` may go along these edges, among pawns on `occupied`.
    #[inline(always)]
    pub fn pawn_moves(self, pawn: SquareSet, occupied: SquareSet) -> SquareSet {
        self.with_jumps(self.neighbours(pawn), pawn, occupied)
    }

    /// `steps`, with jumps in place of those that lead onto a pawn.
    #[inline(always)]
    fn with_jumps(self, steps: SquareSet, pawn: SquareSet, occupied: SquareSet) -> SquareSet {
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

    /// Members that lead from `from` to `to`, which are a pawn move apart, and their number.
    #[inline(always)]
    pub(crate) fn trail(self, from: Square, to: Square) -> (Self, u8) {
        match self & Self::between(from, to) {
            step if step.is_empty() => (self.jump_trail(from, to), 2),
            step => (step, 1),
        }
    }

    /// Two members that lead from `from` to `to`, which are a jump apart.
    fn jump_trail(self, from: Square, to: Square) -> Self {
        let (from, to) = (SquareSet::of(from), SquareSet::of(to));
        self.joining((self.neighbours(from) & self.neighbours(to)).only_first(), from | to)
    }
}
