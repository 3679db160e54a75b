//! One batch of layouts: from the rows of their children to their own.

use super::lanes::{LANES, Lanes, Word, read_columns, write_columns};
use super::layer::Layer;
use super::layout::Layout;
use super::pairs::Chunk;
use super::pawns::PawnGame;
use super::scale::{NEVER, Scale};
use super::space::Space;

/// The byte of an illegal position. Neither side would choose the wall that leads to it: with the
/// attacker to move every split wins, and with the defender to move none does.
const ILLEGAL: u8 = NEVER << 4;

/// Solves one batch of layouts after another.
pub(super) struct Worker<'a> {
    space: &'a Space,
    deeper: Option<&'a Layer>,
    scale: Scale,
    game: PawnGame,
    /// A row for each lane: first what the best walls lead to, then the result.
    rows: Vec<Chunk>,
    /// For the whole batch, where the two halves of each child's row start.
    children: Vec<[usize; 2]>,
}

impl<'a> Worker<'a> {
    pub fn new(space: &'a Space, deeper: Option<&'a Layer>, scale: Scale) -> Self {
        Self {
            space,
            deeper,
            scale,
            game: PawnGame::new(space.question.grid, space.question.base),
            rows: bytemuck::zeroed_vec(LANES * space.pairs.row_bytes() / size_of::<Chunk>()),
            children: Vec::new(),
        }
    }

    /// Writes the rows of `layouts` to `out`, and counts the legal pairs that they stand for.
    #[inline(always)]
    pub fn solve(&mut self, layouts: &[Layout], out: &mut [u8]) -> u64 {
        let mut twins = [Layout::default(); LANES];
        for (twin, &layout) in twins.iter_mut().zip(layouts) {
            *twin = self.space.twin(layout);
        }
        if let Some(deeper) = self.deeper {
            self.gather(deeper, layouts, &twins);
            self.load(deeper.scale);
        } else {
            for &pair in self.space.pairs.order() {
                self.game.set_walls(pair, Lanes::FULL, Lanes::ZERO);
            }
        }
        self.game.solve(layouts);
        self.store();
        out.copy_from_slice(&bytemuck::cast_slice(&self.rows)[..out.len()]);

        let images = layouts.iter().zip(twins).map(|(&layout, twin)| 1 + u32::from(layout != twin));
        images.zip(self.game.count_legal()).map(|(images, pairs)| u64::from(images * pairs)).sum()
    }

    /// Finds what each side's best wall leads to, for every pair of every layout.
    #[inline(always)]
    fn gather(&mut self, deeper: &Layer, layouts: &[Layout], twins: &[Layout]) {
        let space = self.space;
        let half = space.pairs.row_bytes() / size_of::<Chunk>() / 2;
        // All addresses come first, so that the cache misses below overlap.
        let mut ends = [0; LANES];
        self.children.clear();
        for ((&layout, &twin), end) in layouts.iter().zip(twins).zip(&mut ends) {
            for piece in space.slots.free(layout.union(space.question.base)).pieces() {
                let image = space.twin_piece(piece);
                let child = deeper.directory.find(space, layout.with(piece), twin.with(image));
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
    fn load(&mut self, deeper: Scale) {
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
