//! Wins and losses that need no search.

use super::Score;
use crate::board::{Board, Player, Rules};
use crate::solve::{RaceOutcome, RaceTable, sprint};

/// A win that nobody can prevent, even if all the others work together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    pub winner: Player,
    /// The most plies that it takes.
    pub plies: u16,
}

impl Proof {
    /// The proof that a board gives away at a glance, if any.
    #[inline(always)]
    pub fn at_a_glance(board: &Board) -> Option<Self> {
        let (winner, plies) = match board.winner() {
            Some(winner) => (winner, 0),
            None if board.rules().player_count() == 2 => sprint(board)?,
            None => board
                .pawn_moves()
                .intersects(board.goal(board.to_move()))
                .then_some((board.to_move(), 1))?,
        };
        Some(Self { winner, plies })
    }

    #[inline(always)]
    pub(super) fn score_for(self, player: Player) -> Score {
        Score::win(self.plies).flipped_if(self.winner != player)
    }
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
    /// The mover's score, if the race is won by a player who cannot be walled. See [`may_be_a_race`].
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
