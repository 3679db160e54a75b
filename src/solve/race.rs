//! The exact pawn race on one wall layout.

use super::RaceOutcome;
use super::pair_set::NO_PAIRS;
use super::wins::{Race, Turn, WinDistances};
use crate::board::{Board, Player, WallSet};

/// Who wins, and in how many plies, if nobody places another wall.
///
/// One table answers for every pair of pawn squares and both movers, with jumps and blocking.
///
/// ```
/// use quoridor::board::{Board, Rules};
/// use quoridor::solve::{RaceOutcome, RaceTable};
///
/// // The second player gains a step by jumping over the first.
/// let board = Board::new(Rules::STANDARD);
/// assert_eq!(RaceTable::new(&board).outcome(&board), RaceOutcome::Loss(16));
/// ```
#[derive(Clone, Debug)]
pub struct RaceTable {
    walls: WallSet,
    wins: [WinDistances; 2],
}

impl RaceTable {
    /// Solves the race on the walls of `board`, wherever its pawns stand.
    ///
    /// # Panics
    /// If the game has four players.
    pub fn new(board: &Board) -> Self {
        assert_eq!(board.rules().player_count(), 2, "a race has two players");
        let race = Race::new(board);
        let wins =
            [Player::One, Player::Two].map(|winner| race.wins(winner, &race.unfinished, &NO_PAIRS));
        Self { walls: board.walls(), wins }
    }

    /// The walls that the table was made for.
    pub fn walls(&self) -> WallSet {
        self.walls
    }

    /// The result for the mover on `board`, which must have the table's size and walls.
    /// Walls in hand are ignored.
    pub fn outcome(&self, board: &Board) -> RaceOutcome {
        debug_assert_eq!(board.walls(), self.walls);
        let (mover, other) = (board.to_move(), board.next_to_move());
        if let Some(winner) = board.winner() {
            return if winner == mover { RaceOutcome::Win(0) } else { RaceOutcome::Loss(0) };
        }
        if let Some(moves) = self.wins[mover.index()].moves(board, Turn::Winner) {
            RaceOutcome::Win(2 * moves - 1)
        } else if let Some(moves) = self.wins[other.index()].moves(board, Turn::Loser) {
            RaceOutcome::Loss(2 * moves)
        } else {
            RaceOutcome::Draw
        }
    }
}
