//! How long a run lasts, and how its settings change along the way.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Generation;

/// Early nets change fast, and gain more from many games than from deep searches.
const FIRST_SIMS: u64 = 64;
const FIRST_RATE: f64 = 2e-3;
const LAST_RATE: f64 = 1e-4;
const FIRST_GAMES: u64 = 1_000;
const MOST_GAMES: u64 = 4_000;

/// The settings of a run. It ends at the first of its two limits that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    /// The games of self-play in the whole run.
    pub games: Option<u64>,
    /// The time for the whole run.
    pub time: Option<Duration>,
    /// The simulations a move, once they have risen to their full number halfway through.
    pub sims: u64,
    /// The seed of every random choice.
    pub seed: u64,
}

/// The settings of one generation.
pub(super) struct Plan {
    pub games: u64,
    pub sims: u64,
    pub rate: f32,
}

impl Recipe {
    /// How much of the run these generations are, from 0 to 1.
    pub fn progress(&self, done: &[Generation]) -> f64 {
        let by_games = self.games.map(|games| games_of(done) as f64 / games as f64);
        let seconds: f64 = done.iter().map(|generation| generation.seconds).sum();
        let by_time = self.time.map(|time| seconds / time.as_secs_f64());
        by_games.into_iter().chain(by_time).fold(0.0, f64::max).min(1.0)
    }

    /// The generation that follows `done`, unless the run is over.
    pub(super) fn plan(&self, done: &[Generation]) -> Option<Plan> {
        let (progress, played) = (self.progress(done), games_of(done));
        let left = self.games.map_or(u64::MAX, |games| games.saturating_sub(played));
        let usual = (played / 10).clamp(FIRST_GAMES, MOST_GAMES);
        let first_sims = FIRST_SIMS.min(self.sims);
        let risen =
            first_sims + ((self.sims - first_sims) as f64 * (2.0 * progress).min(1.0)) as u64;
        // A run that is made longer is less far on, but its net is no younger.
        let reached = done.last().map_or(0, |generation| generation.sims.min(self.sims));
        (progress < 1.0 && left > 0).then(|| Plan {
            // A few games left over would make a generation too small to judge its net.
            games: if left < usual + usual / 2 { left } else { usual },
            sims: risen.max(reached),
            rate: (FIRST_RATE + (LAST_RATE - FIRST_RATE) * progress) as f32,
        })
    }
}

fn games_of(generations: &[Generation]) -> u64 {
    generations.iter().fold(0, |games, generation| games.saturating_add(generation.games))
}
