//! Results looked up in solved tables.

use super::Outcome;
use super::table::{View, WinTable};
use crate::board::{Board, Move, MoveSet, Player, Square};
use crate::game::Position;
use crate::legality::{Algorithm, Referee};

/// The result of every position that can follow one board, and of those with the pawns elsewhere.
///
/// ```
/// use quoridor::board::{Board, Rules};
/// use quoridor::solve::{Outcome, Solver};
///
/// let mut board = Board::new(Rules::new(4, 3, 2)?.with_walls(3)?);
/// let tablebase = Solver::default().tablebase(&board)?;
/// assert_eq!(tablebase.outcome(&board), Some(Outcome::Win));
/// board.play_unchecked(tablebase.best_moves(&board)[0]);
/// assert_eq!(tablebase.outcome(&board), Some(Outcome::Loss));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Tablebase {
    /// Player 1's table, then player 2's unless the flipped board makes it the same one.
    pub(super) tables: Vec<WinTable>,
}

impl Tablebase {
    /// The result for the mover, or `None` if `board` cannot follow the one that was solved.
    pub fn outcome(&self, board: &Board) -> Option<Outcome> {
        if let Some(winner) = board.winner() {
            return Some(if winner == board.to_move() { Outcome::Win } else { Outcome::Loss });
        }
        let (one, two) = (board.pawn(Player::One), board.pawn(Player::Two));
        Some(if self.wins(board, board.to_move())?(one, two) {
            Outcome::Win
        } else if self.wins(board, board.next_to_move())?(one, two) {
            Outcome::Loss
        } else {
            Outcome::Draw
        })
    }

    /// Each legal move with its result for the mover. It is empty where [`Self::outcome`] is `None`.
    pub fn moves(&self, board: &Board) -> Vec<(Move, Outcome)> {
        let judge = |mv| Some((mv, self.outcome(&after(board, mv))?.reversed()));
        self.outcome(board)
            .and_then(|_| legal_moves(board).iter().map(judge).collect())
            .unwrap_or_default()
    }

    /// See [`WinTable::wins`].
    pub(super) fn wins(
        &self,
        board: &Board,
        winner: Player,
    ) -> Option<impl Fn(Square, Square) -> bool> {
        let table = self.tables.get(winner.index()).unwrap_or(&self.tables[0]);
        (board.rules().player_count() == 2).then(|| table.wins(board, View::new(board, winner)))?
    }
}

pub(super) fn after(board: &Board, mv: Move) -> Board {
    let mut next = *board;
    next.play_unchecked(mv);
    next
}

fn legal_moves(board: &Board) -> MoveSet {
    let mut referee = Referee::new(Algorithm::default());
    Position::new(*board, &mut referee).legal_moves(&mut referee)
}
