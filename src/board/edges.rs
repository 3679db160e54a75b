//! Sets of edges between neighbouring squares: the board's graph, and paths through it.

use bytemuck::{Pod, Zeroable};

use super::square::STRIDE;
use super::squares::set_operators;
use super::{Side, Square, SquareSet};

/// A set of edges, each named by its end nearer `a1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct EdgeSet {
    /// The squares whose edge to the north is in the set.
    pub north: SquareSet,
    /// The squares whose edge to the east is in the set.
    pub east: SquareSet,
}

set_operators!(EdgeSet: north, east);

impl EdgeSet {
    /// No edge.
    pub const EMPTY: Self = Self { north: SquareSet::EMPTY, east: SquareSet::EMPTY };

    /// The edge between two squares, or no edge unless their indices are those of neighbours.
    #[inline(always)]
    pub fn between(a: Square, b: Square) -> Self {
        let lower = SquareSet::of(a.min(b));
        let at_distance = |distance| lower.only_if(a.0.abs_diff(b.0) == distance);
        Self { north: at_distance(STRIDE), east: at_distance(1) }
    }

    /// Whether the set has no member.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        (self.north | self.east).is_empty()
    }

    /// The number of members.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.north.len() + self.east.len()
    }

    /// The squares that a step from `from` towards `side` reaches along these edges.
    #[inline(always)]
    pub fn step(self, from: SquareSet, side: Side) -> SquareSet {
        match side {
            Side::North => (from & self.north).shifted(side),
            Side::East => (from & self.east).shifted(side),
            Side::South => from.shifted(side) & self.north,
            Side::West => from.shifted(side) & self.east,
        }
    }

    /// The squares that one step from `from` reaches along these edges.
    #[inline(always)]
    pub fn neighbours(self, from: SquareSet) -> SquareSet {
        (self.step(from, Side::North) | self.step(from, Side::South))
            | (self.step(from, Side::East) | self.step(from, Side::West))
    }

    /// [`neighbours`](Self::neighbours) of one square, with look-ups in place of half the shifts.
    #[inline(always)]
    pub(super) fn neighbours_of(self, square: Square) -> SquareSet {
        let (north, east) = (self.north.shifted(Side::North), self.east.shifted(Side::East));
        let ahead = (SquareSet::beside(square, Side::North) & north)
            | (SquareSet::beside(square, Side::East) & east);
        ahead
            | (SquareSet::beside(square, Side::South) & self.north)
            | (SquareSet::beside(square, Side::West) & self.east)
    }

    /// Every square that these edges join to `from`.
    #[inline(always)]
    pub fn flood(self, mut from: SquareSet) -> SquareSet {
        loop {
            let grown = from | self.neighbours(from);
            if grown == from {
                return from;
            }
            from = grown;
        }
    }

    /// The fewest steps from any of `from` to any of `to`, or `None` if there is no way.
    #[inline(always)]
    pub fn distance(self, mut from: SquareSet, to: SquareSet) -> Option<u8> {
        let mut steps = 0;
        while !from.intersects(to) {
            let grown = from | self.neighbours(from);
            if grown == from {
                return None;
            }
            (from, steps) = (grown, steps + 1);
        }
        Some(steps)
    }

    /// The members that have one end in `a` and the other in `b`.
    #[inline(always)]
    pub fn joining(self, a: SquareSet, b: SquareSet) -> Self {
        let across = |back| (a & b.shifted(back)) | (b & a.shifted(back));
        self & Self { north: across(Side::South), east: across(Side::West) }
    }
}
