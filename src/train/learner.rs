//! The fitting stage: new games in, a new generation out.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rand::SeedableRng;

use super::fit::{BATCH, Fitter, init};
use super::folder::{Folder, LATEST};
use super::log::Log;
use super::sample::Samples;
use super::window::{GenerationSamples, Window};
use super::{Generation, TrainError};
use crate::Rng;
use crate::eval::net::Precision;

/// Fitting draws this many samples for each new one,
const REUSE: f64 = 2.5;
/// but no more than this in a generation, so that it keeps up with any number of players.
const MOST_DRAWN: f64 = 15e6;

pub(super) struct Learner {
    fitter: Fitter,
    window: Window,
}

impl Learner {
    pub fn open(folder: &Folder) -> Result<Self, TrainError> {
        let guard = folder.lock()?;
        let (log, weights) = (guard.log()?, guard.latest()?);
        drop(guard);
        let weights =
            init::widened(&weights, log.recipe.width, &mut Rng::seed_from_u64(log.recipe.seed));
        Ok(Self { fitter: Fitter::new(weights), window: Window::read(folder, &log)? })
    }

    /// Fits the net to the waiting games and the window, and logs a generation that began when `started`.
    /// If it fails or `stop` is raised, the learner is ahead of the folder, and so is given up.
    pub fn fit(
        mut self,
        folder: &Folder,
        log: &Log,
        rate: f32,
        started: Instant,
        stop: &AtomicBool,
    ) -> Result<Option<Self>, TrainError> {
        let number = log.generations.len() + 1;
        folder.lock()?.claim_games()?;
        let GenerationSamples { samples, games, sims, plies } =
            GenerationSamples::read(folder, number, log.recipe.variants)?;
        let (count, loss) = (samples.iter().map(Samples::len).sum(), self.fitter.loss(&samples));
        self.window.push(samples, &log.generations);
        let steps = ((REUSE * count as f64).min(MOST_DRAWN) as usize).div_ceil(BATCH);
        let mut rng = Rng::seed_from_u64(log.recipe.seed ^ (number as u64) << 32);
        self.fitter.fit(&self.window.pool(), steps, rate, &mut rng, stop);
        if stop.load(Ordering::Relaxed) {
            return Ok(None);
        }
        tracing::info!(number, samples = count, steps, elapsed = ?started.elapsed(), "fitted");

        let weights = self.fitter.average().serialize(Precision::Floats);
        let mut guard = folder.lock()?;
        let mut log = guard.log()?;
        log.generations.push(Generation {
            number,
            games,
            sims: sims / games.max(1),
            mean_plies: plies as f64 / games.max(1) as f64,
            samples: count,
            value_loss: loss.value / loss.values.max(1) as f64,
            policy_loss: loss.policy / loss.policies.max(1) as f64,
            gate_score: None,
            promoted: false,
            elo: None,
            seconds: started.elapsed().as_secs_f64(),
        });
        guard.commit(log, &[(LATEST, weights)])?;
        Ok(Some(self))
    }
}
