//! A position's value, and the priors of its moves.

mod detours;
pub(crate) mod math;
pub mod net;
pub mod path;
mod rollout;

use crate::board::{Move, PerPlayer, Player};
use crate::game::Position;
use crate::legality::Referee;
pub use path::PathEvaluator;
pub use rollout::{GuidedRollout, RandomRollout};

/// All that a tree search knows of the game beyond its rules.
///
/// Each thread of a search has its own evaluator, and never shows it a finished game.
///
/// ```
/// use quoridor::agent::{Agent, Control, Mcts, MctsConfig};
/// use quoridor::board::{Player, Rules};
/// use quoridor::game::{Game, Position};
/// use quoridor::{eval::Evaluator, legality::Referee};
///
/// /// Cares only how near its own goal it is.
/// #[derive(Clone)]
/// struct Homesick;
///
/// impl Evaluator for Homesick {
///     fn value(&mut self, position: &mut Position, _: &mut Referee, player: Player) -> f32 {
///         1.0 / f32::from(1 + position.distance(player))
///     }
/// }
///
/// let mut game = Game::new(Rules::STANDARD.with_walls(1)?);
/// let decision = Mcts::new(MctsConfig::default(), Homesick).choose(&mut game, &Control::default())?;
/// assert_eq!(decision.mv.to_string(), "e2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Evaluator: Send {
    /// Takes the seed for any random choices.
    fn reseed(&mut self, _seed: u64) {}

    /// `player`'s expected score, from 0 to 1.
    fn value(&mut self, position: &mut Position, referee: &mut Referee, player: Player) -> f32;

    /// Every player's chance to win, which a search of four asks for in place of [`value`](Self::value).
    /// They need not sum to 1.
    fn values(&mut self, position: &mut Position, referee: &mut Referee) -> PerPlayer<f32> {
        let mut values = PerPlayer::default();
        for player in position.board().rules().players() {
            values[player] = self.value(position, referee, player);
        }
        values
    }

    /// Whether [`rate`](Self::rate) costs far less just after [`value`](Self::value) of the same
    /// position. A search then rates at once the positions that it expects to come back to.
    fn rates_best_at_once(&self) -> bool {
        false
    }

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
