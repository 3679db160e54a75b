//! Varied play: a move drawn by lot from the good ones.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::Rng;
use crate::agent::{Decision, Line};

/// The most expected score that variety may cost in one move.
const MAX_LOSS: f32 = 0.05;

/// One of the `lines` that are nearly as good as the agent's choice, each as likely as its search
/// has visited it. A proven win or loss is played as the agent chose.
pub(super) fn varied(decision: Decision, lines: &[Line], seed: u64) -> Decision {
    let Some(best) = lines.iter().find(|line| line.mv == decision.mv && !line.proven) else {
        return decision;
    };
    let is_good = |line: &Line| !line.proven && line.value >= best.value - MAX_LOSS;
    let weight = |line: &Line| if is_good(line) { line.visits } else { 0 };
    let drawn = lines.choose_weighted(&mut Rng::seed_from_u64(seed), weight).unwrap_or(best);
    Decision { mv: drawn.mv, value: Some(drawn.value), ..decision }
}
