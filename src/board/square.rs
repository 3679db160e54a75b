//! Squares and compass directions.

/// The distance between the indices of two squares, one above the other, on every board size.
pub(crate) const STRIDE: u8 = 11;

/// A square, counted from `a1`.
///
/// It also names the wall slot and the post at its north-east corner.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(super) u8);

impl Square {
    /// One more than the largest [`index`](Self::index).
    pub const COUNT: usize = (STRIDE * STRIDE) as usize;

    /// The square in `file` and `rank`, both counted from 0, if the largest board has it.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < STRIDE && rank < STRIDE { Some(Self(rank * STRIDE + file)) } else { None }
    }

    /// Like [`new`](Self::new), for coordinates that are known to be good.
    ///
    /// # Panics
    /// If no board has such a square.
    pub const fn at(file: u8, rank: u8) -> Self {
        Self::new(file, rank).expect("the square is on the largest board")
    }

    /// The square whose [`index`](Self::index) this is.
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// The column, where file `a` is 0.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 % STRIDE
    }

    /// The row, where rank `1` is 0.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 / STRIDE
    }

    /// A number for table look-ups, the same on every board size.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A side of the board, and the direction towards it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The highest rank.
    North,
    /// The last file.
    East,
    /// Rank 1.
    South,
    /// File `a`.
    West,
}

impl Side {
    /// Clockwise from the north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The side that faces this one.
    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The two sides at a right angle to this one.
    #[inline(always)]
    pub(crate) const fn flanks(self) -> [Self; 2] {
        [Self::ALL[(self as usize + 1) % 4], Self::ALL[(self as usize + 3) % 4]]
    }
}
