//! `hill-climb`: the first move found that improves the path score.

use rand::SeedableRng;

use super::greedy::{Best, Candidates, decision, score_after};
use super::{Agent, Control, Decision, Fault};
use crate::Rng;
use crate::board::MoveSet;
use crate::game::Game;

/// Tries moves in a random order, and plays the first that scores better than standing still.
///
/// On a plateau or a local maximum it takes the best move to a position that the game has not had
/// lately, or any move if there is none, so it is not held in a cycle.
#[derive(Clone, Debug)]
pub struct HillClimb(Rng);

impl Default for HillClimb {
    fn default() -> Self {
        Self(Rng::seed_from_u64(0))
    }
}

impl HillClimb {
    fn escape(&mut self, game: &mut Game) -> Decision {
        let seen = game.recent_keys();
        let (mut position, referee) = game.explore();
        let moves = position.legal_moves(referee);
        let is_new = |&mv: &_| !seen.contains(&position.after(referee, mv).board().key());
        let mut ways_out: MoveSet = moves.iter().filter(is_new).collect();
        if ways_out.is_empty() {
            ways_out.insert(moves.random(&mut self.0));
        }
        let best = Best::among(ways_out, &position, referee);
        decision(best.moves.random(&mut self.0), best.score, best.scored)
    }
}

impl Agent for HillClimb {
    fn new_game(&mut self, seed: u64) -> Result<(), Fault> {
        self.0 = Rng::seed_from_u64(seed);
        Ok(())
    }

    fn choose(&mut self, game: &mut Game, _: &Control) -> Result<Decision, Fault> {
        let (mut position, referee) = game.explore();
        let Candidates { active: mut untried, standing_still, .. } =
            Candidates::of(&mut position, referee);
        for tried in 1..=untried.len() as u64 {
            let mv = untried.random(&mut self.0);
            let score = score_after(&position, referee, mv);
            if score > standing_still {
                return Ok(decision(mv, score, tried));
            }
            untried.remove(mv);
        }
        Ok(self.escape(game))
    }
}
