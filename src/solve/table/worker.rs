//! Solving a layer from the one with a wall more, a batch of layouts at a time.

use rayon::prelude::*;

use super::lanes::{LANES, Lanes, Word, read_columns, write_columns};
use super::layer::Layer;
use super::layout::Layout;
use super::pairs::Chunk;
use super::pawns::PawnGame;
use super::scale::{NEVER, ThresholdScale};
use super::space::StateSpace;
use crate::cpu;

/// The byte of an illegal position. Neither side would choose the wall that leads to it: with the
/// attacker to move every split wins, and with the defender to move none does.
const ILLEGAL: u8 = NEVER << 4;

/// Batches in one parallel job: enough to make setting up its [`Worker`] cheap.
const BATCHES_PER_JOB: usize = 16;

impl Layer {
    /// Fills the rows. `on_progress` is called with the share of the layer that has just been done.
    /// If it returns `None`, the work is abandoned.
    pub fn solve(
        &mut self,
        space: &StateSpace,
        deeper: Option<&Layer>,
        on_progress: &(dyn Fn(f64) -> Option<()> + Sync),
    ) -> Option<()> {
        let row_index = &self.row_index;
        let batch_bytes = LANES * space.pairs.row_bytes();
        let (scale, layer_bytes) = (self.scale, self.rows.len() as f64);
        let jobs = self.rows.par_chunks_mut(BATCHES_PER_JOB * batch_bytes).enumerate();
        let pairs = jobs.map_init(
            || Worker::new(space, deeper, scale),
            |worker, (job, rows)| {
                let mut layouts = row_index.layouts(space, job * BATCHES_PER_JOB * LANES);
                let mut pairs = 0;
                for batch in rows.chunks_mut(batch_bytes) {
                    let layouts: Vec<_> = layouts.by_ref().take(LANES).collect();
                    pairs += cpu::fast(
                        #[inline(always)]
                        || worker.solve(&layouts, batch),
                    );
                }
                on_progress(rows.len() as f64 / layer_bytes).map(|()| pairs)
            },
        );
        let pairs: u64 = pairs.sum::<Option<u64>>()?;
        self.positions =
            pairs * u64::from(scale.splits()) + deeper.map_or(0, |layer| layer.positions);
        Some(())
    }
}

/// Solves one batch of layouts after another.
struct Worker<'a> {
    space: &'a StateSpace,
    deeper: Option<&'a Layer>,
    scale: ThresholdScale,
    game: PawnGame,
    /// A row for each lane: first what the best walls lead to, then the result.
    rows: Vec<Chunk>,
    /// For the whole batch, where the two halves of each child's row start.
    children: Vec<[usize; 2]>,
}

impl<'a> Worker<'a> {
    fn new(space: &'a StateSpace, deeper: Option<&'a Layer>, scale: ThresholdScale) -> Self {
        Self {
            space,
            deeper,
            scale,
            game: PawnGame::new(space.problem.grid, space.problem.base),
            rows: bytemuck::zeroed_vec(LANES * space.pairs.row_bytes() / size_of::<Chunk>()),
            children: Vec::new(),
        }
    }

    /// Writes the rows of `layouts` to `out`, and counts the legal pairs that they stand for.
    #[inline(always)]
    fn solve(&mut self, layouts: &[Layout], out: &mut [u8]) -> u64 {
        let mut images = [Layout::default(); LANES];
        for (image, &layout) in images.iter_mut().zip(layouts) {
            *image = self.space.symmetric_image(layout);
        }
        if let Some(deeper) = self.deeper {
            self.gather(deeper, layouts, &images);
            self.load(deeper.scale);
        } else {
            for &pair in self.space.pairs.order() {
                self.game.set_walls(pair, Lanes::FULL, Lanes::ZERO);
            }
        }
        self.game.solve(layouts);
        self.store();
        out.copy_from_slice(&bytemuck::cast_slice(&self.rows)[..out.len()]);

        let copies =
            layouts.iter().zip(images).map(|(&layout, image)| 1 + u32::from(layout != image));
        copies.zip(self.game.count_legal()).map(|(copies, pairs)| u64::from(copies * pairs)).sum()
    }

