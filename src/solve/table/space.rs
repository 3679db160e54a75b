//! The positions that one table covers.

use super::layout::{Grid, Layout, Piece, Slots};
use super::pairs::Pairs;
use super::rank::Ranking;
use super::scale::Scale;

/// "Can the attacker, who heads for the top rank, force a win?", asked of every position that
/// adds walls from `hands` to `base`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Question {
    pub grid: Grid,
    pub base: Layout,
    /// The attacker's walls, then the defender's.
    pub hands: [u8; 2],
}

/// A [`Question`] with its numbering of layouts and pawn pairs. Layouts leave out the base.
#[derive(Debug)]
pub(super) struct Space {
    pub question: Question,
    pub slots: Slots,
    pub ranking: Ranking,
    pub pairs: Pairs,
    /// Whether the base is its own mirror image, so that mirror images can share a row.
    symmetric: bool,
}

impl Space {
    pub fn new(question: Question) -> Self {
        let Question { grid, base, hands } = question;
        let slots = Slots::new(grid);
        Self {
            question,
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

    pub fn scale(&self, walls: usize) -> Scale {
        let room = self.slots.free(self.question.base).slots().count_ones() as usize - walls;
        Scale::new(self.question.hands, walls as u8, room as u8)
    }

    /// The layout that shares a row with `layout`: its mirror image, or failing that itself.
    #[inline(always)]
    pub fn twin(&self, layout: Layout) -> Layout {
        if self.symmetric { self.slots.mirror(layout) } else { layout }
    }

    /// What [`Self::twin`] makes of one wall.
    #[inline(always)]
    pub fn twin_piece(&self, piece: Piece) -> Piece {
        if self.symmetric { self.slots.mirror_piece(piece) } else { piece }
    }

    /// The memory of a layer, with an allowance for the few layouts that are their own mirror image.
    pub fn layer_bytes(&self, walls: usize) -> u64 {
        let layouts = self.ranking.bucket_size(walls);
        let rows = if self.symmetric { layouts / 2 + layouts.isqrt() } else { layouts };
        rows.saturating_mul(self.pairs.row_bytes() as u64).saturating_add(layouts / 4)
    }
}
