//! `lookahead`: greedy to a depth.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::greedy::{Best, Candidates, decision, score_after};
use super::{Agent, Control, Decision, Fault};
use crate::Rng;
use crate::board::Move;
use crate::eval::path;
use crate::game::{Game, Position};
use crate::legality::Referee;

/// The options of [`Lookahead`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LookaheadConfig {
    /// The plies played before the score is taken, the move itself included.
    pub depth: u8,
}

impl Default for LookaheadConfig {
    fn default() -> Self {
        Self { depth: 8 }
    }
}

/// Follows each legal move with greedy play by everyone, and takes the move that ends best.
#[derive(Clone, Debug)]
pub struct Lookahead {
    config: LookaheadConfig,
    rng: Rng,
}

impl Lookahead {
    /// An agent with these options.
    pub fn new(config: LookaheadConfig) -> Self {
        Self { config, rng: Rng::seed_from_u64(0) }
    }

    /// The mover's score at the end of the line that starts with `mv`.
    fn follow(&self, root: &Position, referee: &mut Referee, mv: Move, nodes: &mut u64) -> i32 {
        let (mut position, mut plies) = (root.after(referee, mv), 1);
        while plies < self.config.depth && position.board().winner().is_none() {
            let best = Best::of(&mut position, referee);
            position.play_unchecked(referee, best.first());
            *nodes += best.scored;
            plies += 1;
        }
        let score = path::score(&mut position, root.board().to_move());
        // A win is better early, and a loss late.
        let delay = if position.board().winner().is_some() { i32::from(plies) } else { 0 };
        score - score.signum() * delay
    }
}

impl Agent for Lookahead {
    fn new_game(&mut self, seed: u64) -> Result<(), Fault> {
        self.rng = Rng::seed_from_u64(seed);
        Ok(())
    }

    fn choose(&mut self, game: &mut Game, _: &Control) -> Result<Decision, Fault> {
        let (mut root, referee) = game.explore();
        let moves = Candidates::of(&mut root, referee).all();
        let mut nodes = moves.len() as u64;
        // Ties go to the move that gains at once, so that a gain is not put off forever.
        let rate =
            |mv| (self.follow(&root, referee, mv, &mut nodes), score_after(&root, referee, mv));
        let ratings: Vec<_> = moves.iter().map(rate).collect();
        let top = ratings.iter().max();
        let best: Vec<_> =
            moves.iter().zip(&ratings).filter(|&(_, rating)| Some(rating) == top).collect();
        let &(mv, &(score, _)) = best.choose(&mut self.rng).expect("the game is not over");
        Ok(decision(mv, score, nodes))
    }
}
