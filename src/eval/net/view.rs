//! The board as the mover sees it: turned so that they head north.

use crate::board::{Orientation, Player, Square, Wall};

/// The standard board's width and height.
pub const SIZE: usize = 9;
/// The number of squares.
pub const SQUARES: usize = SIZE * SIZE;
/// The number of walls that an empty board has room for.
pub const WALLS: usize = 2 * (SIZE - 1) * (SIZE - 1);

/// Where a square or a slot is, to one player.
#[derive(Clone, Copy)]
pub struct Place {
    /// Counted along the ranks, from 0.
    pub number: u8,
    pub file: u8,
    pub rank: u8,
    /// The same on a grid 16 wide, so that one subtraction gives an offset.
    pub wide: u8,
}

pub struct View {
    squares: [Place; 128],
    slots: [Place; 128],
}

const fn places(size: u8, flipped: bool) -> [Place; 128] {
    let mut places = [Place { number: 0, file: 0, rank: 0, wide: 0 }; 128];
    let mut number = 0;
    while number < size * size {
        let (file, rank) = (number % size, number / size);
        let real = Square::at(file, if flipped { size - 1 - rank } else { rank });
        places[real.index()] = Place { number, file, rank, wide: 16 * rank + file };
        number += 1;
    }
    places
}

static VIEWS: [View; 2] = [View::new(false), View::new(true)];

impl View {
    const fn new(flipped: bool) -> Self {
        Self { squares: places(SIZE as u8, flipped), slots: places(SIZE as u8 - 1, flipped) }
    }

    #[inline(always)]
    pub fn of(mover: Player) -> &'static Self {
        &VIEWS[mover.index() % 2]
    }

    #[inline(always)]
    pub fn square(&self, square: Square) -> Place {
        self.squares[square.index() % 128]
    }

    #[inline(always)]
    pub fn slot(&self, slot: Square) -> Place {
        self.slots[slot.index() % 128]
    }

    /// A number below [`WALLS`].
    #[inline(always)]
    pub fn wall(&self, wall: Wall) -> usize {
        usize::from(wall.orientation == Orientation::Vertical) * (WALLS / 2)
            + usize::from(self.slot(wall.slot).number)
    }
}

/// Lays blocks of rows end to end: `NAME: size` defines the block's first row.
macro_rules! blocks {
    ($total:ident after $start:expr;) => {
        /// The number of rows.
        pub const $total: usize = $start;
    };
    ($total:ident after $start:expr; $(#[$doc:meta])* $name:ident: $size:expr, $($rest:tt)*) => {
        $(#[$doc])*
        const $name: usize = $start;
        blocks!($total after $name + $size; $($rest)*);
    };
}
pub(super) use blocks;
