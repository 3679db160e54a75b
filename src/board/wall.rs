//! Walls, and sets of them.

use bytemuck::{Pod, Zeroable};

use super::squares::set_operators;
use super::{EdgeSet, Side, Square, SquareSet};

/// Which way a wall lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Orientation {
    /// Between two ranks.
    Horizontal,
    /// Between two files.
    Vertical,
}

impl Orientation {
    /// Horizontal, then vertical.
    pub const BOTH: [Self; 2] = [Self::Horizontal, Self::Vertical];

    /// The directions of a wall's two ends from its middle, the one nearer `a1` first.
    #[inline(always)]
    pub const fn ends(self) -> [Side; 2] {
        match self {
            Self::Horizontal => [Side::West, Side::East],
            Self::Vertical => [Side::South, Side::North],
        }
    }
}

/// A wall, which spans two squares.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wall {
    /// Which way it lies.
    pub orientation: Orientation,
    /// The one of its four squares that is nearest `a1`.
    pub slot: Square,
}

/// Why a wall does not fit on a board, whatever it would do to the paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WallConflict {
    /// The board has no such slot.
    #[error("it is off the board")]
    OffBoard,
    /// It shares an edge with this wall.
    #[error("it overlaps {0}")]
    Overlaps(Wall),
    /// It shares its middle post with this wall.
    #[error("it crosses {0}")]
    Crosses(Wall),
}

/// A set of walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct WallSet {
    /// The slots of the horizontal walls.
    pub horizontal: SquareSet,
    /// The slots of the vertical walls.
    pub vertical: SquareSet,
}

set_operators!(WallSet: horizontal, vertical);

impl WallSet {
    /// No wall.
    pub const EMPTY: Self = Self::in_slots(SquareSet::EMPTY);

    /// Both walls of each of `slots`.
    #[inline(always)]
    pub const fn in_slots(slots: SquareSet) -> Self {
        Self { horizontal: slots, vertical: slots }
    }

    /// The set that holds only `wall`.
    #[inline(always)]
    pub fn of(wall: Wall) -> Self {
        let slot = SquareSet::of(wall.slot);
        let horizontal = slot.only_if(wall.orientation == Orientation::Horizontal);
        Self { horizontal, vertical: slot ^ horizontal }
    }

    /// The slots of the members that lie one way.
    #[inline(always)]
    pub const fn lying(self, orientation: Orientation) -> SquareSet {
        match orientation {
            Orientation::Horizontal => self.horizontal,
            Orientation::Vertical => self.vertical,
        }
    }

    /// The slots that hold a member.
    #[inline(always)]
    pub fn slots(self) -> SquareSet {
        self.horizontal | self.vertical
    }

    /// Whether `wall` is in the set.
    #[inline(always)]
    pub fn contains(self, wall: Wall) -> bool {
        self.intersects(Self::of(wall))
    }

    /// Whether the set has no member.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.slots().is_empty()
    }

    /// The number of members.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.horizontal.len() + self.vertical.len()
    }

    /// The member with `n` others before it in the order of [`iter`](Self::iter).
    #[inline(always)]
    pub fn nth(self, n: usize) -> Wall {
        let horizontals = self.horizontal.len();
        let (orientation, slots, n) = std::hint::select_unpredictable(
            n < horizontals,
            (Orientation::Horizontal, self.horizontal, n),
            (Orientation::Vertical, self.vertical, n.wrapping_sub(horizontals)),
        );
        Wall { orientation, slot: slots.nth(n) }
    }

    /// The members: horizontal walls first, each kind in the order of its slots.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Wall> + Clone {
        let walls = move |orientation| {
            self.lying(orientation).into_iter().map(move |slot| Wall { orientation, slot })
        };
        walls(Orientation::Horizontal).chain(walls(Orientation::Vertical))
    }

    /// The edges that the members block.
    #[inline(always)]
    pub fn blocked(self) -> EdgeSet {
        EdgeSet {
            north: self.horizontal | self.horizontal.shifted(Side::East),
            east: self.vertical | self.vertical.shifted(Side::North),
        }
    }

    /// The walls that would overlap or cross a member, with some that are off the board.
    #[inline(always)]
    pub fn conflicts(self) -> Self {
        self.blocked().cut_by() | Self::in_slots(self.slots())
    }
}

impl EdgeSet {
    /// The walls whose half nearer `a1` blocks a member, and those whose other half does.
    #[inline(always)]
    pub fn cut_by_halves(self) -> [WallSet; 2] {
        let far = WallSet {
            horizontal: self.north.shifted(Side::West),
            vertical: self.east.shifted(Side::South),
        };
        [WallSet { horizontal: self.north, vertical: self.east }, far]
    }

    /// The walls that block a member, with some that are off the board.
    #[inline(always)]
    pub fn cut_by(self) -> WallSet {
        let [near, far] = self.cut_by_halves();
        near | far
    }
}

impl FromIterator<Wall> for WallSet {
    fn from_iter<I: IntoIterator<Item = Wall>>(walls: I) -> Self {
        walls.into_iter().fold(Self::EMPTY, |set, wall| set | Self::of(wall))
    }
}
