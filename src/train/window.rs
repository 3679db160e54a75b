//! The recent generations' samples, which fitting draws from.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::folder::Folder;
use super::games::Batch;
use super::log::Log;
use super::sample::Samples;
use super::{Generation, TrainError, version_1};
use crate::eval::net::Variants;

/// Older generations are dropped beyond this many samples, which take about 3 GB.
const MOST_SAMPLES: usize = 40_000_000;

/// One generation's games, ready for fitting.
#[derive(Default)]
pub(super) struct GenerationSamples {
    pub samples: Vec<Samples>,
    pub games: u64,
    /// Summed over the games.
    pub sims: u64,
    pub plies: usize,
}

impl GenerationSamples {
    pub fn read(
        folder: &Folder,
        generation: usize,
        variants: Variants,
    ) -> Result<Self, TrainError> {
        let read = |path: &std::path::PathBuf| {
            let Batch { sims, mut games } = Batch::read(path)?;
            // A player who is first to the folder plays the standard game until the run is set up.
            games.retain(|game| variants.contains(game.rules));
            let samples = Samples::of_games(&games)
                .ok_or_else(|| TrainError::damaged(path, "one of its games breaks the rules"))?;
            let plies: usize = games.iter().map(|game| game.moves.len()).sum();
            Ok((samples, games.len() as u64, sims, plies))
        };
        let files: Result<Vec<_>, TrainError> =
            folder.game_files(generation)?.par_iter().map(read).collect();
        let mut all = Self::default();
        for (samples, games, sims, plies) in files? {
            all.samples.push(samples);
            all.games += games;
            all.sims += games * sims;
            all.plies += plies;
        }
        Ok(all)
    }
}

/// Each generation's samples, oldest first.
#[derive(Default)]
pub(super) struct Window(VecDeque<Vec<Samples>>);

/// How many of the newest generations are drawn from, given the samples of each, newest first.
fn reach(samples: impl ExactSizeIterator<Item = usize>) -> usize {
    let mut newer = 0;
    let limit = samples.len() - samples.len() / 3;
    samples
        .take(limit)
        .take_while(|count| {
            newer += count;
            newer - count < MOST_SAMPLES
        })
        .count()
}

impl Window {
    /// The window after the generations in `log`, without those whose files have been deleted to make room.
    pub fn read(folder: &Folder, log: &Log) -> Result<Self, TrainError> {
        let (generations, variants) = (&log.generations, log.recipe.variants);
        let read = |generation: &Generation| {
            let mut samples = GenerationSamples::read(folder, generation.number, variants)?.samples;
            let old = folder.samples_file(generation.number);
            if old.exists() {
                samples.push(version_1::read_samples(&old, generation.samples)?);
            }
            Ok(samples)
        };
        let kept = reach(generations.iter().rev().map(|generation| generation.samples));
        generations[generations.len() - kept..].iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    /// Adds the samples of the generation that follows the `earlier` ones.
    pub fn push(&mut self, samples: Vec<Samples>, earlier: &[Generation]) {
        let mut counts: Vec<_> = earlier.iter().map(|generation| generation.samples).collect();
        counts.push(samples.iter().map(Samples::len).sum());
        self.0.push_back(samples);
        self.0.drain(..self.0.len().saturating_sub(reach(counts.into_iter().rev())));
    }

    pub fn pool(&self) -> Vec<&Samples> {
        self.0.iter().flatten().collect()
    }
}
