//! Exact results.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use quoridor::agent::Grade;
use quoridor::board::{Board, Move, Player};
use quoridor::solve::{Outcome, SolveError, Solver};

use crate::agent::{Agent, GAMES_A_MODEL, Source, agent_error};
use crate::args::{self, arena_error, invalid, within};
use crate::game::Game;
use crate::host::Host;

type Moves = Vec<(String, String)>;

fn named(moves: &[(Move, Outcome)]) -> Moves {
    moves.iter().map(|(mv, outcome)| (mv.to_string(), outcome.to_string())).collect()
}

fn run<T: Send + 'static>(
    game: &Bound<Game>,
    memory: Option<i128>,
    work: fn(&Solver, &Board) -> Result<T, SolveError>,
) -> PyResult<T> {
    let memory = memory.map(|bytes| within("memory", bytes, 1..=u64::MAX)).transpose()?;
    let board = *game.try_borrow()?.0.board();
    Host::new().run(game.py(), move |stop| {
        let solver = Solver { memory, stop: Some(stop), ..Solver::default() };
        work(&solver, &board).map_err(|error| match error {
            SolveError::Memory { .. } | SolveError::Allocation(_) => {
                PyMemoryError::new_err(error.to_string())
            }
            _ => invalid(error),
        })
    })
}

/// The winner, each move's outcome, and the positions that were solved.
#[pyfunction]
pub fn solve(game: &Bound<Game>, memory: Option<i128>) -> PyResult<(Option<u8>, Moves, u64)> {
    let solution = run(game, memory, |solver, board| solver.solve(board))?;
    Ok((solution.winner.map(Player::number), named(&solution.moves), solution.positions))
}

#[pyclass(module = "quoridor_engine._native", frozen)]
pub struct Tablebase {
    tables: Arc<quoridor::solve::Tablebase>,
    start: Board,
}

#[pymethods]
impl Tablebase {
    #[new]
    fn new(game: &Bound<Game>, memory: Option<i128>) -> PyResult<Self> {
        let work = |solver: &Solver, start: &Board| {
            Ok(Self { tables: Arc::new(solver.tablebase(start)?), start: *start })
        };
        run(game, memory, work)
    }

    fn outcome(&self, game: &Game) -> PyResult<String> {
        let outcome = self.tables.outcome(game.0.board()).map(|outcome| outcome.to_string());
        outcome.ok_or_else(|| invalid("this position cannot follow the one that was solved"))
    }

    fn moves(&self, game: &Game) -> PyResult<Moves> {
        self.outcome(game).map(|_| named(&self.tables.moves(game.0.board())))
    }

    /// The won positions, those that were kept won, and those that could have been thrown away.
    fn grade(
        &self,
        py: Python,
        agent: &Agent,
        games: i128,
        seed: Option<i128>,
    ) -> PyResult<(u64, u64, u64)> {
        let (games, seed) = (within("games", games, 1..=u64::MAX)?, args::seed(seed)?);
        let (host, tables, start) = (Host::new(), self.tables.clone(), self.start);
        let entrant = agent.entrant(start.rules(), host.caller());
        let threads = match &agent.source {
            Source::Model(_, config, _) if config.limits.time_for_move().is_none() => GAMES_A_MODEL,
            _ => 1,
        };
        let share = move |first: u64, stop: &AtomicBool| -> PyResult<Grade> {
            let mut agent = entrant.build(&start.rules()).map_err(arena_error)?;
            let mut grade = Grade::default();
            for game in (first..games).step_by(threads).take_while(|_| !stop.load(Relaxed)) {
                let seed = Grade::seed_of(seed, game);
                grade.examine(&mut *agent, &tables, &start, seed).map_err(agent_error)?;
            }
            Ok(grade)
        };
        host.run(py, move |stop| {
            thread::scope(|scope| {
                let share = &share;
                let spawn = |first| scope.spawn(move || share(first, stop));
                let shares = Vec::from_iter((0..threads as u64).map(spawn));
                shares.into_iter().try_fold((0, 0, 0), |(won, kept, critical), share| {
                    let grade = share.join().unwrap_or_else(|e| std::panic::resume_unwind(e))?;
                    Ok((won + grade.won, kept + grade.kept, critical + grade.critical))
                })
            })
        })
    }
}
