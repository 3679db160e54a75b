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

/// The set of each single square, since a load is cheaper than a 128-bit shift by a variable amount.
/// Empty sets pad both ends, so that neighbours are looked up with no check.
static SINGLE: [SquareSet; PADDING + 256 + PADDING] = {
    let mut sets = [SquareSet::EMPTY; _];
    let mut index = 0;
    while index < Square::COUNT {
        sets[PADDING + index] = SquareSet::from_bits(1 << index);
        index += 1;
    }
    sets
};
const PADDING: usize = STRIDE as usize;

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

/// Each of eight bits in a byte of its own, lowest first.
///
/// Shifts and masks beat this table with AVX-512, but take up to three times as long without it.
#[inline(always)]
pub(crate) fn spread(bits: u8) -> u64 {
    static SPREAD: [u64; 256] = {
        let mut table = [0; 256];
        let mut byte = 1;
        while byte < 256 {
            table[byte] = table[byte / 2] << 8 | (byte as u64 & 1);
            byte += 1;
        }
        table
    };
    SPREAD[usize::from(bits)]
}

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
        SINGLE[PADDING + square.index()]
    }

    /// `Self::of(square).shifted(side)` by a look-up. Callers mask off what leaves their board.
    #[inline(always)]
    pub(super) fn beside(square: Square, side: Side) -> Self {
        let index = PADDING + square.index();
        SINGLE[match side {
            Side::North => index + usize::from(STRIDE),
            Side::East => index + 1,
            Side::South => index - usize::from(STRIDE),
            Side::West => index - 1,
        }]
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

    /// The set if `condition` holds, and otherwise the empty set, without a branch.
    ///
    /// It loads a mask, because the compiler turns any choice between two vectors into a branch.
    #[inline(always)]
    pub(crate) fn only_if(self, condition: bool) -> Self {
        static MASKS: [SquareSet; 2] = [SquareSet::EMPTY, SquareSet::from_bits(u128::MAX)];
        self & MASKS[usize::from(condition)]
    }

    /// The member with `n` others before it. `n` must be less than [`len`](Self::len).
    ///
    /// It has no branch, since a random `n` would be mispredicted every time.
    #[inline(always)]
    pub fn nth(self, n: usize) -> Square {
        const ONES: u64 = u64::MAX / 255;
        let (word, n, base) = self.half_with_nth(n);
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

    /// [`nth`](Self::nth), in half the time where `n` is small, as it is for pawn moves.
    #[inline(always)]
    pub(super) fn nth_of_few(self, n: usize) -> Square {
        if n >= 4 {
            return self.nth(n);
        }
        let (mut word, n, base) = self.half_with_nth(n);
        for passed in 0..3 {
            word &= word.wrapping_sub(u64::from(passed < n));
        }
        Square(base + word.trailing_zeros() as u8)
    }

    /// The 64 bits that hold member `n`, its place among their members, and their first index.
    #[inline(always)]
    fn half_with_nth(self, n: usize) -> (u64, u64, u8) {
        debug_assert!(n < self.len());
        let (low, high, n) = (self.bits() as u64, (self.bits() >> 64) as u64, n as u64);
        let in_low = u64::from(low.count_ones());
        std::hint::select_unpredictable(n < in_low, (low, n, 0), (high, n.wrapping_sub(in_low), 64))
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
