//! The root search of self-play: Gumbel sampling with sequential halving.
//!
//! It tries more moves than PUCT would in a few hundred simulations, and its policy target comes
//! from their scores, not their visits. So exploration cannot feed back and flatten the policy.
//! See Danihelka et al., "Policy improvement by planning with Gumbel" (2022).

use rand::RngExt;
use rand::distr::Open01;

use crate::Rng;
use crate::agent::mcts::{Candidate, Search};
use crate::board::Move;
use crate::eval::math::softmax;

/// The logits that a difference of 1 in score, on a scale from -1 to 1, is worth.
const SCORE_WEIGHT: f32 = 20.0;
/// The target keeps this share of the prior's logits, so that an old opinion fades unless confirmed.
const PRIOR_WEIGHT: f32 = 0.95;

/// What a search concluded. Scores are the mover's, from -1 to 1.
pub(super) struct Verdict {
    /// A sample from the improved policy.
    pub mv: Move,
    pub move_score: f32,
    /// The score under the improved policy.
    pub score: f32,
    pub policy: Vec<(Move, f32)>,
}

/// A draw from the standard Gumbel distribution. The largest of logits plus these is a sample from their softmax.
pub(super) fn noise(rng: &mut Rng) -> f32 {
    -(-rng.sample::<f32, _>(Open01).ln()).ln()
}

pub(super) fn search(search: &mut Search, sims: u64, rng: &mut Rng) -> Verdict {
    if !search.score().is_proven() {
        let mut field: Vec<_> =
            search.candidates().map(|c| c.prior.ln() + noise(rng)).enumerate().collect();
        field.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        field.truncate(if sims < 160 { 16 } else { 32 });
        let rounds = u64::from(field.len().next_power_of_two().ilog2()).max(1);
        let mut candidates = Vec::new();
        for _ in 0..rounds {
            for &(index, _) in &field {
                search.probe(index, (sims / rounds / field.len() as u64).max(1));
            }
            candidates.clear();
            candidates.extend(search.candidates());
            let merit =
                |&(index, drawn): &(usize, f32)| drawn + SCORE_WEIGHT * candidates[index].score.0;
            field.sort_unstable_by(|a, b| merit(b).total_cmp(&merit(a)));
            field.truncate(field.len().div_ceil(2));
        }
        if !candidates.iter().any(|candidate| candidate.score.is_win())
            && !search.score().is_proven()
        {
            return improved(&candidates, candidates[field[0].0]);
        }
    }
    let best = search.ranking()[0];
    let score = best.score.mean();
    Verdict { mv: best.mv, move_score: score, score, policy: vec![(best.mv, 0.9)] }
}

fn improved(candidates: &[Candidate], chosen: Candidate) -> Verdict {
    let mean_of_tried = |weight: &dyn Fn(usize) -> f32| {
        let tried = candidates.iter().enumerate().filter(|(_, candidate)| candidate.visits > 0);
        let (total, weights) =
            tried.fold((0.0, f32::MIN_POSITIVE), |(total, weights), (index, candidate)| {
                (total + weight(index) * candidate.score.mean(), weights + weight(index))
            });
        total / weights
    };
    // A move that was not tried is taken to be as good as the prior's average move.
    let untried = mean_of_tried(&|index| candidates[index].prior);
    let logit = |candidate: &Candidate| {
        let score = if candidate.visits > 0 { candidate.score.mean() } else { untried };
        PRIOR_WEIGHT * candidate.prior.ln() + SCORE_WEIGHT * score
    };
    let mut policy: Vec<_> = candidates.iter().map(logit).collect();
    softmax(&mut policy, 1.0);
    Verdict {
        mv: chosen.mv,
        move_score: chosen.score.mean(),
        score: mean_of_tried(&|index| policy[index] * candidates[index].visits as f32),
        policy: candidates.iter().map(|candidate| candidate.mv).zip(policy).collect(),
    }
}
