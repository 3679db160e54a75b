//! The gating stage: the match that a new net must not lose, before it plays the next games.

use std::sync::atomic::{AtomicBool, Ordering};

use super::TrainError;
use super::folder::{Folder, NET};
use crate::agent::{Limits, Mcts, MctsConfig};
use crate::arena::stats::Strength;
use crate::arena::{Contest, Entrant, Format, Session};
use crate::eval::PathEvaluator;
use crate::eval::net::{Net, Precision};

const MOST_GAMES: u64 = 200;
const SIMS: u64 = 64;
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
    let strength = play(nets, games, log.recipe.seed ^ generation.number as u64, stop)?;
    let Some(Strength { score, elo, .. }) = strength.filter(|_| !stop.load(Ordering::Relaxed))
    else {
        return Ok(());
    };

    let mut guard = folder.lock()?;
    let mut log = guard.log()?;
    let best_elo = log
        .generations
        .iter()
        .rev()
        .filter(|earlier| earlier.promoted)
        .find_map(|earlier| earlier.elo);
    let generation = &mut log.generations[generation.number - 1];
    generation.gate_score = Some(score.mean);
    generation.promoted = score.mean >= PASS_MARK;
    generation.elo = elo.value.map(|lead| best_elo.unwrap_or(0.0) + lead);
    let net = generation.promoted.then(|| (NET, candidate.serialize(Precision::Bytes)));
    guard.commit(log, net.as_slice())
}

/// The first net's strength against the second, or against the path evaluator.
fn play(
    nets: [Option<Net>; 2],
    games: u64,
    seed: u64,
    stop: &AtomicBool,
) -> Result<Option<Strength>, TrainError> {
    let config = MctsConfig { limits: Limits::sims(SIMS), ..MctsConfig::default() };
    let entrant = |(name, net): (_, Option<Net>)| {
        Entrant::new(name, move || match net.clone() {
            Some(net) => Mcts::new(config, net),
            None => Mcts::new(config, PathEvaluator),
        })
    };
    let entrants = ["candidate", "best"].into_iter().zip(nets).map(entrant).collect();
    let contest = Contest {
        games: Some(games),
        seed,
        max_plies: 200,
        threads: Some(rayon::current_num_threads()),
        ..Contest::new(Format::Match, entrants)
    };
    let session = Session { stop: Some(stop), ..Session::default() };
    Ok(contest.run_in(session)?.into_summary()?.strength)
}
