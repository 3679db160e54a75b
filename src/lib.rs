//! An engine for the wall game Quoridor.
//!
//! A [`Game`](game::Game) knows the rules, and an [`Agent`](agent::Agent) chooses moves in it:
//!
//! ```
//! use quoridor::agent::Control;
//! use quoridor::board::Rules;
//! use quoridor::game::Game;
//! use quoridor::spec::AgentSpec;
//!
//! let mut game = Game::new(Rules::STANDARD);
//! assert_eq!(game.legal_moves().len(), 131);
//! game.play("e3h".parse()?)?;
//! assert_eq!(game.play("e3v".parse()?).unwrap_err().to_string(), "it crosses e3h");
//!
//! let mut agent = "mcts:sims=1000".parse::<AgentSpec>()?.build(&game.rules())?;
//! let decision = agent.choose(&mut game, &Control::default())?;
//! game.play(decision.mv)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | List and play moves | [`game::Game`], or in a search [`game::Position`], which is `Copy` |
//! | Read and write moves, positions and files of games | [`notation::Notation`], [`notation::parse_position`], [`notation::GameReader`] |
//! | Use a built-in agent, or another program | [`spec::AgentSpec`] |
//! | Write an agent | [`agent::Agent`] |
//! | Give MCTS your own values and priors | [`eval::Evaluator`] |
//! | Write and time a wall-legality algorithm | [`legality::Legality`], [`profile::Profile`] |
//! | Play a match, and read its records | [`arena::Contest`], [`arena::record::Reader`] |
//! | Find the best moves, or a game's mistakes | [`analysis::Analysis`], [`analysis::Review`] |
//! | Solve a small board or an endgame | [`solve::Solver`] |
//! | Train a net, or tune options | [`train::Training`], [`arena::tune::Tuner`] |
//! | Offer an agent to another runner | [`protocol::Server`] |
//!
//! | Cargo feature | What it adds |
//! |---|---|
//! | none | The rules and the search: [`board`], [`legality`], [`game`], [`eval`], [`agent`], [`analysis`], the pawn races of [`solve`], and the moves and positions of [`notation`] |
//! | `full` | The rest of the library: specs, matches, files of games, protocols, the solver, parallel perft, profiling and training |
//! | `cli`, `web` | The `quoridor` program and its page. They are the default, and include `full` |
//! | `rl` | Arrays and batched search for reinforcement learning. It includes `full` |
//!
//! With `default-features = false`, build an agent directly, as [`agent::Mcts`] shows.
//!
//! The library also builds for `wasm32-unknown-unknown`. There, whatever needs threads, files or
//! other programs fails, as matches and training do, and the host supplies the
//! [nets](eval::net::MissingNet).

// Tests have dependencies of their own.
#![cfg_attr(not(test), warn(unused_crate_dependencies))]
// The modules that are always built have helpers that only the others call.
#![cfg_attr(not(feature = "full"), allow(dead_code, unused_imports))]

// It is named only to have `rand` take its seeds from the browser.
#[cfg(target_family = "wasm")]
use getrandom as _;

pub mod agent;
pub mod analysis;
#[cfg(feature = "full")]
pub mod arena;
pub mod board;
mod cpu;
#[cfg(feature = "full")]
mod disk;
pub mod eval;
pub mod game;
pub mod legality;
#[cfg(feature = "full")]
mod memory;
pub mod notation;
#[cfg(feature = "full")]
pub mod profile;
#[cfg(feature = "full")]
pub mod protocol;
#[cfg(feature = "rl")]
pub mod rl;
pub mod solve;
#[cfg(feature = "full")]
pub mod spec;
#[cfg(feature = "full")]
mod stopwatch;
#[cfg(feature = "full")]
pub mod train;

// These are the program's, and no part of the library's interface. They are public only because
// the binary, the benchmarks and the tests are crates of their own.
#[cfg(feature = "full")]
#[doc(hidden)]
pub mod bench;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "web-api")]
#[doc(hidden)]
pub mod web;

/// The generator behind every random choice. It gives the same numbers on every platform.
pub type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// The hash table of every memo. `fxhash` is frozen, so this is the one place that names it.
type Memo<K, V> = fxhash::FxHashMap<K, V>;
