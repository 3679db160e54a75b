//! The 128 bits behind every set.
//!
//! On x86-64, on 64-bit ARM and in WebAssembly they live in a vector register. As a `u128`, each
//! operation would take two instructions and each set two registers, which the legality check soon
//! runs out of.

#![allow(unsafe_code)]

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse2;

#[cfg(target_arch = "x86_64")]
pub(super) type Bits = std::arch::x86_64::__m128i;

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub(super) type Bits = std::arch::aarch64::uint64x2_t;

#[cfg(target_feature = "simd128")]
pub(super) type Bits = std::arch::wasm32::v128;

#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little"),
    target_feature = "simd128"
)))]
pub(super) type Bits = u128;

/// The same 128 bits, as either type.
#[derive(Clone, Copy)]
union Either {
    bits: Bits,
    number: u128,
}

#[inline(always)]
pub(super) const fn from_number(number: u128) -> Bits {
    // SAFETY: both fields are 16 bytes, and every pattern is valid in each.
    unsafe { Either { number }.bits }
}

#[inline(always)]
pub(super) const fn to_number(bits: Bits) -> u128 {
    // SAFETY: as above.
    unsafe { Either { bits }.number }
}

/// What sets ask of their bits. The `u128` version says what each operation means.
pub(super) trait BitOps: Copy {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn is_zero(self) -> bool;
    fn lowest(self) -> Self;
    /// `places` is from 1 to 63.
    fn shift_up(self, places: u8) -> Self;
    /// `places` is from 1 to 63.
    fn shift_down(self, places: u8) -> Self;
}

impl BitOps for u128 {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self == 0
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & self.wrapping_neg()
    }

    #[inline(always)]
    fn shift_up(self, places: u8) -> Self {
        self << places
    }

    #[inline(always)]
    fn shift_down(self, places: u8) -> Self {
        self >> places
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn this_platforms_bits_behave_as_a_u128() {
        let mut rng = crate::Rng::seed_from_u64(1);
        let singles = (0..128).map(|place| 1 << place);
        let random = (0..1000).map(|round| rng.random::<u128>() << (round % 128));
        let numbers: Vec<u128> = singles.chain([0, u128::MAX]).chain(random).collect();
        for (&a, &b) in numbers.iter().zip(numbers.iter().rev()) {
            let (x, y) = (from_number(a), from_number(b));
            assert_eq!(
                [x.and(y), x.or(y), x.xor(y), x.without(y), x.lowest()].map(to_number),
                [a.and(b), a.or(b), a.xor(b), a.without(b), a.lowest()]
            );
            assert_eq!(x.is_zero(), a.is_zero());
            for places in [1, 11, 63] {
                assert_eq!(to_number(x.shift_up(places)), a.shift_up(places));
                assert_eq!(to_number(x.shift_down(places)), a.shift_down(places));
            }
        }
    }
}
