//! Wall layouts in the solver's own numbering, which leaves no gaps between the rows of slots.

use crate::board::Square;

/// The size of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub width: usize,
    pub height: usize,
}

/// A set of walls: one bit for each slot and orientation, row by row from `a1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    pub horizontal: u128,
    pub vertical: u128,
}

/// One wall of a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Piece {
    pub slot: usize,
    pub vertical: bool,
}

impl Layout {
    pub fn with(self, piece: Piece) -> Self {
        Self {
            horizontal: self.horizontal | u128::from(!piece.vertical) << piece.slot,
            vertical: self.vertical | u128::from(piece.vertical) << piece.slot,
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            horizontal: self.horizontal | other.horizontal,
            vertical: self.vertical | other.vertical,
        }
    }

    /// The slots that hold a wall of either orientation.
    pub fn slots(self) -> u128 {
        self.horizontal | self.vertical
    }

    /// The horizontal walls, then the vertical ones.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        let of = |set, vertical| bits(set).map(move |slot| Piece { slot, vertical });
        of(self.horizontal, false).chain(of(self.vertical, true))
    }

    /// Whether `self` comes strictly first in the order of ranks, were the two in one bucket.
    pub fn precedes(self, other: Self) -> bool {
        let differ = (self.horizontal ^ other.horizontal) | (self.vertical ^ other.vertical);
        let first = differ & differ.wrapping_neg();
        (self.slots() & first == 0 || other.vertical & first != 0) && differ != 0
    }
}

impl FromIterator<Piece> for Layout {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        pieces.into_iter().fold(Self::default(), Self::with)
    }
}

/// The indices of the set bits, lowest first.
pub(super) fn bits(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        index
    })
}

impl Grid {
    pub fn squares(self) -> usize {
        self.width * self.height
    }

    /// Slots in a row of slots.
    pub fn columns(self) -> usize {
        self.width - 1
    }

    pub fn slots(self) -> usize {
        self.columns() * (self.height - 1)
    }

    /// The one of a slot's four squares that is nearest `a1`.
    pub fn corner(self, slot: usize) -> usize {
        slot + slot / self.columns()
    }

    /// The number of the square that is the mirror image of `square`.
    pub fn mirror_square(self, square: usize) -> usize {
        mirror_in_rows(square, self.width)
    }
}

/// [`Square::mirrored`] for squares or slots that are numbered in rows of `width`.
fn mirror_in_rows(number: usize, width: usize) -> usize {
    let (file, rank) = (number % width, number / width);
    rank * width + usize::from(Square::at(file as u8, rank as u8).mirrored(width as u8).file())
}

/// A grid's slots, with the look-up tables that spare the hot loops a division.
#[derive(Clone, Debug)]
pub(super) struct Slots {
    columns: usize,
    all: u128,
    /// The slots that have another to their right.
    inner: u128,
    mirrored: Vec<usize>,
}

impl Slots {
    pub fn new(grid: Grid) -> Self {
        let (columns, slots) = (grid.columns(), grid.slots());
        let inner = (0..slots).filter(|slot| slot % columns + 1 < columns);
        Self {
            columns,
            all: (1 << slots) - 1,
            inner: inner.map(|slot| 1 << slot).sum(),
            mirrored: (0..slots).map(|slot| mirror_in_rows(slot, columns)).collect(),
        }
    }

    /// The walls that neither overlap nor cross any of `layout`.
    pub fn free(&self, layout: Layout) -> Layout {
        let Layout { horizontal, vertical } = layout;
        let empty = self.all & !layout.slots();
        Layout {
            horizontal: empty & !((horizontal & self.inner) << 1 | horizontal >> 1 & self.inner),
            vertical: empty & !(vertical << self.columns | vertical >> self.columns),
        }
    }

    pub fn mirror_piece(&self, piece: Piece) -> Piece {
        Piece { slot: self.mirrored[piece.slot], ..piece }
    }

    pub fn mirror(&self, layout: Layout) -> Layout {
        let mirror = |set| bits(set).map(|slot| 1u128 << self.mirrored[slot]).sum();
        Layout { horizontal: mirror(layout.horizontal), vertical: mirror(layout.vertical) }
    }
}
