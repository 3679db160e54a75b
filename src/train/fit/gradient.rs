//! The net's forward and backward pass over a batch, in floating point.
//!
//! It is written by hand because it is sparse: one input in forty is on, and most samples rate few
//! moves or none. A library's dense autograd does all that work for nothing.

use rayon::prelude::*;

use super::encode::Encoded;
use super::heads::{HeadPass, Loss};
use crate::cpu;
use crate::eval::math::add_scaled;
use crate::eval::net::weights::{BLOCK, Block, Tensor, Weights};
use crate::train::sample::Sample;

/// The part of a batch that one thread takes through the heads.
struct Shard {
    encoded: Encoded,
    /// For each slab of the first layer, each sample's sums. The heads replace them with their gradients.
    slabs: Vec<Vec<Block>>,
    heads: HeadPass,
    /// The samples in which each input is on: those of input `i` end at `user_ends[i]`.
    users: Vec<u16>,
    user_ends: Vec<u32>,
}

/// The gradient of the loss on a batch, and the space in which it is worked out.
pub(super) struct Gradient {
    pub sum: Weights,
    shards: Vec<Shard>,
}

impl Gradient {
    /// Room for the gradient of a net with the shape of `weights`.
    pub fn new(weights: &Weights) -> Self {
        let width = weights.width;
        let shard = |_| Shard {
            encoded: Encoded::default(),
            slabs: vec![Vec::new(); width / BLOCK],
            heads: HeadPass::new(width, weights.variants.player_count()),
            users: Vec::new(),
            user_ends: vec![0; weights.input_count()],
        };
        // More shards would cost more to add up than they save.
        let shards = (0..rayon::current_num_threads().min(16)).map(shard).collect();
        Self { sum: weights.zeroed(), shards }
    }

    /// Works out the gradient on `batch`, and the loss too if it `is_measured`.
    pub fn compute(&mut self, weights: &Weights, batch: &[Sample], is_measured: bool) -> Loss {
        let parts = batch.par_chunks(batch.len().div_ceil(self.shards.len()).max(1));
        let shards = &mut self.shards[..parts.len()];
        let losses: Vec<_> = (shards.par_iter_mut().zip(parts))
            .map(|(shard, samples)| {
                shard.encoded.fill(samples);
                shard.first_layer(weights);
                shard.list_users();
                shard.heads(weights, is_measured)
            })
            .collect();

        self.sum.input.par_iter_mut().enumerate().for_each(|(slab, grads)| {
            grads.fill(0.0);
            shards.iter().for_each(|shard| shard.add_input_grads(slab, grads));
        });
        self.sum.heads.tensors_mut().into_iter().for_each(|sum| sum.fill(0.0));
        for shard in shards {
            let parts = shard.heads.grad.tensors_mut();
            for (sum, part) in self.sum.heads.tensors_mut().into_iter().zip(parts) {
                sum.iter_mut()
                    .zip(&mut **part)
                    .for_each(|(sum, grad)| *sum += std::mem::take(grad));
            }
        }
        losses.into_iter().fold(Loss::default(), |a, b| a + b)
    }
}

impl Shard {
    fn first_layer(&mut self, weights: &Weights) {
        for (sums, slab) in self.slabs.iter_mut().zip(&weights.input) {
            sums.clear();
            cpu::fast(
                #[inline(always)]
                || {
                    for entry in &self.encoded.entries {
                        sums.push(sum_of(&slab.0, &self.encoded.inputs[entry.inputs.clone()]));
                    }
                },
            );
        }
    }

    fn heads(&mut self, weights: &Weights, is_measured: bool) -> Loss {
        let (mut sums, mut loss) = (Tensor::zeros(weights.width), Loss::default());
        cpu::fast(
            #[inline(always)]
            || {
                for (index, entry) in self.encoded.entries.iter().enumerate() {
                    sums.0.iter_mut().zip(&self.slabs).for_each(|(sum, slab)| *sum = slab[index]);
                    self.heads.run(&weights.heads, &self.encoded, entry, &mut sums);
                    sums.0.iter().zip(&mut self.slabs).for_each(|(sum, slab)| slab[index] = *sum);
                    if is_measured {
                        loss = loss + self.heads.loss(&self.encoded, entry);
                    }
                }
            },
        );
        loss
    }

    /// Turns each sample's inputs into each input's samples, by a counting sort.
    /// An input's gradient can then be summed in registers.
    fn list_users(&mut self) {
        let Encoded { entries, inputs, .. } = &self.encoded;
        self.user_ends.fill(0);
        inputs.iter().for_each(|&input| self.user_ends[usize::from(input)] += 1);
        let mut start = 0;
        for end in &mut self.user_ends {
            start += std::mem::replace(end, start);
        }
        self.users.resize(inputs.len(), 0);
        for (sample, entry) in (0..).zip(entries) {
            for &input in &inputs[entry.inputs.clone()] {
                let end = &mut self.user_ends[usize::from(input)];
                self.users[*end as usize] = sample;
                *end += 1;
            }
        }
    }

    fn add_input_grads(&self, slab: usize, grads: &mut Tensor) {
        cpu::fast(
            #[inline(always)]
            || {
                let mut start = 0;
                for (grad, &end) in grads.0.iter_mut().zip(&self.user_ends) {
                    let users =
                        &self.users[std::mem::replace(&mut start, end as usize)..end as usize];
                    add_scaled(&mut grad.0, 1.0, &sum_of(&self.slabs[slab], users).0);
                }
            },
        );
    }
}

/// The sum of the `blocks` at `indices`.
#[inline(always)]
fn sum_of(blocks: &[Block], indices: &[u16]) -> Block {
    // Two running sums, so that an addition need not wait for the last.
    let [mut even, mut odd] = [[0.0; BLOCK]; 2];
    let (pairs, rest) = indices.as_chunks();
    for &[a, b] in pairs {
        add_scaled(&mut even, 1.0, &blocks[usize::from(a)].0);
        add_scaled(&mut odd, 1.0, &blocks[usize::from(b)].0);
    }
    if let &[last] = rest {
        add_scaled(&mut even, 1.0, &blocks[usize::from(last)].0);
    }
    add_scaled(&mut even, 1.0, &odd);
    Block(even)
}
