//! The root search of self-play: Gumbel sampling with sequential halving.
//!
//! It tries more moves than PUCT would in a few hundred simulations, and its policy target comes
//! from their scores, not their visits. So exploration cannot feed back and flatten the policy.
//! See Danihelka et al., "Policy improvement by planning with Gumbel" (2022).

use rand::RngExt;
use rand::distr::Open01;

use crate::Rng;
use crate::agent::mcts::{Candidate, Search};
use crate::eval::math::softmax;

/// The logits that a difference of 1 in score, on a scale from -1 to 1, is worth.
const SCORE_WEIGHT: f32 = 20.0;
/// The target keeps this share of the prior's logits, so that an old opinion fades unless confirmed.
const PRIOR_WEIGHT: f32 = 0.95;

/// A draw from the standard Gumbel distribution. The largest of logits plus these is a sample from their softmax.
pub(crate) fn noise(rng: &mut Rng) -> f32 {
    -(-rng.sample::<f32, _>(Open01).ln()).ln()
}

/// Spends about `sims` simulations, and returns a sample from the improved policy.
pub(crate) fn search(search: &mut Search, sims: u64, rng: &mut Rng) -> Candidate {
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
        if !search.score().is_proven() {
            return candidates[field[0].0];
        }
    }
    search.ranking()[0]
}

/// The priors of `moves`, which the search had flattened by `temperature`, tilted by their scores.
pub(crate) fn improved_policy(moves: &[Candidate], temperature: f32) -> Vec<f32> {
    // A move that was not tried is taken to be as good as the prior's average move.
    let tried = moves.iter().filter(|candidate| candidate.visits > 0);
    let (total, priors) = tried.fold((0.0, f32::MIN_POSITIVE), |(total, priors), candidate| {
        (total + candidate.prior * candidate.score.mean(), priors + candidate.prior)
    });
    let logit = |candidate: &Candidate| {
        let score = if candidate.visits > 0 { candidate.score.mean() } else { total / priors };
        PRIOR_WEIGHT * temperature * candidate.prior.ln() + SCORE_WEIGHT * score
    };
    let mut policy: Vec<_> = moves.iter().map(logit).collect();
    softmax(&mut policy, 1.0);
    policy
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::agent::{Limits, Mcts, MctsConfig};
    use crate::board::{Move, Player, Rules};
    use crate::eval::Evaluator;
    use crate::game::{Game, Position};
    use crate::legality::Referee;

    /// Gives `e2` four times the prior of `d1` and other moves next to none. Every position is
    /// level, but for the `bonus` that player 1 gets from having their pawn on file `d` or beyond.
    #[derive(Clone)]
    struct TwoMoves {
        bonus: f32,
    }

    impl Evaluator for TwoMoves {
        fn value(&mut self, position: &mut Position, _: &mut Referee, player: Player) -> f32 {
            let is_west = position.board().pawn(Player::One).file() <= 3;
            0.5 + f32::from(is_west) * if player == Player::One { self.bonus } else { -self.bonus }
        }

        fn rate(&mut self, _: &mut Position, _: &mut Referee, moves: &[Move], logits: &mut [f32]) {
            for (mv, logit) in moves.iter().zip(logits) {
                *logit = match mv.to_string().as_str() {
                    "e2" => 20.0 + 4f32.ln(),
                    "d1" => 20.0,
                    _ => 10.0 * f32::from(mv.is_wall()),
                };
            }
        }
    }

    /// How often `d1` is played in 400 searches, and its share of the last one's policy target.
    fn share_of_d1(bonus: f32) -> (f32, f32) {
        let mut config = MctsConfig::default();
        config.tuning.temperature = 1.0;
        let (mut rng, mut played, mut target) = (Rng::seed_from_u64(1), 0, 0.0);
        for _ in 0..400 {
            let mut mcts = Mcts::new(config, TwoMoves { bonus });
            let mut root = mcts.start(&mut Game::new(Rules::STANDARD), Limits::sims(64)).unwrap();
            played += u16::from(search(&mut root, 64, &mut rng).mv.to_string() == "d1");
            let moves: Vec<_> = root.candidates().collect();
            assert_eq!(moves.iter().filter(|candidate| candidate.visits > 0).count(), 16);
            assert_eq!(moves.iter().map(|candidate| candidate.visits).sum::<u32>(), 64);
            target = improved_policy(&moves, 1.0)[1];
        }
        (f32::from(played) / 400.0, target)
    }

    #[test]
    fn of_equal_moves_it_plays_and_teaches_the_prior() {
        let (played, target) = share_of_d1(0.0);
        assert!((played - 0.2).abs() < 0.05 && (target - 0.2).abs() < 0.02, "{played} {target}");
    }

    #[test]
    fn a_better_move_overcomes_its_lower_prior() {
        let (played, target) = share_of_d1(0.2);
        assert!(played > 0.97 && target > 0.97, "{played} {target}");
    }
}
