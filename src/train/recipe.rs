//! How long a run lasts, and how its settings change along the way.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Generation;
use super::log::Log;
use crate::eval::net::Variants;

/// Early nets change fast, and gain more from many games than from deep searches.
const FIRST_SIMS: u64 = 64;
const LAST_RATE: f64 = 5e-5;
const FIRST_GAMES: u64 = 1_000;
const MOST_GAMES: u64 = 4_000;
/// Deep games teach more each, so a generation has at most this many games times simulations a move.
const MOST_WORK: u64 = 2_000_000;

/// The settings of a run. It ends at the first of its two limits that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// The games of self-play in the whole run.
    pub games: Option<u64>,
    /// The time for the whole run.
    pub time: Option<Duration>,
    /// The simulations a move. A run that begins from nothing rises to this number halfway through.
    pub sims: u64,
    /// The seed of every random choice.
    pub seed: u64,
    /// The net's hidden units: a multiple of 128, up to 2,048. A narrower net is widened to it.
    #[serde(default = "Recipe::default_width")]
    pub width: usize,
    /// The learning rate at the start. It falls evenly over the run.
    #[serde(default = "Recipe::default_rate")]
    pub rate: f64,
    /// The games that are played, and that the net is made for.
    #[serde(default)]
    pub variants: Variants,
}

/// The settings of one generation.
pub(super) struct Plan {
    pub games: u64,
    pub sims: u64,
    pub rate: f32,
}

impl Recipe {
    /// The width that a run has unless it is given another.
    pub const fn default_width() -> usize {
        256
    }

    /// The learning rate that a run starts at unless it is given another.
    pub const fn default_rate() -> f64 {
        1.2e-3
    }

    /// How much of the run these generations are, from 0 to 1.
    pub fn progress(&self, done: &[Generation]) -> f64 {
        let games: f64 = done.iter().map(|generation| generation.games as f64).sum();
        let seconds: f64 = done.iter().map(|generation| generation.seconds).sum();
        let by_games = self.games.map(|limit| games / limit as f64);
        let by_time = self.time.map(|time| seconds / time.as_secs_f64());
        by_games.into_iter().chain(by_time).fold(0.0, f64::max).min(1.0)
    }
}

impl Log {
    /// The games that the run still has room for, beyond those that have been fitted to.
    pub fn games_left(&self) -> u64 {
        self.recipe.games.map_or(u64::MAX, |games| games.saturating_sub(self.games()))
    }

    /// The next generation, unless the run is over.
    pub fn plan(&self) -> Option<Plan> {
        let (recipe, left) = (self.recipe, self.games_left());
        let progress = recipe.progress(&self.generations);
        let first_sims =
            if self.from.is_some() { recipe.sims } else { FIRST_SIMS.min(recipe.sims) };
        let risen =
            first_sims + ((recipe.sims - first_sims) as f64 * (2.0 * progress).min(1.0)) as u64;
        // A run that is made longer is less far on, but its net is no younger.
        let reached = self.generations.last().map_or(0, |last| last.sims.min(recipe.sims));
        let sims = risen.max(reached);
        let usual =
            (self.games() / 10).clamp(FIRST_GAMES, MOST_GAMES).min(MOST_WORK.div_ceil(sims.max(1)));
        (progress < 1.0).then(|| Plan {
            // A few games left over would make a generation too small to judge its net.
            games: if left < usual + usual / 2 { left } else { usual },
            sims,
            rate: (recipe.rate + (LAST_RATE.min(recipe.rate) - recipe.rate) * progress) as f32,
        })
    }
}
