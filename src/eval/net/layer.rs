//! A dense layer on the hidden units, in 16-bit integers.

use bytemuck::{Pod, Zeroable};

use super::weights::{BLOCK, Dense, INPUT_ONE};

/// What a weight of 1.0 is.
pub(super) const WEIGHT_ONE: f32 = 1024.0;

/// The weights of two neighbouring units in a block of outputs. One instruction multiplies such
/// pairs and adds them up.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct PairWeights([[i16; 2]; BLOCK]);

pub(super) struct Layer {
    /// For each block of outputs, each pair of units' weights.
    weights: Vec<PairWeights>,
    bias: Vec<[f32; BLOCK]>,
}

/// `weight` in parts of `one`.
pub(super) fn quantise(weight: f32, one: f32) -> i16 {
    (weight * one + 0.5f32.copysign(weight)) as i16
}

impl Layer {
    pub fn new(dense: &Dense, width: usize) -> Self {
        let pair_weights = |rows: &[f32], pair: usize| {
            let of = |output, unit| quantise(rows[output * width + unit], WEIGHT_ONE);
            PairWeights(std::array::from_fn(|output| {
                [of(output, 2 * pair), of(output, 2 * pair + 1)]
            }))
        };
        let blocks = dense.weight.chunks(BLOCK * width);
        Self {
            weights: blocks
                .flat_map(|rows| (0..width / 2).map(move |pair| pair_weights(rows, pair)))
                .collect(),
            bias: dense.bias.as_chunks().0.to_vec(),
        }
    }

    /// Block number `block` of the outputs.
    #[inline(always)]
    pub fn outputs(&self, block: usize, hidden: &[i16]) -> [f32; BLOCK] {
        let pairs = hidden.as_chunks().0;
        let sums =
            vector::weighted_sums(&self.weights[block * pairs.len()..][..pairs.len()], pairs);
        let mut outputs = self.bias[block];
        for (output, sum) in outputs.iter_mut().zip(sums) {
            *output += sum as f32 / (INPUT_ONE * WEIGHT_ONE);
        }
        outputs
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod vector {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{BLOCK, PairWeights};
    use crate::cpu::x86::{Level, level};

    /// The compiler finds `pmaddwd` only at half the vector width, so the instructions are named.
    macro_rules! kernel {
        ($name:ident, $feature:literal, [$vector:ty; $count:literal], $splat:ident, $dot:ident, $add:ident) => {
            #[target_feature(enable = $feature)]
            fn $name(weights: &[PairWeights], pairs: &[[i16; 2]]) -> [i32; BLOCK] {
                let mut sums = [$splat(0); $count];
                for (&weights, &pair) in weights.iter().zip(pairs) {
                    let (weights, pair): ([$vector; $count], _) =
                        (cast(weights), $splat(cast(pair)));
                    for index in 0..$count {
                        sums[index] = $add(sums[index], $dot(weights[index], pair));
                    }
                }
                cast(sums)
            }
        };
    }
    kernel!(
        avx512,
        "avx512bw",
        [__m512i; 2],
        _mm512_set1_epi32,
        _mm512_madd_epi16,
        _mm512_add_epi32
    );
    kernel!(avx2, "avx2", [__m256i; 4], _mm256_set1_epi32, _mm256_madd_epi16, _mm256_add_epi32);
    kernel!(sse2, "sse2", [__m128i; 8], _mm_set1_epi32, _mm_madd_epi16, _mm_add_epi32);

    #[inline]
    pub(super) fn weighted_sums(weights: &[PairWeights], pairs: &[[i16; 2]]) -> [i32; BLOCK] {
        // SAFETY: the CPU has every feature of the level in use, and each kernel needs one of those.
        unsafe {
            match level() {
                Level::Avx512 => avx512(weights, pairs),
                Level::Avx2 => avx2(weights, pairs),
                Level::Sse2 => sse2(weights, pairs),
            }
        }
    }
}

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
#[allow(unsafe_code)]
mod vector {
    use std::arch::aarch64::*;

    use bytemuck::{cast, cast_ref};

    use super::{BLOCK, PairWeights};

    pub(super) fn weighted_sums(weights: &[PairWeights], pairs: &[[i16; 2]]) -> [i32; BLOCK] {
        // SAFETY: every 64-bit ARM CPU has NEON.
        unsafe { neon(weights, pairs) }
    }

    /// NEON multiplies and accumulates lane by lane, so each output has a sum for the first units
    /// of the pairs and one for the second. The two are added at the end.
    #[target_feature(enable = "neon")]
    fn neon(weights: &[PairWeights], pairs: &[[i16; 2]]) -> [i32; BLOCK] {
        let mut sums = [[vdupq_n_s32(0); 2]; BLOCK / 4];
        for (weights, &pair) in weights.iter().zip(pairs) {
            let weights: &[int16x8_t; BLOCK / 4] = cast_ref(weights);
            let pair = vreinterpretq_s16_s32(vdupq_n_s32(cast(pair)));
            for ([low, high], &weights) in sums.iter_mut().zip(weights) {
                *low = vmlal_s16(*low, vget_low_s16(weights), vget_low_s16(pair));
                *high = vmlal_high_s16(*high, weights, pair);
            }
        }
        cast(sums.map(|[low, high]| vpaddq_s32(low, high)))
    }
}

#[cfg(target_feature = "simd128")]
mod vector {
    use std::arch::wasm32::{i32x4_add, i32x4_dot_i16x8, i32x4_splat, v128};

    use bytemuck::{cast, cast_ref};

    use super::{BLOCK, PairWeights};

    pub(super) fn weighted_sums(weights: &[PairWeights], pairs: &[[i16; 2]]) -> [i32; BLOCK] {
        let mut sums = [i32x4_splat(0); BLOCK / 4];
        for (weights, &pair) in weights.iter().zip(pairs) {
            let (weights, pair): (&[v128; BLOCK / 4], _) =
                (cast_ref(weights), i32x4_splat(cast(pair)));
            for (sum, &weights) in sums.iter_mut().zip(weights) {
                *sum = i32x4_add(*sum, i32x4_dot_i16x8(weights, pair));
            }
        }
        cast(sums)
    }
}

#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little"),
    target_feature = "simd128"
)))]
mod vector {
    use super::{BLOCK, PairWeights};

    pub(super) fn weighted_sums(weights: &[PairWeights], pairs: &[[i16; 2]]) -> [i32; BLOCK] {
        super::plain_weighted_sums(weights, pairs)
    }
}

/// What each platform's `vector::weighted_sums` computes.
#[allow(dead_code, reason = "where there is a vector version, only the tests call it")]
fn plain_weighted_sums(weights: &[PairWeights], pairs: &[[i16; 2]]) -> [i32; BLOCK] {
    let mut sums = [0i32; BLOCK];
    for (PairWeights(weights), &[a, b]) in weights.iter().zip(pairs) {
        for (sum, &[x, y]) in sums.iter_mut().zip(weights) {
            *sum = sum.wrapping_add(i32::from(a) * i32::from(x) + i32::from(b) * i32::from(y));
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_vector_code_agrees_with_the_plain_code() {
        let rng = &mut crate::Rng::seed_from_u64(1);
        let weights = [(); 64].map(|()| PairWeights(rng.random()));
        let pairs = [(); 64].map(|()| [(); 2].map(|()| rng.random_range(0..=512)));
        assert_eq!(vector::weighted_sums(&weights, &pairs), plain_weighted_sums(&weights, &pairs));
    }
}
