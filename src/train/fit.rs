//! Fitting the net to samples, with AdamW.

use std::sync::atomic::{AtomicBool, Ordering};

use rand::RngExt;
use rayon::prelude::*;

use super::gradient::{Gradient, Loss};
use super::sample::Sample;
use crate::Rng;
use crate::eval::net::weights::{HEAD, LARGEST_WEIGHT, Weights};

pub(super) const BATCH: usize = 2048;
const MOMENTUM_KEPT: f32 = 0.9;
const SQUARES_KEPT: f32 = 0.995;
const WEIGHT_DECAY: f32 = 0.05;
const WARM_UP_STEPS: f32 = 50.0;
/// Each step moves the averaged weights this far towards the latest.
const AVERAGING: f32 = 0.01;
/// The loss is measured on about this many samples.
const MEASURED: usize = 8192;
/// The weights that one task of a step updates.
const CHUNK: usize = 1 << 14;

pub(super) fn initial_weights(rng: &mut Rng) -> Box<Weights> {
    let mut weights = Weights::zeros();
    let mut scatter =
        |values: &mut [f32], size: f32| values.fill_with(|| rng.random_range(-size..size));
    scatter(weights.input.as_flattened_mut(), 0.05);
    scatter(weights.heads.as_flattened_mut(), 0.1);
    scatter(&mut weights.value, 0.3);
    scatter(weights.traits.as_flattened_mut(), 0.1);
    // The value's units and the moves' start lit, or many would never learn.
    weights.head_bias[..2 * HEAD].fill(0.3);
    weights
}

/// The sample with `n` others before it in these lists.
fn nth(lists: &[&[Sample]], mut n: usize) -> Sample {
    for list in lists {
        match n.checked_sub(list.len()) {
            Some(rest) => n = rest,
            None => return list[n],
        }
    }
    unreachable!("the lists hold more than n samples")
}

pub(super) struct Fitter {
    weights: Box<Weights>,
    /// A running average of `weights`, which plays better than they do.
    average: Box<Weights>,
    momentum: Box<Weights>,
    squares: Box<Weights>,
    steps: i32,
    gradients: Vec<Gradient>,
}

impl Fitter {
    pub fn new(weights: Box<Weights>) -> Self {
        // More gradients would cost more to add up than they save.
        let gradients = (0..rayon::current_num_threads().min(8)).map(|_| Gradient::new()).collect();
        Self {
            average: weights.duplicate(),
            weights,
            momentum: Weights::zeros(),
            squares: Weights::zeros(),
            steps: 0,
            gradients,
        }
    }

    pub fn average(&self) -> &Weights {
        &self.average
    }

    /// The loss of the averaged weights on some of `samples`.
    pub fn loss(&self, samples: &[Sample]) -> Loss {
        let mut gradient = Gradient::new();
        let spread = samples.iter().step_by(samples.len() / MEASURED + 1);
        let losses = spread.filter_map(|sample| {
            gradient.add(&self.average, sample).map(|()| gradient.loss(sample))
        });
        losses.fold(Loss::default(), |a, b| a + b)
    }

    /// Takes `steps` steps, each on a batch drawn from `samples` and mirrored at random.
    pub fn fit(
        &mut self,
        samples: &[&[Sample]],
        steps: usize,
        rate: f32,
        rng: &mut Rng,
        stop: &AtomicBool,
    ) {
        let total: usize = samples.iter().map(|samples| samples.len()).sum();
        for _ in (0..steps).take_while(|_| !stop.load(Ordering::Relaxed)) {
            let draw = |_| (nth(samples, rng.random_range(0..total)), rng.random::<bool>());
            let batch: Vec<_> = (0..BATCH).map(draw).collect();
            let shares = batch.par_chunks(BATCH.div_ceil(self.gradients.len()));
            self.gradients.par_iter_mut().zip(shares).for_each(|(gradient, share)| {
                for &(sample, mirror) in share {
                    // A damaged sample is left out.
                    let sample = if mirror { sample.mirrored() } else { Some(sample) };
                    sample.and_then(|sample| gradient.add(&self.weights, &sample));
                }
            });
            self.step(rate);
        }
    }

    /// Spends the gradients, and leaves them at zero.
    fn step(&mut self, rate: f32) {
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        let unbiased =
            (1.0 - SQUARES_KEPT.powi(self.steps)).sqrt() / (1.0 - MOMENTUM_KEPT.powi(self.steps));
        let averaging = AVERAGING.max(2.0 / (1 + self.steps) as f32);

        let mut slopes: Vec<Vec<&mut [f32]>> =
            self.weights.flat().chunks(CHUNK).map(|_| Vec::new()).collect();
        for gradient in &mut self.gradients {
            slopes
                .iter_mut()
                .zip(gradient.sum.flat_mut().chunks_mut(CHUNK))
                .for_each(|(parts, part)| parts.push(part));
        }
        let [weights, average, momentum, squares] =
            [&mut self.weights, &mut self.average, &mut self.momentum, &mut self.squares]
                .map(|tensor| tensor.flat_mut().par_chunks_mut(CHUNK));
        (weights, average, momentum, squares, slopes).into_par_iter().for_each(
            |(weights, average, momentum, squares, mut parts)| {
                let (slopes, others) = parts.split_first_mut().expect("there is a gradient");
                crate::cpu::fast(
                    #[inline(always)]
                    || {
                        for other in others {
                            slopes
                                .iter_mut()
                                .zip(&mut **other)
                                .for_each(|(sum, slope)| *sum += std::mem::take(slope));
                        }
                        let moments = momentum.iter_mut().zip(squares).zip(&mut **slopes);
                        for ((weight, average), ((momentum, square), slope)) in
                            weights.iter_mut().zip(average).zip(moments)
                        {
                            // The small constant keeps an unused weight's moments out of the slow subnormal range.
                            let slope = std::mem::take(slope) + 1e-12;
                            *momentum += (1.0 - MOMENTUM_KEPT) * (slope - *momentum);
                            *square += (1.0 - SQUARES_KEPT) * (slope * slope - *square);
                            // The floor under the divisor keeps a rare input from taking huge steps.
                            let push = unbiased * *momentum / (square.sqrt() + 0.01)
                                + WEIGHT_DECAY * *weight;
                            *weight =
                                (*weight - rate * push).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
                            *average += averaging * (*weight - *average);
                        }
                    },
                );
            },
        );
    }
}
