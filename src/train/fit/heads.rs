//! One sample's way from the first layer's sums to the loss, and back.

use super::encode::{Encoded, Entry};
use crate::eval::math::{add_scaled, dot, relu, softmax, sum};
use crate::eval::net::moves::Rows;
use crate::eval::net::weights::{
    BLOCK, Block, CEILING, Dense, Heads, POLICY_UNITS, Tensor, VALUE_UNITS, chances,
};

/// The value's share of the loss, where the policy's is 1. Its errors are smaller, and matter more.
pub(super) const VALUE_WEIGHT: f32 = 4.0;

/// Cross-entropies beyond the targets' own entropy.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::train) struct Loss {
    pub value: f64,
    pub policy: f64,
    /// The number of values that are summed, and of policies.
    pub values: u64,
    pub policies: u64,
}

impl std::ops::Add for Loss {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            policy: self.policy + other.policy,
            values: self.values + other.values,
            policies: self.policies + other.policies,
        }
    }
}

/// One thread's sum of gradients for the heads, and its scratch space.
pub(super) struct HeadPass {
    pub grad: Heads,
    players: usize,
    hidden: Tensor,
    hidden_grad: Tensor,
    move_units: Vec<[f32; POLICY_UNITS]>,
    /// What the net said of the last sample: each move's probability, and each player's chance.
    pub probabilities: Vec<f32>,
    pub chances: [f32; 4],
}

impl HeadPass {
    pub fn new(width: usize, players: usize) -> Self {
        Self {
            grad: Heads::zeros(width, players),
            players,
            hidden: Tensor::zeros(width),
            hidden_grad: Tensor::zeros(width),
            move_units: Vec::new(),
            probabilities: Vec::new(),
            chances: [0.0; 4],
        }
    }

    /// Adds the gradient of the loss on one sample, and replaces its `sums` with their gradients.
    #[inline(always)]
    pub fn run(&mut self, heads: &Heads, encoded: &Encoded, entry: &Entry, sums: &mut [f32]) {
        clip(sums);
        self.hidden.copy_from_slice(sums);
        self.hidden_grad.fill(0.0);
        self.value_head(heads, entry.value_head * VALUE_UNITS, entry.chances);
        self.probabilities.clear();
        if !entry.moves.is_empty() {
            let (moves, pairs) = (entry.moves.clone(), self.players / 2);
            let rows = &encoded.moves[moves.start * pairs..moves.end * pairs];
            self.policy_head(heads, rows, &encoded.targets[moves]);
        }

        for (sum, &grad) in sums.iter_mut().zip(&*self.hidden_grad) {
            *sum = through_clip(*sum, grad);
        }
    }

    /// The loss on the sample that was last [`run`](Self::run).
    pub fn loss(&self, encoded: &Encoded, entry: &Entry) -> Loss {
        let term = |target: f32, got: f32| match target > 0.0 {
            true => f64::from(target) * (f64::from(target) / f64::from(got).max(1e-30)).ln(),
            false => 0.0,
        };
        let moves = encoded.targets[entry.moves.clone()].iter().zip(&self.probabilities);
        Loss {
            value: (0..self.players)
                .map(|seat| term(entry.chances[seat], self.chances[seat]))
                .sum(),
            policy: moves.map(|(&target, &got)| term(target, got)).sum(),
            values: 1,
            policies: u64::from(!entry.moves.is_empty()),
        }
    }

    /// Runs the value head whose units start at `at`, both ways.
    #[inline(always)]
    fn value_head(&mut self, heads: &Heads, at: usize, targets: [f32; 4]) {
        const BLOCKS: usize = VALUE_UNITS / BLOCK;
        let mut first: [f32; VALUE_UNITS] = forward(&heads.value1, at, &self.hidden.0);
        relu(&mut first);
        let first_blocks: [Block; BLOCKS] = bytemuck::cast(first);
        let mut second: [f32; VALUE_UNITS] = forward(&heads.value2, at, &first_blocks);
        relu(&mut second);
        // Each logit has a row for the first layer's units, and one for the second's.
        let rows = 2 * at * (self.players - 1)..2 * (at + VALUE_UNITS) * (self.players - 1);
        let out: &[[[f32; VALUE_UNITS]; 2]] = bytemuck::cast_slice(&heads.value_out[rows.clone()]);
        let mut logits = [0.0; 4];
        for (logit, out) in logits.iter_mut().zip(out) {
            *logit = dot(&first, &out[0]) + dot(&second, &out[1]);
        }
        self.chances = chances(logits, self.players);

        let out_grads: &mut [[_; 2]] = bytemuck::cast_slice_mut(&mut self.grad.value_out[rows]);
        let [mut first_grad, mut second_grad] = [[0.0; VALUE_UNITS]; 2];
        for (seat, (out, out_grad)) in out.iter().zip(out_grads).enumerate() {
            let grad = VALUE_WEIGHT * (self.chances[seat] - targets[seat]);
            add_scaled(&mut out_grad[0], grad, &first);
            add_scaled(&mut out_grad[1], grad, &second);
            add_scaled(&mut first_grad, grad, &out[0]);
            add_scaled(&mut second_grad, grad, &out[1]);
        }
        through_relu(&second, &mut second_grad);
        let mut grad_blocks: [Block; BLOCKS] = bytemuck::cast(first_grad);
        let layer = (&heads.value2, &mut self.grad.value2);
        backward(layer, at, &second_grad, &first_blocks, &mut grad_blocks);
        first_grad = bytemuck::cast(grad_blocks);
        through_relu(&first, &mut first_grad);
        let layer = (&heads.value1, &mut self.grad.value1);
        backward(layer, at, &first_grad, &self.hidden.0, &mut self.hidden_grad.0);
    }

