//! The newest samples, which many threads add to while the teacher is fitted to them.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Grid;
use super::planes::{CHANNELS, Encoder, view_of};
use crate::Rng;
use crate::eval::net::Variants;
use crate::train::sample::Samples;
use crate::train::selfplay::SelfPlayGame;

/// The samples of the newest games.
pub struct ReplayBuffer {
    /// The games that are played for it.
    pub variants: Variants,
    capacity: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    parts: VecDeque<Arc<Samples>>,
    held: usize,
    counts: Counts,
}

/// All that has ever been added to a [`ReplayBuffer`].
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Counts {
    pub games: usize,
    pub plies: usize,
    pub samples: usize,
}

/// Positions, with what the teacher should say of them.
#[derive(Debug, Default)]
pub struct Targets {
    /// The channels of each position's [`cells`](Grid::cells).
    pub planes: Vec<u8>,
    /// The mover's chance.
    pub values: Vec<f32>,
    /// The probability of each of the [`actions`](Grid::actions), or -1 if it is not rated.
    pub policies: Vec<f32>,
}

impl ReplayBuffer {
    /// An empty buffer that keeps about `capacity` samples.
    pub fn new(variants: Variants, capacity: usize) -> Self {
        Self { variants, capacity, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What has been added so far.
    pub fn counts(&self) -> Counts {
        self.state().counts
    }

    pub(super) fn add(&self, games: &[SelfPlayGame]) {
        let samples = Samples::of_games(games).expect("self-play keeps the rules");
        let mut state = self.state();
        state.counts.games += games.len();
        state.counts.plies += games.iter().map(|game| game.moves.len()).sum::<usize>();
        state.counts.samples += samples.len();
        state.held += samples.len();
        if samples.len() > 0 {
            state.parts.push_back(Arc::new(samples));
        }
        while state.held > self.capacity && state.parts.len() > 1 {
            state.held -= state.parts.pop_front().map_or(0, |part| part.len());
        }
    }

    /// `count` samples that are drawn and mirrored at random, or none if the buffer is empty.
    pub fn draw(&self, count: usize, seed: u64) -> Targets {
        let (grid, parts) = (Grid::of(self.variants), Vec::from(self.state().parts.clone()));
        let (mut encoder, rng) = (Encoder::new(grid), &mut Rng::seed_from_u64(seed));
        let planes = Vec::with_capacity(count * grid.cells() * CHANNELS);
        let mut targets = Targets { planes, ..Targets::default() };
        let (mut moves, mut chances) = (Vec::new(), Vec::new());
        for _ in 0..count {
            let Some(part) = parts.choose(rng) else { break };
            let sample = part.get(rng.random_range(0..part.len()), rng.random());
            let board = sample.board();
            let legal = encoder.push(&board, &mut targets.planes);
            targets.values.push(sample.chances()[0]);
            let first = targets.policies.len();
            targets.policies.resize(first + grid.actions(), -1.0);
            sample.policy_target(legal, &mut moves, &mut chances);
            for (&mv, chance) in moves.iter().zip(chances.drain(..)) {
                targets.policies[first + grid.action(view_of(&board), mv)] = chance;
            }
        }
        targets
    }
}
