//! The net's forward and backward pass in floating point.
//!
//! It is written by hand because it is sparse twice over: one input in thirty is on, and most
//! hidden units are off. A library's dense autograd does all that work for nothing.

use std::array::from_fn;

use super::sample::Sample;
use crate::cpu;
use crate::eval::math::{dot, logistic, softmax};
use crate::eval::net::inputs::{self, Active};
use crate::eval::net::survey::Survey;
use crate::eval::net::traits::{Rows, Traits};
use crate::eval::net::weights::{CEILING, HEAD, HEADS, HIDDEN, Weights};
use crate::game::Position;
use crate::legality::Referee;

/// The value's share of the loss, where the policy's is 1. Its errors are smaller, and matter more.
const VALUE_WEIGHT: f32 = 4.0;

/// Cross-entropies beyond the targets' own entropy, summed over samples.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Loss {
    pub value: f64,
    pub policy: f64,
    pub samples: u64,
}

impl std::ops::Add for Loss {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            policy: self.policy + other.policy,
            samples: self.samples + other.samples,
        }
    }
}

/// One thread's sum of gradients, and its scratch space.
pub(super) struct Gradient {
    pub sum: Box<Weights>,
    survey: Survey,
    active: Active,
    rows: Vec<Rows>,
    units: Vec<[f32; HEAD]>,
    /// The net's probability for each move, and the sample's.
    chances: Vec<f32>,
    wanted: Vec<f32>,
    /// The net's expected score for the mover.
    value: f32,
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, vector: &[f32; N]) {
    for index in 0..N {
        sum[index] += scale * vector[index];
    }
}

#[inline(always)]
fn clip<const N: usize>(units: &mut [f32; N]) {
    for unit in units {
        let positive = if *unit > 0.0 { *unit } else { 0.0 };
        *unit = if positive < CEILING { positive } else { CEILING };
    }
}

/// `slope` if a clipped unit with this output passes slopes back, and otherwise 0.
#[inline(always)]
fn through_clip(output: f32, slope: f32) -> f32 {
    if (output > 0.0) & (output < CEILING) { slope } else { 0.0 }
}

impl Gradient {
    pub fn new() -> Self {
        let (rows, units, chances, wanted) = Default::default();
        Self {
            sum: Weights::zeros(),
            survey: Survey::blank(),
            active: Active::new(),
            rows,
            units,
            chances,
            wanted,
            value: 0.0,
        }
    }

    /// Adds the gradient of the loss on `sample`. Returns `None` if the sample is damaged.
    pub fn add(&mut self, weights: &Weights, sample: &Sample) -> Option<()> {
        let mut referee = Referee::default();
        let mut position = Position::new(sample.board()?, &mut referee);
        cpu::fast(
            #[inline(always)]
            || {
                self.survey.fill(&mut position, &mut referee);
                let moves = position.legal_moves(&mut referee).to_list();
                inputs::write(position.board(), &self.survey, &mut self.active);
                let traits = Traits::new(position.board(), &self.survey);
                self.rows.clear();
                self.rows.extend(moves.iter().map(|&mv| traits.of(mv)));
                self.wanted.resize(moves.len(), 0.0);
                sample.policy(&moves, &mut self.wanted);
                self.pass(weights, sample.value());
            },
        );
        Some(())
    }

    /// The loss on the `sample` that was last added.
    pub fn loss(&self, sample: &Sample) -> Loss {
        let term = |wanted: f32, got: f32| match wanted > 0.0 {
            true => f64::from(wanted) * (f64::from(wanted) / f64::from(got).max(1e-30)).ln(),
            false => 0.0,
        };
        Loss {
            value: term(sample.value(), self.value) + term(1.0 - sample.value(), 1.0 - self.value),
            policy: self
                .wanted
                .iter()
                .zip(&self.chances)
                .map(|(&wanted, &got)| term(wanted, got))
                .sum(),
            samples: 1,
        }
    }

    #[inline(always)]
    fn pass(&mut self, weights: &Weights, wanted_value: f32) {
        let mut hidden = [0.0; HIDDEN];
        for &input in &self.active {
            add_scaled(&mut hidden, 1.0, &weights.input[usize::from(input)]);
        }
        clip(&mut hidden);
        let (mut lit, mut lit_count) = ([0; HIDDEN], 0);
        for (unit, &output) in hidden.iter().enumerate() {
            lit[lit_count % HIDDEN] = unit;
            lit_count += usize::from(output > 0.0);
        }
        let lit = &lit[..lit_count];
        let mut heads = weights.head_bias;
        for &unit in lit {
            add_scaled(&mut heads, hidden[unit], &weights.heads[unit]);
        }

        let [value_units, context, gate]: [[f32; HEAD]; 3] = bytemuck::cast(heads);
        let value_slopes = self.value_head(weights, value_units, wanted_value);
        let [context_slopes, gate_slopes] = self.policy_head(weights, &context, &gate);
        let head_slopes: [f32; HEADS] = bytemuck::cast([value_slopes, context_slopes, gate_slopes]);

        add_scaled(&mut self.sum.head_bias, 1.0, &head_slopes);
        let mut hidden_slopes = [0.0; HIDDEN];
        for &unit in lit {
            hidden_slopes[unit] =
                through_clip(hidden[unit], dot(&weights.heads[unit], &head_slopes));
            add_scaled(&mut self.sum.heads[unit], hidden[unit], &head_slopes);
        }
        for &input in &self.active {
            add_scaled(&mut self.sum.input[usize::from(input)], 1.0, &hidden_slopes);
        }
    }

