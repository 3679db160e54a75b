//! Varied play: a move picked at random among the good ones.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::{Decision, Line};
use crate::Rng;

/// One of the `lines` that are within `max_loss` of the agent's choice, picked in proportion
/// to its visits. A proven win or loss is played as the agent chose.
pub(crate) fn varied(decision: Decision, lines: &[Line], max_loss: f32, seed: u64) -> Decision {
    let Some(best) = lines.iter().find(|line| line.mv == decision.mv && !line.proven) else {
        return decision;
    };
    let is_good = |line: &Line| !line.proven && line.value >= best.value - max_loss;
    let weight = |line: &Line| if is_good(line) { line.visits } else { 0 };
    let drawn = lines.choose_weighted(&mut Rng::seed_from_u64(seed), weight).unwrap_or(best);
    Decision { mv: drawn.mv, value: Some(drawn.value), ..decision }
}
