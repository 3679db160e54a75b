//! Wins and losses that need no search.

use super::Score;
use crate::board::{Board, Player};
use crate::solve::sprint;

#[derive(Default)]
pub(super) struct Prover {}

impl Prover {
    /// The proven score of the side to move, if it can be had at once. `searcher` is one side,
    /// and everybody else the other.
    #[inline(always)]
    pub fn prove(&mut self, board: &Board, searcher: Player) -> Option<Score> {
        let (winner, plies) = match board.winner() {
            Some(winner) => (winner, 0),
            None if board.rules().player_count() == 2 => sprint(board)?,
            None => return None,
        };
        Some(Score::win(plies).flipped_if((winner == searcher) != (board.to_move() == searcher)))
    }

    pub fn prove_fully(&mut self, board: &Board, searcher: Player) -> Option<Score> {
        self.prove(board, searcher).filter(|_| board.rules().player_count() == 2)
    }

    #[inline(always)]
    pub fn prove_if_popular(
        &mut self,
        _board: &Board,
        _searcher: Player,
        _visits: u32,
    ) -> Option<Score> {
        None
    }
}
