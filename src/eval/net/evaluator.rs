//! A net as the evaluator of a search.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::NetError;
use super::inputs::{self, Active};
use super::moves::MoveFeatures;
use super::paths::PathFeatures;
use super::quantised::{Line, Quantised};
use super::weights::{Weights, value_head};
use crate::board::{Move, Player, Rules};
use crate::cpu;
use crate::eval::{Evaluator, math};
use crate::game::Position;
use crate::legality::Referee;

/// A search rates a position's moves on its second visit, which often follows the first closely.
/// Keeping this many positions saves most of them from being worked out twice.
const RECENT: usize = 64;

/// What the value and the policy of one position have in common.
struct Trunk {
    key: Option<u64>,
    hidden: Vec<Line>,
    paths: PathFeatures,
}

/// A static, since each use of a constant may get its own copy.
static BUILT_IN: [u8; include_bytes!("standard.safetensors").len()] =
    *include_bytes!("standard.safetensors");

/// A trained net for the standard game. Clones share its weights.
pub struct Net {
    weights: Arc<Quantised>,
    recent: Vec<Trunk>,
    active: Active,
}

impl Net {
    /// The only game that a net can play.
    pub const RULES: Rules = Rules::STANDARD;

    /// The file of the [`built_in`](Self::built_in) net.
    pub const BUILT_IN: &[u8] = &BUILT_IN;

    /// The net that comes with the engine.
    pub fn built_in() -> Self {
        static WEIGHTS: LazyLock<Arc<Quantised>> = LazyLock::new(|| {
            let (weights, _) = Weights::deserialize(Net::BUILT_IN).expect("the net is sound");
            Arc::new(Quantised::new(&weights))
        });
        Self::sharing(Arc::clone(&WEIGHTS))
    }

    /// Reads a net that `quoridor train` wrote.
    pub fn load(path: &Path) -> Result<Self, NetError> {
        Weights::read(path).map(|(weights, _)| Self::new(&weights))
    }

    pub(crate) fn new(weights: &Weights) -> Self {
        Self::sharing(Arc::new(Quantised::new(weights)))
    }

    fn sharing(weights: Arc<Quantised>) -> Self {
        let blank =
            |_| Trunk { key: None, hidden: weights.blank_hidden(), paths: PathFeatures::default() };
        Self { recent: (0..RECENT).map(blank).collect(), weights, active: Active::new() }
    }

    /// Works out the trunk of `position` unless it is recent, and returns its place in `recent`.
    #[inline(always)]
    fn trunk(&mut self, position: &mut Position, referee: &mut Referee) -> usize {
        assert!(position.board().rules() == Self::RULES, "the net plays only the standard game");
        let key = position.board().key();
        let place = key as usize % RECENT;
        if self.recent[place].key.replace(key) != Some(key) {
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
        let place = self.trunk(position, referee);
        let log_odds = cpu::fast(
            #[inline(always)]
            || self.weights.log_odds(value_head(position.board()), &self.recent[place].hidden),
        );
        math::logistic(if player == position.board().to_move() { log_odds } else { -log_odds })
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
                let features = MoveFeatures::new(position.board(), paths);
                for (&mv, logit) in moves.iter().zip(logits) {
                    *logit = head.logit(features.of(mv));
                }
            },
        );
    }
}

impl Clone for Net {
    fn clone(&self) -> Self {
        Self::sharing(Arc::clone(&self.weights))
    }
}

impl fmt::Debug for Net {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Net").finish_non_exhaustive()
    }
}
