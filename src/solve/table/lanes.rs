//! A byte for each of 64 layouts, in plain loops that compile to one or two vector instructions.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable};

/// How many layouts are solved side by side.
pub(super) const LANES: usize = 64;

/// One value in each layout of a batch. As a mask, a lane is 0 or 255.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Lanes(pub [u8; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0; LANES]);
    pub const FULL: Self = Self([u8::MAX; LANES]);

    #[inline(always)]
    pub fn map(mut self, f: impl Fn(u8) -> u8) -> Self {
        for lane in 0..LANES {
            self.0[lane] = f(self.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn zip(mut self, other: Self, f: impl Fn(u8, u8) -> u8) -> Self {
        for lane in 0..LANES {
            self.0[lane] = f(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, u8::min)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, u8::max)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |any, lane| any | lane) != 0
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u8::$method)
            }
        }
    )*};
}
lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(u8::not)
    }
}

/// Eight consecutive bytes of a layout's row.
pub(super) type Word = [u8; 8];

/// Eight vectors of eight words.
type Block = [[u64; 8]; 8];

/// Reads word `column` of 64 rows of `stride` words, as one [`Lanes`] for each of its bytes.
#[inline(always)]
pub(super) fn read_columns(rows: &[Word], stride: usize, column: usize) -> [Lanes; 8] {
    let mut block = [[0; 8]; 8];
    for lane in 0..LANES {
        block[lane % 8][lane / 8] = u64::from_le_bytes(rows[lane * stride + column]);
    }
    transpose_bytes(&mut block);
    array::from_fn(|byte| bytemuck::cast(block[byte].map(u64::to_le)))
}

/// The inverse of [`read_columns`].
#[inline(always)]
pub(super) fn write_columns(rows: &mut [Word], stride: usize, column: usize, bytes: [Lanes; 8]) {
    let mut block = bytemuck::cast::<_, Block>(bytes).map(|words| words.map(u64::from_le));
    transpose_bytes(&mut block);
    for lane in 0..LANES {
        rows[lane * stride + column] = block[lane % 8][lane / 8].to_le_bytes();
    }
}

/// Swaps byte `i` of `block[j][k]` with byte `j` of `block[i][k]`: halves, quarters, then bytes.
#[inline(always)]
fn transpose_bytes(block: &mut Block) {
    swap_corners::<4>(block, 0x0000_0000_ffff_ffff);
    swap_corners::<2>(block, 0x0000_ffff_0000_ffff);
    swap_corners::<1>(block, 0x00ff_00ff_00ff_00ff);
}

#[inline(always)]
fn swap_corners<const SIZE: usize>(block: &mut Block, low: u64) {
    for pair in 0..4 {
        let top = pair / SIZE * 2 * SIZE + pair % SIZE;
        let (mut upper, mut lower) = (block[top], block[top + SIZE]);
        for k in 0..8 {
            let differ = (upper[k] >> (8 * SIZE) ^ lower[k]) & low;
            upper[k] ^= differ << (8 * SIZE);
            lower[k] ^= differ;
        }
        (block[top], block[top + SIZE]) = (upper, lower);
    }
}
