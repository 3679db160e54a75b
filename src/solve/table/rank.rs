//! A combinatorially perfect hash of wall layouts.
//!
//! Layouts fall into buckets by their number of walls. Within a bucket they are ordered slot by
//! slot, row by row, with empty before horizontal before vertical, and a layout's rank is the
//! number of layouts before it. Only layouts without overlaps are counted, which takes a count of
//! the ways to complete each prefix. That count depends on the prefix only through its
//! [`Frontier`].

use std::hint::select_unpredictable;
use std::ops::Range;

use super::layout::{Grid, Layout, Piece};

/// What the slots before a given one mean for the rest: for each of the last `columns` of them
/// whether it holds a vertical wall (oldest lowest), and above those bits whether the very last
/// holds a horizontal one.
type Frontier = usize;

/// Half the slots of the largest board. With their frontiers they fit 64 bits, which shift faster.
const WINDOW: usize = 50;

/// Numbers the layouts that can be made from a set of allowed walls.
#[derive(Debug)]
pub(super) struct Ranking {
    columns: usize,
    slots: usize,
    allowed: Layout,
    buckets: usize,
    /// By slot, frontier and walls still to place. Counts saturate: no such bucket fits in memory.
    completions: Vec<u64>,
}

impl Ranking {
    /// Ranks the layouts of at most `most` of the `allowed` walls.
    pub fn new(grid: Grid, allowed: Layout, most: usize) -> Self {
        let (columns, slots) = (grid.columns(), grid.slots());
        let buckets = most.min(allowed.slots().count_ones() as usize) + 1;
        let frontiers = 2 << columns;
        let completions = vec![0; (slots + 1) * frontiers * buckets];
        let mut ranking = Self { columns, slots, allowed, buckets, completions };
        for slot in (0..=slots).rev() {
            for frontier in 0..frontiers {
                let start = ranking.cell(slot, frontier, 0);
                ranking.completions[start] = 1;
                for left in (1..buckets).filter(|_| slot < slots) {
                    let choices = ranking.choices(slot, frontier, left);
                    ranking.completions[start + left] =
                        choices.into_iter().fold(0, u64::saturating_add);
                }
            }
        }
        ranking
    }

    /// The size of each bucket that is not empty, from no walls up.
    pub fn bucket_sizes(&self) -> impl Iterator<Item = u64> {
        (0..self.buckets).map(|walls| self.bucket_size(walls)).take_while(|&size| size > 0)
    }

    pub fn bucket_size(&self, walls: usize) -> u64 {
        self.completions[self.cell(0, 0, walls)]
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&*self.completions) as u64
    }

    /// How many layouts of the same bucket come before `layout`, which has `walls` walls.
    #[inline(always)]
    pub fn rank(&self, layout: Layout, walls: usize) -> u64 {
        let (mut rank, mut left) = (0, walls);
        for first in [0, WINDOW] {
            let mut slots = (layout.slots() >> first) as u64 & ((1 << WINDOW) - 1);
            let verticals = (layout.vertical << self.columns >> first) as u64;
            let horizontals = (layout.horizontal << 1 >> first) as u64;
            while slots != 0 {
                let offset = slots.trailing_zeros() as usize;
                let frontier = (verticals >> offset) as usize & ((1 << self.columns) - 1)
                    | ((horizontals >> offset) as usize & 1) << self.columns;
                let is_vertical = verticals >> offset >> self.columns & 1 == 1;
                rank += self.passed_over(first + offset, frontier, left, is_vertical);
                (slots, left) = (slots & (slots - 1), left - 1);
            }
        }
        rank
    }

    /// The completions that come before those with a wall in `slot`: the ones that leave it empty
    /// if the wall is horizontal, and all but its own if it is vertical.
    #[inline(always)]
    fn passed_over(&self, slot: usize, frontier: Frontier, left: usize, is_vertical: bool) -> u64 {
        let [empty, _, vertical] = self.advance(frontier);
        let count = |slot, frontier, left| self.completions[self.cell(slot, frontier, left)];
        let others = count(slot, frontier, left).wrapping_sub(count(slot + 1, vertical, left - 1));
        select_unpredictable(is_vertical, others, count(slot + 1, empty, left))
    }

    /// Turns ranks in the bucket of `walls` walls back into layouts.
    pub fn unranker(&self, walls: usize) -> Unranker<'_> {
        let ranks = 0..self.bucket_size(walls);
        let mut path = Vec::with_capacity(self.slots + 1);
        path.push(Prefix { ranks, layout: Layout::default(), frontier: 0, left: walls });
        Unranker { ranking: self, path }
    }

    /// The completions with `slot` empty, horizontal and vertical, when `left > 0` walls remain.
    #[inline]
    fn choices(&self, slot: usize, frontier: Frontier, left: usize) -> [u64; 3] {
        let [empty, horizontal, vertical] = self.advance(frontier);
        let after = |frontier, left| self.completions[self.cell(slot + 1, frontier, left)];
        let overlaps = frontier >> self.columns == 1 && !slot.is_multiple_of(self.columns);
        let horizontal_fits = self.allowed.horizontal >> slot & 1 == 1 && !overlaps;
        let vertical_fits = self.allowed.vertical >> slot & 1 == 1 && frontier & 1 == 0;
        [
            after(empty, left),
            after(horizontal, left - 1) * u64::from(horizontal_fits),
            after(vertical, left - 1) * u64::from(vertical_fits),
        ]
    }

    /// The frontiers that follow an empty, a horizontal and a vertical slot.
    #[inline(always)]
    fn advance(&self, frontier: Frontier) -> [Frontier; 3] {
        let horizontal = 1 << self.columns;
        let older = (frontier & !horizontal) >> 1;
        [older, older | horizontal, older | horizontal >> 1]
    }

    #[inline(always)]
    fn cell(&self, slot: usize, frontier: Frontier, left: usize) -> usize {
        (slot << (self.columns + 1) | frontier) * self.buckets + left
    }
}

