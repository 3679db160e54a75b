//! The match that a new net must not lose, before it plays the next games.

use std::sync::atomic::AtomicBool;

use super::TrainError;
use super::run::searcher;
use crate::arena::stats::Strength;
use crate::arena::{Contest, Entrant, Format, Session};
use crate::eval::net::Net;

const MOST_GAMES: u64 = 200;
const SIMS: u64 = 64;
/// One generation's gain is far smaller than the noise of a short match, so the gate stops only
/// a net that is clearly worse.
const PASS_MARK: f64 = 0.44;

pub(super) struct Verdict {
    pub score: f64,
    pub elo: f64,
    pub passed: bool,
}

/// Plays `candidate` against the `champion`, or against the path evaluator, after a generation of `games`.
pub(super) fn play(
    candidate: &Net,
    champion: Option<&Net>,
    games: u64,
    seed: u64,
    stop: &AtomicBool,
) -> Result<Verdict, TrainError> {
    let entrant = |name, net: Option<&Net>| {
        let net = net.cloned();
        Entrant::new(name, move || searcher(net.as_ref(), SIMS))
    };
    let contest = Contest {
        games: Some((games / 5).clamp(2, MOST_GAMES).next_multiple_of(2)),
        seed,
        max_plies: 200,
        threads: Some(rayon::current_num_threads()),
        ..Contest::new(
            Format::Match,
            vec![entrant("candidate", Some(candidate)), entrant("champion", champion)],
        )
    };
    let summary =
        contest.run_in(Session { stop: Some(stop), ..Session::default() })?.into_summary()?;
    let (score, elo) = summary.strength.map_or((0.0, 0.0), |Strength { score, elo, .. }| {
        // A clean sweep has no Elo, only a bound.
        (score.mean, elo.value.or(elo.low).or(elo.high).unwrap_or(0.0))
    });
    Ok(Verdict { score, elo, passed: score >= PASS_MARK })
}
