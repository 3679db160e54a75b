//! A board as the attacker sees it.

use super::layout::{Grid, Layout, Piece};
use super::pairs::Pair;
use super::space::Problem;
use crate::board::{Board, Orientation, Player, Square, WallSet};

/// Translates between boards and tables. In a table the attacker always heads for the top rank,
/// so player 2 sees the board upside down.
#[derive(Clone, Copy, Debug)]
pub(in crate::solve) struct View {
    grid: Grid,
    attacker: Player,
    defender: Player,
}

impl View {
    pub fn new(board: &Board, attacker: Player) -> Self {
        let rules = board.rules();
        let grid = Grid { width: rules.width().into(), height: rules.height().into() };
        Self { grid, attacker, defender: rules.after(attacker) }
    }

    pub(super) fn attacker(self) -> Player {
        self.attacker
    }

    pub(super) fn problem(self, board: &Board) -> Problem {
        Problem { grid: self.grid, base: self.layout(board.walls()), hands: self.hands(board) }
    }

    pub(super) fn hands(self, board: &Board) -> [u8; 2] {
        [board.walls_left(self.attacker), board.walls_left(self.defender)]
    }

    pub(super) fn layout(self, walls: WallSet) -> Layout {
        let pieces = walls.iter().map(|wall| Piece {
            slot: self.number(wall.slot, self.grid.columns(), self.grid.height - 1),
            vertical: wall.orientation == Orientation::Vertical,
        });
        pieces.collect()
    }

    /// The pair with player 1 on `one` and player 2 on `two`.
    pub(super) fn pair(self, one: Square, two: Square) -> Pair {
        let [attacker, defender] =
            if self.attacker == Player::One { [one, two] } else { [two, one] }
                .map(|square| self.number(square, self.grid.width, self.grid.height));
        Pair { attacker, defender }
    }

    fn number(self, square: Square, files: usize, ranks: usize) -> usize {
        let rank = usize::from(square.rank());
        let rank = if self.attacker == Player::One { rank } else { ranks - 1 - rank };
        rank * files + usize::from(square.file())
    }
}
