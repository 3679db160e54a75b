//! Solving a position within a memory limit.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::table::{Keep, View, WinTable};
use super::{Outcome, SolveError, Tablebase};
use crate::board::{Board, Move, Player};
use crate::memory;

/// Solves small boards, and positions with few walls in hand, on the current `rayon` pool.
///
/// ```
/// use quoridor::board::{Board, Player, Rules};
/// use quoridor::solve::Solver;
///
/// let board = Board::new(Rules::new(4, 3, 2)?.with_walls(3)?);
/// let solution = Solver::default().solve(&board)?;
/// assert_eq!(solution.winner, Some(Player::One));
/// assert_eq!(solution.positions, 63_184);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default)]
pub struct Solver<'a> {
    /// The most bytes to use. By default, nine tenths of the free memory.
    pub memory: Option<u64>,
    /// A folder in which [`solve`](Self::solve) saves each layer, and from which it resumes.
    pub checkpoints: Option<&'a Path>,
    /// Ends the work soon after it is raised.
    pub stop: Option<&'a AtomicBool>,
    /// Is called with the progress so far, many times a second.
    pub progress: Option<&'a (dyn Fn(Progress) + Sync)>,
}

/// How far a [`Solver`] has got.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The layouts solved.
    pub done: u64,
    /// The layouts to solve. They count twice where each player needs a table of their own.
    pub total: u64,
    /// The walls that the present layer adds to the board. It counts down to 0.
    pub walls: usize,
}

/// What perfect play makes of one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Who can force a win. `None` is a draw by endless play.
    pub winner: Option<Player>,
    /// Each legal move with its result for the mover, the best first.
    pub moves: Vec<(Move, Outcome)>,
    /// The wall layouts that were solved on the way, legal or not.
    pub layouts: u64,
    /// The legal, unfinished positions on those layouts.
    pub positions: u64,
    /// The bytes that the tables took at most, as worked out beforehand.
    pub memory: u64,
}

impl Solver<'_> {
    /// Solves `board`, with two layers in memory at a time.
    pub fn solve(&self, board: &Board) -> Result<Solution, SolveError> {
        let (tablebase, memory) = self.run(board, Keep::LastTwo, self.checkpoints)?;
        let winner = match tablebase.outcome(board).expect("a table covers its own root") {
            Outcome::Win => Some(board.to_move()),
            Outcome::Loss => Some(board.next_to_move()),
            Outcome::Draw => None,
        };
        let mut moves = tablebase.moves(board);
        moves.sort_by_key(|&(_, outcome)| outcome.reversed());
        let table = &tablebase.tables[0];
        Ok(Solution {
            winner,
            moves,
            layouts: table.layouts(),
            positions: table.positions(),
            memory,
        })
    }

    /// Solves `board` and keeps every layer, to look up all that can follow.
    pub fn tablebase(&self, board: &Board) -> Result<Tablebase, SolveError> {
        Ok(self.run(board, Keep::All, None)?.0)
    }

    /// About the bytes that it takes just to work out how much memory `board` needs.
    pub(crate) fn planning_bytes(board: &Board) -> u64 {
        let [width, height] = [board.rules().width(), board.rules().height()].map(u64::from);
        let in_hand = u64::from(board.walls_left(Player::One) + board.walls_left(Player::Two));
        let slots = (width - 1) * (height - 1);
        // The counts that rank the layouts: one for each slot, frontier and number of walls.
        ((slots + 1) << width) * (in_hand.min(slots) + 1) * size_of::<u64>() as u64
    }

    fn run(
        &self,
        board: &Board,
        keep: Keep,
        checkpoints: Option<&Path>,
    ) -> Result<(Tablebase, u64), SolveError> {
        let mut tables = plan(board)?;
        let kept = tables.iter().map(|table| table.kept_bytes(keep));
        let needed = kept.fold(
            tables[0].temporary_bytes(keep, rayon::current_num_threads()),
            u64::saturating_add,
        );
        let limit = self.memory.unwrap_or_else(|| memory::available() / 10 * 9);
        if needed > limit || needed == u64::MAX {
            return Err(SolveError::Memory { needed, limit });
        }

        let (done, total) = (Mutex::new(0.0), tables.iter().map(WinTable::layouts).sum());
        let on_progress = |walls, layouts: f64| {
            if let (Some(progress), Ok(mut done)) = (self.progress, done.lock()) {
                *done += layouts;
                progress(Progress { done: f64::round(*done) as u64, total, walls });
            }
            (!self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))).then_some(())
        };
        for table in &mut tables {
            table.solve(keep, checkpoints, &on_progress)?;
        }
        Ok((Tablebase { tables }, needed))
    }
}

/// A table for each player, or one for both if the board looks the same from either end.
fn plan(board: &Board) -> Result<Vec<WinTable>, SolveError> {
    if board.rules().player_count() != 2 {
        return Err(SolveError::FourPlayers);
    }
    if board.winner().is_some() {
        return Err(SolveError::Finished);
    }
    let mut tables = vec![WinTable::plan(board, View::new(board, Player::One))];
    let flipped = View::new(board, Player::Two);
    if !tables[0].is_plan_for(board, flipped) {
        tables.push(WinTable::plan(board, flipped));
    }
    Ok(tables)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rules;

    #[test]
    fn the_planning_bytes_are_much_of_the_need_where_the_tables_are_tiny() {
        let board = Board::new(Rules::new(11, 11, 2).unwrap().with_walls(0).unwrap());
        let solver = Solver { memory: Some(0), ..Solver::default() };
        let Err(SolveError::Memory { needed, .. }) = solver.tablebase(&board) else { panic!() };
        assert!((needed / 10..=needed).contains(&Solver::planning_bytes(&board)), "{needed}");
    }
}