/// The inverse of [`Ranking::rank`]. It remembers its last answer, so a nearby rank costs only
/// the few slots in which the two layouts differ.
pub(super) struct Unranker<'a> {
    ranking: &'a Ranking,
    /// The last answer's prefixes, by their number of slots.
    path: Vec<Prefix>,
}

/// The first slots of a layout.
struct Prefix {
    /// The ranks of its completions.
    ranks: Range<u64>,
    layout: Layout,
    frontier: Frontier,
    left: usize,
}

impl Unranker<'_> {
    /// The layout with `rank`, which must be less than the size of the bucket.
    pub fn unrank(&mut self, rank: u64) -> Layout {
        while self.path.pop_if(|prefix| !prefix.ranks.contains(&rank)).is_some() {}
        loop {
            let slot = self.path.len() - 1;
            let Prefix { ref ranks, layout, frontier, left } = self.path[slot];
            if left == 0 {
                return layout;
            }
            let counts = self.ranking.choices(slot, frontier, left);
            let starts = [0, counts[0], counts[0] + counts[1]].map(|before| ranks.start + before);
            let choice = usize::from(rank >= starts[1]) + usize::from(rank >= starts[2]);
            let piece = Piece { slot, vertical: choice == 2 };
            self.path.push(Prefix {
                ranks: starts[choice]..starts[choice] + counts[choice],
                layout: if choice == 0 { layout } else { layout.with(piece) },
                frontier: self.ranking.advance(frontier)[choice],
                left: left - usize::from(choice > 0),
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::layout::Slots;
    use super::*;

    fn ranking(width: usize, height: usize, base: Layout, most: usize) -> Ranking {
        let grid = Grid { width, height };
        Ranking::new(grid, Slots::new(grid).free(base), most)
    }

    #[test]
    fn totals_are_the_published_ones() {
        let total = |width, height, most| -> u64 {
            ranking(width, height, Layout::default(), most).bucket_sizes().sum()
        };
        assert_eq!(total(5, 5, 20), 2_532_560);
        assert_eq!(total(3, 9, 20), 2_929_319);
        assert_eq!(total(4, 7, 14), 16_368_423);
    }

    #[test]
    fn rank_and_unrank_are_a_bijection() {
        let none = Layout::default();
        let some = Layout { horizontal: 1 << 5, vertical: 1 << 2 | 1 << 11 };
        for (width, height, base, most) in [
            (2, 9, none, 8),
            (4, 4, none, 9),
            (7, 3, none, 12),
            (5, 5, some, 13),
            (11, 11, some, 2),
        ] {
            let slots = Slots::new(Grid { width, height });
            let ranking = ranking(width, height, base, most);
            // Each bucket is built from the one before, without the ranking's help.
            let mut bucket = vec![none];
            for walls in 0..=most.min(ranking.buckets - 1) {
                assert_eq!(ranking.bucket_size(walls), bucket.len() as u64);
                let mut unranker = ranking.unranker(walls);
                for &layout in &bucket {
                    assert_eq!(unranker.unrank(ranking.rank(layout, walls)), layout);
                }
                for rank in 1..ranking.bucket_size(walls) {
                    assert!(unranker.unrank(rank - 1).precedes(unranker.unrank(rank)));
                }
                let children = bucket.iter().filter(|_| walls < most).flat_map(|&layout| {
                    let last = layout.slots().checked_ilog2().map(|slot| slot as usize);
                    let free = slots.free(layout.union(base)).pieces();
                    free.filter(move |piece| Some(piece.slot) > last)
                        .map(move |piece| layout.with(piece))
                });
                bucket = children.collect();
            }
        }
    }
}
