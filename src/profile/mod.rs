//! Measures legality algorithms side by side, and holds each against `brute`.
//!
//! ```
//! use std::time::Duration;
//! use quoridor::board::Rules;
//! use quoridor::legality::Algorithm;
//! use quoridor::profile::{Games, Profile};
//!
//! let games = Games::played(&"random".parse()?, Rules::new(5, 5, 2)?, Some(20), 1, || ())?;
//! let profile = Profile { time: Duration::from_millis(10), ..Profile::default() };
//! let report = profile.run(&games, || ())?;
//! assert_eq!(report.algorithms.len(), Algorithm::ALL.len());
//! assert!(report.algorithms.iter().all(|row| row.mismatches == 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod games;
mod play;
mod plot;
mod replay;
mod report;
mod timing;
mod trial;

use std::time::Duration;

use crate::agent::Fault;
use crate::board::{Move, Rules};
use crate::game::IllegalMove;
use crate::legality::Algorithm;
use crate::spec::SpecError;
pub use games::Games;
use replay::Replay;
pub use report::{Mismatch, Report, Row, WallsCost};
use trial::Trial;

/// The algorithms take turns this often, so that a busy spell of the machine hits them all alike.
const ROUNDS: u32 = 5;

/// What to measure.
#[derive(Clone, Debug)]
pub struct Profile {
    /// The algorithms to report on. `brute` is timed even if it is not among them.
    pub algorithms: Vec<Algorithm>,
    /// The time for each algorithm. One whose passes over the games are slow takes longer.
    pub time: Duration,
    /// Whether to break the cost down by the number of walls placed, which takes more time.
    pub by_walls: bool,
    /// The seed of the games and searches that are played to measure their speed.
    pub seed: u64,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            algorithms: Algorithm::ALL.to_vec(),
            time: Duration::from_secs(1),
            by_walls: false,
            seed: 0,
        }
    }
}

/// Why there is no profile.
#[derive(Debug, thiserror::Error)]
pub enum ProfileError {
    /// No algorithm would ever be asked.
    #[error("there is no wall to judge: in no position does the player to move have one left")]
    NothingToJudge,
    /// The games are more than a profile holds.
    #[error("the games have more than {max} plies to replay; use fewer games", max = Games::MAX_PLIES)]
    TooManyPlies,
    /// A game is of another variant than the rest.
    #[error("a game on {0} cannot be profiled with games on {1}")]
    MixedRules(Rules, Rules),
    /// An agent cannot be built.
    #[error(transparent)]
    Spec(#[from] SpecError),
    /// An agent gave no move.
    #[error(transparent)]
    Agent(#[from] Fault),
    /// An agent broke the rules.
    #[error("the agent played {0}, but {1}")]
    IllegalMove(Move, IllegalMove),
}

impl Profile {
    /// How many times [`run`](Self::run) reports progress.
    pub fn steps(&self) -> u64 {
        self.with_brute().count() as u64 * u64::from(ROUNDS + 1)
    }

    /// Measures every algorithm on `games`, on the calling thread, and calls `step` as it goes.
    pub fn run(&self, games: &Games, mut step: impl FnMut()) -> Result<Report, ProfileError> {
        if games.positions() == 0 {
            return Err(ProfileError::NothingToJudge);
        }
        let mut replay = Replay::new(games);
        let mut trials = Vec::new();
        for (index, algorithm) in self.with_brute().enumerate() {
            trials.push(Trial::new(algorithm, index < self.algorithms.len(), &mut replay));
            step();
        }
        for round in 1..=ROUNDS {
            for trial in &mut trials {
                let _span =
                    tracing::debug_span!("round", round, algorithm = trial.name()).entered();
                trial.measure(self, round, &mut replay)?;
                step();
            }
        }

        let brute = trials.iter().find(|trial| trial.name() == Algorithm::BRUTE.name());
        let brute_ns = brute.expect("brute is always timed").ns_per_position(games);
        trials.truncate(self.algorithms.len());
        let mut rows: Vec<_> =
            trials.into_iter().map(|trial| trial.into_row(games, brute_ns)).collect();
        rows.sort_by(|a, b| a.ns_per_position.total_cmp(&b.ns_per_position));
        Ok(Report {
            rules: games.rules(),
            games: games.count(),
            positions: games.positions(),
            seed: self.seed,
            instruction_set: crate::cpu::instruction_set(),
            algorithms: rows,
        })
    }

    fn with_brute(&self) -> impl Iterator<Item = Algorithm> {
        let listed = self.algorithms.iter().any(|other| other.name() == Algorithm::BRUTE.name());
        self.algorithms.iter().copied().chain((!listed).then_some(Algorithm::BRUTE))
    }
}
