//! A net as the evaluator of a search.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::inputs::{self, Active};
use super::moves;
use super::paths::PathFeatures;
use super::quantised::{Line, Quantised};
use super::weights::{Weights, value_head};
use super::{BuiltIn, NetError, Variants, built_in};
use crate::board::{Move, PerPlayer, Player, Rules};
use crate::cpu;
use crate::eval::Evaluator;
use crate::game::Position;
use crate::legality::Referee;

/// A search rates a position's moves on its second visit, which often follows the first closely.
/// Keeping this many positions saves most of them from being worked out twice.
const RECENT: usize = 64;

/// What the value and the policy of one position have in common.
struct Trunk {
    key: Option<(Rules, u64)>,
    hidden: Vec<Line>,
    paths: PathFeatures,
}

/// A trained net. Clones share its weights.
///
/// It panics if it is shown a game that is not among its [`variants`](Self::variants).
pub struct Net {
    weights: Arc<Quantised>,
    recent: Vec<Trunk>,
    active: Active,
}

impl Net {
    /// The file of the [`built_in`](Self::built_in) net.
    pub const BUILT_IN: &[u8] = &built_in::STANDARD_FILE;

    /// The net that comes with the engine for the standard game.
    pub fn built_in() -> Self {
        Self::built_in_for(Rules::STANDARD)
    }

    /// The net that comes with the engine for the game with these `rules`.
    ///
    /// In WebAssembly it panics while the net is [missing](super::MissingNet).
    pub fn built_in_for(rules: Rules) -> Self {
        BuiltIn::of(rules).net().expect("the host has supplied the net")
    }

    /// The games that it plays.
    pub fn variants(&self) -> Variants {
        self.weights.variants
    }

    /// Reads a net that `quoridor train` wrote.
    pub fn load(path: &Path) -> Result<Self, NetError> {
        Weights::read(path).map(|(weights, _)| Self::new(&weights))
    }

    pub(crate) fn new(weights: &Weights) -> Self {
        Self::with_weights(Arc::new(Quantised::new(weights)))
    }

    fn with_weights(weights: Arc<Quantised>) -> Self {
        let blank =
            |_| Trunk { key: None, hidden: weights.blank_hidden(), paths: PathFeatures::default() };
        let recent = (0..RECENT).map(blank).collect();
        Self { recent, weights, active: Active::new() }
    }

    /// Works out the trunk of `position` unless it is recent, and returns its place in `recent`.
    #[inline(always)]
    fn trunk(&mut self, position: &mut Position, referee: &mut Referee) -> usize {
        let (rules, key) = (position.board().rules(), position.board().key());
        assert!(self.variants().contains(rules), "the net is made for another game");
        let place = key as usize % RECENT;
        if self.recent[place].key.replace((rules, key)) != Some((rules, key)) {
            self.fill_trunk(place, position, referee);
        }
        place
    }

    fn fill_trunk(&mut self, place: usize, position: &mut Position, referee: &mut Referee) {
        let trunk = &mut self.recent[place];
        cpu::fast(
            #[inline(always)]
            || trunk.paths.fill(position, referee),
        );
        cpu::fast(
            #[inline(always)]
            || inputs::write(position.board(), &trunk.paths, &mut self.active),
        );
        cpu::fast(
            #[inline(always)]
            || self.weights.hidden(self.active.rows(), &mut trunk.hidden),
        );
    }
}

impl Evaluator for Net {
    fn value(&mut self, position: &mut Position, referee: &mut Referee, player: Player) -> f32 {
        self.values(position, referee)[player]
    }

    #[inline]
    fn values(&mut self, position: &mut Position, referee: &mut Referee) -> PerPlayer<f32> {
        let place = self.trunk(position, referee);
        let board = position.board();
        let chances = cpu::fast(
            #[inline(always)]
            || self.weights.chances(value_head(board), &self.recent[place].hidden),
        );
        PerPlayer::from_fn(|player| chances[board.turns_before(player)])
    }

    fn rates_best_at_once(&self) -> bool {
        true
    }

    fn rate(
        &mut self,
        position: &mut Position,
        referee: &mut Referee,
        moves: &[Move],
        logits: &mut [f32],
    ) {
        let place = self.trunk(position, referee);
        let Trunk { hidden, paths, .. } = &self.recent[place];
        cpu::fast(
            #[inline(always)]
            || {
                let head = self.weights.policy_head(hidden);
                moves::for_each(
                    position.board(),
                    paths,
                    moves,
                    #[inline(always)]
                    |index, rows| logits[index] = head.logit(rows),
                );
            },
        );
    }
}

impl Clone for Net {
    fn clone(&self) -> Self {
        Self::with_weights(Arc::clone(&self.weights))
    }
}

impl fmt::Debug for Net {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Net").finish_non_exhaustive()
    }
}
