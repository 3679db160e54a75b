//! One process's part in a training run: some or all of self-play, fitting and gating.

use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rayon::prelude::*;

use super::fit::init;
use super::folder::{self, Folder, LATEST, NET};
use super::games::Batch;
use super::learner::Learner;
use super::log::Log;
use super::{Generation, Recipe, TrainError, gate, mix, selfplay};
use crate::Rng;
use crate::eval::PathEvaluator;
use crate::eval::net::weights::is_width;
use crate::eval::net::{Net, Precision, Variants};

/// A player hands in this many games at a time: fewer if they are deeper than `SHALLOW`, and more
/// if it has many threads to keep busy.
const GAMES_A_FILE: u64 = 250;
const SHALLOW: u64 = 800;
const GAMES_A_THREAD: u64 = 16;
/// How often a process that has nothing to do looks at the folder.
const POLL: Duration = Duration::from_millis(250);

/// How long after the run's time the players' last games are waited for.
const GRACE: Duration = Duration::from_mins(1);

/// A part of training. The stages of one run may be in one process or in many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Stage {
    /// Play games with the best net. Any number of processes may do this
    Play,
    /// Fit the latest net to the games
    Fit,
    /// Match the latest net against the best, and promote it unless it loses
    Gate,
}

impl Stage {
    /// The stages in the order of a generation.
    pub const ALL: [Self; 3] = [Self::Play, Self::Fit, Self::Gate];
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["play", "fit", "gate"][*self as usize])
    }
}

