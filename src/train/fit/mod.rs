//! Fitting the net to samples, with AdamW.

mod encode;
mod gradient;
mod heads;
pub(super) mod init;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering};

use rand::RngExt;
use rayon::prelude::*;

use super::sample::Samples;
use crate::Rng;
use crate::eval::net::weights::{INPUT_ONE, Weights};
use gradient::Gradient;
pub(super) use heads::Loss;

pub(super) const BATCH: usize = 4096;
const BETA1: f32 = 0.9;
const BETA2: f32 = 0.995;
const WEIGHT_DECAY: f32 = 0.03;
const WARM_UP_STEPS: f32 = 50.0;
/// Each step moves the averaged weights this far towards the latest.
const AVERAGING: f32 = 0.005;
/// The loss is measured on about this many samples.
const MEASURED: usize = 4 * BATCH;
/// The first layer's weights must fit in a byte. The others must only keep integers from overflowing.
const LARGEST_INPUT_WEIGHT: f32 = 127.0 / INPUT_ONE;
const LARGEST_WEIGHT: f32 = 8.0;

pub(super) struct Fitter {
    weights: Weights,
    /// A running average of `weights`, which plays better than they do.
    average: Weights,
    first_moment: Weights,
    second_moment: Weights,
    steps: i32,
    gradient: Gradient,
}

impl Fitter {
    pub fn new(weights: Weights) -> Self {
        Self {
            average: weights.clone(),
            first_moment: weights.zeroed(),
            second_moment: weights.zeroed(),
            steps: 0,
            gradient: Gradient::new(&weights),
            weights,
        }
    }

    pub fn average(&self) -> &Weights {
        &self.average
    }

    /// The loss of the averaged weights on samples that are spread evenly over `pool`.
    pub fn loss(&mut self, pool: &[Samples]) -> Loss {
        let stride = pool.iter().map(Samples::len).sum::<usize>() / MEASURED + 1;
        let places =
            pool.iter().flat_map(|samples| (0..samples.len()).map(move |index| (samples, index)));
        let spread: Vec<_> =
            places.step_by(stride).map(|(samples, index)| samples.get(index, false)).collect();
        let losses =
            spread.chunks(BATCH).map(|batch| self.gradient.compute(&self.average, batch, true));
        losses.fold(Loss::default(), |a, b| a + b)
    }

    /// Takes `steps` steps, each on a batch drawn from `pool` and mirrored at random.
    pub fn fit(
        &mut self,
        pool: &[&Samples],
        steps: usize,
        rate: f32,
        rng: &mut Rng,
        stop: &AtomicBool,
    ) {
        let (mut ends, mut total) = (Vec::new(), 0);
        for samples in pool {
            total += samples.len();
            ends.push(total);
        }
        for _ in (0..steps).take_while(|_| !stop.load(Ordering::Relaxed)) {
            // The places are drawn first, so that the cache misses of the look-ups overlap.
            let place = |_| {
                let index = rng.random_range(0..total);
                let part = ends.partition_point(|&end| end <= index);
                (pool[part], ends[part] - 1 - index, rng.random())
            };
            let places: Vec<_> = (0..BATCH).map(place).collect();
            let look_up = |(samples, index, is_mirrored)| Samples::get(samples, index, is_mirrored);
            let batch: Vec<_> = places.into_iter().map(look_up).collect();
            self.gradient.compute(&self.weights, &batch, false);
            self.step(rate);
        }
    }

    fn step(&mut self, rate: f32) {
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        let unbiased = (1.0 - BETA2.powi(self.steps)).sqrt() / (1.0 - BETA1.powi(self.steps));
        let averaging = AVERAGING.max(4.0 / (3 + self.steps) as f32);
        let slabs = self.weights.input.len();
        let tensors = [
            &mut self.weights,
            &mut self.average,
            &mut self.first_moment,
            &mut self.second_moment,
            &mut self.gradient.sum,
        ];
        let [weights, average, first, second, grads] = tensors.map(Weights::tensors_mut);
        (weights, average, first, second, grads).into_par_iter().enumerate().for_each(
            |(index, (weights, average, first, second, grads))| {
                let largest = if index < slabs { LARGEST_INPUT_WEIGHT } else { LARGEST_WEIGHT };
                crate::cpu::fast(
                    #[inline(always)]
                    || {
                        let moments = first.iter_mut().zip(&mut **second).zip(&**grads);
                        for ((weight, average), ((first, second), grad)) in
                            weights.iter_mut().zip(&mut **average).zip(moments)
                        {
                            // The small constant keeps an unused weight's moments out of the slow subnormal range.
                            let grad = grad + 1e-12;
                            *first += (1.0 - BETA1) * (grad - *first);
                            *second += (1.0 - BETA2) * (grad * grad - *second);
                            // The floor under the divisor keeps a rare input from taking huge steps.
                            let push =
                                unbiased * *first / (second.sqrt() + 0.01) + WEIGHT_DECAY * *weight;
                            *weight = (*weight - rate * push).clamp(-largest, largest);
                            *average += averaging * (*weight - *average);
                        }
                    },
                );
            },
        );
    }
}
