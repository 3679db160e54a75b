//! `perfect`: plays from solved tables.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::{Agent, Control, Decision, Fault, Line};
use crate::Rng;
use crate::board::{Board, Move, Rules};
use crate::game::Game;
use crate::solve::{Outcome, SolveError, Solver, Tablebase};

/// The tables that some agent still holds. They are large and never change, so agents share them.
static SHARED: Mutex<Vec<Weak<Tablebase>>> = Mutex::new(Vec::new());

/// What a [`Perfect`] agent may spend on its tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerfectConfig {
    /// The most bytes. By default, nine tenths of the free memory.
    pub memory: Option<u64>,
    /// The threads that solve them.
    pub threads: usize,
    /// Whether to solve the whole game when the agent is made, which cannot be interrupted.
    pub presolve: bool,
}

impl Default for PerfectConfig {
    fn default() -> Self {
        Self { memory: None, threads: 1, presolve: true }
    }
}

impl PerfectConfig {
    /// Tables that cover `board`: another agent's if there are any, and otherwise new ones.
    fn tablebase(
        &self,
        board: &Board,
        stop: Option<&AtomicBool>,
    ) -> Result<Arc<Tablebase>, SolveError> {
        let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        shared.retain(|tablebase| tablebase.strong_count() > 0);
        let mut held = shared.iter().filter_map(Weak::upgrade);
        if let Some(tablebase) = held.find(|tablebase| tablebase.outcome(board).is_some()) {
            return Ok(tablebase);
        }
        let solver = Solver { memory: self.memory, stop, ..Solver::default() };
        let tablebase = Arc::new(self.solve(&solver, board)?);
        shared.push(Arc::downgrade(&tablebase));
        Ok(tablebase)
    }

    pub(super) fn solve(&self, solver: &Solver, board: &Board) -> Result<Tablebase, SolveError> {
        // WebAssembly has no threads, so there `rayon` works on the caller's.
        if cfg!(target_family = "wasm") {
            return solver.tablebase(board);
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool = pool.map_err(|error| SolveError::Allocation(std::io::Error::other(error)))?;
        // A `rayon` worker would take on other jobs while it waits, and those may want the lock.
        let solved =
            thread::scope(|scope| scope.spawn(|| pool.install(|| solver.tablebase(board))).join());
        solved.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// Wins every won game and loses no drawn one. Among equally good moves it chooses at random.
#[derive(Debug)]
pub struct Perfect {
    config: PerfectConfig,
    tablebase: Option<Arc<Tablebase>>,
    rng: Rng,
    last: Option<(Board, Move)>,
}

impl Perfect {
    /// Solves the whole game now if it fits. If not, the agent solves each position that it is
    /// given, and fails on those that are too large.
    pub fn new(config: PerfectConfig, rules: Rules) -> Result<Self, SolveError> {
        let tablebase = match config.presolve.then(|| config.tablebase(&Board::new(rules), None)) {
            Some(Err(SolveError::Memory { .. })) => None,
            result => result.transpose()?,
        };
        Ok(Self { config, tablebase, rng: Rng::seed_from_u64(0), last: None })
    }
}

impl Agent for Perfect {
    fn new_game(&mut self, seed: u64) -> Result<(), Fault> {
        (self.rng, self.last) = (Rng::seed_from_u64(seed), None);
        Ok(())
    }

    fn choose(&mut self, game: &mut Game, control: &Control) -> Result<Decision, Fault> {
        let board = *game.board();
        self.last = None;
        // Tables that do not cover this position are freed first, to make room for the next.
        let held = self.tablebase.take().filter(|tablebase| tablebase.outcome(&board).is_some());
        let tablebase = match held.map_or_else(|| self.config.tablebase(&board, control.stop), Ok) {
            Ok(tablebase) => self.tablebase.insert(tablebase),
            Err(SolveError::Stopped) => return Ok(game.legal_moves().nth(0).into()),
            Err(error) => return Err(Fault::CannotStart(error.to_string())),
        };
        let Some(&mv) = tablebase.best_moves(&board).choose(&mut self.rng) else {
            return Err(Fault::CannotStart(SolveError::Finished.to_string()));
        };
        self.last = Some((board, mv));
        Ok(Decision {
            mv,
            value: tablebase.outcome(&board).map(|outcome| outcome.score()),
            sims: 0,
        })
    }

    fn lines(&self) -> Vec<Line> {
        let (Some(tablebase), Some((board, chosen))) = (&self.tablebase, self.last) else {
            return Vec::new();
        };
        let mut moves = tablebase.moves(&board);
        moves.sort_by_key(|&(mv, outcome)| (outcome.reversed(), mv != chosen));
        let lines = moves.into_iter().map(|(mv, outcome)| Line {
            proven: outcome != Outcome::Draw,
            ..Line::of_move(mv, outcome.score(), 0)
        });
        lines.collect()
    }
}
