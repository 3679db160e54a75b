//! Exact answers: pawn races, small boards and endgames.

mod error;
mod finish;
mod outcome;
mod pair_set;
mod race;
mod solver;
mod sprint;
mod table;
mod tablebase;
mod wins;

pub use error::SolveError;
pub use outcome::{Outcome, RaceOutcome};
pub use race::RaceTable;
pub use solver::{Progress, Solution, Solver};
pub use sprint::sprint;
pub use tablebase::Tablebase;
