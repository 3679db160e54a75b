//! The measurements of one algorithm, as they build up over the rounds.

use std::time::{Duration, Instant};

use super::replay::Replay;
use super::report::{Mismatch, Row, WallsCost};
use super::timing::Samples;
use super::{Games, Profile, ProfileError, ROUNDS, play};
use crate::legality::{Algorithm, Referee};

/// Passes are averaged into samples at least this long, which bounds their number.
const SAMPLE: Duration = Duration::from_micros(500);

/// A slow algorithm gets this many samples even past its time, unless they take [`OVERTIME_LIMIT`].
const LEAST_SAMPLES: usize = 3;
const OVERTIME_LIMIT: Duration = Duration::from_secs(4);

pub(super) struct Trial {
    algorithm: Algorithm,
    /// Whether it has a row in the report. If not, it only gives the others their baseline.
    reported: bool,
    searches: u64,
    /// The number of wrong positions in the worst pass, and the first of them.
    mismatches: Option<(usize, Mismatch)>,
    passes: Samples,
    /// The median pass of each round. Other load only adds time, so the best round is reported.
    rounds: Samples,
    time_in_passes: Duration,
    by_walls: Vec<Samples>,
    time_by_walls: Duration,
    random_games: Samples,
    random_sims: Samples,
    path_sims: Samples,
}

impl Trial {
    /// Starts with the one pass that counts searches, which is not timed and serves as a warm-up.
    pub fn new(algorithm: Algorithm, reported: bool, replay: &mut Replay) -> Self {
        let mut referee = Referee::counting(algorithm);
        replay.pass(&mut referee);
        Self {
            algorithm,
            reported,
            searches: referee.searches(),
            mismatches: replay.mismatches(),
            passes: Samples::default(),
            rounds: Samples::default(),
            time_in_passes: Duration::ZERO,
            by_walls: vec![Samples::default(); replay.games.positions_by_walls().len()],
            time_by_walls: Duration::ZERO,
            random_games: Samples::default(),
            random_sims: Samples::default(),
            path_sims: Samples::default(),
        }
    }

    pub fn name(&self) -> &'static str {
        self.algorithm.name()
    }

    /// Takes this algorithm's turn in a round, counted from 1.
    pub fn measure(
        &mut self,
        profile: &Profile,
        round: u32,
        replay: &mut Replay,
    ) -> Result<(), ProfileError> {
        // Two fifths of the time go to the passes, and one fifth to each kind of play.
        let fifth = profile.time / ROUNDS / 5;
        let due = fifth * 2 * round;
        self.time_passes(due, replay);
        if self.reported && profile.by_walls {
            self.time_by_walls(due, replay);
        }
        // Wrong verdicts would lead to boards that the rest of the engine cannot handle.
        if self.reported && self.mismatches.is_none() {
            let (algorithm, rules, seed) = (self.algorithm, replay.games.rules(), profile.seed);
            let simulations = |agent| play::simulations(agent, algorithm, rules, seed, fifth);
            self.random_games.push(play::random_games(algorithm, rules, seed, fifth));
            self.random_sims.push(simulations("mcts:eval=random")?);
            self.path_sims.push(simulations("mcts:eval=path")?);
        }
        Ok(())
    }

    /// Runs passes until they have taken `due`, all rounds together.
    fn time_passes(&mut self, due: Duration, replay: &mut Replay) {
        let mut needs_sample =
            self.passes.len() < LEAST_SAMPLES && self.time_in_passes < OVERTIME_LIMIT;
        let mut round = Samples::default();
        while std::mem::take(&mut needs_sample) || self.time_in_passes < due {
            let (started, mut total, mut passes) = (Instant::now(), 0.0, 0.0);
            while passes == 0.0 || started.elapsed() < SAMPLE {
                total += replay.pass(&mut Referee::new(self.algorithm));
                passes += 1.0;
            }
            self.passes.push(total / passes);
            round.push(total / passes);
            let worst = self.mismatches.take().into_iter().chain(replay.mismatches());
            self.mismatches = worst.max_by_key(|(count, _)| *count);
            self.time_in_passes += started.elapsed();
        }
        if let Some(median) = round.median() {
            self.rounds.push(median);
        }
    }

    fn time_by_walls(&mut self, due: Duration, replay: &mut Replay) {
        while self.time_by_walls <= due {
            let started = Instant::now();
            for (samples, spent) in
                self.by_walls.iter_mut().zip(replay.pass_by_walls(self.algorithm))
            {
                samples.push(spent);
            }
            self.time_by_walls += started.elapsed().max(SAMPLE);
        }
    }

    pub fn ns_per_position(&self, games: &Games) -> f64 {
        self.rounds.least().expect("the first round times a pass") / games.positions() as f64
    }

    pub fn into_row(self, games: &Games, brute_ns: f64) -> Row {
        let (positions, ns_per_position) = (games.positions() as f64, self.ns_per_position(games));
        let stages = self.by_walls.iter().zip(games.positions_by_walls()).enumerate();
        let by_walls = stages.filter_map(|(walls, (samples, &positions))| {
            let spent = samples.median().filter(|_| positions > 0)?;
            Some(WallsCost { walls, positions, ns_per_position: spent / positions as f64 })
        });
        Row {
            name: self.name(),
            ns_per_position,
            ns_spread: self.passes.spread().map(|spread| spread / positions),
            speedup: brute_ns / ns_per_position,
            searches_per_position: self.searches as f64 / positions,
            random_games_per_second: self.random_games.most(),
            mcts_random_sims_per_second: self.random_sims.most(),
            mcts_path_sims_per_second: self.path_sims.most(),
            by_walls: by_walls.collect(),
            mismatches: self.mismatches.as_ref().map_or(0, |(count, _)| *count),
            first_mismatch: self.mismatches.map(|(_, first)| first),
        }
    }
}
