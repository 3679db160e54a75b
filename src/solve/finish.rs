//! Moves that bring a won game to its end.
//!
//! Tables hold no distances, and moves that merely keep a win can go round in circles. But walls
//! run out, so it is enough to make progress between two of them: towards the goal if the pawn
//! can get there alone, and otherwise towards a position with a winning wall.

use super::pair_set::{NO_PAIRS, PairSet, insert};
use super::tablebase::after;
use super::wins::{Race, Turn, WinDistances};
use super::{Outcome, Tablebase};
use crate::board::{Board, Move, Player};

impl Tablebase {
    /// The moves of perfect play. In a won game, playing any of them every time reaches the goal;
    /// in a lost one, they hold off the opponent's pawn for longest.
    ///
    /// It is empty if the game is over, or if [`Self::outcome`] is `None`.
    pub fn best_moves(&self, board: &Board) -> Vec<Move> {
        let judged = self.moves(board);
        let Some(best) = judged.iter().map(|&(_, outcome)| outcome).max() else {
            return Vec::new();
        };
        let moves = judged.iter().filter(|&&(_, outcome)| outcome == best).map(|&(mv, _)| mv);
        match best {
            Outcome::Win => self.fastest_wins(board, moves),
            Outcome::Draw => moves.collect(),
            Outcome::Loss => self.slowest_losses(board, moves),
        }
    }

    fn fastest_wins(&self, board: &Board, winning: impl Iterator<Item = Move>) -> Vec<Move> {
        let winner = board.to_move();
        let (walls, steps): (Vec<_>, Vec<_>) = winning.partition(|mv| mv.is_wall());
        let mut wins = self.win_distances(board, winner, &NO_PAIRS);
        if wins.moves(board, Turn::Winner).is_none() {
            if !walls.is_empty() {
                return least(walls, |wall| self.walk_after_wall(board, wall, winner));
            }
            wins = self.win_distances(board, winner, &self.winning_walls(board));
        }
        least(steps, |step| moves_left(&wins, &after(board, step), winner))
    }

    fn slowest_losses(&self, board: &Board, moves: impl Iterator<Item = Move>) -> Vec<Move> {
        let winner = board.next_to_move();
        let wins = self.win_distances(board, winner, &NO_PAIRS);
        least(moves.collect(), |mv| {
            std::cmp::Reverse(if mv.is_wall() {
                self.walk_after_wall(board, mv, winner)
            } else {
                moves_left(&wins, &after(board, mv), winner)
            })
        })
    }

    fn walk_after_wall(&self, board: &Board, wall: Move, winner: Player) -> u16 {
        let next = after(board, wall);
        moves_left(&self.win_distances(&next, winner, &NO_PAIRS), &next, winner)
    }

    /// Counts the pawn moves to the goal or to one of `exits`, through won positions alone.
    fn win_distances(&self, board: &Board, winner: Player, exits: &PairSet) -> WinDistances {
        let mut losers_turn = *board;
        if board.to_move() == winner {
            losers_turn.play_unchecked(Move::PASS);
        }
        let mut losable = NO_PAIRS;
        self.collect_wins(&losers_turn, winner, &mut losable);
        Race::new(board).wins(winner, &losable, exits)
    }

    /// The pairs in which the mover has a wall that wins.
    fn winning_walls(&self, board: &Board) -> PairSet {
        let mut pairs = NO_PAIRS;
        for wall in board.free_walls().iter().filter(|_| board.walls_left(board.to_move()) > 0) {
            self.collect_wins(&after(board, Move::wall(wall)), board.to_move(), &mut pairs);
        }
        pairs
    }

    /// Adds the pairs that `winner` wins with the walls of `board`, where the loser is to move.
    /// Tables never give an illegal one as won.
    fn collect_wins(&self, board: &Board, winner: Player, pairs: &mut PairSet) {
        let Some(wins) = self.wins(board, winner) else { return };
        let running = |player| board.geometry().squares - board.goal(player);
        for one in running(Player::One) {
            for two in running(Player::Two).into_iter().filter(|&two| two != one && wins(one, two))
            {
                insert(pairs, one, two);
            }
        }
    }
}

/// The winner's moves still to come, or the largest number if `wins` finds no end.
fn moves_left(wins: &WinDistances, board: &Board, winner: Player) -> u16 {
    let turn = if board.to_move() == winner { Turn::Winner } else { Turn::Loser };
    if board.winner().is_some() { 0 } else { wins.moves(board, turn).unwrap_or(u16::MAX) }
}

/// The moves that tie for the lowest cost.
fn least<T: Ord>(moves: Vec<Move>, cost: impl Fn(Move) -> T) -> Vec<Move> {
    let costs: Vec<_> = moves.iter().map(|&mv| cost(mv)).collect();
    let lowest = costs.iter().min();
    moves
        .into_iter()
        .zip(&costs)
        .filter(|&(_, cost)| Some(cost) == lowest)
        .map(|(mv, _)| mv)
        .collect()
}
