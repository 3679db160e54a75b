//! Wins and losses that need no search.
//!
//! Scores are those of the side to move, where `searcher` is one side and everybody else the other.

use super::Score;
use crate::board::{Board, Player, Rules};
use crate::solve::{RaceOutcome, RaceTable, sprint};

/// The proof that a board gives away at a glance, if any.
#[inline(always)]
pub(super) fn at_a_glance(board: &Board, searcher: Player) -> Option<Score> {
    let (winner, plies) = match board.winner() {
        Some(winner) => (winner, 0),
        None if board.rules().player_count() == 2 => sprint(board)?,
        None => return None,
    };
    Some(Score::win(plies).flipped_if((winner == searcher) != (board.to_move() == searcher)))
}

/// Whether a pawn race could settle this game: it is one of two, and somebody is out of walls.
#[inline(always)]
pub(super) fn may_be_a_race(board: &Board) -> bool {
    board.rules().player_count() == 2
        && board.walls_left(Player::One).min(board.walls_left(Player::Two)) == 0
}

/// Solves pawn races exactly, and keeps the last table, which costs as much as several simulations.
#[derive(Default)]
pub(super) struct Races(Option<(Rules, RaceTable)>);

impl Races {
    /// The proof, if the race is won by a player who cannot be walled. See [`may_be_a_race`].
    pub fn prove(&mut self, board: &Board) -> Option<Score> {
        let (mover, other) = (board.to_move(), board.next_to_move());
        let distance = |player| board.distance_from(board.pawn(player), player);
        // Jumps hardly ever make up for more than a step or two, so a table would be wasted.
        let hopeless = |runner, rival| {
            board.walls_left(runner) > 0
                && distance(runner) > distance(rival).map(|steps| steps + 1)
        };
        if hopeless(mover, other) || hopeless(other, mover) {
            return None;
        }
        self.0.take_if(|(rules, table)| *rules != board.rules() || table.walls() != board.walls());
        let (_, table) = self.0.get_or_insert_with(|| (board.rules(), RaceTable::new(board)));
        match table.outcome(board) {
            RaceOutcome::Win(plies) if board.walls_left(other) == 0 => Some(Score::win(plies)),
            RaceOutcome::Loss(plies) if board.walls_left(mover) == 0 => {
                Some(Score::win(plies).flipped_if(true))
            }
            _ => None,
        }
    }
}