    /// Runs the value head both ways, and returns the loss's slope at its units.
    #[inline(always)]
    fn value_head(&mut self, weights: &Weights, units: [f32; HEAD], wanted: f32) -> [f32; HEAD] {
        let units = units.map(|unit| unit.max(0.0));
        self.value = logistic(dot(&units, &weights.value));
        let slope = VALUE_WEIGHT * (self.value - wanted);
        add_scaled(&mut self.sum.value, slope, &units);
        from_fn(|unit| if units[unit] > 0.0 { slope * weights.value[unit] } else { 0.0 })
    }

    /// Runs the policy head both ways, and returns the loss's slopes at the context and the gate.
    #[inline(always)]
    fn policy_head(
        &mut self,
        weights: &Weights,
        context: &[f32; HEAD],
        gate: &[f32; HEAD],
    ) -> [[f32; HEAD]; 2] {
        self.units.clear();
        self.chances.clear();
        for rows in &self.rows {
            let mut units = *context;
            for &row in rows {
                add_scaled(&mut units, 1.0, &weights.traits[usize::from(row)]);
            }
            clip(&mut units);
            self.chances.push(dot(&units, gate));
            self.units.push(units);
        }
        softmax(&mut self.chances, 1.0);

        let [mut context_slopes, mut gate_slopes] = [[0.0; HEAD]; 2];
        for (index, (rows, units)) in self.rows.iter().zip(&self.units).enumerate() {
            let slope = self.chances[index] - self.wanted[index];
            add_scaled(&mut gate_slopes, slope, units);
            let mut slopes = [0.0; HEAD];
            for unit in 0..HEAD {
                slopes[unit] = through_clip(units[unit], slope * gate[unit]);
            }
            add_scaled(&mut context_slopes, 1.0, &slopes);
            for &row in rows {
                add_scaled(&mut self.sum.traits[usize::from(row)], 1.0, &slopes);
            }
        }
        [context_slopes, gate_slopes]
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::board::Player;
    use crate::eval::Evaluator;
    use crate::eval::net::Net;
    use crate::notation::parse_position;
    use crate::train::fit::initial_weights;

    fn example() -> (Box<Weights>, Sample) {
        let board = parse_position("d3f3c6 / e5g7 / e3 d7 / 7 8 / 2", Net::RULES).unwrap();
        let policy = [("e7", 0.5), ("c2v", 0.3)].map(|(mv, chance)| (mv.parse().unwrap(), chance));
        let mut sample = Sample::new(&board, policy.into());
        sample.set_value(0.9);
        (initial_weights(&mut crate::Rng::seed_from_u64(7)), sample)
    }

    #[test]
    fn gradients_agree_with_finite_differences_in_every_tensor() {
        let (mut weights, sample) = example();
        let (mut exact, mut probe) = (Gradient::new(), Gradient::new());
        exact.add(&weights, &sample).unwrap();
        let mut start = 0;
        for (name, shape) in Weights::TENSORS {
            let range = start..start + shape.iter().product::<usize>();
            start = range.end;
            // Along the gradient itself, the loss must rise by the gradient's length.
            let slopes = &exact.sum.flat()[range.clone()];
            let length = slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
            let mut loss_after = |step: f32| {
                for (weight, slope) in weights.flat_mut()[range.clone()].iter_mut().zip(slopes) {
                    *weight += step * slope / length;
                }
                probe.add(&weights, &sample).unwrap();
                let loss = probe.loss(&sample);
                f64::from(VALUE_WEIGHT) * loss.value + loss.policy
            };
            let rise = (loss_after(0.005) - loss_after(-0.01)) / 0.01;
            loss_after(0.005);
            assert!(
                (rise / f64::from(length) - 1.0).abs() < 0.03,
                "{name}: {rise} against {length}"
            );
        }
    }

    #[test]
    fn the_integer_net_agrees_with_the_floating_point_one() {
        let (weights, sample) = example();
        let mut float = Gradient::new();
        float.add(&weights, &sample).unwrap();

        let (mut net, referee) = (Net::new(&weights), &mut Referee::default());
        let position = &mut Position::new(sample.board().unwrap(), referee);
        assert!((net.value(position, referee, Player::Two) - float.value).abs() < 0.003);
        let moves = position.legal_moves(referee).to_list();
        let mut chances = vec![0.0; moves.len()];
        net.rate(position, referee, &moves, &mut chances);
        softmax(&mut chances, 1.0);
        assert!(chances.iter().zip(&float.chances).all(|(a, b)| (a / b - 1.0).abs() < 0.03));
    }
}
