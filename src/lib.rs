//! An engine for the wall game Quoridor.
//!
//! ```
//! use quoridor::board::Rules;
//! use quoridor::game::Game;
//!
//! let mut game = Game::new(Rules::STANDARD);
//! assert_eq!(game.legal_moves().len(), 131);
//! game.play("e3h".parse()?)?;
//! assert!(game.play("e3v".parse()?).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod agent;
pub mod analysis;
pub mod arena;
pub mod bench;
pub mod board;
#[cfg(feature = "cli")]
pub mod cli;
pub mod cpu;
pub mod eval;
pub mod game;
pub mod legality;
pub mod memory;
pub mod notation;
pub mod profile;
pub mod protocol;
pub mod solve;
pub mod spec;
pub mod train;
#[cfg(feature = "web")]
pub mod web;

/// The generator behind every random choice. It gives the same numbers on every platform.
pub type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// The hash table of every memo. `fxhash` is frozen, so this is the one place that names it.
pub type Memo<K, V> = fxhash::FxHashMap<K, V>;
