//! The gating stage: the match that a new net must not lose, before it plays the next games.

use std::sync::atomic::{AtomicBool, Ordering};

use rand::{RngExt, SeedableRng};

use super::folder::{Folder, NET};
use super::{TrainError, mix};
use crate::Rng;
use crate::agent::{Limits, Mcts, MctsConfig};
use crate::arena::stats::Elo;
use crate::arena::{Contest, Entrant, Format, Session};
use crate::eval::PathEvaluator;
use crate::eval::net::{Net, Precision, Variants};

const MOST_GAMES: u64 = 200;
const SIMS: u64 = 64;
/// The rules are drawn afresh after this many games.
const GAMES_A_DRAW: u64 = 20;
/// One generation's gain is far smaller than the noise of a short match, so the gate stops only
/// a net that is clearly worse.
const PASS_MARK: f64 = 0.44;

/// Gates the newest net, and logs the verdict unless `stop` is raised.
pub(super) fn gate(folder: &Folder, stop: &AtomicBool) -> Result<(), TrainError> {
    let guard = folder.lock()?;
    let (log, candidate, best) = (guard.log()?, guard.latest()?, guard.best()?);
    drop(guard);
    let Some(generation) = log.ungated() else { return Ok(()) };
    let nets = [Some(&candidate), best.as_ref()].map(|weights| weights.map(Net::new));
    // The gate must cost little beside the games that it follows.
    let games = (generation.games.saturating_mul(generation.sims.div_ceil(256).max(1)) / 5)
        .clamp(2, MOST_GAMES)
        .next_multiple_of(2);
    let seed = log.recipe.seed ^ generation.number as u64;
    let score = play(nets, log.recipe.variants, games, seed, stop)?;
    if stop.load(Ordering::Relaxed) {
        return Ok(());
    }

    let mut guard = folder.lock()?;
    let mut log = guard.log()?;
    let best_elo = log
        .generations
        .iter()
        .rev()
        .filter(|earlier| earlier.promoted)
        .find_map(|earlier| earlier.elo);
    let generation = &mut log.generations[generation.number - 1];
    generation.gate_score = Some(score);
    generation.promoted = score >= PASS_MARK;
    generation.elo = Elo::of_score(score).map(|lead| best_elo.unwrap_or(0.0) + lead);
    let net = generation.promoted.then(|| (NET, candidate.serialize(Precision::Integers)));
    guard.commit(log, net.as_slice())
}

/// The first net's score against the second, or against the path evaluator.
fn play(
    nets: [Option<Net>; 2],
    variants: Variants,
    games: u64,
    seed: u64,
    stop: &AtomicBool,
) -> Result<f64, TrainError> {
    let config = MctsConfig { limits: Limits::sims(SIMS), ..MctsConfig::default() };
    let entrant = |(name, net): (_, Option<Net>)| {
        Entrant::new(name, move || match net.clone() {
            Some(net) => Mcts::new(config, net),
            None => Mcts::new(config, PathEvaluator),
        })
    };
    let entrants: Vec<_> = ["candidate", "best"].into_iter().zip(nets).map(entrant).collect();
    let (rng, mut points) = (&mut Rng::seed_from_u64(seed), 0.0);
    for played in (0..games).step_by(GAMES_A_DRAW as usize) {
        let count = GAMES_A_DRAW.min(games - played);
        let contest = Contest {
            rules: mix::draw(variants, rng),
            games: Some(count),
            seed: rng.random(),
            max_plies: 300,
            threads: Some(rayon::current_num_threads()),
            ..Contest::new(Format::Match, entrants.clone())
        };
        let session = Session { stop: Some(stop), ..Session::default() };
        let strength = contest.run_in(session)?.into_summary()?.strength;
        points += count as f64 * strength.map_or(0.0, |strength| strength.score.mean);
    }
    Ok(points / games as f64)
}
