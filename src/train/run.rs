//! A training run: self-play, fitting and gating, one generation after another.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::fit::{BATCH, Fitter, initial_weights};
use super::folder::{self, Folder, Log};
use super::recipe::Plan;
use super::sample::Sample;
use super::selfplay::{self, Played};
use super::{Recipe, TrainError, gate, plot};
use crate::Rng;
use crate::agent::{Limits, Mcts, MctsConfig, Tuning};
use crate::eval::PathEvaluator;
use crate::eval::net::Net;

/// Fitting draws this many samples for each new one.
const REUSE: usize = 10;
/// It draws them from the newer half of the generations, but from no more than this many.
const WINDOW: usize = 60;

/// What one generation did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Generation {
    /// Counted from 1.
    pub number: usize,
    /// The games of self-play.
    pub games: u64,
    /// Their simulations a move.
    pub sims: u64,
    /// Their mean length. Below about 30, the net has stopped placing walls.
    pub mean_plies: f64,
    /// The positions kept from them.
    pub samples: usize,
    /// The value's cross-entropy on them, beyond their own entropy, before it was fitted to them.
    pub value_loss: f64,
    /// The same for the policy.
    pub policy_loss: f64,
    /// The new net's score against the one that played the games.
    pub gate_score: f64,
    /// Whether the new net took its place.
    pub promoted: bool,
    /// The new net's lead over the run's first player, summed over the gates: a rough figure.
    pub elo: f64,
    /// The time that all this took.
    pub seconds: f64,
}

/// A run in a folder, new or resumed.
pub struct Training {
    folder: Folder,
    log: Log,
    fitter: Fitter,
    /// The net that plays the games. The path evaluator does until a net has passed the gate.
    champion: Option<Net>,
    window: VecDeque<Vec<Sample>>,
}

/// A search with `net`, or with the path evaluator.
pub(super) fn searcher(net: Option<&Net>, sims: u64) -> Mcts {
    // The priors must be the net's own, since its next policy is made from them. The path
    // evaluator's are flattened, or the first games would try too few walls.
    let temperature = if net.is_some() { 1.0 } else { 1.5 };
    let tuning = Tuning { temperature, cpuct: 1.2, fpu: 0.3, calm: 0.5, ..Tuning::default() };
    let config = MctsConfig { limits: Limits::sims(sims), tuning, ..MctsConfig::default() };
    net.map_or_else(|| Mcts::new(config, PathEvaluator), |net| Mcts::new(config, net.clone()))
}

fn window_size(generations: usize) -> usize {
    (generations / 2 + 1).min(WINDOW)
}

impl Training {
    /// Opens the run in `path`, or begins one there, from nothing or from the net in the file `from`.
    ///
    /// `recipe` is shown the run's stored recipe, if it has one, and returns the one to follow.
    pub fn open(
        path: &Path,
        from: Option<&Path>,
        recipe: impl FnOnce(Option<Recipe>) -> Recipe,
    ) -> Result<Self, TrainError> {
        let first = from.map(folder::read_net).transpose()?;
        let checksum = first.as_ref().map(|weights| weights.checksum());
        let folder = Folder::open(path)?;
        let log = match folder.read_log()? {
            Some(log) if checksum.is_some() && checksum != log.from => {
                return Err(TrainError::Begun);
            }
            Some(mut log) => {
                log.recipe = recipe(Some(log.recipe));
                log
            }
            None => {
                let log = Log::new(recipe(None), checksum);
                if let Some(first) = &first {
                    folder.write(folder::NET, &first.serialize())?;
                }
                let weights = first
                    .unwrap_or_else(|| initial_weights(&mut Rng::seed_from_u64(log.recipe.seed)));
                folder.write(folder::LATEST, &weights.serialize())?;
                log
            }
        };
        let has_champion = path.join(folder::NET).exists();
        let champion = has_champion
            .then(|| folder.read_weights(folder::NET))
            .transpose()?
            .map(|weights| Net::new(&weights));
        let recent = log.generations.iter().rev().take(window_size(log.generations.len())).rev();
        let window =
            recent.map(|generation| folder.read_samples(generation)).collect::<Result<_, _>>()?;
        let fitter = Fitter::new(folder.read_weights(folder::LATEST)?);
        folder.write_log(&log)?;
        Ok(Self { folder, log, fitter, champion, window })
    }

