//! Exact answers: pawn races, small boards and endgames.

#[cfg(feature = "full")]
mod error;
#[cfg(feature = "full")]
mod finish;
mod outcome;
mod pair_set;
mod race;
#[cfg(feature = "full")]
mod solver;
mod sprint;
#[cfg(feature = "full")]
mod table;
#[cfg(feature = "full")]
mod tablebase;
mod wins;

#[cfg(feature = "full")]
pub use error::SolveError;
pub use outcome::{Outcome, RaceOutcome};
pub use race::RaceTable;
#[cfg(feature = "full")]
pub use solver::{Progress, Solution, Solver};
pub use sprint::sprint;
#[cfg(feature = "full")]
pub use tablebase::Tablebase;
