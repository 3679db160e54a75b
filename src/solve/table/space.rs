//! The positions that one table covers.

use super::layout::{Grid, Layout, Piece, Slots};
use super::pairs::Pairs;
use super::rank::Ranking;
use super::scale::ThresholdScale;

/// What a table solves: whether the attacker, who heads for the top rank, can force a win in each
/// position that adds walls from `hands` to `base`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Problem {
    pub grid: Grid,
    pub base: Layout,
    /// The attacker's walls, then the defender's.
    pub hands: [u8; 2],
}

/// A [`Problem`] with its numbering of layouts and pawn pairs. Layouts leave out the base.
#[derive(Debug)]
pub(super) struct StateSpace {
    pub problem: Problem,
    pub slots: Slots,
    pub ranking: Ranking,
    pub pairs: Pairs,
    /// Whether the base is its own mirror image, so that mirror images can share a row.
    symmetric: bool,
}

impl StateSpace {
    pub fn new(problem: Problem) -> Self {
        let Problem { grid, base, hands } = problem;
        let slots = Slots::new(grid);
        Self {
            problem,
            ranking: Ranking::new(grid, slots.free(base), usize::from(hands[0] + hands[1])),
            pairs: Pairs::new(grid),
            symmetric: slots.mirror(base) == base,
            slots,
        }
    }

    /// The most walls that can be added.
    pub fn deepest(&self) -> usize {
        self.ranking.bucket_sizes().count() - 1
    }

    pub fn scale(&self, walls: usize) -> ThresholdScale {
        let room = self.slots.free(self.problem.base).slots().count_ones() as usize - walls;
        ThresholdScale::new(self.problem.hands, walls as u8, room as u8)
    }

    /// The layout that shares a row with `layout`: its mirror image, or failing that itself.
    #[inline(always)]
    pub fn symmetric_image(&self, layout: Layout) -> Layout {
        if self.symmetric { self.slots.mirror(layout) } else { layout }
    }

    /// What [`Self::symmetric_image`] makes of one wall.
    #[inline(always)]
    pub fn symmetric_piece(&self, piece: Piece) -> Piece {
        if self.symmetric { self.slots.mirror_piece(piece) } else { piece }
    }

    /// The memory of a layer, with an allowance for the few layouts that are their own mirror image.
    pub fn layer_bytes(&self, walls: usize) -> u64 {
        let layouts = self.ranking.bucket_size(walls);
        let rows = if self.symmetric { layouts / 2 + layouts.isqrt() } else { layouts };
        rows.saturating_mul(self.pairs.row_bytes() as u64).saturating_add(layouts / 4)
    }
}