    /// The recipe that the run follows.
    pub fn recipe(&self) -> Recipe {
        self.log.recipe
    }

    /// The generations so far.
    pub fn generations(&self) -> &[Generation] {
        &self.log.generations
    }

    /// Runs and saves the next generation on the current rayon pool, calling `game_over` after each
    /// game of self-play. Returns `None` once the run is over or `stop` has been raised.
    pub fn advance(
        &mut self,
        stop: &AtomicBool,
        game_over: &(dyn Fn() + Sync),
    ) -> Result<Option<&Generation>, TrainError> {
        let Some(plan) = self.log.recipe.plan(&self.log.generations) else { return Ok(None) };
        let (started, number) = (Instant::now(), self.log.generations.len() + 1);
        let _span = tracing::info_span!("generation", number).entered();
        let mut rng = Rng::seed_from_u64(self.log.recipe.seed ^ (number as u64) << 32);

        let games = self.self_play(&plan, rng.random(), stop, game_over)?;
        let samples: Vec<_> = games.iter().flat_map(|game| &game.samples).copied().collect();
        tracing::info!(samples = samples.len(), elapsed = ?started.elapsed(), "played");

        let older = self.window.iter().rev().take(window_size(number) - 1);
        let pool: Vec<_> = older.chain([&samples]).map(Vec::as_slice).collect();
        let loss = self.fitter.loss(&samples);
        self.fitter.fit(&pool, (REUSE * samples.len()).div_ceil(BATCH), plan.rate, &mut rng, stop);
        tracing::info!(elapsed = ?started.elapsed(), "fitted");

        let candidate = Net::new(self.fitter.average());
        let verdict =
            gate::play(&candidate, self.champion.as_ref(), plan.games, rng.random(), stop)?;
        if stop.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let champion = self.log.generations.iter().rfind(|generation| generation.promoted);
        let generation = Generation {
            number,
            games: plan.games,
            sims: plan.sims,
            mean_plies: games.iter().map(|game| game.plies).sum::<usize>() as f64
                / plan.games as f64,
            samples: samples.len(),
            value_loss: loss.value / loss.samples.max(1) as f64,
            policy_loss: loss.policy / loss.samples.max(1) as f64,
            gate_score: verdict.score,
            promoted: verdict.passed,
            elo: champion.map_or(0.0, |champion| champion.elo) + verdict.elo,
            seconds: started.elapsed().as_secs_f64(),
        };
        self.save(generation, &samples)?;
        if verdict.passed {
            self.champion = Some(candidate);
        }
        self.window.push_back(samples);
        self.window.drain(..self.window.len().saturating_sub(window_size(number)));
        Ok(self.log.generations.last())
    }

    fn self_play(
        &self,
        plan: &Plan,
        seed: u64,
        stop: &AtomicBool,
        game_over: &(dyn Fn() + Sync),
    ) -> Result<Vec<Played>, TrainError> {
        let champion = self.champion.as_ref();
        let play = |mcts: &mut Mcts, game: u64| {
            let played =
                selfplay::play(mcts, plan.sims, &mut Rng::seed_from_u64(seed.wrapping_add(game)));
            game_over();
            played
        };
        let games = (0..plan.games).into_par_iter().filter(|_| !stop.load(Ordering::Relaxed));
        Ok(games.map_init(|| searcher(champion, plan.sims), play).collect::<Result<_, _>>()?)
    }

    fn save(&mut self, generation: Generation, samples: &[Sample]) -> Result<(), TrainError> {
        let weights = self.fitter.average().serialize();
        self.folder.write_samples(generation.number, samples)?;
        self.folder.write(folder::LATEST, &weights)?;
        if generation.promoted {
            self.folder.write(folder::NET, &weights)?;
        }
        self.log.generations.push(generation);
        self.folder.write(folder::PLOT, plot::progress(&self.log.generations).as_bytes())?;
        self.folder.write_log(&self.log)
    }
}
