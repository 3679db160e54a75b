//! The masks that tell one board size from another.

use super::square::STRIDE;
use super::{EdgeSet, Side, SquareSet, WallSet};

/// What a board's size alone decides.
#[derive(Debug, PartialEq, Eq)]
pub struct Geometry {
    /// Every square.
    pub squares: SquareSet,
    /// Every edge between two squares.
    pub edges: EdgeSet,
    /// Every wall slot, which is also every post that is not on the border.
    pub slots: SquareSet,
    side_squares: [SquareSet; 4],
    side_slots: [SquareSet; 4],
    ends_on_border: [[WallSet; 2]; 4],
}

const SIZES: usize = STRIDE as usize - 1;

static GEOMETRIES: [[Geometry; SIZES]; SIZES] = {
    let mut all = [const { [const { Geometry::new(2, 2) }; SIZES] }; SIZES];
    let mut index = 0;
    while index < SIZES * SIZES {
        let (row, column) = (index / SIZES, index % SIZES);
        all[row][column] = Geometry::new(row as u8 + 2, column as u8 + 2);
        index += 1;
    }
    all
};

/// The outer rows of a rectangle, in the order of [`Side::ALL`].
const fn rim(width: u8, height: u8) -> [SquareSet; 4] {
    [
        SquareSet::rectangle((0, width), (height - 1, height)),
        SquareSet::rectangle((width - 1, width), (0, height)),
        SquareSet::rectangle((0, width), (0, 1)),
        SquareSet::rectangle((0, 1), (0, height)),
    ]
}

impl Geometry {
    const fn new(width: u8, height: u8) -> Self {
        const fn walls(horizontal: SquareSet, vertical: SquareSet) -> WallSet {
            WallSet { horizontal, vertical }
        }
        let ([north, east, south, west], none) = (rim(width - 1, height - 1), SquareSet::EMPTY);
        Self {
            squares: SquareSet::rectangle((0, width), (0, height)),
            edges: EdgeSet {
                north: SquareSet::rectangle((0, width), (0, height - 1)),
                east: SquareSet::rectangle((0, width - 1), (0, height)),
            },
            slots: SquareSet::rectangle((0, width - 1), (0, height - 1)),
            side_squares: rim(width, height),
            side_slots: [north, east, south, west],
            ends_on_border: [
                [walls(west, south), walls(east, none)],
                [walls(west, south), walls(none, north)],
                [walls(west, none), walls(east, north)],
                [walls(none, south), walls(east, north)],
            ],
        }
    }

    pub(super) fn of(width: u8, height: u8) -> &'static Self {
        &GEOMETRIES[usize::from(width) - 2][usize::from(height) - 2]
    }

    /// The squares along `side`.
    #[inline(always)]
    pub(crate) fn squares_along(&self, side: Side) -> SquareSet {
        self.side_squares[side as usize]
    }

    /// The slots next to `side`: a wall in one of them that points that way touches the border.
    #[inline(always)]
    pub fn slots_along(&self, side: Side) -> SquareSet {
        self.side_slots[side as usize]
    }

    /// The walls whose end nearer `a1` is on a border other than `except`, and those whose other end is.
    #[inline(always)]
    pub(crate) fn ends_on_border(&self, except: Side) -> [WallSet; 2] {
        self.ends_on_border[except as usize]
    }
}
