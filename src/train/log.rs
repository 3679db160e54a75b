//! The record of a run, which is kept as `training.json`.

use serde::{Deserialize, Serialize};

use super::Recipe;

/// The version of the folder's layout and of the log.
pub(super) const VERSION: u32 = 2;

/// What one generation did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generation {
    /// Counted from 1.
    pub number: usize,
    /// The games of self-play.
    pub games: u64,
    /// Their mean simulations a move.
    pub sims: u64,
    /// Their mean length. Below about 30, the net has stopped placing walls.
    pub mean_plies: f64,
    /// The positions kept from them.
    pub samples: usize,
    /// The value's cross-entropy on them, beyond their own entropy, before it was fitted to them.
    pub value_loss: f64,
    /// The same for the policy.
    pub policy_loss: f64,
    /// The new net's score against the best one, once they have played.
    pub gate_score: Option<f64>,
    /// Whether the new net took its place.
    pub promoted: bool,
    /// The new net's lead over the run's first player, summed over the gates: a rough figure.
    /// A gate that one net won every game of gives none, and is left out of later sums.
    pub elo: Option<f64>,
    /// The time that its games and its fitting took.
    pub seconds: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Log {
    pub version: u32,
    /// How often the log has been written.
    #[serde(default)]
    pub revision: u64,
    pub recipe: Recipe,
    /// The checksum of the net that the run began from.
    pub from: Option<String>,
    pub generations: Vec<Generation>,
}

impl Log {
    pub fn new(recipe: Recipe) -> Self {
        Self { version: VERSION, revision: 0, recipe, from: None, generations: Vec::new() }
    }

    /// The games that have been fitted to.
    pub fn games(&self) -> u64 {
        self.generations.iter().fold(0, |games, generation| games.saturating_add(generation.games))
    }

    /// The time that the generations took.
    pub fn seconds(&self) -> f64 {
        self.generations.iter().map(|generation| generation.seconds).sum()
    }

    /// The newest generation, if its net has yet to play the gate.
    pub fn ungated(&self) -> Option<&Generation> {
        self.generations.last().filter(|generation| generation.gate_score.is_none())
    }
}
