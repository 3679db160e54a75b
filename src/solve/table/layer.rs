//! All layouts with the same number of walls, solved from the layer with one wall more.

use std::io;

use rayon::prelude::*;

use super::directory::{Address, Directory};
use super::lanes::LANES;
use super::layout::Layout;
use super::pairs::{Pair, Pairs};
use super::rows::{self, Rows};
use super::scale::Scale;
use super::space::Space;
use super::worker::Worker;
use crate::cpu;

/// Batches in one parallel job: enough to make setting up its [`Worker`] cheap.
const BATCHES_PER_JOB: usize = 16;

/// The thresholds of every pawn pair in every layout of one bucket.
#[derive(Debug)]
pub(super) struct Layer {
    pub walls: usize,
    /// How many legal, unfinished positions this layer and the deeper ones hold for each mover.
    pub positions: u64,
    pub rows: Rows,
    pub directory: Directory,
    pub scale: Scale,
}

impl Layer {
    /// A layer whose rows are still to be filled.
    pub fn allocate(space: &Space, walls: usize) -> io::Result<Self> {
        let directory = Directory::new(space, walls);
        let rows = rows::zeroed(directory.rows() * space.pairs.row_bytes())?;
        Ok(Self { walls, positions: 0, rows, directory, scale: space.scale(walls) })
    }

    /// Fills the rows. `advance` hears what share of the layer has just been done; if it returns
    /// `None`, the work is abandoned.
    pub fn solve(
        &mut self,
        space: &Space,
        deeper: Option<&Layer>,
        advance: &(dyn Fn(f64) -> Option<()> + Sync),
    ) -> Option<()> {
        let directory = &self.directory;
        let batch_bytes = LANES * space.pairs.row_bytes();
        let (scale, layer_bytes) = (self.scale, self.rows.len() as f64);
        let jobs = self.rows.par_chunks_mut(BATCHES_PER_JOB * batch_bytes).enumerate();
        let pairs = jobs.map_init(
            || Worker::new(space, deeper, scale),
            |worker, (job, rows)| {
                let mut layouts = directory.layouts(space, job * BATCHES_PER_JOB * LANES);
                let mut pairs = 0;
                for batch in rows.chunks_mut(batch_bytes) {
                    let layouts: Vec<_> = layouts.by_ref().take(LANES).collect();
                    pairs += cpu::fast(
                        #[inline(always)]
                        || worker.solve(&layouts, batch),
                    );
                }
                advance(rows.len() as f64 / layer_bytes).map(|()| pairs)
            },
        );
        let pairs: u64 = pairs.sum::<Option<u64>>()?;
        self.positions =
            pairs * u64::from(scale.splits()) + deeper.map_or(0, |layer| layer.positions);
        Some(())
    }

    /// The thresholds of one layout.
    pub fn row<'a>(&'a self, space: &'a Space, layout: Layout) -> Row<'a> {
        let Address { row, mirrored } = self.directory.find(space, layout, space.twin(layout));
        let length = space.pairs.row_bytes();
        let bytes = &self.rows[row * length..][..length];
        Row { pairs: &space.pairs, bytes, mirrored, scale: self.scale }
    }
}

/// The thresholds of every pawn pair in one layout.
pub(super) struct Row<'a> {
    pairs: &'a Pairs,
    bytes: &'a [u8],
    mirrored: bool,
    scale: Scale,
}

impl Row<'_> {
    /// The fewest walls with which the attacker wins. In an illegal position it is whatever
    /// would put off the player who has just moved.
    pub fn threshold(&self, pair: Pair, attacker_moves: bool) -> u8 {
        let byte = self.bytes[self.pairs.place(pair, self.mirrored)];
        self.scale.decode(if attacker_moves { byte & 0xf } else { byte >> 4 })
    }
}
