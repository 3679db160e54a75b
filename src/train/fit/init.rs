//! The weights that fitting starts from.

use rand::{RngExt, SeedableRng};

use crate::Rng;
use crate::eval::net::Variants;
use crate::eval::net::weights::{Heads, POLICY_UNITS, Tensor, VALUE_UNITS, Weights};

fn scatter<'a>(weights: impl IntoIterator<Item = &'a mut f32>, size: f32, rng: &mut Rng) {
    weights.into_iter().for_each(|weight| *weight = rng.random_range(-size..size));
}

/// A net that knows nothing.
pub(in crate::train) fn random(width: usize, variants: Variants, rng: &mut Rng) -> Weights {
    let mut weights = Weights::zeros(width, variants);
    scatter(weights.input.iter_mut().flat_map(|slab| slab.iter_mut()), 0.05, rng);
    let heads = &mut weights.heads;
    scatter(&mut *heads.value1.weight, 0.1, rng);
    scatter(&mut *heads.value2.weight, 0.2, rng);
    scatter(&mut *heads.value_out, 0.2, rng);
    scatter(&mut *heads.policy.weight, 0.1, rng);
    scatter(&mut *heads.moves, 0.1, rng);
    // These units start active, or many would never learn.
    heads.value1.bias.fill(0.3);
    heads.policy.bias[..POLICY_UNITS].fill(0.3);
    weights
}

/// A net of at least `width` that says exactly what `old` says, and has room to learn more.
///
/// Units that are new, or that `old` left unused, get random inputs and no say in the outputs.
pub(in crate::train) fn widened(old: &Weights, width: usize, rng: &mut Rng) -> Weights {
    let mut new = random(width.max(old.width), old.variants, rng);
    new.input[..old.input.len()].clone_from_slice(&old.input);
    new.heads = old.heads.clone();
    let Heads { value1, value2, policy, .. } = &mut new.heads;
    for layer in [value1, policy] {
        let mut wide = Tensor::zeros(layer.bias.len() * new.width);
        for (to, from) in wide.chunks_mut(new.width).zip(layer.weight.chunks(old.width)) {
            to[..old.width].copy_from_slice(from);
        }
        layer.weight = wide;
    }
    for (unit, row) in value2.weight.chunks_mut(VALUE_UNITS).enumerate() {
        if row.iter().all(|&weight| weight == 0.0) {
            // Every head gets the same rows, so that they start out alike.
            scatter(row, 0.18, &mut Rng::seed_from_u64((unit % VALUE_UNITS) as u64));
        }
    }
    new
}