    /// Runs the policy head both ways.
    #[inline(always)]
    fn policy_head(&mut self, heads: &Heads, moves: &[Rows], targets: &[f32]) {
        let outputs: [f32; 2 * POLICY_UNITS] = forward(&heads.policy, 0, &self.hidden.0);
        let [context, gate]: [[f32; POLICY_UNITS]; 2] = bytemuck::cast(outputs);
        let moves = moves.chunks(self.players / 2).map(<[Rows]>::as_flattened);
        self.move_units.clear();
        for rows in moves.clone() {
            let mut units = context;
            for &row in rows {
                add_scaled(&mut units, 1.0, &heads.moves.0[usize::from(row)].0);
            }
            clip(&mut units);
            self.probabilities.push(dot(&units, &gate));
            self.move_units.push(units);
        }
        softmax(&mut self.probabilities, 1.0);

        let [mut context_grad, mut gate_grad] = [[0.0; POLICY_UNITS]; 2];
        for (index, (rows, units)) in moves.zip(&self.move_units).enumerate() {
            let grad = self.probabilities[index] - targets[index];
            // Most moves are so unlikely that they teach nothing.
            if grad.abs() < 1e-5 {
                continue;
            }
            add_scaled(&mut gate_grad, grad, units);
            let mut unit_grads = [0.0; POLICY_UNITS];
            for unit in 0..POLICY_UNITS {
                unit_grads[unit] = through_clip(units[unit], grad * gate[unit]);
            }
            add_scaled(&mut context_grad, 1.0, &unit_grads);
            for &row in rows {
                add_scaled(&mut self.grad.moves.0[usize::from(row)].0, 1.0, &unit_grads);
            }
        }
        let grads: [f32; 2 * POLICY_UNITS] = bytemuck::cast([context_grad, gate_grad]);
        let layer = (&heads.policy, &mut self.grad.policy);
        backward(layer, 0, &grads, &self.hidden.0, &mut self.hidden_grad.0);
    }
}

/// The `N` outputs of `layer` from number `first` on.
#[inline(always)]
fn forward<const N: usize>(layer: &Dense, first: usize, inputs: &[Block]) -> [f32; N] {
    let mut outputs = [0.0; N];
    let rows = layer.weight.0[first * inputs.len()..].chunks_exact(inputs.len());
    for ((output, row), bias) in outputs.iter_mut().zip(rows).zip(&layer.bias[first..]) {
        let mut lanes = [0.0; BLOCK];
        for (Block(weights), Block(inputs)) in row.iter().zip(inputs) {
            for lane in 0..BLOCK {
                lanes[lane] += weights[lane] * inputs[lane];
            }
        }
        *output = bias + sum(&lanes);
    }
    outputs
}

/// Adds to the gradients of a layer and of its inputs, given those of its outputs from number `first` on.
#[inline(always)]
fn backward(
    (layer, layer_grad): (&Dense, &mut Dense),
    first: usize,
    output_grads: &[f32],
    inputs: &[Block],
    input_grads: &mut [Block],
) {
    for (output, &grad) in (first..).zip(output_grads) {
        if grad == 0.0 {
            continue;
        }
        layer_grad.bias[output] += grad;
        let row = output * inputs.len()..(output + 1) * inputs.len();
        add_scaled_blocks(&mut layer_grad.weight.0[row.clone()], grad, inputs);
        add_scaled_blocks(input_grads, grad, &layer.weight.0[row]);
    }
}

/// One flat loop. Given a loop over blocks, the compiler would take a float from each block at a time.
#[inline(always)]
fn add_scaled_blocks(sums: &mut [Block], scale: f32, blocks: &[Block]) {
    let terms: &[f32] = bytemuck::cast_slice(blocks);
    for (sum, term) in bytemuck::cast_slice_mut::<_, f32>(sums).iter_mut().zip(terms) {
        *sum += scale * term;
    }
}

#[inline(always)]
fn clip(units: &mut [f32]) {
    for unit in units {
        let positive = if *unit > 0.0 { *unit } else { 0.0 };
        *unit = if positive < CEILING { positive } else { CEILING };
    }
}

/// `grad` if a clipped unit with this output passes gradients back, and otherwise 0.
#[inline(always)]
fn through_clip(output: f32, grad: f32) -> f32 {
    if (output > 0.0) & (output < CEILING) { grad } else { 0.0 }
}

#[inline(always)]
fn through_relu(outputs: &[f32], grads: &mut [f32]) {
    for (grad, &output) in grads.iter_mut().zip(outputs) {
        *grad = if output > 0.0 { *grad } else { 0.0 };
    }
}
