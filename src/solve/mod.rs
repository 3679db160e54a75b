//! Exact answers: pawn races, small boards and endgames.

mod outcome;
mod pair_set;
mod race;
mod sprint;

pub use outcome::{Outcome, RaceOutcome};
pub use race::RaceTable;
pub use sprint::sprint;
