//! Plays games in parallel: schedules, records, statistics, reports and tuning.
//!
//! A [`Contest`] says who plays whom and under which conditions. Running it gives a [`Summary`].
//!
//! ```
//! use quoridor::agent::Random;
//! use quoridor::arena::{Contest, Entrant, Format};
//!
//! let entrants = vec![Entrant::new("one", Random::default), Entrant::new("two", Random::default)];
//! let contest = Contest { games: Some(20), seed: 7, ..Contest::new(Format::Match, entrants) };
//! let summary = contest.run()?;
//! assert_eq!(summary.wins[0] + summary.wins[1] + summary.draws, 20);
//! println!("one is {} Elo ahead", summary.strength.unwrap().elo);
//! # Ok::<(), quoridor::arena::Error>(())
//! ```

mod contest;
mod entrant;
mod error;
mod game_runner;
mod headline;
mod opening;
mod outcome;
pub mod record;
mod report;
mod run;
mod schedule;
mod scoreboard;
mod settings;
mod shared;
mod sink;
pub mod stats;
mod summary;
mod tables;
pub mod tune;
mod usage;
mod worker;

pub use contest::Contest;
pub use entrant::Entrant;
pub use error::Error;
pub use game_runner::{MoveEvent, Observer};
pub use opening::Openings;
pub(crate) use opening::play_random_plies;
pub use report::Report;
pub use run::{Finished, Progress, Session};
pub use schedule::{Format, Shard};
pub use settings::{Adjudication, Profile, Settings};
pub use sink::Output;
pub use summary::{Duel, Score, Standing, Stop, Summary, Test};
pub use tables::Table;
pub use usage::Usage;

/// The ply at which a game is drawn, unless another limit is given.
pub const DEFAULT_MAX_PLIES: u32 = 400;

/// The ply at which a game without a limit of its own ends as unfinished.
pub const SAFETY_PLIES: u32 = 100_000;

/// The most games in one run.
pub const MAX_GAMES: u64 = 1_000_000_000_000_000;

/// The most agents in one tournament.
pub const MAX_ENTRANTS: usize = 64;
