//! The bits in a register of x86-64.

use std::arch::x86_64::*;

use super::BitOps;

macro_rules! sse2 {
    ($intrinsics:expr) => {
        // SAFETY: they touch no memory and need only SSE2, which every x86-64 CPU has.
        unsafe { $intrinsics }
    };
}

impl BitOps for __m128i {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        sse2!(_mm_and_si128(self, other))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        sse2!(_mm_or_si128(self, other))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        sse2!(_mm_xor_si128(self, other))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        sse2!(_mm_andnot_si128(other, self))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        sse2!(_mm_movemask_epi8(_mm_cmpeq_epi8(self, _mm_setzero_si128())) == 0xffff)
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        sse2!({
            // Subtracts 1 from the low half, and from the high half too if the low one borrows.
            let less = _mm_add_epi64(self, _mm_set_epi64x(0, -1));
            let borrow = _mm_slli_si128::<8>(_mm_srli_epi64::<63>(less.without(self)));
            self.without(_mm_sub_epi64(less, borrow))
        })
    }

    #[inline(always)]
    fn shift_up(self, places: u8) -> Self {
        sse2!({
            let carried =
                _mm_srl_epi64(_mm_slli_si128::<8>(self), _mm_cvtsi32_si128(64 - i32::from(places)));
            _mm_sll_epi64(self, _mm_cvtsi32_si128(places.into())).or(carried)
        })
    }

    #[inline(always)]
    fn shift_down(self, places: u8) -> Self {
        sse2!({
            let carried =
                _mm_sll_epi64(_mm_srli_si128::<8>(self), _mm_cvtsi32_si128(64 - i32::from(places)));
            _mm_srl_epi64(self, _mm_cvtsi32_si128(places.into())).or(carried)
        })
    }
}