    /// Finds what each side's best wall leads to, for every pair of every layout.
    #[inline(always)]
    fn gather(&mut self, deeper: &Layer, layouts: &[Layout], images: &[Layout]) {
        let space = self.space;
        let half = space.pairs.row_bytes() / size_of::<Chunk>() / 2;
        // All addresses come first, so that the cache misses below overlap.
        let mut ends = [0; LANES];
        self.children.clear();
        for ((&layout, &image), end) in layouts.iter().zip(images).zip(&mut ends) {
            for piece in space.slots.free(layout.union(space.problem.base)).pieces() {
                let piece_image = space.symmetric_piece(piece);
                let child =
                    deeper.row_index.find(space, layout.with(piece), image.with(piece_image));
                let first = 2 * child.row + usize::from(child.mirrored);
                self.children.push([first * half, (first ^ 1) * half]);
            }
            *end = self.children.len();
        }

        let table: &[Chunk] = bytemuck::cast_slice(&deeper.rows);
        let mut start = 0;
        for (row, &end) in self.rows.chunks_exact_mut(2 * half).zip(&ends[..layouts.len()]) {
            let children = &self.children[start..end];
            for i in 0..half {
                let mut best = [BestWalls::NONE; 2];
                for child in children {
                    best[0].consider(&table[child[0] + i]);
                    best[1].consider(&table[child[1] + i]);
                }
                row[i] = best[0].pack();
                row[half + i] = best[1].pack();
            }
            start = end;
        }
    }

    /// Hands the gathered rows, whose codes are on the `deeper` scale, to the pawn game.
    #[inline(always)]
    fn load(&mut self, deeper: ThresholdScale) {
        let rows: &[Word] = bytemuck::cast_slice(&self.rows);
        let (columns, _) = self.space.pairs.order().as_chunks::<8>();
        for (column, pairs) in columns.iter().enumerate() {
            for (&pair, bytes) in pairs.iter().zip(&read_columns(rows, columns.len(), column)) {
                // The attacker needs the wall itself, too.
                let attacker = bytes.map(|byte| deeper.decode(byte >> 4) + 1);
                self.game.set_walls(pair, attacker, bytes.map(|byte| deeper.decode(byte & 0xf)));
            }
        }
    }

    #[inline(always)]
    fn store(&mut self) {
        let rows: &mut [Word] = bytemuck::cast_slice_mut(&mut self.rows);
        let (columns, _) = self.space.pairs.order().as_chunks::<8>();
        let scale = self.scale;
        for (column, pairs) in columns.iter().enumerate() {
            let mut bytes = [Lanes::ZERO; 8];
            for (&pair, bytes) in pairs.iter().zip(&mut bytes) {
                let [attack, defend] = self.game.thresholds(pair);
                let codes =
                    attack.zip(defend, |low, high| scale.encode(low) | scale.encode(high) << 4);
                *bytes =
                    codes.zip(self.game.legal(pair), |code, legal| code & legal | ILLEGAL & !legal);
            }
            write_columns(rows, columns.len(), column, bytes);
        }
    }
}

/// The best wall so far for each side, over a chunk of pairs.
#[derive(Clone, Copy)]
struct BestWalls {
    /// In the high four bits, the lowest code with the defender to move.
    attacker: Chunk,
    /// The highest code with the attacker to move.
    defender: Chunk,
}

impl BestWalls {
    const NONE: Self = Self { attacker: Chunk([ILLEGAL; _]), defender: Chunk([0; _]) };

    #[inline(always)]
    fn consider(&mut self, child: &Chunk) {
        for i in 0..size_of::<Chunk>() {
            self.attacker.0[i] = self.attacker.0[i].min(child.0[i]);
            self.defender.0[i] = self.defender.0[i].max(child.0[i] & 0xf);
        }
    }

    #[inline(always)]
    fn pack(mut self) -> Chunk {
        for i in 0..size_of::<Chunk>() {
            self.defender.0[i] |= self.attacker.0[i] & 0xf0;
        }
        self.defender
    }
}
