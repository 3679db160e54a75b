//! Asking the solver, once a game of two goes round in circles.
//!
//! A short search can miss a long win and settle for a repetition. That happens late in a game,
//! when few walls are left in hand and the solver is often quick.

use std::time::Duration;

use super::{Mcts, MctsConfig};
use crate::agent::{Agent, Control, Decision, Fault, Line, PerfectConfig};
use crate::board::Move;
use crate::game::Game;
use crate::solve::{Outcome, Solver, Tablebase};

/// The solver's memory at a position's first repetition. Each further one allows four times as much.
const FIRST_BYTES: u64 = 4_000_000;
const MOST_BYTES: u64 = 32_000_000;
/// The solver fills about three times this much in a second, so it takes a third of a move's time.
const BYTES_A_SECOND: f64 = 40e6;

/// A search that plays the solver's move where that is known to win.
pub struct MctsWithSolver {
    mcts: Mcts,
    /// The tables of the last position that was solved, which cover the rest of its game.
    tablebase: Option<Tablebase>,
}

impl Mcts {
    /// The same search, which also asks the solver when a position of a game of two comes up again.
    /// The agent `mcts` of the command line does this.
    pub fn with_solver(self) -> MctsWithSolver {
        MctsWithSolver { mcts: self, tablebase: None }
    }
}

impl Agent for MctsWithSolver {
    fn new_game(&mut self, seed: u64) -> Result<(), Fault> {
        self.tablebase = None;
        self.mcts.new_game(seed)
    }

    fn choose(&mut self, game: &mut Game, control: &Control) -> Result<Decision, Fault> {
        // The budget comes first, so that the solver's time counts against the move's.
        let (limits, budget) = self.mcts.budget(control);
        let win = self.winning_move(game, limits.time_for_move(), control);
        self.mcts.decide(game, control, (limits, budget), win)
    }

    fn lines(&self) -> Vec<Line> {
        self.mcts.lines()
    }
}

impl MctsWithSolver {
    /// The most bytes that the solver takes, beside the tree of a search with this `config`.
    pub(crate) fn solver_bytes(config: &MctsConfig) -> u64 {
        config.memory.min(MOST_BYTES)
    }

    /// A move that forces a win, if tables that fit in the memory and the `time` show one.
    fn winning_move(
        &mut self,
        game: &Game,
        time: Option<Duration>,
        control: &Control,
    ) -> Option<Move> {
        let board = game.board();
        self.tablebase.take_if(|tablebase| tablebase.outcome(board).is_none());
        if self.tablebase.is_none() && board.rules().player_count() == 2 {
            let repeats = game.recent_keys().iter().filter(|&&key| key == board.key()).count();
            let for_repeats = FIRST_BYTES << (2 * repeats.checked_sub(1)?.min(16));
            let for_time = time.map_or(u64::MAX, |t| (t.as_secs_f64() * BYTES_A_SECOND) as u64);
            let memory = Self::solver_bytes(&self.mcts.config).min(for_repeats).min(for_time);
            // Even a refusal takes time, which on a large board is more than a quick move has.
            if Solver::planning_bytes(board) > memory {
                return None;
            }
            let solver = Solver { memory: Some(memory), stop: control.stop, ..Solver::default() };
            self.tablebase = PerfectConfig::default().solve(&solver, board).ok();
        }
        let tablebase =
            self.tablebase.as_ref().filter(|t| t.outcome(board) == Some(Outcome::Win))?;
        tablebase.best_moves(board).first().copied()
    }
}
