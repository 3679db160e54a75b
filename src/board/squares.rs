//! Sets of squares, one bit each.

use std::fmt;
use std::hash::{Hash, Hasher};

use bytemuck::{Pod, Zeroable};

use super::bits::{self, BitOps, Bits};
use super::square::{STRIDE, Side, Square};

/// A set of squares. Sets of wall slots, posts and edges use it too, each by the square that names it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct SquareSet(Bits);

/// A load is cheaper than a 128-bit shift by a variable amount.
static SINGLE: [SquareSet; 256] = {
    let mut sets = [SquareSet::EMPTY; 256];
    let mut index = 0;
    while index < Square::COUNT {
        sets[index] = SquareSet::from_bits(1 << index);
        index += 1;
    }
    sets
};

/// The places of each byte's set bits, lowest first.
pub(super) static BITS_OF_BYTE: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut found) = (byte as u8, 0);
        while rest != 0 {
            table[byte][found] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            found += 1;
        }
        byte += 1;
    }
    table
};

impl SquareSet {
    /// No square.
    pub const EMPTY: Self = Self::from_bits(0);

    /// The squares from the first of `files` and `ranks` up to, but without, the second.
    pub(crate) const fn rectangle(files: (u8, u8), ranks: (u8, u8)) -> Self {
        let row = (1u128 << files.1) - (1 << files.0);
        let (mut bits, mut rank) = (0, ranks.0);
        while rank < ranks.1 {
            bits |= row << (rank * STRIDE);
            rank += 1;
        }
        Self::from_bits(bits)
    }

    /// The set that holds only `square`.
    #[inline(always)]
    pub fn of(square: Square) -> Self {
        SINGLE[square.index()]
    }

    /// The set's bits, each at its square's [`Square::index`].
    #[inline(always)]
    pub const fn bits(self) -> u128 {
        bits::to_number(self.0)
    }

    /// The inverse of [`bits`](Self::bits).
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u128) -> Self {
        Self(bits::from_number(bits))
    }

    /// Whether `square` is in the set.
    #[inline(always)]
    pub fn contains(self, square: Square) -> bool {
        self.intersects(Self::of(square))
    }

    /// Whether the set has no member.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.is_zero()
    }

    /// The number of members.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.bits().count_ones() as usize
    }

    /// The member with the lowest index.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.bits() == 0 { None } else { Some(Square(self.bits().trailing_zeros() as u8)) }
    }

    /// The set cut down to its [`first`](Self::first) member.
    #[inline(always)]
    pub(crate) fn only_first(self) -> Self {
        Self(self.0.lowest())
    }

    /// The member with `n` others before it. `n` must be less than [`len`](Self::len).
    ///
    /// It has no branch, since a random `n` would be mispredicted every time.
    #[inline(always)]
    pub fn nth(self, n: usize) -> Square {
        const ONES: u64 = u64::MAX / 255;
        debug_assert!(n < self.len());
        let in_low = u64::from((self.bits() as u64).count_ones());
        let n = n as u64;
        let (word, n, base) = std::hint::select_unpredictable(
            n < in_low,
            (self.bits() as u64, n, 0),
            ((self.bits() >> 64) as u64, n.wrapping_sub(in_low), 64),
        );
        let pairs = word - ((word >> 1) & (0x55 * ONES));
        let nibbles = (pairs & (0x33 * ONES)) + ((pairs >> 2) & (0x33 * ONES));
        let running = ((nibbles + (nibbles >> 4)) & (0x0f * ONES)).wrapping_mul(ONES);
        // The top bit of each byte says whether the members up to that byte number at most `n`.
        let passed = (((n * ONES) | (0x80 * ONES)) - running) & (0x80 * ONES);
        let shift = passed.count_ones() * 8;
        let within = n - (((running << 8) >> shift) & 0xff);
        let bit = BITS_OF_BYTE[usize::from((word >> shift) as u8)][within as usize % 8];
        Square(base + shift as u8 + bit)
    }

    /// [`nth`](Self::nth), in half the time for a few members close together, as pawn moves are.
    #[inline(always)]
    pub(super) fn nth_of_few(self, n: usize) -> Square {
        let first = self.bits().trailing_zeros() % 128;
        let window = (self.bits() >> first) as u64;
        let mut rest = window;
        for passed in 0..3 {
            rest &= rest.wrapping_sub(u64::from(passed < n));
        }
        if n < 4 && rest != 0 { Square((first + rest.trailing_zeros()) as u8) } else { self.nth(n) }
    }

    /// Every member moved one step towards `side`. Callers mask off what leaves their board.
    #[inline(always)]
    pub fn shifted(self, side: Side) -> Self {
        Self(match side {
            Side::North => self.0.shift_up(STRIDE),
            Side::East => self.0.shift_up(1),
            Side::South => self.0.shift_down(STRIDE),
            Side::West => self.0.shift_down(1),
        })
    }
}

/// Gives a set type `&`, `|`, `^`, `-` and `intersects`, field by field.
/// `[and or xor without]` are the fields' own methods for the four operators.
macro_rules! set_operators {
    ($set:ident: $($field:tt),+) => {
        set_operators!($set [bitand bitor bitxor sub]: $($field),+);
    };
    ($set:ident [$and:ident $or:ident $xor:ident $without:ident]: $($field:tt),+) => {
        set_operators!(@one $set, BitAnd bitand, BitAndAssign bitand_assign, $and, $($field),+);
        set_operators!(@one $set, BitOr bitor, BitOrAssign bitor_assign, $or, $($field),+);
        set_operators!(@one $set, BitXor bitxor, BitXorAssign bitxor_assign, $xor, $($field),+);
        set_operators!(@one $set, Sub sub, SubAssign sub_assign, $without, $($field),+);

        impl $set {
            /// Whether the two sets share a member.
            #[inline(always)]
            pub fn intersects(self, other: Self) -> bool {
                !(self & other).is_empty()
            }
        }
    };
    (@one $set:ident, $op:ident $method:ident, $assign:ident $assign_method:ident,
     $by_field:ident, $($field:tt),+) => {
        impl std::ops::$op for $set {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { $($field: self.$field.$by_field(other.$field)),+ }
            }
        }

        impl std::ops::$assign for $set {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = std::ops::$op::$method(*self, other);
            }
        }
    };
}
pub(super) use set_operators;

set_operators!(SquareSet [and or xor without]: 0);

impl Default for SquareSet {
    #[inline(always)]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl PartialEq for SquareSet {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl Eq for SquareSet {}

impl Hash for SquareSet {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().hash(state);
    }
}

/// The members of a [`SquareSet`], in the order of their indices.
#[derive(Clone, Debug)]
pub struct Squares(u128);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = SquareSet::from_bits(self.0).first()?;
        self.0 &= self.0 - 1;
        Some(square)
    }
}

impl IntoIterator for SquareSet {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self.bits())
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}

impl fmt::Debug for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn nth_agrees_with_iteration() {
        let mut rng = crate::Rng::seed_from_u64(1);
        for round in 0..600 {
            let bits = (0..round % 6).fold(u128::MAX >> 7, |bits, _| bits & rng.random::<u128>());
            let set = SquareSet::from_bits(bits);
            for (n, square) in set.into_iter().enumerate() {
                assert_eq!((set.nth(n), set.nth_of_few(n)), (square, square));
            }
        }
    }
}
