//! The net in small integers, which are fast and give the same result on every CPU.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

use super::Variants;
use super::layer::{Layer, quantise};
use super::moves::Rows;
use super::weights::{
    BLOCK, CEILING, INPUT_ONE, POLICY_UNITS, VALUE_HEADS, VALUE_UNITS, WIDTH_STEP, Weights,
    chances, to_byte,
};
use crate::eval::math;

/// What 1.0 is in a move's units.
const MOVE_ONE: f32 = 256.0;

/// The sums that are added up at once. They fill half of AVX2's registers.
const SLAB: usize = WIDTH_STEP;

/// One input's weights in a slab of sums. They are bytes so that those in use stay in the cache.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct InputWeights([i8; SLAB]);

/// A cache line of units, or of their weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Line([i16; BLOCK]);

/// The rest of a value head, which is too small to gain from integers.
#[repr(C, align(64))]
struct ValueTail {
    /// A row for each unit of the first layer.
    weight: [[f32; VALUE_UNITS]; VALUE_UNITS],
    bias: [f32; VALUE_UNITS],
    /// For each logit, the weights of both layers' units.
    out: [[[f32; VALUE_UNITS]; 2]; 3],
}

pub(super) struct Quantised {
    pub variants: Variants,
    width: usize,
    /// A row of slabs for each input.
    input: Vec<InputWeights>,
    value: Layer,
    value_tails: Vec<ValueTail>,
    policy: Layer,
    moves: Vec<Line>,
}

/// What a position contributes to the logits of all its moves.
pub(super) struct PolicyHead<'a> {
    moves: &'a [Line],
    context: [i16; POLICY_UNITS],
    gate: [i16; POLICY_UNITS],
}

impl Quantised {
    pub fn new(weights: &Weights) -> Self {
        let (heads, logits) = (&weights.heads, weights.variants.player_count() - 1);
        let tail = |head: usize| {
            let (first, layer) = (head * VALUE_UNITS, &heads.value2);
            let mut out = [[[0.0; VALUE_UNITS]; 2]; 3];
            let rows: &[_] = bytemuck::cast_slice(&heads.value_out);
            out[..logits].copy_from_slice(&rows[head * logits..][..logits]);
            ValueTail {
                weight: from_fn(|from| {
                    from_fn(|to| layer.weight[(first + to) * VALUE_UNITS + from])
                }),
                bias: from_fn(|unit| layer.bias[first + unit]),
                out,
            }
        };
        Self {
            variants: weights.variants,
            width: weights.width,
            input: bytemuck::pod_collect_to_vec(&weights.input_rows(to_byte)),
            value: Layer::new(&heads.value1, weights.width),
            value_tails: (0..VALUE_HEADS).map(tail).collect(),
            policy: Layer::new(&heads.policy, weights.width),
            moves: heads
                .moves
                .0
                .iter()
                .map(|row| Line(row.0.map(|weight| quantise(weight, MOVE_ONE))))
                .collect(),
        }
    }

    /// Room for the hidden layer.
    pub fn blank_hidden(&self) -> Vec<Line> {
        bytemuck::zeroed_vec(self.width / BLOCK)
    }

    /// Works out the hidden units from the `active` inputs.
    #[inline(always)]
    pub fn hidden(&self, active: &[u16], hidden: &mut [Line]) {
        let (slabs, hidden) = (self.width / SLAB, bytemuck::cast_slice_mut::<_, i16>(hidden));
        for (slab, clipped) in hidden.as_chunks_mut::<SLAB>().0.iter_mut().enumerate() {
            let mut sums = [0i16; SLAB];
            for &input in active {
                let InputWeights(weights) = &self.input[usize::from(input) * slabs + slab];
                for (sum, weight) in sums.iter_mut().zip(weights) {
                    *sum = sum.wrapping_add(i16::from(*weight));
                }
            }
            for (clipped, sum) in clipped.iter_mut().zip(sums) {
                *clipped = sum.clamp(0, (CEILING * INPUT_ONE) as i16);
            }
        }
    }

    /// The players' chances from the mover on, by value head number `head`.
    #[inline(always)]
    pub fn chances(&self, head: usize, hidden: &[Line]) -> [f32; 4] {
        let tail = &self.value_tails[head];
        let mut first = self.value.outputs(head, bytemuck::cast_slice(hidden));
        math::relu(&mut first);
        let mut second = tail.bias;
        for (&unit, row) in first.iter().zip(&tail.weight) {
            math::add_scaled(&mut second, unit, row);
        }
        math::relu(&mut second);
        let (players, mut logits) = (self.variants.player_count(), [0.0; 4]);
        for (logit, out) in logits.iter_mut().zip(&tail.out[..players - 1]) {
            *logit = math::dot(&first, &out[0]) + math::dot(&second, &out[1]);
        }
        chances(logits, players)
    }

    #[inline(always)]
    pub fn policy_head(&self, hidden: &[Line]) -> PolicyHead<'_> {
        let [mut context, mut gate] = [[0; POLICY_UNITS]; 2];
        for (block, units) in [&mut context, &mut gate].into_iter().enumerate() {
            let outputs = self.policy.outputs(block, bytemuck::cast_slice(hidden));
            for (unit, output) in units.iter_mut().zip(outputs) {
                *unit = math::round(output * MOVE_ONE);
            }
        }
        PolicyHead { moves: &self.moves, context, gate }
    }
}

impl PolicyHead<'_> {
    /// The logit of the move with these features.
    #[inline(always)]
    pub fn logit(&self, features: &[Rows]) -> f32 {
        let mut units = self.context;
        for &rows in features {
            for row in rows {
                for (unit, weight) in units.iter_mut().zip(&self.moves[usize::from(row)].0) {
                    *unit = unit.wrapping_add(*weight);
                }
            }
        }
        for unit in &mut units {
            *unit = (*unit).clamp(0, (CEILING * MOVE_ONE) as i16);
        }
        dot(&units, &self.gate) as f32 / (MOVE_ONE * MOVE_ONE)
    }
}

#[inline(always)]
fn dot<const N: usize>(a: &[i16; N], b: &[i16; N]) -> i32 {
    let mut sum = 0i32;
    for index in 0..N {
        sum = sum.wrapping_add(i32::from(a[index]) * i32::from(b[index]));
    }
    sum
}
