//! The bits in a vector of WebAssembly.

use std::arch::wasm32::*;

use super::BitOps;

const ZERO: v128 = u64x2(0, 0);

impl BitOps for v128 {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        v128_and(self, other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        v128_or(self, other)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        v128_xor(self, other)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        v128_andnot(self, other)
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        !v128_any_true(self)
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        // Subtracts 1 from the low half, and from the high half too if the low one is zero.
        let borrows = u64x2_shuffle::<0, 2>(u64x2_splat(u64::MAX), u64x2_eq(self, ZERO));
        self.without(u64x2_add(self, borrows))
    }

    #[inline(always)]
    fn shift_up(self, places: u8) -> Self {
        let carried = u64x2_shr(u64x2_shuffle::<0, 2>(ZERO, self), 64 - u32::from(places));
        u64x2_shl(self, places.into()).or(carried)
    }

    #[inline(always)]
    fn shift_down(self, places: u8) -> Self {
        let carried = u64x2_shl(u64x2_shuffle::<1, 2>(self, ZERO), 64 - u32::from(places));
        u64x2_shr(self, places.into()).or(carried)
    }
}
