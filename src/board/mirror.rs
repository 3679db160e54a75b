//! Swapping left and right, which is a symmetry of every game of two.

use super::{Move, MoveKind, Square, Wall};

impl Square {
    /// The square's mirror image on a board of `width` files. The square must be on that board.
    #[inline(always)]
    pub const fn mirrored(self, width: u8) -> Self {
        Self::at(width - 1 - self.file(), self.rank())
    }
}

impl Wall {
    /// The wall's mirror image on a board of `width` files. The wall must be on that board.
    #[inline(always)]
    pub const fn mirrored(self, width: u8) -> Self {
        // A row has one slot fewer than it has squares.
        Self { slot: self.slot.mirrored(width - 1), ..self }
    }
}

impl Move {
    /// The move's mirror image on a board of `width` files. The move must be on that board.
    ///
    /// ```
    /// # use quoridor::board::Move;
    /// for (mv, image) in [("b7", "h7"), ("a3h", "h3h"), ("d1v", "e1v")] {
    ///     assert_eq!(mv.parse::<Move>()?.mirrored(9), image.parse()?);
    /// }
    /// # Ok::<(), quoridor::notation::ParseMoveError>(())
    /// ```
    #[inline(always)]
    pub const fn mirrored(self, width: u8) -> Self {
        match self.kind() {
            MoveKind::Pawn(to) => Self::pawn(to.mirrored(width)),
            MoveKind::Wall(wall) => Self::wall(wall.mirrored(width)),
            MoveKind::Pass => self,
        }
    }
}
