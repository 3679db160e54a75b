//! Reinforcement learning: games as arrays, and our search under a model from elsewhere.
//!
//! | To | Start at |
//! |---|---|
//! | Turn moves into actions, and boards into planes | [`Encoding`] |
//! | Step many games at once | [`Batch`] |
//! | Make training data with a model | [`SelfPlay`] |
//! | Let a model play matches | [`SharedModel`] |
//! | Make training data from files of games | [`Samples::read`] |
//!
//! A model is a function from a batch of observations to a [`Prediction`]. This module needs the
//! cargo feature `rl`.

mod actions;
mod batch;
mod coroutines;
mod export;
mod model;
mod planes;
mod samples;
mod selfplay;
mod shared;

use rand::RngExt;

pub use actions::Encoding;
pub use batch::{Batch, Step, StepError};
pub use export::ExportError;
pub use model::{Prediction, PredictionError};
pub use samples::Samples;
pub use selfplay::SelfPlay;
pub use shared::{ModelAgent, SharedModel};

use crate::Rng;
use crate::arena::{DEFAULT_MAX_PLIES, play_random_plies};
use crate::board::{Board, Rules};
use crate::game::Game;

/// How each game of a [`Batch`] or of [`SelfPlay`] starts and ends.
#[derive(Clone, Copy, Debug)]
pub struct Episode {
    /// The variant to play.
    pub rules: Rules,
    /// A game opens with up to this many random plies.
    pub opening_plies: usize,
    /// A game is cut off at this ply, counting the opening's.
    pub max_plies: usize,
}

impl Episode {
    /// Games from the usual start, which are cut off where a match's are.
    pub fn new(rules: Rules) -> Self {
        Self { rules, opening_plies: 0, max_plies: DEFAULT_MAX_PLIES as usize }
    }

    fn start(&self, game: &mut Game, rng: &mut Rng) {
        game.restart(Board::new(self.rules));
        play_random_plies(game, rng.random_range(0..=self.opening_plies), rng);
    }

    #[inline(always)]
    fn is_over(&self, game: &Game) -> bool {
        game.winner().is_some() || game.history().len() >= self.max_plies
    }
}
