//! `random`: any legal move.

use rand::SeedableRng;

use super::{Agent, Control, Decision, Fault};
use crate::Rng;
use crate::game::Game;

/// Plays each legal move with the same chance.
#[derive(Clone, Debug)]
pub struct Random(Rng);

impl Default for Random {
    fn default() -> Self {
        Self(Rng::seed_from_u64(0))
    }
}

impl Agent for Random {
    fn new_game(&mut self, seed: u64) -> Result<(), Fault> {
        self.0 = Rng::seed_from_u64(seed);
        Ok(())
    }

    #[inline(always)]
    fn choose(&mut self, game: &mut Game, _: &Control) -> Result<Decision, Fault> {
        Ok(game.legal_moves().random(&mut self.0).into())
    }
}
