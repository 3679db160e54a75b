//! Samples as the net sees them.

use std::ops::Range;

use crate::board::Move;
use crate::cpu;
use crate::eval::net::inputs::{self, Active};
use crate::eval::net::moves::{self, Rows};
use crate::eval::net::paths::PathFeatures;
use crate::eval::net::weights::value_head;
use crate::game::Position;
use crate::legality::Referee;
use crate::train::sample::Sample;

/// One sample, with its places in the lists of [`Encoded`].
pub(super) struct Entry {
    pub inputs: Range<usize>,
    pub moves: Range<usize>,
    pub value_head: usize,
    /// The players' target chances, from the mover on.
    pub chances: [f32; 4],
}

/// Some samples, with their lists laid end to end.
#[derive(Default)]
pub(super) struct Encoded {
    pub entries: Vec<Entry>,
    /// The inputs that are on.
    pub inputs: Vec<u16>,
    /// The features of the moves that are rated, for each pair of players.
    pub moves: Vec<Rows>,
    /// Those moves' target probabilities.
    pub targets: Vec<f32>,
    rated: Vec<Move>,
}

impl Encoded {
    /// Replaces the contents with `samples`.
    pub fn fill(&mut self, samples: &[Sample]) {
        self.entries.clear();
        self.inputs.clear();
        self.moves.clear();
        self.targets.clear();
        let (mut paths, mut active) = (PathFeatures::default(), Active::new());
        let mut referee = Referee::default();
        cpu::fast(
            #[inline(always)]
            || {
                for sample in samples {
                    let mut position = Position::new(sample.board(), &mut referee);
                    paths.fill(&mut position, &mut referee);
                    inputs::write(position.board(), &paths, &mut active);
                    let (first_input, first_move) = (self.inputs.len(), self.targets.len());
                    self.inputs.extend(active.rows());
                    if sample.policy().next().is_some() {
                        let legal = position.legal_moves(&mut referee);
                        sample.policy_target(legal, &mut self.rated, &mut self.targets);
                        let add = |_, rows: &[Rows]| self.moves.extend(rows);
                        moves::for_each(position.board(), &paths, &self.rated, add);
                    }
                    self.entries.push(Entry {
                        inputs: first_input..self.inputs.len(),
                        moves: first_move..self.targets.len(),
                        value_head: value_head(position.board()),
                        chances: sample.chances(),
                    });
                }
            },
        );
        // Samples that share a value head then find its weights in the cache.
        self.entries.sort_by_key(|entry| entry.value_head);
    }
}
