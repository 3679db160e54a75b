//! All layouts with the same number of walls, and their thresholds.

use std::io;

use super::layout::Layout;
use super::pairs::{Pair, Pairs};
use super::row_index::{Address, RowIndex};
use super::rows::{self, Rows};
use super::scale::ThresholdScale;
use super::space::StateSpace;

/// The thresholds of every pawn pair in every layout of one bucket.
#[derive(Debug)]
pub(super) struct Layer {
    pub walls: usize,
    /// How many legal, unfinished positions this layer and the deeper ones hold for each mover.
    pub positions: u64,
    pub rows: Rows,
    pub row_index: RowIndex,
    pub scale: ThresholdScale,
}

impl Layer {
    /// A layer whose rows are still to be filled.
    pub fn allocate(space: &StateSpace, walls: usize) -> io::Result<Self> {
        let row_index = RowIndex::new(space, walls);
        let rows = rows::zeroed(row_index.rows() * space.pairs.row_bytes())?;
        Ok(Self { walls, positions: 0, rows, row_index, scale: space.scale(walls) })
    }

    /// The thresholds of one layout.
    pub fn row<'a>(&'a self, space: &'a StateSpace, layout: Layout) -> Row<'a> {
        let Address { row, mirrored } =
            self.row_index.find(space, layout, space.symmetric_image(layout));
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
    scale: ThresholdScale,
}

impl Row<'_> {
    /// The fewest walls with which the attacker wins. In an illegal position it is whatever
    /// would put off the player who has just moved.
    pub fn threshold(&self, pair: Pair, attacker_moves: bool) -> u8 {
        let byte = self.bytes[self.pairs.place(pair, self.mirrored)];
        self.scale.decode(if attacker_moves { byte & 0xf } else { byte >> 4 })
    }
}
