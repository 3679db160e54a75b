//! From a layout to its row in a layer, and back.

use rayon::prelude::*;

use super::layout::{Layout, bits};
use super::rank::Unranker;
use super::space::StateSpace;

/// Where a layout's thresholds are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Address {
    pub row: usize,
    /// Whether the row is that of the layout's mirror image.
    pub mirrored: bool,
}

/// Numbers one bucket's rows: of two mirror images, only the one with the lower rank gets a row.
#[derive(Debug)]
pub(super) struct RowIndex {
    walls: usize,
    pages: Vec<Page>,
    rows: usize,
}

/// Covers 64 consecutive ranks.
#[derive(Clone, Copy, Debug)]
struct Page {
    has_row: u64,
    first_row: usize,
}

impl RowIndex {
    pub fn new(space: &StateSpace, walls: usize) -> Self {
        let layouts = space.ranking.bucket_size(walls);
        let page = |unranker: &mut Unranker, page: u64| {
            let with_row = (page * 64..layouts.min(page * 64 + 64)).filter(|&rank| {
                let layout = unranker.unrank(rank);
                !space.symmetric_image(layout).precedes(layout)
            });
            Page { has_row: with_row.map(|rank| 1 << (rank % 64)).sum(), first_row: 0 }
        };
        let pages = (0..layouts.div_ceil(64)).into_par_iter();
        let mut pages: Vec<_> = pages.map_init(|| space.ranking.unranker(walls), page).collect();
        let mut rows = 0;
        for page in &mut pages {
            page.first_row = rows;
            rows += page.has_row.count_ones() as usize;
        }
        Self { walls, pages, rows }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Finds `layout`, given its [`StateSpace::symmetric_image`].
    #[inline(always)]
    pub fn find(&self, space: &StateSpace, layout: Layout, image: Layout) -> Address {
        let mirrored = image.precedes(layout);
        let rank = space.ranking.rank(if mirrored { image } else { layout }, self.walls);
        let page = self.pages[(rank / 64) as usize];
        let before = page.has_row & ((1 << (rank % 64)) - 1);
        Address { row: page.first_row + before.count_ones() as usize, mirrored }
    }

    /// The layouts of the rows from `row` on.
    pub fn layouts(&self, space: &StateSpace, row: usize) -> impl Iterator<Item = Layout> {
        let first = self.pages.partition_point(|page| page.first_row <= row) - 1;
        let mut unranker = space.ranking.unranker(self.walls);
        (first..self.pages.len())
            .flat_map(|page| bits(self.pages[page].has_row.into()).map(move |bit| page * 64 + bit))
            .skip(row - self.pages[first].first_row)
            .map(move |rank| unranker.unrank(rank as u64))
    }
}
