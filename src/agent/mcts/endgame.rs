//! Asking the solver, once a game of two goes round in circles.
//!
//! A short search can miss a long win and settle for a repetition. That happens late in a game,
//! when few walls are left in hand and the solver is often quick.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::agent::PerfectConfig;
use crate::board::Move;
use crate::game::Game;
use crate::solve::{Outcome, Solver, Tablebase};

/// The solver's memory at a position's first repetition. Each further one allows four times as much.
const FIRST_BYTES: u64 = 4_000_000;
/// The solver fills about three times this much in a second, so it takes a third of a move's time.
const BYTES_A_SECOND: f64 = 40e6;

/// The tables of the last position that was solved, which cover the rest of its game.
#[derive(Default)]
pub(super) struct Endgame(Option<Tablebase>);

impl Endgame {
    /// A move that forces a win, if tables that fit in `memory` and `time` show one.
    pub fn winning_move(
        &mut self,
        game: &Game,
        memory: u64,
        time: Option<Duration>,
        stop: Option<&AtomicBool>,
    ) -> Option<Move> {
        let board = game.board();
        self.0.take_if(|tablebase| tablebase.outcome(board).is_none());
        if self.0.is_none() && board.rules().player_count() == 2 {
            let repeats = game.recent_keys().iter().filter(|&&key| key == board.key()).count();
            let for_repeats = FIRST_BYTES << (2 * repeats.checked_sub(1)?.min(16));
            let for_time = time.map_or(u64::MAX, |t| (t.as_secs_f64() * BYTES_A_SECOND) as u64);
            let memory = Some(memory.min(for_repeats).min(for_time));
            let solver = Solver { memory, stop, ..Solver::default() };
            self.0 = PerfectConfig::default().solve(&solver, board).ok();
        }
        let tablebase = self.0.as_ref().filter(|t| t.outcome(board) == Some(Outcome::Win))?;
        tablebase.best_moves(board).first().copied()
    }
}