/// A run in a folder, new or resumed.
pub struct Training {
    folder: Folder,
    stages: Vec<Stage>,
    /// As this process last saw it.
    log: Log,
    /// When this process first saw that many generations.
    generation_started: Instant,
    learner: Option<Learner>,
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
        Self::open_stages(&Stage::ALL, path, from, recipe)
    }

    /// [`open`](Self::open), for a process that leaves the other stages to others.
    pub fn open_stages(
        stages: &[Stage],
        path: &Path,
        from: Option<&Path>,
        recipe: impl FnOnce(Option<Recipe>) -> Recipe,
    ) -> Result<Self, TrainError> {
        let first = from.map(folder::read_net).transpose()?;
        let folder = Folder::open(path, stages)?;
        let mut guard = folder.lock()?;
        let recipe = recipe(guard.log.as_ref().map(|log| log.recipe));
        if !is_width(recipe.width) {
            return Err(TrainError::Width(recipe.width));
        }
        let mut log = Log { recipe, ..guard.log.clone().unwrap_or_else(|| Log::new(recipe)) };
        // A player may have been first to the folder, but nothing is lost until fitting has begun.
        let is_unused = log.from.is_none() && log.generations.is_empty();
        let stored = guard.log.as_ref().map(|log| log.recipe.variants);
        if let Some(stored) = stored.filter(|&stored| stored != recipe.variants && !is_unused) {
            return Err(TrainError::OtherVariants(stored));
        }
        let nets = match first {
            Some((_, checksum)) if log.from.as_ref() == Some(&checksum) => Vec::new(),
            Some((mut weights, checksum)) if is_unused => {
                let [from, to] = [weights.variants, recipe.variants].map(Variants::player_count);
                if from != to {
                    return Err(TrainError::Players(from, to));
                }
                (log.from, weights.variants) = (Some(checksum), recipe.variants);
                vec![
                    (NET, weights.serialize(Precision::Integers)),
                    (LATEST, weights.serialize(Precision::Floats)),
                ]
            }
            Some(_) => return Err(TrainError::Begun),
            None if stored == Some(recipe.variants) => Vec::new(),
            None => {
                let rng = &mut Rng::seed_from_u64(recipe.seed);
                let weights = init::random(recipe.width, recipe.variants, rng);
                vec![(LATEST, weights.serialize(Precision::Floats))]
            }
        };
        if guard.log.as_ref() != Some(&log) {
            guard.commit(log, &nets)?;
        }
        let log = guard.log()?;
        drop(guard);
        let stages = stages.to_vec();
        Ok(Self { folder, stages, log, generation_started: Instant::now(), learner: None })
    }

    /// The recipe that the run follows.
    pub fn recipe(&self) -> Recipe {
        self.log.recipe
    }

    /// The generations so far.
    pub fn generations(&self) -> &[Generation] {
        &self.log.generations
    }

    /// Works on the current rayon pool until this process has done its last stage of a generation,
    /// which it returns, and calls `game_over` after each game of self-play. It waits for the stages
    /// that other processes run. Returns `None` once the run is over or `stop` has been raised.
    pub fn advance(
        &mut self,
        stop: &AtomicBool,
        game_over: &(dyn Fn() + Sync),
    ) -> Result<Option<&Generation>, TrainError> {
        let [plays, fits, gates] = Stage::ALL.map(|stage| self.stages.contains(&stage));
        while !stop.load(Ordering::Relaxed) {
            let waiting = self.reload_log()?;
            if gates && let Some(number) = self.log.ungated().map(|generation| generation.number) {
                gate::gate(&self.folder, stop)?;
                self.reload_log()?;
                return Ok(self
                    .log
                    .generations
                    .get(number - 1)
                    .filter(|_| !stop.load(Ordering::Relaxed)));
            }
            let Some(plan) = self.log.plan() else { break };
            // Reading the window first shows any damage before time is spent on games.
            if fits && self.learner.is_none() {
                self.learner = Some(Learner::open(&self.folder)?);
            }
            let is_time_up = self.is_time_up(Duration::ZERO);
            let has_enough = waiting >= plan.games || is_time_up && waiting > 0;
            if let Some(learner) = self.learner.take_if(|_| has_enough) {
                self.learner = learner.fit(
                    &self.folder,
                    &self.log,
                    plan.rate,
                    self.generation_started,
                    stop,
                )?;
                if !gates && self.learner.is_some() {
                    self.reload_log()?;
                    return Ok(self.log.generations.last());
                }
                continue;
            }
            let wanted =
                if fits { plan.games } else { self.log.games_left() }.saturating_sub(waiting);
            if plays && wanted > 0 && (fits || !is_time_up) {
                self.play(wanted, waiting, plan.sims, stop, game_over)?;
            } else if (fits || gates) && (waiting > 0 || !self.is_time_up(GRACE)) {
                std::thread::sleep(POLL);
            } else {
                break;
            }
        }
        Ok(None)
    }

    /// Reads the log afresh, and returns the number of games that wait to be fitted to.
    fn reload_log(&mut self) -> Result<u64, TrainError> {
        let guard = self.folder.lock()?;
        let log = guard.log()?;
        if log.generations.len() != self.log.generations.len() {
            self.generation_started = Instant::now();
        }
        self.log = log;
        guard.waiting_games()
    }

    /// Whether the run's time ended `grace` ago. It comes true even if the other processes have died.
    fn is_time_up(&self, grace: Duration) -> bool {
        let seconds = self.log.seconds() + self.generation_started.elapsed().as_secs_f64();
        self.log.recipe.time.is_some_and(|time| seconds >= (time + grace).as_secs_f64())
    }

    /// Plays and hands in a file of at most `wanted` games.
    fn play(
        &self,
        wanted: u64,
        waiting: u64,
        sims: u64,
        stop: &AtomicBool,
        game_over: &(dyn Fn() + Sync),
    ) -> Result<(), TrainError> {
        // Only one process fits, so only that one can take its games from the run's seed.
        let seed = match self.stages.contains(&Stage::Fit) {
            true => fxhash::hash64(&(self.log.recipe.seed, self.log.games() + waiting)),
            false => rand::random(),
        };
        let net = self.folder.lock()?.best()?.as_ref().map(Net::new);
        let variants = net.as_ref().map_or(self.log.recipe.variants, Net::variants);
        let count = wanted.min(
            (GAMES_A_FILE * SHALLOW / sims.max(SHALLOW))
                .max(GAMES_A_THREAD * rayon::current_num_threads() as u64),
        );
        let play = |mcts: &mut _, game: u64| {
            let rng = &mut Rng::seed_from_u64(seed.wrapping_add(game));
            let played = selfplay::play(mcts, mix::draw(variants, rng), sims, rng);
            game_over();
            played
        };
        let is_over = || stop.load(Ordering::Relaxed) || self.is_time_up(Duration::ZERO);
        // The first game is always played, so that a run that is out of time can end with a generation.
        let games = (0..count).into_par_iter().filter(|&game| game == 0 || !is_over());
        let searcher = || match &net {
            Some(net) => selfplay::searcher(net.clone(), sims),
            None => selfplay::searcher(PathEvaluator, sims),
        };
        let games = games.map_init(searcher, play);
        let batch = Batch { sims, games: games.collect::<Result<_, _>>()? };
        self.folder.add_games(&batch, seed)
    }
}
