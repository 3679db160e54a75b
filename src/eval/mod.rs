//! A position's value, and the priors of its moves.

mod detours;
pub(crate) mod math;
pub mod net;
pub mod path;
mod rollout;

use crate::board::{Move, Player};
use crate::game::Position;
use crate::legality::Referee;
pub use path::PathEvaluator;
pub use rollout::{GuidedRollout, RandomRollout};

/// All that a tree search knows of the game beyond its rules.
///
/// Each thread of a search has its own evaluator, and never shows it a finished game.
pub trait Evaluator: Send {
    /// Takes the seed for any random choices.
    fn reseed(&mut self, _seed: u64) {}

    /// `player`'s expected score, from 0 to 1.
    fn value(&mut self, position: &mut Position, referee: &mut Referee, player: Player) -> f32;

    /// Rates each of the mover's legal `moves`; their priors are the softmax of these `logits`,
    /// which start at zero. The same position must always get the same ratings.
    fn rate(
        &mut self,
        _position: &mut Position,
        _referee: &mut Referee,
        _moves: &[Move],
        _logits: &mut [f32],
    ) {
    }
}
