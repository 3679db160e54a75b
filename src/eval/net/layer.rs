//! A dense layer on the hidden units, in 16-bit integers.

use bytemuck::{Pod, Zeroable, cast};

use super::weights::{BLOCK, Dense, INPUT_ONE};
use crate::cpu;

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
        let sums = weighted_sums(&self.weights[block * pairs.len()..][..pairs.len()], pairs);
        let mut outputs = self.bias[block];
        for (output, sum) in outputs.iter_mut().zip(sums) {
            *output += sum as f32 / (INPUT_ONE * WEIGHT_ONE);
        }
        outputs
    }
}

/// The compiler finds the instruction for this only at half its width, so it is named here.
fn weighted_sums(weights: &[PairWeights], pairs: &[[i16; 2]]) -> [i32; BLOCK] {
    #[cfg(target_arch = "x86_64")]
    macro_rules! in_vectors {
        ($simd:ident, $count:literal x $vector:ident, $splat:ident, $multiply:ident, $add:ident) => {
            $simd.vectorize(
                #[inline(always)]
                || {
                    let mut sums = [$simd.$splat(0); $count];
                    for (&weights, &pair) in weights.iter().zip(pairs) {
                        let weights: [pulp::$vector; $count] = cast(weights);
                        let pair = cast($simd.$splat(cast(pair)));
                        for index in 0..$count {
                            sums[index] =
                                $simd.$add(sums[index], $simd.$multiply(weights[index], pair));
                        }
                    }
                    cast(sums)
                },
            )
        };
    }

    match cpu::arch() {
        #[cfg(target_arch = "x86_64")]
        pulp::Arch::V4(simd) => {
            in_vectors!(simd, 2 x i16x32, splat_i32x16, multiply_wrapping_add_adjacent_i16x32, wrapping_add_i32x16)
        }
        #[cfg(target_arch = "x86_64")]
        pulp::Arch::V3(simd) => {
            in_vectors!(simd, 4 x i16x16, splat_i32x8, multiply_wrapping_add_adjacent_i16x16, wrapping_add_i32x8)
        }
        #[cfg(target_arch = "x86_64")]
        _ if let Some(simd) = pulp::x86::V1::try_new() => {
            in_vectors!(simd, 8 x i16x8, splat_i32x4, multiply_wrapping_add_adjacent_i16x8, wrapping_add_i32x4)
        }
        #[cfg(target_feature = "simd128")]
        _ => simd128_weighted_sums(weights, pairs),
        #[cfg(not(target_feature = "simd128"))]
        _ => plain_weighted_sums(weights, pairs),
    }
}

#[cfg(target_feature = "simd128")]
fn simd128_weighted_sums(weights: &[PairWeights], pairs: &[[i16; 2]]) -> [i32; BLOCK] {
    use std::arch::wasm32::{i32x4_add, i32x4_dot_i16x8, i32x4_splat, v128};

    let mut sums = [i32x4_splat(0); BLOCK / 4];
    for (weights, &pair) in weights.iter().zip(pairs) {
        let (weights, pair): (&[v128; BLOCK / 4], _) =
            (bytemuck::cast_ref(weights), i32x4_splat(cast(pair)));
        for (sum, &weights) in sums.iter_mut().zip(weights) {
            *sum = i32x4_add(*sum, i32x4_dot_i16x8(weights, pair));
        }
    }
    cast(sums)
}

#[cfg(not(target_feature = "simd128"))]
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
        assert_eq!(weighted_sums(&weights, &pairs), plain_weighted_sums(&weights, &pairs));
    }
}
