//! The bits in a NEON register of 64-bit ARM.

use std::arch::aarch64::*;

use super::BitOps;

macro_rules! neon {
    ($intrinsics:expr) => {
        // SAFETY: they touch no memory and need only NEON, which every 64-bit ARM CPU has.
        unsafe { $intrinsics }
    };
}

/// Shifts each half up by `places`, or down if that is negative.
#[inline(always)]
fn shift_halves(bits: uint64x2_t, places: i64) -> uint64x2_t {
    neon!(vshlq_u64(bits, vdupq_n_s64(places)))
}

impl BitOps for uint64x2_t {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        neon!(vandq_u64(self, other))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        neon!(vorrq_u64(self, other))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        neon!(veorq_u64(self, other))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        neon!(vbicq_u64(self, other))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        neon!({
            // Pairwise maxima fold the register into its low half.
            let words = vreinterpretq_u32_u64(self);
            vgetq_lane_u64::<0>(vreinterpretq_u64_u32(vpmaxq_u32(words, words))) == 0
        })
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        neon!({
            // Subtracts 1 from the low half, and from the high half too if the low one is zero.
            let borrows = vextq_u64::<1>(vdupq_n_u64(u64::MAX), vceqzq_u64(self));
            self.without(vaddq_u64(self, borrows))
        })
    }

    #[inline(always)]
    fn shift_up(self, places: u8) -> Self {
        let low_half_on_top = neon!(vextq_u64::<1>(vdupq_n_u64(0), self));
        shift_halves(self, places.into()).or(shift_halves(low_half_on_top, i64::from(places) - 64))
    }

    #[inline(always)]
    fn shift_down(self, places: u8) -> Self {
        let (high_half_below, places) =
            (neon!(vextq_u64::<1>(self, vdupq_n_u64(0))), i64::from(places));
        shift_halves(self, -places).or(shift_halves(high_half_below, 64 - places))
    }
}
